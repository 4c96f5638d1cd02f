\pset format unaligned
\pset tuples_only on
SET client_min_messages = warning;
\set VERBOSITY terse
-- A profile of one mapping.  Its locations are numbered from 1, and its stacks are leaf first.
CREATE FUNCTION mapped(samples text, locations text[], mapping text) RETURNS pprof IMMUTABLE
RETURN pprof_from_raw(format(E'Samples:\nsamples/count\n%s\nLocations\n%s\nMappings\n1: %s\n', replace(samples, '|', E'\n'),
    (SELECT string_agg(n || ': ' || regexp_replace(l, '^\S+', '\& M=1'), E'\n') FROM unnest(locations) WITH ORDINALITY AS t (l, n)),
    mapping));
-- The binary "app" has main from 0x1000, with helper inlined from 0x1010 to 0x1020; and work from 0x2000 to 0x2010.
CREATE FUNCTION app(build_id text DEFAULT 'aa', work text DEFAULT 'work') RETURNS pprof[] IMMUTABLE
RETURN ARRAY[
    mapped('16: 1|16: 2', ARRAY['0x1000 main m.c:1 s=0', E'0x1010 helper h.h:7 s=0\n main m.c:2 s=0'], '0x0/0x0/0x0 /build/app ' || build_id || ' [FN][FL][LN][IN]'),
    mapped('16: 1', ARRAY['0x2000 ' || work || ' w.c:9 s=0'], '0x0/0x0/0x0 /build/app ' || build_id || ' [FN][FL][LN][IN]')];
-- One sample in work, called by helper; two in main; four past the end of work.  The file's 0x1000 is at "base".
CREATE FUNCTION run(base int, build_id text DEFAULT 'aa', name text DEFAULT '') RETURNS pprof IMMUTABLE
RETURN mapped('1: 3 2|2: 1|4: 4', ARRAY(SELECT rtrim(format('0x%s %s', to_hex(base + at), nullif(name, '') || ' :0 s=0')) FROM unnest('{0, 20, 4111, 4112}'::int[]) AS at),
              format('0x%s/0x%s/0x1000 /opt/app %s', to_hex(base), to_hex(base + 8192), build_id));

-- A mapping counts its unnamed locations, before and after.
SELECT * FROM pprof_mappings(run(65536));
SELECT * FROM pprof_mappings(pprof_symbolize_with(run(65536), app()));
-- A frame is found by its offset in the file, and one outside every range stays as it is.
SELECT shown(pprof_symbolize_with(run(65536), app()));
SELECT name, file, line, cum FROM pprof_top(pprof_symbolize_with(run(65536), app()), granularity => 'lines') ORDER BY 1, 3;
-- Another build id is never used.  Only a mapping with none goes by its file's name.
SELECT pprof_symbolize_with(run(65536), app('bb')) = run(65536), pprof_symbolize_with(run(65536), app('')) = run(65536);
SELECT shown(pprof_symbolize_with(run(65536, ''), app('bb')));
-- A frame with a name keeps it, but for perf's in brackets.
SELECT shown(pprof_symbolize_with(run(65536, name => 'known'), app())), shown(pprof_symbolize_with(run(65536, name => '[app]'), app()));
-- perf gives return addresses: 0x1010 is in helper where a thread stopped, as above the kernel, but as a caller it is in main.
SELECT shown(pprof_symbolize_with(
    mapped('1: 1|2: 2 1|4: 3 1', ARRAY['0x1010 [app] :0 s=0', '0x2000 [app] :0 s=0', '0xffffffff81000000 fault :0 s=0'], '0x0/0x0/0x0 app'), app()));
-- A mapping of everything has virtual addresses: here 0x2000 is the offset 0x1000.  perf's empty one has offsets, also once merged.
SELECT shown(pprof_symbolize_with(pprof_merge(mapped(samples, '{0x2000}', mapping)),
                                  ARRAY[mapped('16: 1|16: 2', '{0x1000 cart :0 s=0, 0x2000 innocent :0 s=0}', '0x2000/0x3010/0x1000 app aa')]))
FROM (VALUES ('1: 1', '0x0/0xffffffffffffffff/0x0 app aa'), ('2: 1', '0x0/0x0/0x0 app aa')) AS t (samples, mapping);
-- No symbols change nothing.
SELECT pprof_symbolize_with(run(65536), NULL) = run(65536), pprof_symbolize_with(run(65536), '{NULL}') = run(65536),
       pprof_symbolize_with(NULL, app()) IS NULL;
