
-- Pyroscope's queries: reading their fields, type ids and selectors

CREATE TYPE _pprof.profile_type AS (
    name text, sample_type text, unit text, period_type text, period_unit text);

-- It has one of the two.  Most replies are only made in JSON, but those with many numbers can be had in protobuf.
CREATE TYPE _pprof.reply AS (json jsonb, message bytea);

-- Fields

CREATE OR REPLACE FUNCTION _pprof.querier_list(request jsonb, field text) RETURNS text[]
LANGUAGE plpgsql IMMUTABLE AS $$
DECLARE
    list jsonb := coalesce(nullif(request -> field, 'null'), '[]');
BEGIN
    IF jsonb_typeof(list) <> 'array' OR list @? 'strict $[*] ? (@.type() != "string")' THEN
        RAISE invalid_parameter_value USING MESSAGE = format('%s must be an array of strings', field);
    END IF;
    RETURN ARRAY(SELECT jsonb_array_elements_text(list));
END
$$;

CREATE OR REPLACE FUNCTION _pprof.querier_number(request jsonb, field text) RETURNS numeric
LANGUAGE plpgsql IMMUTABLE AS $$
BEGIN
    IF request ->> field !~ '^(-?[0-9]{1,30}([.][0-9]{1,30})?([eE][-+]?[0-9]{1,3})?)?$' THEN
        RAISE invalid_parameter_value USING
            MESSAGE = format('%s must be a number, not %s', field, to_json(left(request ->> field, 40)));
    END IF;
    RETURN coalesce(nullif(request ->> field, '')::numeric, 0);
END
$$;

-- The name, without its prefix, of a value that is given by name or by number.
CREATE OR REPLACE FUNCTION _pprof.querier_enum(request jsonb, field text, prefix text, names text[]) RETURNS text
LANGUAGE plpgsql STABLE AS $$
DECLARE
    given text := coalesce(request ->> field, '0');
BEGIN
    FOR place IN 1 .. cardinality(names) LOOP
        IF given IN (prefix || names[place], (place - 1)::text) THEN
            RETURN names[place];
        END IF;
    END LOOP;
    RAISE invalid_parameter_value USING MESSAGE = format('unknown %s %s', field, to_json(left(given, 40)));
END
$$;

-- NULL is no limit.
CREATE OR REPLACE FUNCTION _pprof.querier_max_nodes(given numeric, usual integer) RETURNS integer
LANGUAGE sql IMMUTABLE
RETURN CASE WHEN given = 0 THEN usual WHEN given >= 1 THEN least(given, 1e9) END;

CREATE OR REPLACE FUNCTION _pprof.querier_ms(at timestamptz) RETURNS bigint
LANGUAGE sql IMMUTABLE
RETURN floor(extract(epoch FROM at) * 1000);

-- Clients write "for ever" as the largest integer, which no timestamp holds.
CREATE OR REPLACE FUNCTION _pprof.querier_time(ms numeric) RETURNS timestamptz
LANGUAGE sql STABLE
RETURN timestamptz 'epoch' + _pprof.exact_interval(least(greatest(trunc(ms), 0), 1e14) / 1000);

-- Both ends belong to it.  With neither, it is the last hour.
CREATE OR REPLACE FUNCTION _pprof.querier_span(request jsonb) RETURNS tstzrange
LANGUAGE plpgsql STABLE AS $$
DECLARE
    start_ms numeric := _pprof.querier_number(request, 'start');
    end_ms numeric := _pprof.querier_number(request, 'end');
BEGIN
    IF end_ms = 0 THEN
        end_ms := greatest(_pprof.querier_ms(now()) + 1, start_ms);
        start_ms := coalesce(nullif(start_ms, 0), end_ms - 3600000);
    ELSIF start_ms > end_ms THEN
        RAISE invalid_parameter_value USING MESSAGE = format('start (%s) is after end (%s)', start_ms, end_ms);
    END IF;
    RETURN tstzrange(_pprof.querier_time(start_ms), _pprof.querier_time(end_ms), '[]');
END
$$;

-- The same as the store takes it.  Where raw rows have gone, the end would bring in a whole bucket.
CREATE OR REPLACE FUNCTION _pprof.querier_range(store name, request jsonb) RETURNS tstzrange
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT tstzrange(lower(span), upper(span) + CASE WHEN upper(span) >= greatest(raw_since, hourly_since)
                                                     THEN interval '1 us' ELSE interval '0' END)
    FROM @store@.upkeep, _pprof.querier_span(request) AS span
