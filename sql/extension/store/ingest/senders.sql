
-- The store: how each sender times its profiles
--
-- docs/rates.md has the table.  Ingest notes the answers beside a snapshot.  For one that was stored
-- without them, a query asks its labels.

-- Whether the sender profiles all the time, and leaves out the profiles that are empty.
CREATE OR REPLACE FUNCTION _pprof.labels_say_idle(labels jsonb) RETURNS boolean
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN coalesce(labels ->> '__gaps__' = 'idle', labels ->> 'pyroscope_spy' = 'dotnetspy', false);

CREATE OR REPLACE FUNCTION _pprof.labels_say_stamped_at_end(labels jsonb) RETURNS boolean
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN (labels ->> 'pyroscope_spy', labels ->> '__name__')
       IN (('gospy', 'memory'), ('gospy', 'mutex'), ('gospy', 'block'), ('nodespy', 'wall')) IS TRUE;
