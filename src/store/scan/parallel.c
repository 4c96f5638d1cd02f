/*
 * parallel.c
 *	  Sharing a request's rows among parallel workers.
 */
#include "postgres.h"

#include "access/parallel.h"
#include "access/xact.h"
#include "core/damage.h"
#include "optimizer/cost.h"
#include "optimizer/paths.h"
#include "pg/args.h"
#include "pg/results.h"
#include "storage/proc.h"
#include "store/access/language.h"
#include "store/scan/parallel.h"
#include "store/scan/records.h"

#define QUEUE_BYTES 65536

/* The keys of the shared memory.  A queue's is that of the first, plus its worker's number. */
enum
{
	KEY_BRIEF = 1,
	KEY_BRIEF_LENGTH,
	KEY_FIRST_QUEUE
};

typedef struct DictionaryList
{
	MemoryContext context;
	int64 *ids;
	uint32 count;
	uint32 capacity;
	int64 bytes;
} DictionaryList;

static void
take_dictionary(void *argument, const Datum *values, const bool *nulls)
{
	DictionaryList *list = argument;

	array_reserve(list->context, list->ids, list->capacity, list->count + 1);
	list->ids[list->count++] = DatumGetInt64(values[0]);
	list->bytes += DatumGetInt64(values[1]);
}

Share
share_request(Name store, Datum request, int least_work)
{
	DictionaryList list = {CurrentMemoryContext};
	Share share = {store, request, .count = 1};

	if (max_parallel_workers_per_gather == 0 || !IsUnderPostmaster || IsInParallelMode())
		return share;
	store_read("rollup_dictionaries",
			   (NullableDatum[]){{NameGetDatum(store)}, {record_field(request, "plan")}},
			   take_dictionary, &list);
	if (list.count < 2 || list.bytes < (int64) min_parallel_table_scan_size * BLCKSZ * least_work)
		return share;
	share.count = Min(max_parallel_workers_per_gather + 1, (int64) list.count);
	share.dictionaries = list.ids;
	share.ndictionaries = list.count;
	return share;
}

/* The first share has other rows too, so it is dealt to last. */
bool
share_has(const Share *share, int64 dictionary)
{
	for (uint32 i = 0; i < share->ndictionaries; i++)
		if (share->dictionaries[i] == dictionary)
			return (int) ((i + 1) % share->count) == share->place;
	return share->place == 0;
}

static Slice
write_brief(const Share *share, Slice order)
{
	StringInfo brief = makeStringInfo();

	put_bytes(brief, BYTES_OF(*share->store));
	put_string(brief, datum_bytes(share->request));
	put_varint(brief, share->count);
	put_string(brief,
			   (Slice){(const char *) share->dictionaries, sizeof(int64) * share->ndictionaries});
	put_string(brief, order);
	return buffer_contents(brief);
}

static Share
read_brief(Slice bytes, Slice *order)
{
	Cursor brief = cursor_over(bytes);
	Share share = {array_copy(NameData, get_bytes(&brief, sizeof(NameData)).data, 1)};
	Slice dictionaries;

	share.request = bytea_datum(get_string(&brief));
	share.count = get_varint(&brief);
	dictionaries = get_string(&brief);
	share.dictionaries = array_copy_bytes(dictionaries.data, dictionaries.len);
	share.ndictionaries = dictionaries.len / sizeof(int64);
	*order = get_string(&brief);
	return share;
}

static void *
share_memory(ParallelContext *crew, uint64 key, size_t size)
{
	void *memory = shm_toc_allocate(crew->toc, size);

	shm_toc_insert(crew->toc, key, memory);
	return memory;
}

static ParallelContext *
launch_workers(const char *entry, int count, Slice brief)
{
	ParallelContext *crew = CreateParallelContext("$libdir/pprof", entry, count);

	shm_toc_estimate_keys(&crew->estimator, KEY_FIRST_QUEUE + count);
	shm_toc_estimate_chunk(&crew->estimator, brief.len);
	shm_toc_estimate_chunk(&crew->estimator, sizeof(size_t));
	shm_toc_estimate_chunk(&crew->estimator, (size_t) QUEUE_BYTES * count);
	InitializeParallelDSM(crew);
	copy_bytes(share_memory(crew, KEY_BRIEF, brief.len), brief.data, brief.len);
	*(size_t *) share_memory(crew, KEY_BRIEF_LENGTH, sizeof(size_t)) = brief.len;
	for (int worker = 0; worker < count; worker++)
		shm_mq_set_receiver(
			shm_mq_create(share_memory(crew, KEY_FIRST_QUEUE + worker, QUEUE_BYTES), QUEUE_BYTES),
			MyProc);
	LaunchParallelWorkers(crew);
	return crew;
}

static Slice
receive_result(ParallelContext *crew, int worker)
{
	shm_mq_handle *queue = shm_mq_attach(shm_toc_lookup(crew->toc, KEY_FIRST_QUEUE + worker, false),
										 crew->seg, crew->worker[worker].bgwhandle);
	Size len;
	void *data;

	if (shm_mq_receive(queue, &len, &data, false) == SHM_MQ_SUCCESS)
		return slice_copy((Slice){data, len});

	/* This raises the worker's own error, if it had one. */
	WaitForParallelWorkersToFinish(crew);
	ereport(ERROR, errcode(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE),
			errmsg("lost connection to parallel worker"));
}

Slice *
crew_run(Share first, Slice order, ShareWork work, const char *entry)
{
	Slice *results = array_new(Slice, first.count);
	Share share = first;
	ParallelContext *crew;

	EnterParallelMode();
	crew = launch_workers(entry, first.count - 1, write_brief(&first, order));
	for (share.place = 0; share.place < share.count; share.place++)
		if (share.place == 0 || share.place > crew->nworkers_launched)
			results[share.place] = work(&share, order);
	for (int worker = 0; worker < crew->nworkers_launched; worker++)
		results[worker + 1] = receive_result(crew, worker);
	WaitForParallelWorkersToFinish(crew);
	DestroyParallelContext(crew);
	ExitParallelMode();
	return results;
}

void
crew_serve(dsm_segment *segment, shm_toc *contents, ShareWork work)
{
	shm_mq *queue = shm_toc_lookup(contents, KEY_FIRST_QUEUE + ParallelWorkerNumber, false);
	Slice brief = {shm_toc_lookup(contents, KEY_BRIEF, false),
				   *(size_t *) shm_toc_lookup(contents, KEY_BRIEF_LENGTH, false)};
	Slice order;
	Share share = read_brief(brief, &order);
	Slice result;

	share.place = ParallelWorkerNumber + 1;
	result = work(&share, order);
	shm_mq_set_sender(queue, MyProc);
	shm_mq_send(shm_mq_attach(queue, segment, NULL), result.len, result.data, false, true);
}
