
-- The store: maintenance
--
-- All of it runs as the store's owner, since that is whom a volatile function in pprof_store_sql
-- runs as, with whatever it calls.

-- The steps of a run, in order.
CREATE OR REPLACE FUNCTION _pprof.maintenance_steps(store name) RETURNS TABLE (step text, level text)
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    PERFORM _pprof.require_owner(store, 'maintain');
    PERFORM _pprof.upgrade_if_old(store);
    RETURN QUERY VALUES ('finish the upgrade', NULL), ('convert old sources', NULL);
    RETURN QUERY VALUES ('add a partition', NULL), ('pack', 'raw');
    RETURN QUERY SELECT unnest(ARRAY['roll up', 'pack']), name FROM _pprof.levels(store);
    RETURN QUERY VALUES ('expire rows', NULL), ('drop a partition', NULL);
    RETURN QUERY SELECT 'forget labels', name FROM _pprof.levels(store)
                 WHERE _pprof.labels_to_forget(store, name) <> '{}';
    RETURN QUERY SELECT unnest(ARRAY['tidy a dictionary', 'remove unused series', 'finish']), NULL;
END
$$;

-- What there is to do in one step.  The subject is a source, a series or a dictionary.
CREATE OR REPLACE FUNCTION _pprof.tasks(store name, step text, step_level text)
RETURNS TABLE (subject bigint, starts_at timestamptz)
LANGUAGE pprof_store_sql SET jit = off SET lock_timeout = '5s' AS $$
    SELECT * FROM (
        SELECT NULL::bigint, NULL::timestamptz FROM generate_series(1, 40)
        WHERE step = 'convert old sources' AND _pprof.unconverted_from(store) < _pprof.all_converted()
        UNION ALL
        SELECT NULL, NULL WHERE step = 'finish the upgrade' AND _pprof.unconverted_from(store) IS NOT NULL
        UNION ALL
        SELECT NULL, day FROM _pprof.missing_partitions(store) AS day
        WHERE step = 'add a partition'
        UNION ALL
        SELECT * FROM _pprof.packing_tasks(store, step_level) WHERE step = 'pack'
        UNION ALL
        SELECT DISTINCT source_id, _pprof.floor(l.length, at)
        FROM _pprof.levels(store) AS l, _pprof.finer_level(store, l) AS finer,
             LATERAL (SELECT source_id, at FROM @store@._pieces
                      WHERE level = finer AND NOT rolled_up AND at < _pprof.floor(l.length, now())
                      OFFSET 0) AS pending
        WHERE step = 'roll up' AND l.name = step_level
        UNION ALL
        SELECT NULL, day FROM _pprof.partitions(store, 'raw'), @store@.upkeep
        WHERE step = 'drop a partition' AND day < raw_since
        UNION ALL
        SELECT source_ids[1], day FROM _pprof.folds(store, step_level, '(,)') WHERE step = 'forget labels'
        UNION ALL
        SELECT id, NULL FROM @store@.dictionaries WHERE step = 'tidy a dictionary' AND has_lost_rows
        UNION ALL
        SELECT NULL, NULL WHERE step IN ('expire rows', 'remove unused series', 'finish')
    ) AS t (subject, starts_at)
    ORDER BY CASE step WHEN 'pack' THEN starts_at END DESC, starts_at, subject
$$;

CREATE OR REPLACE FUNCTION _pprof.note_finish(store name, at timestamptz) RETURNS void
LANGUAGE pprof_store_sql AS 'UPDATE @store@.upkeep SET maintained_at = at';

CREATE OR REPLACE FUNCTION _pprof.note_problem(store name, problem text, at timestamptz) RETURNS void
LANGUAGE pprof_store_sql AS 'UPDATE @store@.upkeep SET last_problem = problem, last_problem_at = at';

CREATE OR REPLACE FUNCTION _pprof.report_problem(store name, code text, problem text) RETURNS void
LANGUAGE plpgsql AS $$
BEGIN
    PERFORM _pprof.note_problem(store, problem, clock_timestamp());
    RAISE WARNING USING ERRCODE = code, MESSAGE = problem,
        HINT = 'Nothing is lost, and the next run tries again.';
END
$$;

