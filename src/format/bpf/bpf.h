/*
 * bpf.h
 *	  The stacks that bpftrace and bcc's tools print: a frame a line, leaf first, then a number.
 */
#ifndef PPROF_BPF_H
#define PPROF_BPF_H

#include "format/format.h"

extern const Format bpftrace_format;
extern const Format bcc_format;

#endif
