
-- The store: the steps of maintenance
--
-- A step lists its *tasks*, and each of those is a transaction of about a second at most.  A list may be the first
-- part of a backlog, and a task the first batch of its work: one that says so has its step listed again.

CREATE OR REPLACE FUNCTION _pprof.maintenance_steps() RETURNS TABLE (step text, level text, place bigint)
LANGUAGE sql IMMUTABLE
BEGIN ATOMIC
    SELECT *, row_number() OVER ()
    FROM (VALUES ('finish the upgrade', ''), ('convert old sources', ''), ('add a partition', ''), ('pack', 'raw'),
                 ('roll up', 'hour'), ('pack', 'hour'), ('roll up', 'day'), ('pack', 'day'), ('move the horizons', ''),
                 ('apply retentions', ''), ('expire a source', ''), ('expire raw rows', ''), ('expire snapshots', ''),
                 ('expire rollups', 'hour'), ('expire rollups', 'day'), ('expire baselines', ''),
                 ('forget labels', 'hour'), ('forget labels', 'day'), ('tidy a dictionary', ''), ('retire series', ''),
                 ('tidy a source', ''), ('count series', ''), ('expire sums', ''), ('sum', ''), ('tally', '')) AS steps;
END;

-- Two steps must *sweep* all the sources that there have been.  They do when this changes, or something comes late.
CREATE OR REPLACE FUNCTION _pprof.sweep_key(store name) RETURNS bytea
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT _pprof.labels_key(jsonb_build_array(
        extract(epoch FROM _pprof.floor('1 hour', now())), s,
        (SELECT jsonb_agg(r ORDER BY selector) FROM @store@.retentions r)))
    FROM @store@.settings s
$$;

CREATE OR REPLACE FUNCTION _pprof.needs_sweep(store name) RETURNS boolean
LANGUAGE pprof_store_sql STABLE AS 'SELECT swept_for IS DISTINCT FROM _pprof.sweep_key(store) FROM @store@.upkeep';

CREATE OR REPLACE FUNCTION _pprof.list_tasks(store name, step text, step_level text) RETURNS SETOF _pprof.task
LANGUAGE pprof_store_sql AS $$
    SELECT step, coalesce(level, step_level), coalesce(subject, 0), coalesce(starts_at, '-infinity'), ids
    FROM (
        SELECT NULL, NULL::bigint, NULL::timestamptz, NULL::bigint[] FROM @store@.upkeep
        WHERE step IN ('move the horizons', 'expire snapshots', 'expire rollups', 'expire baselines', 'count series',
                       'expire sums')
           OR step = 'finish the upgrade' AND unconverted_from IS NOT NULL
           OR step = 'convert old sources' AND unconverted_from < _pprof.all_converted()
        UNION ALL
        SELECT prefix, NULL, day, NULL FROM _pprof.missing_partitions(store) WHERE step = 'add a partition'
        UNION ALL
        SELECT NULL, * FROM _pprof.packing_tasks(store, step_level) WHERE step = 'pack'
        UNION ALL
        SELECT NULL, *, NULL FROM _pprof.hours_to_roll_up(store) WHERE step = 'roll up' AND step_level = 'hour'
        UNION ALL
        SELECT NULL, *, NULL FROM _pprof.days_to_roll_up(store) WHERE step = 'roll up' AND step_level = 'day'
        UNION ALL
        SELECT NULL, id, NULL, NULL FROM (SELECT id, row_number() OVER (ORDER BY id) FROM @store@.sources) AS s
        WHERE step = 'apply retentions' AND row_number % _pprof.sweep_size() = 1
          AND EXISTS (TABLE @store@.retentions) AND _pprof.needs_sweep(store)
        UNION ALL
        (SELECT NULL, source_id, NULL, NULL FROM @store@.horizons WHERE step = 'expire a source' AND is_due LIMIT 10000)
        UNION ALL
        SELECT NULL, NULL, day, NULL FROM _pprof.expired_days(store) AS day WHERE step = 'expire raw rows'
        UNION ALL
        SELECT NULL, source_ids[first], day, source_ids[first:first + 19]
        FROM _pprof.folds(store, step_level, '(,)', NULL), generate_series(1, cardinality(source_ids), 20) AS first
        WHERE step = 'forget labels' AND _pprof.labels_to_forget(store, step_level) <> '{}'
          AND _pprof.needs_sweep(store)
        UNION ALL
        SELECT NULL, id, NULL, NULL FROM @store@.dictionaries WHERE step = 'tidy a dictionary' AND has_lost_rows
        UNION ALL
        SELECT *, NULL FROM _pprof.buckets_to_tally(store) WHERE step = 'tally'
        UNION ALL
        SELECT NULL, min(id), NULL, array_agg(id)
        FROM (SELECT id, row_number() OVER (ORDER BY id) FROM _pprof.series_to_retire(store) AS id) AS s
        WHERE step = 'retire series' GROUP BY row_number / 100
        UNION ALL
        (SELECT NULL, id, NULL, NULL FROM @store@.sources WHERE step = 'tidy a source' AND has_lost_rows LIMIT 10000)
        UNION ALL
        SELECT NULL, *, NULL FROM _pprof.due_sums(store) WHERE step = 'sum'
    ) AS t (level, subject, starts_at, ids)
    ORDER BY CASE WHEN step IN ('pack', 'sum') THEN starts_at END DESC, starts_at, subject
