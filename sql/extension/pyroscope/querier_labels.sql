
-- Pyroscope's queries: which types, series and labels there are
--
-- Clients ask on every page load, so rows of profile data are read only for labels on samples.

CREATE OR REPLACE FUNCTION _pprof.some_labels(labels jsonb, names text[]) RETURNS jsonb
AS 'MODULE_PATHNAME', 'pprof_some_labels' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 10;

-- Whether matchers pick a type by its id.  That may be in the unit that was pushed, which is not listed.
CREATE OR REPLACE FUNCTION _pprof.querier_names_type(of_type text, type _pprof.profile_type) RETURNS boolean
LANGUAGE sql STABLE
RETURN EXISTS (SELECT FROM _pprof.selector_matchers('{' || of_type || '}') WHERE name = '__profile_type__' AND operator = '=')
       AND _pprof.selector_match('{' || of_type || '}', _pprof.querier_type_labels(type), NULL);

-- A policy hides sources from readers, so for them one row of each series tells its sample types.  By series id.
CREATE OR REPLACE FUNCTION _pprof.querier_row_types(store name, of_data text, during tstzrange) RETURNS jsonb
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT jsonb_object_agg(id, ARRAY(SELECT name || ':' || unit FROM unnest(sample_types, units) AS t (name, unit)))
    FROM ONLY @store@.series s,
         LATERAL (SELECT sample_types, units FROM @store@.rollups_packed WHERE series_id = s.id
                  UNION ALL SELECT sample_types, units FROM @store@.rollups_unpacked WHERE series_id = s.id
                  UNION ALL SELECT sample_types, units FROM @store@.raw_unpacked WHERE series_id = s.id
                  UNION ALL SELECT sample_types, units FROM @store@.raw_packed WHERE series_id = s.id
                  UNION ALL SELECT NULL, NULL FROM _pprof.dropped_days(store) AS days
                            WHERE CASE WHEN days && during THEN _pprof.refuse_dropped(lower(days)) END
                  LIMIT 1) AS one_row
    WHERE present_until > lower(during) AND present_since < upper(during)
      AND _pprof.selector_match((SELECT '{' || of_data || '}'), labels, NULL) IS NOT FALSE
$$;

-- The series that may match and whose sources have data in a range, grouped by their type and by the
-- labels named (NULL for all).  "is_settled" if their samples have no say in either.
-- The planner takes every series for a group of its own, and would sort them all by their jsonb.
CREATE OR REPLACE FUNCTION _pprof.querier_groups(
    store name, of_type text, of_data text, names text[], during tstzrange)
RETURNS TABLE (
    labels jsonb, is_settled boolean, type _pprof.profile_type, series_ids bigint[], source_ids bigint[])
LANGUAGE pprof_store_sql STABLE SET enable_sort = off SET enable_seqscan = off AS $$
    WITH judged AS (
        SELECT id, source_id, _pprof.selector_match((SELECT '{' || of_data || '}'), labels, NULL) AS matches,
               coalesce(_pprof.some_labels(labels, (SELECT names || '{__name__,__period__}'::text[]
                                                    WHERE names IS NOT NULL)), labels) AS labels
        FROM ONLY @store@.series WHERE present_until > lower(during) AND present_since < upper(during)),
    groups AS MATERIALIZED (
        SELECT j.labels, matches,
               coalesce(all_types, ARRAY(SELECT jsonb_array_elements_text(
                   (SELECT _pprof.querier_row_types(store, of_data, during)) -> j.id::text))) AS types,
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
       OR _pprof.querier_names_type(of_type, (type.name, type.sample_type, unit.unit, type.period_type, type.period_unit))
$$;

CREATE OR REPLACE FUNCTION _pprof.querier_plan(
    store name, of_data text, during tstzrange, other_labels text[], series_ids bigint[], source_ids bigint[])
RETURNS _pprof.plan
LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN _pprof.choose_levels(
        store, _pprof.plan_of_series('{' || of_data || '}', during, series_ids, source_ids,
                                     _pprof.horizons_in(store, '{' || of_data || '}', during)),
        NULL, other_labels);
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
        RETURN QUERY SELECT labels FROM _pprof.step_sums(store, plan, wanted, _pprof.steps_of(plan), names);
    END IF;
END
$$;

-- The distinct sets of the labels named, or for NULL of all that series have.
CREATE OR REPLACE FUNCTION _pprof.querier_sets_part(
    store name, member integer, of_type text, of_data text, during tstzrange, names text[], stored text[])
RETURNS SETOF jsonb
LANGUAGE pprof_store_sql STABLE SET jit = off SET plan_cache_mode = force_generic_plan AS $$
    WITH groups AS (SELECT * FROM _pprof.querier_groups(store, of_type, of_data, stored, during)),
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
             store, _pprof.querier_plan(store, of_data, during, NULL, series_ids, source_ids),
             type, keys) AS labels
