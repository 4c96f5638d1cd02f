
-- The store: what every public function checks first

-- A store's tables and views, but for the partitions.
CREATE OR REPLACE FUNCTION _pprof.relation_names() RETURNS text[]
LANGUAGE sql IMMUTABLE
RETURN
        '{settings, upkeep, sources, series, snapshots, coverage, _pieces, _raw, raw, raw_unpacked, _rollups, rollups,
          rollups_unpacked, raw_packed, rollups_packed, dictionaries, dictionary_parts, baselines, symbols,
          sums, sum_parts, tallies, builds, copied, owners, retentions, horizons, unbounded_labels, failures, members,
          handovers, services, profile_list, usage_by_minute, usage_by_day, top_functions, discards, health, problems,
          missing_symbols, deploys, recent_changes}'::text[];

CREATE OR REPLACE FUNCTION _pprof.relations(store name) RETURNS SETOF pg_class
LANGUAGE plpgsql STABLE ROWS 20 AS $$
BEGIN
    RETURN QUERY SELECT * FROM pg_class
    WHERE relnamespace = to_regnamespace(quote_ident(store)) AND relname = ANY (_pprof.relation_names()::name[]);
END
$$;

-- Of those that exist.  Every call of the store asks, so this looks only in the catalog's caches.
CREATE OR REPLACE FUNCTION _pprof.have_one_owner(store name, relations text[]) RETURNS boolean
AS 'MODULE_PATHNAME', 'pprof_have_one_owner' LANGUAGE c STABLE STRICT PARALLEL SAFE;

CREATE OR REPLACE FUNCTION _pprof.relation(store name, relation name) RETURNS regclass
LANGUAGE sql STABLE
RETURN to_regclass(format('%I.%I', store, relation));

-- The schema of a table, so that views survive a rename.
CREATE OR REPLACE FUNCTION _pprof.store_of(member regclass) RETURNS name
LANGUAGE sql STABLE
RETURN (SELECT nspname FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
        WHERE c.oid = member);

CREATE OR REPLACE FUNCTION _pprof.owner(store name) RETURNS oid
LANGUAGE sql STABLE
RETURN (SELECT relowner FROM pg_class WHERE oid = _pprof.relation(store, 'series'));

CREATE OR REPLACE FUNCTION _pprof.check_name(store name) RETURNS void
LANGUAGE plpgsql IMMUTABLE AS $$
BEGIN
    IF store IS NULL OR store = '' OR store = '$user' OR starts_with(store, 'pg_') THEN
        RAISE invalid_parameter_value USING
            MESSAGE = format('%s cannot be the name of a store', quote_nullable(store));
    END IF;
END
$$;

-- The views that are only for users, and that no routine reads.
CREATE OR REPLACE FUNCTION _pprof.is_report(relation name) RETURNS boolean
LANGUAGE sql IMMUTABLE
RETURN relation IN ('services', 'profile_list', 'usage_by_minute', 'top_functions', 'discards', 'health',
                    'problems', 'missing_symbols', 'usage_by_day', 'deploys', 'recent_changes');

-- Of a distributed store.  No other store of today's lacks the sequence.
CREATE OR REPLACE FUNCTION _pprof.is_member(store name) RETURNS boolean
LANGUAGE sql STABLE
RETURN _pprof.relation(store, 'live_series_bound') IS NULL AND _pprof.relation(store, 'members') IS NOT NULL;

-- Whether this is a call from a store to its member.
CREATE OR REPLACE FUNCTION _pprof.is_visiting() RETURNS boolean
AS 'MODULE_PATHNAME', 'pprof_is_visiting' LANGUAGE c STABLE;

-- The owner's rights are lent for work on the tables, so none of them may be another role's.
CREATE OR REPLACE FUNCTION _pprof.check_store(store name) RETURNS void
LANGUAGE plpgsql STABLE AS $$
DECLARE
    parts record;
BEGIN
    PERFORM _pprof.check_name(store);
    IF _pprof.relation(store, 'upkeep') IS NULL OR _pprof.relation(store, 'series') IS NULL THEN
        RAISE invalid_schema_name USING
            MESSAGE = format('profile store "%s" does not exist', store),
            HINT = format('Create it with SELECT pprof_create_store(%L).', store);
    ELSIF _pprof.is_member(store) AND NOT _pprof.is_visiting() THEN
        RAISE wrong_object_type USING
            MESSAGE = format('"%s" is a member of a profile store', store), HINT = 'Name that store instead.';
    ELSIF _pprof.have_one_owner(store, _pprof.relation_names()) THEN
        RETURN;
    END IF;
    SELECT min(relowner) AS one_owner, max(relowner) AS another INTO parts
    FROM _pprof.relations(store) WHERE NOT _pprof.is_report(relname);
    IF parts.one_owner <> parts.another THEN
        RAISE object_not_in_prerequisite_state USING
            MESSAGE = format('the tables of profile store "%s" must have one owner', store),
            DETAIL = format('Some belong to %s, and some to %s.', parts.one_owner::regrole,
                            parts.another::regrole);
    END IF;
END
$$;

CREATE OR REPLACE FUNCTION _pprof.require_owner(store name, action text) RETURNS void
LANGUAGE plpgsql STABLE AS $$
BEGIN
    PERFORM _pprof.check_store(store);
    IF NOT _pprof.may_act_as(_pprof.owner(store)) THEN
        RAISE insufficient_privilege USING MESSAGE = format(
            'only the store''s owner, "%s", can %s it', pg_get_userbyid(_pprof.owner(store)), action);
    END IF;
END
$$;

CREATE OR REPLACE FUNCTION _pprof.version(store name) RETURNS integer
LANGUAGE pprof_store_sql STABLE AS 'SELECT version FROM @store@.upkeep';

-- A session keeps the library that it has loaded, which would misread this catalog if it is older.
-- It calls this once it has a lock that an update waits for.
CREATE OR REPLACE FUNCTION _pprof.check_library() RETURNS void
AS 'MODULE_PATHNAME', 'pprof_was_updated_so_reconnect' LANGUAGE c STABLE PARALLEL SAFE;

CREATE OR REPLACE FUNCTION _pprof.check_version(store name, version integer) RETURNS void
LANGUAGE plpgsql STABLE AS $$
BEGIN
    PERFORM _pprof.check_library();
    IF version < _pprof.latest_version() THEN
        RAISE object_not_in_prerequisite_state USING
            MESSAGE = format('profile store "%s" has the layout of an earlier release', store),
            HINT = format('As its owner, run SELECT pprof_upgrade_store(%L).', store);
    ELSIF version IS DISTINCT FROM _pprof.latest_version() THEN
        RAISE feature_not_supported USING
            MESSAGE = format('profile store "%s" has a layout that this pprof does not know',
                             store),
            HINT = 'Upgrade the pprof extension to the release that made the store, or a later one.';
    END IF;
END
$$;

CREATE OR REPLACE FUNCTION _pprof.enter(store name) RETURNS void
LANGUAGE plpgsql STABLE AS $$
BEGIN
    PERFORM _pprof.check_store(store);
    PERFORM _pprof.check_version(store, _pprof.version(store));
END
$$;
