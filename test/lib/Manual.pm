# The examples and links in a manual's pages.
package Manual;

use strict;
use warnings;
use Exporter qw(import);
use File::Basename qw(dirname);
use PostgreSQL::Test::Utils;
use PprofTest qw(run);

our @EXPORT_OK = qw(pages_in sql_examples shell_commands run_example broken_links);

sub pages_in
{
	my ($directory) = @_;
	return "$directory/README.md", glob "$directory/docs/*.md $directory/docs/*/*.md";
}

# Each has its "sql", a "name", and the output that is "shown", if any is.  Blocks marked as "sql servers" count if
# their mark is given.
sub sql_examples
{
	my ($page, @marks) = @_;
	my $mark = join '|', '', map { " $_" } @marks;
	my $text = slurp_file($page);
	my @examples;

	while ($text =~ /^```sql(?:$mark)\n(.*?)^```\n(?:\n```text\n(.*?)^```\n)?/msg)
	{
		push @examples, { sql => $1, shown => $2 };
	}
	$_->{name} = ($page =~ s{^(\./|\Q$ENV{TESTDIR}\E/)}{}r) . ': ' . (split /\n/, $_->{sql})[0] for @examples;
	return @examples;
}

# The page's command lines, without prompts, comments and a last "&".
sub shell_commands
{
	my ($page) = @_;
	my $text = slurp_file($page);
	my @lines = map { split /\n/, s/\\\n\s*|(?<=\|)\n\s*/ /gr } $text =~ /^```sh\n(.*?)^```$/msg;

	push @lines, map { /^\$ (.*)/mg } $text =~ /^```console\n(.*?)^```$/msg;
	return map { s/\s+# .*//r =~ s/ &$//r } @lines;
}

# Gives the exit status, the output as the manual would show it, and the messages.
sub run_example
{
	my ($example) = @_;
	my ($status, $output, $errors) =
	  run(qw(psql -Xq -v ON_ERROR_STOP=1 -P footer=off), \($example->{sql} =~ s/^CREATE EXTENSION pprof;//mr));

	return ($status, $output =~ s/ +$//mgr =~ s/\n+\z/\n/r, $errors);
}

sub _prose
{
	my ($page) = @_;
	return slurp_file($page) =~ s/^```.*?^```$//msgr;
}

# A heading's anchor is as GitHub makes it: in lower case, without punctuation, and with hyphens for spaces.
sub _has_anchor
{
	my ($page, $anchor) = @_;
	return scalar grep { lc($_) =~ s/[^\w -]//gr =~ tr/ /-/r eq $anchor } _prose($page) =~ /^#+ (.*)/mg;
}

# The page's links to a file or a heading that does not exist.
sub broken_links
{
	my ($page) = @_;
	my @broken;

	for my $link (_prose($page) =~ /\]\((?!https?:)([^)]+)\)/g)
	{
		my ($path, $anchor) = split /#/, $link;
		my $target = $path eq '' ? $page : dirname($page) . "/$path";

		push @broken, $link if !-e $target || (defined $anchor && !_has_anchor($target, $anchor));
	}
	return @broken;
}

1;
