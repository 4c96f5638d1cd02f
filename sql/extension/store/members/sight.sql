
-- A distributed store: what a caller may see of its members
--
-- These are for src/store/members, whose calls.h explains them.

-- A user's policy that is on such a table, or reads one, would give another answer than on one server.
CREATE OR REPLACE FUNCTION _pprof.check_policies(store name) RETURNS void
LANGUAGE plpgsql STABLE SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    policy record;
BEGIN
    SELECT pg_describe_object(classid, objid, 0) AS name, relname INTO policy
    FROM _pprof.relations(store) AS r
         JOIN pg_depend ON (classid, refclassid, refobjid) = ('pg_policy'::regclass, 'pg_class'::regclass, r.oid)
         JOIN pg_policy p ON p.oid = objid
    WHERE _pprof.is_divided(relname, relkind) AND polname NOT IN ('own_source', 'visible_series', 'no_policy');
    IF FOUND THEN
        RAISE feature_not_supported USING
            MESSAGE = format('%s cannot hold on the members of its store', policy.name),
            DETAIL = format('The table %s does not have their rows.', policy.relname),
            HINT = 'Put policies on the table series, and go by its labels.';
    END IF;
END
$$;

-- For anybody but the owner.
CREATE OR REPLACE FUNCTION _pprof.admit_to_members(store name, writes boolean) RETURNS void
LANGUAGE plpgsql STABLE SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    barred regclass;
BEGIN
    PERFORM _pprof.check_store(store);
    IF writes THEN
        PERFORM _pprof.require_owner(store, 'change the members of');
    END IF;
    SELECT oid INTO barred FROM _pprof.relations(store)
    WHERE relname IN ('series', 'sources', 'snapshots', 'coverage', 'raw_unpacked', 'raw_packed', 'rollups_unpacked',
                      'rollups_packed')
      AND NOT has_table_privilege(oid, 'SELECT');
    IF FOUND THEN
        RAISE insufficient_privilege USING MESSAGE = format('permission denied for table %s', barred);
    END IF;
    PERFORM _pprof.check_policies(store);
END
$$;

-- Those that a question, or a call about one series, could need.  A plan reaches a day past its range at most.
CREATE OR REPLACE FUNCTION _pprof.series_part(store name, member integer, about _pprof.question, series bigint)
RETURNS TABLE (
    id bigint, source_id bigint, labels jsonb, labels_key bytea, last_seen timestamptz, is_joint boolean,
    present_since timestamptz, present_until timestamptz, has_lost_rows boolean, is_handed_over boolean)
LANGUAGE pprof_store_sql STABLE SET plan_cache_mode = force_custom_plan AS $$
    SELECT id, source_id, labels, labels_key, last_seen, is_joint, present_since, present_until, has_lost_rows,
           is_handed_over
    FROM ONLY @store@.series s
    WHERE (series_part.series IS NULL OR id = series_part.series)
      AND (about.asked IS NULL OR present_until > lower(about.asked) - interval '72 hours'
                                  AND _pprof.selector_match(about.selector, labels, NULL) IS NOT FALSE)
$$;

-- A statement that picks from the relation "series" what the store's policies let the current user select.
CREATE OR REPLACE FUNCTION _pprof.policy_statement(store name) RETURNS text
LANGUAGE sql STABLE
RETURN (SELECT format('SELECT id FROM series WHERE (%s) AND %s ORDER BY id',
                      coalesce(string_agg('(' || rule || ')', ' OR ') FILTER (WHERE polpermissive), 'false'),
                      coalesce(string_agg('(' || rule || ')', ' AND ') FILTER (WHERE NOT polpermissive), 'true'))
        FROM pg_policy, pg_get_expr(polqual, polrelid) AS rule
        WHERE polrelid = _pprof.relation(store, 'series') AND polcmd IN ('*', 'r')
          AND EXISTS (SELECT FROM unnest(polroles) AS role WHERE role = 0 OR pg_has_role(nullif(role, 0), 'USAGE')));

CREATE OR REPLACE FUNCTION _pprof.sources_in_sight(store name, series_ids bigint[], caller name)
RETURNS TABLE (id bigint, is_own boolean)
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT id, bool_or(is_own)
    FROM (SELECT source_id, false FROM ONLY @store@.series WHERE id = ANY (series_ids)
          UNION ALL
          SELECT id, true FROM @store@.sources WHERE writer = caller) AS s (id, is_own)
    GROUP BY id ORDER BY id
$$;

CREATE OR REPLACE FUNCTION _pprof.is_in_sight(kind integer, id bigint) RETURNS boolean
AS 'MODULE_PATHNAME', 'pprof_is_in_sight' LANGUAGE c STABLE STRICT PARALLEL RESTRICTED;
