
-- The store: the symbols of binaries
--
-- A row is a symbol range (src/ops/symbols/symbol_range.h).  A binary's rows come and go together.

CREATE OR REPLACE FUNCTION _pprof.symbol_range_head(
    symbols pprof, OUT build_id text, OUT file text, OUT start bigint, OUT "limit" bigint,
    OUT has_lines boolean)
AS 'MODULE_PATHNAME', 'pprof_symbol_range_head' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 5000;

-- These three are for src/store/scan/symbolizer.c

CREATE OR REPLACE FUNCTION _pprof.any_symbol_range(store name) RETURNS TABLE (stretch integer, start bigint)
LANGUAGE pprof_store_sql STABLE AS 'SELECT stretch, start FROM @store@.symbols LIMIT 1';

CREATE OR REPLACE FUNCTION _pprof.symbol_ranges_of(store name, wanted text)
RETURNS TABLE (stretch integer, start bigint, "limit" bigint)
LANGUAGE pprof_store_sql STABLE
AS 'SELECT stretch, start, "limit" FROM @store@.symbols WHERE build_id = wanted ORDER BY stretch';

CREATE OR REPLACE FUNCTION _pprof.symbols_of(store name, wanted text, number integer)
RETURNS TABLE (symbols pprof, stretch integer)
LANGUAGE pprof_store_sql STABLE
AS 'SELECT symbols, stretch FROM @store@.symbols WHERE build_id = wanted AND stretch = number';

-- Storing

CREATE OR REPLACE FUNCTION _pprof.delete_symbols(store name, wanted text) RETURNS void
LANGUAGE pprof_store_sql AS 'DELETE FROM @store@.symbols WHERE build_id = wanted';

-- NULL if the binary has a first range already.
CREATE OR REPLACE FUNCTION _pprof.add_first_symbol_range(store name, given _pprof.symbol_row, caller name)
RETURNS boolean
LANGUAGE pprof_store_sql
AS 'INSERT INTO @store@.symbols VALUES ((given).*, caller, now()) ON CONFLICT DO NOTHING RETURNING true';

CREATE OR REPLACE FUNCTION _pprof.add_symbol_range(store name, given _pprof.symbol_row, caller name)
RETURNS void
LANGUAGE pprof_store_sql AS 'INSERT INTO @store@.symbols VALUES ((given).*, caller, now())';

-- Whoever gets the first range in has the binary, so two uploads at once never mix.
CREATE OR REPLACE FUNCTION _pprof.write_symbols(
    store name, ranges _pprof.symbol_row[], replaces boolean, caller name)
RETURNS bigint
LANGUAGE plpgsql AS $$
BEGIN
    IF replaces THEN
        PERFORM _pprof.delete_symbols(store, (ranges[1]).build_id);
    END IF;
    IF _pprof.add_first_symbol_range(store, ranges[1], caller) IS NULL THEN
        RETURN 0;
    END IF;
    PERFORM _pprof.add_symbol_range(store, later, caller) FROM unnest(ranges[2:]) AS later;
    RETURN cardinality(ranges);
END
$$;

-- src/store/access/intake.c runs this as the store's owner.
CREATE OR REPLACE FUNCTION _pprof.add_symbols(store name, symbols pprof[], replaces boolean, caller name)
RETURNS bigint
LANGUAGE plpgsql AS $$
DECLARE
    ranges _pprof.symbol_row[] := ARRAY(
        SELECT (build_id, row_number() OVER (ORDER BY start), file, start, "limit", has_lines,
                given)::_pprof.symbol_row
        FROM unnest(symbols) AS given, _pprof.symbol_range_head(given)
        WHERE given IS NOT NULL ORDER BY start);
    fault text;
BEGIN
    PERFORM _pprof.upgrade_if_old(store);
    SELECT CASE WHEN count(DISTINCT build_id) <> 1 THEN 'be those of one binary'
                WHEN bool_or(octet_length(build_id) NOT BETWEEN 1 AND 256)
                    THEN 'have a build id of 1 to 256 bytes'
                WHEN bool_or(start < last_limit) THEN 'not overlap' END
    INTO fault
    FROM (SELECT build_id, start, lag("limit") OVER (ORDER BY stretch) AS last_limit
          FROM unnest(ranges)) AS s;
    IF fault IS NOT NULL THEN
        RAISE invalid_parameter_value USING MESSAGE = 'symbols must ' || fault;
    END IF;
    RETURN _pprof.write_symbols(store, ranges, replaces, caller);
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
CREATE OR REPLACE FUNCTION _pprof.own_missing_symbols(store name) RETURNS TABLE (build_id text, file text)
LANGUAGE plpgsql STABLE AS $$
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

CREATE OR REPLACE FUNCTION _pprof.missing_symbols_part(store name, member integer)
RETURNS TABLE (build_id text, file text)
LANGUAGE pprof_store_sql STABLE SET jit = off AS 'SELECT * FROM _pprof.own_missing_symbols(store)';

CREATE OR REPLACE FUNCTION _pprof.missing_symbols(store name) RETURNS TABLE (build_id text, file text)
LANGUAGE pprof_store_sql STABLE ROWS 10 AS $$
    SELECT build_id, min(file COLLATE "C")
    FROM _pprof.all_parts(store) AS member, _pprof.missing_symbols_part(store, member)
    GROUP BY build_id ORDER BY 2, build_id COLLATE "C"
$$;
