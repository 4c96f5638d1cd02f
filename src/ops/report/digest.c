/*
 * digest.c
 *	  A profile's identity: the SHA-256 of its canonical form.
 *
 * Users keep digests in tables and indexes, so not a byte of this form may
 * ever change.  It is the tables of core/canonical.h, with the labels and the
 * samples sorted by content as well.  A number is a varint of its 64 bits; a
 * string or a table is its length and then its contents.
 */
#include "postgres.h"

#include "common/cryptohash.h"
#include "core/canonical.h"
#include "core/reader.h"
#include "core/sort.h"
#include "core/varint.h"
#include "ops/report/digest.h"

#define FLUSH_BYTES 8192

typedef struct Hasher
{
	pg_cryptohash_ctx *context;
	StringInfoData pending;
} Hasher;

static void
check_status(const Hasher *hasher, int status)
{
	if (status < 0)
		elog(ERROR, "could not compute a SHA-256: %s", pg_cryptohash_error(hasher->context));
}

static Hasher
hasher_begin(void)
{
	Hasher hasher = {.context = pg_cryptohash_create(PG_SHA256)};

	check_status(&hasher, pg_cryptohash_init(hasher.context));
	initStringInfo(&hasher.pending);
	return hasher;
}

static void
hasher_flush(Hasher *hasher)
{
	check_status(hasher, pg_cryptohash_update(hasher->context, (uint8 *) hasher->pending.data,
											  hasher->pending.len));
	hasher->pending.len = 0;
}

static Digest
hasher_end(Hasher *hasher)
{
	Digest digest;

	hasher_flush(hasher);
	check_status(hasher, pg_cryptohash_final(hasher->context, digest.bytes, sizeof(digest.bytes)));
	pg_cryptohash_free(hasher->context);
	return digest;
}

static inline void
hash_number(Hasher *hasher, uint64 number)
{
	if (unlikely(hasher->pending.len >= FLUSH_BYTES))
		hasher_flush(hasher);
	put_varint(&hasher->pending, number);
}

static void
hash_string(Hasher *hasher, Slice string)
{
	hash_number(hasher, string.len);
	put_bytes(&hasher->pending, string);
}

static void
hash_strings(Hasher *hasher, StringTable strings)
{
	hash_number(hasher, strings.count);
	foreach_index(i, strings.count)
		hash_string(hasher, strings.items[i]);
}

static void
hash_header(Hasher *hasher, const ProfileHeader *header, const ProfileNotes *notes)
{
	hash_number(hasher, header->ntypes);
	for (int type = 0; type < header->ntypes; type++)
	{
		hash_string(hasher, header->types[type].name);
		hash_string(hasher, header->types[type].unit);
	}
	hash_string(hasher, header->default_type);
	hash_string(hasher, header->period_type.name);
	hash_string(hasher, header->period_type.unit);
	hash_number(hasher, header->period);
	hash_number(hasher, header->time_nanos);
	hash_number(hasher, header->duration_nanos);
	hash_string(hasher, notes->drop_frames);
	hash_string(hasher, notes->keep_frames);
	hash_string(hasher, notes->doc_url);
	hash_strings(hasher, notes->comments);
}

static void
hash_symbols(Hasher *hasher, const Profile *profile)
{
	hash_strings(hasher, profile->names);
	hash_strings(hasher, profile->files);
	hash_number(hasher, profile->nmappings);
	foreach_index(i, profile->nmappings)
	{
		const Mapping *mapping = &profile->mappings[i];

		hash_number(hasher, mapping->start);
		hash_number(hasher, mapping->limit);
		hash_number(hasher, mapping->offset);
		hash_string(hasher, mapping->file);
		hash_string(hasher, mapping->build_id);
		hash_number(hasher, mapping->flags);
	}
	hash_number(hasher, profile->nfunctions);
	foreach_index(i, profile->nfunctions)
	{
		hash_number(hasher, profile->functions[i].name);
		hash_number(hasher, profile->functions[i].system_name);
		hash_number(hasher, profile->functions[i].file);
		hash_number(hasher, profile->functions[i].start_line);
	}
	hash_number(hasher, profile->nlocations);
	foreach_index(i, profile->nlocations)
	{
		const Location *location = &profile->locations[i];
		const Line *lines = location_lines(profile, location);

		hash_number(hasher, location->address);
		hash_number(hasher, (uint32) (location->mapping + 1));
		hash_number(hasher, location->is_folded);
		hash_number(hasher, location->nlines);
		for (uint32 j = 0; j < location->nlines; j++)
		{
			hash_number(hasher, lines[j].function);
			hash_number(hasher, lines[j].line);
			hash_number(hasher, lines[j].column);
		}
	}
}

