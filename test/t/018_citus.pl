# The merge aggregates on a Citus coordinator and two workers, against the same rows in a local table.
use strict;
use warnings;
use PostgreSQL::Test::Utils;
use CitusTest qw(has_citus start_citus);
use PprofTest qw(load_examples);
use Test::More;

plan skip_all => 'Citus is not installed' unless has_citus();

my ($coordinator, @workers) = start_citus('citus.shard_count = 8');
my ($setup, $sum_query, $tree_query) = slurp_file('docs/scaling.md') =~ /^```sql citus\n(.*?);\n```/msg;
my $setting = 'citus.allow_aggregate_worker_combine_on_internal_types';

sub sql { my ($query) = @_; return $coordinator->safe_psql('postgres', $query); }

note sql('SELECT citus_version()');

load_examples($coordinator, 'postgres');
sql(
	qq{$setup;
	CREATE TABLE plain AS SELECT 'pod' || id % 5 AS pod, kind, profile FROM captures WHERE id <= 6 OR kind = 'heap';
	INSERT INTO plain VALUES ('pod1', 'cpu', NULL), ('idle', 'cpu', NULL), ('pod1', 'nulls', NULL), ('pod2', 'nulls', NULL);
	INSERT INTO fleet TABLE plain}
);
is( sql(
		q{SELECT count(DISTINCT nodeport) FILTER (WHERE result <> '0'), bool_or(result = '0')
		  FROM run_command_on_placements('fleet', 'SELECT count(profile) FROM %s')}),
	'2|t',
	'both workers have profiles, and some shard has none');

# The query's rows of a key and a profile are those of one server.  Gives what the workers were asked.
sub check_answer
{
	my ($prelude, $query, $name, $reference) = @_;
	my $digests = 'SELECT key, pprof_digest(p) FROM (%s OFFSET 0) AS t (key, p) ORDER BY 1';
	my @offsets = map { -s $_->logfile } @workers;

	is( sql($prelude . sprintf $digests, $query),
		sql(sprintf $digests, ($reference // $query) =~ s/\bfleet\b/plain/r),
		"$name: the answer of one server");
	return map { slurp_file($workers[$_]->logfile, $offsets[$_]) } 0 .. $#workers;
}

sub merging_workers
{
	my (@logs) = @_;
	return scalar grep { /\b(?:sum|pprof_merge|pprof_merge_tree|worker_\w*partial_agg)\(.* FROM (?:public\.)?fleet_\d+/ } @logs;
}

$_->safe_psql('postgres', 'ALTER SYSTEM SET log_statement = "all"; SELECT pg_reload_conf()') for @workers;
my $can_combine = sql("SELECT count(*) FROM pg_settings WHERE name = '$setting'");

for my $combines (0 .. $can_combine)
{
	my $prelude = $can_combine ? "SET $setting = $combines;" : '';
	my $mode = $combines ? 'with states' : 'without states';

	for my $aggregate (qw(sum pprof_merge pprof_merge_tree))
	{
		my $is_split = $combines || $aggregate eq 'sum';

		for my $case (
			[ 'one group', $is_split, "SELECT 1, $aggregate(profile) FROM fleet WHERE kind = 'cpu'" ],
			[ 'no rows', $is_split, "SELECT 1, $aggregate(profile) FROM fleet WHERE kind = 'none'" ],
			[ 'by kind', $is_split, "SELECT kind, $aggregate(profile) FROM fleet GROUP BY kind" ],
			[ 'by pod', 1, "SELECT pod, $aggregate(profile) FILTER (WHERE kind = 'cpu') FROM fleet GROUP BY pod" ])
		{
			my ($shape, $is_sent, $query) = @$case;
			my $name = "$aggregate, $mode, $shape";

			is(merging_workers(check_answer($prelude, $query, $name)),
				$is_sent ? 2 : 0, "$name: merged on " . ($is_sent ? 'both workers' : 'the coordinator'));
		}
	}
	for my $case ([ sum => $sum_query ], [ pprof_merge_tree => $tree_query ])
	{
		my ($aggregate, $query) = @$case;
		my $name = "the manual's $aggregate, $mode";
		my @logs = check_answer($prelude, $query, $name, "SELECT kind, $aggregate(profile) FROM fleet GROUP BY kind");

		is(merging_workers(@logs), 2, "$name: merged on both workers");
	}
}

like(
	($coordinator->psql('postgres', 'SELECT sum(profile) FROM fleet'))[2],
	qr/cannot merge a "\w+" profile with a "\w+" profile/,
	'profiles that do not merge are an error here too');

SKIP:
{
	skip 'this Citus sends no states', 1 unless $can_combine;
	like(
		(   $coordinator->psql(
				'postgres', q{SELECT coord_combine_agg('pprof_merge(pprof)'::regprocedure, '\x0000000000000000000000', NULL::pprof)})
		)[2],
		qr/partial merge of profiles is damaged/,
		'a bad state is an error');
}

done_testing();
