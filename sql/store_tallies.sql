\pset format unaligned
\pset tuples_only on
SET client_min_messages = warning;
CALL fresh_store();

-- Heap profiles, with a counter and a gauge, zeros, recursion, labels, and samples with no stack.  They are
-- drawn by a hash, since the order in which random() is called depends on the plan.
CREATE TEMP TABLE sent (service text, pod text, at timestamptz, stack text[], k text, alloc int, inuse int);
CREATE PROCEDURE pg_temp.send(service text, pod text, first interval, count int) LANGUAGE sql AS $$
    WITH new AS (
        INSERT INTO sent
        SELECT service, pod, t(first) + n * interval '20 min',
               ARRAY(SELECT ('{main, a/x, a/y, regexp, fmt}'::text[])[1 + get_byte(dice, depth) % 5]
                            || (ARRAY['.F', '.G', '.' || pod])[1 + get_byte(dice, 4 + depth) % 3]
                     FROM generate_series(1, (n + i) % 5) AS depth),
               ('{k1}'::text[])[get_byte(dice, 9) % 2], 8 * (get_byte(dice, 10) % 9), 3 * (get_byte(dice, 11) % 3 / 2)
        FROM generate_series(0, count - 1) AS n, generate_series(1, 4) AS i,
             sha256(convert_to(concat_ws(' ', service, pod, first, n, i), 'UTF8')) AS dice RETURNING *)
    SELECT pprof_ingest(pprof_set_duration(heap(samples), '20 min'), jsonb_build_object('service_name', service, 'pod', pod), at, false)
    FROM (SELECT at, string_agg(concat_ws(' ', coalesce(nullif(array_to_string(stack, ';'), ''), '-'), alloc, inuse,
                                          jsonb_strip_nulls(jsonb_build_object('k', k))), '|') FROM new GROUP BY at) AS p (at, samples) $$;

-- Hours as small as these get no tallies of their own accord.
CREATE PROCEDURE pg_temp.tally_hours() LANGUAGE sql AS $$
    UPDATE profiles.rollups_packed SET tally = NULL WHERE tally = 0;
    UPDATE profiles.dictionaries SET needs_tally = true;
    SELECT _pprof.tally_bucket('profiles', dictionary_id, level, bucket, 0) FROM _pprof.buckets_to_tally('profiles') $$;

CREATE FUNCTION pg_temp.answers(selector text DEFAULT 'memory') RETURNS jsonb LANGUAGE sql AS $$
    SELECT jsonb_object_agg(concat_ws(' ', sample_type, granularity, names, group_by, step, "time", labels, name),
                            flat * seconds + 1000 * cum * seconds)
    FROM (VALUES (NULL, NULL, '{service_name, __owner__}'::text[]), ('functions', NULL, '{}'), ('functions', 'x\.[FG]', '{pod}'),
                 ('packages', NULL, '{service_name}')) AS q (granularity, names, group_by),
         (VALUES ('alloc_space', interval '1 day'), ('inuse_space', NULL), ('alloc_space', '1 hour')) AS s (sample_type, step),
         pprof_usage(selector, t('-4 days'), t('0'), step, group_by, granularity, sample_type, names) $$;

-- What a role is answered while a table is empty.
CREATE FUNCTION pg_temp.answers_without(relation name, reader name, selector text DEFAULT 'memory', OUT answers jsonb)
LANGUAGE plpgsql AS $$
BEGIN
    EXECUTE format('DELETE FROM profiles.%I; SET LOCAL ROLE %I', relation, reader);
    answers := pg_temp.answers(selector);
    RAISE SQLSTATE 'UNDO0';
EXCEPTION WHEN SQLSTATE 'UNDO0' THEN
END $$;

-- Without dictionaries only tallies can answer, and without tallies only the plain sum.
CREATE FUNCTION pg_temp.differences(relation name DEFAULT 'dictionary_parts', reader name DEFAULT current_user, selector text DEFAULT 'memory')
RETURNS text LANGUAGE sql AS $$
    SELECT compared(key, got.value::numeric, plain.value::numeric, 1e-6 + 1e-9 * abs(plain.value::numeric))
    FROM jsonb_each(pg_temp.answers_without(relation, reader, selector)) AS got
         FULL JOIN jsonb_each(pg_temp.answers_without('tallies', reader, selector)) AS plain USING (key) $$;

