# Eight clients ingest the same profiles while maintenance, deletes and queries run, and the server is killed.
# After the first crash every statement has two seconds.  A logical subscriber follows it all.
use strict;
use warnings;
use PostgreSQL::Test::Utils;
use PprofTest qw(start_node kill_server);
use Test::More;
use IPC::Run;
use List::Util qw(shuffle);

my $count = 400;
my $node = start_node('crash', 'autovacuum = on', 'wal_level = logical', 'max_wal_senders = 4');
my $subscriber = start_node('subscriber', 'wal_retrieve_retry_interval = 50ms');

# The test's own questions have no time limit.
sub sql
{
	my ($query, $server) = @_;
	return ($server // $node)->safe_psql('postgres', "SET statement_timeout = 0; $query");
}

# The stores are as if they had been made some days ago, so today is a new day.
sql(q{SELECT pprof_create_store();
	SELECT format('DROP TABLE %s', partition)
	FROM unnest('{raw, packed}'::text[]) AS p, _pprof.partitions('profiles', p) \gexec},
	$_) for $node, $subscriber;
sql('CREATE PUBLICATION profiles FOR TABLES IN SCHEMA profiles WITH (publish_via_partition_root)');
my ($subscribing, $promoting) = slurp_file('docs/running.md') =~ /^```sql replica\n(.*?)^```/msg;
sql($subscribing =~ s/host=primary dbname=app/@{[ $node->connstr ]} dbname=postgres/r, $subscriber);
$subscriber->wait_for_subscription_sync;

sql(q{CALL pprof_maintain();
	UPDATE profiles.settings SET split_labels = '{half}';
	CREATE TABLE origin AS SELECT now() AS origin;

	-- Profile i has a function of its own, in two series, up to 20 days ago.  Snapshot i has allocated i in all.
	CREATE FUNCTION send(i int) RETURNS int LANGUAGE sql AS $$
		SELECT pprof_ingest((SELECT pprof_agg(ARRAY[i::text], 1, jsonb_build_object('half', h)) FROM unnest('{a,b}'::text[]) AS h),
		                    jsonb_build_object('pod', (i % 3)::text), origin - i % 40 * interval '12 hours' - i * interval '1 s') FROM origin;
		SELECT i $$;
	CREATE FUNCTION send_snapshot(i int) RETURNS void LANGUAGE sql AS $$
		SELECT pprof_ingest((SELECT pprof_agg('{f}', i, NULL, 'alloc_space', 'bytes')), '{}', origin - (500 - i) * interval '1 hour', true)
		FROM origin $$;
	SELECT send_snapshot(0);
	-- So that even the first query has something to find.
	SELECT send(1);

	-- A guest's samples share their sources, series and buckets with the others, and are deleted again.
	CREATE FUNCTION send_guest(i int) RETURNS void LANGUAGE sql AS $$
		SELECT pprof_ingest((SELECT pprof_agg('{guest}', 1, jsonb_build_object('half', 'a', 'guest', i::text))),
		                    jsonb_build_object('pod', (i % 3)::text), origin - i % 40 * interval '12 hours' - i * interval '1 ms') FROM origin $$;
	-- Every other one is in the rollups before the race starts.
	SELECT send_guest(i) FROM generate_series(1, 29, 2) AS i;
	CALL pprof_maintain();

	-- One snapshot of the store must show each profile whole and once, to a query and to a timeline alike.
	CREATE FUNCTION look() RETURNS text STABLE LANGUAGE sql AS $$
		SELECT CASE WHEN bool_or(value IS DISTINCT FROM 2) THEN 'torn'
		            WHEN sum(value) = (SELECT sum(value) FROM pprof_timeline('samples{guest=""}', NULL, NULL, '1 day')) THEN 'whole'
		            ELSE 'unequal' END
		FROM pprof_stacks(pprof_query('samples{guest=""}')) $$}
);

my (%acknowledged, %deleted, %looks, $errors);
my $guests = 0;

sub start_clients
{
	my @scripts = map {
		join '', map { "SELECT send($_);\nSELECT FROM send_snapshot($_);\n" } shuffle 1 .. $count
	} 1 .. 8;
	my $deletes = join '', map {
		"SELECT FROM send_guest($_);\nSELECT pg_sleep(0.05);\n"
		  . "SELECT 'deleted $_' FROM pprof_delete('samples{guest=\"$_\"}', NULL, NULL);\n"
	} map { ++$guests } 1 .. 10;
	my @clients;

	for my $script (@scripts, $deletes, "SELECT look();\n" x 15, ("CALL pprof_maintain();\n" x 30) x 2)
	{
		my $client = { output => '', errors => '' };
		my $file = PprofTest::write_file('script' . @clients, $script);

		$client->{harness} =
		  IPC::Run::start([ 'psql', '-XqAt', '-d', $node->connstr('postgres'), '-f', $file ],
			\'', \$client->{output}, \$client->{errors});
		push @clients, $client;
	}
	return @clients;
}

sub finish_clients
{
	my (@clients) = @_;

	for my $client (@clients)
	{
		$client->{harness}->finish;
		$acknowledged{$_} = 1 for $client->{output} =~ /^(\d+)$/mg;
		$deleted{$_} = 1 for $client->{output} =~ /^deleted (\d+)$/mg;
		$looks{$_} = 1 for $client->{output} =~ /^([a-z]+)$/mg;
		$errors .= $client->{errors};
	}
	return;
}

sub stored_values
{
	return map { split /\|/ } split /\n/,
	  sql(q{SELECT stack[1], value FROM pprof_stacks(pprof_query('samples{guest=""}'))});
}

sub stored_guests
{
	return split /\n/, sql(q{
		SELECT labels ->> 'guest'
		FROM (SELECT profile FROM profiles.raw UNION ALL SELECT profile FROM profiles.rollups) AS r, pprof_samples(profile)
		WHERE labels ? 'guest'}
	);
}

# Each table's name, with the count and the hash of its rows.
sub fingerprints
{
	my ($server) = @_;

	return sql(q{
		SELECT format('SELECT %L, count(*), md5(string_agg(t::text, '''' ORDER BY t::text)) FROM %s t',
		              relname, oid::regclass)
		FROM pg_class WHERE relnamespace = 'profiles'::regnamespace AND relkind IN ('r', 'p') AND NOT relispartition
		ORDER BY relname \gexec}, $server);
}

# A commit that did not wait for its WAL is sent only once that is flushed.
sub subscriber_is_equal
{
	my ($name) = @_;

	sql('CREATE TABLE flush (); DROP TABLE flush');
	$node->wait_for_catchup('profiles');
	return is(fingerprints($subscriber), fingerprints($node), $name);
}

# Runs it until a run ends in time, and gives that one's messages.
sub finish_maintenance
{
	for (1 .. 100)
	{
		my $messages = ($node->psql('postgres', 'CALL pprof_maintain()'))[2];

		return $messages unless $messages =~ /statement timeout/;
	}
	die 'maintenance does not get to its end';
}

sub deleted_but_stored { return grep { $deleted{$_} } stored_guests(); }

is_deeply({ map { $_ => 1 } stored_guests() }, { map { 2 * $_ - 1 => 1 } 1 .. 15 }, 'guests show until they are deleted');

srand 1;
for my $round (1 .. 2)
{
	my @clients = start_clients();

	$node->poll_query_until('postgres', "SELECT count(*) > $round * 100 FROM profiles.snapshots") or die 'ingest is stuck';
	kill_server($node);
	finish_clients(@clients);
	$node->append_conf('postgresql.conf', 'statement_timeout = 2s');
	$node->start;

	my %stored = stored_values();
	ok(keys %acknowledged > 0 && !grep({ ($stored{$_} // 0) != 2 } keys %acknowledged, keys %stored),
		"crash $round: every acknowledged profile counts exactly once");
	is_deeply([ deleted_but_stored() ], [], "crash $round: no acknowledged delete is undone");
}

finish_clients(start_clients());
my $last_messages = finish_maintenance();
is_deeply(
	{ stored_values() },
	{ map { $_ => 2 } 1 .. $count },
	'after all the retries, so does every profile'
);
is(
	sql(q{SELECT pprof_total(pprof_query('memory')), restarts FROM profiles.health}),
	"$count|0",
	'snapshots sent twice and out of order add up to the last'
);
ok(keys %deleted >= 10 && !deleted_but_stored(), 'what was deleted is gone from every level');
is_deeply([ keys %looks ], ['whole'], 'every query saw each profile whole, and once');
is(
	sql(q{
		SELECT (SELECT count(*) FROM profiles.snapshots, origin WHERE NOT rolled_up AND at < date_trunc('hour', origin, 'UTC')),
		       (SELECT count(DISTINCT level) FROM profiles.rollups_packed), EXISTS (TABLE profiles.raw_packed)}
	),
	'0|2|t',
	'all that has ended is rolled up, and there are packed rows at every level'
);

subscriber_is_equal('the subscriber is equal, through new days, late rows, deletes and packing');

sql(q{UPDATE profiles.settings SET raw_retention = '3 days', hourly_retention = '6 days', daily_retention = '12 days'});
$last_messages .= finish_maintenance();
is( sql(q{SELECT (SELECT min(day) = raw_since FROM _pprof.partitions('profiles', 'packed')),
	             (SELECT min(at) >= raw_since FROM profiles.raw),
	             (SELECT min(bucket) = daily_since FROM profiles.rollups), problems
	      FROM profiles.upkeep, profiles.health}),
	't|t|t|{}', 'shorter retentions are applied, and no problem is left');
subscriber_is_equal('and through expiry');

# Beside a long query, maintenance must give way rather than wait to lock the raw rows.  Alone, it has no excuse.
my @problems = slurp_file($node->logfile) =~ /WARNING: +(.*)/g;
my $giving_way = qr/^could not (add a partition|expire raw rows) .* lock timeout$/;
is_deeply([ grep { !/$giving_way|^cumulative snapshot is not stored/ } @problems ],
	[], 'maintenance warned of no problem');
is($last_messages, '', 'and its last runs said nothing at all');
is_deeply([ grep { !/statement timeout/ } ($errors . slurp_file($node->logfile)) =~ /(ERROR:.*|.*deadlock.*)/g ],
	[], 'no statement failed, but for its time');

my @sequences = split /\n/,
  sql(q{SELECT table_name FROM information_schema.columns WHERE table_schema = 'profiles' AND is_identity = 'YES' ORDER BY 1});
is_deeply([ sort $promoting =~ /setval.* FROM profiles\.(\w+)/g ], \@sequences, 'promotion sets every sequence');
sql($promoting, $subscriber);
my $total = sql(q{SELECT pprof_total(pprof_query('samples'))});
is( sql(q{SELECT pprof_ingest(pprof_from_folded('new 1'), '{"pod": "new"}', now() - interval '2 days');
		CALL pprof_maintain();
		SELECT pprof_total(pprof_query('samples')), problems, EXISTS (SELECT FROM _pprof.partitions('profiles', 'raw'))
		FROM profiles.health}, $subscriber),
	"1\n" . ($total + 1) . '|{}|t', 'a subscriber that is promoted takes profiles, and is maintained');

done_testing();
