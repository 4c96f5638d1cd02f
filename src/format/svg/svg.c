/*
 * svg.c
 *	  Draws a call tree as a flame graph, root at the top.
 *
 * Each frame is a nested <svg>, placed in percent.  That clips its label, and
 * leaves the script only two attributes to change when it zooms.
 */
#include "postgres.h"

#include <math.h>

#include "common/hashfn.h"
#include "core/text.h"
#include "format/svg/svg.h"
#include "format/svg/text.h"
#include "mb/pg_wchar.h"

/* In pixels. */
#define WIDTH 1200
#define HEADING_HEIGHT 62
#define LEGEND_HEIGHT 28
#define ROW_HEIGHT 18
#define BOTTOM_MARGIN 12
#define MIN_LABELLED_WIDTH 26 /* svg.js has this too */

/* In characters; they bound the picture's size. */
#define MAX_NAME_CHARS 1000
#define MAX_LABEL_CHARS 240

#define NEUTRAL_COLOUR "#d9dce1"

static const char script[] = {
#include "src/format/svg/svg.js.inc"
	0};
static const char style[] = {
#include "src/format/svg/svg.css.inc"
	0};

/* All light enough for dark text. */
static const char *const package_colours[] = {
	"#f4a582", "#f7c873", "#9fd0a4", "#8fc1e3", "#c9b1e0", "#f2a9b8",
	"#e6d98a", "#86cfc7", "#f9b97f", "#b7d68b", "#a9b8ec", "#e3b5d6",
	"#dfbb9b", "#a5d8e8", "#f5d6a1", "#c3dfb9", "#eeb0a0",
};

typedef struct ChangeBand
{
	double limit; /* of a frame's share or amount, over that in the base */
	const char *colour;
	const char *caption;
} ChangeBand;

/* Blue against red, which the colour-blind can tell apart. */
static const ChangeBand change_bands[] = {
	{0.5, "#5b9fd6", "&#8722;50% or more"},
	{0.8, "#92c0e6", "&#8722;20%"},
	{0.95, "#c6def2", "&#8722;5%"},
	{1.05, "#e4e5e8", "same"},
	{1.25, "#f9d2c4", "+5%"},
	{2, "#f4a48c", "+25%"},
	{0, "#ec7360", "doubled or new"},
};

static double
share(const int64 *totals, int64 value)
{
	return totals[ROOT_NODE] == 0 ? 0 : (double) value / (double) totals[ROOT_NODE];
}

static const char *
change_colour(const Picture *picture, uint32 node)
{
	double now = share(picture->totals, picture->totals[node]);
	double before = share(picture->base_totals, picture->base_totals[node]);
	size_t band = 0;

	if (picture->base_scale > 0)
	{
		now = (double) picture->totals[node];
		before = (double) picture->base_totals[node] * picture->base_scale;
	}
	while (band + 1 < lengthof(change_bands) && now >= before * change_bands[band].limit)
		band++;
	return change_bands[band].colour;
}

static const char *
package_colour(Slice name)
{
	Slice package = svg_package(name);
	uint32 hash = hash_bytes((const unsigned char *) package.data, (int) package.len);

	if (slice_equal(name, SLICE("total")) || slice_equal(name, SLICE("(other)")))
		return NEUTRAL_COLOUR;
	return package_colours[hash % lengthof(package_colours)];
}

/* One line of a tooltip: "self 20 ms (1.25%)". */
static void
append_figure(StringInfo out, const Picture *picture, const char *caption, const int64 *totals,
			  int64 value)
{
	appendStringInfo(out, "\n%s ", caption);
	svg_append_amount(out, value, &picture->header->types[picture->type]);
	appendStringInfo(out, " (%.2f%%)", 100 * share(totals, value));
}

static void
append_scaled_base(StringInfo out, const Picture *picture, uint32 node)
{
	double before = (double) picture->base_totals[node] * picture->base_scale;

	appendStringInfoString(out, "\nbase ");
	svg_append_amount(out, (int64) rint(before), &picture->header->types[picture->type]);
	if (before == 0)
		appendStringInfoString(out, "\nnew");
	else
		appendStringInfo(out, "\nchange %+.1f%%",
						 100 * ((double) picture->totals[node] - before) / before);
}

static void
append_tooltip(StringInfo out, const Picture *picture, uint32 node, Slice name)
{
	const int64 *totals = picture->totals;
	const int64 *base = picture->base_totals;

	appendStringInfoString(out, "<title>");
	svg_append_text(out, name, MAX_NAME_CHARS);
	append_figure(out, picture, "total", totals, totals[node]);
	append_figure(out, picture, "self", totals, picture->self[node]);
	if (base != NULL && picture->base_scale > 0)
		append_scaled_base(out, picture, node);
	else if (base != NULL)
	{
		append_figure(out, picture, "base", base, base[node]);
		appendStringInfo(out, "\nchange %+.2f points",
						 100 * (share(totals, totals[node]) - share(base, base[node])));
	}
	appendStringInfoString(out, "</title>");
}

/* No more of a name than can be drawn, and one character to show that there is more. */
static Slice
drawn_name(const CallTree *tree, uint32 node)
{
	Slice name = node == ROOT_NODE ? SLICE("total") : tree->names.items[tree->nodes[node].item];

	if (name.len > (size_t) (MAX_NAME_CHARS + 1) * MAX_MULTIBYTE_CHAR_LEN)
		name.len =
			pg_mbcliplen(name.data, (int) name.len, (MAX_NAME_CHARS + 1) * MAX_MULTIBYTE_CHAR_LEN);
	return text_stored(name);
}