-- And against what was sent.
CREATE FUNCTION pg_temp.differences_from_model() RETURNS text LANGUAGE sql AS $$
    SELECT compared(concat_ws(' ', service, name), (got.flat + 1000 * got.cum)::numeric, model.flat + 1000 * model.cum, 0.001)
    FROM (SELECT labels ->> 'service_name', coalesce(name, ''), flat * seconds, cum * seconds
          FROM pprof_usage('memory', t('-4 days'), t('0'), NULL, '{service_name}', 'functions', 'alloc_space')) AS got (service, name, flat, cum)
         FULL JOIN (SELECT service, name, coalesce(sum(alloc) FILTER (WHERE name = coalesce(stack[cardinality(stack)], '')), 0), sum(alloc)
                    FROM sent, LATERAL (SELECT unnest(stack) UNION SELECT '' WHERE stack = '{}') AS n (name)
                    WHERE alloc > 0 GROUP BY 1, 2) AS model (service, name, flat, cum) USING (service, name) $$;

INSERT INTO profiles.owners (owner, function, service) VALUES ('x', 'a/x\.', 's1'), ('y', 'a/y\.', NULL), ('rest', '\.F', NULL);
CALL pg_temp.send('s1', 'p1', '-3 days 22:40', 8);
CALL pg_temp.send('s1', 'p2', '-3 days 23:10', 5);
CALL pg_temp.send('s2', 'p3', '-3 days 23:00', 6);
CALL pprof_maintain();
SELECT level, count(*), count(nullif(tally, 0)) FROM profiles.rollups_packed GROUP BY 1 ORDER BY 1;
CALL pg_temp.tally_hours();
SELECT 'tallied', pg_temp.differences(), pg_temp.differences_from_model();

-- A late profile counts at once, and so does the rollup that replaces a tallied one.
CALL pg_temp.send('s1', 'p2', '-3 days 22:50', 1);
CALL pg_temp.send('s1', 'p4', '-3 days 23:00', 3);
SELECT 'late', pg_temp.differences('failures'), pg_temp.differences_from_model();
SELECT count(_pprof.roll_up('profiles', source_id, l, hour)) > 0
FROM _pprof.hours_to_roll_up('profiles'), _pprof.levels('profiles') AS l WHERE l.name = 'hour';
SELECT 'rolled up', pg_temp.differences('failures'), pg_temp.differences_from_model();
CALL pprof_maintain();
CALL pg_temp.tally_hours();
SELECT 'tallied again', pg_temp.differences(), pg_temp.differences_from_model();

-- So does a delete, and the next run leaves no tally with more rollups than are left.
SELECT pprof_delete('{pod="p4"}', NULL, NULL) IS NULL, pprof_delete('{pod="p1", k="k1"}', NULL, NULL) IS NULL;
DELETE FROM sent WHERE pod = 'p4' OR pod = 'p1' AND k = 'k1';
SELECT 'deleted', pg_temp.differences('failures'), pg_temp.differences_from_model();
CALL pprof_maintain();
CALL pg_temp.tally_hours();
SELECT 'tidied', pg_temp.differences(), pg_temp.differences_from_model();
SELECT sum(rollups) - (SELECT count(*) FROM profiles.rollups_packed) FROM profiles.tallies;

-- Owners apply when a question is asked.  A rule about what is own needs the stacks, and so does a label on samples.
UPDATE profiles.owners SET service = 's2', owner = 'z' WHERE owner = 'x';
SELECT 'other owners', pg_temp.differences();
INSERT INTO profiles.owners (function, own) VALUES ('^regexp', true);
SELECT 'more is own', pg_temp.differences('failures');
DELETE FROM profiles.owners WHERE own;
SELECT selector, pg_temp.differences('failures', selector => selector) FROM unnest('{"memory{k=\"k1\"}", "memory{__package__=\"fmt\"}"}'::text[]) AS selector;

