-- Reports that read sums and kept dictionaries, against a store that is never maintained and so has neither.
\pset format unaligned
\pset tuples_only on
SET client_min_messages = error;
CALL fresh_store();
SELECT FROM pprof_create_store('plain');
SELECT FROM setseed(0.23);
UPDATE profiles.settings SET span_labels = '{request}';
UPDATE plain.settings SET span_labels = '{request}';

-- Only pods 1 and 2 have a zone, which some samples have too.  A wide profile makes its label set a frequent one.
CREATE FUNCTION busy_profile(width int) RETURNS pprof LANGUAGE sql AS $$
    SELECT pprof_agg(stack, 1 + floor(random() * 9)::bigint, labels)
    FROM (SELECT ARRAY['main.main', one_of('main.a'::text, 'main.b', 'fmt.c'), one_of('main.b'::text, 'sort.d')],
                 jsonb_strip_nulls(jsonb_build_object(
                     'k', one_of('x'::text, 'y', NULL), 'zone', one_of('east'::text, NULL, NULL),
                     'span_id', one_of('s1'::text, NULL, NULL), 'request', one_of('r1'::text, NULL, NULL)))
          FROM generate_series(1, 6)
          UNION ALL
          SELECT ARRAY['main.main', 'main.f' || i % 50, 'main.g' || i / 50], '{"k": "wide"}'
          FROM generate_series(1, width) AS i) AS s (stack, labels) $$;
CREATE FUNCTION send(profile pprof, pod int, at timestamptz, service text DEFAULT 'shop') RETURNS bigint
RETURN (SELECT count(pprof_ingest(profile, jsonb_strip_nulls(jsonb_build_object(
                   '__name__', 'samples', 'service_name', service, 'pod', pod::text,
                   'zone', CASE WHEN pod < 3 THEN 'west' END)), at, store => store))
        FROM unnest('{profiles, plain}'::name[]) AS store);
SELECT sum(send(busy_profile(CASE WHEN n < 2 THEN 2100 ELSE 0 END), pod, t('-3 hours') - interval '5 min' + n * interval '12 s'))
FROM generate_series(1, 5) AS pod, generate_series(0, 74) AS n;

CREATE TEMP TABLE questions AS
SELECT selector, t('-3 hours') + since::interval AS since, t('-3 hours') + until::interval AS until
FROM (VALUES ('samples', '-5 min', '10 min'), ('samples', '-1 hour', '1 hour'), ('samples', '-3 min', '7 min'),
             ('samples', '0', '299 s'), ('samples{pod!="9"}', '-5 min', '5 min'), ('samples{pod!="4"}', '-5 min', '10 min'),
             ('samples{k="x"}', '-5 min', '10 min'), ('samples{k="wide"}', '-5 min', '1 hour'), ('samples{k="none"}', '0', '5 min'),
             ('samples{zone!="east"}', '-5 min', '10 min'), ('samples{span_id="s1"}', '-5 min', '10 min'),
             ('samples{request=""}', '-5 min', '10 min'), ('samples{__function__="fmt.c"}', '-5 min', '10 min'),
             ('samples{__owner__="team"}', '-5 min', '10 min')) AS q (selector, since, until);
CREATE FUNCTION answer(kind int, selector text, since timestamptz, until timestamptz, store name) RETURNS text
RETURN md5(CASE kind
    WHEN 0 THEN ARRAY(SELECT f FROM pprof_query_flamegraph(selector, since, until, NULL, 30, store) AS f)::text
    WHEN 1 THEN ARRAY(SELECT f FROM pprof_query_flamegraph_diff('samples', t('-3 hours'), t('-175 min'), selector, since, until,
                                                                NULL, 30, store) AS f)::text
    WHEN 2 THEN ARRAY(SELECT f FROM pprof_query_top(selector, since, until, store => store) AS f)::text
    WHEN 3 THEN ARRAY(SELECT f FROM pprof_query_top(selector, since, until, NULL, 'own', store) AS f)::text
    WHEN 4 THEN ARRAY(SELECT pprof_label_names(selector, since, until, store)
                      UNION ALL SELECT pprof_label_values(unnest('{k, pod, zone}'::text[]), selector, since, until, store))::text END);
