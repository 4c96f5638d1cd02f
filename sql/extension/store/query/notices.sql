
-- The store: a notice for a name that matches nothing, with the nearest that exists
--
-- A query comes here only when its answer lacks something.  We look in its range, and then in the rest of the store,
-- newest first and only so far.  If that leaves some unseen, the name may be an old one, so we speak only where
-- another is close enough to suggest a typo.  Everything is read as a query reads it, so policies hold.

-- Each may have 255 characters.
CREATE OR REPLACE FUNCTION _pprof.edit_distance(a text, b text) RETURNS integer
AS 'MODULE_PATHNAME', 'pprof_edit_distance' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 100;

-- Often only a part is given: a label's first word, or a function without its package or the path of that.
CREATE OR REPLACE FUNCTION _pprof.nearest(wanted text, names text[], OUT name text, OUT is_close boolean)
LANGUAGE sql IMMUTABLE
BEGIN ATOMIC
    SELECT name, distance <= greatest(least(length(wanted) / 3, 3), 1)
    FROM (SELECT name, least(_pprof.edit_distance(right(wanted, 255), right(name, 255)),
                             CASE WHEN length(wanted) > 2 AND strpos(name, wanted) > 0 THEN 1 END,
                             _pprof.edit_distance(right(wanted, 255), right(split_part(name, '/', -1), 255)) + 1,
                             _pprof.edit_distance(right(wanted, 255), right(split_part(name, '.', -1), 255)) + 1)
          FROM (SELECT DISTINCT unnest(names)) AS n (name) WHERE name IS NOT NULL) AS measured (name, distance)
    ORDER BY distance, length(name), name COLLATE "C" LIMIT 1;
END;

CREATE OR REPLACE FUNCTION _pprof.matches_any(label text, operator text, value text, names text[]) RETURNS boolean
LANGUAGE sql IMMUTABLE
RETURN EXISTS (SELECT FROM unnest(names) AS name
               WHERE _pprof.selector_match('{' || to_json(label)::text || operator || to_json(value)::text || '}',
                                           jsonb_build_object(label, name), NULL));

CREATE OR REPLACE FUNCTION _pprof.note_unknown(what text, wanted text, names text[], saw_all boolean) RETURNS void
LANGUAGE plpgsql STABLE AS $$
DECLARE
    nearest record := _pprof.nearest(wanted, names);
    message text := format('nothing matches the %s %s', what, to_json(wanted));
    hint text := format('The nearest is %s.', to_json(nearest.name));
BEGIN
    IF saw_all AND nearest.name IS NULL THEN
        RAISE NOTICE SQLSTATE '02000' USING MESSAGE = message;
    ELSIF saw_all THEN
        RAISE NOTICE SQLSTATE '02000' USING MESSAGE = message, HINT = hint;
    ELSIF nearest.is_close THEN
        RAISE NOTICE SQLSTATE '02000' USING MESSAGE = message, HINT = hint,
            DETAIL = 'Only the range and the newest profiles were searched.';
    END IF;
END
$$;

-- The series that are live or in a range, and the last 10,000 to have retired before that.
CREATE OR REPLACE FUNCTION _pprof.series_to_search(
    store name, plan _pprof.plan,
    OUT all_labels jsonb[], OUT series_ids bigint[], OUT source_ids bigint[], OUT saw_all boolean)
LANGUAGE pprof_store_sql STABLE SET enable_seqscan = off AS $$
    SELECT array_agg(labels), array_agg(id) FILTER (WHERE may_match),
           array_agg(DISTINCT source_id) FILTER (WHERE may_match),
           count(*) FILTER (WHERE is_older) < 10000
    FROM (SELECT id, source_id, labels, false FROM ONLY @store@.series WHERE present_until > least(lower(plan.asked), now())
          UNION ALL
          (SELECT id, source_id, labels, true FROM ONLY @store@.series WHERE present_until <= least(lower(plan.asked), now())
           ORDER BY present_until DESC LIMIT 10000)) AS s (id, source_id, labels, is_older),
         LATERAL (SELECT _pprof.selector_match(plan.selector, labels, NULL) IS NOT FALSE) AS m (may_match)
$$;

