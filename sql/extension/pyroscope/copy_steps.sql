
-- Copying from Pyroscope: how a series' profiles become steps, and a step a stored profile
--
-- Pyroscope tells a profile's time but not its duration, so each is taken to last until the next, unless that is an
-- absence.  A step is the profiles that follow each other within one multiple of the step's length.  Its window is
-- theirs, and outside its windows the series uses nothing: see the label __copied__ in ingest/senders.sql.

-- The labels of a series' source.  The caller's win, and an empty one removes.
CREATE OR REPLACE FUNCTION _pprof.copy_labels(task jsonb) RETURNS jsonb
LANGUAGE sql STABLE
RETURN _pprof.source_labels(
    '{"service_name": "unknown_service"}'
    || _pprof.pushed_labels((task -> 'series') - '{__delta__,__order__,__gaps__,__route__,__profile_id__}'::text[]
                            || jsonb_build_object('__name__', task -> 'name'), task ->> 'period', NULL)
    || (task -> 'labels') || '{"__copied__": "true"}');

-- Two of Pyroscope's series may be given the same labels, and are still both to be copied.
CREATE OR REPLACE FUNCTION _pprof.copy_key(task jsonb) RETURNS bytea
LANGUAGE sql STABLE
RETURN _pprof.labels_key(jsonb_build_array(task -> 'series', _pprof.copy_labels(task)));

-- Those of its series, after the store's rules.
CREATE OR REPLACE FUNCTION _pprof.copy_series_labels(store name, given jsonb) RETURNS jsonb
LANGUAGE sql STABLE
RETURN coalesce((SELECT labels FROM _pprof.parts_of(store, given, @extschema@.pprof_from_folded('main 1'))), given);

-- Each time at which a series has a profile, with the end of its window.
CREATE OR REPLACE FUNCTION _pprof.copy_windows(task jsonb) RETURNS TABLE (ms bigint, ends bigint, is_own boolean)
LANGUAGE sql STABLE
BEGIN ATOMIC
    WITH gaps AS (
        SELECT ms, lead(ms) OVER (ORDER BY ms) - ms AS gap, count(total) > 0 AS is_own
        FROM _pprof.copy_points(task) GROUP BY ms)
    SELECT ms, ms + CASE WHEN gap <= greatest(60000, 4 * usual) THEN gap ELSE usual END, is_own
    FROM gaps, (SELECT least(coalesce(percentile_disc(0.67) WITHIN GROUP (ORDER BY gap), 15000), 900000)
                FROM gaps) AS u (usual);
END;

-- The times of each step's first and last profile, and the end of its window.  "held_by" is NULL for one to be copied.
CREATE OR REPLACE FUNCTION _pprof.copy_steps(task jsonb, copied tstzmultirange, pushed tstzmultirange)
RETURNS TABLE (first bigint, last bigint, ends bigint, profiles bigint, held_by text)
LANGUAGE sql STABLE
BEGIN ATOMIC
    WITH windows AS (
        SELECT w.*, ms / (task -> 'step')::bigint AS step,
               CASE WHEN at <@ copied THEN 'copied' WHEN at <@ pushed THEN 'pushed' END AS held_by
        FROM _pprof.copy_windows(task) AS w, _pprof.querier_time(ms) AS at
        WHERE ms < (task -> 'until')::bigint),
    breaks AS (
        SELECT *, (lag(ends) OVER w, lag(step) OVER w, lag(held_by) OVER w) IS DISTINCT FROM (ms, step, held_by) AS is_first
        FROM windows WINDOW w AS (ORDER BY ms))
    SELECT min(ms), max(ms), max(ends), count(*) FILTER (WHERE is_own), held_by
    FROM (SELECT *, count(*) FILTER (WHERE is_first) OVER (ORDER BY ms) AS number FROM breaks) AS numbered
    GROUP BY number, held_by ORDER BY number;
END;

CREATE OR REPLACE FUNCTION _pprof.varint(number bigint) RETURNS bytea
LANGUAGE plpgsql IMMUTABLE STRICT AS $$
DECLARE
    bytes bytea := '';
BEGIN
    WHILE number > 127 LOOP
        bytes := bytes || set_byte(' ', 0, (number & 127 | 128)::integer);
        number := number >> 7;
    END LOOP;
    RETURN bytes || set_byte(' ', 0, number::integer);
END
$$;

CREATE OR REPLACE FUNCTION _pprof.string_field(field integer, value text) RETURNS bytea
LANGUAGE sql STABLE
RETURN _pprof.varint(field << 3 | 2) || _pprof.varint(length(convert_to(value, 'UTF8'))) || convert_to(value, 'UTF8');

CREATE OR REPLACE FUNCTION _pprof.number_field(field integer, value bigint) RETURNS bytea
LANGUAGE sql IMMUTABLE
RETURN _pprof.varint(field << 3) || _pprof.varint(value);

-- A SelectMergeProfileRequest, with as many nodes as Pyroscope allows by default.  With no limit it may apply its own.
CREATE OR REPLACE FUNCTION _pprof.merge_request(id text, selector text, first bigint, last bigint) RETURNS bytea
LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN _pprof.string_field(1, id) || _pprof.string_field(2, selector) || _pprof.number_field(3, first)
           || _pprof.number_field(4, last) || _pprof.number_field(5, 1 << 20);