$$;

-- Steps that hold their ends, of which the first ends at the start.  A series stops at the last whole one.
CREATE OR REPLACE FUNCTION _pprof.querier_steps_of(request jsonb, reaches_end boolean) RETURNS _pprof.steps
LANGUAGE plpgsql STABLE AS $$
DECLARE
    span tstzrange := _pprof.querier_span(request);
    seconds numeric := _pprof.querier_number(request, 'step');
    step interval;
BEGIN
    IF seconds NOT BETWEEN 0.001 AND 1e10 THEN
        RAISE invalid_parameter_value USING
            MESSAGE = format('step must be from 0.001 to 10000000000 seconds, not %s', seconds);
    END IF;
    step := _pprof.exact_interval(round(seconds, 3));
    RETURN (tstzrange(lower(span) - step, CASE WHEN reaches_end THEN upper(span)
                                               ELSE date_bin(step, upper(span), lower(span)) END),
            step, lower(span), true, true)::_pprof.steps;
END
$$;

-- Type ids

CREATE OR REPLACE FUNCTION _pprof.querier_type(id text) RETURNS _pprof.profile_type
LANGUAGE plpgsql IMMUTABLE AS $$
DECLARE
    parts text[] := string_to_array(coalesce(id, ''), ':');
BEGIN
    IF cardinality(parts) NOT IN (5, 6) THEN
        RAISE invalid_parameter_value USING
            MESSAGE = format('invalid profile type id %s', to_json(left(coalesce(id, ''), 200))),
            HINT = 'An id looks like process_cpu:cpu:nanoseconds:cpu:nanoseconds.';
    END IF;
    RETURN (parts[1], parts[2], parts[3], parts[4], parts[5])::_pprof.profile_type;
END
$$;

-- Colons part an id, but some names have them, such as perf's "cycles:u".
CREATE OR REPLACE FUNCTION _pprof.querier_id_part(name text) RETURNS text
LANGUAGE sql IMMUTABLE
RETURN replace(name, ':', '_');

CREATE OR REPLACE FUNCTION _pprof.querier_type_of(series_labels jsonb, sample_type text, unit text)
RETURNS _pprof.profile_type
LANGUAGE sql IMMUTABLE
RETURN (_pprof.querier_id_part(series_labels ->> '__name__'), _pprof.querier_id_part(sample_type),
        _pprof.querier_id_part(_pprof.unit_base(unit)),
        split_part(coalesce(series_labels ->> '__period__', _pprof.usual_period(series_labels ->> '__name__')), ':', 1),
        split_part(coalesce(series_labels ->> '__period__', _pprof.usual_period(series_labels ->> '__name__')), ':', 2)
       )::_pprof.profile_type;

CREATE OR REPLACE FUNCTION _pprof.querier_type_labels(type _pprof.profile_type) RETURNS jsonb
LANGUAGE sql STABLE
RETURN jsonb_build_object(
    '__profile_type__', concat_ws(':', (type).name, (type).sample_type, (type).unit, (type).period_type,
                                  (type).period_unit),
    '__name__', (type).name, '__type__', (type).sample_type, '__unit__', (type).unit,
    '__period_type__', (type).period_type, '__period_unit__', (type).period_unit, '__period__', '');

CREATE OR REPLACE FUNCTION _pprof.querier_is_type_label(name text) RETURNS boolean
LANGUAGE sql STABLE
RETURN _pprof.querier_type_labels(NULL) ? name;

-- The column that a type means among some rows'; NULL if they have none that its unit holds exactly.
CREATE OR REPLACE FUNCTION _pprof.querier_column(store name, type _pprof.profile_type, shapes _pprof.shape[])
RETURNS _pprof.result_column
LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN (
        SELECT (c.name, its_unit, _pprof.is_gauge(store, c.name), true)::_pprof.result_column
        FROM (SELECT DISTINCT sample_types, units FROM unnest(shapes)) AS lists,
             unnest(sample_types, units) AS c (name, unit),
             LATERAL (SELECT CASE WHEN _pprof.unit_factor(c.unit, type.unit) IS NULL THEN c.unit
                                  ELSE type.unit END) AS u (its_unit)
        WHERE _pprof.querier_id_part(c.name) = type.sample_type
          AND _pprof.querier_id_part(its_unit) = type.unit
        ORDER BY c.name COLLATE "C" DESC LIMIT 1);
END
$$;

-- Labels and selectors