-- The newest of the coarsest pieces of some sources: about a hundred at each level.
CREATE OR REPLACE FUNCTION _pprof.pieces_to_search(
    store name, source_ids bigint[], OUT pieces _pprof.piece_key[], OUT saw_all boolean)
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT array_agg((source_id, p.level, snapshot_id, at, snapshots, false)::_pprof.piece_key)
               FILTER (WHERE place <= most),
           cardinality(source_ids) <= 100 AND bool_and(place <= most) IS NOT FALSE
    FROM (SELECT id, greatest(100 / cardinality(source_ids), 1) FROM unnest(source_ids) AS id
          ORDER BY id DESC LIMIT 100) AS s (id, most),
         unnest('{raw, hour, day}'::text[]) AS l (level),
         LATERAL (SELECT *, row_number() OVER (ORDER BY at DESC) AS place
                  FROM (SELECT source_id, level, snapshot_id, at, snapshots FROM @store@._pieces
                        WHERE source_id = s.id AND level = l.level AND NOT rolled_up
                        ORDER BY at DESC LIMIT most + 1) AS newest) AS p
$$;

-- The values of a label on the samples or frames of a plan's rows, whatever its selector.
CREATE OR REPLACE FUNCTION _pprof.values_in_rows(store name, plan _pprof.plan, label text) RETURNS text[]
LANGUAGE plpgsql STABLE AS $$
DECLARE
    request _pprof.request;
BEGIN
    IF label NOT IN ('__function__', '__package__') THEN
        RETURN ARRAY(SELECT _pprof.label_list(store, plan, label));
    END IF;
    request := _pprof.request_for(
        plan, '{}', ARRAY(SELECT (name, unit, false, is_default)::_pprof.result_column
                          FROM unnest(_pprof.columns_of(store, _pprof.shapes(store, plan)))
                          ORDER BY is_default DESC LIMIT 64), label = '__function__');
    request.keep_labels := '{}';
    RETURN coalesce(@extschema@.pprof_functions(
        _pprof.compact_of(store, request, btrim(label, '_') || 's', '{}', NULL)), '{}');
END
$$;

-- What a search has come across, where nothing matched.  "has_rows" if it has looked at samples too.
CREATE TYPE _pprof.findings AS (
    has_match boolean, has_series boolean, has_rows boolean, saw_all boolean, known text[], label_names text[]);

CREATE OR REPLACE FUNCTION _pprof.search(store name, plan _pprof.plan, label text, operator text, value text)
RETURNS _pprof.findings
LANGUAGE plpgsql STABLE AS $$
DECLARE
    series record := _pprof.series_to_search(store, plan);
    seen _pprof.findings := (
        true, series.all_labels IS NOT NULL, label NOT IN ('__name__', '__owner__') AND series.series_ids IS NOT NULL,
        series.saw_all,
        CASE WHEN label = '__owner__' THEN _pprof.owners_of(store, series.all_labels) ELSE ARRAY(
            SELECT DISTINCT labels ->> label FROM unnest(series.all_labels) AS labels WHERE labels ? label) END,
        ARRAY(SELECT DISTINCT jsonb_object_keys(unnest(series.all_labels))));
    is_of_frames boolean := label IN ('__function__', '__package__');
    elsewhere record;
    census record;
BEGIN
    IF _pprof.matches_any(replace(label, '__owner__', 'owner'), operator, value, seen.known) THEN
        RETURN seen;
    ELSIF seen.has_rows THEN
        elsewhere := _pprof.pieces_to_search(store, series.source_ids);
        seen.saw_all := seen.saw_all AND elsewhere.saw_all;
        plan.selector := '{}';
        plan.members := NULL;
        FOREACH plan IN ARRAY ARRAY[plan, ('{}', series.series_ids, series.source_ids, 'empty', _pprof.range_of(NULL, NULL),
                                           '{}', '{}', coalesce(elsewhere.pieces, '{}'), NULL, NULL, NULL,
                                           NULL)::_pprof.plan] LOOP
            CONTINUE WHEN plan.series_ids IS NULL;
            seen.known := seen.known || _pprof.values_in_rows(store, plan, label);
            IF _pprof.matches_any('value', operator, value, seen.known) THEN
                RETURN seen;
            END IF;
            FOR census IN SELECT * FROM _pprof.label_census(store, plan) WHERE NOT is_of_frames LOOP
                IF census.label = label AND (census.is_lost OR census.is_unbounded) THEN
                    RETURN seen;
                END IF;
                seen.label_names := seen.label_names || census.label;
            END LOOP;
        END LOOP;
    END IF;
    seen.has_match := false;
    RETURN seen;
END
$$;

-- Of the values, only the nearest.  Its argument is no "question", which would keep other series out of sight.
CREATE OR REPLACE FUNCTION _pprof.search_part(
    store name, member integer, about _pprof.question, label text, operator text, value text, shown text)
RETURNS _pprof.findings
LANGUAGE pprof_store_sql STABLE SET jit = off SET client_min_messages = error AS $$
    SELECT has_match, has_series, has_rows, saw_all,
           CASE WHEN shown IS NULL THEN known[:1] ELSE array_remove(ARRAY[(_pprof.nearest(shown, known)).name], NULL) END,
           label_names
    FROM _pprof.search(store, _pprof.plan_for(store, about), label, operator, value)
