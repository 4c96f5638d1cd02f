/*
 * help.c
 *	  The text of --help.
 */
#include "postgres_fe.h"

#include "client/help.h"

static const char help[] =
	"pgpprof moves profiles in and out of a PostgreSQL database with the pprof extension.\n"
	"\n"
	"Usage:\n"
	"  pgpprof load [OPTION]... FILE|DIRECTORY|-...\n"
	"  pgpprof scrape [OPTION]... URL...\n"
	"  pgpprof export [OPTION]... SELECTOR\n"
	"  pgpprof top [OPTION]... SELECTOR\n"
	"  pgpprof diff [OPTION]... SELECTOR --base RANGE\n"
	"\n"
	"load reads pprof, raw, folded, perf script and cpuprofile files:\n"
	"  -l, --label=NAME=VALUE   label the profiles; may be repeated\n"
	"      --type=NAME          name their type, as Go's block and mutex files need\n"
	"      --[no-]cumulative    say whether counters run from the process's start\n"
	"      --table=TABLE        load into a plain table, made if it is missing\n"
	"\n"
	"scrape polls /debug/pprof endpoints:\n"
	"  -l, --label=NAME=VALUE   label the profiles; may be repeated\n"
	"      --interval=TIME      how often, and how long CPU is profiled (15s)\n"
	"      --types=LIST         some of cpu,heap,mutex,block,goroutine (all)\n"
	"      --targets=FILE       lines of URL NAME=VALUE...; read again on a change\n"
	"      --once               scrape each target once, and exit\n"
	"  -H, --header=HEADER      send 'Name: value', or each line of @FILE\n"
	"      --cacert=FILE        trust the certificate authorities in this PEM file\n"
	"      --allow-folded       accept folded text, which an error can pass for\n"
	"      --max-size=SIZE      the largest response to accept (32MB)\n"
	"      --queue-size=SIZE    how much to hold while the database is away (64MB)\n"
	"      --connections=N      the most database connections to open (4)\n"
	"\n"
	"export, top and diff merge the profiles that a selector picks:\n"
	"      --since=TIME         an age such as 90m or 7d, or a timestamp (1h)\n"
	"      --until=TIME         likewise (no end)\n"
	"      --sample-type=NAME   the column to show (the profile's default)\n"
	"      --base=RANGE         diff: FROM..TO, or FROM to end at --since\n"
	"  -n, --limit=ROWS         top, diff: how many rows to print; 0 for all (20)\n"
	"      --sql=QUERY          export: what this query gives, not a selector\n"
	"      --format=FORMAT      export: pprof, svg, folded, speedscope or raw\n"
	"                           (by the file's extension, else pprof)\n"
	"  -o, --output=FILE        export: write here, not to standard output\n"
	"\n"
	"Connection options:\n"
	"  -d, --dbname=DBNAME      database name, connection string or URI\n"
	"  -h, --host=HOSTNAME      server host or socket directory\n"
	"  -p, --port=PORT          server port\n"
	"  -U, --username=NAME      user name\n"
	"  -w, --no-password        never prompt for a password\n"
	"  -W, --password           always prompt for a password\n"
	"      --store=NAME         the store's schema (profiles)\n"
	"\n"
	"Other options:\n"
	"  -V, --version            print the version, and exit\n"
	"  -?, --help               print this help, and exit\n"
	"\n"
	"Examples:\n"
	"  pgpprof scrape --label service_name=api http://localhost:6060\n"
	"  pgpprof load --label service_name=api --cumulative heap-*.pb.gz\n"
	"  pgpprof top 'process_cpu{service_name=\"api\"}' --since 15m\n"
	"  pgpprof diff 'process_cpu{service_name=\"api\"}' --since 1h --base 25h..24h\n"
	"  pgpprof export 'process_cpu{service_name=\"api\"}' -o flamegraph.svg\n"
	"  pgpprof export --sql 'SELECT sum(profile) FROM captures' -o all.pb.gz\n";

void
print_help(void)
{
	fputs(help, stdout);
}
