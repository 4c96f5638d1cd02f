-- What pgpprof scrape asks of a server that it samples.  That has no pprof extension, and grants only pg_monitor.

-- name: monitored_settings
-- It takes the place of "settings".  Whoever owns the database may have put anything on the search path.
SELECT false AS is_outdated, pg_catalog.set_config('search_path', 'pg_catalog, pg_temp', true),
       pg_catalog.set_config('statement_timeout', '10s', true), pg_catalog.set_config('jit', 'off', true)

-- name: activity_survey
SELECT problem, hint, (SELECT count(*) FROM pg_stat_get_backend_idset()) AS processes,
       (SELECT extnamespace::regnamespace FROM pg_extension WHERE extname = 'pg_stat_statements') AS schema
FROM (VALUES (NOT pg_has_role('pg_read_all_stats', 'USAGE'), 'the role may not see what other roles'' sessions do',
              format('Run GRANT pg_monitor TO %I; there.', current_user)),
             (NOT current_setting('track_activities')::boolean, 'the server does not track what its sessions do',
              'Turn track_activities on.'),
             (true, NULL, NULL)) AS checks (applies, problem, hint)
WHERE applies ORDER BY problem LIMIT 1

-- name: activity
-- The processes that are at work, in the columns of activity/window.c.  The view pg_stat_activity would take longer
-- to plan than this takes to run.  Background processes have no state, and show by their wait that they are resting.
-- A text is in its own database's encoding, and may have lost a whole character where it was cut.
SELECT pid, leader_pid, backend_type, coalesce((SELECT datname FROM pg_database WHERE oid = datid), '(server)'),
       pg_get_userbyid(usesysid), application_name, coalesce(wait_event_type || ':' || wait_event, 'CPU'),
       query_id, datid::text || '/' || query_id::text, CASE WHEN backend_type = 'client backend' THEN query END,
       octet_length(query) >= (SELECT pg_size_bytes(current_setting('track_activity_query_size')) - 4)
FROM pg_stat_get_activity(NULL)
WHERE pid <> pg_backend_pid()
  AND CASE WHEN backend_type IN ('client backend', 'parallel worker') THEN state IN ('active', 'fastpath function call')
           ELSE backend_type IS NOT NULL AND coalesce(state, 'active') = 'active'
                AND coalesce(wait_event_type, '') NOT IN ('Activity', 'Client', 'Extension', 'Timeout') END

-- name: is_wanted_statement
dbid::text || '/' || queryid::text IN (SELECT string_to_table(:keys, ','))

-- name: statement_texts
-- In the columns of activity/texts.c.  The file of texts is not read for statements that have not yet ended once.
SELECT DISTINCT dbid::text || '/' || queryid::text, queryid::text,
       convert_to(query, CASE WHEN getdatabaseencoding() IN ('SQL_ASCII', 'MULE_INTERNAL') THEN getdatabaseencoding() ELSE 'UTF8' END)
FROM :schema.pg_stat_statements(true)
WHERE :is_wanted_statement AND query IS NOT NULL
  AND EXISTS (SELECT FROM :schema.pg_stat_statements(false) WHERE :is_wanted_statement)
