
-- The store: maintenance, and its pg_cron job

CREATE OR REPLACE FUNCTION _pprof_owner() RETURNS name
LANGUAGE plpgsql STABLE AS $$
DECLARE
    owner name := (SELECT pg_get_userbyid(relowner) FROM pg_class WHERE oid = 'raw'::regclass);
BEGIN
    IF NOT pg_has_role(owner, 'MEMBER') THEN
        RAISE insufficient_privilege USING
            MESSAGE = format('only the store''s owner, "%s", can maintain it', owner);
    END IF;
    RETURN owner;
END
$$;
COMMENT ON FUNCTION _pprof_owner() IS 'the store''s owner, which the caller must be able to become';

CREATE OR REPLACE FUNCTION _pprof_tasks(store name, task text)
RETURNS TABLE (source bigint, starts_at timestamptz)
LANGUAGE plpgsql
SET search_path = pg_catalog, @extschema@, pg_temp SET jit = off SET lock_timeout = '5s' AS $$
BEGIN
    PERFORM _pprof_enter(store);
    PERFORM set_config('role', _pprof_owner(), true);
    CASE task
    WHEN 'add a partition' THEN
        RETURN QUERY SELECT NULL::bigint, _pprof_missing_partitions();
    WHEN 'roll up an hour' THEN
        RETURN QUERY SELECT DISTINCT source_id, _pprof_floor('hour', at) FROM snapshots
        WHERE NOT rolled_up AND at < _pprof_floor('hour', now()) ORDER BY 2, 1;
    WHEN 'roll up a day' THEN
        RETURN QUERY SELECT DISTINCT source_id, _pprof_floor('day', bucket) FROM coverage
        WHERE level = 'hour' AND NOT rolled_up AND bucket < _pprof_floor('day', now())
        ORDER BY 2, 1;
    WHEN 'drop a partition' THEN
        RETURN QUERY SELECT NULL::bigint, day FROM _pprof_partitions(), upkeep WHERE day < raw_since
        ORDER BY day;
    ELSE
        RETURN NEXT;
    END CASE;
END
$$;
COMMENT ON FUNCTION _pprof_tasks(name, text) IS 'what there is to do of one task';

-- The lock timeout is below the usual deadlock_timeout, so maintenance always gives way first.
-- Returns false if another run, or a deletion, has the store.
CREATE OR REPLACE FUNCTION _pprof_run_task(store name, task text, source bigint, starts_at timestamptz)
RETURNS boolean
LANGUAGE plpgsql
SET search_path = pg_catalog, @extschema@, pg_temp SET jit = off SET lock_timeout = '500ms' AS $$
DECLARE
    problem text;
BEGIN
    PERFORM _pprof_enter(store);
    PERFORM set_config('role', _pprof_owner(), true);
    PERFORM set_config('row_security', 'off', true);
    BEGIN
        LOCK upkeep IN EXCLUSIVE MODE;
    EXCEPTION WHEN lock_not_available THEN
        RAISE NOTICE 'profile store "%" is being maintained by another session', store;
        RETURN false;
    END;

    BEGIN
        CASE task
        WHEN 'add a partition' THEN PERFORM _pprof_add_partition(starts_at);
        WHEN 'roll up an hour' THEN PERFORM _pprof_roll_up_hour(source, starts_at);
        WHEN 'roll up a day' THEN PERFORM _pprof_roll_up_day(source, starts_at);
        WHEN 'expire rows' THEN PERFORM _pprof_expire();
        WHEN 'drop a partition' THEN PERFORM _pprof_drop_partition(starts_at);
        WHEN 'remove unused series' THEN PERFORM _pprof_remove_unused();
        WHEN 'finish' THEN UPDATE upkeep SET maintained_at = clock_timestamp();
        END CASE;
    EXCEPTION WHEN OTHERS THEN
        problem := concat('could not ', task, ' of source ' || source, ' at ' || starts_at, ': ',
                          SQLERRM);
        UPDATE upkeep SET last_problem = problem, last_problem_at = clock_timestamp();
        RAISE WARNING USING ERRCODE = SQLSTATE, MESSAGE = problem,
            HINT = 'Nothing is lost, and the next run tries again.';
    END;
    RETURN true;
END
$$;
COMMENT ON FUNCTION _pprof_run_task(name, text, bigint, timestamptz) IS
    'one transaction''s worth of maintenance';

