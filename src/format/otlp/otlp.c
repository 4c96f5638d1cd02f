/*
 * otlp.c
 *	  OpenTelemetry's export request for profiles.
 */
#include "postgres.h"

#include "format/otlp/otlp.h"

static bool
is_otlp(const Glimpse *glimpse)
{
	return glimpse_has_json_key(glimpse, "resourceProfiles");
}

const Format otlp_format = {"otlp", is_otlp, NULL, "It looks like OTLP."};
