
-- Pyroscope's queries: flame graphs, trees and profiles

-- The whole reply, since wrapping it would copy every number.  For render, the graph with bare levels.
CREATE OR REPLACE FUNCTION _pprof.querier_levels(
    store name, base _pprof.request, other _pprof.request, base_call_site text[], other_call_site text[],
    max_nodes integer, is_diff boolean, is_bare boolean)
RETURNS jsonb
AS 'MODULE_PATHNAME', 'pprof_querier_levels' LANGUAGE c STABLE;

-- The same in protobuf.
CREATE OR REPLACE FUNCTION _pprof.querier_graph_message(
    store name, base _pprof.request, other _pprof.request, base_call_site text[], other_call_site text[],
    max_nodes integer, is_diff boolean)
RETURNS bytea
AS 'MODULE_PATHNAME', 'pprof_querier_graph_message' LANGUAGE c STABLE;

CREATE OR REPLACE FUNCTION _pprof.querier_tree(
    store name, base _pprof.request, other _pprof.request, base_call_site text[], other_call_site text[],
    max_nodes integer)
RETURNS bytea
AS 'MODULE_PATHNAME', 'pprof_querier_tree' LANGUAGE c STABLE;

-- The message Profile, all in valid UTF-8.  For NULL it has the sample type, and no samples.
CREATE OR REPLACE FUNCTION _pprof.querier_file(
    profile pprof, sample_type text, unit text, period_type text, period_unit text, max_nodes integer)
RETURNS bytea
AS 'MODULE_PATHNAME', 'pprof_querier_file' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 5000;

-- See src/pyroscope/leaf_cut.h
CREATE OR REPLACE FUNCTION _pprof.leaf_ends(profile pprof, keep_locations integer, without_line boolean)
RETURNS pprof
AS 'MODULE_PATHNAME', 'pprof_leaf_ends' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 5000;

CREATE OR REPLACE FUNCTION _pprof.querier_bytes(bytes bytea) RETURNS jsonb
LANGUAGE sql STABLE
RETURN to_jsonb(replace(encode(bytes, 'base64'), E'\n', ''));

-- A matcher for any of the ids in a field, if it has some.
CREATE OR REPLACE FUNCTION _pprof.querier_id_matcher(request jsonb, field text, label text, digits integer)
RETURNS text
LANGUAGE plpgsql STABLE AS $$
DECLARE
    ids text[] := _pprof.querier_list(request, field);
    bad text := (SELECT min(id) FROM unnest(ids) AS id WHERE id COLLATE "C" !~ format('^[0-9a-fA-F]{%s}$', digits));
BEGIN
    IF bad IS NOT NULL THEN
        RAISE invalid_parameter_value USING
            MESSAGE = format('%s has %s, which is not %s hex digits', field, to_json(left(bad, 40)), digits);
    END IF;
    RETURN CASE WHEN ids = '{}' THEN '' ELSE _pprof.matcher(label, '=~', '(?i)' || array_to_string(ids, '|')) END;
END
$$;

-- What to add up for a request; NULL if there is nothing.  Profiles that are named by their ids are found
-- whatever the range, since a first point's exemplar is from before it, and their gauges count whole.
CREATE OR REPLACE FUNCTION _pprof.querier_request(store name, request jsonb, is_report boolean DEFAULT true)
RETURNS _pprof.request
LANGUAGE plpgsql STABLE AS $$
DECLARE
    snapshots _pprof.snapshot_key[] := _pprof.querier_snapshots(request);
    during tstzrange := CASE WHEN snapshots IS NULL THEN _pprof.querier_range(store, request)
                             ELSE (SELECT tstzrange(min(at), max(at) + interval '1 us') FROM unnest(snapshots)) END;
    selector text := _pprof.querier_selector(
        store, request, during, _pprof.querier_id_matcher(request, 'spanSelector', 'span_id', 16)
                                || _pprof.querier_id_matcher(request, 'traceIdSelector', 'trace_id', 32));
    found record;
    wanted _pprof.result_column;
    summed _pprof.request;
BEGIN
    IF selector IS NULL OR snapshots = '{}' THEN
        RETURN NULL;
    END IF;
    found := CASE WHEN snapshots IS NULL
                  THEN _pprof.shaped_plan(store, _pprof.profile_plan(store, selector, during), is_report)
                  ELSE _pprof.shaped_plan(store, _pprof.raw_plan(store, selector, during, snapshots), false) END;
    wanted := _pprof.querier_column(store, _pprof.querier_type(request ->> 'profileTypeID'), found.shapes);
    IF wanted.name IS NULL THEN
        RETURN NULL;
    END IF;
    summed := _pprof.request_for(found.plan, found.shapes, ARRAY[wanted], true);
    summed.is_mean := snapshots IS NULL;
    RETURN summed;
END
$$;

