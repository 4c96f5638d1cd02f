# Runs every SQL example of the manual, a page at a time, and compares the output that it shows.
use strict;
use warnings;
use Manual qw(pages_in sql_examples run_example);
use PostgreSQL::Test::Utils;
use PprofTest qw(start_node load_examples);
use Test::More;

my $node = start_node('docs');
my $all_sql = '';
load_examples($node, 'postgres');
local @ENV{qw(PGHOST PGPORT PGDATABASE PGTZ)} = ($node->host, $node->port, 'page', 'UTC');

for my $page (pages_in('.'))
{
	my $text = slurp_file($page);

	$node->safe_psql('template1', 'DROP DATABASE IF EXISTS page; CREATE DATABASE page TEMPLATE postgres');
	for my $example (sql_examples($page))
	{
		my ($status, $output, $errors) = run_example($example);

		$all_sql .= $example->{sql};
		is("$status\n" . (defined $example->{shown} ? $output : ''), "0\n" . ($example->{shown} // ''), $example->{name}) or diag $errors;
	}
	for my $link ($text =~ /\]\((?!https?:|#)([^)#]+)/g)
	{
		ok(-e ($page =~ s{[^/]*$}{}r) . $link, "$page links to $link");
	}
}

# The blocks marked "sql servers" and "sql cron" need more than this server, and have tests of their own.
my @without_example = grep { $all_sql !~ /\b$_\(/ } split /\n/, $node->safe_psql(
	'postgres', q{
	SELECT DISTINCT proname FROM pg_proc
	WHERE proname LIKE 'pprof\_%' AND proname !~ 'schedule' AND obj_description(oid) !~ '^(I/O|implementation|.* support$)'}
);
is("@without_example", '', 'every function has an example');

done_testing();
