-- What comes before any other statement.  db/statement.h explains these files.

-- name: settings
-- The extension's schema goes last on the search path.  There is no row if it is missing.
-- The next statement is already on its way, and must write nothing if the extension is outdated.
-- A request is abandoned by closing the connection, which the server must then look for.
-- By default, a silent worker would hold the connection for longer than any agent waits.
-- Nobody reads a daemon's notices, and the store then saves the search that they take.
SELECT CASE WHEN pg_catalog.string_to_array(extversion, '.')::integer[]
                 OPERATOR(pg_catalog.<) pg_catalog.string_to_array(:version, '.')::integer[]
            THEN pg_catalog.set_config('transaction_read_only', 'on', true) END IS NOT NULL AS is_outdated,
       pg_catalog.set_config('search_path', pg_catalog.concat_ws(', ',
           nullif(pg_catalog.current_setting('search_path'), ''), extnamespace::pg_catalog.regnamespace), true),
       CASE WHEN :is_daemon THEN pg_catalog.set_config('client_min_messages', 'warning', true) END,
       pg_catalog.set_config('plan_cache_mode', coalesce(:plans, pg_catalog.current_setting('plan_cache_mode')), true),
       CASE WHEN :check_ms::pg_catalog.text IS NOT NULL
            THEN pg_catalog.set_config('client_connection_check_interval', :check_ms, true) END,
       CASE WHEN pg_catalog.current_setting('citus.node_connection_timeout', true) OPERATOR(pg_catalog.=) '30s'
            THEN pg_catalog.set_config('citus.node_connection_timeout', '2s', true) END,
       CASE WHEN :org_id::pg_catalog.text IS NOT NULL THEN pg_catalog.set_config('pprof.org_id', :org_id, true) END
FROM pg_catalog.pg_extension WHERE extname OPERATOR(pg_catalog.=) 'pprof'

-- name: check_library
-- A session keeps the library that it loaded, and a pooler's session outlives an update.
SELECT _pprof.check_library()

-- name: is_session_user
SELECT WHERE session_user OPERATOR(pg_catalog.=) :user
