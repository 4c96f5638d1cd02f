/*
 * binaries.c
 *	  Finding where in its binary a frame of perf is.
 */
#include "postgres.h"

#include "core/meaning.h"
#include "format/perf/binaries.h"
#include "format/text/numbers.h"
#include "format/text/words.h"

#define MAX_MMAP_EVENTS (1U << 22)

/* Linux maps nothing below the first, and no library below the second. */
#define LOWEST_ADDRESS UINT64CONST(0x10000)
#define LOWEST_LIBRARY_ADDRESS UINT64CONST(0x100000)

/* No file has code as far in as the first.  The second is the kernel's. */
#define HIGHEST_OFFSET UINT64CONST(0x40000000)
#define KERNEL_ADDRESS (UINT64CONST(1) << 63)

/* A mapping, by indexes.  It has no padding, so that its bytes can be a key. */
typedef struct Region
{
	uint64 start;
	uint64 limit;
	uint64 offset;
	uint32 file;
	uint32 build_id; /* 0 if unknown; NO_INDEX if mmap events disagree */
} Region;

typedef struct Binary
{
	uint32 plain_mapping; /* or NO_INDEX, until a frame needs it */
	uint32 build_id;	  /* as a Region's */
	bool has_regions;
	uint64 lowest_in_chain;
} Binary;

struct PerfBinaries
{
	ProfileBuilder *builder;
	PerfScan start;
	StringPool files;
	Binary *items; /* by file */
	uint32 capacity;
	StringPool mappings; /* Regions, under the builder's indexes */

	/* What a survey of the whole text finds. */
	bool is_surveyed;
	StringPool build_ids;
	Region *regions; /* by file and start; those of a file do not overlap */
	uint32 nregions;
	uint32 region_capacity;
	bool chains_have_offsets;
	bool chains_have_addresses;
};

PerfBinaries *
perf_binaries_create(ProfileBuilder *builder, const PerfScan *start)
{
	PerfBinaries *binaries = palloc0(sizeof(PerfBinaries));

	binaries->builder = builder;
	binaries->start = *start;
	string_pool_init(&binaries->files);
	string_pool_init(&binaries->mappings);
	string_pool_init(&binaries->build_ids);
	string_pool_add(&binaries->build_ids, SLICE(""));
	return binaries;
}

static uint32
file_index(PerfBinaries *binaries, Slice path)
{
	uint32 known = binaries->files.strings.count;
	uint32 file = string_pool_add(&binaries->files, path);

	if (file == known)
	{
		array_reserve(CurrentMemoryContext, binaries->items, binaries->capacity, known + 1);
		binaries->items[file] =
			(Binary){.plain_mapping = NO_INDEX, .lowest_in_chain = PG_UINT64_MAX};
	}
	return file;
}

static uint32
region_mapping(PerfBinaries *binaries, Region region)
{
	uint32 mapping = string_pool_add(&binaries->mappings, BYTES_OF(region));
	bool is_plain = region.limit == 0 && region.build_id == 0;

	if (mapping == binaries->builder->profile.nmappings)
		builder_add_mapping(binaries->builder,
							&(Mapping){region.start, region.limit, region.offset,
									   binaries->files.strings.items[region.file],
									   binaries->build_ids.strings.items[region.build_id],
									   is_plain ? MAPPING_HAS_FUNCTIONS : 0});
	return mapping;
}

uint32
perf_named_mapping(PerfBinaries *binaries, const PerfFrame *frame)
{
	uint32 file;

	if (frame->binary.len == 0)
		return NO_INDEX;
	file = file_index(binaries, frame->binary);
	if (binaries->items[file].plain_mapping == NO_INDEX)
		binaries->items[file].plain_mapping = region_mapping(binaries, (Region){.file = file});
	return binaries->items[file].plain_mapping;
}

/* The kernel, the vDSO and generated code are in no file that offsets would count from. */
static bool
is_in_file(Slice path, uint64 address)
{
	return address < KERNEL_ADDRESS && !slice_starts_with(path, SLICE("[")) &&
		   !mapping_is_anonymous(&(Mapping){.file = path});
}

static uint32
common_build_id(uint32 a, uint32 b)
{
	return a == 0 || a == b ? b : b == 0 ? a : NO_INDEX;
}

/* Removes the text up to a mark, and the mark.  With no mark, nothing is left. */
static Slice
take_before(Slice *text, Slice mark)
{
	const char *found = slice_find(*text, mark);
	Slice before = found != NULL ? slice_before(*text, found) : SLICE("");

	*text = found != NULL ? slice_from(*text, found + mark.len) : SLICE("");
	return before;
}

/* PERF_RECORD_MMAP2 1/1: [0x401000(0x2000) @ 0x1000 <build id>]: r-xp /app */
static void
read_mmap_event(PerfBinaries *binaries, Slice line)
{
	Region region = {0};
	uint64 size;
	Slice identity;
	Binary *binary;

	take_before(&line, SLICE("PERF_RECORD_MMAP"));
	take_before(&line, SLICE(": ["));
	if (!parse_hex(take_before(&line, SLICE("(")), &region.start) ||
		!parse_hex(take_before(&line, SLICE(") @ ")), &size))
		return;
	identity = take_before(&line, SLICE("]: "));
	region.limit = region.start + size;
	if (!parse_hex(slice_take_word(&identity), &region.offset) || region.limit <= region.start ||
		slice_find(slice_take_word(&line), SLICE("x")) == NULL || !is_in_file(line, region.start))
		return;
	if (slice_skip(&identity, SLICE("<")) && slice_chop(&identity, SLICE(">")))
		region.build_id = string_pool_add(&binaries->build_ids, identity);
	region.file = file_index(binaries, line);

	binary = &binaries->items[region.file];
	binary->has_regions = true;
	binary->build_id = common_build_id(binary->build_id, region.build_id);
	check_limit(binaries->nregions + 1, MAX_MMAP_EVENTS, "mmap events");
	array_reserve(CurrentMemoryContext, binaries->regions, binaries->region_capacity,
				  binaries->nregions + 1);
	binaries->regions[binaries->nregions++] = region;
}

