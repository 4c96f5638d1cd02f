# serve and scrape: a failure that may pass loses nothing, and one service cannot crowd out another, even if its worker is down.
use strict;
use warnings;
use ClientTest qw(client wait_for start_program stop_program);
use IO::Socket::INET;
use POSIX ();
use PostgreSQL::Test::Utils;
use PprofTest qw(start_node write_file);
use ServerTest qw(start_server start_listening field);
use Test::More;

my $node = start_node('sharing');
local @ENV{qw(PGHOST PGPORT PGDATABASE no_proxy)} = ($node->host, $node->port, 'postgres', '*');

sub sql { my ($query) = @_; return $node->safe_psql('postgres', $query); }
sub sleepers { return sql(q{SELECT count(*) FROM pg_stat_activity WHERE wait_event = 'PgSleep'}); }

sub stacks_of
{
	my ($service) = @_;
	return sql(qq{SELECT pprof_to_folded(pprof_query('{service_name="$service"}'))});
}

# This comes before the extension's function.  While a service is in "faults", its pushes fail so, or wait for NULL.
sql(<<'END');
SELECT pprof_create_store();
CREATE SCHEMA AUTHORIZATION CURRENT_USER;
CREATE TABLE faults (name text, code text);
CREATE FUNCTION pprof_pyroscope_ingest(parameters jsonb, bytea, bytea, bytea, text, timestamptz, name) RETURNS bigint
LANGUAGE plpgsql AS $$
DECLARE
    fault text := (SELECT code FROM faults WHERE name = parameters ->> 'name');
BEGIN
    IF fault IS NOT NULL THEN RAISE USING ERRCODE = fault; END IF;
    WHILE EXISTS (SELECT FROM faults WHERE name = parameters ->> 'name') LOOP PERFORM pg_sleep(0.1); END LOOP;
    RETURN public.pprof_pyroscope_ingest($1, $2, $3, $4, $5, $6, $7);
END $$;
CREATE OR REPLACE FUNCTION _pprof.querier_stats(store name) RETURNS jsonb
LANGUAGE plpgsql AS 'BEGIN RAISE data_corrupted; END';
END

my $start = time - 3600;
my $ingest = "/ingest?sampleRate=1000000000&from=$start&name=";

# A timeout for everyone, and a lock that outlasts several tries
my $hasty = do { local $ENV{PGOPTIONS} = '-c statement_timeout=500ms'; start_server() };
my $locker = start_program([ qw(psql -Xq -c), 'LOCK profiles.snapshots; SELECT pg_sleep(3600)' ], '>&', \my $unused);
wait_for(\&sleepers);
like($hasty->ask("${ingest}locked", 'a 1'), qr/^503 .*statement timeout/, 'a push that times out is not refused');

# Meanwhile, the other failures that may pass
my $server = start_server(qw(--max-size 1kB --queue-size 60kB));
my @codes = qw(40001 40P01 53000 53100 53200 53300 53400 55006 55P03 57014 57P03 25006 58030);
sql("INSERT INTO faults SELECT code, code FROM unnest('{" . join(',', @codes) . "}'::text[]) AS code");
my %pushes = map { $_ => $server->send_request("$ingest$_", 'a 1') } @codes;
like(scalar $server->answer_of($pushes{$_}), qr/^503 /, "$_ may pass") for @codes;

ok(wait_for(sub { (() = slurp_file($node->logfile) =~ /ERROR: .*statement timeout/g) >= 5 }), 'the first is tried again and again');
sql(q{SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE wait_event = 'PgSleep'; DELETE FROM faults});
stop_program($locker);
ok(wait_for(sub { $hasty->metric('queue_length') + $server->metric('queue_length') == 0 }), 'they pass');
is(sql(q{SELECT service_name, total FROM profiles.profile_list ORDER BY service_name COLLATE "C"}),
	join("\n", map { "$_|1" } sort @codes, 'locked'), 'and all are stored, once');
$hasty->stop;

