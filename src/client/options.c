/*
 * options.c
 *	  Parsing the command line.
 */
#include "postgres_fe.h"

#include <getopt.h>

#include "client/help.h"
#include "client/options.h"
#include "common/logging.h"

#define LOAD (1 << COMMAND_LOAD)
#define SCRAPE (1 << COMMAND_SCRAPE)
#define EXPORT (1 << COMMAND_EXPORT)
#define DIFF (1 << COMMAND_DIFF)
#define TOP (1 << COMMAND_TOP)
#define TABLES (TOP | DIFF)
#define SYMBOLS (1 << COMMAND_SYMBOLS)
#define SERVE (1 << COMMAND_SERVE)
#define CHANGES (1 << COMMAND_CHANGES)
#define ALL (LOAD | SCRAPE | EXPORT | TABLES | SYMBOLS | SERVE | CHANGES)

/* getopt's code for the first option with no letter */
#define FIRST_LONG_CODE 256

static const char *const command_names[] = {"load", "scrape",  "export", "top",
											"diff", "symbols", "serve",	 "changes"};

typedef enum OptionKind
{
	FLAG,
	TEXT,
	LIST,
	LABEL
} OptionKind;

static const struct
{
	const char *name;
	char letter;
	OptionKind kind;
	int commands;
	size_t field;
} specs[] = {
	{"dbname", 'd', TEXT, ALL, offsetof(Options, dbname)},
	{"host", 'h', TEXT, ALL, offsetof(Options, host)},
	{"port", 'p', TEXT, ALL, offsetof(Options, port)},
	{"username", 'U', TEXT, ALL, offsetof(Options, username)},
	{"no-password", 'w', FLAG, ALL, offsetof(Options, no_password)},
	{"password", 'W', FLAG, ALL, offsetof(Options, password)},
	{"store", 0, TEXT, ALL, offsetof(Options, store)},
	{"label", 'l', LABEL, LOAD | SCRAPE, offsetof(Options, labels)},
	{"type", 0, TEXT, LOAD, offsetof(Options, type)},
	{"cumulative", 0, FLAG, LOAD, offsetof(Options, cumulative)},
	{"no-cumulative", 0, FLAG, LOAD, offsetof(Options, no_cumulative)},
	{"table", 0, TEXT, LOAD | SYMBOLS, offsetof(Options, table)},
	{"binary", 0, LIST, LOAD, offsetof(Options, binaries)},
	{"owners", 0, TEXT, LOAD, offsetof(Options, owners)},
	{"root", 0, TEXT, LOAD, offsetof(Options, root)},
	{"replace", 0, FLAG, SYMBOLS, offsetof(Options, replace)},
	{"unit", 0, TEXT, LOAD, offsetof(Options, unit)},
	{"rate", 0, TEXT, LOAD, offsetof(Options, rate)},
	{"duration", 0, TEXT, LOAD, offsetof(Options, duration)},
	{"time", 0, TEXT, LOAD, offsetof(Options, time)},
	{"pattern", 0, TEXT, LOAD, offsetof(Options, pattern)},
	{"from-pyroscope", 0, TEXT, LOAD, offsetof(Options, from_pyroscope)},
	{"step", 0, TEXT, LOAD, offsetof(Options, step)},
	{"interval", 0, TEXT, SCRAPE, offsetof(Options, interval)},
	{"types", 0, TEXT, SCRAPE, offsetof(Options, types)},
	{"targets", 0, TEXT, SCRAPE, offsetof(Options, targets)},
	{"once", 0, FLAG, SCRAPE, offsetof(Options, once)},
	{"header", 'H', LIST, LOAD | SCRAPE, offsetof(Options, headers)},
	{"cacert", 0, TEXT, LOAD | SCRAPE, offsetof(Options, cacert)},
	{"allow-folded", 0, FLAG, SCRAPE, offsetof(Options, allow_folded)},
	{"file-sd", 0, LIST, SCRAPE, offsetof(Options, file_sd)},
	{"http-sd", 0, LIST, SCRAPE, offsetof(Options, http_sd)},
	{"dns-sd", 0, LIST, SCRAPE, offsetof(Options, dns_sd)},
	{"sd-header", 0, LIST, SCRAPE, offsetof(Options, sd_headers)},
	{"sd-cacert", 0, TEXT, SCRAPE, offsetof(Options, sd_cacert)},
	{"relabel", 0, TEXT, SCRAPE, offsetof(Options, relabel)},
	{"kubernetes", 0, FLAG, SCRAPE, offsetof(Options, kubernetes)},
	{"kubernetes-api", 0, TEXT, SCRAPE, offsetof(Options, kubernetes_api)},
	{"service-account", 0, TEXT, SCRAPE, offsetof(Options, service_account)},
	{"namespace", 0, LIST, SCRAPE, offsetof(Options, namespaces)},
	{"pod-selector", 0, TEXT, SCRAPE, offsetof(Options, pod_selector)},
	{"node", 0, TEXT, SCRAPE, offsetof(Options, node)},
	{"max-size", 0, TEXT, LOAD | SCRAPE | SERVE, offsetof(Options, max_size)},
	{"queue-size", 0, TEXT, SCRAPE | SERVE, offsetof(Options, queue_size)},
	{"connections", 0, TEXT, LOAD | SCRAPE | SERVE, offsetof(Options, connections)},
	{"no-maintain", 0, FLAG, SCRAPE | SERVE, offsetof(Options, no_maintain)},
	{"listen", 0, TEXT, SCRAPE | SERVE, offsetof(Options, listen)},
	{"auth", 0, FLAG, SERVE, offsetof(Options, auth)},
	{"allow-anyone", 0, FLAG, SERVE, offsetof(Options, allow_anyone)},
	{"tls-cert", 0, TEXT, SERVE, offsetof(Options, tls_cert)},
	{"tls-key", 0, TEXT, SERVE, offsetof(Options, tls_key)},
	{"max-clients", 0, TEXT, SERVE, offsetof(Options, max_clients)},
	{"trace-url", 0, TEXT, SERVE, offsetof(Options, trace_url)},
	{"source", 0, LIST, SERVE | TOP, offsetof(Options, sources)},
	{"source-dir", 0, LIST, TOP, offsetof(Options, source_dirs)},
	{"timeout", 0, TEXT, SERVE, offsetof(Options, timeout)},
	{"since", 0, TEXT, LOAD | EXPORT | TABLES | CHANGES, offsetof(Options, since)},
	{"until", 0, TEXT, LOAD | EXPORT | TABLES | CHANGES, offsetof(Options, until)},
	{"sample-type", 0, TEXT, LOAD | EXPORT | TABLES | CHANGES, offsetof(Options, sample_type)},
	{"base", 0, TEXT, DIFF | CHANGES, offsetof(Options, base)},
	{"sql", 0, TEXT, EXPORT | TABLES, offsetof(Options, sql)},
	{"format", 0, TEXT, LOAD | EXPORT, offsetof(Options, format)},
	{"output", 'o', TEXT, EXPORT | DIFF, offsetof(Options, output)},
	{"limit", 'n', TEXT, TABLES, offsetof(Options, limit)},
	/* For load, --cum stays short for --cumulative. */
	{"cum", 0, FLAG, LOAD | TABLES, offsetof(Options, cumulative)},
	{"lines", 0, FLAG, TABLES, offsetof(Options, lines)},
	{"own", 0, FLAG, TABLES, offsetof(Options, own)},
	{"packages", 0, FLAG, TABLES, offsetof(Options, packages)},
	{"group-by", 0, TEXT, TABLES | CHANGES, offsetof(Options, group_by)},
	{"focus", 0, TEXT, TABLES, offsetof(Options, focus)},
	{"ignore", 0, TEXT, TABLES, offsetof(Options, ignore)},
	{"files", 0, FLAG, TABLES, offsetof(Options, files)},
	{"json", 0, FLAG, TABLES | CHANGES, offsetof(Options, json)},
	{"base-selector", 0, TEXT, DIFF, offsetof(Options, base_selector)},
	{"base-sql", 0, TEXT, DIFF, offsetof(Options, base_sql)},
	{"absolute", 0, FLAG, DIFF, offsetof(Options, absolute)},
	{"per", 0, TEXT, DIFF, offsetof(Options, per)},
	{"work", 0, TEXT, DIFF, offsetof(Options, work)},
	{"base-work", 0, TEXT, DIFF, offsetof(Options, base_work)},
	{"fail-above", 0, TEXT, DIFF | CHANGES, offsetof(Options, fail_above)},
};

