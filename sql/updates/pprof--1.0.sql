\echo Use "CREATE EXTENSION pprof" to load this file. \quit

-- The type
--
-- Costs are in units of about 25 ns, for a CPU profile of a thousand samples.

CREATE TYPE pprof;

CREATE FUNCTION pprof_in(cstring) RETURNS pprof
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 50000;
COMMENT ON FUNCTION pprof_in(cstring) IS 'I/O';

CREATE FUNCTION pprof_out(pprof) RETURNS cstring
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 100000;
COMMENT ON FUNCTION pprof_out(pprof) IS 'I/O';

CREATE FUNCTION pprof_recv(internal) RETURNS pprof
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 50000;
COMMENT ON FUNCTION pprof_recv(internal) IS 'I/O';

CREATE FUNCTION pprof_send(pprof) RETURNS bytea
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 100000;
COMMENT ON FUNCTION pprof_send(pprof) IS 'I/O';

-- The value compresses itself, and TOAST can read slices only of what it has not compressed.
CREATE TYPE pprof (
    INPUT = pprof_in, OUTPUT = pprof_out, RECEIVE = pprof_recv, SEND = pprof_send,
    STORAGE = external);
COMMENT ON TYPE pprof IS 'a profile; in and out as the bytes of a pprof file';

CREATE FUNCTION pprof_from_bytea(file bytea) RETURNS pprof
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 50000;
COMMENT ON FUNCTION pprof_from_bytea(bytea) IS 'a pprof file, plain or compressed, as a profile';

CREATE FUNCTION pprof_to_bytea(profile pprof, gzip boolean DEFAULT true) RETURNS bytea
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 100000;
COMMENT ON FUNCTION pprof_to_bytea(pprof, boolean) IS 'the profile as a pprof file';

CREATE FUNCTION pprof_import(file bytea) RETURNS pprof
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 50000;
COMMENT ON FUNCTION pprof_import(bytea) IS
    'a file of any format that pprof reads, told by its content';

CREATE CAST (bytea AS pprof) WITH FUNCTION pprof_from_bytea(bytea) AS IMPLICIT;
CREATE CAST (pprof AS bytea) WITH FUNCTION pprof_send(pprof) AS ASSIGNMENT;

-- Equality, and an order with no meaning but that it agrees with pprof_digest

CREATE FUNCTION pprof_digest(profile pprof) RETURNS bytea
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 10000;
COMMENT ON FUNCTION pprof_digest(pprof) IS 'SHA-256 of the profile''s canonical form';

CREATE FUNCTION pprof_eq(pprof, pprof) RETURNS boolean
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 20000;
COMMENT ON FUNCTION pprof_eq(pprof, pprof) IS 'implementation of the = operator';
CREATE OPERATOR = (
    LEFTARG = pprof, RIGHTARG = pprof, FUNCTION = pprof_eq, COMMUTATOR = =, NEGATOR = <>,
    RESTRICT = eqsel, JOIN = eqjoinsel, HASHES, MERGES);

CREATE FUNCTION pprof_ne(pprof, pprof) RETURNS boolean
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 20000;
COMMENT ON FUNCTION pprof_ne(pprof, pprof) IS 'implementation of the <> operator';
CREATE OPERATOR <> (
    LEFTARG = pprof, RIGHTARG = pprof, FUNCTION = pprof_ne, COMMUTATOR = <>, NEGATOR = =,
    RESTRICT = neqsel, JOIN = neqjoinsel);

CREATE FUNCTION pprof_lt(pprof, pprof) RETURNS boolean
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 20000;
COMMENT ON FUNCTION pprof_lt(pprof, pprof) IS 'implementation of the < operator';
CREATE OPERATOR < (
    LEFTARG = pprof, RIGHTARG = pprof, FUNCTION = pprof_lt, COMMUTATOR = >, NEGATOR = >=,
    RESTRICT = scalarltsel, JOIN = scalarltjoinsel);

CREATE FUNCTION pprof_le(pprof, pprof) RETURNS boolean
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 20000;
COMMENT ON FUNCTION pprof_le(pprof, pprof) IS 'implementation of the <= operator';
CREATE OPERATOR <= (
    LEFTARG = pprof, RIGHTARG = pprof, FUNCTION = pprof_le, COMMUTATOR = >=, NEGATOR = >,
    RESTRICT = scalarlesel, JOIN = scalarlejoinsel);

CREATE FUNCTION pprof_gt(pprof, pprof) RETURNS boolean
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 20000;
COMMENT ON FUNCTION pprof_gt(pprof, pprof) IS 'implementation of the > operator';
CREATE OPERATOR > (
    LEFTARG = pprof, RIGHTARG = pprof, FUNCTION = pprof_gt, COMMUTATOR = <, NEGATOR = <=,
    RESTRICT = scalargtsel, JOIN = scalargtjoinsel);

CREATE FUNCTION pprof_ge(pprof, pprof) RETURNS boolean
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 20000;
COMMENT ON FUNCTION pprof_ge(pprof, pprof) IS 'implementation of the >= operator';
CREATE OPERATOR >= (
    LEFTARG = pprof, RIGHTARG = pprof, FUNCTION = pprof_ge, COMMUTATOR = <=, NEGATOR = <,
    RESTRICT = scalargesel, JOIN = scalargejoinsel);

CREATE FUNCTION pprof_cmp(pprof, pprof) RETURNS integer
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 20000;
COMMENT ON FUNCTION pprof_cmp(pprof, pprof) IS 'B-tree support';

CREATE OPERATOR CLASS pprof_ops DEFAULT FOR TYPE pprof USING btree AS
    OPERATOR 1 <, OPERATOR 2 <=, OPERATOR 3 =, OPERATOR 4 >=, OPERATOR 5 >,
    FUNCTION 1 pprof_cmp(pprof, pprof);

CREATE FUNCTION pprof_hash(pprof) RETURNS integer
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 10000;
COMMENT ON FUNCTION pprof_hash(pprof) IS 'hash support';

CREATE FUNCTION pprof_hash_extended(pprof, bigint) RETURNS bigint
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 10000;
COMMENT ON FUNCTION pprof_hash_extended(pprof, bigint) IS 'hash support';

CREATE OPERATOR CLASS pprof_ops DEFAULT FOR TYPE pprof USING hash AS
    OPERATOR 1 =, FUNCTION 1 pprof_hash(pprof), FUNCTION 2 pprof_hash_extended(pprof, bigint);

-- Reading

CREATE FUNCTION pprof_info(
    profile pprof, OUT type text, OUT period_type text, OUT period_unit text, OUT period bigint,
    OUT "time" timestamptz, OUT duration interval, OUT time_nanos bigint,
    OUT duration_nanos bigint, OUT default_sample_type text, OUT sample_types text[],
    OUT samples bigint, OUT locations bigint, OUT functions bigint, OUT mappings bigint,
    OUT comments text[])
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 500;
COMMENT ON FUNCTION pprof_info(pprof) IS
    'what a profile says of itself, and the sizes of its tables';

CREATE FUNCTION pprof_totals(profile pprof)
RETURNS TABLE (sample_type text, unit text, total bigint, sample_count bigint)
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 200 ROWS 2;
COMMENT ON FUNCTION pprof_totals(pprof) IS 'the total of each sample type';

CREATE FUNCTION pprof_total(profile pprof, sample_type text DEFAULT NULL) RETURNS bigint
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 200;
COMMENT ON FUNCTION pprof_total(pprof, text) IS 'the total of one sample type';

CREATE FUNCTION pprof_time(profile pprof) RETURNS timestamptz
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 200;
COMMENT ON FUNCTION pprof_time(pprof) IS 'when the profile was taken';

CREATE FUNCTION pprof_duration(profile pprof) RETURNS interval
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 200;
COMMENT ON FUNCTION pprof_duration(pprof) IS 'how long the profile ran';

CREATE FUNCTION pprof_type(profile pprof) RETURNS text
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 200;
COMMENT ON FUNCTION pprof_type(pprof) IS 'the kind of profile, such as process_cpu or memory';

CREATE FUNCTION pprof_samples(profile pprof, sample_type text DEFAULT NULL)
RETURNS TABLE (stack text[], labels jsonb, value bigint, all_values bigint[])
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 100000 ROWS 1000;
COMMENT ON FUNCTION pprof_samples(pprof, text) IS 'every sample';

CREATE FUNCTION pprof_stacks(profile pprof, sample_type text DEFAULT NULL)
RETURNS TABLE (stack text[], value bigint, all_values bigint[])
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 50000 ROWS 1000;
COMMENT ON FUNCTION pprof_stacks(pprof, text) IS 'each distinct stack of names, largest first';

CREATE FUNCTION pprof_labels(profile pprof, sample_type text DEFAULT NULL)
RETURNS TABLE (key text, value text, total bigint, sample_count bigint)
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 2000 ROWS 20;
COMMENT ON FUNCTION pprof_labels(pprof, text) IS 'the total of each label';

CREATE FUNCTION pprof_functions(profile pprof) RETURNS text[]
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 4000;
COMMENT ON FUNCTION pprof_functions(pprof) IS
    'the sorted names of the functions, fit for a GIN index';

CREATE FUNCTION pprof_function_key(name text) RETURNS text
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 1;
COMMENT ON FUNCTION pprof_function_key(text) IS 'a name as pprof_functions lists it';

-- Call sites

CREATE FUNCTION pprof_callsite(
    profile pprof, path text[], sample_type text DEFAULT NULL, OUT flat bigint, OUT total bigint,
    OUT location_flat bigint, OUT location_total bigint, OUT valid boolean)
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 4000;
COMMENT ON FUNCTION pprof_callsite(pprof, text[], text) IS
    'the cost of a path from the root, and of its last function anywhere';

CREATE FUNCTION pprof_function(
    profile pprof, name text, sample_type text DEFAULT NULL, OUT flat bigint, OUT cum bigint)
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 4000;
COMMENT ON FUNCTION pprof_function(pprof, text, text) IS 'the cost of one function';

CREATE FUNCTION pprof_select(profile pprof, path text[]) RETURNS pprof
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 20000;
COMMENT ON FUNCTION pprof_select(pprof, text[]) IS 'the samples that start with a path';

-- Merging

CREATE FUNCTION _pprof_merge_transition(internal, pprof) RETURNS internal
AS 'MODULE_PATHNAME', 'pprof_merge_transition' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 20000;
COMMENT ON FUNCTION _pprof_merge_transition(internal, pprof) IS 'aggregate support';

CREATE FUNCTION _pprof_merge_tree_transition(internal, pprof) RETURNS internal
AS 'MODULE_PATHNAME', 'pprof_merge_tree_transition' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 10000;
COMMENT ON FUNCTION _pprof_merge_tree_transition(internal, pprof) IS 'aggregate support';

CREATE FUNCTION _pprof_merge_final(internal) RETURNS pprof
AS 'MODULE_PATHNAME', 'pprof_merge_final' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 50000;
COMMENT ON FUNCTION _pprof_merge_final(internal) IS 'aggregate support';

CREATE FUNCTION _pprof_merge_combine(internal, internal) RETURNS internal
AS 'MODULE_PATHNAME', 'pprof_merge_combine' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 50000;
COMMENT ON FUNCTION _pprof_merge_combine(internal, internal) IS 'aggregate support';

CREATE FUNCTION _pprof_merge_serialize(internal) RETURNS bytea
AS 'MODULE_PATHNAME', 'pprof_merge_serialize' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 50000;
COMMENT ON FUNCTION _pprof_merge_serialize(internal) IS 'aggregate support';

CREATE FUNCTION _pprof_merge_deserialize(bytea, internal) RETURNS internal
AS 'MODULE_PATHNAME', 'pprof_merge_deserialize' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 1;
COMMENT ON FUNCTION _pprof_merge_deserialize(bytea, internal) IS 'aggregate support';

-- SSPACE keeps the planner from holding many groups in memory at once.
CREATE AGGREGATE pprof_merge(profile pprof) (
    SFUNC = _pprof_merge_transition, STYPE = internal, SSPACE = 2000000,
    FINALFUNC = _pprof_merge_final, COMBINEFUNC = _pprof_merge_combine,
    SERIALFUNC = _pprof_merge_serialize, DESERIALFUNC = _pprof_merge_deserialize, PARALLEL = SAFE);
COMMENT ON AGGREGATE pprof_merge(pprof) IS 'the sum of profiles, by locations and labels';

CREATE AGGREGATE sum(profile pprof) (
    SFUNC = _pprof_merge_transition, STYPE = internal, SSPACE = 2000000,
    FINALFUNC = _pprof_merge_final, COMBINEFUNC = _pprof_merge_combine,
    SERIALFUNC = _pprof_merge_serialize, DESERIALFUNC = _pprof_merge_deserialize, PARALLEL = SAFE);
COMMENT ON AGGREGATE sum(pprof) IS 'the same as pprof_merge';

CREATE AGGREGATE pprof_merge_tree(profile pprof) (
    SFUNC = _pprof_merge_tree_transition, STYPE = internal, SSPACE = 2000000,
    FINALFUNC = _pprof_merge_final, COMBINEFUNC = _pprof_merge_combine,
    SERIALFUNC = _pprof_merge_serialize, DESERIALFUNC = _pprof_merge_deserialize, PARALLEL = SAFE);
COMMENT ON AGGREGATE pprof_merge_tree(pprof) IS 'the sum of profiles, by function names alone';

CREATE FUNCTION pprof_add(pprof, pprof) RETURNS pprof
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 80000;
COMMENT ON FUNCTION pprof_add(pprof, pprof) IS 'implementation of the + operator';
CREATE OPERATOR + (LEFTARG = pprof, RIGHTARG = pprof, FUNCTION = pprof_add, COMMUTATOR = +);

CREATE FUNCTION pprof_subtract(pprof, pprof) RETURNS pprof
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 80000;
COMMENT ON FUNCTION pprof_subtract(pprof, pprof) IS 'implementation of the - operator';
CREATE OPERATOR - (LEFTARG = pprof, RIGHTARG = pprof, FUNCTION = pprof_subtract);

CREATE FUNCTION pprof_scale(pprof, float8) RETURNS pprof
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 30000;
COMMENT ON FUNCTION pprof_scale(pprof, float8) IS 'implementation of the * operator';
CREATE OPERATOR * (LEFTARG = pprof, RIGHTARG = float8, FUNCTION = pprof_scale, COMMUTATOR = *);

CREATE FUNCTION pprof_scale(float8, pprof) RETURNS pprof
AS 'MODULE_PATHNAME', 'pprof_scale_commuted' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 30000;
COMMENT ON FUNCTION pprof_scale(float8, pprof) IS 'implementation of the * operator';
CREATE OPERATOR * (LEFTARG = float8, RIGHTARG = pprof, FUNCTION = pprof_scale, COMMUTATOR = *);

