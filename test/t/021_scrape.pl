# pgpprof scrape against a real Go service, through restarts of both ends.
use strict;
use warnings;
use PostgreSQL::Test::Utils;
use PprofTest qw(start_node write_file export_file run peer go_is_old build_service);
use Test::More;
use IO::Socket::INET;
use IPC::Run;
use PostgreSQL::Test::Cluster;
use Time::HiRes qw(sleep);

my $node = start_node('scrape');
$node->safe_psql('postgres', 'SELECT pprof_create_store()');
local @ENV{qw(PGHOST PGPORT PGDATABASE no_proxy)} = ($node->host, $node->port, 'postgres', '*');

my ($program) = build_service();
my ($port, $dead_port) = map { PostgreSQL::Test::Cluster::get_free_port() } 1, 2;
my ($service, $scraper);
my $log = write_file('scrape.log', '');

END
{
	local $? = 0;
	$_->kill_kill for grep { defined } $service, $scraper;
}

sub sql { my ($query) = @_; return $node->safe_psql('postgres', $query); }

sub eventually
{
	my ($condition, $name) = @_;
	my $holds =
	  ref $condition ? sub { slurp_file($log) =~ $condition } : sub { sql("SELECT $condition") eq 't' };

	for (1 .. 600) { return pass($name) if $holds->(); sleep 0.1 }
	diag slurp_file($log);
	return fail($name);
}

sub start_service
{
	# On a busy machine, Go would charge much of spin's time to runtime.asyncPreempt.
	local $ENV{GODEBUG} = 'asyncpreemptoff=1';
	$service = IPC::Run::start([ $program, $port ]);
	for (1 .. 100) { last if IO::Socket::INET->new("127.0.0.1:$port"); sleep 0.1 }
	return;
}

sub stop_scraper
{
	$scraper->signal('TERM');
	$scraper->finish;
	my $status = $scraper->full_result(0);
	undef $scraper;
	return $status;
}

sub count_of
{
	my ($type) = @_;
	return "(SELECT count(*) FROM profiles.profile_list WHERE type = '$type' AND service_name = 'my shop')";
}

start_service();
my $targets = write_file(
	'targets',
	"\xef\xbb\xbf# ours\r\n\r\nhttp://127.0.0.1:$port/debug/pprof/ service_name=\"my shop\"\r\n" . join "\n",
	map({ "127.0.0.1:$port/$_" } qw(slow huge html)),
	"http://me:hunter2\@127.0.0.1:$dead_port"
);
$scraper =
  IPC::Run::start([ qw(pgpprof scrape --no-maintain --interval 1s --max-size 1MB --targets), $targets ], '2>', $log);

eventually(count_of('process_cpu') . ' >= 3 AND ' . count_of('memory') . ' >= 3',
	'slow, dead and oversized targets delay no other');
unlike(slurp_file($log), qr/slow/, 'the slow one is still waiting');
eventually($_, "the log has $_")
  for qr/huge: the response is larger/, qr/html\): invalid profile/, qr/$dead_port: .*connect/;

$service->kill_kill;
start_service();
eventually('restarts > 0 FROM profiles.health', 'a restart of the service is seen');

$node->stop;
my $stopped = time;
eventually(qr/connection to server.*failed/, 'the database is away');
sleep 3;
$node->start;
eventually(
	"EXISTS (SELECT FROM profiles.profile_list WHERE type = 'memory' AND extract(epoch FROM \"time\") BETWEEN $stopped + 1 AND $stopped + 3)",
	'what was scraped meanwhile arrives'
);

append_to_file($targets, "\n127.0.0.1:$port service_name=added instance=second\n");
eventually("'added' IN (SELECT service_name FROM profiles.services)", 'the targets file is read again');
append_to_file($targets, "not a target\n");
eventually(qr/line 9: expected NAME=VALUE.*keeping the targets/s, 'a bad one is not taken');
is(stop_scraper(), 0, 'SIGTERM ends it cleanly');
unlike(slurp_file($log), qr/hunter2/, 'no password in the log');

my $shop = '{service_name="my shop"}';
like(
	(run('pgpprof', 'top', "process_cpu$shop", '-n', 1))[1],
	qr/ main\.spin\n\z/,
	'the busy function is on top'
);
is(
	sql(
		qq{SELECT bool_and(value >= 0), max(value) <= 1048576 * (10 * max(seconds) + 2), sum(value) > 10485760
		FROM profiles.raw r JOIN profiles.snapshots n ON n.id = snapshot_id JOIN profiles.series s ON s.id = series_id,
		     pprof_function(profile, 'main.allocate', 'alloc_space') AS f (value) WHERE labels @> '{"__name__": "memory"}'}
	),
	't|t|t',
	'allocations have no negative and no spike'
);
is(
	sql(
		q{SELECT DISTINCT labels ->> 'instance' FROM profiles.series WHERE labels ->> 'service_name' = 'my shop'}
	),
	"127.0.0.1:$port",
	'the instance'
);
like(peer('-top', write_file('export', (run('pgpprof', 'export', "process_cpu$shop"))[1])),
	qr/main\.spin/, 'go tool pprof opens an export');

SKIP:
{
	skip 'this Go has no -pgo', 1 if go_is_old();
	my $pgo = export_file($node, "pprof_compact(pprof_query('process_cpu$shop'), 'lines')");
	like((build_service("-pgo=$pgo", '-gcflags=-d=pgodebug=1'))[1],
		qr/hot-callsite/, 'go build -pgo finds hot calls in a compacted merge');
}

is((run(qw(pgpprof scrape --no-maintain --once --interval 1s -l service_name=once), "127.0.0.1:$port"))[0],
	0, '--once succeeds');
is(
	sql(
		q{SELECT string_agg(labels ->> '__name__', ' ' ORDER BY labels ->> '__name__') FROM profiles.sources WHERE labels ->> 'service_name' = 'once'}
	),
	'block goroutines memory mutex process_cpu',
	'with every type'
);
is((run(qw(pgpprof scrape --once --types heap), "127.0.0.1:$dead_port"))[0], 1,
	'and fails for a dead target');

$node->stop;
$scraper =
  IPC::Run::start([ qw(pgpprof scrape --interval 1s --queue-size 1kB), "127.0.0.1:$port" ], '2>', $log);
eventually(qr/dropped a profile \(\w+ of 127.*\): the queue is full/, 'the queue is bounded');
is(stop_scraper(), 0, 'SIGTERM ends it without a database');
like(slurp_file($log), qr/did not answer before the end/, 'and it logs what it had to drop');

done_testing();
