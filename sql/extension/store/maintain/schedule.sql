
-- The store: its pg_cron job, and one more for each member, so that they run side by side

-- A name that no other store in the cluster has.
CREATE OR REPLACE FUNCTION _pprof.job_name(store name) RETURNS text
LANGUAGE sql STABLE
RETURN 'pprof_maintain_' || left(store, 20) || '_'
    || left(encode(sha256(convert_to(current_database() || '.' || store, 'UTF8')), 'hex'), 8);

CREATE OR REPLACE FUNCTION _pprof.has_cron() RETURNS boolean
LANGUAGE sql STABLE
RETURN EXISTS (SELECT FROM pg_extension WHERE extname = 'pg_cron');

-- pg_cron lives in one database of a cluster, and its functions can be called only there.
CREATE OR REPLACE FUNCTION _pprof.require_cron(instead text) RETURNS void
LANGUAGE plpgsql STABLE AS $$
DECLARE
    home text;
BEGIN
    IF _pprof.has_cron() THEN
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

-- A statement that leaves each job its last hundred runs.  pg_cron would keep 1,440 a day for ever.
CREATE OR REPLACE FUNCTION _pprof.history_trimmer(store name) RETURNS text
LANGUAGE sql STABLE
RETURN format('DELETE FROM cron.job_run_details WHERE runid IN (SELECT runid FROM (SELECT runid, row_number() '
              'OVER (PARTITION BY jobid ORDER BY runid DESC) FROM cron.job_run_details JOIN cron.job USING (jobid) '
              'WHERE starts_with(jobname, %L)) AS runs WHERE row_number > 100 LIMIT 20000)',
              _pprof.job_name(store));

CREATE OR REPLACE FUNCTION _pprof.trim_job_history(store name) RETURNS void
LANGUAGE plpgsql SET lock_timeout = '500ms' AS $$
BEGIN
    IF _pprof.has_cron() THEN
        EXECUTE _pprof.history_trimmer(store);
    END IF;
EXCEPTION WHEN insufficient_privilege OR lock_not_available OR serialization_failure THEN
    NULL; -- then the caller is not the job
END
$$;

CREATE OR REPLACE FUNCTION _pprof.schedule_of(store name) RETURNS text
LANGUAGE pprof_store_sql STABLE AS 'SELECT schedule FROM @store@.settings';

CREATE OR REPLACE FUNCTION _pprof.jobs(store name) RETURNS TABLE (name text, command text)
LANGUAGE sql STABLE
BEGIN ATOMIC
    SELECT concat(_pprof.job_name(store), '_' || nullif(member, 0)),
           format('CALL %s.pprof_maintain(%L%s)', (SELECT extnamespace::regnamespace FROM pg_extension
                                                   WHERE extname = 'pprof'),
                  store, CASE WHEN count(*) OVER () > 1 THEN ', ' || member END)
    FROM _pprof.all_parts(store) AS member;
END;

CREATE OR REPLACE FUNCTION _pprof.is_scheduled(store name) RETURNS boolean
LANGUAGE plpgsql STABLE AS $$
BEGIN
    IF NOT _pprof.has_cron() THEN
        RETURN false;
    END IF;
    RETURN EXISTS (SELECT FROM cron.job WHERE jobname::text = _pprof.job_name(store) AND username = current_user);
EXCEPTION WHEN insufficient_privilege THEN
    RETURN false;
END
$$;

CREATE OR REPLACE FUNCTION pprof_schedule(store name DEFAULT 'profiles') RETURNS bigint
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    PERFORM _pprof.require_owner(store, 'maintain');
    PERFORM _pprof.upgrade_if_old(store);
    PERFORM _pprof.require_cron(format(
        'SELECT %s, cron.schedule(%L, ''0 * * * *'', %L);',
        string_agg(format('cron.schedule_in_database(%L, %L, %L, %L)', name, _pprof.schedule_of(store), command,
                          current_database()), ', '),
        _pprof.job_name(store) || '_history', _pprof.history_trimmer(store)))
    FROM _pprof.jobs(store);
    RETURN (array_agg(cron.schedule(name, _pprof.schedule_of(store), command)))[1] FROM _pprof.jobs(store);
