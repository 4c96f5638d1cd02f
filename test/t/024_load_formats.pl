# pgpprof load with files that do not say what they count.
use strict;
use warnings;
use ClientTest qw(client);
use PprofTest qw(start_node write_file example);
use Test::More;

my $node = start_node('load_formats');
$node->safe_psql('postgres', 'SELECT pprof_create_store()');
local @ENV{qw(PGHOST PGPORT PGDATABASE)} = ($node->host, $node->port, 'postgres');

sub sql { my ($query) = @_; return $node->safe_psql('postgres', $query); }

sub timeline
{
	my ($selector) = @_;
	return sql("SELECT value, unit, rate FROM pprof_timeline('$selector', NULL, NULL, NULL)");
}

my $folded = write_file('app.folded', "main;work 1200\nmain 300\n");

like(client('load', @$_, $folded), qr/^2 /, "usage: @$_")
  for [qw(--rate 0)], [qw(--rate fast)], [qw(--rate 1 --unit ms)], [qw(--unit bytes)],
  [qw(--type memory --rate 5)], [qw(--duration 5)];
like(
	client(qw(load --format jpeg), $folded, $folded),
	qr/^1 [^\n]*unknown format "jpeg"\n[^\n]*folded[^\n]*\n\z/,
	'an unknown format is said once'
);

client(qw(load -l app=a --type process_cpu --rate 100 --duration 30s), $folded);
is(timeline('process_cpu{app="a"}'), '15000000000|nanoseconds|0.5', 'a rate and a duration give cores');
client(qw(load -l app=b --type process_cpu --rate 100), $folded);
is(timeline('process_cpu{app="b"}'), '15000000000|nanoseconds|', 'with no duration there is an amount, and no rate');
client(qw(load -l app=c --type wall --unit ms --duration 3s), $folded);
is(timeline('wall{app="c"}'), '1500|ms|0.5', 'a unit in place of a rate');
client(qw(load -l app=d --sample-type inuse_space --unit bytes), $folded);
is(timeline('memory{app="d"}'), '1500|bytes|', 'a sample type names the profile');

client(qw(load --table plain), example('cpu-000'));
client(qw(load --table told --rate 1 --duration 1h), example('cpu-000'));
is(sql('SELECT plain.profile = told.profile, told.labels FROM plain, told'), 't|{}', 'a file that says is left alone');

# Cumulative snapshots, a minute apart from the minute given.
my $start = time - 3600;

sub load_snapshots
{
	my ($app, $type, $minute, @stacks) = @_;
	my @paths;

	for my $stacks (@stacks)
	{
		push @paths, write_file("$app-$minute", $stacks =~ s/, /\n/gr);
		utime $start, $start + 60 * $minute++, $paths[-1] or die $!;
	}
	return client(qw(load --cumulative --type counters --unit bytes --sample-type), $type, '-l', "app=$app", @paths);
}
sub counted { my ($app) = @_; return sql(qq{SELECT pprof_total(pprof_query('counters{app="$app"}'))}); }

for my $case ([ large => 'a 100', 'a 5', 'a 110', 'a 6' ], [ small => 'a 5', 'a 100', 'a 6', 'a 110' ],
	[ unlike => 'a 9, b 1', 'a 1, b 9', 'a 10, b 1' ])
{
	my ($app, @stacks) = @$case;
	my $count = @stacks;

	like(load_snapshots($app, 'alloc_space', 0, @stacks),
		qr/^1 .*different processes.*--label instance=.* 0 stored, 0 with nothing new, $count failed/s, "two processes are refused: $app");
}
my @restart = ('a 10', 'a 20', 'a 30', 'a 15', 'a 25');
like(load_snapshots('one', 'alloc_space', 10, @restart), qr/^0 .* 4 stored/, 'a restart is not');
is(counted('one'), 45, 'and counts from zero');
like(load_snapshots('one', 'alloc_space', 10, @restart), qr/^0 [^\n]* 0 stored, 5 with nothing new/, 'the same again is nothing new');
like(load_snapshots('one', 'alloc_space', 0, 'a 1', 'a 2'), qr/^1 .*one-0: .*not stored.* 2 failed/s, 'older snapshots are refused');
like(load_snapshots('one', 'alloc_space', 14, 'a 26'), qr/^1 .*not stored.* 1 failed/s, 'as is another of the same time');

done_testing();
