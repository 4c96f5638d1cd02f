/*
 * write.c
 *	  Writing speedscope's JSON.
 */
#include "postgres.h"

#include "core/call_tree.h"
#include "core/meaning.h"
#include "core/reader.h"
#include "core/sample_type.h"
#include "core/text.h"
#include "core/varint.h"
#include "format/speedscope/speedscope.h"
#include "utils/json.h"

static void
append_string(StringInfo json, Slice shown)
{
	char *string = pnstrdup(shown.data, shown.len);

	escape_json(json, string);
	check_limit(json->len, MAX_TEXT_BYTES, "bytes as text");
	pfree(string);
}

/* speedscope knows bytes, and times up to seconds. */
static const char *
speedscope_unit(Slice unit)
{
	return unit_factor(SLICE("bytes"), unit) != 0 || unit_factor(SLICE("seconds"), unit) != 0
			   ? unit_find(unit)->name
			   : "none";
}

static void
append_frames(StringInfo json, StringTable names)
{
	foreach_index(i, names.count)
	{
		appendStringInfoString(json, i > 0 ? ",{\"name\":" : "{\"name\":");
		append_string(json, names.items[i]);
		appendStringInfoChar(json, '}');
	}
}

static void
check_weights(const StringInfoData *json, const CallTree *tree, const int64 *self,
			  const ValueType *type)
{
	uint64 frames = 0;

	foreach_index(node, tree->nnodes)
	{
		if (self[node] < 0)
			ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
					errmsg("speedscope cannot show the negative values of sample type \"%s\"",
						   text_for_message(type->name)),
					errhint("Compare two profiles with pprof_to_svg or pprof_flamegraph_diff."));
		frames += self[node] != 0 ? tree->depths[node] : 0;
	}

	/* A frame takes at least a digit and a comma. */
	check_limit(json->len + 2 * frames, MAX_TEXT_BYTES, "bytes as text");
}

static void
append_profile(StringInfo json, const CallTree *tree, Profile *profile, int type)
{
	int64 *self = call_tree_self(tree, profile_values(profile, type));
	uint32 *path = array_new(uint32, Min(tree->nnodes, MAX_STACK_DEPTH));
	const char *separator = "";

	check_weights(json, tree, self, &profile->header.types[type]);
	appendStringInfoString(json, "{\"type\":\"sampled\",\"name\":");
	append_string(json, text_shown(profile->header.types[type].name));
	appendStringInfo(
		json, ",\"unit\":\"%s\",\"startValue\":0,\"endValue\":" INT64_FORMAT ",\"samples\":[",
		speedscope_unit(profile->header.types[type].unit), profile_total(profile, type));
	foreach_index(node, tree->nnodes)
	{
		if (self[node] == 0)
			continue;
		call_tree_path(tree, node, path);
		appendStringInfo(json, "%s[", separator);
		foreach_index(depth, tree->depths[node])
			appendStringInfo(json, depth > 0 ? ",%u" : "%u", path[depth]);
		appendStringInfoChar(json, ']');
		check_limit(json->len, MAX_TEXT_BYTES, "bytes as text");
		separator = ",";
	}

	appendStringInfoString(json, "],\"weights\":[");
	separator = "";
	foreach_index(node, tree->nnodes)
		if (self[node] != 0)
		{
			appendStringInfo(json, "%s" INT64_FORMAT, separator, self[node]);
			separator = ",";
		}
	appendStringInfoString(json, "]}");
	pfree(self);
	pfree(path);
}

Slice
speedscope_write(Profile *profile)
{
	const CallTree *tree = call_tree_build(profile, frames_shown(profile));
	StringInfo json = makeStringInfo();

	appendStringInfo(json,
					 "{\"$schema\":\"https://www.speedscope.app/file-format-schema.json\","
					 "\"exporter\":\"" SPEEDSCOPE_EXPORTER "\",\"activeProfileIndex\":%d,"
					 "\"shared\":{\"frames\":[",
					 Max(sample_type_default(&profile->header), 0));
	append_frames(json, tree->names);
	appendStringInfoString(json, "]},\"profiles\":[");
	for (int type = 0; type < profile->header.ntypes; type++)
	{
		if (type > 0)
			appendStringInfoChar(json, ',');
		append_profile(json, tree, profile, type);
	}
	appendStringInfoString(json, "]}");
	return buffer_contents(json);
}
