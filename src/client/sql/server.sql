-- pgpprof serve.  A push gives the number of rows stored first.

-- name: ingest
SELECT pprof_pyroscope_ingest(:json, :file, :config, :labels, :sender, :received_at, :store)

-- name: push
SELECT pprof_pyroscope_push(:json, :file, :sender, :received_at, :store)

-- name: otlp
SELECT stored, rejected, error_message FROM pprof_otlp_push(:file, :sender, :received_at, :store)

-- name: pyroscope_query
SELECT coalesce(message, pg_catalog.convert_to(reply.json::text, 'UTF8')), message IS NOT NULL AS is_protobuf
FROM _pprof.querier_reply(:method, :json::jsonb || :options::jsonb, :store, true) AS reply

-- name: why_not_ready
-- It needs no grant, so it serves a role that only writes as well as one that only reads.
SELECT CASE WHEN to_regnamespace(quote_ident(:store)) IS NULL
            THEN format('there is no store; run SELECT pprof_create_store(%L)', :store::text) END
