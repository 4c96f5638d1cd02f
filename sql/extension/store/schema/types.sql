
-- The store: the row types that its routines pass to each other

-- "finer_since" is where the next finer level starts: before it, this one must answer.
CREATE TYPE _pprof.level AS (
    name text, length interval, is_coarsest boolean, kept_since timestamptz,
    finer_since timestamptz, retention interval, granularity text, keep_labels text[],
    max_nodes integer);

-- Before each, a level's rows may have gone.  The store has its own, and some sources have later ones.
CREATE TYPE _pprof.horizons AS (raw_since timestamptz, hourly_since timestamptz, daily_since timestamptz);

-- A snapshot, or a bucket of them.  They profiled the time from "starts_at" to "ends_at".
-- The sum of a gauge over its "weight" is the mean: that is the snapshots, but see maintain/forgetting.sql.
CREATE TYPE _pprof.piece AS (
    source_id bigint, level text, snapshot_id bigint, at timestamptz, snapshots bigint,
    untimed bigint, seconds float8, starts_at timestamptz, ends_at timestamptz, is_delta boolean,
    runs _pprof.run[], weight float8, run_seconds float8[], gaps_are_idle boolean, has_window boolean);

-- A neighbour is timed outside a plan's range, but stands for some of the time within it.
CREATE TYPE _pprof.piece_key AS (
    source_id bigint, level text, snapshot_id bigint, at timestamptz, snapshots bigint, is_neighbour boolean);

-- The buckets that a level answers for, but for those that it has passed on within "coarser".
CREATE TYPE _pprof.reading AS (level text, buckets tstzrange, coarser tstzrange);

CREATE TYPE _pprof.sum_key AS (first_series bigint, since timestamptz);

CREATE TYPE _pprof.snapshot_key AS (snapshot_id bigint, at timestamptz);

-- A column of a query's result.
CREATE TYPE _pprof.result_column AS (name text, unit text, is_gauge boolean, is_default boolean);

-- How a plan was made, so that a member can make its own: see members/questions.sql.
CREATE TYPE _pprof.question AS (
    asked_at timestamptz,   -- tells it from the session's others
    selector text, asked tstzrange, step interval, other_labels text[], finest boolean, spreads boolean,
    kind text,              -- "timeline", "profile", "gauges" or "raw", if it is more than make_plan's
    is_report boolean,
    types text[],           -- unless NULL, it is narrowed to the sources of these types
    wanted _pprof.result_column,    -- that have this
    snapshots _pprof.snapshot_key[]);   -- for "raw": unless NULL, only these

-- What to read of a store: what the levels hold of a range, and the pieces given.
CREATE TYPE _pprof.plan AS (
    selector text,
    series_ids bigint[],    -- those that may match
    source_ids bigint[],
    asked tstzrange,
    reach tstzrange,        -- holds the time of every row
    readings _pprof.reading[],
    edges tstzmultirange,   -- read from raw rows even where they are rolled up
    pieces _pprof.piece_key[],
    horizons _pprof.horizons,   -- the latest of its sources' own; NULL if they have none
    sums _pprof.sum_key[],      -- unless NULL, read in place of their rows: see maintain/sums.sql
    members integer[],          -- unless NULL, these may have more
    question _pprof.question);  -- and are asked this

-- The sample types of some of a source's rows.
CREATE TYPE _pprof.shape AS (
    source_id bigint, type text, sample_types text[], units text[], default_column integer,
    snapshots bigint, latest timestamptz);

CREATE TYPE _pprof.survey AS (plan _pprof.plan, shapes _pprof.shape[]);

-- For each column, what a source's values are multiplied by if it is a gauge.
CREATE TYPE _pprof.source_weights AS (source_id bigint, weights float8[]);

-- See src/store/time/steps.h.  With no length, the range is one step.
CREATE TYPE _pprof.steps AS (
    range tstzrange, length interval, origin timestamptz, hold_their_ends boolean, spread_buckets boolean);

-- What to add up into one profile.
CREATE TYPE _pprof.request AS (
    plan _pprof.plan,
    columns _pprof.result_column[],
    weights _pprof.source_weights[],    -- in the order of the sources; empty if there is no gauge
    is_mean boolean,                    -- gauges are weighed by their time in the plan's range too
    by_names boolean,
    keep_labels text[],                 -- NULL for all
    span_labels text[],                 -- unless NULL, these and the built-in ones are left out
    keeps_comments boolean,
    since timestamptz,                  -- unless NULL, the result is timed as this range
    until timestamptz,
    keeps_unnamed boolean,              -- frames whose addresses are kept get no names
    series_labels text[]);              -- those of its series that a sample gets, among keep_labels

-- A row of the table symbols, but for who added it and when.
CREATE TYPE _pprof.symbol_row AS (
    build_id text, stretch integer, file text, start bigint, "limit" bigint, has_lines boolean,
    symbols pprof);

-- The rows that an ingest stored, and the labels of the series for a policy to judge.
CREATE TYPE _pprof.intake AS (stored bigint, claimed jsonb[]);

CREATE TYPE _pprof.row_key AS (series_id bigint, snapshot_id bigint, at timestamptz);

-- All of a row but its samples.
CREATE TYPE _pprof.row_head AS (
    series_id bigint, snapshot_id bigint, at timestamptz, sample_types text[], units text[],
    totals bigint[], default_column integer, lost_labels text[]);

-- A part of a dictionary, the memory that the whole now takes, and the rows that go with the part.
CREATE TYPE _pprof.growth AS (
    generation integer, bytes bigint, labels _pprof.packed, names _pprof.packed,
    stacks _pprof.packed, samples _pprof.packed[], details _pprof.packed[]);

CREATE TYPE _pprof.packed_sum AS (
    sample_types text[], units text[], totals bigint[], default_column integer, dictionary_id bigint,
    samples _pprof.packed);

-- A function's flat share in percent, over some profiles.
CREATE TYPE _pprof.share AS (name text, mean float8, variance float8, profiles bigint);

-- One transaction of maintenance.  The first four tell it from others, and are never NULL.  The subject is a
-- source, a series or a dictionary; "ids" are more of them.
CREATE TYPE _pprof.task AS (step text, level text, subject bigint, starts_at timestamptz, ids bigint[]);
