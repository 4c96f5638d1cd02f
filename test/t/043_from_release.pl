# A store that the library of release 1.0 has filled loses nothing in the update, even if that is killed.
use strict;
use warnings;
use PostgreSQL::Test::Utils;
use PprofTest qw(kill_server literal load_examples);
use Test::More;
use UpdateTest qw(start_update_node create_database fill_store catalog layout rows totals same_lines
  start_psql release_directory);

my $release = release_directory();
my $node = start_update_node('release');

sub sql { my ($query) = @_; return $node->safe_psql('old', $query); }

# The installation is shared with other tests, so the catalog is pointed at another file.
sub use_library
{
	my ($path) = @_;

	sql('UPDATE pg_proc SET probin = ' . literal($path) . q{ WHERE probin LIKE '%/pprof'});
	return sql(q{SELECT FROM pprof_from_folded('a 1'); SELECT pg_read_file('/proc/self/maps')}) =~ m{(\S+)/pprof\.so} && $1;
}

ok(slurp_file('sql/updates/pprof--1.0.sql') eq slurp_file("$release/pprof--1.0.sql"), 'the script of 1.0 is as released');
create_database($node, 'old', '1.0');
is(use_library("$release/pprof"), $release, 'the library of 1.0 fills the store');
fill_store($node, 'old');

# Real profiles too: the last heap snapshot is kept back.
load_examples($node, 'old');
my $ingest_real = q{
	SELECT sum(pprof_ingest(profile, jsonb_build_object('__name__', 'real_' || kind), own.day(-3 + id / 100.0), true))
	FROM (SELECT * FROM captures WHERE kind IN ('cpu', 'heap') ORDER BY id) AS c};
my $last_heap = q{(SELECT max(id) FROM captures WHERE kind = 'heap')};
sql(
	qq{$ingest_real WHERE id <> $last_heap AND id > 2;
	CALL pprof_maintain();
	$ingest_real WHERE id <= 2;
	SELECT pprof_ingest(own.cpu(8), '{"pod": "b", "__name__": "late"}', own.day(-9.5));
	CREATE VIEW own.sizes AS SELECT series_id, at, totals FROM profiles.raw}
);
is(
	sql(
		q{SELECT (SELECT count(DISTINCT level) FROM profiles.rollups), (SELECT bool_or(NOT rolled_up) FROM profiles.snapshots),
		(SELECT count(*) FROM profiles.raw WHERE at < own.day(-10 + 0.4) AND at > own.day(-11)), (SELECT count(baseline) FROM profiles.sources)}
	),
	'2|t|0|3',
	'it has both levels, late rows, expired raw rows and baselines'
);

# In the columns that 1.0 has.
my $stored = sql(
	q{SELECT format('SELECT %L, (%s)::text FROM profiles.%I ORDER BY 2;', table_name, string_agg(column_name, ', ' ORDER BY ordinal_position), table_name)
	FROM information_schema.columns
	WHERE table_schema = 'profiles' AND table_name IN ('settings', 'sources', 'series', 'snapshots', 'coverage', 'raw', 'rollups', 'profile_list')
	GROUP BY table_name}
  ) =~ s/\btime\b/"time"/r
  . q{SELECT raw_since, hourly_since, daily_since FROM profiles.upkeep; SELECT * FROM own.sizes ORDER BY 1, 2;};
my $counters = q{
	CREATE TEMP VIEW questions AS
	SELECT selector, type, own.day(since) AS since, own.day(until) AS until
	FROM (VALUES ('process_cpu', 'cpu'), ('process_cpu{tenant="x"}', 'cpu'), ('process_cpu{k="g", pod="a"}', 'cpu'),
	             ('memory', 'alloc_space'), ('real_cpu', 'cpu'), ('real_heap', 'alloc_objects')) AS s (selector, type),
	     (VALUES (NULL, NULL), (-30, -29), (-10, -9.75), (-2.99, -1.97), (-1.99, 0)) AS r (since, until);
	GRANT SELECT ON questions TO PUBLIC;
	PREPARE answers AS
	SELECT q.*, (SELECT md5(string_agg((stack, value)::text, '' ORDER BY stack)) FROM pprof_stacks(pprof_query(selector, since, until), type) WHERE value <> 0),
	       ARRAY(SELECT ("time", labels, value, profiles) FROM pprof_timeline(selector, since, until, '1 day', type, group_by => '{pod}'))
	FROM questions q ORDER BY 1, 3, 4;
	EXECUTE answers;
	SET ROLE dashboards;
	EXECUTE answers};
