
-- The store: the row types that its routines pass to each other

-- "finer_since" is where the next finer level starts: before it, this one must answer.
CREATE TYPE _pprof.level AS (
    name text, length interval, is_coarsest boolean, kept_since timestamptz,
    finer_since timestamptz, retention interval, granularity text, keep_labels text[],
    max_nodes integer);

-- One snapshot, or several at an even pace.  The table coverage stores these.
CREATE TYPE _pprof.run AS (first_at timestamptz, last_at timestamptz, snapshots bigint);

-- A source's runs, and how long one snapshot lasts, in microseconds.
CREATE TYPE _pprof.presence AS (source_id bigint, runs _pprof.run[], duration bigint);

-- A step in which a source has a snapshot.
CREATE TYPE _pprof.visit AS (source_id bigint, since timestamptz, until timestamptz);

-- A snapshot, or a bucket of them.  "span" is the time that they profiled, from end to end.
CREATE TYPE _pprof.piece AS (
    source_id bigint, level text, snapshot_id bigint, at timestamptz, snapshots bigint,
    untimed bigint, seconds float8, span tstzrange, is_delta boolean, runs _pprof.run[]);

-- The buckets that a level answers for, but for those that it has passed on within "coarser".
CREATE TYPE _pprof.reading AS (level text, buckets tstzrange, coarser tstzrange);

-- What to read of a store: what the levels hold of a range, or else the pieces given.
CREATE TYPE _pprof.plan AS (
    selector text,
    series_ids bigint[],    -- those that may match
    source_ids bigint[],
    asked tstzrange,
    counted tstzrange,      -- with any bucket that reaches past it
    readings _pprof.reading[],
    edges tstzmultirange,   -- read from raw rows even where they are rolled up
    pieces _pprof.piece[]);

-- The sample types of some of a source's rows.
CREATE TYPE _pprof.shape AS (
    source_id bigint, type text, sample_types text[], units text[], default_column integer,
    snapshots numeric, latest timestamptz);

-- A column of a query's result.
CREATE TYPE _pprof.result_column AS (name text, unit text, is_gauge boolean, is_default boolean);

-- A function's flat share in percent, over some profiles.
CREATE TYPE _pprof.share AS (name text, mean float8, variance float8, profiles bigint);

-- A view of the user's, with the statement that defines it.
CREATE TYPE _pprof.user_view AS (owner oid, name text, definition text);
