-- The store: tasks of maintenance that fail, and runs that are cut short.
\pset format unaligned
\pset tuples_only on
\pset null NULL
SET TimeZone = UTC;
SET DateStyle = ISO;
SET IntervalStyle = postgres;
CREATE FUNCTION pg_temp.send(service text, samples text, shift interval) RETURNS bigint
RETURN pprof_ingest(cpu(samples), jsonb_build_object('service_name', service), t(shift));
CREATE FUNCTION pg_temp.problems() RETURNS SETOF text LANGUAGE sql AS $$
    SELECT concat_ws('|', problem, service_name, regexp_replace(detail, '\d{4}-\d\d-\d\d', 'DATE'))
    FROM profiles.problems ORDER BY 1 $$;

-- An hour that overflows holds back neither its source's next hour nor another service, whose rows expire.
CALL fresh_store();
SELECT pg_temp.send('huge', 'f 9000000000000000000', '-20 days'), pg_temp.send('huge', 'f 9000000000000000000', '-20 days 00:01'),
       pg_temp.send('huge', 'f 1', '-20 days 01:00'), pg_temp.send('small', 'f 2', '-20 days');
\set VERBOSITY sqlstate
CALL pprof_maintain();
SELECT service_name, total FROM profiles.profile_list;
SELECT level, totals FROM profiles.rollups ORDER BY 1, 2;
SELECT pg_temp.problems();

-- The next two runs try again.  Then it waits for two minutes, then four, and an hour at most.
CALL pprof_maintain();
CALL pprof_maintain();
CALL pprof_maintain();
SELECT tries, _pprof.retry_at(failed_at, tries) - failed_at FROM profiles.failures;
UPDATE profiles.failures SET failed_at = failed_at - interval '2 minutes';
CALL pprof_maintain();
SELECT tries, _pprof.retry_at(failed_at, tries) - failed_at, _pprof.retry_at(failed_at, 100000) - failed_at FROM profiles.failures;

-- The problem goes with its cause, and does not wait for the next try.
SELECT pprof_delete('{service_name="huge"}', t('-20 days'), t('-20 days 01:00'));
CALL pprof_maintain();
SELECT problems, shown(pprof_query('{}')) FROM profiles.health;

-- A push of 158 years of CPU time is refused.
SELECT left(error_of($$SELECT pprof_ingest(cpu('main;x 5000000000000000000'), '{}' || _pprof.route_label('push', now()))$$), 5);

-- A run that is cancelled shows in health, and is overdue at once.
CALL fresh_store();
SELECT pg_temp.send('a', 'f 1', '-20 days'), pg_temp.send('b', 'f 2', '-2 days');
CREATE FUNCTION pg_temp.cancel() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE query_canceled; END';
CREATE TRIGGER cancel BEFORE INSERT ON profiles.coverage FOR EACH ROW WHEN (NEW.source_id = 1) EXECUTE FUNCTION pg_temp.cancel();
CALL pprof_maintain();
SELECT pg_temp.problems();
SELECT _pprof.maintenance_is_overdue('profiles');

-- The next run starts with the steps that had no turn.  A task that is always cut short backs off, and the rest is done.
CALL pprof_maintain();
SELECT raw_since = t('-14 days') FROM profiles.upkeep;
CALL pprof_maintain();
CALL pprof_maintain();
SELECT pg_temp.problems();
SELECT level, totals FROM profiles.rollups ORDER BY 1, 2;
SELECT _pprof.maintenance_is_overdue('profiles');
DROP TRIGGER cancel ON profiles.coverage;
UPDATE profiles.failures SET failed_at = failed_at - interval '2 minutes';
CALL pprof_maintain();
SELECT problems, shown(pprof_query('{}')), (SELECT count(*) FROM profiles.raw) FROM profiles.health;
