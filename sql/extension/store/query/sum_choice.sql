
-- The store: choosing the sums that can stand in for a plan's rows
--
-- maintain/sums.sql says what a sum is.  It knows neither the series nor the time of a sample, so it serves
-- only pickers and reports on counters, and only where the plan would read every one of its rows in the same way.

-- A role under a policy may delete a row without being able to mark its dictionary, but not in a member.
CREATE OR REPLACE FUNCTION _pprof.keeps_sums(store name) RETURNS boolean
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT NOT relrowsecurity OR _pprof.is_member(store) FROM pg_class WHERE oid = '@store@.series'::regclass
$$;

-- Within a plan's edges all raw rows are read, and elsewhere those of hours that are not rolled up at all.
CREATE OR REPLACE FUNCTION _pprof.usable_sums(store name, plan _pprof.plan, label_names text[])
RETURNS _pprof.sum_key[]
LANGUAGE pprof_store_sql STABLE AS $$
    WITH fitting AS MATERIALIZED (
        SELECT s.*
        FROM unnest(plan.series_ids) AS wanted (id), LATERAL (
            SELECT first_series, since, dictionary_id, series_ids FROM @store@.sums
            WHERE first_series = wanted.id AND NOT lost_labels && label_names
              AND since >= (SELECT greatest(lower(plan.asked), raw_since, (plan.horizons).raw_since)
                            FROM @store@.upkeep)
              AND since <= upper(plan.asked) - _pprof.sum_length() OFFSET 0) AS s),
    unrolled AS MATERIALIZED (
        SELECT hour FROM (SELECT DISTINCT _pprof.floor('1 hour', since) FROM fitting
                          WHERE NOT _pprof.bucket_of(_pprof.sum_length(), since) <@ plan.edges) AS hours (hour)
        WHERE NOT _pprof.has_bucket(store, plan.source_ids, 'hour', hour))
    SELECT array_agg((first_series, since)::_pprof.sum_key)
    FROM fitting
    WHERE (_pprof.bucket_of(_pprof.sum_length(), since) <@ plan.edges
           OR _pprof.floor('1 hour', since) IN (TABLE unrolled))
      AND NOT (SELECT needs_scrub FROM @store@.dictionaries WHERE id = dictionary_id)
      AND NOT EXISTS (SELECT FROM unnest(series_ids) AS id WHERE id NOT IN (SELECT unnest(plan.series_ids)))
      AND NOT EXISTS (SELECT FROM unnest(label_names) AS label WHERE _pprof.is_unlisted_label(label))
      AND (SELECT _pprof.keeps_sums(store))
$$;

CREATE OR REPLACE FUNCTION _pprof.are_alike(shapes _pprof.shape[]) RETURNS boolean
LANGUAGE sql IMMUTABLE
AS 'SELECT count(DISTINCT (type, sample_types, units, default_column)) <= 1 FROM unnest(shapes)';

-- A plan's shapes; and for a report, its sums.  With those the shapes do not tell the sources apart, which will
-- do if all are alike.
CREATE OR REPLACE FUNCTION _pprof.shaped_plan(store name, plan _pprof.plan, is_report boolean) RETURNS _pprof.survey
LANGUAGE plpgsql STABLE AS $$
DECLARE
    shapes _pprof.shape[];
BEGIN
    plan.question.is_report := is_report;
    plan.sums := CASE WHEN is_report THEN _pprof.usable_sums(store, plan, _pprof.selector_labels(plan.selector)) END;
    IF plan.sums IS NOT NULL AND _pprof.sources_with_gauges(store, plan.source_ids) IS NULL THEN
        shapes := ARRAY(SELECT s FROM _pprof.shapes_of(store, plan) AS s);
        IF _pprof.are_alike(shapes) THEN
            RETURN (plan, shapes || _pprof.shapes_of_members(store, plan));
        END IF;
    END IF;
    plan.sums := NULL;
    RETURN (plan, _pprof.shapes(store, plan));
END
$$;

-- The series of a sum must all be of one group.
CREATE OR REPLACE FUNCTION _pprof.sums_for_groups(store name, plan _pprof.plan, group_by text[])
RETURNS _pprof.sum_key[]
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT array_agg(k)
    FROM unnest(_pprof.usable_sums(store, plan, _pprof.selector_labels(plan.selector) || group_by)) AS k,
         LATERAL (SELECT series_ids FROM @store@.sums
                  WHERE (first_series, since) = (k.first_series, k.since) OFFSET 0) AS s
    WHERE (SELECT count(DISTINCT ARRAY(SELECT labels -> label FROM unnest(group_by) AS label)) = 1
           FROM ONLY @store@.series WHERE id = ANY (series_ids))
$$;

-- A picker lists all the labels of a row in which any sample matches, and those of its series.  So a sum will do
-- if all of it matches, and its first series stands for the others.  "wanted" is NULL for the labels' names.
CREATE OR REPLACE FUNCTION _pprof.sums_for_picker(store name, plan _pprof.plan, wanted text) RETURNS _pprof.sum_key[]
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT array_agg(k)
    FROM unnest(_pprof.usable_sums(store, plan, _pprof.selector_labels(plan.selector))) AS k,
         LATERAL (SELECT labels, lost_labels FROM @store@.sums JOIN ONLY @store@.series ON id = first_series
                  WHERE (first_series, since) = (k.first_series, k.since) OFFSET 0) AS s
    WHERE _pprof.selector_match(plan.selector, labels, NULL)
      AND CASE WHEN wanted IS NULL THEN lost_labels = '{}' ELSE NOT labels ? wanted AND wanted <> ALL (lost_labels) END
$$;

-- The values of a label among a plan's rows and series; for NULL, the names of the labels.  Some may come twice.
CREATE OR REPLACE FUNCTION _pprof.picks_of(store name, plan _pprof.plan, wanted text) RETURNS SETOF text
LANGUAGE plpgsql STABLE AS $$
BEGIN
    plan.sums := _pprof.sums_for_picker(store, plan, wanted);
    RETURN QUERY SELECT * FROM _pprof.label_list(store, plan, wanted);
END
$$;
