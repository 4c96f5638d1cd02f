/*
 * tree_cache.h
 *	  The trees of the dictionaries that this backend has read lately.
 *
 * Decoding a busy service's tree takes longer than all the rest of a question
 * about one pod.  So a backend keeps the trees, up to pprof.dictionary_cache_size,
 * and the next query reads only the parts that have been added since.
 *
 * Nothing is ever invalidated.  Every query still fetches the list of parts with
 * its own snapshot, and gets a tree only if that was read from the very row
 * versions with which the list starts.
 */
#ifndef PPROF_TREE_CACHE_H
#define PPROF_TREE_CACHE_H

#include "pack/dictionary.h"

/*
 * "versions" tells a dictionary's parts, in order, from any others.  The trees, which may be
 * empty, are the caller's alone until the memory context that is current now goes.
 */
extern DictionaryTrees *tree_cache_borrow(Slice versions);

#endif
