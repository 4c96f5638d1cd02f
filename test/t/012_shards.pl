# The recipes in docs/scaling.md over two shards, against one server that has all their profiles.
use strict;
use warnings;
use PostgreSQL::Test::Utils;
use PprofTest qw(start_node literal load_examples);
use Test::More;

my $central = start_node('central');
my @shards = map { start_node("shard$_") } 1, 2;
my $manual = slurp_file('docs/scaling.md');
my ($servers, $store_setup, $store_query, $table_setup, $table_query) = $manual =~ /^```sql servers\n(.*?);\n```/msg;
my ($shard_setup) = $manual =~ /^```sql\n(SELECT pprof_create_store\(\);\nCREATE VIEW shard.*?)^```/ms;

sub sql { my ($query) = @_; return $central->safe_psql('postgres', $query); }
sub error_of { my ($query) = @_; return ($central->psql('postgres', "\\set VERBOSITY verbose\n$query"))[2]; }

my $start = literal(sql(q{SELECT date_trunc('minute', now()) - interval '50 min'})) . '::timestamptz';
my $odd_value = q{it's "$1"; \\ -- %s};

# Pod n is on shard n.  In the service "steady" both run for two minutes; in "moved" one follows the other; in
# "rolled" they overlap.  In "labelled" they follow each other too, and their samples have a label.
sub fill
{
	my ($node, $pods) = @_;

	load_examples($node, 'postgres');
	return $node->safe_psql(
		'postgres', qq{
		$shard_setup
		DELETE FROM captures WHERE id > 6 OR id % 2 NOT IN ($pods);
		SELECT pprof_ingest(profile, jsonb_build_object('pod', (id % 2)::text, 'note', CASE WHEN id < 3 THEN @{[ literal($odd_value) ]} ELSE 'plain' END),
		                    $start + id * interval '1 min', false)
		FROM captures WHERE kind = 'cpu';
		SELECT pprof_ingest(pprof_from_folded('main 100', 'inuse_space', 'bytes'), jsonb_build_object('pod', pod::text, 'service_name', service),
		                    $start + (second + pod * delay) * interval '1 s')
		FROM unnest(ARRAY[$pods]) AS pod, generate_series(0, 105, 15) AS second,
		     (VALUES ('steady', 0), ('moved', 120), ('rolled', 60)) AS services (service, delay);
		SELECT pprof_ingest(pprof_set_labels(pprof_from_folded('main 100', 'inuse_space', 'bytes'), jsonb_build_object('k', pod::text)),
		                    jsonb_build_object('pod', pod::text, 'service_name', 'labelled'), $start + (second + pod * 120) * interval '1 s')
		FROM unnest(ARRAY[$pods]) AS pod, generate_series(0, 105, 15) AS second}
	);
}

fill($central, '0, 1');
for my $n (0 .. $#shards)
{
	my ($host, $port) = (literal($shards[$n]->host), $shards[$n]->port);

	fill($shards[$n], $n);
	$servers =~ s/host 'shard@{[$n + 1]}'/host $host, port '$port'/;
}
sql(join ';', $servers =~ s/ OPTIONS \(password '[^']*'\)//gr, $store_setup, $table_setup);
sql(($store_setup =~ /(CREATE FUNCTION.*)/s)[0] =~ s/fleet_query/fleet_query_tree/r =~ s/, false\)/, true)/gr);

# The recipe of 1.1, which merges finished profiles.
for my $query (qw(query query_tree))
{
	sql(qq{
		CREATE FUNCTION merged_$query(selector text, since timestamptz, until timestamptz) RETURNS pprof STABLE
		RETURN (SELECT pprof_merge(profile) FROM (
			SELECT pprof_shard_$query(shard, selector COLLATE "default", since, until) FROM shard1 UNION ALL
			SELECT pprof_shard_$query(shard, selector COLLATE "default", since, until) FROM shard2) AS shards (profile))});
}

# A statement's output, and the rows that each of its foreign scans fetched, also inside functions.
sub with_crossings
{
	my ($query) = @_;
	my (undef, $output, $plans) = $central->psql(
		'postgres', qq{
		LOAD 'auto_explain';
		SET auto_explain.log_min_duration = 0; SET auto_explain.log_level = notice;
		SET auto_explain.log_analyze = on; SET auto_explain.log_nested_statements = on;
		$query}, on_error_die => 1
	);
	return ($output, join ' ', $plans =~ /Foreign Scan.*\(actual .*rows=(\d+)(?:\.00)? loops=1\)/g);
}

# Stores

for my $case (
	[ 'everything', q{'process_cpu', NULL, NULL} ],
	[ 'a range', qq{'process_cpu', $start + '2 min', $start + '5 min'} ],
	[ 'a range from now()', q{'process_cpu{service_name=~"a.i|web"}', now() - interval '1 day', now()} ],
	[ 'one shard\'s pod', q{'process_cpu{pod="1", tenant="t1"}', '-infinity', 'infinity'} ],
	[ 'text that looks like SQL', qq{'process_cpu{note=' || to_json(@{[ literal($odd_value) ]}::text) || '}', NULL, NULL} ],
	[ 'text of another collation', q{'process_cpu{pod="0"}' COLLATE "C", NULL, NULL} ],
	[ 'a gauge', q{'memory{service_name="steady"}', NULL, NULL} ],
	[ 'a gauge that moves', q{'memory{service_name="moved"}', NULL, NULL} ],
	[ 'part of a gauge that overlaps', qq{'memory{service_name="rolled"}', $start + '20 s', $start + '140 s'} ],
	[ 'a gauge that one shard has no sample of', q{'memory{service_name="labelled", k="0"}', NULL, NULL} ])
{
	my ($name, $arguments) = @$case;

	for my $query (qw(query query_tree))
	{
		my $summary = 'SELECT pprof_total(p), pprof_duration(p), md5(pprof_to_folded(p)) FROM %s AS p WHERE pprof_total(p) > 0';
		my $expected = sql(sprintf $summary, "pprof_$query($arguments)") or die "nothing matches $arguments";

		is_deeply(
			[ with_crossings(sprintf $summary, "fleet_$query($arguments)") ],
			[ $expected, '1 1' ],
			"$query of $name: the answer of one server, from one row a shard");
	}
}
is( sql(
		q{SELECT pprof_total(pprof_query('process_cpu') - fleet_query('process_cpu', NULL, NULL)),
		         pprof_to_folded(pprof_query('process_cpu') - fleet_query('process_cpu', NULL, NULL)) = ''}),
	'0|t',
	'no address or label differs');
is(sql(q{SELECT fleet_query('process_cpu{pod="9"}', NULL, NULL) IS NULL}), 't', 'no match is NULL');
is( sql("BEGIN READ ONLY; $store_query"),
	sql($store_query =~ s/fleet_query/pprof_query/r) || 'some rows',
	'the manual\'s query runs, in a read-only transaction');

my $moved = q{('memory{service_name="moved"}', NULL, NULL)};
is(sql("SELECT pprof_total(fleet_query$moved), pprof_total(fleet_query_tree$moved)"),
	'100|100', 'a pod of 100 bytes that is replaced by one on another shard reads 100');
for my $query (qw(query query_tree))
{
	is_deeply(
		[ with_crossings("SELECT pprof_to_folded(merged_$query('process_cpu', NULL, NULL))") ],
		[ sql("SELECT pprof_to_folded(pprof_$query('process_cpu'))"), '1 1' ],
		"merging the finished profiles of $query adds up counters");
}

my $total = q{SELECT pprof_total(fleet_query('memory{service_name="steady"}', NULL, NULL))};
for my $prelude (
	'SET plan_cache_mode = force_generic_plan',
	'ANALYZE shard1, shard2',
	q{ALTER SERVER shard1 OPTIONS (use_remote_estimate 'true')})
{
	is_deeply([ with_crossings("BEGIN; $prelude; $total; ROLLBACK") ], [ 200, '1 1' ], "it is sent after $prelude");
}

my ($body) = $store_setup =~ /RETURN \((.*)\)/s;
like(
	sql("EXPLAIN $body" =~ s/selector COLLATE "default", since, until/'memory', NULL, NULL/gr),
	qr/Async Foreign Scan.*Async Foreign Scan/s,
	'the shards work at the same time');

like(error_of(q{SELECT fleet_query('process_cpu{pod}', NULL, NULL)}), qr/ERROR: .*selector.*remote SQL/s, 'a shard\'s error comes through');
like(error_of(q{SELECT fleet_query(NULL, NULL, NULL)}), qr/ERROR: .*selector/, 'so does that for no selector');

# The central server has a store too, which would answer if nothing stopped it.
for my $query (
	"BEGIN; ALTER SERVER shard2 OPTIONS (DROP extensions); $total",
	q{SELECT pprof_shard_query(shard, 'memory', NULL, now()) FROM shard1},
	q{SELECT pprof_shard_query_tree(shard, 'memory', NULL, NULL) FROM (TABLE shard1 UNION ALL TABLE shard2) AS s},
	q{SELECT pprof_shard_query(NULL, 'memory', NULL, NULL)})
{
	like(error_of($query), qr/55000: the query was not sent to its shard/, "refused: $query");
}

$shards[0]->safe_psql(
	'postgres', qq{
	SELECT pprof_create_store('a/b'), pprof_create_store('empty');
	SELECT pprof_ingest(pprof_from_folded('main 7', 'inuse_space', 'bytes'), '{"service_name": "steady"}', $start + second * interval '1 s', store => 'a/b')
	FROM generate_series(0, 105, 15) AS second;
	DROP VIEW shard;
	CREATE VIEW shard AS SELECT pprof_shard(store) AS shard FROM unnest('{profiles, a/b, empty}'::name[]) AS store}
);
is_deeply([ with_crossings($total) ], [ 207, '1 1' ], 'a shard adds up its several stores');

$shards[1]->safe_psql(
	'postgres', q{
	CREATE ROLE reader LOGIN; GRANT SELECT ON shard TO reader; SELECT pprof_grant('reader', 'read');
	ALTER TABLE profiles.series ENABLE ROW LEVEL SECURITY;
	CREATE POLICY only_moved ON profiles.series USING (labels ->> 'service_name' = 'moved')}
);
is(sql("BEGIN; ALTER USER MAPPING FOR CURRENT_USER SERVER shard2 OPTIONS (user 'reader'); $total; SELECT pprof_total(fleet_query$moved)"),
	"107\n100", 'the mapped role sees what its policy allows');

# The pod moves on from shard 0's store to a member of another store there.
$shards[0]->safe_psql(
	'postgres', qq{
	CALL pprof_distribute_store(2, 'empty');
	SELECT pprof_ingest(pprof_from_folded('main 100', 'inuse_space', 'bytes'), '{"service_name": "moved"}', $start + second * interval '1 s', store => 'empty')
	FROM generate_series(240, 345, 15) AS second}
);
is( $shards[0]->safe_psql(
		'postgres', q{
		SELECT pprof_total(pprof_shard_query(shard, s, NULL, NULL)), pprof_total(pprof_shard_query_tree(shard, s, NULL, NULL))
		FROM shard, (VALUES ('memory{service_name="moved"}')) AS v (s)}),
	'100|100',
	'so does one that moves between the stores of a shard');

is( sql(q{
	CREATE FUNCTION outcome_of_part(part bytea) RETURNS text LANGUAGE plpgsql AS $$
	BEGIN
		PERFORM pprof_to_folded(pprof_shard_query(part));
		RETURN 'read';
	EXCEPTION WHEN OTHERS THEN
		RETURN SQLSTATE;
	END $$;
	SELECT string_agg(DISTINCT outcome_of_part(bad), ' ')
	FROM (SELECT pprof_shard(pprof_shard(), 'memory', NULL, NULL, true)) AS s (part), generate_series(0, length(part) - 1) AS i,
	     LATERAL (SELECT substr(part, 1, i) UNION ALL SELECT set_byte(part, i, b) FROM unnest('{0, 1, 2, 120, 255}'::int[]) AS b) AS damaged (bad)}),
	'0A000 22P03 XX001 read',
	'a damaged part is an error, or is read');

# Tables

my $cpu_digest = sql(q{SELECT pprof_digest(sum(profile)) FROM captures WHERE kind = 'cpu'}) or die 'no digest';
is_deeply(
	[ with_crossings("SELECT pprof_digest(p) FROM ($table_query) AS t (p)") ],
	[ $cpu_digest, '1 1' ],
	'tables give the answer of one server, from one row a shard');

for my $case (
	[ 1, 'sum(pprof_total(profile))' ],
	[ 1, 'sum(pprof_total(profile, kind))' ],
	[ 0, q{sum(pprof_total(profile, 'cpu'))} ],
	[ 0, q{count(*) FILTER (WHERE pprof_type(profile) = 'memory')} ],
	[ 0, 'max(pprof_type(profile))' ])
{
	my ($is_sent, $calls) = @$case;

	like(
		sql("EXPLAIN (VERBOSE, COSTS OFF) SELECT $calls FROM captures1"),
		$is_sent ? qr/Remote SQL: .*pprof_/ : qr/Remote SQL: SELECT profile FROM/,
		$calls . ($is_sent ? ' runs on the shard' : ' brings every row across'));
}

# Partial merges, carried between servers as Citus does it

$_->safe_psql(
	'postgres', q{
	CREATE AGGREGATE state_of(pprof) (SFUNC = _pprof_merge_transition, STYPE = internal, FINALFUNC = _pprof_merge_serialize);
	CREATE FUNCTION add_state(internal, bytea) RETURNS internal AS 'pprof', 'pprof_merge_combine' LANGUAGE c;
	CREATE AGGREGATE combine(bytea) (SFUNC = add_state, STYPE = internal, FINALFUNC = _pprof_merge_final)}
) for $central, @shards;
my $states = join ', ',
  map { literal($_->safe_psql('postgres', q{SELECT state_of(profile) FROM captures WHERE kind = 'cpu'})) } @shards;
is(sql("SELECT pprof_digest(combine(state)) FROM unnest(ARRAY[$states]::bytea[]) AS state"),
	$cpu_digest, 'the states of other servers combine');

is( sql(q{
	CREATE FUNCTION outcome(state bytea) RETURNS text LANGUAGE plpgsql AS $$
	BEGIN
		RETURN pprof_total(combine(state));
	EXCEPTION WHEN OTHERS THEN
		RETURN SQLSTATE;
	END $$;
	SELECT DISTINCT outcome(bad)
	FROM (SELECT state_of(pprof_from_folded('main;work 3'))) AS s (state), generate_series(0, length(state) - 1) AS i,
	     LATERAL (SELECT substr(state, 1, i) UNION ALL SELECT state || substr(state, i + 1)
	              UNION ALL SELECT set_bit(state, 8 * i + b, 1 - get_bit(state, 8 * i + b)) FROM generate_series(0, 7) AS b
	     ) AS damaged (bad)}),
	'22P03',
	'a state that is cut, extended or has any bit flipped is an error');

# Under Citus any role can hand in a state, and so give it a checksum that fits.
sub sealed
{
	my ($state, $version) = @_;
	my $crc = 0xffffffff;

	for my $byte (unpack 'C*', $state)
	{
		$crc ^= $byte;
		$crc = $crc >> 1 ^ ($crc & 1) * 0x82f63b78 for 1 .. 8;
	}
	return unpack 'H*', $state . $version . pack 'L', $crc ^ 0xffffffff;
}

my $state = pack 'H*', sql(q{SELECT encode(state_of(pprof_from_folded('main;work 3')), 'hex')});
my $version = substr substr($state, -8, 8, ''), 0, 4;
my @resealed;
for my $at (0 .. length($state) - 1)
{
	push @resealed, map { sealed($_, $version) } substr($state, 0, $at),
	  map { substr($state, 0, $at) . chr . substr($state, $at + 1) } 0, 1, 2, 120, 255;
}
is( sql(
		"SELECT string_agg(DISTINCT o, ' ' ORDER BY o) FROM unnest('{@{[ join ',', @resealed ]}}'::text[]) AS hex, outcome(decode(hex, 'hex')) AS o"
	),
	'0A000 22023 22P03 3 XX001',
	'a wrong state with a right checksum is an error, or has the right total');

done_testing();
