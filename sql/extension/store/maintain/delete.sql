
-- The store: deletion
--
-- Samples are removed from the finest level that is left, and the coarser ones are made again.
-- Maintenance then takes their names and labels out of dictionaries and baselines, and removes the series
-- and sources that have nothing left.

CREATE TYPE _pprof.place AS (source_id bigint, level text, at timestamptz);

CREATE OR REPLACE FUNCTION _pprof.forget_snapshot_if_empty(
    store name, snapshot bigint, taken_at timestamptz)
RETURNS void
LANGUAGE pprof_store_sql AS $$
    DELETE FROM @store@.snapshots
    WHERE id = snapshot
      AND NOT EXISTS (SELECT FROM @store@._raw WHERE snapshot_id = snapshot AND at = taken_at)
$$;

-- An emptied bucket no longer counts towards means and rates, and its profiles may be loaded again.
CREATE OR REPLACE FUNCTION _pprof.forget_bucket_if_empty(
    store name, source bigint, bucket_level text, during tstzrange)
RETURNS void
LANGUAGE pprof_store_sql AS $$
    DELETE FROM @store@.coverage
    WHERE source_id = source AND level = bucket_level AND bucket = lower(during) AND NOT EXISTS (
        SELECT FROM ONLY @store@.series s JOIN @store@._rollups r ON r.series_id = s.id
        WHERE s.source_id = source AND r.level = bucket_level AND r.bucket = lower(during));
    DELETE FROM @store@.snapshots
    WHERE source_id = source AND rolled_up AND at >= lower(during) AND at < upper(during)
      AND NOT _pprof.has_bucket(store, ARRAY[source], bucket_level, lower(during));
$$;

-- Removes the matching samples from a plan's rows, and gives those that held some.
CREATE OR REPLACE FUNCTION _pprof.delete_from_rows(store name, plan _pprof.plan)
RETURNS SETOF _pprof.place
LANGUAGE plpgsql AS $$
DECLARE
    old record;
    span_labels text[] := _pprof.span_labels(store);
    whole @extschema@.pprof;
    rest @extschema@.pprof;
BEGIN
    FOR old IN SELECT * FROM _pprof.rows(store, plan) LOOP
        rest := NULL;
        IF NOT old.all_match THEN
            CONTINUE WHEN old.profile IS NULL AND _pprof.selector_match(
                plan.selector, old.labels,
                _pprof.unpack_labels(store, old.level, old.series_id, coalesce(old.snapshot_id, 0),
                                     old.at, span_labels)) IS FALSE;
            whole := coalesce(old.profile, _pprof.unpack(store, old.level, old.series_id,
                                                         coalesce(old.snapshot_id, 0), old.at));
            rest := _pprof.selector_pick(whole, plan.selector, old.labels, false);
            CONTINUE WHEN (@extschema@.pprof_info(rest)).samples = (@extschema@.pprof_info(whole)).samples;
        END IF;
        PERFORM _pprof.remove_row(store, old.level, old.series_id, old.snapshot_id, old.at, true);
        PERFORM _pprof.add_row(store, old.level, old.series_id, old.snapshot_id, old.at, rest,
                               old.lost_labels);
        PERFORM _pprof.forget_snapshot_if_empty(store, old.snapshot_id, old.at);
        RETURN QUERY VALUES (old.source_id, old.level, old.at);
    END LOOP;
END
$$;

-- A rollup that was made again, now or for a late row, has left in its dictionary what was deleted.
CREATE OR REPLACE FUNCTION _pprof.forget_replaced_rows(store name, plan _pprof.plan) RETURNS void
LANGUAGE pprof_store_sql AS $$
    UPDATE @store@.dictionaries SET has_lost_rows = true, needs_scrub = true
    WHERE (has_lost_rows OR has_leftovers) AND _pprof.bucket_of('24 hours', day) && plan.asked
      AND group_key IN (SELECT _pprof.group_key(labels) FROM ONLY @store@.series
                        WHERE id = ANY (plan.series_ids))
