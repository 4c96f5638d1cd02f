/*
 * options.h
 *	  The command line.
 */
#ifndef PGPPROF_OPTIONS_H
#define PGPPROF_OPTIONS_H

#include "client/labels.h"

#define EXIT_USAGE 2
#define EXIT_SLOWDOWN 3

typedef enum Command
{
	COMMAND_LOAD,
	COMMAND_SCRAPE,
	COMMAND_EXPORT,
	COMMAND_TOP,
	COMMAND_DIFF,
	COMMAND_SYMBOLS,
	COMMAND_SERVE,
	COMMAND_CHANGES
} Command;

/* The values of an option that may be repeated. */
typedef struct OptionList
{
	char **items;
	int count;
} OptionList;

/* Each is the option's text, or NULL if it was not given; "" for one that takes none. */
typedef struct Options
{
	Command command;
	char **arguments;
	int narguments;
	json_t *labels;
	OptionList headers;
	OptionList file_sd;
	OptionList http_sd;
	OptionList dns_sd;
	OptionList sd_headers;
	OptionList namespaces;
	OptionList binaries;
	OptionList sources; /* serve's directories, or top's function */
	OptionList source_dirs;
	bool has_range; /* --since or --until was given */
	const char *dbname;
	const char *host;
	const char *port;
	const char *username;
	const char *no_password;
	const char *password;
	const char *store;
	const char *type;
	const char *cumulative;
	const char *no_cumulative;
	const char *table;
	const char *owners;
	const char *root;
	const char *replace;
	const char *interval;
	const char *types;
	const char *targets;
	const char *once;
	const char *cacert;
	const char *sd_cacert;
	const char *relabel;
	const char *kubernetes;
	const char *kubernetes_api;
	const char *service_account;
	const char *pod_selector;
	const char *node;
	const char *allow_folded;
	const char *max_size;
	const char *queue_size;
	const char *connections;
	const char *no_maintain;
	const char *listen;
	const char *auth;
	const char *allow_anyone;
	const char *tls_cert;
	const char *tls_key;
	const char *max_clients;
	const char *timeout;
	const char *trace_url;
	const char *since;
	const char *until;
	const char *base;
	const char *sql;
	const char *format;
	const char *output;
	const char *sample_type;
	const char *unit;
	const char *rate;
	const char *duration;
	const char *time;
	const char *pattern;
	const char *from_pyroscope;
	const char *step;
	const char *limit;
	const char *lines;
	const char *own;
	const char *packages;
	const char *group_by;
	const char *focus;
	const char *ignore;
	const char *files;
	const char *json;
	const char *base_selector;
	const char *base_sql;
	const char *absolute;
	const char *per;
	const char *work;
	const char *base_work;
	const char *fail_above;
} Options;

/* Exits for --help, --version and any mistake. */
extern void options_parse(int argc, char **argv, Options *options);

extern void usage_error(const char *format, ...) pg_attribute_printf(1, 2)
	__attribute__((noreturn));

/* Reads "15s", "1h30m" or "7d"; false if the text is no such thing. */
extern bool parse_duration(const char *text, double *seconds);

/* Reads "512", "64kB" or "32MB", and exits if it cannot. */
extern size_t size_option(const char *name, const char *text);

/* Reads a number from 1 to the maximum, and exits if it cannot. */
extern int count_option(const char *name, const char *text, int maximum);

#endif
