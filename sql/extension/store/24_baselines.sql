
-- The store: the baselines of cumulative sources

CREATE OR REPLACE FUNCTION _pprof.lock_baseline(
    store name, source bigint, OUT profile pprof, OUT omitted pprof, OUT at timestamptz,
    OUT arrived_at timestamptz)
LANGUAGE pprof_store_sql AS $$
    SELECT baseline, omitted, baseline_at, baseline_arrived_at FROM @store@.sources
    WHERE id = source FOR NO KEY UPDATE
$$;

CREATE OR REPLACE FUNCTION _pprof.move_baseline(
    store name, source bigint, snapshot pprof, still_omitted pprof, taken_at timestamptz,
    restarted boolean)
RETURNS void
LANGUAGE pprof_store_sql AS $$
    UPDATE @store@.sources
    SET baseline = snapshot, omitted = still_omitted, baseline_at = taken_at,
        baseline_arrived_at = clock_timestamp(), restarts = restarts + restarted::integer
    WHERE id = source
$$;

CREATE OR REPLACE FUNCTION _pprof.last_sound_time(store name, source bigint) RETURNS timestamptz
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT at FROM @store@.snapshots
    WHERE source_id = source AND _pprof.clock_error(at, arrived_at) = 0 ORDER BY at DESC LIMIT 1
$$;

-- A snapshot with its counters at 0, if it has a gauge to keep.
CREATE OR REPLACE FUNCTION _pprof.gauges_alone(store name, snapshot pprof) RETURNS pprof
LANGUAGE sql STABLE
RETURN (SELECT (_pprof.advance(NULL, NULL, snapshot, false)).delta
        WHERE EXISTS (SELECT FROM pprof_totals(snapshot) WHERE _pprof.is_gauge(store, sample_type)));

-- What to store of a cumulative snapshot; nothing if it is no later than the last.
--
-- A snapshot whose clock has jumped leaves the baseline alone, so the next sound one takes in its
-- counters.  If none comes for an hour, the clock is believed.  Across a jump, only the arrivals
-- can say how much time has passed.  The seconds are NULL where nothing can.
CREATE OR REPLACE FUNCTION _pprof.take_delta(
    store name, source bigint, snapshot pprof, taken_at timestamptz, OUT delta pprof,
    OUT seconds float8)
LANGUAGE plpgsql AS $$
DECLARE
    last record := _pprof.lock_baseline(store, source);
    waited interval := clock_timestamp() - last.arrived_at;
    error integer := _pprof.clock_error(taken_at, clock_timestamp());
    jumped boolean := error <> _pprof.clock_error(last.at, coalesce(last.arrived_at, now()))
        AND taken_at - last.at - coalesce(waited, '0')
            NOT BETWEEN - _pprof.clock_slack() AND _pprof.clock_slack();
    step record;
BEGIN
    seconds := 0;
    IF jumped AND error <> 0 AND waited < '1 hour' AND _pprof.clock_error(last.at, last.arrived_at) = 0
    THEN
        delta := _pprof.gauges_alone(store, snapshot);
        RETURN;
    ELSIF taken_at <= (CASE WHEN jumped IS NOT TRUE THEN last.at
                            WHEN error = 0 THEN _pprof.last_sound_time(store, source) END) THEN
        RETURN;
    ELSIF last.profile IS NULL THEN
        PERFORM _pprof.move_baseline(store, source, snapshot, NULL, taken_at, false);
        delta := _pprof.gauges_alone(store, snapshot);
        RETURN;
    END IF;

    step := _pprof.advance(last.profile, last.omitted, snapshot, NOT jumped);
    PERFORM _pprof.move_baseline(store, source, snapshot, step.still_omitted, taken_at,
                                 step.restarted);
    delta := step.delta;
    seconds := nullif(_pprof.seconds_profiled(CASE WHEN NOT jumped THEN taken_at - last.at
                                                   WHEN waited >= '1 second' THEN waited END), 0);
END
$$;
