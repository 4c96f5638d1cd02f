
-- The store: choosing the levels that answer a question

-- A range whose open ends are infinite.
CREATE OR REPLACE FUNCTION _pprof.range_of(since timestamptz, until timestamptz) RETURNS tstzrange
LANGUAGE plpgsql STABLE AS $$
BEGIN
    IF since > until THEN
        RAISE invalid_parameter_value
            USING MESSAGE = format('since (%s) is after until (%s)', since, until);
    END IF;
    RETURN tstzrange(coalesce(since, '-infinity'), coalesce(until, 'infinity'));
END
$$;

-- The planner cannot know how few series a range has, of all that there have been.
CREATE OR REPLACE FUNCTION _pprof.series_matching(
    store name, selector text, during tstzrange, OUT series_ids bigint[], OUT source_ids bigint[])
LANGUAGE pprof_store_sql STABLE SET enable_seqscan = off AS $$
    SELECT array_agg(id), array_agg(DISTINCT source_id) FROM ONLY @store@.series
    WHERE present_until > coalesce(lower(during), 'infinity') AND present_since < upper(during)
      AND _pprof.selector_match(selector, labels, NULL) IS NOT FALSE
$$;

-- The latest horizons of the matching sources that have lost a level in a range, or just before it.
CREATE OR REPLACE FUNCTION _pprof.horizons_in(store name, selector text, during tstzrange) RETURNS _pprof.horizons
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT max(raw_since), max(hourly_since), NULL::timestamptz
    FROM @store@.horizons h,
         LATERAL (SELECT FROM ONLY @store@.series
                  WHERE source_id = h.source_id AND _pprof.selector_match(selector, labels, NULL) IS NOT FALSE
                  LIMIT 1) AS matching,
         LATERAL (SELECT FROM @store@.coverage
                  WHERE source_id = h.source_id AND level = 'day' AND bucket > lower(during) - interval '25 hours'
                    AND bucket < least(upper(during), raw_since)
                  LIMIT 1) AS trimmed
    WHERE raw_since > greatest(lower(during) - interval '1 hour', (SELECT hourly_since FROM @store@.upkeep))
$$;

CREATE OR REPLACE FUNCTION _pprof.has_bucket(
    store name, source_ids bigint[], bucket_level text, starts_at timestamptz)
RETURNS boolean
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT EXISTS (SELECT FROM @store@.coverage
                   WHERE source_id = ANY (source_ids) AND level = bucket_level AND bucket = starts_at)
$$;

-- Where raw rows have gone, a bucket counts if it starts in the range: an edge moves up to the
-- next start.
CREATE OR REPLACE FUNCTION _pprof.answerable_edge(store name, edge timestamptz, plan _pprof.plan)
RETURNS timestamptz
LANGUAGE plpgsql STABLE AS $$
DECLARE
    finest _pprof.level := _pprof.level_left_at(store, edge, plan.horizons);
    moved timestamptz := coalesce(_pprof.ceil(finest.length, edge), edge);
BEGIN
    IF moved <> edge
        AND _pprof.has_bucket(store, plan.source_ids, finest.name, _pprof.floor(finest.length, edge))
    THEN
        RAISE WARNING 'the edge of the range at % counts as %', edge, moved USING
            DETAIL = format('Only rollups of a whole %s are left for that time.', finest.name);
    END IF;
    RETURN moved;
END
$$;

-- A range with the whole of each bucket that it cuts, where nothing finer is left.
CREATE OR REPLACE FUNCTION _pprof.widened(store name, asked tstzrange, own _pprof.horizons) RETURNS tstzrange
LANGUAGE sql STABLE
RETURN CASE WHEN isempty(asked) THEN asked ELSE tstzrange(
    coalesce(_pprof.floor((_pprof.level_left_at(store, lower(asked), own)).length, lower(asked)), lower(asked)),
    coalesce(_pprof.ceil((_pprof.level_left_at(store, upper(asked), own)).length, upper(asked)), upper(asked))) END;

-- Whether steps are made of whole buckets.
CREATE OR REPLACE FUNCTION _pprof.step_fits(length interval, step interval) RETURNS boolean
LANGUAGE sql IMMUTABLE
RETURN step IS NULL OR extract(epoch FROM step) % extract(epoch FROM length) = 0;

-- Why a level's rollups in a range cannot answer for a step or for labels; NULL if they can.
CREATE OR REPLACE FUNCTION _pprof.objection(
    store name, rollups _pprof.level, range tstzrange, series_ids bigint[], step interval,
    label_names text[])
