# A distributed store when a Citus worker, or the coordinator, is killed.
use strict;
use warnings;
use CitusTest qw(has_citus start_citus worker_of);
use ClientTest qw(wait_for);
use PostgreSQL::Test::Utils;
use PprofTest qw(kill_server literal);
use ServerTest qw(start_server);
use Session;
use Test::More;
use Traffic;

plan skip_all => 'Citus is not installed' unless has_citus();

# There is no such standby.  So a transaction with synchronous_commit stops once it has logged its PREPARE or COMMIT.
my ($coordinator, @workers) = start_citus('synchronous_standby_names = nobody', 'synchronous_commit = local');

sub sql { my ($query) = @_; return $coordinator->safe_psql('postgres', $query); }
sub restart { my ($node) = @_; kill_server($node); return $node->start; }

sub ingest
{
	my ($type, @services) = @_;
	return join ';', map { qq{SELECT pprof_ingest(pprof_from_folded('a 1'), '{"service_name": "$_", "__name__": "$type"}')} } @services;
}

sub total { my ($selector) = @_; return "SELECT coalesce(pprof_total(pprof_query('$selector')), 0)"; }

sql('SELECT pprof_create_store(); CALL pprof_distribute_store(2)');
my ($of_api, $of_web) = map { worker_of($_, $coordinator, @workers) } qw(api web);
my $port = $of_api->port;
my $session = Session->new($coordinator);
isnt($port, $of_web->port, 'two services have two workers');

$session->ask(ingest('first', qw(api web)));
$_->safe_psql('postgres', 'ALTER SYSTEM SET log_statement = "all"; SELECT pg_reload_conf()') for @workers;
for my $case ([ '{service_name="api"}', '1 0' ], [ '{service_name="web"}', '0 1' ], [ '{}', '1 1' ])
{
	my ($selector, $expected) = @$case;
	my %offsets = map { $_ => -s $_->logfile } @workers;

	sql("SELECT pprof_query('first$selector'), pprof_query_top('first$selector'), pprof_timeline('first$selector', NULL, NULL, '1 hour')");
	is(join(' ', map { slurp_file($_->logfile, $offsets{$_}) =~ /_pprof\.visit/ ? 1 : 0 } $of_api, $of_web),
		$expected, "the workers that are asked about $selector");
}

my $offset = -s $of_api->logfile;
sql(q{SELECT pprof_query_cost('first{service_name="api"}')});
like(join(' ', slurp_file($of_api->logfile, $offset) =~ /: (BEGIN|COMMIT|SELECT _pprof\.visit)/g),
	qr/\ABEGIN (SELECT \S+ ){2,}COMMIT\z/, "a query's visits are one transaction, so that they can share a snapshot");
$_->safe_psql('postgres', 'ALTER SYSTEM RESET log_statement; SELECT pg_reload_conf()') for @workers;

# Rollbacks

$session->ask(join ';', 'BEGIN', ingest('undone', qw(api web)), 'ROLLBACK');
$session->ask(ingest('undone', 'api') . ' / 0');
is(sql(total('undone')), 0, 'a transaction or statement that fails leaves nothing');
$session->ask(join ';', 'BEGIN', ingest('saved', 'api'), 'SAVEPOINT s', ingest('undone', qw(api web)), 'ROLLBACK TO s', ingest('saved', 'web'), 'COMMIT');
is(sql(total('undone') . ';' . total('saved')), "0\n2", 'nor does a savepoint');

# Citus commits a write at once unless it runs within another statement, and an AFTER trigger runs in none.
sql(<<'END');
CREATE TABLE uploads (n integer);
CREATE FUNCTION take_upload() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    RAISE 'stored %', pprof_ingest(pprof_from_folded('a 1'), '{"service_name": "api", "__name__": "undone"}');
END $$;
CREATE TRIGGER take AFTER INSERT ON uploads EXECUTE FUNCTION take_upload();
END
like($session->ask('INSERT INTO uploads VALUES (1)'), qr/ERROR: .*stored 1/, 'a trigger fails after an ingest');
is(sql(total('undone')), 0, 'and leaves nothing');

# Commits

sub until_stopped
{
	my ($node) = @_;
	return $node->poll_query_until('postgres', q{SELECT count(*) > 0 FROM pg_stat_activity WHERE wait_event = 'SyncRep'}) || die;
}

sub recover
{
	sql('SELECT recover_prepared_transactions()');
	$_->poll_query_until('postgres', 'SELECT count(*) = 0 FROM pg_prepared_xacts') || die for @workers;
	return;
}

my $stop_coordinator = 'BEGIN; SET LOCAL synchronous_commit = on';
my $stop_workers = 'BEGIN; SET LOCAL citus.propagate_set_commands = local; SET LOCAL synchronous_commit = on';

for my $services (['api'], [qw(api web)])
{
	$session->ask('BEGIN;' . ingest('undone', @$services));
	restart($of_api);
	like($session->ask('COMMIT'), qr/ERROR/, "@$services: a commit fails if a worker has died");
}
is(sql(total('undone')), 0, 'and leaves nothing');

$session->ask("$stop_workers;" . ingest('unsure', 'api'));
$session->send_sql('COMMIT');
until_stopped($of_api);
restart($of_api);
like($session->answer, qr/failed to commit transaction.*ERROR/s, 'so does one that the only worker never confirms');