-- Returns false if another run, or a deletion, has the store.
CREATE OR REPLACE FUNCTION _pprof.try_task(
    store name, step text, level text, subject bigint, starts_at timestamptz)
RETURNS boolean
LANGUAGE plpgsql AS $$
BEGIN
    BEGIN
        PERFORM _pprof.claim_rollups(store);
    EXCEPTION WHEN lock_not_available THEN
        RAISE NOTICE 'profile store "%" is being maintained by another session', store;
        RETURN false;
    END;

    BEGIN
        CASE step
        WHEN 'finish the upgrade' THEN PERFORM _pprof.finish_converting(store);
        WHEN 'convert old sources' THEN PERFORM _pprof.convert_sources(store);
        WHEN 'add a partition' THEN PERFORM _pprof.add_partitions(store, starts_at);
        WHEN 'pack' THEN
            PERFORM _pprof.pack_keys(store, level, subject, starts_at,
                                     _pprof.next_batch(store, level, subject, starts_at));
        WHEN 'tidy a dictionary' THEN PERFORM _pprof.tidy_dictionary(store, subject);
        WHEN 'roll up' THEN
            PERFORM _pprof.roll_up(store, subject, l, starts_at) FROM _pprof.levels(store) AS l
            WHERE l.name = level;
        WHEN 'expire rows' THEN PERFORM _pprof.expire(store);
        WHEN 'drop a partition' THEN PERFORM _pprof.drop_partitions(store, starts_at);
        WHEN 'forget labels' THEN PERFORM _pprof.fold_day(store, level, subject, starts_at);
        WHEN 'remove unused series' THEN PERFORM _pprof.remove_unused(store);
        WHEN 'finish' THEN PERFORM _pprof.note_finish(store, clock_timestamp());
        END CASE;
    EXCEPTION WHEN OTHERS THEN
        PERFORM _pprof.report_problem(store, SQLSTATE, concat(
            'could not ', step,
            CASE step WHEN 'roll up' THEN concat(CASE WHEN level ~ '^h' THEN ' an ' ELSE ' a ' END, level,
                                                 ' of source ', subject)
                      WHEN 'pack' THEN ' the rows beside those of series ' || subject
                      WHEN 'forget labels' THEN ' of the sources like source ' || subject
                      ELSE ', number ' || subject END,
            ' at ' || starts_at, ': ', SQLERRM));
    END;
    RETURN true;
END
$$;

-- One transaction's worth.  The lock timeout is below the usual deadlock_timeout, so maintenance
-- always gives way first.
CREATE OR REPLACE FUNCTION _pprof.run_task(
    store name, step text, level text, subject bigint, starts_at timestamptz)
RETURNS boolean
LANGUAGE pprof_store_sql SET jit = off SET lock_timeout = '500ms'
AS 'SELECT _pprof.try_task(store, step, level, subject, starts_at)';

-- Packing a backlog must not hold up the rest, so it goes on in the next run, newest first.
CREATE OR REPLACE FUNCTION _pprof.is_out_of_time(step text, started_at timestamptz) RETURNS boolean
LANGUAGE sql
RETURN step IN ('pack', 'forget labels') AND clock_timestamp() > started_at + interval '20 s';

-- A procedure that commits can have no SET clause, so this one uses no operator and no bare name.
CREATE OR REPLACE PROCEDURE pprof_maintain(store name DEFAULT 'profiles')
LANGUAGE plpgsql AS $$
DECLARE
    stage record;
    task record;
    started_at pg_catalog.timestamptz;
BEGIN
    FOR stage IN SELECT * FROM _pprof.maintenance_steps(store) LOOP
        COMMIT;
        started_at := pg_catalog.clock_timestamp();
        FOR task IN SELECT * FROM _pprof.tasks(store, stage.step, stage.level) LOOP
            COMMIT;
            SET TRANSACTION ISOLATION LEVEL READ COMMITTED;
            IF NOT _pprof.run_task(store, stage.step, stage.level, task.subject, task.starts_at) THEN
                RETURN;
            END IF;
            EXIT WHEN _pprof.is_out_of_time(stage.step, started_at);
        END LOOP;
    END LOOP;
END
$$;
COMMENT ON PROCEDURE pprof_maintain(name) IS 'packs rows, makes partitions and rollups, and applies retention';
