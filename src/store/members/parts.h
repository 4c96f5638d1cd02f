/*
 * parts.h
 *	  Asking each member of a request's plan for its part of the work.
 */
#ifndef PPROF_PARTS_H
#define PPROF_PARTS_H

#include "core/varint.h"

/* The first number of a task.  store/query/answers.c takes it on the member. */
typedef enum TaskKind
{
	ADD_UP_TOP,
	COLLECT_CANDIDATES,
	WEIGH_CANDIDATES,
	FIND_PRESENCE,
	ADD_UP_PROFILE,
	ADD_UP_SOURCE_TOP,
	MAKE_PROFILE,
	MAKE_COMPACT,
	NTASK_KINDS
} TaskKind;

extern StringInfo task_begin(TaskKind kind);

/* Of a _pprof.plan. */
extern bool plan_has_members(Datum plan);

/* Whether one member has all its rows, and so can give the whole answer. */
extern bool plan_has_sole_member(Datum plan);

/* Tasks and parts travel compressed. */
extern Datum part_compress(Slice bytes);
extern Slice part_decompress(Slice compressed);

/* False to ask no further member. */
typedef bool (*PartTaker)(void *state, Cursor part);

/* Hands over each member's result in turn, and says whether all were taken. */
extern bool ask_members(Name store, Datum request, StringInfo task, PartTaker take, void *state);

#endif
