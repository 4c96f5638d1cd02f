/*
 * origins.c
 *	  Where each frame of a profile comes from, before any owners' rule.
 */
#include "postgres.h"

#include "core/meaning.h"
#include "core/reader.h"
#include "core/text.h"
#include "ops/own/judgement.h"
#include "ops/own/origins.h"
#include "ops/own/package.h"
#include "utils/memutils.h"

/* In place of a mapping, for the kernel's addresses that have none. */
#define KERNEL_MAPPING (NO_INDEX - 1)

typedef struct Finder
{
	const Profile *profile;
	Origins *origins;
	uint32 capacity;
	StringPool keys; /* each origin's function and mapping */
	StringPool packages;
	StringPool paths;
	MemoryContext scratch;
} Finder;

static Origin
make_origin(Finder *finder, uint32 function, uint32 mapping)
{
	const Profile *profile = finder->profile;
	Function source = function < profile->nfunctions ? profile->functions[function] : (Function){0};
	Origin origin = {.name = function_frame_name(&source)};
	MemoryContext caller = MemoryContextSwitchTo(finder->scratch);
	Symbol symbol =
		symbol_read(profile->names.items[origin.name], profile->files.items[source.file],
					mapping == NO_INDEX			? SLICE("")
					: mapping == KERNEL_MAPPING ? KERNEL_BINARY
												: profile->mappings[mapping].file);
	Slice package = symbol_package(&symbol);
	Slice path = symbol_source_path(&symbol);
	Verdict verdict = symbol_judge(&symbol, package);

	MemoryContextSwitchTo(caller);
	origin.package = string_pool_add(&finder->packages, package);
	origin.path = string_pool_add(&finder->paths, path);
	origin.is_own = verdict == VERDICT_OWN;
	origin.is_bare = symbol.language == LANGUAGE_NONE ||
					 ((symbol.language & (LANGUAGE_NATIVE | LANGUAGE_RUST)) != 0 &&
					  symbol.file.len == 0 && (symbol.binary.len == 0 || !origin.is_own));
	origin.calls_builtins = verdict == VERDICT_RUNTIME ||
							(symbol.language & LANGUAGE_SCRIPTS) != 0 ||
							(symbol.language == LANGUAGE_JVM && slice_contains(path, SLICE("/")));
	MemoryContextReset(finder->scratch);
	return origin;
}

static uint32
find_origin(Finder *finder, uint32 function, uint32 mapping)
{
	Origins *origins = finder->origins;
	uint64 key = pack_pair(function, mapping);
	uint32 origin = string_pool_add(&finder->keys, BYTES_OF(key));

	if (origin == origins->count)
	{
		array_reserve(CurrentMemoryContext, origins->items, finder->capacity, origin + 1);
		origins->items[origins->count++] = make_origin(finder, function, mapping);
	}
	return origin;
}

Origins *
origins_find(Profile *profile)
{
	Origins *origins = palloc0(sizeof(Origins));
	Finder finder = {profile, origins};
	uint32 nframes = 0;

	/* Most functions are in one binary.  The last entries are for locations without lines. */
	uint32 *last_origins = array_of_no_index(profile->nfunctions + 1);
	uint32 *last_mappings = array_zeroed(uint32, profile->nfunctions + 1);

	profile_load(profile, PART_SYMBOLS);
	string_pool_init(&finder.keys);
	string_pool_init(&finder.packages);
	string_pool_init(&finder.paths);
	finder.scratch =
		AllocSetContextCreate(CurrentMemoryContext, "pprof origin", ALLOCSET_DEFAULT_SIZES);
	origins->first = array_new(uint32, profile->nlocations + 1);
	origins->of_frame = array_new(uint32, profile->nlines + profile->nlocations);
	foreach_index(i, profile->nlocations)
	{
		const Location *location = &profile->locations[i];
		uint32 mapping = location->mapping == NO_INDEX && location->address >= FIRST_KERNEL_ADDRESS
							 ? KERNEL_MAPPING
							 : location->mapping;

		origins->first[i] = nframes;
		foreach_index(line, Max(location->nlines, 1))
		{
			uint32 function = location->nlines > 0
								  ? location_lines(profile, location)[line].function
								  : profile->nfunctions;

			if (last_origins[function] == NO_INDEX || last_mappings[function] != mapping)
			{
				last_origins[function] = find_origin(&finder, function, mapping);
				last_mappings[function] = mapping;
			}
			origins->of_frame[nframes++] = last_origins[function];
		}
	}
	origins->first[profile->nlocations] = nframes;
	origins->packages = finder.packages.strings;
	origins->paths = finder.paths.strings;
	MemoryContextDelete(finder.scratch);
	pfree(last_origins);
	pfree(last_mappings);
	return origins;
}

static Frames *
package_frames(Profile *profile, bool shown)
{
	Origins *origins = origins_find(profile);
	Frames *frames = palloc(sizeof(Frames));
	uint32 nframes = origins->first[profile->nlocations];

	*frames = (Frames){.first = origins->first, .items = origins->of_frame};
	foreach_index(frame, nframes)
		frames->items[frame] = origins->items[frames->items[frame]].package;
	frames_settle_names(frames, nframes,
						shown ? text_shown_table(origins->packages) : origins->packages, false);
	return frames;
}

Frames *
packages_stored(Profile *profile)
{
	return package_frames(profile, false);
}

Frames *
packages_shown(Profile *profile)
{
	return package_frames(profile, true);
}