-- A procedure that commits can have no SET clause, so this one qualifies every name.
CREATE OR REPLACE PROCEDURE pprof_maintain(store name DEFAULT 'profiles')
LANGUAGE plpgsql AS $$
DECLARE
    task pg_catalog.text;
    item record;
BEGIN
    FOREACH task IN ARRAY ARRAY['add a partition', 'roll up an hour', 'roll up a day',
                                'expire rows', 'drop a partition', 'remove unused series', 'finish']
    LOOP
        FOR item IN SELECT * FROM @extschema@._pprof_tasks(store, task) LOOP
            COMMIT;
            SET TRANSACTION ISOLATION LEVEL READ COMMITTED;
            IF NOT @extschema@._pprof_run_task(store, task, item.source, item.starts_at) THEN
                RETURN;
            END IF;
        END LOOP;
        COMMIT;
    END LOOP;
END
$$;
COMMENT ON PROCEDURE pprof_maintain(name) IS 'makes partitions and rollups, and applies retention';

CREATE OR REPLACE FUNCTION _pprof_job_name(store name) RETURNS text
LANGUAGE sql STABLE
RETURN 'pprof_maintain_' || left(store, 20) || '_'
    || left(encode(sha256(convert_to(current_database() || '.' || store, 'UTF8')), 'hex'), 8);
COMMENT ON FUNCTION _pprof_job_name(name) IS
    'a name for a store''s job that no other store in the cluster has';

-- pg_cron lives in one database of a cluster, and its functions can be called only there.
CREATE OR REPLACE FUNCTION _pprof_require_cron(instead text) RETURNS void
LANGUAGE plpgsql STABLE AS $$
DECLARE
    home text;
BEGIN
    IF EXISTS (SELECT FROM pg_extension WHERE extname = 'pg_cron') THEN
        RETURN;
    END IF;
    BEGIN
        home := current_setting('cron.database_name', true);
    EXCEPTION WHEN insufficient_privilege THEN
        home := 'that cron.database_name names';
    END;
    RAISE object_not_in_prerequisite_state USING
        MESSAGE = CASE WHEN home <> current_database() THEN 'pg_cron lives in another database'
                       ELSE 'pg_cron is not installed' END,
        HINT = CASE WHEN home IS NULL
                    THEN 'Install pg_cron (on Debian, postgresql-'
                         || current_setting('server_version_num')::integer / 10000
                         || '-cron), add it to shared_preload_libraries, and run CREATE EXTENSION '
                            'pg_cron. Or run CALL pprof_maintain() from any other scheduler.'
                    WHEN home = current_database() THEN 'Run CREATE EXTENSION pg_cron.'
                    ELSE format('Run this in the database %s: %s', home, instead) END;
END
$$;
COMMENT ON FUNCTION _pprof_require_cron(text) IS 'says what to do where pg_cron cannot be called';

CREATE OR REPLACE FUNCTION pprof_schedule(store name DEFAULT 'profiles') RETURNS bigint
LANGUAGE plpgsql SET search_path = pg_catalog, @extschema@, pg_temp AS $$
DECLARE
    job record;
BEGIN
    PERFORM _pprof_enter(store);
    PERFORM _pprof_owner();
    SELECT _pprof_job_name(store) AS name, schedule,
           format('CALL %s.pprof_maintain(%L)', extnamespace::regnamespace, store) AS command
    INTO job FROM settings, pg_extension WHERE extname = 'pprof';
    PERFORM _pprof_require_cron(format('SELECT cron.schedule_in_database(%L, %L, %L, %L);',
                                       job.name, job.schedule, job.command, current_database()));
    RETURN cron.schedule(job.name, job.schedule, job.command);
END
$$;
COMMENT ON FUNCTION pprof_schedule(name) IS
    'makes or updates the pg_cron job for pprof_maintain, and returns its id';

CREATE OR REPLACE FUNCTION pprof_unschedule(store name DEFAULT 'profiles') RETURNS boolean
LANGUAGE plpgsql SET search_path = pg_catalog, @extschema@, pg_temp AS $$
BEGIN
    PERFORM _pprof_require_cron(format('SELECT cron.unschedule(%L);', _pprof_job_name(store)));
    PERFORM cron.unschedule(jobid) FROM cron.job WHERE jobname::text = _pprof_job_name(store);
    RETURN FOUND;
END
$$;
COMMENT ON FUNCTION pprof_unschedule(name) IS 'removes that job; false if there was none';
