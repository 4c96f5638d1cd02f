-- The store: the baselines of cumulative sources.
\pset format unaligned
\pset tuples_only on
\pset null NULL
SET TimeZone = UTC;
SELECT setseed(0.12);

-- What each source's snapshots hold.  "objects" and "space" are counters, and "in_use" is a gauge.
CREATE TEMP TABLE seen (source text, step int, stack text, labels text, objects bigint, space bigint, in_use bigint);

-- A process whose samples grow, stand still, are omitted for a while, and start again.
DO $$
BEGIN
    CREATE TEMP TABLE process AS
    SELECT stack, labels, 0::bigint AS objects, 0::bigint AS space
    FROM unnest('{-, a, a;b, a;b;a, a;c@16, b@32;c@16, b@32;c@48;d, d;d;d}'::text[]) AS stack,
         unnest(ARRAY['', '{"bytes": 8}', '{"k": ["v", "w"]}']) AS labels;
    FOR step IN 1..90 LOOP
        UPDATE process SET objects = 0, space = 0 WHERE step IN (45, 50);
        UPDATE process SET objects = objects + 1, space = space + (random() * 20)::int WHERE random() < 0.3;
        INSERT INTO seen SELECT 'random', step, *, 1 FROM process
        WHERE objects > 0 AND (space > 25 OR random() < 0.85);
    END LOOP;
END $$;

-- Odd series, whose samples are a stack, its space and its in_use.
CREATE TEMP TABLE odd (source, snapshots) AS VALUES
    ('duplicates', ARRAY['a 1 1 | a 2 1 | x@7 1 0', 'a 4 0 | y@7 1 0 | x@7 1 0', 'a 4 0 | a 1 0 | z@7 3 0']),
    ('forgotten', ARRAY['a 1 0 | b 0 0', 'a 2 0', 'a 9 0 | b -1 0']),
    ('remembered', ARRAY['a 1 0 | b 0 1', 'a 2 0', 'a 9 0 | b -1 0']),
    ('zero', ARRAY['a 1 0', 'a 1 0 | b 0 0', 'a 9 0 | b -1 0']),
    ('empty', ARRAY['', '', 'a 1 1', '']),
    ('extremes', ARRAY['a -9223372036854775807 0', 'a -1 0', 'a 9223372036854775806 0']);
INSERT INTO seen
SELECT source, step, word[1], '', 0, word[2]::bigint, word[3]::bigint
FROM odd, unnest(snapshots) WITH ORDINALITY AS s (snapshot, step), string_to_table(snapshot, ' | ') AS sample, string_to_array(sample, ' ') AS word;
CREATE TEMP TABLE steps AS
SELECT source, step, t('-1 day') + step * interval '1 min' AS at
FROM (SELECT 'random', 90 UNION ALL SELECT source, cardinality(snapshots) FROM odd) AS s (source, last), generate_series(1, last) AS step;

-- The model.  A frame is known by its address if it has one, and samples that are alike add up.
ALTER TABLE seen ADD place text GENERATED ALWAYS AS (regexp_replace(stack, '\w+@', '@', 'g')) STORED;
CREATE TEMP TABLE sums AS
SELECT source, step, place, labels, sum(objects) AS objects, sum(space) AS space, sum(in_use) AS in_use FROM seen GROUP BY 1, 2, 3, 4;

