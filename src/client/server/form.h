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

/* Starts as all zeros.  The parts point into the body, and one that it lacks has no data. */
typedef struct Form
{
	Bytes parts[NPARTS];
} Form;

extern bool form_read(Request *request, Form *form);

#endif
