
-- The store: what it needs from C
--
-- Names that start with an underscore are private.  They may change in any release, except for
-- those that a store's own views and constraints call: see test/frozen/store-1.0.sql.

CREATE OR REPLACE FUNCTION _pprof_is_counter(sample_type text) RETURNS boolean
AS 'MODULE_PATHNAME', 'pprof_is_counter' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 1;
COMMENT ON FUNCTION _pprof_is_counter(text) IS
    'whether a sample type only grows in a cumulative profile';

CREATE OR REPLACE FUNCTION _pprof_is_gauge(sample_type text) RETURNS boolean
AS 'MODULE_PATHNAME', 'pprof_is_gauge' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 1;
COMMENT ON FUNCTION _pprof_is_gauge(text) IS 'whether a sample type is averaged over time';

CREATE OR REPLACE FUNCTION _pprof_rules_are_valid(rules jsonb) RETURNS boolean
AS 'MODULE_PATHNAME', 'pprof_rules_are_valid' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 1000;
COMMENT ON FUNCTION _pprof_rules_are_valid(jsonb) IS 'true, or an error that names the rule';

CREATE OR REPLACE FUNCTION _pprof_source_labels(labels jsonb) RETURNS jsonb
AS 'MODULE_PATHNAME', 'pprof_source_labels' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 10;
COMMENT ON FUNCTION _pprof_source_labels(jsonb) IS 'the labels, checked, without the empty ones';

CREATE OR REPLACE FUNCTION _pprof_with_time_column(profile pprof) RETURNS pprof
AS 'MODULE_PATHNAME', 'pprof_with_time_column' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 200;
COMMENT ON FUNCTION _pprof_with_time_column(pprof) IS
    'the profile, with a time beside a lone count of samples';

CREATE OR REPLACE FUNCTION _pprof_summary(
    profile pprof, OUT sample_types text[], OUT units text[], OUT totals bigint[],
    OUT default_column integer, OUT sample_labels jsonb)
AS 'MODULE_PATHNAME', 'pprof_summary' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 2000;
COMMENT ON FUNCTION _pprof_summary(pprof) IS
    'what a row keeps so that queries need not open its profile';

CREATE OR REPLACE FUNCTION _pprof_advance(
    prev pprof, omitted pprof, cur pprof, OUT delta pprof, OUT still_omitted pprof,
    OUT restarted boolean)
AS 'MODULE_PATHNAME', 'pprof_advance' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 80000;
COMMENT ON FUNCTION _pprof_advance(pprof, pprof, pprof) IS
    'the delta from a baseline, and the samples of the baseline that cur omits';

CREATE OR REPLACE FUNCTION _pprof_split_series(profile pprof, label_names text[], labels jsonb, rules jsonb)
RETURNS TABLE (labels jsonb, profile pprof)
AS 'MODULE_PATHNAME', 'pprof_split_series'
LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 80000 ROWS 1;
COMMENT ON FUNCTION _pprof_split_series(pprof, text[], jsonb, jsonb) IS
    'pprof_split_by, leaving every label but the named on the samples';

CREATE OR REPLACE FUNCTION _pprof_selector_labels(selector text) RETURNS text[]
AS 'MODULE_PATHNAME', 'pprof_selector_labels' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 100;
COMMENT ON FUNCTION _pprof_selector_labels(text) IS 'the labels that a selector names';

CREATE OR REPLACE FUNCTION _pprof_selector_match(selector text, series_labels jsonb, sample_labels jsonb)
RETURNS boolean
AS 'MODULE_PATHNAME', 'pprof_selector_match' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 20;
COMMENT ON FUNCTION _pprof_selector_match(text, jsonb, jsonb) IS
    'true if all samples match, false if none does, and null if only they can tell';

CREATE OR REPLACE FUNCTION _pprof_selector_pick(
    profile pprof, selector text, series_labels jsonb, matching boolean)
RETURNS pprof
AS 'MODULE_PATHNAME', 'pprof_selector_pick' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 20000;
COMMENT ON FUNCTION _pprof_selector_pick(pprof, text, jsonb, boolean) IS
    'the samples that match, or that do not; null if there are none';

CREATE OR REPLACE FUNCTION _pprof_selector_sums(
    profile pprof, selector text, series_labels jsonb, group_by text[], sample_type text,
    function text)
RETURNS TABLE (labels jsonb, value bigint)
AS 'MODULE_PATHNAME', 'pprof_selector_sums' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 4000 ROWS 2;
COMMENT ON FUNCTION _pprof_selector_sums(pprof, text, jsonb, text[], text, text) IS
    'sums of the matching samples by their own labels';

CREATE OR REPLACE FUNCTION _pprof_rollup_transition(internal, pprof) RETURNS internal
AS 'MODULE_PATHNAME', 'pprof_rollup_transition' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 20000;
COMMENT ON FUNCTION _pprof_rollup_transition(internal, pprof) IS 'aggregate support';

CREATE OR REPLACE AGGREGATE _pprof_rollup(pprof) (
    SFUNC = _pprof_rollup_transition, STYPE = internal, SSPACE = 2000000,
    FINALFUNC = _pprof_merge_final);
COMMENT ON AGGREGATE _pprof_rollup(pprof) IS 'pprof_merge without span labels and comments';

CREATE OR REPLACE FUNCTION _pprof_query_transition(internal, pprof, float8, boolean, timestamptz, timestamptz)
RETURNS internal
AS 'MODULE_PATHNAME', 'pprof_query_transition' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 20000;
COMMENT ON FUNCTION _pprof_query_transition(
    internal, pprof, float8, boolean, timestamptz, timestamptz) IS
    'aggregate support';

CREATE OR REPLACE FUNCTION _pprof_query_final(internal) RETURNS pprof
AS 'MODULE_PATHNAME', 'pprof_query_final' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 50000;
COMMENT ON FUNCTION _pprof_query_final(internal) IS 'aggregate support';

CREATE OR REPLACE AGGREGATE _pprof_weighted_merge(
    profile pprof, gauge_weight float8, by_names boolean, since timestamptz, until timestamptz) (
    SFUNC = _pprof_query_transition, STYPE = internal, SSPACE = 2000000,
    FINALFUNC = _pprof_query_final);
COMMENT ON AGGREGATE _pprof_weighted_merge(pprof, float8, boolean, timestamptz, timestamptz) IS
    'a merge with weighted gauges, timed as a range';
