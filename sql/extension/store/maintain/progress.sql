
-- The store: the transactions of a run of maintenance, and how far it has come
--
-- A run that is cancelled or killed can write nothing, so each transaction notes in upkeep.running which task
-- comes next.  The next run counts that as a failure of the task, and starts with the step after it.  So every
-- step gets its turn, however short a statement_timeout there is.

CREATE OR REPLACE FUNCTION _pprof.last_run(store name, member integer, OUT maintained_at timestamptz, OUT running jsonb)
LANGUAGE pprof_store_sql STABLE AS 'SELECT maintained_at, running FROM @store@.upkeep';

-- On a member, that of the store's session.
CREATE OR REPLACE FUNCTION _pprof.session_pid() RETURNS integer
AS 'MODULE_PATHNAME', 'pprof_session_pid' LANGUAGE c STABLE;

CREATE OR REPLACE FUNCTION _pprof.note_running(store name, what jsonb) RETURNS void
LANGUAGE pprof_store_sql AS 'UPDATE @store@.upkeep SET running = what';

-- Notes which task comes next, in the step at "place".  That is NULL while the step has yet to list its tasks.
CREATE OR REPLACE FUNCTION _pprof.announce(store name, place bigint, next _pprof.task) RETURNS void
LANGUAGE sql
BEGIN ATOMIC
    SELECT _pprof.note_running(store, jsonb_build_object(
        'pid', _pprof.session_pid(), 'at', clock_timestamp(), 'place', place, 'task', to_jsonb(next) - 'ids'));
END;

-- Whether the session that wrote upkeep.running has left its run.  A copy of the store cannot see that session.
CREATE OR REPLACE FUNCTION _pprof.was_cut_short(store name, running jsonb) RETURNS boolean
LANGUAGE sql STABLE
RETURN running IS NOT NULL AND (
    (running ->> 'at')::timestamptz < now() - interval '2 minutes'
    OR NOT pg_is_in_recovery() AND NOT _pprof.is_subscriber(store) AND NOT EXISTS (
        SELECT FROM pg_stat_get_activity((running ->> 'pid')::integer)
        WHERE pid <> pg_backend_pid() AND (state <> 'idle' OR state_change > now()) IS NOT FALSE));

-- Returns false if another run, or a deletion, has the store.
CREATE OR REPLACE FUNCTION _pprof.try_claim(store name) RETURNS boolean
LANGUAGE plpgsql AS $$
BEGIN
    PERFORM _pprof.claim_rollups(store);
    RETURN true;
EXCEPTION WHEN lock_not_available THEN
    RAISE NOTICE 'profile store "%" is being maintained by another session', store;
    RETURN false;
END
$$;

-- Gives the place of the step to start with; NULL if another session has the store.  "cut_short" is what
-- upkeep.running was, if the store's server has found that run to be over.
CREATE OR REPLACE FUNCTION _pprof.try_resume(store name, cut_short jsonb) RETURNS bigint
LANGUAGE plpgsql AS $$
DECLARE
    running jsonb;
    place bigint := 1;
BEGIN
    IF NOT _pprof.try_claim(store) THEN
        RETURN NULL;
    END IF;
    running := (_pprof.last_run(store, 0)).running;
    IF running = cut_short THEN
        place := (running ->> 'place')::bigint % (SELECT count(*) FROM _pprof.maintenance_steps()) + 1;
        PERFORM _pprof.fail_task(store, jsonb_populate_record(NULL::_pprof.task, running -> 'task'),
                                 'its run was cut short')
        WHERE running -> 'task' <> 'null';
    END IF;
    PERFORM _pprof.announce(store, place, NULL);
    RETURN place;
END
$$;

-- Says whether the task's step may have more to do; NULL if another session has the store.
CREATE OR REPLACE FUNCTION _pprof.try_task(
    store name, place bigint, task _pprof.task, is_listed boolean, next _pprof.task)
RETURNS boolean
LANGUAGE plpgsql AS $$
DECLARE
    has_more boolean := false;
BEGIN
    IF NOT _pprof.try_claim(store) THEN
        RETURN NULL;
    END IF;
    BEGIN
        IF is_listed THEN
            has_more := _pprof.do_task(store, task);
        END IF;
        PERFORM _pprof.clear_failure(store, task);
    EXCEPTION WHEN OTHERS THEN
        RAISE WARNING USING ERRCODE = SQLSTATE, MESSAGE = _pprof.fail_task(store, task, SQLERRM),
            HINT = 'Nothing is lost, and a later run tries again.';
        has_more := task.step = 'roll up';
    END;
    PERFORM _pprof.announce(store, place, next);
    RETURN has_more;
END
$$;

CREATE OR REPLACE FUNCTION _pprof.note_round(store name, at timestamptz, is_last boolean, swept bytea) RETURNS void
LANGUAGE pprof_store_sql AS $$
    UPDATE @store@.upkeep
    SET maintained_at = at, running = CASE WHEN NOT is_last THEN running END,
        swept_for = (SELECT swept WHERE NOT EXISTS (
            SELECT FROM @store@.failures WHERE step IN ('apply retentions', 'forget labels')))
$$;

-- These three are one transaction each.  The lock timeout is below the usual deadlock_timeout, so maintenance
-- always gives way first.

CREATE OR REPLACE FUNCTION _pprof.resume(store name, member integer, cut_short jsonb) RETURNS bigint
LANGUAGE pprof_store_sql SET lock_timeout = '500ms' AS 'SELECT _pprof.try_resume(store, cut_short)';

CREATE OR REPLACE FUNCTION _pprof.run_task(
    store name, member integer, place bigint, task _pprof.task, is_listed boolean, next _pprof.task)
RETURNS boolean
LANGUAGE pprof_store_sql SET jit = off SET lock_timeout = '500ms'
AS 'SELECT _pprof.try_task(store, place, task, is_listed, next)';

-- Says whether to go round again.  A run that stays behind ends after five minutes, so that a job gets to log it.
CREATE OR REPLACE FUNCTION _pprof.end_round(store name, member integer, run_started_at timestamptz, is_behind boolean)
RETURNS boolean
LANGUAGE pprof_store_sql SET lock_timeout = '500ms' AS $$
    SELECT goes_on
    FROM (SELECT is_behind AND clock_timestamp() < run_started_at + interval '5 minutes' WHERE _pprof.try_claim(store)
         ) AS round (goes_on),
         _pprof.note_round(store, clock_timestamp(), NOT goes_on,
                           CASE WHEN NOT is_behind THEN _pprof.sweep_key(store) END)
$$;
