/*
 * ranges.c
 *	  Joining the layers of a code map into ranges.
 */
#include "postgres_fe.h"

#include "client/symbols/ranges.h"

typedef struct Walk
{
	const Layer *layer;
	int next;
} Walk;

/* The span that holds an address, or NULL.  Lowers "limit" to where that changes. */
static const Span *
walk_to(Walk *walk, uint64 address, uint64 *limit)
{
	const Span *span;

	while (walk->next < walk->layer->count && walk->layer->spans[walk->next].limit <= address)
		walk->next++;
	if (walk->next == walk->layer->count)
		return NULL;
	span = &walk->layer->spans[walk->next];
	*limit = Min(*limit, span->start <= address ? span->limit : span->start);
	return span->start <= address ? span : NULL;
}

/* DWARF gives a static C++ function only its bare name, and the symbol table the whole. */
static const char *
name_of(const Scope *scope, const Span *symbol)
{
	bool has_name = scope->name != NULL && scope->name[0] != '\0';

	if (scope->parent == NO_SCOPE && !scope->is_linkage_name && symbol != NULL &&
		(!has_name || strncmp(symbol->text, "_Z", 2) == 0))
		return symbol->text;
	return has_name ? scope->name : NULL;
}

/* Innermost first.  Gives their number. */
static int
list_frames(const CodeMap *map, const Span *symbol, const Span *scope_range, const Span *line,
			Frame *frames)
{
	Frame place = line != NULL ? (Frame){NULL, line->text, line->number} : (Frame){0};
	int count = 0;

	if (scope_range == NULL && symbol != NULL)
	{
		/* A unit's last line may seem to run on, over code that has no DWARF. */
		frames[0] = line != NULL && line->origin >= symbol->origin ? place : (Frame){0};
		frames[0].name = symbol->text;
		return 1;
	}
	for (int index = scope_range != NULL ? scope_range->number : NO_SCOPE; index != NO_SCOPE;
		 index = map->scopes[index].parent)
	{
		const Scope *scope = &map->scopes[index];

		place.name = name_of(scope, symbol);
		if (place.name != NULL)
			frames[count++] = place;
		place = (Frame){NULL, scope->call_file, scope->call_line};
	}
	return count;
}

void
write_ranges(CodeMap *map, SymbolRangeWriter *writer)
{
	Walk symbols = {&map->symbols};
	Walk scope_ranges = {&map->scope_ranges};
	Walk lines = {&map->lines};
	Frame frames[MAX_INLINED_FRAMES];

	layer_flatten(&map->symbols);
	layer_flatten(&map->scope_ranges);
	layer_flatten(&map->lines);
	for (uint64 address = 0, limit; address != PG_UINT64_MAX; address = limit)
	{
		const Segment *segment = map_segment(map, address);
		const Span *symbol;
		const Span *scope_range;
		int count;

		limit = PG_UINT64_MAX;
		symbol = walk_to(&symbols, address, &limit);
		scope_range = walk_to(&scope_ranges, address, &limit);
		count = list_frames(map, symbol, scope_range, walk_to(&lines, address, &limit), frames);
		if (count > 0 && segment != NULL)
			writer_add(writer, address, address - segment->start + segment->offset, limit - address,
					   frames, count);
	}
}