like($server->call('GetProfileStats', '{}'), qr/^500 internal/, 'a query that meets damage is not to be retried');

# Stalled uploads that have the whole budget
my @stalled = map { $server->send_request("${ingest}stalled", 'a' x 1020 . " $_", 'Content-Length' => 1023) } 1 .. 8;
is($server->ask("${ingest}beside$_", 'a' x 1000 . ' 1'), '200 ', 'stalled uploads keep no push out') for 1 .. 3;
print {$_} "\n" for @stalled;
like(join(' ', sort map { substr $server->answer_of($_), 0, 3 } @stalled), qr/^200 .*503$/, 'one of them gives way instead');

# Slow pushes, each of which is an eighth of the budget
sql(q{INSERT INTO faults VALUES ('slow', NULL)});
my @slow = map { $server->send_request("${ingest}slow", chr(ord('a') + $_) x 1020 . ' 1', 'X-Forwarded-For' => "10.0.0.$_") } 1 .. 8;
ok(wait_for(sub { sleepers() >= 4 }), 'a service may have all of --connections');
ok(wait_for(sub { $server->metric('queue_length') >= 4 }), 'half of its pushes go to the queue');
is($server->ask("${ingest}quick", 'a' x 1000 . ' 1'), '200 ', 'so another has room, and a connection');
is(sleepers(), 4, 'which the slow one leaves free');
sql('DELETE FROM faults');
$server->answer_of($_) for @slow;
ok(wait_for(sub { $server->metric('queue_length') == 0 }), 'it catches up');
is(scalar(() = stacks_of('slow') =~ /\n/g), 8, 'with nothing lost');

sql(q{INSERT INTO faults SELECT 'slow' || generate_series(1, 5)});
@slow = map { $server->send_request("${ingest}slow$_", 'a 1', 'X-Forwarded-For' => '10.0.0.1') } 1 .. 5;
wait_for(sub { sleepers() >= 4 });
is($server->ask("${ingest}quick", 'b 1'), '200 ', 'an address with several slow services leaves one free too');
sql('DELETE FROM faults');
$server->answer_of($_) for @slow;
wait_for(sub { $server->metric('queue_length') == 0 });

# The queue has room for fourteen.
for my $case ([ 'one service', sub { ('flood', "10.0.1.$_[0]") } ], [ 'one address', sub { ("flood$_[0]", '10.0.1.1') } ])
{
	my ($name, $flooder) = @$case;
	my $quiet = $name =~ s/one /quiet_/r;
	my $dropped = $server->metric('queue_dropped_total');

	sql(qq{INSERT INTO faults SELECT unnest('{$quiet,flood}'::text[] || array_agg('flood' || i)), '57014' FROM generate_series(1, 20) AS i});
	$server->ask("$ingest$quiet", "$_ 1") for qw(a b);
	for my $i (1 .. 20)
	{
		my ($service, $address) = $flooder->($i);
		$server->ask("$ingest$service", "f$i 1", 'X-Forwarded-For' => $address);
	}
	is($server->metric('queue_dropped_total') - $dropped, 8, "$name floods the queue");
	sql('DELETE FROM faults');
	wait_for(sub { $server->metric('queue_length') == 0 });
	is(stacks_of($quiet), "a 1\nb 1\n", 'and only its own pushes give way');
}
is($server->stop, 0, 'it stops cleanly') or diag $server->messages;

# The scraper's queue, while its store is missing.  The targets are paths of one server.
my $listener = IO::Socket::INET->new(Listen => 5, LocalAddr => '127.0.0.1');
my $target = '127.0.0.1:' . $listener->sockport;

