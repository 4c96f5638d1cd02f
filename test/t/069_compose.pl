# Compose reads examples/docker/compose.yaml, and the services that it finds there run without containers.
use strict;
use warnings;
use ClientTest qw(start_service);
use ContainerTest qw(new_passwords start_postgres start_client check_serve check_scraped);
use JSON::PP qw(decode_json);
use PostgreSQL::Test::Utils;
use PprofTest qw(run write_file);
use Test::More;

my $compose = "$ENV{PPROF_TOOLS}/compose/bin/docker-compose";
plan skip_all => 'Compose is not installed' if !-x $compose;

# "config" needs no engine, and is shown none.
sub configuration
{
	my (%passwords) = @_;
	my $file = write_file('env', join '', map { "$_=$passwords{$_}\n" } keys %passwords);

	return run(qw(env -i), "HOME=$ENV{HOME}", "DOCKER_HOST=unix://$file.absent",
		$compose, '--env-file', $file, '--file', "$ENV{TESTDIR}/examples/docker/compose.yaml", qw(config --format json));
}

my %passwords = new_passwords();
my %others = new_passwords();
is(scalar keys %{ { map { $_ => 1 } values %passwords, values %others } }, 8, 'no two passwords are the same');
like((configuration(%passwords, $_ => ''))[2], qr/$_ is missing a value/, "$_ has no default") for sort keys %passwords;

my ($status, $json, $messages) = configuration(%passwords);
is("$status $messages", '0 ', 'the file is valid');
my %services = %{ decode_json($json)->{services} };
my ($postgres, $serve, $scrape) = @services{qw(postgres serve scrape)};

ok(-f "$postgres->{build}{context}/$postgres->{build}{dockerfile}", 'it builds the Dockerfile');
is(join(' ', map { "$_->{host_ip}:$_->{target}" } map { @{ $_->{ports} // [] } } values %services),
	'127.0.0.1:4040', 'it publishes only serve, on loopback');

my (undef, @probe) = @{ $postgres->{healthcheck}{test} };
my $node = start_postgres($postgres->{environment}, \@probe);
check_serve($node, start_client($node, $serve->{environment}, @{ $serve->{command} }), %passwords);

my ($mount) = @{ $scrape->{volumes} };
my $directory = PostgreSQL::Test::Utils::tempdir;
append_to_file("$directory/targets", slurp_file("$mount->{source}/targets"));
my $scraper = start_client($node, $scrape->{environment}, (map { s/\Q$mount->{target}/$directory/r } @{ $scrape->{command} }), '--interval=1s');
append_to_file("$directory/targets", start_service() . " service_name=scraped\n");
check_scraped($node, $scraper, 'scraped');

done_testing();