/* The strings are sorted, so their indexes order them. */
static int
compare_labels(const void *a, const void *b)
{
	const Label *left = a;
	const Label *right = b;

	RETURN_IF_ORDERED(left->key, right->key);
	RETURN_IF_ORDERED(left->text, right->text);
	RETURN_IF_ORDERED(left->number, right->number);
	RETURN_IF_ORDERED(left->unit, right->unit);
	return 0;
}

static int
compare_label_sets(uint32 a, uint32 b, const void *arg)
{
	const Profile *profile = arg;
	int order = 0;

	RETURN_IF_ORDERED(profile->label_sets[a].nlabels, profile->label_sets[b].nlabels);
	for (uint32 i = 0; order == 0 && i < profile->label_sets[a].nlabels; i++)
		order = compare_labels(&label_set_labels(profile, a)[i], &label_set_labels(profile, b)[i]);
	return order;
}

/* Hashes the distinct sets, and returns the place of each among them. */
static uint32 *
hash_label_sets(Hasher *hasher, Profile *profile)
{
	SortItem *order = array_new(SortItem, profile->nlabel_sets);
	uint32 *ranks = array_new(uint32, profile->nlabel_sets);
	uint32 count = 0;

	foreach_index(set, profile->nlabel_sets)
	{
		qsort(profile->labels + profile->label_sets[set].first_label,
			  profile->label_sets[set].nlabels, sizeof(Label), compare_labels);
		order[set] = (SortItem){0, set};
	}
	sort_items(order, profile->nlabel_sets, compare_label_sets, profile);
	foreach_index(i, profile->nlabel_sets)
	{
		uint32 set = order[i].index;

		if (count == 0 || compare_label_sets(order[count - 1].index, set, profile) != 0)
			order[count++].index = set;
		ranks[set] = count - 1;
	}

	hash_strings(hasher, profile->label_strings);
	hash_number(hasher, count);
	foreach_index(rank, count)
	{
		const Label *labels = label_set_labels(profile, order[rank].index);
		uint32 nlabels = profile->label_sets[order[rank].index].nlabels;

		hash_number(hasher, nlabels);
		for (uint32 i = 0; i < nlabels; i++)
		{
			hash_number(hasher, labels[i].key);
			hash_number(hasher, labels[i].text);
			hash_number(hasher, labels[i].number);
			hash_number(hasher, labels[i].unit);
		}
	}
	return ranks;
}

static void
hash_samples(Hasher *hasher, const Profile *profile, const uint32 *set_ranks)
{
	SortItem *order = array_new(SortItem, profile->nsamples);

	hash_number(hasher, profile->nnodes - 1);
	foreach_index(i, profile->nnodes - 1)
	{
		hash_number(hasher, i - profile->nodes[i + 1].parent);
		hash_number(hasher, profile->nodes[i + 1].item);
	}

	foreach_index(i, profile->nsamples)
		order[i] = (SortItem){
			pack_pair(profile->sample_nodes[i], set_ranks[profile->sample_label_sets[i]]), i};
	sort_items(order, profile->nsamples, compare_sample_values, profile);
	hash_number(hasher, profile->nsamples);
	foreach_index(i, profile->nsamples)
	{
		hash_number(hasher, order[i].key >> 32);
		hash_number(hasher, (uint32) order[i].key);
		for (int type = 0; type < profile->header.ntypes; type++)
			hash_number(hasher, profile->values[type][order[i].index]);
	}
}

Digest
digest_of_bytes(Slice bytes)
{
	Hasher hasher = hasher_begin();

	put_bytes(&hasher.pending, bytes);
	return hasher_end(&hasher);
}

Digest
profile_digest(Profile *profile)
{
	Hasher hasher = hasher_begin();

	profile_load(profile, PART_ALL);
	hash_header(&hasher, &profile->header, &profile->notes);
	hash_symbols(&hasher, profile);
	hash_samples(&hasher, profile, hash_label_sets(&hasher, profile));
	return hasher_end(&hasher);
}
