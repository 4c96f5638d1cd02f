
-- The store: the view usage_by_minute, which reads the raw rows of one service and type at a time

CREATE OR REPLACE FUNCTION _pprof.quoted_pattern(literal text) RETURNS text
LANGUAGE sql IMMUTABLE
RETURN regexp_replace(literal, E'[][\\\\.+*?(){}|^$]', E'\\\\\\&', 'g');

-- The raw rows of those of some sources that have a gauge.
CREATE OR REPLACE FUNCTION _pprof.gauges_among(store name, series_ids bigint[], source_ids bigint[]) RETURNS _pprof.plan
LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN _pprof.plan_of_raw_rows(series_ids, _pprof.sources_with_gauges(store, source_ids),
                                   _pprof.range_of(NULL, NULL));
END
$$;

CREATE OR REPLACE FUNCTION _pprof.gauge_minutes(store name, plan _pprof.plan)
RETURNS TABLE ("time" timestamptz, sample_type text, unit text, value numeric, profiles bigint)
LANGUAGE plpgsql STABLE SET plan_cache_mode = force_generic_plan AS $$
DECLARE
    shapes _pprof.shape[] := _pprof.shapes(store, plan);
BEGIN
    RETURN QUERY
    SELECT unnest(times), (gauge).name, (gauge).unit, unnest(totals)::numeric, unnest(s.profiles)
    FROM (SELECT DISTINCT ON (name, c.unit) c FROM unnest(_pprof.columns_of(store, shapes)) AS c
          WHERE is_gauge) AS gauges (gauge),
         _pprof.step_sums(store, _pprof.narrowed(plan, shapes, gauge), gauge, _pprof.steps_of(plan, '1 minute'), '{}',
                          now()) AS s;
END
$$;

-- The view calls this, so it may name no row type that an update drops.
CREATE OR REPLACE FUNCTION _pprof.gauges_by_minute(store name, series_ids bigint[], source_ids bigint[])
RETURNS TABLE ("time" timestamptz, sample_type text, unit text, value numeric, profiles bigint)
LANGUAGE plpgsql STABLE SET search_path = pg_catalog, pg_temp SET jit = off AS $$
BEGIN
    RETURN QUERY SELECT * FROM _pprof.gauge_minutes(store, _pprof.gauges_among(store, series_ids, source_ids));
END
$$;

-- The rest is for a distributed store.

-- Among the series whose own labels match.
CREATE OR REPLACE FUNCTION _pprof.plan_of_gauges(store name, selector text) RETURNS _pprof.plan
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT p.*
    FROM (SELECT array_agg(id), array_agg(DISTINCT source_id) FROM ONLY @store@.series
          WHERE present_until > (SELECT raw_since FROM @store@.upkeep) AND _pprof.selector_match(selector, labels, '{}')
         ) AS s (series_ids, source_ids),
         _pprof.gauges_among(store, series_ids, source_ids) AS p
$$;

CREATE OR REPLACE FUNCTION _pprof.counters_by_minute(store name, member integer, selector text)
RETURNS TABLE ("time" timestamptz, sample_type text, unit text, value numeric, profiles bigint)
LANGUAGE pprof_store_sql STABLE SET jit = off AS $$
    SELECT _pprof.floor('1 minute', r.at), t.sample_type, t.unit, sum(t.total), count(DISTINCT r.snapshot_id)
    FROM @store@._raw r, unnest(r.sample_types, r.units, r.totals) AS t (sample_type, unit, total)
    WHERE series_id = ANY (ARRAY(SELECT id FROM ONLY @store@.series
                                WHERE _pprof.selector_match(selector, labels, '{}')))
      AND NOT _pprof.is_built_in_gauge(t.sample_type)
      AND t.sample_type NOT IN (SELECT unnest(gauge_types) FROM @store@.settings)
    GROUP BY 1, 2, 3
$$;

-- With "=~", the two names of goroutines are two types.
CREATE OR REPLACE FUNCTION _pprof.usage_by_minute(store name, service text, type text)
RETURNS TABLE ("time" timestamptz, sample_type text, unit text, value numeric, profiles bigint)
LANGUAGE plpgsql STABLE SET search_path = pg_catalog, pg_temp SET jit = off AS $$
DECLARE
    selector text := format('{__name__=~%s, service_name=%s}', to_json(_pprof.quoted_pattern(type)),
                            to_json(coalesce(service, '')));
    plan _pprof.plan := _pprof.with_members(store, _pprof.plan_of_gauges(store, selector), selector, kind => 'gauges');
BEGIN
    RETURN QUERY
    SELECT c.time, c.sample_type, c.unit, sum(c.value), sum(c.profiles)::bigint
    FROM unnest(0 || plan.members) AS member, _pprof.counters_by_minute(store, member, selector) AS c GROUP BY 1, 2, 3
    UNION ALL
    SELECT * FROM _pprof.gauge_minutes(store, plan);
END
$$;
