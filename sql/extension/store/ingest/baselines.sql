
-- The store: the baselines of cumulative sources
--
-- A baseline is a log in the table baselines, with an entry for what each snapshot changed: see
-- src/core/ledger_log.h.  Its source has a baseline_arrived_at, and the lock on that row guards it.

-- The delta from a baseline, which may have no entries yet, and the entry that brings it up to date.
CREATE OR REPLACE FUNCTION _pprof.advance_baseline(
    entries bytea[], cur pprof, same_clock boolean, OUT delta pprof, OUT entry bytea,
    OUT place integer, OUT restarted boolean)
AS 'MODULE_PATHNAME', 'pprof_advance_baseline' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 80000;

CREATE OR REPLACE FUNCTION _pprof.lock_baseline(
    store name, source bigint, OUT at timestamptz, OUT arrived_at timestamptz)
LANGUAGE pprof_store_sql
AS 'SELECT baseline_at, baseline_arrived_at FROM @store@.sources WHERE id = source FOR NO KEY UPDATE';

-- Apart from the lock, so as to see the entry of an ingest that it waited for.
CREATE OR REPLACE FUNCTION _pprof.baseline_entries(store name, source bigint) RETURNS bytea[]
LANGUAGE pprof_store_sql AS $$
    SELECT ARRAY(SELECT entry FROM @store@.baselines WHERE source_id = source ORDER BY place)
$$;

CREATE OR REPLACE FUNCTION _pprof.move_baseline(
    store name, source bigint, new_entry bytea, new_place integer, taken_at timestamptz,
    arrived_at timestamptz, restarted boolean)
RETURNS void
LANGUAGE pprof_store_sql AS $$
    DELETE FROM @store@.baselines WHERE source_id = source AND place >= new_place;
    INSERT INTO @store@.baselines (source_id, place, entry) VALUES (source, new_place, new_entry);
    UPDATE @store@.sources
    SET baseline_at = taken_at, baseline_arrived_at = arrived_at, restarts = restarts + restarted::integer
    WHERE id = source;
$$;

CREATE OR REPLACE FUNCTION _pprof.last_sound_time(store name, source bigint) RETURNS timestamptz
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT at FROM @store@.snapshots
    WHERE source_id = source AND _pprof.clock_error(at, arrived_at) = 0 ORDER BY at DESC LIMIT 1
$$;

CREATE OR REPLACE FUNCTION _pprof.last_window(store name, source bigint) RETURNS float8
LANGUAGE pprof_store_sql STABLE
AS 'SELECT nullif(seconds, 0) FROM @store@.snapshots WHERE source_id = source ORDER BY at DESC LIMIT 1';

-- A snapshot with its counters at 0, if it has a gauge to keep.
CREATE OR REPLACE FUNCTION _pprof.gauges_alone(store name, snapshot pprof) RETURNS pprof
LANGUAGE sql STABLE
RETURN (SELECT (_pprof.advance_baseline('{}', snapshot, false)).delta
        WHERE EXISTS (SELECT FROM pprof_totals(snapshot) WHERE _pprof.is_gauge(store, sample_type)));

-- Whether a snapshot was taken in at a time, as a baseline that left no row of its own.
CREATE OR REPLACE FUNCTION _pprof.was_first_baseline(store name, source bigint, taken_at timestamptz) RETURNS boolean
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT coalesce((SELECT is_delta AND at > taken_at AND abs(extract(epoch FROM at - taken_at) - seconds) < 1e-6
                     FROM @store@.snapshots WHERE source_id = source AND at >= taken_at ORDER BY at LIMIT 1),
                    (SELECT baseline_at = taken_at FROM @store@.sources WHERE id = source))
$$;

-- For a snapshot that is no later than the last, unless it is a repeat.  pgpprof load knows the SQLSTATE.
CREATE OR REPLACE FUNCTION _pprof.warn_if_lost(
    store name, source bigint, snapshot pprof, taken_at timestamptz, last_at timestamptz)
RETURNS void
LANGUAGE plpgsql AS $$
BEGIN
    IF _pprof.free_key(store, ARRAY[source], taken_at, @extschema@.pprof_digest(snapshot), NULL, NULL, 0) IS NOT NULL
        AND _pprof.was_first_baseline(store, source, taken_at) IS NOT TRUE
    THEN
        RAISE WARNING 'cumulative snapshot is not stored, since its source has one that is as late'
        USING ERRCODE = '01P51', DETAIL = format('Its time is %s, and the last one''s is %s.', taken_at, last_at),
              HINT = 'If it is another process''s, give it a label of its own, such as "instance". '
                     'Otherwise remove the later ones with pprof_delete, and load all in order.';
    END IF;
END
$$;