$$;

-- Gives a notice unless something has the label, with a value that matches.  "shown" is what the user wrote for that.
CREATE OR REPLACE FUNCTION _pprof.note_if_unknown(
    store name, plan _pprof.plan, label text, operator text, value text, shown text)
RETURNS void
LANGUAGE plpgsql STABLE AS $$
DECLARE
    seen _pprof.findings;
    is_built_in boolean := label IN ('__name__', '__owner__', '__function__', '__package__');
    member integer;
    more _pprof.findings;
BEGIN
    seen := _pprof.search(store, plan, label, operator, value);
    FOR member IN SELECT m FROM _pprof.all_parts(store) AS m WHERE m > 0 ORDER BY m = ANY (plan.members) DESC, m LOOP
        EXIT WHEN seen.has_match;
        more := _pprof.search_part(store, member, plan.question, label, operator, value, shown);
        seen := (more.has_match, seen.has_series OR more.has_series, seen.has_rows OR more.has_rows,
                 seen.saw_all AND more.saw_all, seen.known || more.known, seen.label_names || more.label_names);
    END LOOP;
    IF seen.has_match OR NOT seen.has_series THEN
        RETURN;
    ELSIF seen.known = '{}' AND NOT seen.has_rows AND label <> '__owner__' THEN
        RETURN; -- the rest of the selector leaves no samples to look at
    ELSIF seen.known = '{}' AND NOT is_built_in THEN
        PERFORM _pprof.note_unknown('label', label, seen.label_names || '{__owner__, __function__, __package__}'::text[],
                                    seen.saw_all) WHERE label <> ALL (seen.label_names);
    ELSE
        PERFORM _pprof.note_unknown(
            CASE WHEN label = '__name__' THEN 'type' WHEN is_built_in THEN btrim(label, '_') ELSE label END,
            shown, seen.known, seen.saw_all);
    END IF;
EXCEPTION WHEN program_limit_exceeded OR numeric_value_out_of_range OR connection_exception THEN
    NULL; -- rows that are too much to add up, or on a worker that is down, must not fail a query that did not ask for them
END
$$;

CREATE OR REPLACE FUNCTION _pprof.is_searched(store name, label text) RETURNS boolean
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT current_setting('client_min_messages') NOT IN ('warning', 'error')
       AND NOT _pprof.is_built_in_span_label(label) AND label <> ALL (span_labels)
       AND NOT EXISTS (SELECT FROM @store@.unbounded_labels u WHERE u.label = is_searched.label)
    FROM @store@.settings
$$;

-- The hooks.  Each gives true, so that it can stand in a query's WHERE.

-- For a selector that gave nothing.  A matcher that takes an absent label is not to blame.
CREATE OR REPLACE FUNCTION _pprof.note_selector(store name, plan _pprof.plan) RETURNS boolean
LANGUAGE plpgsql STABLE AS $$
BEGIN
    PERFORM _pprof.note_if_unknown(store, plan, name, operator, value, value)
    FROM _pprof.selector_matchers(plan.selector)
    WHERE operator IN ('=', '=~') AND NOT _pprof.matches_any('value', operator, value, '{""}')
      AND _pprof.is_searched(store, name);
    RETURN true;
END
$$;

-- For a label that no group has.
CREATE OR REPLACE FUNCTION _pprof.note_label(store name, plan _pprof.plan, label text) RETURNS boolean
LANGUAGE plpgsql STABLE AS $$
BEGIN
    PERFORM _pprof.note_if_unknown(store, plan, label, '!=', '', NULL)
    WHERE label NOT IN ('__name__', '__owner__', '__function__', '__package__') AND _pprof.is_searched(store, label);
    RETURN true;
END
$$;

-- For a function or package that had no cost: its name, or a pattern that may match anywhere.  An open \Q would swallow
-- what we add to that.
CREATE OR REPLACE FUNCTION _pprof.note_frame(store name, plan _pprof.plan, label text, wanted text, is_pattern boolean)
RETURNS boolean
LANGUAGE plpgsql STABLE AS $$
BEGIN
    PERFORM _pprof.note_if_unknown(
        store, plan, label, CASE WHEN is_pattern THEN '=~' ELSE '=' END,
        CASE WHEN is_pattern THEN format('(?s:.*)(?:%s)(?s:.*)', wanted)
             ELSE @extschema@.pprof_function_key(wanted) END, wanted)
    WHERE _pprof.is_searched(store, label) AND NOT (is_pattern AND strpos(wanted, E'\\Q') > 0);
    RETURN true;
END
$$;
