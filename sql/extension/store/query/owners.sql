
-- The store: whose code is whose

-- The table owners, as pprof_attribute takes it.  Of loaded rules, a service's own come before the whole store's.
CREATE OR REPLACE FUNCTION _pprof.owner_rules(store name) RETURNS jsonb
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT coalesce(jsonb_agg(jsonb_strip_nulls(to_jsonb(o) - '{id, priority, is_loaded}'::text[])
                              ORDER BY is_loaded, is_loaded AND service IS NULL, priority, id), '[]')
    FROM @store@.owners o
$$;

-- For profiles from elsewhere, which need no store.
CREATE OR REPLACE FUNCTION _pprof.owner_rules_if_any(store name) RETURNS jsonb
LANGUAGE plpgsql STABLE SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    IF store = 'profiles' AND _pprof.relation(store, 'upkeep') IS NULL THEN
        RETURN NULL;
    END IF;
    PERFORM _pprof.enter(store);
    RETURN _pprof.owner_rules(store);
EXCEPTION WHEN insufficient_privilege THEN
    RAISE WARNING 'the owners of profile store "%" are not used, since this role may not read them', store;
    RETURN NULL;
END
$$;

-- The owners that rules name for some series.  One with no service_name may have any on its samples.
CREATE OR REPLACE FUNCTION _pprof.owners_of(store name, series_labels jsonb[]) RETURNS text[]
LANGUAGE pprof_store_sql STABLE AS $$
    WITH services AS MATERIALIZED (
        SELECT DISTINCT jsonb_strip_nulls(jsonb_build_object('service_name', labels -> 'service_name')) AS labels
        FROM unnest(series_labels) AS labels)
    SELECT ARRAY(
        SELECT DISTINCT unnest(owners)
        FROM (SELECT format('{service_name=~%s}', to_json(coalesce(service, '(?s).*'))) AS selector,
                     array_agg(owner) AS owners
              FROM @store@.owners WHERE owner <> '' GROUP BY service) AS o
        WHERE EXISTS (SELECT FROM services WHERE _pprof.selector_match(selector, labels, NULL) IS NOT FALSE))
$$;

CREATE OR REPLACE FUNCTION _pprof.labels_of_series(store name, series_ids bigint[]) RETURNS jsonb[]
LANGUAGE pprof_store_sql STABLE AS 'SELECT array_agg(labels) FROM ONLY @store@.series WHERE id = ANY (series_ids)';

-- For the check on the table owners: true, or an error that names the fault.
CREATE OR REPLACE FUNCTION _pprof.owner_rule_is_valid(function text, file text, service text) RETURNS boolean
LANGUAGE sql IMMUTABLE
RETURN pprof_attribute(pprof_from_folded('a 1'), jsonb_strip_nulls(jsonb_build_array(
    jsonb_build_object('function', function, 'file', file, 'service', service)))) IS NOT NULL;

CREATE OR REPLACE FUNCTION _pprof.check_granularity(granularity text) RETURNS void
LANGUAGE plpgsql IMMUTABLE AS $$
BEGIN
    IF granularity NOT IN ('functions', 'lines', 'files', 'packages', 'own') THEN
        RAISE invalid_parameter_value USING
            MESSAGE = format('unknown granularity %s', to_json(granularity)),
            HINT = 'Use functions, lines, files, packages or own.';
    END IF;
END
$$;

CREATE OR REPLACE FUNCTION _pprof.reads_rollups_without_files(store name, plan _pprof.plan) RETURNS boolean
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT EXISTS (SELECT FROM @store@.owners WHERE file IS NOT NULL) AND EXISTS (
        SELECT FROM unnest(plan.readings) AS r JOIN _pprof.levels(store) AS l ON l.name = r.level,
                    LATERAL (SELECT FROM @store@.coverage
                             WHERE source_id = ANY (plan.source_ids) AND level = l.name AND bucket >= lower(r.buckets)
                               AND bucket < upper(r.buckets) LIMIT 1) AS some_bucket
        WHERE EXISTS (SELECT FROM _pprof.levels(store) AS finer
                      WHERE finer.length <= l.length AND NOT _pprof.is_exact(finer)
                        AND coalesce(finer.granularity, 'functions') = 'functions'))
$$;

CREATE OR REPLACE FUNCTION _pprof.lost_files_part(store name, member integer, question _pprof.question) RETURNS boolean
LANGUAGE pprof_store_sql STABLE SET jit = off
AS 'SELECT _pprof.reads_rollups_without_files(store, (_pprof.survey_for(store, question)).plan)';

CREATE OR REPLACE FUNCTION _pprof.warn_of_lost_files(store name, plan _pprof.plan) RETURNS void
LANGUAGE plpgsql STABLE AS $$
BEGIN
    IF _pprof.reads_rollups_without_files(store, plan)
        OR EXISTS (SELECT FROM unnest(plan.members) AS member
                   WHERE _pprof.lost_files_part(store, member, plan.question))
    THEN
        RAISE WARNING 'owners'' rules ask about files, which the compacted rollups of this range have lost'
        USING HINT = 'Write those rules by function, or compact rollups by "lines".';
    END IF;
END
$$;

-- The sum of a request, with each sample charged to its innermost own frame.
CREATE OR REPLACE FUNCTION _pprof.attributed_sum(store name, request _pprof.request) RETURNS pprof
LANGUAGE plpgsql STABLE AS $$
BEGIN
    PERFORM _pprof.warn_of_lost_files(store, request.plan);
    request.by_names := false;
    request.keep_labels := request.keep_labels || '{service_name}'::text[];
    request.series_labels := request.keep_labels;
    RETURN @extschema@.pprof_attribute(_pprof.profile_of(store, request), _pprof.owner_rules(store));
END
$$;
