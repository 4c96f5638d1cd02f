/*
 * collect.c
 *	  Making a profile of rows.
 */
#include "postgres.h"

#include "core/samples.h"
#include "core/text.h"
#include "core/writer.h"
#include "ops/edit/collect.h"

void
collect_row(ProfileBuilder *builder, StringTable stack, LabelList labels, ValueType type,
			int64 value)
{
	int64 values[MAX_SAMPLE_TYPES] = {0};
	uint32 node = ROOT_NODE;

	foreach_index(i, stack.count)
		node = builder_push(builder, node,
							builder_named_location(builder, text_stored(stack.items[i])));
	values[builder_sample_type(builder, type)] = value;
	builder_sample(builder, node, labels_to_set(builder, labels), values);
}

StoredProfile *
collect_finish(ProfileBuilder *builder)
{
	Profile *result = builder_result(builder);

	samples_sort_columns(result);
	return profile_store(result);
}
