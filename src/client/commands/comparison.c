/*
 * comparison.c
 *	  The query behind pgpprof diff.
 *
 * It is one statement, so that each side is merged once, and the table, the
 * verdict and the picture are of the same profiles.  A side's "weight" turns
 * its values into costs.  Scaling the profile itself would round each sample.
 */
#include "postgres_fe.h"

#include "client/commands/comparison.h"
#include "client/commands/table.h"
#include "lib/stringinfo.h"

bool
is_absolute(const Options *options)
{
	return options->absolute != NULL || options->fail_above != NULL || options->per != NULL ||
		   options->work != NULL;
}

/* The user's queries come first, where no name of ours can hide a table of theirs. */
static void
append_given(StringInfo sql, Statement *statement, const Options *options, const Subject *base,
			 const Subject *other, const char *sample_type)
{
	appendStringInfo(
		sql,
		"WITH given AS MATERIALIZED (SELECT true AS is_base, %s AS work, * FROM %s AS subject"
		" UNION ALL SELECT false, %s, * FROM %s AS subject),"
		" chosen AS (SELECT chosen.*, sample_type || ':' || unit AS spec FROM given %s WHERE NOT is_base)",
		statement_parameter(statement, options->base_work, "float8"), base->sql,
		statement_parameter(statement, options->work, "float8"), other->sql,
		join_sample_type(sample_type));
}

/*
 * Only the store knows how long its sources were profiled.  Its unit says what kind a cost is.
 * Times become nanoseconds, since pprof_format_value goes only to larger units.
 */
static const char *
stored_measures(const Subject *subject, const char *condition)
{
	return psprintf(
		"SELECT is_base, c.profiles, cost_unit !~ '^cores$|/(s|profile)$' AS is_gauge,"
		" CASE WHEN is_time THEN 'nanoseconds' ELSE c.unit END AS rate_unit,"
		" CASE WHEN cost_unit !~ '/profile$'"
		"  THEN coalesce(cost / nullif(total, 0), 0) * CASE WHEN is_time THEN 1e9 ELSE 1 END END AS rate"
		" FROM given, chosen, pprof_query_cost(%s, spec, %s) AS c,"
		" LATERAL (SELECT cost_unit IN ('cores', 'seconds', 'seconds/s') AS is_time) AS kind"
		" WHERE %s AND spec IS NOT NULL",
		subject->range, subject->store, condition);
}

/* "rate" is the weight for each second, or for each snapshot of a gauge.  It may be unknown. */
static void
append_measures(StringInfo sql, const Subject *base, const Subject *other)
{
	if (other->selector != NULL)
		appendStringInfo(sql, ", measures AS MATERIALIZED (%s UNION ALL %s)",
						 stored_measures(base, "is_base"), stored_measures(other, "NOT is_base"));
	else
		appendStringInfoString(
			sql, ", measures AS (SELECT is_base, profiles, false AS is_gauge, unit AS rate_unit,"
				 " 1 / nullif(seconds, 0) AS rate FROM given, chosen)");
}

/* Both sides are costed in one way.  "per" is NULL if --per asks for what a side does not say. */
static void
append_sides(StringInfo sql, Statement *statement, const Options *options, const Subject *other)
{
	const char *per = options->per;

	if (options->work != NULL)
		per = "unit of work";
	else if (per == NULL && other->selector == NULL)
		per = "profile";
	appendStringInfo(
		sql,
		", basis AS (SELECT CASE WHEN bool_or(is_gauge) AND asked IS DISTINCT FROM 'unit of work' THEN 'snapshot'"
		"  WHEN asked <> 'second' THEN asked WHEN count(rate) = 2 THEN 'second'"
		"  WHEN asked IS NULL THEN 'profile' END AS per"
		" FROM CAST(%s AS text) AS asked LEFT JOIN measures ON true GROUP BY asked),"
		" kept AS MATERIALIZED (SELECT is_base, work, %s AS profile FROM given),"
		" sides AS MATERIALIZED (SELECT is_base, profile, profiles,"
		"  (SELECT total FROM pprof_totals(profile) AS t WHERE t.sample_type || ':' || t.unit = spec LIMIT 1) AS total,"
		"  CASE per WHEN 'unit of work' THEN 1 / work WHEN 'profile' THEN 1 / nullif(profiles, 0)::float8"
		"   ELSE rate END AS weight,"
		"  CASE WHEN per IN ('second', 'snapshot') THEN rate_unit ELSE unit END AS cost_unit"
		" FROM kept LEFT JOIN measures USING (is_base), chosen, basis)",
		statement_parameter(statement, per, "text"), filtered_profile(statement, options));
}

