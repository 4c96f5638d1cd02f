-- Seeded random profiles against plain SQL models.
\pset format unaligned
\pset tuples_only on
\pset null NULL
SELECT FROM setseed(0.25);
CREATE TEMP TABLE cases AS
SELECT random_profile(types, -4) AS a, random_profile(types, -4) AS b, random_profile(types, -4) AS c,
       random_profile(types) AS early, random_profile(types) AS growth
FROM generate_series(1, 100), CAST('alloc_space:bytes delay:nanoseconds' AS text) AS types;

-- The model of a merge: sums by stack and labels, without the zeros.
CREATE FUNCTION pg_temp.sums(VARIADIC profiles pprof[]) RETURNS text LANGUAGE sql AS $$
    SELECT coalesce(string_agg(t::text, ' ' ORDER BY t), '') FROM (
        SELECT stack, labels, sum(all_values[1]), sum(all_values[2]) FROM unnest(profiles) AS q, pprof_samples(q)
        GROUP BY 1, 2 HAVING sum(all_values[1]) <> 0 OR sum(all_values[2]) <> 0) AS t $$;

-- The cases are varied, and the models have samples to go by.
SELECT count(DISTINCT a), count(DISTINCT pg_temp.sums(a)) FROM cases;

-- Merging matches the model, is commutative and associative, and subtraction undoes it.
SELECT compared(shown(a), pg_temp.sums(a + b), pg_temp.sums(a, b)) FROM cases;
SELECT compared(shown(a), a + b, b + a) FROM cases;
SELECT compared(shown(a), (a + b) + c, a + (b + c)) FROM cases;
SELECT compared(shown(a), a + b - b, a * 1 + b * 0) FROM cases;

-- A profile comes back from its file.
SELECT compared(shown(a), a::bytea::pprof, a) FROM cases;

-- The parts of a split, with their labels put back, add up to the input.
SELECT compared(shown(a) || ' by ' || names, (SELECT sum(pprof_set_labels(profile, labels)) FROM pprof_split_by(a, names::text[])), a + a * 0)
FROM cases, unnest(ARRAY['{}', '{k}', '{k,j}', '{span_id,bytes}']) AS names;

-- The delta from a to a + b is b.
SELECT compared(shown(early), pg_temp.sums(pprof_delta(early, early + growth, on_reset => 'error')), pg_temp.sums(growth)) FROM cases;

-- Call sites.
SELECT compared(text || ' in ' || shown(a), (site.flat, site.total, site.location_flat, site.location_total)::text, model::text)
FROM cases, unnest(ARRAY['{a}', '{b}', '{a,a}', '{a,b}', '{d,a,c}']) AS t (text), CAST(text AS text[]) AS path,
     pprof_callsite(a, path) AS site,
     LATERAL (SELECT coalesce(sum(value) FILTER (WHERE starts AND ends), 0), coalesce(sum(value) FILTER (WHERE starts), 0),
                     coalesce(sum(value) FILTER (WHERE ends), 0), coalesce(sum(value) FILTER (WHERE holds), 0)
              FROM pprof_samples(a), LATERAL (SELECT stack[1:cardinality(path)] = path, stack[cardinality(stack)] = path[cardinality(path)],
                                                     path[cardinality(path)] = ANY (stack)) AS f (starts, ends, holds)
              WHERE path <@ ARRAY(SELECT unnest(stack) FROM pprof_samples(a))) AS model;

-- Top.
SELECT compared(shown(a), ARRAY(SELECT (name, flat, cum) FROM pprof_top(a) ORDER BY name)::text, ARRAY(
    SELECT (name, flat, cum) FROM (
        SELECT name, coalesce(sum(value) FILTER (WHERE stack[cardinality(stack)] = name), 0) AS flat, sum(value) AS cum
        FROM pprof_samples(a), LATERAL (SELECT DISTINCT unnest(stack)) AS n (name) GROUP BY name) AS t
    WHERE flat <> 0 OR cum <> 0 ORDER BY name)::text)
FROM cases;

-- Edges.
SELECT compared(shown(a), ARRAY(SELECT e FROM pprof_edges(a) AS e ORDER BY 1)::text, ARRAY(
    SELECT (caller, callee, sum(value)) FROM pprof_samples(a),
         LATERAL (SELECT DISTINCT stack[i - 1], stack[i] FROM generate_series(2, cardinality(stack)) AS i) AS e (caller, callee)
    GROUP BY caller, callee HAVING sum(value) <> 0 ORDER BY 1)::text)
FROM cases;