-- Splitting by labels

CREATE FUNCTION pprof_split_by(
    profile pprof, label_names text[], labels jsonb DEFAULT '{}', rules jsonb DEFAULT '[]')
RETURNS TABLE (labels jsonb, profile pprof)
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 80000 ROWS 10;
COMMENT ON FUNCTION pprof_split_by(pprof, text[], jsonb, jsonb) IS
    'a profile for each combination of the named labels'' values';

CREATE FUNCTION pprof_discarded(
    profile pprof, rules jsonb, labels jsonb DEFAULT '{}', OUT profiles bigint, OUT samples bigint,
    OUT bytes bigint)
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 5000;
COMMENT ON FUNCTION pprof_discarded(pprof, jsonb, jsonb) IS 'what relabel rules drop';

CREATE FUNCTION pprof_set_labels(profile pprof, labels jsonb) RETURNS pprof
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 30000;
COMMENT ON FUNCTION pprof_set_labels(pprof, jsonb) IS
    'the profile with labels put on, or taken off, every sample';

-- Deltas

CREATE FUNCTION pprof_delta(
    prev pprof, cur pprof, sample_types text[] DEFAULT NULL, on_reset text DEFAULT 'current')
RETURNS pprof
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 80000;
COMMENT ON FUNCTION pprof_delta(pprof, pprof, text[], text) IS
    'what happened between two snapshots of a cumulative profile';

-- Text formats

CREATE FUNCTION pprof_from_raw(raw text) RETURNS pprof
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 200000;
COMMENT ON FUNCTION pprof_from_raw(text) IS 'the output of go tool pprof -raw as a profile';

CREATE FUNCTION pprof_to_raw(profile pprof) RETURNS text
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 100000;
COMMENT ON FUNCTION pprof_to_raw(pprof) IS 'the profile as go tool pprof -raw prints it';

CREATE FUNCTION pprof_from_folded(
    folded text, sample_type text DEFAULT 'samples', unit text DEFAULT 'count')
RETURNS pprof
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 100000;
COMMENT ON FUNCTION pprof_from_folded(text, text, text) IS 'folded stacks as a profile';

CREATE FUNCTION pprof_to_folded(profile pprof, sample_type text DEFAULT NULL) RETURNS text
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 50000;
COMMENT ON FUNCTION pprof_to_folded(pprof, text) IS 'the profile as folded stacks';

CREATE FUNCTION pprof_from_perf(script text) RETURNS pprof
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 200000;
COMMENT ON FUNCTION pprof_from_perf(text) IS 'the output of perf script as a profile';

CREATE FUNCTION pprof_from_cpuprofile(cpuprofile text) RETURNS pprof
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 200000;
COMMENT ON FUNCTION pprof_from_cpuprofile(text) IS 'V8''s .cpuprofile as a profile';

CREATE FUNCTION pprof_to_speedscope(profile pprof) RETURNS json
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 100000;
COMMENT ON FUNCTION pprof_to_speedscope(pprof) IS 'the profile in speedscope''s format';

CREATE FUNCTION _pprof_agg_final(internal) RETURNS pprof
AS 'MODULE_PATHNAME', 'pprof_agg_final' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 30000;
COMMENT ON FUNCTION _pprof_agg_final(internal) IS 'aggregate support';

CREATE FUNCTION _pprof_agg_transition(internal, text[], bigint) RETURNS internal
AS 'MODULE_PATHNAME', 'pprof_agg_transition' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 100;
COMMENT ON FUNCTION _pprof_agg_transition(internal, text[], bigint) IS 'aggregate support';
CREATE AGGREGATE pprof_agg(stack text[], value bigint) (
    SFUNC = _pprof_agg_transition, STYPE = internal, SSPACE = 100000,
    FINALFUNC = _pprof_agg_final, PARALLEL = SAFE);
COMMENT ON AGGREGATE pprof_agg(text[], bigint) IS 'a profile of rows';

CREATE FUNCTION _pprof_agg_transition(internal, text[], bigint, jsonb) RETURNS internal
AS 'MODULE_PATHNAME', 'pprof_agg_transition' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 100;
COMMENT ON FUNCTION _pprof_agg_transition(internal, text[], bigint, jsonb) IS 'aggregate support';
CREATE AGGREGATE pprof_agg(stack text[], value bigint, labels jsonb) (
    SFUNC = _pprof_agg_transition, STYPE = internal, SSPACE = 100000,
    FINALFUNC = _pprof_agg_final, PARALLEL = SAFE);
COMMENT ON AGGREGATE pprof_agg(text[], bigint, jsonb) IS 'a profile of rows';

CREATE FUNCTION _pprof_agg_transition(internal, text[], bigint, jsonb, text, text) RETURNS internal
AS 'MODULE_PATHNAME', 'pprof_agg_transition' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 100;
COMMENT ON FUNCTION _pprof_agg_transition(internal, text[], bigint, jsonb, text, text) IS
    'aggregate support';
CREATE AGGREGATE pprof_agg(stack text[], value bigint, labels jsonb, sample_type text, unit text) (
    SFUNC = _pprof_agg_transition, STYPE = internal, SSPACE = 100000,
    FINALFUNC = _pprof_agg_final, PARALLEL = SAFE);
COMMENT ON AGGREGATE pprof_agg(text[], bigint, jsonb, text, text) IS 'a profile of rows';

-- Reports

CREATE FUNCTION pprof_top(
    profile pprof, sample_type text DEFAULT NULL, granularity text DEFAULT 'functions')
RETURNS TABLE (
    name text, file text, line bigint, flat bigint, flat_pct float8, cum bigint, cum_pct float8)
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 5000 ROWS 1000;
COMMENT ON FUNCTION pprof_top(pprof, text, text) IS
    'functions, lines or files by their own cost, as go tool pprof -top lists them';

CREATE FUNCTION pprof_edges(profile pprof, sample_type text DEFAULT NULL)
RETURNS TABLE (caller text, callee text, value bigint)
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 10000 ROWS 2000;
COMMENT ON FUNCTION pprof_edges(pprof, text) IS 'calls between functions, costliest first';

CREATE FUNCTION pprof_compare(
    base pprof, other pprof, sample_type text DEFAULT NULL, normalized boolean DEFAULT true)
RETURNS TABLE (
    name text, base_flat bigint, other_flat bigint, base_cum bigint, other_cum bigint,
    flat_change float8, cum_change float8)
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 10000 ROWS 1000;
COMMENT ON FUNCTION pprof_compare(pprof, pprof, text, boolean) IS
    'the functions of two profiles side by side, largest change first';

-- Reshaping

CREATE FUNCTION pprof_filter(
    profile pprof, focus text DEFAULT NULL, ignore text DEFAULT NULL, hide text DEFAULT NULL,
    show text DEFAULT NULL, labels jsonb DEFAULT NULL)
RETURNS pprof
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 10000;
COMMENT ON FUNCTION pprof_filter(pprof, text, text, text, text, jsonb) IS
    'the samples and frames that patterns and labels pick';

CREATE FUNCTION pprof_prune(profile pprof) RETURNS pprof
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 10000;
COMMENT ON FUNCTION pprof_prune(pprof) IS
    'the profile with its own drop_frames and keep_frames applied';

CREATE FUNCTION pprof_invert(profile pprof) RETURNS pprof
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 10000;
COMMENT ON FUNCTION pprof_invert(pprof) IS 'the profile with its stacks leaf first';

CREATE FUNCTION pprof_compact(
    profile pprof, granularity text DEFAULT 'functions', keep_labels text[] DEFAULT '{}',
    max_nodes integer DEFAULT NULL)
RETURNS pprof
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 10000;
COMMENT ON FUNCTION pprof_compact(pprof, text, text[], integer) IS
    'a smaller profile with the same totals';

-- Flame graphs

CREATE FUNCTION pprof_flamegraph(
    profile pprof, sample_type text DEFAULT NULL, max_nodes integer DEFAULT 8192)
RETURNS TABLE (level integer, value bigint, self bigint, label text)
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 10000 ROWS 8192;
COMMENT ON FUNCTION pprof_flamegraph(pprof, text, integer) IS
    'the call tree, depth first, as Grafana''s flame graph panel reads it';

CREATE FUNCTION pprof_flamegraph_diff(
    base pprof, other pprof, sample_type text DEFAULT NULL, max_nodes integer DEFAULT 8192)
RETURNS TABLE (
    level integer, value bigint, self bigint, label text, "valueRight" bigint, "selfRight" bigint)
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 20000 ROWS 8192;
COMMENT ON FUNCTION pprof_flamegraph_diff(pprof, pprof, text, integer) IS
    'the call trees of two profiles as one, as Grafana''s flame graph panel reads it';

CREATE FUNCTION pprof_to_svg(
    profile pprof, sample_type text DEFAULT NULL, title text DEFAULT NULL, base pprof DEFAULT NULL)
RETURNS text
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 50000;
COMMENT ON FUNCTION pprof_to_svg(pprof, text, text, pprof) IS
    'a self-contained flame graph with zoom and search; with a base, coloured by change';

-- The store: what it needs from C
--
-- Names that start with an underscore are private.  They may change in any release, except for
-- those that a store's own views and constraints call: see test/frozen/store-1.0.sql.

CREATE FUNCTION _pprof_is_counter(sample_type text) RETURNS boolean
AS 'MODULE_PATHNAME', 'pprof_is_counter' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 1;
COMMENT ON FUNCTION _pprof_is_counter(text) IS
    'whether a sample type only grows in a cumulative profile';

CREATE FUNCTION _pprof_is_gauge(sample_type text) RETURNS boolean
AS 'MODULE_PATHNAME', 'pprof_is_gauge' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 1;
COMMENT ON FUNCTION _pprof_is_gauge(text) IS 'whether a sample type is averaged over time';

CREATE FUNCTION _pprof_rules_are_valid(rules jsonb) RETURNS boolean
AS 'MODULE_PATHNAME', 'pprof_rules_are_valid' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 1000;
COMMENT ON FUNCTION _pprof_rules_are_valid(jsonb) IS 'true, or an error that names the rule';

CREATE FUNCTION _pprof_source_labels(labels jsonb) RETURNS jsonb
AS 'MODULE_PATHNAME', 'pprof_source_labels' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 10;
COMMENT ON FUNCTION _pprof_source_labels(jsonb) IS 'the labels, checked, without the empty ones';

CREATE FUNCTION _pprof_with_time_column(profile pprof) RETURNS pprof
AS 'MODULE_PATHNAME', 'pprof_with_time_column' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 200;
COMMENT ON FUNCTION _pprof_with_time_column(pprof) IS
    'the profile, with a time beside a lone count of samples';

CREATE FUNCTION _pprof_summary(
    profile pprof, OUT sample_types text[], OUT units text[], OUT totals bigint[],
    OUT default_column integer, OUT sample_labels jsonb)
AS 'MODULE_PATHNAME', 'pprof_summary' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 2000;
COMMENT ON FUNCTION _pprof_summary(pprof) IS
    'what a row keeps so that queries need not open its profile';

CREATE FUNCTION _pprof_advance(
    prev pprof, omitted pprof, cur pprof, OUT delta pprof, OUT still_omitted pprof,
    OUT restarted boolean)
AS 'MODULE_PATHNAME', 'pprof_advance' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 80000;
COMMENT ON FUNCTION _pprof_advance(pprof, pprof, pprof) IS
    'the delta from a baseline, and the samples of the baseline that cur omits';

CREATE FUNCTION _pprof_split_series(profile pprof, label_names text[], labels jsonb, rules jsonb)
RETURNS TABLE (labels jsonb, profile pprof)
AS 'MODULE_PATHNAME', 'pprof_split_series'
LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 80000 ROWS 1;
COMMENT ON FUNCTION _pprof_split_series(pprof, text[], jsonb, jsonb) IS
    'pprof_split_by, leaving every label but the named on the samples';

CREATE FUNCTION _pprof_selector_labels(selector text) RETURNS text[]
AS 'MODULE_PATHNAME', 'pprof_selector_labels' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 100;
COMMENT ON FUNCTION _pprof_selector_labels(text) IS 'the labels that a selector names';

CREATE FUNCTION _pprof_selector_match(selector text, series_labels jsonb, sample_labels jsonb)
RETURNS boolean
AS 'MODULE_PATHNAME', 'pprof_selector_match' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 20;
COMMENT ON FUNCTION _pprof_selector_match(text, jsonb, jsonb) IS
    'true if all samples match, false if none does, and null if only they can tell';

CREATE FUNCTION _pprof_selector_pick(
    profile pprof, selector text, series_labels jsonb, matching boolean)
RETURNS pprof
AS 'MODULE_PATHNAME', 'pprof_selector_pick' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 20000;
COMMENT ON FUNCTION _pprof_selector_pick(pprof, text, jsonb, boolean) IS
    'the samples that match, or that do not; null if there are none';

CREATE FUNCTION _pprof_selector_sums(
    profile pprof, selector text, series_labels jsonb, group_by text[], sample_type text,
    function text)
RETURNS TABLE (labels jsonb, value bigint)
AS 'MODULE_PATHNAME', 'pprof_selector_sums' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 4000 ROWS 2;
COMMENT ON FUNCTION _pprof_selector_sums(pprof, text, jsonb, text[], text, text) IS
    'sums of the matching samples by their own labels';

CREATE FUNCTION _pprof_rollup_transition(internal, pprof) RETURNS internal
AS 'MODULE_PATHNAME', 'pprof_rollup_transition' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 20000;
COMMENT ON FUNCTION _pprof_rollup_transition(internal, pprof) IS 'aggregate support';

CREATE AGGREGATE _pprof_rollup(pprof) (
    SFUNC = _pprof_rollup_transition, STYPE = internal, SSPACE = 2000000,
    FINALFUNC = _pprof_merge_final);
COMMENT ON AGGREGATE _pprof_rollup(pprof) IS 'pprof_merge without span labels and comments';

CREATE FUNCTION _pprof_query_transition(internal, pprof, float8, boolean, timestamptz, timestamptz)
RETURNS internal
AS 'MODULE_PATHNAME', 'pprof_query_transition' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 20000;
COMMENT ON FUNCTION _pprof_query_transition(
    internal, pprof, float8, boolean, timestamptz, timestamptz) IS
    'aggregate support';

CREATE FUNCTION _pprof_query_final(internal) RETURNS pprof
AS 'MODULE_PATHNAME', 'pprof_query_final' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 50000;
COMMENT ON FUNCTION _pprof_query_final(internal) IS 'aggregate support';