/* The change is rounded, so that exactly the allowed growth passes. */
static void
append_summary(StringInfo sql, Statement *statement, const Options *options)
{
	appendStringInfo(
		sql,
		", summary AS MATERIALIZED (SELECT sample_type, unit, per, o.cost_unit,"
		" b.profile AS base, b.profiles AS base_profiles, b.total AS base_total, b.weight AS base_weight,"
		" o.profile AS other, o.profiles AS other_profiles, o.total AS other_total, o.weight AS other_weight,"
		" costs.*, change_pct, coalesce(change_pct > allowed, other_cost > 0) AND allowed IS NOT NULL AS failed"
		" FROM chosen, basis, sides AS b, sides AS o, CAST(%s AS float8) AS allowed,"
		" LATERAL (SELECT coalesce(b.total, 0) * b.weight AS base_cost,"
		"  coalesce(o.total, 0) * o.weight AS other_cost) AS costs,"
		" LATERAL (SELECT round((100 * (other_cost - base_cost) / nullif(abs(base_cost), 0))::numeric, 6)::float8"
		"  AS change_pct) AS change"
		" WHERE b.is_base AND NOT o.is_base)",
		statement_parameter(statement, options->fail_above, "text"));
}

/* Two costs that differ only by the rounding of their weights are the same. */
#define COST_CHANGE(figure) \
	"CASE WHEN abs(other_" figure " * other_weight - base_" figure " * base_weight)" \
	" <= 1e-12 * abs(base_" figure " * base_weight) THEN 0" \
	" ELSE other_" figure " * other_weight - base_" figure " * base_weight END AS " figure \
	"_change"

static void
append_ranked(StringInfo sql, Statement *statement, const Options *options, const char *sample_type)
{
	appendStringInfo(
		sql,
		", changes AS (SELECT ordinality, name, file, line, base_flat, other_flat, base_cum, other_cum, %s"
		" FROM summary, pprof_compare_by(base, other, %s, %s) WITH ORDINALITY),"
		" ranked AS (SELECT *, row_number() OVER (ORDER BY %s, ordinality) AS rank"
		" FROM changes ORDER BY rank LIMIT %s)",
		is_absolute(options) ? COST_CHANGE("flat") ", " COST_CHANGE("cum")
							 : "flat_change, cum_change",
		table_granularity(options), sample_type,
		options->cumulative != NULL ? "abs(cum_change) DESC, abs(flat_change) DESC"
									: "abs(flat_change) DESC, abs(cum_change) DESC",
		table_limit(statement, options));
}

static const char *
svg_sql(Statement *statement, const Options *options, const Subject *other, const char *sample_type)
{
	const char *title;

	if (options->output == NULL)
		return "NULL::text";
	title = statement_parameter(statement, other->selector, "text");
	if (!is_absolute(options))
		return psprintf("pprof_to_svg(other, %s, %s, base)", sample_type, title);
	return psprintf(
		"pprof_diff_to_svg(base, other, %s, %s, coalesce(nullif(base_weight, 0) / nullif(other_weight, 0), 1))",
		sample_type, title);
}

