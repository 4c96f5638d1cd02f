/*
 * meaning.h
 *	  What the names in a profile mean: kinds, counters, gauges, units and span labels.
 *
 * No other file, in C or in SQL, lists any of these.
 */
#ifndef PPROF_MEANING_H
#define PPROF_MEANING_H

#include "core/profile.h"

#define SERVICE_LABEL SLICE("service_name")
#define FUNCTION_LABEL SLICE("__function__")
#define PACKAGE_LABEL SLICE("__package__")
#define OWNER_LABEL SLICE("__owner__")
#define FIRST_KERNEL_ADDRESS UINT64CONST(0xff00000000000000)

/* What pprof_type returns, as a stored string; empty if nothing tells. */
extern Slice profile_kind(const ProfileHeader *header);

/* The same, but empty for mere samples, and for what may be Go's block or its mutex profile. */
extern Slice profile_stated_kind(const ProfileHeader *header);

/* The other name that senders give to a kind of profile; empty if it has none. */
extern Slice kind_synonym(Slice kind);

/* Whether it adds up a recording's events, as JFR's lock profiles do, and so is never cumulative.
 */
extern bool profile_lists_events(const ProfileHeader *header);

/* Whether the sample type only grows in a cumulative profile. */
extern bool sample_type_is_counter(Slice name);

/* Whether it is a level at one moment, so that snapshots are averaged, not added. */
extern bool sample_type_is_gauge(Slice name);

/* Whether it is time on a CPU, as "cpu" and perf's "cpu-clock:u" are. */
extern bool sample_type_is_cpu_clock(Slice name);

/* Whether it is time that passes while a thread waits, too. */
extern bool sample_type_is_wall_clock(Slice name);

/* Whether the label names a request, so that its values never repeat. */
extern bool label_is_span_key(Slice key);

/* Those of them that every release has left out of its rows' summaries, without a trace. */
extern bool label_is_unlisted(Slice key);

/* Whether a store's selector finds the label in a sample's frames, as it does those three. */
extern bool label_is_of_frames(Slice key);

/* Whether it is memory that no binary backs, where a JIT compiler puts its code. */
extern bool mapping_is_anonymous(const Mapping *mapping);

/* A mapping of everything, as Rust's jemalloc_pprof writes, has the binary's own addresses. */
extern bool mapping_has_virtual_addresses(const Mapping *mapping);

typedef enum Dimension
{
	DIMENSION_TIME,
	DIMENSION_SIZE
} Dimension;

typedef struct Unit
{
	const char *name;
	const char *symbol;
	Dimension dimension;
	int64 size; /* in nanoseconds or bytes, and a multiple of every smaller unit's */
} Unit;

/* The unit that "milliseconds", "millisecond" or "ms" spells; NULL if it is no time or size. */
extern const Unit *unit_find(Slice spelling);

extern bool unit_is_count(Slice spelling);

/* The smallest unit that it converts to, which may be itself. */
extern Slice unit_base(Slice spelling);

/* How many nanoseconds a unit is; 0 if it is no time. */
extern int64 unit_nanoseconds(Slice spelling);

/* How many of "to" make one of "from"; 0 unless that is a whole number. */
extern int64 unit_factor(Slice from, Slice to);

/* The largest unit in which an amount is still at least 1.  Converts the amount to it. */
extern const Unit *unit_to_show(const Unit *unit, double *amount);

#endif
