# Runs every SQL example of the manual, a page at a time, and compares the output that it shows.  Checks its links,
# and that it leaves out no function.
use strict;
use warnings;
use Manual qw(pages_in sql_examples run_example broken_links);
use PostgreSQL::Test::Utils;
use PprofTest qw(start_node load_examples);
use Test::More;

my $node = start_node('docs');
my $all_sql = '';
load_examples($node, 'postgres');
local @ENV{qw(PGHOST PGPORT PGDATABASE PGTZ)} = ($node->host, $node->port, 'page', 'UTC');

for my $page (pages_in('.'))
{
	$node->safe_psql('template1', 'DROP DATABASE IF EXISTS page; CREATE DATABASE page TEMPLATE postgres');
	for my $example (sql_examples($page))
	{
		my ($status, $output, $errors) = run_example($example);

		$all_sql .= $example->{sql};
		is("$status\n" . (defined $example->{shown} ? $output : ''), "0\n" . ($example->{shown} // ''), $example->{name}) or diag $errors;
	}
}

is(join(' ', broken_links($_)), '', "$_: its links lead somewhere") for pages_in('.'), 'CHANGELOG.md';

# The blocks marked "sql servers" and "sql cron" need more than this server, and have tests of their own.
my @without_example = grep { $all_sql !~ /\b$_\(/ } split /\n/, $node->safe_psql(
	'postgres', q{
	SELECT DISTINCT proname FROM pg_proc
	WHERE proname LIKE 'pprof\_%' AND proname !~ 'schedule' AND obj_description(oid) !~ '^(I/O|implementation|.* support$)'}
);
is("@without_example", '', 'every function has an example');

my $index = slurp_file('docs/function-index.md');
my %is_indexed = map { $_ => 1 } $index =~ /\[`([^`]+)`\]/g, $index =~ /`(pprof_\w+)`/g;
my %is_public = map { $_ => 1 } split /\n/, $node->safe_psql(
	'postgres', q{
	DO 'BEGIN PERFORM pprof_create_store(); END';
	SELECT proname FROM pg_proc WHERE pronamespace = 'public'::regnamespace AND proname !~ '^_'
	UNION SELECT oprname FROM pg_operator WHERE oprnamespace = 'public'::regnamespace
	UNION SELECT viewname FROM pg_views WHERE schemaname = 'profiles' AND viewname !~ '^_'});
is(join(' ', grep { !$is_indexed{$_} } sort keys %is_public), '', 'the index has every public function, operator and view');
is(join(' ', grep { !$is_public{$_} } sort keys %is_indexed), '', 'and nothing else');

done_testing();