static void
append_frame(StringInfo out, const Picture *picture, uint32 node, int64 start)
{
	Slice name = drawn_name(picture->tree, node);
	double width = share(picture->totals, picture->totals[node]);

	appendStringInfo(
		out, "<svg x=\"%.3f%%\" y=\"%u\" width=\"%.3f%%\" height=\"%d\" data-value=\"%lld\"%s>",
		100 * share(picture->totals, start), picture->tree->depths[node] * ROW_HEIGHT, 100 * width,
		ROW_HEIGHT, (long long) picture->totals[node],
		width * WIDTH < MIN_LABELLED_WIDTH ? " class=\"narrow\"" : "");
	append_tooltip(out, picture, node, name);
	appendStringInfo(
		out, "<rect width=\"100%%\" height=\"%d\" fill=\"%s\"/><text x=\"4\" y=\"13\">",
		ROW_HEIGHT - 1,
		picture->base_totals != NULL ? change_colour(picture, node) : package_colour(name));
	svg_append_text(out, svg_short_name(name), MAX_LABEL_CHARS);
	appendStringInfoString(out, "</text></svg>\n");
}

/* Children start at their parent's left edge; its self is what they leave open. */
static void
append_frames(StringInfo out, const Picture *picture, int top)
{
	const CallTree *tree = picture->tree;
	int64 *next_starts = array_zeroed(int64, tree->nnodes);

	appendStringInfo(out, "<svg class=\"frames\" x=\"1%%\" y=\"%d\" width=\"98%%\">\n", top);
	foreach_index(node, tree->nnodes)
	{
		uint32 parent = tree->nodes[node].parent;

		if (picture->totals[node] == 0)
			continue;
		if (node != ROOT_NODE)
		{
			next_starts[node] = next_starts[parent];
			next_starts[parent] += picture->totals[node];
		}
		append_frame(out, picture, node, next_starts[node]);
	}
	appendStringInfoString(out, "</svg>\n");
}

static void
append_heading(StringInfo out, const Picture *picture)
{
	appendStringInfoString(out, "<text class=\"heading\" x=\"1%\" y=\"28\">");
	svg_append_text(out, picture->title, MAX_LABEL_CHARS);
	appendStringInfoString(out, "</text>\n<text class=\"note summary\" x=\"1%\" y=\"48\">");
	if (picture->totals[ROOT_NODE] == 0)
		appendStringInfoString(out, "No samples");
	else
	{
		const ValueType *type = &picture->header->types[picture->type];

		svg_append_text(out, type->name, MAX_LABEL_CHARS);
		appendStringInfoString(out, ": ");
		svg_append_amount(out, picture->totals[ROOT_NODE], type);
		if (picture->header->duration_nanos > 0)
		{
			appendStringInfoString(out, " in ");
			svg_append_amount(out, picture->header->duration_nanos,
							  &(ValueType){.unit = SLICE("nanoseconds")});
		}
		if (picture->base_totals != NULL)
		{
			appendStringInfoString(out, ", against ");
			svg_append_amount(out, picture->base_totals[ROOT_NODE], type);
			appendStringInfoString(out, " in the base");
			if (picture->base_scale > 0 && picture->base_scale != 1)
				appendStringInfo(out, ", which is scaled by %.4g", picture->base_scale);
		}
	}
	appendStringInfoString(out, "</text>\n");
}

static void
append_legend(StringInfo out, const Picture *picture)
{
	const int caption_width = 200;
	const int band_width = 100;

	appendStringInfo(out,
					 "<svg class=\"legend\" x=\"1%%\" y=\"%d\">"
					 "<text class=\"note\" y=\"13\">Change in %s:</text>\n",
					 HEADING_HEIGHT - 2, picture->base_scale > 0 ? "cost" : "share of the total");
	for (int band = 0; band < (int) lengthof(change_bands); band++)
	{
		int left = caption_width + band * band_width;

		appendStringInfo(out,
						 "<rect x=\"%d\" width=\"%d\" height=\"%d\" fill=\"%s\"/>"
						 "<text x=\"%d\" y=\"13\" text-anchor=\"middle\">%s</text>\n",
						 left, band_width, ROW_HEIGHT, change_bands[band].colour,
						 left + band_width / 2, change_bands[band].caption);
	}
	appendStringInfoString(out, "</svg>\n");
}

static int
count_rows(const Picture *picture)
{
	uint32 deepest = 0;

	foreach_index(node, picture->tree->nnodes)
	{
		if (picture->totals[node] > 0)
			deepest = Max(deepest, picture->tree->depths[node]);
	}
	return (int) deepest + 1;
}

Slice
svg_draw(const Picture *picture)
{
	int top = HEADING_HEIGHT + (picture->base_totals != NULL ? LEGEND_HEIGHT : 0);
	int height = top + count_rows(picture) * ROW_HEIGHT + BOTTOM_MARGIN;
	StringInfoData out;

	initStringInfo(&out);
	appendStringInfo(&out,
					 "<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"flame-graph\" "
					 "width=\"%d\" height=\"%d\" viewBox=\"0 0 %d %d\">\n"
					 "<style><![CDATA[\n%s]]></style>\n"
					 "<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n",
					 WIDTH, height, WIDTH, height, style);
	append_heading(&out, picture);
	if (picture->base_totals != NULL)
		append_legend(&out, picture);
	append_frames(&out, picture, top);
	appendStringInfo(&out, "<script><![CDATA[\n%s]]></script>\n</svg>", script);
	return (Slice){out.data, out.len};
}