my ($old_rows, $old_counters) = (sql($stored), sql($counters));

isnt(use_library('$libdir/pprof'), $release, 'the new library takes its place');
same_lines(sql($counters), $old_counters, 'and gives the same counters before the update');

# Another session's lock holds the update at a known place.
my @version_1 = (catalog($node, 'old'), layout($node, 'old'), rows($node, 'old'));
for (
	[ 'a table that it alters', 'LOCK profiles.coverage IN ACCESS SHARE MODE' ],
	[ 'a table that it renames', 'LOCK profiles.rollups IN ACCESS SHARE MODE' ],
	[ 'a view that it moves', q{COMMENT ON VIEW own.sizes IS 'locked'} ],
	['its commit'])
{
	my ($place, $hold) = @$_;
	my $sessions = q{SELECT count(*) = 1 FROM pg_stat_activity WHERE datname = 'old' AND };
	my @sessions = start_psql($node, 'old', 'BEGIN; ' . ($hold // 'ALTER EXTENSION pprof UPDATE') . '; SELECT 1');

	$node->poll_query_until('postgres', "$sessions state = 'idle in transaction' AND query = 'SELECT 1;'") or die 'not held';
	if ($hold)
	{
		push @sessions, start_psql($node, 'old', 'ALTER EXTENSION pprof UPDATE');
		$node->poll_query_until('postgres', "$sessions wait_event_type = 'Lock'") or die 'not waiting';
	}

	# Recovery must have the unfinished work to replay.
	$node->safe_psql('postgres', q{SELECT pg_logical_emit_message(true, 'flush', '')});
	kill_server($node);
	$_->{harness}->finish for @sessions;
	$node->start;
	same_lines(
		join("\n", catalog($node, 'old'), layout($node, 'old'), rows($node, 'old')),
		join("\n", @version_1),
		"killed at $place, it leaves version 1 whole"
	);
}

sql('ALTER EXTENSION pprof UPDATE');
kill_server($node);
$node->start;
fill_store($node, create_database($node, 'fresh', '1.1'));
same_lines(layout($node, 'old'), layout($node, 'fresh'), 'killed after the commit, it leaves version 2 whole');
same_lines(
	sql($stored),
	$old_rows =~ s/^(settings\|.*),30,(.*),10000\b/$1,64,$2,100000/mr,
	'every row and every stored profile is the same, but for two limits that were at their defaults'
);
same_lines(sql($counters), $old_counters, 'so is every counter, also under the policy');

is(
	sql(
		qq{$ingest_real WHERE id <> $last_heap;
		SELECT pprof_ingest(own.cpu(4), '{"pod": "b"}', own.day(-2 + 4 / 50.0)), pprof_ingest(own.cpu(8), '{"pod": "a"}', own.day(-9.5)),
		       pprof_ingest(own.heap(120), '{"pod": "a"}', own.day(-2 + 2 / 100.0), true)}
	),
	"0\n0|0|0",
	'repeats are still known'
);
same_lines(sql("CALL pprof_maintain(); $counters"), $old_counters, 'rolling up the late rows changes no counter');

is(totals($node, 'old', q{SELECT FROM pprof_ingest(own.heap(125), '{"pod": "a"}', own.day(-1), true)}),
	'132|45', 'ingest goes on from an old baseline');
sql("$ingest_real WHERE id = $last_heap");
is(
	sql(q{SELECT pprof_total(pprof_query('real_heap'), 'alloc_space')}),
	sql(q{SELECT max(t) - min(t) FROM captures, pprof_total(profile, 'alloc_space') AS t WHERE kind = 'heap'}),
	'also from a real one'
);
is(totals($node, 'old', q{SET ROLE collectors; SELECT FROM pprof_ingest(own.cpu(1), '{"pod": "a", "new": "1"}')}),
	'92|25', 'a collector still writes, and sees what its policy shows');
is(sql('SELECT restarts, last_problem, unpacked_reason FROM profiles.health'), '0||', 'and the store is healthy');

done_testing();
