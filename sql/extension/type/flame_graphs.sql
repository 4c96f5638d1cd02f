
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
