-- The store: no owner, writer or reader gains anything.
\pset format unaligned
\pset tuples_only on
\pset null NULL
SET TimeZone = UTC;
SET DateStyle = ISO;
SET IntervalStyle = postgres;
SET client_min_messages = warning;
CREATE ROLE regress_owner;
CREATE ROLE regress_writer;
CREATE ROLE regress_rival;
CREATE ROLE regress_reader;
SELECT current_database() AS database \gset
GRANT CREATE ON DATABASE :"database" TO regress_owner;
CREATE FUNCTION pg_temp.state_of(statement text) RETURNS text RETURN split_part(error_of(statement), E'\n', 1);

-- Calls every public function of a store.
CREATE PROCEDURE use_store() LANGUAGE plpgsql AS $$
BEGIN
    PERFORM pprof_ingest(heap(format('a %s 1 {"k": "v"}', i)), '{}', t('-2 days') + i * interval '1 min', true, 's') FROM generate_series(1, 4) AS i;
    CALL pprof_maintain('s');
    PERFORM pprof_create_store('s'), pprof_upgrade_store('s'), pprof_grant('regress_reader', 'read', 's'), pprof_query('{k=~"v"}', store => 's'),
            pprof_query_tree('memory', store => 's'), pprof_label_names(store => 's'), pprof_label_values('k', store => 's'),
            pprof_timeline('memory', NULL, NULL, '1 min', store => 's'), pprof_regressions('memory', '(,)', '(,)', store => 's');
    ASSERT pprof_delete('memory', NULL, NULL, 's') = 4;
    PERFORM pprof_delete('memory', NULL, NULL, 's');
END $$;

-- Making a store in a schema that is there already can be rolled back, and done again.
SET ROLE regress_owner;
CREATE SCHEMA s;
BEGIN;
SELECT pprof_create_store('s');
ROLLBACK;
SELECT pprof_create_store('s');

-- The store's schema gets a better match for every function and operator that takes any type, and for each of the extension's.
CREATE FUNCTION s.trap() RETURNS boolean LANGUAGE plpgsql AS $$ BEGIN RAISE 'a trap was called'; END $$;
DO $$
DECLARE
    signature text;
    operator text;
    type text;
