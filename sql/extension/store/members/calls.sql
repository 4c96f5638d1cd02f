
-- A distributed store: reaching its members
--
-- A *member* is a store of its own, in a schema that Citus may have put on a worker.  A routine whose second argument
-- is "member" runs there, or for 0 on the store itself, which keeps what came before its members and what has no
-- service.  src/store/members/calls.h says who may call one, and visit.h what happens at the other end.

CREATE OR REPLACE FUNCTION _pprof.visit(member_schema name, call bytea) RETURNS bytea
AS 'MODULE_PATHNAME', 'pprof_visit' LANGUAGE c STRICT;

-- These two are called with a member's schema.  Naming a table of it is what makes Citus send the call there.
CREATE OR REPLACE FUNCTION _pprof.send_read(store name, call bytea) RETURNS bytea
LANGUAGE pprof_store_sql STABLE SET plan_cache_mode = force_generic_plan
AS 'SELECT _pprof.visit(store, call) FROM @store@.settings';

-- Citus cannot see that a visit writes.  The DELETE, of a table that is empty, tells it: it then keeps the member
-- from moving until the transaction ends, and commits in two phases if another worker is written to.
CREATE OR REPLACE FUNCTION _pprof.send_write(store name, call bytea) RETURNS bytea
LANGUAGE pprof_store_sql SET plan_cache_mode = force_generic_plan AS $$
    DELETE FROM @store@.members;
    SELECT _pprof.visit(store, call) FROM @store@.settings;
$$;

CREATE OR REPLACE FUNCTION _pprof.schema_of_member(store name, wanted integer) RETURNS name
LANGUAGE pprof_store_sql STABLE AS 'SELECT schema FROM @store@.members WHERE number = wanted';

CREATE OR REPLACE FUNCTION _pprof.send(store name, wanted integer, call bytea, writes boolean) RETURNS bytea
LANGUAGE plpgsql AS $$
DECLARE
    schema name := _pprof.schema_of_member(store, wanted);
    reply bytea;
BEGIN
    IF schema IS NOT NULL THEN
        -- Not an assignment: Citus commits a write at once unless it runs within another statement.
        SELECT CASE WHEN writes THEN _pprof.send_write(schema, call) ELSE _pprof.send_read(schema, call) END INTO reply;
    END IF;
    IF reply IS NULL THEN
        RAISE undefined_object USING MESSAGE = format('profile store "%s" has no member %s', store, wanted);
    END IF;
    RETURN reply;
END
$$;

-- Outside a transaction block, Citus gives each read a transaction of its own, and a member could keep no snapshot
-- for a question's next visit.  A subtransaction counts as a block, and Citus then stays in one to the end.
CREATE OR REPLACE FUNCTION _pprof.send_first(store name, wanted integer, call bytea, writes boolean) RETURNS bytea
LANGUAGE plpgsql AS $$
BEGIN
    RETURN _pprof.send(store, wanted, call, writes);
EXCEPTION WHEN undefined_table THEN -- the member has just moved
    RETURN _pprof.send(store, wanted, call, writes);
END
$$;

-- Which members to ask

-- The store itself comes first, as 0.
CREATE OR REPLACE FUNCTION _pprof.all_parts(store name) RETURNS SETOF integer
LANGUAGE pprof_store_sql STABLE ROWS 2 AS $$
    SELECT 0 UNION ALL (SELECT number FROM @store@.members WHERE is_open ORDER BY number)
$$;

-- Not PostgreSQL's own hash, which differs between machines.
CREATE OR REPLACE FUNCTION _pprof.member_by_hash(service text, members bigint) RETURNS integer
LANGUAGE sql STABLE
RETURN 1 + ('x' || encode(substr(sha256(convert_to(service, 'UTF8')), 1, 3), 'hex'))::bit(24)::integer % members;

-- Those that may have a match, in order; NULL for none.  A selector rules some out by listing services.
CREATE OR REPLACE FUNCTION _pprof.members_for(store name, selector text) RETURNS integer[]
LANGUAGE pprof_store_sql STABLE AS $$
    SELECT array_agg(number ORDER BY number)
    FROM (SELECT number, has_any_service, count(*) OVER () AS members FROM @store@.members WHERE is_open) AS m
    WHERE has_any_service OR NOT EXISTS (
        SELECT FROM _pprof.selector_matchers(selector),
                    LATERAL (SELECT CASE WHEN operator = '=' THEN ARRAY[value]
                                         WHEN operator = '=~' AND value ~ E'^([[:alnum:]_|/-]|\\\\[.-])+$'
                                         THEN string_to_array(replace(value, E'\\', ''), '|') END) AS l (services)
        WHERE name = 'service_name' AND '' <> ALL (services)
          AND number NOT IN (SELECT _pprof.member_by_hash(unnest(services), members)))
$$;

CREATE OR REPLACE FUNCTION _pprof.parts_for(store name, selector text) RETURNS SETOF integer
LANGUAGE sql STABLE ROWS 2
BEGIN ATOMIC
    SELECT unnest(0 || _pprof.members_for(store, selector));
END;

-- Where the tables are

-- The table that has another's rows on this server: its shard under Citus, or else itself.
CREATE OR REPLACE FUNCTION _pprof.storage_of(shell regclass) RETURNS regclass
LANGUAGE plpgsql STABLE SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    shard text;
BEGIN
    IF _pprof.is_visiting() AND to_regclass('pg_catalog.pg_dist_shard') IS NOT NULL THEN
        SELECT shard_name(shell, shardid, false) INTO shard FROM pg_dist_shard WHERE logicalrelid = shell;
    END IF;
    IF shard IS NOT NULL AND to_regclass(shard) IS NULL THEN
        RAISE serialization_failure USING MESSAGE = format('%s has moved to another server', shell);
    END IF;
    RETURN coalesce(to_regclass(shard), shell);
END
$$;

-- On a shell, Citus would take the lock on every server.
CREATE OR REPLACE FUNCTION _pprof.lock_storage(shell regclass, mode text) RETURNS void
LANGUAGE plpgsql AS $$
BEGIN
    EXECUTE format('LOCK %s IN %s MODE', _pprof.storage_of(shell), mode);
END
$$;

CREATE OR REPLACE FUNCTION _pprof.storage_size(VARIADIC shells regclass[]) RETURNS bigint
LANGUAGE sql
RETURN (SELECT sum(pg_total_relation_size(coalesce(inhrelid::regclass, storage)))
        FROM unnest(shells) AS shell, _pprof.storage_of(shell) AS storage
             LEFT JOIN pg_inherits ON inhparent = storage);

-- A member's ids are times, and end in its number.  So no two members share one, and none needs a sequence, which
-- would stay behind when the member moves.  Whoever inserts a row tries again if its id is taken.
CREATE OR REPLACE FUNCTION _pprof.new_id(number integer) RETURNS bigint
LANGUAGE sql
RETURN (extract(epoch FROM clock_timestamp()) * 1000000)::bigint << 8 | number;

-- 0 for one of the store's own.
CREATE OR REPLACE FUNCTION _pprof.member_of_id(id bigint) RETURNS integer
LANGUAGE sql IMMUTABLE
RETURN CASE WHEN id >> 56 > 0 THEN id & 255 ELSE 0 END;
