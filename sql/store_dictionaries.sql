-- The store: what dictionaries keep, whom they tell, and what damage to packed rows does.
\pset format unaligned
\pset tuples_only on
\pset null NULL
SET TimeZone = UTC;
SET DateStyle = ISO;
SET IntervalStyle = postgres;
CALL fresh_store();
CREATE FUNCTION pg_temp.send(profile pprof, pod text, shift interval, service text DEFAULT 'shop') RETURNS bigint
RETURN pprof_ingest(profile, jsonb_build_object('service_name', service, 'pod', pod), t(shift));

-- A secret is 800 bytes of noise.  However a dictionary is compressed, one of under 700 bytes cannot hold it.
CREATE FUNCTION pg_temp.secret(seed text) RETURNS text
RETURN (SELECT string_agg(md5(seed || n), '') FROM generate_series(1, 50) AS n);
CREATE FUNCTION pg_temp.secretive() RETURNS pprof
RETURN pprof_from_raw(format(E'Doc: %s\nSamples:\ncpu/nanoseconds\n 4: 1\n  x%s:[x%s] guest:[yes]\nLocations\n 1: 0x11 M=1 %s %s.c:1:0 s=1(%s)\nMappings\n1: 0x10/0x20/0x0 /%s %s\n',
                             VARIADIC ARRAY(SELECT pg_temp.secret(n || '.') FROM generate_series(1, 8) AS n)));
CREATE FUNCTION pg_temp.has_secret() RETURNS boolean LANGUAGE sql AS $$
    SELECT bool_or(bytes >= 700) FROM (SELECT sum(length(concat(labels, names, stacks))) / 2 AS bytes FROM profiles.dictionary_parts GROUP BY dictionary_id) AS d $$;

-- What is deleted has left the dictionaries after the next maintenance, and late rows still find a place.
SELECT pg_temp.send(cpu('a 1'), 'a', '-2 days') + pg_temp.send(pg_temp.secretive(), 'b', '-2 days') + pg_temp.send(cpu('b 2'), 'b', '-2 days 00:01');
CALL pprof_maintain();
SELECT pg_temp.has_secret(), pprof_delete('{guest="yes"}', NULL, NULL);
CALL pprof_maintain();
SELECT pg_temp.has_secret(), shown(pprof_query('process_cpu')), pg_temp.send(cpu('c 3'), 'b', '-2 days 00:02');
CALL pprof_maintain();
SELECT pg_temp.has_secret(), shown(pprof_query('process_cpu')), unpacked_rows, last_problem FROM profiles.health;

-- That holds too for a dictionary which the rollup left earlier, when a late row changed it.
CALL fresh_store();
SELECT pg_temp.send(cpu('a 1'), 'a', '-2 days') + pg_temp.send(pg_temp.secretive(), 'b', '-2 days');
CALL pprof_maintain();
UPDATE profiles.settings SET raw_retention = '0';
CALL pprof_maintain();
SELECT pg_temp.send(cpu('b 2'), 'b', '-2 days 00:01');
CALL pprof_maintain();
SELECT pg_temp.has_secret(), pprof_delete('{pod="b"}', NULL, NULL);
CALL pprof_maintain();
SELECT pg_temp.has_secret(), shown(pprof_query('process_cpu'));

-- A dictionary goes with its last row.
UPDATE profiles.settings SET hourly_retention = '0', daily_retention = '0';
CALL pprof_maintain();
SELECT (SELECT count(*) FROM profiles.dictionaries), (SELECT count(*) FROM profiles.dictionary_parts), last_problem FROM profiles.health;

-- The views take writes to packed rows.  A changed row is a plain one until the next maintenance.
CALL fresh_store();
SELECT pg_temp.send(cpu('a 1'), 'a', '-2 days 00:01') + pg_temp.send(cpu('b 2'), 'b', '-2 days 00:02') + pg_temp.send(pg_temp.secretive(), 'c', '-2 days 00:03');
CALL pprof_maintain();
UPDATE profiles.raw SET profile = cpu('renamed 1') WHERE totals = '{1}' RETURNING shown(profile);
WITH changed AS (UPDATE profiles.rollups SET profile = cpu('renamed 1') WHERE totals = '{1}' RETURNING level) TABLE changed ORDER BY 1 DESC;
WITH gone AS (DELETE FROM profiles.raw WHERE totals = '{4}' RETURNING profile) SELECT profile = pg_temp.secretive() FROM gone;
DELETE FROM profiles.rollups WHERE totals = '{4}';
SELECT unpacked_rows, shown(pprof_query('process_cpu')), shown(pprof_query('process_cpu', t('-2 days 00:01'), t('-2 days 00:09'))) FROM profiles.health;
CALL pprof_maintain();
SELECT unpacked_rows, shown(pprof_query('process_cpu')), pg_temp.has_secret() FROM profiles.health;

