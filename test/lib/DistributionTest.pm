# What the tests of pprof_distribute_store share, on one server and on Citus.
package DistributionTest;

use strict;
use warnings;
use Exporter qw(import);
use PprofTest qw(run);
use Session;
use Test::More;
use Traffic;

our @EXPORT_OK = qw(distribute_in_use copy_store answers_of);

my $roles = 'CREATE ROLE keeper LOGIN; CREATE ROLE team; GRANT CREATE ON DATABASE postgres TO keeper';

my $calls = q{FROM pg_stat_activity WHERE query ~ '^CALL pprof_distribute'};

# Makes the store "profiles", of an owner who is no superuser, and gives it members.  Gives the traffic, stopped.
sub distribute_in_use
{
	my ($node) = @_;

	$node->safe_psql(
		'postgres', qq{
		$roles;
		SET ROLE keeper;
		SELECT pprof_create_store(), pprof_grant('team', 'read');
		ALTER TABLE profiles.series ENABLE ROW LEVEL SECURITY;
		CREATE POLICY own ON profiles.series USING (labels ->> 'service_name' = 'api')});
	my $traffic = Traffic->new->start($node);
	my ($obstacle, @callers) = map { Session->new($node) } 0 .. 3;
	my @wanted = (2, 2, 3);

	$obstacle->ask('BEGIN; CREATE SCHEMA profiles_member_2');
	$_->ask('SET ROLE keeper') for @callers;
	$callers[0]->send_sql('CALL pprof_distribute_store(2)');
	$node->poll_query_until('postgres', "SELECT count(*) = 1 $calls AND wait_event = 'transactionid'") or die;
	$node->safe_psql('postgres', "SELECT pg_cancel_backend(pid) $calls");
	like($callers[0]->answer, qr/\AERROR:  57014/, 'a call is cut short');
	is($node->safe_psql('postgres', 'SELECT number, is_open FROM profiles.members'), '1|f', 'and leaves a member that is not in use');

	$callers[$_]->send_sql("CALL pprof_distribute_store($wanted[$_])") for 0 .. $#callers;
	$node->poll_query_until('postgres', "SELECT count(*) = 3 $calls AND wait_event_type = 'Lock'") or die;
	$obstacle->ask('ROLLBACK');
	my @outcomes = map { ($_->answer =~ /(?:ERROR|WARNING):  (\w+)/)[0] // 'done' } @callers;
	my $members = $node->safe_psql('postgres', 'SELECT count(*) FROM profiles.members HAVING bool_and(is_open)');
	is_deeply(\@outcomes, [ map { $_ eq $members ? 'done' : '22023' } @wanted ], 'of calls at once, those for one number succeed');

	is_deeply([ $traffic->faults ], [], 'nothing fails meanwhile, and no answer is wrong');
	$traffic->stop;
	is($traffic->audit($node), '', 'all that was acknowledged is there, once');
	is($node->safe_psql('postgres', 'SELECT count(DISTINCT _pprof.member_of_id(id)) > 2 FROM profiles.series'), 't', 'in the store and in its members');
	is( $node->safe_psql('postgres', q{SET ROLE team; SELECT pprof_to_folded(pprof_query('plain'))}),
		$node->safe_psql('postgres', q{SELECT pprof_to_folded(pprof_query('plain{service_name="api"}'))}),
		'a reader under a policy sees its service, and no other');
	return $traffic;
}

# The dump leaves out Citus.
sub copy_store
{
	my ($from, @copies) = @_;
	my ($status, $dump, $messages) = run(qw(pg_dump --extension pprof -d), $from->connstr('postgres'));

	is("$status $messages", '0 ', 'pg_dump has no complaint');
	$_->safe_psql('postgres', "$roles;\n$dump") for @copies;
	return;
}

sub answers_of
{
	my ($node) = @_;
	my $queries = q{
		SELECT type, pprof_digest(pprof_query(type)) FROM unnest('{plain, memory, process_cpu}'::text[]) AS type;
		SELECT series_id, at, totals FROM profiles.raw ORDER BY 1, 2;
		SELECT series_id, level, bucket, totals FROM profiles.rollups ORDER BY 1, 2, 3;};

	return $node->safe_psql('postgres', "$queries SET ROLE team; $queries");
}

1;
