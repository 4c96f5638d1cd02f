/*
 * code_map.c
 *	  Layers of spans over a binary's code.
 */
#include "postgres_fe.h"

#include "client/symbols/code_map.h"

const Segment *
map_segment(const CodeMap *map, uint64 address)
{
	for (int i = 0; i < map->nsegments; i++)
		if (address >= map->segments[i].start && address < map->segments[i].limit)
			return &map->segments[i];
	return NULL;
}

static void
layer_append(Layer *layer, Span span)
{
	make_room(layer->spans, layer->count);
	layer->spans[layer->count++] = span;
}

void
map_add(CodeMap *map, Layer *layer, uint64 start, uint64 limit, const char *text, int number)
{
	const Segment *segment = map_segment(map, start);

	if (segment != NULL && start != 0 && start < limit)
		layer_append(layer,
					 (Span){start, Min(limit, segment->limit), start, text, number, layer->count});
}

void *
map_keep(CodeMap *map, void *allocation)
{
	make_room(map->kept, map->nkept);
	return map->kept[map->nkept++] = allocation;
}

static int
compare_spans(const void *a, const void *b)
{
	const Span *left = a;
	const Span *right = b;

	if (left->start != right->start)
		return left->start < right->start ? -1 : 1;
	if (left->limit != right->limit)
		return left->limit > right->limit ? -1 : 1;
	return left->order - right->order;
}

void
layer_sort(Layer *layer)
{
	if (layer->count > 1)
		qsort(layer->spans, layer->count, sizeof(Span), compare_spans);
}

void
layer_flatten(Layer *layer)
{
	int *open = pg_malloc(sizeof(int) * layer->count);
	int nopen = 0;
	uint64 done = 0;
	Layer flat = {0};

	layer_sort(layer);
	for (int next = 0; next <= layer->count; next++)
	{
		uint64 until = next < layer->count ? layer->spans[next].start : PG_UINT64_MAX;

		while (nopen > 0 && done < until)
		{
			Span piece = layer->spans[open[nopen - 1]];

			nopen -= piece.limit <= until;
			if (piece.limit <= done)
				continue;
			piece.start = done;
			piece.limit = done = Min(piece.limit, until);
			layer_append(&flat, piece);
		}
		done = until;
		if (next < layer->count)
			open[nopen++] = next;
	}
	pg_free(open);
	pg_free(layer->spans);
	*layer = flat;
}

void
map_free(CodeMap *map)
{
	for (int i = 0; i < map->nkept; i++)
		pg_free(map->kept[i]);
	pg_free(map->kept);
	pg_free(map->segments);
	pg_free(map->scopes);
	pg_free(map->symbols.spans);
	pg_free(map->scope_ranges.spans);
	pg_free(map->lines.spans);
}
