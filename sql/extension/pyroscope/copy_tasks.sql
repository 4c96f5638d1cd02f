
-- Copying from Pyroscope: finding its series, and when each has a profile
--
-- A copy is a tree of tasks.  Each holds some requests, and their answers give its children:
--
--   range -> hour -> family -> timeline -> series -> step
--
-- A *family* is one service's profiles of one name and period type.  A task passes all its fields on to its children.
-- Times are Pyroscope's milliseconds, and [since, until) is the task's share of the range.

-- A child of a task.  A request is JSON, or else protobuf, which is answered in kind.
CREATE OR REPLACE FUNCTION _pprof.copy_task(
    parent jsonb, kind text, fields jsonb, method text DEFAULT NULL, requests jsonb[] DEFAULT '{}',
    messages bytea[] DEFAULT '{}')
RETURNS jsonb
LANGUAGE sql STABLE
RETURN parent || fields || jsonb_build_object(
    'kind', kind, 'method', method,
    'content_type', CASE WHEN messages = '{}' THEN 'application/json' ELSE 'application/proto' END,
    'requests', ARRAY(SELECT _pprof.querier_bytes(convert_to(unnest(requests)::text, 'UTF8'))
                      UNION ALL SELECT _pprof.querier_bytes(unnest(messages))));

CREATE OR REPLACE FUNCTION _pprof.copy_range(task jsonb) RETURNS tstzrange
LANGUAGE sql STABLE
RETURN tstzrange(_pprof.querier_time((task -> 'since')::bigint), _pprof.querier_time((task -> 'until')::bigint));

CREATE OR REPLACE FUNCTION _pprof.copy_subject(what text, ms bigint) RETURNS jsonb
LANGUAGE sql STABLE
RETURN jsonb_build_object('subject', concat_ws(' ', what, to_char(_pprof.querier_time(ms) AT TIME ZONE 'UTC',
                                                                  '"at" YYYY-MM-DD HH24:MI:SS"Z"')));

CREATE OR REPLACE FUNCTION _pprof.copy_answer(answer bytea) RETURNS jsonb
LANGUAGE plpgsql STABLE AS $$
DECLARE
    message jsonb;
BEGIN
    message := convert_from(answer, 'UTF8');
    IF jsonb_typeof(message) IS DISTINCT FROM 'object' THEN
        RAISE data_exception USING MESSAGE = 'it is no JSON object';
    END IF;
    RETURN message;
EXCEPTION WHEN data_exception THEN
    RAISE invalid_text_representation USING MESSAGE = format('invalid answer from Pyroscope: %s', SQLERRM);
END
$$;

CREATE OR REPLACE FUNCTION _pprof.labels_of_pairs(pairs jsonb) RETURNS jsonb
LANGUAGE sql STABLE
RETURN (SELECT coalesce(jsonb_object_agg(pair ->> 'name', pair -> 'value'), '{}')
        FROM jsonb_array_elements(pairs) AS pair WHERE pair ->> 'value' <> '');

-- As _pprof.matcher, but older Pyroscopes cannot read a name in quotes.
CREATE OR REPLACE FUNCTION _pprof.copy_matcher(name text, operator text, value text) RETURNS text
LANGUAGE sql STABLE
RETURN CASE WHEN name COLLATE "C" ~ '^[A-Za-z_][A-Za-z0-9_]*$' THEN name ELSE to_json(name)::text END
       || operator || to_json(value)::text;

CREATE OR REPLACE FUNCTION _pprof.copy_selector(task jsonb) RETURNS text
LANGUAGE sql STABLE
RETURN '{' || array_to_string(_pprof.querier_list(task, 'matchers'), ',') || '}';

CREATE OR REPLACE FUNCTION _pprof.listing_request(matchers text[], since bigint, until bigint) RETURNS jsonb
LANGUAGE sql STABLE
RETURN jsonb_build_object('matchers', ARRAY(SELECT '{' || array_to_string(matchers, ',') || '}' WHERE matchers <> '{}'),
                          'labelNames', '["service_name", "__profile_type__"]'::jsonb, 'start', since, 'end', until);