$$;

-- Says whether its step may have more to do.
CREATE OR REPLACE FUNCTION _pprof.do_task(store name, task _pprof.task) RETURNS boolean
LANGUAGE plpgsql AS $$
DECLARE
    level _pprof.level := (SELECT l FROM _pprof.levels(store) AS l WHERE name = task.level);
BEGIN
    CASE task.step
    WHEN 'finish the upgrade' THEN PERFORM _pprof.finish_converting(store);
    WHEN 'convert old sources' THEN PERFORM _pprof.convert_sources(store); RETURN true;
    WHEN 'add a partition' THEN PERFORM _pprof.add_partition(store, task.level, task.starts_at);
    WHEN 'pack' THEN RETURN _pprof.pack_batch(store, task.level, task.ids, task.starts_at);
    WHEN 'roll up' THEN PERFORM _pprof.roll_up(store, task.subject, level, task.starts_at); RETURN true;
    WHEN 'move the horizons' THEN PERFORM _pprof.move_horizons(store), _pprof.expire_unbounded_labels(store);
    WHEN 'apply retentions' THEN PERFORM _pprof.apply_retentions(store, task.subject);
    WHEN 'expire a source' THEN PERFORM _pprof.expire_source(store, task.subject); RETURN true;
    WHEN 'expire raw rows' THEN RETURN _pprof.expire_day(store, task.starts_at);
    WHEN 'expire snapshots' THEN RETURN _pprof.expire_snapshots(store);
    WHEN 'expire rollups' THEN RETURN _pprof.expire_buckets(store, NULL, level);
    WHEN 'expire baselines' THEN RETURN _pprof.expire_baselines(store) <> '{}';
    WHEN 'forget labels' THEN PERFORM _pprof.fold_day(store, task.level, task.ids, task.starts_at);
    WHEN 'tidy a dictionary' THEN PERFORM _pprof.tidy_dictionary(store, task.subject);
    WHEN 'retire series' THEN RETURN _pprof.retire_series(store, task.ids);
    WHEN 'tidy a source' THEN RETURN _pprof.tidy_source(store, task.subject);
    WHEN 'count series' THEN PERFORM _pprof.count_series(store);
    WHEN 'expire sums' THEN RETURN count(*) > 0 FROM _pprof.expire_sums(store);
    WHEN 'sum' THEN RETURN _pprof.make_sum(store, task.subject, task.starts_at);
    WHEN 'tally' THEN PERFORM _pprof.tally_bucket(store, task.subject, task.level, task.starts_at); RETURN true;
    END CASE;
    RETURN false;
END
$$;

-- In words that name nothing which a policy could hide.
CREATE OR REPLACE FUNCTION _pprof.describe(task _pprof.task) RETURNS text
LANGUAGE sql STABLE
RETURN concat((task).step,
              CASE (task).step
                  WHEN 'roll up' THEN CASE (task).level WHEN 'hour' THEN ' an hour' ELSE ' a day' END || ' of source '
                  WHEN 'pack' THEN ' the rows beside those of series '
                  WHEN 'sum' THEN ' the rows beside those of series '
                  WHEN 'tally' THEN ' the rollups of dictionary '
                  WHEN 'forget labels' THEN ' of the sources like source '
                  ELSE ', number ' END || nullif((task).subject, 0),
              ' at ' || nullif((task).starts_at, '-infinity'));

-- A series of the service that a task works for; NULL if that is no one service.
CREATE OR REPLACE FUNCTION _pprof.series_of_task(store name, task _pprof.task) RETURNS bigint
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT id FROM ONLY @store@.series WHERE task.step IN ('pack', 'sum') AND id = task.subject
    UNION ALL
    SELECT min(id) FROM ONLY @store@.series
    WHERE task.step IN ('roll up', 'expire a source', 'forget labels', 'tidy a source') AND source_id = task.subject
$$;
