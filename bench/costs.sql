-- Times each function outside the store on a CPU profile of about a thousand samples, and
-- sets that beside its COST.  sql/extension/type/io.sql has the rule that links the two.
--
-- usage: scripts/sandbox psql -Xq -f bench/costs.sql
\set ON_ERROR_STOP on
\set file `base64 examples/profiles/cpu-000.pb.gz`
\set other_file `base64 examples/profiles/cpu-001.pb.gz`
SET jit = off;
CREATE EXTENSION pprof;

CREATE TABLE input AS
SELECT file, p, q, pprof_to_raw(p) AS raw, pprof_to_folded(p) AS folded, path, perf, cpuprofile
FROM decode(:'file', 'base64') AS file, pprof_from_bytea(file) AS p, pprof_from_bytea(decode(:'other_file', 'base64')) AS q,
     LATERAL (SELECT stack[:3] FROM pprof_stacks(p) LIMIT 1) AS heaviest (path),
     LATERAL (SELECT string_agg(format(E'app 1 1.0: %s cpu-clock:\n%s', value,
                                       (SELECT string_agg(format(E'\t1 %s (app)\n', name), '') FROM unnest(stack) AS name)), E'\n')
              FROM pprof_samples(p)) AS perf (perf),
     LATERAL (SELECT json_build_object('nodes', json_agg(json_build_object('id', n, 'hitCount', 1, 'callFrame', json_build_object('functionName', label))))::text
              FROM pprof_flamegraph(p) WITH ORDINALITY AS f (level, value, self, label, n)) AS v8 (cpuprofile);

-- The best of five rounds.
CREATE FUNCTION microseconds(call text, calls int DEFAULT 40) RETURNS float8 LANGUAGE plpgsql AS $$
DECLARE
    best interval;
    start timestamptz;
BEGIN
    FOR round IN 1..5 LOOP
        start := clock_timestamp();
        EXECUTE format('SELECT count(pg_column_size(result)) FROM (SELECT %s FROM input, generate_series(1, %s) OFFSET 0) AS t (result)',
                       call, calls);
        best := least(best, clock_timestamp() - start);
    END LOOP;
    RETURN extract(epoch FROM best) * 1e6 / calls;
END $$;

SELECT name, round(microseconds(name || arguments)) AS microseconds,
       (SELECT max(procost) FROM pg_proc WHERE proname IN (name, format('_%s_transition', name))) AS cost
FROM (VALUES ('(file)', '{from_bytea,import}'::text[]),
             ('(p)', '{send,out,to_bytea,digest,hash,info,totals,total,time,duration,type,samples,stacks,labels,functions,merge,merge_tree,
                       to_raw,to_folded,to_speedscope,top,edges,prune,invert,compact,attribute,flamegraph,to_svg}'),
             ('(p, q)', '{eq,cmp,add,subtract,compare,flamegraph_diff}'),
             ('(p, path)', '{callsite,select}'), ('(p, path[2])', '{function,filter}'), ('(p, 2::float8)', '{scale}'),
             ('(p, q, ''{cpu}'')', '{delta}'), ('(p, ''{endpoint}'')', '{split_by}'), ('(p, ''{"k": "v"}'')', '{set_labels}'),
             ('(p, ''[{"action": "drop", "source_labels": ["endpoint"], "regex": "/b.*"}]'')', '{discarded}'),
             ('(raw)', '{from_raw}'), ('(folded)', '{from_folded}'), ('(perf)', '{from_perf}'), ('(cpuprofile)', '{from_cpuprofile}')
     ) AS calls (arguments, names),
     unnest(names) AS short_name, concat('pprof_', short_name) AS name
ORDER BY 2;
