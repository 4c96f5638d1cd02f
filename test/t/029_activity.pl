# pgpprof scrape on a PostgreSQL server.  Its sessions wait for a lock, so every sample is the same at any speed.
use strict;
use warnings;
use IO::Socket::INET;
use PostgreSQL::Test::Cluster;
use PostgreSQL::Test::Utils;
use ClientTest qw(client wait_for start_program stop_program);
use PprofTest qw(start_node);
use Session;
use Test::More;

my $store = start_node('store');
$store->safe_psql('postgres',
	'SELECT pprof_create_store(); CREATE VIEW stored AS SELECT labels, at, profile FROM profiles.raw JOIN profiles.series ON id = series_id');
local @ENV{qw(PGHOST PGPORT PGDATABASE)} = ($store->host, $store->port, 'postgres');

# A session that looks for a deadlock stops waiting meanwhile.
my $node = start_node('monitored', "listen_addresses = '127.0.0.1'", 'shared_preload_libraries = pg_stat_statements', 'deadlock_timeout = 1h');
my $address = '127.0.0.1:' . $node->port;
my $url = "postgresql://watcher:secret%40word\@$address/postgres";
my $parallel = $node->pg_version >= 16 ? 'debug_parallel_query' : 'force_parallel_mode';

unlink $node->data_dir . '/pg_hba.conf';
$node->append_conf('pg_hba.conf', "local all all trust\nhost all all 127.0.0.1/32 scram-sha-256");
$node->reload;
$node->safe_psql(
	'postgres', <<~'END');
	DROP EXTENSION pprof;
	CREATE SCHEMA "Odd one";
	CREATE EXTENSION pg_stat_statements SCHEMA "Odd one";
	CREATE ROLE watcher LOGIN PASSWORD 'secret@word' IN ROLE pg_monitor;
	CREATE ROLE stranger LOGIN PASSWORD 'secret';
	CREATE ROLE ann LOGIN SUPERUSER;
	GRANT USAGE ON SCHEMA "Odd one" TO watcher;
	CREATE TABLE locked (n int);
	CREATE FUNCTION wait(bigint) RETURNS void PARALLEL SAFE LANGUAGE plpgsql AS 'BEGIN PERFORM pg_advisory_xact_lock_shared($1); END';
	CREATE DATABASE latin ENCODING LATIN1 TEMPLATE template0;
	END

sub sql { my ($query) = @_; return $store->safe_psql('postgres', $query); }

sub psql_command
{
	my ($application, $database, @statements) = @_;
	return [ qw(psql -Xq -o /dev/null -d), $node->connstr($database) . " user=ann application_name=$application client_encoding=UTF8",
		map { ('-c', $_) } @statements ];
}

sub scrape_once
{
	my ($run, $target) = @_;
	return client(qw(scrape --once --no-maintain --interval 1s --label), "run=$run", $target);
}

# A session's stacks, whether each has a query id, and for how many processes it stands.
sub stacks
{
	my ($run, $application) = @_;
	return sql(<<~"END");
		SELECT array_to_string(stack, ' > '), s.labels ? 'query_id', round(sum(value) / extract(epoch FROM min(pprof_duration(profile))) / 1e9, 3)
		FROM stored, pprof_samples(profile) AS s
		WHERE stored.labels ->> 'run' = '$run' AND (stored.labels || s.labels) @> '{"application": "$application", "user": "ann"}'
		GROUP BY 1, 2 ORDER BY 1
		END
}

# This one is stored as it was sent, since it resets pg_stat_statements between its parsing and its end.
my $literals = <<~'END';
	SELECT /* secret /* nested */ secret */ wait(LOCK), CASE WHEN RESET THEN "Odd one".pg_stat_statements_reset() IS NOT NULL END, -- secret
	    'it''s secret', E'\' secret', $$secret$$, $a$ $$ secret $a$, U&'secret', x'5ec2e7', 7357.7357e+7357, NULL AS "a'b"
	END
my $accented = "SELECT pg_sleep(LOCK), 'secret\xc3\xa9' AS caf\xc3\xa9";
my $known = "SELECT wait(LOCK), 'secret'";

IPC::Run::run(psql_command('first', 'postgres', $literals =~ s/LOCK/0/r =~ s/RESET/true/r, $known =~ s/LOCK/0/r)) or die;
IPC::Run::run(psql_command('first', 'latin', $accented =~ s/LOCK/0/r)) or die;
like($node->safe_psql('postgres', 'SELECT query FROM "Odd one".pg_stat_statements'), qr/it''s secret/, 'pg_stat_statements has literals');

