/*
 * svg.h
 *	  Draws a call tree as a flame graph, root at the top.
 *
 * The picture is whole without its script (svg.js), which adds zoom, search
 * and quicker tooltips.  It is all ASCII, so no client encoding can spoil it.
 */
#ifndef PPROF_SVG_H
#define PPROF_SVG_H

#include "core/call_tree.h"

/* As many as a browser still zooms at once. */
#define SVG_MAX_FRAMES 8192

typedef struct Picture
{
	Slice title; /* a stored string */
	const ProfileHeader *header;
	int type;			  /* -1 if the profile has none */
	const CallTree *tree; /* with shown names */

	/* By node, and never negative. */
	const int64 *self;
	const int64 *totals;
	const int64 *base_totals; /* NULL to colour by package, not by change */

	/* What the base is multiplied by to compare amounts, or 0 to compare shares. */
	double base_scale;
} Picture;

extern Slice svg_draw(const Picture *picture);

#endif
