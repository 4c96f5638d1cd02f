
-- A distributed store: putting a question to its members
--
-- A plan is of the store's own rows, and also lists the members that may have more.  Each of those is sent the
-- question that the plan was made from, makes its own plan, and sends back its *part*: sums and presence, which add up.
-- The routine for a part stands beside the one that it serves.  These are what they share.

CREATE OR REPLACE FUNCTION _pprof.plan_for(store name, question _pprof.question) RETURNS _pprof.plan
LANGUAGE plpgsql STABLE AS $$
DECLARE
    plan _pprof.plan;
BEGIN
    IF question.kind = 'profile' THEN
        RETURN _pprof.profile_plan(store, question.selector, question.asked);
    ELSIF question.kind = 'gauges' THEN
        RETURN _pprof.plan_of_gauges(store, question.selector);
    ELSIF question.kind = 'raw' THEN
        RETURN _pprof.raw_plan(store, question.selector, question.asked, question.snapshots);
    END IF;
    plan := _pprof.make_plan(store, question.selector, question.asked, question.step, question.other_labels,
                             question.finest, question.spreads);
    RETURN CASE question.kind WHEN 'timeline' THEN _pprof.with_neighbours(store, plan) ELSE plan END;
END
$$;

CREATE OR REPLACE FUNCTION _pprof.make_survey(store name, question _pprof.question) RETURNS _pprof.survey
LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN _pprof.shaped_plan(store, _pprof.plan_for(store, question), question.is_report);
END
$$;

-- The same, but only once for all the visits of a question.
CREATE OR REPLACE FUNCTION _pprof.remembered_survey(store name, question _pprof.question) RETURNS _pprof.survey
AS 'MODULE_PATHNAME', 'pprof_remembered_survey' LANGUAGE c STABLE STRICT;

-- With its plan narrowed as the store's was.
CREATE OR REPLACE FUNCTION _pprof.survey_for(store name, question _pprof.question) RETURNS _pprof.survey
LANGUAGE plpgsql STABLE AS $$
DECLARE
    types text[] := question.types;
    wanted _pprof.result_column := question.wanted;
    survey _pprof.survey;
BEGIN
    question.types := NULL;
    question.wanted := NULL;
    survey := _pprof.remembered_survey(store, question);
    IF types IS NOT NULL THEN
        survey.shapes := ARRAY(SELECT s FROM unnest(survey.shapes) AS s WHERE type = ANY (types));
        survey.plan := _pprof.narrowed(survey.plan, survey.shapes, wanted);
    END IF;
    RETURN survey;
END
$$;

-- All its sources stand as one, whose id is minus its number.
CREATE OR REPLACE FUNCTION _pprof.shapes_part(store name, member integer, question _pprof.question)
RETURNS TABLE (
    type text, sample_types text[], units text[], default_column integer, snapshots bigint, latest timestamptz)
LANGUAGE pprof_store_sql STABLE SET jit = off AS $$
    SELECT type, sample_types, units, default_column, sum(snapshots)::bigint, max(latest)
    FROM _pprof.survey_for(store, question), unnest(shapes) GROUP BY 1, 2, 3, 4
$$;

CREATE OR REPLACE FUNCTION _pprof.shapes_of_members(store name, plan _pprof.plan) RETURNS _pprof.shape[]
LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN CASE WHEN plan.members IS NOT NULL THEN ARRAY(
        SELECT (-member, s.*)::_pprof.shape
        FROM unnest(plan.members) AS member, _pprof.shapes_part(store, member, plan.question) AS s) END;
END
$$;

-- Those that have some of the shapes; NULL for none.
CREATE OR REPLACE FUNCTION _pprof.members_among(source_ids bigint[]) RETURNS integer[]
LANGUAGE sql IMMUTABLE
RETURN (SELECT array_agg(DISTINCT -id::integer) FROM unnest(source_ids) AS id WHERE id < 0);

-- For src/store/members/parts.c

CREATE OR REPLACE FUNCTION _pprof.run_member_task(store name, request _pprof.request, task bytea) RETURNS bytea
AS 'MODULE_PATHNAME', 'pprof_run_member_task' LANGUAGE c STABLE STRICT;

CREATE OR REPLACE FUNCTION _pprof.own_request(store name, question _pprof.question, request _pprof.request)
RETURNS _pprof.request
LANGUAGE plpgsql STABLE AS $$
DECLARE
    survey _pprof.survey := _pprof.survey_for(store, question);
BEGIN
    request.plan := survey.plan;
    request.weights := (_pprof.request_for(survey.plan, survey.shapes, request.columns, request.by_names)).weights;
    RETURN request;
END
$$;

CREATE OR REPLACE FUNCTION _pprof.request_part(
    store name, member integer, question _pprof.question, request _pprof.request, task bytea)
RETURNS bytea
LANGUAGE pprof_store_sql STABLE SET jit = off
AS 'SELECT _pprof.run_member_task(store, _pprof.own_request(store, question, request), task)';

CREATE OR REPLACE FUNCTION _pprof.ask_member(store name, number integer, request _pprof.request, task bytea)
RETURNS bytea
LANGUAGE plpgsql STABLE AS $$
DECLARE
    question _pprof.question := (request.plan).question;
BEGIN
    request.plan := NULL;
    request.weights := NULL;
    RETURN _pprof.request_part(store, number, question, request, task);
END
$$;
