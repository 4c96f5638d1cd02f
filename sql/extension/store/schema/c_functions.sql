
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

CREATE OR REPLACE FUNCTION _pprof.main_build_id(profile pprof) RETURNS text
AS 'MODULE_PATHNAME', 'pprof_main_build_id' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;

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

CREATE OR REPLACE FUNCTION _pprof.selector_matchers(selector text)
RETURNS TABLE (name text, operator text, value text)
AS 'MODULE_PATHNAME', 'pprof_selector_matchers' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE ROWS 3;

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