for my $victim ($of_api, $coordinator)
{
	my $name = $victim == $coordinator ? 'coordinator' : 'worker';

	$session->ask("$stop_workers;" . ingest('undone', qw(api web)));
	$session->send_sql('COMMIT');
	until_stopped($_) for @workers;
	restart($victim);
	$_->safe_psql('postgres', q{SELECT pg_cancel_backend(pid) FROM pg_stat_activity WHERE wait_event = 'SyncRep'}) for @workers;
	like($session->answer, qr/ERROR/, "the $name dies in the first phase");
	recover();
	is(sql(total('undone')), 0, 'neither worker keeps its part');

	$session->ask("$stop_coordinator;" . ingest("decided_$name", qw(api web)));
	$session->send_sql('COMMIT');
	until_stopped($coordinator);
	is($of_api->safe_psql('postgres', 'SELECT count(*) FROM pg_prepared_xacts'), 1, "the $name dies between the phases");
	restart($victim);
	sql(q{SELECT pg_cancel_backend(pid) FROM pg_stat_activity WHERE wait_event = 'SyncRep'});
	$session->answer;
	recover();
	is(sql(total("decided_$name")), 2, 'both workers keep theirs');
}

# A worker that is down

my $otlp = 'SELECT stored, rejected FROM pprof_otlp_push(' . literal(<<'END') . ')';
{"resourceProfiles": [{"resource": {"attributes": [{"key": "service.name", "value": {"stringValue": "api"}}]},
   "scopeProfiles": [{"profiles": [{"sampleType": {"typeStrindex": 1, "unitStrindex": 2}, "samples": [{"values": [1]}]}]}]}],
 "dictionary": {"stringTable": ["", "events", "count"], "stackTable": [{}]}}
END
my $empty = total('first{service_name="web", pod="none"}');

is($session->ask($otlp), '1|0', 'an OTLP request is stored');
like($session->ask("BEGIN; UPDATE pg_dist_node SET isactive = false WHERE nodeport = $port; $otlp; ROLLBACK"),
	qr/^ERROR:  08006/, 'one for which Citus has no placement is to be tried again');

local @ENV{qw(PGHOST PGPORT PGDATABASE)} = ($coordinator->host, $coordinator->port, 'postgres');
my $server = start_server();
my $push = '/ingest?sampleRate=1000000000&from=' . (time - 60) . '&name=';

# Each has a session of its own, which at first still has a connection to the worker.
my @cases = (
	[ 'a query for its service fails, and names it', total('first{service_name="api"}'), qr/ERROR:  08006.*:$port\b/s ],
	[ 'so does one for all', total('first'), qr/ERROR:  08006.*:$port\b/s ],
	[ 'so does an ingest', ingest('undone', 'api'), qr/ERROR:  08006.*:$port\b/s ],
	[ 'so does an OTLP request', $otlp, qr/ERROR:  08006.*:$port\b/s ],
	[ 'another service is queried', total('first{service_name="web"}'), qr/\A1\z/ ],
	[ 'also in vain', $empty, qr/\A0\z/ ],
	[ 'also in a transaction that writes', "BEGIN; $empty;" . ingest('beside', 'web') . "; $empty; COMMIT", qr/\A0\n1\n0\z/ ],
	[ 'maintenance leaves out its member', 'CALL pprof_maintain()', qr/\A(?!.*ERROR).*WARNING:  08006: could not maintain member 1/s ]);
my @sessions = map { Session->new($coordinator) } @cases;

$_->ask(total('first')) for @sessions;
kill_server($of_api);
for my $when ('at first', 'later')
{
	like($sessions[$_]->ask($cases[$_][1]), $cases[$_][2], "$when, $cases[$_][0]") for 0 .. $#cases;
}
is(sql(q{SELECT maintained_at IS NOT NULL FROM profiles_member_2.upkeep}), 't', 'the next member is maintained');
is($server->ask("${push}web", 'b 1'), '200 ', "another service's push is stored");
like($server->ask("${push}api", $_), qr/^503 /, 'its own is to be tried again') for 'b 1', 'b 1', 'c 1';
$of_api->start;
ok(wait_for(sub { $server->metric('queue_length') == 0 }), 'the queue empties when the worker is back');
is($server->ask("${push}api", 'b 1'), '200 ', 'an agent retries');
is(sql(q{SELECT pprof_to_folded(pprof_query('process_cpu{service_name="api"}'))}), "b 1\nc 1\n", 'each push counts once');
$server->stop;

my $postmaster = (split /\n/, slurp_file($of_api->data_dir . '/postmaster.pid'))[0];
kill 'STOP', $postmaster;
my $answer = Session->new($coordinator)->ask("SET statement_timeout = '20s'; $empty");
kill 'CONT', $postmaster;
is($answer, 0, 'a query in vain does not wait long for a worker that is silent');

# Under traffic

my $traffic = Traffic->new->start($coordinator);
for my $victim ($of_api, $coordinator, $of_web)
{
	restart($victim);
	is_deeply([ grep { /WRONG|^push:.* 4\d\d / } $traffic->faults ], [], 'no answer is wrong, and no push refused, when the ' . $victim->name . ' dies');
}
$traffic->stop;
recover();
is($traffic->audit($coordinator), '', 'all that was acknowledged is there, once');

done_testing();
