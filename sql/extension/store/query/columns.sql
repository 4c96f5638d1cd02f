
-- The store: the sample types of a query's result
--
-- They are the union of its rows'.  Columns of one name are one where their units convert, and
-- then take the finest, so that nothing is rounded.

CREATE OR REPLACE FUNCTION _pprof.shapes(store name, plan _pprof.plan) RETURNS _pprof.shape[]
LANGUAGE sql STABLE
RETURN ARRAY(SELECT s FROM _pprof.shapes_of(store, plan) AS s) || _pprof.shapes_of_members(store, plan);

-- Block and mutex profiles would add up without complaint, so a selector must ask for that.  One that
-- matches nothing may be misspelt.
CREATE OR REPLACE FUNCTION _pprof.check_shapes(
    store name, plan _pprof.plan, shapes _pprof.shape[], group_by text[] DEFAULT '{}')
RETURNS void
LANGUAGE plpgsql STABLE AS $$
DECLARE
    types text[] := ARRAY(SELECT DISTINCT _pprof.one_name(type) FROM unnest(shapes) ORDER BY 1);
BEGIN
    IF shapes = '{}' THEN
        PERFORM _pprof.note_selector(store, plan);
    ELSIF cardinality(types) > 1 AND '__name__' <> ALL (_pprof.selector_labels(plan.selector) || group_by) THEN
        RAISE invalid_parameter_value USING
            MESSAGE = format('selector matches several types of profile: %s',
                             array_to_string(types, ', ')),
            HINT = CASE WHEN types[1] ~ '^[a-zA-Z_:][a-zA-Z0-9_:.]*$'
                        THEN format('Name one before the braces, as in %s{...}.', types[1])
                        ELSE format('Name one, as in {__name__=%s}.', to_json(types[1])) END;
    END IF;
END
$$;

-- In the order that all rows have, or else by name.  The default is that of most snapshots.  A
-- profile that has a sample type twice keeps both, as its first and second "occurrence".
CREATE OR REPLACE FUNCTION _pprof.columns_of(store name, shapes _pprof.shape[])
RETURNS _pprof.result_column[]
LANGUAGE sql STABLE
BEGIN ATOMIC
    WITH lists AS (
        SELECT sample_types, units, default_column, sum(snapshots) AS snapshots,
               max(latest) AS latest
        FROM unnest(shapes) GROUP BY 1, 2, 3),
    own AS (
        SELECT t.*, snapshots, latest, t.place = default_column AS is_default,
               _pprof.unit_base(t.unit) AS base,
               row_number() OVER (PARTITION BY sample_types, units, default_column, t.name,
                                               _pprof.unit_base(t.unit)
                                  ORDER BY t.place) AS occurrence
        FROM lists, unnest(sample_types, units) WITH ORDINALITY AS t (name, unit, place)),
    united AS (
        SELECT name, occurrence, min(place) AS place,
               (array_agg(unit ORDER BY _pprof.unit_factor(unit, base), snapshots DESC,
                                        unit COLLATE "C"))[1] AS unit,
               1 = row_number() OVER (
                   ORDER BY sum(snapshots) FILTER (WHERE is_default) DESC NULLS LAST,
                            max(latest) FILTER (WHERE is_default) DESC, name COLLATE "C",
                            base COLLATE "C", occurrence) AS is_default
        FROM own GROUP BY name, base, occurrence)
    SELECT ARRAY(
        SELECT (name, unit, _pprof.is_gauge(store, name), is_default)::_pprof.result_column
        FROM united
        ORDER BY CASE WHEN (SELECT count(DISTINCT sample_types) FROM lists) = 1 THEN place END,
                 name COLLATE "C", is_default DESC, unit COLLATE "C", occurrence);
END;

-- A merge has room for 64 columns, of which a gauge takes two.  The rarest give way.
CREATE OR REPLACE FUNCTION _pprof.columns_that_fit(
    columns _pprof.result_column[], shapes _pprof.shape[])
RETURNS _pprof.result_column[]
LANGUAGE plpgsql STABLE AS $$
DECLARE
    kept _pprof.result_column[] := ARRAY(
        SELECT columns[ordinality]
        FROM (SELECT ordinality, sum(1 + is_gauge::integer) OVER (
                         ORDER BY is_default DESC,
                                  (SELECT sum(snapshots) FROM unnest(shapes)
                                   WHERE name = ANY (sample_types)) DESC,
                                  ordinality) AS room
              FROM unnest(columns) WITH ORDINALITY) AS ranked
        WHERE room <= 64 ORDER BY ordinality);
BEGIN
    IF cardinality(kept) < cardinality(columns) THEN
        RAISE WARNING 'the result leaves out the % rarest of the % sample types that the selected profiles have',
            cardinality(columns) - cardinality(kept), cardinality(columns)
        USING HINT = 'Select fewer sources, or ask pprof_timeline for one sample type.';
    END IF;
    RETURN kept;
END
$$;

-- The columns that an argument means: several if a name has units that do not convert.
CREATE OR REPLACE FUNCTION _pprof.columns_named(columns _pprof.result_column[], wanted text)
RETURNS _pprof.result_column[]
LANGUAGE plpgsql STABLE AS $$
DECLARE
    named _pprof.result_column[] := ARRAY(
        SELECT DISTINCT ON (name, _pprof.unit_base(unit)) c FROM unnest(columns) AS c
        WHERE CASE WHEN wanted IS NULL THEN is_default
                   WHEN wanted IN (SELECT name FROM unnest(columns)) THEN name = wanted
                   ELSE starts_with(wanted, name || ':') AND _pprof.unit_base(unit)
                        = _pprof.unit_base(substr(wanted, length(name) + 2)) END
        ORDER BY name, _pprof.unit_base(unit), _pprof.unit_factor(unit, _pprof.unit_base(unit)));
BEGIN
    IF named = '{}' AND columns <> '{}' THEN
        RAISE invalid_parameter_value USING
            MESSAGE = format('no selected profile has the sample type "%s"', wanted),
            HINT = format('Their sample types are %s.',
                          (SELECT string_agg(DISTINCT name, ', ') FROM unnest(columns)));
    END IF;
    RETURN named;
END
$$;

-- A plan's sources and members that have a column.
CREATE OR REPLACE FUNCTION _pprof.narrowed(plan _pprof.plan, shapes _pprof.shape[], wanted _pprof.result_column)
RETURNS _pprof.plan
LANGUAGE plpgsql IMMUTABLE AS $$
BEGIN
    plan.source_ids := ARRAY(SELECT _pprof.sources_having(wanted, shapes));
    IF plan.members IS NOT NULL THEN
        plan.members := _pprof.members_among(plan.source_ids);
        plan.question.types := ARRAY(SELECT DISTINCT type FROM unnest(shapes));
        plan.question.wanted := wanted;
    END IF;
    RETURN plan;
END
$$;

CREATE OR REPLACE FUNCTION _pprof.sources_having(wanted _pprof.result_column, shapes _pprof.shape[])
RETURNS SETOF bigint
LANGUAGE sql IMMUTABLE
BEGIN ATOMIC
    SELECT DISTINCT source_id FROM unnest(shapes), unnest(sample_types, units) AS t (name, unit)
    WHERE t.name = (wanted).name AND _pprof.unit_factor(t.unit, (wanted).unit) IS NOT NULL;
END;