static const char *
json_sql(const Options *options)
{
	if (options->json == NULL)
		return "NULL::json";
	return psprintf(
		"json_build_object('sample_type', sample_type, 'unit', unit, 'cost_unit', cost_unit, 'per', per,"
		" 'base', json_build_object('total', base_total, 'profiles', base_profiles, 'cost', base_cost),"
		" 'other', json_build_object('total', other_total, 'profiles', other_profiles, 'cost', other_cost),"
		" 'change_pct', change_pct, 'failed', failed, 'change_unit', %s,"
		" 'functions', ARRAY(SELECT to_json(f) FROM ranked, LATERAL (SELECT name, file, line,"
		"  base_flat, other_flat, base_cum, other_cum, flat_change, cum_change) AS f ORDER BY rank))",
		is_absolute(options) ? "cost_unit" : "'points'");
}

#define SHARE_COLUMNS(figure) \
	"pprof_format_value(base_" figure ", unit) AS \"base " figure "\"," \
	" pprof_format_value(other_" figure ", unit) AS " figure ", " figure "_change AS \"" figure \
	" pts\""

/* A cost too small for two decimals, as that of one request may be, gets an exponent. */
#define SHOWN_COST(cost) \
	"CASE WHEN " cost " = 0 OR abs(" cost ") >= 0.1 THEN pprof_format_value(" cost ", cost_unit)" \
	" ELSE ltrim(to_char(" cost \
	", '9.9EEEE')) || ltrim(pprof_format_value(1, cost_unit), '1.0') END"

/* clang-format off */
#define COST_COLUMNS(figure) \
	SHOWN_COST("base_" figure " * base_weight") " AS \"base " figure "\", " \
	SHOWN_COST("other_" figure " * other_weight") " AS " figure "," \
	" CASE WHEN " figure "_change > 0 THEN '+' ELSE '' END" \
	" || " SHOWN_COST(figure "_change") " AS \"" figure " change\""
/* clang-format on */

const char *
comparison_sql(Statement *statement, const Options *options, const Subject *base,
			   const Subject *other)
{
	const char *sample_type = statement_parameter(statement, options->sample_type, "text");
	StringInfoData sql;

	initStringInfo(&sql);
	append_given(&sql, statement, options, base, other, sample_type);
	append_measures(&sql, base, other);
	append_sides(&sql, statement, options, other);
	append_summary(&sql, statement, options);
	append_ranked(&sql, statement, options, sample_type);

	/* "figures" keeps the profiles out of the rows that are sorted. */
	appendStringInfo(
		&sql,
		", figures AS MATERIALIZED (SELECT base IS NOT NULL AS has_base, other IS NOT NULL AS has_other,"
		" sample_type, unit, per, cost_unit, base_total, other_total, base_weight, other_weight,"
		" base_cost, other_cost, change_pct, failed FROM summary)"
		" SELECT has_base, has_other, sample_type, per,"
		" pprof_format_value(base_total, unit) AS base_total, pprof_format_value(other_total, unit) AS other_total,"
		" %s AS base_cost, %s AS other_cost,"
		" change_pct, coalesce(other_total, 0) = 0 AS is_empty, failed,"
		" CASE WHEN coalesce(rank, 1) = 1 THEN (SELECT %s FROM summary) END AS svg,"
		" CASE WHEN coalesce(rank, 1) = 1 THEN (SELECT %s FROM summary) END AS json, " FUNCTION_COLUMN
		", %s"
		" FROM figures LEFT JOIN ranked ON true ORDER BY rank",
		SHOWN_COST("base_cost"), SHOWN_COST("other_cost"),
		svg_sql(statement, options, other, sample_type), json_sql(options),
		is_absolute(options) ? COST_COLUMNS("flat") ", " COST_COLUMNS("cum")
							 : SHARE_COLUMNS("flat") ", " SHARE_COLUMNS("cum"));
	return sql.data;
}