$$;

-- The sources of which a selector matches everything, even what made no series; rules may have given their series
-- other labels.  And those whose baselines may have a matching sample.
CREATE OR REPLACE FUNCTION _pprof.sources_to_delete(
    store name, selector text, OUT whole bigint[], OUT remembering bigint[])
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT coalesce(array_agg(id) FILTER (WHERE matches AND all_series_match IS NOT FALSE), '{}'),
           array_agg(id) FILTER (WHERE baseline_arrived_at IS NOT NULL AND (matches IS NOT FALSE OR some_series_may))
    FROM (SELECT id, baseline_arrived_at, _pprof.selector_match(selector, labels, NULL) AS matches
          FROM @store@.sources) AS s
         LEFT JOIN (SELECT source_id AS id, bool_and(matches IS TRUE) AS all_series_match,
                           bool_or(matches IS NOT FALSE) AS some_series_may
                    FROM ONLY @store@.series, _pprof.selector_match(selector, labels, NULL) AS matches
                    GROUP BY source_id) AS series USING (id)
$$;

-- A plan for each set of sources that have the same levels left.
CREATE OR REPLACE FUNCTION _pprof.deletion_plans(store name, selector text, asked tstzrange, whole bigint[])
RETURNS SETOF _pprof.plan
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT (_pprof.plan_of_series(selector, asked, array_agg(id) FILTER (WHERE id IS NOT NULL),
                                  array_agg(DISTINCT source_id), (raw_since, hourly_since, NULL))).*
    FROM (SELECT id, source_id FROM ONLY @store@.series
          WHERE id IN (SELECT unnest(series_ids) FROM _pprof.series_matching(store, selector, asked))
          UNION ALL
          SELECT NULL, unnest(whole)) AS s
         LEFT JOIN @store@.horizons USING (source_id)
    GROUP BY raw_since, hourly_since
$$;

-- The bucket that an edge of a plan's range cuts, if nothing finer is left of it and it has data.  A day's
-- data may still be in hours that wait to be summed.
CREATE OR REPLACE FUNCTION _pprof.cut_bucket(store name, plan _pprof.plan, edge timestamptz) RETURNS tstzrange
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT cut
    FROM _pprof.level_left_at(store, edge, plan.horizons) AS finest, _pprof.bucket_of(finest.length, edge) AS cut
    WHERE lower(cut) < edge AND EXISTS (
        SELECT FROM @store@.coverage
        WHERE source_id = ANY (plan.source_ids) AND level IN ('hour', finest.name)
          AND bucket >= lower(cut) AND bucket < upper(cut))
$$;

CREATE OR REPLACE FUNCTION _pprof.check_edges(store name, plan _pprof.plan) RETURNS void
LANGUAGE plpgsql STABLE AS $$
DECLARE
    first tstzrange := _pprof.cut_bucket(store, plan, lower(plan.asked));
    last tstzrange := _pprof.cut_bucket(store, plan, upper(plan.asked));
BEGIN
    IF coalesce(first, last) IS NOT NULL THEN
        RAISE invalid_parameter_value USING
            MESSAGE = format('cannot delete a part of the rollup from %s to %s', lower(coalesce(first, last)),
                             upper(coalesce(first, last))),
            DETAIL = 'Nothing finer is left of that time.',
            HINT = format('The range from %s to %s can be deleted.', coalesce(lower(first), lower(plan.asked)),
                          coalesce(upper(last), upper(plan.asked)));
    END IF;
END
$$;

