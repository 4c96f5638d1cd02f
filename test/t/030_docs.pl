# Runs every SQL example of the manual, a page at a time, and compares the output that it shows.
use strict;
use warnings;
use PostgreSQL::Test::Utils;
use PprofTest qw(start_node load_examples run);
use Test::More;

my $node = start_node('docs');
my $all_sql = '';
load_examples($node, 'postgres');
local @ENV{qw(PGHOST PGPORT PGDATABASE PGTZ)} = ($node->host, $node->port, 'page', 'UTC');

for my $page ('README.md', glob 'docs/*.md docs/*/*.md')
{
	my $text = slurp_file($page);

	$node->safe_psql('template1', 'DROP DATABASE IF EXISTS page; CREATE DATABASE page TEMPLATE postgres');
	while ($text =~ /^```sql\n(.*?)^```\n(?:\n```text\n(.*?)^```\n)?/msg)
	{
		my ($sql, $shown) = ($1, $2);
		my $name = "$page: " . (split /\n/, $sql)[0];

		$all_sql .= $sql;
		my ($status, $output, $errors) =
		  run(qw(psql -Xq -v ON_ERROR_STOP=1 -P footer=off), \($sql =~ s/^CREATE EXTENSION pprof;//mr));
		if (defined $shown) { is($output =~ s/ +$//mgr =~ s/\n+\z/\n/r, $shown, $name) or diag $errors }
		else { is($status, 0, $name) or diag $errors }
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