END
$$;
COMMENT ON FUNCTION pprof_schedule(name) IS
    'makes or updates the pg_cron job for pprof_maintain, and returns its id';

CREATE OR REPLACE FUNCTION pprof_unschedule(store name DEFAULT 'profiles') RETURNS boolean
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    PERFORM _pprof.require_cron(format('SELECT cron.unschedule(jobid) FROM cron.job WHERE starts_with(jobname, %L);',
                                       _pprof.job_name(store)));
    PERFORM cron.unschedule(jobid) FROM cron.job WHERE starts_with(jobname, _pprof.job_name(store));
    RETURN FOUND;
END
$$;
COMMENT ON FUNCTION pprof_unschedule(name) IS 'removes that job; false if there was none';

-- What is wrong with a job since maintenance last finished.  pg_cron shows a job only to the
-- role that made it, and to superusers.
CREATE OR REPLACE FUNCTION _pprof.job_trouble(store name, maintained_at timestamptz) RETURNS text
LANGUAGE plpgsql STABLE AS $$
BEGIN
    IF NOT _pprof.has_cron() THEN
        RETURN NULL;
    END IF;
    RETURN (
        SELECT CASE WHEN NOT j.active THEN 'its pg_cron job is not active'
                    WHEN r.return_message = 'connection failed' THEN format(
                        'pg_cron cannot log in as "%s" (connection failed); see cron.host and pg_hba.conf, '
                        'or turn on cron.use_background_workers', j.username)
                    WHEN r.status = 'failed' THEN 'its pg_cron job fails: ' || r.return_message END
        FROM cron.job j
             LEFT JOIN LATERAL (SELECT * FROM cron.job_run_details
                                WHERE jobid = j.jobid AND status IN ('succeeded', 'failed')
                                ORDER BY runid DESC LIMIT 1) AS r
             ON (maintained_at > r.end_time) IS NOT TRUE
        WHERE j.jobname::text IN (SELECT name FROM _pprof.jobs(store))
        ORDER BY 1 LIMIT 1);
EXCEPTION WHEN insufficient_privilege THEN
    RETURN NULL;
END
$$;

-- For the view health; NULL while maintenance runs.
CREATE OR REPLACE FUNCTION _pprof.maintenance_problem(store name, maintained_at timestamptz)
RETURNS text
LANGUAGE sql STABLE SET search_path = pg_catalog, pg_temp
RETURN 'maintenance is not running: ' || coalesce(
    _pprof.job_trouble(store, maintained_at),
    CASE WHEN maintained_at IS NULL THEN 'it has never finished'
         WHEN maintained_at < now() - interval '2 hours' THEN 'it has not finished for two hours' END
    || '; call pprof_schedule, or run pgpprof serve or scrape as the store''s owner');

CREATE OR REPLACE FUNCTION _pprof.is_behind_schedule(store name) RETURNS boolean
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT CASE WHEN running IS NOT NULL THEN _pprof.was_cut_short(store, running)
                ELSE (maintained_at > due_since) IS NOT TRUE END
           OR EXISTS (SELECT FROM @store@.members WHERE is_open AND turn_at <= due_since)
    FROM @store@.upkeep,
         (SELECT now() - CASE schedule WHEN '* * * * *' THEN interval '90 seconds' ELSE interval '2 hours' END
          FROM @store@.settings) AS s (due_since)
$$;

-- For pgpprof serve and scrape: whether the caller should run maintenance now, and may.
CREATE OR REPLACE FUNCTION _pprof.maintenance_is_overdue(store name) RETURNS boolean
LANGUAGE plpgsql STABLE SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    IF current_setting('transaction_read_only')::boolean OR _pprof.may_act_as(_pprof.owner(store)) IS NOT TRUE
        OR _pprof.is_subscriber(store) THEN
        RETURN false;
    END IF;
    PERFORM _pprof.check_store(store);
    IF _pprof.version(store) < _pprof.latest_version() THEN
        RETURN true;
    END IF;
    RETURN _pprof.is_behind_schedule(store);
EXCEPTION WHEN insufficient_privilege THEN
    RETURN false;
END
$$;