-- An empty profile has no row to find it by.  So this removes all the snapshots that some sources have in a range,
-- and gives them, with the buckets of which nothing finer is left.
CREATE OR REPLACE FUNCTION _pprof.delete_pieces(store name, plan _pprof.plan, source_ids bigint[])
RETURNS SETOF _pprof.place
LANGUAGE pprof_store_sql AS $$
    DELETE FROM @store@.snapshots
    WHERE source_id = ANY (source_ids) AND at >= lower(plan.asked) AND at < upper(plan.asked)
    RETURNING source_id, 'raw'::text, at;
    SELECT source_id, level, bucket
    FROM @store@.coverage JOIN _pprof.levels(store, plan.horizons) AS l ON level = l.name
    WHERE source_id = ANY (source_ids)
      AND bucket >= lower(plan.asked) AND bucket < least(upper(plan.asked), l.finer_since);
$$;

CREATE OR REPLACE FUNCTION _pprof.delete_expired_hours(store name, plan _pprof.plan) RETURNS void
LANGUAGE pprof_store_sql AS $$
    SELECT _pprof.remove_bucket(store, source_id, level, bucket)
    FROM @store@.coverage JOIN _pprof.levels(store, plan.horizons) AS l ON level = l.name AND NOT l.is_coarsest
    WHERE source_id = ANY (plan.source_ids) AND rolled_up
      AND bucket >= lower(plan.asked) AND bucket < least(upper(plan.asked), l.kept_since)
$$;

-- No plan reads what lies before a horizon, but it has the samples too until maintenance gets to it.
CREATE OR REPLACE FUNCTION _pprof.delete_expired(store name, plan _pprof.plan) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    raw_since timestamptz := (SELECT max(finer_since) FROM _pprof.levels(store, plan.horizons));
BEGIN
    LOOP
        EXIT WHEN NOT _pprof.expire_rows(store, coalesce(plan.series_ids, '{}'), lower(plan.asked),
                                         least(upper(plan.asked), raw_since));
    END LOOP;
    PERFORM _pprof.delete_expired_hours(store, plan);
END
$$;

-- Gives the number of rows that held some matching sample.
CREATE OR REPLACE FUNCTION _pprof.delete_planned(store name, plan _pprof.plan, whole bigint[]) RETURNS bigint
LANGUAGE plpgsql AS $$
DECLARE
    rows _pprof.place[] := ARRAY(SELECT r FROM _pprof.delete_from_rows(store, plan) AS r);
    pieces _pprof.place[] := ARRAY(SELECT p FROM _pprof.delete_pieces(
        store, plan, ARRAY(SELECT unnest(whole) INTERSECT SELECT unnest(plan.source_ids))) AS p);
    touched record;
BEGIN
    FOR touched IN
        SELECT p.source_id, l AS level, _pprof.bucket_of(l.length, p.at) AS bucket, l.name = p.level AS is_finest
        FROM unnest(rows || pieces) AS p, _pprof.levels(store, plan.horizons) AS l
        GROUP BY 1, 2, 3, 4, l.length
        ORDER BY l.length
    LOOP
        IF touched.is_finest THEN
            PERFORM _pprof.forget_bucket_if_empty(store, touched.source_id, (touched.level).name,
                                                  touched.bucket);
        ELSIF lower(touched.bucket) >= (touched.level).finer_since THEN
            PERFORM _pprof.rebuild_bucket(store, touched.source_id, touched.level, touched.bucket);
        END IF;
    END LOOP;
    PERFORM _pprof.delete_expired(store, plan) WHERE NOT isempty(plan.asked);
    PERFORM _pprof.forget_replaced_rows(store, plan);
    PERFORM _pprof.note_emptied(store, plan.series_ids);
    RETURN cardinality(rows);
END
$$;

CREATE OR REPLACE FUNCTION _pprof.mark_sources(store name, source_ids bigint[]) RETURNS void
LANGUAGE pprof_store_sql AS 'UPDATE @store@.sources SET has_lost_rows = true WHERE id = ANY (source_ids)';

CREATE OR REPLACE FUNCTION _pprof.delete_part(
    store name, member integer, selector text, since timestamptz, until timestamptz)
RETURNS bigint
LANGUAGE pprof_store_sql AS 'SELECT @extschema@.pprof_delete(selector, since, until, store)';

