/*
 * snapshots.c
 *	  Getting cumulative snapshots ready to load.
 */
#include "postgres_fe.h"

#include "client/commands/session.h"
#include "client/load/lineage.h"
#include "client/load/snapshots.h"
#include "client/log.h"

static int
compare_times(const void *a, const void *b)
{
	const Input *left = a;
	const Input *right = b;

	return left->answer != right->answer ? (left->answer < right->answer ? -1 : 1)
										 : left->position - right->position;
}

/* The cumulative snapshots that the store would take for one process's, oldest first. */
typedef struct Source
{
	Loader *loader;
	Input **inputs;
	int count;
} Source;

static Kinship
ask_kinship(void *context, int earlier, int later)
{
	const Source *source = context;
	Input *first = source->inputs[earlier];
	Input *second = source->inputs[later];
	Loader *loader = source->loader;
	int64 answer = KIN_UNKNOWN;

	if (read_input(first) && read_input(second))
	{
		Argument bytes = {"earlier", first->upload.bytes, AS_BINARY, first->upload.size};
		const Upload *upload = &second->upload;
		DbStatus status =
			upload_run(&loader->db, "kinship", ARGUMENTS(bytes, {.more = loader->arguments}),
					   &upload, 1, &answer);

		if (status != DB_OK)
			session_check(&loader->db, status);
	}
	release_input(first);
	release_input(second);
	return (Kinship) answer;
}

/* Deltas between the snapshots of different processes would count the same events over and over. */
static void
refuse_if_mixed(Source *source)
{
	int second = find_second_process(source->count, ask_kinship, source);

	if (second < 0)
		return;
	pg_log_error(
		"%s and %s are of different processes, so none of %d snapshots like them is stored",
		source->inputs[second - 1]->upload.name, source->inputs[second]->upload.name,
		source->count);
	pg_log_error_hint(
		"Load each process's files with a label of its own, such as --label instance=NAME. "
		"If it is one that restarted, load each run apart.");
	for (int i = 0; i < source->count; i++)
		source->inputs[i]->failed = true;
}

static void
refuse_mixed_sources(Loader *loader)
{
	Source source = {loader, pg_malloc(sizeof(Input *) * loader->count)};

	run_on_all(loader, "cumulative_source", "checking");
	for (int first = 0; first < loader->count; first++)
	{
		int64 key = loader->inputs[first].failed ? 0 : loader->inputs[first].answer;

		source.count = 0;
		for (int i = first; key != 0 && i < loader->count; i++)
			if (!loader->inputs[i].failed && loader->inputs[i].answer == key)
			{
				source.inputs[source.count++] = &loader->inputs[i];
				loader->inputs[i].answer = 0;
			}
		refuse_if_mixed(&source);
	}
	pg_free(source.inputs);
}

void
order_snapshots(Loader *loader)
{
	run_on_all(loader, "earliest_microsecond", "ordering");
	qsort(loader->inputs, loader->count, sizeof(Input), compare_times);
	refuse_mixed_sources(loader);
}