void
usage_error(const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	pg_log_generic_v(PG_LOG_ERROR, PG_LOG_PRIMARY, format, arguments);
	va_end(arguments);
	pg_log_error_hint("Try \"pgpprof --help\" for more information.");
	exit(EXIT_USAGE);
}

static int
spec_code(size_t spec)
{
	return specs[spec].letter != 0 ? specs[spec].letter : FIRST_LONG_CODE + (int) spec;
}

static void
answer_help_and_version(int argc, char **argv)
{
	for (int i = 1; i < argc && strcmp(argv[i], "--") != 0; i++)
	{
		if (strcmp(argv[i], "--help") == 0 || strcmp(argv[i], "-?") == 0)
			print_help();
		else if (strcmp(argv[i], "--version") == 0 || strcmp(argv[i], "-V") == 0)
			puts("pgpprof " PGPPROF_VERSION);
		else
			continue;
		exit(EXIT_SUCCESS);
	}
}

static void
append_value(OptionList *list, char *value)
{
	list->items = pg_realloc(list->items, sizeof(char *) * (list->count + 1));
	list->items[list->count++] = value;
}

static void
set_option(Options *options, size_t spec, char *value)
{
	void *field = (char *) options + specs[spec].field;

	if (specs[spec].kind == LIST)
		append_value(field, value);
	else if (specs[spec].kind != LABEL)
		*(const char **) field = specs[spec].kind == TEXT ? value : "";
	else if (!labels_set_pair(options->labels, value))
		usage_error("--label takes NAME=VALUE in UTF-8, not \"%s\"", value);
}

