# A Citus coordinator and its workers, for the tests that skip where Citus is not installed.
package CitusTest;

use strict;
use warnings;
use Exporter qw(import);
use PprofTest qw(start_node literal run);

our @EXPORT_OK = qw(has_citus start_citus_node add_worker start_citus);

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
		@settings);

	$node->safe_psql('postgres',
		'ALTER SYSTEM SET citus.local_hostname = ' . literal($node->host) . '; SELECT pg_reload_conf(); CREATE EXTENSION citus');
	return $node;
}

sub add_worker
{
	my ($coordinator, $worker) = @_;
	return $coordinator->safe_psql('postgres', sprintf 'SELECT citus_add_node(%s, %d)', literal($worker->host), $worker->port);
}

# The coordinator, and then two workers.
sub start_citus
{
	my (@settings) = @_;
	my ($coordinator, @workers) = map { start_citus_node($_, @settings) } qw(coordinator worker1 worker2);

	$coordinator->safe_psql('postgres',
		sprintf 'SELECT citus_set_coordinator_host(%s, %d)', literal($coordinator->host), $coordinator->port);
	add_worker($coordinator, $_) for @workers;
	return ($coordinator, @workers);
}

1;
