/*
 * class_names.h
 *	  Names of classes and libraries that would differ in every run of a JVM.
 */
#ifndef PPROF_JFR_CLASS_NAMES_H
#define PPROF_JFR_CLASS_NAMES_H

#include "core/slice.h"
#include "lib/stringinfo.h"

/* Puts "_" for the part that varies. */
extern void jfr_steady_class_name(StringInfo name);

/* The same for "Class.method".  The result may be the argument. */
extern Slice jfr_steady_method_name(Slice name);

/* The same, and "[[B" becomes "byte[][]". */
extern void jfr_spell_object_class(StringInfo name);

#endif
