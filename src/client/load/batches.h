/*
 * batches.h
 *	  Running a statement on each of the files to load.
 */
#ifndef PGPPROF_BATCHES_H
#define PGPPROF_BATCHES_H

#include "client/db/upload.h"
#include "client/options.h"

#define AGAIN_HINT "Loading the same files again stores nothing twice."

typedef struct Input
{
	Upload upload;
	int position;
	bool failed;
	bool rereadable;
	int64 answer; /* of the last statement run on it */
} Input;

typedef struct Loader
{
	const Options *options;
	Db db;
	const char *statement;	   /* to run on each input */
	const Argument *arguments; /* that all inputs share */
	bool is_storing;
	bool missed_worker;
	Input *inputs;
	int count;
} Loader;

/* False if it has failed, now or before. */
extern bool read_input(Input *input);

/* Frees its bytes, if they can be read again. */
extern void release_input(Input *input);

/* Sets each input's answer, or logs why it has failed.  The verb is for the progress. */
extern void run_on_all(Loader *loader, const char *statement, const char *verb);

#endif
