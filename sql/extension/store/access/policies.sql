
-- The store: the policies that make one on series hold for every table

-- These let every row through until the user puts a policy on series.  With EXISTS, the planner can
-- look up a few series rather than hash all that there have been.  An upgrade calls this too.
CREATE OR REPLACE FUNCTION _pprof.make_policies(store name) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    no_policy text := format('(SELECT NOT row_security_active(%L::regclass))', format('%I.series', store));
    own_source text := 'USING (%2$s OR EXISTS (SELECT FROM %1$I.sources s WHERE s.id = source_id))';
    visible_series text := 'USING (EXISTS (SELECT FROM ONLY %1$I.series s WHERE s.id = series_id))';
    policy record;
BEGIN
    FOR policy IN
        SELECT name, relation, command, format(rule, store, no_policy, relation) AS rule,
               _pprof.relation(store, relation) AS target
        FROM (VALUES
            -- A baseline holds the samples of all a source's series, so no one series can open it.
            ('own_source', '{sources}', 'ALL', 'USING (%2$s OR writer = current_user)'),
            ('own_source', '{baselines, snapshots, coverage, horizons, builds, handovers}', 'ALL', own_source),
            ('visible_series', '{snapshots, coverage, horizons, builds, handovers}', 'SELECT',
             'USING (EXISTS (SELECT FROM ONLY %1$I.series s WHERE s.source_id = %3$I.source_id))'),
            ('visible_series', '{raw_unpacked, rollups_unpacked, unbounded_labels, failures}', 'ALL', visible_series),
            -- Whoever could add a member could read any other store of the owner's.
            ('read_only', '{members}', 'SELECT', 'USING (true)'),
            ('no_policy', '{failures}', 'ALL', 'USING (%2$s)'),
            -- These have the names of many series, so no role under a policy may read them.
            ('no_policy', '{dictionaries, dictionary_parts, sums, sum_parts, tallies, symbols, retentions, copied}',
             'ALL', 'USING (%2$s)'),
            -- Nor may it write a row that refers to a dictionary, even after a GRANT ON ALL TABLES.
            ('visible_series', '{raw_packed, rollups_packed}', 'ALL', visible_series || ' WITH CHECK (%2$s)')
        ) AS p (name, tables, command, rule), unnest(tables::name[]) AS relation
    LOOP
        IF EXISTS (SELECT FROM pg_policy WHERE polrelid = policy.target AND polname = policy.name) THEN
            EXECUTE format('ALTER POLICY %I ON %s %s', policy.name, policy.target, policy.rule);
        ELSE
            EXECUTE format('CREATE POLICY %I ON %s FOR %s %s', policy.name, policy.target, policy.command, policy.rule);
            EXECUTE format('ALTER TABLE %s ENABLE ROW LEVEL SECURITY', policy.target);
        END IF;
    END LOOP;
END
$$;
