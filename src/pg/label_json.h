/*
 * label_json.h
 *	  Labels to and from jsonb.
 */
#ifndef PPROF_LABEL_JSON_H
#define PPROF_LABEL_JSON_H

#include "ops/select/labels.h"
#include "utils/jsonb.h"

/* Strings are strings, numbers are numbers, and a repeated key is an array. */
extern Jsonb *labels_to_jsonb(LabelList labels);

/*
 * The reverse.  A JSON null gives a label of the kind LABEL_ABSENT; anything
 * but an object of strings, whole numbers, nulls and arrays of the first two
 * is an error that names the argument.
 */
extern LabelList labels_from_jsonb(Jsonb *object, const char *argument);

/* The same, where only strings and nulls make sense. */
extern LabelList string_labels_from_jsonb(Jsonb *object, const char *argument);

extern void jsonb_push_string(JsonbParseState **state, JsonbIteratorToken token, Slice shown);
extern Slice jsonb_string(const JsonbValue *value);

/* A member of a JSON object; NULL unless it is of that kind. */
extern JsonbValue *jsonb_member(JsonbContainer *object, Slice shown_key, enum jbvType kind);

/* A number's digits; empty if it has a fraction. */
extern Slice jsonb_whole_number(const JsonbValue *value);

#endif
