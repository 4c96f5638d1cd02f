/*
 * reading.c
 *	  --format, --sample-type, --unit, --rate, --duration, --binary and --pattern.
 */
#include "postgres_fe.h"

#include <unistd.h>

#include "client/load/reading.h"
#include "client/symbols.h"

#define NANOS_PER_SECOND 1e9

static const char *
period_of_rate(const char *text)
{
	char *end;
	double rate = strtod(text, &end);

	if (*end != '\0' || !(rate >= 1e-3 && rate <= NANOS_PER_SECOND))
		usage_error("--rate takes samples a second, such as 100, not \"%s\"", text);
	return psprintf("%.0f", NANOS_PER_SECOND / rate);
}

static const char *
seconds_of_duration(const char *text)
{
	double seconds;

	if (!parse_duration(text, &seconds) || seconds <= 0)
		usage_error("--duration takes a time such as 30s, not \"%s\"", text);
	return psprintf("%f", seconds);
}

static const char *
sample_type_of(const Options *options, const char *type)
{
	if (options->sample_type != NULL || (options->rate == NULL && options->unit == NULL))
		return options->sample_type;
	if (type != NULL && strcmp(type, "wall") == 0)
		return "wall";
	if (type != NULL ? strcmp(type, "process_cpu") == 0 : options->rate != NULL)
		return "cpu";
	usage_error("--%s needs --sample-type, unless --type is process_cpu or wall",
				options->rate != NULL ? "rate" : "unit");
}

/* Each is FILE, or NAME=FILE where profiles know it by another name. */
static Argument
read_binaries(const Options *options)
{
	static Symbols symbols;

	for (int i = 0; i < options->binaries.count; i++)
	{
		const char *given = options->binaries.items[i];
		const char *equals = access(given, F_OK) != 0 ? strchr(given, '=') : NULL;
		char *name = equals != NULL ? pnstrdup(given, equals - given) : NULL;

		if (!symbols_add_file(&symbols, equals != NULL ? equals + 1 : given, name))
			exit(EXIT_FAILURE);
		pg_free(name);
	}
	return (Argument){"symbols", symbols.array.data, AS_BINARY, symbols.array.len};
}

const Argument *
reading_from_options(const Options *options, const char *type)
{
	static Argument reading[9];
	const char *sample_type = sample_type_of(options, type);
	const char *unit = options->unit != NULL ? options->unit : "count";
	const char *period = "1";
	const char *seconds = NULL;

	if (options->rate != NULL && options->unit != NULL)
		usage_error("--rate and --unit cannot be used together");
	if (options->rate != NULL)
	{
		unit = "nanoseconds";
		period = period_of_rate(options->rate);
	}
	if (options->duration != NULL)
		seconds = seconds_of_duration(options->duration);
	return memcpy(reading,
				  ARGUMENTS({"format", options->format}, {"sample_type", sample_type},
							{"unit", unit}, {"period", period}, {"seconds", seconds},
							read_binaries(options), {"pattern", options->pattern},
							{"path", options->pattern != NULL ? "file_path" : "no_path", AS_PART}),
				  sizeof(reading));
}
