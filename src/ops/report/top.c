/*
 * top.c
 *	  The functions, lines, files or packages of a profile by their cost.
 */
#include "postgres.h"

#include "core/damage.h"
#include "core/reader.h"
#include "core/sort.h"
#include "core/text.h"
#include "ops/own/origins.h"
#include "ops/report/tally.h"
#include "ops/report/top.h"
#include "port/pg_bswap.h"

/* A row for each name, which is what the frames refer to already. */
static Top
rows_of_functions(StringTable names)
{
	Top top = {array_new(TopRow, names.count), names.count};

	foreach_index(name, top.count)
		top.rows[name] = (TopRow){.name = names.items[name]};
	return top;
}

/* The distinct shown files in order, of which the first is empty, and each file's place there. */
static StringTable
sort_shown_files(const Profile *profile, uint32 **places)
{
	StringPool pool;
	StringTable sorted;
	uint32 *ranks;

	string_pool_init(&pool);
	*places = array_new(uint32, profile->files.count);
	foreach_index(file, profile->files.count)
		(*places)[file] = string_pool_add(&pool, text_shown(profile->files.items[file]));
	sorted = string_table_sort(pool.strings, NULL, &ranks);
	foreach_index(file, profile->files.count)
		(*places)[file] = ranks[(*places)[file]];
	return sorted;
}

static int
compare_lines(uint32 a, uint32 b, const void *arg)
{
	const int64 *lines = arg;

	RETURN_IF_ORDERED(lines[a], lines[b]);
	return 0;
}

/* A row for each distinct line or file, in order.  The frames are made to refer to the rows. */
static Top
rows_of_source(const Profile *profile, Frames *frames, bool by_line)
{
	uint32 nframes = frames->first[profile->nlocations];
	SortItem *order = array_new(SortItem, nframes);
	int64 *lines = array_zeroed(int64, nframes);
	uint32 *file_places;
	StringTable files = sort_shown_files(profile, &file_places);
	Top top = {.rows = array_new(TopRow, nframes)};

	foreach_index(i, profile->nlocations)
	{
		const Location *location = &profile->locations[i];

		for (uint32 frame = frames->first[i]; frame < frames->first[i + 1]; frame++)
		{
			uint32 file = 0;

			if (location->nlines > 0)
			{
				const Line *line = &location_lines(profile, location)[frame - frames->first[i]];

				file = file_places[profile->functions[line->function].file];
				lines[frame] = by_line ? line->line : 0;
			}
			order[frame] = (SortItem){pack_pair(by_line ? frames->items[frame] : 0, file), frame};
		}
	}
	sort_items(order, nframes, compare_lines, lines);

	foreach_index(i, nframes)
	{
		uint32 frame = order[i].index;

		if (i == 0 || order[i].key != order[i - 1].key || lines[frame] != lines[order[i - 1].index])
			top.rows[top.count++] = (TopRow){
				.name = by_line ? frames->names.items[frames->items[frame]] : SLICE(""),
				.file = files.items[(uint32) order[i].key],
				.line = lines[frame],
			};
		frames->items[frame] = top.count - 1;
	}
	return top;
}

static Top
rank_rows(Top all, Tally tally, int64 whole)
{
	SortItem *order = array_new(SortItem, all.count);
	Top top = {.whole = whole};

	foreach_index(row, all.count)
	{
		if (tally.flat[row] != 0 || tally.cum[row] != 0)
			order[top.count++] = (SortItem){sort_key_descending(llabs(tally.flat[row])), row};
	}
	sort_items(order, top.count, NULL, NULL);

	top.rows = array_new(TopRow, top.count);
	foreach_index(i, top.count)
	{
		top.rows[i] = all.rows[order[i].index];
		top.rows[i].flat = tally.flat[order[i].index];
		top.rows[i].cum = tally.cum[order[i].index];
	}
	return top;
}

Top
top_keys(Profile *profile, Granularity granularity, Frames **frames)
{
	*frames = granularity == GRANULARITY_PACKAGES ? packages_shown(profile) : frames_shown(profile);
	if (granularity == GRANULARITY_FUNCTIONS || granularity == GRANULARITY_PACKAGES)
		return rows_of_functions((*frames)->names);
	profile_load(profile, PART_SYMBOLS);
	return rows_of_source(profile, *frames, granularity == GRANULARITY_LINES);
}

Top
profile_top(Column column, Granularity granularity)
{
	Frames *frames;
	Top all = top_keys(column.profile, granularity, &frames);

	return rank_rows(all, tally_column(column, frames, all.count), column_magnitude(column));
}

