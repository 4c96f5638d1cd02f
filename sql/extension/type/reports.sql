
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
