
-- The store: sums
--
-- A flame graph of the last hour would read a row for each profile of each pod.  A *sum* has all the packed raw
-- rows that some series of one dictionary have in five minutes, added up by stack and by the labels of samples.
-- Sums are kept for two days, since most ranges start within those, and the store is whole without any of them.
--
-- A sum is never out of date.  Packing a row removes the sum that should have had it, and leaves one that is
-- *due*.  Removing a row marks its dictionary for scrubbing, from when on no query reads that one's sums.

CREATE OR REPLACE FUNCTION _pprof.sums_horizon() RETURNS timestamptz
LANGUAGE sql STABLE
RETURN now() - interval '48 hours';

CREATE OR REPLACE FUNCTION _pprof.add_due_sum(store name, dictionary bigint, starts_at timestamptz, ids bigint[])
RETURNS void
LANGUAGE pprof_store_sql AS $$
    INSERT INTO @store@.sums (first_series, since, dictionary_id, series_ids)
    VALUES (ids[1], starts_at, dictionary, ids)
$$;

-- Removes the sums that have any of some series, and the one that is due.  Gives all their series.
CREATE OR REPLACE FUNCTION _pprof.remove_sums(store name, dictionary bigint, starts_at timestamptz, ids bigint[])
RETURNS TABLE (series_ids bigint[])
LANGUAGE pprof_store_sql AS $$
    DELETE FROM @store@.sums
    WHERE since = starts_at AND (dictionary_id = dictionary AND sample_types IS NULL OR series_ids && ids)
    RETURNING series_ids
$$;

-- For raw rows that have just been packed.  A few rows are not the start of a sum.
CREATE OR REPLACE FUNCTION _pprof.outdate_sums(store name, dictionary bigint, heads _pprof.row_head[]) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    packed record;
    removed bigint[];
BEGIN
    FOR packed IN
        SELECT _pprof.floor(_pprof.sum_length(), at) AS since, array_agg(DISTINCT series_id) AS ids, count(*) AS rows
        FROM unnest(heads) GROUP BY 1
    LOOP
        removed := ARRAY(SELECT unnest(series_ids)
                         FROM _pprof.remove_sums(store, dictionary, packed.since, packed.ids));
        PERFORM _pprof.add_due_sum(store, dictionary, packed.since,
                                   ARRAY(SELECT DISTINCT unnest(removed || packed.ids) ORDER BY 1))
        WHERE packed.since >= _pprof.sums_horizon() AND (packed.rows >= 10 OR removed <> '{}');
    END LOOP;
END
$$;

-- A profile arrives once it has ended, so a sum waits a minute for those that are timed in it.
CREATE OR REPLACE FUNCTION _pprof.due_sums(store name) RETURNS TABLE (first_series bigint, since timestamptz)
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT first_series, since FROM @store@.sums
    WHERE sample_types IS NULL AND since <= now() - _pprof.sum_length() - interval '1 minute' LIMIT 10000
$$;

CREATE OR REPLACE FUNCTION _pprof.take_due_sum(
    store name, first bigint, starts_at timestamptz, OUT dictionary bigint, OUT ids bigint[])
LANGUAGE pprof_store_sql AS $$
    DELETE FROM @store@.sums WHERE (first_series, since) = (first, starts_at) AND sample_types IS NULL
    RETURNING dictionary_id, series_ids
$$;

-- As many of some series as take a few tenths of a second.  A label that only some of them have is "uneven":
-- a matcher of it is for the series of some rows, and for the samples of others.
CREATE OR REPLACE FUNCTION _pprof.series_to_sum(
    store name, ids bigint[], during tstzrange, OUT series_ids bigint[], OUT source_ids bigint[], OUT rows bigint,
    OUT uneven_labels text[])
