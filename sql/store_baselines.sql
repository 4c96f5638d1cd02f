-- The store: the baselines of cumulative sources.
\pset format unaligned
\pset tuples_only on
\pset null NULL
SET TimeZone = UTC;
SELECT setseed(0.12);

-- A process whose samples grow, stand still, are omitted for a while, and start again.
CREATE TEMP TABLE seen (step int, stack text, labels text, objects bigint, space bigint);
DO $$
BEGIN
    CREATE TEMP TABLE process AS
    SELECT stack, labels, 0::bigint AS objects, 0::bigint AS space
    FROM unnest('{-, a, a;b, a;b;a, a;c@16, b@32;c@16, b@32;c@48;d, d;d;d}'::text[]) AS stack,
         unnest(ARRAY['', '{"bytes": 8}', '{"k": ["v", "w"]}']) AS labels;
    FOR step IN 1..90 LOOP
        UPDATE process SET objects = 0, space = 0 WHERE step IN (45, 50);
        UPDATE process SET objects = objects + 1, space = space + (random() * 20)::int WHERE random() < 0.3;
        INSERT INTO seen SELECT step, * FROM process
        WHERE objects > 0 AND (space > 25 OR random() < 0.85);
    END LOOP;
END $$;

-- The order of the sample types, and of a label's values, means nothing.
CREATE FUNCTION pg_temp.snapshot(at_step int) RETURNS pprof LANGUAGE sql AS $$
    SELECT CASE WHEN at_step % 2 = 0
        THEN p(coalesce(string_agg(concat_ws(' ', stack, objects, space, 1, labels), '|'), ''),
               'alloc_objects:count alloc_space:bytes inuse_space:bytes', at => at_step)
        ELSE p(coalesce(string_agg(concat_ws(' ', stack, 1, space, objects, replace(labels, '"v", "w"', '"w", "v"')), '|'), ''),
               'inuse_space:bytes alloc_space:bytes alloc_objects:count', at => at_step) END
    FROM seen WHERE step = at_step
$$;

-- The model: each sample's last values, which a restart forgets.
CREATE TEMP TABLE expected (step int, restarted boolean, stack text, labels text, objects bigint, space bigint);
DO $$
DECLARE
    restarted boolean;
BEGIN
    CREATE TEMP TABLE remembered AS SELECT * FROM seen WHERE step = 1;
    FOR n IN 2..90 LOOP
        restarted := (SELECT coalesce(sum(objects) FILTER (WHERE step = n), 0) < sum(objects) FILTER (WHERE step = n - 1)
                          OR coalesce(sum(space) FILTER (WHERE step = n), 0) < sum(space) FILTER (WHERE step = n - 1) FROM seen)
            OR EXISTS (SELECT FROM seen s JOIN remembered r USING (stack, labels)
                       WHERE s.step = n AND (s.objects < r.objects OR s.space < r.space));
        DELETE FROM remembered WHERE restarted;
        INSERT INTO expected
        SELECT n, restarted, stack, labels, s.objects - coalesce(r.objects, 0), s.space - coalesce(r.space, 0)
        FROM seen s LEFT JOIN remembered r USING (stack, labels) WHERE s.step = n;
        DELETE FROM remembered WHERE (stack, labels) IN (SELECT stack, labels FROM seen WHERE step = n);
        INSERT INTO remembered SELECT * FROM seen WHERE step = n;
    END LOOP;
END $$;

CALL fresh_store();
CREATE TEMP TABLE lengths (step int, entries bigint);
DO $$
BEGIN
    FOR step IN 1..90 LOOP
        PERFORM pprof_ingest(pg_temp.snapshot(step), '{}', t('-1 day') + step * interval '1 min', true);
        INSERT INTO lengths SELECT step, count(*) FROM profiles.baselines;
    END LOOP;
END $$;
CREATE FUNCTION pg_temp.column_of(profile pprof, sample_type text) RETURNS text LANGUAGE sql AS $$
    SELECT string_agg(line, ' | ' ORDER BY line)
    FROM pprof_samples(profile, sample_type), concat(stack, value, replace(labels::text, '"w", "v"', '"v", "w"')) AS line
