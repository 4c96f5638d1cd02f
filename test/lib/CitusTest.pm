# A Citus coordinator and its workers, for the tests that skip where Citus is not installed.
package CitusTest;

use strict;
use warnings;
use Exporter qw(import);
use PprofTest qw(start_node literal run);

our @EXPORT_OK = qw(has_citus start_citus_node address_of add_worker form_cluster start_citus worker_of);

sub has_citus
{
	my $sharedir = (run(qw(pg_config --sharedir)))[1] =~ s/\s+$//r;
	return -e "$sharedir/extension/citus.control";
}

# The nodes have only Unix sockets, so Citus needs no certificates.
sub start_citus_node
{
	my ($name, @settings) = @_;
	my $node = start_node(
		$name,
		'shared_preload_libraries = citus',
		'max_connections = 100',
		'max_prepared_transactions = 100',
		'max_worker_processes = 16',
		'wal_level = logical',
		'max_replication_slots = 10',
		'max_wal_senders = 10',
		'citus.enable_statistics_collection = off',
		q{citus.node_conninfo = 'sslmode=disable'},
		'citus.recover_2pc_interval = 500',
		'wal_retrieve_retry_interval = 100',
		@settings);

	$node->safe_psql('postgres',
		'ALTER SYSTEM SET citus.local_hostname = ' . literal($node->host) . '; SELECT pg_reload_conf(); CREATE EXTENSION citus');
	return $node;
}

# As arguments for Citus's functions.
sub address_of
{
	my ($node) = @_;
	return literal($node->host) . ', ' . $node->port;
}

sub add_worker
{
	my ($coordinator, $worker) = @_;
	return $coordinator->safe_psql('postgres', 'SELECT citus_add_node(' . address_of($worker) . ')');
}

sub form_cluster
{
	my ($coordinator, @workers) = @_;

	$coordinator->safe_psql('postgres', 'SELECT citus_set_coordinator_host(' . address_of($coordinator) . ')');
	add_worker($coordinator, $_) for @workers;
	return ($coordinator, @workers);
}

# The coordinator, and then two workers.
sub start_citus
{
	my (@settings) = @_;
	return form_cluster(map { start_citus_node($_, @settings) } qw(coordinator worker1 worker2));
}

# Which of the workers has a service of the store "profiles".
sub worker_of
{
	my ($service, $coordinator, @workers) = @_;
	my $port = $coordinator->safe_psql(
		'postgres', qq{
		SELECT nodeport FROM pg_dist_shard JOIN pg_dist_placement USING (shardid) JOIN pg_dist_node USING (groupid)
		WHERE logicalrelid = format('profiles_member_%s.series', _pprof.member_of_service('profiles', '$service'))::regclass});

	return (grep { $_->port == $port } @workers)[0];
}

1;
