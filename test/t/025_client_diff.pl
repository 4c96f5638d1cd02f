# pgpprof top and diff, as an on-call engineer and a CI job use them.
use strict;
use warnings;
use JSON::PP qw(decode_json);
use PostgreSQL::Test::Utils;
use ClientTest qw(client);
use PprofTest qw(start_node example run peer);
use Test::More;

my $node = start_node('diff');
my $directory = PostgreSQL::Test::Utils::tempdir;
local @ENV{qw(PGHOST PGPORT PGDATABASE)} = ($node->host, $node->port, 'postgres');

sub sql { my ($query) = @_; return $node->safe_psql('postgres', $query); }
sub json { my (@arguments) = @_; return decode_json((run('pgpprof', @arguments, '--json'))[1]); }
sub names { my ($report) = @_; return join ' ', map { $_->{name} } @{ $report->{functions} }; }

# main calls render and parse, which takes its time on two lines.  The arguments are in milliseconds.
sub raw
{
	my ($render, $parse, $duration) = @_;
	my @nanoseconds = map { $_ * 1_000_000 } $render, 2000, $parse - 2000;

	return sprintf "%sSamples:\ncpu/nanoseconds\n%d: 2 1\n%d: 3 1\n%d: 4 1\nLocations\n"
	  . "1: 0x1 main main.go:1 s=0\n2: 0x2 render view.go:7 s=0\n3: 0x3 parse text.go:10 s=0\n4: 0x4 parse text.go:20 s=0\n",
	  $duration ? "Duration: ${duration}s\n" : '', @nanoseconds;
}

sub file
{
	my ($name, $contents) = @_;

	mkdir "$directory/$1" if $name =~ m{(.*)/};
	append_to_file("$directory/$name", $contents);
	return "$directory/$name";
}

sub colours
{
	my %colours = slurp_file("$directory/diff.svg") =~ /<title>(\w+)\n[^<]*<\/title><rect [^>]*fill="(#\w+)"/g;
	my %captions = slurp_file("$directory/diff.svg") =~ /<rect x=[^>]*fill="(#\w+)"\/><text[^>]*>([^<]*)/g;

	return join ', ', map { "$_ $captions{$colours{$_}}" } qw(parse render);
}

# Files, with no store: two runs of the old code against one of the new, in which parse grew.
file("main/$_", raw(2400, 2200, 10)) for 1, 2;
my $slower = file('branch/1', raw(2400, 5900, 20));
my @files = ('diff', '--files', "$directory/main", "$directory/branch");
my @draw = ('-o', "$directory/diff.svg");
{
	local $ENV{PGOPTIONS} = '-c default_transaction_read_only=on';
	is_deeply(
		[ run('pgpprof', @files, qw(--fail-above 5), @draw) ],
		[ 3, <<'TABLE', <<'MESSAGES' ], 'what grew is first, and the gate fails, with nothing written to the database');
  base flat        flat flat change    base cum         cum  cum change  function
      2.20s       5.90s      +3.70s       2.20s       5.90s      +3.70s  parse
          0           0           0       4.60s       8.30s      +3.70s  main
      2.40s       2.40s           0       2.40s       2.40s           0  render
TABLE
pgpprof: total cpu: 9.20s -> 8.30s; per profile: 4.60s -> 8.30s (+80.43%)
pgpprof: error: the cost grew by more than 5%
MESSAGES
}
is(colours(), 'parse doubled or new, render same', 'an unchanged function is drawn as the same');
like(client(@files, @draw), qr/^0 .*\(\+80\.43%\)\n.*hint: .*--absolute.*flat pts.* -23\.26  render/s,
	'shares stay the default, with the totals and a hint');
is(colours(), 'parse +25%, render &#8722;20%', 'and so does their picture');
is_deeply(
	json(@files, qw(--fail-above 81 --lines -n 1)),
	{
		sample_type => 'cpu', unit => 'nanoseconds', cost_unit => 'nanoseconds', per => 'profile',
		base => { total => 9.2e9, profiles => 2, cost => 4.6e9 },
		other => { total => 8.3e9, profiles => 1, cost => 8.3e9 },
		change_pct => 80.434783, failed => JSON::PP::false, change_unit => 'nanoseconds',
		functions => [
			{
				name => 'parse', file => 'text.go', line => 20, base_flat => 4e8, other_flat => 3.9e9,
				base_cum => 4e8, other_cum => 3.9e9, flat_change => 3.7e9, cum_change => 3.7e9
			}
		]
	},
	'--json and --lines'
);
like(client(@files, qw(--per second --fail-above 0)), qr/^0 .*per second: 460\.00ms -> 415\.00ms/, '--per second');
like(client(@files, qw(--base-work 200 --work 100 --fail-above 80)), qr/^3 .*of work: 46\.00ms -> 83\.00ms/, '--work');
like(client(@files, qw(--focus render --fail-above 0)), qr/^0 .*\(\+0\.00%\)/, 'the gate judges what is in focus');
like(client(@files, qw(--ignore view.go --fail-above 100)), qr/^3 .*\(\+168\.18%\)/, 'and not what is ignored');
like(client(@files, qw(--focus typo --fail-above 5)), qr/^1 .*no sample to judge/, 'nothing measured is no pass');
like(client('diff', '--files', "$directory/m*/[1]", $slower), qr/^0 .*cpu: 4\.60s -> 8\.30s/, 'a pattern');

