/*
 * delta.c
 *	  What happened between two snapshots of a cumulative profile.
 *
 * The samples of the earlier snapshot are matched to those of the current one,
 * whose values are then edited in place: its symbols need no copying.
 */
#include "postgres.h"

#include "common/int.h"
#include "core/meaning.h"
#include "core/reader.h"
#include "core/sample_type.h"
#include "core/samples.h"
#include "core/text.h"
#include "core/writer.h"
#include "ops/merge/delta.h"

typedef struct Delta
{
	Profile *cur;
	bool is_counter[MAX_SAMPLE_TYPES];

	/* Numbers the samples of all snapshots alike. */
	Ledger *ledger;
	uint32 *numbers; /* of cur's samples */
	uint32 *firsts;	 /* by number, cur's sample in which its duplicates are summed, or NO_INDEX */
	uint32 nfirsts;

	/* For each counter, the earlier value of each sample */
	int64 *before[MAX_SAMPLE_TYPES];
	bool *is_shared;
} Delta;

static void
sum_current_duplicates(Delta *delta)
{
	Profile *cur = delta->cur;

	delta->numbers = ledger_identify(delta->ledger, cur);
	delta->nfirsts = delta->ledger->nsamples;
	delta->firsts = array_of_no_index(delta->nfirsts);
	foreach_index(sample, cur->nsamples)
	{
		uint32 *first = &delta->firsts[delta->numbers[sample]];

		if (*first == NO_INDEX)
			*first = sample;
		else
			for (int type = 0; type < cur->header.ntypes; type++)
			{
				cur->values[type][*first] += cur->values[type][sample];
				cur->values[type][sample] = 0;
			}
	}
}

static void
choose_counters(Delta *delta, const StringTable *counters)
{
	const ProfileHeader *header = &delta->cur->header;
	bool any = false;

	if (counters != NULL)
		foreach_index(i, counters->count)
			delta->is_counter[sample_type_require(header, counters->items[i])] = true;
	for (int type = 0; type < header->ntypes; type++)
	{
		delta->is_counter[type] |=
			counters == NULL && sample_type_is_counter(header->types[type].name);
		if (delta->is_counter[type])
			delta->before[type] = array_zeroed(int64, delta->cur->nsamples);
		any |= delta->is_counter[type];
	}
	if (!any)
		ereport(
			ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
			errmsg("profile has no counter to take the delta of"),
			errdetail("Its sample types are %s.", sample_type_list(header, false)),
			errhint(
				"Name the counters in sample_types, or subtract every column with cur - prev."));
}

static Delta *
delta_begin(Profile *cur, const StringTable *counters, Ledger *ledger)
{
	Delta *delta = palloc0(sizeof(Delta));

	delta->cur = cur;
	delta->ledger = ledger;
	delta->is_shared = array_zeroed(bool, cur->nsamples);
	choose_counters(delta, counters);
	sum_current_duplicates(delta);
	return delta;
}

static bool
same_sample_types(const ProfileHeader *a, const ProfileHeader *b)
{
	bool same = a->ntypes == b->ntypes;

	for (int type = 0; same && type < a->ntypes; type++)
		same = sample_type_match(a, type, b) >= 0;
	return same;
}

static void
check_comparable(const ProfileHeader *prev, const ProfileHeader *cur)
{
	if (!same_sample_types(prev, cur))
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				errmsg("cannot take the delta of profiles with different sample types"),
				errdetail("Those of prev are %s; those of cur are %s.",
						  sample_type_list(prev, true), sample_type_list(cur, true)));
	if (prev->time_nanos != 0 && cur->time_nanos != 0 && cur->time_nanos < prev->time_nanos)
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				errmsg("cur was taken %.3f seconds before prev",
					   ((double) prev->time_nanos - (double) cur->time_nanos) / 1e9),
				errhint("Pass the earlier snapshot first, or order the window by pprof_time."));
}

/* Takes what is subtracted from an earlier snapshot. */
static void
add_earlier(Delta *delta, Profile *earlier)
{
	const ProfileHeader *header = &delta->cur->header;
	const uint32 *numbers = ledger_identify(delta->ledger, earlier);

	for (int type = 0; type < header->ntypes; type++)
	{
		const int64 *values = earlier->values[sample_type_match(header, type, &earlier->header)];

		if (!delta->is_counter[type])
			continue;
		foreach_index(i, earlier->nsamples)
		{
			uint32 sample = numbers[i] < delta->nfirsts ? delta->firsts[numbers[i]] : NO_INDEX;

			if (sample == NO_INDEX)
				continue;
			delta->is_shared[sample] = true;
			delta->before[type][sample] += values[i];
		}
	}
}

/* Takes what is subtracted from the ledger's own counters. */
static void
add_ledger(Delta *delta)
{
	const Ledger *ledger = delta->ledger;
	const ProfileHeader *header = &delta->cur->header;

	for (int type = 0; type < header->ntypes; type++)
	{
		int column = ledger->columns[sample_type_match(header, type, &ledger->header)];

		if (!delta->is_counter[type])
			continue;
		foreach_index(number, delta->nfirsts)
		{
			uint32 sample = delta->firsts[number];
			const int64 *row = ledger_row(ledger, number);

			if (sample == NO_INDEX || row[STATE_COLUMN] == SAMPLE_UNKNOWN)
				continue;
			delta->is_shared[sample] = true;
			delta->before[type][sample] = row[column];
		}
	}
}

