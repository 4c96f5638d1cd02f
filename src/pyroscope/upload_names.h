/*
 * upload_names.h
 *	  What Pyroscope's /ingest makes of an upload's name and of its sample types.
 */
#ifndef PPROF_UPLOAD_NAMES_H
#define PPROF_UPLOAD_NAMES_H

#include "ops/select/labels.h"
#include "utils/jsonb.h"

/* Reads app{key=value,...}: gives the app, and sets labels with relabel_set.  Raises 42602. */
extern Slice upload_read_name(Slice name, LabelList *labels);

/* The __name__ of a pprof upload.  "config" is its sample_type_config, an object, or NULL. */
extern Slice upload_pprof_name(const ProfileHeader *header, Jsonb *config);

/* What the counts of a text upload are. */
typedef struct TextType
{
	const char *suffix;
	const char *name;
	const char *sample_type;
	const char *unit;
	bool is_sampled; /* its counts are ticks of a clock */
} TextType;

/* Cuts the last dotted part off the app, and gives its type.  Raises 42602. */
extern const TextType *upload_take_text_type(Slice *app);

/* NULL if there is none. */
extern const TextType *upload_find_text_type(Slice suffix);

#endif
