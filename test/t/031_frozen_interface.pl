# What the releases have promised to programs: SQL, flags and routes.
use strict;
use warnings;
use ClientTest qw(client);
use PostgreSQL::Test::Utils;
use PprofTest qw(start_node);
use ServerTest qw(start_server);
use Test::More;

my $node = start_node('frozen_interface');
local @ENV{qw(PGHOST PGPORT PGDATABASE)} = ($node->host, $node->port, 'postgres');

sub frozen { my ($pattern) = @_; return map { split /\n/, slurp_file($_) } glob "test/frozen/$pattern"; }

# The frozen lines that the queries no longer give.
sub missing
{
	my ($pattern, @queries) = @_;
	my %present = map { s/ +$//r => 1 } map { split /\n/, $node->safe_psql('postgres', slurp_file("test/frozen/$_")) } @queries;
	return [ grep { !$present{$_} } frozen($pattern) ];
}

$node->safe_psql('postgres', 'SELECT pprof_create_store()');
is_deeply(missing('interface-*.txt', 'interface.sql', 'tables.sql'), [], 'nothing in the interface has gone or changed');
is_deeply(missing('attributes-*.txt', 'attributes.sql'), [], 'nor has any function\'s volatility, strictness or parallel safety');

# Flags are checked before anything runs.  Each command stops at the last: diff at its value, the others at its name.
my %flags;
for (frozen('commands-*.txt'))
{
	my ($command, @words) = split;
	push @{ $flags{$command} }, map { s/^VALUE$/a=b/r } @words;
}
for my $command (sort keys %flags)
{
	like(
		client($command, @{ $flags{$command} }, qw(--fail-above x)),
		$command eq 'diff' ? qr/^2 (?!.*(has no option|invalid command line))/s : qr/^2 .*has no option --fail-above/,
		"$command has its flags");
}

my $server = start_server();
for (frozen('routes-*.txt'))
{
	my ($method, $path) = split;
	like($server->ask($path, $method eq 'POST' ? '{}' : undef, 'Content-Type' => 'application/json'), qr/^(200|400|422) /, $_);
}
is($server->stop, 0, 'the server ends well');

done_testing();
