/*
 * tree_cache.c
 *	  The trees of the dictionaries that this backend has read lately.
 */
#include "postgres.h"

#include "lib/ilist.h"
#include "pg/module.h"
#include "store/scan/tree_cache.h"
#include "utils/memutils.h"

/* It lives in the memory context of its trees. */
typedef struct KeptTrees
{
	dlist_node link;
	StringInfoData versions;
	size_t bytes;
	DictionaryTrees trees;
} KeptTrees;

/* Those that nobody has borrowed, the last used first. */
static dlist_head kept_trees = DLIST_STATIC_INIT(kept_trees);
static size_t kept_bytes;

static KeptTrees *
take_out(dlist_node *link)
{
	KeptTrees *kept = dlist_container(KeptTrees, link, link);

	dlist_delete(link);
	kept_bytes -= kept->bytes;
	return kept;
}

static void
make_room(size_t bytes)
{
	while (kept_bytes + bytes > (size_t) dictionary_cache_size * 1024)
		MemoryContextDelete(take_out(dlist_tail_node(&kept_trees))->trees.context);
}

static void
give_back(void *argument)
{
	KeptTrees *kept = argument;

	kept->bytes = MemoryContextMemAllocated(kept->trees.context, false);
	if (kept->bytes > (size_t) dictionary_cache_size * 1024 ||
		(kept->trees.by_names.tree == NULL && kept->trees.by_locations.tree == NULL))
	{
		MemoryContextDelete(kept->trees.context);
		return;
	}
	make_room(kept->bytes);
	dlist_push_head(&kept_trees, &kept->link);
	kept_bytes += kept->bytes;
}

/* NULL unless some were read from the first of these parts. */
static KeptTrees *
take_matching(Slice versions)
{
	dlist_iter each;

	dlist_foreach(each, &kept_trees)
		if (slice_starts_with(
				versions, buffer_contents(&dlist_container(KeptTrees, link, each.cur)->versions)))
			return take_out(each.cur);
	return NULL;
}

static KeptTrees *
create_trees(void)
{
	MemoryContext context =
		AllocSetContextCreate(CurrentMemoryContext, "pprof dictionary trees", ALLOCSET_SMALL_SIZES);
	MemoryContext caller = MemoryContextSwitchTo(context);
	KeptTrees *kept = palloc0(sizeof(KeptTrees));

	kept->trees.context = context;
	initStringInfo(&kept->versions);
	MemoryContextSwitchTo(caller);
	MemoryContextSetParent(context, CacheMemoryContext);
	return kept;
}

DictionaryTrees *
tree_cache_borrow(Slice versions)
{
	MemoryContextCallback *loan = palloc(sizeof(MemoryContextCallback));
	KeptTrees *kept;

	make_room(0); /* the limit may have been lowered */
	kept = take_matching(versions);
	if (kept == NULL)
		kept = create_trees();
	*loan = (MemoryContextCallback){give_back, kept};
	MemoryContextRegisterResetCallback(CurrentMemoryContext, loan);
	put_bytes(&kept->versions,
			  (Slice){versions.data + kept->versions.len, versions.len - kept->versions.len});
	return &kept->trees;
}
