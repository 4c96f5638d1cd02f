# A store in use while Citus moves its members: to a new worker, and off an old one.
use strict;
use warnings;
use CitusTest qw(has_citus start_citus start_citus_node address_of add_worker worker_of);
use Session;
use Test::More;
use Traffic;

plan skip_all => 'Citus is not installed' unless has_citus();

my ($coordinator, @workers) = start_citus('citus.defer_shard_delete_interval = -1');

sub sql { my ($query) = @_; return $coordinator->safe_psql('postgres', $query); }

sub members_on
{
	my (@nodes) = @_;
	my $count = q{SELECT count(*) FROM citus_shards WHERE table_name::text LIKE '%.series' AND nodeport = };

	return join ' ', map { sql($count . $_->port) } @nodes;
}

sql(q{SELECT pprof_create_store(); CALL pprof_distribute_store(4)});
my $traffic = Traffic->new->start($coordinator);

# A query that is still on the old worker when Citus drops the member there fails, and is to be tried again.
sub check_traffic
{
	my ($name) = @_;
	return is_deeply([ grep { !/^query: ERROR:  40001/ } $traffic->faults ], [], $name);
}

push @workers, start_citus_node('worker3');
$workers[2]->safe_psql('postgres', 'DROP EXTENSION pprof');
add_worker($coordinator, $workers[2]);
sql(q{SELECT rebalance_table_shards(rebalance_strategy => 'by_shard_count', shard_transfer_mode => 'force_logical')});
is(members_on($workers[2]), 1, 'a new worker gets a member');
check_traffic('by logical replication, under traffic');

my $first = address_of($workers[0]);
sql("SELECT citus_drain_node($first, 'block_writes')");
is(members_on(@workers), '0 2 2', 'a worker is drained');
check_traffic('with block_writes, under traffic');

sql("SELECT citus_set_node_property($first, 'shouldhaveshards', true)");
sql(q{SELECT rebalance_table_shards(rebalance_strategy => 'by_shard_count', shard_transfer_mode => 'block_writes')});
is(members_on($workers[0]), 1, 'and gets a member again');
check_traffic('of which sessions may have plans from before');

sql("SELECT citus_drain_node($first); CALL citus_cleanup_orphaned_resources(); SELECT citus_remove_node($first)");
$workers[0]->stop;
check_traffic('it is drained by logical replication, and removed');

$traffic->stop;
sql('CALL pprof_maintain()');
is($traffic->audit($coordinator), '', 'all that was acknowledged is there, once');
is(sql('SELECT count(*) > 0 FROM profiles.rollups; SELECT problem, detail FROM profiles.problems'), 't', 'and maintenance is well');

sub move_sql
{
	my ($service) = @_;
	my $from = worker_of($service, $coordinator, @workers);
	my ($to) = grep { $_ != $from } @workers[ 1, 2 ];

	return sprintf q{SELECT citus_move_shard_placement(shardid, %s, %s, 'block_writes') FROM pg_dist_shard
		WHERE logicalrelid = format('profiles_member_%%s.series', _pprof.member_of_service('profiles', '%s'))::regclass},
	  address_of($from), address_of($to), $service;
}

sub ingest_sql { my ($frame) = @_; return qq{SELECT pprof_ingest(pprof_from_folded('$frame 1'), '{"service_name": "api", "__name__": "moved"}')}; }
sub until_blocked { return $coordinator->poll_query_until('postgres', q{SELECT count(*) > 0 FROM pg_locks WHERE NOT granted}); }

my ($writer, $reader, $mover) = map { Session->new($coordinator) } 1 .. 3;
my $query = q{SELECT pprof_total(pprof_query('moved{service_name="api"}'))};

$writer->ask('BEGIN;' . ingest_sql('a'));
$mover->send_sql(move_sql('api'));
ok(until_blocked(), 'a move waits for an ingest to commit');
$writer->ask('COMMIT');
$mover->answer;
is($reader->ask("BEGIN; PREPARE total AS $query; EXECUTE total; EXECUTE total"), "1\n1", 'and takes it along');

# The reader's transaction stays open.
$mover->ask('BEGIN;' . move_sql('api'));
$writer->send_sql(ingest_sql('b'));
ok(until_blocked(), 'an ingest waits for a move');
is($reader->ask('EXECUTE total'), 1, 'a query does not');
like(($coordinator->psql('postgres', 'CALL pprof_maintain()'))[2], qr/\A[^\n]*WARNING:  could not maintain member 3 [^\n]*\z/, 'nor maintenance');
$mover->ask('COMMIT');
is($writer->answer, 1, 'the ingest goes on');
is(sql('SELECT count(*) > 0 FROM pg_dist_cleanup'), 't', 'the old worker still has its copy');
is($reader->ask('EXECUTE total; COMMIT'), 2, 'which nothing writes or reads');

done_testing();
