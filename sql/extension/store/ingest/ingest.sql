
-- The store: ingest
--
-- src/store/access/intake.c runs all of this as the store's owner, by way of members/routing.sql.

CREATE OR REPLACE FUNCTION _pprof.discarded(
    store name, given jsonb, content pprof, OUT profiles bigint, OUT samples bigint, OUT bytes bigint)
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT d.* FROM @store@.settings,
                    @extschema@.pprof_discarded(CASE WHEN rules <> '[]' THEN content END, rules, given) AS d
$$;

-- The new snapshot's id; NULL if its key is taken.  The counts are of what the rules discard.
CREATE OR REPLACE FUNCTION _pprof.add_snapshot(
    store name, source bigint, taken_at timestamptz, key bytea, profiled float8, is_stamped_at_end boolean,
    is_idle_between boolean, is_windowed boolean, id_hash bytea, received timestamptz, profiles bigint,
    samples bigint, bytes bigint)
RETURNS bigint
LANGUAGE pprof_store_sql AS $$
    INSERT INTO @store@.snapshots (source_id, at, digest, seconds, is_delta, gaps_are_idle, has_window,
                                   push_id, pushed_at, discarded_profiles, discarded_samples, discarded_bytes)
    VALUES (source, taken_at, key, profiled, is_stamped_at_end, is_idle_between, is_windowed, id_hash, received,
            coalesce(profiles, 0), coalesce(samples, 0), coalesce(bytes, 0))
    ON CONFLICT DO NOTHING
    RETURNING id
$$;

CREATE OR REPLACE FUNCTION _pprof.build_at(
    store name, source bigint, taken_at timestamptz, OUT since timestamptz, OUT build_id text)
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT since, build_id FROM @store@.builds WHERE source_id = source AND since <= taken_at
    ORDER BY since DESC LIMIT 1
$$;

CREATE OR REPLACE FUNCTION _pprof.add_build(
    store name, source bigint, taken_at timestamptz, build text, kept_since timestamptz)
RETURNS void
LANGUAGE pprof_store_sql AS $$
    INSERT INTO @store@.builds (source_id, since, build_id) VALUES (source, taken_at, build) ON CONFLICT DO NOTHING;
    DELETE FROM @store@.builds WHERE source_id = source AND since < kept_since;
$$;

-- Relabels and splits a profile.  No rule can change its tenant, since a series with none is everyone's.  The order
-- is fixed, so that two ingests never wait for each other's new series.
CREATE OR REPLACE FUNCTION _pprof.parts_of(store name, given jsonb, content pprof)
RETURNS TABLE (labels jsonb, profile pprof)
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT jsonb_build_object('__name__', given -> '__name__') || p.labels
           || jsonb_strip_nulls(jsonb_build_object('__tenant__', given -> '__tenant__')), p.profile
    FROM @store@.settings,
         _pprof.split_series(content, ARRAY(SELECT jsonb_object_keys(given)) || split_labels, given,
                             rules) AS p
    ORDER BY 1
$$;

-- Stores a snapshot's raw rows, and gives the labels of their series.
CREATE OR REPLACE FUNCTION _pprof.add_parts(
    store name, source bigint, snapshot bigint, given jsonb, content pprof, taken_at timestamptz)
RETURNS jsonb[]
LANGUAGE plpgsql AS $$
DECLARE
    part record;
    series record;
    became_live jsonb[];
    written jsonb[] := '{}';
BEGIN
    FOR part IN SELECT * FROM _pprof.parts_of(store, given, content) LOOP
        series := _pprof.find_series(store, source, part.labels);
        IF series.became_live THEN
            became_live := became_live || part.labels;
        END IF;
        PERFORM _pprof.add_row(store, 'raw', series.id, snapshot, taken_at, part.profile);
        written := written || part.labels;
    END LOOP;
    IF became_live IS NOT NULL THEN
        PERFORM _pprof.check_series_count(store, became_live);
    ELSIF written = '{}' THEN
        PERFORM _pprof.note_arrival(store, _pprof.latest_series(store, source));
        PERFORM _pprof.revive(store, source, NULL);
        PERFORM _pprof.raise_series_bound(store); -- its series may be live again
    END IF;
    RETURN written;
END
$$;