CREATE AGGREGATE _pprof_weighted_merge(
    profile pprof, gauge_weight float8, by_names boolean, since timestamptz, until timestamptz) (
    SFUNC = _pprof_query_transition, STYPE = internal, SSPACE = 2000000,
    FINALFUNC = _pprof_query_final);
COMMENT ON AGGREGATE _pprof_weighted_merge(pprof, float8, boolean, timestamptz, timestamptz) IS
    'a merge with weighted gauges, timed as a range';

-- The store: finding its tables, and cutting time into buckets
--
-- Each public function has a SET clause for search_path and calls _pprof_enter, which puts the
-- store on that path until the function returns.  All that it calls can then be static SQL.

CREATE FUNCTION _pprof_use_schema(store name) RETURNS void
LANGUAGE plpgsql STABLE AS $$
BEGIN
    -- A search path would take "$user" and pg_temp to mean other schemas.
    IF store IS NULL OR store = '' OR store = '$user' OR starts_with(store, 'pg_') THEN
        RAISE invalid_parameter_value USING
            MESSAGE = format('%s cannot be the name of a store', quote_nullable(store));
    END IF;

    -- pg_catalog comes first when it is not named, and new tables then go to the store.
    PERFORM set_config('search_path', format('%I, %s, pg_temp', store, extnamespace::regnamespace),
                       true)
    FROM pg_extension WHERE extname = 'pprof';
END
$$;
COMMENT ON FUNCTION _pprof_use_schema(name) IS 'puts a schema on the caller''s search path';

CREATE FUNCTION _pprof_enter(store name) RETURNS void
LANGUAGE plpgsql STABLE AS $$
BEGIN
    PERFORM _pprof_use_schema(store);
    IF to_regclass(format('%I.upkeep', store)) IS NULL THEN
        RAISE invalid_schema_name USING
            MESSAGE = format('profile store "%s" does not exist', store),
            HINT = format('Create it with SELECT pprof_create_store(%L).', store);
    END IF;
    IF (SELECT version FROM upkeep) IS DISTINCT FROM 1 THEN
        RAISE feature_not_supported USING
            MESSAGE = format('profile store "%s" has a layout that this pprof does not know',
                             store),
            HINT = 'Upgrade the pprof extension to the release that made the store, or a later one.';
    END IF;
END
$$;
COMMENT ON FUNCTION _pprof_enter(name) IS
    'checks a store, and puts it on the caller''s search path';

-- Buckets count from the Unix epoch, and a day is 24 hours, so no time zone moves them.

CREATE FUNCTION _pprof_length(level text) RETURNS interval
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN CASE level WHEN 'hour' THEN interval '1 hour' WHEN 'day' THEN interval '24 hours' END;
COMMENT ON FUNCTION _pprof_length(text) IS 'the length of a level''s buckets';

CREATE FUNCTION _pprof_floor(level text, at timestamptz) RETURNS timestamptz
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN date_bin(_pprof_length(level), at, timestamptz 'epoch');
COMMENT ON FUNCTION _pprof_floor(text, timestamptz) IS 'the start of the bucket that holds a time';

CREATE FUNCTION _pprof_ceil(level text, at timestamptz) RETURNS timestamptz
LANGUAGE sql STABLE PARALLEL SAFE
RETURN _pprof_floor(level, at - interval '1 microsecond') + _pprof_length(level);
COMMENT ON FUNCTION _pprof_ceil(text, timestamptz) IS 'the first start of a bucket from a time on';

CREATE FUNCTION _pprof_whole_buckets(level text, range tstzrange) RETURNS tstzrange
LANGUAGE sql STABLE PARALLEL SAFE
RETURN CASE WHEN _pprof_ceil(level, lower(range)) < _pprof_floor(level, upper(range))
    THEN tstzrange(_pprof_ceil(level, lower(range)), _pprof_floor(level, upper(range)))
    ELSE 'empty' END;
COMMENT ON FUNCTION _pprof_whole_buckets(text, tstzrange) IS
    'the part of a range that whole buckets fill';

CREATE FUNCTION _pprof_horizon(retention interval) RETURNS timestamptz
LANGUAGE sql STABLE PARALLEL SAFE
RETURN coalesce(_pprof_floor('day', (now() AT TIME ZONE 'UTC' - retention) AT TIME ZONE 'UTC'),
                '-infinity');
COMMENT ON FUNCTION _pprof_horizon(interval) IS 'the first day that a retention keeps';

CREATE FUNCTION _pprof_labels_key(labels jsonb) RETURNS bytea
LANGUAGE sql STABLE PARALLEL SAFE
RETURN sha256(convert_to(labels::text, 'UTF8'));
COMMENT ON FUNCTION _pprof_labels_key(jsonb) IS 'labels as a key short enough for a B-tree';

CREATE FUNCTION _pprof_keys(labels jsonb) RETURNS text[]
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN ARRAY(SELECT jsonb_object_keys(labels));
COMMENT ON FUNCTION _pprof_keys(jsonb) IS 'the names of labels';

CREATE FUNCTION _pprof_span_labels() RETURNS text[]
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN ARRAY['span_id', 'trace_id', 'profile_id'];
COMMENT ON FUNCTION _pprof_span_labels() IS 'the labels that only raw rows have';

-- The store: its tables, row security and views.  docs/store.md describes them.