-- Not every profile is symbols.
SELECT error_of(format('SELECT pprof_symbolize_with(run(65536), %L)', ARRAY[bad])) FROM unnest(ARRAY[
    p('a 1'), mapped('1: 1 1', '{0x10 f :0 s=0}', '0x0/0x0/0x0 app'), mapped('1: 1', '{0x10}', '0x0/0x0/0x0 app'),
    mapped('0: 1', '{0x10 f :0 s=0}', '0x0/0x0/0x0 app'), mapped('2: 1', '{0xffffffffffffffff f :0 s=0}', '0x0/0x0/0x0 app'),
    mapped('2: 1|1: 2', '{0x10 f :0 s=0, 0x11 g :0 s=0}', '0x0/0x0/0x0 app'),
    mapped('1: 1', ARRAY['0x10' || repeat(E' f :0 s=0\n', 1025)], '0x0/0x0/0x0 app')]) AS bad;

-- The store.  Each way of asking is shown on one line, for every kind of row.
CREATE FUNCTION answers(since timestamptz DEFAULT NULL, until timestamptz DEFAULT NULL) RETURNS text
RETURN concat_ws(E'\n',
    (SELECT string_agg(name || ' ' || cum, ', ' ORDER BY name) FROM pprof_top(pprof_query('samples', since, until)) WHERE name ~ '^\w+$' AND name !~ '^0x'),
    (SELECT string_agg(name || ' ' || cum, ', ' ORDER BY name) FROM pprof_top(pprof_query_tree('samples', since, until)) WHERE name ~ '^\w+$' AND name !~ '^0x'),
    (SELECT string_agg(name || ' ' || cum, ', ' ORDER BY name) FROM pprof_query_top('samples', since, until) WHERE name ~ '^\w+$' AND name !~ '^0x'),
    (SELECT string_agg(name || ' ' || round(cum * seconds), ', ' ORDER BY name) FROM pprof_usage('samples', since, until, granularity => 'own')
     WHERE name ~ '^\w+$' AND name !~ '^0x'),
    (SELECT string_agg(label || ' ' || value, ', ' ORDER BY label) FROM pprof_query_flamegraph('samples', since, until) WHERE label ~ '^\w+$' AND label !~ '^0x' AND level > 0),
    (SELECT string_agg(f || ' ' || value, ', ' ORDER BY f) FROM unnest('{helper, main, work, better}'::text[]) AS f,
            pprof_timeline('samples', since, until, NULL, function => f) WHERE value > 0));
CREATE FUNCTION agreed(since timestamptz DEFAULT NULL, until timestamptz DEFAULT NULL) RETURNS text
RETURN (SELECT string_agg(format('%s ways: %s', n, line), E'\n' ORDER BY line)
        FROM (SELECT line, count(*) AS n FROM string_to_table(answers(since, until), E'\n') AS line GROUP BY 1) AS t);
-- On each of two days: twice at one address; once at another; once so much lower that an address is shared; twice by perf.
CREATE PROCEDURE fill() LANGUAGE sql AS $$
    SELECT pprof_ingest(profile, jsonb_build_object('pod', n::text), t(day) + n * interval '1 min')
    FROM unnest(ARRAY[run(65536), run(65536), run(131072), run(65536 - 4111), run(65536, name => '[app]'), run(131072, name => '[app]')])
         WITH ORDINALITY AS r (profile, n), unnest('{-3 days, -2 days}'::interval[]) AS day
$$;
CALL fresh_store();
CALL fill();
SELECT agreed() IS NULL, * FROM profiles.missing_symbols;
-- Symbols name the profiles that came before them: plain rows,
SELECT pprof_add_symbols(app());
SELECT agreed(), (SELECT count(*) FROM profiles.missing_symbols);
SELECT pprof_symbolize(run(65536)) = pprof_symbolize_with(run(65536), app());
-- rollups, and packed raw rows.
CALL pprof_maintain();
SELECT unpacked_rows FROM profiles.health;
SELECT agreed();
SELECT agreed(t('-2 days 30 s'), t('-2 days 10 min'));
SET min_parallel_table_scan_size = 0;
SELECT agreed();
RESET min_parallel_table_scan_size;
-- The views give what was ingested.
SELECT DISTINCT unnamed_locations FROM (SELECT profile FROM profiles.raw UNION ALL SELECT profile FROM profiles.rollups) AS r, pprof_mappings(profile);
-- The first symbols of a binary stay, unless the owner replaces them, which exact rollups follow.
SELECT pprof_add_symbols(app(work => 'better')), agreed();
SELECT pprof_add_symbols(app(work => 'better'), replace => true);
SELECT agreed();
DELETE FROM profiles.symbols;
SELECT agreed() IS NULL, * FROM profiles.missing_symbols;
-- They must be of one binary with a build id, and apart.
SELECT error_of(format('SELECT pprof_add_symbols(%L)', bad))
FROM (VALUES (app() || app('bb')), (app('')), (app() || app()), ('{}'), (NULL)) AS t (bad);

