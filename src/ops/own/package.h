/*
 * package.h
 *	  Names a frame's package as the users of its language do.
 */
#ifndef PPROF_PACKAGE_H
#define PPROF_PACKAGE_H

#include "ops/own/symbol.h"

#define UNKNOWN_PACKAGE SLICE("[unknown]")

/* Never empty.  It points into the symbol, or into the current memory context. */
extern Slice symbol_package(const Symbol *symbol);

/*
 * The file that owners' rules see.  JVMs record no directory, so there it is
 * made from the package and the class: "com/acme/Cart.java".
 */
extern Slice symbol_source_path(const Symbol *symbol);

#endif
