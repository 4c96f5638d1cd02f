
-- The store: deploys, and what they changed
--
-- An *era* is a time in which a service ran a version, whatever others it ran too.  A deploy is the start of one.
-- So neither a rolling deploy nor a canary has more than one, however their profiles take turns.

-- The first that changed names a deploy.  The last is no label, but the main binary's.
CREATE OR REPLACE FUNCTION _pprof.version_labels() RETURNS text[]
LANGUAGE sql IMMUTABLE
RETURN '{version, service_version, service.version, service_git_ref, build_id}'::text[];

-- When each version ran.  It reads the coarsest pieces of the services that had several, or that another part has too.
CREATE OR REPLACE FUNCTION _pprof.version_times(store name, member integer, earliest timestamptz, shared text[])
RETURNS TABLE (tenant text, service_name text, label text, version text, times tstzmultirange)
LANGUAGE pprof_store_sql STABLE SET enable_seqscan = off SET jit = off AS $$
    WITH labelled AS MATERIALIZED (
        SELECT DISTINCT source_id, labels ->> '__tenant__' AS tenant, labels ->> 'service_name' AS service_name, v.*
        FROM ONLY @store@.series,
             LATERAL (SELECT label, labels ->> label AS version FROM unnest((_pprof.version_labels())[:4]) AS label
                      WHERE labels ? label
                      UNION ALL
                      SELECT 'build_id', NULL) AS v
        WHERE present_until > earliest AND labels ? 'service_name'),
    versions AS MATERIALIZED (
        SELECT source_id, tenant, service_name, label, version, tstzrange(NULL, NULL) AS during
        FROM labelled WHERE version IS NOT NULL
        UNION ALL
        SELECT source_id, tenant, service_name, label, build_id, during
        FROM labelled m, LATERAL (SELECT build_id, tstzrange(since, lead(since) OVER (ORDER BY since)) AS during
                                 FROM @store@.builds WHERE source_id = m.source_id) AS builds
        WHERE version IS NULL AND during && tstzrange(earliest, NULL)),
    changing AS MATERIALIZED (
        SELECT * FROM (SELECT *, min(version) OVER service <> max(version) OVER service AS has_several FROM versions
                       WINDOW service AS (PARTITION BY tenant, service_name, label)) AS v
        WHERE has_several OR service_name = ANY (shared)),
    presence AS MATERIALIZED (
        SELECT id AS source_id, present
        FROM (SELECT DISTINCT source_id FROM changing) AS s (id), LATERAL (
            -- With no window, each starts at its time, however its sender stamps it.
            SELECT range_agg(tstzrange(since, until)) AS present
            FROM _pprof.extents(ARRAY(
                SELECT (source_id, level, snapshot_id, at, snapshots, untimed, seconds, starts_at, ends_at,
                        is_delta, runs, weight, run_seconds, false, false)::_pprof.piece
                FROM @store@._pieces
                WHERE source_id = s.id AND NOT rolled_up AND at >= _pprof.floor('24 hours', earliest)), true)) AS p)
    SELECT tenant, service_name, label, version, range_agg(present * multirange(during * tstzrange(earliest, NULL)))
    FROM changing JOIN presence USING (source_id) GROUP BY 1, 2, 3, 4
$$;

-- The starts of eras, in a service's times of one label.  A version that comes back starts one only if it had given
-- way: for 3 minutes to one that started after it, or for an hour to any.
-- So a canary that is seldom profiled does not.
-- What runs in the first minute was there already.
CREATE OR REPLACE FUNCTION _pprof.era_starts(versions text[], times tstzmultirange[])
RETURNS TABLE (at timestamptz, previous text, version text)
LANGUAGE plpgsql IMMUTABLE AS $$
DECLARE
    spell record;
    first_at timestamptz;
    eras integer[] := '{}';     -- the versions' places, with the one that started last first
    rival integer;
BEGIN
    FOR spell IN
        SELECT place::integer, lower(during) AS at,
               tstzrange(lag(upper(during)) OVER (PARTITION BY place ORDER BY during), lower(during)) AS gap
        FROM unnest(times) WITH ORDINALITY AS v (own, place), unnest(own) AS during ORDER BY during, place
    LOOP
        first_at := coalesce(first_at, spell.at);
        IF lower_inf(spell.gap) THEN
            rival := eras[1];
        ELSE
            CONTINUE WHEN upper(spell.gap) - lower(spell.gap) < '3 minutes';
            SELECT place INTO rival FROM unnest(eras) WITH ORDINALITY AS e (place, age)
            WHERE times[place] && spell.gap
              AND (age < array_position(eras, spell.place) OR upper(spell.gap) - lower(spell.gap) >= '1 hour')
            ORDER BY age LIMIT 1;
            CONTINUE WHEN NOT FOUND;
        END IF;
        eras := spell.place || array_remove(eras, spell.place);
        IF spell.at >= first_at + interval '1 minute' THEN
            SELECT spell.at, versions[rival], versions[spell.place] INTO at, previous, version;
            RETURN NEXT;
        END IF;
    END LOOP;