-- A level that drops addresses takes the names that there are by then.
CALL fresh_store();
UPDATE profiles.settings SET hourly_granularity = 'functions';
CALL fill();
SELECT pprof_ingest(run(65536, 'cc'), '{"pod": "late"}', t('-2 days')), pprof_add_symbols(app());
CALL pprof_maintain();
SELECT * FROM profiles.missing_symbols;
DELETE FROM profiles.symbols;
SELECT agreed();

-- Regressions are by names too: work grows from 1 in 7 to 8 in 14, in plain rows and in packed ones.
CALL fresh_store();
SELECT count(pprof_ingest(CASE WHEN n < 3 THEN run(base) ELSE run(base) + mapped('7: 1', ARRAY['0x' || to_hex(base + 4111)],
                               format('0x%s/0x%s/0x1000 /opt/app aa', to_hex(base), to_hex(base + 8192))) END,
                          '{}', t('-2 days') + n * interval '1 min')), pprof_add_symbols(app())
FROM generate_series(0, 5) AS n, LATERAL (SELECT 65536 * (1 + n % 2)) AS b (base);
CREATE VIEW grown AS SELECT name, round(base_pct) AS base, round(other_pct) AS other
FROM pprof_regressions('samples', tstzrange(t('-2 days'), t('-2 days 3 min')), tstzrange(t('-2 days 3 min'), t('-2 days 6 min')));
CREATE VIEW slower AS SELECT name, base_cost, other_cost
FROM pprof_slowdowns('samples', tstzrange(t('-2 days'), t('-2 days 3 min')), tstzrange(t('-2 days 3 min'), t('-2 days 6 min')));
TABLE grown;
TABLE slower;
CALL pprof_maintain();
TABLE grown;
TABLE slower;
DROP VIEW slower;

-- A writer adds symbols, and can neither replace nor read them.  A reader can do only that.
CALL fresh_store();
CREATE ROLE regress_symbol_reader;
CREATE ROLE regress_symbol_writer;
SELECT pprof_grant('regress_symbol_reader', 'read'), pprof_grant('regress_symbol_writer', 'write');
SET ROLE regress_symbol_writer;
SELECT pprof_add_symbols(app()), pprof_add_symbols(app(work => 'forged')), pprof_add_symbols(app('bb', 'secret'));
SELECT error_of('SELECT pprof_add_symbols(app(), true)') ~ '^42501 only the store''s owner';
SELECT pprof_symbolize(run(65536));
SELECT count(pprof_ingest(run(65536, id), jsonb_build_object('pod', id), t('-2 days'))) FROM unnest('{aa, bb, cc, dd}'::text[]) AS id;
SET ROLE regress_symbol_reader;
SELECT pprof_add_symbols(app('cc'));
SELECT build_id, stretch, file, start, "limit", has_lines, added_by FROM profiles.symbols ORDER BY 1, 2;
RESET ROLE;
-- Under a policy, a role gets the names and the missing binaries of its own series alone, though a dictionary has all.
CALL pprof_maintain();
ALTER TABLE profiles.series ENABLE ROW LEVEL SECURITY;
CREATE POLICY some_pods ON profiles.series USING (labels ->> 'pod' IN ('aa', 'cc'));
SET ROLE regress_symbol_reader;
SELECT agreed(), (SELECT count(*) FROM profiles.symbols), * FROM profiles.missing_symbols;
SELECT pprof_symbolize(run(65536, 'bb'));
SET ROLE regress_symbol_writer;
SELECT pprof_add_symbols(app('dd'));
RESET ROLE;
CALL fresh_store();
DROP ROLE regress_symbol_reader, regress_symbol_writer;
DROP VIEW grown;
DROP ROUTINE agreed, answers, fill, run, app, mapped;