struct TopSum
{
	MemoryContext context;
	StringPool names;
	TopRow *rows; /* under the same indexes, without the names */
	uint32 capacity;
	int64 whole;
};

TopSum *
top_sum_create(void)
{
	TopSum *sum = palloc0(sizeof(TopSum));

	sum->context = CurrentMemoryContext;
	string_pool_init(&sum->names);
	return sum;
}

static void
add_row(TopSum *sum, Slice name, int64 flat, int64 cum)
{
	uint32 known = sum->names.strings.count;
	uint32 row = string_pool_add(&sum->names, name);

	array_reserve(sum->context, sum->rows, sum->capacity, row + 1);
	if (row == known)
		sum->rows[row] = (TopRow){0};
	sum->rows[row].flat += flat;
	sum->rows[row].cum += cum;
}

/* A merge, which keeps names, files and lines apart, may have room where this has none. */
static bool
has_room(const TopSum *sum, Slice name)
{
	return name.len <= MAX_STRING_BYTES && sum->names.strings.count < MAX_STRINGS &&
		   sum->names.total_bytes + name.len <= MAX_FILE_BYTES;
}

void
top_sum_add(TopSum *sum, Column term)
{
	const Frames *frames = frames_shown(term.profile);
	Tally tally = tally_column(term, frames, frames->names.count);

	foreach_index(name, frames->names.count)
		if (tally.cum[name] != 0)
			add_row(sum, frames->names.items[name], tally.flat[name], tally.cum[name]);
	sum->whole += column_magnitude(term);
}

void
top_sum_write(const TopSum *sum, StringInfo bytes)
{
	put_varint(bytes, sum->whole);
	foreach_index(row, sum->names.strings.count)
	{
		put_string(bytes, sum->names.strings.items[row]);
		put_varint(bytes, sum->rows[row].flat);
		put_varint(bytes, sum->rows[row].cum);
	}
}

bool
top_sum_add_written(TopSum *sum, Cursor *bytes)
{
	uint64 whole = get_varint(bytes);

	if (whole > (uint64) (PG_INT64_MAX - sum->whole))
		return false;
	sum->whole += (int64) whole;
	while (cursor_remaining(bytes) > 0 && continue_unless_interrupted())
	{
		Slice name = get_string(bytes);
		uint64 flat = get_varint(bytes);
		uint64 cum = get_varint(bytes);

		if (flat > cum || cum > whole)
			report_damage("A part weighs more than the whole.");
		if (!has_room(sum, name))
			return false;
		add_row(sum, name, (int64) flat, (int64) cum);
	}
	return true;
}

Top
top_sum_result(const TopSum *sum)
{
	uint32 *ranks;
	StringTable names = string_table_sort(sum->names.strings, NULL, &ranks);
	Tally tally = {array_new(int64, names.count), array_new(int64, names.count)};

	foreach_index(row, names.count)
	{
		tally.flat[ranks[row]] = sum->rows[row].flat;
		tally.cum[ranks[row]] = sum->rows[row].cum;
	}
	return rank_rows(rows_of_functions(names), tally, sum->whole);
}

/* Flips the sign bit, so that lines sort as their bytes do. */
#define LINE_BIAS ((uint64) 1 << 63)

/* A row goes by a name that sorts as it does: its function, file and line, with NULs between. */
bool
top_sum_add_source(TopSum *sum, Top term)
{
	StringInfo key = makeStringInfo();

	foreach_index(i, term.count)
	{
		const TopRow *row = &term.rows[i];
		uint64 line = pg_hton64((uint64) row->line ^ LINE_BIAS);

		resetStringInfo(key);
		put_bytes(key, row->name);
		appendStringInfoChar(key, '\0');
		put_bytes(key, row->file);
		appendStringInfoChar(key, '\0');
		put_bytes(key, BYTES_OF(line));
		if (!has_room(sum, buffer_contents(key)))
			return false;
		add_row(sum, buffer_contents(key), row->flat, row->cum);
	}
	sum->whole += term.whole;
	return true;
}

static Slice
get_terminated(Cursor *key)
{
	Slice text = get_bytes(key, strnlen((const char *) key->next, cursor_remaining(key)));

	get_bytes(key, 1);
	return text;
}

Top
top_sum_source_result(const TopSum *sum)
{
	Top top = top_sum_result(sum);

	foreach_index(i, top.count)
	{
		TopRow *row = &top.rows[i];
		Cursor key = cursor_over(row->name);
		uint64 line;

		row->name = get_terminated(&key);
		row->file = get_terminated(&key);
		memcpy(&line, get_bytes(&key, sizeof(line)).data, sizeof(line));
		row->line = (int64) (pg_ntoh64(line) ^ LINE_BIAS);
	}
	return top;
}