CREATE OR REPLACE FUNCTION _pprof.querier_stored_name(name text) RETURNS text
LANGUAGE sql IMMUTABLE
RETURN CASE name WHEN '__service_name__' THEN 'service_name' ELSE name END;

-- The labels of series and samples that it takes to show these.
CREATE OR REPLACE FUNCTION _pprof.querier_stored_names(names text[]) RETURNS text[]
LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN ARRAY(SELECT DISTINCT _pprof.querier_stored_name(name) FROM unnest(names) AS name
                 WHERE NOT _pprof.querier_is_type_label(name));
END
$$;

-- Labels as clients see them: those named, or all for NULL.  Drilldown skips what has no service.
CREATE OR REPLACE FUNCTION _pprof.querier_shown(labels jsonb, type_labels jsonb, names text[]) RETURNS jsonb
LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN (SELECT coalesce(jsonb_object_agg(key, value), '{}')
            FROM coalesce(labels ->> 'service_name', 'unknown_service') AS service,
                 jsonb_each_text(labels || type_labels
                                 || jsonb_build_object('service_name', service, '__service_name__', service))
            WHERE value <> '' AND (names IS NULL OR key = ANY (names)));
END
$$;

-- Names and values in turn, in the order of the names given, or else of their own.  Sets are sorted by these too.
CREATE OR REPLACE FUNCTION _pprof.querier_pairs(labels jsonb, names text[] DEFAULT '{}') RETURNS text[]
LANGUAGE plpgsql IMMUTABLE AS $$
BEGIN
    RETURN ARRAY(SELECT unnest(ARRAY[key, value])
                 FROM (SELECT * FROM jsonb_each_text(labels)
                       ORDER BY array_position(names, key), key COLLATE "C") AS pairs);
END
$$;

CREATE OR REPLACE FUNCTION _pprof.querier_json_pairs(pairs text[]) RETURNS jsonb
LANGUAGE plpgsql STABLE AS $$
DECLARE
    list jsonb[] := '{}';
BEGIN
    FOR i IN 1 .. cardinality(pairs) BY 2 LOOP
        list := list || jsonb_build_object('name', pairs[i], 'value', pairs[i + 1]);
    END LOOP;
    RETURN to_jsonb(list);
END
$$;

-- It ends in a comma, so matchers are joined as they are.  A selector reads all of JSON's escapes.
CREATE OR REPLACE FUNCTION _pprof.matcher(name text, operator text, value text) RETURNS text
LANGUAGE sql STABLE
RETURN to_json(name)::text || operator || to_json(value)::text || ',';

-- A matcher of service_name that takes no service for "unknown_service".
CREATE OR REPLACE FUNCTION _pprof.querier_service_matcher(operator text, value text) RETURNS text
LANGUAGE plpgsql STABLE AS $$
DECLARE
    matcher text := _pprof.matcher('service_name', operator, value);
    takes_unknown boolean := _pprof.selector_match('{' || matcher || '}', '{"service_name": "unknown_service"}', NULL);
    takes_none boolean := _pprof.selector_match('{' || matcher || '}', '{"service_name": ""}', NULL);
BEGIN
    RETURN CASE WHEN takes_unknown = takes_none THEN matcher
                WHEN takes_none THEN matcher || _pprof.matcher('service_name', '!=', '')
                WHEN operator IN ('=', '=~') THEN _pprof.matcher('service_name', '=~', '|' || value)
                WHEN value = '' THEN '' ELSE matcher END;
END
$$;

-- A matcher for the series of the tenants asked for, and of none; empty if no tenant is asked for.
CREATE OR REPLACE FUNCTION _pprof.tenant_matcher() RETURNS text
LANGUAGE sql STABLE
RETURN coalesce(_pprof.matcher('__tenant__', '=~',
                               '|' || regexp_replace(_pprof.org_id(), E'[][\\\\.+*?(){}^$]', E'\\\\\\&', 'g')), '');

-- The matchers of some selectors: those that a type's labels answer, and those for the store.
CREATE OR REPLACE FUNCTION _pprof.querier_matchers(selectors text[], OUT of_type text, OUT of_data text)
LANGUAGE plpgsql STABLE AS $$
BEGIN
    SELECT coalesce(string_agg(matcher, '') FILTER (WHERE _pprof.querier_is_type_label(name)), ''),
           coalesce(string_agg(matcher, '') FILTER (WHERE NOT _pprof.querier_is_type_label(name)), '')
               || _pprof.tenant_matcher()
    INTO of_type, of_data
    FROM unnest(selectors) AS selector, _pprof.selector_matchers(nullif(btrim(selector), '')),
         LATERAL (SELECT CASE _pprof.querier_stored_name(name)
                         WHEN 'service_name' THEN _pprof.querier_service_matcher(operator, value)
                         ELSE _pprof.matcher(name, operator, value) END) AS m (matcher);