-- Days first, so that no task has too many children.  An hour is well within the longest query that Pyroscope allows.
CREATE OR REPLACE FUNCTION _pprof.split_range(task jsonb) RETURNS SETOF jsonb
LANGUAGE sql STABLE
BEGIN ATOMIC
    SELECT CASE length WHEN 86400000 THEN _pprof.copy_task(task, 'range', fields)
           ELSE _pprof.copy_task(task, 'hour', fields, 'Series', ARRAY[_pprof.listing_request(
               _pprof.querier_list(task, 'matchers'), part.since, part.until)]) END
    FROM jsonb_to_record(task) AS whole (since bigint, until bigint),
         LATERAL (SELECT CASE WHEN whole.until - whole.since > 86400000 THEN 86400000 ELSE 3600000 END) AS l (length),
         generate_series(whole.since / length * length, whole.until - 1, length) AS start,
         LATERAL (SELECT greatest(start, whole.since), least(start + length, whole.until)) AS part (since, until),
         LATERAL (SELECT to_jsonb(part) || _pprof.copy_subject('the services', part.since)) AS f (fields)
    WHERE whole.since < whole.until ORDER BY start;
END;

CREATE OR REPLACE FUNCTION _pprof.split_hour(task jsonb, listing jsonb) RETURNS SETOF jsonb
LANGUAGE sql STABLE
BEGIN ATOMIC
    SELECT _pprof.copy_task(task, 'family', fields, 'LabelNames', ARRAY[jsonb_build_object(
               'matchers', ARRAY[_pprof.copy_selector(fields)], 'start', task -> 'since', 'end', task -> 'until')])
    FROM (SELECT labels ->> 'service_name' AS service, type.name, type.period_type || ':' || type.period_unit AS period,
                 jsonb_agg(DISTINCT labels -> '__profile_type__') AS types
          FROM jsonb_array_elements(listing -> 'labelsSet') AS one, _pprof.labels_of_pairs(one -> 'labels') AS labels,
               regexp_match(labels ->> '__profile_type__', '^([^:]*):[^:]*:[^:]*:([^:]*):([^:]*)') AS parts,
               LATERAL (SELECT parts[1], parts[2], parts[3]) AS type (name, period_type, period_unit)
          GROUP BY 1, 2, 3) AS families,
         LATERAL (SELECT _pprof.copy_subject(name || ' of ' || service, (task -> 'since')::bigint) || jsonb_build_object(
             'name', name, 'period', period, 'types', types,
             'matchers', _pprof.querier_list(task, 'matchers')
                         || _pprof.copy_matcher('service_name', '=', coalesce(service, '')))) AS f (fields)
    ORDER BY service, name, period;
END;

-- Grouped by every label, and in steps of a millisecond, a timeline has a point for each profile of each series.  It
-- reaches past both ends, since Pyroscope's first and last points are inexact, and a profile lasts until the next.
CREATE OR REPLACE FUNCTION _pprof.ask_for_timelines(task jsonb, listing jsonb) RETURNS jsonb
LANGUAGE sql STABLE
RETURN (SELECT _pprof.copy_task(task, 'timeline', jsonb_build_object('names', names), 'SelectSeries', ARRAY(
            SELECT jsonb_build_object(
                'profileTypeID', id, 'labelSelector', _pprof.copy_selector(task), 'groupBy', names, 'step', 0.001,
                'start', (task -> 'since')::bigint - 1, 'end', (task -> 'until')::bigint + 120000)
            FROM jsonb_array_elements(task -> 'types') AS id))
        FROM (SELECT ARRAY(SELECT name FROM unnest(_pprof.querier_list(listing, 'names')) AS name
                           WHERE NOT _pprof.querier_is_type_label(name) AND name <> '__service_name__')) AS n (names));