RETURNS text
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT reason
    FROM ONLY @store@.series s,
         LATERAL (
             SELECT format('a step of %s', step), NULL
             WHERE NOT _pprof.step_fits(rollups.length, step)
             UNION ALL
             SELECT format('the label "%s"', label), label FROM unnest(label_names) AS label
             WHERE NOT s.labels ? label) AS o (reason, label),
         LATERAL (
             SELECT FROM @store@._rollups r
             WHERE series_id = s.id AND level = rollups.name AND bucket >= lower(range)
               AND bucket < upper(range)
               AND (label IS NULL OR label = ANY (lost_labels) OR _pprof.is_unlisted_label(label))
             LIMIT 1) AS r
    WHERE s.id = ANY (series_ids)
    LIMIT 1
$$;

-- The times for which a level is read: all its whole buckets, or only those that nothing finer has.
CREATE OR REPLACE FUNCTION _pprof.usable_buckets(
    store name, level _pprof.level, whole tstzrange, coarser tstzrange, series_ids bigint[],
    step interval, label_names text[], finest boolean, spreads boolean)
RETURNS tstzrange
LANGUAGE plpgsql STABLE AS $$
DECLARE
    needed tstzrange := whole * tstzrange('-infinity', level.finer_since);
    objection text;
BEGIN
    IF NOT finest AND _pprof.step_fits(level.length, step)
        AND _pprof.objection(store, level, whole, series_ids, step, label_names) IS NULL
    THEN
        RETURN whole;
    END IF;
    SELECT min(_pprof.objection(store, level, part, series_ids, CASE WHEN NOT spreads THEN step END, label_names))
    INTO objection FROM unnest(multirange(needed) - multirange(coarser)) AS part;
    IF objection IS NOT NULL THEN
        RAISE invalid_parameter_value USING
            MESSAGE = format('rollups by the %s cannot answer for %s, and nothing finer is left before %s',
                             level.name, objection, level.finer_since),
            HINT = 'Start the range later, or ask for less detail.';
    END IF;
    RETURN needed;
END
$$;

-- Completes a plan that has its range and its series.  "finest" asks for the finest level that is left, rather
-- than the coarsest that fits.  A caller that "spreads" can use buckets that do not fit its steps or its
-- range, where nothing finer is left.
CREATE OR REPLACE FUNCTION _pprof.choose_levels(
    store name, plan _pprof.plan, step interval DEFAULT NULL, other_labels text[] DEFAULT '{}',
    finest boolean DEFAULT false, spreads boolean DEFAULT false)
RETURNS _pprof.plan
LANGUAGE plpgsql STABLE AS $$
DECLARE
    label_names text[] := _pprof.selector_labels(plan.selector) || other_labels;
    exact tstzrange := plan.asked;
    answerable tstzrange := 'empty';
    whole tstzrange;
    level _pprof.level;
    usable tstzrange := 'empty';
    passed_on tstzrange;
BEGIN
    IF spreads THEN
        plan.asked := _pprof.widened(store, exact, plan.horizons);
    END IF;
    IF NOT isempty(plan.asked) THEN
        answerable := tstzrange(_pprof.answerable_edge(store, lower(plan.asked), plan),
                                _pprof.answerable_edge(store, upper(plan.asked), plan));
    END IF;
    plan.reach := range_merge(plan.asked, answerable);

    FOR level IN SELECT * FROM _pprof.levels(store, plan.horizons) ORDER BY length DESC LOOP
        passed_on := usable;
        whole := _pprof.whole_buckets(level.length, answerable);

        -- Taking in the rest of an hour must not make a whole day of one that the range cuts.
        IF exact <> plan.asked THEN
            whole := whole * _pprof.whole_buckets(level.length, tstzrange(
                CASE WHEN lower(exact) >= level.finer_since THEN lower(exact) ELSE lower(answerable) END,
                CASE WHEN upper(exact) >= level.finer_since THEN upper(exact) ELSE upper(answerable) END));
        END IF;
        usable := _pprof.usable_buckets(store, level, whole, passed_on, plan.series_ids, step, label_names,
                                        finest, spreads);

        -- Coarser levels are made of this one, so where it cannot answer, neither may they.
        plan.readings := ARRAY(SELECT (r.level, r.buckets * usable, r.coarser)::_pprof.reading
                               FROM unnest(plan.readings) AS r)
            || (level.name, usable, passed_on * usable)::_pprof.reading;
    END LOOP;
    plan.edges := multirange(answerable) - multirange(usable);
    IF '__owner__' = ANY (label_names) THEN
        PERFORM _pprof.warn_of_lost_files(store, plan);
    END IF;
    RETURN plan;
END
$$;

