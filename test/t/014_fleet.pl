# Timelines and queries agree with the true cores and bytes of a simulated fleet.  FLEET_SEED plays another.
use strict;
use warnings;
use Fleet qw(play_fleet);
use PprofTest qw(start_node);
use Test::More;

my $node = start_node('fleet');
my ($truth, $turnover, $uploads) = play_fleet($ENV{FLEET_SEED} // 1);

sub copy_rows
{
	my ($table, @rows) = @_;
	return "COPY $table FROM STDIN;\n" . join('', map { join("\t", @$_) . "\n" } @rows) . "\\.\n";
}

$_->[3] = '\\\\x' . unpack 'H*', $_->[3] for @$uploads;
$node->safe_psql(
	'postgres', q{
	SELECT pprof_create_store();
	CREATE TABLE midnight AS SELECT date_trunc('day', now(), 'UTC') - interval '96 hours' AS midnight;
	CREATE FUNCTION t(seconds float8) RETURNS timestamptz STABLE RETURN (TABLE midnight) + seconds * interval '1 s';
	CREATE TABLE truth (minute int, labels jsonb, cpu float8, inuse_space float8, alloc_space float8);
	CREATE TABLE turnover (LIKE truth);
	CREATE TABLE uploads (n serial, is_late boolean, labels jsonb, at float8, profile bytea);
	}
	  . copy_rows('truth', @$truth)
	  . copy_rows('turnover', @$turnover)
	  . copy_rows('uploads (is_late, labels, at, profile)', @$uploads) . q{
	CREATE PROCEDURE upload(late boolean) LANGUAGE plpgsql AS $$
	DECLARE
		u uploads;
	BEGIN
		FOR u IN SELECT * FROM uploads WHERE is_late = late ORDER BY n LOOP
			PERFORM pprof_ingest(u.profile, u.labels, t(u.at), true);
			COMMIT;
		END LOOP;
	END $$;

	CREATE FUNCTION amount(type text, cpu float8, inuse_space float8, alloc_space float8) RETURNS float8 IMMUTABLE
	RETURN CASE type WHEN 'cpu' THEN cpu / 1e9 WHEN 'inuse_space' THEN inuse_space ELSE alloc_space END;

	-- In each step, the mean of what was used while the fleet ran: cores, bytes, or bytes a second.
	CREATE FUNCTION true_means(type text, since int, until int, step int, key text)
	RETURNS TABLE ("time" timestamptz, label text, mean float8) LANGUAGE sql AS $$
		WITH used AS (
			SELECT coalesce(floor(minute::float8 / step) * step, since) AS start, minute, coalesce(labels ->> key, '') AS label,
			       amount(type, cpu, inuse_space, alloc_space)
			FROM truth WHERE minute >= since AND minute < until)
		SELECT t(start), label, sum(amount) / seconds
		FROM used JOIN (SELECT start, 60 * count(DISTINCT minute) AS seconds FROM used GROUP BY 1) AS s USING (start)
		GROUP BY start, label, seconds $$;

	-- The worst error of a timeline, in percent of its step's truth.  A missing row is wrong by all that it should show.
	CREATE FUNCTION timeline_error(type text, since int, until int, step int, key text, less_turnover boolean DEFAULT false)
	RETURNS float8 LANGUAGE sql AS $$
		SELECT max(error) FROM (
			SELECT 100 * (abs(coalesce(answer, 0) - coalesce(mean, 0)) - coalesce(doubt, 0))
			       / coalesce(sum(mean) OVER (PARTITION BY "time"), 1e-9) AS error
			FROM true_means(type, since, until, step, key)
			     FULL JOIN (SELECT "time", coalesce(labels ->> key, '') AS label, CASE type WHEN 'inuse_space' THEN value ELSE rate END AS answer
			                FROM pprof_timeline(CASE type WHEN 'cpu' THEN 'process_cpu' ELSE 'memory' END, t(since), t(until),
			                                    step * interval '1 s', type, group_by => array_remove(ARRAY[key], NULL))) AS a USING ("time", label)
			     LEFT JOIN (SELECT t(floor(minute::float8 / step) * step) AS "time", sum(amount(type, cpu, inuse_space, alloc_space)) / step AS doubt
			                FROM turnover WHERE less_turnover GROUP BY 1) AS d USING ("time")) AS e $$;

	-- The error of a query for one label, in percent of that label's truth: mean bytes in use, or a counter's total.
	CREATE FUNCTION query_error(type text, since int, until int, key text, wanted text) RETURNS float8 LANGUAGE sql AS $$
		SELECT 100 * abs(coalesce(pprof_total(pprof_query(
		                     format('%s{%s="%s"}', CASE type WHEN 'cpu' THEN 'process_cpu' ELSE 'memory' END, key, wanted),
		                     t(since), t(until)), type), 0)
		                 / CASE type WHEN 'cpu' THEN sum(cpu) WHEN 'alloc_space' THEN sum(alloc_space)
		                             ELSE sum(inuse_space) / 60 / count(DISTINCT minute) END - 1)
		FROM truth WHERE minute >= since AND minute < until AND coalesce(labels ->> key, '') = wanted $$;

	CALL upload(late => false)}
);

# Ranges and steps are in seconds, and ranges from midnight.  Each level answers those that fit it.
my @days = ([ -86400, 86400, 86400 ], [ -86400, 86400, 'NULL' ]);
my @hours = (@days, [ -3600, 3600, 3600 ]);
my @minutes = (@hours, [ -3600, 3600, 600 ], [ -1740, 3600, 'NULL' ]);

sub agrees
{
	my ($database, $state, @ranges) = @_;
	my $ranges = join ', ', map { "($_->[0], $_->[1], $_->[2]::int)" } @ranges;
	my $worst = $node->safe_psql(
		$database, qq{
		WITH ranges (since, until, step) AS (VALUES $ranges), types AS (SELECT unnest('{cpu,inuse_space,alloc_space}'::text[]) AS type),
		errors (question, error, place) AS (
			SELECT 'timelines of ' || type, timeline_error(type, since, until, step, key), (since, until, step, key)::text
			FROM types, ranges, unnest('{NULL,version,endpoint}'::text[]) AS key
			UNION ALL
			SELECT 'queries of ' || type, query_error(type, since, least(until, since + step), key, wanted), (since, until, step, wanted)::text
			FROM types, ranges, (VALUES ('none', ''), ('zone', 'agents'), ('endpoint', 'write')) AS s (key, wanted)
			-- A total of CPU time is of the time that was profiled, and only the agents profile all of it.
			WHERE type <> 'cpu' OR wanted = 'agents')
		SELECT DISTINCT ON (question) question, round(error::numeric, 2), place FROM errors ORDER BY question, error DESC NULLS FIRST}
	);

	for (split /\n/, $worst)
	{
		my ($question, $error, $place) = split /\|/;
		ok($error ne '' && $error <= 2, "$state: $question are within 2%; the worst is $error%, at $place");
	}
	return;
}

# In a step of a few intervals, the unknown moment at which a pod starts or stops weighs more than 2%.
sub agrees_but_for_turnover
{
	my ($database, $state) = @_;
	my $worst = $node->safe_psql(
		$database, q{
		SELECT round(max(timeline_error(type, -3600, 3600, step, key, less_turnover => true))::numeric, 2)
		FROM unnest('{cpu,inuse_space,alloc_space}'::text[]) AS type, (VALUES (120, NULL), (300, 'version')) AS q (step, key)}
	);

	return ok($worst ne '' && $worst <= 2,
		"$state: short steps are within 2%, and an interval for each pod that starts or stops; the worst is $worst%");
}

$node->safe_psql('template1', 'CREATE DATABASE unrolled TEMPLATE postgres');
$node->safe_psql('unrolled', 'CALL upload(late => true)');
agrees('unrolled', 'raw rows', @minutes);
agrees_but_for_turnover('unrolled', 'raw rows');

$node->safe_psql('postgres', 'CALL pprof_maintain(); CALL upload(late => true)');
is($node->safe_psql('postgres', 'SELECT EXISTS (TABLE profiles.raw_packed), EXISTS (TABLE profiles.rollups_packed)'),
	't|t', 'maintenance has packed raw rows and rollups');
agrees('postgres', 'rollups and late rows', @minutes);
agrees_but_for_turnover('postgres', 'rollups and late rows');

$node->safe_psql('postgres', q{UPDATE profiles.settings SET raw_retention = '1 day'; CALL pprof_maintain()});
agrees('postgres', 'hours', @hours);

$node->safe_psql('postgres', q{UPDATE profiles.settings SET hourly_retention = '1 day'; CALL pprof_maintain()});
agrees('postgres', 'days', @days);
is(
	$node->safe_psql(
		'postgres', 'SELECT (SELECT count(*) FROM profiles.raw), array_agg(DISTINCT level), (SELECT last_problem FROM profiles.health) FROM profiles.rollups'),
	'0|{day}|',
	'which are all that is left'
);

done_testing();
