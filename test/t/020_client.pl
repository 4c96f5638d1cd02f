# pgpprof load, export, top and diff.
use strict;
use warnings;
use PostgreSQL::Test::Utils;
use ClientTest qw(client);
use PprofTest qw(start_node file_sql write_file example run peer);
use Test::More;
use IO::Compress::Gzip qw(gzip);

my $node = start_node('client');
$node->safe_psql('postgres', 'SELECT pprof_create_store()');
local @ENV{qw(PGHOST PGPORT PGDATABASE)} = ($node->host, $node->port, 'postgres');

sub sql { my ($query) = @_; return $node->safe_psql('postgres', $query); }

like(client('--help'), qr/^0 pgpprof moves.*Examples:/s, '--help');
is(client('--version'), "0 pgpprof 1.2\n", '--version');
like(client(@$_), qr/^2 .*Try "pgpprof --help"/s, "usage: pgpprof @$_")
  for [], ['frob'], ['load'], [qw(top a --once)], [qw(load -l x f)], [qw(diff a)],
  [qw(export a --format gif)], [qw(scrape ftp://x)], [qw(scrape 127.0.0.1 --connections 0)];
unlike(client('top', 'a', '-d', $_), qr/^0|hunter2/, 'no password in a message')
  for 'postgresql://me:hunter2@[bad/db', "host=$ENV{PGHOST} dbname=missing password=hunter2";

# A directory of every format, and one bad file.
my $directory = PostgreSQL::Test::Utils::tempdir;
my %files = (
	'a.folded' => "\xef\xbb\xbfmain;evil\e[2J 5\r\n",
	'b.txt' => "Samples:\nn/count\n 2: 1\nLocations\n 1: 0x1 f a:1 s=0\n",
	'c.perf' => "app 1 1.0: 7 cycles:\n\t1 f (a)\n",
	'bad.html' => '<html>502</html>',
	'.hidden' => 'no profile',
	'd.cpuprofile' => '{"nodes": [{"id": 1, "callFrame": {}}], "samples": [1], "timeDeltas": [1]}'
);
append_to_file("$directory/$_", $files{$_}) for keys %files;
mkdir "$directory/inner" or die $!;
gzip(\"main;zipped 15\n", "$directory/inner/e.gz") or die 'gzip';
utime 1e9, 1e9, "$directory/a.folded" or die $!;

like(
	client('load', '-l', "who=it's \"me\"\\", $directory, "$directory/missing"),
	qr/^1 .*missing: No such file.*bad\.html: invalid profile.*HTML.*5 stored, 0 with nothing new, 2 failed/s,
	'bad files are named, and the rest load'
);
is(
	sql(
		q{SELECT extract(epoch FROM "time")::int, labels ->> 'who' FROM profiles.profile_list WHERE total = 5}
	),
	"1000000000|it's \"me\"\\",
	'a file without a time gets its modification time, and labels stay text'
);
like(
	client('load', '-l', "who=it's \"me\"\\", $directory),
	qr/ 0 stored, 5 with nothing new/,
	'loading again stores nothing'
);
like(client(qw(load --type piped -), \'a 1'), qr/^0 .* 1 stored/, 'standard input');
like(
	client(qw(load --store nowhere), example('cpu-*')),
	qr/^1 [^\n]*"nowhere" does not exist\n[^\n]*hint[^\n]*\n\z/,
	'a missing store is said once'
);

like(client('load', example('heap-000')), qr/^1 .*--cumulative/s, 'snapshots must say what they are');
like(
	client(qw(load --cumulative), reverse example('heap-*')),
	qr/^0 .* 3 stored/,
	'and load in the order of their times'
);
is(
	sql(q{SELECT pprof_total(pprof_query('memory'), 'alloc_space')}),
	sql(
			'SELECT pprof_total('
		  . file_sql(example('heap-002'))
		  . '::pprof - '
		  . file_sql(example('heap-000'))
		  . q{, 'alloc_space')}
	),
	'as deltas'
);

sql('CREATE TABLE own (id serial, data pprof)');
for my $table ('"My; Table"', 'own')
{
	like(client('load', '--table', $table, example('cpu-*')), qr/^0 .* $_ stored/, "into $table: $_ stored")
	  for 8, 0;
}
is(sql(q{SELECT count(DISTINCT file), count(DISTINCT taken_at) FROM "My; Table"}),
	'8|8', 'a new table keeps names and times');

my @everything = qw(--since 1990-01-01);
is(client('top', 'samples', @everything), <<'END', 'top, with no control characters');
0        flat       flat%         cum        cum%  function
         15      75.00%          15      75.00%  zipped
          5      25.00%           5      25.00%  evil\x1b[2J
          0       0.00%          20     100.00%  main
END
like(
	client(qw(top memory -n 1 --sample-type alloc_space), @everything),
	qr/\n +\d+\.\d\d[MG]B .*\n\z/,
	'in real units'
);
sql(q{SELECT pprof_ingest(pprof_from_folded(E'a 1500000000\na;b 2000', 'wall', 'nanoseconds'), '{}')});
is(client(qw(top wall)), <<'END', 'each in the unit that suits it');
0        flat       flat%         cum        cum%  function
      1.50s     100.00%       1.50s     100.00%  a
     2.00us       0.00%      2.00us       0.00%  b
END
sql(
	q{SELECT pprof_ingest(pprof_from_folded(stacks, 'wait', unit), jsonb_build_object('__name__', name, 'pod', unit))
	FROM (VALUES ('converts', 'a 2', 'seconds'), ('converts', 'a 500', 'ms'),
	             ('apart', 'a 2', 'seconds'), ('apart', 'a 2048', 'bytes')) AS t (name, stacks, unit)}
);
like(client(qw(top converts)), qr/^0 .*\n +2\.50s /, 'units that differ are converted');
like(client(qw(top apart --sample-type wait)), qr/^0 .*\n +(2\.00s|2\.00kB) /, 'and never mixed up if they cannot be');
like(client(qw(top wall --sample-type none)), qr/^1 .*sample type "none"/, 'an unknown sample type is named');
like(client(qw(diff samples --since 1h --base 1990-01-01..2010-01-01)),
	qr/\n +5 +0 +-100.00 .* evil.*\n +0 +15 +\+100.00 .* zipped/, 'diff');
like(client(@$_), qr/^1 .*no profile matches/s, "$_->[0] of nothing")
  for [qw(top none)], [qw(export none)], [qw(diff samples --base 3h..2h)];

my $out = PostgreSQL::Test::Utils::tempdir;
my %start = (
	'a.svg' => '<svg',
	'a.folded' => 'main;evil',
	'a.json' => '{"$schema',
	'a.txt' => 'PeriodType',
	'a.pb.gz' => "\x1f\x8b"
);
for my $name (sort keys %start)
{
	client('export', 'samples', @everything, '-o', "$out/$name");
	like(slurp_file("$out/$name"), qr/^\Q$start{$name}/, "export to $name");
}
like(peer('-top', "$out/a.pb.gz"), qr/100% of 20 total/, 'go tool pprof opens it');
is(client(qw(export --format folded --sql), "SELECT pprof_agg('{x}', 2); "), "0 x 2\n", '--sql');
like(
	client(qw(export -o), "$out/a.svg", '--sql', 'SELECT data FROM own'),
	qr/^1 .*several/,
	'it must give one profile'
);
like(slurp_file("$out/a.svg"), qr/<\/svg>\z/, 'a failure leaves the old file');
is(scalar(grep { !/^\./ } slurp_dir($out)), 5, 'and no other');
like((run('script', '-qec', 'pgpprof export samples', '/dev/null'))[1],
	qr/is binary/, 'no binary on a terminal');
like(
	(run('script', '-qec', "pgpprof load $directory/b.txt", '/dev/null'))[1],
	qr/loading: 0 of 1 files/,
	'progress on a terminal'
);

done_testing();