-- The start of a plan, for choose_levels.
CREATE OR REPLACE FUNCTION _pprof.plan_of_series(
    selector text, asked tstzrange, series_ids bigint[], source_ids bigint[], horizons _pprof.horizons)
RETURNS _pprof.plan
LANGUAGE sql IMMUTABLE
RETURN (selector, series_ids, source_ids, asked, NULL, NULL, NULL, NULL, horizons, NULL, NULL, NULL)::_pprof.plan;

-- Adds the members that may have a match, and what to ask them.
CREATE OR REPLACE FUNCTION _pprof.with_members(
    store name, plan _pprof.plan, selector text, asked tstzrange DEFAULT NULL, step interval DEFAULT NULL,
    other_labels text[] DEFAULT '{}', finest boolean DEFAULT false, spreads boolean DEFAULT false,
    kind text DEFAULT NULL)
RETURNS _pprof.plan
LANGUAGE plpgsql STABLE AS $$
BEGIN
    plan.members := _pprof.members_for(store, selector);
    plan.question := (clock_timestamp(), selector, asked, step, other_labels, finest, spreads, kind, false, NULL, NULL, NULL);
    RETURN plan;
END
$$;

CREATE OR REPLACE FUNCTION _pprof.make_plan(
    store name, selector text, asked tstzrange, step interval DEFAULT NULL,
    other_labels text[] DEFAULT '{}', finest boolean DEFAULT false, spreads boolean DEFAULT false)
RETURNS _pprof.plan
LANGUAGE plpgsql STABLE AS $$
DECLARE
    own _pprof.horizons := _pprof.horizons_in(store, selector, asked);
    reach tstzrange := CASE WHEN spreads THEN _pprof.widened(store, asked, own) ELSE asked END;
    matching record := _pprof.series_matching(store, selector, reach);
BEGIN
    IF reach <> asked THEN
        own := _pprof.horizons_in(store, selector, reach);
    END IF;
    RETURN _pprof.with_members(
        store, _pprof.choose_levels(
            store, _pprof.plan_of_series(selector, asked, matching.series_ids, matching.source_ids, own),
            step, other_labels, finest, spreads),
        selector, asked, step, other_labels, finest, spreads);
END
$$;

-- A plan for all the samples that some series have in the pieces given.
CREATE OR REPLACE FUNCTION _pprof.plan_of_pieces(
    series_ids bigint[], during tstzrange, pieces _pprof.piece[])
RETURNS _pprof.plan
LANGUAGE sql IMMUTABLE
RETURN ('{}', series_ids, '{}', during, during, '{}', '{}',
        ARRAY(SELECT (source_id, level, snapshot_id, at, snapshots, false)::_pprof.piece_key
              FROM unnest(pieces)), NULL, NULL, NULL, NULL)::_pprof.plan;

-- A plan for all the raw rows that some series have in a range.
CREATE OR REPLACE FUNCTION _pprof.plan_of_raw_rows(series_ids bigint[], source_ids bigint[], during tstzrange)
RETURNS _pprof.plan
LANGUAGE sql IMMUTABLE
RETURN ('{}', series_ids, source_ids, during, during, '{}', multirange(during), '{}', NULL, NULL, NULL,
        NULL)::_pprof.plan;

CREATE OR REPLACE FUNCTION _pprof.pieces_of_snapshots(store name, source_ids bigint[], keys _pprof.snapshot_key[])
RETURNS _pprof.piece_key[]
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT ARRAY(
        SELECT (source_id, 'raw', k.snapshot_id, k.at, 1, false)::_pprof.piece_key
        FROM unnest(keys) AS k,
             LATERAL (SELECT source_id FROM @store@.snapshots WHERE id = k.snapshot_id AND at = k.at OFFSET 0) AS s
        WHERE source_id = ANY (source_ids))
$$;

-- A plan for single profiles: the raw rows that are left of a range, or those of some snapshots in it.
CREATE OR REPLACE FUNCTION _pprof.raw_plan(store name, selector text, asked tstzrange, snapshots _pprof.snapshot_key[])
RETURNS _pprof.plan
LANGUAGE plpgsql STABLE AS $$
DECLARE
    matching record := _pprof.series_matching(store, selector, asked);
    plan _pprof.plan := _pprof.plan_of_raw_rows(matching.series_ids, matching.source_ids, asked);
BEGIN
    plan.selector := selector;
    plan := _pprof.with_members(store, plan, selector, asked, kind => 'raw');
    IF snapshots IS NOT NULL THEN
        plan.question.snapshots := snapshots;
        plan.pieces := _pprof.pieces_of_snapshots(store, plan.source_ids, snapshots);
        plan.source_ids := '{}';
    END IF;
    RETURN plan;
END
$$;