/* Marks the options that were given. */
static void
read_options(int argc, char **argv, Options *options, bool *given)
{
	struct option long_options[lengthof(specs) + 1] = {0};
	char letters[2 * lengthof(specs) + 1] = {0};
	char *next_letter = letters;
	int code;

	for (size_t i = 0; i < lengthof(specs); i++)
	{
		long_options[i] =
			(struct option){specs[i].name, specs[i].kind != FLAG ? required_argument : no_argument,
							NULL, spec_code(i)};
		if (specs[i].letter != 0)
			next_letter +=
				sprintf(next_letter, specs[i].kind != FLAG ? "%c:" : "%c", specs[i].letter);
	}
	while ((code = getopt_long(argc, argv, letters, long_options, NULL)) != -1)
	{
		size_t spec = 0;

		while (spec < lengthof(specs) && spec_code(spec) != code)
			spec++;
		if (spec == lengthof(specs))
			usage_error("invalid command line");
		given[spec] = true;
		set_option(options, spec, optarg);
	}
}

static Command
find_command(const char *name)
{
	for (size_t command = 0; command < lengthof(command_names); command++)
		if (strcmp(name, command_names[command]) == 0)
			return command;
	usage_error("unknown command \"%s\"", name);
}

void
options_parse(int argc, char **argv, Options *options)
{
	bool given[lengthof(specs)] = {0};

	*options = (Options){.labels = json_object(),
						 .store = "profiles",
						 .interval = "15s",
						 .types = "cpu,heap,mutex,block,goroutine",
						 .max_size = "32MB",
						 .queue_size = "64MB",
						 .connections = "4",
						 .max_clients = "4096",
						 .timeout = "30s",
						 .limit = "20"};
	answer_help_and_version(argc, argv);
	read_options(argc, argv, options, given);
	options->has_range = options->since != NULL || options->until != NULL;
	if (optind == argc)
		usage_error("no command given");
	options->command = find_command(argv[optind]);
	if (options->since == NULL && options->command != COMMAND_LOAD)
		options->since = "1h";
	if (options->listen == NULL && options->command == COMMAND_SERVE)
		options->listen = "127.0.0.1:4040";
	options->arguments = argv + optind + 1;
	options->narguments = argc - optind - 1;
	for (size_t i = 0; i < lengthof(specs); i++)
		if (given[i] && (specs[i].commands & 1 << options->command) == 0)
			usage_error("%s has no option --%s", command_names[options->command], specs[i].name);
}

bool
parse_duration(const char *text, double *seconds)
{
	static const char units[] = "smhdw";
	static const int unit_seconds[] = {1, 60, 3600, 86400, 604800};

	*seconds = 0;
	do
	{
		size_t digits = strspn(text, "0123456789.");
		const char *unit = text[digits] != '\0' ? strchr(units, text[digits]) : NULL;
		char *end;
		double count = strtod(text, &end);

		if (digits == 0 || unit == NULL || end != text + digits)
			return false;
		*seconds += count * unit_seconds[unit - units];
		text += digits + 1;
	} while (*text != '\0');
	return true;
}

size_t
size_option(const char *name, const char *text)
{
	static const char *const units[] = {"", "kB", "MB", "GB"};
	char *unit;
	long long count = strtoll(text, &unit, 10);

	for (size_t i = 0; i < lengthof(units); i++)
		if (pg_strcasecmp(unit, units[i]) == 0 && count > 0 && count <= PG_INT32_MAX)
			return (size_t) count << (10 * i);
	usage_error("--%s takes a size such as 32MB, not \"%s\"", name, text);
}

int
count_option(const char *name, const char *text, int maximum)
{
	char *end;
	long count = strtol(text, &end, 10);

	if (*end != '\0' || count < 1 || count > maximum)
		usage_error("--%s takes a number from 1 to %d, not \"%s\"", name, maximum, text);
	return (int) count;
}