$$;

CREATE OR REPLACE FUNCTION _pprof.querier_label_sets(store name, request jsonb, names text[])
RETURNS SETOF jsonb
LANGUAGE plpgsql STABLE AS $$
DECLARE
    matchers record := _pprof.querier_matchers(_pprof.querier_list(request, 'matchers'));
    during tstzrange := _pprof.querier_range(store, request);
    stored text[] := CASE WHEN names IS NOT NULL THEN _pprof.querier_stored_names(names) END;
BEGIN
    RETURN QUERY
    SELECT DISTINCT labels
    FROM _pprof.parts_for(store, '{' || matchers.of_data || '}') AS member,
         _pprof.querier_sets_part(store, member, matchers.of_type, matchers.of_data, during, names, stored) AS labels;
END
$$;

-- What the pickers list for the series of the types that match: a label's values, or for NULL the names.
CREATE OR REPLACE FUNCTION _pprof.querier_picks_part(
    store name, member integer, of_type text, of_data text, during tstzrange, wanted text)
RETURNS SETOF text
LANGUAGE pprof_store_sql STABLE SET jit = off SET plan_cache_mode = force_generic_plan AS $$
    SELECT DISTINCT pick
    FROM (SELECT array_agg(DISTINCT series_id), array_agg(DISTINCT source_id)
          FROM _pprof.querier_groups(store, of_type, of_data, '{}', during) AS g,
               unnest(g.series_ids, g.source_ids) AS s (series_id, source_id)
          HAVING count(*) > 0) AS chosen (series_ids, source_ids),
         _pprof.picks_of(store, _pprof.querier_plan(store, of_data, during, array_remove(ARRAY[wanted], NULL),
                                                    series_ids, source_ids), wanted) AS pick
$$;

CREATE OR REPLACE FUNCTION _pprof.querier_picks(store name, request jsonb, wanted text) RETURNS SETOF text
LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN QUERY
    SELECT DISTINCT pick
    FROM _pprof.querier_matchers(_pprof.querier_list(request, 'matchers')),
         _pprof.querier_range(store, request) AS during, _pprof.parts_for(store, '{' || of_data || '}') AS member,
         _pprof.querier_picks_part(store, member, of_type, of_data, during, wanted) AS pick;
END
$$;

CREATE OR REPLACE FUNCTION _pprof.querier_may_show(name text, request jsonb) RETURNS boolean
LANGUAGE sql IMMUTABLE
RETURN request @> '{"allowUtf8LabelNames": true}' OR name COLLATE "C" ~ '^[A-Za-z_][A-Za-z0-9_]*$';

CREATE OR REPLACE FUNCTION _pprof.querier_is_span_label(store name, label text) RETURNS boolean
LANGUAGE sql STABLE
RETURN _pprof.is_built_in_span_label(label) OR label = ANY (_pprof.span_labels(store));

CREATE OR REPLACE FUNCTION _pprof.querier_label_names(store name, request jsonb) RETURNS jsonb
LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN (
        WITH stored AS (SELECT name FROM _pprof.querier_picks(store, request, NULL) AS name)
        SELECT jsonb_build_object('names', coalesce(jsonb_agg(name ORDER BY name COLLATE "C"), '[]'))
        FROM (SELECT name FROM stored WHERE name <> '__period__' AND NOT _pprof.querier_is_span_label(store, name)
              UNION
              SELECT jsonb_object_keys(_pprof.querier_shown('{}', _pprof.querier_type_labels('(a,b,c,d,e)'), NULL))
              WHERE EXISTS (SELECT FROM stored)) AS names
        WHERE _pprof.querier_may_show(name, request));
END
$$;

