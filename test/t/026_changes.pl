# pprof_changes on faults planted in a real Go service, and how often a sweep of unchanged services cries wolf.
#
# With FULL_SWEEPS set, there are 105 sweeps in place of 6.
use strict;
use warnings;
use PostgreSQL::Test::Utils;
use PprofTest qw(start_node literal run);
use Test::More;

my $node = start_node('changes');

sub sql { my ($query) = @_; return $node->safe_psql('postgres', $query); }

sql('SELECT pprof_create_store()');

my $directory = PostgreSQL::Test::Utils::tempdir();
my ($status, $change, $messages) =
  run('go', 'run', "$ENV{TESTDIR}/test/service/planted/main.go", $directory);

die "go run: $messages" if $status;
($change, $directory) = map { literal($_) } $change =~ s/\s+$//r, "$directory/";
sql(qq{
	SELECT count(pprof_ingest(pg_read_binary_file($directory || name)::pprof,
	                          jsonb_build_object('__name__', split_part(name, '-', 1), 'service_name', 'shop'),
	                          cumulative => name !~ 'cpu'))
	FROM (SELECT * FROM pg_ls_dir($directory) AS name ORDER BY 1) AS files});
for my $fault (
	[ 'process_cpu', 'cpu', 'main.validate', 'a regexp compiled on each call' ],
	[ 'mutex', 'delay', 'main.record', 'a contended lock' ],
	[ 'memory', 'inuse_space', 'main.remember', 'a leak that is most of the heap' ])
{
	my ($type, $sample_type, $culprit, $what) = @$fault;
	my $rows = sql(
		qq{
		SELECT name, called_from, round(change_pct), round(score)
		FROM pprof_changes('$type', tstzrange(NULL, $change), tstzrange($change, NULL), sample_type => '$sample_type')
		WHERE change_pct > 0 AND name IS NOT NULL});

	note $rows;
	like($rows, qr/^\Q$culprit|$culprit|\E/m, "$what is blamed on $culprit");
	unlike($rows, qr/^main\.(?:handle|serveRound)/m, '... and not on its callers');
}

# A service has 30 functions, and from 30 to 1,000 samples in a profile.  Its load varies by up to a tenth either
# way.  Each sweep compares two windows.  Only the service "worse" changes, and only after the first window.
my ($windows, $size) = ($ENV{FULL_SWEEPS} ? 15 : 4, 6);
sql(qq{
	SELECT setseed(0.5);
	CREATE TABLE windows AS
	SELECT n, tstzrange(at, at + interval '$size min') AS during
	FROM generate_series(0, $windows - 1) AS n, LATERAL (SELECT now() - interval '3 hours' + n * interval '$size min') AS t (at);
	SELECT count(pprof_ingest(pprof_set_duration(pprof_from_folded(samples, 'cpu', 'milliseconds'), '10 s'),
	                          jsonb_build_object('__name__', 'fleet', 'service_name', coalesce(nullif(service, 0)::text, 'worse')),
	                          (SELECT min(lower(during)) FROM windows) + minute * interval '1 min'))
	FROM generate_series(0, 100) AS service, generate_series(0, $windows * $size - 1) AS minute, LATERAL (
		SELECT string_agg(format('main;h%s;f%s %s', f % 5, f, 10 * count), E'\\n')
		FROM (SELECT CASE WHEN service = 0 AND minute >= $size AND random() < 0.2 THEN 0 ELSE floor(31 ^ random())::int END AS f, count(*)
		      FROM generate_series(1, (1000 * 0.03 ^ (service / 100.0) * (0.9 + 0.2 * random()))::int) GROUP BY 1) AS draws) AS p (samples)});
my ($alarms, $sweeps) = split /\|/, sql(
	q{
	SELECT count(*) FILTER (WHERE EXISTS (SELECT FROM pprof_changes('fleet{service_name!="worse"}', a.during, b.during))), count(*)
	FROM windows a JOIN windows b ON a.n < b.n});

cmp_ok($alarms, '<=', 0.05 * $sweeps, "$alarms of $sweeps sweeps of 100 unchanged services report anything");
is( sql(q{
	SELECT labels ->> 'service_name', name FROM windows a, windows b, pprof_changes('fleet', a.during, b.during)
	WHERE a.n = 0 AND b.n = 1 AND change_pct > 0}),
	'worse|f0',
	'one that changed is found among them');

done_testing();
