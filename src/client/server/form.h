/*
 * form.h
 *	  The parts of a multipart form that /ingest takes.
 */
#ifndef PGPPROF_SERVER_FORM_H
#define PGPPROF_SERVER_FORM_H

#include "client/server/request.h"

typedef enum Part
{
	PART_PROFILE,
	PART_JFR,
	PART_CONFIG,
	PART_LABELS,
	PART_PREVIOUS,
	NPARTS
} Part;

/* Starts as all zeros.  A part that the form lacks has no data. */
typedef struct Form
{
	StringInfoData parts[NPARTS];
	bool has_repeat;
} Form;

extern bool form_read(Request *request, Form *form);
extern void form_free(Form *form);

#endif