my $holder = Session->new($node);
$holder->ask('SET application_name = holder; BEGIN; SELECT pg_advisory_lock(1); LOCK locked');

my $waits = 'Lock:advisory';
my @cases = (
	[ known => [ $known =~ s/LOCK/1/r ], "postgres > SELECT wait(\$1), \$2 > $waits|t|2.000" ],
	[ known => [ $known =~ s/LOCK/1/r ] ],
	[   literals => [ $literals =~ s/LOCK/1/r =~ s/RESET/false/r ],
		'postgres > SELECT wait(?), CASE WHEN ? THEN "Odd one".pg_stat_statements_reset() IS NOT NULL END, '
		  . qq{?, ?, ?, ?, U&?, ?, ?+?, ? AS "a'b" > $waits|t|1.000}
	],
	[ latin => [ $accented =~ s/LOCK/1000000/r ], "latin > SELECT pg_sleep(\$1), \$2 AS caf\xc3\xa9 > Timeout:PgSleep|t|1.000" ],
	[ unended => ["SELECT wait(1), 'secret', 7357"], "postgres > query ID > $waits|t|1.000" ],
	[ block => [q{/* secret */ DO $$BEGIN PERFORM wait(1), 'secret'; END$$}], "postgres > DO > $waits|f|1.000" ],
	[ alter => ["ALTER TABLE locked ALTER n SET DEFAULT 7357"], 'postgres > ALTER TABLE > Lock:relation|f|1.000' ],
	[ explain => ["EXPLAIN ANALYZE SELECT wait(1), 'secret'"], "postgres > EXPLAIN > $waits|f|1.000" ],
	[ into => ["SELECT wait(1)::text, 'secret' AS s INTO TEMP t"], "postgres > SELECT > $waits|f|1.000" ],
	[ several => ["SELECT 1; COPY (SELECT wait(1), 'secret') TO STDOUT"], "postgres > (several statements) > $waits|f|1.000" ],
	[ among => [ 'BEGIN; ' . $known =~ s/LOCK/1/r ], "postgres > SELECT wait(\$1), \$2 > $waits|t|1.000" ],
	[ cut => [ 'SELECT 1' . ' ' x 2000 . "; COPY (SELECT wait(1), 'secret') TO STDOUT" ], "postgres > SELECT > $waits|f|1.000" ],
	[   backslash => [ 'SET standard_conforming_strings = off', 'SET escape_string_warning = off',
			q{SELECT '\''; COPY (SELECT wait(1), 'secret') TO STDOUT --'} ],
		"postgres > SELECT > $waits|f|1.000"
	],
);
my $ignored;
start_program(psql_command($_->[0], $_->[0] eq 'latin' ? 'latin' : 'postgres', @{ $_->[1] }), '2>', \$ignored) for @cases;
start_program(psql_command('parallel', 'postgres', "SET $parallel = on", q{DO $$BEGIN PERFORM wait(1), 'secret'; END$$}), '2>', \$ignored);
$node->poll_query_until('postgres',
	"SELECT count(*) = @{[ @cases + 2 ]} FROM pg_stat_activity WHERE wait_event IN ('advisory', 'relation', 'PgSleep', 'ExecuteGather')")
  or die 'the sessions do not wait';

is(scrape_once('all', $url), '0 ', 'pg_monitor is enough');
is(stacks('all', $_->[0]) =~ s/query -?\d+/query ID/r, $_->[2], "the stack of \"$_->[0]\"") for grep { $_->[2] } @cases;

# The leader may be seen waking up, as well as waiting.
like(stacks('all', 'parallel'), qr/^(?:postgres > DO > \S+\|f\|[\d.]+\n)+postgres > DO > $waits\|f\|1.000$/, "a worker has its leader's statement");
is(sql(q{SELECT pprof_total(pprof_query('wall{application=~"holder|pgpprof"}', '-infinity', 'infinity')) > 0 IS TRUE}),
	'f', 'a session that is idle in a transaction is left out, and so is the sampler');
is( sql(q{SELECT DISTINCT labels ->> 'query_id' FROM pprof_samples(pprof_query('wall{application="known"}', '-infinity', 'infinity'))}),
	$node->safe_psql('postgres', q{SELECT queryid FROM "Odd one".pg_stat_statements WHERE query = 'SELECT wait($1), $2'}),
	'the query id is that of pg_stat_statements');
is(sql(q{SELECT DISTINCT labels ->> 'instance', labels ->> 'service_name' FROM stored}), "$address|postgresql", 'the labels of a server');

like(scrape_once('bare', $url =~ s/postgres$/latin/r), qr/^0 .*will lack their texts\n.*does not have pg_stat_statements/,
	'a database without pg_stat_statements gets a warning');
like(stacks('bare', 'known'), qr/^postgres > query -?\d+ > $waits\|t\|2.000$/, 'and its statements are ids');
is(stacks('bare', 'among'), "postgres > (several statements) > $waits|f|1.000", 'but not those that may be of a utility statement');

$node->safe_psql('latin', 'CREATE EXTENSION pg_stat_statements');
IPC::Run::run(psql_command('first', 'postgres', "SELECT n AS \xe6\x95\xb0 FROM generate_series(1, 1) AS n")) or die;
like(scrape_once('unconverted', $url =~ s/postgres$/latin/r), qr/^0 .*will lack their texts\n.*cannot encode/,
	'so does one that cannot encode the texts');

like(scrape_once('refused', "postgresql://stranger:secret\@$address/postgres"), qr/^1 .*may not see.*\n.*GRANT pg_monitor TO stranger;/,
	'a role without pg_monitor is told so');
{
	local $ENV{PGPASSWORD} = 'secret@word';
	like(scrape_once('refused', "postgresql://watcher\@$address/postgres"), qr/^1 .*no password supplied/, "the store's password is not offered");

	local $ENV{PGPASSFILE} = PostgreSQL::Test::Utils::tempdir . '/passwords';
	append_to_file($ENV{PGPASSFILE}, "$address:*:stranger:secret\n");
	chmod 0600, $ENV{PGPASSFILE};
	like(scrape_once('refused', "postgresql://stranger\@$address/postgres?sslmode=disable"), qr/may not see/, "but the password file's is");
}
for my $login ("watcher:secret\@secret\@$address", "127.0.0.1:1/secret\@$address", '127.0.0.1:secret', "watcher:secret%\@$address",
	"$address/postgres&password=secret")
{
	like(scrape_once('refused', "postgresql://$login/postgres"), qr/\A2 (?!.*secret).*malformed/s, 'a malformed URL is not quoted');
}
is(sql(q{SELECT count(*) FROM stored WHERE labels ->> 'run' = 'refused'}), 0, 'none of those stores anything');

# Beside a server that never answers, through a stall of its own, and through a restart.
my $silent = IO::Socket::INET->new(LocalAddr => '127.0.0.1', Listen => 5) or die $!;
my $log = PostgreSQL::Test::Utils::tempdir . '/log';
my $scraper = start_program(
	[ qw(pgpprof scrape --no-maintain --interval 1s --label run=lasting), 'postgresql://watcher:secret@127.0.0.1:' . $silent->sockport, $url ],
	'2>', $log);
my $lasting = q{FROM stored WHERE labels ->> 'run' = 'lasting'};
my $rates = q{FROM pprof_timeline('wall{run="lasting",application="known"}', NULL, NULL, '1 s')};

ok(wait_for(sub { sql("SELECT count(*) > 0 $lasting") eq 't' }), 'a server that hangs holds up no other');
$scraper->signal('STOP');
$node->safe_psql('postgres', 'SELECT pg_sleep(0.5)');
$scraper->signal('CONT');
my $resumed = sql('SELECT now()');
wait_for(sub { sql("SELECT count(*) > 0 $lasting AND at > '$resumed'") eq 't' });
is(sql("SELECT DISTINCT round(rate::numeric, 2) $rates"), '2.00', 'a late sample changes no rate');

$node->restart;
my $restarted = sql('SELECT now()');
ok(wait_for(sub { sql("SELECT count(*) > 1 FROM profiles.snapshots WHERE at > '$restarted'") eq 't' }), 'it goes on after a restart');
is(stop_program($scraper), 0, 'and stops when told to');
is(sql(qq{SELECT rate $rates ORDER BY "time" DESC LIMIT 1}), 0, 'an idle server has the rate 0');
like(slurp_file($log), qr/error: activity of $address: .*answering again/s, 'the outage is logged');
unlike(slurp_file($log) . sql('SELECT labels, pprof_to_raw(profile) FROM stored'), qr/secret|5ec2e7|(?<![\w.])7357\b/,
	'no literal or password is stored or logged');

done_testing();