CREATE FUNCTION _pprof_create_settings() RETURNS void
LANGUAGE plpgsql AS $$
BEGIN
    CREATE TABLE settings (
        split_labels text[] NOT NULL DEFAULT '{}'
            CHECK (array_position(split_labels, NULL) IS NULL),
        rules jsonb NOT NULL DEFAULT '[]' CHECK (_pprof_rules_are_valid(rules)),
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
    INSERT INTO settings DEFAULT VALUES;

    -- Before a level's horizon, its rows may have gone once they were rolled up.
    CREATE TABLE upkeep (
        version integer PRIMARY KEY,
        raw_since timestamptz NOT NULL DEFAULT '-infinity',
        hourly_since timestamptz NOT NULL DEFAULT '-infinity',
        daily_since timestamptz NOT NULL DEFAULT '-infinity',
        maintained_at timestamptz,
        last_problem text,
        last_problem_at timestamptz);
    INSERT INTO upkeep (version) VALUES (1);
END
$$;
COMMENT ON FUNCTION _pprof_create_settings() IS 'part of pprof_create_store';

CREATE FUNCTION _pprof_create_tables() RETURNS void
LANGUAGE plpgsql AS $$
BEGIN
    CREATE TABLE sources (
        id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
        labels jsonb NOT NULL,
        labels_key bytea NOT NULL UNIQUE,
        writer name NOT NULL DEFAULT current_user,
        -- What keeps its profiles mergeable; the types are name:unit.
        kind text NOT NULL,
        all_types text[] NOT NULL,
        shared_types text[] NOT NULL,
        -- For cumulative profiles: the last snapshot, and the earlier samples that it omits.
        baseline pprof,
        omitted pprof,
        baseline_at timestamptz,
        baseline_arrived_at timestamptz,
        restarts bigint NOT NULL DEFAULT 0);

    CREATE TABLE series (
        id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
        source_id bigint NOT NULL REFERENCES sources,
        labels jsonb NOT NULL,
        labels_key bytea NOT NULL,
        last_seen timestamptz NOT NULL DEFAULT now(),
        UNIQUE (source_id, labels_key));

    -- One row for each profile ingested, however it was split.
    CREATE TABLE snapshots (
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
    CREATE INDEX ON snapshots (source_id, at) WHERE NOT rolled_up;
    CREATE INDEX ON snapshots (arrived_at) WHERE rolled_up;

    -- The snapshots of a bucket, summed.  An hour is rolled up once its day holds it.
    CREATE TABLE coverage (
        source_id bigint,
        level text CHECK (level IN ('hour', 'day')),
        bucket timestamptz,
        snapshots bigint NOT NULL,
        seconds float8 NOT NULL,
        first_at timestamptz NOT NULL,
        last_at timestamptz NOT NULL,
        rolled_up boolean NOT NULL,
        PRIMARY KEY (source_id, level, bucket));
    CREATE INDEX ON coverage (level, rolled_up, bucket);

    CREATE TABLE raw (
        snapshot_id bigint,
        series_id bigint,
        at timestamptz,
        sample_types text[] NOT NULL,
        units text[] NOT NULL,
        totals bigint[] NOT NULL,
        default_column integer NOT NULL,
        sample_labels jsonb NOT NULL,
        profile pprof NOT NULL,
        PRIMARY KEY (snapshot_id, series_id, at)) PARTITION BY RANGE (at);
    CREATE INDEX ON raw (series_id, at);
    CREATE TABLE raw_default PARTITION OF raw DEFAULT;
    CREATE INDEX ON raw_default (at);
    PERFORM _pprof_seal_partition('raw_default');

    -- Gauges are summed here like any column; a query divides them.
    CREATE TABLE rollups (
        series_id bigint,
        level text CHECK (level IN ('hour', 'day')),
        bucket timestamptz,
        sample_types text[] NOT NULL,
        units text[] NOT NULL,
        totals bigint[] NOT NULL,
        default_column integer NOT NULL,
        sample_labels jsonb NOT NULL,
        lost_labels text[] NOT NULL,
        profile pprof NOT NULL,
        PRIMARY KEY (series_id, level, bucket));
END
$$;
COMMENT ON FUNCTION _pprof_create_tables() IS 'part of pprof_create_store';

-- These let every row through until the user puts a policy on series.
CREATE FUNCTION _pprof_create_policies() RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    protected regclass;
BEGIN
    -- A baseline holds the samples of all a source's series, so no one series can open it.
    CREATE POLICY own_source ON sources
        USING (NOT row_security_active('series'::regclass) OR writer = current_user);
    ALTER TABLE sources ENABLE ROW LEVEL SECURITY;

    FOREACH protected IN ARRAY '{raw, rollups}'::regclass[] LOOP
        EXECUTE format('CREATE POLICY visible_series ON %s
                            USING (series_id IN (SELECT id FROM series));
                        ALTER TABLE %1$s ENABLE ROW LEVEL SECURITY', protected);
    END LOOP;
    FOREACH protected IN ARRAY '{snapshots, coverage}'::regclass[] LOOP
        EXECUTE format('CREATE POLICY visible_series ON %s FOR SELECT
                            USING (source_id IN (SELECT source_id FROM series));
                        CREATE POLICY own_source ON %1$s
                            USING (source_id IN (SELECT id FROM sources));
                        ALTER TABLE %1$s ENABLE ROW LEVEL SECURITY', protected);
    END LOOP;
END
$$;
COMMENT ON FUNCTION _pprof_create_policies() IS 'part of pprof_create_store';

CREATE FUNCTION _pprof_store_of(member regclass) RETURNS name
LANGUAGE sql STABLE
RETURN (SELECT nspname FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
        WHERE c.oid = member);
COMMENT ON FUNCTION _pprof_store_of(regclass) IS
    'the schema of a table, so that views survive a rename';

CREATE FUNCTION _pprof_create_views() RETURNS void
LANGUAGE plpgsql AS $$
BEGIN
    CREATE VIEW services WITH (security_invoker) AS
    SELECT labels ->> 'service_name' AS service_name, labels ->> '__name__' AS type,
           count(*) AS series, count(DISTINCT source_id) AS sources, max(last_seen) AS last_seen
    FROM series
    GROUP BY 1, 2;

    CREATE VIEW profile_list WITH (security_invoker) AS
    SELECT r.at AS "time", s.labels ->> 'service_name' AS service_name,
           s.labels ->> '__name__' AS type, s.labels,
           r.sample_types[r.default_column] AS sample_type, r.units[r.default_column] AS unit,
           r.totals[r.default_column] AS total, pg_column_size(r.profile) AS bytes, r.profile
    FROM raw r JOIN series s ON s.id = r.series_id;

    CREATE VIEW usage_by_minute WITH (security_invoker) AS
    SELECT "time", service_name, type, sample_type, unit, round(sum(value)) AS value,
           sum(profiles)::bigint AS profiles
    FROM (
        SELECT date_bin('1 minute', r.at, timestamptz 'epoch') AS "time",
               s.labels ->> 'service_name' AS service_name, s.labels ->> '__name__' AS type,
               t.sample_type, t.unit, count(DISTINCT r.snapshot_id) AS profiles,
               sum(t.total) / CASE WHEN _pprof_is_gauge(t.sample_type)
                                   THEN count(DISTINCT r.snapshot_id) ELSE 1 END AS value
        FROM raw r JOIN series s ON s.id = r.series_id,
             unnest(r.sample_types, r.units, r.totals) AS t (sample_type, unit, total)
        GROUP BY 1, 2, 3, 4, 5, s.source_id) AS by_source
    GROUP BY 1, 2, 3, 4, 5;

    CREATE VIEW top_functions WITH (security_invoker) AS
    SELECT s.service_name, s.type, t.name, t.flat, t.flat_pct, t.cum, t.cum_pct
    FROM services s,
         pprof_top(pprof_query_tree(
             format('{%s, service_name=%s}', to_json(s.type),
                    to_json(coalesce(s.service_name, ''))),
             now() - interval '1 hour', NULL, _pprof_store_of('series'))) AS t;

    CREATE VIEW discards WITH (security_invoker) AS
    SELECT date_bin('1 hour', n.at, timestamptz 'epoch') AS "time", s.labels,
           sum(n.discarded_profiles)::bigint AS profiles,
           sum(n.discarded_samples)::bigint AS samples,
           sum(n.discarded_bytes)::bigint AS bytes
    FROM snapshots n JOIN sources s ON s.id = n.source_id
    WHERE n.discarded_samples > 0
    GROUP BY 1, 2;

    CREATE VIEW health WITH (security_invoker) AS
    SELECT (SELECT count(*) FROM series) AS series,
           (SELECT sum(pg_total_relation_size(inhrelid))::bigint FROM pg_inherits
            WHERE inhparent = 'raw'::regclass) AS raw_bytes,
           pg_total_relation_size('rollups') AS rollup_bytes,
           (SELECT greatest(now() - min(greatest(due, arrived_at)), '0')
            FROM snapshots, _pprof_floor('hour', at + interval '1 hour') AS due
            WHERE NOT rolled_up) AS rollup_lag,
           (SELECT coalesce(sum(restarts), 0)::bigint FROM sources) AS restarts,
           maintained_at AS last_maintenance, last_problem, last_problem_at
    FROM upkeep;
END
$$;
COMMENT ON FUNCTION _pprof_create_views() IS 'part of pprof_create_store';

CREATE FUNCTION pprof_create_store(store name DEFAULT 'profiles') RETURNS void
LANGUAGE plpgsql SET search_path = pg_catalog, @extschema@, pg_temp AS $$
BEGIN
    PERFORM _pprof_use_schema(store);
    IF to_regclass(format('%I.upkeep', store)) IS NOT NULL THEN
        PERFORM _pprof_enter(store);
        RAISE NOTICE 'profile store "%" already exists, skipping', store;
        RETURN;
    END IF;
    IF to_regnamespace(quote_ident(store)) IS NULL THEN
        EXECUTE format('CREATE SCHEMA %I', store);
    ELSIF NOT has_schema_privilege(store, 'CREATE') THEN
        RAISE insufficient_privilege
            USING MESSAGE = format('permission denied for schema %s', store);
    END IF;

    PERFORM _pprof_create_settings();
    PERFORM _pprof_create_tables();
    PERFORM _pprof_create_policies();
    PERFORM _pprof_create_views();
    PERFORM _pprof_add_partition(day) FROM _pprof_missing_partitions() AS day;
END
$$;
COMMENT ON FUNCTION pprof_create_store(name) IS
    'makes the schema of a store for continuous profiling';

-- The store: ingest

CREATE FUNCTION _pprof_check_labels(labels jsonb) RETURNS void
LANGUAGE plpgsql STABLE AS $$
DECLARE
    broken record;
BEGIN
    SELECT c.* INTO broken
    FROM settings s, jsonb_each_text(labels) AS l,
         LATERAL (VALUES
             ('max_labels', s.max_labels, cardinality(_pprof_keys(labels)), 'the number of labels'),
             ('max_label_name_length', s.max_label_name_length, length(l.key),
              format('the length of the label name "%s"', left(l.key, 40))),
             ('max_label_value_length', s.max_label_value_length, length(l.value),
              format('the length of the value of label "%s"', left(l.key, 40)))
         ) AS c (setting, most, size, what)
    WHERE c.size > c.most
    LIMIT 1;
    IF FOUND THEN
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
COMMENT ON FUNCTION _pprof_check_labels(jsonb) IS 'holds labels to the limits in settings';

CREATE FUNCTION _pprof_check_series_count() RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    most integer := (SELECT max_series FROM settings);
BEGIN
    IF (SELECT count(*) FROM series WHERE last_seen > now() - interval '24 hours') > most THEN
        RAISE program_limit_exceeded USING
            MESSAGE = format('the store would have more than %s live series, which is its max_series', most),
            HINT = 'A label with unbounded values belongs on the samples, not among the given '
                   'labels or in split_labels. Otherwise raise max_series in the store''s settings.';
    END IF;
END
$$;
COMMENT ON FUNCTION _pprof_check_series_count() IS 'holds the live series to the limit in settings';

-- The labels given, with the type among them.
CREATE FUNCTION _pprof_name_source(profile pprof, labels jsonb) RETURNS jsonb
LANGUAGE plpgsql IMMUTABLE AS $$
DECLARE
    given jsonb := _pprof_source_labels(coalesce(labels, '{}'));
    kind text := pprof_type(profile);
BEGIN
    IF given ? '__name__' THEN
        RETURN given;
    ELSIF kind IS NULL THEN
        RAISE invalid_parameter_value USING
            MESSAGE = 'profile does not say what type it is', HINT = 'Give it the label __name__.';
    ELSIF kind = 'mutex' AND (pprof_info(profile)).period_type IS DISTINCT FROM 'mutex' THEN
        RAISE invalid_parameter_value USING
            MESSAGE = 'profile could be Go''s block profile or its mutex profile',
            HINT = 'Give it the label __name__, as "block" or "mutex"; pgpprof load has --type.';
    END IF;
    RETURN given || jsonb_build_object('__name__', kind);
END
$$;
COMMENT ON FUNCTION _pprof_name_source(pprof, jsonb) IS 'the labels of a profile''s source';

-- Profiles that could not be merged are refused here, since they could never be rolled up.
CREATE FUNCTION _pprof_widen_source(source_id bigint, new_kind text, new_types text[]) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    source record;
BEGIN
    UPDATE sources
    SET all_types = ARRAY(SELECT unnest(all_types) UNION SELECT unnest(new_types) ORDER BY 1),
        shared_types = ARRAY(SELECT unnest(shared_types) INTERSECT SELECT unnest(new_types)
                             ORDER BY 1)
    WHERE id = source_id
    RETURNING labels, kind, all_types, shared_types INTO source;

    IF source.kind <> new_kind OR source.shared_types = '{}' OR cardinality(source.all_types) > 32
        OR EXISTS (SELECT FROM unnest(source.all_types) AS t
                   GROUP BY regexp_replace(t, ':[^:]*$', '') HAVING count(*) > 1)
    THEN
        RAISE invalid_parameter_value USING
            MESSAGE = format('profile cannot be merged with the earlier ones of source %s',
                             source.labels),
            DETAIL = format('It is "%s" with the sample types %s, and they are "%s"; in all there would be %s.',
                            new_kind, new_types, source.kind, source.all_types),
            HINT = 'Give it another __name__.';
    END IF;
END
$$;
COMMENT ON FUNCTION _pprof_widen_source(bigint, text, text[]) IS
    'notes a change in a source''s sample types';

-- The weak lock here and on a series only keeps maintenance from removing the row as unused.
CREATE FUNCTION _pprof_find_source(given jsonb, profile pprof) RETURNS bigint
LANGUAGE plpgsql AS $$
DECLARE
    key bytea := _pprof_labels_key(given);
    new_kind text := coalesce(pprof_type(profile), '');
    new_types text[] := ARRAY(SELECT DISTINCT sample_type || ':' || unit FROM pprof_totals(profile)
                              ORDER BY 1);
    source record;
BEGIN
    FOR attempt IN 1..3 LOOP
        SELECT id, kind = new_kind AND all_types @> new_types AND shared_types <@ new_types AS fits
        INTO source FROM sources WHERE labels_key = key FOR KEY SHARE;
        IF FOUND THEN
            IF NOT source.fits THEN
                PERFORM _pprof_widen_source(source.id, new_kind, new_types);
            END IF;
            RETURN source.id;
        END IF;
        PERFORM _pprof_check_labels(given);
        INSERT INTO sources (labels, labels_key, kind, all_types, shared_types)
        VALUES (given, key, new_kind, new_types, new_types) ON CONFLICT DO NOTHING;
    END LOOP;
    RAISE insufficient_privilege USING
        MESSAGE = format('row security hides source %s, which another role wrote', given);
END
$$;
COMMENT ON FUNCTION _pprof_find_source(jsonb, pprof) IS 'the id of a source, made if it is new';

-- last_seen moves at most once an hour, so that ingest seldom writes to a series.
CREATE FUNCTION _pprof_find_series(
    source bigint, series_labels jsonb, OUT series_id bigint, OUT became_live boolean)
LANGUAGE plpgsql AS $$
DECLARE
    key bytea := _pprof_labels_key(series_labels);
    seen timestamptz;
BEGIN
    became_live := false;
    PERFORM _pprof_check_labels(series_labels);
    FOR attempt IN 1..3 LOOP
        SELECT id, last_seen INTO series_id, seen FROM series
        WHERE source_id = source AND labels_key = key FOR KEY SHARE;
        IF FOUND THEN
            IF seen < now() - interval '1 hour' THEN
                UPDATE series SET last_seen = now()
                WHERE id = (SELECT id FROM series
                            WHERE id = series_id FOR NO KEY UPDATE SKIP LOCKED);
                became_live := seen <= now() - interval '24 hours';
            END IF;
            RETURN;
        END IF;
        INSERT INTO series (source_id, labels, labels_key) VALUES (source, series_labels, key)
        ON CONFLICT DO NOTHING;
        became_live := true;
    END LOOP;
    RAISE insufficient_privilege
        USING MESSAGE = format('row security hides series %s', series_labels);
END
$$;
COMMENT ON FUNCTION _pprof_find_series(bigint, jsonb) IS 'the id of a series, made if it is new';

-- Where a bucket has summed more snapshots than there are keys for, a repeat would not be noticed.
CREATE FUNCTION _pprof_check_age(source bigint, taken_at timestamptz) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    kept record;
    own_level text;
    own_bucket timestamptz;
BEGIN
    SELECT u.raw_since, u.hourly_since,
           greatest(u.daily_since, _pprof_horizon(s.daily_retention)) AS daily_since
    INTO kept FROM upkeep u, settings s;
    IF taken_at < kept.daily_since THEN
        RAISE invalid_parameter_value USING
            MESSAGE = format('profile of %s is too old: the store keeps nothing before %s',
                             taken_at, kept.daily_since),
            HINT = 'See daily_retention in the store''s settings.';
    ELSIF taken_at >= kept.raw_since THEN
        RETURN;
    END IF;

    own_level := CASE WHEN taken_at < kept.hourly_since THEN 'day' ELSE 'hour' END;
    own_bucket := _pprof_floor(own_level, taken_at);
    IF (SELECT snapshots FROM coverage
        WHERE source_id = source AND level = own_level AND bucket = own_bucket) >
       (SELECT count(*) FROM snapshots
        WHERE source_id = source AND rolled_up AND at >= own_bucket
          AND at < own_bucket + _pprof_length(own_level))
    THEN
        RAISE invalid_parameter_value USING
            MESSAGE = format('profile of %s may be a repeat: its source already has data for that %s', taken_at, own_level),
            DETAIL = 'The store no longer knows which profiles those were.',
            HINT = 'Remove them with pprof_delete first, or give this one other labels.';
    END IF;
END
$$;
COMMENT ON FUNCTION _pprof_check_age(bigint, timestamptz) IS
    'refuses what is too old to keep, or to tell from a repeat';

-- Gives no delta for a snapshot that is no later than the last, or a first one without gauges.
CREATE FUNCTION _pprof_take_delta(
    source bigint, snapshot pprof, taken_at timestamptz, OUT delta pprof, OUT seconds float8)
LANGUAGE plpgsql AS $$
DECLARE
    last record;
    step record;
BEGIN
    SELECT baseline, omitted, baseline_at INTO last FROM sources
    WHERE id = source FOR NO KEY UPDATE;
    IF taken_at <= last.baseline_at THEN
        RETURN;
    END IF;
    step := _pprof_advance(last.baseline, last.omitted, snapshot);
    UPDATE sources
    SET baseline = snapshot, omitted = step.still_omitted, baseline_at = taken_at,
        baseline_arrived_at = now(), restarts = restarts + step.restarted::integer
    WHERE id = source;

    IF last.baseline IS NOT NULL THEN
        delta := step.delta;
        seconds := extract(epoch FROM taken_at) - extract(epoch FROM last.baseline_at);
    ELSIF EXISTS (SELECT FROM pprof_totals(snapshot) WHERE _pprof_is_gauge(sample_type)) THEN
        delta := step.delta;
        seconds := 0;
    END IF;
END
$$;
COMMENT ON FUNCTION _pprof_take_delta(bigint, pprof, timestamptz) IS
    'moves a cumulative source''s baseline on';

CREATE FUNCTION _pprof_store_snapshot(
    source bigint, given jsonb, content pprof, taken_at timestamptz, file_digest bytea,
    profiled float8)
RETURNS bigint
LANGUAGE plpgsql AS $$
DECLARE
    setting record;
    snapshot bigint;
    part record;
    target record;
    any_became_live boolean := false;
    stored bigint := 0;
BEGIN
    SELECT split_labels, rules INTO STRICT setting FROM settings;
    INSERT INTO snapshots (source_id, at, digest, seconds, discarded_profiles, discarded_samples,
                           discarded_bytes)
    SELECT source, taken_at, file_digest, profiled, coalesce(d.profiles, 0), coalesce(d.samples, 0),
           coalesce(d.bytes, 0)
    FROM pprof_discarded(CASE WHEN setting.rules <> '[]' THEN content END, setting.rules,
                         given) AS d
    ON CONFLICT DO NOTHING
    RETURNING id INTO snapshot;
    IF snapshot IS NULL THEN
        RETURN 0;
    END IF;

    -- In one order, so that two ingests never wait for each other's new series.
    FOR part IN
        SELECT jsonb_build_object('__name__', given -> '__name__') || p.labels AS labels, p.profile
        FROM _pprof_split_series(content, _pprof_keys(given) || setting.split_labels, given,
                                 setting.rules) AS p
        ORDER BY 1
    LOOP
        target := _pprof_find_series(source, part.labels);
        any_became_live := any_became_live OR target.became_live;
        INSERT INTO raw SELECT snapshot, target.series_id, taken_at, s.*, part.profile
        FROM _pprof_summary(part.profile) AS s;
        stored := stored + 1;
    END LOOP;
    IF any_became_live THEN
        PERFORM _pprof_check_series_count();
    END IF;
    RETURN stored;
END
$$;
COMMENT ON FUNCTION _pprof_store_snapshot(bigint, jsonb, pprof, timestamptz, bytea, float8) IS
    'relabels, splits and inserts a profile, unless it is a repeat';

CREATE FUNCTION pprof_ingest(
    profile pprof, labels jsonb, at timestamptz DEFAULT NULL, cumulative boolean DEFAULT NULL,
    store name DEFAULT 'profiles')
RETURNS bigint
LANGUAGE plpgsql COST 100000 SET search_path = pg_catalog, @extschema@, pg_temp
SET jit = off SET plan_cache_mode = force_generic_plan AS $$
DECLARE
    taken_at timestamptz := coalesce(at, pprof_time(profile), clock_timestamp());
    has_counters boolean := EXISTS (SELECT FROM pprof_totals(profile)
                                    WHERE _pprof_is_counter(sample_type));
    content pprof := _pprof_with_time_column(profile);
    profiled float8 := greatest(extract(epoch FROM pprof_duration(profile)), 0);
    file_digest bytea := pprof_digest(profile);
    given jsonb;
    source bigint;
BEGIN
    PERFORM _pprof_enter(store);
    IF profile IS NULL THEN
        RETURN NULL;
    ELSIF taken_at NOT BETWEEN '1678-01-01Z' AND '2262-01-01Z' THEN
        RAISE datetime_field_overflow
            USING MESSAGE = format('time %s is out of range for a profile', taken_at);
    END IF;
    given := _pprof_name_source(profile, labels);
    IF has_counters AND cumulative IS NULL THEN
        RAISE invalid_parameter_value USING
            MESSAGE = 'profile has counters, so it must say whether it is cumulative',
            HINT = 'Pass cumulative => true for a snapshot of all since the process started, as Go''s are, '
                   'or false for a delta; pgpprof load has --cumulative and --no-cumulative.';
    END IF;

    source := _pprof_find_source(given, content);
    IF EXISTS (SELECT FROM snapshots n
               WHERE n.source_id = source AND n.at = taken_at AND n.digest = file_digest) THEN
        RETURN 0;
    END IF;
    PERFORM _pprof_check_age(source, taken_at);
    IF has_counters AND cumulative THEN
        SELECT d.delta, d.seconds INTO content, profiled
        FROM _pprof_take_delta(source, content, taken_at) AS d;
    END IF;
    RETURN CASE WHEN content IS NULL THEN 0
                ELSE _pprof_store_snapshot(source, given, content, taken_at, file_digest,
                                           profiled) END;
END
$$;
COMMENT ON FUNCTION pprof_ingest(pprof, jsonb, timestamptz, boolean, name) IS
    'puts a profile in a store, and returns the number of rows stored';

-- The store: choosing the rows that answer a question
--
-- Every snapshot is counted by exactly one of: its day, if that lies in "days" and holds it; its
-- hour, if that lies in "hours" and holds it; or itself.

CREATE TYPE _pprof_plan AS (
    selector text,
    series_ids bigint[],    -- those that may match
    source_ids bigint[],
    asked tstzrange,
    days tstzrange,
    hours tstzrange,        -- includes the days
    edges tstzmultirange);  -- read from raw rows even where they are rolled up
COMMENT ON TYPE _pprof_plan IS 'which level of a store answers for which times';

CREATE FUNCTION _pprof_range(since timestamptz, until timestamptz) RETURNS tstzrange
LANGUAGE plpgsql STABLE AS $$
BEGIN
    IF since > until THEN
        RAISE invalid_parameter_value
            USING MESSAGE = format('since (%s) is after until (%s)', since, until);
    END IF;
    RETURN tstzrange(coalesce(since, '-infinity'), coalesce(until, 'infinity'));
END
$$;
COMMENT ON FUNCTION _pprof_range(timestamptz, timestamptz) IS
    'a range whose open ends are infinite';

-- Where raw rows have gone, a bucket counts if it starts in the range: an edge moves up to the
-- next start.
CREATE FUNCTION _pprof_answerable_edge(edge timestamptz, source_ids bigint[]) RETURNS timestamptz
LANGUAGE plpgsql STABLE AS $$
DECLARE
    finest text := (SELECT CASE WHEN edge < hourly_since THEN 'day'
                                WHEN edge < raw_since THEN 'hour' END FROM upkeep);
    moved timestamptz := coalesce(_pprof_ceil(finest, edge), edge);
BEGIN
    IF moved <> edge AND EXISTS (
        SELECT FROM coverage WHERE source_id = ANY (source_ids) AND level = finest
          AND bucket = _pprof_floor(finest, edge))
    THEN
        RAISE WARNING 'the edge of the range at % counts as %', edge, moved USING
            DETAIL = format('Only rollups of a whole %s are left for that time.', finest);
    END IF;
    RETURN moved;
END
$$;
COMMENT ON FUNCTION _pprof_answerable_edge(timestamptz, bigint[]) IS
    'the edge of a range, as finely as the store still knows it';

CREATE FUNCTION _pprof_step_fits(level text, step interval) RETURNS boolean
LANGUAGE sql IMMUTABLE
RETURN step IS NULL OR extract(epoch FROM step) % extract(epoch FROM _pprof_length(level)) = 0;
COMMENT ON FUNCTION _pprof_step_fits(text, interval) IS 'whether steps are made of whole buckets';

-- Why a level's rollups in a range cannot answer for a step or for labels; NULL if they can.
CREATE FUNCTION _pprof_objection(
    rollup_level text, range tstzrange, series_ids bigint[], step interval, label_names text[])
RETURNS text
LANGUAGE sql STABLE AS $$
    SELECT reason
    FROM series s JOIN rollups r ON r.series_id = s.id,
         LATERAL (
             SELECT format('a step of %s', step) WHERE NOT _pprof_step_fits(rollup_level, step)
             UNION ALL
             SELECT format('the label "%s"', label) FROM unnest(label_names) AS label
             WHERE NOT s.labels ? label
               AND label = ANY (r.lost_labels || _pprof_span_labels())
         ) AS o (reason)
    WHERE s.id = ANY (series_ids) AND r.level = rollup_level AND r.bucket >= lower(range)
      AND r.bucket < upper(range)
    LIMIT 1
$$;
COMMENT ON FUNCTION _pprof_objection(text, tstzrange, bigint[], interval, text[]) IS
    'why rollups cannot answer';

-- "gone" is where the next finer level has gone, so that this one must answer.
CREATE FUNCTION _pprof_usable_buckets(
    level text, whole tstzrange, gone tstzrange, coarser tstzrange, series_ids bigint[],
    step interval, label_names text[], finest boolean)
RETURNS tstzrange
LANGUAGE plpgsql STABLE AS $$
DECLARE
    objection text;
BEGIN
    IF NOT finest AND _pprof_step_fits(level, step)
        AND _pprof_objection(level, whole, series_ids, step, label_names) IS NULL
    THEN
        RETURN whole;
    END IF;
    SELECT _pprof_objection(level, needed, series_ids, step, label_names) INTO objection
    FROM unnest(multirange(whole * gone) - multirange(coarser)) AS needed ORDER BY 1 LIMIT 1;
    IF objection IS NOT NULL THEN
        RAISE invalid_parameter_value USING
            MESSAGE = format('rollups by the %s cannot answer for %s, and nothing finer is left before %s',
                             level, objection, upper(gone)),
            HINT = 'Start the range later, or ask for less detail.';
    END IF;
    RETURN whole * gone;
END
$$;
COMMENT ON FUNCTION _pprof_usable_buckets(
    text, tstzrange, tstzrange, tstzrange, bigint[], interval, text[], boolean) IS
    'the times for which a level is read';

-- "finest" asks for the finest level that is left, rather than the coarsest that fits.
CREATE FUNCTION _pprof_make_plan(
    selector text, asked tstzrange, step interval DEFAULT NULL, other_labels text[] DEFAULT '{}',
    finest boolean DEFAULT false)
RETURNS _pprof_plan
LANGUAGE plpgsql STABLE AS $$
DECLARE
    label_names text[] := _pprof_selector_labels(selector) || other_labels;
    plan _pprof_plan;
    kept record;
    answerable tstzrange := 'empty';
BEGIN
    plan.selector := selector;
    plan.asked := asked;
    SELECT array_agg(id), array_agg(DISTINCT source_id) INTO plan.series_ids, plan.source_ids
    FROM series WHERE _pprof_selector_match(selector, labels, NULL) IS NOT FALSE;
    SELECT raw_since, hourly_since INTO kept FROM upkeep;

    IF NOT isempty(asked) THEN
        answerable := tstzrange(_pprof_answerable_edge(lower(asked), plan.source_ids),
                                _pprof_answerable_edge(upper(asked), plan.source_ids));
    END IF;
    plan.days := _pprof_usable_buckets(
        'day', _pprof_whole_buckets('day', answerable), tstzrange('-infinity', kept.hourly_since),
        'empty', plan.series_ids, step, label_names, finest);
    plan.hours := _pprof_usable_buckets(
        'hour', _pprof_whole_buckets('hour', answerable), tstzrange('-infinity', kept.raw_since),
        plan.days, plan.series_ids, step, label_names, finest);

    -- Days are made of hours, so where those cannot answer, neither may these.
    plan.days := plan.days * plan.hours;
    plan.edges := multirange(answerable) - multirange(plan.hours);
    RETURN plan;
END
$$;
COMMENT ON FUNCTION _pprof_make_plan(text, tstzrange, interval, text[], boolean) IS
    'plans a read of a store';

CREATE FUNCTION _pprof_pieces(plan _pprof_plan)
RETURNS TABLE (
    source_id bigint, level text, snapshot_id bigint, at timestamptz, snapshots bigint,
    seconds float8, first_at timestamptz, last_at timestamptz)
LANGUAGE sql STABLE AS $$
    SELECT source_id, 'raw', id, at, 1::bigint, seconds, at, at
    FROM unnest(plan.edges) AS edge, snapshots
    WHERE source_id = ANY (plan.source_ids) AND at >= lower(edge) AND at < upper(edge)
    UNION ALL
    SELECT source_id, 'raw', id, at, 1, seconds, at, at
    FROM snapshots
    WHERE source_id = ANY (plan.source_ids) AND NOT rolled_up AND at <@ plan.asked
      AND NOT at <@ plan.edges
    UNION ALL
    SELECT source_id, level, NULL, bucket, snapshots, seconds, first_at, last_at
    FROM coverage
    WHERE source_id = ANY (plan.source_ids) AND level = 'hour'
      AND bucket >= lower(plan.hours) AND bucket < upper(plan.hours)
      AND NOT (rolled_up AND bucket <@ plan.days)
    UNION ALL
    SELECT source_id, level, NULL, bucket, snapshots, seconds, first_at, last_at
    FROM coverage
    WHERE source_id = ANY (plan.source_ids) AND level = 'day' AND bucket >= lower(plan.days)
      AND bucket < upper(plan.days)
$$;
COMMENT ON FUNCTION _pprof_pieces(_pprof_plan) IS 'the snapshots and buckets that a plan reads';

-- Raw rows are found by their snapshot, not their time: pruning by time would miss the rows that
-- maintenance has moved out of the default partition since the query began.
CREATE FUNCTION _pprof_rows(plan _pprof_plan)
RETURNS TABLE (
    source_id bigint, series_id bigint, labels jsonb, level text, snapshot_id bigint,
    at timestamptz, sample_types text[], units text[], totals bigint[], default_column integer,
    sample_labels jsonb, profile pprof, all_match boolean)
LANGUAGE sql STABLE AS $$
    SELECT p.source_id, s.id, s.labels, p.level, p.snapshot_id, p.at, r.sample_types, r.units,
           r.totals, r.default_column, r.sample_labels, r.profile,
           _pprof_selector_match(plan.selector, s.labels, r.sample_labels) IS TRUE
    FROM _pprof_pieces(plan) AS p
         JOIN series s ON s.source_id = p.source_id AND s.id = ANY (plan.series_ids),
         LATERAL (
             SELECT sample_types, units, totals, default_column, sample_labels, profile FROM raw
             WHERE p.level = 'raw' AND raw.snapshot_id = p.snapshot_id AND raw.series_id = s.id
             UNION ALL
             SELECT sample_types, units, totals, default_column, sample_labels, profile FROM rollups
             WHERE p.level <> 'raw' AND rollups.series_id = s.id AND rollups.level = p.level
               AND bucket = p.at) AS r
    WHERE _pprof_selector_match(plan.selector, s.labels, r.sample_labels) IS NOT FALSE
$$;
COMMENT ON FUNCTION _pprof_rows(_pprof_plan) IS
    'the raw rows and rollups of a plan in which samples may match';

CREATE FUNCTION _pprof_matching(plan _pprof_plan, profile pprof, labels jsonb, all_match boolean)
RETURNS pprof
LANGUAGE sql IMMUTABLE
RETURN CASE WHEN all_match THEN profile
    ELSE _pprof_selector_pick(profile, (plan).selector, labels, true) END;
COMMENT ON FUNCTION _pprof_matching(_pprof_plan, pprof, jsonb, boolean) IS
    'the samples of a row that match';

CREATE FUNCTION _pprof_step_of(plan _pprof_plan, step interval, at timestamptz) RETURNS timestamptz
LANGUAGE sql IMMUTABLE
RETURN coalesce(date_bin(step, at, timestamptz 'epoch'), lower((plan).asked));
COMMENT ON FUNCTION _pprof_step_of(_pprof_plan, interval, timestamptz) IS
    'the start of the step that holds a time';

CREATE FUNCTION _pprof_presence(plan _pprof_plan, step interval)
RETURNS TABLE (
    step_at timestamptz, source_id bigint, snapshots numeric, seconds float8, first_at timestamptz,
    last_at timestamptz, minutes int8range)
LANGUAGE sql STABLE AS $$
    SELECT _pprof_step_of(plan, step, at), source_id, sum(snapshots), sum(seconds),
           min(first_at), max(last_at),
           int8range(floor(extract(epoch FROM min(first_at)) / 60)::bigint,
                     floor(extract(epoch FROM max(last_at)) / 60)::bigint, '[]')
    FROM _pprof_pieces(plan)
    GROUP BY 1, 2
$$;
COMMENT ON FUNCTION _pprof_presence(_pprof_plan, interval) IS
    'how often and how long each source was profiled in each step';

CREATE FUNCTION _pprof_count_minutes(minutes int8multirange) RETURNS numeric
LANGUAGE sql IMMUTABLE
RETURN (SELECT sum(upper(run) - lower(run)) FROM unnest(minutes) AS run);
COMMENT ON FUNCTION _pprof_count_minutes(int8multirange) IS 'how many minutes a set holds';

-- Block and mutex profiles would merge without complaint, so a selector must ask for that.
CREATE FUNCTION _pprof_check_one_type(plan _pprof_plan, group_by text[] DEFAULT '{}') RETURNS void
LANGUAGE plpgsql STABLE AS $$
DECLARE
    types text[];
BEGIN
    IF '__name__' = ANY (_pprof_selector_labels(plan.selector) || group_by) THEN
        RETURN;
    END IF;
    types := ARRAY(SELECT DISTINCT labels ->> '__name__' FROM _pprof_rows(plan) ORDER BY 1);
    IF cardinality(types) > 1 THEN
        RAISE invalid_parameter_value USING
            MESSAGE = format('selector matches several types of profile: %s',
                             array_to_string(types, ', ')),
            HINT = format('Name one before the braces, as in %s{...}.', types[1]);
    END IF;
END
$$;
COMMENT ON FUNCTION _pprof_check_one_type(_pprof_plan, text[]) IS
    'refuses to add up profiles of several types by accident';

-- The name of a sample type as the rows have it; by default, that of the latest row's default.
CREATE FUNCTION _pprof_resolve_type(plan _pprof_plan, wanted text) RETURNS text
LANGUAGE plpgsql STABLE AS $$
DECLARE
    resolved text;
    known text;
BEGIN
    IF wanted IS NULL THEN
        RETURN (SELECT sample_types[default_column] FROM _pprof_rows(plan)
                ORDER BY at DESC, series_id LIMIT 1);
    END IF;
    SELECT min(name) FILTER (WHERE wanted IN (name, name || ':' || unit)),
           string_agg(DISTINCT name, ', ')
    INTO resolved, known
    FROM (SELECT DISTINCT sample_types, units FROM _pprof_rows(plan)) AS r,
        unnest(sample_types, units) AS t (name, unit);
    IF resolved IS NULL AND known IS NOT NULL THEN
        RAISE invalid_parameter_value USING
            MESSAGE = format('no selected profile has the sample type "%s"', wanted),
            HINT = format('Their sample types are %s.', known);
    END IF;
    RETURN resolved;
END
$$;
COMMENT ON FUNCTION _pprof_resolve_type(_pprof_plan, text) IS
    'the sample type that an argument means';

-- The store: queries

-- A source's gauges count at its mean snapshot, for its share of the minutes in which any counts.
CREATE FUNCTION _pprof_query(selector text, since timestamptz, until timestamptz, by_names boolean)
RETURNS pprof
LANGUAGE plpgsql STABLE AS $$
DECLARE
    plan _pprof_plan := _pprof_make_plan(selector, _pprof_range(since, until));
BEGIN
    PERFORM _pprof_check_one_type(plan);
    RETURN (
        WITH chosen AS MATERIALIZED (SELECT source_id, labels, profile, all_match
                                     FROM _pprof_rows(plan)),
        present AS (SELECT * FROM _pprof_presence(plan, NULL)
                    WHERE source_id IN (SELECT source_id FROM chosen)),
        overall AS (
            SELECT _pprof_count_minutes(range_agg(minutes)) AS minutes,
                   CASE WHEN isfinite(since) THEN since ELSE min(first_at) END AS start,
                   CASE WHEN isfinite(until) THEN until ELSE max(last_at) END AS finish
            FROM present)
        SELECT _pprof_weighted_merge(
            _pprof_matching(plan, c.profile, c.labels, c.all_match),
            (upper(p.minutes) - lower(p.minutes))::float8 / (o.minutes * p.snapshots)::float8,
            by_names, o.start, o.finish)
        FROM chosen c JOIN present p USING (source_id), overall o);
END
$$;
COMMENT ON FUNCTION _pprof_query(text, timestamptz, timestamptz, boolean) IS
    'pprof_query and pprof_query_tree';

CREATE FUNCTION pprof_query(
    selector text, since timestamptz DEFAULT NULL, until timestamptz DEFAULT NULL,
    store name DEFAULT 'profiles')
RETURNS pprof
LANGUAGE plpgsql STABLE COST 1000000
SET search_path = pg_catalog, @extschema@, pg_temp SET jit = off AS $$
BEGIN
    PERFORM _pprof_enter(store);
    RETURN _pprof_query(selector, since, until, by_names => false);
END
$$;
COMMENT ON FUNCTION pprof_query(text, timestamptz, timestamptz, name) IS
    'the merged profile of a selector and a time range';

CREATE FUNCTION pprof_query_tree(
    selector text, since timestamptz DEFAULT NULL, until timestamptz DEFAULT NULL,
    store name DEFAULT 'profiles')
RETURNS pprof
LANGUAGE plpgsql STABLE COST 500000
SET search_path = pg_catalog, @extschema@, pg_temp SET jit = off AS $$
BEGIN
    PERFORM _pprof_enter(store);
    RETURN _pprof_query(selector, since, until, by_names => true);
END
$$;
COMMENT ON FUNCTION pprof_query_tree(text, timestamptz, timestamptz, name) IS
    'pprof_query by function names alone';

-- A row's profile is opened only if a function, or a label on its samples, is asked about.
CREATE FUNCTION _pprof_row_sums(plan _pprof_plan, type_name text, function text, group_by text[])
RETURNS TABLE (source_id bigint, at timestamptz, labels jsonb, unit text, value bigint)
LANGUAGE sql STABLE AS $$
    SELECT r.source_id, r.at, v.labels || g.series_labels,
           r.units[array_position(r.sample_types, type_name)], v.value
    FROM _pprof_rows(plan) AS r,
         LATERAL (
             SELECT (SELECT coalesce(jsonb_object_agg(key, r.labels -> key), '{}')
                     FROM unnest(group_by) AS key WHERE r.labels ? key) AS series_labels,
                    ARRAY(SELECT key FROM unnest(group_by) AS key
                          WHERE NOT r.labels ? key
                            AND (r.sample_labels ? key OR key = ANY (_pprof_span_labels()))
                    ) AS sample_keys) AS g,
         LATERAL (
             SELECT r.all_match AND function IS NULL AND g.sample_keys = '{}' AS total_will_do) AS t,
         LATERAL (
             SELECT '{}'::jsonb, r.totals[array_position(r.sample_types, type_name)]
             WHERE t.total_will_do
             UNION ALL
             SELECT * FROM _pprof_selector_sums(r.profile, plan.selector, r.labels, g.sample_keys,
                                                type_name, function)
             WHERE NOT t.total_will_do AND type_name = ANY (r.sample_types)) AS v (labels, value)
    WHERE type_name = ANY (r.sample_types)
$$;
COMMENT ON FUNCTION _pprof_row_sums(_pprof_plan, text, text, text[]) IS
    'what each row adds to each group of a timeline';

CREATE FUNCTION _pprof_per_second(unit text) RETURNS float8
LANGUAGE sql IMMUTABLE
RETURN CASE unit WHEN 'nanoseconds' THEN 1e9 WHEN 'microseconds' THEN 1e6
                 WHEN 'milliseconds' THEN 1e3 ELSE 1 END;
COMMENT ON FUNCTION _pprof_per_second(text) IS 'what turns a time''s rate into seconds a second';

CREATE FUNCTION pprof_timeline(
    selector text, since timestamptz, until timestamptz, step interval,
    sample_type text DEFAULT NULL, function text DEFAULT NULL, group_by text[] DEFAULT '{}',
    store name DEFAULT 'profiles')
RETURNS TABLE (
    "time" timestamptz, labels jsonb, value bigint, rate float8, unit text, profiles bigint)
LANGUAGE plpgsql STABLE COST 100000 ROWS 500
SET search_path = pg_catalog, @extschema@, pg_temp SET jit = off AS $$
DECLARE
    plan _pprof_plan;
    type_name text;
BEGIN
    PERFORM _pprof_enter(store);
    IF step <= '0' OR date_trunc('month', step) <> '0' THEN
        RAISE invalid_parameter_value USING
            MESSAGE = format('step must be a positive, fixed length, not %s', step),
            HINT = 'Months and years vary in length; count in days.';
    ELSIF array_position(group_by, NULL) IS NOT NULL THEN
        RAISE invalid_parameter_value USING MESSAGE = 'an element of group_by is null';
    END IF;
    plan := _pprof_make_plan(selector, _pprof_range(since, until), step, group_by);
    PERFORM _pprof_check_one_type(plan, group_by);
    type_name := _pprof_resolve_type(plan, sample_type);

    RETURN QUERY
    SELECT p.step_at, s.labels,
           CASE WHEN _pprof_is_gauge(type_name)
                THEN round(sum(s.value * (upper(p.minutes) - lower(p.minutes)) / p.snapshots)
                           / _pprof_count_minutes(range_agg(p.minutes)))
                ELSE sum(s.value) END::bigint,
           CASE WHEN NOT _pprof_is_gauge(type_name)
                THEN sum(s.value::float8 / nullif(p.seconds, 0)) / _pprof_per_second(s.unit) END,
           s.unit, sum(p.snapshots)::bigint
    FROM (SELECT _pprof_step_of(plan, step, r.at) AS step_at, r.source_id, r.labels, r.unit,
                 sum(r.value) AS value
          FROM _pprof_row_sums(plan, type_name, function, group_by) AS r
          GROUP BY 1, 2, 3, 4) AS s
         JOIN _pprof_presence(plan, step) AS p USING (step_at, source_id)
    GROUP BY p.step_at, s.labels, s.unit
    ORDER BY p.step_at, s.labels::text COLLATE "C", s.unit COLLATE "C";
END
$$;
COMMENT ON FUNCTION pprof_timeline(
    text, timestamptz, timestamptz, interval, text, text, text[], name) IS
    'a total, or one function''s, step by step';

-- Raw rows answer for whatever label the rollups have lost, for as long as they are there.
CREATE FUNCTION _pprof_label_pairs(
    selector text, since timestamptz, until timestamptz, wanted text[])
RETURNS TABLE (name text, value text)
LANGUAGE plpgsql STABLE AS $$
DECLARE
    plan _pprof_plan := _pprof_make_plan(selector, _pprof_range(since, until), NULL, wanted);
BEGIN
    RETURN QUERY
    SELECT l.*
    FROM (SELECT DISTINCT labels, sample_labels FROM _pprof_rows(plan)) AS r,
         LATERAL (
             SELECT * FROM jsonb_each_text(r.labels)
             UNION ALL
             SELECT e.key, jsonb_array_elements_text(e.value)
             FROM jsonb_each(r.sample_labels) AS e) AS l;
END
$$;
COMMENT ON FUNCTION _pprof_label_pairs(text, timestamptz, timestamptz, text[]) IS
    'the labels of the rows that may match';

CREATE FUNCTION pprof_label_names(
    selector text DEFAULT '{}', since timestamptz DEFAULT NULL, until timestamptz DEFAULT NULL,
    store name DEFAULT 'profiles')
RETURNS SETOF text
LANGUAGE plpgsql STABLE COST 100000 ROWS 10
SET search_path = pg_catalog, @extschema@, pg_temp SET jit = off AS $$
BEGIN
    PERFORM _pprof_enter(store);
    RETURN QUERY SELECT p.name FROM _pprof_label_pairs(selector, since, until, '{}') AS p
    GROUP BY p.name ORDER BY p.name COLLATE "C";
END
$$;
COMMENT ON FUNCTION pprof_label_names(text, timestamptz, timestamptz, name) IS
    'the names of the labels in a range, for a picker';

CREATE FUNCTION pprof_label_values(
    name text, selector text DEFAULT '{}', since timestamptz DEFAULT NULL,
    until timestamptz DEFAULT NULL, store name DEFAULT 'profiles')
RETURNS SETOF text
LANGUAGE plpgsql STABLE COST 100000 ROWS 50
SET search_path = pg_catalog, @extschema@, pg_temp SET jit = off AS $$
DECLARE
    wanted ALIAS FOR name;
BEGIN
    PERFORM _pprof_enter(store);
    RETURN QUERY SELECT p.value
    FROM _pprof_label_pairs(selector, since, until,
                            CASE WHEN wanted <> ALL (_pprof_span_labels())
                                 THEN ARRAY[wanted] END) AS p
    WHERE p.name = wanted GROUP BY p.value ORDER BY p.value COLLATE "C";
END
$$;
COMMENT ON FUNCTION pprof_label_values(text, text, timestamptz, timestamptz, name) IS
    'the values of a label in a range, for a picker';

-- The store: regressions

CREATE TYPE _pprof_share AS (name text, mean float8, variance float8, profiles bigint);
COMMENT ON TYPE _pprof_share IS 'a function''s flat share in percent, over some profiles';

CREATE FUNCTION _pprof_shares(plan _pprof_plan, type_name text) RETURNS SETOF _pprof_share
LANGUAGE sql STABLE AS $$
    WITH flats AS (
        SELECT r.source_id, r.at, r.snapshot_id, t.name, sum(t.flat)::float8 AS flat
        FROM _pprof_rows(plan) AS r,
             pprof_top(CASE WHEN type_name = ANY (r.sample_types)
                            THEN _pprof_matching(plan, r.profile, r.labels, r.all_match) END,
                                type_name) AS t
        WHERE t.flat > 0
        GROUP BY 1, 2, 3, 4),
    shares AS (
        SELECT name, 100 * flat / sum(flat) OVER (PARTITION BY source_id, at, snapshot_id) AS share
        FROM flats),
    counted AS (SELECT count(*) AS n
                FROM (SELECT DISTINCT source_id, at, snapshot_id FROM flats) AS p)
    -- A profile that lacks a function has a share of 0, and no row.
    SELECT name, sum(share) / n,
           (var_pop(share) * count(*) + avg(share) ^ 2 * count(*) * (n - count(*)) / n)
               / nullif(n - 1, 0),
           n
    FROM shares, counted
    GROUP BY name, n
$$;
COMMENT ON FUNCTION _pprof_shares(_pprof_plan, text) IS
    'how each function''s share varies between profiles';

CREATE FUNCTION _pprof_side_plan(side text, selector text, range tstzrange) RETURNS _pprof_plan
LANGUAGE plpgsql STABLE AS $$
DECLARE
    tick CONSTANT interval := '1 microsecond';
    plan _pprof_plan;
BEGIN
    IF range IS NULL OR isempty(range) THEN
        RAISE invalid_parameter_value USING MESSAGE = format('the %s range is null or empty', side);
    END IF;
    plan := _pprof_make_plan(selector, finest => true, asked => _pprof_range(
        lower(range) + tick * (NOT lower_inc(range))::integer,
        upper(range) + tick * upper_inc(range)::integer));
    PERFORM _pprof_check_one_type(plan);
    RETURN plan;
END
$$;
COMMENT ON FUNCTION _pprof_side_plan(text, text, tstzrange) IS
    'plans one side of pprof_regressions';

CREATE FUNCTION _pprof_enough_profiles(side text, profiles bigint) RETURNS bigint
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
COMMENT ON FUNCTION _pprof_enough_profiles(text, bigint) IS
    'the number of profiles, or an error if it is too small';

-- The score is Welch's t: the change in standard errors.
CREATE FUNCTION pprof_regressions(
    selector text, base tstzrange, other tstzrange, sample_type text DEFAULT NULL,
    other_selector text DEFAULT NULL, min_change float8 DEFAULT 1.0, store name DEFAULT 'profiles')
RETURNS TABLE (
    name text, base_pct float8, other_pct float8, change float8, score float8, base_profiles bigint,
    other_profiles bigint)
LANGUAGE plpgsql STABLE COST 1000000 ROWS 10
SET search_path = pg_catalog, @extschema@, pg_temp SET jit = off AS $$
DECLARE
    base_plan _pprof_plan;
    other_plan _pprof_plan;
    type_name text;
    base_shares _pprof_share[];
    other_shares _pprof_share[];
BEGIN
    PERFORM _pprof_enter(store);
    IF min_change IS NULL OR min_change NOT BETWEEN 0 AND 100 THEN
        RAISE invalid_parameter_value USING MESSAGE = 'min_change must be between 0 and 100 points';
    END IF;
    base_plan := _pprof_side_plan('base', selector, base);
    other_plan := _pprof_side_plan('other', coalesce(other_selector, selector), other);
    type_name := coalesce(_pprof_resolve_type(other_plan, sample_type),
                          _pprof_resolve_type(base_plan, sample_type));
    base_shares := ARRAY(SELECT s FROM _pprof_shares(base_plan, type_name) AS s);
    other_shares := ARRAY(SELECT s FROM _pprof_shares(other_plan, type_name) AS s);
    base_profiles := _pprof_enough_profiles('base', (base_shares[1]).profiles);
    other_profiles := _pprof_enough_profiles('other', (other_shares[1]).profiles);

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

-- The store: rollups
--
-- Whatever changes a rollup first locks the table upkeep, so one transaction does so at a time.

CREATE TYPE _pprof_input AS (
    series_id bigint, profile pprof, sample_labels jsonb, lost_labels text[]);
COMMENT ON TYPE _pprof_input IS 'a row that goes into a rollup';

-- What a source's bucket is made of: the given snapshots' rows, or the given hours' rollups.
CREATE FUNCTION _pprof_inputs(source bigint, snapshot_ids bigint[], hours timestamptz[])
RETURNS SETOF _pprof_input
LANGUAGE sql STABLE AS $$
    SELECT series_id, profile, sample_labels, '{}'::text[] FROM raw
    WHERE snapshot_id = ANY (snapshot_ids)
    UNION ALL
    SELECT series_id, profile, sample_labels, lost_labels
    FROM series s JOIN rollups r ON r.series_id = s.id
    WHERE s.source_id = source AND r.level = 'hour' AND r.bucket = ANY (hours)
$$;
COMMENT ON FUNCTION _pprof_inputs(bigint, bigint[], timestamptz[]) IS
    'the rows that a rollup takes in';

CREATE FUNCTION _pprof_compact_for(rollup_level text, profile pprof) RETURNS pprof
LANGUAGE sql STABLE AS $$
    SELECT CASE WHEN granularity IS NULL AND max_nodes IS NULL THEN profile
                ELSE pprof_compact(profile, coalesce(granularity, 'functions'), keep_labels,
                                   max_nodes) END
    FROM settings,
         LATERAL (VALUES ('hour', hourly_granularity, hourly_keep_labels, hourly_max_nodes),
                         ('day', daily_granularity, daily_keep_labels, daily_max_nodes)
         ) AS s (level, granularity, keep_labels, max_nodes)
    WHERE level = rollup_level
$$;
COMMENT ON FUNCTION _pprof_compact_for(text, pprof) IS 'a rollup, as small as settings want it';

-- With a "node_budget", each input is first cut to its share of that many nodes.
CREATE FUNCTION _pprof_write_rollup(
    target bigint, rollup_level text, rollup_bucket timestamptz, source bigint,
    snapshot_ids bigint[], hours timestamptz[], node_budget integer)
RETURNS void
LANGUAGE plpgsql AS $$
BEGIN
    WITH old AS (
        DELETE FROM rollups
        WHERE series_id = target AND level = rollup_level AND bucket = rollup_bucket
        RETURNING series_id, profile, sample_labels, lost_labels),
    inputs AS (TABLE old UNION ALL SELECT * FROM _pprof_inputs(source, snapshot_ids, hours)
               WHERE series_id = target),
    merged AS MATERIALIZED (
        SELECT _pprof_compact_for(rollup_level, _pprof_rollup(
            CASE WHEN node_budget IS NULL THEN profile
                 ELSE pprof_compact(profile, max_nodes => (SELECT node_budget / count(*) + 1
                                                           FROM inputs)::integer) END)) AS profile
        FROM inputs)
    INSERT INTO rollups
    SELECT target, rollup_level, rollup_bucket, s.*,
           ARRAY(SELECT unnest(lost_labels) FROM inputs
                 UNION SELECT key FROM inputs i, jsonb_object_keys(i.sample_labels) AS key
                 WHERE NOT s.sample_labels ? key),
           m.profile
    FROM merged m, _pprof_summary(m.profile) AS s;
END
$$;
COMMENT ON FUNCTION _pprof_write_rollup(
    bigint, text, timestamptz, bigint, bigint[], timestamptz[], integer) IS
    'adds rows to the rollup of one series';

-- Adds snapshots, or hours, to a bucket of their source.
CREATE FUNCTION _pprof_add_to_bucket(
    source bigint, rollup_level text, rollup_bucket timestamptz, snapshot_ids bigint[],
    hours timestamptz[])
RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    target bigint;
BEGIN
    FOR target IN SELECT DISTINCT series_id FROM _pprof_inputs(source, snapshot_ids, hours) LOOP
        BEGIN
            PERFORM _pprof_write_rollup(target, rollup_level, rollup_bucket, source, snapshot_ids,
                                        hours, NULL);
        EXCEPTION WHEN program_limit_exceeded THEN
            PERFORM _pprof_write_rollup(target, rollup_level, rollup_bucket, source, snapshot_ids,
                                        hours, 1000000);
        END;
    END LOOP;

    INSERT INTO coverage AS c
    SELECT source, rollup_level, rollup_bucket, sum(snapshots), sum(seconds), min(first_at),
           max(last_at), false
    FROM (SELECT 1, seconds, at, at FROM snapshots WHERE id = ANY (snapshot_ids)
          UNION ALL
          SELECT snapshots, seconds, first_at, last_at FROM coverage
          WHERE source_id = source AND level = 'hour'
            AND bucket = ANY (hours)) AS p (snapshots, seconds, first_at, last_at)
    HAVING count(*) > 0
    ON CONFLICT (source_id, level, bucket) DO UPDATE
    SET snapshots = c.snapshots + excluded.snapshots, seconds = c.seconds + excluded.seconds,
        first_at = least(c.first_at, excluded.first_at),
        last_at = greatest(c.last_at, excluded.last_at);
END
$$;
COMMENT ON FUNCTION _pprof_add_to_bucket(bigint, text, timestamptz, bigint[], timestamptz[]) IS
    'adds rows to the rollups of one source';

CREATE FUNCTION _pprof_snapshots_in(source bigint, hour timestamptz, are_rolled_up boolean)
RETURNS bigint[]
LANGUAGE sql STABLE AS $$
    SELECT array_agg(id) FROM snapshots
    WHERE source_id = source AND at >= hour AND at < hour + _pprof_length('hour')
      AND rolled_up = are_rolled_up
$$;
COMMENT ON FUNCTION _pprof_snapshots_in(bigint, timestamptz, boolean) IS
    'the snapshots that an hour holds, or has yet to take';

CREATE FUNCTION _pprof_hours_in(source bigint, day timestamptz, are_rolled_up boolean)
RETURNS timestamptz[]
LANGUAGE sql STABLE AS $$
    SELECT array_agg(bucket) FROM coverage
    WHERE source_id = source AND level = 'hour' AND bucket >= day
      AND bucket < day + _pprof_length('day')
      AND rolled_up = are_rolled_up
$$;
COMMENT ON FUNCTION _pprof_hours_in(bigint, timestamptz, boolean) IS
    'the hours that a day holds, or has yet to take';

CREATE FUNCTION _pprof_roll_up_hour(source bigint, hour timestamptz) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    pending bigint[] := _pprof_snapshots_in(source, hour, false);
BEGIN
    UPDATE snapshots SET rolled_up = true WHERE id = ANY (pending);
    PERFORM _pprof_add_to_bucket(source, 'hour', hour, pending, NULL);

    -- Late rows go into the day as well, if it has taken their hour already.
    PERFORM _pprof_add_to_bucket(source, 'day', _pprof_floor('day', hour), pending, NULL)
    FROM coverage WHERE source_id = source AND level = 'hour' AND bucket = hour AND rolled_up;
END
$$;
COMMENT ON FUNCTION _pprof_roll_up_hour(bigint, timestamptz) IS
    'adds a source''s new snapshots to their hour';

CREATE FUNCTION _pprof_roll_up_day(source bigint, day timestamptz) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    pending timestamptz[] := _pprof_hours_in(source, day, false);
BEGIN
    UPDATE coverage SET rolled_up = true
    WHERE source_id = source AND level = 'hour' AND bucket = ANY (pending);
    PERFORM _pprof_add_to_bucket(source, 'day', day, NULL, pending);
END
$$;
COMMENT ON FUNCTION _pprof_roll_up_day(bigint, timestamptz) IS
    'adds a source''s new hours to their day';

-- Makes a bucket again from the finer level, which must still be there.
CREATE FUNCTION _pprof_rebuild_bucket(source bigint, rollup_level text, rollup_bucket timestamptz)
RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    was_rolled_up boolean;
BEGIN
    DELETE FROM coverage
    WHERE source_id = source AND level = rollup_level AND bucket = rollup_bucket
    RETURNING rolled_up INTO was_rolled_up;
    DELETE FROM rollups r USING series s
    WHERE s.source_id = source AND r.series_id = s.id AND r.level = rollup_level
      AND r.bucket = rollup_bucket;
    PERFORM _pprof_add_to_bucket(
        source, rollup_level, rollup_bucket,
        CASE rollup_level WHEN 'hour' THEN _pprof_snapshots_in(source, rollup_bucket, true) END,
        CASE rollup_level WHEN 'day' THEN _pprof_hours_in(source, rollup_bucket, true) END);
    UPDATE coverage SET rolled_up = true
    WHERE was_rolled_up AND source_id = source AND level = rollup_level AND bucket = rollup_bucket;
END
$$;
COMMENT ON FUNCTION _pprof_rebuild_bucket(bigint, text, timestamptz) IS
    'makes a source''s bucket afresh';

-- The store: deletion
--
-- Samples are removed from the finest level that is left, and the coarser ones are made again.

-- False if no sample of the row matched.
CREATE FUNCTION _pprof_delete_from_row(
    plan _pprof_plan, row_level text, target bigint, snapshot bigint, row_at timestamptz,
    labels jsonb, content pprof, all_match boolean)
RETURNS boolean
LANGUAGE plpgsql AS $$
DECLARE
    rest pprof := CASE WHEN NOT all_match
        THEN _pprof_selector_pick(content, plan.selector, labels, false) END;
    lost text[];
BEGIN
    IF (pprof_info(rest)).samples = (pprof_info(content)).samples THEN
        RETURN false;
    ELSIF row_level = 'raw' THEN
        DELETE FROM raw WHERE snapshot_id = snapshot AND series_id = target;
        INSERT INTO raw SELECT snapshot, target, row_at, s.*, rest FROM _pprof_summary(rest) AS s
        WHERE rest IS NOT NULL;
        DELETE FROM snapshots
        WHERE id = snapshot AND NOT EXISTS (SELECT FROM raw WHERE snapshot_id = snapshot);
    ELSE
        DELETE FROM rollups WHERE series_id = target AND level = row_level AND bucket = row_at
        RETURNING lost_labels INTO lost;
        INSERT INTO rollups SELECT target, row_level, row_at, s.*, lost, rest
        FROM _pprof_summary(rest) AS s WHERE rest IS NOT NULL;
    END IF;
    RETURN true;
END
$$;
COMMENT ON FUNCTION _pprof_delete_from_row(
    _pprof_plan, text, bigint, bigint, timestamptz, jsonb, pprof, boolean) IS
    'removes the matching samples from a raw row or a rollup';

-- An emptied bucket no longer counts towards means and rates, and its profiles may be loaded again.
CREATE FUNCTION _pprof_forget_if_empty(source bigint, rollup_level text, rollup_bucket timestamptz)
RETURNS void
LANGUAGE plpgsql AS $$
BEGIN
    DELETE FROM coverage
    WHERE source_id = source AND level = rollup_level AND bucket = rollup_bucket AND NOT EXISTS (
        SELECT FROM series s JOIN rollups r ON r.series_id = s.id
        WHERE s.source_id = source AND r.level = rollup_level AND r.bucket = rollup_bucket);
    IF FOUND THEN
        DELETE FROM snapshots
        WHERE source_id = source AND rolled_up AND at >= rollup_bucket
          AND at < rollup_bucket + _pprof_length(rollup_level);
    END IF;
END
$$;
COMMENT ON FUNCTION _pprof_forget_if_empty(bigint, text, timestamptz) IS
    'removes the traces of a bucket that has no rollup left';

CREATE FUNCTION pprof_delete(
    selector text, since timestamptz, until timestamptz, store name DEFAULT 'profiles')
RETURNS bigint
LANGUAGE plpgsql COST 1000000 SET search_path = pg_catalog, @extschema@, pg_temp SET jit = off AS $$
DECLARE
    plan _pprof_plan;
    touched record;
    changed bigint := 0;
BEGIN
    PERFORM _pprof_enter(store);
    IF row_security_active('series') THEN
        RAISE insufficient_privilege USING
            MESSAGE = 'pprof_delete cannot run under row security',
            DETAIL = 'It makes rollups again, for which it must see every series of a source.';
    END IF;
    LOCK upkeep IN EXCLUSIVE MODE;
    plan := _pprof_make_plan(selector, _pprof_range(since, until), finest => true);

    FOR touched IN
        WITH outcome AS MATERIALIZED (
            SELECT source_id, level, at,
                   _pprof_delete_from_row(plan, level, series_id, snapshot_id, at, labels, profile,
                                          all_match) AS was_changed
            FROM _pprof_rows(plan))
        SELECT o.source_id, b.level, _pprof_floor(b.level, o.at) AS bucket,
               b.level = o.level AS is_finest,
               count(*) AS row_count
        FROM outcome o, (VALUES ('hour'), ('day')) AS b (level)
        WHERE o.was_changed
        GROUP BY 1, 2, 3, 4
        ORDER BY b.level = 'day'
    LOOP
        changed := changed + CASE touched.level WHEN 'day' THEN touched.row_count ELSE 0 END;
        IF touched.is_finest THEN
            PERFORM _pprof_forget_if_empty(touched.source_id, touched.level, touched.bucket);
        ELSIF touched.bucket >= (
            SELECT CASE touched.level WHEN 'hour' THEN raw_since ELSE hourly_since END FROM upkeep)
        THEN
            PERFORM _pprof_rebuild_bucket(touched.source_id, touched.level, touched.bucket);
        END IF;
    END LOOP;
    RETURN changed;
END
$$;
COMMENT ON FUNCTION pprof_delete(text, timestamptz, timestamptz, name) IS
    'removes the matching samples from every level, and returns how many rows held some';

-- The store: partitions and retention

CREATE FUNCTION _pprof_partition_name(day timestamptz) RETURNS text
LANGUAGE sql STABLE
RETURN 'raw_' || to_char(day AT TIME ZONE 'UTC', 'YYYYMMDD');
COMMENT ON FUNCTION _pprof_partition_name(timestamptz) IS 'the name of a day''s partition';

CREATE FUNCTION _pprof_partitions() RETURNS TABLE (partition regclass, day timestamptz)
LANGUAGE sql STABLE AS $$
    SELECT c.oid::regclass, to_date(substr(c.relname, 5), 'YYYYMMDD')::timestamp AT TIME ZONE 'UTC'
    FROM pg_inherits i JOIN pg_class c ON c.oid = i.inhrelid
    WHERE i.inhparent = 'raw'::regclass AND c.relname ~ '^raw_[0-9]{8}$'
$$;
COMMENT ON FUNCTION _pprof_partitions() IS 'the daily partitions of raw';

-- Row security with no policy also holds against a later GRANT ON ALL TABLES.
CREATE FUNCTION _pprof_seal_partition(partition regclass) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    holder text;
BEGIN
    EXECUTE format('ALTER TABLE %s ENABLE ROW LEVEL SECURITY', partition);
    FOR holder IN
        SELECT DISTINCT CASE grantee WHEN 0 THEN 'PUBLIC' ELSE grantee::regrole::text END
        FROM pg_class, aclexplode(relacl) WHERE oid = partition AND grantee <> relowner
    LOOP
        EXECUTE format('REVOKE ALL ON %s FROM %s', partition, holder);
    END LOOP;
END
$$;
COMMENT ON FUNCTION _pprof_seal_partition(regclass) IS
    'leaves a partition readable only through raw';

CREATE FUNCTION _pprof_missing_partitions() RETURNS SETOF timestamptz
LANGUAGE sql STABLE AS $$
    SELECT _pprof_floor('day', now()) + ahead * _pprof_length('day')
    FROM generate_series(0, 3) AS ahead
    UNION
    SELECT _pprof_floor('day', at) FROM raw_default
    WHERE at >= (SELECT greatest(raw_since, _pprof_horizon(raw_retention)) FROM upkeep, settings)
    EXCEPT
    SELECT day FROM _pprof_partitions()
    ORDER BY 1
$$;
COMMENT ON FUNCTION _pprof_missing_partitions() IS 'the days that need a partition';

CREATE FUNCTION _pprof_add_partition(day timestamptz) RETURNS void
LANGUAGE plpgsql SET DateStyle = ISO AS $$
DECLARE
    partition text := _pprof_partition_name(day);
BEGIN
    IF day IN (SELECT p.day FROM _pprof_partitions() AS p) THEN
        RETURN;
    END IF;

    -- Under a weaker lock, an insert on its way to the default partition would fail.
    LOCK raw IN ACCESS EXCLUSIVE MODE;
    EXECUTE format(
        'CREATE TABLE %1$I (LIKE raw);
         WITH moved AS (DELETE FROM raw_default WHERE at >= %2$L AND at < %3$L RETURNING *)
         INSERT INTO %1$I TABLE moved;
         ALTER TABLE raw ATTACH PARTITION %1$I FOR VALUES FROM (%2$L) TO (%3$L)',
        partition, day, day + _pprof_length('day'));
    PERFORM _pprof_seal_partition(partition::regclass);
END
$$;
COMMENT ON FUNCTION _pprof_add_partition(timestamptz) IS
    'makes a day''s partition, with its rows from the default one';

CREATE FUNCTION _pprof_drop_partition(day timestamptz) RETURNS void
LANGUAGE plpgsql AS $$
BEGIN
    LOCK raw IN ACCESS EXCLUSIVE MODE;
    IF NOT EXISTS (SELECT FROM snapshots WHERE NOT rolled_up AND _pprof_floor('day', at) = day) THEN
        EXECUTE format('DROP TABLE IF EXISTS %I.%I', current_schema, _pprof_partition_name(day));
    END IF;
END
$$;
COMMENT ON FUNCTION _pprof_drop_partition(timestamptz) IS
    'drops a day''s partition, if all of it is rolled up';

-- A horizon never moves back: what lay before it has gone.
CREATE FUNCTION _pprof_expire() RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    kept record;
BEGIN
    UPDATE upkeep
    SET raw_since = greatest(raw_since, _pprof_horizon(raw_retention)),
        hourly_since = greatest(hourly_since, _pprof_horizon(hourly_retention)),
        daily_since = greatest(daily_since, _pprof_horizon(daily_retention))
    FROM settings
    RETURNING raw_since, hourly_since, daily_since, raw_retention INTO kept;

    DELETE FROM raw_default r
    WHERE at < kept.raw_since
      AND NOT EXISTS (SELECT FROM snapshots WHERE id = r.snapshot_id AND NOT rolled_up);
    DELETE FROM snapshots
    WHERE rolled_up AND at < kept.raw_since AND arrived_at < _pprof_horizon(kept.raw_retention);
    WITH expired AS (
        DELETE FROM coverage
        WHERE level = 'hour' AND rolled_up AND bucket < kept.hourly_since
           OR level = 'day' AND NOT rolled_up AND bucket < kept.daily_since
        RETURNING source_id, level, bucket)
    DELETE FROM rollups r USING expired e JOIN series s USING (source_id)
    WHERE r.series_id = s.id AND r.level = e.level AND r.bucket = e.bucket;

    UPDATE sources SET baseline = NULL, omitted = NULL, baseline_arrived_at = NULL
    WHERE id IN (SELECT id FROM sources
                 WHERE baseline_arrived_at < _pprof_horizon(greatest(kept.raw_retention, '1 day'))
                 FOR NO KEY UPDATE SKIP LOCKED);
END
$$;
COMMENT ON FUNCTION _pprof_expire() IS 'removes the rows that retention no longer keeps';

CREATE FUNCTION _pprof_series_is_unused(target bigint) RETURNS boolean
LANGUAGE sql STABLE AS $$
    SELECT NOT EXISTS (SELECT FROM rollups WHERE series_id = target)
       AND NOT EXISTS (SELECT FROM raw WHERE series_id = target)
$$;
COMMENT ON FUNCTION _pprof_series_is_unused(bigint) IS 'whether no level has a row of a series';

CREATE FUNCTION _pprof_source_is_unused(source bigint) RETURNS boolean
LANGUAGE sql STABLE AS $$
    SELECT NOT EXISTS (SELECT FROM series WHERE source_id = source)
       AND NOT EXISTS (SELECT FROM snapshots WHERE source_id = source)
$$;
COMMENT ON FUNCTION _pprof_source_is_unused(bigint) IS
    'whether a source has no series and no snapshot';

-- Each check is made again under the lock, to see any ingest that has finished meanwhile.
CREATE FUNCTION _pprof_remove_unused() RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    ids bigint[];
BEGIN
    ids := ARRAY(SELECT id FROM series WHERE _pprof_series_is_unused(id) FOR UPDATE SKIP LOCKED);
    DELETE FROM series WHERE id = ANY (ids) AND _pprof_series_is_unused(id);

    ids := ARRAY(SELECT id FROM sources
                 WHERE baseline IS NULL AND _pprof_source_is_unused(id) FOR UPDATE SKIP LOCKED);
    WITH removed AS (DELETE FROM sources
                     WHERE id = ANY (ids) AND _pprof_source_is_unused(id) RETURNING id)
    DELETE FROM coverage WHERE source_id IN (TABLE removed);
END
$$;
COMMENT ON FUNCTION _pprof_remove_unused() IS 'removes the series and sources that have no data';

-- The store: maintenance, and its pg_cron job

CREATE FUNCTION _pprof_owner() RETURNS name
LANGUAGE plpgsql STABLE AS $$
DECLARE
    owner name := (SELECT pg_get_userbyid(relowner) FROM pg_class WHERE oid = 'raw'::regclass);
BEGIN
    IF NOT pg_has_role(owner, 'MEMBER') THEN
        RAISE insufficient_privilege USING
            MESSAGE = format('only the store''s owner, "%s", can maintain it', owner);
    END IF;
    RETURN owner;
END
$$;
COMMENT ON FUNCTION _pprof_owner() IS 'the store''s owner, which the caller must be able to become';

CREATE FUNCTION _pprof_tasks(store name, task text)
RETURNS TABLE (source bigint, starts_at timestamptz)
LANGUAGE plpgsql
SET search_path = pg_catalog, @extschema@, pg_temp SET jit = off SET lock_timeout = '5s' AS $$
BEGIN
    PERFORM _pprof_enter(store);
    PERFORM set_config('role', _pprof_owner(), true);
    CASE task
    WHEN 'add a partition' THEN
        RETURN QUERY SELECT NULL::bigint, _pprof_missing_partitions();
    WHEN 'roll up an hour' THEN
        RETURN QUERY SELECT DISTINCT source_id, _pprof_floor('hour', at) FROM snapshots
        WHERE NOT rolled_up AND at < _pprof_floor('hour', now()) ORDER BY 2, 1;
    WHEN 'roll up a day' THEN
        RETURN QUERY SELECT DISTINCT source_id, _pprof_floor('day', bucket) FROM coverage
        WHERE level = 'hour' AND NOT rolled_up AND bucket < _pprof_floor('day', now())
        ORDER BY 2, 1;
    WHEN 'drop a partition' THEN
        RETURN QUERY SELECT NULL::bigint, day FROM _pprof_partitions(), upkeep WHERE day < raw_since
        ORDER BY day;
    ELSE
        RETURN NEXT;
    END CASE;
END
$$;
COMMENT ON FUNCTION _pprof_tasks(name, text) IS 'what there is to do of one task';

-- The lock timeout is below the usual deadlock_timeout, so maintenance always gives way first.
-- Returns false if another run, or a deletion, has the store.
CREATE FUNCTION _pprof_run_task(store name, task text, source bigint, starts_at timestamptz)
RETURNS boolean
LANGUAGE plpgsql
SET search_path = pg_catalog, @extschema@, pg_temp SET jit = off SET lock_timeout = '500ms' AS $$
DECLARE
    problem text;
BEGIN
    PERFORM _pprof_enter(store);
    PERFORM set_config('role', _pprof_owner(), true);
    PERFORM set_config('row_security', 'off', true);
    BEGIN
        LOCK upkeep IN EXCLUSIVE MODE;
    EXCEPTION WHEN lock_not_available THEN
        RAISE NOTICE 'profile store "%" is being maintained by another session', store;
        RETURN false;
    END;

    BEGIN
        CASE task
        WHEN 'add a partition' THEN PERFORM _pprof_add_partition(starts_at);
        WHEN 'roll up an hour' THEN PERFORM _pprof_roll_up_hour(source, starts_at);
        WHEN 'roll up a day' THEN PERFORM _pprof_roll_up_day(source, starts_at);
        WHEN 'expire rows' THEN PERFORM _pprof_expire();
        WHEN 'drop a partition' THEN PERFORM _pprof_drop_partition(starts_at);
        WHEN 'remove unused series' THEN PERFORM _pprof_remove_unused();
        WHEN 'finish' THEN UPDATE upkeep SET maintained_at = clock_timestamp();
        END CASE;
    EXCEPTION WHEN OTHERS THEN
        problem := concat('could not ', task, ' of source ' || source, ' at ' || starts_at, ': ',
                          SQLERRM);
        UPDATE upkeep SET last_problem = problem, last_problem_at = clock_timestamp();
        RAISE WARNING USING ERRCODE = SQLSTATE, MESSAGE = problem,
            HINT = 'Nothing is lost, and the next run tries again.';
    END;
    RETURN true;
END
$$;
COMMENT ON FUNCTION _pprof_run_task(name, text, bigint, timestamptz) IS
    'one transaction''s worth of maintenance';

-- A procedure that commits can have no SET clause, so this one qualifies every name.
CREATE PROCEDURE pprof_maintain(store name DEFAULT 'profiles')
LANGUAGE plpgsql AS $$
DECLARE
    task pg_catalog.text;
    item record;
BEGIN
    FOREACH task IN ARRAY ARRAY['add a partition', 'roll up an hour', 'roll up a day',
                                'expire rows', 'drop a partition', 'remove unused series', 'finish']
    LOOP
        FOR item IN SELECT * FROM @extschema@._pprof_tasks(store, task) LOOP
            COMMIT;
            SET TRANSACTION ISOLATION LEVEL READ COMMITTED;
            IF NOT @extschema@._pprof_run_task(store, task, item.source, item.starts_at) THEN
                RETURN;
            END IF;
        END LOOP;
        COMMIT;
    END LOOP;
END
$$;
COMMENT ON PROCEDURE pprof_maintain(name) IS 'makes partitions and rollups, and applies retention';

CREATE FUNCTION _pprof_job_name(store name) RETURNS text
LANGUAGE sql STABLE
RETURN 'pprof_maintain_' || left(store, 20) || '_'
    || left(encode(sha256(convert_to(current_database() || '.' || store, 'UTF8')), 'hex'), 8);
COMMENT ON FUNCTION _pprof_job_name(name) IS
    'a name for a store''s job that no other store in the cluster has';

-- pg_cron lives in one database of a cluster, and its functions can be called only there.
CREATE FUNCTION _pprof_require_cron(instead text) RETURNS void
LANGUAGE plpgsql STABLE AS $$
DECLARE
    home text;
BEGIN
    IF EXISTS (SELECT FROM pg_extension WHERE extname = 'pg_cron') THEN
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
COMMENT ON FUNCTION _pprof_require_cron(text) IS 'says what to do where pg_cron cannot be called';

CREATE FUNCTION pprof_schedule(store name DEFAULT 'profiles') RETURNS bigint
LANGUAGE plpgsql SET search_path = pg_catalog, @extschema@, pg_temp AS $$
DECLARE
    job record;
BEGIN
    PERFORM _pprof_enter(store);
    PERFORM _pprof_owner();
    SELECT _pprof_job_name(store) AS name, schedule,
           format('CALL %s.pprof_maintain(%L)', extnamespace::regnamespace, store) AS command
    INTO job FROM settings, pg_extension WHERE extname = 'pprof';
    PERFORM _pprof_require_cron(format('SELECT cron.schedule_in_database(%L, %L, %L, %L);',
                                       job.name, job.schedule, job.command, current_database()));
    RETURN cron.schedule(job.name, job.schedule, job.command);
END
$$;
COMMENT ON FUNCTION pprof_schedule(name) IS
    'makes or updates the pg_cron job for pprof_maintain, and returns its id';

CREATE FUNCTION pprof_unschedule(store name DEFAULT 'profiles') RETURNS boolean
LANGUAGE plpgsql SET search_path = pg_catalog, @extschema@, pg_temp AS $$
BEGIN
    PERFORM _pprof_require_cron(format('SELECT cron.unschedule(%L);', _pprof_job_name(store)));
    PERFORM cron.unschedule(jobid) FROM cron.job WHERE jobname::text = _pprof_job_name(store);
    RETURN FOUND;
END
$$;
COMMENT ON FUNCTION pprof_unschedule(name) IS 'removes that job; false if there was none';
