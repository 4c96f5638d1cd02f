
-- Pyroscope's queries: single profiles and spans, as exemplars and in heatmaps
--
-- Only raw rows know them, so these never read a rollup.

-- Profile ids

-- A UUID of a snapshot's time in microseconds, and its id.  So it needs no index, and no later
-- profile is taken for it.  It opens nothing that a selector would not.
CREATE OR REPLACE FUNCTION _pprof.querier_profile_id(snapshot_id bigint, at timestamptz) RETURNS uuid
LANGUAGE sql IMMUTABLE
RETURN encode(int8send((extract(epoch FROM at) * 1000000)::bigint) || int8send(snapshot_id), 'hex')::uuid;

-- Those that profileIdSelector names; NULL if it is empty.  Another server's UUID names none.
CREATE OR REPLACE FUNCTION _pprof.querier_snapshots(request jsonb) RETURNS _pprof.snapshot_key[]
LANGUAGE plpgsql STABLE AS $$
DECLARE
    ids text[] := _pprof.querier_list(request, 'profileIdSelector');
    bad text := (SELECT min(id) FROM unnest(ids) AS id WHERE replace(id, '-', '') COLLATE "C" !~ '^[0-9a-fA-F]{32}$');
BEGIN
    IF bad IS NOT NULL THEN
        RAISE invalid_parameter_value USING
            MESSAGE = format('profileIdSelector has %s, which is not a UUID', to_json(left(bad, 40)));
    END IF;
    RETURN CASE WHEN ids <> '{}' THEN ARRAY(
        SELECT (snapshot_id, timestamptz 'epoch' + _pprof.exact_interval(microseconds * 1e-6))::_pprof.snapshot_key
        FROM (SELECT DISTINCT ('x' || left(digits, 16))::bit(64)::bigint, ('x' || right(digits, 16))::bit(64)::bigint
              FROM unnest(ids) AS id, replace(id, '-', '') AS digits) AS halves (microseconds, snapshot_id)
        WHERE microseconds BETWEEN -1e17 AND 1e17) END;
END
$$;

-- Cells

-- The profiles or spans of a group that are in one step, and in one bucket of values.  The rest is of their
-- largest, which is the exemplar.  The two ids are empty if it has none.
CREATE TYPE _pprof.heatmap_cell AS (
    labels jsonb, step_end timestamptz, bucket integer, count bigint, least_value bigint,
    value bigint, at timestamptz, snapshot_id bigint, span_id text, trace_id text, own_labels jsonb);

-- "floors" are the least values of the buckets; with none, there is one bucket.
CREATE OR REPLACE FUNCTION _pprof.querier_count_cells(
    store name, plan _pprof.plan, wanted _pprof.result_column, steps _pprof.steps, group_by text[], of_spans boolean,
    floors bigint[], may_be_split boolean)
RETURNS SETOF _pprof.heatmap_cell
AS 'MODULE_PATHNAME', 'pprof_querier_count_cells' LANGUAGE c STABLE STRICT;

-- A plan's range, whole or as the hours in which it has profiles.
CREATE OR REPLACE FUNCTION _pprof.querier_scans(store name, plan _pprof.plan, by_hours boolean) RETURNS SETOF tstzrange
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT plan.asked WHERE NOT by_hours
    UNION ALL
    SELECT _pprof.bucket_of('1 hour', hour) * plan.asked
    FROM (SELECT DISTINCT _pprof.floor('1 hour', at) FROM @store@.snapshots
          WHERE by_hours AND source_id = ANY (plan.source_ids)
            AND at >= lower(plan.asked) AND at < upper(plan.asked)) AS hours (hour)
$$;

-- Where profiles are split into series, a scan holds a source's spans until it has read all of those.
-- So they are read an hour at a time, and a cell may come in parts.
CREATE OR REPLACE FUNCTION _pprof.querier_column_cells(
    store name, plan _pprof.plan, wanted _pprof.result_column, steps _pprof.steps, group_by text[], of_spans boolean,
    floors bigint[])
RETURNS SETOF _pprof.heatmap_cell
LANGUAGE plpgsql STABLE AS $$
DECLARE
    may_be_split boolean := cardinality(plan.series_ids) > cardinality(plan.source_ids);
    during tstzrange;
BEGIN
    FOR during IN SELECT * FROM _pprof.querier_scans(store, plan, of_spans AND may_be_split) LOOP
        plan.asked := during;
        plan.edges := multirange(during);
        RETURN QUERY SELECT * FROM _pprof.querier_count_cells(store, plan, wanted, steps, group_by, of_spans, floors, may_be_split);
    END LOOP;
END
$$;

