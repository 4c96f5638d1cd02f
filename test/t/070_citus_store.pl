# The regression tests that have members give the same output on a Citus coordinator and two workers.
use strict;
use warnings;
use CitusTest qw(has_citus start_citus);
use PostgreSQL::Test::Utils;
use Test::More;

plan skip_all => 'Citus is not installed' unless has_citus();

my ($coordinator) = start_citus();
my @tests = qw(store_members store_member_changes store_member_handover store_member_reports store_properties
  pyroscope_exemplars);
my $diffs = "$ENV{TESTDIR}/tmp_check/citus/regression.diffs";

$coordinator->safe_psql('postgres', 'SET client_min_messages = error; DROP EXTENSION pprof;' . slurp_file('sql/setup.sql'));
command_ok(
	[   $ENV{PG_REGRESS}, '--bindir=', '--use-existing', '--dbname=postgres',
		'--host=' . $coordinator->host, '--port=' . $coordinator->port,
		'--inputdir=.', "--outputdir=$ENV{TESTDIR}/tmp_check/citus", @tests
	],
	"@tests");
diag slurp_file($diffs) if -e $diffs;
cmp_ok($coordinator->safe_psql('postgres', 'SELECT last_value FROM pg_dist_colocationid_seq'), '>', 5, 'their members were on workers');

done_testing();
