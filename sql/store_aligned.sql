-- The store: timelines from an origin, and rollups spread over steps.
\pset format unaligned
\pset tuples_only on
\pset null NULL
SET TimeZone = UTC;
SET IntervalStyle = postgres;
-- Times are given, and shown, from the start of a day so many days ago.
CREATE FUNCTION pg_temp.steps(selector text, days int, since interval, until interval, step interval, origin interval,
                              edge text DEFAULT 'start', group_by text[] DEFAULT '{}') RETURNS SETOF text LANGUAGE sql AS $$
    SELECT concat_ws(' ', "time" - day, nullif(labels, '{}'), value, 'rate ' || round(rate::numeric * 1e9, 2), 'of ' || profiles)
    FROM t(days * interval '-1 day') AS day,
         pprof_timeline_aligned(selector, day + since, day + until, step, day + origin, edge, group_by => group_by)
$$;
CALL fresh_store();
SELECT sum(pprof_ingest(cpu('a ' || value, 0), '{}', t(shift::interval)))
FROM (VALUES (10, '-2 days 10:00:10'), (20, '-2 days 10:00:11'), (40, '-2 days 10:01:10'), (80, '-2 days 10:03:00'),
             (60, '-30 days 10:10'), (40, '-30 days 10:20'), (7, '-30 days 11:10'), (1000, '-100 days 10:10'),
             (600, '-15 days 23:10'), (5, '-14 days'), (3, '-14 days 0:05')) AS t (value, shift);

-- Every 10 minutes, a sends a reading of 100 and a rate of 1 from 10:00 to 11:00, and b 201 and 3 from 10:30 to 12:00.
SELECT sum(pprof_ingest(profile, jsonb_build_object('__name__', type, 'pod', pod), t('-30 days 10:00') + minute * interval '1 min'))
FROM (VALUES ('a', 100, 1, 0, 50), ('b', 201, 3, 30, 110)) AS t (pod, reading, rate, first, last), generate_series(first, last, 10) AS minute,
     LATERAL (VALUES ('g', p('a ' || reading, 'goroutine:count')), ('c', cpu('a ' || 10 * rate))) AS p (type, profile);
CALL pprof_maintain();

-- A step holds its start, or its end, and is stamped with that.  So does the range.
SELECT pg_temp.steps('process_cpu', 2, '10:00:10', '10:03', '1 min', '10:00:10');
SELECT pg_temp.steps('process_cpu', 2, '9:59:10', '10:03', '1 min', '10:00:10', 'end');
SELECT pg_temp.steps('process_cpu', 2, '10:00:10', '10:03', '1 min', '20:00:10', 'end');

-- An hour's rollup is not read for steps of an hour that cut it.
SELECT pg_temp.steps('process_cpu', 2, '0:00', '24:00', '1 hour', '0:01');

-- Where only hours are left, 100 and 7 are spread; a range takes its part of them.
SELECT pg_temp.steps('process_cpu', 30, '0:00', '24:00', '20 min', '0:00');
SELECT pg_temp.steps('process_cpu', 30, '10:15', '12:00', '1 hour', '0:30', 'end');

-- The same for a day, and for a step that has both a rollup and raw rows: 100 + 5 + 3.
SELECT pg_temp.steps('process_cpu', 100, '0:00', '24:00', '8 hours', '0:00');
SELECT pg_temp.steps('process_cpu', 14, '-0:30', '1:00', '20 min', '0:10');

-- A gauge or a rate is not divided, but placed where its source was present.  Groups share the step, and add up.
SELECT pg_temp.steps('g', 30, '0:00', '24:00', '1 hour', '0:30');
SELECT pg_temp.steps('g', 30, '10:30', '11:30', '1 hour', '0:30', group_by => '{pod}');
SELECT pg_temp.steps('c', 30, '0:00', '24:00', '30 min', '0:00');

-- Any steps keep the totals, 1865 in 11 profiles, in any time zone.
SET TimeZone = 'Australia/Lord_Howe';
SELECT DISTINCT sum(value), sum(profiles)
FROM unnest('{7 min 0.000001 s, 1 hour, 5 hours, 1 day, 11 days}'::interval[]) AS step,
     unnest('{0, 1 hour, 13 min 1.5 s}'::interval[]) AS origin, unnest('{start, end}'::text[]) AS edge,
     pprof_timeline_aligned('process_cpu', NULL, NULL, step, t(origin), edge)
GROUP BY step, origin, edge;
SET TimeZone = UTC;

-- From the epoch, it is pprof_timeline wherever that answers.
SELECT compared(selector || ' by ' || step, (SELECT array_agg(l::text) FROM pprof_timeline_aligned(selector, t(since), NULL, step, 'epoch') AS l),
                (SELECT array_agg(l::text) FROM pprof_timeline(selector, t(since), NULL, step) AS l))
FROM (VALUES ('process_cpu', interval '-200 days', interval '1 day'), ('g', '-50 days', '2 hours'),
             ('process_cpu', '-3 days', '1 min')) AS t (selector, since, step);

-- An empty range has no steps, and bad arguments are refused.
SELECT count(*) FROM pprof_timeline_aligned('process_cpu', now(), now(), '1 min', now(), 'end');
SELECT error_of(format('SELECT pprof_timeline_aligned(''g'', NULL, NULL, %s)', arguments))
FROM unnest(ARRAY[$$'1 min', now(), 'left'$$, 'NULL, now()', $$'1 min', 'infinity'$$, $$'1 month', now()$$]) AS arguments;
