# A store in use is spread over Citus workers, dumped, and restored on a plain server and on another cluster.
use strict;
use warnings;
use CitusTest qw(has_citus start_citus start_citus_node form_cluster);
use DistributionTest qw(distribute_in_use copy_store answers_of);
use PprofTest qw(start_node);
use Test::More;

plan skip_all => 'Citus is not installed' unless has_citus();

my ($coordinator, @workers) = start_citus();
my $traffic = distribute_in_use($coordinator);
my $placement = q{
	SELECT count(*) = (SELECT count(*) FROM profiles.members) FROM pg_dist_schema;
	SELECT sum(pg_relation_size(logicalrelid)) FROM pg_dist_partition};

is($coordinator->safe_psql('postgres', $placement), "t\n0", 'Citus has each member, and the coordinator none of their rows');

my $plain = start_node('plain');
my ($second, $worker) = form_cluster(map { start_citus_node($_) } qw(second worker3));
my $answers = answers_of($coordinator);

copy_store($coordinator, $plain, $second);
$_->stop for $coordinator, @workers;
is(answers_of($_), $answers, 'the copy on ' . $_->name . ' gives the same answers') for $plain, $second;
is($traffic->audit($plain, $second), '', 'both take further ingests');

$traffic->start($second);
my $members = $second->safe_psql('postgres', 'SELECT count(*) FROM profiles.members');
is(($second->psql('postgres', "SET ROLE keeper; CALL pprof_distribute_store($members)"))[2], '', 'members that are in use go to Citus');
is_deeply([ $traffic->faults ], [], 'nothing fails meanwhile, and no answer is wrong');
$traffic->stop;
is($traffic->audit($second), '', 'all that was acknowledged is there, once');
is($second->safe_psql('postgres', $placement), "t\n0", 'no copy of their rows stays behind');

$second->safe_psql('postgres', 'DROP SCHEMA profiles' . join('', map { ", profiles_member_$_" } 1 .. $members) . ' CASCADE');
is($worker->safe_psql('postgres', q{SELECT count(*) FROM pg_namespace WHERE nspname ~ '^profiles'}), 0, 'the store can be dropped');

done_testing();
