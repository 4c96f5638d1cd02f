# The regression scripts, the manual's examples and the client of release 1.0, run against this one.
# They may differ from what they gave then only as test/update/corrections.txt records.
use strict;
use warnings;
use File::Basename qw(basename);
use PostgreSQL::Test::Utils;
use PprofTest qw(start_node write_file run);
use Test::More;
use UpdateTest qw(release_directory);

my $release = release_directory();
my $node = start_node('scripts');
my $results = PostgreSQL::Test::Utils::tempdir;

# Each part of the file is a name, and then differences, each after its reason.
my %recorded = slurp_file('test/update/corrections.txt') =~ /^== (\S+)\n(.*?)(?=^== |\z)/msg;
for my $name (sort keys %recorded)
{
	unlike("\n$recorded{$name}", qr/(?:\A|\n)\n[-+]/, "$name: each recorded difference has a reason");
}

sub differs_as_recorded
{
	my ($name, $differences) = @_;

	return is($differences, (delete $recorded{$name} // '') =~ s/^(#.*)?\n//mgr, "$name differs only as recorded");
}

my @scripts = ('setup', grep { $_ ne 'setup' } map { basename($_, '.sql') } sort glob "$release/sql/*.sql");
run($ENV{PG_REGRESS}, '--bindir=', '--host=' . $node->host, '--port=' . $node->port, "--inputdir=$release",
	"--outputdir=$results", '--encoding=UTF8', '--no-locale', @scripts);
for my $script (@scripts)
{
	my (undef, $differences, $messages) = run(
		'diff', '--unchanged-line-format=', '--old-line-format=-%L', '--new-line-format=+%L',
		"$release/expected/$script.out", "$results/results/$script.out");
	differs_as_recorded("sql/$script.sql", $messages . $differences);
}

# These run as they did in the release: in its directory, with its modules and its pgpprof.
# Taking Go for old leaves out only a build with -pgo, which takes a minute and does not use the client.
# On a busy machine, Go's preemption would take the place of the function that a scrape expects on top.
local $ENV{GODEBUG} = 'asyncpreemptoff=1';
for my $test (qw(030_docs 020_client 021_scrape))
{
	my $scratch = "$release/tmp_check";
	my $program = write_file("$test.pl",
		"use PprofTest (); BEGIN { *PprofTest::go_is_old = sub { 1 } }\n#line 1\n" . slurp_file("$release/test/t/$test.pl"));
	local @ENV{qw(TESTDIR TESTDATADIR TESTLOGDIR PATH)} = ($release, $scratch, "$scratch/log", "$release:$ENV{PATH}");
	my (undef, $output, $messages) =
	  run('env', '-C', $release, $^X, '-Itest/lib', map({ "-I$_" } grep { m{^/} } @INC), $program);

	like($output, qr/^ok .*^1\.\.\d+$/ms, "$test.pl runs to its end") or diag $messages;
	differs_as_recorded("test/t/$test.pl", join '', map { "-$_\n" } $output =~ /^not ok \d+ - (.*)/mg) or diag $messages;
}
is_deeply([ keys %recorded ], [], 'nothing else is recorded');

done_testing();