-- A delta is each sample less its last values, which a restart forgets.  A restart is a counter that fell, in a sample
-- or in total.  A sample that is all zeros is remembered for one step only.  Of a first snapshot, only the gauge counts.
CREATE INDEX ON sums (step);
ANALYZE sums;
CREATE TEMP TABLE expected (LIKE sums);
CREATE TEMP TABLE remembered (LIKE sums);
ALTER TABLE steps ADD restarted boolean;
DO $$
BEGIN
    FOR n IN 1..90 LOOP
        UPDATE steps SET restarted = n > 1 AND (
            (SELECT coalesce(sum(objects) FILTER (WHERE step = n), 0) < coalesce(sum(objects) FILTER (WHERE step = n - 1), 0)
                 OR coalesce(sum(space) FILTER (WHERE step = n), 0) < coalesce(sum(space) FILTER (WHERE step = n - 1), 0)
             FROM sums WHERE source = steps.source AND step IN (n - 1, n))
            OR EXISTS (SELECT FROM sums s JOIN remembered r USING (source, place, labels)
                       WHERE source = steps.source AND s.step = n AND (s.objects < r.objects OR s.space < r.space)))
        WHERE step = n;
        DELETE FROM remembered WHERE source IN (SELECT source FROM steps WHERE step = n AND restarted);
        INSERT INTO expected
        SELECT source, n, place, labels, (n > 1)::int * (s.objects - coalesce(r.objects, 0)), (n > 1)::int * (s.space - coalesce(r.space, 0)), s.in_use
        FROM sums s LEFT JOIN remembered r USING (source, place, labels) WHERE s.step = n;
        DELETE FROM remembered
        WHERE (source, place, labels) IN (SELECT source, place, labels FROM sums WHERE step = n) OR (objects, space, in_use) = (0, 0, 0);
        INSERT INTO remembered SELECT * FROM sums WHERE step = n;
    END LOOP;
END $$;
SELECT source, count(*), array_agg(step ORDER BY step) FILTER (WHERE restarted) FROM steps GROUP BY 1 ORDER BY 1;

-- Some samples come back after a snapshot has omitted them.
SELECT count(*) FROM expected e JOIN sums s USING (source, step, place, labels)
WHERE e.objects < s.objects AND step > 1
  AND NOT EXISTS (SELECT FROM sums b WHERE (b.source, b.step + 1, b.place, b.labels) = (e.source, e.step, e.place, e.labels));

-- The order of the sample types, and of a label's values, means nothing.
CREATE FUNCTION pg_temp.snapshot(of_source text, at_step int) RETURNS pprof LANGUAGE sql AS $$
    SELECT CASE WHEN at_step % 2 = 0
        THEN p(coalesce(string_agg(concat_ws(' ', stack, objects, space, in_use, labels), '|'), ''),
               'alloc_objects:count alloc_space:bytes inuse_space:bytes', at => at_step)
        ELSE p(coalesce(string_agg(concat_ws(' ', stack, in_use, space, objects, replace(labels, '"v", "w"', '"w", "v"')), '|'), ''),
               'inuse_space:bytes alloc_space:bytes alloc_objects:count', at => at_step) END
    FROM seen WHERE source = of_source AND step = at_step
$$;
CALL fresh_store();
ALTER TABLE steps ADD entries bigint, ADD restarts bigint;
DO $$
DECLARE
    s steps;
BEGIN
    FOR s IN SELECT * FROM steps ORDER BY source, step LOOP
        PERFORM pprof_ingest(pg_temp.snapshot(s.source, s.step), jsonb_build_object('pod', s.source), s.at, true);
        UPDATE steps SET (entries, restarts) = (
            SELECT count(*), min(o.restarts) FROM profiles.baselines JOIN profiles.sources o ON id = source_id WHERE labels ->> 'pod' = s.source)
        WHERE source = s.source AND step = s.step;
    END LOOP;
END $$;

-- The store has the model's values at each step, and sees the same restarts.
CREATE TEMP TABLE places AS SELECT DISTINCT source, string_to_array(regexp_replace(stack, '@\d+|-', '', 'g'), ';') AS stack, place FROM seen;
CREATE TEMP TABLE stored AS
SELECT source, at, type, place, replace(coalesce(nullif(labels, '{}')::text, ''), '"w", "v"', '"v", "w"') AS labels, value
FROM (SELECT labels ->> 'pod', "time", profile FROM profiles.profile_list) AS l (source, at, profile)
     CROSS JOIN unnest('{alloc_objects, alloc_space, inuse_space}'::text[]) AS type
     CROSS JOIN pprof_samples(profile, type) LEFT JOIN places USING (source, stack);
