# pgpprof serve: who may push and read, with and without logins.
use strict;
use warnings;
use ClientTest qw(client start_listener);
use IO::Socket::INET;
use MIME::Base64 qw(encode_base64);
use PostgreSQL::Test::Cluster;
use PostgreSQL::Test::Utils;
use PprofTest qw(start_node write_file run);
use ServerTest qw(start_server);
use Test::More;

my $node = start_node('access');
local @ENV{qw(PGHOST PGPORT PGDATABASE no_proxy)} = ($node->host, $node->port, 'postgres', '*');

sub sql { my ($query) = @_; return $node->safe_psql('postgres', $query); }
sub as { my ($login) = @_; return (Authorization => 'Basic ' . encode_base64($login, '')); }

sql(<<'END');
SELECT pprof_create_store();
CREATE ROLE agent LOGIN PASSWORD 'secret:1';
CREATE ROLE team_a LOGIN PASSWORD 'secret-2';
CREATE ROLE trusted LOGIN PASSWORD 'secret-3';
SELECT pprof_grant('agent', 'write'), pprof_grant('team_a', 'read'), pprof_grant('trusted', 'read');
ALTER TABLE profiles.series ENABLE ROW LEVEL SECURITY;
CREATE POLICY own ON profiles.series TO team_a USING (labels ->> 'service_name' = 'a');
CREATE POLICY anything ON profiles.series FOR INSERT TO agent WITH CHECK (labels ->> 'service_name' <> 'c');
END
my $owner = sql('SELECT current_user');
unlink $node->data_dir . '/pg_hba.conf';
$node->append_conf('pg_hba.conf', qq{local all "$owner",trusted trust\nlocal all all scram-sha-256});
$node->restart;

my $services = '{"name": "service_name"}';
my $ingest = '/ingest?from=' . (time - 60) . '&name=';

# Without logins, only this machine's own programs and the server's own page are let in.
my $server = start_server();
for my $case (
	[ 200, Host => '127.0.0.1:4040', Origin => 'http://127.0.0.1:4040' ],
	[ 200, Host => '[::1]:4040' ],
	[ 200, Origin => 'https://proxy.example', 'Sec-Fetch-Site' => 'same-origin' ],
	[ 403, Host => 'rebound.example:4040', Origin => 'http://rebound.example:4040', 'Sec-Fetch-Site' => 'same-origin' ],
	[ 403, Host => '127.0.0.1.example' ],
	[ 403, Origin => 'http://other.example' ],
	[ 403, Origin => 'http://localhost:8080' ],
	[ 403, Origin => 'null' ],
	[ 403, 'Sec-Fetch-Site' => 'same-site' ],
	[ 403, 'Sec-Fetch-Site' => 'cross-site' ]
  )
{
	my ($status, @headers) = @$case;
	like($server->call('LabelValues', $services, @headers), qr/^$status /, "$status for @headers");
}
like($server->ask('/', undef, 'Sec-Fetch-Site' => 'cross-site'), qr/^200 <!doctype/, 'another site may link to the page');
like($server->ask('/api/services', undef, 'Sec-Fetch-Site' => 'cross-site'), qr/^403 /, 'but not ask for its figures');
like($server->ask("${ingest}forged", 'a 1', Origin => 'http://other.example'), qr/^403 permission_denied/, 'another site cannot push');
is($server->stop, 0, 'it stops cleanly') or diag $server->messages;

$server = start_server('--allow-anyone');
like($server->call('LabelValues', $services, Host => 'profiles.example'), qr/^200 /, '--allow-anyone takes any Host');
$server->stop;

# This is refused before the socket listens.
like(client(qw(serve --listen 0.0.0.0:0)), qr/^2 .*not loopback, so it needs --auth/, 'it does not listen beyond loopback unguarded');

# With logins.  Neither the connection string's role nor the environment's password stands in for a guest's.
$server = do { local $ENV{PGPASSWORD} = 'secret-2'; start_server('--auth', '--dbname', "dbname=postgres user=$owner") };
my ($answer, $head) = $server->answer_of($server->send_request("${ingest}a", 'main 1'));
like("$answer$head", qr/^401 unauthenticated.*^WWW-Authenticate: Basic/ms, 'a request needs credentials');
like($server->call('LabelValues', $services, as($_)), qr/^401 unauthenticated/, "$_ is refused")
  for 'team_a:secret-wrong', 'nobody:secret-2', 'team_a:', ':secret-2', 'team_a', "x user=$owner:y";
like($server->call('LabelValues', $services, as($_)), qr/^401 .*without checking its password/, "so is $_, whom PostgreSQL trusts")
  for 'trusted:secret-3', "$owner:anything";

