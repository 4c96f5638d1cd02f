/*
 * class_names.h
 *	  Names of classes and libraries that would differ in every run of a JVM.
 */
#ifndef PPROF_JFR_CLASS_NAMES_H
#define PPROF_JFR_CLASS_NAMES_H

#include "lib/stringinfo.h"

/* Puts "_" for the part that varies, in the cases where Pyroscope does. */
extern void jfr_steady_class_name(StringInfo name);

#endif
