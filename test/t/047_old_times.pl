# What release 1.1 stored gets true rates and gauges too, as raw rows and as rollups.
use strict;
use warnings;
use Test::More;
use UpdateTest qw(start_update_node create_database update);

my $node = start_update_node('old_times');

sub sql { my ($query) = @_; return $node->safe_psql('old', $query); }

# Each process uses a core, or allocates a byte a second, for 20 minutes.  Days 30 and 100 have only rollups left.
create_database($node, 'old', '1.1');
sql(q{SELECT pprof_create_store();
	CREATE TABLE days AS SELECT ago, date_trunc('day', now(), 'UTC') - ago * interval '24 hours' AS day FROM unnest('{2,30,100}'::int[]) AS ago;
	CREATE FUNCTION used(type text, unit text, amount int, seconds int, worker int) RETURNS pprof
	RETURN pprof_set_duration(pprof_from_folded(format('w%s %s', worker, amount), type, unit), seconds * interval '1 s');

	SELECT count(pprof_ingest(used('cpu', 'seconds', 60, 60, worker), jsonb_build_object('service_name', service, 'pod', ago::text),
	                          day + (60 * minute + worker * apart) * interval '1 s'))
	FROM days, generate_series(0, 19) AS minute, generate_series(0, 3) AS worker,
	     (VALUES ('at once', 0), ('in step', 0.02), ('staggered', 15)) AS s (service, apart);

	SELECT count(pprof_ingest(used('alloc_space', 'bytes', second, 0, 0), '{"service_name": "deltas"}', day + second * interval '1 s', true))
	FROM days, (SELECT n * 30 + n % 3 * 12 FROM generate_series(0, 40) AS n) AS s (second) WHERE ago = 30;

	SELECT count(pprof_ingest(used('alloc_space', 'bytes', 60, 60, 0), '{"service_name": "go", "pyroscope_spy": "gospy"}',
	                          day + minute * interval '1 min', false))
	FROM days, generate_series(1, 20) AS minute;
	CALL pprof_maintain()});
is(update($node, 'old'), '', 'the update has nothing to say');

sub rates
{
	my ($service, $ago, $since) = @_;

	return sql(
		qq{SELECT count(*), min(round(rate::numeric, 1)), max(round(rate::numeric, 1))
		   FROM days, pprof_timeline_aligned('{service_name="$service"}', day + '$since', day + '19 min', '30 s', day) WHERE ago = $ago});
}

for my $ago (2, 30, 100)
{
	is(rates($_, $ago, '1 min'), '36|4.0|4.0', "$ago days ago, four workers $_ are four cores") for 'at once', 'in step', 'staggered';
	is(rates('go', $ago, '0'), '38|1.0|1.0', "$ago days ago, Go's allocations lie before their stamps");
}
is(rates('deltas', 30, '0'), '38|1.0|1.0', 'deltas of uneven lengths are one process');

# Release 1.1 let raw rows outlast their hours, and a delete then missed their days.
sub inverted { my ($query) = @_; return $node->safe_psql('inverted', $query); }

create_database($node, 'inverted', '1.1');
inverted(q{SELECT pprof_create_store();
	UPDATE profiles.settings SET raw_retention = '1 year', hourly_retention = '360 days';
	SELECT pprof_ingest(pprof_from_folded('f 1'), jsonb_build_object('tenant', tenant), now() - interval '362 days')
	FROM unnest('{before, after, stays}'::text[]) AS tenant;
	CALL pprof_maintain();
	SELECT pprof_delete('{tenant="before"}', NULL, NULL);
	UPDATE profiles.series SET last_seen = now() - interval '362 days'});
is(inverted(q{SELECT pprof_total(pprof_query('{tenant="before"}'))}), 1, 'release 1.1 has left a day that was deleted');
inverted(q{CREATE ROLE auditors; GRANT SELECT ON profiles.dictionary_parts TO auditors; GRANT SELECT ON profiles.rollups_packed TO dashboards});
update($node, 'inverted');
is(inverted(q{SELECT has_table_privilege(role, 'profiles.tallies', 'SELECT') FROM unnest('{dashboards, auditors}'::name[]) AS role}),
	"t\nf", 'only those who could read rollups can read their tallies');
inverted(q{SELECT pprof_delete('{tenant=~"before|after"}', NULL, NULL); CALL pprof_maintain()});
is( inverted(q{SELECT ARRAY(SELECT labels ->> 'tenant' FROM profiles.series),
	                 ARRAY(SELECT labels ->> 'tenant' FROM profiles.sources),
	                 pprof_total(pprof_query('{}'))}),
	'{stays}|{stays}|1', 'after the update, a delete leaves nothing');

done_testing();
