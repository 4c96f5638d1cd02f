
-- The store: queries that postgres_fdw sends to a shard
--
-- postgres_fdw sends no function that reads tables, but it does send aggregates, with their arguments.
-- It sends text only beside text of the foreign table, which is why a shard's handle is text.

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

CREATE OR REPLACE FUNCTION _pprof.add_shard(
    so_far pprof, shard text, selector text, since timestamptz, until timestamptz)
RETURNS pprof
LANGUAGE sql STABLE SET search_path = pg_catalog, pg_temp
RETURN (SELECT coalesce(pprof_add(so_far, answer), answer, so_far)
        FROM pprof_query(selector, since, until, _pprof.store_of_handle(shard)) AS answer);

CREATE OR REPLACE FUNCTION _pprof.add_shard_tree(
    so_far pprof, shard text, selector text, since timestamptz, until timestamptz)
RETURNS pprof
LANGUAGE sql STABLE SET search_path = pg_catalog, pg_temp
RETURN (SELECT coalesce(pprof_add(so_far, answer), answer, so_far)
        FROM pprof_query_tree(selector, since, until, _pprof.store_of_handle(shard)) AS answer);

CREATE OR REPLACE AGGREGATE pprof_shard_query(
    shard text, selector text, since timestamptz, until timestamptz)
(SFUNC = _pprof.add_shard, STYPE = pprof);
COMMENT ON AGGREGATE pprof_shard_query(text, text, timestamptz, timestamptz) IS
    'pprof_query, in a form that postgres_fdw sends to a shard';

CREATE OR REPLACE AGGREGATE pprof_shard_query_tree(
    shard text, selector text, since timestamptz, until timestamptz)
(SFUNC = _pprof.add_shard_tree, STYPE = pprof);
COMMENT ON AGGREGATE pprof_shard_query_tree(text, text, timestamptz, timestamptz) IS
    'pprof_query_tree, in a form that postgres_fdw sends to a shard';