static int
compare_regions(const void *left, const void *right, void *unused)
{
	const Region *a = left;
	const Region *b = right;

	if (a->file != b->file)
		return a->file < b->file ? -1 : 1;
	return (a->start > b->start) - (a->start < b->start);
}

/*
 * A thread's process is seldom printed, and a child inherits mappings without
 * an event.  So those of all processes are pooled, and distrusted where they clash.
 */
static void
join_regions(PerfBinaries *binaries)
{
	Region *regions = binaries->regions;
	uint32 count = 0;

	if (binaries->nregions > 1)
		qsort_interruptible(regions, binaries->nregions, sizeof(Region), compare_regions, NULL);
	foreach_index(i, binaries->nregions)
	{
		Region next = regions[i];
		Region *last = &regions[Max(count, 1) - 1];

		if (count == 0 || last->file != next.file || last->limit <= next.start)
		{
			regions[count++] = next;
			continue;
		}
		last->limit = Max(last->limit, next.limit);
		last->build_id = last->start - last->offset == next.start - next.offset
							 ? common_build_id(last->build_id, next.build_id)
							 : NO_INDEX;
	}
	binaries->nregions = count;
}

static const Region *
find_region(const PerfBinaries *binaries, uint32 file, uint64 address)
{
	Region wanted = {.start = address, .file = file};
	uint32 low = 0;
	uint32 high = binaries->nregions;

	while (low < high)
	{
		uint32 middle = low + (high - low) / 2;
		const Region *region = &binaries->regions[middle];

		if (compare_regions(region, &wanted, NULL) > 0)
			high = middle;
		else if (region->file == file && address < region->limit)
			return region;
		else
			low = middle + 1;
	}
	return NULL;
}

/* Whether call chains have a number in this file that cannot be an address. */
static bool
shows_offsets(const PerfBinaries *binaries, uint32 file)
{
	const Binary *binary = &binaries->items[file];
	Slice path = binaries->files.strings.items[file];
	bool is_library =
		slice_ends_with(path, SLICE(".so")) || slice_find(path, SLICE(".so.")) != NULL;

	if (binary->has_regions)
		return binary->lowest_in_chain < HIGHEST_OFFSET &&
			   find_region(binaries, file, binary->lowest_in_chain) == NULL;
	return binary->lowest_in_chain < (is_library ? LOWEST_LIBRARY_ADDRESS : LOWEST_ADDRESS);
}

static void
survey(PerfBinaries *binaries)
{
	PerfScan scan = binaries->start;
	const PerfFrame *frame = &scan.frame;

	for (PerfLine kind; (kind = perf_scan_next(&scan)) != PERF_END;)
		if (kind == PERF_RECORD)
			read_mmap_event(binaries, scan.lines.line);
		else if (kind == PERF_FRAME && frame->address != 0 &&
				 is_in_file(frame->binary, frame->address))
		{
			uint32 file = file_index(binaries, frame->binary);
			Binary *binary = &binaries->items[file];

			binary->lowest_in_chain = Min(binary->lowest_in_chain, frame->address);
			binaries->chains_have_addresses |= frame->address >= HIGHEST_OFFSET;
		}
	join_regions(binaries);
	foreach_index(file, binaries->files.strings.count)
		binaries->chains_have_offsets |= shows_offsets(binaries, file);
	binaries->is_surveyed = true;
}

/* False if the frame's offset cannot be known. */
static bool
locate_frame(PerfBinaries *binaries, const PerfFrame *frame, Region *region)
{
	uint32 file = file_index(binaries, frame->binary);
	const Region *found;

	*region = (Region){.file = file, .build_id = binaries->items[file].build_id};
	if (frame->has_offset)
	{
		region->start = region->limit = frame->address - Min(frame->address, frame->offset);
		region->offset = frame->offset - Min(frame->address, frame->offset);
		return true;
	}

	/* Texts that were joined may have call chains of both kinds. */
	if (frame->is_in_chain && binaries->chains_have_offsets && frame->address < HIGHEST_OFFSET)
		return !binaries->chains_have_addresses;
	found = find_region(binaries, file, frame->address);
	if (found != NULL)
		*region = *found;
	return found != NULL;
}

/*
 * With no symbol, only its mapping says which binary a frame is in.  It keeps
 * that where its address could not be taken for an offset in a file.
 */
static uint32
unplaced_mapping(PerfBinaries *binaries, const PerfFrame *frame)
{
	bool is_harmless =
		frame->address >= HIGHEST_OFFSET || !is_in_file(frame->binary, frame->address);

	return frame->symbol.len == 0 && is_harmless ? perf_named_mapping(binaries, frame) : NO_INDEX;
}

uint32
perf_unnamed_mapping(PerfBinaries *binaries, const PerfFrame *frame)
{
	Region region;

	if (frame->binary.len == 0)
		return NO_INDEX;

	if (!is_in_file(frame->binary, frame->address))
		return unplaced_mapping(binaries, frame);
	if (!binaries->is_surveyed)
		survey(binaries);
	if (!locate_frame(binaries, frame, &region) || region.build_id == NO_INDEX)
		return unplaced_mapping(binaries, frame);

	/* Each process has its own, and thousands of them must not get the text refused. */
	if (binaries->builder->profile.nmappings >= MAX_MAPPINGS / 2)
		return string_pool_find(&binaries->mappings, BYTES_OF(region));
	return region_mapping(binaries, region);
}