-- A packed row's key is taken.  A second row that gets past the view holds up the packing of no other.
SELECT left(error_of(format('INSERT INTO profiles.%s TABLE profiles.%1$s', name)), 5) FROM unnest('{raw,rollups}'::text[]) AS name;
INSERT INTO profiles.raw_unpacked SELECT * FROM profiles.raw WHERE totals = '{1}';
SELECT pg_temp.send(cpu('d 8'), 'd', '-2 days 00:04');
\set VERBOSITY sqlstate
CALL pprof_maintain();
\set VERBOSITY default
SELECT shown(profile) FROM profiles.raw_unpacked;

-- A role under a policy gets its own series from a shared dictionary, and nothing of another, not even where its binary was loaded.
CALL fresh_store();
CREATE FUNCTION pg_temp.loaded_at(page text, name text) RETURNS pprof
RETURN pprof_from_raw(format(E'Comment: %2$s\nSamples:\ncpu/nanoseconds\n 1: 1\n  %2$s:[%2$s]\nLocations\n 1: 0x%1$s1 M=1 %2$s %2$s.c:1:0 s=1\n'
                             'Mappings\n1: 0x%1$s0/0x%1$sf/0x0 /app\n2: 0x%1$s00/0x%1$sff/0x0 /%2$s.so\n', page, name));
SELECT pg_temp.send(pg_temp.loaded_at('666', 'hidden'), 'hidden', '-2 days') + pg_temp.send(pg_temp.loaded_at('111', 'own'), 'own', '-2 days');
CALL pprof_maintain();
CREATE ROLE regress_tenant;
GRANT USAGE ON SCHEMA profiles TO regress_tenant;
GRANT SELECT ON ALL TABLES IN SCHEMA profiles TO regress_tenant;
ALTER TABLE profiles.series ENABLE ROW LEVEL SECURITY;
CREATE POLICY own ON profiles.series USING (labels ->> 'pod' = 'own');
SELECT count(DISTINCT dictionary_id), min(dictionary_id) AS dictionary, min(series_id) AS series, min(snapshot_id) AS snapshot FROM profiles.raw_packed \gset
SET ROLE regress_tenant;
SELECT :count, pprof_to_raw(pprof_query('process_cpu', NULL, t('0'))) ~ 'hidden|666', shown(pprof_query('process_cpu')),
       ARRAY(SELECT label FROM pprof_query_flamegraph('process_cpu')), ARRAY(SELECT name FROM pprof_query_top('process_cpu')), ARRAY(SELECT pprof_label_names());
SELECT pprof_query('process_cpu{hidden="hidden"}'), (SELECT sum(value) FROM pprof_timeline('process_cpu', NULL, NULL, NULL, NULL, 'hidden'));
SELECT shown(profile), pprof_to_raw(profile) ~ 'hidden|666' FROM (SELECT profile FROM profiles.raw UNION ALL SELECT profile FROM profiles.rollups) AS r;
SELECT (SELECT count(*) FROM profiles.dictionaries), (SELECT count(*) FROM profiles.dictionary_parts), (SELECT count(*) FROM profiles.raw_packed),
       (SELECT count(*) FROM _pprof.dictionary_parts('profiles', :dictionary)), _pprof.unpack('profiles', 'raw', :series, :snapshot, t('-2 days'));
SELECT error_of(format($$SELECT _pprof.scrub('profiles', %s, samples) FROM profiles.raw_packed$$, :dictionary));
RESET ROLE;

