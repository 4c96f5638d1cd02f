
-- Groups, as pgpprof top and diff have them

-- pprof_query with only these labels, whether they are its series' or its samples', and those that owners' rules need.
CREATE OR REPLACE FUNCTION _pprof.query_with_labels(
    selector text, since timestamptz, until timestamptz, label_names text[], store name)
RETURNS pprof
LANGUAGE plpgsql STABLE SET search_path = pg_catalog, pg_temp SET jit = off AS $$
DECLARE
    request _pprof.request := _pprof.whole_request(store, selector, since, until, false);
BEGIN
    PERFORM _pprof.warn_of_lost_files(store, request.plan) WHERE label_names IS NULL OR '__owner__' = ANY (label_names);

    -- A rollup that has lost one of them would put its samples in the wrong group.
    request.plan := _pprof.profile_plan(
        store, _pprof.selector_in_group(selector, array_remove(label_names, '__owner__'), NULL),
        (request.plan).asked);
    request.keep_labels := label_names || '{service_name}'::text[];
    request.series_labels := request.keep_labels;
    RETURN _pprof.profile_of(store, request);
END
$$;

-- A selector for one group, or for NULL, one that names the labels and takes any value.
CREATE OR REPLACE FUNCTION _pprof.selector_in_group(selector text, group_by text[], labels jsonb) RETURNS text
LANGUAGE sql IMMUTABLE
RETURN (SELECT '{' || coalesce(string_agg(to_json(name)::text || operator || to_json(value)::text, ', '), '') || '}'
        FROM (SELECT * FROM _pprof.selector_matchers(selector)
              UNION ALL
              SELECT name, CASE WHEN labels IS NULL THEN '=~' ELSE '=' END,
                     CASE WHEN labels IS NULL THEN '(?s).*' ELSE coalesce(labels ->> name, '') END
              FROM unnest(group_by) AS name) AS matchers
        WHERE selector IS NOT NULL);

-- With no group_by, or no samples, the whole is the one group.
CREATE OR REPLACE FUNCTION _pprof.groups_of(whole pprof, group_by text[]) RETURNS TABLE (labels jsonb, profile pprof)
LANGUAGE plpgsql STABLE SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    IF group_by && '{__function__, __package__}' THEN
        RAISE invalid_parameter_value USING
            MESSAGE = 'cannot group by __function__ or __package__, of which a sample has many';
    END IF;
    RETURN QUERY
    SELECT (SELECT coalesce(jsonb_object_agg(key, value), '{}') FROM jsonb_each(part.labels)
            WHERE key = ANY (group_by)),
           @extschema@.sum(part.profile)
    FROM @extschema@.pprof_split_by(whole, group_by) AS part
    WHERE whole IS NOT NULL AND group_by IS NOT NULL GROUP BY 1;
    IF NOT FOUND THEN
        RETURN QUERY SELECT '{}'::jsonb, whole;
    END IF;
END
$$;

CREATE OR REPLACE FUNCTION _pprof.group_title(group_by text[], labels jsonb) RETURNS text
LANGUAGE sql IMMUTABLE
RETURN (SELECT string_agg(name || '=' || coalesce(labels -> name, '""')::text, ' ') FROM unnest(group_by) AS name);

-- A group is weighed by its own sources.  A side that lacks it has it at no cost.
CREATE OR REPLACE FUNCTION _pprof.side_in_group(side _pprof.diff_side, group_by text[], labels jsonb, part pprof)
RETURNS _pprof.diff_side
LANGUAGE sql STABLE
RETURN (coalesce(part, pprof_scale(side.profile, 0)), side.profiles, side.seconds,
        CASE WHEN part IS NULL OR group_by IS NULL OR (pprof_info(part)).samples = 0 THEN side.selector
             ELSE _pprof.selector_in_group(side.selector, group_by, labels) END,
        side.since, side.until, side.store, side.work)::_pprof.diff_side;
