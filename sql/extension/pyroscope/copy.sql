
-- Copying from Pyroscope: doing a task
--
-- The caller only fetches what a task asks for.  src/store/access/intake.c runs this as the store's owner.  A policy
-- judges a task's series first, so that not even an error tells what has been copied of another role's.

CREATE TYPE _pprof.copy_outcome AS (stored jsonb, claimed jsonb[]);

CREATE OR REPLACE FUNCTION _pprof.copy_result(
    tasks jsonb[], copied numeric DEFAULT 0, copied_before numeric DEFAULT 0, pushed numeric DEFAULT 0)
RETURNS jsonb
LANGUAGE sql STABLE
RETURN jsonb_build_object('tasks', coalesce(tasks, '{}'), 'copied', copied,
                          'copied_before', coalesce(copied_before, 0), 'pushed', coalesce(pushed, 0));

-- The newest profiles may still be on their way, and for two steps the store would expect the copy to go on.
CREATE OR REPLACE FUNCTION _pprof.start_copy(store name, asked jsonb) RETURNS SETOF jsonb
LANGUAGE plpgsql STABLE AS $$
DECLARE
    since timestamptz := asked ->> 'since';
    until timestamptz := coalesce((asked ->> 'until')::timestamptz, 'infinity');
    step interval := coalesce(asked ->> 'step', '5 minutes');
    step_ms numeric := extract(epoch FROM step) * 1000;
    kept_since timestamptz := (SELECT greatest(l.kept_since, _pprof.horizon(retention))
                               FROM _pprof.levels(store) AS l WHERE is_coarsest);
    unknown text := (SELECT min(key) FROM jsonb_object_keys(asked - '{since,until,step,selector,labels}'::text[]) AS key);
    task jsonb;
BEGIN
    PERFORM _pprof.tenant_label(), _pprof.source_labels(nullif(asked -> 'labels', 'null'));
    IF unknown IS NOT NULL THEN
        RAISE invalid_parameter_value USING
            MESSAGE = format('a copy has no field %s', to_json(left(unknown, 40))),
            HINT = 'It takes since, until, step, selector and labels.';
    ELSIF (since < least(until, now()) AND since > 'epoch') IS NOT TRUE THEN
        RAISE invalid_parameter_value USING MESSAGE = 'a copy needs a "since" that is past, and before its "until"';
    ELSIF step_ms < 10000 OR step_ms % 1000 <> 0 OR 3600000 % step_ms <> 0 THEN
        RAISE invalid_parameter_value USING
            MESSAGE = format('a step must be at least 10 whole seconds, and divide an hour, but is %s', step);
    ELSIF since < kept_since THEN
        RAISE WARNING 'copying only from % on, since the store keeps nothing older', kept_since
        USING ERRCODE = '01000', HINT = 'See daily_retention in the store''s settings.';
    END IF;
    IF until > now() - 2 * step - interval '5 minutes' THEN
        until := date_trunc('second', now()) - 2 * step - interval '5 minutes';
        RAISE NOTICE 'copying up to %; a later copy will bring what is newer', until;
    END IF;

    task := jsonb_build_object(
        'since', _pprof.querier_ms(greatest(since, kept_since)), 'until', _pprof.querier_ms(until),
        'step', step_ms::bigint, 'labels', coalesce(nullif(asked -> 'labels', 'null'), '{}'),
        'matchers', ARRAY(SELECT _pprof.copy_matcher(name, operator, value)
                          FROM _pprof.selector_matchers(asked ->> 'selector')));
    IF greatest(since, kept_since) < now() - interval '168 hours' THEN
        RETURN NEXT _pprof.ask_past_lookback(task);
    END IF;
    RETURN QUERY SELECT * FROM _pprof.split_range(task);
END
$$;

CREATE OR REPLACE FUNCTION _pprof.claim_copy(store name, task jsonb) RETURNS jsonb[]
LANGUAGE sql STABLE
RETURN CASE WHEN task ->> 'kind' IN ('series', 'step')
            THEN ARRAY[_pprof.copy_series_labels(store, _pprof.copy_labels(task))] ELSE '{}' END;

CREATE OR REPLACE FUNCTION _pprof.plan_copy(store name, task jsonb, under_policy boolean) RETURNS jsonb
LANGUAGE plpgsql AS $$
DECLARE
    given jsonb := _pprof.copy_labels(task);
    during tstzrange := _pprof.copy_range(task);
    copied tstzmultirange := _pprof.copied_times(store, _pprof.copy_key(task), lower(during));
    pushed tstzmultirange := _pprof.pushed_times(store, given, during, under_policy);
