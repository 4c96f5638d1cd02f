
-- The store: tasks that fail
--
-- Each has a row in the table failures until it succeeds, or is no longer needed.

-- The next two runs try again.  After that it waits twice as long each time, up to an hour.
CREATE OR REPLACE FUNCTION _pprof.retry_at(failed_at timestamptz, tries integer) RETURNS timestamptz
LANGUAGE sql STABLE
RETURN failed_at + CASE WHEN tries < 3 THEN 0 ELSE least(2 ^ least(tries - 2, 6), 60) END * interval '1 minute';

CREATE OR REPLACE FUNCTION _pprof.note_failure(
    store name, task _pprof.task, series bigint, problem text, cause text, at timestamptz)
RETURNS void
LANGUAGE pprof_store_sql AS $$
    INSERT INTO @store@.failures AS f
    VALUES (task.step, task.level, task.subject, task.starts_at, series, problem || ': ' || cause, 1, at, at)
    ON CONFLICT (step, level, subject, starts_at) DO UPDATE
    SET message = excluded.message, tries = f.tries + 1, failed_at = at;
    UPDATE @store@.upkeep SET last_problem = problem, last_problem_at = at;
$$;

-- Gives the message.  Every reader sees upkeep, so the cause, which may quote a profile, is not kept there.
CREATE OR REPLACE FUNCTION _pprof.fail_task(store name, task _pprof.task, cause text) RETURNS text
LANGUAGE plpgsql AS $$
DECLARE
    problem text := 'could not ' || _pprof.describe(task);
BEGIN
    PERFORM _pprof.note_failure(store, task, _pprof.series_of_task(store, task), problem, cause, clock_timestamp());
    RETURN problem || ': ' || cause;
END
$$;

CREATE OR REPLACE FUNCTION _pprof.clear_failure(store name, task _pprof.task) RETURNS void
LANGUAGE pprof_store_sql AS $$
    DELETE FROM @store@.failures
    WHERE (step, level, subject, starts_at) = (task.step, task.level, task.subject, task.starts_at)
$$;

-- A step's tasks that are due, each with the next.  Before them comes one with no step, which only announces the
-- first.  Any that has failed and is no longer listed comes too, to be cleared.
CREATE OR REPLACE FUNCTION _pprof.due_tasks(
    store name, member integer, of_step text, step_level text, run_started_at timestamptz)
RETURNS TABLE (task _pprof.task, is_listed boolean, next _pprof.task)
LANGUAGE pprof_store_sql SET jit = off SET lock_timeout = '5s' SET plan_cache_mode = force_generic_plan AS $$
    WITH due AS MATERIALIZED (
        SELECT (step, level, subject, starts_at, ids)::_pprof.task AS task, ordinality IS NOT NULL AS is_listed,
               coalesce(ordinality, 0) AS place
        FROM _pprof.list_tasks(store, of_step, step_level) WITH ORDINALITY
             FULL JOIN (SELECT * FROM @store@.failures WHERE step = of_step AND step_level IN (level, '')) AS f
             USING (step, level, subject, starts_at)
        WHERE ordinality IS NULL OR (_pprof.retry_at(failed_at, tries) > run_started_at) IS NOT TRUE)
    SELECT task, is_listed, lead(CASE WHEN is_listed THEN task END) OVER (ORDER BY place)
    FROM (TABLE due UNION ALL SELECT NULL, false, -1 WHERE EXISTS (TABLE due)) AS tasks
    ORDER BY place
$$;