END
$$;

-- The task for a step; NULL if it has no samples.  Its selector names every label of the family, or it would also match
-- the series that have more.  Pyroscope keeps nanoseconds, but a range is in milliseconds and includes both ends.  So a
-- merge must reach to the start of the next millisecond, and what is exactly there is taken off again.
-- A column has no point where it was zero, so one that mostly comes with others was read at each of the step's times.
CREATE OR REPLACE FUNCTION _pprof.step_task(task jsonb, first bigint, last bigint, ends bigint, profiles bigint)
RETURNS jsonb
LANGUAGE sql STABLE
BEGIN ATOMIC
    WITH points AS (
        SELECT *, count(*) OVER (PARTITION BY ms) > 1 AS is_shared
        FROM _pprof.copy_points(task) WHERE ms BETWEEN first AND last + 1),
    columns AS (
        SELECT id, CASE WHEN avg(is_shared::integer) > 0.5 THEN (SELECT count(DISTINCT ms) FROM points WHERE ms <= last)
                        ELSE count(*) FILTER (WHERE ms <= last) END AS readings,
               coalesce(sum(total) FILTER (WHERE ms <= last), 0) AS total, bool_or(ms > last AND total > 0) AS is_touched
        FROM jsonb_object_keys(task -> 'points') AS t (id) LEFT JOIN points USING (id)
        GROUP BY id),
    selector (text) AS (
        SELECT '{' || string_agg(_pprof.copy_matcher(name, '=', coalesce(task -> 'series' ->> name, '')), ',') || '}'
        FROM jsonb_array_elements_text(task -> 'names') AS name)
    SELECT _pprof.copy_task(
        task - '{points,names,matchers,types}'::text[], 'step',
        _pprof.copy_subject(concat(task ->> 'name', ' ', task -> 'series'), first) || jsonb_build_object(
            'since', first, 'until', last + 1, 'ends', ends, 'profiles', profiles,
            'columns', (SELECT jsonb_agg(to_jsonb(c) - 'is_touched') FROM columns c),
            'merges', jsonb_agg(jsonb_build_object('id', id, 'sign', sign) ORDER BY id, sign)),
        'SelectMergeProfile',
        messages => array_agg(_pprof.merge_request(id, (TABLE selector), start, last + 1) ORDER BY id, sign))
    FROM columns, LATERAL (SELECT 1, first UNION ALL SELECT -1, last + 1 WHERE is_touched) AS m (sign, start)
    WHERE total > 0 HAVING count(*) > 0;
END;

-- One profile with the columns of several, which may be NULL.  A column with a number of readings is divided by that.
CREATE OR REPLACE FUNCTION _pprof.join_columns(
    profiles pprof[], sample_types text[], units text[], readings integer[], period_type text, period_unit text)
RETURNS pprof
AS 'MODULE_PATHNAME', 'pprof_join_columns' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 5000;

-- Pyroscope adds up a gauge's readings like any column, so here they are averaged.  The columns get the order that
-- agents give them, in which the last is the default.
CREATE OR REPLACE FUNCTION _pprof.step_profile(store name, task jsonb, answers bytea[]) RETURNS pprof
LANGUAGE plpgsql STABLE AS $$
DECLARE
    step record;
BEGIN
    SELECT _pprof.join_columns(array_agg(profile), array_agg(sample_type), array_agg(unit), array_agg(readings),
                               min(period_type), min(period_unit)) AS profile,
           min(format('%s of %s %s', merged, total, sample_type) COLLATE "C")
               FILTER (WHERE abs(merged - total) > total / 1e12) AS mismatch
    INTO step
    FROM (SELECT type.*, profile, total, coalesce(@extschema@.pprof_total(profile), 0) AS merged,
                 CASE WHEN _pprof.is_gauge(store, type.sample_type) THEN nullif(readings, 0) END AS readings
          FROM jsonb_to_recordset(task -> 'columns') AS c (id text, readings integer, total numeric)
               LEFT JOIN (SELECT merge ->> 'id' AS id, @extschema@.pprof_merge(
                                     CASE merge ->> 'sign' WHEN '1' THEN part ELSE @extschema@.pprof_scale(part, -1) END
                                 ) AS profile
                          FROM ROWS FROM (jsonb_array_elements(task -> 'merges'), unnest(answers)) AS a (merge, answer),
                               @extschema@.pprof_from_bytea(nullif(answer, '')) AS part
                          GROUP BY 1) AS merges USING (id),
               _pprof.querier_type(id) AS type
          ORDER BY type.sample_type NOT IN ('sample', 'samples'), type.sample_type COLLATE "C") AS columns;
    IF step.mismatch IS NOT NULL THEN
        RAISE data_exception USING
            MESSAGE = format('Pyroscope''s merge has %s that its timeline has', step.mismatch),
            HINT = 'If profiles have come or gone meanwhile, copy again.';
    END IF;
    RETURN @extschema@.pprof_set_duration(
        step.profile, ((task -> 'ends')::bigint - (task -> 'since')::bigint) * interval '1 ms');
END
$$;