END
$$;

-- The names and periods of the series that may be of a type.
CREATE OR REPLACE FUNCTION _pprof.querier_kinds(
    store name, member integer, wanted text, selector text, during tstzrange)
RETURNS TABLE (name text, period text)
LANGUAGE pprof_store_sql STABLE SET enable_seqscan = off SET jit = off AS $$
    SELECT DISTINCT _pprof.one_name(labels ->> '__name__'), labels ->> '__period__' FROM ONLY @store@.series
    WHERE present_until > lower(during) AND present_since < upper(during)
      AND _pprof.querier_id_part(_pprof.one_name(labels ->> '__name__')) = _pprof.one_name(wanted)
      AND _pprof.selector_match(selector, labels, NULL) IS NOT FALSE
$$;

-- The matchers that narrow a selector to a type; NULL if no series is left in a range.  Matching a label
-- that a series lacks means looking at every row's labels, so periods are named only where they differ.
CREATE OR REPLACE FUNCTION _pprof.querier_type_matchers(
    store name, wanted _pprof.profile_type, selector text, during tstzrange)
RETURNS text
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT _pprof.matcher('__name__', '=', kinds.name)
           || coalesce(string_agg(_pprof.matcher('__period__', '!=', coalesce(period, '')), '')
                           FILTER (WHERE NOT is_wanted), '')
    FROM (SELECT DISTINCT k.* FROM _pprof.parts_for(store, selector) AS member,
                                   _pprof.querier_kinds(store, member, wanted.name, selector, during) AS k) AS kinds,
         _pprof.querier_type_of(jsonb_build_object('__name__', kinds.name, '__period__', period), '', '') AS t,
         LATERAL (SELECT (t.period_type, t.period_unit) = (wanted.period_type, wanted.period_unit)) AS w (is_wanted)
    GROUP BY kinds.name HAVING bool_or(is_wanted) ORDER BY kinds.name COLLATE "C" DESC LIMIT 1
$$;

-- The matchers for a frame filter: a sample must have every function that it includes, and none that it excludes.
-- Its patterns match anywhere in a name.  Each is first compiled alone, so that none can close the group around it.
CREATE OR REPLACE FUNCTION _pprof.querier_frame_matchers(request jsonb) RETURNS text
LANGUAGE plpgsql STABLE AS $$
DECLARE
    filter jsonb := nullif(request #> '{stackTraceSelector,frameFilter}', 'null');
BEGIN
    IF filter IS NULL THEN
        RETURN '';
    ELSIF jsonb_typeof(filter) <> 'object' THEN
        RAISE invalid_parameter_value USING MESSAGE = 'frameFilter must be an object';
    END IF;
    RETURN (
        SELECT coalesce(string_agg(_pprof.matcher('__function__', operator, CASE
            WHEN NOT is_pattern THEN given
            WHEN _pprof.selector_labels('{' || _pprof.matcher(field, operator, given) || '}') IS NOT NULL
            THEN '(?s:.*?)(?:' || given || ')(?s:.*)' END), ''), '')
        FROM (VALUES ('includeFunctionNames', '=', false), ('includeFunctionNameRegexes', '=~', true),
                     ('excludeFunctionNames', '!=', false), ('excludeFunctionNameRegexes', '!~', true)
             ) AS lists (field, operator, is_pattern), unnest(_pprof.querier_list(filter, field)) AS given);
END
$$;

-- The store's selector for a request's type id, selector and frame filter; NULL if nothing in a range can match.
CREATE OR REPLACE FUNCTION _pprof.querier_selector(
    store name, request jsonb, during tstzrange, more_matchers text DEFAULT '')
RETURNS text
LANGUAGE plpgsql STABLE AS $$
DECLARE
    of_frames text := _pprof.querier_frame_matchers(request);
BEGIN
    RETURN (SELECT '{' || _pprof.querier_type_matchers(store, type, '{' || of_data || '}', during)
                   || of_data || of_frames || more_matchers || '}'
            FROM _pprof.querier_type(request ->> 'profileTypeID') AS type,
                 _pprof.querier_matchers(ARRAY[request ->> 'labelSelector'])
            WHERE _pprof.selector_match('{' || of_type || '}', _pprof.querier_type_labels(type), NULL));
END
$$;