my ($ten, $eleven, $other) = (file('ten', "a 30\n"), file('eleven', "a 33\n"), file('other', "a 30\nb\e[2J 1\n"));
like(client(qw(diff --files), $ten, $eleven, qw(--fail-above 10)), qr/^0 /, 'exactly the allowed growth passes');
like(client(qw(diff --files), $ten, $eleven, qw(--fail-above 9.99)), qr/^3 /, 'and more does not');
like(client(qw(diff --files), $ten, $other, qw(--focus ^b --fail-above 1000)), qr/^3 .* b\\x1b\[2J$/s, 'nor what is new');
like(client(qw(diff --files), $ten, $eleven, qw(--work 1000 --base-work 1000)), qr/3\.3e-02 +\+3\.0e-03  a$/, 'a small cost is not 0');
like(client(qw(diff --files), $ten, $eleven, qw(--per second)), qr/^1 .*how long/, '--per second needs durations');
like(client(qw(diff --files), $ten, $slower, qw(--fail-above 5)), qr/^1 .*no sample type "cpu/, 'types must agree');
like(client(qw(diff --files), $ten, $_), qr/^1 pgpprof: error: \Q$_\E: /, 'a bad file is named')
  for file('bad', "\x1f\x8bno"), "$directory/missing";
like(client(@files, qw(--sample-type none)), qr{^1 .*main/1: it has no sample type "none"}, 'as is one of another type');

# Where two functions grew, the one that did not has the largest change of share.
my @grown = ('diff', '--files', file('old', "same 50\na 25\nb 25\n"), file('new', "same 50\na 70\nb 60\n"));
is(names(json(@grown)), 'same a b', 'by share, an unchanged function can be first');
is(names(json(@grown, qw(--fail-above 5))), 'a b same', 'at a gate it is last');

# Recorded profiles, against go tool pprof.
my @recorded = example('cpu-*');
my $top = json(qw(top --files), "$ENV{TESTDIR}/examples/profiles/cpu-*", qw(--cum --focus deflate --ignore findMatch -n 0));
my %expected = reverse peer(qw(-top -unit=ns -nodefraction=0 -focus=deflate -ignore=findMatch), @recorded) =~
  /^ *\S+ +\S+% +\S+% +(\d+)ns +\S+% +(.*?)(?: \((?:partial-)?inline\))?$/mg;
my @cums = map { $_->{cum} } @{ $top->{functions} };
cmp_ok(scalar(@cums), '>', 5, 'there are functions in focus');
is_deeply({ map { $_->{name} => $_->{cum} } @{ $top->{functions} } }, \%expected, 'top has the figures of go tool pprof');
is_deeply(\@cums, [ sort { $b <=> $a } @cums ], 'by cum');

# Queries.  Their tables may have any name.
sql(q{CREATE TABLE given AS SELECT pprof_from_folded(E'a;b 5\nc 1') AS p; CREATE TABLE sides AS
	SELECT pprof_from_folded(E'a;b 7\na;d 2\nc 4') AS p FROM generate_series(1, 3)});
my @queries = ('diff', '--base-sql', 'TABLE given;', '--sql', 'TABLE sides -- three rows', '--absolute');
is(names(json(@queries)), 'c b d a', 'two queries');
is(names(json(@queries, '--cum')), 'a c b d', 'by cum');
is(json(qw(top --sql), 'SELECT p, 1 AS profile FROM sides')->{total}, 39, 'top merges the first column');
like(client(qw(top --sql), 'TABLE given LIMIT 0'), qr/^1 .*--sql gave no profile/, 'there must be one');
like(client(@queries, '--base-sql', 'TABLE given LIMIT 0'), qr/^1 .*--base-sql gave no profile/, 'on each side');

# A store: fifty stable pods and two slower canaries; and one pod, for twenty minutes and then five.
sql('SELECT pprof_create_store()');
my ($before, $after) = map { "pprof_from_raw('$_')" } raw(2400, 2200, 10), raw(2400, 5900, 10);
sql(qq{
	SELECT pprof_ingest(profile, jsonb_build_object('track', track, 'pod', pod::text), now() - interval '5 min')
	FROM (VALUES ('stable', 50, $before, 100), ('canary', 2, $after, 150)) AS t (track, pods, cpu, bytes),
	     generate_series(1, pods) AS pod,
	     unnest(ARRAY[cpu, pprof_from_folded('cache ' || bytes, 'inuse_space', 'bytes')]) AS profile;
	SELECT pprof_ingest(CASE WHEN age > 5 THEN $before ELSE $after END, '{"track": "one"}', now() - age * interval '1 min')
	FROM generate_series(1, 25) AS age;
	SELECT pprof_ingest(pprof_from_folded('a ' || count), jsonb_build_object('commit', commit, 'run', run))
	FROM (VALUES ('old', '1', 10), ('old', '2', 10), ('new', '1', 15)) AS t (commit, run, count)});
my @ranges = ('diff', 'process_cpu{track="one"}', qw(--since 5m55s --base 1h));
my @canaries = ('diff', 'process_cpu{track="canary"}', '--base-selector', 'process_cpu{track="stable"}');
for my $case ([ 'ranges of unequal length', @ranges ], [ 'two canaries against fifty pods', @canaries ])
{
	my ($name, @command) = @$case;

	unlink "$directory/diff.svg";
	like(
		client(@command, qw(--fail-above 50), @draw),
		qr/^3 .*per second: 460\.00ms -> 830\.00ms \(\+80\.43%\).*function\n[^\n]* \+370\.00ms  parse\n.* 0  render\n\z/s,
		$name
	);
	is(colours(), 'parse doubled or new, render same', "$name: the picture");
}
like(client(@canaries, qw(--absolute --lines --focus text.go -n 1)), qr/220\.00ms -> 590\.00ms.* parse text\.go:20\n\z/s,
	'the line at fault');
like(client(@canaries, qw(--per profile)), qr/^0 .*per profile: 4\.60s -> 8\.30s/, '--per profile');
like(client(@canaries, qw(--base 3h..2h)), qr/^1 .*no profile matches process_cpu\{track="stable"\}/, 'an empty base is named');
like(client(map({ s/process_cpu/memory/r } @canaries), qw(--fail-above 49)),
	qr/^3 .*per snapshot: 100\.00B -> 150\.00B/, "a gauge is one pod's");
like(client('diff', 'samples{commit="new"}', '--base-selector', 'samples{commit="old"}', qw(--fail-above 49)),
	qr/^3 .*20 -> 15; per profile: 10 -> 15/, 'profiles with no duration are counted');
like(client(@canaries, qw(--sample-type none)), qr/^1 .*sample type "none"/, 'an unknown sample type is named');
is(client('top', 'process_cpu{track="canary"}', qw(--cum --lines -n 2), @$_), <<'END', "top --cum --lines @$_")
0        flat       flat%         cum        cum%  function
          0       0.00%      16.60s     100.00%  main main.go:1
      7.80s      46.99%       7.80s      46.99%  parse text.go:20
END
  for [], [qw(--focus main)];

like(client(@$_), qr/^2 .*Try "pgpprof --help"/s, "usage: pgpprof @$_")
  for [qw(diff --files a)], [qw(diff --files a b c)], [qw(diff --files a b --since 1h)], [qw(diff --sql a)],
  [qw(diff --files a b --base 1h)], [qw(top a --sql b)], [qw(top a --fail-above 5)],
  map { [ qw(diff a --base 2h), @$_ ] } [qw(--fail-above nan)], [qw(--fail-above -1)], [qw(--per pod)], [qw(--work 1)],
  [qw(--work 0 --base-work 1)], [qw(-o -)];

# The picture's own function.
like(
	sql(q{SELECT pprof_diff_to_svg(pprof_from_folded('a 8'), pprof_from_folded(E'a 3\nb 1'), base_scale => 0.25)}),
	qr/scaled by 0\.25<.*Change in cost.*<title>a\n[^<]*base 2 samples\nchange \+50\.0%<.*<title>b\n[^<]*\nnew</s,
	'a tooltip has the scaled base'
);
like(($node->psql('postgres', "SELECT pprof_diff_to_svg(p, p, base_scale => $_) FROM given"))[2],
	qr/ERROR: .*base_scale/, "base_scale $_ is refused")
  for 0, -1, q{'NaN'}, 'NULL', '1e300';

done_testing();