CREATE OR REPLACE FUNCTION _pprof.querier_values(store name, request jsonb, wanted text) RETURNS SETOF text
LANGUAGE plpgsql STABLE AS $$
BEGIN
    IF coalesce(wanted, '') = '' THEN
        RAISE invalid_parameter_value USING MESSAGE = 'name is required';
    ELSIF _pprof.querier_is_type_label(wanted) OR _pprof.querier_stored_name(wanted) = 'service_name' THEN
        RETURN QUERY SELECT labels ->> wanted FROM _pprof.querier_label_sets(store, request, ARRAY[wanted]) AS labels;
    ELSIF NOT _pprof.querier_is_span_label(store, wanted) THEN
        RETURN QUERY SELECT * FROM _pprof.querier_picks(store, request, wanted);
    END IF;
END
$$;

CREATE OR REPLACE FUNCTION _pprof.querier_label_values(store name, request jsonb) RETURNS jsonb
LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN (SELECT jsonb_build_object('names', coalesce(jsonb_agg(value ORDER BY value COLLATE "C"), '[]'))
            FROM _pprof.querier_values(store, request, request ->> 'name') AS value WHERE value <> '');
END
$$;

CREATE OR REPLACE FUNCTION _pprof.querier_series(store name, request jsonb) RETURNS jsonb
LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN (
        SELECT jsonb_build_object('labelsSet', coalesce(
            jsonb_agg(jsonb_build_object('labels', _pprof.querier_json_pairs(pairs)) ORDER BY pairs COLLATE "C"), '[]'))
        FROM (SELECT DISTINCT labels - ARRAY(SELECT name FROM jsonb_object_keys(labels) AS name
                                             WHERE NOT _pprof.querier_may_show(name, request)) AS labels
              FROM _pprof.querier_label_sets(
                  store, request, nullif(_pprof.querier_list(request, 'labelNames'), '{}')) AS labels) AS sets,
             _pprof.querier_pairs(labels) AS pairs);
END
$$;

CREATE OR REPLACE FUNCTION _pprof.querier_profile_types(store name, request jsonb) RETURNS jsonb
LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN (SELECT jsonb_build_object('profileTypes', coalesce(
                jsonb_agg(jsonb_build_object('ID', id, 'name', t.name, 'sampleType', t.sample_type,
                                             'sampleUnit', t.unit, 'periodType', t.period_type,
                                             'periodUnit', t.period_unit)
                          ORDER BY id COLLATE "C"), '[]'))
            FROM _pprof.querier_values(store, request - 'matchers', '__profile_type__') AS id,
                 _pprof.querier_type(id) AS t);
END
$$;

-- No index has all snapshots by time, so the times are those of the sources most likely to hold them.
CREATE OR REPLACE FUNCTION _pprof.querier_stats_part(
    store name, member integer, OUT oldest timestamptz, OUT newest timestamptz)
LANGUAGE pprof_store_sql STABLE SET jit = off SET plan_cache_mode = force_generic_plan AS $$
    WITH seen AS NOT MATERIALIZED (
        SELECT * FROM ONLY @store@.series
        WHERE _pprof.org_id() IS NULL OR _pprof.selector_match((SELECT '{' || _pprof.tenant_matcher() || '}'), labels, NULL)),
    covered AS NOT MATERIALIZED (
        SELECT * FROM @store@.coverage WHERE _pprof.org_id() IS NULL OR source_id IN (SELECT source_id FROM seen)),
    likely AS (
        (SELECT source_id FROM seen ORDER BY id LIMIT 100)
        UNION
        (SELECT source_id FROM seen WHERE present_until = (SELECT max(present_until) FROM seen)
         ORDER BY last_seen DESC LIMIT 100)
        UNION
        SELECT c.source_id
        FROM (VALUES ('hour', false), ('hour', true), ('day', false), ('day', true)) AS k (level, rolled_up),
             LATERAL ((SELECT source_id FROM covered
                       WHERE level = k.level AND rolled_up = k.rolled_up ORDER BY bucket LIMIT 1)
                      UNION ALL
                      (SELECT source_id FROM covered
                       WHERE level = k.level AND rolled_up = k.rolled_up ORDER BY bucket DESC LIMIT 1)) AS c)
    SELECT min(at), max(at)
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

CREATE OR REPLACE FUNCTION _pprof.querier_stats(store name) RETURNS jsonb
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT jsonb_build_object('dataIngested', count(oldest) > 0,
                              'oldestProfileTime', coalesce(_pprof.querier_ms(min(oldest)), 0),
                              'newestProfileTime', coalesce(_pprof.querier_ms(max(newest)), 0))
    FROM _pprof.all_parts(store) AS member, _pprof.querier_stats_part(store, member)
$$;
