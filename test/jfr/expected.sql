-- The samples that the output of "jfr print --json" amounts to.  A frame is name:line.
CREATE FUNCTION printed_samples(printed jsonb)
RETURNS TABLE (sample_type text, thread text, stack text[], value numeric, events bigint) LANGUAGE sql AS $$
    WITH event AS (SELECT e ->> 'type' AS type, e -> 'values' AS v FROM jsonb_array_elements(printed #> '{recording,events}') AS e),
    -- A thread's first allocation sample may weigh no more than a later one, of its own if it has any.  Else it has their mean.
    allocation AS (
        SELECT v, thread, (v ->> 'weight')::numeric AS weight,
               row_number() OVER (PARTITION BY thread ORDER BY rpad(translate(left(v ->> 'startTime', 29), 'Z.', ''), 28, '0') COLLATE "C") = 1 AS is_first
        FROM event, jsonb_extract_path(v, 'eventThread') AS thread WHERE type = 'jdk.ObjectAllocationSample'),
    first AS (
        SELECT v, (SELECT CASE WHEN a.weight <= max(weight) THEN a.weight ELSE coalesce(floor(avg(weight)), 0) END
                   FROM (SELECT weight FROM allocation WHERE NOT is_first ORDER BY thread = a.thread DESC FETCH FIRST ROW WITH TIES) AS later) AS weight
        FROM allocation AS a WHERE is_first)
    SELECT sample_type, coalesce(who ->> 'javaName', who ->> 'osName'), stack, sum(amount), count(*)
    FROM event
    JOIN LATERAL (VALUES
        ('ExecutionSample', 'cpu', 7000000),
        ('CPUTimeSample', 'cpu', btrim(v ->> 'samplingPeriod', 'PTS')::numeric * 1e9),
        ('CPUTimeSamplesLost', 'cpu', (v ->> 'lostSamples')::numeric * 12000000),
        ('ObjectAllocationInNewTLAB', 'alloc_in_new_tlab_objects', 1),
        ('ObjectAllocationInNewTLAB', 'alloc_in_new_tlab_bytes', (v ->> 'tlabSize')::numeric),
        ('ObjectAllocationOutsideTLAB', 'alloc_outside_tlab_objects', 1),
        ('ObjectAllocationOutsideTLAB', 'alloc_outside_tlab_bytes', (v ->> 'allocationSize')::numeric),
        ('ObjectAllocationSample', 'alloc_sample_objects', 1),
        ('ObjectAllocationSample', 'alloc_sample_bytes', coalesce((SELECT weight FROM first WHERE first.v = event.v), (v ->> 'weight')::numeric)),
        ('JavaMonitorEnter', 'mutex contentions', 1),
        ('JavaMonitorEnter', 'mutex delay', btrim(v ->> 'duration', 'PTS')::numeric * 1e9),
        ('ThreadPark', 'block contentions', 1),
        ('ThreadPark', 'block delay', btrim(v ->> 'duration', 'PTS')::numeric * 1e9)
    ) AS rule (name, sample_type, amount) ON type = 'jdk.' || name,
    coalesce(v -> 'sampledThread', v -> 'eventThread') AS who,
    array_cat(CASE WHEN v #> '{stackTrace,truncated}' = 'true' THEN '{[truncated]:0}'::text[] END, ARRAY(
        SELECT format('%s.%s:%s', regexp_replace(f #>> '{method,type,name}', '((?<=\$\$Lambda)\$.*)?[./+]0x[\da-f]+([./]\d+)?$', '_'),
                      f #>> '{method,name}', greatest((f ->> 'lineNumber')::int, 0))
        FROM jsonb_array_elements(v #> '{stackTrace,frames}') WITH ORDINALITY AS t (f, depth) ORDER BY depth DESC)) AS stack
    WHERE name <> 'ExecutionSample' OR NOT EXISTS (SELECT FROM event WHERE type = 'jdk.CPUTimeSample')
    GROUP BY 1, 2, 3
$$;

-- The same of a recording.  Only the raw text shows stacks with their lines.
CREATE FUNCTION imported_samples(file bytea)
RETURNS TABLE (sample_type text, thread text, stack text[], value numeric) LANGUAGE sql AS $$
    SELECT concat_ws(' ', substring(labels ->> '__name__' FROM 'mutex|block'), split_part(type, '/', 1)), sample[3],
           ARRAY(SELECT frames ->> id FROM string_to_table(trim(sample[2]), ' ') WITH ORDINALITY AS t (id, depth) ORDER BY depth DESC),
           amount::numeric
    FROM pprof_import_all(file), pprof_to_raw(profile) AS raw,
         LATERAL (SELECT jsonb_object_agg(m[1], m[2] || m[3]) AS frames
                  FROM regexp_matches(raw, '^ *(\d+): 0x0 (?:M=\d+ )?(\S+) (:\d+)', 'gn') AS m) AS location,
         regexp_matches(raw, '^([ \d]+):([ \d]*)$(?:\n +thread:\[(.*)\])?', 'gn') AS sample,
         unnest(string_to_array(trim(substring(raw FROM 'Samples:\n([^\n]*)')), ' '),
                regexp_split_to_array(trim(sample[1]), ' +')) AS t (type, amount)
$$;