is($server->ask("$ingest$_", 'main 1', as('agent:secret:1')), '200 ', "a writer pushes $_") for qw(a b);
like($server->ask("${ingest}c", 'main 1', as('agent:secret:1')), qr/^403 permission_denied: .*policy/, 'within its policy');
like($server->call('LabelValues', $services, as('agent:secret:1')), qr/^403 permission_denied/, 'and cannot read');
like($server->ask("${ingest}a", 'main 2', as('team_a:secret-2')), qr/^403 permission_denied/, 'a reader cannot push');
is($server->call('LabelValues', $services, as('team_a:secret-2'), Host => 'profiles.example'), '200 {"names":["a"]}', 'and sees only its own series');
like($server->call('LabelValues', $services, as('team_a:secret-3')), qr/^401 /, 'its open connection serves nobody else');
like($server->call('LabelValues', $services, as('team_a:secret-2'), Origin => 'http://other.example'), qr/^403 /, 'nor another site');
like($server->ask($_), qr/^200 /, "$_ needs no login") for qw(/ready /metrics);

$node->stop;
my @waiting = map { $server->send_request("${ingest}queued", "main $_->[0]", as($_->[1])) } [ 1, 'agent:secret:1' ], [ 2, 'agent:secret-guess' ];
like(scalar $server->answer_of($_), qr/^503 unavailable/, 'an absent database refuses no login') for @waiting;
is($server->metric('queue_length'), 1, 'but only a known one has its push queued');
$node->start;
ok($node->poll_query_until('postgres', q{SELECT writer FROM profiles.sources WHERE labels ->> 'service_name' = 'queued'}, 'agent'), 'which is stored as that role');
sql(q{ALTER ROLE agent PASSWORD 'secret-new'; SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE usename = 'agent'});
like($server->ask("${ingest}a", 'main 3', as('agent:secret:1')), qr/^401 /, 'a password that has changed is no outage');
is($server->metric('queue_length'), 0, 'so its push is not queued for ever');
is($server->stop, 0, 'it stops cleanly') or diag $server->messages;
unlike($server->messages, qr/secret|Basic \S+=/, 'no secret is logged');

my $silent = IO::Socket::INET->new(LocalAddr => '127.0.0.1', Listen => 5);
$server = start_server('--auth', '--dbname', "host=127.0.0.1,$ENV{PGHOST} port=@{[ $silent->sockport ]},$ENV{PGPORT} connect_timeout=2");
like($server->call('LabelValues', $services, as('team_a:secret-wrong')), qr/^401 /, 'a login is checked beyond a host that is silent');
$server->stop;

my $port = PostgreSQL::Test::Cluster::get_free_port();
my $users = write_file('users', qq{"team_a" "secret-2"\n"$owner" "x"\n});
local $ENV{PATH} = "$ENV{PATH}:/usr/sbin";
start_listener($port, 'pgbouncer', write_file('pgbouncer.ini', <<"END"));
[databases]
own = host=$ENV{PGHOST} port=$ENV{PGPORT} dbname=postgres
forced = host=$ENV{PGHOST} port=$ENV{PGPORT} dbname=postgres user=$owner
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = $port
unix_socket_dir =
auth_type = scram-sha-256
auth_file = $users
pool_mode = transaction
END
for my $case ([ own => '200 \{"names":\["a"\]\}' ], [ forced => '401 .*connected as another role' ])
{
	$server = start_server('--auth', '--dbname', "host=127.0.0.1 port=$port dbname=$case->[0]");
	like($server->call('LabelValues', $services, as('team_a:secret-2')), qr/^$case->[1]/, "PgBouncer with the $case->[0] role");
	is($server->stop, 0, 'it stops cleanly') or diag $server->messages;
}

my ($certificate, $key) = map { write_file($_, '') } qw(cert.pem key.pem);
run(qw(openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost -addext subjectAltName=IP:127.0.0.1),
	'-keyout', $key, '-out', $certificate);
$server = start_server('--auth', '--timeout=1s', '--tls-cert', $certificate, '--tls-key', $key);
my @curl = (qw(curl -q -sS -u team_a:secret-2 --cacert), $certificate, "https://127.0.0.1:$server->{port}/querier.v1.QuerierService/LabelValues", '--json', $services);
is((run(@curl))[1], '{"names":["a"]}', 'it speaks TLS');
like((run(@curl, '-H', 'Content-Length: 100'))[1], qr/deadline_exceeded/, 'and tells a slow client why');
is($server->ask('/ready'), '0 ', 'but no plain HTTP');
is($server->stop, 0, 'it stops cleanly') or diag $server->messages;
like(client(qw(serve --listen 127.0.0.1:0 --tls-cert), $key, '--tls-key', $key), qr/^1 .*a pair of PEM files/s, 'a bad certificate is an error');

done_testing();
