/*
 * row.h
 *	  Builds one profile from samples of an OTLP request.
 */
#ifndef PPROF_OTLP_ROW_H
#define PPROF_OTLP_ROW_H

#include "core/builder.h"
#include "format/otlp/request.h"

typedef struct OtlpRow OtlpRow;

/*
 * Every value is multiplied by "scale", and Java's generated classes get steady names.
 * Only one row of a request can be under way.
 */
extern OtlpRow *otlp_row_begin(Request *request, const ProfileHeader *header, int64 scale,
							   bool is_java);
extern void otlp_row_add_sample(OtlpRow *row, const Message *sample);
extern StoredProfile *otlp_row_finish(OtlpRow *row);

#endif