CREATE INDEX ON stored (at);
SELECT compared(format('%s of %s at step %s', type, source, step),
                ARRAY(SELECT concat_ws(' ', place, labels, value) FROM stored s
                      WHERE (s.source, s.at, s.type) = (steps.source, steps.at, t.type) AND value IS DISTINCT FROM 0 ORDER BY 1),
                ARRAY(SELECT concat_ws(' ', place, labels, value)
                      FROM expected e, LATERAL (SELECT (ARRAY[objects, space, in_use])[n]) AS v (value)
                      WHERE (e.source, e.step) = (steps.source, steps.step) AND value <> 0 ORDER BY 1))
FROM steps, unnest('{alloc_objects, alloc_space, inuse_space}'::text[]) WITH ORDINALITY AS t (type, n);
SELECT compared(format('%s at step %s', source, step), restarts, so_far)
FROM (SELECT *, sum(restarted::int) OVER (PARTITION BY source ORDER BY step) AS so_far FROM steps) AS s;
SELECT restarts FROM profiles.health;

-- The log starts again when it is full, and at a restart.
SELECT max(entries), array_agg(step ORDER BY step) FILTER (WHERE entries = 1) FROM steps WHERE source = 'random';

-- Other sample types have a baseline of their own.
CALL fresh_store();
SELECT count(pprof_ingest(profile, '{}', t('-1 day') + step * interval '1 min', true))
FROM unnest(ARRAY[heap('a 1 1'), p('a 5', 'alloc_space:bytes'), p('a 7', 'alloc_space:bytes'), heap('a 4 1')]) WITH ORDINALITY AS t (profile, step);
SELECT extract(minute FROM at), shown(profile) FROM profiles.raw ORDER BY at;

-- Another build is a restart, though no value fell.
CALL fresh_store();
SELECT count(pprof_ingest(pprof_from_raw(format(
    E'PeriodType: space bytes\nPeriod: 1\nSamples:\nalloc_space/bytes\n %s: 1\nLocations\n 1: 0x4a M=1\nMappings\n1: 0x40/0x80/0x0 app %s\n',
    step, build)), '{}', t('-1 day') + step * interval '1 min', true))
FROM unnest('{aa, aa, aa, bb, bb}'::text[]) WITH ORDINALITY AS t (build, step);
SELECT extract(minute FROM at), pprof_total(profile) FROM profiles.raw ORDER BY at;

-- What is written follows what changed.
CALL fresh_store();
SELECT count(pprof_ingest(pprof_from_folded(stacks || E'\nmain;hot ' || hot, 'alloc_space', 'bytes'), '{}', t(step * interval '1 s'), true))
FROM (SELECT string_agg(format('main;%s %s', md5(n::text), n), E'\n') FROM generate_series(1, 2000) AS n) AS s (stacks),
     (VALUES (-3, 1), (-2, 1), (-1, 5)) AS t (step, hot);
SELECT place, length(entry) > 30000, length(entry) < 100 FROM profiles.baselines ORDER BY place;

-- Damage is an error: any changed byte, any cut, and a lost entry.
CALL fresh_store();
CREATE TEMP SEQUENCE clock;
CREATE FUNCTION pg_temp.ingest(space int) RETURNS bigint
RETURN pprof_ingest(heap(format('a;b %s 1 {"k": "v"}', space)), '{}', t('-1 day') + nextval('clock') * interval '1 s', true);
SELECT count(pg_temp.ingest(space)) FROM generate_series(1, 3) AS space;
CREATE TEMP TABLE log AS
SELECT e[1] AS first, e[2] AS second, e[3] AS third FROM (SELECT array_agg(entry ORDER BY place) FROM profiles.baselines) AS b (e);

-- What a snapshot of 9 bytes stores after these entries, or its error.
CREATE FUNCTION pg_temp.replayed(VARIADIC entries bytea[]) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
    outcome text;
BEGIN
    DELETE FROM profiles.baselines;
    INSERT INTO profiles.baselines (source_id, place, entry) SELECT id, n - 1, entry FROM profiles.sources, unnest(entries) WITH ORDINALITY AS e (entry, n);
    outcome := error_of('SELECT pg_temp.ingest(9)');
    RETURN CASE outcome WHEN 'no error' THEN (SELECT shown(profile) FROM profiles.raw ORDER BY at DESC LIMIT 1) ELSE outcome END;