-- Under a policy, a role gets nothing of the other rollups in a tally, and sees no tally.
CREATE ROLE regress_tally_reader;
SELECT pprof_grant('regress_tally_reader', 'read');
ALTER TABLE profiles.series ENABLE ROW LEVEL SECURITY;
CREATE POLICY some_pods ON profiles.series USING (labels ->> 'pod' <> 'p2');
SELECT 'under a policy', pg_temp.differences(reader => 'regress_tally_reader');
SET ROLE regress_tally_reader;
SELECT answers ~ 'p1', answers ~ 'p2', (SELECT count(*) FROM profiles.tallies) FROM concat(pg_temp.answers()) AS answers;
RESET ROLE;
DROP OWNED BY regress_tally_reader;
DROP ROLE regress_tally_reader;

-- Values that cancel, a service that is named on samples, a rule about files, and symbols that come later.
CALL fresh_store();
INSERT INTO profiles.owners (owner, service, file) VALUES ('inner', 'in', NULL), ('c', NULL, 'w\.c$');
CREATE FUNCTION pg_temp.native(samples text, location text) RETURNS pprof
RETURN pprof_from_raw(format(E'Samples:\nalloc_space/bytes inuse_space/bytes\n%s\nLocations\n1: %s\nMappings\n1: 0x1000/0x3000/0x1000 app aa\n', samples, location));
SELECT count(pprof_ingest(profile, jsonb_build_object('__name__', 'memory', 'service_name', service), t('-2 days'), false))
FROM (VALUES ('cancels', heap('main.a;main.b 1 1 | main.a;main.c -1 1')), ('files', pg_temp.native('2 2: 1', '0x2000 M=1 work w.c:9 s=0')),
             ('unnamed', pg_temp.native('4 4: 1', '0x2000 M=1'))) AS p (service, profile);
SELECT pprof_ingest(heap('main.a 8 8 {"service_name": "in"} | main.b 16 16'), '{"__name__": "memory"}', t('-2 days'), false) > 0;
CALL pprof_maintain();
SELECT 'odd rows', pg_temp.differences('failures');
SELECT pprof_add_symbols(ARRAY[pprof_from_raw(E'Samples:\nsamples/count\n16: 1\nLocations\n1: 0x2000 M=1 named w.c:9 s=0\nMappings\n1: 0x0/0x0/0x0 app aa [FN][FL][LN][IN]\n')]);
SELECT 'new symbols', pg_temp.differences('failures');
SELECT name, round(cum * seconds) FROM pprof_usage('memory', t('-2 days'), t('-1 day'), NULL, '{}', 'functions', 'alloc_space') ORDER BY name COLLATE "C";
SELECT labels, round(cum * seconds) FROM pprof_usage('memory', t('-2 days'), t('-1 day'), NULL, '{__owner__}', NULL, 'alloc_space');

-- A name that is picked by a pattern need not hold all of its characters.
SELECT pattern, string_agg(name, ' ' ORDER BY name)
FROM unnest(ARRAY['^main\.b$', 'mainx?\.b', 'main.bx*', 'main\.bx{0}', 'nothing|work', '(?i)WORK', 'wor[jk]', 'wor\w', '\Qmain.b\E']) WITH ORDINALITY AS p (pattern, n),
     pprof_usage('memory', t('-2 days'), t('-1 day'), NULL, '{}', 'functions', names => pattern) GROUP BY pattern, n ORDER BY n;

-- A damaged tally is an error.  A damaged dictionary gets no tally, and holds up nothing.
UPDATE profiles.tallies SET functions = (SELECT names FROM profiles.dictionary_parts LIMIT 1);
SELECT left(error_of('SELECT pg_temp.answers()'), 5);
DELETE FROM profiles.tallies;
UPDATE profiles.rollups_packed SET tally = NULL;
UPDATE profiles.dictionaries SET needs_tally = true;
UPDATE profiles.dictionary_parts SET stacks = names;
CALL pprof_maintain();
SELECT DISTINCT tally, (SELECT count(*) FROM profiles.failures) FROM profiles.rollups_packed;
CALL fresh_store();
