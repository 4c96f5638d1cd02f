# pgpprof serve when the database stalls or dies, when its clients leave, and when it is itself ended.
use strict;
use warnings;
use ClientTest qw(wait_for);
use POSIX ();
use PostgreSQL::Test::Cluster;
use PostgreSQL::Test::Utils;
use PprofTest qw(start_node kill_server write_file);
use ServerTest qw(start_server);
use Test::More;
use Time::HiRes ();

my $node = start_node('outages', 'fsync = on');
local @ENV{qw(PGHOST PGPORT PGDATABASE)} = ($node->host, $node->port, 'postgres');

sub sql { my ($query) = @_; return $node->safe_psql('postgres', $query); }

sub stacks_of
{
	my ($service) = @_;
	return sql(qq{SELECT pprof_to_folded(pprof_query('{service_name="$service"}'))});
}

sub until_waiting
{
	my ($count) = @_;
	return $node->poll_query_until('postgres', q{SELECT count(*) FROM pg_stat_activity WHERE wait_event = 'PgSleep'}, $count);
}

# These stand in for the extension's functions, and wait while the table "gate" is empty.
sql(<<'END');
SELECT pprof_create_store();
CREATE SCHEMA AUTHORIZATION CURRENT_USER;
CREATE TABLE gate (open boolean);
CREATE FUNCTION pass_gate() RETURNS void LANGUAGE plpgsql
AS $$ BEGIN WHILE NOT EXISTS (TABLE gate) LOOP PERFORM pg_sleep(0.5); END LOOP; END $$;
ALTER FUNCTION _pprof.querier_reply RENAME TO ungated_reply;
CREATE FUNCTION _pprof.querier_reply(text, jsonb, name, boolean) RETURNS _pprof.reply
LANGUAGE sql AS $$ SELECT pass_gate(); SELECT _pprof.ungated_reply($1, $2, $3, $4) $$;
CREATE FUNCTION pprof_pyroscope_ingest(parameters jsonb, bytea, bytea, bytea, text, timestamptz, name) RETURNS bigint
LANGUAGE sql AS $$ SELECT pass_gate() WHERE $1 ->> 'name' = 'gated'; SELECT public.pprof_pyroscope_ingest($1, $2, $3, $4, $5, $6, $7) $$;
END

my $start = time - 3600;
my $ingest = "/ingest?sampleRate=1000000000&from=$start&name=";
my @query = ('/querier.v1.QuerierService/ProfileTypes', '{}', 'Content-Type' => 'application/json');
my $server = start_server(qw(--connections 2 --queue-size 17kB));

my @queries = map { $server->send_request(@query) } 1 .. 3;
ok(until_waiting(2), 'slow queries take all of their connections');
is($server->ask("${ingest}beside", 'a 1'), '200 ', 'and hold up no push');
is($server->ask('/ready'), "200 ready\n", 'nor /ready');
close $_ for @queries;
ok(until_waiting(0), 'a query ends when its client leaves');
like($server->ask(@query, 'Connect-Timeout-Ms' => 200), qr/^504 deadline_exceeded/, "or at its client's deadline");
ok(until_waiting(0), 'also in the database');

# The queue has room for four.  Each comes twice, so the one that is being tried has a repeat too.
$node->stop('immediate');
my @small = (map({ [ "${ingest}queued", $_ ] } 'a 1', 'b 1', 'no count'), [ '/ingest?name=untimed', 'a 1' ]);
my @pushes = map { $server->send_request(@$_) } @small, @small, [ "${ingest}huge", "a 1\n" x 5000 ];
like(scalar $server->answer_of($_), qr/^503 unavailable/, 'without the database, a push is to be retried') for @pushes;
is($server->metric('queue_dropped_total'), 1, 'a repeat takes no room in the queue');
like($server->ask(@query), qr/^503 unavailable/, 'a query is to be retried too');
like($server->ask('/ready'), qr/^503 /, 'and it is not ready');
my $patient = $server->send_request("${ingest}patient", 'a 1');
$node->start;
is(scalar $server->answer_of($patient), '200 ', 'a push waits out a short absence');
ok(wait_for(sub { $server->metric('queue_length') == 0 }), 'the queue empties');
is($server->ask("${ingest}queued", 'a 1'), '200 ', 'an agent retries');
is(stacks_of('queued'), "a 1\nb 1\n", 'what was queued is stored, and counts once');
is(stacks_of('untimed'), '', 'a profile without a time is left to its retry');
like($server->messages, qr/dropped a queued push: .*queue is full.*dropped a queued push: .*line 1/s, 'what is dropped is logged');

my $last = $server->send_request("${ingest}gated", 'a 1', Connection => 'keep-alive');
until_waiting(1);
$server->{program}->signal('TERM');
ok(wait_for(sub { $server->ask('/ready') eq '0 ' }), 'SIGTERM ends the listening');
sql('INSERT INTO gate VALUES (true)');
is(scalar $server->answer_of($last), '200 ', 'but not a push that is under way');
is($server->stop, 0, 'it stops cleanly') or diag $server->messages;

# Under load.  Each profile is a stack of its own.  Half of the pushers retry, as Java does, and half never do, as Go.
my $port = PostgreSQL::Test::Cluster::get_free_port();
my $acknowledged = write_file('acknowledged', '');
my $end = "$acknowledged.end";

sub push_until_end
{
	my ($pusher) = @_;

	for (my $i = 0; !-e $end;)
	{
		my $is_stored = $server->ask("/ingest?sampleRate=1000000000&name=load&from=@{[ $start + $i ]}", "p$pusher-$i 1") eq '200 ';

		append_to_file($acknowledged, "p$pusher-$i\n") if $is_stored;
		$i++ if $is_stored || $pusher % 2;
		Time::HiRes::sleep(0.05) if !$is_stored;
	}
	return POSIX::_exit(0);
}

sub await_progress
{
	my $size = -s $acknowledged;
	return wait_for(sub { -s $acknowledged > $size + 300 }) || die 'nothing is acknowledged';
}

$server = start_server("--listen=127.0.0.1:$port");
my @pushers = map { fork || push_until_end($_) } 1 .. 8;
for (1 .. 2)
{
	await_progress();
	kill_server($node);
	$node->start;
	await_progress();
	$server->{program}->signal('KILL');
	$server->stop;
	$server = start_server("--listen=127.0.0.1:$port");
}
await_progress();
append_to_file($end, '');
waitpid $_, 0 for @pushers;
is($server->stop, 0, 'it stops cleanly') or diag $server->messages;

my %stored = split ' ', stacks_of('load');
is(join(' ', grep { !$stored{$_} } split ' ', slurp_file($acknowledged)), '', 'killing either loses nothing that was acknowledged');
is(join(' ', grep { $stored{$_} != 1 } keys %stored), '', 'and doubles nothing');

done_testing();