END
$$;

-- Labels that change within two minutes are one deploy.
CREATE OR REPLACE FUNCTION _pprof.deploys(store name, since timestamptz)
RETURNS TABLE ("time" timestamptz, tenant text, service_name text, label text, previous text, version text)
LANGUAGE plpgsql STABLE ROWS 100 SET search_path = pg_catalog, pg_temp SET jit = off AS $$
#variable_conflict use_column
DECLARE
    earliest timestamptz := since - interval '48 hours';
    shared text[];
BEGIN
    PERFORM _pprof.enter(store);
    IF _pprof.members_for(store, '{}') IS NOT NULL THEN
        SELECT array_agg(service_name) INTO shared
        FROM (SELECT service_name FROM _pprof.all_parts(store) AS member, _pprof.kinds_part(store, member, earliest)
              GROUP BY 1 HAVING min(member) <> max(member)) AS s;
    END IF;
    RETURN QUERY
    SELECT at, tenant, service_name, label, previous, version
    FROM (SELECT *, min(place) OVER (PARTITION BY tenant, service_name ORDER BY at
                                     RANGE BETWEEN '2 minutes' PRECEDING AND '2 minutes' FOLLOWING) AS first_place
          FROM (SELECT tenant, service_name, label, array_agg(version ORDER BY version) AS versions,
                       array_agg(times ORDER BY version) AS times
                FROM (SELECT tenant, service_name, label, version, range_agg(times) AS times
                      FROM _pprof.all_parts(store) AS member, _pprof.version_times(store, member, earliest, shared)
                      GROUP BY 1, 2, 3, 4) AS united
                GROUP BY 1, 2, 3) AS services,
               _pprof.era_starts(versions, times), array_position(_pprof.version_labels(), label) AS place) AS starts
    WHERE place = first_place AND at >= since
    ORDER BY at, service_name, tenant;
END
$$;

CREATE OR REPLACE FUNCTION _pprof.version_selector(matchers text, label text, version text) RETURNS text
LANGUAGE sql STABLE
RETURN CASE label WHEN 'build_id' THEN format('{%s}', matchers)
            ELSE format('{%s, %s=%s}', matchers, to_json(label), to_json(version)) END;

-- The hour after each deploy against the hour before it, as one sweep.  Labels keep the versions of a rolling deploy
-- apart.  A build id cannot, so its ranges end at the deploys beside it.  Counts mostly repeat the other sample types.
CREATE OR REPLACE FUNCTION _pprof.recent_changes(store name)
RETURNS TABLE (
    "time" timestamptz, tenant text, service_name text, previous text, version text, type text, sample_type text,
    name text, called_from text, base_cost float8, other_cost float8, unit text, change_pct float8, score float8)
LANGUAGE plpgsql STABLE COST 1000000 ROWS 100 SET search_path = pg_catalog, pg_temp SET jit = off AS $$
#variable_conflict use_column
BEGIN
    RETURN QUERY
    WITH deploys AS (
        SELECT *, tstzrange(greatest("time" - interval '1 hour',
                                     CASE label WHEN 'build_id' THEN lag("time") OVER service END),
                            "time") AS base,
               tstzrange("time", least("time" + interval '1 hour',
                                       CASE label WHEN 'build_id' THEN lead("time") OVER service END)) AS other
        FROM _pprof.deploys(store, now() - interval '25 hours')
        WINDOW service AS (PARTITION BY tenant, service_name ORDER BY "time")),
    questions AS MATERIALIZED (
        SELECT d.*, type, matchers, t.*, count(*) OVER () AS tries
        FROM deploys d,
             format('service_name=%s, __tenant__=%s', to_json(service_name), to_json(coalesce(tenant, ''))) AS service,
             LATERAL (SELECT DISTINCT _pprof.one_name(t) AS type
                      FROM @extschema@.pprof_label_values('__name__', '{' || service || '}',
                                                          lower(other), upper(other), store) AS v (t)) AS types,
             format('%s, %s', to_json(type), service) AS matchers,
             LATERAL (SELECT sample_type, unit AS sample_unit
                      FROM (SELECT *, bool_and(unit = 'count') OVER () AS has_only_counts
                            FROM @extschema@.pprof_sample_types(_pprof.version_selector(matchers, label, version),
                                                                lower(other), upper(other), store)) AS every
                      WHERE unit <> 'count' OR has_only_counts) AS t
        WHERE "time" >= now() - interval '24 hours' AND NOT isempty(base) AND NOT isempty(other))
    SELECT "time", tenant, service_name, previous, version, type, sample_type, name, called_from, base_cost, other_cost,
           unit, change_pct, score
    FROM questions,
         _pprof.changes(_pprof.version_selector(matchers, label, previous), base, other,
                        sample_type || ':' || sample_unit,
                        _pprof.version_selector(matchers, label, version), is_sweep => true,
                        false_alarm => 0.01 / tries, store => store) WITH ORDINALITY
    ORDER BY "time", service_name, tenant, type, sample_type, ordinality;
END
$$;