-- The rows' sample types are looked at only if the id may stand for another name.
CREATE OR REPLACE FUNCTION _pprof.querier_own_cells(
    store name, plan _pprof.plan, type _pprof.profile_type, steps _pprof.steps, group_by text[], of_spans boolean,
    floors bigint[])
RETURNS SETOF _pprof.heatmap_cell
LANGUAGE plpgsql STABLE AS $$
DECLARE
    wanted _pprof.result_column := (type.sample_type, type.unit, false, true);
BEGIN
    RETURN QUERY SELECT * FROM _pprof.querier_column_cells(store, plan, wanted, steps, group_by, of_spans, floors);
    IF NOT FOUND AND strpos(type.sample_type || type.unit, '_') > 0 THEN
        wanted := _pprof.querier_column(store, type, ARRAY(SELECT s FROM _pprof.shapes_of(store, plan) AS s));
        RETURN QUERY SELECT * FROM _pprof.querier_column_cells(store, plan, wanted, steps, group_by, of_spans, floors)
        WHERE (wanted.name, wanted.unit) <> (type.sample_type, type.unit);
    END IF;
END
$$;

CREATE OR REPLACE FUNCTION _pprof.querier_cells_part(
    store name, member integer, question _pprof.question, type _pprof.profile_type, steps _pprof.steps,
    group_by text[], of_spans boolean, floors bigint[])
RETURNS SETOF _pprof.heatmap_cell
LANGUAGE pprof_store_sql STABLE SET jit = off
AS 'SELECT * FROM _pprof.querier_own_cells(store, _pprof.plan_for(store, question), type, steps, group_by, of_spans, floors)';

-- What to ask for the profiles that are timed in some steps; NULL if nothing can match.
CREATE OR REPLACE FUNCTION _pprof.querier_question(store name, request jsonb, steps _pprof.steps)
RETURNS _pprof.question
LANGUAGE plpgsql STABLE AS $$
DECLARE
    shift interval := steps.hold_their_ends::integer * interval '1 us';
    during tstzrange := tstzrange(lower(steps.range) + shift, upper(steps.range) + shift);
    selector text := _pprof.querier_selector(store, request, during);
BEGIN
    RETURN CASE WHEN selector IS NOT NULL
                THEN (_pprof.with_members(store, NULL, selector, during, kind => 'raw')).question END;
END
$$;

-- The cells of the store and of each member, as they count them.
CREATE OR REPLACE FUNCTION _pprof.querier_cell_parts(
    store name, request jsonb, question _pprof.question, steps _pprof.steps, of_spans boolean, floors bigint[])
RETURNS SETOF _pprof.heatmap_cell
LANGUAGE plpgsql STABLE AS $$
DECLARE
    type _pprof.profile_type := _pprof.querier_type(request ->> 'profileTypeID');
    group_by text[] := _pprof.querier_stored_names(_pprof.querier_list(request, 'groupBy'));
BEGIN
    IF question.selector IS NOT NULL THEN
        RETURN QUERY
        SELECT c.* FROM _pprof.parts_for(store, question.selector) AS member,
                        _pprof.querier_cells_part(store, member, question, type, steps, group_by, of_spans, floors) AS c;
    END IF;
END
$$;

-- The same added up, by the labels that clients see.  An exemplar is in JSON, and lacks the labels of its group.
CREATE OR REPLACE FUNCTION _pprof.querier_cells(
    store name, request jsonb, question _pprof.question, steps _pprof.steps, of_spans boolean, floors bigint[])
RETURNS TABLE (labels jsonb, step_end timestamptz, bucket integer, count numeric, exemplar text)
LANGUAGE plpgsql STABLE AS $$
DECLARE
    group_by text[] := _pprof.querier_list(request, 'groupBy');
    type_labels jsonb := _pprof.querier_type_labels(_pprof.querier_type(request ->> 'profileTypeID'));
BEGIN
    RETURN QUERY
    WITH parts AS MATERIALIZED (
        SELECT * FROM _pprof.querier_cell_parts(store, request, question, steps, of_spans, floors)),
    names AS MATERIALIZED (
        SELECT d.*, _pprof.querier_shown(d.labels, type_labels, group_by) AS shown,
               _pprof.querier_json_pairs(_pprof.querier_pairs(
                   _pprof.querier_shown(own_labels, type_labels, NULL) - group_by))::text AS pairs
        FROM (SELECT DISTINCT p.labels, own_labels FROM parts p) AS d),
    ranked AS (
        SELECT p.*, shown, pairs, sum(p.count) OVER cell AS total, row_number() OVER cell AS place
        FROM parts p JOIN names USING (labels, own_labels)
        WINDOW cell AS (PARTITION BY p.step_end, p.bucket, shown ORDER BY value DESC, at, span_id COLLATE "C", snapshot_id
                        ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING))
    SELECT shown, r.step_end, r.bucket, total,
           concat('{"timestamp":', _pprof.querier_ms(at), ',"value":', value, ',"labels":', pairs,
                  CASE WHEN of_spans THEN ',"spanId":"' || span_id
                       ELSE ',"profileId":"' || _pprof.querier_profile_id(snapshot_id, at) END,
                  '","traceId":"' || nullif(trace_id, ''), '"}')
    FROM ranked r WHERE place = 1;
