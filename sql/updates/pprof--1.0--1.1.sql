\echo Use "CREATE EXTENSION pprof" to load this file. \quit

-- The private routines of 1.0's store go.  Those that are named here stay, because a store's
-- views and constraints, or the public aggregates, depend on them.

CREATE OR REPLACE FUNCTION _pprof_floor(level text, at timestamptz) RETURNS timestamptz
LANGUAGE sql RETURN NULL::timestamptz; -- for now, so that it depends on none of the others

DO $$
BEGIN
    EXECUTE (
        SELECT 'DROP ROUTINE ' || pg_catalog.string_agg(p.oid::regprocedure::text, ', ')
        FROM pg_catalog.pg_proc p
             JOIN pg_catalog.pg_depend d ON d.classid = p.tableoid AND d.objid = p.oid
             JOIN pg_catalog.pg_extension e ON d.refclassid = e.tableoid AND d.refobjid = e.oid
        WHERE e.extname = 'pprof' AND d.deptype = 'e' AND p.proname ~ '^_pprof_'
          AND p.proname !~ '^_pprof_(merge_|agg_|(floor|is_gauge|rules_are_valid|store_of)$)');
END
$$;
DROP TYPE _pprof_plan, _pprof_share, _pprof_input;

-- Input and output
--
-- Costs are in units of about 25 ns, for a CPU profile of a thousand samples, as
-- bench/costs.sql measures them, but at most 5000; and ROWS is at most 200.  The planner takes a
-- table that was never analyzed to have some 1,300 rows, and with true figures nearly any query
-- of one would set off the JIT, which can do nothing for these functions.

CREATE OR REPLACE FUNCTION pprof_in(cstring) RETURNS pprof
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 5000;
COMMENT ON FUNCTION pprof_in(cstring) IS 'I/O';

CREATE OR REPLACE FUNCTION pprof_out(pprof) RETURNS cstring
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 5000;
COMMENT ON FUNCTION pprof_out(pprof) IS 'I/O';

CREATE OR REPLACE FUNCTION pprof_recv(internal) RETURNS pprof
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 5000;
COMMENT ON FUNCTION pprof_recv(internal) IS 'I/O';

CREATE OR REPLACE FUNCTION pprof_send(pprof) RETURNS bytea
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 5000;
COMMENT ON FUNCTION pprof_send(pprof) IS 'I/O';

-- Equality, and an order with no meaning but that it agrees with pprof_digest

CREATE OR REPLACE FUNCTION pprof_digest(profile pprof) RETURNS bytea
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 5000;
COMMENT ON FUNCTION pprof_digest(pprof) IS 'SHA-256 of the profile''s canonical form';

CREATE OR REPLACE FUNCTION pprof_eq(pprof, pprof) RETURNS boolean
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 5000;
COMMENT ON FUNCTION pprof_eq(pprof, pprof) IS 'implementation of the = operator';

CREATE OR REPLACE FUNCTION pprof_ne(pprof, pprof) RETURNS boolean
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 5000;
COMMENT ON FUNCTION pprof_ne(pprof, pprof) IS 'implementation of the <> operator';

CREATE OR REPLACE FUNCTION pprof_lt(pprof, pprof) RETURNS boolean
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 5000;
COMMENT ON FUNCTION pprof_lt(pprof, pprof) IS 'implementation of the < operator';

CREATE OR REPLACE FUNCTION pprof_le(pprof, pprof) RETURNS boolean
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 5000;
COMMENT ON FUNCTION pprof_le(pprof, pprof) IS 'implementation of the <= operator';

CREATE OR REPLACE FUNCTION pprof_gt(pprof, pprof) RETURNS boolean
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 5000;
COMMENT ON FUNCTION pprof_gt(pprof, pprof) IS 'implementation of the > operator';

CREATE OR REPLACE FUNCTION pprof_ge(pprof, pprof) RETURNS boolean
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 5000;
COMMENT ON FUNCTION pprof_ge(pprof, pprof) IS 'implementation of the >= operator';

CREATE OR REPLACE FUNCTION pprof_cmp(pprof, pprof) RETURNS integer
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 5000;
COMMENT ON FUNCTION pprof_cmp(pprof, pprof) IS 'B-tree support';

CREATE OR REPLACE FUNCTION pprof_hash(pprof) RETURNS integer
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 5000;
COMMENT ON FUNCTION pprof_hash(pprof) IS 'hash support';

CREATE OR REPLACE FUNCTION pprof_hash_extended(pprof, bigint) RETURNS bigint
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 5000;
COMMENT ON FUNCTION pprof_hash_extended(pprof, bigint) IS 'hash support';

-- Files

CREATE OR REPLACE FUNCTION pprof_from_bytea(file bytea) RETURNS pprof
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 5000;
COMMENT ON FUNCTION pprof_from_bytea(bytea) IS 'a pprof file, plain or compressed, as a profile';

CREATE OR REPLACE FUNCTION pprof_to_bytea(profile pprof, gzip boolean DEFAULT true) RETURNS bytea
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 5000;
COMMENT ON FUNCTION pprof_to_bytea(pprof, boolean) IS 'the profile as a pprof file';

CREATE OR REPLACE FUNCTION pprof_import(file bytea) RETURNS pprof
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 5000;
COMMENT ON FUNCTION pprof_import(bytea) IS
    'a file of any format that pprof reads, told by its content';

CREATE OR REPLACE FUNCTION pprof_import(file bytea, format text) RETURNS pprof
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 5000;
COMMENT ON FUNCTION pprof_import(bytea, text) IS 'a file of the format named';

CREATE OR REPLACE FUNCTION pprof_import_all(file bytea, format text DEFAULT NULL)
RETURNS TABLE (labels jsonb, profile pprof)
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 5000 ROWS 2;
COMMENT ON FUNCTION pprof_import_all(bytea, text) IS 'each profile in a file, with its labels';
-- Statistics

CREATE OR REPLACE FUNCTION _pprof_typanalyze(internal) RETURNS boolean
AS 'MODULE_PATHNAME', 'pprof_typanalyze' LANGUAGE c STRICT PARALLEL SAFE;
COMMENT ON FUNCTION _pprof_typanalyze(internal) IS 'ANALYZE support';

ALTER TYPE pprof SET (ANALYZE = _pprof_typanalyze);


-- Reading

CREATE OR REPLACE FUNCTION pprof_info(
    profile pprof, OUT type text, OUT period_type text, OUT period_unit text, OUT period bigint,
    OUT "time" timestamptz, OUT duration interval, OUT time_nanos bigint,
    OUT duration_nanos bigint, OUT default_sample_type text, OUT sample_types text[],
    OUT samples bigint, OUT locations bigint, OUT functions bigint, OUT mappings bigint,
    OUT comments text[])
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 300;
COMMENT ON FUNCTION pprof_info(pprof) IS
    'what a profile says of itself, and the sizes of its tables';

CREATE OR REPLACE FUNCTION pprof_totals(profile pprof)
RETURNS TABLE (sample_type text, unit text, total bigint, sample_count bigint)
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 200 ROWS 2;
COMMENT ON FUNCTION pprof_totals(pprof) IS 'the total of each sample type';

CREATE OR REPLACE FUNCTION pprof_total(profile pprof, sample_type text DEFAULT NULL) RETURNS bigint
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 200;
COMMENT ON FUNCTION pprof_total(pprof, text) IS 'the total of one sample type';

CREATE OR REPLACE FUNCTION pprof_time(profile pprof) RETURNS timestamptz
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 200;
COMMENT ON FUNCTION pprof_time(pprof) IS 'when the profile was taken';

CREATE OR REPLACE FUNCTION pprof_duration(profile pprof) RETURNS interval
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 200;
COMMENT ON FUNCTION pprof_duration(pprof) IS 'how long the profile ran';

CREATE OR REPLACE FUNCTION pprof_type(profile pprof) RETURNS text
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 200;
COMMENT ON FUNCTION pprof_type(pprof) IS 'the kind of profile, such as process_cpu or memory';

CREATE OR REPLACE FUNCTION pprof_samples(profile pprof, sample_type text DEFAULT NULL)
RETURNS TABLE (stack text[], labels jsonb, value bigint, all_values bigint[])
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 5000 ROWS 200;
COMMENT ON FUNCTION pprof_samples(pprof, text) IS 'every sample';

CREATE OR REPLACE FUNCTION pprof_stacks(profile pprof, sample_type text DEFAULT NULL)
RETURNS TABLE (stack text[], value bigint, all_values bigint[])
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 5000 ROWS 200;
COMMENT ON FUNCTION pprof_stacks(pprof, text) IS 'each distinct stack of names, largest first';

CREATE OR REPLACE FUNCTION pprof_labels(profile pprof, sample_type text DEFAULT NULL)
RETURNS TABLE (key text, value text, total bigint, sample_count bigint)
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 3000 ROWS 100;
COMMENT ON FUNCTION pprof_labels(pprof, text) IS 'the total of each label';

CREATE OR REPLACE FUNCTION pprof_functions(profile pprof) RETURNS text[]
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 5000;
COMMENT ON FUNCTION pprof_functions(pprof) IS
    'the sorted names of the functions, fit for a GIN index';

CREATE OR REPLACE FUNCTION pprof_function_key(name text) RETURNS text
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 1;
COMMENT ON FUNCTION pprof_function_key(text) IS 'a name as pprof_functions lists it';

CREATE OR REPLACE FUNCTION pprof_format_value(value float8, unit text) RETURNS text
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 10;
COMMENT ON FUNCTION pprof_format_value(float8, text) IS 'a time or a size in the unit that suits it';

-- Call sites

CREATE OR REPLACE FUNCTION pprof_callsite(
    profile pprof, path text[], sample_type text DEFAULT NULL, OUT flat bigint, OUT total bigint,
    OUT location_flat bigint, OUT location_total bigint, OUT valid boolean)
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 5000;
COMMENT ON FUNCTION pprof_callsite(pprof, text[], text) IS
    'the cost of a path from the root, and of its last function anywhere';

CREATE OR REPLACE FUNCTION pprof_function(
    profile pprof, name text, sample_type text DEFAULT NULL, OUT flat bigint, OUT cum bigint)
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 5000;
COMMENT ON FUNCTION pprof_function(pprof, text, text) IS 'the cost of one function';

CREATE OR REPLACE FUNCTION pprof_select(profile pprof, path text[]) RETURNS pprof
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 5000;
COMMENT ON FUNCTION pprof_select(pprof, text[]) IS 'the samples that start with a path';

-- Merging

CREATE OR REPLACE FUNCTION _pprof_merge_transition(internal, pprof) RETURNS internal
AS 'MODULE_PATHNAME', 'pprof_merge_transition' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 5000;
COMMENT ON FUNCTION _pprof_merge_transition(internal, pprof) IS 'aggregate support';

CREATE OR REPLACE FUNCTION _pprof_merge_tree_transition(internal, pprof) RETURNS internal
AS 'MODULE_PATHNAME', 'pprof_merge_tree_transition' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 5000;
COMMENT ON FUNCTION _pprof_merge_tree_transition(internal, pprof) IS 'aggregate support';

CREATE OR REPLACE FUNCTION _pprof_merge_final(internal) RETURNS pprof
AS 'MODULE_PATHNAME', 'pprof_merge_final' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 5000;
COMMENT ON FUNCTION _pprof_merge_final(internal) IS 'aggregate support';

CREATE OR REPLACE FUNCTION _pprof_merge_combine(internal, internal) RETURNS internal
AS 'MODULE_PATHNAME', 'pprof_merge_combine' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 5000;
COMMENT ON FUNCTION _pprof_merge_combine(internal, internal) IS 'aggregate support';

CREATE OR REPLACE FUNCTION _pprof_merge_serialize(internal) RETURNS bytea
AS 'MODULE_PATHNAME', 'pprof_merge_serialize' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 5000;
COMMENT ON FUNCTION _pprof_merge_serialize(internal) IS 'aggregate support';

CREATE OR REPLACE FUNCTION _pprof_merge_deserialize(bytea, internal) RETURNS internal
AS 'MODULE_PATHNAME', 'pprof_merge_deserialize' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 1;
COMMENT ON FUNCTION _pprof_merge_deserialize(bytea, internal) IS 'aggregate support';

-- SSPACE keeps the planner from holding many groups in memory at once.
CREATE OR REPLACE AGGREGATE pprof_merge(profile pprof) (
    SFUNC = _pprof_merge_transition, STYPE = internal, SSPACE = 2000000,
    FINALFUNC = _pprof_merge_final, COMBINEFUNC = _pprof_merge_combine,
    SERIALFUNC = _pprof_merge_serialize, DESERIALFUNC = _pprof_merge_deserialize, PARALLEL = SAFE);
COMMENT ON AGGREGATE pprof_merge(pprof) IS 'the sum of profiles, by locations and labels';

CREATE OR REPLACE AGGREGATE sum(profile pprof) (
    SFUNC = _pprof_merge_transition, STYPE = internal, SSPACE = 2000000,
    FINALFUNC = _pprof_merge_final, COMBINEFUNC = _pprof_merge_combine,
    SERIALFUNC = _pprof_merge_serialize, DESERIALFUNC = _pprof_merge_deserialize, PARALLEL = SAFE);
COMMENT ON AGGREGATE sum(pprof) IS 'the same as pprof_merge';

CREATE OR REPLACE AGGREGATE pprof_merge_tree(profile pprof) (
    SFUNC = _pprof_merge_tree_transition, STYPE = internal, SSPACE = 2000000,
    FINALFUNC = _pprof_merge_final, COMBINEFUNC = _pprof_merge_combine,
    SERIALFUNC = _pprof_merge_serialize, DESERIALFUNC = _pprof_merge_deserialize, PARALLEL = SAFE);
COMMENT ON AGGREGATE pprof_merge_tree(pprof) IS 'the sum of profiles, by function names alone';

CREATE OR REPLACE FUNCTION pprof_add(pprof, pprof) RETURNS pprof
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 5000;
COMMENT ON FUNCTION pprof_add(pprof, pprof) IS 'implementation of the + operator';

CREATE OR REPLACE FUNCTION pprof_subtract(pprof, pprof) RETURNS pprof
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 5000;
COMMENT ON FUNCTION pprof_subtract(pprof, pprof) IS 'implementation of the - operator';

CREATE OR REPLACE FUNCTION pprof_scale(pprof, float8) RETURNS pprof
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 5000;
COMMENT ON FUNCTION pprof_scale(pprof, float8) IS 'implementation of the * operator';

CREATE OR REPLACE FUNCTION pprof_scale(float8, pprof) RETURNS pprof
AS 'MODULE_PATHNAME', 'pprof_scale_commuted' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 5000;
COMMENT ON FUNCTION pprof_scale(float8, pprof) IS 'implementation of the * operator';

-- Splitting by labels

CREATE OR REPLACE FUNCTION pprof_split_by(
    profile pprof, label_names text[], labels jsonb DEFAULT '{}', rules jsonb DEFAULT '[]')
RETURNS TABLE (labels jsonb, profile pprof)
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 5000 ROWS 3;
COMMENT ON FUNCTION pprof_split_by(pprof, text[], jsonb, jsonb) IS
    'a profile for each combination of the named labels'' values';

CREATE OR REPLACE FUNCTION pprof_discarded(
    profile pprof, rules jsonb, labels jsonb DEFAULT '{}', OUT profiles bigint, OUT samples bigint,
    OUT bytes bigint)
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 5000;
COMMENT ON FUNCTION pprof_discarded(pprof, jsonb, jsonb) IS 'what relabel rules drop';

CREATE OR REPLACE FUNCTION pprof_set_labels(profile pprof, labels jsonb) RETURNS pprof
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 5000;
COMMENT ON FUNCTION pprof_set_labels(pprof, jsonb) IS
    'the profile with labels put on, or taken off, every sample';

-- Deltas

CREATE OR REPLACE FUNCTION pprof_delta(
    prev pprof, cur pprof, sample_types text[] DEFAULT NULL, on_reset text DEFAULT 'current')
RETURNS pprof
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 5000;
COMMENT ON FUNCTION pprof_delta(pprof, pprof, text[], text) IS
    'what happened between two snapshots of a cumulative profile';

-- Text formats

CREATE OR REPLACE FUNCTION pprof_from_raw(raw text) RETURNS pprof
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 5000;
COMMENT ON FUNCTION pprof_from_raw(text) IS 'the output of go tool pprof -raw as a profile';

CREATE OR REPLACE FUNCTION pprof_to_raw(profile pprof) RETURNS text
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 5000;
COMMENT ON FUNCTION pprof_to_raw(pprof) IS 'the profile as go tool pprof -raw prints it';

CREATE OR REPLACE FUNCTION pprof_from_folded(
    folded text, sample_type text DEFAULT 'samples', unit text DEFAULT 'count')
RETURNS pprof
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 5000;
COMMENT ON FUNCTION pprof_from_folded(text, text, text) IS 'folded stacks as a profile';

CREATE OR REPLACE FUNCTION pprof_to_folded(profile pprof, sample_type text DEFAULT NULL)
RETURNS text
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 5000;
COMMENT ON FUNCTION pprof_to_folded(pprof, text) IS 'the profile as folded stacks';

CREATE OR REPLACE FUNCTION pprof_from_perf(script text) RETURNS pprof
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 5000;
COMMENT ON FUNCTION pprof_from_perf(text) IS 'the output of perf script as a profile';

CREATE OR REPLACE FUNCTION pprof_from_cpuprofile(cpuprofile text) RETURNS pprof
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 5000;
COMMENT ON FUNCTION pprof_from_cpuprofile(text) IS 'V8''s .cpuprofile as a profile';

CREATE OR REPLACE FUNCTION pprof_to_speedscope(profile pprof) RETURNS json
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 5000;
COMMENT ON FUNCTION pprof_to_speedscope(pprof) IS 'the profile in speedscope''s format';

CREATE OR REPLACE FUNCTION _pprof_agg_final(internal) RETURNS pprof
AS 'MODULE_PATHNAME', 'pprof_agg_final' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 5000;
COMMENT ON FUNCTION _pprof_agg_final(internal) IS 'aggregate support';

CREATE OR REPLACE FUNCTION _pprof_agg_transition(internal, text[], bigint) RETURNS internal
AS 'MODULE_PATHNAME', 'pprof_agg_transition' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 100;
COMMENT ON FUNCTION _pprof_agg_transition(internal, text[], bigint) IS 'aggregate support';
CREATE OR REPLACE AGGREGATE pprof_agg(stack text[], value bigint) (
    SFUNC = _pprof_agg_transition, STYPE = internal, SSPACE = 100000,
    FINALFUNC = _pprof_agg_final, PARALLEL = SAFE);
COMMENT ON AGGREGATE pprof_agg(text[], bigint) IS 'a profile of rows';

CREATE OR REPLACE FUNCTION _pprof_agg_transition(internal, text[], bigint, jsonb) RETURNS internal
AS 'MODULE_PATHNAME', 'pprof_agg_transition' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 100;
COMMENT ON FUNCTION _pprof_agg_transition(internal, text[], bigint, jsonb) IS 'aggregate support';
CREATE OR REPLACE AGGREGATE pprof_agg(stack text[], value bigint, labels jsonb) (
    SFUNC = _pprof_agg_transition, STYPE = internal, SSPACE = 100000,
    FINALFUNC = _pprof_agg_final, PARALLEL = SAFE);
COMMENT ON AGGREGATE pprof_agg(text[], bigint, jsonb) IS 'a profile of rows';

CREATE OR REPLACE FUNCTION _pprof_agg_transition(internal, text[], bigint, jsonb, text, text)
RETURNS internal
AS 'MODULE_PATHNAME', 'pprof_agg_transition' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 100;
COMMENT ON FUNCTION _pprof_agg_transition(internal, text[], bigint, jsonb, text, text) IS
    'aggregate support';
CREATE OR REPLACE AGGREGATE pprof_agg(
    stack text[], value bigint, labels jsonb, sample_type text, unit text) (
    SFUNC = _pprof_agg_transition, STYPE = internal, SSPACE = 100000,
    FINALFUNC = _pprof_agg_final, PARALLEL = SAFE);
COMMENT ON AGGREGATE pprof_agg(text[], bigint, jsonb, text, text) IS 'a profile of rows';

-- JFR

CREATE OR REPLACE FUNCTION pprof_from_jfr(
    file bytea, labels bytea DEFAULT NULL, period bigint DEFAULT NULL)
RETURNS TABLE (labels jsonb, profile pprof)
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 5000 ROWS 4;
COMMENT ON FUNCTION pprof_from_jfr(bytea, bytea, bigint) IS
    'each profile in a JFR recording, with the contexts of Pyroscope''s agent as sample labels';

-- Reports

CREATE OR REPLACE FUNCTION pprof_top(
    profile pprof, sample_type text DEFAULT NULL, granularity text DEFAULT 'functions')
RETURNS TABLE (
    name text, file text, line bigint, flat bigint, flat_pct float8, cum bigint, cum_pct float8)
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 5000 ROWS 200;
COMMENT ON FUNCTION pprof_top(pprof, text, text) IS
    'functions, lines or files by their own cost, as go tool pprof -top lists them';

CREATE OR REPLACE FUNCTION pprof_edges(profile pprof, sample_type text DEFAULT NULL)
RETURNS TABLE (caller text, callee text, value bigint)
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 5000 ROWS 200;
COMMENT ON FUNCTION pprof_edges(pprof, text) IS 'calls between functions, costliest first';

CREATE OR REPLACE FUNCTION pprof_compare(
    base pprof, other pprof, sample_type text DEFAULT NULL, normalized boolean DEFAULT true)
RETURNS TABLE (
    name text, base_flat bigint, other_flat bigint, base_cum bigint, other_cum bigint,
    flat_change float8, cum_change float8)
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 5000 ROWS 200;
COMMENT ON FUNCTION pprof_compare(pprof, pprof, text, boolean) IS
    'the functions of two profiles side by side, largest change first';

CREATE OR REPLACE FUNCTION pprof_compare_by(
    base pprof, other pprof, granularity text, sample_type text DEFAULT NULL,
    normalized boolean DEFAULT true)
RETURNS TABLE (
    name text, file text, line bigint, base_flat bigint, other_flat bigint, base_cum bigint,
    other_cum bigint, flat_change float8, cum_change float8)
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 5000 ROWS 200;
COMMENT ON FUNCTION pprof_compare_by(pprof, pprof, text, text, boolean) IS
    'the functions, lines or files of two profiles side by side, largest change first';

-- Reshaping

CREATE OR REPLACE FUNCTION pprof_filter(
    profile pprof, focus text DEFAULT NULL, ignore text DEFAULT NULL, hide text DEFAULT NULL,
    show text DEFAULT NULL, labels jsonb DEFAULT NULL)
RETURNS pprof
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 5000;
COMMENT ON FUNCTION pprof_filter(pprof, text, text, text, text, jsonb) IS
    'the samples and frames that patterns and labels pick';

CREATE OR REPLACE FUNCTION pprof_prune(profile pprof) RETURNS pprof
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 5000;
COMMENT ON FUNCTION pprof_prune(pprof) IS
    'the profile with its own drop_frames and keep_frames applied';

CREATE OR REPLACE FUNCTION pprof_invert(profile pprof) RETURNS pprof
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 5000;
COMMENT ON FUNCTION pprof_invert(pprof) IS 'the profile with its stacks leaf first';

CREATE OR REPLACE FUNCTION pprof_compact(
    profile pprof, granularity text DEFAULT 'functions', keep_labels text[] DEFAULT '{}',
    max_nodes integer DEFAULT NULL)
RETURNS pprof
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 5000;
COMMENT ON FUNCTION pprof_compact(pprof, text, text[], integer) IS
    'a smaller profile with the same totals';

CREATE OR REPLACE FUNCTION pprof_retype(
    profile pprof, sample_type text, unit text, period bigint DEFAULT 1)
RETURNS pprof
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 10000;
COMMENT ON FUNCTION pprof_retype(pprof, text, text, bigint) IS
    'a profile of one column: the default one, times a period';

CREATE OR REPLACE FUNCTION pprof_set_duration(profile pprof, duration interval) RETURNS pprof
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 10000;
COMMENT ON FUNCTION pprof_set_duration(pprof, interval) IS
    'the profile, with the time that it was recorded for';

-- Flame graphs

CREATE OR REPLACE FUNCTION pprof_flamegraph(
    profile pprof, sample_type text DEFAULT NULL, max_nodes integer DEFAULT 8192)
RETURNS TABLE (level integer, value bigint, self bigint, label text)
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 5000 ROWS 200;
COMMENT ON FUNCTION pprof_flamegraph(pprof, text, integer) IS
    'the call tree, depth first, as Grafana''s flame graph panel reads it';

CREATE OR REPLACE FUNCTION pprof_flamegraph_diff(
    base pprof, other pprof, sample_type text DEFAULT NULL, max_nodes integer DEFAULT 8192)
RETURNS TABLE (
    level integer, value bigint, self bigint, label text, "valueRight" bigint, "selfRight" bigint)
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 5000 ROWS 200;
COMMENT ON FUNCTION pprof_flamegraph_diff(pprof, pprof, text, integer) IS
    'the call trees of two profiles as one, as Grafana''s flame graph panel reads it';

CREATE OR REPLACE FUNCTION pprof_to_svg(
    profile pprof, sample_type text DEFAULT NULL, title text DEFAULT NULL, base pprof DEFAULT NULL)
RETURNS text
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 5000;
COMMENT ON FUNCTION pprof_to_svg(pprof, text, text, pprof) IS
    'a self-contained flame graph with zoom and search; with a base, coloured by change';

CREATE OR REPLACE FUNCTION pprof_diff_to_svg(
    base pprof, other pprof, sample_type text DEFAULT NULL, title text DEFAULT NULL,
    base_scale float8 DEFAULT 1)
RETURNS text
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 5000;
COMMENT ON FUNCTION pprof_diff_to_svg(pprof, pprof, text, text, float8) IS
    'pprof_to_svg of the other profile, coloured by change in amount and not in share';

-- Native frames

CREATE OR REPLACE FUNCTION pprof_mappings(profile pprof)
RETURNS TABLE (
    file text, build_id text, start numeric, "limit" numeric, "offset" numeric,
    unnamed_locations bigint)
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 2000 ROWS 10;
COMMENT ON FUNCTION pprof_mappings(pprof) IS 'the binaries of a profile, and where they were loaded';

CREATE OR REPLACE FUNCTION pprof_symbolize_with(profile pprof, symbols pprof[]) RETURNS pprof
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 50000;
COMMENT ON FUNCTION pprof_symbolize_with(pprof, pprof[]) IS
    'the profile with its unnamed frames named by these symbols';

-- The store: its private schema, and the language that reaches its tables
--
-- Every public function locks the search path, so all that is not in pg_catalog is called by a
-- qualified name.  A store's tables are named only in LANGUAGE pprof_store_sql, as @store@.series;
-- src/store/language.c says why, and whose rights apply.

CREATE SCHEMA _pprof;
COMMENT ON SCHEMA _pprof IS 'private routines of the pprof extension';
GRANT USAGE ON SCHEMA _pprof TO PUBLIC;

CREATE OR REPLACE FUNCTION _pprof.store_sql_handler() RETURNS language_handler
AS 'MODULE_PATHNAME', 'pprof_store_sql_handler' LANGUAGE c;

CREATE OR REPLACE LANGUAGE pprof_store_sql HANDLER _pprof.store_sql_handler;
COMMENT ON LANGUAGE pprof_store_sql IS 'SQL on the tables of the store that its first argument names';

-- The bytes of packed rows and of their dictionaries: see src/pack/envelope.h
CREATE TYPE _pprof.packed;

CREATE OR REPLACE FUNCTION _pprof.packed_in(cstring) RETURNS _pprof.packed
AS 'MODULE_PATHNAME', 'pprof_packed_in' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;

CREATE OR REPLACE FUNCTION _pprof.packed_out(_pprof.packed) RETURNS cstring
AS 'byteaout' LANGUAGE internal IMMUTABLE STRICT PARALLEL SAFE;

CREATE OR REPLACE FUNCTION _pprof.packed_recv(internal) RETURNS _pprof.packed
AS 'MODULE_PATHNAME', 'pprof_packed_recv' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;

CREATE OR REPLACE FUNCTION _pprof.packed_send(_pprof.packed) RETURNS bytea
AS 'byteasend' LANGUAGE internal IMMUTABLE STRICT PARALLEL SAFE;

CREATE TYPE _pprof.packed (
    INPUT = _pprof.packed_in, OUTPUT = _pprof.packed_out, RECEIVE = _pprof.packed_recv,
    SEND = _pprof.packed_send, STORAGE = external);

-- The store: the row types that its routines pass to each other

-- "finer_since" is where the next finer level starts: before it, this one must answer.
CREATE TYPE _pprof.level AS (
    name text, length interval, is_coarsest boolean, kept_since timestamptz,
    finer_since timestamptz, retention interval, granularity text, keep_labels text[],
    max_nodes integer);

-- One snapshot, or several at an even pace.  The table coverage stores these.
CREATE TYPE _pprof.run AS (first_at timestamptz, last_at timestamptz, snapshots bigint);

-- A source's runs, and how long one snapshot lasts, in microseconds.
CREATE TYPE _pprof.presence AS (source_id bigint, runs _pprof.run[], duration bigint);

-- A step in which a source has a snapshot.
CREATE TYPE _pprof.visit AS (source_id bigint, since timestamptz, until timestamptz);

-- A snapshot, or a bucket of them.  They profiled the time from "starts_at" to "ends_at".
-- The sum of a gauge over its "weight" is the mean: that is the snapshots, but see 56_forgetting.sql.
CREATE TYPE _pprof.piece AS (
    source_id bigint, level text, snapshot_id bigint, at timestamptz, snapshots bigint,
    untimed bigint, seconds float8, starts_at timestamptz, ends_at timestamptz, is_delta boolean,
    runs _pprof.run[], weight float8);

-- The buckets that a level answers for, but for those that it has passed on within "coarser".
CREATE TYPE _pprof.reading AS (level text, buckets tstzrange, coarser tstzrange);

-- What to read of a store: what the levels hold of a range, or else the pieces given.
CREATE TYPE _pprof.plan AS (
    selector text,
    series_ids bigint[],    -- those that may match
    source_ids bigint[],
    asked tstzrange,
    counted tstzrange,      -- with any bucket that reaches past it
    readings _pprof.reading[],
    edges tstzmultirange,   -- read from raw rows even where they are rolled up
    pieces _pprof.piece[]);

-- The sample types of some of a source's rows.
CREATE TYPE _pprof.shape AS (
    source_id bigint, type text, sample_types text[], units text[], default_column integer,
    snapshots bigint, latest timestamptz);

-- A column of a query's result.
CREATE TYPE _pprof.result_column AS (name text, unit text, is_gauge boolean, is_default boolean);

-- For each column, what a source's values are multiplied by if it is a gauge.
CREATE TYPE _pprof.source_weights AS (source_id bigint, weights float8[]);

-- A source's part of a gauge or of a rate is its sum in a step, times its share, over the divisor.
CREATE TYPE _pprof.step_weight AS (
    source_id bigint, since timestamptz, until timestamptz, snapshots bigint, share float8,
    divisor float8);

-- What to add up into one profile.
CREATE TYPE _pprof.request AS (
    plan _pprof.plan,
    columns _pprof.result_column[],
    weights _pprof.source_weights[],    -- in the order of the sources; empty if there is no gauge
    by_names boolean,
    keep_labels text[],                 -- NULL for all
    span_labels text[],                 -- unless NULL, these and the built-in ones are left out
    keeps_comments boolean,
    since timestamptz,                  -- unless NULL, the result is timed as this range
    until timestamptz,
    keeps_unnamed boolean);             -- frames whose addresses are kept get no names

-- A row of the table symbols, but for who added it and when.
CREATE TYPE _pprof.symbol_row AS (
    build_id text, stretch integer, file text, start bigint, "limit" bigint, has_lines boolean,
    symbols pprof);

CREATE TYPE _pprof.row_key AS (series_id bigint, snapshot_id bigint, at timestamptz);

-- All of a row but its samples.
CREATE TYPE _pprof.row_head AS (
    series_id bigint, snapshot_id bigint, at timestamptz, sample_types text[], units text[],
    totals bigint[], default_column integer, lost_labels text[]);

-- A part of a dictionary, the memory that the whole now takes, and the rows that go with the part.
CREATE TYPE _pprof.growth AS (
    generation integer, bytes bigint, labels _pprof.packed, names _pprof.packed,
    stacks _pprof.packed, samples _pprof.packed[], details _pprof.packed[]);

CREATE TYPE _pprof.packed_sum AS (
    sample_types text[], units text[], totals bigint[], default_column integer, dictionary_id bigint,
    samples _pprof.packed);

-- A function's flat share in percent, over some profiles.
CREATE TYPE _pprof.share AS (name text, mean float8, variance float8, profiles bigint);

-- A view of the user's, with the statement that defines it.
CREATE TYPE _pprof.user_view AS (owner oid, name text, definition text);

-- The store: what it needs from C

-- Rights

CREATE OR REPLACE FUNCTION _pprof.may_act_as(role oid) RETURNS boolean
AS 'MODULE_PATHNAME', 'pprof_may_act_as' LANGUAGE c STABLE STRICT;

CREATE OR REPLACE FUNCTION _pprof.execute_as(role oid, statement text) RETURNS void
AS 'MODULE_PATHNAME', 'pprof_execute_as' LANGUAGE c STRICT;

-- What names mean: see src/core/meaning.h

CREATE OR REPLACE FUNCTION _pprof.is_counter(sample_type text) RETURNS boolean
AS 'MODULE_PATHNAME', 'pprof_is_counter' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;

CREATE OR REPLACE FUNCTION _pprof.lists_events(profile pprof) RETURNS boolean
AS 'MODULE_PATHNAME', 'pprof_lists_events' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;

CREATE OR REPLACE FUNCTION _pprof.is_built_in_gauge(sample_type text) RETURNS boolean
AS 'MODULE_PATHNAME', 'pprof_is_gauge' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;

CREATE OR REPLACE FUNCTION _pprof.is_built_in_span_label(label text) RETURNS boolean
AS 'MODULE_PATHNAME', 'pprof_is_span_label' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;

CREATE OR REPLACE FUNCTION _pprof.is_unlisted_label(label text) RETURNS boolean
AS 'MODULE_PATHNAME', 'pprof_is_unlisted_label' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;

CREATE OR REPLACE FUNCTION _pprof.unit_base(unit text) RETURNS text
AS 'MODULE_PATHNAME', 'pprof_unit_base' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;

-- How many of the smaller unit make one of the larger; NULL unless that is a whole number.
CREATE OR REPLACE FUNCTION _pprof.unit_factor(larger text, smaller text) RETURNS bigint
AS 'MODULE_PATHNAME', 'pprof_unit_factor' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;

-- Ingest

-- The labels, checked, without the empty ones.
CREATE OR REPLACE FUNCTION _pprof.source_labels(labels jsonb) RETURNS jsonb
AS 'MODULE_PATHNAME', 'pprof_source_labels' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 10;

-- The profile, with a time beside a lone count of samples.
CREATE OR REPLACE FUNCTION _pprof.with_time_column(profile pprof) RETURNS pprof
AS 'MODULE_PATHNAME', 'pprof_with_time_column' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 200;

-- The profile, with a column of CPU time; NULL if it does not say how to get one.
CREATE OR REPLACE FUNCTION _pprof.with_cpu_time(profile pprof) RETURNS pprof
AS 'MODULE_PATHNAME', 'pprof_with_cpu_time' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 200;

-- The delta from a baseline, and the samples of the baseline that cur omits.
CREATE OR REPLACE FUNCTION _pprof.advance(
    prev pprof, omitted pprof, cur pprof, same_clock boolean, OUT delta pprof,
    OUT still_omitted pprof, OUT restarted boolean)
AS 'MODULE_PATHNAME', 'pprof_advance' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 80000;

-- pprof_split_by, leaving every label but the named on the samples.
CREATE OR REPLACE FUNCTION _pprof.split_series(
    profile pprof, label_names text[], labels jsonb, rules jsonb)
RETURNS TABLE (labels jsonb, profile pprof)
AS 'MODULE_PATHNAME', 'pprof_split_series'
LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 80000 ROWS 1;

-- What a row keeps so that queries need not open its profile.
CREATE OR REPLACE FUNCTION _pprof.summary(
    profile pprof, span_labels text[], OUT sample_types text[], OUT units text[],
    OUT totals bigint[], OUT default_column integer, OUT sample_labels jsonb)
AS 'MODULE_PATHNAME', 'pprof_summary' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 2000;

-- Selectors

CREATE OR REPLACE FUNCTION _pprof.selector_labels(selector text) RETURNS text[]
AS 'MODULE_PATHNAME', 'pprof_selector_labels' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 100;

-- True if all samples match, false if none does, and NULL if only they can tell.
CREATE OR REPLACE FUNCTION _pprof.selector_match(
    selector text, series_labels jsonb, sample_labels jsonb)
RETURNS boolean
AS 'MODULE_PATHNAME', 'pprof_selector_match' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 20;

-- The samples that match, or that do not; NULL if there are none.
CREATE OR REPLACE FUNCTION _pprof.selector_pick(
    profile pprof, selector text, series_labels jsonb, matching boolean)
RETURNS pprof
AS 'MODULE_PATHNAME', 'pprof_selector_pick' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 20000;

-- Presence: see src/ops/presence.h

CREATE OR REPLACE FUNCTION _pprof.join_runs_transition(internal, _pprof.run[]) RETURNS internal
AS 'MODULE_PATHNAME', 'pprof_runs_transition' LANGUAGE c IMMUTABLE PARALLEL SAFE;

CREATE OR REPLACE FUNCTION _pprof.join_runs_final(internal) RETURNS _pprof.run[]
AS 'MODULE_PATHNAME', 'pprof_runs_final' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;

CREATE OR REPLACE AGGREGATE _pprof.join_runs(_pprof.run[]) (
    SFUNC = _pprof.join_runs_transition, STYPE = internal, FINALFUNC = _pprof.join_runs_final);

-- For each visit, its source's share of the time in which any that visits the step is present.
CREATE OR REPLACE FUNCTION _pprof.shares(
    sources _pprof.presence[], visits _pprof.visit[], backward boolean)
RETURNS TABLE (source_id bigint, since timestamptz, share float8)
AS 'MODULE_PATHNAME', 'pprof_shares' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 1000;

-- The times for which each source is present.
CREATE OR REPLACE FUNCTION _pprof.stays(sources _pprof.presence[]) RETURNS SETOF _pprof.visit
AS 'MODULE_PATHNAME', 'pprof_stays' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 1000;

-- The store: the C functions that read a plan's rows, and those that pack and unpack rows

-- The shapes of the sources that have a matching sample.
CREATE OR REPLACE FUNCTION _pprof.shapes_of(store name, plan _pprof.plan) RETURNS SETOF _pprof.shape
AS 'MODULE_PATHNAME', 'pprof_shapes' LANGUAGE c STABLE STRICT;

-- The labels of the series that have a row which may match, and summaries of those rows' labels.
CREATE OR REPLACE FUNCTION _pprof.labels_of(store name, plan _pprof.plan)
RETURNS TABLE (of_series boolean, labels jsonb)
AS 'MODULE_PATHNAME', 'pprof_plan_labels' LANGUAGE c STABLE STRICT;

CREATE OR REPLACE FUNCTION _pprof.profile_of(store name, request _pprof.request) RETURNS pprof
AS 'MODULE_PATHNAME', 'pprof_profile_of' LANGUAGE c STABLE;

CREATE OR REPLACE FUNCTION _pprof.compact_of(
    store name, request _pprof.request, granularity text, keep_labels text[], max_nodes integer)
RETURNS pprof
AS 'MODULE_PATHNAME', 'pprof_compact_of' LANGUAGE c STABLE;

CREATE OR REPLACE FUNCTION _pprof.flamegraph_of(
    store name, base _pprof.request, other _pprof.request, max_nodes integer)
RETURNS TABLE (
    level integer, value bigint, self bigint, label text, "valueRight" bigint, "selfRight" bigint)
AS 'MODULE_PATHNAME', 'pprof_flamegraph_of' LANGUAGE c STABLE;

CREATE OR REPLACE FUNCTION _pprof.top_of(store name, request _pprof.request, granularity text)
RETURNS TABLE (
    name text, file text, line bigint, flat bigint, flat_pct float8, cum bigint, cum_pct float8)
AS 'MODULE_PATHNAME', 'pprof_top_of' LANGUAGE c STABLE;

-- For each step and group: the sum, and that of its sources' parts, both as a float and as a whole
-- number with a fraction.  A number that passes a bigint is NULL.
CREATE OR REPLACE FUNCTION _pprof.step_sums(
    store name, plan _pprof.plan, wanted _pprof.result_column, weights _pprof.step_weight[],
    group_by text[], function text)
RETURNS TABLE (
    since timestamptz, labels jsonb, total bigint, weighed float8, whole bigint, fraction float8,
    profiles bigint)
AS 'MODULE_PATHNAME', 'pprof_step_sums' LANGUAGE c STABLE;

CREATE OR REPLACE FUNCTION _pprof.flat_shares(store name, plan _pprof.plan, wanted _pprof.result_column)
RETURNS SETOF _pprof.share
AS 'MODULE_PATHNAME', 'pprof_flat_shares' LANGUAGE c STABLE STRICT;

-- The rollup of a plan's rows, if they are all packed in one dictionary and go together; else NULL.
CREATE OR REPLACE FUNCTION _pprof.sum_packed(store name, plan _pprof.plan, span_labels text[])
RETURNS _pprof.packed_sum
AS 'MODULE_PATHNAME', 'pprof_sum_packed' LANGUAGE c STABLE STRICT;

-- Views call these two.  Their cost makes a query with ORDER BY and LIMIT call them last.

CREATE OR REPLACE FUNCTION _pprof.unpack(
    store name, level text, series_id bigint, snapshot_id bigint, at timestamptz)
RETURNS pprof
AS 'MODULE_PATHNAME', 'pprof_unpack' LANGUAGE c STABLE STRICT COST 100;

CREATE OR REPLACE FUNCTION _pprof.unpack_labels(
    store name, level text, series_id bigint, snapshot_id bigint, at timestamptz, span_labels text[])
RETURNS jsonb
AS 'MODULE_PATHNAME', 'pprof_unpack_labels' LANGUAGE c STABLE STRICT COST 50;

CREATE OR REPLACE FUNCTION _pprof.pack_transition(internal, name, bigint, pprof, text[])
RETURNS internal
AS 'MODULE_PATHNAME', 'pprof_pack_transition' LANGUAGE c STABLE;

CREATE OR REPLACE FUNCTION _pprof.pack_final(internal) RETURNS _pprof.growth
AS 'MODULE_PATHNAME', 'pprof_pack_final' LANGUAGE c STABLE STRICT;

CREATE OR REPLACE AGGREGATE _pprof.pack(
    store name, dictionary bigint, profile pprof, span_labels text[]) (
    SFUNC = _pprof.pack_transition, STYPE = internal, FINALFUNC = _pprof.pack_final,
    FINALFUNC_MODIFY = READ_WRITE);

CREATE OR REPLACE FUNCTION _pprof.scrub_transition(internal, name, bigint, _pprof.packed)
RETURNS internal
AS 'MODULE_PATHNAME', 'pprof_scrub_transition' LANGUAGE c STABLE;

CREATE OR REPLACE FUNCTION _pprof.scrub_final(internal) RETURNS _pprof.growth
AS 'MODULE_PATHNAME', 'pprof_scrub_final' LANGUAGE c STABLE STRICT;

-- A dictionary in one part, with only what these rows use.
CREATE OR REPLACE AGGREGATE _pprof.scrub(store name, dictionary bigint, samples _pprof.packed) (
    SFUNC = _pprof.scrub_transition, STYPE = internal, FINALFUNC = _pprof.scrub_final,
    FINALFUNC_MODIFY = READ_WRITE);

-- The store: levels, and cutting time into their buckets
--
-- Buckets count from the Unix epoch, and a day is 24 hours, so no time zone moves them.

CREATE OR REPLACE FUNCTION _pprof.length_of(level text) RETURNS interval
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN CASE level WHEN 'hour' THEN interval '1 hour' WHEN 'day' THEN interval '24 hours' END;

-- The levels of rollups, finest first.  Each is made from the one before, and the first from raw.
CREATE OR REPLACE FUNCTION _pprof.levels(store name) RETURNS SETOF _pprof.level
LANGUAGE pprof_store_sql STABLE ROWS 2 AS $$
    SELECT l.name, _pprof.length_of(l.name), lead(l.name) OVER coarsening IS NULL, l.kept_since,
           lag(l.kept_since, 1, raw_since) OVER coarsening, l.retention, l.granularity,
           l.keep_labels, l.max_nodes
    FROM @store@.settings, @store@.upkeep,
         LATERAL (VALUES
             ('hour', hourly_since, hourly_retention, hourly_granularity, hourly_keep_labels,
              hourly_max_nodes),
             ('day', daily_since, daily_retention, daily_granularity, daily_keep_labels,
              daily_max_nodes)
         ) AS l (name, kept_since, retention, granularity, keep_labels, max_nodes)
    WINDOW coarsening AS (ORDER BY _pprof.length_of(l.name))
    ORDER BY 2
$$;

CREATE OR REPLACE FUNCTION _pprof.is_exact(level _pprof.level) RETURNS boolean
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN (level).granularity IS NULL AND (level).max_nodes IS NULL;

-- The start of the bucket that holds a time.
CREATE OR REPLACE FUNCTION _pprof.floor(length interval, at timestamptz) RETURNS timestamptz
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN date_bin(length, at, timestamptz 'epoch');

-- The first start of a bucket from a time on.
CREATE OR REPLACE FUNCTION _pprof.ceil(length interval, at timestamptz) RETURNS timestamptz
LANGUAGE sql STABLE PARALLEL SAFE
RETURN _pprof.floor(length, at - interval '1 microsecond') + length;

CREATE OR REPLACE FUNCTION _pprof.bucket_of(length interval, at timestamptz) RETURNS tstzrange
LANGUAGE sql STABLE PARALLEL SAFE
RETURN tstzrange(_pprof.floor(length, at), _pprof.floor(length, at) + length);

-- The part of a range that whole buckets fill.
CREATE OR REPLACE FUNCTION _pprof.whole_buckets(length interval, range tstzrange) RETURNS tstzrange
LANGUAGE sql STABLE PARALLEL SAFE
RETURN CASE WHEN _pprof.ceil(length, lower(range)) < _pprof.floor(length, upper(range))
    THEN tstzrange(_pprof.ceil(length, lower(range)), _pprof.floor(length, upper(range)))
    ELSE 'empty' END;

-- The first day that a retention keeps.
CREATE OR REPLACE FUNCTION _pprof.horizon(retention interval) RETURNS timestamptz
LANGUAGE sql STABLE PARALLEL SAFE
RETURN coalesce(_pprof.floor('24 hours', (now() AT TIME ZONE 'UTC' - retention) AT TIME ZONE 'UTC'),
                '-infinity');

-- The finest level that is left for a time; NULL where raw rows are.
CREATE OR REPLACE FUNCTION _pprof.level_left_at(store name, at timestamptz) RETURNS _pprof.level
LANGUAGE sql STABLE
RETURN (SELECT l FROM _pprof.levels(store) AS l WHERE at < finer_since ORDER BY length DESC LIMIT 1);

-- The store: what every public function checks first

-- A store's tables and views, but for the partitions.
CREATE OR REPLACE FUNCTION _pprof.relations(store name) RETURNS SETOF pg_class
LANGUAGE plpgsql STABLE ROWS 20 AS $$
BEGIN
    RETURN QUERY SELECT * FROM pg_class
    WHERE relnamespace = to_regnamespace(quote_ident(store)) AND relname = ANY (
        '{settings, upkeep, sources, series, snapshots, coverage, _pieces, _raw, raw, raw_unpacked, rollups,
          rollups_unpacked, raw_packed, rollups_packed, dictionaries, dictionary_parts, baselines, symbols,
          services, profile_list, usage_by_minute, top_functions, discards, health, missing_symbols}');
END
$$;

CREATE OR REPLACE FUNCTION _pprof.relation(store name, relation name) RETURNS regclass
LANGUAGE sql STABLE
RETURN to_regclass(format('%I.%I', store, relation));

-- The schema of a table, so that views survive a rename.
CREATE OR REPLACE FUNCTION _pprof.store_of(member regclass) RETURNS name
LANGUAGE sql STABLE
RETURN (SELECT nspname FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
        WHERE c.oid = member);

CREATE OR REPLACE FUNCTION _pprof.owner(store name) RETURNS oid
LANGUAGE sql STABLE
RETURN (SELECT relowner FROM pg_class WHERE oid = _pprof.relation(store, 'series'));

CREATE OR REPLACE FUNCTION _pprof.check_name(store name) RETURNS void
LANGUAGE plpgsql IMMUTABLE AS $$
BEGIN
    IF store IS NULL OR store = '' OR store = '$user' OR starts_with(store, 'pg_') THEN
        RAISE invalid_parameter_value USING
            MESSAGE = format('%s cannot be the name of a store', quote_nullable(store));
    END IF;
END
$$;

-- The views that are only for users, and that no routine reads.
CREATE OR REPLACE FUNCTION _pprof.is_report(relation name) RETURNS boolean
LANGUAGE sql IMMUTABLE
RETURN relation IN ('services', 'profile_list', 'usage_by_minute', 'top_functions', 'discards', 'health',
                    'missing_symbols');

-- The owner's rights are lent for work on the tables, so none of them may be another role's.
CREATE OR REPLACE FUNCTION _pprof.check_store(store name) RETURNS void
LANGUAGE plpgsql STABLE AS $$
DECLARE
    parts record;
BEGIN
    PERFORM _pprof.check_name(store);
    IF _pprof.relation(store, 'upkeep') IS NULL OR _pprof.relation(store, 'series') IS NULL THEN
        RAISE invalid_schema_name USING
            MESSAGE = format('profile store "%s" does not exist', store),
            HINT = format('Create it with SELECT pprof_create_store(%L).', store);
    END IF;
    SELECT min(relowner) AS one_owner, max(relowner) AS another INTO parts
    FROM _pprof.relations(store) WHERE NOT _pprof.is_report(relname);
    IF parts.one_owner <> parts.another THEN
        RAISE object_not_in_prerequisite_state USING
            MESSAGE = format('the tables of profile store "%s" must have one owner', store),
            DETAIL = format('Some belong to %s, and some to %s.', parts.one_owner::regrole,
                            parts.another::regrole);
    END IF;
END
$$;

CREATE OR REPLACE FUNCTION _pprof.require_owner(store name, action text) RETURNS void
LANGUAGE plpgsql STABLE AS $$
BEGIN
    PERFORM _pprof.check_store(store);
    IF NOT _pprof.may_act_as(_pprof.owner(store)) THEN
        RAISE insufficient_privilege USING MESSAGE = format(
            'only the store''s owner, "%s", can %s it', pg_get_userbyid(_pprof.owner(store)), action);
    END IF;
END
$$;

CREATE OR REPLACE FUNCTION _pprof.version(store name) RETURNS integer
LANGUAGE pprof_store_sql STABLE AS 'SELECT version FROM @store@.upkeep';

CREATE OR REPLACE FUNCTION _pprof.check_version(store name, version integer) RETURNS void
LANGUAGE plpgsql STABLE AS $$
BEGIN
    IF version = 1 THEN
        RAISE object_not_in_prerequisite_state USING
            MESSAGE = format('profile store "%s" has the layout of an earlier release', store),
            HINT = format('As its owner, run SELECT pprof_upgrade_store(%L).', store);
    ELSIF version IS DISTINCT FROM 2 THEN
        RAISE feature_not_supported USING
            MESSAGE = format('profile store "%s" has a layout that this pprof does not know',
                             store),
            HINT = 'Upgrade the pprof extension to the release that made the store, or a later one.';
    END IF;
END
$$;

CREATE OR REPLACE FUNCTION _pprof.enter(store name) RETURNS void
LANGUAGE plpgsql STABLE AS $$
BEGIN
    PERFORM _pprof.check_store(store);
    PERFORM _pprof.check_version(store, _pprof.version(store));
END
$$;

-- The store: who may read and write
--
-- A writer is a role that may insert the column series.labels.  That alone adds no row, since the
-- other columns must not be null; but it admits the role to pprof_ingest, and lets it ask what the
-- policies on series allow.

CREATE OR REPLACE FUNCTION pprof_grant(role name, access text, store name DEFAULT 'profiles')
RETURNS void
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    PERFORM _pprof.require_owner(store, 'grant access to');
    PERFORM _pprof.enter(store);
    IF role IS NULL THEN
        RAISE invalid_parameter_value USING MESSAGE = 'role must not be null';
    ELSIF access IS NULL OR access NOT IN ('read', 'write') THEN
        RAISE invalid_parameter_value USING
            MESSAGE = format('unknown access %s', coalesce(to_json(access), 'null')),
            HINT = 'Use read or write.';
    END IF;
    EXECUTE format('GRANT USAGE ON SCHEMA %I TO %I', store, role);
    EXECUTE CASE access
        WHEN 'write' THEN format('GRANT INSERT (labels) ON %I.series TO %I', store, role)
        ELSE format('GRANT SELECT ON %s TO %I',
                    (SELECT string_agg(oid::regclass::text, ', ') FROM _pprof.relations(store)), role)
    END;
END
$$;
COMMENT ON FUNCTION pprof_grant(name, text, name) IS 'lets a role read a store, or add profiles to it';

-- Gives the table whose owner does the ingest.
CREATE OR REPLACE FUNCTION _pprof.admit_writer(store name) RETURNS regclass
LANGUAGE plpgsql STABLE AS $$
BEGIN
    PERFORM _pprof.check_store(store);
    IF NOT has_column_privilege(_pprof.relation(store, 'series'), 'labels', 'INSERT') THEN
        RAISE insufficient_privilege USING
            MESSAGE = format('permission denied to add profiles to store "%s"', store),
            HINT = format('Its owner can run SELECT pprof_grant(%L, ''write'', %L).', current_user,
                          store);
    END IF;
    RETURN _pprof.relation(store, 'series');
END
$$;

-- Not in pprof_store_sql: a member of the owner's role must be judged as itself too.
CREATE OR REPLACE FUNCTION _pprof.check_series_policy(store name, written jsonb[]) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    labels jsonb;
BEGIN
    FOREACH labels IN ARRAY written LOOP
        BEGIN
            EXECUTE format('INSERT INTO %I.series (labels) VALUES ($1)', store) USING labels;
        EXCEPTION WHEN not_null_violation THEN
            NULL; -- policies come before constraints, so they have let it through
        END;
    END LOOP;
END
$$;

-- Gives a new table or view the grants of an old one; or only those of some privileges on all of it.
CREATE OR REPLACE FUNCTION _pprof.copy_grants(
    store name, old_name name, new_name name, privileges text[] DEFAULT NULL)
RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    granted record;
BEGIN
    FOR granted IN
        SELECT a.*, on_what.column_list
        FROM pg_class c,
             LATERAL (SELECT '', relacl
                      UNION ALL
                      SELECT format('(%I)', attname), attacl FROM pg_attribute
                      WHERE attrelid = c.oid AND NOT attisdropped AND privileges IS NULL
                        AND attname IN (SELECT attname FROM pg_attribute
                                        WHERE attrelid = _pprof.relation(store, new_name))
             ) AS on_what (column_list, acl),
             aclexplode(on_what.acl) AS a
        WHERE c.oid = _pprof.relation(store, old_name) AND a.grantee <> c.relowner
          AND (privileges IS NULL OR a.privilege_type = ANY (privileges))
    LOOP
        EXECUTE format('GRANT %s %s ON %I.%I TO %s %s', granted.privilege_type, granted.column_list,
                       store, new_name, _pprof.grantee_name(granted.grantee),
                       CASE WHEN granted.is_grantable THEN 'WITH GRANT OPTION' END);
    END LOOP;
END
$$;

CREATE OR REPLACE FUNCTION _pprof.grantee_name(grantee oid) RETURNS text
LANGUAGE sql STABLE
RETURN CASE grantee WHEN 0 THEN 'PUBLIC' ELSE grantee::regrole::text END;

-- Whoever may delete rows must be able to tell their dictionaries, and to drop their baselines.
CREATE OR REPLACE FUNCTION _pprof.grant_to_deleters(store name) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    deleter oid;
BEGIN
    FOR deleter IN
        SELECT DISTINCT grantee FROM _pprof.relations(store), aclexplode(relacl)
        WHERE relname IN ('raw', 'rollups') AND privilege_type = 'DELETE' AND grantee <> relowner
    LOOP
        EXECUTE format('GRANT UPDATE (has_lost_rows, needs_scrub) ON %I.dictionaries TO %s', store,
                       _pprof.grantee_name(deleter));
        EXECUTE format('GRANT DELETE ON %I.baselines TO %s', store, _pprof.grantee_name(deleter));
    END LOOP;
END
$$;

-- The store: the names that its settings add to the built-in ones

CREATE OR REPLACE FUNCTION _pprof.is_gauge(store name, sample_type text) RETURNS boolean
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT _pprof.is_built_in_gauge(sample_type) OR sample_type = ANY (gauge_types)
    FROM @store@.settings
$$;

CREATE OR REPLACE FUNCTION _pprof.span_labels(store name) RETURNS text[]
LANGUAGE pprof_store_sql STABLE AS 'SELECT span_labels FROM @store@.settings';

-- The store: the daily partitions of raw rows

-- The prefix is "raw" for those of raw_unpacked, and "packed" for those of raw_packed.
CREATE OR REPLACE FUNCTION _pprof.partitions(store name, prefix text)
RETURNS TABLE (partition regclass, day timestamptz)
LANGUAGE plpgsql STABLE ROWS 20 AS $$
BEGIN
    RETURN QUERY
    SELECT c.oid::regclass, to_date(right(c.relname, 8), 'YYYYMMDD')::timestamp AT TIME ZONE 'UTC'
    FROM pg_inherits i JOIN pg_class c ON c.oid = i.inhrelid
    WHERE i.inhparent = (SELECT _pprof.relation(
              store, CASE prefix WHEN 'raw' THEN 'raw_unpacked' ELSE 'raw_packed' END))
      AND c.relname ~ '^[a-z]+_[0-9]{8}$';
END
$$;

-- A snapshot still lists a partition that was dropped after it was taken, but cannot read its rows.
-- The answer holds for as long as the caller has a lock on raw_unpacked.
CREATE OR REPLACE FUNCTION _pprof.dropped_days(store name) RETURNS tstzmultirange
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT range_agg(_pprof.bucket_of('24 hours', day)) FROM _pprof.partitions(store, 'raw')
    WHERE pg_partition_root(partition) IS NULL
$$;

CREATE OR REPLACE FUNCTION _pprof.refuse_dropped(at timestamptz) RETURNS boolean
LANGUAGE plpgsql STABLE AS $$
BEGIN
    RAISE serialization_failure USING
        MESSAGE = format('the raw rows of %s were dropped after this query''s snapshot was taken', at),
        HINT = 'A new transaction will read the rollups of that time.';
END
$$;

-- Row security with no policy also holds against a later GRANT ON ALL TABLES.
CREATE OR REPLACE FUNCTION _pprof.seal_partition(partition regclass) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    holder text;
BEGIN
    EXECUTE format('ALTER TABLE %s ENABLE ROW LEVEL SECURITY', partition);
    FOR holder IN
        SELECT DISTINCT _pprof.grantee_name(grantee)
        FROM pg_class, aclexplode(relacl) WHERE oid = partition AND grantee <> relowner
    LOOP
        EXECUTE format('REVOKE ALL ON %s FROM %s', partition, holder);
    END LOOP;
END
$$;

-- A row that is dated further ahead than these waits in the default partition until its day nears.
CREATE OR REPLACE FUNCTION _pprof.missing_partitions(store name) RETURNS SETOF timestamptz
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT _pprof.floor('24 hours', now()) + ahead * interval '24 hours'
    FROM generate_series(0, 3) AS ahead
    UNION
    SELECT _pprof.floor('24 hours', at) FROM @store@.raw_default
    WHERE at < now() AND at >= (SELECT greatest(raw_since, _pprof.horizon(raw_retention))
                                FROM @store@.upkeep, @store@.settings)
    UNION
    SELECT day FROM _pprof.partitions(store, 'raw'), @store@.upkeep WHERE day < now() AND day >= raw_since
    EXCEPT
    SELECT day FROM _pprof.partitions(store, 'raw') AS unpacked
    JOIN _pprof.partitions(store, 'packed') AS packed USING (day)
    ORDER BY 1
$$;

-- Makes a day's partitions, and moves its rows out of the default one.  Under a weaker lock, an
-- insert on its way there would fail.  The other days are not locked, since VACUUM may have them.
CREATE OR REPLACE FUNCTION _pprof.add_partitions(store name, day timestamptz) RETURNS void
LANGUAGE plpgsql SET DateStyle = ISO AS $$
DECLARE
    kind record;
    partition text;
BEGIN
    FOR kind IN
        VALUES ('raw', 'LOCK ONLY %1$I.raw_unpacked, %1$I.raw_default IN ACCESS EXCLUSIVE MODE;
                        CREATE TABLE %2$s (LIKE %1$I.raw_unpacked);
                        WITH moved AS (DELETE FROM %1$I.raw_default WHERE at >= %3$L AND at < %4$L
                                       RETURNING *)
                        INSERT INTO %2$s TABLE moved;
                        ALTER TABLE %1$I.raw_unpacked'),
               ('packed', 'CREATE TABLE %2$s (LIKE %1$I.raw_packed INCLUDING STORAGE);
                           ALTER TABLE %1$I.raw_packed')
    LOOP
        CONTINUE WHEN day IN (SELECT p.day FROM _pprof.partitions(store, kind.column1) AS p);
        partition := format('%I.%s_%s', store, kind.column1, to_char(day AT TIME ZONE 'UTC', 'YYYYMMDD'));
        PERFORM _pprof.execute_as(_pprof.owner(store), format(
            kind.column2 || ' ATTACH PARTITION %2$s FOR VALUES FROM (%3$L) TO (%4$L)', store,
            partition, day, day + interval '24 hours'));
        PERFORM _pprof.seal_partition(partition::regclass);
    END LOOP;
END
$$;

CREATE OR REPLACE FUNCTION _pprof.is_rolled_up(store name, during tstzrange) RETURNS boolean
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT NOT EXISTS (SELECT FROM @store@.snapshots WHERE NOT rolled_up AND at <@ during)
$$;

-- A day's raw rows have gone from these; its rollups may still be in them.
CREATE OR REPLACE FUNCTION _pprof.mark_raw_dictionaries(store name, of_day timestamptz) RETURNS void
LANGUAGE pprof_store_sql AS $$
    UPDATE @store@.dictionaries SET has_lost_rows = true, needs_scrub = true
    WHERE level = 'raw' AND day = of_day
$$;

-- Drops a day's partitions, if all of it is rolled up.
CREATE OR REPLACE FUNCTION _pprof.drop_partitions(store name, day timestamptz) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    partition regclass;
BEGIN
    EXECUTE format('LOCK ONLY %1$I.raw_packed, ONLY %1$I.raw_unpacked IN ACCESS EXCLUSIVE MODE', store);
    IF NOT _pprof.is_rolled_up(store, _pprof.bucket_of('24 hours', day)) THEN
        RETURN;
    END IF;
    FOR partition IN
        SELECT p.partition FROM unnest(ARRAY['raw', 'packed']) AS prefix, _pprof.partitions(store, prefix) AS p
        WHERE p.day = drop_partitions.day
    LOOP
        EXECUTE format('DROP TABLE %s', partition);
    END LOOP;
    PERFORM _pprof.mark_raw_dictionaries(store, day);
END
$$;

-- The store: the one place that loads rows of profile data
--
-- Every snapshot is counted by exactly one piece: the coarsest bucket that holds it among those
-- that a plan reads, or else itself.  OFFSET 0 keeps each lookup here to its index, whatever the
-- planner believes of a young table.

-- The pieces of a plan: each bucket, and each stretch of a source's snapshots within a day.
CREATE OR REPLACE FUNCTION _pprof.windows(store name, plan _pprof.plan)
RETURNS TABLE (
    source_id bigint, level text, since timestamptz, until timestamptz, snapshot_ids bigint[],
    snapshots bigint)
LANGUAGE pprof_store_sql STABLE AS $$
    WITH days AS (
        SELECT _pprof.bucket_of('24 hours', day) AS day FROM _pprof.partitions(store, 'packed')),
    edges AS MATERIALIZED (
        SELECT edge * day AS edge FROM unnest(plan.edges) AS edge JOIN days ON edge && day
        UNION ALL
        SELECT unnest(plan.edges - coalesce(range_agg(day), '{}')) FROM days),
    listed AS (
        SELECT p.*
        FROM unnest(plan.source_ids) AS s (id),
             unnest(multirange(plan.asked) - plan.edges) AS inner_part,
             LATERAL (SELECT source_id, level, at, snapshot_id, snapshots FROM @store@._pieces
                      WHERE source_id = s.id AND level = 'raw' AND NOT rolled_up
                        AND at >= lower(inner_part) AND at < upper(inner_part) OFFSET 0) AS p
        UNION ALL
        SELECT p.*
        FROM unnest(plan.readings) AS r, unnest(plan.source_ids) AS s (id),
             LATERAL (SELECT source_id, level, at, snapshot_id, snapshots FROM @store@._pieces
                      WHERE source_id = s.id AND level <> 'raw' AND level = r.level
                        AND at >= lower(r.buckets) AND at < upper(r.buckets)
                        AND NOT (rolled_up AND at <@ r.coarser) OFFSET 0) AS p
        WHERE NOT isempty(r.buckets)
        UNION ALL
        SELECT source_id, level, at, snapshot_id, snapshots FROM unnest(plan.pieces))
    SELECT s.id, 'raw', lower(edge), upper(edge), NULL, 1::bigint
    FROM edges, unnest(plan.source_ids) AS s (id),
         LATERAL (SELECT FROM @store@.snapshots
                  WHERE source_id = s.id AND at >= lower(edge) AND at < upper(edge)
                  ORDER BY at LIMIT 1) AS some_snapshot
    UNION ALL
    SELECT source_id, level, min(at), max(at) + interval '1 us',
           array_agg(snapshot_id) FILTER (WHERE level = 'raw'), min(snapshots)
    FROM listed GROUP BY source_id, level, _pprof.floor('1 hour', at)
$$;

-- The rows of a plan in which samples may match.  A packed one has no profile and no summary.
-- They come by day and service, so that few dictionaries are needed at a time.
--
-- Asking for the time 'infinity' too keeps the default partition from being pruned: a row that
-- maintenance has moved out of it since the query began is still visible only there.
CREATE OR REPLACE FUNCTION _pprof.rows(store name, plan _pprof.plan)
RETURNS TABLE (
    batch bigint, source_id bigint, series_id bigint, labels jsonb, level text, snapshot_id bigint,
    at timestamptz, snapshots bigint, sample_types text[], units text[], totals bigint[],
    default_column integer, lost_labels text[], all_match boolean, sample_labels jsonb,
    profile pprof, dictionary_id bigint, samples _pprof.packed, details _pprof.packed)
LANGUAGE pprof_store_sql STABLE AS $$
    WITH chosen AS MATERIALIZED (
        SELECT s.*, _pprof.selector_match(plan.selector, labels, NULL) IS TRUE AS all_match,
               min(concat(labels ->> 'service_name', labels -> '__name__') COLLATE "C")
                   OVER (PARTITION BY source_id) AS service
        FROM unnest(plan.series_ids) AS wanted (id),
             LATERAL (SELECT id, source_id, labels FROM @store@.series
                      WHERE id = wanted.id OFFSET 0) AS s)
    SELECT w.batch, w.source_id, w.id, w.labels, w.level, r.snapshot_id, r.at, w.snapshots,
           sample_types, units, totals, default_column, lost_labels,
           w.all_match OR sample_labels IS NOT NULL
               AND _pprof.selector_match(plan.selector, w.labels, sample_labels) IS TRUE,
           sample_labels, profile, dictionary_id, samples, details
    FROM (SELECT ordinality AS batch, * FROM _pprof.windows(store, plan) WITH ORDINALITY
               JOIN chosen USING (source_id)
          ORDER BY _pprof.floor('24 hours', since), service, CASE WHEN level <> 'raw' THEN since END,
                   ordinality, id
          OFFSET 0) AS w,
         LATERAL (
             SELECT snapshot_id, at, sample_types, units, totals, default_column,
                    '{}'::text[] AS lost_labels, NULL::jsonb AS sample_labels,
                    NULL::@extschema@.pprof AS profile, dictionary_id, samples, details
             FROM @store@.raw_packed
             WHERE w.level = 'raw' AND series_id = w.id AND at >= w.since AND at < w.until
               AND at >= lower(plan.counted) AND at < upper(plan.counted)
             UNION ALL
             SELECT snapshot_id, at, sample_types, units, totals, default_column, '{}',
                    sample_labels, profile, NULL, NULL, NULL
             FROM @store@.raw_unpacked
             WHERE w.level = 'raw' AND series_id = w.id
               AND (at >= w.since AND at < w.until OR at = 'infinity')
               AND (at >= lower(plan.counted) AND at < upper(plan.counted) OR at = 'infinity')
             UNION ALL
             SELECT NULL, bucket, sample_types, units, totals, default_column, lost_labels, NULL,
                    NULL, dictionary_id, samples, details
             FROM @store@.rollups_packed
             WHERE w.level <> 'raw' AND series_id = w.id AND level = w.level AND bucket = w.since
             UNION ALL
             SELECT NULL, bucket, sample_types, units, totals, default_column, lost_labels,
                    sample_labels, profile, NULL, NULL, NULL
             FROM @store@.rollups_unpacked
             WHERE w.level <> 'raw' AND series_id = w.id AND level = w.level AND bucket = w.since
             OFFSET 0) AS r
    WHERE CASE WHEN w.level = 'raw' AND tstzrange(w.since, w.until) && (SELECT _pprof.dropped_days(store))
               THEN _pprof.refuse_dropped(w.since) ELSE true END
      AND (w.snapshot_ids IS NULL OR r.snapshot_id = ANY (w.snapshot_ids))
      AND (w.all_match OR sample_labels IS NULL
           OR _pprof.selector_match(plan.selector, w.labels, sample_labels) IS NOT FALSE)
$$;

-- For src/store/unpacking.c
CREATE OR REPLACE FUNCTION _pprof.packed_row(
    store name, row_level text, series bigint, snapshot bigint, row_at timestamptz)
RETURNS TABLE (dictionary_id bigint, samples _pprof.packed, details _pprof.packed)
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT dictionary_id, samples, details FROM @store@.raw_packed
    WHERE row_level = 'raw' AND series_id = series AND at = row_at AND snapshot_id = snapshot
    UNION ALL
    SELECT dictionary_id, samples, details FROM @store@.rollups_packed
    WHERE row_level <> 'raw' AND series_id = series AND level = row_level AND bucket = row_at
$$;

-- For src/store/shelves.c
CREATE OR REPLACE FUNCTION _pprof.dictionary_parts(store name, dictionary bigint)
RETURNS TABLE (labels _pprof.packed, names _pprof.packed, stacks _pprof.packed)
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT labels, names, stacks FROM @store@.dictionary_parts WHERE dictionary_id = dictionary
    ORDER BY generation
$$;

-- For src/store/crew.c.  A role under a policy sees none, so no policy is ever run by a worker.
CREATE OR REPLACE FUNCTION _pprof.rollup_dictionaries(store name, plan _pprof.plan)
RETURNS TABLE (id bigint, bytes bigint)
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT id, bytes FROM @store@.dictionaries
    WHERE id = ANY (ARRAY(
        SELECT DISTINCT dictionary_id
        FROM unnest(plan.readings) AS r, unnest(plan.series_ids) AS s (id),
             LATERAL (SELECT dictionary_id FROM @store@.rollups_packed
                      WHERE series_id = s.id AND level = r.level AND bucket >= lower(r.buckets)
                        AND bucket < upper(r.buckets) AND NOT bucket <@ r.coarser OFFSET 0) AS p
        WHERE NOT isempty(r.buckets)))
    ORDER BY bytes DESC, id
$$;

-- The store: the one place that writes rows of profile data

-- A rollup notes which of "former_labels" its samples no longer have.  A NULL profile is no row.
CREATE OR REPLACE FUNCTION _pprof.add_row(
    store name, row_level text, series bigint, snapshot bigint, row_at timestamptz, content pprof,
    former_labels text[] DEFAULT '{}')
RETURNS void
LANGUAGE pprof_store_sql AS $$
    WITH summary AS (
        SELECT s.* FROM @store@.settings, _pprof.summary(content, span_labels) AS s
        WHERE content IS NOT NULL),
    as_raw AS (
        INSERT INTO @store@.raw_unpacked (
            snapshot_id, series_id, at, sample_types, units, totals, default_column, sample_labels,
            profile)
        SELECT snapshot, series, row_at, *, content FROM summary WHERE row_level = 'raw')
    INSERT INTO @store@.rollups_unpacked (
        series_id, level, bucket, sample_types, units, totals, default_column, sample_labels,
        lost_labels, profile)
    SELECT series, row_level, row_at, *,
           ARRAY(SELECT DISTINCT label FROM unnest(former_labels) AS label
                 WHERE NOT sample_labels ? label ORDER BY 1),
           content
    FROM summary WHERE row_level <> 'raw'
$$;

CREATE OR REPLACE FUNCTION _pprof.add_packed_rollup(
    store name, row_level text, series bigint, row_at timestamptz, total _pprof.packed_sum,
    lost text[])
RETURNS void
LANGUAGE pprof_store_sql AS $$
    INSERT INTO @store@.rollups_packed (
        series_id, level, bucket, sample_types, units, totals, default_column, dictionary_id, samples,
        lost_labels)
    SELECT series, row_level, row_at, (total).*, lost
$$;

-- Moves rows into the packed tables, and adds to the dictionary what they need.
CREATE OR REPLACE FUNCTION _pprof.pack_rows(
    store name, row_level text, keys _pprof.row_key[], dictionary bigint)
RETURNS void
LANGUAGE pprof_store_sql SET enable_seqscan = off SET enable_hashjoin = off SET enable_mergejoin = off
AS $$
    WITH raw_rows AS (
        DELETE FROM @store@.raw_unpacked r USING unnest(keys) AS k
        WHERE row_level = 'raw' AND (r.snapshot_id, r.series_id, r.at) = (k.snapshot_id, k.series_id, k.at)
        RETURNING r.series_id, r.snapshot_id, r.at, sample_types, units, totals, default_column,
                  NULL::text[] AS lost_labels, profile),
    rollups AS (
        DELETE FROM @store@.rollups_unpacked r USING unnest(keys) AS k
        WHERE (r.series_id, r.level, r.bucket) = (k.series_id, row_level, k.at)
        RETURNING r.series_id, NULL::bigint, r.bucket, sample_types, units, totals, default_column,
                  lost_labels, profile),
    inputs AS MATERIALIZED (
        SELECT row_number() OVER (ORDER BY series_id, at) AS n, *
        FROM (TABLE raw_rows UNION ALL TABLE rollups) AS taken),
    growth AS MATERIALIZED (
        SELECT (g).*
        FROM (SELECT _pprof.pack(store, dictionary, profile, (SELECT span_labels FROM @store@.settings))
              FROM inputs HAVING count(*) > 0 OFFSET 0) AS p (g)),
    outputs AS (
        SELECT i.*, o.samples, o.details
        FROM (SELECT array_agg((series_id, snapshot_id, at, sample_types, units, totals,
                                default_column, lost_labels)::_pprof.row_head) AS heads
              FROM inputs) AS h,
             growth g,
             LATERAL (SELECT unnest(h.heads) AS head, unnest(g.samples) AS samples,
                             unnest(g.details) AS details) AS o,
             LATERAL (SELECT (o.head).*) AS i),
    new_part AS (
        INSERT INTO @store@.dictionary_parts (dictionary_id, generation, labels, names, stacks)
        SELECT dictionary, generation, labels, names, stacks FROM growth),
    new_size AS (
        UPDATE @store@.dictionaries SET (generation, bytes) = (g.generation, g.bytes)
        FROM growth g WHERE id = dictionary),
    as_raw AS (
        INSERT INTO @store@.raw_packed (
            snapshot_id, series_id, at, sample_types, units, totals, default_column, dictionary_id,
            samples, details)
        SELECT snapshot_id, series_id, at, sample_types, units, totals, default_column, dictionary,
               samples, details
        FROM outputs WHERE row_level = 'raw')
    INSERT INTO @store@.rollups_packed (
        series_id, level, bucket, sample_types, units, totals, default_column, lost_labels,
        dictionary_id, samples, details)
    SELECT series_id, row_level, at, sample_types, units, totals, default_column, lost_labels,
           dictionary, samples, details
    FROM outputs WHERE row_level <> 'raw'
$$;

-- A row that is "forgotten", rather than replaced, must leave nothing in its dictionary.
CREATE OR REPLACE FUNCTION _pprof.remove_row(
    store name, row_level text, series bigint, snapshot bigint, row_at timestamptz,
    forgotten boolean)
RETURNS void
LANGUAGE pprof_store_sql AS $$
    WITH plain_raw AS (
        DELETE FROM @store@.raw_unpacked
        WHERE row_level = 'raw' AND snapshot_id = snapshot AND series_id = series AND at = row_at),
    plain_rollup AS (
        DELETE FROM @store@.rollups_unpacked
        WHERE series_id = series AND level = row_level AND bucket = row_at),
    packed_raw AS (
        DELETE FROM @store@.raw_packed
        WHERE row_level = 'raw' AND snapshot_id = snapshot AND series_id = series AND at = row_at
        RETURNING dictionary_id),
    packed_rollup AS (
        DELETE FROM @store@.rollups_packed
        WHERE series_id = series AND level = row_level AND bucket = row_at RETURNING dictionary_id)
    UPDATE @store@.dictionaries SET has_lost_rows = true, needs_scrub = needs_scrub OR forgotten
    WHERE id = (TABLE packed_raw UNION ALL TABLE packed_rollup)
      AND NOT (has_lost_rows AND needs_scrub >= forgotten)
$$;

-- No index spans both forms of row.  What a role that cannot read slips past this, packing reports.
CREATE OR REPLACE FUNCTION _pprof.check_not_packed(
    store name, level text, series bigint, snapshot bigint, at timestamptz)
RETURNS void
LANGUAGE plpgsql STABLE AS $$
BEGIN
    IF NOT (has_table_privilege(_pprof.relation(store, 'raw_packed'), 'SELECT')
            AND has_table_privilege(_pprof.relation(store, 'rollups_packed'), 'SELECT')) THEN
        RETURN;
    END IF;
    IF EXISTS (SELECT FROM _pprof.packed_row(store, level, series, snapshot, at)) THEN
        RAISE unique_violation USING MESSAGE = format('series %s already has this row at %s', series, at);
    END IF;
END
$$;

-- Lets users go on writing to raw and rollups, which were tables.  A changed row is a plain one.
CREATE OR REPLACE FUNCTION _pprof.write_through() RETURNS trigger
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    IF TG_OP <> 'INSERT' AND TG_TABLE_NAME = 'raw' THEN
        PERFORM _pprof.remove_row(TG_TABLE_SCHEMA, 'raw', OLD.series_id, OLD.snapshot_id, OLD.at, true);
    ELSIF TG_OP <> 'INSERT' THEN
        PERFORM _pprof.remove_row(TG_TABLE_SCHEMA, OLD.level, OLD.series_id, NULL, OLD.bucket, true);
    END IF;
    IF TG_OP = 'DELETE' THEN
        RETURN OLD;
    ELSIF TG_TABLE_NAME = 'raw' THEN
        PERFORM _pprof.check_not_packed(TG_TABLE_SCHEMA, 'raw', NEW.series_id, NEW.snapshot_id, NEW.at);
    ELSE
        PERFORM _pprof.check_not_packed(TG_TABLE_SCHEMA, NEW.level, NEW.series_id, NULL, NEW.bucket);
    END IF;
    EXECUTE format('INSERT INTO %I.%I SELECT ($1).*', TG_TABLE_SCHEMA, TG_TABLE_NAME || '_unpacked')
    USING NEW;
    RETURN NEW;
END
$$;

-- The store: what users have built on its tables of profile data
--
-- raw and rollups are views from version 2 on, over tables that take their old rows.  What was
-- built on those follows the renamed table, and would miss any row that is kept elsewhere.

-- The views of the user's own that read a table.
CREATE OR REPLACE FUNCTION _pprof.views_on(store name, target regclass) RETURNS SETOF oid
LANGUAGE sql STABLE
BEGIN ATOMIC
    SELECT r.ev_class FROM pg_depend d JOIN pg_rewrite r ON r.oid = d.objid
    WHERE d.classid = 'pg_rewrite'::regclass AND d.refclassid = 'pg_class'::regclass
      AND d.refobjid = target
    EXCEPT
    SELECT oid FROM _pprof.relations(store);
END;

-- Whether some role reads a table through a view by its owner's rights, or under its owner's policy.
-- That would stop once the table is a view with security_invoker.
CREATE OR REPLACE FUNCTION _pprof.lends_rights(store name, view pg_class, target regclass)
RETURNS boolean
LANGUAGE plpgsql STABLE AS $$
DECLARE
    has_policy boolean := (SELECT relrowsecurity FROM pg_class
                           WHERE oid = _pprof.relation(store, 'series'));
BEGIN
    IF EXISTS (SELECT FROM pg_options_to_table(view.reloptions)
               WHERE option_name = 'security_invoker' AND option_value::boolean) THEN
        RETURN false;
    ELSIF has_policy AND NOT pg_has_role(view.relowner, _pprof.owner(store), 'USAGE')
          AND NOT (SELECT rolbypassrls FROM pg_roles WHERE oid = view.relowner) THEN
        RETURN true;
    END IF;
    RETURN EXISTS (
        WITH RECURSIVE above (id) AS (
            SELECT view.oid UNION SELECT v FROM above, _pprof.views_on(store, id) AS v)
        SELECT FROM above JOIN pg_class c ON c.oid = id,
             LATERAL (SELECT coalesce(relacl, acldefault('r', relowner))
                      UNION ALL SELECT attacl FROM pg_attribute WHERE attrelid = id) AS on_what (acl),
             aclexplode(acl) AS a
        WHERE a.grantee <> view.relowner
          AND (a.grantee = 0 OR has_policy OR NOT has_table_privilege(a.grantee, target, 'SELECT')));
END
$$;

-- Taken before the tables are renamed, these definitions name what will then be the views.
CREATE OR REPLACE FUNCTION _pprof.movable_views(store name) RETURNS _pprof.user_view[]
LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN ARRAY(
        SELECT (v.relowner, v.oid::regclass::text,
                format('CREATE OR REPLACE VIEW %s %s AS %s', v.oid::regclass,
                       'WITH (' || array_to_string(v.reloptions, ', ') || ')',
                       pg_get_viewdef(v.oid)))::_pprof.user_view
        FROM unnest(ARRAY[_pprof.relation(store, 'raw'), _pprof.relation(store, 'rollups')]) AS target,
             _pprof.views_on(store, target) AS id JOIN pg_class v ON v.oid = id
        WHERE v.relkind = 'v' AND v.relpersistence <> 't'
        GROUP BY v.oid, v.relowner, v.reloptions
        -- One that asks the catalog about the table, as for its size, is right where it is.
        HAVING NOT bool_or(_pprof.lends_rights(store, v, target) OR strpos(
            pg_get_viewdef(v.oid), quote_literal(target::text) || '::regclass') > 0));
END
$$;

CREATE OR REPLACE FUNCTION _pprof.move_view(view _pprof.user_view) RETURNS void
LANGUAGE plpgsql AS $$
BEGIN
    PERFORM _pprof.execute_as(view.owner, view.definition);
EXCEPTION WHEN syntax_error_or_access_rule_violation OR feature_not_supported THEN
    RAISE WARNING 'could not redefine the view %: %', view.name, SQLERRM
    USING HINT = 'It goes on working, and the table that it reads stays unpacked until it is redefined.';
END
$$;

-- What still depends on one of the renamed tables, or on a partition of it.
CREATE OR REPLACE FUNCTION _pprof.dependents(store name, target regclass) RETURNS SETOF text
LANGUAGE sql STABLE
BEGIN ATOMIC
    WITH members (id) AS (SELECT target UNION SELECT relid FROM pg_partition_tree(target))
    SELECT pg_describe_object('pg_class'::regclass, v, 0)
    FROM members, _pprof.views_on(store, id) AS v
    UNION
    SELECT pg_describe_object(classid, objid, 0)
    FROM members JOIN pg_depend ON refclassid = 'pg_class'::regclass AND refobjid = id
    WHERE CASE classid::regclass::text
        WHEN 'pg_proc' THEN true
        WHEN 'pg_trigger' THEN objid IN (SELECT oid FROM pg_trigger WHERE tgparentid = 0)
        WHEN 'pg_constraint' THEN objid IN (SELECT oid FROM pg_constraint
                                            WHERE contype = 'f' AND conparentid = 0)
        WHEN 'pg_policy' THEN objid NOT IN (SELECT oid FROM pg_policy
                                            WHERE polrelid = target AND polname = 'visible_series') END
    UNION
    SELECT format('publication %I', pubname)
    FROM members JOIN pg_publication_tables ON id = _pprof.relation(schemaname, tablename)
    WHERE schemaname = store;
END;

-- A role other than the owner may be let to delete, which makes rollups again, but never to pack.
CREATE OR REPLACE FUNCTION _pprof.may_pack(store name, level text) RETURNS boolean
LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN _pprof.may_act_as(_pprof.owner(store)) AND NOT EXISTS (SELECT FROM _pprof.dependents(
        store, _pprof.relation(store, CASE level WHEN 'raw' THEN 'raw_unpacked' ELSE 'rollups_unpacked' END)));
END
$$;

-- For the view health; NULL if nothing holds a table back.
CREATE OR REPLACE FUNCTION _pprof.unpacked_reason(store name) RETURNS text
LANGUAGE sql STABLE SET search_path = pg_catalog, pg_temp
RETURN (
    SELECT string_agg(format('%s stays unpacked because of %s', name, held_by), '; ')
    FROM unnest(ARRAY['raw', 'rollups']) AS name,
         LATERAL (SELECT string_agg(d, ', ' ORDER BY d)
                  FROM _pprof.dependents(store, _pprof.relation(store, name || '_unpacked')) AS d
         ) AS h (held_by)
    WHERE held_by IS NOT NULL);

-- The store: the labels of sources and series

-- Labels as a key short enough for a B-tree.
CREATE OR REPLACE FUNCTION _pprof.labels_key(labels jsonb) RETURNS bytea
LANGUAGE sql STABLE PARALLEL SAFE
RETURN sha256(convert_to(labels::text, 'UTF8'));

CREATE OR REPLACE FUNCTION _pprof.broken_label_limit(
    store name, labels jsonb, OUT setting text, OUT most integer, OUT size integer, OUT what text)
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT c.*
    FROM @store@.settings s, jsonb_each_text(labels) AS l,
         LATERAL (VALUES
             ('max_labels', s.max_labels, (SELECT count(*)::integer FROM jsonb_each(labels)),
              'the number of labels'),
             ('max_label_name_length', s.max_label_name_length, length(l.key),
              format('the length of the label name "%s"', left(l.key, 40))),
             ('max_label_value_length', s.max_label_value_length, length(l.value),
              format('the length of the value of label "%s"', left(l.key, 40)))
         ) AS c (setting, most, size, what)
    WHERE c.size > c.most
    LIMIT 1
$$;

CREATE OR REPLACE FUNCTION _pprof.check_labels(store name, labels jsonb) RETURNS void
LANGUAGE plpgsql STABLE AS $$
DECLARE
    broken record := _pprof.broken_label_limit(store, labels);
BEGIN
    IF broken IS NOT NULL THEN
        RAISE program_limit_exceeded USING
            MESSAGE = format('%s is %s, but %s is %s', broken.what, broken.size, broken.setting,
                             broken.most),
            HINT = format('Change the labels, or raise %s in the store''s settings.',
                          broken.setting);
    END IF;
    IF labels ? '' THEN
        RAISE invalid_parameter_value USING MESSAGE = 'a label has an empty name';
    END IF;
END
$$;

-- The labels given, with the type among them.
CREATE OR REPLACE FUNCTION _pprof.name_source(profile pprof, labels jsonb) RETURNS jsonb
LANGUAGE plpgsql IMMUTABLE AS $$
DECLARE
    given jsonb := _pprof.source_labels(coalesce(labels, '{}'));
    kind text := @extschema@.pprof_type(profile);
BEGIN
    IF given ? '__name__' THEN
        RETURN given;
    ELSIF kind IS NULL THEN
        RAISE invalid_parameter_value USING
            MESSAGE = 'profile does not say what type it is', HINT = 'Give it the label __name__.';
    ELSIF kind = 'mutex' AND (@extschema@.pprof_info(profile)).period_type IS DISTINCT FROM 'mutex'
    THEN
        RAISE invalid_parameter_value USING
            MESSAGE = 'profile could be Go''s block profile or its mutex profile',
            HINT = 'Give it the label __name__, as "block" or "mutex"; pgpprof load has --type.';
    END IF;
    RETURN given || jsonb_build_object('__name__', kind);
END
$$;

-- The store: finding and making sources
--
-- A source has a row for each set of sample types that it sends, so that each set has its own
-- presence and baseline, and always merges.  The key of a row that 1.0 made is of its labels alone.

CREATE OR REPLACE FUNCTION _pprof.source_key(given jsonb, kind text, types text[]) RETURNS bytea
LANGUAGE sql STABLE
RETURN _pprof.labels_key(jsonb_build_array(given, kind, types));

-- The weak lock here and on a series only keeps maintenance from removing the row as unused.
CREATE OR REPLACE FUNCTION _pprof.lock_source(
    store name, given jsonb, new_kind text, new_types text[], OUT id bigint, OUT writer name)
LANGUAGE pprof_store_sql AS $$
    SELECT id, writer FROM @store@.sources
    WHERE labels_key IN (_pprof.source_key(given, new_kind, new_types), _pprof.labels_key(given))
      AND kind = new_kind AND all_types @> new_types AND shared_types <@ new_types
    FOR KEY SHARE
$$;

CREATE OR REPLACE FUNCTION _pprof.add_source(
    store name, given jsonb, new_kind text, new_types text[], caller name)
RETURNS void
LANGUAGE pprof_store_sql AS $$
    INSERT INTO @store@.sources (labels, labels_key, writer, kind, all_types, shared_types)
    VALUES (given, _pprof.source_key(given, new_kind, new_types), caller, new_kind, new_types,
            new_types)
    ON CONFLICT DO NOTHING
$$;

-- A baseline holds the samples of all a source's series, so a policy cannot share it out.
CREATE OR REPLACE FUNCTION _pprof.find_source(
    store name, given jsonb, profile pprof, caller name, under_policy boolean)
RETURNS bigint
LANGUAGE plpgsql AS $$
DECLARE
    kind text := coalesce(@extschema@.pprof_type(profile), '');
    types text[] := ARRAY(SELECT DISTINCT (sample_type || ':' || unit) COLLATE "C"
                          FROM @extschema@.pprof_totals(profile) ORDER BY 1);
    source record;
BEGIN
    FOR attempt IN 1..3 LOOP
        source := _pprof.lock_source(store, given, kind, types);
        IF source IS NULL THEN
            PERFORM _pprof.check_labels(store, given);
            PERFORM _pprof.add_source(store, given, kind, types, caller);
        ELSIF under_policy AND source.writer <> caller THEN
            RAISE insufficient_privilege USING
                MESSAGE = format('row security hides source %s, which another role wrote', given);
        ELSE
            RETURN source.id;
        END IF;
    END LOOP;
    RAISE serialization_failure USING MESSAGE = format('could not add source %s', given);
END
$$;

-- The rows that may know a profile already: its own, and the one that 1.0 would have given it.
CREATE OR REPLACE FUNCTION _pprof.sources_that_remember(store name, source bigint, given jsonb)
RETURNS bigint[]
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT source || ARRAY(SELECT id FROM @store@.sources
                           WHERE labels_key = _pprof.labels_key(given) AND id <> source)
$$;

CREATE OR REPLACE FUNCTION _pprof.count_oddities(
    store name, source bigint, is_misdated boolean, lacks_cpu_time boolean)
RETURNS void
LANGUAGE pprof_store_sql AS $$
    UPDATE @store@.sources
    SET misdated = misdated + is_misdated::integer,
        without_cpu_time = without_cpu_time + lacks_cpu_time::integer
    WHERE id = source
$$;

-- The store: finding and making series

CREATE OR REPLACE FUNCTION _pprof.lock_series(
    store name, source bigint, series_labels jsonb, OUT id bigint, OUT last_seen timestamptz)
LANGUAGE pprof_store_sql AS $$
    SELECT id, last_seen FROM @store@.series
    WHERE source_id = source AND labels_key = _pprof.labels_key(series_labels) FOR KEY SHARE
$$;

CREATE OR REPLACE FUNCTION _pprof.add_series(store name, source bigint, series_labels jsonb)
RETURNS void
LANGUAGE pprof_store_sql AS $$
    INSERT INTO @store@.series (source_id, labels, labels_key)
    VALUES (source, series_labels, _pprof.labels_key(series_labels))
    ON CONFLICT DO NOTHING
$$;

-- Whoever holds the row is writing much the same time, so nobody waits for it.  Under a fixed
-- snapshot, a row that another ingest has changed could not be skipped, so there it moves hourly.
CREATE OR REPLACE FUNCTION _pprof.note_arrival(store name, target bigint) RETURNS void
LANGUAGE pprof_store_sql AS $$
    UPDATE @store@.series SET last_seen = now()
    WHERE id = (SELECT id FROM @store@.series
                WHERE id = target AND last_seen < now() - CASE current_setting('transaction_isolation')
                    WHEN 'read committed' THEN interval '0' ELSE interval '1 hour' END
                FOR NO KEY UPDATE SKIP LOCKED)
$$;

CREATE OR REPLACE FUNCTION _pprof.latest_series(store name, source bigint) RETURNS bigint
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT id FROM @store@.series WHERE source_id = source ORDER BY last_seen DESC, id LIMIT 1
$$;

CREATE OR REPLACE FUNCTION _pprof.is_live(last_seen timestamptz) RETURNS boolean
LANGUAGE sql STABLE
RETURN last_seen > now() - interval '24 hours';

-- No more series are live than this sequence says, so they need counting only when it passes
-- max_series.  Unlike a row, it makes nobody wait, and a rollback leaves it too high, which is safe.
CREATE OR REPLACE FUNCTION _pprof.raise_series_bound(store name) RETURNS bigint
LANGUAGE pprof_store_sql AS $$
    SELECT nextval('@store@.live_series_bound')
$$;

CREATE OR REPLACE FUNCTION _pprof.find_series(
    store name, source bigint, labels jsonb, OUT id bigint, OUT became_live boolean)
LANGUAGE plpgsql AS $$
DECLARE
    series record;
BEGIN
    PERFORM _pprof.check_labels(store, labels);
    FOR attempt IN 1..3 LOOP
        series := _pprof.lock_series(store, source, labels);
        IF series IS NOT NULL THEN
            PERFORM _pprof.note_arrival(store, series.id);
            id := series.id;
            became_live := attempt > 1 OR NOT _pprof.is_live(series.last_seen);
            IF became_live THEN
                PERFORM _pprof.raise_series_bound(store);
            END IF;
            RETURN;
        END IF;
        PERFORM _pprof.add_series(store, source, labels);
    END LOOP;
    RAISE serialization_failure USING MESSAGE = format('could not add series %s', labels);
END
$$;

-- max_series, if the store is over it.
CREATE OR REPLACE FUNCTION _pprof.broken_series_limit(store name) RETURNS integer
LANGUAGE pprof_store_sql AS $$
    SELECT max_series FROM @store@.settings
    WHERE CASE WHEN max_series < (SELECT last_value FROM @store@.live_series_bound)
               THEN max_series < setval('@store@.live_series_bound', (
                   SELECT count(*) FROM @store@.series WHERE _pprof.is_live(last_seen))) END
$$;

CREATE OR REPLACE FUNCTION _pprof.check_series_count(store name) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    most integer := _pprof.broken_series_limit(store);
BEGIN
    IF most IS NOT NULL THEN
        RAISE program_limit_exceeded USING
            MESSAGE = format('the store would have more than %s live series, which is its max_series', most),
            HINT = 'A label with unbounded values belongs on the samples, not among the given '
                   'labels or in split_labels. Otherwise raise max_series in the store''s settings.';
    END IF;
END
$$;

-- The store: judging a profile's time

-- How far a sound clock may be from the server's.
CREATE OR REPLACE FUNCTION _pprof.clock_slack() RETURNS interval
LANGUAGE sql IMMUTABLE
RETURN interval '10 minutes';

-- 1 for a clock that is ahead, -1 for one that was never set, and otherwise 0.
CREATE OR REPLACE FUNCTION _pprof.clock_error(at timestamptz, arrived_at timestamptz)
RETURNS integer
LANGUAGE sql STABLE
RETURN CASE WHEN at > arrived_at + _pprof.clock_slack() THEN 1
            WHEN at < timestamptz '1990-01-01Z' THEN -1 ELSE 0 END;

-- One converter writes the time since 1970 as the duration.
CREATE OR REPLACE FUNCTION _pprof.seconds_profiled(duration interval) RETURNS float8
LANGUAGE sql IMMUTABLE
RETURN CASE WHEN duration BETWEEN '0' AND '366 days' THEN extract(epoch FROM duration) ELSE 0 END;

CREATE OR REPLACE FUNCTION _pprof.is_repeat(
    store name, source_ids bigint[], taken_at timestamptz, file_digest bytea)
RETURNS boolean
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT EXISTS (SELECT FROM @store@.snapshots
                   WHERE source_id = ANY (source_ids) AND at = taken_at AND digest = file_digest)
$$;

-- Whether a bucket has summed more snapshots than there are keys left for.
CREATE OR REPLACE FUNCTION _pprof.has_forgotten_keys(
    store name, source_ids bigint[], bucket_level text, during tstzrange)
RETURNS boolean
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT EXISTS (
        SELECT FROM @store@.coverage c
        WHERE source_id = ANY (source_ids) AND level = bucket_level AND bucket = lower(during)
          AND c.snapshots > (SELECT count(*) FROM @store@.snapshots
                             WHERE source_id = c.source_id AND rolled_up AND at >= lower(during)
                               AND at < upper(during)))
$$;

-- Refuses what is too old to keep, or to tell from a repeat.
CREATE OR REPLACE FUNCTION _pprof.check_age(store name, source_ids bigint[], taken_at timestamptz)
RETURNS void
LANGUAGE plpgsql STABLE AS $$
DECLARE
    level _pprof.level;
    own_level _pprof.level;
    kept_since timestamptz;
BEGIN
    FOR level IN SELECT * FROM _pprof.levels(store) LOOP
        kept_since := greatest(level.kept_since, _pprof.horizon(level.retention));
        own_level := CASE WHEN taken_at < level.finer_since THEN level ELSE own_level END;
    END LOOP;
    IF taken_at < kept_since THEN
        RAISE invalid_parameter_value USING
            MESSAGE = format('profile of %s is too old: the store keeps nothing before %s',
                             taken_at, kept_since),
            HINT = 'See daily_retention in the store''s settings.';
    ELSIF own_level.name IS NOT NULL AND _pprof.has_forgotten_keys(
        store, source_ids, own_level.name, _pprof.bucket_of(own_level.length, taken_at))
    THEN
        RAISE invalid_parameter_value USING
            MESSAGE = format('profile of %s may be a repeat: its source already has data for that %s',
                             taken_at, own_level.name),
            DETAIL = 'The store no longer knows which profiles those were.',
            HINT = 'Remove them with pprof_delete first, or give this one other labels.';
    ELSIF own_level.name IS NOT NULL THEN
        PERFORM _pprof.check_not_folded(store, source_ids[1], own_level, taken_at);
    END IF;
END
$$;

-- The store: the baselines of cumulative sources
--
-- A baseline is a log in the table baselines, with an entry for what each snapshot changed: see
-- src/core/ledger_log.h.  One that release 1.0 left in sources becomes a log at its next snapshot.
-- Either way, its source has a baseline_arrived_at, and the lock on that row guards it.

-- The delta from a baseline of either kind, or from none, and the entry that brings it up to date.
CREATE OR REPLACE FUNCTION _pprof.advance_baseline(
    entries bytea[], prev pprof, omitted pprof, cur pprof, same_clock boolean, OUT delta pprof,
    OUT entry bytea, OUT place integer, OUT restarted boolean)
AS 'MODULE_PATHNAME', 'pprof_advance_baseline' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 80000;

CREATE OR REPLACE FUNCTION _pprof.lock_baseline(
    store name, source bigint, OUT profile pprof, OUT omitted pprof, OUT at timestamptz,
    OUT arrived_at timestamptz)
LANGUAGE pprof_store_sql AS $$
    SELECT baseline, omitted, baseline_at, baseline_arrived_at FROM @store@.sources
    WHERE id = source FOR NO KEY UPDATE
$$;

-- Apart from the lock, so as to see the entry of an ingest that it waited for.
CREATE OR REPLACE FUNCTION _pprof.baseline_entries(store name, source bigint) RETURNS bytea[]
LANGUAGE pprof_store_sql AS $$
    SELECT ARRAY(SELECT entry FROM @store@.baselines WHERE source_id = source ORDER BY place)
$$;

CREATE OR REPLACE FUNCTION _pprof.move_baseline(
    store name, source bigint, new_entry bytea, new_place integer, taken_at timestamptz,
    restarted boolean)
RETURNS void
LANGUAGE pprof_store_sql AS $$
    DELETE FROM @store@.baselines WHERE source_id = source AND place >= new_place;
    INSERT INTO @store@.baselines (source_id, place, entry) VALUES (source, new_place, new_entry);
    UPDATE @store@.sources
    SET baseline = NULL, omitted = NULL, baseline_at = taken_at,
        baseline_arrived_at = clock_timestamp(), restarts = restarts + restarted::integer
    WHERE id = source;
$$;

CREATE OR REPLACE FUNCTION _pprof.last_sound_time(store name, source bigint) RETURNS timestamptz
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT at FROM @store@.snapshots
    WHERE source_id = source AND _pprof.clock_error(at, arrived_at) = 0 ORDER BY at DESC LIMIT 1
$$;

-- A snapshot with its counters at 0, if it has a gauge to keep.
CREATE OR REPLACE FUNCTION _pprof.gauges_alone(store name, snapshot pprof) RETURNS pprof
LANGUAGE sql STABLE
RETURN (SELECT (_pprof.advance(NULL, NULL, snapshot, false)).delta
        WHERE EXISTS (SELECT FROM pprof_totals(snapshot) WHERE _pprof.is_gauge(store, sample_type)));

-- What to store of a cumulative snapshot; nothing if it is no later than the last.
--
-- A snapshot whose clock has jumped leaves the baseline alone, so the next sound one takes in its
-- counters.  If none comes for an hour, the clock is believed.  Across a jump, only the arrivals
-- can say how much time has passed.  The seconds are NULL where nothing can.
CREATE OR REPLACE FUNCTION _pprof.take_delta(
    store name, source bigint, snapshot pprof, taken_at timestamptz, OUT delta pprof,
    OUT seconds float8)
LANGUAGE plpgsql AS $$
DECLARE
    last record := _pprof.lock_baseline(store, source);
    waited interval := clock_timestamp() - last.arrived_at;
    error integer := _pprof.clock_error(taken_at, clock_timestamp());
    jumped boolean := error <> _pprof.clock_error(last.at, coalesce(last.arrived_at, now()))
        AND taken_at - last.at - coalesce(waited, '0')
            NOT BETWEEN - _pprof.clock_slack() AND _pprof.clock_slack();
    step record;
BEGIN
    seconds := 0;
    IF jumped AND error <> 0 AND waited < '1 hour' AND _pprof.clock_error(last.at, last.arrived_at) = 0
    THEN
        delta := _pprof.gauges_alone(store, snapshot);
        RETURN;
    ELSIF taken_at <= (CASE WHEN jumped IS NOT TRUE THEN last.at
                            WHEN error = 0 THEN _pprof.last_sound_time(store, source) END) THEN
        RETURN;
    END IF;

    step := _pprof.advance_baseline(_pprof.baseline_entries(store, source), last.profile,
                                    last.omitted, snapshot, jumped IS FALSE);
    PERFORM _pprof.move_baseline(store, source, step.entry, step.place, taken_at, step.restarted);
    IF last.arrived_at IS NULL THEN
        delta := _pprof.gauges_alone(store, snapshot);
        RETURN;
    END IF;
    delta := step.delta;
    seconds := nullif(_pprof.seconds_profiled(CASE WHEN NOT jumped THEN taken_at - last.at
                                                   WHEN waited >= '1 second' THEN waited END), 0);
END
$$;

-- The caller has locked the sources.
CREATE OR REPLACE FUNCTION _pprof.drop_baselines(store name, source_ids bigint[]) RETURNS void
LANGUAGE pprof_store_sql AS $$
    DELETE FROM @store@.baselines WHERE source_id = ANY (source_ids);
    UPDATE @store@.sources SET baseline = NULL, omitted = NULL, baseline_arrived_at = NULL
    WHERE id = ANY (source_ids);
$$;

CREATE OR REPLACE FUNCTION _pprof.expire_baselines(store name) RETURNS void
LANGUAGE pprof_store_sql AS $$
    SELECT _pprof.drop_baselines(store, ARRAY(
        SELECT id FROM @store@.sources
        WHERE baseline_arrived_at < (SELECT _pprof.horizon(greatest(raw_retention, '1 day'))
                                     FROM @store@.settings)
        FOR NO KEY UPDATE SKIP LOCKED))
$$;

-- Any snapshot later than those that are left may then be loaded again.  The time is checked under
-- the lock, since an ingest may have moved it.
CREATE OR REPLACE FUNCTION _pprof.rewind_baselines(store name, source_ids bigint[], during tstzrange)
RETURNS void
LANGUAGE pprof_store_sql AS $$
    WITH rewound AS (
        UPDATE @store@.sources SET baseline_at = _pprof.last_sound_time(store, id)
        WHERE id = ANY (source_ids) AND baseline_at <@ during
        RETURNING id)
    SELECT _pprof.drop_baselines(store, array_agg(id)) FROM rewound
$$;

-- Drops the baselines of a range whose sources match as a whole; rules may have given their series
-- other labels.  Where there are none, the caller needs no right to change them.
CREATE OR REPLACE FUNCTION _pprof.delete_baselines(store name, selector text, during tstzrange)
RETURNS void
LANGUAGE pprof_store_sql AS $$
    SELECT _pprof.rewind_baselines(store, array_agg(id), during) FROM @store@.sources s
    WHERE baseline_at <@ during AND _pprof.selector_match(selector, labels, NULL)
      AND NOT EXISTS (SELECT FROM @store@.series
                      WHERE source_id = s.id
                        AND _pprof.selector_match(selector, labels, NULL) IS NOT TRUE)
    HAVING count(*) > 0
$$;

-- The store: ingest
--
-- src/store/intake.c runs all of this as the store's owner.

-- The new snapshot's id; NULL if it is a repeat.
CREATE OR REPLACE FUNCTION _pprof.add_snapshot(
    store name, source bigint, given jsonb, content pprof, taken_at timestamptz, file_digest bytea,
    profiled float8, was_cumulative boolean)
RETURNS bigint
LANGUAGE pprof_store_sql AS $$
    INSERT INTO @store@.snapshots (source_id, at, digest, seconds, is_delta, discarded_profiles,
                                   discarded_samples, discarded_bytes)
    SELECT source, taken_at, file_digest, profiled, was_cumulative, coalesce(d.profiles, 0),
           coalesce(d.samples, 0), coalesce(d.bytes, 0)
    FROM @store@.settings,
         @extschema@.pprof_discarded(CASE WHEN rules <> '[]' THEN content END, rules, given) AS d
    ON CONFLICT DO NOTHING
    RETURNING id
$$;

-- Relabels and splits a profile.  The order is fixed, so that two ingests never wait for each
-- other's new series.
CREATE OR REPLACE FUNCTION _pprof.parts_of(store name, given jsonb, content pprof)
RETURNS TABLE (labels jsonb, profile pprof)
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT jsonb_build_object('__name__', given -> '__name__') || p.labels, p.profile
    FROM @store@.settings,
         _pprof.split_series(content, ARRAY(SELECT jsonb_object_keys(given)) || split_labels, given,
                             rules) AS p
    ORDER BY 1
$$;

-- Stores a snapshot's raw rows, and gives the labels of their series.
CREATE OR REPLACE FUNCTION _pprof.add_parts(
    store name, source bigint, snapshot bigint, given jsonb, content pprof, taken_at timestamptz)
RETURNS jsonb[]
LANGUAGE plpgsql AS $$
DECLARE
    part record;
    series record;
    any_became_live boolean := false;
    written jsonb[] := '{}';
BEGIN
    FOR part IN SELECT * FROM _pprof.parts_of(store, given, content) LOOP
        series := _pprof.find_series(store, source, part.labels);
        any_became_live := any_became_live OR series.became_live;
        PERFORM _pprof.add_row(store, 'raw', series.id, snapshot, taken_at, part.profile);
        written := written || part.labels;
    END LOOP;
    IF any_became_live THEN
        PERFORM _pprof.check_series_count(store);
    ELSIF written = '{}' THEN
        PERFORM _pprof.note_arrival(store, _pprof.latest_series(store, source));
        PERFORM _pprof.raise_series_bound(store); -- that may have revived it
    END IF;
    RETURN written;
END
$$;

CREATE OR REPLACE FUNCTION _pprof.warn_of_oddities(
    store name, source bigint, given jsonb, taken_at timestamptz, lacks_cpu_time boolean)
RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    error integer := _pprof.clock_error(taken_at, clock_timestamp());
BEGIN
    IF error <> 0 THEN
        RAISE WARNING 'profile of source % is dated %', given,
            CASE WHEN error > 0 THEN 'in the future' ELSE 'before 1990' END
        USING ERRCODE = '01000', DETAIL = format('Its time is %s.', taken_at),
              HINT = 'Check the clock of the machine that took it, or pass the time as "at".';
    END IF;
    IF lacks_cpu_time THEN
        RAISE WARNING 'profile of source % does not say how much CPU time it stands for', given
        USING ERRCODE = '01000', DETAIL = 'It is stored, but queries for "cpu" leave it out.',
              HINT = 'Give it a period with pprof_retype, or another __name__, such as "wall".';
    END IF;
    IF error <> 0 OR lacks_cpu_time THEN
        PERFORM _pprof.count_oddities(store, source, error <> 0, lacks_cpu_time);
    END IF;
END
$$;

-- Whether to store a delta in place of the profile.
CREATE OR REPLACE FUNCTION _pprof.needs_delta(profile pprof, cumulative boolean) RETURNS boolean
LANGUAGE plpgsql IMMUTABLE AS $$
BEGIN
    IF NOT EXISTS (SELECT FROM @extschema@.pprof_totals(profile) WHERE _pprof.is_counter(sample_type))
    THEN
        RETURN false;
    ELSIF cumulative IS NULL AND NOT _pprof.lists_events(profile) THEN
        RAISE invalid_parameter_value USING
            MESSAGE = 'profile has counters, so it must say whether it is cumulative',
            HINT = 'Pass cumulative => true for a snapshot of all since the process started, as Go''s are, '
                   'or false for a delta; pgpprof load has --cumulative and --no-cumulative.';
    END IF;
    RETURN cumulative IS TRUE;
END
$$;

-- A query converts to the finest unit among its rows, which one such profile would make fail.
CREATE OR REPLACE FUNCTION _pprof.check_totals(profile pprof) RETURNS void
LANGUAGE plpgsql IMMUTABLE AS $$
DECLARE
    huge record;
BEGIN
    SELECT * INTO huge FROM @extschema@.pprof_totals(profile)
    WHERE abs(total) > 9223372036854775807 / _pprof.unit_factor(unit, _pprof.unit_base(unit));
    IF FOUND THEN
        RAISE numeric_value_out_of_range USING
            MESSAGE = format('the total of "%s", %s %s, is out of range in %s', huge.sample_type,
                             huge.total, huge.unit, _pprof.unit_base(huge.unit)),
            HINT = 'Check its unit.';
    END IF;
END
$$;

-- "claimed" has the labels of the series for a policy to judge: those that got a row, or else those
-- that would have, since even a baseline makes the source the caller's.
CREATE OR REPLACE FUNCTION _pprof.ingest(
    store name, profile pprof, labels jsonb, at timestamptz, cumulative boolean, caller oid,
    under_policy boolean, OUT stored bigint, OUT claimed jsonb[])
LANGUAGE plpgsql AS $$
DECLARE
    taken_at timestamptz := coalesce(at, @extschema@.pprof_time(profile), clock_timestamp());
    given jsonb := _pprof.name_source(profile, labels);
    is_delta boolean := _pprof.needs_delta(profile, cumulative);
    content @extschema@.pprof := _pprof.with_time_column(profile);
    seconds float8 := _pprof.seconds_profiled(@extschema@.pprof_duration(profile));
    digest bytea := @extschema@.pprof_digest(profile);
    is_cpu boolean := given ->> '__name__' = 'process_cpu';
    in_cpu_time @extschema@.pprof := CASE WHEN is_cpu THEN _pprof.with_cpu_time(content) END;
    source bigint;
    remembering bigint[];
    snapshot bigint;
BEGIN
    PERFORM _pprof.upgrade_if_old(store);
    PERFORM _pprof.check_version(store, _pprof.version(store));
    IF taken_at NOT BETWEEN '1678-01-01Z' AND '2262-01-01Z' THEN
        RAISE datetime_field_overflow
            USING MESSAGE = format('time %s is out of range for a profile', taken_at);
    END IF;
    PERFORM _pprof.check_totals(profile);

    stored := 0;
    claimed := '{}';
    content := coalesce(in_cpu_time, content);
    source := _pprof.find_source(store, given, content, pg_get_userbyid(caller), under_policy);
    remembering := _pprof.sources_that_remember(store, source, given);
    IF _pprof.is_repeat(store, remembering, taken_at, digest) THEN
        RETURN;
    END IF;
    PERFORM _pprof.check_age(store, remembering, taken_at);
    PERFORM _pprof.warn_of_oddities(store, source, given, taken_at, is_cpu AND in_cpu_time IS NULL);

    IF is_delta THEN
        SELECT * INTO content, seconds FROM _pprof.take_delta(store, source, content, taken_at);
    END IF;
    IF content IS NOT NULL THEN
        snapshot := _pprof.add_snapshot(store, source, given, content, taken_at, digest,
                                        coalesce(seconds, 0), is_delta AND seconds IS NOT NULL);
    END IF;
    IF snapshot IS NOT NULL THEN
        claimed := _pprof.add_parts(store, source, snapshot, given, content, taken_at);
        stored := cardinality(claimed);
    END IF;
    IF under_policy AND stored = 0 THEN
        claimed := ARRAY(SELECT p.labels FROM _pprof.parts_of(store, given, profile) AS p);
    END IF;
END
$$;

-- A plan that was made while the tables were small must still use their indexes, and a custom one
-- would work on the profile while it is made.
CREATE OR REPLACE FUNCTION pprof_ingest(
    profile pprof, labels jsonb, at timestamptz DEFAULT NULL, cumulative boolean DEFAULT NULL,
    store name DEFAULT 'profiles')
RETURNS bigint
AS 'MODULE_PATHNAME' LANGUAGE c COST 100000 SET search_path = pg_catalog, pg_temp
SET jit = off SET plan_cache_mode = force_generic_plan SET enable_seqscan = off;
COMMENT ON FUNCTION pprof_ingest(pprof, jsonb, timestamptz, boolean, name) IS
    'puts a profile in a store, and returns the number of rows stored';

-- The store: choosing the levels that answer a question

-- A range whose open ends are infinite.
CREATE OR REPLACE FUNCTION _pprof.range_of(since timestamptz, until timestamptz) RETURNS tstzrange
LANGUAGE plpgsql STABLE AS $$
BEGIN
    IF since > until THEN
        RAISE invalid_parameter_value
            USING MESSAGE = format('since (%s) is after until (%s)', since, until);
    END IF;
    RETURN tstzrange(coalesce(since, '-infinity'), coalesce(until, 'infinity'));
END
$$;

CREATE OR REPLACE FUNCTION _pprof.series_matching(
    store name, selector text, OUT series_ids bigint[], OUT source_ids bigint[])
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT array_agg(id), array_agg(DISTINCT source_id) FROM @store@.series
    WHERE _pprof.selector_match(selector, labels, NULL) IS NOT FALSE
$$;

CREATE OR REPLACE FUNCTION _pprof.has_bucket(
    store name, source_ids bigint[], bucket_level text, starts_at timestamptz)
RETURNS boolean
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT EXISTS (SELECT FROM @store@.coverage
                   WHERE source_id = ANY (source_ids) AND level = bucket_level AND bucket = starts_at)
$$;

-- Where raw rows have gone, a bucket counts if it starts in the range: an edge moves up to the
-- next start.
CREATE OR REPLACE FUNCTION _pprof.answerable_edge(store name, edge timestamptz, source_ids bigint[])
RETURNS timestamptz
LANGUAGE plpgsql STABLE AS $$
DECLARE
    finest _pprof.level := _pprof.level_left_at(store, edge);
    moved timestamptz := coalesce(_pprof.ceil(finest.length, edge), edge);
BEGIN
    IF moved <> edge
        AND _pprof.has_bucket(store, source_ids, finest.name, _pprof.floor(finest.length, edge))
    THEN
        RAISE WARNING 'the edge of the range at % counts as %', edge, moved USING
            DETAIL = format('Only rollups of a whole %s are left for that time.', finest.name);
    END IF;
    RETURN moved;
END
$$;

-- Whether steps are made of whole buckets.
CREATE OR REPLACE FUNCTION _pprof.step_fits(length interval, step interval) RETURNS boolean
LANGUAGE sql IMMUTABLE
RETURN step IS NULL OR extract(epoch FROM step) % extract(epoch FROM length) = 0;

-- Why a level's rollups in a range cannot answer for a step or for labels; NULL if they can.
CREATE OR REPLACE FUNCTION _pprof.objection(
    store name, rollups _pprof.level, range tstzrange, series_ids bigint[], step interval,
    label_names text[])
RETURNS text
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT reason
    FROM @store@.series s,
         LATERAL (
             SELECT format('a step of %s', step), NULL
             WHERE NOT _pprof.step_fits(rollups.length, step)
             UNION ALL
             SELECT format('the label "%s"', label), label FROM unnest(label_names) AS label
             WHERE NOT s.labels ? label) AS o (reason, label),
         LATERAL (
             SELECT FROM @store@.rollups r
             WHERE series_id = s.id AND level = rollups.name AND bucket >= lower(range)
               AND bucket < upper(range)
               AND (label IS NULL OR label = ANY (lost_labels) OR _pprof.is_unlisted_label(label))
             LIMIT 1) AS r
    WHERE s.id = ANY (series_ids)
    LIMIT 1
$$;

-- The times for which a level is read: all its whole buckets, or only those that nothing finer has.
CREATE OR REPLACE FUNCTION _pprof.usable_buckets(
    store name, level _pprof.level, whole tstzrange, coarser tstzrange, series_ids bigint[],
    step interval, label_names text[], finest boolean)
RETURNS tstzrange
LANGUAGE plpgsql STABLE AS $$
DECLARE
    needed tstzrange := whole * tstzrange('-infinity', level.finer_since);
    objection text;
BEGIN
    IF NOT finest AND _pprof.step_fits(level.length, step)
        AND _pprof.objection(store, level, whole, series_ids, step, label_names) IS NULL
    THEN
        RETURN whole;
    END IF;
    SELECT min(_pprof.objection(store, level, part, series_ids, step, label_names)) INTO objection
    FROM unnest(multirange(needed) - multirange(coarser)) AS part;
    IF objection IS NOT NULL THEN
        RAISE invalid_parameter_value USING
            MESSAGE = format('rollups by the %s cannot answer for %s, and nothing finer is left before %s',
                             level.name, objection, level.finer_since),
            HINT = 'Start the range later, or ask for less detail.';
    END IF;
    RETURN needed;
END
$$;

-- "finest" asks for the finest level that is left, rather than the coarsest that fits.
CREATE OR REPLACE FUNCTION _pprof.make_plan(
    store name, selector text, asked tstzrange, step interval DEFAULT NULL,
    other_labels text[] DEFAULT '{}', finest boolean DEFAULT false)
RETURNS _pprof.plan
LANGUAGE plpgsql STABLE AS $$
DECLARE
    label_names text[] := _pprof.selector_labels(selector) || other_labels;
    plan _pprof.plan;
    answerable tstzrange := 'empty';
    level _pprof.level;
    usable tstzrange := 'empty';
    passed_on tstzrange;
BEGIN
    plan.selector := selector;
    plan.asked := asked;
    SELECT * INTO plan.series_ids, plan.source_ids FROM _pprof.series_matching(store, selector);
    IF NOT isempty(asked) THEN
        answerable := tstzrange(_pprof.answerable_edge(store, lower(asked), plan.source_ids),
                                _pprof.answerable_edge(store, upper(asked), plan.source_ids));
    END IF;
    plan.counted := range_merge(asked, answerable);

    FOR level IN SELECT * FROM _pprof.levels(store) ORDER BY length DESC LOOP
        passed_on := usable;
        usable := _pprof.usable_buckets(store, level, _pprof.whole_buckets(level.length, answerable),
                                        passed_on, plan.series_ids, step, label_names, finest);

        -- Coarser levels are made of this one, so where it cannot answer, neither may they.
        plan.readings := ARRAY(SELECT (r.level, r.buckets * usable, r.coarser)::_pprof.reading
                               FROM unnest(plan.readings) AS r)
            || (level.name, usable, passed_on * usable)::_pprof.reading;
    END LOOP;
    plan.edges := multirange(answerable) - multirange(usable);
    RETURN plan;
END
$$;

-- A plan for all the samples that some series have in the pieces given.
CREATE OR REPLACE FUNCTION _pprof.plan_of_pieces(
    series_ids bigint[], during tstzrange, pieces _pprof.piece[])
RETURNS _pprof.plan
LANGUAGE sql IMMUTABLE
RETURN ('{}', series_ids, '{}', during, during, '{}', '{}', pieces)::_pprof.plan;

-- The store: the sample types of a query's result
--
-- They are the union of its rows'.  Columns of one name are one where their units convert, and
-- then take the finest, so that nothing is rounded.

CREATE OR REPLACE FUNCTION _pprof.shapes(store name, plan _pprof.plan) RETURNS _pprof.shape[]
LANGUAGE sql STABLE
RETURN ARRAY(SELECT s FROM _pprof.shapes_of(store, plan) AS s);

-- Block and mutex profiles would add up without complaint, so a selector must ask for that.
CREATE OR REPLACE FUNCTION _pprof.check_one_type(
    selector text, shapes _pprof.shape[], group_by text[] DEFAULT '{}')
RETURNS void
LANGUAGE plpgsql STABLE AS $$
DECLARE
    types text[] := ARRAY(SELECT DISTINCT type FROM unnest(shapes) ORDER BY 1);
BEGIN
    IF cardinality(types) > 1 AND '__name__' <> ALL (_pprof.selector_labels(selector) || group_by)
    THEN
        RAISE invalid_parameter_value USING
            MESSAGE = format('selector matches several types of profile: %s',
                             array_to_string(types, ', ')),
            HINT = CASE WHEN types[1] ~ '^[a-zA-Z_:][a-zA-Z0-9_:.]*$'
                        THEN format('Name one before the braces, as in %s{...}.', types[1])
                        ELSE format('Name one, as in {__name__=%s}.', to_json(types[1])) END;
    END IF;
END
$$;

-- In the order that all rows have, or else by name.  The default is that of most snapshots.  A
-- profile that has a sample type twice keeps both, as its first and second "occurrence".
CREATE OR REPLACE FUNCTION _pprof.columns_of(store name, shapes _pprof.shape[])
RETURNS _pprof.result_column[]
LANGUAGE sql STABLE
BEGIN ATOMIC
    WITH lists AS (
        SELECT sample_types, units, default_column, sum(snapshots) AS snapshots,
               max(latest) AS latest
        FROM unnest(shapes) GROUP BY 1, 2, 3),
    own AS (
        SELECT t.*, snapshots, latest, t.place = default_column AS is_default,
               _pprof.unit_base(t.unit) AS base,
               row_number() OVER (PARTITION BY sample_types, units, default_column, t.name,
                                               _pprof.unit_base(t.unit)
                                  ORDER BY t.place) AS occurrence
        FROM lists, unnest(sample_types, units) WITH ORDINALITY AS t (name, unit, place)),
    united AS (
        SELECT name, occurrence, min(place) AS place,
               (array_agg(unit ORDER BY _pprof.unit_factor(unit, base), snapshots DESC,
                                        unit COLLATE "C"))[1] AS unit,
               1 = row_number() OVER (
                   ORDER BY sum(snapshots) FILTER (WHERE is_default) DESC NULLS LAST,
                            max(latest) FILTER (WHERE is_default) DESC, name COLLATE "C",
                            base COLLATE "C", occurrence) AS is_default
        FROM own GROUP BY name, base, occurrence)
    SELECT ARRAY(
        SELECT (name, unit, _pprof.is_gauge(store, name), is_default)::_pprof.result_column
        FROM united
        ORDER BY CASE WHEN (SELECT count(DISTINCT sample_types) FROM lists) = 1 THEN place END,
                 name COLLATE "C", is_default DESC, unit COLLATE "C", occurrence);
END;

-- A merge has room for 64 columns, of which a gauge takes two.  The rarest give way.
CREATE OR REPLACE FUNCTION _pprof.columns_that_fit(
    columns _pprof.result_column[], shapes _pprof.shape[])
RETURNS _pprof.result_column[]
LANGUAGE plpgsql STABLE AS $$
DECLARE
    kept _pprof.result_column[] := ARRAY(
        SELECT columns[ordinality]
        FROM (SELECT ordinality, sum(1 + is_gauge::integer) OVER (
                         ORDER BY is_default DESC,
                                  (SELECT sum(snapshots) FROM unnest(shapes)
                                   WHERE name = ANY (sample_types)) DESC,
                                  ordinality) AS room
              FROM unnest(columns) WITH ORDINALITY) AS ranked
        WHERE room <= 64 ORDER BY ordinality);
BEGIN
    IF cardinality(kept) < cardinality(columns) THEN
        RAISE WARNING 'the result leaves out the % rarest of the % sample types that the selected profiles have',
            cardinality(columns) - cardinality(kept), cardinality(columns)
        USING HINT = 'Select fewer sources, or ask pprof_timeline for one sample type.';
    END IF;
    RETURN kept;
END
$$;

-- The columns that an argument means: several if a name has units that do not convert.
CREATE OR REPLACE FUNCTION _pprof.columns_named(columns _pprof.result_column[], wanted text)
RETURNS _pprof.result_column[]
LANGUAGE plpgsql STABLE AS $$
DECLARE
    named _pprof.result_column[] := ARRAY(
        SELECT DISTINCT ON (name, _pprof.unit_base(unit)) c FROM unnest(columns) AS c
        WHERE CASE WHEN wanted IS NULL THEN is_default
                   WHEN wanted IN (SELECT name FROM unnest(columns)) THEN name = wanted
                   ELSE starts_with(wanted, name || ':') AND _pprof.unit_base(unit)
                        = _pprof.unit_base(substr(wanted, length(name) + 2)) END
        ORDER BY name, _pprof.unit_base(unit), _pprof.unit_factor(unit, _pprof.unit_base(unit)));
BEGIN
    IF named = '{}' AND columns <> '{}' THEN
        RAISE invalid_parameter_value USING
            MESSAGE = format('no selected profile has the sample type "%s"', wanted),
            HINT = format('Their sample types are %s.',
                          (SELECT string_agg(DISTINCT name, ', ') FROM unnest(columns)));
    END IF;
    RETURN named;
END
$$;

CREATE OR REPLACE FUNCTION _pprof.sources_having(wanted _pprof.result_column, shapes _pprof.shape[])
RETURNS SETOF bigint
LANGUAGE sql IMMUTABLE
BEGIN ATOMIC
    SELECT DISTINCT source_id FROM unnest(shapes), unnest(sample_types, units) AS t (name, unit)
    WHERE t.name = (wanted).name AND _pprof.unit_factor(t.unit, (wanted).unit) IS NOT NULL;
END;

-- The store: when a plan's sources were present
--
-- A gauge or a rate is the sum over sources, averaged over the time in which any is present.

-- The runs of each source in and around a plan's range, since an edge must not end one.  Those
-- that no coarser bucket holds are of every snapshot, and of none twice.
CREATE OR REPLACE FUNCTION _pprof.presence_around(store name, plan _pprof.plan)
RETURNS _pprof.presence[]
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT ARRAY(
        SELECT (s.id, p.runs, p.duration)::_pprof.presence
        FROM unnest(plan.source_ids) AS s (id),
             LATERAL (
                 SELECT _pprof.join_runs(runs) AS runs,
                        (1e6 * sum(seconds) / sum(snapshots))::bigint AS duration
                 FROM (
                     (SELECT runs, seconds, snapshots FROM @store@._pieces
                      WHERE source_id = s.id AND level = 'raw' AND NOT rolled_up
                        AND at < lower(plan.counted) ORDER BY at DESC LIMIT 7)
                     UNION ALL
                     SELECT runs, seconds, snapshots FROM @store@._pieces
                     WHERE source_id = s.id AND level = 'raw' AND NOT rolled_up
                       AND at >= lower(plan.counted) AND at < upper(plan.counted)
                     UNION ALL
                     (SELECT runs, seconds, snapshots FROM @store@._pieces
                      WHERE source_id = s.id AND level = 'raw' AND NOT rolled_up
                        AND at >= upper(plan.counted) ORDER BY at LIMIT 7)
                     UNION ALL
                     SELECT b.*
                     FROM unnest(plan.readings) AS r,
                          LATERAL (SELECT runs, seconds, snapshots FROM @store@._pieces
                                   WHERE source_id = s.id AND level <> 'raw' AND level = r.level
                                     AND NOT rolled_up
                                     AND at >= lower(plan.counted) - interval '96 hours'
                                     AND at < upper(plan.counted) + interval '96 hours'
                                   OFFSET 0) AS b
                 ) AS nearby) AS p
        WHERE p.runs IS NOT NULL
        ORDER BY s.id)
$$;

-- How often and how long each source was profiled in each step, as far as that lies in the plan's
-- range.  A snapshot with no duration is taken to have lasted as long as the others.
CREATE OR REPLACE FUNCTION _pprof.visits(
    store name, plan _pprof.plan, step interval, origin timestamptz DEFAULT 'epoch')
RETURNS TABLE (
    source_id bigint, since timestamptz, until timestamptz, snapshots bigint, seconds float8,
    starts_at timestamptz, ends_at timestamptz, is_delta boolean, weight float8)
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT source_id, greatest(step_at, lower(plan.counted)),
           least(step_at + (SELECT make_interval(secs => extract(epoch FROM step))), upper(plan.counted)),
           snapshots::bigint, seconds * (snapshots / nullif(snapshots - untimed, 0)), starts_at, ends_at,
           is_delta, weight
    FROM (SELECT w.source_id, date_bin(step, p.at, origin) AS step_at, sum(p.snapshots::float8) AS snapshots,
                 sum(untimed::float8) AS untimed, sum(seconds) AS seconds, min(starts_at) AS starts_at,
                 max(ends_at) AS ends_at, bool_or(is_delta) AS is_delta, sum(weight) AS weight
          FROM _pprof.windows(store, plan) AS w,
               LATERAL (SELECT at, snapshots, untimed, seconds, starts_at, ends_at, is_delta, weight
                        FROM @store@._pieces
                        WHERE source_id = w.source_id AND level = w.level AND at >= w.since
                          AND at < w.until
                          AND (w.snapshot_ids IS NULL OR snapshot_id = ANY (w.snapshot_ids))
                        OFFSET 0) AS p
          GROUP BY 1, 2) AS by_step
$$;

-- The store: the profile of a selector and a range

-- For each source, what to multiply each column by so that its gauges add up to their mean.
CREATE OR REPLACE FUNCTION _pprof.gauge_weights(
    store name, plan _pprof.plan, shapes _pprof.shape[], columns _pprof.result_column[])
RETURNS _pprof.source_weights[]
LANGUAGE pprof_store_sql STABLE AS $$
    WITH visits AS MATERIALIZED (
        SELECT * FROM _pprof.visits(store, plan, NULL)
        WHERE source_id IN (SELECT source_id FROM unnest(shapes))),
    shares AS MATERIALIZED (
        SELECT place, s.source_id, s.share
        FROM generate_subscripts(columns, 1) AS place,
             _pprof.shares(
                 CASE WHEN (columns[place]).is_gauge
                      THEN (SELECT _pprof.presence_around(store, plan)) END,
                 ARRAY(SELECT (source_id, since, until)::_pprof.visit FROM visits
                       WHERE source_id IN (SELECT _pprof.sources_having(columns[place], shapes))),
                 false) AS s)
    SELECT ARRAY(
        SELECT (source_id,
                array_agg(coalesce(share / weight, 0) ORDER BY place))::_pprof.source_weights
        FROM visits CROSS JOIN generate_subscripts(columns, 1) AS place
             LEFT JOIN shares USING (source_id, place)
        GROUP BY source_id ORDER BY source_id)
$$;

-- Plans a question, and finds the sample types of the rows that answer it.
CREATE OR REPLACE FUNCTION _pprof.survey(
    store name, selector text, since timestamptz, until timestamptz, OUT plan _pprof.plan,
    OUT shapes _pprof.shape[])
LANGUAGE plpgsql STABLE AS $$
BEGIN
    PERFORM _pprof.enter(store);
    plan := _pprof.make_plan(store, selector, _pprof.range_of(since, until));
    shapes := _pprof.shapes(store, plan);
    PERFORM _pprof.check_one_type(selector, shapes);
END
$$;

-- A request for some columns, with every label but no comment.
CREATE OR REPLACE FUNCTION _pprof.request_for(
    store name, plan _pprof.plan, shapes _pprof.shape[], columns _pprof.result_column[],
    by_names boolean)
RETURNS _pprof.request
LANGUAGE sql STABLE
RETURN (plan, columns,
        CASE WHEN EXISTS (SELECT FROM unnest(columns) WHERE is_gauge)
             THEN _pprof.gauge_weights(store, plan, shapes, columns) ELSE '{}' END,
        by_names, NULL, NULL, false, NULL, NULL, false)::_pprof.request;

-- A request for all the columns, timed as the range.  An open end is that of the data.
CREATE OR REPLACE FUNCTION _pprof.whole_request(
    store name, selector text, since timestamptz, until timestamptz, by_names boolean)
RETURNS _pprof.request
LANGUAGE plpgsql STABLE AS $$
DECLARE
    found record := _pprof.survey(store, selector, since, until);
    request _pprof.request := _pprof.request_for(
        store, found.plan, found.shapes,
        _pprof.columns_that_fit(_pprof.columns_of(store, found.shapes), found.shapes), by_names);
BEGIN
    request.keeps_comments := true;
    IF (isfinite(since) AND isfinite(until)) IS NOT TRUE THEN
        SELECT min(starts_at), max(ends_at) INTO request.since, request.until
        FROM _pprof.visits(store, found.plan, NULL)
        WHERE source_id IN (SELECT source_id FROM unnest(found.shapes));
    END IF;
    request.since := CASE WHEN isfinite(since) THEN since ELSE request.since END;
    request.until := CASE WHEN isfinite(until) THEN until ELSE request.until END;
    RETURN request;
END
$$;

-- The sum of a request, with as much detail as a profile has room for.
CREATE OR REPLACE FUNCTION _pprof.sum_that_fits(
    store name, request _pprof.request, OUT profile pprof, OUT left_out text)
LANGUAGE plpgsql STABLE AS $$
DECLARE
    max_nodes integer;
    comments text;
    detail text;
BEGIN
    LOOP
        BEGIN
            profile := CASE WHEN max_nodes IS NULL THEN _pprof.profile_of(store, request)
                            ELSE _pprof.compact_of(store, request, 'functions', '{}', max_nodes) END;
            left_out := nullif(concat_ws(' and ', comments, detail), '');
            RETURN;
        EXCEPTION WHEN program_limit_exceeded THEN
            IF request.keeps_comments AND SQLERRM LIKE '% comments' THEN
                request.keeps_comments := false;
                comments := 'comments';
            ELSIF max_nodes < 1000 THEN
                RAISE;
            ELSIF request.by_names THEN
                max_nodes := coalesce(max_nodes / 100, 1000000);
                detail := format('all but the %s heaviest nodes of the tree of function names', max_nodes);
            ELSIF request.span_labels IS NULL THEN
                request.span_labels := _pprof.span_labels(store);
                detail := 'span labels';
            ELSIF request.keep_labels IS DISTINCT FROM '{}' THEN
                request.keep_labels := '{}';
                detail := 'all labels';
            ELSE
                request.by_names := true;
                detail := 'labels, addresses, files and lines';
            END IF;
        END;
    END LOOP;
END
$$;

CREATE OR REPLACE FUNCTION _pprof.query(
    store name, selector text, since timestamptz, until timestamptz, by_names boolean)
RETURNS pprof
LANGUAGE plpgsql STABLE AS $$
DECLARE
    answer record := _pprof.sum_that_fits(store, _pprof.whole_request(store, selector, since, until,
                                                                      by_names));
BEGIN
    IF answer.left_out IS NOT NULL THEN
        RAISE WARNING 'the result leaves out %', answer.left_out
        USING DETAIL = 'With them it would pass the limits of a profile. Its totals are exact.',
              HINT = 'Select less, or say what to keep with pprof_query_compact.';
    END IF;
    RETURN answer.profile;
END
$$;

CREATE OR REPLACE FUNCTION pprof_query(
    selector text, since timestamptz DEFAULT NULL, until timestamptz DEFAULT NULL,
    store name DEFAULT 'profiles')
RETURNS pprof
LANGUAGE sql STABLE COST 1000000 SET search_path = pg_catalog, pg_temp SET jit = off
RETURN _pprof.query(store, selector, since, until, by_names => false);
COMMENT ON FUNCTION pprof_query(text, timestamptz, timestamptz, name) IS
    'the merged profile of a selector and a time range';

CREATE OR REPLACE FUNCTION pprof_query_tree(
    selector text, since timestamptz DEFAULT NULL, until timestamptz DEFAULT NULL,
    store name DEFAULT 'profiles')
RETURNS pprof
LANGUAGE sql STABLE COST 500000 SET search_path = pg_catalog, pg_temp SET jit = off
RETURN _pprof.query(store, selector, since, until, by_names => true);
COMMENT ON FUNCTION pprof_query_tree(text, timestamptz, timestamptz, name) IS
    'pprof_query by function names alone';

CREATE OR REPLACE FUNCTION pprof_query_compact(
    selector text, since timestamptz DEFAULT NULL, until timestamptz DEFAULT NULL,
    granularity text DEFAULT 'functions', keep_labels text[] DEFAULT '{}',
    max_nodes integer DEFAULT NULL, store name DEFAULT 'profiles')
RETURNS pprof
LANGUAGE plpgsql STABLE COST 500000 SET search_path = pg_catalog, pg_temp SET jit = off AS $$
DECLARE
    request _pprof.request := _pprof.whole_request(store, selector, since, until, false);
BEGIN
    request.keep_labels := coalesce(keep_labels, '{}');
    RETURN _pprof.compact_of(store, request, granularity, keep_labels, max_nodes);
END
$$;
COMMENT ON FUNCTION pprof_query_compact(text, timestamptz, timestamptz, text, text[], integer, name) IS
    'pprof_compact of pprof_query, of any size';

-- The store: timelines

-- A source that does not say how long it profiled has no rate.
CREATE OR REPLACE FUNCTION _pprof.step_weights(
    store name, plan _pprof.plan, shapes _pprof.shape[], wanted _pprof.result_column, step interval,
    origin timestamptz)
RETURNS _pprof.step_weight[]
LANGUAGE pprof_store_sql STABLE AS $$
    WITH visits AS MATERIALIZED (
        SELECT *, CASE WHEN wanted.is_gauge THEN weight ELSE coalesce(seconds, 0) END AS divisor
        FROM _pprof.visits(store, plan, step, origin)
        WHERE source_id IN (SELECT _pprof.sources_having(wanted, shapes)))
    SELECT ARRAY(
        SELECT (source_id, since, until, snapshots, coalesce(share, 0), divisor)::_pprof.step_weight
        FROM visits
             LEFT JOIN _pprof.shares(
                 _pprof.presence_around(store, plan),
                 ARRAY(SELECT (source_id, since, until)::_pprof.visit FROM visits WHERE divisor > 0),
                 NOT wanted.is_gauge AND EXISTS (SELECT FROM visits WHERE is_delta))
             USING (source_id, since)
        ORDER BY source_id, since)
$$;

CREATE OR REPLACE FUNCTION _pprof.out_of_range(sample_type text) RETURNS bigint
LANGUAGE plpgsql STABLE AS $$
BEGIN
    RAISE numeric_value_out_of_range
        USING MESSAGE = format('the sum of sample type "%s" is out of range', sample_type);
END
$$;

-- Times become seconds, so that CPU reads in cores.
CREATE OR REPLACE FUNCTION _pprof.rate_in_seconds(rate float8, unit text) RETURNS float8
LANGUAGE sql IMMUTABLE
RETURN coalesce(rate / _pprof.unit_factor('seconds', unit), rate * _pprof.unit_factor(unit, 'seconds'),
                rate);

-- A gauge's groups are rounded together: the largest fractions go up, until they make the whole.
CREATE OR REPLACE FUNCTION _pprof.timeline(
    store name, plan _pprof.plan, shapes _pprof.shape[], wanted _pprof.result_column, step interval,
    function text, group_by text[], origin timestamptz DEFAULT 'epoch')
RETURNS TABLE ("time" timestamptz, labels jsonb, value bigint, rate float8, profiles bigint)
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT coalesce(date_bin(step, since, origin), lower(plan.asked)), labels,
           CASE WHEN NOT wanted.is_gauge AND total IS NOT NULL THEN total
                WHEN wanted.is_gauge AND whole IS NOT NULL
                THEN whole + (row_number() OVER by_fraction <= sum(fraction) OVER in_step + 0.5 + 1e-9)::integer
                ELSE _pprof.out_of_range(wanted.name) END,
           CASE WHEN NOT wanted.is_gauge THEN _pprof.rate_in_seconds(weighed, wanted.unit) END,
           profiles
    FROM _pprof.step_sums(store, plan, wanted,
                          _pprof.step_weights(store, plan, shapes, wanted, step, origin),
                          coalesce(group_by, '{}'), function)
    WINDOW in_step AS (PARTITION BY since), by_fraction AS (in_step ORDER BY fraction DESC, labels)
$$;

CREATE OR REPLACE FUNCTION _pprof.check_steps(step interval, group_by text[]) RETURNS void
LANGUAGE plpgsql STABLE AS $$
BEGIN
    IF step <= '0' OR date_trunc('month', step) <> '0' THEN
        RAISE invalid_parameter_value USING
            MESSAGE = format('step must be a positive, fixed length, not %s', step),
            HINT = 'Months and years vary in length; count in days.';
    ELSIF array_position(group_by, NULL) IS NOT NULL THEN
        RAISE invalid_parameter_value USING MESSAGE = 'an element of group_by is null';
    END IF;
END
$$;

CREATE OR REPLACE FUNCTION pprof_timeline(
    selector text, since timestamptz, until timestamptz, step interval,
    sample_type text DEFAULT NULL, function text DEFAULT NULL, group_by text[] DEFAULT '{}',
    store name DEFAULT 'profiles')
RETURNS TABLE (
    "time" timestamptz, labels jsonb, value bigint, rate float8, unit text, profiles bigint)
LANGUAGE plpgsql STABLE COST 100000 ROWS 500 SET search_path = pg_catalog, pg_temp SET jit = off AS $$
DECLARE
    plan _pprof.plan;
    shapes _pprof.shape[];
BEGIN
    PERFORM _pprof.enter(store);
    PERFORM _pprof.check_steps(step, group_by);
    plan := _pprof.make_plan(store, selector, _pprof.range_of(since, until), step, group_by);
    shapes := _pprof.shapes(store, plan);
    PERFORM _pprof.check_one_type(selector, shapes, group_by);

    RETURN QUERY
    SELECT t.time, t.labels, t.value, t.rate, c.unit, t.profiles
    FROM unnest(_pprof.columns_named(_pprof.columns_of(store, shapes), sample_type)) AS c,
         _pprof.timeline(store, plan, shapes, c, step, function, group_by) AS t
    ORDER BY t.time, t.labels::text COLLATE "C", c.unit COLLATE "C";
END
$$;
COMMENT ON FUNCTION pprof_timeline(
    text, timestamptz, timestamptz, interval, text, text, text[], name) IS
    'a total, or one function''s, step by step';

-- For the view usage_by_minute: a gauge of some series, in a minute in which they come and go.
CREATE OR REPLACE FUNCTION _pprof.gauge_in_minute(
    store name, series_ids bigint[], source_ids bigint[], sample_type text, unit text,
    minute timestamptz)
RETURNS numeric
LANGUAGE plpgsql STABLE SET search_path = pg_catalog, pg_temp SET jit = off AS $$
DECLARE
    plan _pprof.plan := _pprof.make_plan(store, '{}', 'empty');
BEGIN
    plan.series_ids := series_ids;
    plan.source_ids := source_ids;
    plan.asked := _pprof.bucket_of('1 minute', minute);
    plan.counted := plan.asked;
    plan.edges := multirange(plan.asked);
    RETURN (SELECT value FROM _pprof.timeline(store, plan, _pprof.shapes(store, plan),
                                              (sample_type, unit, true, true), NULL, NULL, '{}'));
END
$$;

-- The store: label names and values, for pickers

-- The labels of the rows that may match.  Raw rows answer for a wanted one that the rollups have
-- lost, for as long as they are there.
CREATE OR REPLACE FUNCTION _pprof.label_pairs(
    store name, selector text, since timestamptz, until timestamptz, wanted text)
RETURNS TABLE (name text, value text)
LANGUAGE plpgsql STABLE AS $$
DECLARE
    plan _pprof.plan;
BEGIN
    PERFORM _pprof.enter(store);
    plan := _pprof.make_plan(store, selector, _pprof.range_of(since, until), NULL,
                             CASE WHEN NOT _pprof.is_built_in_span_label(wanted)
                                       AND wanted <> ALL (_pprof.span_labels(store)) THEN ARRAY[wanted] END);
    RETURN QUERY
    SELECT key, jsonb_array_elements_text(CASE WHEN of_series THEN jsonb_build_array(e.value) ELSE e.value END)
    FROM _pprof.labels_of(store, plan), jsonb_each(labels) AS e;
END
$$;

CREATE OR REPLACE FUNCTION pprof_label_names(
    selector text DEFAULT '{}', since timestamptz DEFAULT NULL, until timestamptz DEFAULT NULL,
    store name DEFAULT 'profiles')
RETURNS SETOF text
LANGUAGE sql STABLE COST 100000 ROWS 10 SET search_path = pg_catalog, pg_temp SET jit = off
BEGIN ATOMIC
    SELECT p.name FROM _pprof.label_pairs(store, selector, since, until, NULL) AS p
    GROUP BY p.name ORDER BY p.name COLLATE "C";
END;
COMMENT ON FUNCTION pprof_label_names(text, timestamptz, timestamptz, name) IS
    'the names of the labels in a range, for a picker';

CREATE OR REPLACE FUNCTION pprof_label_values(
    name text, selector text DEFAULT '{}', since timestamptz DEFAULT NULL,
    until timestamptz DEFAULT NULL, store name DEFAULT 'profiles')
RETURNS SETOF text
LANGUAGE sql STABLE COST 100000 ROWS 50 SET search_path = pg_catalog, pg_temp SET jit = off
BEGIN ATOMIC
    SELECT p.value
    FROM _pprof.label_pairs(store, selector, since, until, pprof_label_values.name) AS p
    WHERE p.name = pprof_label_values.name GROUP BY p.value ORDER BY p.value COLLATE "C";
END;
COMMENT ON FUNCTION pprof_label_values(text, text, timestamptz, timestamptz, name) IS
    'the values of a label in a range, for a picker';

CREATE OR REPLACE FUNCTION pprof_sample_types(
    selector text, since timestamptz DEFAULT NULL, until timestamptz DEFAULT NULL,
    store name DEFAULT 'profiles')
RETURNS TABLE (
    sample_type text, unit text, base_unit text, base_factor bigint, is_gauge boolean, is_default boolean)
LANGUAGE sql STABLE COST 100000 ROWS 4 SET search_path = pg_catalog, pg_temp SET jit = off
BEGIN ATOMIC
    SELECT c.name, c.unit, base, _pprof.unit_factor(c.unit, base), c.is_gauge, c.is_default
    FROM _pprof.survey(store, selector, since, until), unnest(_pprof.columns_of(store, shapes)) AS c,
         _pprof.unit_base(c.unit) AS base;
END;
COMMENT ON FUNCTION pprof_sample_types(text, timestamptz, timestamptz, name) IS
    'the sample types that a query would give, for a picker';

-- The store: regressions

CREATE OR REPLACE FUNCTION _pprof.plan_side(
    store name, side text, selector text, range tstzrange, OUT plan _pprof.plan,
    OUT shapes _pprof.shape[])
LANGUAGE plpgsql STABLE AS $$
DECLARE
    tick CONSTANT interval := '1 microsecond';
BEGIN
    IF range IS NULL OR isempty(range) THEN
        RAISE invalid_parameter_value USING MESSAGE = format('the %s range is null or empty', side);
    END IF;
    plan := _pprof.make_plan(store, selector, finest => true, asked => _pprof.range_of(
        lower(range) + tick * (NOT lower_inc(range))::integer,
        upper(range) + tick * upper_inc(range)::integer));
    shapes := _pprof.shapes(store, plan);
    PERFORM _pprof.check_one_type(selector, shapes);
END
$$;

CREATE OR REPLACE FUNCTION _pprof.enough_profiles(side text, profiles bigint) RETURNS bigint
LANGUAGE plpgsql STABLE AS $$
BEGIN
    IF coalesce(profiles, 0) < 3 THEN
        RAISE invalid_parameter_value USING
            MESSAGE = format('too few profiles to tell a regression from noise: the %s range has %s, and needs 3',
                             side, coalesce(profiles, 0)),
            HINT = 'Widen the range, or check the selector.';
    END IF;
    RETURN profiles;
END
$$;

-- The score is Welch's t: the change in standard errors.
CREATE OR REPLACE FUNCTION pprof_regressions(
    selector text, base tstzrange, other tstzrange, sample_type text DEFAULT NULL,
    other_selector text DEFAULT NULL, min_change float8 DEFAULT 1.0, store name DEFAULT 'profiles')
RETURNS TABLE (
    name text, base_pct float8, other_pct float8, change float8, score float8, base_profiles bigint,
    other_profiles bigint)
LANGUAGE plpgsql STABLE COST 1000000 ROWS 10 SET search_path = pg_catalog, pg_temp SET jit = off AS $$
DECLARE
    before record;
    after record;
    wanted _pprof.result_column;
    base_shares _pprof.share[];
    other_shares _pprof.share[];
BEGIN
    PERFORM _pprof.enter(store);
    IF min_change IS NULL OR min_change NOT BETWEEN 0 AND 100 THEN
        RAISE invalid_parameter_value USING MESSAGE = 'min_change must be between 0 and 100 points';
    END IF;
    before := _pprof.plan_side(store, 'base', selector, base);
    after := _pprof.plan_side(store, 'other', coalesce(other_selector, selector), other);
    wanted := (_pprof.columns_named(_pprof.columns_of(store, before.shapes || after.shapes),
                                    sample_type))[1];
    base_shares := ARRAY(SELECT s FROM _pprof.flat_shares(store, before.plan, wanted) AS s);
    other_shares := ARRAY(SELECT s FROM _pprof.flat_shares(store, after.plan, wanted) AS s);
    base_profiles := _pprof.enough_profiles('base', (base_shares[1]).profiles);
    other_profiles := _pprof.enough_profiles('other', (other_shares[1]).profiles);

    RETURN QUERY
    SELECT o.name, coalesce(b.mean, 0), o.mean, c.growth,
           coalesce(c.growth / nullif(c.error, 0), 'infinity'),
           base_profiles, other_profiles
    FROM unnest(other_shares) AS o LEFT JOIN unnest(base_shares) AS b ON b.name = o.name,
         LATERAL (SELECT o.mean - coalesce(b.mean, 0),
                         sqrt(o.variance / other_profiles + coalesce(b.variance, 0) / base_profiles)
         ) AS c (growth, error)
    -- The slack lets a change of exactly min_change through, whatever floating point made of it.
    WHERE c.growth >= min_change - 1e-9 AND c.growth > sqrt(greatest(o.variance, b.variance)) + 1e-9
      AND c.growth >= 3 * c.error
    ORDER BY c.growth DESC, o.name COLLATE "C";
END
$$;
COMMENT ON FUNCTION pprof_regressions(text, tstzrange, tstzrange, text, text, float8, name) IS
    'the functions whose share grew by more than it varies between profiles';

-- The store: reports that add up only one sample type, and store no profile in between

-- The one column that a report is about, as its request's default; none if there are no rows.
CREATE OR REPLACE FUNCTION _pprof.one_column(store name, shapes _pprof.shape[], sample_type text)
RETURNS _pprof.result_column[]
LANGUAGE sql STABLE
RETURN ARRAY(SELECT (name, unit, is_gauge, true)::_pprof.result_column
             FROM unnest(_pprof.columns_named(_pprof.columns_of(store, shapes), sample_type))
             ORDER BY is_default DESC LIMIT 1);

CREATE OR REPLACE FUNCTION _pprof.report_request(
    store name, selector text, since timestamptz, until timestamptz, sample_type text)
RETURNS _pprof.request
LANGUAGE sql STABLE
RETURN (SELECT _pprof.request_for(store, plan, shapes, _pprof.one_column(store, shapes, sample_type), true)
        FROM _pprof.survey(store, selector, since, until));

CREATE OR REPLACE FUNCTION pprof_query_flamegraph(
    selector text, since timestamptz DEFAULT NULL, until timestamptz DEFAULT NULL,
    sample_type text DEFAULT NULL, max_nodes integer DEFAULT 8192, store name DEFAULT 'profiles')
RETURNS TABLE (level integer, value bigint, self bigint, label text)
LANGUAGE sql STABLE COST 500000 ROWS 200 SET search_path = pg_catalog, pg_temp SET jit = off
BEGIN ATOMIC
    SELECT level, value, self, label
    FROM _pprof.flamegraph_of(store, _pprof.report_request(store, selector, since, until, sample_type),
                              NULL, max_nodes);
END;
COMMENT ON FUNCTION pprof_query_flamegraph(text, timestamptz, timestamptz, text, integer, name) IS
    'pprof_flamegraph of pprof_query_tree';

CREATE OR REPLACE FUNCTION pprof_query_flamegraph_diff(
    base_selector text, base_since timestamptz, base_until timestamptz, other_selector text,
    other_since timestamptz, other_until timestamptz, sample_type text DEFAULT NULL,
    max_nodes integer DEFAULT 8192, store name DEFAULT 'profiles')
RETURNS TABLE (
    level integer, value bigint, self bigint, label text, "valueRight" bigint, "selfRight" bigint)
LANGUAGE plpgsql STABLE COST 1000000 ROWS 200 SET search_path = pg_catalog, pg_temp SET jit = off AS $$
DECLARE
    base record := _pprof.survey(store, base_selector, base_since, base_until);
    other record := _pprof.survey(store, other_selector, other_since, other_until);
    others_default _pprof.result_column := (_pprof.one_column(store, other.shapes, NULL))[1];
    columns _pprof.result_column[] := _pprof.one_column(
        store, base.shapes || other.shapes,
        coalesce(sample_type, others_default.name || ':' || others_default.unit));
BEGIN
    RETURN QUERY SELECT * FROM _pprof.flamegraph_of(
        store, _pprof.request_for(store, base.plan, base.shapes, columns, true),
        _pprof.request_for(store, other.plan, other.shapes, columns, true), max_nodes);
END
$$;
COMMENT ON FUNCTION pprof_query_flamegraph_diff(
    text, timestamptz, timestamptz, text, timestamptz, timestamptz, text, integer, name) IS
    'pprof_flamegraph_diff of two calls of pprof_query_tree';

-- The tree of names will do for functions, unless one goes by its address: a merge moves those.
CREATE OR REPLACE FUNCTION pprof_query_top(
    selector text, since timestamptz DEFAULT NULL, until timestamptz DEFAULT NULL,
    sample_type text DEFAULT NULL, granularity text DEFAULT 'functions', store name DEFAULT 'profiles')
RETURNS TABLE (
    name text, file text, line bigint, flat bigint, flat_pct float8, cum bigint, cum_pct float8)
LANGUAGE plpgsql STABLE COST 500000 ROWS 200 SET search_path = pg_catalog, pg_temp SET jit = off AS $$
DECLARE
    request _pprof.request := _pprof.report_request(store, selector, since, until, sample_type);
BEGIN
    IF granularity = 'functions' THEN
        RETURN QUERY WITH top AS (SELECT * FROM _pprof.top_of(store, request, granularity))
        SELECT * FROM top WHERE NOT EXISTS (SELECT FROM top t WHERE starts_with(t.name, '0x'));
    END IF;
    IF NOT FOUND THEN
        request.by_names := false;
        request.keep_labels := '{}';
        RETURN QUERY SELECT * FROM _pprof.top_of(store, request, granularity);
    END IF;
END
$$;
COMMENT ON FUNCTION pprof_query_top(text, timestamptz, timestamptz, text, text, name) IS
    'pprof_top of pprof_query';

-- The store: timelines whose steps count from any origin
--
-- A range is read in stretches.  The latest is read by the steps asked for.  Before it, no level
-- that is left fits them, so each is read by its own buckets, and those are spread over the steps.

-- "spread" is the length of the buckets, or NULL for the stretch that is read by steps.
CREATE TYPE _pprof.stretch AS (spread interval, plan _pprof.plan, shapes _pprof.shape[]);

-- An interval with no days in it, so that no time zone stretches it.
CREATE OR REPLACE FUNCTION _pprof.exact_interval(seconds numeric) RETURNS interval
LANGUAGE sql IMMUTABLE
RETURN div(seconds, 3600) * interval '1 hour' + seconds % 3600 * interval '1 second';

-- "shift" is a microsecond where steps hold their ends, and moves them and the range.
CREATE OR REPLACE FUNCTION _pprof.stretches(
    store name, selector text, asked tstzrange, step interval, origin timestamptz, shift interval,
    group_by text[])
RETURNS _pprof.stretch[]
LANGUAGE plpgsql STABLE AS $$
DECLARE
    -- A bucket lies within one step if its length divides this.
    grain interval := _pprof.exact_interval(
        gcd(extract(epoch FROM step), extract(epoch FROM origin + shift)));
    done_until timestamptz := '-infinity';
    level _pprof.level;
    part tstzrange;
    plan _pprof.plan;
    stretches _pprof.stretch[] := '{}';
BEGIN
    FOR level IN SELECT * FROM _pprof.levels(store) WHERE NOT _pprof.step_fits(length, grain)
                 ORDER BY length DESC
    LOOP
        part := asked * tstzrange(done_until, greatest(done_until, level.finer_since));
        CONTINUE WHEN level.finer_since <= done_until;
        done_until := level.finer_since;
        CONTINUE WHEN isempty(part);
        plan := _pprof.make_plan(store, selector, tstzrange(_pprof.floor(level.length, lower(part)),
                                                            _pprof.ceil(level.length, upper(part))),
                                 level.length, group_by);
        stretches := stretches || (level.length, plan, _pprof.shapes(store, plan))::_pprof.stretch;
    END LOOP;
    part := CASE WHEN isempty(asked) THEN asked
                 ELSE tstzrange(lower(asked) + shift, upper(asked) + shift) END;
    plan := _pprof.make_plan(store, selector, part * tstzrange(done_until, 'infinity'), grain, group_by);
    RETURN stretches || (NULL, plan, _pprof.shapes(store, plan))::_pprof.stretch;
END
$$;

-- What falls in a part of a bucket.  It is a difference of running totals, so the parts add up.
CREATE OR REPLACE FUNCTION _pprof.portion(amount bigint, bucket tstzrange, part tstzrange)
RETURNS numeric
LANGUAGE sql IMMUTABLE
RETURN div(amount * extract(epoch FROM upper(part) - lower(bucket)),
           extract(epoch FROM upper(bucket) - lower(bucket)))
     - div(amount * extract(epoch FROM lower(part) - lower(bucket)),
           extract(epoch FROM upper(bucket) - lower(bucket)));

-- What a stretch gives to each step, and for which part of the step.
CREATE OR REPLACE FUNCTION _pprof.parts_of_steps(
    store name, stretch _pprof.stretch, wanted _pprof.result_column, asked tstzrange, step interval,
    origin timestamptz, shift interval, function text, group_by text[])
RETURNS TABLE (
    step_at timestamptz, part tstzrange, labels jsonb, value numeric, rate float8, profiles numeric)
LANGUAGE plpgsql STABLE AS $$
BEGIN
    IF stretch.spread IS NULL THEN
        RETURN QUERY
        SELECT t.time - shift, tstzrange(t.time, t.time + step) * (stretch.plan).counted, t.labels,
               t.value::numeric, t.rate, t.profiles::numeric
        FROM _pprof.timeline(store, stretch.plan, stretch.shapes, wanted, step, function, group_by,
                             origin + shift) AS t;
        RETURN;
    END IF;
    RETURN QUERY
    SELECT at, shared, t.labels,
           CASE WHEN wanted.is_gauge THEN t.value ELSE _pprof.portion(t.value, bucket, shared) END,
           t.rate, _pprof.portion(t.profiles, bucket, shared)
    FROM _pprof.timeline(store, stretch.plan, stretch.shapes, wanted, stretch.spread, function,
                         group_by) AS t,
         _pprof.bucket_of(stretch.spread, t.time) AS bucket,
         generate_series(date_bin(step, lower(bucket * asked), origin),
                         upper(bucket * asked) - interval '1 us', step) AS at,
         LATERAL (SELECT tstzrange(at, at + step) * bucket * asked) AS s (shared);
END
$$;

-- Gauges and rates are means over the parts of a step that have data, and groups are rounded together.
CREATE OR REPLACE FUNCTION _pprof.spread_timeline(
    store name, stretches _pprof.stretch[], wanted _pprof.result_column, asked tstzrange,
    step interval, origin timestamptz, shift interval, function text, group_by text[])
RETURNS TABLE (step_at timestamptz, labels jsonb, value bigint, rate float8, profiles bigint)
LANGUAGE sql STABLE
BEGIN ATOMIC
    WITH parts AS (
        SELECT p.*, extract(epoch FROM upper(part) - lower(part)) AS seconds
        FROM unnest(stretches) AS s,
             _pprof.parts_of_steps(store, s, wanted, asked, step, origin, shift, function, group_by) AS p),
    steps AS (
        SELECT step_at, sum(seconds) AS length, sum(seconds) FILTER (WHERE has_rate) AS timed
        FROM (SELECT step_at, seconds, count(rate) > 0 AS has_rate FROM parts
              GROUP BY step_at, part, seconds) AS distinct_parts
        GROUP BY step_at),
    sums AS (
        SELECT step_at, labels, sum(rate * (seconds / timed)::float8) AS rate, sum(profiles) AS profiles,
               CASE WHEN (wanted).is_gauge THEN sum(value * seconds) / length ELSE sum(value) END AS exact
        FROM parts JOIN steps USING (step_at) GROUP BY step_at, labels, length)
    SELECT step_at, labels,
           (floor(exact) + (row_number() OVER by_fraction
                            <= round(sum(exact - floor(exact)) OVER in_step))::integer)::bigint,
           rate, profiles::bigint
    FROM sums
    WINDOW in_step AS (PARTITION BY step_at),
           by_fraction AS (in_step ORDER BY exact - floor(exact) DESC, labels);
END;

CREATE OR REPLACE FUNCTION pprof_timeline_aligned(
    selector text, since timestamptz, until timestamptz, step interval, origin timestamptz,
    edge text DEFAULT 'start', sample_type text DEFAULT NULL, function text DEFAULT NULL,
    group_by text[] DEFAULT '{}', store name DEFAULT 'profiles')
RETURNS TABLE (
    "time" timestamptz, labels jsonb, value bigint, rate float8, unit text, profiles bigint)
LANGUAGE plpgsql STABLE COST 100000 ROWS 500 SET search_path = pg_catalog, pg_temp SET jit = off AS $$
DECLARE
    shift interval := CASE edge WHEN 'start' THEN interval '0' WHEN 'end' THEN interval '1 us' END;
    asked tstzrange := _pprof.range_of(since, until);
    stretches _pprof.stretch[];
    shapes _pprof.shape[];
BEGIN
    PERFORM _pprof.enter(store);
    PERFORM _pprof.check_steps(step, group_by);
    IF step IS NULL OR isfinite(origin) IS NOT TRUE THEN
        RAISE invalid_parameter_value USING MESSAGE = 'step and origin must be finite, and not null';
    ELSIF shift IS NULL THEN
        RAISE invalid_parameter_value USING
            MESSAGE = format('unknown edge %s', coalesce(to_json(edge), 'null')),
            HINT = 'Use start or end.';
    END IF;
    step := _pprof.exact_interval(extract(epoch FROM step));
    -- The same steps, from an origin before the data: older date_bin errs on the other side of it.
    origin := timestamptz 'epoch' - step
        + _pprof.exact_interval(extract(epoch FROM origin) % extract(epoch FROM step));
    stretches := _pprof.stretches(store, selector, asked, step, origin, shift, group_by);
    shapes := ARRAY(SELECT unnest(s.shapes) FROM unnest(stretches) AS s);
    PERFORM _pprof.check_one_type(selector, shapes, group_by);

    RETURN QUERY
    SELECT CASE edge WHEN 'end' THEN t.step_at + step ELSE t.step_at END, t.labels, t.value, t.rate,
           c.unit, t.profiles
    FROM unnest(_pprof.columns_named(_pprof.columns_of(store, shapes), sample_type)) AS c,
         _pprof.spread_timeline(store, stretches, c, asked, step, origin, shift, function, group_by) AS t
    ORDER BY t.step_at, t.labels::text COLLATE "C", c.unit COLLATE "C";
END
$$;
COMMENT ON FUNCTION pprof_timeline_aligned(
    text, timestamptz, timestamptz, interval, timestamptz, text, text, text, text[], name) IS
    'pprof_timeline by steps from any origin, with rollups spread over steps that they do not fit';

-- The store: the symbols of binaries
--
-- A row is a stretch of a binary (src/ops/stretch.h).  A binary's rows come and go together.

CREATE OR REPLACE FUNCTION _pprof.stretch_head(
    symbols pprof, OUT build_id text, OUT file text, OUT start bigint, OUT "limit" bigint,
    OUT has_lines boolean)
AS 'MODULE_PATHNAME', 'pprof_stretch_head' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 5000;

-- These three are for src/store/symbolizer.c

CREATE OR REPLACE FUNCTION _pprof.any_stretch(store name) RETURNS TABLE (stretch integer, start bigint)
LANGUAGE pprof_store_sql STABLE AS 'SELECT stretch, start FROM @store@.symbols LIMIT 1';

CREATE OR REPLACE FUNCTION _pprof.stretches_of(store name, wanted text)
RETURNS TABLE (stretch integer, start bigint, "limit" bigint)
LANGUAGE pprof_store_sql STABLE
AS 'SELECT stretch, start, "limit" FROM @store@.symbols WHERE build_id = wanted';

CREATE OR REPLACE FUNCTION _pprof.symbols_of(store name, wanted text, number integer)
RETURNS TABLE (symbols pprof, stretch integer)
LANGUAGE pprof_store_sql STABLE
AS 'SELECT symbols, stretch FROM @store@.symbols WHERE build_id = wanted AND stretch = number';

-- Storing

-- Whoever gets the first stretch in has the binary, so two uploads at once never mix.
CREATE OR REPLACE FUNCTION _pprof.write_symbols(
    store name, stretches _pprof.symbol_row[], replaces boolean, caller name)
RETURNS bigint
LANGUAGE pprof_store_sql AS $$
    DELETE FROM @store@.symbols WHERE replaces AND build_id = (stretches[1]).build_id;

    WITH first AS (
        INSERT INTO @store@.symbols SELECT (stretches[1]).*, caller, now()
        ON CONFLICT DO NOTHING RETURNING 1),
    rest AS (
        INSERT INTO @store@.symbols SELECT *, caller, now() FROM unnest(stretches[2:])
        WHERE EXISTS (TABLE first) RETURNING 1)
    SELECT count(*) FROM (TABLE first UNION ALL TABLE rest) AS written;
$$;

-- src/store/intake.c runs this as the store's owner.
CREATE OR REPLACE FUNCTION _pprof.add_symbols(store name, symbols pprof[], replaces boolean, caller oid)
RETURNS bigint
LANGUAGE plpgsql AS $$
DECLARE
    stretches _pprof.symbol_row[] := ARRAY(
        SELECT (build_id, row_number() OVER (ORDER BY start), file, start, "limit", has_lines,
                given)::_pprof.symbol_row
        FROM unnest(symbols) AS given, _pprof.stretch_head(given)
        WHERE given IS NOT NULL ORDER BY start);
    fault text;
BEGIN
    PERFORM _pprof.upgrade_if_old(store);
    PERFORM _pprof.check_version(store, _pprof.version(store));
    SELECT CASE WHEN count(DISTINCT build_id) <> 1 THEN 'be those of one binary'
                WHEN bool_or(octet_length(build_id) NOT BETWEEN 1 AND 256)
                    THEN 'have a build id of 1 to 256 bytes'
                WHEN bool_or(start < last_limit) THEN 'not overlap' END
    INTO fault
    FROM (SELECT build_id, start, lag("limit") OVER (ORDER BY stretch) AS last_limit
          FROM unnest(stretches)) AS s;
    IF fault IS NOT NULL THEN
        RAISE invalid_parameter_value USING MESSAGE = 'symbols must ' || fault;
    END IF;
    RETURN _pprof.write_symbols(store, stretches, replaces, pg_get_userbyid(caller));
END
$$;

CREATE OR REPLACE FUNCTION pprof_add_symbols(
    symbols pprof[], replace boolean DEFAULT false, store name DEFAULT 'profiles')
RETURNS bigint
AS 'MODULE_PATHNAME' LANGUAGE c COST 100000 SET search_path = pg_catalog, pg_temp
SET jit = off SET plan_cache_mode = force_generic_plan;
COMMENT ON FUNCTION pprof_add_symbols(pprof[], boolean, name) IS
    'puts the symbols of a binary in a store, and returns the number of rows stored';

-- Using

CREATE OR REPLACE FUNCTION _pprof.symbolize(store name, profile pprof) RETURNS pprof
AS 'MODULE_PATHNAME', 'pprof_symbolize' LANGUAGE c STABLE STRICT;

CREATE OR REPLACE FUNCTION pprof_symbolize(profile pprof, store name DEFAULT 'profiles') RETURNS pprof
LANGUAGE plpgsql STABLE COST 50000 SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    PERFORM _pprof.enter(store);
    IF row_security_active(_pprof.relation(store, 'series')) THEN
        RAISE insufficient_privilege USING
            MESSAGE = format('a role under a policy cannot read the symbols of store "%s"', store),
            HINT = 'Queries of the store name their frames by themselves.';
    END IF;
    RETURN _pprof.symbolize(store, profile);
END
$$;
COMMENT ON FUNCTION pprof_symbolize(pprof, name) IS
    'the profile with its unnamed frames named by the symbols in a store';

CREATE OR REPLACE FUNCTION _pprof.missing_of(store name, plan _pprof.plan)
RETURNS TABLE (build_id text, file text)
AS 'MODULE_PATHNAME', 'pprof_missing_symbols' LANGUAGE c STABLE STRICT;

-- Rollups are quicker to read, but only exact ones are sure to have the addresses.
CREATE OR REPLACE FUNCTION _pprof.missing_symbols(store name) RETURNS TABLE (build_id text, file text)
LANGUAGE plpgsql STABLE ROWS 10 SET search_path = pg_catalog, pg_temp SET jit = off AS $$
DECLARE
    plan _pprof.plan := _pprof.make_plan(store, '{}', _pprof.range_of(NULL, NULL));
BEGIN
    IF EXISTS (SELECT FROM _pprof.levels(store) AS l WHERE NOT _pprof.is_exact(l)) THEN
        plan.readings := '{}';
        plan.edges := multirange(plan.asked);
    END IF;
    RETURN QUERY SELECT * FROM _pprof.missing_of(store, plan);
END
$$;

-- The store: what one source costs, so that ranges and fleets of any size compare
--
-- A cost is a sum over its *exposure*: the seconds profiled, or else the number of snapshots.

-- The snapshots and buckets of a plan's sources that have a column, also those with no matching
-- sample.  A snapshot with no duration is taken to have lasted as long as the others.
CREATE OR REPLACE FUNCTION _pprof.exposures(
    store name, plan _pprof.plan, shapes _pprof.shape[], wanted _pprof.result_column)
RETURNS TABLE (at timestamptz, source_id bigint, snapshots bigint, exposure float8, is_timed boolean)
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT p.at, w.source_id, p.snapshots,
           CASE WHEN wanted.is_gauge THEN weight
                WHEN sum(seconds) OVER () > 0
                THEN seconds + untimed * sum(seconds) OVER () / sum(p.snapshots - untimed) OVER ()
                ELSE p.snapshots END,
           NOT wanted.is_gauge AND sum(seconds) OVER () > 0
    FROM _pprof.windows(store, plan) AS w,
         LATERAL (SELECT at, snapshots, untimed, seconds, weight FROM @store@._pieces
                  WHERE source_id = w.source_id AND level = w.level AND at >= w.since AND at < w.until
                    AND (w.snapshot_ids IS NULL OR snapshot_id = ANY (w.snapshot_ids))
                  OFFSET 0) AS p
    WHERE w.source_id IN (SELECT _pprof.sources_having(wanted, shapes))
$$;

-- "per" is 's', 'profile' or 'work'.  Times are in seconds, as _pprof.rate_in_seconds makes them.
CREATE OR REPLACE FUNCTION _pprof.cost_unit(wanted _pprof.result_column, per text) RETURNS text
LANGUAGE sql IMMUTABLE
RETURN (SELECT CASE WHEN (wanted).is_gauge AND per <> 'work' THEN unit
                    WHEN unit = 'seconds' AND per = 's' AND (wanted).name = 'cpu' THEN 'cores'
                    ELSE unit || '/' || per END
        FROM (SELECT CASE WHEN _pprof.unit_base((wanted).unit) = _pprof.unit_base('seconds') THEN 'seconds'
                          ELSE coalesce(nullif((wanted).unit, ''), 'count') END) AS u (unit));

-- A gauge's mean, rounded as in a timeline, or a counter's sum; and the plain sum of either, which
-- for a gauge may pass a bigint.
CREATE OR REPLACE FUNCTION _pprof.whole_of(
    store name, plan _pprof.plan, shapes _pprof.shape[], wanted _pprof.result_column,
    OUT total bigint, OUT plain_sum float8)
LANGUAGE plpgsql STABLE AS $$
DECLARE
    weights _pprof.step_weight[] := _pprof.step_weights(store, plan, shapes, wanted, NULL, 'epoch');
    sums record;
BEGIN
    SELECT * INTO sums FROM _pprof.step_sums(store, plan, wanted, weights, '{}', NULL);
    total := CASE WHEN NOT FOUND THEN 0
                  WHEN wanted.is_gauge THEN sums.whole + (sums.fraction + 1e-9 >= 0.5)::integer
                  ELSE sums.total END;
    total := coalesce(total, _pprof.out_of_range(wanted.name));
    plain_sum := CASE WHEN FOUND THEN sums.total ELSE 0 END;
    IF plain_sum IS NULL THEN
        weights := ARRAY(SELECT (source_id, since, until, snapshots, 1, 1)::_pprof.step_weight
                         FROM unnest(weights));
        SELECT weighed INTO plain_sum FROM _pprof.step_sums(store, plan, wanted, weights, '{}', NULL);
    END IF;
END
$$;

CREATE OR REPLACE FUNCTION pprof_query_cost(
    selector text, since timestamptz DEFAULT NULL, until timestamptz DEFAULT NULL,
    sample_type text DEFAULT NULL, store name DEFAULT 'profiles')
RETURNS TABLE (total bigint, unit text, cost float8, cost_unit text, profiles bigint)
LANGUAGE plpgsql STABLE COST 100000 ROWS 1 SET search_path = pg_catalog, pg_temp SET jit = off AS $$
DECLARE
    surveyed record := _pprof.survey(store, selector, since, until);
    wanted _pprof.result_column := (_pprof.one_column(store, surveyed.shapes, sample_type))[1];
BEGIN
    IF wanted.name IS NULL THEN
        RETURN;
    END IF;
    RETURN QUERY
    SELECT w.total, wanted.unit, _pprof.rate_in_seconds(w.plain_sum / nullif(e.exposure, 0), wanted.unit),
           _pprof.cost_unit(wanted, CASE WHEN e.is_timed THEN 's' ELSE 'profile' END), e.snapshots
    FROM _pprof.whole_of(store, surveyed.plan, surveyed.shapes, wanted) AS w,
         (SELECT sum(exposure), bool_or(is_timed), sum(snapshots)::bigint
          FROM _pprof.exposures(store, surveyed.plan, surveyed.shapes, wanted)
         ) AS e (exposure, is_timed, snapshots);
END
$$;
COMMENT ON FUNCTION pprof_query_cost(text, timestamptz, timestamptz, text, name) IS
    'the total of a selector and a time range, and what one source costs';

-- The store: slowdowns
--
-- A top list of each side picks the suspects.  Only those are then followed through time.

-- Successive pieces, in the order of time and source, from this first one on.
CREATE TYPE _pprof.side_stretch AS (at timestamptz, source_id bigint, exposure float8, snapshots bigint);

-- One side of a comparison.  "per" is what its exposures count, as for _pprof.cost_unit.
CREATE TYPE _pprof.side AS (plan _pprof.plan, stretches _pprof.side_stretch[], per text, total float8);

CREATE TYPE _pprof.function_sums AS (name text, base_cum float8, other_cum float8);

-- The whole has no name.
CREATE OR REPLACE FUNCTION _pprof.slowdowns_of(
    store name, base _pprof.side, other _pprof.side, wanted _pprof.result_column,
    functions _pprof.function_sums[], min_change float8)
RETURNS TABLE (name text, base_cost float8, other_cost float8, change_pct float8, score float8)
AS 'MODULE_PATHNAME', 'pprof_slowdowns_of' LANGUAGE c STABLE STRICT;

-- Profiles that are near in time share their load, and a gauge remembers its past.  So noise is
-- judged between a few long stretches, and not between profiles.
CREATE OR REPLACE FUNCTION _pprof.side_of(
    store name, side_name text, plan _pprof.plan, shapes _pprof.shape[], wanted _pprof.result_column,
    work float8)
RETURNS _pprof.side
LANGUAGE plpgsql STABLE AS $$
DECLARE
    side _pprof.side;
BEGIN
    WITH pieces AS (
        SELECT *, ntile(CASE WHEN wanted.is_gauge THEN 10 ELSE 20 END) OVER (ORDER BY at, source_id) AS stretch
        FROM _pprof.exposures(store, plan, shapes, wanted) WHERE exposure > 0),
    stretches AS (
        SELECT stretch, min(at) AS at, (array_agg(source_id ORDER BY at, source_id))[1] AS source_id,
               sum(exposure) * CASE WHEN work IS NULL THEN 1 WHEN wanted.is_gauge THEN work
                                    ELSE work / sum(sum(exposure)) OVER () END AS exposure,
               sum(snapshots) AS snapshots, bool_or(is_timed) AS is_timed
        FROM pieces GROUP BY stretch)
    SELECT plan, array_agg((at, source_id, exposure, snapshots)::_pprof.side_stretch ORDER BY stretch),
           CASE WHEN work IS NOT NULL THEN 'work' WHEN bool_or(is_timed) THEN 's' ELSE 'profile' END
    INTO side.plan, side.stretches, side.per FROM stretches;
    IF coalesce(cardinality(side.stretches), 0) < 3 THEN
        RAISE invalid_parameter_value USING
            MESSAGE = format('too few profiles to tell a slowdown from noise: the %s range has %s, and needs 3',
                             side_name, coalesce(cardinality(side.stretches), 0)),
            HINT = 'Widen the range, or check the selector. Where raw rows have gone, a rollup counts as one profile.';
    END IF;
    side.total := (_pprof.whole_of(store, plan, shapes, (wanted.name, wanted.unit, false, true))).plain_sum;
    RETURN side;
END
$$;

-- A joint source (56_forgetting.sql) costs as much as all its pods together.
CREATE OR REPLACE FUNCTION _pprof.mixes_joint_sources(store name, shapes _pprof.shape[]) RETURNS boolean
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT count(DISTINCT forgotten_labels IS NULL) > 1 FROM @store@.sources
    WHERE id = ANY (ARRAY(SELECT source_id FROM unnest(shapes)))
$$;

-- Plain sums, also of a gauge.
CREATE OR REPLACE FUNCTION _pprof.cums_of(store name, plan _pprof.plan, wanted _pprof.result_column)
RETURNS TABLE (name text, cum bigint)
LANGUAGE sql STABLE
BEGIN ATOMIC
    SELECT name, cum FROM _pprof.top_of(
        store,
        _pprof.request_for(store, plan, '{}',
                           ARRAY[((wanted).name, (wanted).unit, false, true)::_pprof.result_column], true),
        'functions');
END;

CREATE OR REPLACE FUNCTION _pprof.check_slowdown_arguments(
    min_change float8, base_work float8, other_work float8)
RETURNS void
LANGUAGE plpgsql STABLE AS $$
BEGIN
    IF (min_change >= 0 AND min_change < 'infinity') IS NOT TRUE THEN
        RAISE invalid_parameter_value USING MESSAGE = format(
            'min_change must be a percentage of 0 or more, not %s', coalesce(min_change::text, 'null'));
    ELSIF (base_work IS NULL) <> (other_work IS NULL) THEN
        RAISE invalid_parameter_value USING MESSAGE = 'base_work and other_work must be given together';
    ELSIF base_work NOT BETWEEN 1e-30 AND 1e30 OR other_work NOT BETWEEN 1e-30 AND 1e30 THEN
        RAISE invalid_parameter_value USING MESSAGE = format(
            'base_work and other_work must be between 1e-30 and 1e30, not %s and %s', base_work, other_work);
    END IF;
END
$$;

CREATE OR REPLACE FUNCTION pprof_slowdowns(
    selector text, base tstzrange, other tstzrange, sample_type text DEFAULT NULL,
    other_selector text DEFAULT NULL, min_change float8 DEFAULT 1.0, base_work float8 DEFAULT NULL,
    other_work float8 DEFAULT NULL, store name DEFAULT 'profiles')
RETURNS TABLE (
    name text, base_cost float8, other_cost float8, unit text, change_pct float8, score float8)
LANGUAGE plpgsql STABLE COST 1000000 ROWS 10 SET search_path = pg_catalog, pg_temp SET jit = off AS $$
DECLARE
    before record;
    after record;
    wanted _pprof.result_column;
    base_side _pprof.side;
    other_side _pprof.side;
    functions _pprof.function_sums[];
BEGIN
    PERFORM _pprof.enter(store);
    PERFORM _pprof.check_slowdown_arguments(min_change, base_work, other_work);
    before := _pprof.plan_side(store, 'base', selector, base);
    after := _pprof.plan_side(store, 'other', coalesce(other_selector, selector), other);
    wanted := (_pprof.one_column(store, before.shapes || after.shapes, sample_type))[1];
    base_side := _pprof.side_of(store, 'base', before.plan, before.shapes, wanted, base_work);
    other_side := _pprof.side_of(store, 'other', after.plan, after.shapes, wanted, other_work);
    IF base_side.per <> other_side.per THEN
        RAISE invalid_parameter_value USING
            MESSAGE = format('the profiles of the %s range have no duration, and those of the %s range do',
                             VARIADIC CASE base_side.per WHEN 's' THEN '{other,base}'::text[] ELSE '{base,other}' END),
            HINT = 'Give base_work and other_work, such as the seconds that each side profiled.';
    ELSIF (base_work IS NULL OR wanted.is_gauge)
        AND _pprof.mixes_joint_sources(store, before.shapes || after.shapes)
    THEN
        RAISE invalid_parameter_value USING
            MESSAGE = 'cannot compare single sources with sources that were summed over forgotten labels',
            HINT = 'Keep both ranges before, or both after, the time when the labels are forgotten.';
    END IF;
    functions := ARRAY(
        SELECT (b.name, sum(b.base_cum), sum(b.other_cum))::_pprof.function_sums
        FROM (SELECT c.name, c.cum, 0 FROM _pprof.cums_of(store, before.plan, wanted) AS c
              UNION ALL
              SELECT c.name, 0, c.cum FROM _pprof.cums_of(store, after.plan, wanted) AS c
             ) AS b (name, base_cum, other_cum)
        GROUP BY b.name ORDER BY b.name COLLATE "C");

    RETURN QUERY
    SELECT coalesce(s.name, 'total'), _pprof.rate_in_seconds(s.base_cost, wanted.unit),
           _pprof.rate_in_seconds(s.other_cost, wanted.unit), _pprof.cost_unit(wanted, base_side.per),
           s.change_pct, s.score
    FROM _pprof.slowdowns_of(store, base_side, other_side, wanted, functions, min_change) AS s
    -- As a real, so that floating point does not part equal changes.
    ORDER BY s.change_pct::real DESC, s.name COLLATE "C" NULLS FIRST;
END
$$;
COMMENT ON FUNCTION pprof_slowdowns(
    text, tstzrange, tstzrange, text, text, float8, float8, float8, name) IS
    'the whole and the functions whose cost grew by more than noise';

-- The store: queries that postgres_fdw sends to a shard
--
-- postgres_fdw sends no function that reads tables, but it does send aggregates, with their arguments.
-- It sends text only beside text of the foreign table, which is why a shard's handle is text.

CREATE OR REPLACE FUNCTION _pprof.handle_prefix() RETURNS text
LANGUAGE sql STABLE
RETURN format('%s/%s/', extract(epoch FROM pg_postmaster_start_time()), pg_backend_pid());

CREATE OR REPLACE FUNCTION pprof_shard(store name DEFAULT 'profiles') RETURNS text
LANGUAGE plpgsql STABLE SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    PERFORM _pprof.enter(store);
    RETURN _pprof.handle_prefix() || store;
END
$$;
COMMENT ON FUNCTION pprof_shard(name) IS 'a handle on a store, which only this session can use';

-- An aggregate that was not sent runs on the central server, whose own store must not answer instead.
CREATE OR REPLACE FUNCTION _pprof.store_of_handle(shard text) RETURNS name
LANGUAGE plpgsql STABLE AS $$
BEGIN
    IF starts_with(shard, _pprof.handle_prefix()) IS NOT TRUE THEN
        RAISE object_not_in_prerequisite_state USING
            MESSAGE = 'the query was not sent to its shard',
            DETAIL = 'Its first argument is not what pprof_shard gives in this session.',
            HINT = 'List pprof in the foreign server''s option "extensions", turn off '
                   '"use_remote_estimate", read one foreign table at a time, and pass only '
                   'constants or parameters: now() is not sent.';
    END IF;
    RETURN substr(shard, length(_pprof.handle_prefix()) + 1);
END
$$;

CREATE OR REPLACE FUNCTION _pprof.add_shard(
    so_far pprof, shard text, selector text, since timestamptz, until timestamptz)
RETURNS pprof
LANGUAGE sql STABLE SET search_path = pg_catalog, pg_temp
RETURN (SELECT coalesce(pprof_add(so_far, answer), answer, so_far)
        FROM pprof_query(selector, since, until, _pprof.store_of_handle(shard)) AS answer);

CREATE OR REPLACE FUNCTION _pprof.add_shard_tree(
    so_far pprof, shard text, selector text, since timestamptz, until timestamptz)
RETURNS pprof
LANGUAGE sql STABLE SET search_path = pg_catalog, pg_temp
RETURN (SELECT coalesce(pprof_add(so_far, answer), answer, so_far)
        FROM pprof_query_tree(selector, since, until, _pprof.store_of_handle(shard)) AS answer);

CREATE OR REPLACE AGGREGATE pprof_shard_query(
    shard text, selector text, since timestamptz, until timestamptz)
(SFUNC = _pprof.add_shard, STYPE = pprof);
COMMENT ON AGGREGATE pprof_shard_query(text, text, timestamptz, timestamptz) IS
    'pprof_query, in a form that postgres_fdw sends to a shard';

CREATE OR REPLACE AGGREGATE pprof_shard_query_tree(
    shard text, selector text, since timestamptz, until timestamptz)
(SFUNC = _pprof.add_shard_tree, STYPE = pprof);
COMMENT ON AGGREGATE pprof_shard_query_tree(text, text, timestamptz, timestamptz) IS
    'pprof_query_tree, in a form that postgres_fdw sends to a shard';

-- The store: rollups

CREATE OR REPLACE FUNCTION _pprof.lock_upkeep(store name) RETURNS void
LANGUAGE pprof_store_sql AS 'LOCK @store@.upkeep IN EXCLUSIVE MODE';

-- Apart from the lock, since parsing this takes a weaker one, on which two sessions would deadlock.
CREATE OR REPLACE FUNCTION _pprof.touch_upkeep(store name) RETURNS void
LANGUAGE pprof_store_sql AS 'UPDATE @store@.upkeep SET version = version';

-- Whatever changes a rollup calls this first, so one transaction does so at a time.  The update
-- makes one whose snapshot is older than the last change fail, rather than miss that change.
CREATE OR REPLACE FUNCTION _pprof.claim_rollups(store name) RETURNS void
LANGUAGE plpgsql AS $$
BEGIN
    PERFORM _pprof.lock_upkeep(store);
    PERFORM _pprof.touch_upkeep(store);
END
$$;

CREATE OR REPLACE FUNCTION _pprof.finer_level(store name, level _pprof.level) RETURNS text
LANGUAGE sql STABLE
RETURN coalesce((SELECT l.name FROM _pprof.levels(store) AS l
                 WHERE l.length < (level).length ORDER BY l.length DESC LIMIT 1), 'raw');

-- NULL for "are_rolled_up" takes both kinds.
CREATE OR REPLACE FUNCTION _pprof.pieces_in(
    store name, source bigint, piece_level text, during tstzrange, are_rolled_up boolean)
RETURNS _pprof.piece[]
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT ARRAY(SELECT (source_id, level, snapshot_id, at, snapshots, untimed, seconds, starts_at,
                         ends_at, is_delta, runs, weight)::_pprof.piece
                 FROM @store@._pieces
                 WHERE source_id = source AND level = piece_level AND at >= lower(during)
                   AND at < upper(during) AND rolled_up = coalesce(are_rolled_up, rolled_up))
$$;

CREATE OR REPLACE FUNCTION _pprof.mark_rolled_up(store name, pieces _pprof.piece[]) RETURNS void
LANGUAGE pprof_store_sql AS $$
    UPDATE @store@.snapshots SET rolled_up = true
    WHERE id = ANY (ARRAY(SELECT snapshot_id FROM unnest(pieces)));
    UPDATE @store@.coverage c SET rolled_up = true
    FROM unnest(pieces) AS p WHERE (c.source_id, c.level, c.bucket) = (p.source_id, p.level, p.at);
$$;

CREATE OR REPLACE FUNCTION _pprof.series_of(store name, source bigint) RETURNS bigint[]
LANGUAGE pprof_store_sql STABLE AS 'SELECT array_agg(id) FROM @store@.series WHERE source_id = source';

-- The labels that a plan's rows have or had.  "never_kept" ones are those that no rollup has.
CREATE OR REPLACE FUNCTION _pprof.former_labels(
    store name, plan _pprof.plan, OUT all_labels text[], OUT never_kept text[])
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT array_agg(DISTINCT key), coalesce(array_agg(DISTINCT key) FILTER (WHERE is_lost), '{}')
    FROM (SELECT key, value = '[]' FROM _pprof.labels_of(store, plan), jsonb_each(labels)
          WHERE NOT of_series AND NOT _pprof.is_unlisted_label(key)
          UNION ALL
          SELECT unnest(lost_labels), true FROM _pprof.rows(store, plan)) AS l (key, is_lost)
$$;

CREATE OR REPLACE FUNCTION _pprof.compact_for(level _pprof.level, profile pprof) RETURNS pprof
LANGUAGE sql IMMUTABLE
RETURN CASE WHEN _pprof.is_exact(level) THEN profile
            ELSE @extschema@.pprof_compact(profile, coalesce((level).granularity, 'functions'),
                                           (level).keep_labels, (level).max_nodes) END;

-- The sum of a plan's rows, as small as a level wants it.  An exact one leaves its frames unnamed,
-- so that symbols which replace today's apply to it too.
CREATE OR REPLACE FUNCTION _pprof.sum_for(store name, plan _pprof.plan, level _pprof.level)
RETURNS pprof
LANGUAGE plpgsql STABLE AS $$
DECLARE
    is_exact boolean := _pprof.is_exact(level);
    columns _pprof.result_column[] := ARRAY(
        SELECT (name, unit, false, is_default)::_pprof.result_column
        FROM unnest(_pprof.columns_of(store, _pprof.shapes(store, plan))));
    total record := _pprof.sum_that_fits(store, (
        plan, columns, '{}', false, CASE WHEN NOT is_exact THEN level.keep_labels END,
        _pprof.span_labels(store), false, NULL, NULL, is_exact));
BEGIN
    RETURN _pprof.compact_for(level, total.profile);
END
$$;

-- Makes a series' rollup the sum of its rows in some pieces.  Where they are all in one dictionary,
-- that takes only adding numbers.
CREATE OR REPLACE FUNCTION _pprof.write_rollup(
    store name, series bigint, level _pprof.level, bucket tstzrange, pieces _pprof.piece[])
RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    plan _pprof.plan := _pprof.plan_of_pieces(ARRAY[series], bucket, pieces);
    former record := _pprof.former_labels(store, plan);
    packed _pprof.packed_sum;
    profile @extschema@.pprof;
BEGIN
    IF _pprof.is_exact(level) AND _pprof.may_pack(store, level.name) THEN
        packed := _pprof.sum_packed(store, plan, _pprof.span_labels(store));
    END IF;
    IF packed IS NULL THEN
        profile := _pprof.sum_for(store, plan, level);
    END IF;
    PERFORM _pprof.remove_row(store, level.name, series, NULL, lower(bucket), forgotten => false);
    IF packed IS NULL THEN
        PERFORM _pprof.add_row(store, level.name, series, NULL, lower(bucket), profile, former.all_labels);
    ELSE
        PERFORM _pprof.add_packed_rollup(store, level.name, series, lower(bucket), packed,
                                         former.never_kept);
    END IF;
END
$$;

-- Makes a source's bucket the sum of some pieces, and removes it if there are none.
CREATE OR REPLACE FUNCTION _pprof.write_coverage(
    store name, source bigint, bucket_level text, starts_at timestamptz, pieces _pprof.piece[])
RETURNS void
LANGUAGE pprof_store_sql AS $$
    DELETE FROM @store@.coverage
    WHERE pieces = '{}' AND source_id = source AND level = bucket_level AND bucket = starts_at;

    INSERT INTO @store@.coverage (source_id, level, bucket, snapshots, seconds, first_at, last_at,
                                  rolled_up, untimed, span, is_delta, runs, weight)
    SELECT source, bucket_level, starts_at, snapshots, seconds, (runs[1]).first_at,
           (runs[cardinality(runs)]).last_at, false, untimed, span, is_delta, runs,
           nullif(weight, snapshots)
    FROM (SELECT sum(snapshots) AS snapshots, sum(untimed) AS untimed, sum(seconds) AS seconds,
                 tstzrange(min(starts_at), max(ends_at), '[]') AS span,
                 bool_or(is_delta) AS is_delta, _pprof.join_runs(runs) AS runs, sum(weight) AS weight
          FROM unnest(pieces) HAVING count(*) > 0) AS total
    ON CONFLICT (source_id, level, bucket) DO UPDATE
    SET (snapshots, seconds, first_at, last_at, untimed, span, is_delta, runs, weight) = (
        excluded.snapshots, excluded.seconds, excluded.first_at, excluded.last_at, excluded.untimed,
        excluded.span, excluded.is_delta, excluded.runs, excluded.weight);
$$;

-- Makes a source's bucket the sum of some pieces.  Only series with a row in "changed" are touched.
CREATE OR REPLACE FUNCTION _pprof.write_bucket(
    store name, source bigint, level _pprof.level, bucket tstzrange, pieces _pprof.piece[],
    changed _pprof.piece[])
RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    series bigint;
BEGIN
    FOR series IN SELECT DISTINCT series_id FROM _pprof.rows(
        store, _pprof.plan_of_pieces(_pprof.series_of(store, source), bucket, changed))
    LOOP
        PERFORM _pprof.write_rollup(store, series, level, bucket, pieces);
    END LOOP;
    PERFORM _pprof.write_coverage(store, source, level.name, lower(bucket), pieces);
END
$$;

-- Adds to a source's bucket what is new in the level below.  Late pieces go on into each coarser
-- bucket that has taken this one already.
CREATE OR REPLACE FUNCTION _pprof.roll_up(
    store name, source bigint, target _pprof.level, starts_at timestamptz)
RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    pending _pprof.piece[] := _pprof.pieces_in(store, source, _pprof.finer_level(store, target),
                                               _pprof.bucket_of(target.length, starts_at), false);
    level _pprof.level;
    bucket tstzrange;
BEGIN
    PERFORM _pprof.mark_rolled_up(store, pending);
    FOR level IN SELECT * FROM _pprof.levels(store) WHERE length >= target.length LOOP
        bucket := _pprof.bucket_of(level.length, starts_at);
        PERFORM _pprof.write_bucket(
            store, source, level, bucket,
            _pprof.pieces_in(store, source, level.name, bucket, NULL) || pending, pending);
        EXIT WHEN _pprof.pieces_in(store, source, level.name, bucket, true) = '{}';
    END LOOP;
END
$$;

-- Makes a bucket again from the finer level, which must still be there.
CREATE OR REPLACE FUNCTION _pprof.rebuild_bucket(
    store name, source bigint, level _pprof.level, bucket tstzrange)
RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    finer _pprof.piece[] := _pprof.pieces_in(store, source, _pprof.finer_level(store, level), bucket,
                                             true);
BEGIN
    PERFORM _pprof.write_bucket(store, source, level, bucket, finer,
                                finer || _pprof.pieces_in(store, source, level.name, bucket, NULL));
END
$$;

-- The store: deletion
--
-- Samples are removed from the finest level that is left, and the coarser ones are made again.

CREATE OR REPLACE FUNCTION _pprof.forget_snapshot_if_empty(
    store name, snapshot bigint, taken_at timestamptz)
RETURNS void
LANGUAGE pprof_store_sql AS $$
    DELETE FROM @store@.snapshots
    WHERE id = snapshot
      AND NOT EXISTS (SELECT FROM @store@.raw WHERE snapshot_id = snapshot AND at = taken_at)
$$;

-- An emptied bucket no longer counts towards means and rates, and its profiles may be loaded again.
CREATE OR REPLACE FUNCTION _pprof.forget_bucket_if_empty(
    store name, source bigint, bucket_level text, during tstzrange)
RETURNS void
LANGUAGE pprof_store_sql AS $$
    WITH emptied AS (
        DELETE FROM @store@.coverage
        WHERE source_id = source AND level = bucket_level AND bucket = lower(during) AND NOT EXISTS (
            SELECT FROM @store@.series s JOIN @store@.rollups r ON r.series_id = s.id
            WHERE s.source_id = source AND r.level = bucket_level AND r.bucket = lower(during))
        RETURNING true)
    DELETE FROM @store@.snapshots
    WHERE EXISTS (TABLE emptied) AND source_id = source AND rolled_up AND at >= lower(during)
      AND at < upper(during)
$$;

-- Removes the matching samples from a plan's rows, and gives those that held some.
CREATE OR REPLACE FUNCTION _pprof.delete_from_rows(store name, plan _pprof.plan)
RETURNS TABLE (source_id bigint, level text, at timestamptz)
LANGUAGE plpgsql AS $$
DECLARE
    old record;
    span_labels text[] := _pprof.span_labels(store);
    whole @extschema@.pprof;
    rest @extschema@.pprof;
BEGIN
    FOR old IN SELECT * FROM _pprof.rows(store, plan) LOOP
        rest := NULL;
        IF NOT old.all_match THEN
            CONTINUE WHEN old.profile IS NULL AND _pprof.selector_match(
                plan.selector, old.labels,
                _pprof.unpack_labels(store, old.level, old.series_id, coalesce(old.snapshot_id, 0),
                                     old.at, span_labels)) IS FALSE;
            whole := coalesce(old.profile, _pprof.unpack(store, old.level, old.series_id,
                                                         coalesce(old.snapshot_id, 0), old.at));
            rest := _pprof.selector_pick(whole, plan.selector, old.labels, false);
            CONTINUE WHEN (@extschema@.pprof_info(rest)).samples = (@extschema@.pprof_info(whole)).samples;
        END IF;
        PERFORM _pprof.remove_row(store, old.level, old.series_id, old.snapshot_id, old.at, true);
        PERFORM _pprof.add_row(store, old.level, old.series_id, old.snapshot_id, old.at, rest,
                               old.lost_labels);
        PERFORM _pprof.forget_snapshot_if_empty(store, old.snapshot_id, old.at);
        RETURN QUERY VALUES (old.source_id, old.level, old.at);
    END LOOP;
END
$$;

-- A rollup that was made again, now or for a late row, has left in its dictionary what was deleted.
CREATE OR REPLACE FUNCTION _pprof.forget_replaced_rows(store name, plan _pprof.plan) RETURNS void
LANGUAGE pprof_store_sql AS $$
    UPDATE @store@.dictionaries SET has_lost_rows = true, needs_scrub = true
    WHERE (has_lost_rows OR has_leftovers) AND _pprof.bucket_of('24 hours', day) && plan.asked
      AND group_key IN (SELECT _pprof.group_key(labels) FROM @store@.series
                        WHERE id = ANY (plan.series_ids))
$$;

CREATE OR REPLACE FUNCTION pprof_delete(
    selector text, since timestamptz, until timestamptz, store name DEFAULT 'profiles')
RETURNS bigint
LANGUAGE plpgsql COST 1000000 SET search_path = pg_catalog, pg_temp SET jit = off AS $$
DECLARE
    plan _pprof.plan;
    touched record;
    changed bigint := 0;
BEGIN
    PERFORM _pprof.enter(store);
    IF row_security_active(_pprof.relation(store, 'series')) THEN
        RAISE insufficient_privilege USING
            MESSAGE = 'pprof_delete cannot run under row security',
            DETAIL = 'It makes rollups again, for which it must see every series of a source.';
    END IF;
    PERFORM _pprof.claim_rollups(store);
    plan := _pprof.make_plan(store, selector, _pprof.range_of(since, until), finest => true);

    FOR touched IN
        WITH outcome AS MATERIALIZED (SELECT * FROM _pprof.delete_from_rows(store, plan))
        SELECT o.source_id, l AS level, _pprof.bucket_of(l.length, o.at) AS bucket,
               l.name = o.level AS is_finest, count(*) AS row_count
        FROM outcome o, _pprof.levels(store) AS l
        GROUP BY 1, 2, 3, 4, l.length
        ORDER BY l.length
    LOOP
        changed := changed + touched.row_count * (touched.level).is_coarsest::integer;
        IF touched.is_finest THEN
            PERFORM _pprof.forget_bucket_if_empty(store, touched.source_id, (touched.level).name,
                                                  touched.bucket);
        ELSIF lower(touched.bucket) >= (touched.level).finer_since THEN
            PERFORM _pprof.rebuild_bucket(store, touched.source_id, touched.level, touched.bucket);
        END IF;
    END LOOP;
    PERFORM _pprof.forget_replaced_rows(store, plan);
    PERFORM _pprof.delete_baselines(store, selector, plan.asked);
    RETURN changed;
END
$$;
COMMENT ON FUNCTION pprof_delete(text, timestamptz, timestamptz, name) IS
    'removes the matching samples from every level, and returns how many rows held some';

-- The store: packing rows, and keeping their dictionaries
--
-- A dictionary serves the rows of one level, service and type within one day.  It takes whole
-- hours where it can, since an hour's rollup is quickest to make within one.

CREATE OR REPLACE FUNCTION _pprof.group_key(labels jsonb) RETURNS bytea
LANGUAGE sql STABLE
RETURN _pprof.labels_key(jsonb_build_array(labels -> 'service_name', labels -> '__name__'));

-- How much of unpacked rows one transaction takes.
CREATE OR REPLACE FUNCTION _pprof.batch_bytes() RETURNS integer
LANGUAGE sql IMMUTABLE
RETURN 32 << 20;

-- A series of each group and hour, once for each batch.  Every batch opens the whole dictionary, so
-- an hour that is still open waits until it has a megabyte.  A backlog is listed a part at a time.
CREATE OR REPLACE FUNCTION _pprof.packing_tasks(store name, row_level text)
RETURNS TABLE (series_id bigint, hour timestamptz)
LANGUAGE pprof_store_sql STABLE AS $$
    WITH waiting AS (
        SELECT r.*
        FROM _pprof.partitions(store, 'packed') AS p,
             LATERAL (SELECT series_id, at, pg_column_size(profile) AS bytes FROM @store@.raw_unpacked
                      WHERE at >= p.day AND at < p.day + interval '24 hours' LIMIT 20000) AS r
        WHERE row_level = 'raw'
        UNION ALL
        (SELECT series_id, bucket, pg_column_size(profile) FROM @store@.rollups_unpacked
         WHERE level = row_level LIMIT 20000))
    SELECT series_id, hour
    FROM (SELECT min(series_id) AS series_id, hour, sum(bytes) AS bytes
          FROM (SELECT series_id, _pprof.floor('1 hour', at) AS hour, sum(bytes) AS bytes
                FROM waiting GROUP BY 1, 2) AS by_series
               JOIN @store@.series s ON s.id = series_id
          GROUP BY _pprof.group_key(s.labels), hour) AS by_group,
         generate_series(1, bytes::bigint, _pprof.batch_bytes())
    WHERE _pprof.may_pack(store, row_level)
      AND (hour < _pprof.floor('1 hour', now()) OR bytes >= 1 << 20)
$$;

CREATE OR REPLACE FUNCTION _pprof.next_batch(
    store name, row_level text, series bigint, hour timestamptz)
RETURNS _pprof.row_key[]
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT ARRAY(
        SELECT (id, snapshot_id, at)::_pprof.row_key
        FROM (SELECT s.id, r.*, sum(bytes) OVER (ORDER BY at, s.id, snapshot_id) - bytes AS before
              FROM @store@.series one
                   JOIN @store@.series s
                   ON s.labels -> '__name__' = one.labels -> '__name__'
                      AND s.labels -> 'service_name' IS NOT DISTINCT FROM one.labels -> 'service_name',
                   LATERAL (SELECT snapshot_id, at, pg_column_size(profile) AS bytes
                            FROM @store@.raw_unpacked
                            WHERE row_level = 'raw' AND series_id = s.id AND at >= hour
                              AND at < hour + interval '1 hour'
                            UNION ALL
                            SELECT NULL, bucket, pg_column_size(profile) FROM @store@.rollups_unpacked
                            WHERE series_id = s.id AND level = row_level AND bucket = hour
                            OFFSET 0) AS r
              WHERE one.id = series) AS waiting
        WHERE before < _pprof.batch_bytes())
$$;

-- Past 16 MB in memory, a dictionary takes no further hour; past 64 MB, nothing.  "afresh" seals the
-- one that would serve.  One that has lost its last part must not give out that part's numbers again.
CREATE OR REPLACE FUNCTION _pprof.dictionary_for(
    store name, row_level text, series bigint, hour timestamptz, afresh boolean)
RETURNS bigint
LANGUAGE pprof_store_sql AS $$
    WITH wanted AS (
        SELECT _pprof.group_key(labels) AS group_key, row_level AS level,
               _pprof.floor('24 hours', hour) AS day
        FROM @store@.series s WHERE s.id = series),
    taken AS (
        UPDATE @store@.dictionaries
        SET hours = array_remove(hours, hour) || hour, is_sealed = afresh
        WHERE id = (SELECT id FROM @store@.dictionaries JOIN wanted USING (group_key, level, day)
                    WHERE NOT is_sealed AND bytes < CASE WHEN hour = ANY (hours) THEN 64 ELSE 16 END << 20
                      AND generation = (SELECT max(generation) FROM @store@.dictionary_parts
                                        WHERE dictionary_id = id)
                    ORDER BY hour = ANY (hours) DESC, id DESC LIMIT 1)
        RETURNING id),
    made AS (
        INSERT INTO @store@.dictionaries (group_key, level, day, hours)
        SELECT *, ARRAY[hour] FROM wanted WHERE afresh OR NOT EXISTS (TABLE taken)
        RETURNING id)
    SELECT max(id) FROM (TABLE taken UNION ALL TABLE made) AS ids
$$;

-- What fails is halved until one row is left, so that it holds up no other.  That one is tried in a
-- new dictionary, in case the old one is full or damaged.
CREATE OR REPLACE FUNCTION _pprof.pack_keys(
    store name, level text, series bigint, hour timestamptz, keys _pprof.row_key[],
    afresh boolean DEFAULT false)
RETURNS void
LANGUAGE plpgsql AS $$
BEGIN
    PERFORM _pprof.pack_rows(store, level, keys, _pprof.dictionary_for(store, level, series, hour, afresh))
    WHERE keys <> '{}';
EXCEPTION WHEN data_corrupted OR data_exception OR program_limit_exceeded OR feature_not_supported
            OR unique_violation THEN
    IF cardinality(keys) > 1 THEN
        PERFORM _pprof.pack_keys(store, level, series, hour, keys[:cardinality(keys) / 2]);
        PERFORM _pprof.pack_keys(store, level, series, hour, keys[cardinality(keys) / 2 + 1:]);
    ELSIF NOT afresh THEN
        PERFORM _pprof.pack_keys(store, level, series, hour, keys, afresh => true);
    ELSE
        PERFORM _pprof.report_problem(store, SQLSTATE, format(
            'could not pack the row of series %s at %s: %s', (keys[1]).series_id, (keys[1]).at, SQLERRM));
    END IF;
END
$$;

-- Removes a dictionary that has no row left, and takes out of any other what must not stay.
CREATE OR REPLACE FUNCTION _pprof.tidy_dictionary(store name, dictionary bigint) RETURNS void
LANGUAGE pprof_store_sql AS $$
    DELETE FROM @store@.dictionaries
    WHERE id = dictionary AND NOT EXISTS (SELECT FROM @store@.raw_packed WHERE dictionary_id = dictionary)
      AND NOT EXISTS (SELECT FROM @store@.rollups_packed WHERE dictionary_id = dictionary);

    WITH scrubbed AS MATERIALIZED (
        SELECT (g).*
        FROM (SELECT _pprof.scrub(store, dictionary, samples)
              FROM (SELECT samples FROM @store@.raw_packed WHERE dictionary_id = dictionary
                    UNION ALL
                    SELECT samples FROM @store@.rollups_packed WHERE dictionary_id = dictionary) AS r
              WHERE (SELECT needs_scrub FROM @store@.dictionaries WHERE id = dictionary)
              HAVING count(*) > 0 OFFSET 0) AS s (g)),
    earlier_parts AS (
        DELETE FROM @store@.dictionary_parts
        WHERE dictionary_id = dictionary AND generation < (SELECT generation FROM scrubbed))
    UPDATE @store@.dictionary_parts p SET (labels, names, stacks) = (s.labels, s.names, s.stacks)
    FROM scrubbed s WHERE p.dictionary_id = dictionary AND p.generation = s.generation;

    UPDATE @store@.dictionaries
    SET is_sealed = is_sealed OR needs_scrub, has_leftovers = NOT needs_scrub, needs_scrub = false,
        has_lost_rows = false
    WHERE id = dictionary;
$$;

-- The store: retention

-- A horizon never moves back: what lay before it has gone.  Nothing goes before it is rolled up.
CREATE OR REPLACE FUNCTION _pprof.expire(store name) RETURNS void
LANGUAGE pprof_store_sql AS $$
    UPDATE @store@.upkeep
    SET raw_since = greatest(raw_since, _pprof.horizon(raw_retention)),
        hourly_since = greatest(hourly_since, _pprof.horizon(hourly_retention)),
        daily_since = greatest(daily_since, _pprof.horizon(daily_retention))
    FROM @store@.settings;

    DELETE FROM @store@.raw_default r
    WHERE at < (SELECT raw_since FROM @store@.upkeep)
      AND NOT EXISTS (SELECT FROM @store@.snapshots WHERE id = r.snapshot_id AND NOT rolled_up);

    DELETE FROM @store@.snapshots
    WHERE rolled_up AND at < (SELECT raw_since FROM @store@.upkeep)
      AND arrived_at < (SELECT _pprof.horizon(raw_retention) FROM @store@.settings);

    WITH expired AS (
        DELETE FROM @store@.coverage c USING _pprof.levels(store) AS l
        WHERE c.level = l.name AND c.rolled_up = NOT l.is_coarsest AND c.bucket < l.kept_since
        RETURNING source_id, level, bucket)
    SELECT _pprof.remove_row(store, e.level, s.id, NULL, e.bucket, forgotten => true)
    FROM expired e JOIN @store@.series s USING (source_id);

    SELECT _pprof.expire_baselines(store);
$$;

CREATE OR REPLACE FUNCTION _pprof.series_is_unused(store name, target bigint) RETURNS boolean
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT NOT EXISTS (SELECT FROM @store@.rollups WHERE series_id = target)
       AND NOT EXISTS (SELECT FROM @store@.raw WHERE series_id = target)
$$;

CREATE OR REPLACE FUNCTION _pprof.source_is_unused(store name, source bigint) RETURNS boolean
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT NOT EXISTS (SELECT FROM @store@.series WHERE source_id = source)
       AND NOT EXISTS (SELECT FROM @store@.snapshots WHERE source_id = source)
$$;

CREATE OR REPLACE FUNCTION _pprof.lock_unused(
    store name, OUT series_ids bigint[], OUT source_ids bigint[])
LANGUAGE pprof_store_sql AS $$
    SELECT ARRAY(SELECT id FROM @store@.series WHERE _pprof.series_is_unused(store, id)
                 FOR UPDATE SKIP LOCKED),
           ARRAY(SELECT id FROM @store@.sources
                 WHERE baseline_arrived_at IS NULL AND _pprof.source_is_unused(store, id)
                 FOR UPDATE SKIP LOCKED)
$$;

-- Each check is made again under the lock, to see any ingest that has finished meanwhile.
CREATE OR REPLACE FUNCTION _pprof.remove_if_unused(
    store name, series_ids bigint[], source_ids bigint[])
RETURNS void
LANGUAGE pprof_store_sql AS $$
    DELETE FROM @store@.series WHERE id = ANY (series_ids) AND _pprof.series_is_unused(store, id);

    WITH removed AS (DELETE FROM @store@.sources
                     WHERE id = ANY (source_ids) AND _pprof.source_is_unused(store, id) RETURNING id)
    DELETE FROM @store@.coverage WHERE source_id IN (TABLE removed);
$$;

-- A source whose last series goes here follows it in the next run.
CREATE OR REPLACE FUNCTION _pprof.remove_unused(store name) RETURNS void
LANGUAGE sql
BEGIN ATOMIC
    SELECT _pprof.remove_if_unused(store, series_ids, source_ids) FROM _pprof.lock_unused(store);
END;

-- The store: maintenance
--
-- All of it runs as the store's owner, since that is whom a volatile function in pprof_store_sql
-- runs as, with whatever it calls.

-- The steps of a run, in order.
CREATE OR REPLACE FUNCTION _pprof.steps(store name) RETURNS TABLE (step text, level text)
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    PERFORM _pprof.require_owner(store, 'maintain');
    PERFORM _pprof.upgrade_if_old(store);
    PERFORM _pprof.enter(store);
    RETURN QUERY VALUES ('add a partition', NULL), ('pack', 'raw');
    RETURN QUERY SELECT unnest(ARRAY['roll up', 'pack']), name FROM _pprof.levels(store);
    RETURN QUERY VALUES ('expire rows', NULL), ('drop a partition', NULL);
    RETURN QUERY SELECT 'forget labels', name FROM _pprof.levels(store)
                 WHERE _pprof.labels_to_forget(store, name) <> '{}';
    RETURN QUERY SELECT unnest(ARRAY['tidy a dictionary', 'remove unused series', 'finish']), NULL;
END
$$;

-- What there is to do in one step.  The subject is a source, a series or a dictionary.
CREATE OR REPLACE FUNCTION _pprof.tasks(store name, step text, step_level text)
RETURNS TABLE (subject bigint, starts_at timestamptz)
LANGUAGE pprof_store_sql SET jit = off SET lock_timeout = '5s' AS $$
    SELECT * FROM (
        SELECT NULL::bigint, day FROM _pprof.missing_partitions(store) AS day
        WHERE step = 'add a partition'
        UNION ALL
        SELECT * FROM _pprof.packing_tasks(store, step_level) WHERE step = 'pack'
        UNION ALL
        SELECT DISTINCT source_id, _pprof.floor(l.length, at)
        FROM _pprof.levels(store) AS l, _pprof.finer_level(store, l) AS finer,
             LATERAL (SELECT source_id, at FROM @store@._pieces
                      WHERE level = finer AND NOT rolled_up AND at < _pprof.floor(l.length, now())
                      OFFSET 0) AS pending
        WHERE step = 'roll up' AND l.name = step_level
        UNION ALL
        SELECT NULL, day FROM _pprof.partitions(store, 'raw'), @store@.upkeep
        WHERE step = 'drop a partition' AND day < raw_since
        UNION ALL
        SELECT source_ids[1], day FROM _pprof.folds(store, step_level, '(,)') WHERE step = 'forget labels'
        UNION ALL
        SELECT id, NULL FROM @store@.dictionaries WHERE step = 'tidy a dictionary' AND has_lost_rows
        UNION ALL
        SELECT NULL, NULL WHERE step IN ('expire rows', 'remove unused series', 'finish')
    ) AS t (subject, starts_at)
    ORDER BY CASE step WHEN 'pack' THEN starts_at END DESC, starts_at, subject
$$;

CREATE OR REPLACE FUNCTION _pprof.note_finish(store name) RETURNS void
LANGUAGE pprof_store_sql AS 'UPDATE @store@.upkeep SET maintained_at = clock_timestamp()';

CREATE OR REPLACE FUNCTION _pprof.note_problem(store name, problem text) RETURNS void
LANGUAGE pprof_store_sql AS $$
    UPDATE @store@.upkeep SET last_problem = problem, last_problem_at = clock_timestamp()
$$;

CREATE OR REPLACE FUNCTION _pprof.report_problem(store name, code text, problem text) RETURNS void
LANGUAGE plpgsql AS $$
BEGIN
    PERFORM _pprof.note_problem(store, problem);
    RAISE WARNING USING ERRCODE = code, MESSAGE = problem,
        HINT = 'Nothing is lost, and the next run tries again.';
END
$$;

-- Returns false if another run, or a deletion, has the store.
CREATE OR REPLACE FUNCTION _pprof.try_task(
    store name, step text, level text, subject bigint, starts_at timestamptz)
RETURNS boolean
LANGUAGE plpgsql AS $$
BEGIN
    BEGIN
        PERFORM _pprof.claim_rollups(store);
    EXCEPTION WHEN lock_not_available THEN
        RAISE NOTICE 'profile store "%" is being maintained by another session', store;
        RETURN false;
    END;

    BEGIN
        CASE step
        WHEN 'add a partition' THEN PERFORM _pprof.add_partitions(store, starts_at);
        WHEN 'pack' THEN
            PERFORM _pprof.pack_keys(store, level, subject, starts_at,
                                     _pprof.next_batch(store, level, subject, starts_at));
        WHEN 'tidy a dictionary' THEN PERFORM _pprof.tidy_dictionary(store, subject);
        WHEN 'roll up' THEN
            PERFORM _pprof.roll_up(store, subject, l, starts_at) FROM _pprof.levels(store) AS l
            WHERE l.name = level;
        WHEN 'expire rows' THEN PERFORM _pprof.expire(store);
        WHEN 'drop a partition' THEN PERFORM _pprof.drop_partitions(store, starts_at);
        WHEN 'forget labels' THEN PERFORM _pprof.fold_day(store, level, subject, starts_at);
        WHEN 'remove unused series' THEN PERFORM _pprof.remove_unused(store);
        WHEN 'finish' THEN PERFORM _pprof.note_finish(store);
        END CASE;
    EXCEPTION WHEN OTHERS THEN
        PERFORM _pprof.report_problem(store, SQLSTATE, concat(
            'could not ', step,
            CASE step WHEN 'roll up' THEN concat(CASE WHEN level ~ '^h' THEN ' an ' ELSE ' a ' END, level,
                                                 ' of source ', subject)
                      WHEN 'pack' THEN ' the rows beside those of series ' || subject
                      WHEN 'forget labels' THEN ' of the sources like source ' || subject
                      ELSE ', number ' || subject END,
            ' at ' || starts_at, ': ', SQLERRM));
    END;
    RETURN true;
END
$$;

-- One transaction's worth.  The lock timeout is below the usual deadlock_timeout, so maintenance
-- always gives way first.
CREATE OR REPLACE FUNCTION _pprof.run_task(
    store name, step text, level text, subject bigint, starts_at timestamptz)
RETURNS boolean
LANGUAGE pprof_store_sql SET jit = off SET lock_timeout = '500ms'
AS 'SELECT _pprof.try_task(store, step, level, subject, starts_at)';

-- Packing a backlog must not hold up the rest, so it goes on in the next run, newest first.
CREATE OR REPLACE FUNCTION _pprof.is_out_of_time(step text, started_at timestamptz) RETURNS boolean
LANGUAGE sql
RETURN step IN ('pack', 'forget labels') AND clock_timestamp() > started_at + interval '20 s';

-- A procedure that commits can have no SET clause, so this one uses no operator and no bare name.
CREATE OR REPLACE PROCEDURE pprof_maintain(store name DEFAULT 'profiles')
LANGUAGE plpgsql AS $$
DECLARE
    stage record;
    task record;
    started_at pg_catalog.timestamptz;
BEGIN
    FOR stage IN SELECT * FROM _pprof.steps(store) LOOP
        COMMIT;
        started_at := pg_catalog.clock_timestamp();
        FOR task IN SELECT * FROM _pprof.tasks(store, stage.step, stage.level) LOOP
            COMMIT;
            SET TRANSACTION ISOLATION LEVEL READ COMMITTED;
            IF NOT _pprof.run_task(store, stage.step, stage.level, task.subject, task.starts_at) THEN
                RETURN;
            END IF;
            EXIT WHEN _pprof.is_out_of_time(stage.step, started_at);
        END LOOP;
    END LOOP;
END
$$;
COMMENT ON PROCEDURE pprof_maintain(name) IS 'packs rows, makes partitions and rollups, and applies retention';

-- The store: its pg_cron job

-- A name that no other store in the cluster has.
CREATE OR REPLACE FUNCTION _pprof.job_name(store name) RETURNS text
LANGUAGE sql STABLE
RETURN 'pprof_maintain_' || left(store, 20) || '_'
    || left(encode(sha256(convert_to(current_database() || '.' || store, 'UTF8')), 'hex'), 8);

CREATE OR REPLACE FUNCTION _pprof.has_cron() RETURNS boolean
LANGUAGE sql STABLE
RETURN EXISTS (SELECT FROM pg_extension WHERE extname = 'pg_cron');

-- pg_cron lives in one database of a cluster, and its functions can be called only there.
CREATE OR REPLACE FUNCTION _pprof.require_cron(instead text) RETURNS void
LANGUAGE plpgsql STABLE AS $$
DECLARE
    home text;
BEGIN
    IF _pprof.has_cron() THEN
        RETURN;
    END IF;
    BEGIN
        home := current_setting('cron.database_name', true);
    EXCEPTION WHEN insufficient_privilege THEN
        home := 'that cron.database_name names';
    END;
    RAISE object_not_in_prerequisite_state USING
        MESSAGE = CASE WHEN home <> current_database() THEN 'pg_cron lives in another database'
                       ELSE 'pg_cron is not installed' END,
        HINT = CASE WHEN home IS NULL
                    THEN 'Install pg_cron (on Debian, postgresql-'
                         || current_setting('server_version_num')::integer / 10000
                         || '-cron), add it to shared_preload_libraries, and run CREATE EXTENSION '
                            'pg_cron. Or run CALL pprof_maintain() from any other scheduler.'
                    WHEN home = current_database() THEN 'Run CREATE EXTENSION pg_cron.'
                    ELSE format('Run this in the database %s: %s', home, instead) END;
END
$$;

CREATE OR REPLACE FUNCTION _pprof.schedule_of(store name) RETURNS text
LANGUAGE pprof_store_sql STABLE AS 'SELECT schedule FROM @store@.settings';

CREATE OR REPLACE FUNCTION pprof_schedule(store name DEFAULT 'profiles') RETURNS bigint
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    job record;
BEGIN
    PERFORM _pprof.require_owner(store, 'maintain');
    SELECT _pprof.job_name(store) AS name, _pprof.schedule_of(store) AS schedule,
           format('CALL %s.pprof_maintain(%L)', extnamespace::regnamespace, store) AS command
    INTO job FROM pg_extension WHERE extname = 'pprof';
    PERFORM _pprof.require_cron(format('SELECT cron.schedule_in_database(%L, %L, %L, %L);',
                                       job.name, job.schedule, job.command, current_database()));
    RETURN cron.schedule(job.name, job.schedule, job.command);
END
$$;
COMMENT ON FUNCTION pprof_schedule(name) IS
    'makes or updates the pg_cron job for pprof_maintain, and returns its id';

CREATE OR REPLACE FUNCTION pprof_unschedule(store name DEFAULT 'profiles') RETURNS boolean
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    PERFORM _pprof.require_cron(format('SELECT cron.unschedule(%L);', _pprof.job_name(store)));
    PERFORM cron.unschedule(jobid) FROM cron.job WHERE jobname::text = _pprof.job_name(store);
    RETURN FOUND;
END
$$;
COMMENT ON FUNCTION pprof_unschedule(name) IS 'removes that job; false if there was none';

-- What is wrong with the job since maintenance last finished.  pg_cron shows a job only to the
-- role that made it, and to superusers.
CREATE OR REPLACE FUNCTION _pprof.job_trouble(store name, maintained_at timestamptz) RETURNS text
LANGUAGE plpgsql STABLE AS $$
BEGIN
    IF NOT _pprof.has_cron() THEN
        RETURN NULL;
    END IF;
    RETURN (
        SELECT CASE WHEN NOT j.active THEN 'its pg_cron job is not active'
                    WHEN r.return_message = 'connection failed' THEN format(
                        'pg_cron cannot log in as "%s" (connection failed); see cron.host and pg_hba.conf, '
                        'or turn on cron.use_background_workers', j.username)
                    WHEN r.status = 'failed' THEN 'its pg_cron job fails: ' || r.return_message END
        FROM cron.job j
             LEFT JOIN LATERAL (SELECT * FROM cron.job_run_details
                                WHERE jobid = j.jobid AND status IN ('succeeded', 'failed')
                                ORDER BY runid DESC LIMIT 1) AS r
             ON (maintained_at > r.end_time) IS NOT TRUE
        WHERE j.jobname::text = _pprof.job_name(store)
        LIMIT 1);
EXCEPTION WHEN insufficient_privilege THEN
    RETURN NULL;
END
$$;

-- For the view health; NULL while maintenance runs.
CREATE OR REPLACE FUNCTION _pprof.maintenance_problem(store name, maintained_at timestamptz)
RETURNS text
LANGUAGE sql STABLE SET search_path = pg_catalog, pg_temp
RETURN 'maintenance is not running: ' || coalesce(
    _pprof.job_trouble(store, maintained_at),
    CASE WHEN maintained_at IS NULL THEN 'it has never finished'
         WHEN maintained_at < now() - interval '2 hours' THEN 'it has not finished for two hours' END
    || '; call pprof_schedule, or see why its job fails in cron.job_run_details');

-- The store: summing old rollups over labels such as "pod"
--
-- Once a level is the finest that is left of a day, the sources that differ only in such labels are
-- folded into a joint source.  Its buckets are read, deleted from and expired like any others:
--
-- * Their runs are solid (src/ops/runs.h), and are the time in which any of those was present.
-- * Their gauges are multiplied by the seconds that they stood for, and their weight is that time.
-- * Their counters are plain sums.  One number of seconds must turn all of those into rates, so
--   only sources that profiled the same part of their time, their "duty", are summed.
-- * Their rows have the forgotten labels as lost ones, for which planning does not let them answer.

-- The sources that one joint source, but for their duties, takes the place of in a day.
CREATE TYPE _pprof.fold AS (day timestamptz, source_ids bigint[], forgotten text[]);

-- A source's bucket, when in it the source was present, and for how many seconds that is.
CREATE TYPE _pprof.member AS (piece _pprof.piece, present tstzmultirange, seconds float8);

-- Days are made from hours, so they forget what hours do.
CREATE OR REPLACE FUNCTION _pprof.labels_to_forget(store name, level text) RETURNS text[]
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT CASE level WHEN 'hour' THEN hourly_forget_labels
                      ELSE hourly_forget_labels || daily_forget_labels END
    FROM @store@.settings
$$;

-- Sources wait until none of them has anything finer left in the day, or a snapshot that is still
-- remembered: until then, old profiles may be being loaded.
CREATE OR REPLACE FUNCTION _pprof.folds(store name, fold_level text, days tstzrange)
RETURNS SETOF _pprof.fold
LANGUAGE pprof_store_sql STABLE AS $$
    WITH named AS MATERIALIZED (
        SELECT s.id, s.labels - forget AS labels, kind, all_types, shared_types,
               ARRAY(SELECT DISTINCT label COLLATE "C" FROM unnest(forgotten_labels || forget) AS label
                     ORDER BY 1) AS forgotten
        FROM _pprof.labels_to_forget(store, fold_level) AS forget, @store@.sources s
        WHERE s.labels ?| forget
           OR EXISTS (SELECT FROM @store@.series WHERE source_id = s.id AND labels ?| forget))
    SELECT c.bucket, array_agg(s.id ORDER BY s.id), forgotten
    FROM _pprof.levels(store) AS l, named s,
         LATERAL (SELECT bucket FROM @store@.coverage
                  WHERE source_id = s.id AND level = 'day' AND bucket >= l.kept_since
                    AND bucket < l.finer_since AND bucket <@ days
                    AND too_sparse_for IS DISTINCT FROM fold_level OFFSET 0) AS c
    WHERE l.name = fold_level
    GROUP BY c.bucket, s.labels, kind, all_types, shared_types, forgotten
    HAVING NOT bool_or(
        EXISTS (SELECT FROM @store@.snapshots
                WHERE source_id = s.id AND at >= c.bucket AND at < c.bucket + interval '24 hours')
        OR EXISTS (SELECT FROM @store@.coverage
                   WHERE source_id = s.id AND level = 'hour' AND bucket >= c.bucket
                     AND bucket < c.bucket + interval '24 hours'
                     AND (fold_level = 'day' OR NOT rolled_up)))
$$;

CREATE OR REPLACE FUNCTION _pprof.seconds_in(times tstzmultirange) RETURNS float8
LANGUAGE sql IMMUTABLE
RETURN (SELECT coalesce(sum(extract(epoch FROM upper(part) - lower(part))), 0) FROM unnest(times) AS part);

-- When sources are present around a day.  The days before have been folded, so a source's last
-- snapshot in those is all that tells whether it was there at midnight.
CREATE OR REPLACE FUNCTION _pprof.times_present(store name, source_ids bigint[], day tstzrange)
RETURNS TABLE (source_id bigint, present tstzmultirange)
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT source_id, range_agg(tstzrange(since, until))
    FROM _pprof.stays(ARRAY(
        SELECT (s.id, p.runs || ARRAY(SELECT (last_folded_at, last_folded_at, 1)::_pprof.run
                                      WHERE last_folded_at >= lower(day) - interval '96 hours'
                                        AND last_folded_at < lower(day)),
                p.duration)::_pprof.presence
        FROM unnest(_pprof.presence_around(store, (
                 '{}', '{}', source_ids, day, day,
                 ARRAY(SELECT (name, day, 'empty')::_pprof.reading FROM _pprof.levels(store)), '{}',
                 '{}')::_pprof.plan)) AS p
             JOIN @store@.sources s ON s.id = p.source_id))
    GROUP BY source_id
$$;

-- The buckets to fold.  A joint source is present only within its buckets, so a source that stands
-- for more than a quarter of a bucket outside its own is marked, and stays as it is.
CREATE OR REPLACE FUNCTION _pprof.take_members(store name, fold_level _pprof.level, fold _pprof.fold)
RETURNS _pprof.member[]
LANGUAGE pprof_store_sql AS $$
    WITH buckets AS MATERIALIZED (
        SELECT t.source_id, t.present * multirange(around) AS present, p AS piece,
               _pprof.bucket_of(fold_level.length, p.at) AS bucket
        FROM tstzrange(fold.day, fold.day + interval '24 hours' + fold_level.length) AS around,
             _pprof.times_present(store, fold.source_ids, around) AS t,
             unnest(_pprof.pieces_in(store, t.source_id, fold_level.name, around, NULL)) AS p),
    sparse AS (
        UPDATE @store@.coverage SET too_sparse_for = fold_level.name
        WHERE level = 'day' AND bucket = fold.day AND source_id IN (
            SELECT source_id FROM buckets GROUP BY source_id, present
            HAVING _pprof.seconds_in(present - range_agg(bucket)) > extract(epoch FROM fold_level.length) / 4)
        RETURNING source_id)
    SELECT ARRAY(
        SELECT (piece, own, _pprof.seconds_in(own))::_pprof.member
        FROM buckets, LATERAL (SELECT present * multirange(bucket)) AS o (own)
        WHERE lower(bucket) < fold.day + interval '24 hours' AND source_id NOT IN (TABLE sparse))
$$;

-- A snapshot with no duration is taken to have lasted as long as the others.
CREATE OR REPLACE FUNCTION _pprof.seconds_of(piece _pprof.piece) RETURNS float8
LANGUAGE sql IMMUTABLE
RETURN coalesce((piece).seconds * (piece).snapshots / nullif((piece).snapshots - (piece).untimed, 0), 0);

-- Duties of one class are within 2% of each other.  Sources that have no rate have no class.
CREATE OR REPLACE FUNCTION _pprof.duty_class(member _pprof.member) RETURNS integer
LANGUAGE sql IMMUTABLE
RETURN round(ln(nullif(_pprof.seconds_of((member).piece), 0) / (member).seconds) / ln(1.02));

CREATE OR REPLACE FUNCTION _pprof.joint_source(store name, fold _pprof.fold, duty integer)
RETURNS bigint
LANGUAGE pprof_store_sql AS $$
    WITH wanted AS (
        SELECT labels - fold.forgotten AS labels, kind, all_types, shared_types,
               _pprof.labels_key(jsonb_build_array(labels - fold.forgotten, kind, all_types,
                                                   shared_types, fold.forgotten, duty)) AS labels_key
        FROM @store@.sources WHERE id = fold.source_ids[1]),
    found AS (SELECT id FROM @store@.sources JOIN wanted USING (labels_key)),
    made AS (
        INSERT INTO @store@.sources (labels, kind, all_types, shared_types, labels_key, forgotten_labels)
        SELECT *, fold.forgotten FROM wanted WHERE NOT EXISTS (TABLE found)
        RETURNING id)
    TABLE found UNION ALL TABLE made
$$;

-- The series of a joint source, with those that each is the sum of.  None counts as live.
CREATE OR REPLACE FUNCTION _pprof.joint_series(
    store name, joint bigint, fold _pprof.fold, source_ids bigint[])
RETURNS TABLE (id bigint, series_ids bigint[])
LANGUAGE pprof_store_sql AS $$
    WITH wanted AS (
        SELECT labels - fold.forgotten AS labels, array_agg(id) AS series_ids
        FROM @store@.series WHERE source_id = ANY (source_ids) GROUP BY 1),
    made AS (
        INSERT INTO @store@.series (source_id, labels, labels_key, last_seen, is_joint)
        SELECT joint, labels, _pprof.labels_key(labels), fold.day, true FROM wanted
        ON CONFLICT DO NOTHING
        RETURNING id, labels)
    SELECT id, series_ids
    FROM (TABLE made UNION ALL SELECT id, labels FROM @store@.series WHERE source_id = joint) AS s
         JOIN wanted USING (labels)
$$;

-- Makes a joint series' rollup the sum of a plan's rows.  Samples lose the forgotten labels too,
-- and any that one of the rows has lost, since the others alone would give a part for the whole.
CREATE OR REPLACE FUNCTION _pprof.write_joint_rollup(
    store name, series bigint, level _pprof.level, plan _pprof.plan, members _pprof.member[],
    forgotten text[])
RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    columns _pprof.result_column[] := _pprof.columns_of(store, _pprof.shapes(store, plan));
    former record := _pprof.former_labels(store, plan);
    weights _pprof.source_weights[] := ARRAY(
        SELECT ((piece).source_id,
                array_fill(seconds / (piece).weight, ARRAY[cardinality(columns)]))::_pprof.source_weights
        FROM unnest(members) ORDER BY (piece).source_id);
    profile @extschema@.pprof := (_pprof.sum_that_fits(store, (
        plan, columns, weights, false, NULL, _pprof.span_labels(store) || forgotten || former.never_kept,
        true, NULL, NULL, _pprof.is_exact(level)))).profile;
BEGIN
    profile := _pprof.compact_for(level, profile);
    PERFORM _pprof.remove_row(store, level.name, series, NULL, lower(plan.asked), forgotten => false);
    PERFORM _pprof.add_row(store, level.name, series, NULL, lower(plan.asked), profile,
                           former.all_labels || forgotten);
END
$$;

-- The times of a joint source's bucket, from its solid runs.
CREATE OR REPLACE FUNCTION _pprof.solid_times(runs _pprof.run[]) RETURNS tstzmultirange
LANGUAGE sql IMMUTABLE
RETURN (SELECT range_agg(tstzrange(first_at, last_at)) FROM unnest(runs));

-- The members as one piece, which profiled the same part of their joint time as they did of theirs.
CREATE OR REPLACE FUNCTION _pprof.joint_piece(members _pprof.member[]) RETURNS _pprof.piece
LANGUAGE sql IMMUTABLE
BEGIN ATOMIC
    SELECT (NULL, NULL, NULL, NULL, snapshots, CASE WHEN duty = 0 THEN snapshots ELSE 0 END,
            duty * _pprof.seconds_in(present), starts_at, ends_at, is_delta,
            ARRAY(SELECT (lower(part), upper(part), 1::bigint << 40)::_pprof.run
                  FROM unnest(present) AS part),
            _pprof.seconds_in(present))::_pprof.piece
    FROM (SELECT sum((piece).snapshots) AS snapshots, range_agg(present) AS present,
                 sum(_pprof.seconds_of(piece)) / sum(seconds) AS duty,
                 min((piece).starts_at) AS starts_at, max((piece).ends_at) AS ends_at,
                 bool_or((piece).is_delta) AS is_delta
          FROM unnest(members)) AS total;
END;

-- Adds members to a joint source's bucket.  What that has already is one more member.
CREATE OR REPLACE FUNCTION _pprof.fold_bucket(
    store name, joint bigint, level _pprof.level, bucket tstzrange, fold _pprof.fold,
    members _pprof.member[])
RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    pieces _pprof.piece[];
    series record;
BEGIN
    members := members || ARRAY(SELECT (p, _pprof.solid_times(p.runs), p.weight)::_pprof.member
                                FROM unnest(_pprof.pieces_in(store, joint, level.name, bucket, NULL)) AS p);
    pieces := ARRAY(SELECT piece FROM unnest(members));
    FOR series IN
        SELECT * FROM _pprof.joint_series(store, joint, fold, ARRAY(SELECT source_id FROM unnest(pieces)))
    LOOP
        PERFORM _pprof.write_joint_rollup(store, series.id, level,
                                          _pprof.plan_of_pieces(series.series_ids, bucket, pieces),
                                          members, fold.forgotten);
    END LOOP;
    PERFORM _pprof.write_coverage(store, joint, level.name, lower(bucket),
                                  ARRAY[_pprof.joint_piece(members)]);
END
$$;

-- Removes every level of some sources' day.
CREATE OR REPLACE FUNCTION _pprof.remove_folded(store name, source_ids bigint[], day tstzrange)
RETURNS void
LANGUAGE pprof_store_sql AS $$
    UPDATE @store@.sources s SET last_folded_at = greatest(last_folded_at, c.last_at)
    FROM @store@.coverage c
    WHERE s.id = ANY (source_ids) AND forgotten_labels IS NULL
      AND (c.source_id, c.level, c.bucket) = (s.id, 'day', lower(day));

    WITH removed AS (
        DELETE FROM @store@.coverage
        WHERE source_id = ANY (source_ids) AND bucket >= lower(day) AND bucket < upper(day)
        RETURNING source_id, level, bucket)
    SELECT _pprof.remove_row(store, r.level, s.id, NULL, r.bucket, forgotten => true)
    FROM removed r JOIN @store@.series s USING (source_id);
$$;

-- Folds a day of a source and of those like it.  Where that is by the hour, the day is made again.
CREATE OR REPLACE FUNCTION _pprof.fold_day(store name, level_name text, source bigint, starts_at timestamptz)
RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    day tstzrange := _pprof.bucket_of('24 hours', starts_at);
    level _pprof.level := (SELECT l FROM _pprof.levels(store) AS l WHERE name = level_name);
    fold _pprof.fold := (SELECT f FROM _pprof.folds(store, level_name, day) AS f
                         WHERE source = ANY (source_ids));
    members _pprof.member[];
    duty integer;
    joint bigint;
BEGIN
    IF fold IS NULL THEN
        RETURN;
    END IF;
    members := _pprof.take_members(store, level, fold);
    FOR duty IN SELECT DISTINCT _pprof.duty_class(m) FROM unnest(members) AS m LOOP
        joint := _pprof.joint_source(store, fold, duty);
        PERFORM _pprof.fold_bucket(store, joint, level, _pprof.bucket_of(level.length, (piece).at), fold,
                                   array_agg(m))
        FROM unnest(members) AS m WHERE _pprof.duty_class(m) IS NOT DISTINCT FROM duty
        GROUP BY (piece).at;
        IF NOT level.is_coarsest THEN
            PERFORM _pprof.mark_rolled_up(store, _pprof.pieces_in(store, joint, level.name, day, false));
            PERFORM _pprof.rebuild_bucket(store, joint, l, day) FROM _pprof.levels(store) AS l
            WHERE is_coarsest;
        END IF;
    END LOOP;
    PERFORM _pprof.remove_folded(store, ARRAY(SELECT (piece).source_id FROM unnest(members)), day);
END
$$;

-- The store: what ingest and the settings must refuse once sources are folded (56_forgetting.sql)

-- The labels of a joint source that may hold a source's bucket; NULL if there is none.
CREATE OR REPLACE FUNCTION _pprof.folded_into(
    store name, source bigint, bucket_level text, starts_at timestamptz)
RETURNS jsonb
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT joint.labels
    FROM @store@.sources own, @store@.sources joint,
         LATERAL (SELECT FROM @store@.coverage
                  WHERE source_id = joint.id AND level = bucket_level AND bucket = starts_at OFFSET 0) AS c
    WHERE own.id = source AND joint.forgotten_labels IS NOT NULL
      AND joint.labels = own.labels - joint.forgotten_labels
    LIMIT 1
$$;

CREATE OR REPLACE FUNCTION _pprof.check_not_folded(
    store name, source bigint, level _pprof.level, taken_at timestamptz)
RETURNS void
LANGUAGE plpgsql STABLE AS $$
DECLARE
    joint jsonb := _pprof.folded_into(store, source, level.name, _pprof.floor(level.length, taken_at));
BEGIN
    IF joint IS NOT NULL THEN
        RAISE invalid_parameter_value USING
            MESSAGE = format('profile of %s may be a repeat: sources like its own have been summed for that %s',
                             taken_at, level.name),
            DETAIL = format('The store knows them only as %s.', joint),
            HINT = 'Remove them with pprof_delete first, or give this one other labels.';
    END IF;
END
$$;

-- One of some sample types that a joint source has.
CREATE OR REPLACE FUNCTION _pprof.folded_type_among(store name, names text[]) RETURNS text
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT min(name) FROM @store@.sources, unnest(all_types) AS type, unnest(names) AS name
    WHERE forgotten_labels IS NOT NULL AND starts_with(type, name || ':')
      AND NOT _pprof.is_built_in_gauge(name)
$$;

-- A joint source's gauges are weighted and its counters are not, so neither can become the other.
CREATE OR REPLACE FUNCTION _pprof.keep_folded_gauges() RETURNS trigger
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    folded text := _pprof.folded_type_among(TG_TABLE_SCHEMA, ARRAY(
        SELECT name FROM unnest(OLD.gauge_types || NEW.gauge_types) AS name
        WHERE (name = ANY (OLD.gauge_types)) <> (name = ANY (NEW.gauge_types))));
BEGIN
    IF folded IS NOT NULL THEN
        RAISE object_not_in_prerequisite_state USING
            MESSAGE = format('cannot change whether "%s" is a gauge', folded),
            DETAIL = 'Rollups that have forgotten labels hold it as what it was.',
            HINT = 'Remove them with pprof_delete, and run maintenance twice.';
    END IF;
    RETURN NEW;
END
$$;

-- The store: making and upgrading one
--
-- A new store is one of version 1, upgraded, so the two cannot differ.  The DDL is in ../layout.

CREATE OR REPLACE FUNCTION _pprof.try_to_lock_all(store name) RETURNS void
LANGUAGE pprof_store_sql SET lock_timeout = '200ms' AS $$
    LOCK @store@.upkeep, @store@.settings, @store@.sources, @store@.series, @store@.snapshots,
         @store@.coverage, @store@.raw, @store@.rollups IN ACCESS EXCLUSIVE MODE
$$;

CREATE OR REPLACE FUNCTION _pprof.lock_version(store name) RETURNS integer
LANGUAGE pprof_store_sql AS 'SELECT version FROM @store@.upkeep FOR UPDATE';

-- Readers of the views take their locks in any order, so this gives way rather than deadlock.
CREATE OR REPLACE FUNCTION _pprof.lock_store(store name) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    deadline timestamptz := clock_timestamp() + nullif(current_setting('lock_timeout')::interval, '0');
BEGIN
    LOOP
        BEGIN
            PERFORM _pprof.try_to_lock_all(store);
            RETURN;
        EXCEPTION WHEN lock_not_available OR deadlock_detected THEN
            IF clock_timestamp() > deadline THEN
                RAISE;
            END IF;
            PERFORM pg_sleep(0.2 * random());
        END;
    END LOOP;
END
$$;

-- Whoever gave the tables of a store away may have left these behind, and they must be replaced.
CREATE OR REPLACE FUNCTION _pprof.adopt_reports(store name) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    report regclass;
BEGIN
    FOR report IN SELECT oid FROM _pprof.relations(store) WHERE relowner <> _pprof.owner(store) LOOP
        EXECUTE format('ALTER VIEW %s OWNER TO %s', report, _pprof.owner(store)::regrole);
    END LOOP;
END
$$;

-- The catalog tells, since two sessions that had both read upkeep would deadlock on locking it.
CREATE OR REPLACE FUNCTION _pprof.upgrade_if_old(store name) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    views _pprof.user_view[];
BEGIN
    IF _pprof.relation(store, 'raw_unpacked') IS NOT NULL THEN
        RETURN;
    END IF;
    PERFORM _pprof.lock_store(store);
    IF _pprof.lock_version(store) = 1 THEN
        views := _pprof.movable_views(store);
        PERFORM _pprof.adopt_reports(store);
        PERFORM _pprof.make_version_2(store);
        PERFORM _pprof.make_views(store);
        PERFORM _pprof.grant_version_2(store);
        PERFORM _pprof.move_view(v) FROM unnest(views) AS v;
    END IF;
END
$$;

CREATE OR REPLACE FUNCTION pprof_upgrade_store(store name DEFAULT 'profiles') RETURNS void
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    PERFORM _pprof.require_owner(store, 'upgrade');
    PERFORM _pprof.upgrade_if_old(store);
    PERFORM _pprof.enter(store);
END
$$;
COMMENT ON FUNCTION pprof_upgrade_store(name) IS 'gives a store of an earlier release today''s layout';

CREATE OR REPLACE FUNCTION pprof_create_store(store name DEFAULT 'profiles') RETURNS void
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    PERFORM _pprof.check_name(store);
    IF _pprof.relation(store, 'upkeep') IS NOT NULL THEN
        PERFORM _pprof.check_store(store);
        PERFORM _pprof.check_version(store, greatest(_pprof.version(store), 2));
        RAISE NOTICE 'profile store "%" already exists, skipping', store;
        RETURN;
    ELSIF to_regnamespace(quote_ident(store)) IS NULL THEN
        EXECUTE format('CREATE SCHEMA %I', store);
    ELSIF NOT has_schema_privilege(store, 'CREATE') THEN
        RAISE insufficient_privilege
            USING MESSAGE = format('permission denied for schema %s', store);
    ELSIF EXISTS (SELECT FROM _pprof.relations(store)) THEN
        RAISE duplicate_table USING MESSAGE = format(
            'relation "%s" already exists', (SELECT min(relname::text) FROM _pprof.relations(store)));
    END IF;

    PERFORM _pprof.make_version_1(store);
    PERFORM _pprof.fill_version_1(store);
    PERFORM _pprof.upgrade_if_old(store);
    PERFORM _pprof.add_partitions(store, day) FROM _pprof.missing_partitions(store) AS day;
    RAISE NOTICE 'a role that dumps profile store "%" must own it, or have BYPASSRLS', store
    USING DETAIL = 'Its tables have row security, so that a policy on series holds for all of them.';
END
$$;
COMMENT ON FUNCTION pprof_create_store(name) IS
    'makes the schema of a store for continuous profiling';

-- The store: private names that 1.0's views and constraints call
--
-- Dumps hold them, so they stay in the extension's own schema for good.

CREATE OR REPLACE FUNCTION _pprof_rules_are_valid(rules jsonb) RETURNS boolean
AS 'MODULE_PATHNAME', 'pprof_rules_are_valid' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 1000;
COMMENT ON FUNCTION _pprof_rules_are_valid(jsonb) IS 'true, or an error that names the rule';

CREATE OR REPLACE FUNCTION _pprof_is_gauge(sample_type text) RETURNS boolean
LANGUAGE sql IMMUTABLE STRICT PARALLEL SAFE
RETURN _pprof.is_built_in_gauge(sample_type);
COMMENT ON FUNCTION _pprof_is_gauge(text) IS 'for the views of a store of version 1';

CREATE OR REPLACE FUNCTION _pprof_floor(level text, at timestamptz) RETURNS timestamptz
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN _pprof.floor(_pprof.length_of(level), at);
COMMENT ON FUNCTION _pprof_floor(text, timestamptz) IS 'for the views of a store of version 1';

CREATE OR REPLACE FUNCTION _pprof_store_of(member regclass) RETURNS name
LANGUAGE sql STABLE
RETURN _pprof.store_of(member);
COMMENT ON FUNCTION _pprof_store_of(regclass) IS 'for the views of a store of version 1';

-- The store as Pyroscope's clients see it: what pushes and queries share

-- Pyroscope's type ids end in the period type, which the store does not keep beside a series.  So a
-- series is taken to have the usual one of its name, unless its label __period__ says another.
CREATE OR REPLACE FUNCTION _pprof.usual_period(name text) RETURNS text
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN CASE WHEN name = 'process_cpu' THEN 'cpu:nanoseconds'
            WHEN name = 'wall' THEN 'wall:nanoseconds'
            WHEN name = 'memory' THEN 'space:bytes'
            WHEN name IN ('mutex', 'block') THEN 'contentions:count'
            WHEN name IN ('goroutine', 'goroutines') THEN 'goroutine:count'
            ELSE ':' END;

-- A time in a URL: a count since 1970 whose digits give its unit, a date, "now" or "now-1h".
-- NULL if it is absent or empty.
CREATE OR REPLACE FUNCTION _pprof.pyroscope_time(given text, now timestamptz) RETURNS timestamptz
LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
DECLARE
    offset_parts text[];
BEGIN
    IF coalesce(given, '') = '' THEN
        RETURN NULL;
    ELSIF given ~ '^(19|2\d)\d\d(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])$' THEN
        RETURN to_date(given, 'YYYYMMDD')::timestamp AT TIME ZONE 'UTC';
    ELSIF given ~ '^(\d{1,11}|\d{13}|\d{16}|\d{19})$' THEN
        RETURN timestamptz 'epoch' + _pprof.exact_interval(
            given::numeric * CASE length(given) WHEN 13 THEN 1e-3 WHEN 16 THEN 1e-6 WHEN 19 THEN 1e-9 ELSE 1 END);
    END IF;
    offset_parts := regexp_match(given, '^now(?:([-+]\d{1,9})([smhdwMy]))?$');
    IF offset_parts IS NULL THEN
        RAISE invalid_datetime_format USING
            MESSAGE = format('invalid time %s', to_json(left(given, 40))),
            HINT = 'Give seconds or milliseconds since 1970, "now", or a time such as "now-1h".';
    END IF;
    RETURN now + _pprof.exact_interval(coalesce(offset_parts[1]::numeric, 0) * CASE offset_parts[2]
        WHEN 'm' THEN 60 WHEN 'h' THEN 3600 WHEN 'd' THEN 86400 WHEN 'w' THEN 7 * 86400
        WHEN 'M' THEN 30 * 86400 WHEN 'y' THEN 365 * 86400 ELSE 1 END);
END
$$;

-- The store: pushes from Pyroscope's agents
--
-- These run as their caller, and reach the store only through pprof_ingest.

-- The profiles of a request, as they are to be stored.  A period type is type:unit.
CREATE OR REPLACE FUNCTION _pprof.read_upload(
    parameters jsonb, body bytea, config jsonb, jfr_labels bytea, since timestamptz, until timestamptz)
RETURNS TABLE (labels jsonb, period_type text, profile pprof)
AS 'MODULE_PATHNAME', 'pprof_read_upload' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 5000 ROWS 1;

CREATE OR REPLACE FUNCTION _pprof.read_push(given jsonb, raw_profile bytea)
RETURNS TABLE (labels jsonb, period_type text, profile pprof)
AS 'MODULE_PATHNAME', 'pprof_read_push' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 5000 ROWS 1;

-- Replicas with the same labels would be one source, whose rates are averaged and not added.
-- Go's __session_id__ is only a hash of the host's name, which containers may share.
CREATE OR REPLACE FUNCTION _pprof.names_a_replica(labels jsonb) RETURNS boolean
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN labels ?| '{instance, service.instance.id, service_instance_id,
                   pod, pod_name, k8s.pod.name, k8s_pod_name, k8s.pod.uid, k8s_pod_uid,
                   kubernetes_pod_name, container.id, container_id,
                   host, hostname, host.name, host_name, host.id, host_id}';

CREATE OR REPLACE FUNCTION _pprof.pushed_labels(labels jsonb, period_type text, sender text)
RETURNS jsonb
LANGUAGE sql STABLE PARALLEL SAFE
RETURN labels
    || CASE WHEN period_type = _pprof.usual_period(labels ->> '__name__') THEN '{}'
            ELSE jsonb_build_object('__period__', period_type) END
    || CASE WHEN sender IS NULL OR _pprof.names_a_replica(labels) THEN '{}'
            ELSE jsonb_build_object('instance', sender) END;

-- The agent's own retry will have another "now", so the store could not tell that it is a repeat.
CREATE OR REPLACE FUNCTION _pprof.skip_untimed(what text, store name) RETURNS bigint
LANGUAGE plpgsql AS $$
BEGIN
    PERFORM _pprof.admit_writer(store);
    RAISE WARNING 'skipped a profile of %, which has no time of its own', what
    USING ERRCODE = '01000', DETAIL = 'With no received_at, it could be counted twice.';
    RETURN 0;
END
$$;

CREATE OR REPLACE FUNCTION _pprof.store_pushed(
    labels jsonb, profile pprof, received_at timestamptz, store name)
RETURNS bigint
LANGUAGE plpgsql AS $$
DECLARE
    taken_at timestamptz := coalesce(@extschema@.pprof_time(profile), received_at);
BEGIN
    IF taken_at IS NULL THEN
        RETURN _pprof.skip_untimed(labels::text, store);
    END IF;
    RETURN @extschema@.pprof_ingest(profile, labels, taken_at, false, store);
END
$$;

CREATE OR REPLACE FUNCTION _pprof.sample_type_config(part bytea) RETURNS jsonb
LANGUAGE plpgsql STABLE STRICT AS $$
DECLARE
    config jsonb;
BEGIN
    config := nullif(nullif(convert_from(part, 'UTF8'), '')::jsonb, 'null');
    IF jsonb_typeof(config) <> 'object' THEN
        RAISE data_exception USING MESSAGE = format('it is a JSON %s, not an object', jsonb_typeof(config));
    END IF;
    RETURN config;
EXCEPTION WHEN data_exception THEN
    RAISE invalid_text_representation USING MESSAGE = format('invalid sample_type_config: %s', SQLERRM);
END
$$;

CREATE OR REPLACE FUNCTION pprof_pyroscope_ingest(
    parameters jsonb, body bytea, sample_type_config bytea DEFAULT NULL, jfr_labels bytea DEFAULT NULL,
    sender text DEFAULT NULL, received_at timestamptz DEFAULT clock_timestamp(),
    store name DEFAULT 'profiles')
RETURNS bigint
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp SET plan_cache_mode = force_generic_plan AS $$
DECLARE
    stored bigint;
BEGIN
    IF received_at IS NULL
       AND (starts_with(parameters ->> 'from', 'now') OR starts_with(parameters ->> 'until', 'now'))
    THEN
        RETURN _pprof.skip_untimed(parameters ->> 'name', store);
    END IF;
    SELECT sum(_pprof.store_pushed(_pprof.pushed_labels(labels, period_type, sender), profile,
                                   received_at, store)) INTO stored
    FROM _pprof.read_upload(parameters, body, _pprof.sample_type_config(sample_type_config), jfr_labels,
                            _pprof.pyroscope_time(parameters ->> 'from', received_at),
                            _pprof.pyroscope_time(parameters ->> 'until', received_at));
    IF stored IS NULL THEN
        PERFORM _pprof.admit_writer(store);
    END IF;
    RETURN coalesce(stored, 0);
END
$$;
COMMENT ON FUNCTION pprof_pyroscope_ingest(jsonb, bytea, bytea, bytea, text, timestamptz, name) IS
    'stores an upload to Pyroscope''s /ingest, and returns the number of rows stored';

CREATE OR REPLACE FUNCTION pprof_pyroscope_push(
    labels jsonb, raw_profile bytea, sender text DEFAULT NULL,
    received_at timestamptz DEFAULT clock_timestamp(), store name DEFAULT 'profiles')
RETURNS bigint
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp SET plan_cache_mode = force_generic_plan AS $$
DECLARE
    given ALIAS FOR labels;
    stored bigint;
BEGIN
    SELECT sum(_pprof.store_pushed(_pprof.pushed_labels(p.labels, p.period_type, sender), p.profile,
                                   received_at, store)) INTO stored
    FROM _pprof.read_push(given, raw_profile) AS p;
    IF stored IS NULL THEN
        PERFORM _pprof.admit_writer(store);
    END IF;
    RETURN coalesce(stored, 0);
END
$$;
COMMENT ON FUNCTION pprof_pyroscope_push(jsonb, bytea, text, timestamptz, name) IS
    'stores one profile of Pyroscope''s Push, and returns the number of rows stored';

-- The store: pushes in OTLP, whose profiles are stored or refused one by one

CREATE OR REPLACE FUNCTION _pprof.read_otlp_push(request bytea)
RETURNS TABLE (labels jsonb, period_type text, profile pprof)
AS 'MODULE_PATHNAME', 'pprof_read_otlp_push' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 5000 ROWS 10;

-- Stores the profiles from "first" on; or none of them, if one is refused, and then says which.
CREATE OR REPLACE FUNCTION _pprof.try_pushes(
    labels jsonb[], profiles pprof[], first integer, received_at timestamptz, store name,
    OUT stored bigint, OUT refused integer, OUT reason text)
LANGUAGE plpgsql AS $$
BEGIN
    stored := 0;
    FOR i IN first..cardinality(labels) LOOP
        refused := i;
        stored := stored + _pprof.store_pushed(labels[i], profiles[i], received_at, store);
    END LOOP;
    refused := NULL;
EXCEPTION WHEN data_exception OR program_limit_exceeded THEN
    stored := 0;
    reason := format('%s of %s: %s', coalesce(labels[refused] ->> '__name__', 'profile'),
                     left(labels[refused] ->> 'service_name', 100), SQLERRM);
END
$$;

-- The order is that of the sources, so that two requests never wait for each other.
--
-- A subtransaction for each profile would overflow the 64 that other sessions' snapshots can hold.
-- So one tries all that are left, and those before a refusal are stored again without one.
CREATE OR REPLACE FUNCTION pprof_otlp_push(
    request bytea, sender text DEFAULT NULL, received_at timestamptz DEFAULT clock_timestamp(),
    store name DEFAULT 'profiles', OUT stored bigint, OUT rejected bigint, OUT error_message text)
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp SET plan_cache_mode = force_generic_plan AS $$
DECLARE
    all_labels jsonb[];
    profiles @extschema@.pprof[];
    first integer := 1;
    attempt record;
BEGIN
    PERFORM _pprof.admit_writer(store);
    SELECT array_agg(labels), array_agg(profile) INTO all_labels, profiles
    FROM (SELECT _pprof.pushed_labels(labels, period_type, sender) AS labels, profile
          FROM _pprof.read_otlp_push(request) WITH ORDINALITY
          ORDER BY 1, ARRAY(SELECT sample_type || ':' || unit FROM @extschema@.pprof_totals(profile)),
                   @extschema@.pprof_time(profile), ordinality) AS sorted;
    stored := 0;
    rejected := 0;
    BEGIN
        WHILE first <= cardinality(all_labels) LOOP
            attempt := _pprof.try_pushes(all_labels, profiles, first, received_at, store);
            stored := stored + attempt.stored;
            EXIT WHEN attempt.refused IS NULL;
            FOR i IN first..attempt.refused - 1 LOOP
                stored := stored + _pprof.store_pushed(all_labels[i], profiles[i], received_at, store);
            END LOOP;
            rejected := rejected + 1;
            error_message := coalesce(error_message, attempt.reason);
            first := attempt.refused + 1;
        END LOOP;
    EXCEPTION WHEN data_exception OR program_limit_exceeded THEN
        RAISE serialization_failure USING
            MESSAGE = format('the store changed while it took the request: %s', SQLERRM);
    END;
END
$$;
COMMENT ON FUNCTION pprof_otlp_push(bytea, text, timestamptz, name) IS
    'stores the profiles of an OTLP request, and counts those that are refused';

-- Pyroscope's queries: reading their fields, type ids and selectors

CREATE TYPE _pprof.profile_type AS (
    name text, sample_type text, unit text, period_type text, period_unit text);

CREATE OR REPLACE FUNCTION _pprof.selector_matchers(selector text)
RETURNS TABLE (name text, operator text, value text)
AS 'MODULE_PATHNAME', 'pprof_selector_matchers' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE ROWS 3;

-- Fields

CREATE OR REPLACE FUNCTION _pprof.querier_list(request jsonb, field text) RETURNS text[]
LANGUAGE plpgsql IMMUTABLE AS $$
DECLARE
    list jsonb := coalesce(nullif(request -> field, 'null'), '[]');
BEGIN
    IF jsonb_typeof(list) <> 'array' OR list @? 'strict $[*] ? (@.type() != "string")' THEN
        RAISE invalid_parameter_value USING MESSAGE = format('%s must be an array of strings', field);
    END IF;
    RETURN ARRAY(SELECT jsonb_array_elements_text(list));
END
$$;

CREATE OR REPLACE FUNCTION _pprof.querier_number(request jsonb, field text) RETURNS numeric
LANGUAGE plpgsql IMMUTABLE AS $$
BEGIN
    IF request ->> field !~ '^(-?\d{1,30}(\.\d{1,30})?([eE][-+]?\d{1,3})?)?$' THEN
        RAISE invalid_parameter_value USING
            MESSAGE = format('%s must be a number, not %s', field, to_json(left(request ->> field, 40)));
    END IF;
    RETURN coalesce(nullif(request ->> field, '')::numeric, 0);
END
$$;

-- NULL is no limit.
CREATE OR REPLACE FUNCTION _pprof.querier_max_nodes(given numeric, usual integer) RETURNS integer
LANGUAGE sql IMMUTABLE
RETURN CASE WHEN given = 0 THEN usual WHEN given >= 1 THEN least(given, 1e9) END;

CREATE OR REPLACE FUNCTION _pprof.querier_ms(at timestamptz) RETURNS bigint
LANGUAGE sql IMMUTABLE
RETURN floor(extract(epoch FROM at) * 1000);

-- Clients write "for ever" as the largest integer, which no timestamp holds.
CREATE OR REPLACE FUNCTION _pprof.querier_time(ms numeric) RETURNS timestamptz
LANGUAGE sql STABLE
RETURN timestamptz 'epoch' + _pprof.exact_interval(least(greatest(trunc(ms), 0), 1e14) / 1000);

-- Both ends belong to it.  With neither, it is the last hour.
CREATE OR REPLACE FUNCTION _pprof.querier_span(request jsonb) RETURNS tstzrange
LANGUAGE plpgsql STABLE AS $$
DECLARE
    start_ms numeric := _pprof.querier_number(request, 'start');
    end_ms numeric := _pprof.querier_number(request, 'end');
BEGIN
    IF end_ms = 0 THEN
        end_ms := greatest(_pprof.querier_ms(now()) + 1, start_ms);
        start_ms := coalesce(nullif(start_ms, 0), end_ms - 3600000);
    ELSIF start_ms > end_ms THEN
        RAISE invalid_parameter_value USING MESSAGE = format('start (%s) is after end (%s)', start_ms, end_ms);
    END IF;
    RETURN tstzrange(_pprof.querier_time(start_ms), _pprof.querier_time(end_ms), '[]');
END
$$;

-- The same as the store takes it.  Where raw rows have gone, the end would bring in a whole bucket.
CREATE OR REPLACE FUNCTION _pprof.querier_range(store name, request jsonb) RETURNS tstzrange
LANGUAGE sql STABLE
RETURN (SELECT tstzrange(lower(span), upper(span) + CASE WHEN _pprof.level_left_at(store, upper(span)) IS NULL
                                                         THEN interval '1 us' ELSE interval '0' END)
        FROM _pprof.querier_span(request) AS span);

-- Type ids

CREATE OR REPLACE FUNCTION _pprof.querier_type(id text) RETURNS _pprof.profile_type
LANGUAGE plpgsql IMMUTABLE AS $$
DECLARE
    parts text[] := string_to_array(coalesce(id, ''), ':');
BEGIN
    IF cardinality(parts) NOT IN (5, 6) THEN
        RAISE invalid_parameter_value USING
            MESSAGE = format('invalid profile type id %s', to_json(left(coalesce(id, ''), 200))),
            HINT = 'An id looks like process_cpu:cpu:nanoseconds:cpu:nanoseconds.';
    END IF;
    RETURN (parts[1], parts[2], parts[3], parts[4], parts[5])::_pprof.profile_type;
END
$$;

-- Colons part an id, but some names have them, such as perf's "cycles:u".
CREATE OR REPLACE FUNCTION _pprof.querier_id_part(name text) RETURNS text
LANGUAGE sql IMMUTABLE
RETURN replace(name, ':', '_');

CREATE OR REPLACE FUNCTION _pprof.querier_type_of(series_labels jsonb, sample_type text, unit text)
RETURNS _pprof.profile_type
LANGUAGE sql IMMUTABLE
RETURN (_pprof.querier_id_part(series_labels ->> '__name__'), _pprof.querier_id_part(sample_type),
        _pprof.querier_id_part(_pprof.unit_base(unit)),
        split_part(coalesce(series_labels ->> '__period__', _pprof.usual_period(series_labels ->> '__name__')), ':', 1),
        split_part(coalesce(series_labels ->> '__period__', _pprof.usual_period(series_labels ->> '__name__')), ':', 2)
       )::_pprof.profile_type;

CREATE OR REPLACE FUNCTION _pprof.querier_type_labels(type _pprof.profile_type) RETURNS jsonb
LANGUAGE sql STABLE
RETURN jsonb_build_object(
    '__profile_type__', concat_ws(':', (type).name, (type).sample_type, (type).unit, (type).period_type,
                                  (type).period_unit),
    '__name__', (type).name, '__type__', (type).sample_type, '__unit__', (type).unit,
    '__period_type__', (type).period_type, '__period_unit__', (type).period_unit, '__period__', '');

CREATE OR REPLACE FUNCTION _pprof.querier_is_type_label(name text) RETURNS boolean
LANGUAGE sql STABLE
RETURN _pprof.querier_type_labels(NULL) ? name;

-- The column that a type means among some rows'; NULL if they have none.
CREATE OR REPLACE FUNCTION _pprof.querier_column(store name, type _pprof.profile_type, shapes _pprof.shape[])
RETURNS _pprof.result_column
LANGUAGE sql STABLE
BEGIN ATOMIC
    SELECT (c.name, base, _pprof.is_gauge(store, c.name), true)::_pprof.result_column
    FROM (SELECT DISTINCT sample_types, units FROM unnest(shapes)) AS lists,
         unnest(sample_types, units) AS c (name, unit), _pprof.unit_base(c.unit) AS base
    WHERE _pprof.querier_id_part(c.name) = (querier_column.type).sample_type
      AND _pprof.querier_id_part(base) = (querier_column.type).unit
    ORDER BY c.name COLLATE "C" DESC LIMIT 1;
END;

-- Labels and selectors

CREATE OR REPLACE FUNCTION _pprof.querier_stored_name(name text) RETURNS text
LANGUAGE sql IMMUTABLE
RETURN CASE name WHEN '__service_name__' THEN 'service_name' ELSE name END;

-- The labels of series and samples that it takes to show these.
CREATE OR REPLACE FUNCTION _pprof.querier_stored_names(names text[]) RETURNS text[]
LANGUAGE sql STABLE
RETURN ARRAY(SELECT DISTINCT _pprof.querier_stored_name(name) FROM unnest(names) AS name
             WHERE NOT _pprof.querier_is_type_label(name));

-- Labels as clients see them: those named, or all for NULL.  Drilldown skips what has no service.
CREATE OR REPLACE FUNCTION _pprof.querier_shown(labels jsonb, type_labels jsonb, names text[]) RETURNS jsonb
LANGUAGE sql STABLE
RETURN (SELECT coalesce(jsonb_object_agg(key, value), '{}')
        FROM coalesce(labels ->> 'service_name', 'unknown_service') AS service,
             jsonb_each_text(labels || type_labels
                             || jsonb_build_object('service_name', service, '__service_name__', service))
        WHERE value <> '' AND (names IS NULL OR key = ANY (names)));

-- In the order of the names given, or else of their own.
CREATE OR REPLACE FUNCTION _pprof.querier_pairs(labels jsonb, names text[] DEFAULT '{}') RETURNS jsonb
LANGUAGE sql STABLE
RETURN (SELECT coalesce(jsonb_agg(jsonb_build_object('name', key, 'value', value)
                                  ORDER BY array_position(names, key), key COLLATE "C"), '[]')
        FROM jsonb_each(labels));

-- It ends in a comma, so matchers are joined as they are.  A selector reads all of JSON's escapes.
CREATE OR REPLACE FUNCTION _pprof.matcher(name text, operator text, value text) RETURNS text
LANGUAGE sql STABLE
RETURN to_json(name)::text || operator || to_json(value)::text || ',';

-- A matcher of service_name that takes no service for "unknown_service".
CREATE OR REPLACE FUNCTION _pprof.querier_service_matcher(operator text, value text) RETURNS text
LANGUAGE sql STABLE
RETURN (SELECT CASE WHEN takes_unknown = takes_none THEN matcher
                    WHEN takes_none THEN matcher || _pprof.matcher('service_name', '!=', '')
                    WHEN operator IN ('=', '=~') THEN _pprof.matcher('service_name', '=~', '|' || value)
                    WHEN value = '' THEN '' ELSE matcher END
        FROM _pprof.matcher('service_name', operator, value) AS matcher,
             _pprof.selector_match('{' || matcher || '}', '{"service_name": "unknown_service"}', NULL) AS takes_unknown,
             _pprof.selector_match('{' || matcher || '}', '{"service_name": ""}', NULL) AS takes_none);

-- The matchers of some selectors: those that a type's labels answer, and those for the store.
CREATE OR REPLACE FUNCTION _pprof.querier_matchers(selectors text[], OUT of_type text, OUT of_data text)
LANGUAGE sql STABLE
BEGIN ATOMIC
    SELECT coalesce(string_agg(matcher, '') FILTER (WHERE _pprof.querier_is_type_label(name)), ''),
           coalesce(string_agg(matcher, '') FILTER (WHERE NOT _pprof.querier_is_type_label(name)), '')
    FROM unnest(selectors) AS selector, _pprof.selector_matchers(nullif(btrim(selector), '')),
         LATERAL (SELECT CASE _pprof.querier_stored_name(name)
                         WHEN 'service_name' THEN _pprof.querier_service_matcher(operator, value)
                         ELSE _pprof.matcher(name, operator, value) END) AS m (matcher);
END;

-- The matchers that narrow a selector to a type; NULL if no series is left.  Matching a label that a
-- series lacks means looking at every row's labels, so periods are named only where they differ.
CREATE OR REPLACE FUNCTION _pprof.querier_type_matchers(store name, wanted _pprof.profile_type, selector text)
RETURNS text
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT _pprof.matcher('__name__', '=', kinds.name)
           || coalesce(string_agg(_pprof.matcher('__period__', '!=', coalesce(period, '')), '')
                           FILTER (WHERE NOT is_wanted), '')
    FROM (SELECT DISTINCT labels ->> '__name__' AS name, labels ->> '__period__' AS period
          FROM @store@.series
          WHERE _pprof.querier_id_part(labels ->> '__name__') = wanted.name
            AND _pprof.selector_match(selector, labels, NULL) IS NOT FALSE) AS kinds,
         _pprof.querier_type_of(jsonb_build_object('__name__', kinds.name, '__period__', period), '', '') AS t,
         LATERAL (SELECT (t.period_type, t.period_unit) = (wanted.period_type, wanted.period_unit)) AS w (is_wanted)
    GROUP BY kinds.name HAVING bool_or(is_wanted) ORDER BY kinds.name COLLATE "C" DESC LIMIT 1
$$;

-- The store's selector for a request's type id and selector; NULL if nothing can match.
CREATE OR REPLACE FUNCTION _pprof.querier_selector(store name, request jsonb, more_matchers text DEFAULT '')
RETURNS text
LANGUAGE sql STABLE
RETURN (SELECT '{' || _pprof.querier_type_matchers(store, type, '{' || of_data || '}')
               || of_data || more_matchers || '}'
        FROM _pprof.querier_type(request ->> 'profileTypeID') AS type,
             _pprof.querier_matchers(ARRAY[request ->> 'labelSelector'])
        WHERE _pprof.selector_match('{' || of_type || '}', _pprof.querier_type_labels(type), NULL));

-- Pyroscope's queries: which types, series and labels there are
--
-- Clients ask on every page load, so rows of profile data are read only for labels on samples.

CREATE OR REPLACE FUNCTION _pprof.some_labels(labels jsonb, names text[]) RETURNS jsonb
AS 'MODULE_PATHNAME', 'pprof_some_labels' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 10;

-- The series that may match and whose sources have data in a range, grouped by their type and by the
-- labels named (NULL for all).  "is_settled" if their samples have no say in either.
-- The planner takes every series for a group of its own, and would sort them all by their jsonb.
CREATE OR REPLACE FUNCTION _pprof.querier_groups(
    store name, of_type text, of_data text, names text[], during tstzrange)
RETURNS TABLE (
    labels jsonb, is_settled boolean, type _pprof.profile_type, series_ids bigint[], source_ids bigint[])
LANGUAGE pprof_store_sql STABLE SET enable_sort = off AS $$
    WITH judged AS (
        SELECT id, source_id, _pprof.selector_match((SELECT '{' || of_data || '}'), labels, NULL) AS matches,
               coalesce(_pprof.some_labels(labels, (SELECT names || '{__name__,__period__}'::text[]
                                                    WHERE names IS NOT NULL)), labels) AS labels
        FROM @store@.series),
    groups AS MATERIALIZED (
        SELECT j.labels, matches,
               -- A policy hides sources from readers, so for them one row of the series tells.
               coalesce(all_types, (
                   SELECT ARRAY(SELECT t.name || ':' || t.unit FROM unnest(sample_types, units) AS t (name, unit))
                   FROM (SELECT sample_types, units FROM @store@.rollups_packed WHERE series_id = j.id
                         UNION ALL SELECT sample_types, units FROM @store@.rollups_unpacked WHERE series_id = j.id
                         UNION ALL SELECT sample_types, units FROM @store@.raw_unpacked WHERE series_id = j.id
                         UNION ALL SELECT sample_types, units FROM @store@.raw_packed WHERE series_id = j.id
                         UNION ALL SELECT NULL, NULL FROM _pprof.dropped_days(store) AS days
                                   WHERE CASE WHEN days && during THEN _pprof.refuse_dropped(lower(days)) END
                         LIMIT 1) AS one_row)) AS types,
               array_agg(j.id) AS series_ids, array_agg(source_id) AS source_ids
        FROM judged j LEFT JOIN @store@.sources s ON s.id = source_id
        WHERE matches IS NOT FALSE GROUP BY 1, 2, 3),
    present AS MATERIALIZED (
        SELECT * FROM groups
        WHERE (SELECT true
               FROM (SELECT id FROM unnest(source_ids) AS id ORDER BY id DESC OFFSET 0) AS newest_first,
                    LATERAL (SELECT FROM @store@.snapshots
                             WHERE source_id = newest_first.id AND at >= lower(during) AND at < upper(during)
                             UNION ALL
                             SELECT FROM @store@.coverage
                             WHERE source_id = newest_first.id AND level IN ('hour', 'day')
                               AND bucket > lower(during) - interval '24 hours' AND bucket < upper(during)
                               AND last_at >= lower(during) AND first_at < upper(during)
                               AND (level = 'hour' OR bucket < (SELECT hourly_since FROM @store@.upkeep))
                             LIMIT 1) AS some_data
               LIMIT 1))
    SELECT labels, matches IS TRUE AND labels ?& coalesce(names, '{}'), type, series_ids, source_ids
    FROM present, unnest(types) AS spec, split_part(spec, ':', -1) AS unit,
         _pprof.querier_type_of(labels, left(spec, -length(unit) - 1), unit) AS type
    WHERE of_type = '' OR _pprof.selector_match('{' || of_type || '}', _pprof.querier_type_labels(type), NULL)
$$;

CREATE OR REPLACE FUNCTION _pprof.querier_plan(
    store name, of_data text, during tstzrange, other_labels text[], series_ids bigint[], source_ids bigint[])
RETURNS _pprof.plan
LANGUAGE plpgsql STABLE AS $$
DECLARE
    plan _pprof.plan := _pprof.make_plan(store, '{' || of_data || '}', during, NULL, other_labels);
BEGIN
    plan.series_ids := series_ids;
    plan.source_ids := source_ids;
    RETURN plan;
END
$$;

-- The combinations of some labels among the samples that a plan has of a type.
CREATE OR REPLACE FUNCTION _pprof.querier_sample_sets(
    store name, plan _pprof.plan, type _pprof.profile_type, names text[])
RETURNS SETOF jsonb
LANGUAGE plpgsql STABLE ROWS 10 AS $$
DECLARE
    shapes _pprof.shape[] := _pprof.shapes(store, plan);
    wanted _pprof.result_column := _pprof.querier_column(store, type, shapes);
BEGIN
    IF wanted.name IS NOT NULL THEN
        RETURN QUERY SELECT labels FROM _pprof.timeline(store, plan, shapes, wanted, NULL, NULL, names);
    END IF;
END
$$;

-- The distinct sets of the labels named, or for NULL of all that series have.
CREATE OR REPLACE FUNCTION _pprof.querier_label_sets(store name, request jsonb, names text[])
RETURNS SETOF jsonb
LANGUAGE plpgsql STABLE AS $$
DECLARE
    matchers record := _pprof.querier_matchers(_pprof.querier_list(request, 'matchers'));
    during tstzrange := _pprof.querier_range(store, request);
    stored text[] := CASE WHEN names IS NOT NULL THEN _pprof.querier_stored_names(names) END;
BEGIN
    RETURN QUERY
    WITH groups AS (
        SELECT * FROM _pprof.querier_groups(store, matchers.of_type, matchers.of_data, stored, during)),
    unsettled AS (
        SELECT type, array_agg(DISTINCT series_id) AS series_ids, array_agg(DISTINCT source_id) AS source_ids,
               coalesce(stored, array_agg(DISTINCT key)) AS keys
        FROM groups, unnest(series_ids, source_ids) AS s (series_id, source_id), jsonb_object_keys(labels) AS key
        WHERE NOT is_settled GROUP BY type)
    SELECT _pprof.querier_shown(labels, _pprof.querier_type_labels(type), names) FROM groups WHERE is_settled
    UNION
    SELECT _pprof.querier_shown(labels, _pprof.querier_type_labels(type), names)
    FROM unsettled,
         _pprof.querier_sample_sets(
             store, _pprof.querier_plan(store, matchers.of_data, during, NULL, series_ids, source_ids),
             type, keys) AS labels;
END
$$;

-- What the pickers list for the series of the types that match.
CREATE OR REPLACE FUNCTION _pprof.querier_picks(store name, request jsonb, wanted text[])
RETURNS TABLE (of_series boolean, labels jsonb)
LANGUAGE sql STABLE
BEGIN ATOMIC
    SELECT l.of_series, l.labels
    FROM _pprof.querier_matchers(_pprof.querier_list(request, 'matchers')),
         _pprof.querier_range(store, request) AS during,
         LATERAL (SELECT array_agg(DISTINCT series_id), array_agg(DISTINCT source_id)
                  FROM _pprof.querier_groups(store, of_type, of_data, '{}', during) AS g,
                       unnest(g.series_ids, g.source_ids) AS s (series_id, source_id)
                  HAVING count(*) > 0) AS chosen (series_ids, source_ids),
         _pprof.labels_of(store, _pprof.querier_plan(store, of_data, during, wanted, series_ids, source_ids)) AS l;
END;

CREATE OR REPLACE FUNCTION _pprof.querier_may_show(name text, request jsonb) RETURNS boolean
LANGUAGE sql IMMUTABLE
RETURN request @> '{"allowUtf8LabelNames": true}' OR name COLLATE "C" ~ '^[A-Za-z_][A-Za-z0-9_]*$';

CREATE OR REPLACE FUNCTION _pprof.querier_is_span_label(store name, label text) RETURNS boolean
LANGUAGE sql STABLE
RETURN _pprof.is_built_in_span_label(label) OR label = ANY (_pprof.span_labels(store));

CREATE OR REPLACE FUNCTION _pprof.querier_label_names(store name, request jsonb) RETURNS jsonb
LANGUAGE sql STABLE
BEGIN ATOMIC
    WITH stored AS (
        SELECT DISTINCT jsonb_object_keys(labels) AS name FROM _pprof.querier_picks(store, request, NULL))
    SELECT jsonb_build_object('names', coalesce(jsonb_agg(name ORDER BY name COLLATE "C"), '[]'))
    FROM (SELECT name FROM stored WHERE name <> '__period__' AND NOT _pprof.querier_is_span_label(store, name)
          UNION
          SELECT jsonb_object_keys(_pprof.querier_shown('{}', _pprof.querier_type_labels('(a,b,c,d,e)'), NULL))
          WHERE EXISTS (SELECT FROM stored)) AS names
    WHERE _pprof.querier_may_show(name, request);
END;

CREATE OR REPLACE FUNCTION _pprof.querier_values(store name, request jsonb, wanted text) RETURNS SETOF text
LANGUAGE plpgsql STABLE AS $$
BEGIN
    IF coalesce(wanted, '') = '' THEN
        RAISE invalid_parameter_value USING MESSAGE = 'name is required';
    ELSIF _pprof.querier_is_type_label(wanted) OR _pprof.querier_stored_name(wanted) = 'service_name' THEN
        RETURN QUERY SELECT labels ->> wanted FROM _pprof.querier_label_sets(store, request, ARRAY[wanted]) AS labels;
    ELSIF NOT _pprof.querier_is_span_label(store, wanted) THEN
        RETURN QUERY
        SELECT DISTINCT jsonb_array_elements_text(CASE WHEN of_series THEN jsonb_build_array(labels -> wanted)
                                                       ELSE labels -> wanted END)
        FROM _pprof.querier_picks(store, request, ARRAY[wanted]);
    END IF;
END
$$;

CREATE OR REPLACE FUNCTION _pprof.querier_label_values(store name, request jsonb) RETURNS jsonb
LANGUAGE sql STABLE
RETURN (SELECT jsonb_build_object('names', coalesce(jsonb_agg(value ORDER BY value COLLATE "C"), '[]'))
        FROM _pprof.querier_values(store, request, request ->> 'name') AS value WHERE value <> '');

-- Sets go in the order of their names and values, in turn.
CREATE OR REPLACE FUNCTION _pprof.querier_sort_key(labels jsonb) RETURNS text[]
LANGUAGE sql IMMUTABLE
RETURN ARRAY(SELECT unnest(ARRAY[key, value])
             FROM (SELECT * FROM jsonb_each_text(labels) ORDER BY key COLLATE "C") AS pairs);

CREATE OR REPLACE FUNCTION _pprof.querier_series(store name, request jsonb) RETURNS jsonb
LANGUAGE sql STABLE
BEGIN ATOMIC
    SELECT jsonb_build_object('labelsSet', coalesce(
        jsonb_agg(jsonb_build_object('labels', _pprof.querier_pairs(labels))
                  ORDER BY _pprof.querier_sort_key(labels) COLLATE "C"), '[]'))
    FROM (SELECT DISTINCT labels - ARRAY(SELECT name FROM jsonb_object_keys(labels) AS name
                                         WHERE NOT _pprof.querier_may_show(name, request)) AS labels
          FROM _pprof.querier_label_sets(store, request,
                                         nullif(_pprof.querier_list(request, 'labelNames'), '{}')) AS labels) AS sets;
END;

CREATE OR REPLACE FUNCTION _pprof.querier_profile_types(store name, request jsonb) RETURNS jsonb
LANGUAGE sql STABLE
RETURN (SELECT jsonb_build_object('profileTypes', coalesce(
            jsonb_agg(jsonb_build_object('ID', id, 'name', t.name, 'sampleType', t.sample_type, 'sampleUnit', t.unit,
                                         'periodType', t.period_type, 'periodUnit', t.period_unit)
                      ORDER BY id COLLATE "C"), '[]'))
        FROM _pprof.querier_values(store, request - 'matchers', '__profile_type__') AS id,
             _pprof.querier_type(id) AS t);

-- No index has all snapshots by time, so the times are those of the sources most likely to hold them.
CREATE OR REPLACE FUNCTION _pprof.querier_stats(store name) RETURNS jsonb
LANGUAGE pprof_store_sql STABLE AS $$
    WITH likely AS (
        (SELECT source_id FROM @store@.series ORDER BY id LIMIT 100)
        UNION
        (SELECT source_id FROM @store@.series ORDER BY last_seen DESC LIMIT 100)
        UNION
        SELECT c.source_id
        FROM (VALUES ('hour', false), ('hour', true), ('day', false), ('day', true)) AS k (level, rolled_up),
             LATERAL ((SELECT source_id FROM @store@.coverage
                       WHERE level = k.level AND rolled_up = k.rolled_up ORDER BY bucket LIMIT 1)
                      UNION ALL
                      (SELECT source_id FROM @store@.coverage
                       WHERE level = k.level AND rolled_up = k.rolled_up ORDER BY bucket DESC LIMIT 1)) AS c)
    SELECT jsonb_build_object('dataIngested', count(at) > 0,
                              'oldestProfileTime', coalesce(_pprof.querier_ms(min(at)), 0),
                              'newestProfileTime', coalesce(_pprof.querier_ms(max(at)), 0))
    FROM likely l, unnest('{hour,day}'::text[]) AS wanted,
         LATERAL ((SELECT at FROM @store@.snapshots WHERE source_id = l.source_id ORDER BY at LIMIT 1)
                  UNION ALL
                  (SELECT at FROM @store@.snapshots WHERE source_id = l.source_id ORDER BY at DESC LIMIT 1)
                  UNION ALL
                  (SELECT first_at FROM @store@.coverage
                   WHERE source_id = l.source_id AND level = wanted ORDER BY bucket LIMIT 1)
                  UNION ALL
                  (SELECT last_at FROM @store@.coverage
                   WHERE source_id = l.source_id AND level = wanted ORDER BY bucket DESC LIMIT 1)) AS times
$$;

-- Pyroscope's queries: time series

CREATE OR REPLACE FUNCTION _pprof.querier_step_ms(request jsonb) RETURNS numeric
LANGUAGE plpgsql IMMUTABLE AS $$
DECLARE
    step numeric := _pprof.querier_number(request, 'step');
BEGIN
    IF step NOT BETWEEN 0.001 AND 1e10 THEN
        RAISE invalid_parameter_value USING
            MESSAGE = format('step must be from 0.001 to 10000000000 seconds, not %s', step);
    END IF;
    RETURN round(step * 1000);
END
$$;

-- Rollups are spread over every step that they overlap, however little data there is.
CREATE OR REPLACE FUNCTION _pprof.querier_check_spread(stretches _pprof.stretch[], step interval) RETURNS void
LANGUAGE plpgsql STABLE AS $$
BEGIN
    IF EXISTS (SELECT FROM unnest(stretches) WHERE spread / 10000 > step AND shapes <> '{}') THEN
        RAISE invalid_parameter_value USING
            MESSAGE = format('a step of %s seconds is too short for the rollups that are left of this range',
                             trim_scale(extract(epoch FROM step))),
            HINT = 'Start the range later, or take a longer step.';
    END IF;
END
$$;

-- For each group, the steps that have rows, counted from 0, and their sums.
CREATE OR REPLACE FUNCTION _pprof.step_totals(
    store name, plan _pprof.plan, wanted _pprof.result_column, since timestamptz, group_by text[],
    step_microseconds bigint)
RETURNS TABLE (labels jsonb, steps bigint[], totals bigint[])
AS 'MODULE_PATHNAME', 'pprof_step_totals' LANGUAGE c STABLE STRICT;

-- A counter's raw rows are just added up, which spares the look at their sample types and at when each
-- source was present.  Empty where that will not do, as for an id that stands for a name with a colon.
CREATE OR REPLACE FUNCTION _pprof.querier_plain_steps(
    store name, selector text, type _pprof.profile_type, asked tstzrange, step_ms numeric, group_by text[])
RETURNS TABLE (labels jsonb, steps bigint[], totals bigint[])
LANGUAGE plpgsql STABLE AS $$
DECLARE
    shifted tstzrange := tstzrange(lower(asked) + interval '1 us', upper(asked) + interval '1 us');
BEGIN
    IF _pprof.level_left_at(store, lower(asked)) IS NULL AND NOT _pprof.is_gauge(store, type.sample_type)
       AND _pprof.unit_base(type.unit) = type.unit
       AND extract(epoch FROM upper(asked) - lower(asked)) * 1000 / step_ms < 1e9
    THEN
        RETURN QUERY SELECT * FROM _pprof.step_totals(
            store, _pprof.make_plan(store, selector, shifted, '1 us', group_by),
            (type.sample_type, type.unit, false, true), lower(shifted), group_by, (step_ms * 1000)::bigint);
    END IF;
END
$$;

-- pprof_timeline_aligned, but in the id's unit, and empty where no row has its sample type.
CREATE OR REPLACE FUNCTION _pprof.querier_steps(store name, request jsonb, group_by text[])
RETURNS TABLE (labels jsonb, times bigint[], amounts bigint[])
LANGUAGE plpgsql STABLE AS $$
DECLARE
    selector text := _pprof.querier_selector(store, request);
    type _pprof.profile_type := _pprof.querier_type(request ->> 'profileTypeID');
    span tstzrange := _pprof.querier_span(request);
    step_ms bigint := _pprof.querier_step_ms(request);
    step interval := _pprof.exact_interval(step_ms / 1000.0);
    start_ms bigint := _pprof.querier_ms(lower(span));
    asked tstzrange := tstzrange(lower(span) - step, _pprof.querier_time(
        start_ms + div(_pprof.querier_ms(upper(span)) - start_ms, step_ms) * step_ms));
    -- Before the data: older date_bin errs on the other side of its origin.
    origin timestamptz := _pprof.querier_time(start_ms % step_ms) - 2 * step;
    stretches _pprof.stretch[];
    wanted _pprof.result_column;
BEGIN
    IF selector IS NULL THEN
        RETURN;
    END IF;
    RETURN QUERY SELECT p.labels, ARRAY(SELECT start_ms + unnest(steps) * step_ms), totals
    FROM _pprof.querier_plain_steps(store, selector, type, asked, step_ms, group_by) AS p;
    IF FOUND THEN
        RETURN;
    END IF;
    stretches := _pprof.stretches(store, selector, asked, step, origin, '1 us', group_by);
    wanted := _pprof.querier_column(store, type, ARRAY(SELECT unnest(s.shapes) FROM unnest(stretches) AS s));
    IF wanted.name IS NOT NULL THEN
        PERFORM _pprof.querier_check_spread(stretches, step);
        RETURN QUERY
        SELECT t.labels, array_agg(_pprof.querier_ms(t.step_at + step) ORDER BY t.step_at),
               array_agg(t.value ORDER BY t.step_at)
        FROM _pprof.spread_timeline(store, stretches, wanted, asked, step, origin, '1 us', NULL, group_by) AS t
        GROUP BY t.labels;
    END IF;
END
$$;

-- The same by the labels that clients see, which may make one group of two.
CREATE OR REPLACE FUNCTION _pprof.querier_points(store name, request jsonb)
RETURNS TABLE (labels jsonb, times bigint[], amounts numeric[])
LANGUAGE plpgsql STABLE AS $$
DECLARE
    group_by text[] := _pprof.querier_list(request, 'groupBy');
    type_labels jsonb := _pprof.querier_type_labels(_pprof.querier_type(request ->> 'profileTypeID'));
BEGIN
    RETURN QUERY
    WITH groups AS MATERIALIZED (
        SELECT shown, s.times, s.amounts, count(*) OVER (PARTITION BY shown) AS alike
        FROM _pprof.querier_steps(store, request, _pprof.querier_stored_names(group_by)) AS s,
             _pprof.querier_shown(s.labels, type_labels, group_by) AS shown)
    SELECT shown, g.times, g.amounts::numeric[] FROM groups g WHERE alike = 1
    UNION ALL
    SELECT shown, array_agg(at ORDER BY at), array_agg(value ORDER BY at)
    FROM (SELECT shown, at, sum(value) AS value FROM groups g, unnest(g.times, g.amounts) AS p (at, value)
          WHERE alike > 1 GROUP BY 1, 2) AS added
    GROUP BY shown;
END
$$;

-- It is written as text, since jsonb would copy every point at each level around it.
CREATE OR REPLACE FUNCTION _pprof.querier_select_series(store name, request jsonb) RETURNS jsonb
LANGUAGE sql STABLE
BEGIN ATOMIC
    WITH ranked AS (
        SELECT *, row_number() OVER (ORDER BY (SELECT sum(value) FROM unnest(amounts) AS value) DESC,
                                              _pprof.querier_sort_key(labels) COLLATE "C") AS place
        FROM _pprof.querier_points(store, request))
    SELECT format('{"series": [%s]}', string_agg(format(
               '{"labels": %s, "points": [%s]}', _pprof.querier_pairs(labels, group_by),
               array_to_string(ARRAY(SELECT concat('{"value":', unnest(amounts), ',"timestamp":', unnest(times), '}')), ',')),
               ',' ORDER BY place))::jsonb
    FROM _pprof.querier_number(request, 'limit') AS most, _pprof.querier_list(request, 'groupBy') AS group_by, ranked
    WHERE most <= 0 OR place <= most;
END;

-- Pyroscope's queries: flame graphs, trees and profiles

-- The whole reply, since wrapping it would copy every number.  For render, the graph with bare levels.
CREATE OR REPLACE FUNCTION _pprof.querier_levels(
    store name, base _pprof.request, other _pprof.request, base_call_site text[], other_call_site text[],
    max_nodes integer, is_diff boolean, is_bare boolean)
RETURNS jsonb
AS 'MODULE_PATHNAME', 'pprof_querier_levels' LANGUAGE c STABLE;

CREATE OR REPLACE FUNCTION _pprof.querier_tree(
    store name, base _pprof.request, other _pprof.request, base_call_site text[], other_call_site text[],
    max_nodes integer)
RETURNS bytea
AS 'MODULE_PATHNAME', 'pprof_querier_tree' LANGUAGE c STABLE;

-- The message Profile, all in valid UTF-8.  For NULL it has the sample type, and no samples.
CREATE OR REPLACE FUNCTION _pprof.querier_file(
    profile pprof, sample_type text, unit text, period_type text, period_unit text, max_nodes integer)
RETURNS bytea
AS 'MODULE_PATHNAME', 'pprof_querier_file' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 5000;

-- See src/ops/leaf_cut.h
CREATE OR REPLACE FUNCTION _pprof.leaf_ends(profile pprof, keep_locations integer, without_line boolean)
RETURNS pprof
AS 'MODULE_PATHNAME', 'pprof_leaf_ends' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 5000;

CREATE OR REPLACE FUNCTION _pprof.querier_bytes(bytes bytea) RETURNS jsonb
LANGUAGE sql STABLE
RETURN to_jsonb(replace(encode(bytes, 'base64'), E'\n', ''));

-- A matcher for any of the ids in a field, if it has some.
CREATE OR REPLACE FUNCTION _pprof.querier_id_matcher(request jsonb, field text, label text, digits integer)
RETURNS text
LANGUAGE plpgsql STABLE AS $$
DECLARE
    ids text[] := _pprof.querier_list(request, field);
    bad text := (SELECT min(id) FROM unnest(ids) AS id WHERE id COLLATE "C" !~ format('^[0-9a-fA-F]{%s}$', digits));
BEGIN
    IF bad IS NOT NULL THEN
        RAISE invalid_parameter_value USING
            MESSAGE = format('%s has %s, which is not %s hex digits', field, to_json(left(bad, 40)), digits);
    END IF;
    RETURN CASE WHEN ids = '{}' THEN '' ELSE _pprof.matcher(label, '=~', '(?i)' || array_to_string(ids, '|')) END;
END
$$;

-- What to add up for a request; NULL if there is nothing.
CREATE OR REPLACE FUNCTION _pprof.querier_request(store name, request jsonb) RETURNS _pprof.request
LANGUAGE plpgsql STABLE AS $$
DECLARE
    selector text := _pprof.querier_selector(
        store, request, _pprof.querier_id_matcher(request, 'spanSelector', 'span_id', 16)
                        || _pprof.querier_id_matcher(request, 'traceIdSelector', 'trace_id', 32));
    during tstzrange := _pprof.querier_range(store, request);
    plan _pprof.plan;
    shapes _pprof.shape[];
    wanted _pprof.result_column;
BEGIN
    IF _pprof.querier_list(request, 'profileIdSelector') <> '{}' THEN
        RAISE feature_not_supported USING MESSAGE = 'profileIdSelector is not supported';
    ELSIF selector IS NULL THEN
        RETURN NULL;
    END IF;
    plan := _pprof.make_plan(store, selector, during);
    shapes := _pprof.shapes(store, plan);
    wanted := _pprof.querier_column(store, _pprof.querier_type(request ->> 'profileTypeID'), shapes);
    RETURN CASE WHEN wanted.name IS NOT NULL THEN _pprof.request_for(store, plan, shapes, ARRAY[wanted], true) END;
END
$$;

CREATE OR REPLACE FUNCTION _pprof.querier_go_pgo(request jsonb) RETURNS jsonb
LANGUAGE sql IMMUTABLE
RETURN nullif(request #> '{stackTraceSelector,goPgo}', 'null');

CREATE OR REPLACE FUNCTION _pprof.querier_call_site(request jsonb) RETURNS text[]
LANGUAGE sql IMMUTABLE
RETURN ARRAY(SELECT coalesce(frame ->> 'name', '')
             FROM jsonb_array_elements(nullif(request #> '{stackTraceSelector,callSite}', 'null')) AS frame
             WHERE _pprof.querier_go_pgo(request) IS NULL);

CREATE OR REPLACE FUNCTION _pprof.querier_graph_size(request jsonb) RETURNS integer
LANGUAGE sql IMMUTABLE
RETURN _pprof.querier_max_nodes(_pprof.querier_number(request, 'maxNodes'), 8192);

CREATE OR REPLACE FUNCTION _pprof.querier_flamegraph(store name, request jsonb, is_bare boolean)
RETURNS jsonb
LANGUAGE sql STABLE
RETURN _pprof.querier_levels(store, _pprof.querier_request(store, request), NULL, _pprof.querier_call_site(request),
                             NULL, _pprof.querier_graph_size(request), false, is_bare);

CREATE OR REPLACE FUNCTION _pprof.querier_diff(store name, base jsonb, other jsonb, is_bare boolean)
RETURNS jsonb
LANGUAGE sql STABLE
RETURN _pprof.querier_levels(
    store, _pprof.querier_request(store, base), _pprof.querier_request(store, other),
    _pprof.querier_call_site(base), _pprof.querier_call_site(other),
    _pprof.querier_max_nodes(greatest(_pprof.querier_number(base, 'maxNodes'),
                                      _pprof.querier_number(other, 'maxNodes')), 8192), true, is_bare);

CREATE OR REPLACE FUNCTION _pprof.querier_profile(store name, request jsonb) RETURNS jsonb
LANGUAGE plpgsql STABLE AS $$
DECLARE
    type _pprof.profile_type := _pprof.querier_type(request ->> 'profileTypeID');
    summed _pprof.request := _pprof.querier_request(store, request);
    call_site text[] := _pprof.querier_call_site(request);
    go_pgo jsonb := _pprof.querier_go_pgo(request);
    max_nodes integer := _pprof.querier_max_nodes(_pprof.querier_number(request, 'maxNodes'), NULL);
    profile @extschema@.pprof;
BEGIN
    IF summed.by_names THEN
        summed.by_names := false;
        summed.keep_labels := '{}';
        summed.since := lower(_pprof.querier_span(request));
        summed.until := upper(_pprof.querier_span(request));
        IF summed.until > '2262-01-01' THEN
            summed.since := NULL; -- a profile's nanoseconds end there
        END IF;
        profile := (_pprof.sum_that_fits(store, summed)).profile;
    END IF;
    IF go_pgo IS NOT NULL THEN
        profile := _pprof.leaf_ends(profile, least(_pprof.querier_number(go_pgo, 'keepLocations'), 1e9)::integer,
                                    go_pgo @> '{"aggregateCallees": true}');
        max_nodes := NULL;
    ELSIF call_site <> '{}' THEN
        profile := @extschema@.pprof_select(profile, call_site);
    END IF;
    RETURN _pprof.querier_bytes(
        _pprof.querier_file(profile, type.sample_type, type.unit, type.period_type, type.period_unit, max_nodes));
END
$$;

CREATE OR REPLACE FUNCTION _pprof.querier_stacktraces(store name, request jsonb) RETURNS jsonb
LANGUAGE plpgsql STABLE AS $$
BEGIN
    CASE coalesce(request ->> 'format', '0')
    WHEN '0', 'PROFILE_FORMAT_UNSPECIFIED', '1', 'PROFILE_FORMAT_FLAMEGRAPH' THEN
        RETURN _pprof.querier_flamegraph(store, request, false);
    WHEN '2', 'PROFILE_FORMAT_TREE' THEN
        RETURN jsonb_build_object('tree', _pprof.querier_bytes(_pprof.querier_tree(
            store, _pprof.querier_request(store, request), NULL, _pprof.querier_call_site(request), NULL,
            _pprof.querier_graph_size(request))));
    WHEN '3', 'PROFILE_FORMAT_DOT' THEN
        RAISE feature_not_supported USING MESSAGE = 'the format DOT is not supported';
    WHEN '4', 'PROFILE_FORMAT_PPROF' THEN
        RETURN jsonb_build_object('pprof', jsonb_build_object('profile', _pprof.querier_profile(store, request)));
    ELSE
        RAISE invalid_parameter_value USING
            MESSAGE = format('unknown format %s', to_json(left(request ->> 'format', 40)));
    END CASE;
END
$$;

-- Its reply has no field for a profile.
CREATE OR REPLACE FUNCTION _pprof.querier_span_profile(store name, request jsonb) RETURNS jsonb
LANGUAGE sql STABLE
RETURN _pprof.querier_stacktraces(
    store, CASE WHEN request ->> 'format' IN ('4', 'PROFILE_FORMAT_PPROF') THEN request - 'format' ELSE request END);

-- Pyroscope's queries: the older GET routes, and the function that answers every method

-- A URL's parameters as a SelectMergeStacktraces request.  The type id stands in the place of __name__.
CREATE OR REPLACE FUNCTION _pprof.render_request(parameters jsonb, query text, since text, until text)
RETURNS jsonb
LANGUAGE plpgsql STABLE AS $$
DECLARE
    id text;
    matchers text;
BEGIN
    SELECT min(value) FILTER (WHERE is_id), string_agg(_pprof.matcher(name, operator, value), '') FILTER (WHERE NOT is_id)
    INTO id, matchers
    FROM _pprof.selector_matchers(nullif(parameters ->> query, '')),
         LATERAL (SELECT name = '__name__' AND operator = '=') AS t (is_id);
    IF id IS NULL THEN
        RAISE invalid_parameter_value USING
            MESSAGE = format('%s must start with a profile type id', query),
            HINT = 'A query looks like process_cpu:cpu:nanoseconds:cpu:nanoseconds{service_name="api"}.';
    END IF;
    RETURN jsonb_build_object(
        'profileTypeID', id, 'labelSelector', '{' || matchers || '}',
        'start', _pprof.querier_ms(_pprof.pyroscope_time(parameters ->> since, now())),
        'end', _pprof.querier_ms(_pprof.pyroscope_time(parameters ->> until, now())),
        'maxNodes', coalesce(nullif(_pprof.querier_number(parameters, 'maxNodes'), 0),
                             _pprof.querier_number(parameters, 'max-nodes')));
END
$$;

-- The round number of seconds that comes nearest to 1,500 steps.
CREATE OR REPLACE FUNCTION _pprof.render_step(span tstzrange) RETURNS bigint
LANGUAGE sql IMMUTABLE
RETURN (SELECT step
        FROM unnest('{15, 20, 30, 60, 120, 300, 600, 900, 1200, 1800, 3600, 7200, 10800, 21600, 43200, 86400,
                      604800, 2592000, 31536000}'::bigint[]) AS step
        ORDER BY abs(step - extract(epoch FROM upper(span) - lower(span)) / 1500), step LIMIT 1);

-- A value for every step from the round time before the start, and so none for the last point.
CREATE OR REPLACE FUNCTION _pprof.render_timeline(span tstzrange, step bigint, times bigint[], amounts numeric[])
RETURNS jsonb
LANGUAGE sql STABLE
RETURN jsonb_build_object(
    'startTime', _pprof.querier_ms(lower(span)) / 1000 / step * step, 'durationDelta', step,
    'samples', ARRAY(
        SELECT greatest(sum(value), 0)
        FROM generate_series(_pprof.querier_ms(lower(span)) / 1000 / step,
                             _pprof.querier_ms(upper(span)) / 1000 / step - 1) AS place
             LEFT JOIN unnest(times, amounts) AS p (at, value) ON at / 1000 / step = place
        GROUP BY place ORDER BY place));

CREATE OR REPLACE FUNCTION _pprof.render_timelines(store name, request jsonb, label text) RETURNS jsonb
LANGUAGE plpgsql STABLE AS $$
DECLARE
    span tstzrange := _pprof.querier_span(request);
    step bigint := _pprof.render_step(span);
BEGIN
    RETURN (
        WITH points AS (
            SELECT labels, unnest(times) AS at, unnest(amounts) AS value FROM _pprof.querier_points(
                store, request || jsonb_build_object('step', step, 'groupBy', array_remove(ARRAY[label], NULL)))),
        groups AS (
            SELECT coalesce(labels ->> label, '*') AS name,
                   _pprof.render_timeline(span, step, array_agg(at), array_agg(value)) AS timeline
            FROM points WHERE label IS NOT NULL GROUP BY 1)
        SELECT jsonb_build_object('timeline', _pprof.render_timeline(span, step, array_agg(at), array_agg(value)),
                                  'groups', (SELECT jsonb_object_agg(name, timeline) FROM groups))
        FROM points);
END
$$;

CREATE OR REPLACE FUNCTION _pprof.render_reply(graph jsonb, type _pprof.profile_type, more jsonb) RETURNS jsonb
LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN more || jsonb_build_object(
        'version', 1,
        'flamebearer', jsonb_build_object('names', graph -> 'names', 'levels', graph -> 'levels',
                                          'numTicks', graph -> 'total', 'maxSelf', graph -> 'maxSelf'),
        'metadata', jsonb_build_object(
            'format', CASE WHEN graph ? 'leftTicks' THEN 'double' ELSE 'single' END,
            'spyName', '', 'name', type.sample_type,
            'sampleRate', CASE type.sample_type WHEN 'cpu' THEN 1000000000 ELSE 100 END,
            'units', CASE WHEN type.sample_type = 'cpu' THEN 'samples'
                          WHEN type.sample_type IN ('samples', 'goroutine', 'alloc_objects', 'inuse_objects')
                          THEN 'objects' ELSE type.unit END));
END
$$;

CREATE OR REPLACE FUNCTION _pprof.render(store name, parameters jsonb) RETURNS jsonb
LANGUAGE plpgsql STABLE AS $$
DECLARE
    request jsonb := _pprof.render_request(parameters, 'query', 'from', 'until');
BEGIN
    IF parameters ->> 'format' = 'dot' THEN
        RAISE feature_not_supported USING MESSAGE = 'the format DOT is not supported';
    END IF;
    RETURN _pprof.render_reply(_pprof.querier_flamegraph(store, request, true),
                               _pprof.querier_type(request ->> 'profileTypeID'),
                               _pprof.render_timelines(store, request, nullif(parameters ->> 'groupBy', '')));
END
$$;

CREATE OR REPLACE FUNCTION _pprof.render_diff(store name, parameters jsonb) RETURNS jsonb
LANGUAGE plpgsql STABLE AS $$
DECLARE
    base jsonb := _pprof.render_request(parameters, 'leftQuery', 'leftFrom', 'leftUntil');
    other jsonb := _pprof.render_request(parameters, 'rightQuery', 'rightFrom', 'rightUntil');
    type _pprof.profile_type := _pprof.querier_type(base ->> 'profileTypeID');
    graph jsonb;
BEGIN
    IF type <> _pprof.querier_type(other ->> 'profileTypeID') THEN
        RAISE invalid_parameter_value USING MESSAGE = 'leftQuery and rightQuery must be of one profile type';
    END IF;
    graph := _pprof.querier_diff(store, base, other, true);
    RETURN _pprof.render_reply(graph, type, jsonb_build_object(
        'timeline', NULL, 'groups', NULL, 'leftTicks', graph -> 'leftTicks', 'rightTicks', graph -> 'rightTicks'));
END
$$;

CREATE OR REPLACE FUNCTION pprof_pyroscope_query(
    method text, request jsonb DEFAULT '{}', store name DEFAULT 'profiles')
RETURNS jsonb
LANGUAGE plpgsql STABLE COST 500000 SET search_path = pg_catalog, pg_temp SET jit = off AS $$
BEGIN
    PERFORM _pprof.enter(store);
    IF jsonb_typeof(request) IS DISTINCT FROM 'object' THEN
        RAISE invalid_parameter_value USING MESSAGE = 'request must be a JSON object';
    END IF;
    CASE method
    WHEN 'GetProfileStats' THEN RETURN _pprof.querier_stats(store);
    WHEN 'ProfileTypes' THEN RETURN _pprof.querier_profile_types(store, request);
    WHEN 'LabelNames' THEN RETURN _pprof.querier_label_names(store, request);
    WHEN 'LabelValues' THEN RETURN _pprof.querier_label_values(store, request);
    WHEN 'Series' THEN RETURN _pprof.querier_series(store, request);
    WHEN 'SelectSeries' THEN RETURN _pprof.querier_select_series(store, request);
    WHEN 'SelectMergeStacktraces' THEN RETURN _pprof.querier_stacktraces(store, request);
    WHEN 'SelectMergeSpanProfile' THEN RETURN _pprof.querier_span_profile(store, request);
    WHEN 'SelectMergeProfile' THEN RETURN _pprof.querier_profile(store, request);
    WHEN 'Diff' THEN RETURN _pprof.querier_diff(store, request -> 'left', request -> 'right', false);
    WHEN 'render' THEN RETURN _pprof.render(store, request);
    WHEN 'render-diff' THEN RETURN _pprof.render_diff(store, request);
    WHEN 'AnalyzeQuery', 'SelectHeatmap' THEN
        RAISE feature_not_supported USING MESSAGE = format('the method %s is not supported', method);
    ELSE
        RAISE invalid_parameter_value USING
            MESSAGE = format('unknown method %s', coalesce(to_json(left(method, 40)), 'null')),
            HINT = 'Name a method of Pyroscope''s QuerierService, such as SelectSeries, or render or render-diff.';
    END CASE;
END
$$;
COMMENT ON FUNCTION pprof_pyroscope_query(text, jsonb, name) IS 'answers a call of Pyroscope''s query API';

-- A store of version 1, as release 1.0 made it, but for its views.  This must never change.

CREATE OR REPLACE FUNCTION _pprof.make_version_1(new_store name) RETURNS void
LANGUAGE pprof_store_sql AS $$
    CREATE TABLE @store@.settings (
        split_labels text[] NOT NULL DEFAULT '{}'
            CHECK (array_position(split_labels, NULL) IS NULL),
        rules jsonb NOT NULL DEFAULT '[]' CHECK (@extschema@._pprof_rules_are_valid(rules)),
        raw_retention interval DEFAULT '14 days' CHECK (raw_retention >= '0'),
        hourly_retention interval DEFAULT '90 days',
        daily_retention interval,
        hourly_granularity text CHECK (hourly_granularity IN ('functions', 'lines', 'files')),
        hourly_keep_labels text[] NOT NULL DEFAULT '{}',
        hourly_max_nodes integer CHECK (hourly_max_nodes > 0),
        daily_granularity text CHECK (daily_granularity IN ('functions', 'lines', 'files')),
        daily_keep_labels text[] NOT NULL DEFAULT '{}',
        daily_max_nodes integer CHECK (daily_max_nodes > 0),
        max_labels integer NOT NULL DEFAULT 30,
        max_label_name_length integer NOT NULL DEFAULT 256,
        max_label_value_length integer NOT NULL DEFAULT 2048,
        max_series integer NOT NULL DEFAULT 10000,
        schedule text NOT NULL DEFAULT '* * * * *',
        only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
        CONSTRAINT hourly_rollups_outlast_raw_rows
            CHECK (hourly_retention IS NULL OR (hourly_retention >= raw_retention) IS TRUE),
        CONSTRAINT daily_rollups_outlast_hourly_ones
            CHECK (daily_retention IS NULL OR (daily_retention >= hourly_retention) IS TRUE));

    -- Before a level's horizon, its rows may have gone once they were rolled up.
    CREATE TABLE @store@.upkeep (
        version integer PRIMARY KEY,
        raw_since timestamptz NOT NULL DEFAULT '-infinity',
        hourly_since timestamptz NOT NULL DEFAULT '-infinity',
        daily_since timestamptz NOT NULL DEFAULT '-infinity',
        maintained_at timestamptz,
        last_problem text,
        last_problem_at timestamptz);

    CREATE TABLE @store@.sources (
        id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
        labels jsonb NOT NULL,
        labels_key bytea NOT NULL UNIQUE,
        writer name NOT NULL DEFAULT current_user,
        -- What keeps its profiles mergeable; the types are name:unit.
        kind text NOT NULL,
        all_types text[] NOT NULL,
        shared_types text[] NOT NULL,
        -- For cumulative profiles: the last snapshot, and the earlier samples that it omits.
        baseline @extschema@.pprof,
        omitted @extschema@.pprof,
        baseline_at timestamptz,
        baseline_arrived_at timestamptz,
        restarts bigint NOT NULL DEFAULT 0);

    CREATE TABLE @store@.series (
        id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
        source_id bigint NOT NULL REFERENCES @store@.sources,
        labels jsonb NOT NULL,
        labels_key bytea NOT NULL,
        last_seen timestamptz NOT NULL DEFAULT now(),
        UNIQUE (source_id, labels_key));

    -- One row for each profile ingested, however it was split.
    CREATE TABLE @store@.snapshots (
        id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
        source_id bigint NOT NULL,
        at timestamptz NOT NULL,
        digest bytea NOT NULL,
        seconds float8 NOT NULL,
        arrived_at timestamptz NOT NULL DEFAULT now(),
        rolled_up boolean NOT NULL DEFAULT false,
        discarded_profiles bigint NOT NULL,
        discarded_samples bigint NOT NULL,
        discarded_bytes bigint NOT NULL,
        UNIQUE (source_id, at, digest));
    CREATE INDEX ON @store@.snapshots (source_id, at) WHERE NOT rolled_up;
    CREATE INDEX ON @store@.snapshots (arrived_at) WHERE rolled_up;

    -- The snapshots of a bucket, summed.  An hour is rolled up once its day holds it.
    CREATE TABLE @store@.coverage (
        source_id bigint,
        level text CHECK (level IN ('hour', 'day')),
        bucket timestamptz,
        snapshots bigint NOT NULL,
        seconds float8 NOT NULL,
        first_at timestamptz NOT NULL,
        last_at timestamptz NOT NULL,
        rolled_up boolean NOT NULL,
        PRIMARY KEY (source_id, level, bucket));
    CREATE INDEX ON @store@.coverage (level, rolled_up, bucket);

    CREATE TABLE @store@.raw (
        snapshot_id bigint,
        series_id bigint,
        at timestamptz,
        sample_types text[] NOT NULL,
        units text[] NOT NULL,
        totals bigint[] NOT NULL,
        default_column integer NOT NULL,
        sample_labels jsonb NOT NULL,
        profile @extschema@.pprof NOT NULL,
        PRIMARY KEY (snapshot_id, series_id, at)) PARTITION BY RANGE (at);
    CREATE INDEX ON @store@.raw (series_id, at);
    CREATE TABLE @store@.raw_default PARTITION OF @store@.raw DEFAULT;
    CREATE INDEX ON @store@.raw_default (at);

    -- Gauges are summed here like any column; a query divides them.
    CREATE TABLE @store@.rollups (
        series_id bigint,
        level text CHECK (level IN ('hour', 'day')),
        bucket timestamptz,
        sample_types text[] NOT NULL,
        units text[] NOT NULL,
        totals bigint[] NOT NULL,
        default_column integer NOT NULL,
        sample_labels jsonb NOT NULL,
        lost_labels text[] NOT NULL,
        profile @extschema@.pprof NOT NULL,
        PRIMARY KEY (series_id, level, bucket));

    -- These let every row through until the user puts a policy on series.  A baseline holds the
    -- samples of all a source's series, so no one series can open it.
    CREATE POLICY own_source ON @store@.sources
        USING (NOT row_security_active('@store@.series'::regclass) OR writer = current_user);
    CREATE POLICY visible_series ON @store@.raw USING (series_id IN (SELECT id FROM @store@.series));
    CREATE POLICY visible_series ON @store@.rollups USING (series_id IN (SELECT id FROM @store@.series));
    CREATE POLICY visible_series ON @store@.snapshots FOR SELECT
        USING (source_id IN (SELECT source_id FROM @store@.series));
    CREATE POLICY own_source ON @store@.snapshots USING (source_id IN (SELECT id FROM @store@.sources));
    CREATE POLICY visible_series ON @store@.coverage FOR SELECT
        USING (source_id IN (SELECT source_id FROM @store@.series));
    CREATE POLICY own_source ON @store@.coverage USING (source_id IN (SELECT id FROM @store@.sources));
    ALTER TABLE @store@.sources ENABLE ROW LEVEL SECURITY;
    ALTER TABLE @store@.raw ENABLE ROW LEVEL SECURITY;
    ALTER TABLE @store@.rollups ENABLE ROW LEVEL SECURITY;
    ALTER TABLE @store@.snapshots ENABLE ROW LEVEL SECURITY;
    ALTER TABLE @store@.coverage ENABLE ROW LEVEL SECURITY;
$$;

-- Apart, since a function's statements are all parsed before the first one runs.
CREATE OR REPLACE FUNCTION _pprof.fill_version_1(store name) RETURNS void
LANGUAGE pprof_store_sql AS $$
    INSERT INTO @store@.settings DEFAULT VALUES;
    INSERT INTO @store@.upkeep (version) VALUES (1);
    SELECT _pprof.seal_partition('@store@.raw_default');
$$;

-- From a store of version 1 to version 2.  Nothing here reads or rewrites a large table.

CREATE OR REPLACE FUNCTION _pprof.make_version_2(store name) RETURNS void
LANGUAGE pprof_store_sql AS $$
    UPDATE @store@.upkeep SET version = 2;

    ALTER TABLE @store@.settings
        ADD gauge_types text[] NOT NULL DEFAULT '{}' CHECK (array_position(gauge_types, NULL) IS NULL),
        ADD span_labels text[] NOT NULL DEFAULT '{}' CHECK (array_position(span_labels, NULL) IS NULL);

    -- Room for a fleet that pushes, and for OpenTelemetry's resources.
    ALTER TABLE @store@.settings ALTER max_series SET DEFAULT 100000, ALTER max_labels SET DEFAULT 64;
    UPDATE @store@.settings SET max_series = coalesce(nullif(max_series, 10000), 100000),
                                max_labels = coalesce(nullif(max_labels, 30), 64);

    -- See store/22_series.sql.  It starts above any limit, so the first new series counts them.
    CREATE SEQUENCE @store@.live_series_bound MINVALUE 0 START 2147483648
    OWNED BY @store@.series.last_seen;

    -- For the view health.
    ALTER TABLE @store@.sources
        ADD misdated bigint NOT NULL DEFAULT 0,
        ADD without_cpu_time bigint NOT NULL DEFAULT 0;

    -- See 24_baselines.sql.  The entries are compressed already.
    CREATE TABLE @store@.baselines (
        source_id bigint, place integer, entry bytea NOT NULL, PRIMARY KEY (source_id, place));
    ALTER TABLE @store@.baselines ALTER entry SET STORAGE external, ENABLE ROW LEVEL SECURITY;
    CREATE POLICY own_source ON @store@.baselines USING (source_id IN (SELECT id FROM @store@.sources));

    -- A delta that the store took stands for the time before it.
    ALTER TABLE @store@.snapshots ADD is_delta boolean NOT NULL DEFAULT false;

    -- A bucket that 1.0 made has no span and no runs.  "untimed" snapshots had no duration.
    ALTER TABLE @store@.coverage
        ADD untimed bigint NOT NULL DEFAULT 0,
        ADD span tstzrange,
        ADD is_delta boolean NOT NULL DEFAULT false,
        ADD runs _pprof.run[];

    -- Joint sources: see store/56_forgetting.sql.
    ALTER TABLE @store@.settings
        ADD hourly_forget_labels text[] NOT NULL DEFAULT '{}'
            CHECK (array_position(hourly_forget_labels, NULL) IS NULL
                   AND '__name__' <> ALL (hourly_forget_labels)),
        ADD daily_forget_labels text[] NOT NULL DEFAULT '{}'
            CHECK (array_position(daily_forget_labels, NULL) IS NULL
                   AND '__name__' <> ALL (daily_forget_labels));
    ALTER TABLE @store@.sources ADD forgotten_labels text[], ADD last_folded_at timestamptz;
    CREATE INDEX ON @store@.sources (id) WHERE forgotten_labels IS NOT NULL;
    ALTER TABLE @store@.series ADD is_joint boolean NOT NULL DEFAULT false;
    ALTER TABLE @store@.coverage ADD weight float8, ADD too_sparse_for text;
    CREATE POLICY no_joint_series ON @store@.series AS RESTRICTIVE USING (NOT is_joint);
    CREATE TRIGGER keep_folded_gauges BEFORE UPDATE OF gauge_types ON @store@.settings
    FOR EACH ROW EXECUTE FUNCTION _pprof.keep_folded_gauges();

    -- Views take these names.
    ALTER TABLE @store@.raw RENAME TO raw_unpacked;
    ALTER TABLE @store@.rollups RENAME TO rollups_unpacked;

    -- "bytes" is the memory that it takes.  Maintenance looks at one that has lost rows.
    -- "Leftovers" are what only rows used that have been replaced since.
    CREATE TABLE @store@.dictionaries (
        id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
        group_key bytea NOT NULL,
        level text NOT NULL,
        day timestamptz NOT NULL,
        hours timestamptz[] NOT NULL,
        generation integer NOT NULL DEFAULT 0,
        bytes bigint NOT NULL DEFAULT 0,
        is_sealed boolean NOT NULL DEFAULT false,
        has_lost_rows boolean NOT NULL DEFAULT false,
        has_leftovers boolean NOT NULL DEFAULT false,
        needs_scrub boolean NOT NULL DEFAULT false);
    CREATE INDEX ON @store@.dictionaries (day, level, group_key);
    CREATE INDEX ON @store@.dictionaries (id) WHERE has_lost_rows;

    CREATE TABLE @store@.dictionary_parts (
        dictionary_id bigint REFERENCES @store@.dictionaries ON DELETE CASCADE,
        generation integer,
        labels _pprof.packed NOT NULL,
        names _pprof.packed NOT NULL,
        stacks _pprof.packed NOT NULL,
        PRIMARY KEY (dictionary_id, generation));

    -- A query reads the samples of every row, so they stay beside it, while TOAST takes the details.
    CREATE TABLE @store@.raw_packed (
        snapshot_id bigint,
        series_id bigint,
        at timestamptz,
        dictionary_id bigint NOT NULL,
        default_column integer NOT NULL,
        sample_types text[] NOT NULL,
        units text[] NOT NULL,
        totals bigint[] NOT NULL,
        samples _pprof.packed NOT NULL,
        details _pprof.packed,
        PRIMARY KEY (series_id, at, snapshot_id)) PARTITION BY RANGE (at);
    ALTER TABLE @store@.raw_packed
        ALTER sample_types SET STORAGE main, ALTER units SET STORAGE main,
        ALTER totals SET STORAGE main, ALTER samples SET STORAGE main;
    CREATE INDEX ON @store@.raw_packed (dictionary_id);

    CREATE TABLE @store@.rollups_packed (
        series_id bigint,
        bucket timestamptz,
        dictionary_id bigint NOT NULL,
        default_column integer NOT NULL,
        level text,
        sample_types text[] NOT NULL,
        units text[] NOT NULL,
        totals bigint[] NOT NULL,
        lost_labels text[] NOT NULL,
        samples _pprof.packed NOT NULL,
        details _pprof.packed,
        PRIMARY KEY (series_id, level, bucket));
    CREATE INDEX ON @store@.rollups_packed (dictionary_id);

    -- See store/46_symbols.sql.  Their names may be those of a hidden series.
    CREATE TABLE @store@.symbols (
        build_id text,
        stretch integer,
        file text NOT NULL,
        start bigint NOT NULL,
        "limit" bigint NOT NULL,
        has_lines boolean NOT NULL,
        symbols @extschema@.pprof NOT NULL,
        added_by name NOT NULL,
        added_at timestamptz NOT NULL,
        PRIMARY KEY (build_id, stretch));
    ALTER TABLE @store@.symbols ENABLE ROW LEVEL SECURITY;
    CREATE POLICY no_policy ON @store@.symbols USING (NOT row_security_active('@store@.series'::regclass));

    -- A dictionary has the names of many series, so no role under a policy may read one.
    CREATE POLICY no_policy ON @store@.dictionaries
        USING (NOT row_security_active('@store@.series'::regclass));
    CREATE POLICY no_policy ON @store@.dictionary_parts
        USING (NOT row_security_active('@store@.series'::regclass));
    -- Nor may it write a row that refers to one, even after a GRANT ON ALL TABLES.
    CREATE POLICY visible_series ON @store@.raw_packed
        USING (series_id IN (SELECT id FROM @store@.series))
        WITH CHECK (NOT row_security_active('@store@.series'::regclass));
    CREATE POLICY visible_series ON @store@.rollups_packed
        USING (series_id IN (SELECT id FROM @store@.series))
        WITH CHECK (NOT row_security_active('@store@.series'::regclass));
    ALTER TABLE @store@.dictionaries ENABLE ROW LEVEL SECURITY;
    ALTER TABLE @store@.dictionary_parts ENABLE ROW LEVEL SECURITY;
    ALTER TABLE @store@.raw_packed ENABLE ROW LEVEL SECURITY;
    ALTER TABLE @store@.rollups_packed ENABLE ROW LEVEL SECURITY;
$$;

-- Whoever could write a packed row could read any dictionary through it, so nobody is let to.
CREATE OR REPLACE FUNCTION _pprof.grant_version_2(store name) RETURNS void
LANGUAGE pprof_store_sql AS $$
    SELECT _pprof.copy_grants(store, 'raw_unpacked', 'raw'),
           _pprof.copy_grants(store, 'rollups_unpacked', 'rollups'),
           _pprof.copy_grants(store, 'sources', 'baselines', '{SELECT, DELETE}'),
           _pprof.copy_grants(store, 'raw_unpacked', '_raw', '{SELECT}'),
           _pprof.copy_grants(store, 'snapshots', '_pieces', '{SELECT}'),
           _pprof.copy_grants(store, 'raw_unpacked', 'raw_packed', '{SELECT, DELETE}'),
           _pprof.copy_grants(store, 'rollups_unpacked', 'rollups_packed', '{SELECT, DELETE}'),
           _pprof.copy_grants(store, 'raw_unpacked', 'dictionaries', '{SELECT}'),
           _pprof.copy_grants(store, 'raw_unpacked', 'dictionary_parts', '{SELECT}'),
           _pprof.copy_grants(store, 'raw_unpacked', 'symbols', '{SELECT}'),
           _pprof.copy_grants(store, 'raw_unpacked', 'missing_symbols', '{SELECT}');
    SELECT _pprof.grant_to_deleters(store);
$$;

-- Today's views of a store.  A view may gain columns at its end, and must keep all others.

CREATE OR REPLACE FUNCTION _pprof.make_views(store name) RETURNS void
LANGUAGE pprof_store_sql AS $$
    -- A row is unpacked above the union, so that this comes after any join, sort and limit.
    CREATE OR REPLACE VIEW @store@._raw WITH (security_invoker) AS
    SELECT snapshot_id, series_id, at, sample_types, units, totals, default_column,
           coalesce(sample_labels, _pprof.unpack_labels(
               (SELECT _pprof.store_of('@store@.series')), 'raw', series_id, snapshot_id, at,
               (SELECT span_labels FROM @store@.settings))) AS sample_labels,
           coalesce(profile, _pprof.unpack(
               (SELECT _pprof.store_of('@store@.series')), 'raw', series_id, snapshot_id, at)) AS profile,
           bytes
    FROM (SELECT snapshot_id, series_id, at, sample_types, units, totals, default_column,
                 sample_labels, profile, pg_column_size(profile) AS bytes
          FROM @store@.raw_unpacked
          UNION ALL
          SELECT snapshot_id, series_id, at, sample_types, units, totals, default_column,
                 NULL AS sample_labels, NULL AS profile,
                 pg_column_size(samples) + coalesce(pg_column_size(details), 0) AS bytes
          FROM @store@.raw_packed) AS r;

    CREATE OR REPLACE VIEW @store@.raw WITH (security_invoker) AS
    SELECT snapshot_id, series_id, at, sample_types, units, totals, default_column, sample_labels,
           profile
    FROM @store@._raw;

    CREATE OR REPLACE VIEW @store@.rollups WITH (security_invoker) AS
    SELECT series_id, level, bucket, sample_types, units, totals, default_column,
           coalesce(sample_labels, _pprof.unpack_labels(
               (SELECT _pprof.store_of('@store@.series')), level, series_id, 0, bucket, '{}'))
               AS sample_labels,
           lost_labels,
           coalesce(profile, _pprof.unpack(
               (SELECT _pprof.store_of('@store@.series')), level, series_id, 0, bucket)) AS profile
    FROM (SELECT series_id, level, bucket, sample_types, units, totals, default_column,
                 sample_labels, lost_labels, profile
          FROM @store@.rollups_unpacked
          UNION ALL
          SELECT series_id, level, bucket, sample_types, units, totals, default_column,
                 NULL AS sample_labels, lost_labels, NULL AS profile
          FROM @store@.rollups_packed) AS r;

    CREATE OR REPLACE TRIGGER write_through INSTEAD OF INSERT OR UPDATE OR DELETE ON @store@.raw
    FOR EACH ROW EXECUTE FUNCTION _pprof.write_through();
    CREATE OR REPLACE TRIGGER write_through INSTEAD OF INSERT OR UPDATE OR DELETE ON @store@.rollups
    FOR EACH ROW EXECUTE FUNCTION _pprof.write_through();

    -- Snapshots and buckets alike.  1.0 took a source to be there in every minute of a bucket,
    -- from its first snapshot to its last.
    CREATE OR REPLACE VIEW @store@._pieces WITH (security_invoker) AS
    SELECT source_id, 'raw'::text AS level, id AS snapshot_id, at, rolled_up, 1::bigint AS snapshots,
           (seconds = 0 AND NOT is_delta)::integer::bigint AS untimed, seconds,
           CASE WHEN is_delta THEN at - make_interval(secs => seconds) ELSE at END AS starts_at,
           CASE WHEN is_delta THEN at ELSE at + make_interval(secs => seconds) END AS ends_at,
           is_delta, ARRAY[(at, at, 1)::_pprof.run] AS runs, 1::float8 AS weight
    FROM @store@.snapshots
    UNION ALL
    SELECT source_id, level, NULL, bucket, rolled_up, snapshots, untimed, seconds,
           coalesce(lower(span), first_at),
           coalesce(upper(span), last_at + make_interval(secs => seconds / snapshots)), is_delta,
           coalesce(runs, ARRAY[(first_at, last_at, greatest(
               snapshots, 1 + ceil(extract(epoch FROM last_at - first_at) / 60)))::_pprof.run]),
           coalesce(weight, snapshots)
    FROM @store@.coverage;

    CREATE OR REPLACE VIEW @store@.services WITH (security_invoker) AS
    SELECT labels ->> 'service_name' AS service_name, labels ->> '__name__' AS type,
           count(*) AS series, count(DISTINCT source_id) AS sources, max(last_seen) AS last_seen
    FROM @store@.series
    GROUP BY 1, 2;

    CREATE OR REPLACE VIEW @store@.profile_list WITH (security_invoker) AS
    SELECT r.at AS "time", s.labels ->> 'service_name' AS service_name,
           s.labels ->> '__name__' AS type, s.labels,
           r.sample_types[r.default_column] AS sample_type, r.units[r.default_column] AS unit,
           r.totals[r.default_column] AS total, r.bytes, r.profile
    FROM @store@._raw r JOIN @store@.series s ON s.id = r.series_id;

    -- Where a minute has one source, or each one's snapshots fill it, a gauge is the sum of means.
    CREATE OR REPLACE VIEW @store@.usage_by_minute WITH (security_invoker) AS
    SELECT "time", service_name, type, sample_type, unit,
           CASE WHEN NOT _pprof.is_built_in_gauge(sample_type)
                     AND sample_type NOT IN (SELECT unnest(gauge_types) FROM @store@.settings)
                THEN sum(total)
                WHEN count(*) = 1
                     OR bool_and(profiles > 1 AND spread * profiles >= interval '58 s' * (profiles - 1))
                THEN round(sum(total / profiles))
                ELSE _pprof.gauge_in_minute(
                    _pprof.store_of('@store@.series'),
                    string_to_array(string_agg(series_ids, ','), ',')::bigint[], array_agg(source_id),
                    sample_type, unit, "time") END AS value,
           sum(profiles)::bigint AS profiles
    FROM (
        SELECT _pprof.floor('1 minute', r.at) AS "time", s.labels ->> 'service_name' AS service_name,
               s.labels ->> '__name__' AS type, t.sample_type, t.unit, s.source_id,
               string_agg(DISTINCT s.id::text, ',') AS series_ids, sum(t.total) AS total,
               count(DISTINCT r.snapshot_id) AS profiles, max(r.at) - min(r.at) AS spread
        FROM @store@.raw r JOIN @store@.series s ON s.id = r.series_id,
             unnest(r.sample_types, r.units, r.totals) AS t (sample_type, unit, total)
        GROUP BY 1, 2, 3, 4, 5, 6) AS by_source
    GROUP BY 1, 2, 3, 4, 5;

    CREATE OR REPLACE VIEW @store@.top_functions WITH (security_invoker) AS
    SELECT s.service_name, s.type, t.name, t.flat, t.flat_pct, t.cum, t.cum_pct
    FROM @store@.services s,
         @extschema@.pprof_query_top(
             format('{%s, service_name=%s}', to_json(s.type), to_json(coalesce(s.service_name, ''))),
             now() - interval '1 hour', store => _pprof.store_of('@store@.series')) AS t;

    CREATE OR REPLACE VIEW @store@.discards WITH (security_invoker) AS
    SELECT _pprof.floor('1 hour', n.at) AS "time", s.labels,
           sum(n.discarded_profiles)::bigint AS profiles,
           sum(n.discarded_samples)::bigint AS samples,
           sum(n.discarded_bytes)::bigint AS bytes
    FROM @store@.snapshots n JOIN @store@.sources s ON s.id = n.source_id
    WHERE n.discarded_samples > 0
    GROUP BY 1, 2;

    CREATE OR REPLACE VIEW @store@.missing_symbols WITH (security_invoker) AS
    SELECT build_id, file FROM _pprof.missing_symbols(_pprof.store_of('@store@.series'));

    CREATE OR REPLACE VIEW @store@.health WITH (security_invoker) AS
    SELECT (SELECT count(*) FROM @store@.series) AS series,
           (SELECT sum(pg_total_relation_size(inhrelid))::bigint FROM pg_inherits
            WHERE inhparent IN ('@store@.raw_unpacked'::regclass, '@store@.raw_packed'::regclass))
               AS raw_bytes,
           pg_total_relation_size('@store@.rollups_unpacked')
               + pg_total_relation_size('@store@.rollups_packed') AS rollup_bytes,
           (SELECT greatest(now() - min(greatest(_pprof.floor('1 hour', at) + interval '1 hour',
                                                 arrived_at)), '0')
            FROM @store@.snapshots WHERE NOT rolled_up) AS rollup_lag,
           seen.restarts, maintained_at AS last_maintenance, last_problem, last_problem_at,
           _pprof.maintenance_problem(_pprof.store_of('@store@.series'), maintained_at)
               AS maintenance_problem,
           seen.misdated_profiles, seen.profiles_without_cpu_time,
           _pprof.unpacked_reason(_pprof.store_of('@store@.series')) AS unpacked_reason,
           pg_total_relation_size('@store@.dictionary_parts') AS dictionary_bytes,
           (SELECT count(*) FROM @store@.raw_unpacked) + (SELECT count(*) FROM @store@.rollups_unpacked)
               AS unpacked_rows
    FROM @store@.upkeep,
         (SELECT coalesce(sum(restarts), 0)::bigint AS restarts,
                 coalesce(sum(misdated), 0)::bigint AS misdated_profiles,
                 coalesce(sum(without_cpu_time), 0)::bigint AS profiles_without_cpu_time
          FROM @store@.sources) AS seen;
$$;

-- Every store is upgraded now, so that its service has no gap.  One that cannot be must not hold
-- back the others.

DO $$
DECLARE
    store name;
BEGIN
    FOR store IN
        SELECT _pprof.store_of(attrelid) FROM pg_catalog.pg_attribute a
             JOIN pg_catalog.pg_class c ON c.oid = attrelid
        WHERE relname = 'upkeep' AND attname = 'raw_since' AND relkind = 'r' AND relpersistence <> 't'
    LOOP
        BEGIN
            PERFORM @extschema@.pprof_upgrade_store(store);
        EXCEPTION WHEN OTHERS THEN
            RAISE WARNING 'could not upgrade profile store "%": %', store, SQLERRM
            USING HINT = format('Mend that, and run SELECT pprof_upgrade_store(%L).', store);
        END;
    END LOOP;
END
$$;