-- Damage.  This cast skips the check that input makes.
CALL fresh_store();
DROP ROLE regress_tenant;
CREATE CAST (bytea AS _pprof.packed) WITHOUT FUNCTION;
CREATE FUNCTION pg_temp.flipped(value _pprof.packed, place int) RETURNS bytea
RETURN (SELECT set_byte(bytes, place % length(bytes), get_byte(bytes, place % length(bytes)) # 4) FROM decode(substr(value::text, 3), 'hex') AS bytes);
SELECT pg_temp.send(cpu('a 1 {"span_id": "s1"}'), 'a', '-2 days 00:01') + pg_temp.send(cpu('x 8 {"span_id": "s3"}'), 'a', '-2 days 00:01', 'other');
CALL pprof_maintain();
SELECT pg_temp.send(cpu('b 2 {"span_id": "s2"}'), 'b', '-2 days 00:02');
CALL pprof_maintain();

-- The SQLSTATEs of questions that between them read every value.  The damage is undone.
CREATE FUNCTION pg_temp.after(damage text) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
    outcome text;
BEGIN
    EXECUTE damage;
    outcome := error_of($q$SELECT pprof_query(s, t('-2 days 00:01'), t('-2 days 00:09')), pprof_query_tree(s, t('-2 days 00:01'), t('-2 days 00:09'))
                           FROM (VALUES ('process_cpu')) AS v (s)$q$);
    RAISE SQLSTATE 'UNDO0';
EXCEPTION WHEN SQLSTATE 'UNDO0' THEN
    RETURN outcome;
END $$;

-- A flipped bit is an error; in the first byte, it looks like a later version.
SELECT target, string_agg(DISTINCT left(pg_temp.after(format('UPDATE profiles.%s = pg_temp.flipped(%s, %s)::_pprof.packed',
                                                             target, split_part(target, ' ', 3), place)), 5), ' ')
FROM unnest('{raw_packed SET samples, raw_packed SET details, dictionary_parts SET labels, dictionary_parts SET names, dictionary_parts SET stacks}'::text[]) AS target,
     unnest('{0,1,5,6,9,20}'::int[]) AS place
GROUP BY 1 ORDER BY 1;
SELECT left(error_of(format('SELECT %L::_pprof.packed', pg_temp.flipped(samples, 9))), 5) FROM profiles.raw_packed LIMIT 1;

-- So is a value that is missing, or in another's place.
SELECT split_part(pg_temp.after(damage), E'\n', 2) FROM unnest(ARRAY[
    'DELETE FROM profiles.dictionary_parts WHERE generation = 1 AND dictionary_id IN (SELECT dictionary_id FROM profiles.dictionary_parts WHERE generation = 2)',
    'DELETE FROM profiles.dictionary_parts WHERE generation = 2',
    'DELETE FROM profiles.dictionaries',
    'UPDATE profiles.dictionary_parts SET names = stacks',
    'UPDATE profiles.dictionary_parts a SET stacks = b.stacks FROM profiles.dictionary_parts b WHERE a.dictionary_id <> b.dictionary_id',
    'UPDATE profiles.raw_packed SET details = NULL',
    'UPDATE profiles.raw_packed a SET details = b.details FROM profiles.raw_packed b WHERE a.totals = ''{1}'' AND b.totals = ''{2}''',
    'UPDATE profiles.raw_packed a SET samples = b.samples FROM profiles.raw_packed b WHERE a.totals = ''{1}'' AND b.totals = ''{8}''']) AS damage;

-- The error says which row it was.
DO $$
DECLARE
    place text;
BEGIN
    UPDATE profiles.raw_packed SET samples = pg_temp.flipped(samples, 9)::_pprof.packed WHERE totals = '{2}';
    PERFORM pprof_query('process_cpu', t('-2 days 00:01'), t('-2 days 00:09'));
EXCEPTION WHEN data_corrupted THEN
    GET STACKED DIAGNOSTICS place = PG_EXCEPTION_CONTEXT;
    RAISE NOTICE '%', split_part(place, E'\n', 1) = (SELECT format('the row of series %s at %s', series_id, at)
                                                     FROM profiles.raw_packed WHERE totals = '{2}');
END $$;

-- A dictionary that has lost its last part grows no more, or the rows of that part would get the names of later ones.
DELETE FROM profiles.dictionary_parts WHERE generation = 2;
SELECT pg_temp.send(cpu('c 4 {"span_id": "s4"}'), 'c', '-2 days 00:03');
CALL pprof_maintain();
SELECT left(error_of($$SELECT pprof_query('process_cpu{pod="b"}')$$), 5), shown(pprof_query('process_cpu{pod="c"}'));

-- Damage holds up the rollups of its own source only, and deleting that source's rows gets rid of it.
UPDATE profiles.dictionary_parts SET labels = pg_temp.flipped(labels, 9)::_pprof.packed
WHERE dictionary_id = (SELECT dictionary_id FROM profiles.raw_packed WHERE totals = '{4}');
SELECT pg_temp.send(cpu('c 16'), 'c', '-2 days 00:04') + pg_temp.send(cpu('d 32'), 'd', '-2 days 00:04') + pg_temp.send(cpu('x 64'), 'a', '-2 days 00:04', 'other');
\set VERBOSITY sqlstate
CALL pprof_maintain();
\set VERBOSITY default
SELECT s.labels ->> 'pod' FROM profiles.snapshots JOIN profiles.sources s ON s.id = source_id WHERE NOT rolled_up;
SELECT pprof_delete('{pod=~"b|c"}', NULL, NULL);
CALL pprof_maintain();
SELECT shown(pprof_query('process_cpu')), unpacked_rows FROM profiles.health;

DROP FUNCTION pg_temp.flipped;
DROP CAST (bytea AS _pprof.packed);
SET client_min_messages = warning;
DROP SCHEMA profiles CASCADE;
