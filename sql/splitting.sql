-- Splitting by labels, and setting them.
\pset format unaligned
\pset tuples_only on
\pset null NULL
CREATE FUNCTION pg_temp.parts(profile pprof, names text[], labels jsonb DEFAULT '{}', rules jsonb DEFAULT '[]')
RETURNS SETOF text LANGUAGE sql AS
$$SELECT format('%s => %s', s.labels, shown(s.profile)) FROM pprof_split_by(profile, names, labels, rules) AS s$$;

-- Absent is a value of its own: four parts, in the order of first appearance.
SELECT pg_temp.parts(p('f 1 {"a": "x"} | f 2 {"b": "x"} | f 3 {"a": "x,y"} | f 4 {"a": "x", "b": "y"}'), '{a,b}');

-- Span ids stay on the samples, even in a group of one, unless they are named or given.
SELECT pg_temp.parts(p('f 1 {"service_name": "s", "span_id": "1"} | f 2 {"service_name": "s", "span_id": "2"}'), '{service_name}');
SELECT pg_temp.parts(p('f 1 {"k": "v", "span_id": "1"}'), '{}');
SELECT pg_temp.parts(p('f 1 {"span_id": "1"}'), '{span_id}', '{"trace_id": "t"}');

-- A label that all share moves; one that a sample lacks stays.
SELECT pg_temp.parts(p('f 1 {"all": "x", "most": "y"} | g 2 {"all": "x"}'), '{}');

-- Given labels win, an empty one removes, and samples that become the same are summed.
SELECT pg_temp.parts(p('f 1 {"k": "1", "gone": "x"} | f 2 {"k": "2"}'), '{k}', '{"k": "given", "gone": ""}');

-- Numbers and repeated keys take no part.
SELECT pg_temp.parts(p('f 1 {"n": 5, "m": ["x", "y"]} | f 2 {"n": 6}'), '{n,m}');

-- No samples, or no profile: no rows.
SELECT pg_temp.parts(p(''), '{}') UNION ALL SELECT pg_temp.parts(NULL, '{}');

-- A part has the input's time, and only the symbols that it uses.
SELECT (pprof_info(profile)).time_nanos, pprof_functions(profile)
FROM pprof_split_by(p('m;a 1 {"k": "1"} | m;b 1 {"k": "2"}', at => 7), '{k}');

-- Rules that drop every sample give no rows, and count one profile.  Each sample here is 14 bytes:
-- 2 for the record, 3 for its stack, 3 for its value and 6 for its label.
SELECT regex, (SELECT count(*) FROM pprof_split_by(q, '{}', '{}', rules)) AS parts, pprof_discarded(q, rules)
FROM p('f 1 {"k": "x"} | f 2 {"k": "y"}') AS q, unnest(ARRAY['z', 'x', 'x|y']) AS regex,
     jsonb_build_array(jsonb_build_object('action', 'drop', 'source_labels', ARRAY['k'], 'regex', regex)) AS rules;

-- pprof_set_labels replaces, adds and removes, and keeps every sample.
SELECT shown(pprof_set_labels(p('f 1 {"k": "1", "old": "x"} | f 2 {"k": [1, 2]}'), '{"k": "new", "old": null, "n": 0, "m": ["a", "b"]}'));
SELECT error_of(format('SELECT pprof_set_labels(p(''f 1''), %L)', labels))
FROM unnest(ARRAY['[]', '{"k": 1.5}', '{"k": {"a": "b"}}', '{"k": [[1]]}', '{"k": true}']) AS labels;
SELECT error_of($$SELECT pprof_split_by(p('f 1'), '{}', '{"k": 1}')$$);