-- Compares some report for each question, and says how many sums each reads.
CREATE FUNCTION verdict() RETURNS text LANGUAGE sql AS $$
    SELECT compared(format('report %s of %s from %s', kind, selector, since), answer(kind, selector, since, until, 'profiles'),
                    answer(kind, selector, since, until, 'plain'))
           || '; sums: ' || string_agg(coalesce(cardinality(((_pprof.report_request('profiles', selector, since, until, NULL)).plan).sums), 0)::text, ' ')
    FROM (SELECT *, one_of(0, 1, 2, 3, 4) AS kind FROM questions) AS q $$;
CREATE PROCEDURE do_steps(VARIADIC steps text[]) LANGUAGE plpgsql AS $$
DECLARE
    step text;
BEGIN
    FOREACH step IN ARRAY steps LOOP
        PERFORM _pprof.do_task('profiles', task)
        FROM _pprof.list_tasks('profiles', step, CASE step WHEN 'pack' THEN 'raw' ELSE '' END) AS task;
    END LOOP;
END $$;
INSERT INTO profiles.owners (owner, function) VALUES ('team', 'main.a');
INSERT INTO plain.owners (owner, function) VALUES ('team', 'main.a');

-- Each five minutes get a sum, in which the frequent label set has a part of its own.  It is read if all its series and
-- its whole time are asked for, and no label that it has lost or that only some of its series have.
CALL do_steps('add a partition', 'pack', 'sum');
SELECT since - t('-3 hours'), cardinality(series_ids), lost_labels, count(*)
FROM profiles.sums JOIN profiles.sum_parts USING (first_series, since) GROUP BY since, first_series ORDER BY 1;
SELECT verdict();

-- A comparison takes its candidates from sums, where they have the labels that it groups by.
CREATE FUNCTION changes(selector text, group_by text[], store name) RETURNS text[]
RETURN ARRAY(SELECT (labels, name, base_cost::real, other_cost::real, change_pct::real)::text
             FROM pprof_changes(ARRAY['samples{k!="x"}', selector], tstzrange(t('-3 hours'), t('-175 min')),
                                tstzrange(t('-177 min'), t('-170 min')), group_by, store => store));
SELECT compared(selector || group_by::text, md5(found::text), md5(changes(selector, group_by, 'plain')::text)),
       count(*) FILTER (WHERE cardinality(found) > 1) AS with_changes
FROM unnest('{samples, "samples{k=\"x\"}"}'::text[]) AS selector,
     (VALUES ('{}'::text[]), ('{service_name}'), ('{pod}'), ('{zone}'), ('{__owner__}')) AS g (group_by),
     changes(selector, group_by, 'profiles') AS found;
DROP FUNCTION changes;

-- A whole hour that is rolled up is read from its rollups.
CALL pprof_maintain();
SELECT verdict();

-- A late row counts before it is packed, while its sum is due, and in the new sum.  So do new stacks in a kept dictionary.
SELECT send(pprof_from_folded('main.main;main.late 1000'), 3, t('-179 min'));
SELECT verdict();
CALL do_steps('pack');
SELECT verdict();
CALL pprof_maintain();
SELECT verdict();

-- What a rolled-back transaction added to a dictionary is not kept, though another part takes its place.
BEGIN;
SELECT send(pprof_from_folded('main.main;main.never 500'), 3, t('-178 min'));
CALL do_steps('pack');
SELECT name, flat FROM pprof_query_top('samples') WHERE name ~ 'never|instead';
ROLLBACK;
SELECT send(pprof_from_folded('main.main;main.instead 500'), 3, t('-178 min'));
CALL pprof_maintain();
SELECT name, flat FROM pprof_query_top('samples') WHERE name ~ 'never|instead';

