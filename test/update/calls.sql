-- Calls each public routine and reads each view of the store, and gives a digest of its answer or its error.
-- Nothing that a call changes is kept.

CREATE FUNCTION pg_temp.argument(routine text, name text, type regtype) RETURNS text
RETURN format('(%s)::%s', coalesce(
    (SELECT value FROM (VALUES
        ('from_raw', 'raw', $$pprof_to_raw(own.cpu(1))$$),
        ('from_folded', 'folded', $$'a;b 1'$$),
        ('from_perf', 'script', $$E'app 1 1.0: 7 cycles:\n\t1 f (a)\n'$$),
        ('from_cpuprofile', 'cpuprofile', $$'{"nodes": [{"id": 1, "callFrame": {"functionName": "f"}}], "samples": [1],
                                               "timeDeltas": [1], "startTime": 0, "endTime": 2}'$$),
        ('from_jfr', 'recording|file', $$pg_read_binary_file(current_setting('test.examples') || '/java.jfr.zst')$$),
        ('from_jfr', 'labels', 'NULL'),
        ('delta', 'prev', 'own.heap(1)'), ('delta', 'cur', 'own.heap(2)'),
        ('retype', 'profile', $$pprof_from_folded('a 1')$$), ('retype', 'unit', $$'nanoseconds'$$),
        ('add_symbols|symbolize_with', 'symbols', $$ARRAY[pprof_from_raw(
            E'Samples:\nsize/bytes\n1: 1\nLocations\n1: 0x1 M=1 f a:1 s=0\nMappings\n1: 0x0/0x10/0x0 /a b1d')]$$),
        ('otlp_push', 'request', $$''$$),
        ('pyroscope_ingest', 'parameters', $$'{"name": "app", "format": "pprof"}'$$),
        ('pyroscope_push', 'labels', $$'{"__name__": "process_cpu"}'$$),
        ('', 'rules', $$'[]'$$), ('', 'method', $$'ProfileTypes'$$), ('', 'role', $$'dashboards'$$), ('', 'access', $$'read'$$),
        ('', 'shard', 'pprof_shard()'), ('', '.*selector', $$'process_cpu'$$),
        ('', '.*since|origin', 'own.day(-2)'), ('', '.*until', 'own.day(0)'), ('', 'step', $$'1 day'$$),
        ('', 'format', $$'pprof'$$), ('', 'granularity', $$'functions'$$), ('', 'unit', $$'bytes'$$),
        ('', 'sample_type', $$'cpu'$$)) AS v (routines, names, value)
     WHERE routine ~ routines AND name ~ ('^(' || names || ')$') LIMIT 1),
    CASE type::text WHEN 'pprof' THEN 'own.cpu(1)' WHEN 'bytea' THEN 'pprof_to_bytea(own.cpu(1))'
                    WHEN 'cstring' THEN 'pprof_out(own.cpu(1))' WHEN 'text' THEN $$'main'$$
                    WHEN 'text[]' THEN $$'{main}'$$ WHEN 'jsonb' THEN $$'{}'$$
                    WHEN 'tstzrange' THEN 'tstzrange(own.day(-2), NULL)' ELSE $$'1'$$ END), type);

CREATE FUNCTION pg_temp.outcome(query text) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
    answer text;
    hint text;
BEGIN
    EXECUTE format('SELECT md5(array_agg(t::text ORDER BY t::text)::text) FROM (%s) AS t', query) INTO answer;
    RAISE no_data_found;
EXCEPTION WHEN no_data_found THEN
    RETURN concat('answer ', answer);
WHEN OTHERS THEN
    GET STACKED DIAGNOSTICS hint = pg_exception_hint;
    RETURN concat(SQLSTATE, ' ', coalesce(substring(hint, '^(Run ALTER EXTENSION pprof UPDATE|Install pg_cron)'), SQLERRM));
END
$$;

SET client_min_messages = error;
SELECT oid::regprocedure || E'\t' || pg_temp.outcome(format('SELECT %I(%s)', proname, (
           SELECT string_agg(pg_temp.argument(proname, proargnames[n], proargtypes[n - 1]), ', ' ORDER BY n)
           FROM generate_series(1, pronargs - pronargdefaults) AS n)))
FROM pg_proc
WHERE pronamespace = 'public'::regnamespace AND proname !~ '^_' AND prokind <> 'p' AND proname <> 'pprof_recv';

-- The sizes and times in health move by themselves.
SELECT oid::regclass || E'\t' || pg_temp.outcome(format(
           'SELECT %s FROM %s', CASE relname WHEN 'health' THEN 'series, restarts' ELSE '*' END, oid::regclass))
FROM pg_class WHERE relnamespace = 'profiles'::regnamespace AND relkind = 'v';
