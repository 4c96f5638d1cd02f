/*
 * py_spy.h
 *	  The frames of py-spy record --format raw.
 *
 *		process 12:"python app.py";thread (12): MainThread;main (app.py:3);read (libc.so.6)
 */
#ifndef PPROF_PY_SPY_H
#define PPROF_PY_SPY_H

#include "core/builder.h"

/* Removes the first frame of a stack, with its semicolon. */
extern Slice py_spy_take_frame(Slice *stack);

extern uint32 py_spy_location(ProfileBuilder *builder, Slice frame);

/* Whether a frame of the stack is in a Python file. */
extern bool py_spy_recognizes(Slice stack);

#endif
