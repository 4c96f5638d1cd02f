-- The store: ingest.
\pset format unaligned
\pset tuples_only on
\pset null NULL
SET TimeZone = UTC;
SET DateStyle = ISO;
SET IntervalStyle = postgres;
SELECT error_of($$SELECT pprof_ingest(cpu('a 1'), '{}', store => 'nowhere')$$);
CALL fresh_store();
SELECT pprof_create_store();

-- A repeat stores nothing.  Another source, time or content is no repeat.
SELECT pprof_ingest(cpu(samples), labels::jsonb, t(shift::interval))
FROM (VALUES ('a 1', '{"pod": "1"}', '-1 day'), ('a 1', '{"pod": "1", "empty": ""}', '-1 day'), ('a 1', '{"pod": "2"}', '-1 day'),
             ('a 1', '{"pod": "1"}', '-2 days'), ('a 2', '{"pod": "1"}', '-1 day')) AS t (samples, labels, shift);

-- The time is "at", else the profile's, else now.  A time with no partition is stored all the same.
CALL fresh_store();
SELECT pprof_ingest(p('a 1', at => 1000), '{}', '1999-01-01'), pprof_ingest(p('a 2', at => 1000), '{}'), pprof_ingest(p('a 3'), '{}');
SELECT total, CASE WHEN "time" > now() - interval '1 minute' THEN 'now' ELSE "time"::text END FROM profiles.profile_list ORDER BY 1;

-- A series is the source and the split labels, after the rules.  Other labels stay, even shared ones.
CALL fresh_store();
UPDATE profiles.settings SET split_labels = '{tenant}',
    rules = '[{"action": "drop", "source_labels": ["tenant"], "regex": "bot"}, {"action": "labeldrop", "regex": "noise"}]';
SELECT pprof_ingest(cpu('a 1 {"tenant": "x", "region": "eu", "pod": "own"} | b 2 {"tenant": "bot"} | c 4 {"noise": "1"}'), '{"pod": "1", "noise": "2"}');
SELECT labels, shown(profile) FROM profiles.profile_list ORDER BY 2;
SELECT labels, profiles, samples FROM profiles.discards;
SELECT error_of($$UPDATE profiles.settings SET rules = '[{"action": "oops"}]'$$) ~ 'relabel rule 1';

-- Counters must say whether they are cumulative, and block and mutex profiles what they are.
CALL fresh_store();
SELECT error_of($$SELECT pprof_ingest(heap('a 1 1'), '{}')$$);
SELECT error_of($$SELECT pprof_ingest(p('a 1', 'delay:nanoseconds', 'contentions:count'), '{}', NULL, true)$$);

-- One pod's block and mutex profiles are two sources, never subtracted from each other or added by accident.
SELECT pprof_ingest(p('a ' || value, 'delay:nanoseconds', 'contentions:count'), jsonb_build_object('pod', '1', '__name__', name), t(shift::interval), true)
FROM (VALUES ('block', 100, '-9 min'), ('mutex', 5, '-8 min'), ('block', 110, '-7 min'), ('mutex', 7, '-6 min')) AS t (name, value, shift);
SELECT shown(pprof_query('block')), shown(pprof_query('mutex'));
SELECT error_of($$SELECT pprof_query('{pod="1"}')$$);

-- A cumulative source: each line is a snapshot, the rows that it stored, and what they hold.
CALL fresh_store();
\set VERBOSITY terse
CREATE TEMP TABLE outcome AS
SELECT step, rule, t(minute * interval '-1 min') AS at, pprof_ingest(heap(samples), '{}', t(minute * interval '-1 min'), true) AS stored
FROM (VALUES (1, 'the first is a baseline, with its gauges', 'a 10 1 | b 5 1', 60), (2, 'a delta', 'a 12 1 | b 5 0', 59),
             (3, 'sent twice', 'a 12 1 | b 5 0', 59), (4, 'b is omitted', 'a 20 1', 57), (5, 'out of order', 'a 15 1 | b 5 0', 58),
             (6, 'b is still omitted', 'a 21 1', 56), (7, 'b is back', 'a 21 1 | b 6 1', 55),
             (8, 'a restart', 'a 3 1', 54), (9, 'b is new since then', 'a 3 1 | b 2 1', 53)) AS t (step, rule, samples, minute);
\set VERBOSITY default
SELECT rule, stored, shown(profile) FROM outcome o LEFT JOIN profiles.raw r ON r.at = o.at AND stored > 0 ORDER BY step;
SELECT restarts FROM profiles.health;

-- A lone count of samples gets its time, so that it merges with others.
SELECT pprof_ingest(file_of('a 3', 'samples:count', 'cpu:milliseconds') || num(12, 10), '{}', t('-1 hour')),
       pprof_ingest(p('a 5', 'cpu:nanoseconds', 'cpu:nanoseconds'), '{}', t('-2 hours'));
SELECT sample_type, total FROM pprof_totals(pprof_query('process_cpu'));

-- The same source may send it in another unit, and that is converted.
SELECT pprof_ingest(p('a 5', 'cpu:seconds'), '{}');
SELECT pprof_total(pprof_query('process_cpu'), 'cpu:nanoseconds');

-- Each limit is named.
UPDATE profiles.settings SET max_labels = 2, max_label_name_length = 8, max_label_value_length = 11, max_series = 5, split_labels = '{request}';
SELECT error_of(format('SELECT pprof_ingest(cpu(''a 1''), %L)', labels))
FROM unnest(ARRAY['{"a": "1", "b": "2"}', '{"very_long": "1"}', '{"a": "twelve chars"}', '{"a": 1}']) AS labels;
SELECT error_of($$SELECT pprof_ingest(cpu(string_agg(format('a 1 {"request": "%s"}', i), '|')), '{}') FROM generate_series(1, 4) AS i$$);

-- So old that no level would keep it.
UPDATE profiles.settings SET daily_retention = '1 year';
SELECT regexp_replace(error_of($$SELECT pprof_ingest(cpu('a 1'), '{}', '2001-01-01')$$), 'before [^\n]*', 'before then');
