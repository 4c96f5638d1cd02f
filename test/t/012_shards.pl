# The recipe in docs/scaling.md, over two shards.
use strict;
use warnings;
use PostgreSQL::Test::Utils;
use PprofTest qw(start_node literal load_examples);
use Test::More;

my $central = start_node('central');
my @shards = map { start_node("shard$_") } 1, 2;
my ($setup, $table_query, $store_query) = slurp_file('docs/scaling.md') =~ /^```sql servers\n(.*?)^```/msg;

for my $n (0 .. $#shards)
{
	my ($host, $port) = (literal($shards[$n]->host), $shards[$n]->port);

	load_examples($shards[$n], 'postgres');
	$shards[$n]->safe_psql(
		'postgres', qq{
		DELETE FROM captures WHERE id % 2 <> $n;
		SELECT pprof_create_store();
		SELECT pprof_ingest(profile, '{"instance": "$n"}', NULL, false) FROM captures WHERE kind = 'cpu'}
	);
	$setup =~ s/host 'shard@{[$n + 1]}'/host $host, port '$port'/;
}
load_examples($central, 'postgres');
$central->safe_psql('postgres', $setup =~ s/ OPTIONS \(password '[^']*'\)//gr);
my $expected =
  $central->safe_psql('postgres', q{SELECT pprof_digest(sum(profile)) FROM captures WHERE kind = 'cpu'});

$table_query =~ s/;\s*$//;
my $plan = $central->safe_psql('postgres', "EXPLAIN (VERBOSE, COSTS OFF) $table_query");
is(scalar(() = $plan =~ /Remote SQL: SELECT \S*pprof_merge\(profile\) FROM \S+ WHERE .*taken_at >=/g),
	2, 'each shard merges its own rows')
  or diag $plan;
is($central->safe_psql('postgres', "SELECT pprof_digest(p) FROM ($table_query) AS t (p)"),
	$expected, 'to the answer of one server');

for my $case (
	[ 1, 'sum(pprof_total(profile))' ],
	[ 1, 'sum(pprof_total(profile, kind))' ],
	[ 0, q{sum(pprof_total(profile, 'cpu'))} ],
	[ 0, q{count(*) FILTER (WHERE pprof_type(profile) = 'memory')} ],
	[ 0, 'max(pprof_type(profile))' ])
{
	my ($is_sent, $calls) = @$case;

	like(
		$central->safe_psql('postgres', "EXPLAIN (VERBOSE, COSTS OFF) SELECT $calls FROM captures1"),
		$is_sent ? qr/Remote SQL: .*pprof_/ : qr/Remote SQL: SELECT profile FROM/,
		$calls . ($is_sent ? ' runs on the shard' : ' brings every row across'));
}

my ($view) = slurp_file('docs/scaling.md') =~ /^```sql\n(CREATE VIEW.*?)^```/ms;
$_->safe_psql('postgres', $view =~ s/now\(\) - interval '1 hour'/'2020-01-01'/r) for @shards;
is(
	$central->safe_psql(
		'postgres', $store_query =~ s/SELECT (pprof_merge_tree\(profile\))/SELECT pprof_total($1)/r
	),
	$central->safe_psql('postgres', q{SELECT sum(pprof_total(profile)) FROM captures WHERE kind = 'cpu'}),
	'stores add up too'
);

done_testing();
