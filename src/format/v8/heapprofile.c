/*
 * heapprofile.c
 *	  Reading V8's sampling heap profile.
 *
 * A node's selfSize is V8's estimate of its live bytes, already scaled up for
 * the sampling.  "samples" has the same bytes again, an entry for each sampled
 * object.  Its sizes are scaled too, so it cannot give a count of objects.
 */
#include "postgres.h"

#include "format/v8/heapprofile.h"
#include "format/v8/tree.h"

static void
read_document(V8Tree *tree)
{
	Slice key;

	foreach_json_key(key, tree->json)
	{
		if (slice_equal(key, SLICE("head")))
			v8_read_nested_nodes(tree);
		else
			json_skip_value(tree->json);
	}
	json_reader_end(tree->json);
	if (!tree->has_weights)
		report_bad_v8(tree,
					  tree->nnodes == 0 ? "it has no \"head\"" : "no node has a \"selfSize\"");
}

static void
import_heapprofile(Slice file, Imported *imported)
{
	V8Tree tree = v8_tree_begin(file, "heapprofile", SLICE("selfSize"));

	tree.builder->profile.header.period_type = (ValueType){SLICE("space"), SLICE("bytes")};
	builder_add_sample_type(tree.builder, (ValueType){SLICE("inuse_space"), SLICE("bytes")});
	read_document(&tree);
	v8_link_nodes(&tree);

	if (v8_total_weight(&tree) > 0)
		foreach_index(node, tree.nnodes)
			if (tree.nodes[node].weight > 0)
				v8_add_sample(&tree, node, &tree.nodes[node].weight);
	imported_add(imported, builder_finish(tree.builder), NULL, 0);
}

static bool
is_heapprofile(const Glimpse *glimpse)
{
	return glimpse_has_json_key(glimpse, "selfSize");
}

const Format heapprofile_format = {"heapprofile", is_heapprofile, import_heapprofile,
								   "It looks like a .heapprofile. Use pprof_import."};
