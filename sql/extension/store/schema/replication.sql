
-- The store: logical replication
--
-- A publication of all a store's tables, through the partitions' roots, keeps an equal copy.  The subscriber
-- needs no daily partitions, since both kinds of raw row have a default one.

-- The publications that have raw rows, and whether each is of that kind.
CREATE OR REPLACE FUNCTION _pprof.publications(store name) RETURNS TABLE (name name, keeps_a_copy boolean)
LANGUAGE sql STABLE
BEGIN ATOMIC
    SELECT pubname, pubviaroot AND pubinsert AND pubupdate AND pubdelete AND tables @> ARRAY(
               SELECT relname FROM _pprof.relations(store) WHERE relkind IN ('r', 'p'))
    FROM pg_publication p,
         LATERAL (SELECT array_agg(tablename) FROM pg_publication_tables
                  WHERE pubname = p.pubname AND schemaname = store) AS t (tables)
    WHERE EXISTS (SELECT FROM unnest(tables) AS name WHERE starts_with(name, 'raw_'));
END;

-- It gets the results of its publisher's maintenance, and must do none of its own.
CREATE OR REPLACE FUNCTION _pprof.is_subscriber(store name) RETURNS boolean
LANGUAGE sql STABLE
RETURN EXISTS (SELECT FROM pg_subscription_rel WHERE srrelid = _pprof.relation(store, 'sources'));