CREATE OR REPLACE FUNCTION _pprof.querier_go_pgo(request jsonb) RETURNS jsonb
LANGUAGE sql IMMUTABLE
RETURN nullif(request #> '{stackTraceSelector,goPgo}', 'null');

CREATE OR REPLACE FUNCTION _pprof.querier_call_site(request jsonb) RETURNS text[]
LANGUAGE plpgsql IMMUTABLE AS $$
BEGIN
    RETURN ARRAY(SELECT coalesce(frame ->> 'name', '')
                 FROM jsonb_array_elements(nullif(request #> '{stackTraceSelector,callSite}', 'null')) AS frame
                 WHERE _pprof.querier_go_pgo(request) IS NULL);
END
$$;

-- The flame graph of one request, or the diff of two.  Its form is "json", "bare" or "protobuf".
CREATE OR REPLACE FUNCTION _pprof.querier_graph(store name, sides jsonb[], form text) RETURNS _pprof.reply
LANGUAGE plpgsql STABLE AS $$
DECLARE
    is_diff boolean := cardinality(sides) = 2;
    base _pprof.request := _pprof.querier_request(store, sides[1]);
    other _pprof.request := CASE WHEN is_diff THEN _pprof.querier_request(store, sides[2]) END;
    base_site text[] := _pprof.querier_call_site(sides[1]);
    other_site text[] := _pprof.querier_call_site(sides[2]);
    max_nodes integer := _pprof.querier_max_nodes(
        greatest(_pprof.querier_number(sides[1], 'maxNodes'),
                 CASE WHEN is_diff THEN _pprof.querier_number(sides[2], 'maxNodes') END), 8192);
    reply _pprof.reply;
BEGIN
    IF form = 'protobuf' THEN
        reply.message := _pprof.querier_graph_message(store, base, other, base_site, other_site, max_nodes, is_diff);
    ELSE
        reply.json := _pprof.querier_levels(store, base, other, base_site, other_site, max_nodes, is_diff,
                                            form = 'bare');
    END IF;
    RETURN reply;
END
$$;

CREATE OR REPLACE FUNCTION _pprof.querier_profile(store name, request jsonb) RETURNS jsonb
LANGUAGE plpgsql STABLE AS $$
DECLARE
    type _pprof.profile_type := _pprof.querier_type(request ->> 'profileTypeID');
    summed _pprof.request := _pprof.querier_request(store, request, is_report => false);
    call_site text[] := _pprof.querier_call_site(request);
    go_pgo jsonb := _pprof.querier_go_pgo(request);
    max_nodes integer := _pprof.querier_max_nodes(_pprof.querier_number(request, 'maxNodes'), NULL);
    profile @extschema@.pprof;
BEGIN
    IF summed.by_names THEN
        summed.by_names := false;
        summed.keep_labels := '{}';
        summed.since := lower(_pprof.querier_span(request));
        summed.until := upper(_pprof.querier_span(request));
        IF summed.until > '2262-01-01' THEN
            summed.since := NULL; -- a profile's nanoseconds end there
        END IF;
        profile := (_pprof.sum_that_fits(store, summed)).profile;
    END IF;
    IF go_pgo IS NOT NULL THEN
        profile := _pprof.leaf_ends(profile, least(_pprof.querier_number(go_pgo, 'keepLocations'), 1e9)::integer,
                                    go_pgo @> '{"aggregateCallees": true}');
        max_nodes := NULL;
    ELSIF call_site <> '{}' THEN
        profile := @extschema@.pprof_select(profile, call_site);
    END IF;
    RETURN _pprof.querier_bytes(
        _pprof.querier_file(profile, type.sample_type, type.unit, type.period_type, type.period_unit, max_nodes));
END
$$;

CREATE OR REPLACE FUNCTION _pprof.querier_stacktraces(store name, request jsonb, form text) RETURNS _pprof.reply
LANGUAGE plpgsql STABLE AS $$
DECLARE
    reply _pprof.reply;
BEGIN
    CASE _pprof.querier_enum(request, 'format', 'PROFILE_FORMAT_', '{UNSPECIFIED,FLAMEGRAPH,TREE,DOT,PPROF}')
    WHEN 'UNSPECIFIED', 'FLAMEGRAPH' THEN
        reply := _pprof.querier_graph(store, ARRAY[request], form);
    WHEN 'TREE' THEN
        reply.json := jsonb_build_object('tree', _pprof.querier_bytes(_pprof.querier_tree(
            store, _pprof.querier_request(store, request), NULL, _pprof.querier_call_site(request), NULL,
            _pprof.querier_max_nodes(_pprof.querier_number(request, 'maxNodes'), 8192))));
    WHEN 'DOT' THEN
        RAISE feature_not_supported USING MESSAGE = 'the format DOT is not supported';
    WHEN 'PPROF' THEN
        reply.json := jsonb_build_object(
            'pprof', jsonb_build_object('profile', _pprof.querier_profile(store, request)));
    END CASE;
    RETURN reply;
END
$$;

-- Its reply has no field for a profile.
CREATE OR REPLACE FUNCTION _pprof.querier_span_profile(store name, request jsonb, form text) RETURNS _pprof.reply
LANGUAGE sql STABLE
RETURN _pprof.querier_stacktraces(
    store, CASE WHEN request ->> 'format' IN ('4', 'PROFILE_FORMAT_PPROF') THEN request - 'format' ELSE request END,
    form);
