# pgpprof load --time and --pattern.
use strict;
use warnings;
use ClientTest qw(client);
use File::Basename qw(dirname);
use File::Path qw(make_path);
use PostgreSQL::Test::Utils;
use PprofTest qw(start_node example);
use Test::More;

my $node = start_node('paths');
my $directory = PostgreSQL::Test::Utils::tempdir;

local @ENV{qw(PGHOST PGPORT PGDATABASE PGTZ)} = ($node->host, $node->port, 'postgres', 'Asia/Tokyo');

sub file
{
	my ($name, $contents) = @_;

	make_path(dirname("$directory/$name"));
	append_to_file("$directory/$name", $contents // "main 1\n");
	return "$directory/$name";
}

# What a load says, and then the times in UTC and the labels of what it has put in a table.
sub loaded
{
	my (@arguments) = @_;
	my $messages = client(qw(load --table t), @arguments);

	return $messages . $node->safe_psql('postgres',
		q{WITH gone AS (DELETE FROM t RETURNING *) SELECT taken_at AT TIME ZONE 'UTC', labels FROM gone ORDER BY 1, 2});
}

my $one = "0 pgpprof: 1 stored, 0 with nothing new, 0 failed\n";

is(loaded('--time', '2024-03-01 12:00', file('a')), "${one}2024-03-01 03:00:00|{}", "a time is in the session's zone");
like(loaded('--time', '2024-03-01T12:00Z', scalar example('cpu-*')), qr/^2024-03-01 12:00:00\|/m, "and replaces a profile's own");
my $profiles = join ',', map { qq({"sampleType": {"typeStrindex": 1, "unitStrindex": 2}, "timeUnixNano": "$_", "samples": [{"values": ["5"]}]}) }
  '1700000000000000000', '1700000090000000000';
like(
	loaded('--time', '2024-03-01T12:00Z',
		file('two.json', qq({"resourceProfiles": [{"scopeProfiles": [{"profiles": [$profiles]}]}],
		                     "dictionary": {"stringTable": ["", "off_cpu", "nanoseconds"], "stackTable": [{}]}}))),
	qr/12:00:00\|.*\n2024-03-01 12:01:30\|/, 'the profiles of one file keep their distance');

for my $case (
	[ '{service_name}/{pod}/cpu-%Y%m%d-%H%M%S.*', 'x/api/a-1/cpu-20240301-120005.txt', '2024-03-01 12:00:05|{"pod": "a-1", "service_name": "api"}' ],
	[ '{service_name}-{pod}_%s', 'api-7f-x_1709294400123', '2024-03-01 12:00:00.123|{"pod": "7f-x", "service_name": "api"}' ],
	[ '%Y/%m/%d/*', '2024/03/01/any', '2024-03-01 00:00:00|{}' ],
	[ '(%%)[+]%Y-%m-%dT%H:%M%z', '(%)[+]2024-03-01T12:00+01:00', '2024-03-01 11:00:00|{}' ])
{
	is(loaded('--pattern', $case->[0], file($case->[1])), $one . $case->[2], $case->[0]);
}
is(loaded(qw(--pattern {pod}.{zone}.%s --label zone=given --time 2020-01-01Z), file('a.b.1709294400')),
	$one . '2020-01-01 00:00:00|{"pod": "a", "zone": "given"}', 'options win over the pattern');

my $messages = loaded(qw(--pattern cpu-%Y%m%d), map { file("some/$_") } qw(cpu-20240301 cpu-20241301 xcpu-20240301));
like($messages, qr/xcpu-20240301: its path does not match/, 'a path that does not match is named');
like($messages, qr/cpu-20241301: .*out of range/, 'so is one with no such date');
like($messages, qr/\A1 .*1 stored, 0 with nothing new, 2 failed/s, 'and the others load');
is(loaded(qw(--pattern {pod}/%s), file('b/.//1709294400')), $one . '2024-03-01 12:00:00|{"pod": "b"}', '"." is no label');
like(loaded(qw(--pattern {pod}/%s), file('b/../1709294400')), qr/^1 .*does not match/, 'nor is ".."');
like(loaded('--pattern', $_->[0], "$directory/a"), qr/\A1 pgpprof: error: [^\n]*\Q$_->[1]\E(?!.*failed)/s, "the pattern $_->[0]")
  for [ '%q', 'cannot have "%q"' ], [ '{a', 'cannot have "{"' ], [ '*.gz', 'no label and no time' ], [ '%H%M', 'all of %Y' ];
like(loaded(qw(--time soon), "$directory/a"), qr/\A1 pgpprof: error: invalid input .*"soon"\n\z/, 'a bad time');

# Each pod's snapshots are a source of their own, and go in the order of the times in their paths.
$node->safe_psql('postgres', 'SELECT pprof_create_store()');
file("heap/$_->[0]/$_->[1]", "main $_->[2]\n") for [qw(a z-1709294400 10)], [qw(a y-1709294460 15)], [qw(b z-1709294430 100)], [qw(b y-1709294490 300)];
like(client(qw(load --cumulative --sample-type alloc_space --unit bytes --pattern {pod}/*-%s), "$directory/heap"), qr/^0 /, 'snapshots of two pods');
is($node->safe_psql('postgres', q{SELECT labels ->> 'pod', pprof_total(profile) FROM profiles.profile_list ORDER BY 1}),
	"a|5\nb|200", 'give the deltas of each');

done_testing();
