# Does on loopback what the containers of examples/docker and examples/kubernetes do.
package ContainerTest;

use strict;
use warnings;
use ClientTest qw(wait_for);
use Exporter qw(import);
use MIME::Base64 qw(encode_base64);
use PostgreSQL::Test::Cluster;
use PostgreSQL::Test::Utils;
use PprofTest qw(run);
use ServerTest qw(start_listening);
use Test::More;

our @EXPORT_OK = qw(new_passwords start_postgres start_client check_serve check_scraped);

sub new_passwords
{
	return (run("$ENV{TESTDIR}/examples/docker/passwords"))[1] =~ /^(\w+)=(.*)$/mg;
}

# Takes the container's variables and its probe, and follows the image's entry point.
sub start_postgres
{
	my ($variables, $probe) = @_;
	my $node = PostgreSQL::Test::Cluster->new('container');
	my ($initdb_flag) = slurp_file("$ENV{TESTDIR}/examples/docker/Dockerfile") =~ /^ENV POSTGRES_INITDB_ARGS=(\S+)$/m;

	$node->init(extra => [ '--encoding=UTF8', '--no-locale', $initdb_flag ]);
	$node->start;
	$node->safe_psql('postgres', "CREATE DATABASE $variables->{POSTGRES_DB}");

	local %ENV = (%ENV, %$variables, PGPORT => $node->port);
	my ($status, undef, $messages) =
	  run(qw(psql -X -v ON_ERROR_STOP=1 -d), $node->connstr($variables->{POSTGRES_DB}), '-f', "$ENV{TESTDIR}/examples/docker/init.sql");
	is($status, 0, 'the init script runs') or diag $messages;
	isnt((run(@$probe))[0], 0, 'the probe fails until the real server starts');

	$node->append_conf('postgresql.conf', q{listen_addresses = '127.0.0.1'});
	$node->restart;
	ok(wait_for(sub { (run(@$probe))[0] == 0 }), 'and then passes');
	return $node;
}

# Takes the container's variables and its command, whose host and port become loopback's.
sub start_client
{
	my ($node, $variables, $program, @arguments) = @_;

	die "$program is not the client of the service postgres" if $program ne 'pgpprof' || $variables->{PGHOST} ne 'postgres';
	local %ENV = (%ENV, %$variables, PGHOST => '127.0.0.1', PGPORT => $node->port, no_proxy => '*');
	return start_listening(grep { $_ ne '--listen=0.0.0.0:4040' } @arguments);
}

sub check_serve
{
	my ($node, $server, %passwords) = @_;
	my %as = map { $_ => [ Authorization => 'Basic ' . encode_base64("$_:" . $passwords{ uc "${_}_PASSWORD" }, '') ] } qw(agent viewer);
	my @push = ('/ingest?name=pushed', 'main 1');
	my @query = ('LabelValues', '{"name": "service_name"}');

	like($server->ask(@push), qr/^401 /, 'a push needs a login');
	like($server->ask(@push, @{ $as{viewer} }), qr/^403 /, 'viewer may not push');
	is($server->ask(@push, Host => 'serve:4040', @{ $as{agent} }), '200 ', 'agent may');
	like($server->call(@query, @{ $as{agent} }), qr/^403 /, 'agent may not read');
	like($server->call(@query, @{ $as{viewer} }), qr/^200 .*"pushed"/, 'viewer may');
	ok(wait_for(sub { $node->safe_psql('profiles', q{SELECT _pprof.maintenance_is_overdue('profiles')}) eq 'f' && $server->metric('store_series') }),
		'serve maintains the store, and reads its health');
	is($server->stop, 0, 'serve stops cleanly');
	return;
}

sub check_scraped
{
	my ($node, $scraper, $service) = @_;

	ok(wait_for(sub { $node->safe_psql('profiles', "SELECT count(*) FROM profiles.profile_list WHERE service_name = '$service'") }),
		'scrape stores profiles')
	  or diag $scraper->messages;
	is($scraper->stop, 0, 'scrape stops cleanly');
	return;
}

1;
