
-- The store: a run of maintenance
--
-- A run goes round the steps (steps.sql) until none is behind.  Each gets ten seconds a round, so that no
-- backlog holds up the others.
--
-- All of it runs as the store's owner, since that is whom a volatile function in pprof_store_sql
-- runs as, with whatever it calls.  A member has runs of its own, which the store's session leads.

-- Says whether there is anything for a run to do.
CREATE OR REPLACE FUNCTION _pprof.prepare_run(store name) RETURNS boolean
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    PERFORM _pprof.require_owner(store, 'maintain');
    PERFORM _pprof.upgrade_if_old(store);
    PERFORM _pprof.trim_job_history(store);
    IF _pprof.is_subscriber(store) THEN
        RAISE NOTICE 'profile store "%" is a subscriber, so its publisher maintains it', store;
    END IF;
    RETURN NOT _pprof.is_subscriber(store);
END
$$;

-- The part that has waited longest for its turn comes first, so that a statement_timeout does not always fall on the
-- same ones.  A member's turn is noted in the store, since its worker may be down.
CREATE OR REPLACE FUNCTION _pprof.parts_in_turn(store name) RETURNS SETOF integer
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT number
    FROM (SELECT number, turn_at FROM @store@.members WHERE is_open
          UNION ALL
          SELECT 0, coalesce((running ->> 'at')::timestamptz, maintained_at, '-infinity') FROM _pprof.last_run(store, 0)
         ) AS parts
    ORDER BY turn_at, number
$$;

CREATE OR REPLACE FUNCTION _pprof.note_turn(store name, wanted integer) RETURNS void
LANGUAGE pprof_store_sql AS $$
    UPDATE @store@.members SET turn_at = now()
    WHERE number = (SELECT number FROM @store@.members WHERE number = wanted FOR NO KEY UPDATE SKIP LOCKED)
$$;

-- Like any write, this keeps the member from moving until the transaction ends.
CREATE OR REPLACE FUNCTION _pprof.hold_member(store name, member integer) RETURNS void
LANGUAGE pprof_store_sql SET lock_timeout = '500ms' AS 'SELECT';

CREATE OR REPLACE FUNCTION _pprof.try_hold_member(store name, member integer) RETURNS boolean
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    IF member <> 0 THEN
        PERFORM _pprof.hold_member(store, member);
    END IF;
    RETURN true;
EXCEPTION WHEN connection_exception OR lock_not_available THEN
    RAISE WARNING USING ERRCODE = SQLSTATE,
        MESSAGE = format('could not maintain member %s of profile store "%s": %s', member, store, SQLERRM);
    RETURN false;
END
$$;

-- Gives the place of the step to start with; NULL if another session is at the member.
CREATE OR REPLACE FUNCTION _pprof.start_run(store name, member integer) RETURNS bigint
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    running jsonb := (_pprof.last_run(store, member)).running;
    cut_short jsonb := CASE WHEN _pprof.was_cut_short(store, running) THEN running END;
BEGIN
    RETURN CASE WHEN member = 0 OR running IS NOT DISTINCT FROM cut_short
                THEN _pprof.resume(store, member, cut_short) END;
END
$$;

CREATE OR REPLACE FUNCTION _pprof.steps_from(first bigint) RETURNS TABLE (step text, level text, place bigint)
LANGUAGE sql IMMUTABLE
BEGIN ATOMIC
    SELECT * FROM _pprof.maintenance_steps() WHERE place >= first;
END;

CREATE OR REPLACE FUNCTION _pprof.is_out_of_time(step_started_at timestamptz) RETURNS boolean
LANGUAGE sql
RETURN clock_timestamp() > step_started_at + interval '10 s';

-- A procedure that commits can have no SET clause, so these use no operator and no bare name.

-- A member that is moving, or whose worker is down, must not hold up the rest.  So its run ends there.
CREATE OR REPLACE PROCEDURE _pprof.next_transaction(store name, member integer, OUT is_away boolean)
LANGUAGE plpgsql AS $$
BEGIN
    COMMIT;
    SET TRANSACTION ISOLATION LEVEL READ COMMITTED;
    is_away := NOT _pprof.try_hold_member(store, member);
    IF is_away THEN
        ROLLBACK; -- Citus may refuse to commit once it has lost a connection
    END IF;
END
$$;

CREATE OR REPLACE PROCEDURE _pprof.maintain(store name, member integer)
LANGUAGE plpgsql AS $$
DECLARE
    first_place bigint;
    run_started_at pg_catalog.timestamptz;
    step_started_at pg_catalog.timestamptz;
    step record;
    due record;
    outcome boolean;
    has_more boolean;
    is_behind boolean;
    is_away boolean;
BEGIN
    IF pg_catalog.int4ne(member, 0) THEN
        CALL _pprof.next_transaction(store, 0, is_away);
        PERFORM _pprof.note_turn(store, member);
    END IF;
    CALL _pprof.next_transaction(store, member, is_away);
    first_place := CASE WHEN NOT is_away THEN _pprof.start_run(store, member) END;
    run_started_at := pg_catalog.clock_timestamp();
    <<run>>
    WHILE first_place IS NOT NULL LOOP
        is_behind := pg_catalog.int8gt(first_place, 1);
        <<steps>>
        FOR step IN SELECT * FROM _pprof.steps_from(first_place) LOOP
            step_started_at := pg_catalog.clock_timestamp();
            LOOP
                CALL _pprof.next_transaction(store, member, is_away);
                EXIT run WHEN is_away;
                has_more := false;
                FOR due IN SELECT * FROM _pprof.due_tasks(store, member, step.step, step.level, run_started_at) LOOP
                    CALL _pprof.next_transaction(store, member, is_away);
                    EXIT run WHEN is_away;
                    SET LOCAL synchronous_commit = off; -- what a crash takes back is only done again
                    outcome := _pprof.run_task(store, member, step.place, due.task, due.is_listed, due.next);
                    EXIT run WHEN outcome IS NULL;
                    has_more := has_more OR outcome;
                    IF due.is_listed AND _pprof.is_out_of_time(step_started_at) THEN
                        is_behind := true;
                        CONTINUE steps;
                    END IF;
                END LOOP;
                EXIT WHEN NOT has_more;
            END LOOP;
        END LOOP;
        CALL _pprof.next_transaction(store, member, is_away);
        EXIT WHEN is_away;
        first_place := CASE WHEN _pprof.end_round(store, member, run_started_at, is_behind) THEN 1 END;
    END LOOP;
END
$$;

CREATE OR REPLACE PROCEDURE pprof_maintain(store name DEFAULT 'profiles')
LANGUAGE plpgsql AS $$
DECLARE
    member integer;
BEGIN
    IF _pprof.prepare_run(store) THEN
        FOR member IN SELECT * FROM _pprof.parts_in_turn(store) LOOP
            CALL _pprof.maintain(store, member);
        END LOOP;
    END IF;
END
$$;
COMMENT ON PROCEDURE pprof_maintain(name) IS 'packs rows, makes partitions and rollups, and applies retention';

CREATE OR REPLACE PROCEDURE pprof_maintain(store name, member integer)
LANGUAGE plpgsql AS $$
BEGIN
    IF _pprof.prepare_run(store) THEN
        CALL _pprof.maintain(store, coalesce(member, 0));
    END IF;
END
$$;
COMMENT ON PROCEDURE pprof_maintain(name, integer) IS
    'the same for one member of a distributed store, or with 0 for its own rows';
