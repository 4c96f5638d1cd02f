# An update that is killed loses nothing, and a store too large to convert at once is right meanwhile.
use strict;
use warnings;
use PprofTest qw(kill_server);
use Test::More;
use UpdateTest qw(start_update_node create_database fill_store dump_of restore catalog layout rows totals same_lines
  start_psql install_library);

my $node = start_update_node('long_update');

sub sql { my ($query) = @_; return $node->safe_psql('old', $query); }

# More sources than one step of the conversion takes come before those that have data.
create_database($node, 'old', '1.0');
sql(q{SELECT pprof_create_store();
	INSERT INTO profiles.sources (labels, labels_key, kind, all_types, shared_types)
	SELECT jsonb_build_object('n', n), int4send(n), '', '{}', '{}' FROM generate_series(1, 10001) AS n;
	INSERT INTO profiles.snapshots (source_id, at, digest, seconds, discarded_profiles, discarded_samples, discarded_bytes)
	SELECT id, now() + '1 day', '', 0, 0, 0, 0 FROM profiles.sources});
fill_store($node, 'old');
my $gauges = q{SELECT pprof_total(pprof_query('goroutines', own.day(day), own.day(day + 1))) FROM unnest('{-30,-10}'::int[]) AS day};
install_library($node, 'old');

# Another session's lock holds the update at a known place.
my @version_1 = (catalog($node, 'old'), layout($node, 'old'), rows($node, 'old'));
for (
	[ 'a table that it alters', 'LOCK profiles.coverage IN ACCESS SHARE MODE' ],
	[ 'a view that it moves', q{COMMENT ON VIEW own.hours IS 'locked'} ],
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
is(sql('SELECT version, (SELECT count(baseline) FROM profiles.sources), (SELECT count(runs) FROM profiles.coverage) FROM profiles.upkeep'),
	'3|2|0', 'killed after the commit, it leaves version 3, and the long part to maintenance');

# Pod 1 has 10 goroutines for half an hour, and pod 2 has 20 for that and another.
is(sql($gauges), "25\n25", 'meanwhile buckets with no runs answer');
is(totals($node, 'old', q{SELECT FROM pprof_ingest(own.heap(125), '{"pod": "a"}', own.day(-1), true)}),
	'132|45', 'ingest goes on from a baseline that is not converted');
is(totals($node, 'old', q{SELECT FROM pprof_delete('memory{pod="b"}', NULL, NULL)}), '132|25', 'and a delete drops one');

fill_store($node, create_database($node, 'fresh', '1.2'));
for my $database (restore($node, dump_of($node, 'old'), 'restored'), 'old')
{
	$node->safe_psql($database, 'CALL pprof_maintain(); CALL pprof_maintain()');
	same_lines(layout($node, $database), layout($node, 'fresh'), "$database: two runs of maintenance make it like a new store");
	is($node->safe_psql($database, "SELECT last_problem IS NULL FROM profiles.health; $gauges"), "t\n25\n25", "$database: with the same gauges");
	is( totals(
			$node, $database, q{
			SELECT FROM unnest('{a,b}'::text[]) AS pod, pprof_ingest(own.heap(127), jsonb_build_object('pod', pod), own.day(-0.5), true)}),
		'132|27',
		"$database: the one baseline has moved on, and the deleted one is gone");
}

done_testing();