$$;
SELECT count(*) AS deltas, count(*) FILTER (
    WHERE pg_temp.column_of(r.profile, 'alloc_space') = pg_temp.column_of(e.profile, 'alloc_space')
      AND pg_temp.column_of(r.profile, 'alloc_objects') = pg_temp.column_of(e.profile, 'alloc_objects')) AS as_modelled
FROM (SELECT step, p(string_agg(concat_ws(' ', stack, objects, space, labels), '|'), 'alloc_objects:count alloc_space:bytes') AS profile
      FROM expected GROUP BY step) AS e
     LEFT JOIN profiles.raw r ON r.at = t('-1 day') + step * interval '1 min';
SELECT restarts, (SELECT count(DISTINCT step) FROM expected WHERE restarted) FROM profiles.health;

-- The log starts again when it is full, and at a restart.
SELECT max(entries), array_agg(step ORDER BY step) FILTER (WHERE entries = 1) FROM lengths;
SELECT count(*) AS came_back FROM expected e
WHERE NOT restarted AND NOT EXISTS (SELECT FROM seen s WHERE (s.step + 1, s.stack, s.labels) = (e.step, e.stack, e.labels))
  AND objects < (SELECT objects FROM seen s WHERE (s.step, s.stack, s.labels) = (e.step, e.stack, e.labels));

-- Odd series give what the baselines of release 1.0 give, whenever they pass from the one kind to the other.
CREATE FUNCTION pg_temp.as_in_1_0(VARIADIC series pprof[]) RETURNS boolean LANGUAGE plpgsql AS $$
DECLARE
    old record;
    new record;
    omitted pprof;
    entries bytea[];
BEGIN
    FOR upgrade IN 2..cardinality(series) LOOP
        omitted := NULL;
        entries := '{}';
        FOR n IN 2..cardinality(series) LOOP
            old := _pprof.advance(series[n - 1], omitted, series[n], true);
            IF n >= upgrade THEN
                new := _pprof.advance_baseline(entries, CASE WHEN n = upgrade THEN series[n - 1] END, omitted, series[n], true);
                entries := entries[:new.place] || new.entry;
                IF (pprof_digest(new.delta), new.restarted) <> (pprof_digest(old.delta), old.restarted) THEN
                    RETURN false;
                END IF;
            END IF;
            omitted := old.still_omitted;
        END LOOP;
    END LOOP;
    RETURN true;
END $$;
SELECT pg_temp.as_in_1_0(VARIADIC array_agg(pg_temp.snapshot(step) ORDER BY step)) FROM generate_series(38, 52) AS step;
SELECT pg_temp.as_in_1_0(heap('a 1 1 | a 2 1 | x@7 1 0'), heap('a 4 0 | y@7 1 0 | x@7 1 0'), heap('a 4 0 | a 1 0 | z@7 2 0')) AS duplicates,
       pg_temp.as_in_1_0(heap('a 1 0 | b 0 0'), heap('a 2 0'), heap('a 9 0 | b -1 0')) AS forgotten,
       pg_temp.as_in_1_0(heap('a 1 0 | b 0 1'), heap('a 2 0'), heap('a 9 0 | b -1 0')) AS remembered,
       pg_temp.as_in_1_0(heap('a 1 0'), heap('a 1 0 | b 0 0'), heap('a 9 0 | b -1 0')) AS zero,
       pg_temp.as_in_1_0(heap(''), heap(''), heap('a 1 1'), heap('')) AS empty,
       pg_temp.as_in_1_0(heap('a 1 1'), p('a 5', 'alloc_space:bytes'), p('a 7', 'alloc_space:bytes')) AS other_types,
       pg_temp.as_in_1_0(heap('a -9223372036854775807 0'), heap('a -1 0'), heap('a 9223372036854775806 0')) AS extremes;
SELECT pg_temp.as_in_1_0(VARIADIC array_agg(pprof_import(convert_to(format(
    E'PeriodType: space bytes\nPeriod: 1\nSamples:\nalloc_space/bytes\n %s: 1\nLocations\n 1: 0x4a M=1\nMappings\n1: 0x40/0x80/0x0 app %s\n',
    n, build), 'UTF8')) ORDER BY n)) AS builds
