
-- The store: the C functions that read a plan's rows, and those that pack and unpack rows

-- The shapes of the sources that have a matching sample.
CREATE OR REPLACE FUNCTION _pprof.shapes_of(store name, plan _pprof.plan) RETURNS SETOF _pprof.shape
AS 'MODULE_PATHNAME', 'pprof_shapes' LANGUAGE c STABLE STRICT;

-- The values of a label among the rows that may match and their series; for NULL, the names of the labels
-- that have values.  Some may come twice.
CREATE OR REPLACE FUNCTION _pprof.label_list(store name, plan _pprof.plan, wanted text) RETURNS SETOF text
AS 'MODULE_PATHNAME', 'pprof_label_list' LANGUAGE c STABLE;

-- The labels on the samples of a plan's rows.  Some row does not list the values of one that "is lost".
CREATE OR REPLACE FUNCTION _pprof.label_census(store name, plan _pprof.plan)
RETURNS TABLE (label text, is_lost boolean, is_unbounded boolean)
AS 'MODULE_PATHNAME', 'pprof_label_census' LANGUAGE c STABLE STRICT;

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

CREATE OR REPLACE FUNCTION _pprof.flat_shares(store name, plan _pprof.plan, wanted _pprof.result_column)
RETURNS SETOF _pprof.share
AS 'MODULE_PATHNAME', 'pprof_flat_shares' LANGUAGE c STABLE STRICT;

-- The rollup of a plan's rows, if they are all packed in one dictionary and go together; else NULL.
CREATE OR REPLACE FUNCTION _pprof.sum_packed(store name, plan _pprof.plan, span_labels text[])
RETURNS _pprof.packed_sum
AS 'MODULE_PATHNAME', 'pprof_sum_packed' LANGUAGE c STABLE STRICT;

-- The same of its packed rows alone, for maintain/sums.sql.  No parts if that is not worth keeping.
CREATE OR REPLACE FUNCTION _pprof.sum_parts(store name, plan _pprof.plan)
RETURNS TABLE (sample_types text[], units text[], default_column integer, dictionary_id bigint, samples _pprof.packed)
AS 'MODULE_PATHNAME', 'pprof_sum_parts' LANGUAGE c STABLE STRICT;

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
