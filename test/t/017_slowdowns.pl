# pprof_slowdowns on random halves: how often it cries wolf, and how often it finds a planted growth.
#
# The profiles are drawn from the examples' samples, or are the files cpu-* in the directory SLOWDOWN_CORPUS.
use strict;
use warnings;
use PprofTest qw(start_node load_examples literal);
use Test::More;

my $node = start_node('slowdowns');
my $corpus = $ENV{SLOWDOWN_CORPUS};
my $trials = $corpus ? 100 : 20;
my $files = literal(($corpus // '') . '/');

load_examples($node, 'postgres');

# A drawn profile has about 1,000 samples, and its load varies by up to a tenth either way.
my $originals = $corpus
  ? qq{
	SELECT row_number() OVER (ORDER BY name) AS n, pprof_merge_tree(pg_read_binary_file($files || name)::pprof) AS profile
	FROM pg_ls_dir($files) AS name WHERE name LIKE 'cpu-%' GROUP BY name}
  : q{
	WITH stacks AS (
		SELECT row_number() OVER (ORDER BY id, stack) AS place, array_to_string(stack, ';') AS stack
		FROM captures, pprof_samples(profile), generate_series(1, all_values[1]) WHERE kind = 'cpu'),
	draws AS (
		SELECT n, 1 + floor(random() * (SELECT count(*) FROM stacks))::bigint AS place, count(*)
		FROM (SELECT n, 900 + (200 * random())::int AS size FROM generate_series(1, 40) AS n) AS sizes, generate_series(1, size)
		GROUP BY 1, 2)
	SELECT n, pprof_set_duration(pprof_from_folded(string_agg(stack || ' ' || 4000000 * count, E'\n'), 'cpu', 'nanoseconds'), '3 s') AS profile
	FROM draws JOIN stacks USING (place) GROUP BY n};

$node->safe_psql(
	'postgres', qq{
	SET jit = off;
	SELECT setseed(0.5), pprof_create_store();
	CREATE TABLE originals AS $originals;
	CREATE TABLE whole AS SELECT pprof_merge_tree(profile) AS whole FROM originals;} . q{
	-- The largest functions below five shares, each with its heaviest stack.
	CREATE TABLE victims AS
	SELECT place, name, cum_pct,
	       (SELECT array_to_string(stack[:array_position(stack, name)], ';') FROM pprof_samples(whole)
	        WHERE name = ANY (stack) ORDER BY value DESC, stack LIMIT 1) AS stack
	FROM whole, unnest('{10, 7, 4, 1, 0.1}'::float8[]) WITH ORDINALITY AS t (share, place),
	     LATERAL (SELECT name, cum_pct FROM pprof_top(whole, 'cpu') WHERE cum_pct < share ORDER BY cum DESC, name LIMIT 1) AS f;

	-- A library's growth is also blamed on the own function that called it.
	ALTER TABLE victims ADD own_caller text;
	UPDATE victims SET own_caller = (SELECT name FROM pprof_top(pprof_attribute(pprof_from_folded(stack || ' 1'))) WHERE flat = 1);

	-- Each 4 ms of a profile brings 4 ms more in the victim with a chance of 2%, so the growth is as noisy as a real one.
	CREATE FUNCTION planted(profile pprof, stack text) RETURNS pprof
	RETURN pprof_set_duration(
		pprof_from_folded(pprof_to_folded(profile, 'cpu') || coalesce(E'\n' || stack || ' ' || (
			SELECT 4000000 * count(*) FROM generate_series(1, pprof_total(profile, 'cpu') / 4000000) WHERE random() < 0.02), ''),
			'cpu', 'nanoseconds'),
		pprof_duration(profile));
	SELECT count(pprof_ingest(planted(profile, stack), jsonb_build_object('victim', place::text, 'n', n::text),
	                          date_trunc('hour', now()) - interval '3 hours' + n * interval '3 s'))
	FROM originals, (SELECT place, stack FROM victims UNION ALL SELECT 0, NULL) AS v;
	CALL pprof_maintain();

	CREATE FUNCTION trial(victim bigint) RETURNS SETOF text BEGIN ATOMIC
		WITH halves AS (SELECT n, ntile(2) OVER (ORDER BY random()) AS half FROM originals)
		SELECT name FROM pprof_slowdowns(
			(SELECT format('{victim="0", n=~"%s"}', string_agg(n::text, '|')) FROM halves WHERE half = 1), '(,)', '(,)', NULL,
			(SELECT format('{victim="%s", n=~"%s"}', victim, string_agg(n::text, '|')) FROM halves WHERE half = 2));
	END}
);

my $alarms = $node->safe_psql(
	'postgres', qq{
	DO 'BEGIN PERFORM setseed(0.25); END';
	SELECT count(*) FROM generate_series(1, $trials) AS i WHERE EXISTS (SELECT FROM trial(0 * i))}
);
my @victims = map { [ split /\|/ ] } split /\n/, $node->safe_psql(
	'postgres', qq{
	DO 'BEGIN PERFORM setseed(0.75); END';
	SELECT count(*) FILTER (WHERE name = ANY (named)), count(*) FILTER (WHERE NOT named <@ ARRAY[name, 'total', own_caller]),
	       round(cum_pct::numeric, 1), name
	FROM victims, generate_series(1, $trials / 5) AS i, LATERAL (SELECT ARRAY(SELECT trial(place + 0 * i)) OFFSET 0) AS t (named)
	GROUP BY name, cum_pct ORDER BY cum_pct DESC}
);
my ($found, $strays) = (0, 0);

for my $victim (@victims)
{
	note "$victim->[3], $victim->[2]%: found $victim->[0] times, and another function $victim->[1] times";
	$found += $victim->[0];
	$strays += $victim->[1];
}
cmp_ok($alarms, '<=', 0.05 * $trials, "$alarms false alarms in $trials");
cmp_ok($found, '>=', 0.9 * $trials, "$found of $trials growths found");
cmp_ok($strays, '<=', 0.1 * $trials, "another function named in $strays of those");

done_testing();
