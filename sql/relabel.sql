-- Prometheus's relabel rules, and Go's patterns.
\pset format unaligned
\pset tuples_only on
\pset null NULL
CREATE FUNCTION pg_temp.relabelled(labels jsonb, rule jsonb) RETURNS text LANGUAGE sql AS
$$SELECT coalesce((SELECT s.labels::text FROM pprof_split_by(p('f 1'), '{}', labels, jsonb_build_array(rule)) AS s), 'dropped')$$;

-- replace: the defaults, anchoring, the separator, and every form of reference.
SELECT pg_temp.relabelled('{"a": "foo", "b": "bar"}', rule) FROM jsonb_array_elements($j$[
    {"source_labels": ["a", "none", "b"], "target_label": "c"},
    {"source_labels": ["a"], "regex": "o+", "target_label": "c", "replacement": "unanchored"},
    {"source_labels": ["a", "b"], "separator": "-", "regex": "f(.*)-(?P<rest>.*)", "target_label": "a", "replacement": "${1}x $2 $rest $1x $$1 $9 $"},
    {"source_labels": ["a"], "target_label": "is_${1}", "replacement": "yes"},
    {"target_label": "b", "replacement": ""},
    {"target_label": "env", "replacement": "prod", "action": "REPLACE"}]$j$) AS rule;

-- keep, drop, keepequal and dropequal.  An absent label is empty.
SELECT rule ->> 'action', pg_temp.relabelled('{"a": "x", "b": "x"}', rule) FROM jsonb_array_elements($j$[
    {"action": "keep", "source_labels": ["a"], "regex": "x|y"}, {"action": "keep", "source_labels": ["none"], "regex": ".+"},
    {"action": "drop", "source_labels": ["a"], "regex": "x"}, {"action": "drop", "source_labels": ["a"], "regex": "y"},
    {"action": "keepequal", "source_labels": ["a"], "target_label": "b"}, {"action": "keepequal", "source_labels": ["a"], "target_label": "c"},
    {"action": "dropequal", "source_labels": ["a"], "target_label": "b"}]$j$) AS rule;

-- labelmap, labeldrop, labelkeep, lowercase and uppercase.
SELECT rule ->> 'action', pg_temp.relabelled('{"meta_pod": "Épée", "b": "x"}', rule) FROM jsonb_array_elements($j$[
    {"action": "labelmap", "regex": "meta_(.+)"}, {"action": "labeldrop", "regex": "meta_.*"}, {"action": "labelkeep", "regex": "meta_.*"},
    {"action": "lowercase", "source_labels": ["meta_pod"], "target_label": "b"},
    {"action": "uppercase", "source_labels": ["meta_pod"], "target_label": "b"}]$j$) AS rule;

-- hashmod is the last eight bytes of the MD5: Prometheus's own test has 976 for "baz".
SELECT pg_temp.relabelled(jsonb_build_object('c', v), '{"action": "hashmod", "source_labels": ["c"], "modulus": 1000, "target_label": "d"}'),
       (('x' || substr(md5(v), 17, 8))::bit(32)::bigint * 4294967296::numeric + ('x' || right(md5(v), 8))::bit(32)::bigint) % 1000 AS model
FROM unnest(ARRAY['baz', 'pod-17']) AS v;

-- An error names the rule by its position.
SELECT error_of(format($$SELECT pprof_split_by(p('f 1'), '{}', '{"a": "1 x"}', %L)$$, jsonb_build_array('{"action": "keep"}'::jsonb, rule)))
FROM jsonb_array_elements($j$[
    {"action": "explode"}, {"target": "a"}, {"regex": "(", "target_label": "a"}, {"source_labels": ["a"]},
    {"source_labels": ["a"], "target_label": "$1"}, {"action": "labelmap", "replacement": "9$1"},
    {"action": "hashmod", "target_label": "a"}, {"action": "labeldrop", "target_label": "a"},
    {"source_labels": "a", "target_label": "b"}, "drop"]$j$) AS rule;

-- Go's forms are translated.
SELECT pattern, pprof_functions(pprof_filter(p('ab 1 | a.b 1 | AB 1 | xab 1 | A1 1'), show => pattern))
FROM unnest(ARRAY['\bab', '\Bab', '\.b\z', '(?i)^ab', '(?P<n>x)a', '^\x411', '[[.]b']) AS pattern;

-- So are its classes, quotes and flags; malformed patterns are refused.
SELECT split_part(error_of(format('SELECT pprof_filter(p(''a 1''), %L)', pattern)), E'\n', 1)
FROM unnest(ARRAY['\pL', '\Qa\E', '(?s)a', 'a(?i:b)', '\x{41}', '*a', 'a\']) AS pattern;