sub answer_scrapes
{
	alarm $PostgreSQL::Test::Utils::timeout_default;
	while (my $client = $listener->accept)
	{
		my $head = do { local $/ = "\r\n\r\n"; <$client> };
		print {$client} "HTTP/1.0 200 OK\r\n\r\n", 'a' x (($head // '') =~ m{/large/} ? 3000 : 10), ' 1';
	}
	return POSIX::_exit(0);
}
my $answerer = fork || answer_scrapes();
my $scraper = start_listening(qw(scrape --allow-folded --store absent --interval 1s --queue-size 8kB), '--types=heap,goroutine', "$target/small", "$target/large");
ok(wait_for(sub { $scraper->messages =~ /large.*queue is full/ }), 'a target floods the queue of the scraper');
unlike($scraper->messages, qr/small.*queue is full/, 'and only its own profiles give way');
$scraper->{program}->signal('KILL');
$scraper->stop;

# A worker of Citus is down.  Writes for the services in "outages" fail as it would have them, or hang for NULL.
sql(<<'END');
SET search_path = public;
CREATE TABLE outages (service text, code text);
CREATE FUNCTION reach_worker(name text) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    fault text := (SELECT code FROM public.outages WHERE service = name);
BEGIN
    IF fault = '01000' THEN
        RAISE WARNING 'failed to commit transaction on w2:5432';
    ELSIF fault IS NOT NULL THEN
        EXECUTE format(E'DO $do$ BEGIN RAISE SQLSTATE %L USING MESSAGE = %L; END $do$ -- while executing command on w2:5432\n',
                       fault, 'gone after ' || coalesce(current_setting('citus.node_connection_timeout', true), '?'));
    END IF;
    WHILE EXISTS (SELECT FROM public.outages WHERE service = name AND code IS NULL) LOOP PERFORM pg_sleep(0.05); END LOOP;
END $$;
CREATE FUNCTION write_to_worker() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    PERFORM public.reach_worker(labels ->> 'service_name') FROM profiles.series WHERE id = NEW.series_id;
    RETURN NEW;
END $$;
CREATE TRIGGER worker BEFORE INSERT ON profiles.raw_unpacked FOR EACH ROW EXECUTE FUNCTION write_to_worker();
CREATE OR REPLACE FUNCTION _pprof.querier_stats(store name) RETURNS jsonb
LANGUAGE sql AS $$ SELECT public.reach_worker('queried'); SELECT '{}'::jsonb $$;
END

sub count_of { return sql("SELECT count(*) FROM profiles.profile_list WHERE service_name = '$_[0]'"); }
sub failures { return scalar(() = slurp_file($node->logfile) =~ /ERROR: +gone after/g); }

sub await_failures
{
	my ($more) = @_;
	my $goal = failures() + $more;

	return wait_for(sub { failures() >= $goal });
}

sub otlp
{
	my ($address, @services) = @_;
	my $resources = join ',', map { <<"END" } @services;
{"resource": {"attributes": [{"key": "service.name", "value": {"stringValue": "$_"}}]},
 "scopeProfiles": [{"profiles": [{"sampleType": {"typeStrindex": 1, "unitStrindex": 2}, "timeUnixNano": "${start}000000000",
                                  "samples": [{"values": [1]}]}]}]}
END
	return $server->ask(
		'/v1development/profiles',
		qq({"resourceProfiles": [$resources], "dictionary": {"stringTable": ["", "samples", "count"], "stackTable": [{}]}}),
		'Content-Type' => 'application/json', 'X-Forwarded-For' => $address);
}

$server = do { local $ENV{PGOPTIONS} = '-c citus.node_connection_timeout=30s'; start_server() };
for my $code (qw(08006 57P01 57P03 XX000))
{
	sql("INSERT INTO outages VALUES ('on_$code', '$code'); DELETE FROM outages WHERE service = 'queried';"
		  . "INSERT INTO outages VALUES ('queried', '$code')");
	is($_, '503 unavailable: gone after 2s (on w2:5432)', "$code names the worker, for which it does not wait long")
	  for $server->call('GetProfileStats', '{}'), $server->ask("${ingest}on_$code", 'a 1');
}
like($server->ask("${ingest}on_57P03", 'b 1'), qr/^503 .*wait for a worker/, "the service's next push goes straight to the queue");
like(otlp("10.0.2.$_", "mixed$_", 'on_08006'), qr/^503 .*w2:5432/, 'an OTLP request fails as a whole') for 1, 2;
is(otlp('10.0.2.1', 'unmixed'), '200 {}', 'but not the next from its address');

my $file = sql(qq{SELECT encode(pprof_to_bytea(pprof_from_folded('a 1')), 'hex')});
my $batch = join '', map {
	field(1, field(1, field(1, '__name__') . field(2, 'process_cpu')) . field(1, field(1, 'service_name') . field(2, $_))
		  . field(2, field(1, pack 'H*', $file)))
} qw(on_57P01 batched);
like($server->ask('/push.v1.PusherService/Push', $batch, 'Content-Type' => 'application/proto'), qr/^503 /, 'a Push fails');
is(count_of('batched'), 1, 'but its other services are stored');

ok(await_failures(20), 'they are tried again and again');
sql(q{UPDATE outages SET code = NULL WHERE code <> 'XX000'});
wait_for(\&sleepers);
like($server->ask("${ingest}on_$_", 'c 1'), qr/^503 /, 'while the worker hangs, its pushes do not') for qw(08006 57P01 57P03);
like(otlp('10.0.2.2', 'on_08006', 'late'), qr/^503 /, 'nor do those of an address that met it');
is(sleepers(), 1, 'they hold one connection in all');
is($server->ask("${ingest}elsewhere", 'a 1') . $server->ask('/ready'), "200 200 ready\n", 'and the others carry on');
sql('DELETE FROM outages');
ok(wait_for(sub { $server->metric('queue_length') == 0 }), 'the worker is back');
is(join('', map { count_of($_) } qw(on_57P03 on_XX000 mixed1 mixed2 late)), '31111', 'and all is stored, once');
is(sql(q{SELECT string_agg(left(pprof_to_folded(profile), 1), '' ORDER BY snapshot_id)
         FROM profiles.raw JOIN profiles.series ON id = series_id WHERE labels ->> 'service_name' = 'on_57P03'}),
	'abc', 'in order');

sql(q{INSERT INTO outages VALUES ('unconfirmed', '01000')});
like($server->ask("${ingest}unconfirmed", 'a 1'), qr/^503 .*failed to commit/, 'a commit that the worker did not confirm is not acknowledged');
sql('DELETE FROM outages');
is($server->stop, 0, 'it stops cleanly') or diag $server->messages;
is(stacks_of('unconfirmed'), "a 1\n", 'and its retry doubles nothing');

sql(q{INSERT INTO outages VALUES ('far', '08006'), ('farther', '57P01')});
like(
	client(qw(load --label service_name=far), map { write_file("$_.folded", "$_ 1") } qw(a b)),
	qr/^1 .*a\.folded: .*w2:5432.*\n.*b\.folded: .*w2:5432.*\n.*A worker is down.*\n.* 2 failed/,
	'load names the worker, and goes on'
);

my $targets = write_file('targets', join '', map { "$target/$_ service_name=" . s/\d//r . " n=$_\n" } qw(far1 far2 farther near));
$scraper = start_listening(qw(scrape --no-maintain --allow-folded --interval 1s --types goroutine --connections 2 --targets), $targets);
ok(await_failures(7), 'the scraper tries again and again');
sql('UPDATE outages SET code = NULL');
wait_for(\&sleepers);
my $near = count_of('near');
ok(wait_for(sub { count_of('near') >= $near + 2 }), 'while the worker hangs, it stores the other services');
is(sleepers(), 1, 'and leaves the worker one connection');
sql('DELETE FROM outages');
is($scraper->stop, 0, 'and in the end the rest');
unlike($scraper->messages, qr/dropped/, 'with none dropped');
cmp_ok(count_of('farther'), '>=', $near + 1, 'not even the first');

kill 'KILL', $answerer;
waitpid $answerer, 0;

done_testing();