-- What to store of a cumulative snapshot; nothing if it is no later than the last.
--
-- A snapshot whose clock has jumped leaves the baseline alone, so the next sound one takes in its
-- counters.  If none comes for an hour, the clock is believed.  Across a jump, only the arrivals
-- can say how much time has passed.  The seconds are NULL where nothing can.
--
-- A process that was meanwhile recorded under other labels would be counted twice.  So a baseline
-- from before "since", when its sender began to watch it, is not used.
CREATE OR REPLACE FUNCTION _pprof.take_delta(
    store name, source bigint, snapshot pprof, taken_at timestamptz, since timestamptz, OUT delta pprof,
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
        PERFORM _pprof.warn_if_lost(store, source, snapshot, taken_at, last.at);
        RETURN;
    END IF;

    step := _pprof.advance_baseline(_pprof.baseline_entries(store, source), snapshot, jumped IS FALSE);
    PERFORM _pprof.move_baseline(store, source, step.entry, step.place, taken_at, clock_timestamp(),
                                 step.restarted);
    IF last.arrived_at IS NULL OR last.at < since THEN
        delta := _pprof.gauges_alone(store, snapshot);
        RETURN;
    END IF;
    delta := step.delta;
    seconds := nullif(_pprof.seconds_profiled(CASE WHEN NOT jumped THEN taken_at - last.at
                                                   WHEN waited >= '1 second' THEN waited END), 0);

    -- After an absence, nothing says when the new process started, so its first counters have no rate.
    IF step.restarted AND seconds > 60 AND seconds > 4 * _pprof.last_window(store, source) THEN
        seconds := 0;
    END IF;
END
$$;

-- The caller has locked the sources.
CREATE OR REPLACE FUNCTION _pprof.drop_baselines(store name, source_ids bigint[]) RETURNS void
LANGUAGE pprof_store_sql AS $$
    DELETE FROM @store@.baselines WHERE source_id = ANY (source_ids);
    UPDATE @store@.sources SET baseline_arrived_at = NULL, has_lost_rows = true WHERE id = ANY (source_ids);
$$;

-- Gives the sources whose baselines have gone.
CREATE OR REPLACE FUNCTION _pprof.expire_baselines(store name) RETURNS bigint[]
LANGUAGE pprof_store_sql AS $$
    SELECT ids
    FROM (SELECT ARRAY(
              SELECT id FROM @store@.baselines, LATERAL (
                  SELECT id FROM @store@.sources
                  WHERE id = source_id
                    AND (baseline_arrived_at >= (SELECT _pprof.horizon(greatest(raw_retention, '1 day'))
                                                 FROM @store@.settings)) IS NOT TRUE
                  FOR NO KEY UPDATE SKIP LOCKED) AS expired
              WHERE place = 0 LIMIT 200)) AS batch (ids),
         _pprof.drop_baselines(store, ids)
$$;

CREATE OR REPLACE FUNCTION _pprof.concealed_baseline(entries bytea[]) RETURNS bytea
AS 'MODULE_PATHNAME', 'pprof_concealed_baseline' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 80000;

-- Takes all names and labels out of a baseline, whose deltas stay the same.  The caller has locked the source.
CREATE OR REPLACE FUNCTION _pprof.conceal_baseline(store name, source bigint) RETURNS void
LANGUAGE pprof_store_sql AS $$
    SELECT _pprof.convert_baseline(store, source);
    SELECT _pprof.move_baseline(store, id, _pprof.concealed_baseline(_pprof.baseline_entries(store, id)), 0,
                                baseline_at, baseline_arrived_at, false)
    FROM @store@.sources WHERE id = source AND baseline_arrived_at IS NOT NULL;
$$;

-- Any snapshot later than those that are left may then be loaded again.  The time is checked under
-- the lock, since an ingest may have moved it.
CREATE OR REPLACE FUNCTION _pprof.rewind_baselines(store name, source_ids bigint[], during tstzrange)
RETURNS void
LANGUAGE pprof_store_sql AS $$
    SELECT _pprof.drop_baselines(store, ARRAY(
        SELECT id FROM @store@.sources WHERE id = ANY (source_ids) AND baseline_at <@ during FOR NO KEY UPDATE));
    UPDATE @store@.sources SET baseline_at = _pprof.last_sound_time(store, id)
    WHERE id = ANY (source_ids) AND baseline_at <@ during AND baseline_arrived_at IS NULL;
$$;

-- Where no baseline is in the range, the caller needs no right to change one.
CREATE OR REPLACE FUNCTION _pprof.delete_baselines(store name, source_ids bigint[], during tstzrange)
RETURNS void
LANGUAGE pprof_store_sql AS $$
    SELECT _pprof.rewind_baselines(store, array_agg(id), during) FROM @store@.sources
    WHERE id = ANY (source_ids) AND baseline_at <@ during HAVING count(*) > 0
$$;