CREATE OR REPLACE FUNCTION _pprof.warn_of_oddities(
    store name, source bigint, given jsonb, taken_at timestamptz, lacks_cpu_time boolean)
RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    error integer := _pprof.clock_error(taken_at, clock_timestamp());
BEGIN
    IF error <> 0 THEN
        RAISE WARNING 'profile of source % is dated %', given,
            CASE WHEN error > 0 THEN 'in the future' ELSE 'before 1990' END
        USING ERRCODE = '01000', DETAIL = format('Its time is %s.', taken_at),
              HINT = 'Check the clock of the machine that took it, or pass the time as "at".';
    END IF;
    IF lacks_cpu_time THEN
        RAISE WARNING 'profile of source % does not say how much CPU time it stands for', given
        USING ERRCODE = '01000', DETAIL = 'It is stored, but queries for "cpu" leave it out.',
              HINT = 'Give it a period with pprof_retype, or another __name__, such as "wall".';
    END IF;
    IF error <> 0 OR lacks_cpu_time THEN
        PERFORM _pprof.count_oddities(store, source, error <> 0, lacks_cpu_time);
    END IF;
END
$$;

-- Whether to store a delta in place of the profile.
CREATE OR REPLACE FUNCTION _pprof.needs_delta(profile pprof, cumulative boolean) RETURNS boolean
LANGUAGE plpgsql IMMUTABLE AS $$
BEGIN
    IF NOT EXISTS (SELECT FROM @extschema@.pprof_totals(profile) WHERE _pprof.is_counter(sample_type))
    THEN
        RETURN false;
    ELSIF cumulative IS NULL AND NOT _pprof.lists_events(profile) THEN
        RAISE invalid_parameter_value USING
            MESSAGE = 'profile has counters, so it must say whether it is cumulative',
            HINT = 'Pass cumulative => true for a snapshot of all since the process started, as Go''s are, '
                   'or false for a delta; pgpprof load has --cumulative and --no-cumulative.';
    END IF;
    RETURN cumulative IS TRUE;
END
$$;

-- A query converts to the finest unit among its rows, and adds up every service's.  One huge profile would
-- make that fail.
CREATE OR REPLACE FUNCTION _pprof.check_totals(profile pprof, most bigint) RETURNS void
LANGUAGE plpgsql IMMUTABLE AS $$
DECLARE
    huge record;
BEGIN
    SELECT * INTO huge FROM @extschema@.pprof_totals(profile)
    WHERE abs(total) > most / _pprof.unit_factor(unit, _pprof.unit_base(unit));
    IF FOUND THEN
        RAISE numeric_value_out_of_range USING
            MESSAGE = format('the total of "%s", %s %s, is out of range in %s', huge.sample_type,
                             huge.total, huge.unit, _pprof.unit_base(huge.unit)),
            HINT = 'Check its unit.';
    END IF;
END
$$;

-- "claimed" has the labels of the series for a policy to judge: those that got a row, or else those
-- that would have, since even a baseline makes the source the caller's.  A baseline holds the samples of
-- all a source's series, so whoever adds to another role's source must be let to write them all.
CREATE OR REPLACE FUNCTION _pprof.ingest(
    store name, profile pprof, labels jsonb, at timestamptz, cumulative boolean, caller name, under_policy boolean)
RETURNS _pprof.intake
LANGUAGE plpgsql AS $$
DECLARE
    stored bigint := 0;
    claimed jsonb[] := '{}';
    taken_at timestamptz := coalesce(at, @extschema@.pprof_time(profile), clock_timestamp());
    named jsonb := _pprof.name_source(profile, labels);
    given jsonb := named - '{__route__,__profile_id__,__baseline_since__}'::text[];
    route jsonb := named ->> '__route__';
    push_id bytea := substr(sha256(convert_to(named ->> '__profile_id__', 'UTF8')), 1, 8);
    pushed_at timestamptz := CASE WHEN push_id IS NOT NULL
                                  THEN coalesce((route ->> 'received_at')::timestamptz, clock_timestamp()) END;
    is_delta boolean := _pprof.needs_delta(profile, cumulative);
    content @extschema@.pprof := _pprof.with_time_column(profile);
    digest bytea := @extschema@.pprof_digest(profile);
    is_cpu boolean := given ->> '__name__' = 'process_cpu';
    in_cpu_time @extschema@.pprof := CASE WHEN is_cpu THEN _pprof.with_cpu_time(content) END;
    timing record;
    source bigint;
    remembering bigint[];
    key bytea;
    snapshot bigint;
    written jsonb[];
    build text;