END $$;
SELECT compared(damaged::text, left(pg_temp.replayed(damaged), 5), 'XX001')
FROM log, generate_series(1, length(first) - 1) AS n,
     unnest(ARRAY[set_byte(first, n, get_byte(first, n) # 1), substr(first, 1, n - 1)]) AS damaged;
SELECT pg_temp.replayed(VARIADIC entries)
FROM log, LATERAL (VALUES (ARRAY[first, second, third]), (ARRAY[first, third]), (ARRAY[second]), (ARRAY[set_byte(first, 0, 2)])) AS t (entries);

-- Version 1 of an entry stays readable.  In this one, the process had allocated 1 byte.
SELECT pg_temp.replayed('\x01e88cedc30200020b616c6c6f635f73706163650562797465730b696e7573655f737061636505627974657302000000040401010101040461626b76020207070e0e00010000000000000200000000000101040404030400000101020202040202020808000001010800000101000000010100010102010104010100');

-- A delete drops a baseline if it matches the whole source, and its range holds the last snapshot.
CALL fresh_store();
CREATE PROCEDURE pg_temp.send(pod text, VARIADIC amounts int[]) LANGUAGE sql AS $$
    SELECT pprof_ingest(heap(format('a %s 1 {"k": "v"}', amount)), jsonb_build_object('pod', pod),
                        t('-1 day') + amount * interval '1 min', true)
    FROM unnest(amounts) AS amount
$$;
CREATE FUNCTION pg_temp.with_baselines() RETURNS text LANGUAGE sql AS $$
    SELECT string_agg(DISTINCT coalesce(labels ->> 'pod', 'orphan'), ' ')
    FROM profiles.baselines LEFT JOIN profiles.sources ON id = source_id
$$;
CALL pg_temp.send('a', 1, 2, 3);
CALL pg_temp.send('b', 1, 2, 3);
CALL pg_temp.send('c', 1, 2, 3);
SELECT pprof_delete('{pod="a"}', NULL, t('-1 day 3 min')), pprof_delete('{pod="b", k="v"}', NULL, NULL);
SELECT pg_temp.with_baselines();
SELECT pprof_delete('{pod="a"}', NULL, NULL), pprof_delete('{pod="c"}', t('-1 day 3 min'), NULL);
SELECT pg_temp.with_baselines();

-- What was deleted can be loaded again, but nothing from before what is left.
\set VERBOSITY terse
CALL pg_temp.send('c', 0, 3, 7);
\set VERBOSITY default
SELECT shown(pprof_query('{pod="c"}'));

-- A source that rules have renamed is not the one that was meant.
UPDATE profiles.settings SET rules = '[{"target_label": "pod", "replacement": "renamed"}]';
CALL pg_temp.send('d', 1, 2);
SELECT pprof_delete('{pod="d"}', NULL, NULL);
SELECT pg_temp.with_baselines();

-- An unused source stays while it has a baseline, and an idle baseline expires.
CALL pprof_maintain();
CALL pprof_maintain();
SELECT string_agg(labels ->> 'pod', ' ' ORDER BY id) FROM profiles.sources;
UPDATE profiles.sources SET baseline_arrived_at = now() - interval '16 days' WHERE labels ->> 'pod' = 'b';
CALL pprof_maintain();
SELECT string_agg(labels ->> 'pod', ' ' ORDER BY id), pg_temp.with_baselines() FROM profiles.sources;

-- A reader sees baselines until there is a policy on series.
CREATE ROLE regress_baseline_reader;
SELECT pprof_grant('regress_baseline_reader', 'read');
SET ROLE regress_baseline_reader;
SELECT count(*) FROM profiles.baselines;
RESET ROLE;
ALTER TABLE profiles.series ENABLE ROW LEVEL SECURITY;
CREATE POLICY everything ON profiles.series USING (true);
SET ROLE regress_baseline_reader;
SELECT count(*) FROM profiles.baselines;
RESET ROLE;
DROP OWNED BY regress_baseline_reader;
DROP ROLE regress_baseline_reader;