END
$$;

-- "INDIVIDUAL" or "SPAN"; NULL for none.
CREATE OR REPLACE FUNCTION _pprof.querier_exemplar_type(request jsonb) RETURNS text
LANGUAGE sql STABLE
RETURN nullif(nullif(_pprof.querier_enum(request, 'exemplarType', 'EXEMPLAR_TYPE_', '{UNSPECIFIED,NONE,INDIVIDUAL,SPAN}'),
                     'UNSPECIFIED'), 'NONE');

-- Heatmaps

-- Twenty buckets of one height.  They are rounded as Pyroscope's are, so a narrow range repeats its floors.
CREATE OR REPLACE FUNCTION _pprof.querier_floors(low numeric, high numeric) RETURNS bigint[]
LANGUAGE sql IMMUTABLE STRICT
RETURN ARRAY(SELECT (low + trunc(place * ((high - low)::float8 / 20))::numeric)::bigint
             FROM generate_series(0, 19) AS place ORDER BY place);

CREATE OR REPLACE FUNCTION _pprof.querier_counts(buckets integer[], counts numeric[], nbuckets integer) RETURNS numeric[]
LANGUAGE sql IMMUTABLE
RETURN ARRAY(SELECT coalesce(counts[array_position(buckets, bucket)], 0) FROM generate_series(1, nbuckets) AS bucket);

-- The rows are read twice: for the range of their values, and then to count them.  An empty slot is left out.
CREATE OR REPLACE FUNCTION _pprof.querier_heatmap(store name, request jsonb) RETURNS jsonb
LANGUAGE plpgsql STABLE AS $$
DECLARE
    kind text := _pprof.querier_enum(request, 'queryType', 'HEATMAP_QUERY_TYPE_', '{UNSPECIFIED,INDIVIDUAL,SPAN}');
    exemplar_type text := _pprof.querier_exemplar_type(request);
    group_by text[] := _pprof.querier_list(request, 'groupBy');
    most numeric := _pprof.querier_number(request, 'limit');
    steps _pprof.steps := _pprof.querier_steps_of(request, reaches_end => true);
    question _pprof.question;
    floors bigint[];
BEGIN
    IF kind = 'UNSPECIFIED' THEN
        RAISE invalid_parameter_value USING
            MESSAGE = 'queryType is required', HINT = 'Give HEATMAP_QUERY_TYPE_INDIVIDUAL or HEATMAP_QUERY_TYPE_SPAN.';
    ELSIF exemplar_type <> kind THEN
        RAISE invalid_parameter_value USING
            MESSAGE = format('a heatmap of the type %s cannot have exemplars of the type %s', kind, exemplar_type);
    END IF;
    question := _pprof.querier_question(store, request, steps);
    SELECT _pprof.querier_floors(min(least_value), max(value)) INTO floors
    FROM _pprof.querier_cell_parts(store, request, question, (steps.range, NULL, NULL, true, false), kind = 'SPAN', '{}');
    IF floors IS NULL THEN
        RETURN '{"series": []}';
    END IF;
    RETURN (
        WITH slots AS (
            SELECT labels, step_end, sum(count) AS count,
                   concat('{"timestamp":', _pprof.querier_ms(step_end), ',"yMin":', (SELECT to_json(floors)), ',"counts":',
                          to_json(_pprof.querier_counts(array_agg(bucket), array_agg(count), cardinality(floors))),
                          ',"exemplars":[' || string_agg(exemplar, ',' ORDER BY bucket)
                                              FILTER (WHERE exemplar_type IS NOT NULL) || ']', '}') AS slot
            FROM _pprof.querier_cells(store, request, question, steps, kind = 'SPAN', floors) GROUP BY 1, 2),
        series AS (
            SELECT format('{"labels": %s, "slots": [%s]}', _pprof.querier_json_pairs(_pprof.querier_pairs(labels, group_by)),
                          string_agg(slot, ',' ORDER BY step_end)) AS written,
                   row_number() OVER (ORDER BY sum(count) DESC, _pprof.querier_pairs(labels) COLLATE "C") AS place
            FROM slots GROUP BY labels)
        SELECT format('{"series": [%s]}', string_agg(written, ',' ORDER BY place))::jsonb
        FROM series WHERE most <= 0 OR place <= most);
END
$$;