BEGIN
    PERFORM _pprof.check_labels(store, given);
    RETURN (SELECT _pprof.copy_result(array_agg(step ORDER BY first) FILTER (WHERE step IS NOT NULL), 0,
                                      sum(profiles) FILTER (WHERE held_by = 'copied'),
                                      sum(profiles) FILTER (WHERE held_by = 'pushed'))
            FROM (SELECT *, CASE WHEN held_by IS NULL THEN _pprof.step_task(task, first, last, ends, profiles) END AS step
                  FROM _pprof.copy_steps(task, copied, pushed) OFFSET 0) AS steps);
END
$$;

CREATE OR REPLACE FUNCTION _pprof.copy_step(store name, task jsonb, answers bytea[], caller name, under_policy boolean)
RETURNS _pprof.copy_outcome
LANGUAGE plpgsql AS $$
DECLARE
    given jsonb := _pprof.copy_labels(task);
    key bytea := _pprof.copy_key(task);
    during tstzrange := _pprof.copy_range(task);
    profile @extschema@.pprof := _pprof.step_profile(store, task, answers);
    route jsonb := _pprof.route_label('copy', NULL, lower(during), lower(during) + @extschema@.pprof_duration(profile));
    intake _pprof.intake;
BEGIN
    IF _pprof.note_copied(store, key, _pprof.copy_series_labels(store, given), during) THEN
        intake := _pprof.route_profile(store, profile, given || route, lower(during), false, caller, under_policy);
        RETURN (_pprof.copy_result(NULL, (task -> 'profiles')::numeric), intake.claimed);
    ELSIF during <@ _pprof.copied_times(store, key, lower(during)) THEN
        RETURN (_pprof.copy_result(NULL, 0, (task -> 'profiles')::numeric), '{}'::jsonb[]);
    END IF;
    RAISE object_in_use USING
        MESSAGE = 'another copy has just stored a part of this step', HINT = 'Copy again once that has ended.';
END
$$;

CREATE OR REPLACE FUNCTION _pprof.route_copy(store name, task jsonb, answers bytea[], caller name, under_policy boolean)
RETURNS _pprof.copy_outcome
LANGUAGE plpgsql AS $$
DECLARE
    tasks jsonb[];
BEGIN
    PERFORM _pprof.upgrade_if_old(store);
    IF jsonb_typeof(task) <> 'object' THEN
        RAISE invalid_parameter_value USING MESSAGE = 'task must be a JSON object';
    ELSIF coalesce(cardinality(answers), 0) <> coalesce(jsonb_array_length(task -> 'requests'), 0) THEN
        RAISE invalid_parameter_value USING MESSAGE = 'a task needs one answer for each of its requests';
    END IF;
    CASE coalesce(task ->> 'kind', 'start')
    WHEN 'start' THEN tasks := ARRAY(SELECT _pprof.start_copy(store, task));
    WHEN 'lookback' THEN PERFORM _pprof.warn_of_lookback(_pprof.copy_answer(answers[1]));
    WHEN 'range' THEN tasks := ARRAY(SELECT _pprof.split_range(task));
    WHEN 'hour' THEN tasks := ARRAY(SELECT _pprof.split_hour(task, _pprof.copy_answer(answers[1])));
    WHEN 'family' THEN tasks := ARRAY[_pprof.ask_for_timelines(task, _pprof.copy_answer(answers[1]))];
    WHEN 'timeline' THEN
        tasks := ARRAY(SELECT _pprof.split_timelines(task, ARRAY(SELECT _pprof.copy_answer(unnest(answers)))));
    WHEN 'series' THEN RETURN (_pprof.plan_copy(store, task, under_policy), '{}'::jsonb[]);
    WHEN 'step' THEN RETURN _pprof.copy_step(store, task, answers, caller, under_policy);
    ELSE RAISE invalid_parameter_value USING MESSAGE = format('unknown kind of task %s', to_json(left(task ->> 'kind', 40)));
    END CASE;
    RETURN (_pprof.copy_result(tasks), '{}'::jsonb[]);
END
$$;

-- The settings are those of pprof_ingest.
CREATE OR REPLACE FUNCTION pprof_pyroscope_copy(task jsonb, answers bytea[] DEFAULT '{}', store name DEFAULT 'profiles')
RETURNS jsonb
AS 'MODULE_PATHNAME' LANGUAGE c COST 100000 SET search_path = pg_catalog, pg_temp
SET jit = off SET plan_cache_mode = force_generic_plan SET enable_seqscan = off;
COMMENT ON FUNCTION pprof_pyroscope_copy(jsonb, bytea[], name) IS
    'does one task of a copy from Pyroscope, and returns those that follow from it';