-- Pyroscope makes a series of each set of labels on a profile's samples, and one of those has no point where the
-- profile had no such sample.  So a series also gets the points, with no total, of each *base*: one with only some of
-- its labels, and most of its times.  What is "__sampled__" has totals, but no stacks.
CREATE OR REPLACE FUNCTION _pprof.split_timelines(task jsonb, timelines jsonb[]) RETURNS SETOF jsonb
LANGUAGE sql STABLE SET enable_nestloop = off
BEGIN ATOMIC
    WITH lines AS MATERIALIZED (
        SELECT labels, task -> 'types' ->> (place::integer - 1) AS id, line -> 'points' AS points
        FROM unnest(timelines) WITH ORDINALITY AS t (timeline, place),
             jsonb_array_elements(timeline -> 'series') AS line, _pprof.labels_of_pairs(line -> 'labels') AS labels
        WHERE NOT labels @> '{"__sampled__": "true"}'),
    series AS MATERIALIZED (
        SELECT labels, row_number() OVER (ORDER BY labels) AS number
        FROM (SELECT DISTINCT labels FROM lines) AS distinct_labels),
    points AS MATERIALIZED (
        SELECT number, id, ms, coalesce(value, 0) AS total
        FROM lines JOIN series USING (labels), jsonb_to_recordset(points) AS p ("timestamp" bigint, value numeric),
             LATERAL (SELECT "timestamp") AS m (ms)
        WHERE ms >= (task -> 'since')::bigint),
    subsets AS MATERIALIZED (
        SELECT number, _pprof.some_labels(labels, names) AS labels
        FROM series, (SELECT DISTINCT ARRAY(SELECT jsonb_object_keys(labels)) FROM series) AS n (names)
        WHERE labels ?& names AND labels - names <> '{}'),
    bases AS (
        SELECT s.number, base.number AS base, own.id
        FROM subsets s JOIN series base USING (labels) JOIN points own ON own.number = s.number
             LEFT JOIN points shared ON (shared.number, shared.id, shared.ms) = (base.number, own.id, own.ms)
        GROUP BY 1, 2, 3 HAVING 2 * count(shared.ms) > count(*))
    SELECT _pprof.copy_task(task, 'series', jsonb_build_object('series', labels, 'points', points)
                            || _pprof.copy_subject(concat(task ->> 'name', ' ', labels), (task -> 'since')::bigint))
    FROM series JOIN (
        SELECT number, jsonb_object_agg(id, ARRAY[times::text, totals::text]) AS points
        FROM (SELECT number, id, array_agg(ms) AS times, array_agg(total) AS totals
              FROM (SELECT number, id, ms, sum(total) AS total
                    FROM (TABLE points
                          UNION ALL
                          SELECT b.number, b.id, ms, NULL FROM bases b JOIN points p ON (p.number, p.id) = (base, b.id)) AS p
                    GROUP BY 1, 2, 3) AS distinct_points
              GROUP BY 1, 2) AS of_types
        GROUP BY number) AS of_series USING (number)
    ORDER BY number;
END;

-- Of a series' task, by profile type.  They travel as text, which takes a fraction of the room.
CREATE OR REPLACE FUNCTION _pprof.copy_points(task jsonb) RETURNS TABLE (id text, ms bigint, total numeric)
LANGUAGE sql STABLE
BEGIN ATOMIC
    SELECT key, unnest((value ->> 0)::bigint[]), unnest((value ->> 1)::numeric[]) FROM jsonb_each(task -> 'points');
END;

-- By default Pyroscope answers only for the last week, and says of earlier times that they have nothing.  Its statistics
-- do not always tell when its data begins, so this looks at the hours just before that week.
CREATE OR REPLACE FUNCTION _pprof.ask_past_lookback(task jsonb) RETURNS jsonb
LANGUAGE sql STABLE
RETURN _pprof.copy_task(task, 'lookback', '{"subject": "the time before last week"}', 'Series', ARRAY[
    _pprof.listing_request('{}', _pprof.querier_ms(now() - interval '180 hours'),
                           _pprof.querier_ms(now() - interval '169 hours'))]);

CREATE OR REPLACE FUNCTION _pprof.warn_of_lookback(listing jsonb) RETURNS void
LANGUAGE plpgsql STABLE AS $$
BEGIN
    IF NOT listing @? '$.labelsSet[0]' THEN
        RAISE WARNING 'Pyroscope shows no profile from just over a week ago, and by default hides all that are older'
        USING ERRCODE = '01000', HINT = 'If it has some, restart it with -querier.max-query-lookback=0, and copy again.';
    END IF;
END
$$;