LANGUAGE pprof_store_sql STABLE SET enable_seqscan = off AS $$
    WITH taken AS MATERIALIZED (
        SELECT *
        FROM (SELECT s.id, source_id, labels, rows, sum(rows) OVER (ORDER BY s.id) - rows AS before
              FROM ONLY @store@.series s,
                   LATERAL (SELECT count(*) FROM @store@.raw_packed
                            WHERE series_id = s.id AND at >= lower(during) AND at < upper(during)) AS r (rows)
              WHERE s.id = ANY (ids[:500])) AS counted
        WHERE before < 3000)
    SELECT array_agg(id ORDER BY id), array_agg(DISTINCT source_id), sum(rows)::bigint,
           ARRAY(SELECT label FROM taken, jsonb_object_keys(labels) AS label
                 GROUP BY label HAVING count(*) < (SELECT count(*) FROM taken))
    FROM taken
$$;

CREATE OR REPLACE FUNCTION _pprof.add_sum(
    store name, dictionary bigint, starts_at timestamptz, ids bigint[], names text[], unit_names text[],
    default_place integer, lost text[])
RETURNS void
LANGUAGE pprof_store_sql AS $$
    INSERT INTO @store@.sums VALUES (ids[1], starts_at, dictionary, ids, names, unit_names, default_place, lost)
$$;

CREATE OR REPLACE FUNCTION _pprof.add_sum_part(
    store name, first bigint, starts_at timestamptz, place integer, samples _pprof.packed)
RETURNS void
LANGUAGE pprof_store_sql AS 'INSERT INTO @store@.sum_parts VALUES (first, starts_at, place, samples)';

-- Rows that are too large to add up are left to the queries that ask for them.
CREATE OR REPLACE FUNCTION _pprof.write_sum(store name, dictionary bigint, plan _pprof.plan, uneven_labels text[])
RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    part record;
BEGIN
    FOR part IN SELECT * FROM _pprof.sum_parts(store, plan) WITH ORDINALITY WHERE dictionary_id = dictionary LOOP
        IF part.ordinality = 1 THEN
            PERFORM _pprof.add_sum(store, dictionary, lower(plan.asked), plan.series_ids, part.sample_types, part.units,
                                   part.default_column, uneven_labels || (_pprof.former_labels(store, plan)).lost);
        END IF;
        PERFORM _pprof.add_sum_part(store, plan.series_ids[1], lower(plan.asked), part.ordinality::integer,
                                    part.samples);
    END LOOP;
EXCEPTION WHEN numeric_value_out_of_range OR program_limit_exceeded THEN
    NULL;
END
$$;

-- Makes a sum of the first series of one that is due, if they have enough rows.  Says whether others are left.
CREATE OR REPLACE FUNCTION _pprof.make_sum(store name, first bigint, starts_at timestamptz) RETURNS boolean
LANGUAGE plpgsql AS $$
DECLARE
    during tstzrange := _pprof.bucket_of(_pprof.sum_length(), starts_at);
    due record := _pprof.take_due_sum(store, first, starts_at);
    taken record;
    rest bigint[];
BEGIN
    IF due IS NULL THEN
        RETURN false; -- another run has come between
    END IF;
    taken := _pprof.series_to_sum(store, due.ids, during);
    rest := ARRAY(SELECT id FROM unnest(due.ids) AS id
                  WHERE id > taken.series_ids[cardinality(taken.series_ids)] ORDER BY id);
    IF taken.rows >= 100 AND _pprof.keeps_sums(store)
        AND _pprof.sources_with_gauges(store, taken.source_ids) IS NULL
    THEN
        PERFORM _pprof.write_sum(store, due.dictionary,
                                 _pprof.plan_of_raw_rows(taken.series_ids, taken.source_ids, during),
                                 taken.uneven_labels);
    END IF;
    PERFORM _pprof.add_due_sum(store, due.dictionary, starts_at, rest) WHERE rest <> '{}';
    RETURN rest <> '{}';
END
$$;

-- Five minutes at a time.
CREATE OR REPLACE FUNCTION _pprof.expire_sums(store name) RETURNS SETOF bigint
LANGUAGE pprof_store_sql AS $$
    DELETE FROM @store@.sums
    WHERE since = (SELECT min(since) FROM @store@.sums)
      AND (since < _pprof.sums_horizon() OR (SELECT NOT _pprof.keeps_sums(store)))
    RETURNING first_series
$$;