-- From the members, and from what is known to be copied; for whoever may delete the store's own rows.
CREATE OR REPLACE FUNCTION _pprof.deleting(store name, selector text, since timestamptz, until timestamptz)
RETURNS bigint
AS 'MODULE_PATHNAME', 'pprof_lend_rights' LANGUAGE c;

CREATE OR REPLACE FUNCTION _pprof.admit_to_deleting(store name) RETURNS regclass
LANGUAGE plpgsql STABLE SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    PERFORM _pprof.check_store(store);
    IF row_security_active(_pprof.relation(store, 'series')) OR EXISTS (
        SELECT FROM _pprof.relations(store)
        WHERE relname IN ('snapshots', 'coverage', 'raw_unpacked', 'raw_packed', 'rollups_unpacked', 'rollups_packed')
          AND NOT has_table_privilege(oid, 'DELETE'))
    THEN
        PERFORM _pprof.require_owner(store, 'delete from the members of');
    END IF;
    RETURN _pprof.relation(store, 'series');
END
$$;

CREATE OR REPLACE FUNCTION _pprof.deleting_as_owner(store name, selector text, since timestamptz, until timestamptz)
RETURNS bigint
LANGUAGE plpgsql AS $$
BEGIN
    PERFORM _pprof.forget_copied(store, selector, _pprof.range_of(since, until));
    RETURN (SELECT coalesce(sum(_pprof.delete_part(store, member, selector, since, until)), 0)
            FROM unnest(_pprof.members_for(store, selector)) AS member);
END
$$;

CREATE OR REPLACE FUNCTION pprof_delete(
    selector text, since timestamptz, until timestamptz, store name DEFAULT 'profiles')
RETURNS bigint
LANGUAGE plpgsql COST 1000000 SET search_path = pg_catalog, pg_temp SET jit = off AS $$
DECLARE
    asked tstzrange;
    sources record;
    plan _pprof.plan;
    changed bigint := 0;
BEGIN
    PERFORM _pprof.enter(store);
    IF row_security_active(_pprof.relation(store, 'series')) THEN
        RAISE insufficient_privilege USING
            MESSAGE = 'pprof_delete cannot run under row security',
            DETAIL = 'It makes rollups again, for which it must see every series of a source.';
    END IF;
    IF _pprof.selector_labels(selector) && '{__function__, __package__, __owner__}' THEN
        RAISE invalid_parameter_value USING
            MESSAGE = 'pprof_delete cannot select by __function__, __package__ or __owner__',
            DETAIL = 'What they match changes with the symbols, the owners and the level.';
    END IF;
    PERFORM _pprof.claim_rollups(store);
    asked := _pprof.range_of(since, until);
    sources := _pprof.sources_to_delete(store, selector);
    FOR plan IN SELECT * FROM _pprof.deletion_plans(store, selector, asked, sources.whole) LOOP
        PERFORM _pprof.check_edges(store, plan);
        plan := _pprof.choose_levels(store, plan, finest => true);
        changed := changed + _pprof.delete_planned(store, plan, sources.whole);
    END LOOP;

    IF _pprof.members_for(store, selector) IS NOT NULL OR _pprof.has_copied(store) THEN
        changed := changed + _pprof.deleting(store, selector, since, until);
    END IF;

    -- Last, since an ingest waits for these rows.
    PERFORM _pprof.delete_baselines(store, sources.whole, asked);
    PERFORM _pprof.mark_sources(store, array_agg(id))
    FROM (SELECT unnest(sources.remembering)
          UNION
          SELECT id FROM unnest(sources.whole) AS id WHERE _pprof.source_is_unused(store, id)) AS lost (id)
    HAVING count(*) > 0;
    RETURN changed;
END
$$;
COMMENT ON FUNCTION pprof_delete(text, timestamptz, timestamptz, name) IS
    'removes the matching samples from every level, and returns how many rows held some';
