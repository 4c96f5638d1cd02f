/*
 * records.h
 *	  What the legacy text formats share.
 *
 * Each is a header, records of numbers and return addresses, and perhaps a
 * memory map.  Go follows a record with comments:
 *
 *		2 @ 0x43a2c6 0x6b1f45
 *		# labels: {"route":"/cart"}
 *		#	0x6b1f44	main.park+0x24	/src/main.go:45
 */
#ifndef PPROF_LEGACY_RECORDS_H
#define PPROF_LEGACY_RECORDS_H

#include "format/legacy/memory_map.h"

typedef struct RecordReader
{
	LineReader lines;
	ProfileBuilder *builder;
	MemoryMap map;

	/* Room for one record. */
	uint64 *addresses;
	uint32 *locations;
	Label *labels;
} RecordReader;

/* A record's stack, and its labels so far, which are in the reader's "labels". */
typedef struct RecordStack
{
	uint32 node;
	uint32 nlabels;
} RecordStack;

/* Reads the memory map, and stops on the header.  "format" is for errors. */
extern RecordReader *records_begin(Slice text, const char *format);

/* Moves to the next line that is no comment; false at the memory map or the end. */
extern bool records_next(RecordReader *reader);

/* Reads the addresses that end the current line, and the comments that follow it. */
extern RecordStack records_read_stack(RecordReader *reader, Slice addresses);

extern void records_add_label(RecordReader *reader, RecordStack *stack, Label label);
extern void records_add_sample(RecordReader *reader, RecordStack stack, const int64 *values);

/* An estimate, without its fraction.  One out of range is the current line's error. */
extern int64 records_whole_number(const RecordReader *reader, double estimate);

/* Warns if the records have less than the header says: text has no other sign of its end. */
extern void records_check_total(const RecordReader *reader, double found, int64 stated);

/*
 * Removes what matches the pattern from the start of the text, if anything does.
 * "#" stands for a number that is not negative, and " " for any blanks or none.
 */
extern bool take_pattern(Slice *text, const char *pattern, int64 *numbers);

#endif