BEGIN
    IF taken_at NOT BETWEEN '1678-01-01Z' AND '2262-01-01Z' THEN
        RAISE datetime_field_overflow
            USING MESSAGE = format('time %s is out of range for a profile', taken_at);
    END IF;
    -- No agent's profile has 104 days or 9 petabytes, but a user's own may be the sum of a year.
    PERFORM _pprof.check_totals(coalesce(in_cpu_time, content),
                                CASE WHEN route IS NULL THEN 9223372036854775807 ELSE 1::bigint << 53 END);
    timing := _pprof.timing_of(profile, given, taken_at, route);

    content := coalesce(in_cpu_time, content);
    source := _pprof.find_source(store, given, content, caller);
    IF under_policy THEN
        claimed := _pprof.series_of_another_writer(store, source, caller);
    END IF;
    remembering := _pprof.rows_of_source(store, given);
    key := _pprof.free_key(store, remembering, taken_at, digest, push_id, pushed_at, timing.seconds);
    IF key IS NULL THEN
        RETURN (stored, claimed);
    END IF;
    PERFORM _pprof.check_age(store, given, remembering, taken_at);
    PERFORM _pprof.warn_of_oddities(store, source, given, taken_at, is_cpu AND in_cpu_time IS NULL);

    IF is_delta THEN
        PERFORM _pprof.convert_baseline(store, source);
        SELECT delta, coalesce(seconds, 0), seconds IS NOT NULL
        INTO content, timing.seconds, timing.is_stamped_at_end
        FROM _pprof.take_delta(store, source, content, taken_at, (named ->> '__baseline_since__')::timestamptz);
    END IF;

    -- Another session may take the key first, with a twin.
    WHILE content IS NOT NULL AND key IS NOT NULL LOOP
        SELECT _pprof.add_snapshot(store, source, taken_at, key, timing.seconds, timing.is_stamped_at_end,
                                   timing.gaps_are_idle, timing.has_window, push_id, pushed_at, d.profiles,
                                   d.samples, d.bytes)
        INTO snapshot FROM _pprof.discarded(store, given, content) AS d;
        EXIT WHEN snapshot IS NOT NULL;
        key := _pprof.free_key(store, remembering, taken_at, digest, push_id, pushed_at, timing.seconds);
    END LOOP;
    IF snapshot IS NOT NULL THEN
        written := _pprof.add_parts(store, source, snapshot, given, content, taken_at);
        stored := cardinality(written);

        -- A profiler of whole machines sends many programs as one source.
        build := CASE WHEN given ? 'service_name' AND timing.gaps_are_idle IS NOT TRUE
                      THEN left(_pprof.main_build_id(profile), 128) END;
    END IF;
    IF build IS NOT NULL AND build IS DISTINCT FROM (_pprof.build_at(store, source, taken_at)).build_id THEN
        PERFORM _pprof.add_build(store, source, taken_at, build,
                                 (_pprof.build_at(store, source, least(taken_at, now()) - interval '40 days')).since);
    END IF;
    IF under_policy THEN
        claimed := claimed || CASE WHEN stored > 0 THEN written
                                   ELSE ARRAY(SELECT p.labels FROM _pprof.parts_of(store, given, profile) AS p) END;
    END IF;
    RETURN (stored, claimed);
END
$$;

-- A plan that was made while the tables were small must still use their indexes, and a custom one
-- would work on the profile while it is made.
CREATE OR REPLACE FUNCTION pprof_ingest(
    profile pprof, labels jsonb, at timestamptz DEFAULT NULL, cumulative boolean DEFAULT NULL,
    store name DEFAULT 'profiles')
RETURNS bigint
AS 'MODULE_PATHNAME' LANGUAGE c COST 100000 SET search_path = pg_catalog, pg_temp
SET jit = off SET plan_cache_mode = force_generic_plan SET enable_seqscan = off;
COMMENT ON FUNCTION pprof_ingest(pprof, jsonb, timestamptz, boolean, name) IS
    'puts a profile in a store, and returns the number of rows stored';