FROM unnest('{aa, aa, aa, bb, bb}'::text[]) WITH ORDINALITY AS t (build, n);

-- What is written follows what changed.
CALL fresh_store();
SELECT count(pprof_ingest(pprof_from_folded(stacks || E'\nmain;hot ' || hot, 'alloc_space', 'bytes'), '{}', t(step * interval '1 s'), true))
FROM (SELECT string_agg(format('main;%s %s', md5(n::text), n), E'\n') FROM generate_series(1, 2000) AS n) AS s (stacks),
     (VALUES (-3, 1), (-2, 1), (-1, 5)) AS t (step, hot);
SELECT place, length(entry) > 30000, length(entry) < 100 FROM profiles.baselines ORDER BY place;

-- Damage is an error: any changed byte, any cut, and a lost entry.
CREATE TEMP TABLE log AS
SELECT a.entry AS first, b.entry AS second, c.entry AS third
FROM _pprof.advance_baseline('{}', NULL, NULL, heap('a;b 1 1 {"k": "v"}'), true) AS a,
     _pprof.advance_baseline(ARRAY[a.entry], NULL, NULL, heap('a;b 2 1 {"k": "v"}'), true) AS b,
     _pprof.advance_baseline(ARRAY[a.entry, b.entry], NULL, NULL, heap('a;b 3 1 {"k": "v"}'), true) AS c;
CREATE FUNCTION pg_temp.replayed(VARIADIC entries bytea[]) RETURNS text
RETURN error_of(format('SELECT _pprof.advance_baseline(%L, NULL, NULL, heap(''a 1 1''), true)', entries));
SELECT DISTINCT left(pg_temp.replayed(damaged), 5)
FROM log, generate_series(1, length(first) - 1) AS n,
     unnest(ARRAY[set_byte(first, n, get_byte(first, n) # 1), substr(first, 1, n - 1)]) AS damaged;
SELECT pg_temp.replayed(VARIADIC entries)
FROM log, LATERAL (VALUES (ARRAY[first, second, third]), (ARRAY[first, third]), (ARRAY[second]), (ARRAY[set_byte(first, 0, 2)]),
                          (ARRAY[NULL::bytea])) AS t (entries);

-- Version 1 of an entry stays readable.
SELECT shown(delta) FROM _pprof.advance_baseline(ARRAY['\x01e88cedc30200020b616c6c6f635f73706163650562797465730b696e7573655f737061636505627974657302000000040401010101040461626b76020207070e0e00010000000000000200000000000101040404030400000101020202040202020808000001010800000101000000010100010102010104010100'::bytea], NULL, NULL, heap('a;b 5 1 {"k": "v"}'), true);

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
CALL pg_temp.send('c', 0, 3, 7);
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
SELECT count(*), cardinality(_pprof.baseline_entries('profiles', 3)) FROM profiles.baselines;
RESET ROLE;
DROP OWNED BY regress_baseline_reader;
DROP ROLE regress_baseline_reader;

-- In 1.0, a role dropped a baseline by updating its source.  It still can after the upgrade.
SET client_min_messages = warning;
DROP SCHEMA profiles CASCADE;
CREATE SCHEMA profiles;
SELECT _pprof.make_version_1('profiles'), _pprof.fill_version_1('profiles');
CREATE ROLE regress_baseline_deleter;
GRANT USAGE ON SCHEMA profiles TO regress_baseline_deleter;
GRANT SELECT, INSERT, UPDATE ON ALL TABLES IN SCHEMA profiles TO regress_baseline_deleter;
GRANT DELETE ON profiles.raw, profiles.rollups, profiles.snapshots, profiles.coverage TO regress_baseline_deleter;
SELECT pprof_upgrade_store('profiles');
CALL pg_temp.send('a', 1, 2, 3);
SET ROLE regress_baseline_deleter;
SELECT pprof_delete('{pod="a"}', NULL, NULL);
RESET ROLE;
SELECT count(*) FROM profiles.baselines;
DROP OWNED BY regress_baseline_deleter;
DROP ROLE regress_baseline_deleter;