-- The session keeps dictionaries within its limit.
CREATE VIEW kept AS SELECT count(*) FROM pg_backend_memory_contexts WHERE name = 'pprof dictionary trees';
SELECT count > 0 FROM kept;
SET pprof.dictionary_cache_size = 0;
SELECT count(*) > 0 FROM pprof_query_top('samples');
TABLE kept;
RESET pprof.dictionary_cache_size;

-- Owners and symbols apply to a sum when it is read.  This service's pods have no names in their profiles.
UPDATE profiles.owners SET function = 'main.b';
UPDATE plain.owners SET function = 'main.b';
SELECT sum(send(pprof_from_raw(E'Samples:\nsamples/count\n' || pod || E': 1\nLocations\n1: 0x1004 M=1\nMappings\n1: 0x1000/0x2000/0x0 app aa\n'),
                pod, t('-3 hours') + n * interval '10 s', 'native'))
FROM generate_series(1, 4) AS pod, generate_series(0, 29) AS n;
CALL pprof_maintain();
SELECT count(pprof_add_symbols(ARRAY[pprof_from_raw(
           E'Samples:\nsamples/count\n16: 1\nLocations\n1: 0x0 M=1 work w.c:1 s=0\nMappings\n1: 0x0/0x0/0x0 app aa [FN][FL][LN]\n')], store => store))
FROM unnest('{profiles, plain}'::name[]) AS store;
SELECT name, flat FROM pprof_query_top('samples{service_name="native"}', t('-3 hours'), t('-175 min'));
SELECT verdict();

-- With a row of another sample type, the sources must be told apart.  No sum is read where that row may match.
BEGIN;
SELECT send(p('main.main 1 1', 'other:count samples:count'), 6, t('-179 min'));
SELECT verdict();
ROLLBACK;

-- Under row security no sum is read, by anyone.
CREATE ROLE regress_sums_reader;
BEGIN;
SELECT FROM pprof_grant('regress_sums_reader', 'read');
ALTER TABLE profiles.series ENABLE ROW LEVEL SECURITY;
CREATE POLICY one_pod ON profiles.series USING (labels ->> 'pod' = '1');
SELECT verdict();
SELECT answer(2, 'samples{pod="1"}', t('-185 min'), t('-170 min'), 'plain') AS expected \gset
SET ROLE regress_sums_reader;
SELECT answer(2, 'samples', t('-185 min'), t('-170 min'), 'profiles') = :'expected',
       (SELECT count(*) FROM profiles.sums), (SELECT count(*) FROM profiles.sum_parts);
ROLLBACK;
DROP ROLE regress_sums_reader;

-- After a deletion, the sums of that dictionary are not read, and maintenance removes them.
SELECT pprof_delete('samples{service_name="shop", pod="2", k="y"}', NULL, NULL, store) > 0 FROM unnest('{profiles, plain}'::name[]) AS store;
SELECT verdict();
CALL pprof_maintain();
SELECT verdict();

-- A sum with no parts is damaged, and not empty.
BEGIN;
DELETE FROM profiles.sum_parts;
SELECT error_of($$SELECT pprof_query_top('samples', t('-3 hours'), t('-175 min'))$$);
ROLLBACK;

-- Another run may have made a sum that was listed as due.
SELECT _pprof.make_sum('profiles', first_series, since) FROM profiles.sums LIMIT 1;

-- A sum goes after two days.
SELECT count(*) > 0 FROM profiles.sums;
INSERT INTO profiles.sums SELECT first_series, since - interval '2 days', dictionary_id, series_ids, sample_types FROM profiles.sums;
CALL pprof_maintain();
SELECT count(*) FILTER (WHERE since < t('-1 day')), count(*) > 0 FROM profiles.sums;

DROP SCHEMA plain CASCADE;
DROP FUNCTION verdict, answer, send, busy_profile;
DROP PROCEDURE do_steps;
DROP VIEW kept;