/*
 * What shows that the process restarted, as a sentence; NULL if nothing does.
 * The other arguments describe the previous snapshot.
 */
static char *
find_restart(const Delta *delta, const ProfileHeader *header, const int64 *totals, Slice build_id)
{
	const Profile *cur = delta->cur;

	if (build_id.len > 0 && main_build_id(cur).len > 0 &&
		!slice_equal(build_id, main_build_id(cur)))
		return psprintf("The build id changed from \"%s\" to \"%s\".", text_for_message(build_id),
						text_for_message(main_build_id(cur)));
	for (int type = 0; type < cur->header.ntypes; type++)
	{
		int64 total_before = totals[sample_type_match(&cur->header, type, header)];
		const char *name = text_for_message(cur->header.types[type].name);

		if (!delta->is_counter[type])
			continue;
		if (profile_total(cur, type) < total_before)
			return psprintf("The total of %s fell from %lld to %lld.", name,
							(long long) total_before, (long long) profile_total(cur, type));
		foreach_index(sample, cur->nsamples)
			if (delta->is_shared[sample] && cur->values[type][sample] < delta->before[type][sample])
				return psprintf("In one sample, %s fell from %lld to %lld.", name,
								(long long) delta->before[type][sample],
								(long long) cur->values[type][sample]);
	}
	return NULL;
}

static char *
find_restart_since(const Delta *delta, const Profile *prev)
{
	int64 totals[MAX_SAMPLE_TYPES];

	for (int type = 0; type < prev->header.ntypes; type++)
		totals[type] = profile_total(prev, type);
	return find_restart(delta, &prev->header, totals, main_build_id(prev));
}

static void
subtract_counters(Delta *delta)
{
	Profile *cur = delta->cur;

	for (int type = 0; type < cur->header.ntypes; type++)
		if (delta->is_counter[type])
			foreach_index(sample, cur->nsamples)
				if (pg_sub_s64_overflow(cur->values[type][sample], delta->before[type][sample],
										&cur->values[type][sample]))
					report_value_overflow(&cur->header.types[type]);
}

static void
zero_counters(Delta *delta)
{
	Profile *cur = delta->cur;

	for (int type = 0; type < cur->header.ntypes; type++)
		if (delta->is_counter[type])
			cur->values[type] = array_zeroed(int64, cur->nsamples);
}

/* A snapshot's own duration is 0 or the process's age, so it is never kept. */
static StoredProfile *
delta_finish(Delta *delta, int64 prev_time)
{
	ProfileHeader *header = &delta->cur->header;

	if (prev_time == 0 || header->time_nanos <= prev_time ||
		pg_sub_s64_overflow(header->time_nanos, prev_time, &header->duration_nanos))
		header->duration_nanos = 0;
	if (header->time_nanos == 0)
		header->duration_nanos = 0;
	samples_drop_zeros(delta->cur);
	return profile_store_subset(delta->cur);
}

StoredProfile *
profile_delta(Profile *prev, Profile *cur, const StringTable *counters, ResetPolicy on_reset)
{
	const char *restart;
	Delta *delta;

	check_comparable(&prev->header, &cur->header);
	delta = delta_begin(cur, counters, ledger_create(&cur->header));
	add_earlier(delta, prev);
	restart = on_reset == RESET_SUBTRACT ? NULL : find_restart_since(delta, prev);
	if (restart == NULL)
		subtract_counters(delta);
	else if (on_reset == RESET_NULL)
		return NULL;
	else if (on_reset == RESET_ERROR)
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				errmsg("process restarted between the two snapshots"),
				errdetail_internal("%s", restart));
	return delta_finish(delta, prev->header.time_nanos);
}

static LedgerLog *
log_of(Ledger *ledger, const Profile *snapshot)
{
	ledger_record(ledger, snapshot, ledger_identify(ledger, snapshot));
	return ledger_log_create(ledger);
}

Slice
first_log_entry(const Profile *prev, const Profile *omitted)
{
	Ledger *ledger = ledger_create(&prev->header);

	if (omitted != NULL && same_sample_types(&prev->header, &omitted->header))
		ledger_record(ledger, omitted, ledger_identify(ledger, omitted));
	return ledger_log_write(log_of(ledger, prev), &(uint32){0});
}

Advance
profile_advance(LedgerLog *log, Profile *cur, bool same_clock)
{
	bool is_first =
		log == NULL || !same_sample_types(&ledger_log_ledger(log)->header, &cur->header);
	Ledger *ledger = is_first ? ledger_create(&cur->header) : ledger_log_ledger(log);
	int64 prev_time = same_clock ? ledger->header.time_nanos : 0;
	Delta *delta = delta_begin(cur, NULL, ledger);
	Advance step = {0};

	if (is_first)
	{
		log = ledger_log_create(ledger);
		ledger_record(ledger, cur, delta->numbers);
		zero_counters(delta);
	}
	else
	{
		add_ledger(delta);
		step.restarted =
			find_restart(delta, &ledger->header, ledger->totals, ledger->build_id) != NULL;
		if (step.restarted)
			log = log_of(ledger_create(&cur->header), cur);
		else
		{
			ledger_record(ledger, cur, delta->numbers);
			subtract_counters(delta);
		}
	}
	step.entry = ledger_log_write(log, &step.place);
	step.delta = delta_finish(delta, prev_time);
	return step;
}
