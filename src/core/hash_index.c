/*
 * hash_index.c
 *	  Growing a hash index.
 */
#include "postgres.h"

#include "common/pg_prng.h"
#include "core/hash_index.h"
#include "port/pg_bitutils.h"

#define INITIAL_SLOTS 16

void
hash_index_init(HashIndex *index)
{
	*index = (HashIndex){
		.slots = array_filled(sizeof(HashSlot) * INITIAL_SLOTS, 0xff),
		.mask = INITIAL_SLOTS - 1,
		.seed = pg_prng_uint64(&pg_global_prng_state),
		.context = CurrentMemoryContext,
	};
}

void
hash_index_reserve(HashIndex *index, uint32 count)
{
	MemoryContext previous;
	HashSlot *slots;
	uint32 mask;

	if (count <= index->mask / 2)
		return;

	mask = pg_nextpower2_32(count + 1) * 2 - 1;
	previous = MemoryContextSwitchTo(index->context);
	slots = array_filled(sizeof(HashSlot) * ((size_t) mask + 1), 0xff);
	MemoryContextSwitchTo(previous);

	foreach_index(i, index->mask + 1)
	{
		uint32 slot = index->slots[i].hash & mask;

		if (index->slots[i].entry == NO_INDEX)
			continue;
		while (slots[slot].entry != NO_INDEX)
			slot = (slot + 1) & mask;
		slots[slot] = index->slots[i];
	}
	pfree(index->slots);
	index->slots = slots;
	index->mask = mask;
}
