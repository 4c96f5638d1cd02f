/*
 * blocks.c
 *	  Cutting a side of a comparison into blocks of time.
 */
#include "postgres.h"

#include "core/array.h"
#include "core/damage.h"
#include "core/sort.h"
#include "ops/stats/blocks.h"

static int
compare_pieces(const void *a, const void *b, void *unused)
{
	const BlockPiece *left = a;
	const BlockPiece *right = b;

	RETURN_IF_ORDERED(left->at, right->at);
	RETURN_IF_ORDERED(left->source_id, right->source_id);
	return 0;
}

/* How long a snapshot with no duration is taken to have lasted; 0 if none has one. */
static double
usual_seconds(const BlockPiece *pieces, uint32 count)
{
	double seconds = 0;
	double timed = 0;

	foreach_index(i, count)
	{
		seconds += pieces[i].seconds;
		timed += pieces[i].seconds > 0 ? pieces[i].snapshots : 0;
	}
	return timed > 0 ? seconds / timed : 0;
}

Blocks
blocks_cut(BlockPiece *pieces, uint32 count, bool is_gauge, double work)
{
	double usual = usual_seconds(pieces, count);
	Blocks blocks = {Min(count, is_gauge ? MAX_BLOCKS / 2 : MAX_BLOCKS),
					 .is_timed = !is_gauge && usual > 0};
	double scale;

	qsort_interruptible(pieces, count, sizeof(BlockPiece), compare_pieces, NULL);
	for (uint32 block = 0; block < blocks.count; block++)
	{
		uint32 size = count / blocks.count + (block < count % blocks.count);

		blocks.first_times[block] = pieces->at;
		blocks.first_sources[block] = pieces->source_id;
		for (; size > 0; size--, pieces++)
		{
			blocks.exposures[block] += is_gauge ? pieces->weight
									   : pieces->seconds > 0
										   ? pieces->seconds
										   : pieces->snapshots * (usual > 0 ? usual : 1);
			blocks.snapshots += pieces->snapshots;
		}
		blocks.exposure += blocks.exposures[block];
	}
	scale = work == 0 || count == 0 ? 1 : is_gauge ? work : work / blocks.exposure;
	for (uint32 block = 0; block < blocks.count; block++)
		blocks.exposures[block] *= scale;
	blocks.exposure *= scale;
	return blocks;
}

uint32
block_holding(const Blocks *blocks, int64 at, int64 source_id)
{
	uint32 block = blocks->count - 1;

	while (block > 0 &&
		   (at < blocks->first_times[block] ||
			(at == blocks->first_times[block] && source_id < blocks->first_sources[block])))
		block--;
	return block;
}

void
blocks_write_starts(const Blocks *blocks, StringInfo bytes)
{
	put_varint(bytes, blocks->count - 1);
	for (uint32 block = 1; block < blocks->count; block++)
	{
		put_signed(bytes, blocks->first_times[block]);
		put_signed(bytes, blocks->first_sources[block]);
	}
}

Blocks
blocks_read_starts(Cursor *bytes)
{
	Blocks blocks = {1 + get_index(bytes, MAX_BLOCKS)};

	for (uint32 block = 1; block < blocks.count; block++)
	{
		blocks.first_times[block] = get_signed(bytes);
		blocks.first_sources[block] = get_signed(bytes);
	}
	return blocks;
}
