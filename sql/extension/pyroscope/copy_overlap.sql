
-- Copying from Pyroscope: what the store has already
--
-- The table "copied" has the times of the profiles in each step that was stored.  It is exact whatever maintenance has
-- done to the rows since, and whatever step a copy took.  What came by another route is judged from the store's pieces.

CREATE OR REPLACE FUNCTION _pprof.copied_times(store name, key bytea, at timestamptz) RETURNS tstzmultirange
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT coalesce(range_agg(step), '{}') FROM @store@.copied, unnest(steps) AS step
    WHERE day = _pprof.floor('24 hours', at) AND labels_key = key
$$;

-- NULL if any of it has been copied.  The row's lock makes two copies take turns.
CREATE OR REPLACE FUNCTION _pprof.note_copied(store name, key bytea, series_labels jsonb, step tstzrange)
RETURNS boolean
LANGUAGE pprof_store_sql AS $$
    INSERT INTO @store@.copied AS c (day, labels_key, labels, steps)
    VALUES (_pprof.floor('24 hours', lower(step)), key, series_labels, ARRAY[step])
    ON CONFLICT (day, labels_key) DO UPDATE SET steps = c.steps || step WHERE NOT step && ANY (c.steps)
    RETURNING true
$$;

CREATE OR REPLACE FUNCTION _pprof.has_copied(store name) RETURNS boolean
LANGUAGE pprof_store_sql STABLE AS 'SELECT EXISTS (TABLE @store@.copied)';

-- For pprof_delete.  A step is stored at its start, and its samples have no labels.
CREATE OR REPLACE FUNCTION _pprof.forget_copied(store name, selector text, during tstzrange) RETURNS void
LANGUAGE pprof_store_sql AS $$
    UPDATE @store@.copied SET steps = ARRAY(SELECT step FROM unnest(steps) AS step WHERE NOT lower(step) <@ during)
    WHERE _pprof.bucket_of('24 hours', day) && during AND _pprof.selector_match(selector, labels, '{}');
    DELETE FROM @store@.copied WHERE steps = '{}';
$$;

-- From the first to the last snapshot of each stay of a source.  A shorter gap is no hole: the profile before it holds.
CREATE OR REPLACE FUNCTION _pprof.stays(pieces _pprof.piece[]) RETURNS SETOF tstzrange
LANGUAGE sql STABLE
BEGIN ATOMIC
    SELECT tstzrange(_pprof.floor('1 ms', min(first_at)), max(last_at), '[]')
    FROM (SELECT unnest(range_agg(tstzrange(since, until, '[]')))
          FROM _pprof.extents(nullif(pieces, '{}'), true)) AS s (stay),
         unnest(pieces) AS piece, unnest(piece.runs) AS run
    WHERE first_at <@ stay GROUP BY stay;
END;

-- When a series' profiles came by another route too.  Either side may have labels that the other lacks, such as
-- "instance" here and those of samples there.  So a source is taken for the same process unless a label says otherwise.
-- Pyroscope may have turned the dots of its name into underscores.  Under a policy, what has no tenant is no tenant's.
CREATE OR REPLACE FUNCTION _pprof.pushed_times_part(
    store name, member integer, given jsonb, during tstzrange, under_policy boolean)
RETURNS SETOF tstzrange
LANGUAGE pprof_store_sql SET jit = off AS $$
    WITH alike AS MATERIALIZED (
        SELECT id FROM @store@.sources
        WHERE labels -> 'service_name' = given -> 'service_name' AND NOT labels ? '__copied__'
          AND _pprof.one_name(labels ->> '__name__') = _pprof.one_name(given ->> '__name__')
          AND (NOT under_policy OR (labels ? '__tenant__') = (given ? '__tenant__'))
          AND NOT EXISTS (SELECT FROM jsonb_each(labels - '{__name__,__session_id__}'::text[])
                          WHERE value <> coalesce(given -> key, given -> replace(key, '.', '_'))))
    SELECT stay
    FROM alike, _pprof.level_left_at(store, lower(during), _pprof.horizons_of(store, ARRAY[id])) AS finest,
         LATERAL (SELECT level, greatest(_pprof.length_of(level), '1 hour') FROM unnest('{raw,hour,day}'::text[]) AS level
                  WHERE level = 'raw' OR _pprof.length_of(level) <= finest.length) AS l (level, reach),
         _pprof.stays(_pprof.pieces_in(store, id, level, tstzrange(lower(during) - 2 * reach, upper(during) + reach),
                                       NULL)) AS stay
$$;

CREATE OR REPLACE FUNCTION _pprof.pushed_times(store name, given jsonb, during tstzrange, under_policy boolean)
RETURNS tstzmultirange
LANGUAGE plpgsql AS $$
BEGIN
    RETURN (SELECT coalesce(range_agg(stay), '{}')
            FROM _pprof.parts_for(store, '{' || _pprof.matcher('service_name', '=', given ->> 'service_name') || '}') AS member,
                 _pprof.pushed_times_part(store, member, given, during, under_policy) AS stay);
END
$$;
