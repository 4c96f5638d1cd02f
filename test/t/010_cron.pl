# The store under real pg_cron.
use strict;
use warnings;
use PostgreSQL::Test::Utils;
use PprofTest qw(start_node run);
use Test::More;

my (undef, $libraries) = run('pg_config', '--pkglibdir');
plan skip_all => 'pg_cron is not installed for this PostgreSQL'
  unless -e ($libraries =~ s/\s+$//r) . '/pg_cron.so';

my $node = start_node('cron', "shared_preload_libraries = 'pg_cron'", "cron.host = '/nonexistent'");

# At first pg_cron cannot log in.
$node->safe_psql('postgres', q{CREATE EXTENSION pg_cron; SELECT pprof_create_store('stuck')});
like($node->safe_psql('postgres', 'SELECT maintenance_problem FROM stuck.health'),
	qr/not running: it has never finished; call pprof_schedule/, 'health misses maintenance');
$node->safe_psql('postgres', q{SELECT pprof_schedule('stuck')});
ok(
	$node->poll_query_until(
		'postgres', q{SELECT maintenance_problem ~ 'not running: pg_cron cannot log in as' FROM stuck.health}),
	'and says why'
);
$node->safe_psql('postgres', q{CALL pprof_maintain('stuck')});
$node->safe_psql('postgres', q{DROP EXTENSION pg_cron});
is($node->safe_psql('postgres', 'SELECT maintenance_problem IS NULL FROM stuck.health'), 't', 'until it runs');
$node->safe_psql('postgres', 'SET client_min_messages = warning; DROP SCHEMA stuck CASCADE');

$node->append_conf('postgresql.conf', "cron.host = '" . $node->host . "'");
$node->restart;
$node->safe_psql('postgres', 'CREATE DATABASE elsewhere');
$node->safe_psql('elsewhere', 'CREATE EXTENSION pprof');

my $old_partitions =
  q{(SELECT count(*) FROM pg_tables WHERE tablename ~ '^packed_\d' AND tablename < 'packed_' || to_char(now() - interval '3 days', 'YYYYMMDD'))};
for my $database (qw(postgres elsewhere))
{
	is(
		$node->safe_psql(
			$database, qq{
			DO \$\$ BEGIN
				PERFORM pprof_create_store('it''s');
				PERFORM pprof_ingest(pprof_from_folded('a 1'), '{}', now() - interval '5 days', store => 'it''s');
			END \$\$;
			CALL pprof_maintain('it''s');
			SELECT FROM pprof_ingest(pprof_from_folded('a 2'), '{}', now() - interval '6 days', store => 'it''s');
			UPDATE "it's".settings SET raw_retention = '2 days';
			SELECT $old_partitions}
		),
		1,
		"$database has an old partition"
	);
}

like(
	($node->psql('postgres', q{SELECT pprof_schedule('it''s')}))[2],
	qr/Run CREATE EXTENSION pg_cron/,
	'preloaded, but not created'
);
$node->safe_psql('postgres',
	q{CREATE EXTENSION pg_cron; SELECT pprof_schedule('it''s'), pprof_schedule('it''s')});
my ($command) = ($node->psql('elsewhere', q{SELECT pprof_schedule('it''s')}))[2] =~
  /Run this in the database postgres: (.*)/;
$node->safe_psql('postgres', $command);
is($node->safe_psql('postgres', 'SELECT count(*) FROM cron.job'),
	3, 'one job for each store, and one for the history of the job that runs elsewhere');

# A distributed store, whose jobs run along with those.
my $jobs_of_many = q{SELECT string_agg(substring(command FROM '\(.*'), ' ' ORDER BY command) FROM cron.job WHERE jobname ~ 'many'};
$node->safe_psql('postgres', q{SELECT pprof_create_store('many'), pprof_schedule('many'); CALL pprof_distribute_store(2, 'many')});
is($node->safe_psql('postgres', $jobs_of_many), q{('many', 0) ('many', 1) ('many', 2)}, 'members get jobs if their store has one');
is($node->safe_psql('postgres', "SELECT FROM pprof_unschedule('many'); $jobs_of_many"), '', 'unscheduling removes them all');
is($node->safe_psql('postgres', "CALL pprof_distribute_store(2, 'many'); $jobs_of_many"), '', 'they get none if it has none');
is( $node->safe_psql('postgres', "SELECT FROM pprof_schedule('many'); $jobs_of_many"),
	q{('many', 0) ('many', 1) ('many', 2)},
	'scheduling makes them all');
like(
	$node->safe_psql(
		'postgres', q{
		BEGIN;
		SELECT cron.alter_job(jobid, active => false) FROM cron.job WHERE jobname ~ 'many.*_2$';
		SELECT maintenance_problem FROM many.health;
		ROLLBACK}),
	qr/job is not active/,
	"health watches a member's job");

# Each job has run 300 times, and so has one of the user's own.
$node->safe_psql(
	'postgres', q{
	SELECT cron.schedule('other', '0 0 1 1 *', 'SELECT');
	INSERT INTO cron.job_run_details (jobid, runid, username, status)
	SELECT jobid, -1000 * jobid - n, username, 'succeeded' FROM cron.job, generate_series(1, 300) AS n
	WHERE jobname !~ '_history$'}
);

for my $database (qw(postgres elsewhere))
{
	ok(
		$node->poll_query_until(
			$database,
			qq{SELECT count(*) = 2 AND $old_partitions = 0 FROM "it's".rollups WHERE level = 'day'}
		),
		"$database: rollups appear, and the old partition goes"
	);
	is($node->safe_psql($database, q{SELECT pprof_total(pprof_query('{}', store => 'it''s'))}),
		3, "$database: nothing is lost");
}

ok($node->poll_query_until('postgres', "SELECT maintained_at IS NOT NULL FROM many_member_$_.upkeep"), "member $_ is maintained")
  for 1, 2;

# The job for the history is hourly, so its command is run here.
$node->safe_psql('postgres', q{SELECT command FROM cron.job WHERE jobname ~ '_history$' \gexec});
is( $node->safe_psql(
		'postgres', q{
		SELECT round(count(*), -1) FROM cron.job JOIN cron.job_run_details USING (jobid)
		WHERE jobname !~ '_history$' GROUP BY jobname ORDER BY jobname}
	),
	join("\n", 300, (100) x 5),
	"a store's job keeps its last hundred runs, and no other's are touched"
);
is(
	$node->safe_psql(
		'postgres',
		q{SELECT cron.unschedule('other') AND pprof_unschedule('many'); SELECT pprof_unschedule('it''s'); SELECT pprof_unschedule('it''s');
		  SELECT count(*) FROM cron.job}
	),
	"t\nt\nf\n2",
	'unscheduling removes its own job'
);

$node->safe_psql('postgres', join '', 'SELECT pprof_create_store();',
	(slurp_file('docs/running.md') . slurp_file('docs/slowdowns.md')) =~ /^```sql cron\n(.*?)^```/msg);
is($node->safe_psql('postgres', 'SELECT count(*) FROM cron.job'), 4, "the manual's two jobs");

# The cookbook's job is weekly, so its command is run here.
my $cookbook = slurp_file('docs/cookbook.md');
$node->safe_psql('postgres', join '', $cookbook =~ /^(CREATE MATERIALIZED VIEW.*?;)/ms, $cookbook =~ /^```sql cron\n(.*?)^```/ms);
$node->safe_psql(
	'postgres', q{
	SELECT pprof_ingest(pprof_from_folded('a 3600', 'cpu', 'seconds'), '{}', now() - interval '1 hour');
	SELECT command FROM cron.job WHERE jobname = 'weekly' \gexec});
is($node->safe_psql('postgres', 'SELECT round(sum(core_hours)) FROM weekly'), 1, "the cookbook's job refreshes its report");

done_testing();