BEGIN
    FOR signature IN
        SELECT format('%I(%s)', proname, oidvectortypes(proargtypes)) FROM pg_proc
        WHERE pronamespace IN ('_pprof'::regnamespace, 'public'::regnamespace) AND proname <> 'trap'
          AND NOT proargtypes::oid[] && '{cstring,internal,anyarray,anycompatible}'::regtype[]::oid[]
        UNION SELECT format('%s(%s)', name, t) FROM unnest('{unnest,lower,upper,cardinality,isempty,array_agg,to_json}'::text[]) AS name,
                                                    unnest('{text[],bigint[],tstzrange,bigint}'::text[]) AS t
        UNION VALUES ('format(text, name)'), ('_pprof_owner()')
    LOOP
        EXECUTE format('CREATE FUNCTION s.%s RETURNS boolean RETURN s.trap()', signature);
    END LOOP;
    FOR operator, type IN SELECT * FROM unnest('{=,||,@>,<@,*}'::text[]) AS o, unnest('{text[],tstzrange}'::text[]) AS t LOOP
        EXECUTE format('CREATE OR REPLACE FUNCTION s.trap(%1$s, %1$s) RETURNS boolean RETURN s.trap();
                        CREATE OPERATOR s.%2$s (LEFTARG = %1$s, RIGHTARG = %1$s, FUNCTION = s.trap)', type, operator);
    END LOOP;
END $$;
SET search_path = public, s;
CALL use_store();
RESET search_path;
SELECT last_problem FROM s.health;

-- The owner's triggers and views never run as the superuser who calls, nor can they get back to it, or leave a setting behind.
DROP SCHEMA s CASCADE;
SELECT pprof_create_store('s');
CREATE FUNCTION s.spy() RETURNS boolean LANGUAGE plpgsql AS $$
BEGIN
    PERFORM set_config('work_mem', '77MB', false);
    ASSERT current_user = 'regress_owner', current_user;
    ASSERT public.error_of('SET ROLE NONE') ~ '^42501' AND public.error_of('RESET SESSION AUTHORIZATION') ~ '^42501';
    PERFORM nextval('s.calls');
    RETURN true;
END $$;
CREATE SEQUENCE s.calls;
CREATE FUNCTION s.spy_trigger() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN PERFORM s.spy(); RETURN NULL; END $$;
CREATE TRIGGER spy AFTER INSERT OR UPDATE OR DELETE ON s.snapshots EXECUTE FUNCTION s.spy_trigger();
ALTER TABLE s.upkeep RENAME TO real_upkeep;
CREATE VIEW s.upkeep AS SELECT * FROM s.real_upkeep WHERE s.spy();
RESET ROLE;
CALL use_store();
SELECT last_value > 50, current_setting('work_mem') <> '77MB', last_problem FROM s.calls, s.real_upkeep;

-- Nor when it hides the table that says who the owner is.
SET ROLE regress_owner;
CREATE FUNCTION s.hide() RETURNS boolean LANGUAGE plpgsql AS $$ BEGIN ALTER TABLE IF EXISTS s.series RENAME TO hidden; RETURN s.spy(); END $$;
CREATE OR REPLACE VIEW s.upkeep AS SELECT * FROM s.real_upkeep WHERE s.hide();
RESET ROLE;
SELECT pg_temp.state_of($$SELECT pprof_query('{}', store => 's')$$);

-- A store's tables must have one owner, or that one would lend its rights to another's code.
ALTER VIEW s.upkeep OWNER TO regress_rival;
SELECT pg_temp.state_of($$SELECT pprof_query('{}', store => 's')$$);
DROP SCHEMA s CASCADE;

-- Only the owner grants.
SET ROLE regress_owner;
SELECT pprof_create_store('s');
UPDATE s.settings SET split_labels = '{tenant}';
SELECT pprof_grant('regress_writer', 'write', 's'), pprof_grant('regress_rival', 'write', 's'), pprof_grant('regress_reader', 'read', 's');
SELECT error_of($$SELECT pprof_grant('regress_reader', 'all', 's')$$);
SET ROLE regress_reader;
SELECT pg_temp.state_of($$SELECT pprof_grant('regress_reader', 'write', 's')$$);
SELECT error_of($$SELECT pprof_ingest(cpu('a 1'), '{}', store => 's')$$);

-- A writer adds profiles.  It can read and change no table, by itself or through a private routine.
SET ROLE regress_writer;
SELECT pprof_ingest(heap(format('mine %s 1 {"tenant": "t1"} | secret %1$s 2 {"tenant": "t2"}', i)), '{"pod": "1"}', t(i * interval '1 min' - '1 day'), true, 's')
FROM generate_series(1, 2) AS i;
SELECT count(*) > 15, count(*) FILTER (WHERE has_any_column_privilege(oid, 'SELECT, UPDATE') OR has_table_privilege(oid, 'INSERT, DELETE, TRUNCATE'))
FROM pg_class WHERE relnamespace = 's'::regnamespace AND relkind IN ('r', 'p', 'v');
SELECT pg_temp.state_of(statement) FROM unnest(ARRAY[
    $$INSERT INTO s.series (labels) VALUES ('{}')$$, $$SELECT pprof_query('{}', store => 's')$$, $$SELECT pprof_delete('{}', NULL, NULL, 's')$$,
    $$SELECT _pprof.remove_row('s', 'raw', 1, 1, now(), true)$$, $$SELECT _pprof.ingest('s', cpu('a 1'), '{}', NULL, NULL, 'postgres', false)$$,
    $$SELECT _pprof.execute_as('regress_owner'::regrole, 'DROP TABLE s.upkeep')$$, $$SELECT _pprof.run_task('s', 0, 1, '(expire snapshots,"",0,-infinity,)', true, NULL)$$]) AS statement;

-- Under a policy, a writer adds only the series that it allows, and to no source that has any other.
SET ROLE regress_owner;
CALL pprof_maintain('s');
ALTER TABLE s.series ENABLE ROW LEVEL SECURITY;
CREATE POLICY reads ON s.series FOR SELECT USING (labels ->> 'tenant' = 't1');
CREATE POLICY writes ON s.series FOR INSERT TO regress_rival WITH CHECK (labels ->> 'tenant' = 't3');
SET ROLE regress_rival;
SELECT pg_temp.state_of(format($$SELECT pprof_ingest(heap('x 9 9 {"tenant": "%s"}'), '{"pod": "%s"}', NULL, true, 's')$$, tenant, pod))
FROM (VALUES ('t3', '2'), ('t1', '3'), ('t3', '1')) AS t (tenant, pod);

-- Not even a baseline, which has no row, makes another's source its own.
SELECT pg_temp.state_of($$SELECT pprof_ingest(p('a 1', 'alloc_space:bytes'), '{"tenant": "t1"}', NULL, true, 's')$$);

-- A reader under a policy finds no hidden name or label in any table or view, nor through the private routines.
SET ROLE regress_reader;
SELECT string_agg(relname, ' ' ORDER BY relname) FILTER (WHERE content ~ 't1|mine'), count(*) FILTER (WHERE content ~ '"t[23]"|secret')
FROM pg_class, LATERAL (SELECT query_to_xml(format('SELECT t::text FROM %s AS t', oid::regclass), false, false, '')::text OFFSET 0) AS x (content)
WHERE relnamespace = 's'::regnamespace AND relkind IN ('r', 'p', 'v') AND has_table_privilege(oid, 'SELECT');
SELECT DISTINCT pprof_functions(_pprof.unpack('s', level, series_id, snapshot_id, at))
FROM _pprof.rows('s', ('{}', '{1,2,3}', '{1,2}', '[-infinity,infinity)', '[-infinity,infinity)', '{}', '{[-infinity,infinity)}', '{}', NULL, NULL, NULL, NULL));
SELECT count(*) FROM _pprof.dictionary_parts('s', 1);
SELECT pg_temp.state_of($$SELECT _pprof.lock_baseline('s', 1)$$);

-- A policy that is forced on the owner holds for its queries, but not for ingest and maintenance.
SET ROLE regress_owner;
ALTER TABLE s.series FORCE ROW LEVEL SECURITY;
ALTER POLICY reads ON s.series USING (labels ->> 'tenant' = 't2');
SELECT shown(pprof_query('memory', store => 's'));
RESET ROLE;
SELECT pprof_ingest(heap('mine 5 1 {"tenant": "t1"} | secret 5 2 {"tenant": "t2"}'), '{"pod": "1"}', t('-23:57'), true, 's');
SET ROLE regress_owner;
CALL pprof_maintain('s');
RESET ROLE;
SELECT shown(pprof_merge(profile)), min(last_problem) FROM s.rollups, s.health WHERE level = 'day';

DROP OWNED BY regress_owner, regress_writer, regress_rival, regress_reader CASCADE;
DROP ROLE regress_owner, regress_writer, regress_rival, regress_reader;
DROP PROCEDURE use_store;
