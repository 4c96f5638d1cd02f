
-- The store: queries that postgres_fdw sends to a shard
--
-- postgres_fdw sends no function that reads tables, but it does send aggregates, with their arguments.
-- It sends text only beside text of the foreign table, which is why a shard's handle is text.
-- A shard is asked only once, so its *part* has its presence beside its answer: see src/store/query/shard_parts.c.

CREATE OR REPLACE FUNCTION _pprof.handle_prefix() RETURNS text
LANGUAGE sql STABLE
RETURN format('%s/%s/', extract(epoch FROM pg_postmaster_start_time()), pg_backend_pid());

CREATE OR REPLACE FUNCTION pprof_shard(store name DEFAULT 'profiles') RETURNS text
LANGUAGE plpgsql STABLE SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    PERFORM _pprof.enter(store);
    RETURN _pprof.handle_prefix() || store;
END
$$;
COMMENT ON FUNCTION pprof_shard(name) IS 'a handle on a store, which only this session can use';

-- An aggregate that was not sent runs on the central server, whose own store must not answer instead.
CREATE OR REPLACE FUNCTION _pprof.store_of_handle(shard text) RETURNS name
LANGUAGE plpgsql STABLE AS $$
BEGIN
    IF starts_with(shard, _pprof.handle_prefix()) IS NOT TRUE THEN
        RAISE object_not_in_prerequisite_state USING
            MESSAGE = 'the query was not sent to its shard',
            DETAIL = 'Its first argument is not what pprof_shard gives in this session.',
            HINT = 'List pprof in the foreign server''s option "extensions", turn off '
                   '"use_remote_estimate", read one foreign table at a time, and pass only '
                   'constants or parameters: now() is not sent.';
    END IF;
    RETURN substr(shard, length(_pprof.handle_prefix()) + 1);
END
$$;

CREATE OR REPLACE FUNCTION _pprof.shard_part(store name, request _pprof.request, answer pprof) RETURNS bytea
AS 'MODULE_PATHNAME', 'pprof_shard_part' LANGUAGE c STABLE;

CREATE OR REPLACE FUNCTION _pprof.sum_of_shard_parts(parts bytea) RETURNS pprof
AS 'MODULE_PATHNAME', 'pprof_sum_of_shard_parts' LANGUAGE c IMMUTABLE STRICT;

CREATE OR REPLACE FUNCTION _pprof.add_shard_part(
    so_far bytea, shard text, selector text, since timestamptz, until timestamptz, as_tree boolean)
RETURNS bytea
LANGUAGE plpgsql STABLE SET search_path = pg_catalog, pg_temp SET jit = off AS $$
DECLARE
    store name := _pprof.store_of_handle(shard);
    request _pprof.request := _pprof.whole_request(store, selector, since, until, as_tree IS TRUE);
    answer record := _pprof.sum_that_fits(store, request);
BEGIN
    IF answer.left_out IS NOT NULL THEN
        RAISE WARNING 'the result of profile store "%" leaves out %', store, answer.left_out
        USING DETAIL = 'With them it would pass the limits of a profile. Its totals are exact.';
    END IF;
    RETURN coalesce(so_far, '') || _pprof.shard_part(store, request, answer.profile);
END
$$;

CREATE OR REPLACE FUNCTION _pprof.add_whole_part(
    so_far bytea, shard text, selector text, since timestamptz, until timestamptz)
RETURNS bytea
LANGUAGE sql STABLE
RETURN _pprof.add_shard_part(so_far, shard, selector, since, until, as_tree => false);

CREATE OR REPLACE FUNCTION _pprof.add_tree_part(
    so_far bytea, shard text, selector text, since timestamptz, until timestamptz)
RETURNS bytea
LANGUAGE sql STABLE
RETURN _pprof.add_shard_part(so_far, shard, selector, since, until, as_tree => true);

CREATE OR REPLACE AGGREGATE pprof_shard(
    shard text, selector text, since timestamptz, until timestamptz, as_tree boolean)
(SFUNC = _pprof.add_shard_part, STYPE = bytea);
COMMENT ON AGGREGATE pprof_shard(text, text, timestamptz, timestamptz, boolean) IS
    'a shard''s part of pprof_query or pprof_query_tree, in a form that postgres_fdw sends to it';

CREATE OR REPLACE AGGREGATE pprof_shard_query(part bytea)
(SFUNC = pg_catalog.byteacat, STYPE = bytea, FINALFUNC = _pprof.sum_of_shard_parts);
COMMENT ON AGGREGATE pprof_shard_query(bytea) IS 'the profile that the parts of several shards make';

CREATE OR REPLACE AGGREGATE pprof_shard_query(
    shard text, selector text, since timestamptz, until timestamptz)
(SFUNC = _pprof.add_whole_part, STYPE = bytea, FINALFUNC = _pprof.sum_of_shard_parts);
COMMENT ON AGGREGATE pprof_shard_query(text, text, timestamptz, timestamptz) IS
    'pprof_query, in a form that postgres_fdw sends to a shard';

CREATE OR REPLACE AGGREGATE pprof_shard_query_tree(
    shard text, selector text, since timestamptz, until timestamptz)
(SFUNC = _pprof.add_tree_part, STYPE = bytea, FINALFUNC = _pprof.sum_of_shard_parts);
COMMENT ON AGGREGATE pprof_shard_query_tree(text, text, timestamptz, timestamptz) IS
    'pprof_query_tree, in a form that postgres_fdw sends to a shard';

-- An update from 1.1 could not drop these while the aggregates had them.
DROP FUNCTION IF EXISTS _pprof.add_shard, _pprof.add_shard_tree;
