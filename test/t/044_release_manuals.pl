# The SQL examples in the manual of each release give what they gave with that release.
use strict;
use warnings;
use Manual qw(pages_in sql_examples run_example);
use PprofTest qw(load_examples);
use Test::More;
use UpdateTest qw(start_update_node create_database release_directory);

my $node = start_update_node('manuals');
local @ENV{qw(PGHOST PGPORT PGDATABASE PGTZ)} = ($node->host, $node->port, 'page', 'UTC');

# Each shard of a page is the page's own database.
sub examples_of
{
	my ($page) = @_;
	my @examples = sql_examples($page, 'servers');

	$_->{sql} =~ s/host '\w+', dbname '\w+'/host '$ENV{PGHOST}', port '$ENV{PGPORT}', dbname 'page'/g for @examples;
	return @examples;
}

# A page may make roles, which outlive its database.
sub run_page
{
	my ($page, $template) = @_;

	$node->safe_psql(
		'template1', qq{
		DROP DATABASE IF EXISTS page;
		SELECT 'DROP ROLE ' || oid::regrole FROM pg_roles WHERE oid >= 16384 \\gexec
		CREATE DATABASE page TEMPLATE $template});
	return map { [ run_example($_) ] } examples_of($page);
}

# What a release got wrong, and the right result.
my %CORRECTED = (
	# A pod that ran for 30 minutes was spread over its rollup's whole hour.
	"80 |    2\n 01:20:00 |    60 |  1.5\n" => "80 |  2.5\n 01:20:00 |    60 |    1\n",

	# A thread's first allocation sample weighed all its past.
	"23995256 | java/util/Arrays.copyOfRange\n" => " 8121816 | Workload.allocate\n");

sub corrected
{
	my ($output) = @_;

	$output =~ s/\Q$_/$CORRECTED{$_}/ for keys %CORRECTED;
	return $output;
}

load_examples($node, 'postgres');
for my $release (qw(1.0 1.1))
{
	my $template = create_database($node, 'release' . $release =~ tr/.//dr, $release);

	load_examples($node, $template);
	for my $page (grep { examples_of($_) } pages_in(release_directory($release)))
	{
		my @examples = examples_of($page);
		my @now = run_page($page, 'postgres');
		my @then = do { local $ENV{PATH} = release_directory($release) . ":$ENV{PATH}"; run_page($page, $template) };

		is("$now[$_][0]\n$now[$_][1]", corrected("0\n$then[$_][1]"), $examples[$_]{name}) or diag $now[$_][2] for 0 .. $#examples;
	}
}

done_testing();
