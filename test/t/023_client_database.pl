# pgpprof against a database that refuses, stalls, warns, or stands behind PgBouncer.
use strict;
use warnings;
use PostgreSQL::Test::Cluster;
use PostgreSQL::Test::Utils;
use ClientTest qw(client wait_for start_program start_listener start_service stop_program);
use PprofTest qw(start_node write_file example run);
use Test::More;

my $node = start_node('database');
local @ENV{qw(PGHOST PGPORT PGDATABASE no_proxy)} = ($node->host, $node->port, 'postgres', '*');

my $service = start_service();
my @scrape = qw(scrape --no-maintain --interval 1s --types goroutine);

sub sql { my ($query) = @_; return $node->safe_psql('postgres', $query); }

sub count_of
{
	my ($name) = @_;
	return sql("SELECT count(*) FROM profiles.profile_list WHERE service_name = '$name'");
}

sub targets
{
	my (@names) = @_;
	return ('--targets', write_file('targets', join '', map { "$service service_name=$_\n" } @names));
}

# For the role "unlucky", this function comes before the extension's, and has a fault for each label.
sql(<<'END');
SELECT pprof_create_store();
CREATE ROLE unlucky LOGIN SUPERUSER;
CREATE SCHEMA unlucky;
CREATE SEQUENCE tries;
CREATE SEQUENCE doomed_tries;
CREATE SEQUENCE slow_tries;
CREATE TABLE gate (open boolean);
CREATE TABLE updated (at timestamptz);
CREATE FUNCTION unlucky.pprof_ingest(profile pprof, labels jsonb, at timestamptz, cumulative boolean, store name)
RETURNS bigint LANGUAGE plpgsql AS $$
BEGIN
    CASE coalesce(labels ->> 'service_name', pprof_type(profile) || pprof_total(profile))
    WHEN 'slow' THEN
        IF nextval('slow_tries') = 1 THEN PERFORM pg_sleep(3600); END IF;
    WHEN 'gated' THEN
        WHILE NOT EXISTS (TABLE gate) LOOP PERFORM pg_sleep(0.1); END LOOP;
    WHEN 'flaky' THEN
        IF nextval('tries') % 4 > 0 THEN RAISE deadlock_detected; END IF;
    WHEN 'doomed' THEN
        PERFORM nextval('doomed_tries'), pg_terminate_backend(pg_backend_pid()), pg_sleep(3600);
    WHEN 'stale' THEN
        IF (SELECT backend_start FROM pg_stat_get_activity(pg_backend_pid())) < coalesce((TABLE updated), 'infinity') THEN
            RAISE undefined_function;
        END IF;
    WHEN 'odd', 'samples3' THEN
        RAISE WARNING 'the time % is odd', at USING HINT = 'Set the clock.';
    WHEN 'denied', 'samples4' THEN
        RAISE insufficient_privilege;
    ELSE
    END CASE;
    RETURN public.pprof_ingest(profile, labels, at, cumulative, store);
END;
$$;
END

# Refusals
sql(<<'END');
CREATE ROLE collector LOGIN;
GRANT USAGE ON SCHEMA profiles TO collector;
GRANT SELECT ON ALL TABLES IN SCHEMA profiles TO collector;
GRANT INSERT, UPDATE ON profiles.sources, profiles.series, profiles.snapshots, profiles.raw TO collector;
ALTER TABLE profiles.series ENABLE ROW LEVEL SECURITY;
CREATE POLICY ours ON profiles.series TO collector USING (labels ->> 'service_name' <> 'theirs');
END
like(
	client(@scrape, qw(--once --connections 1 -U collector), targets(qw(theirs ours))),
	qr/^1 .*dropped a profile \(goroutine of $service\): .*row.*security/,
	'a profile that row security refuses is logged'
);
is(count_of('theirs') . count_of('ours'), '01', 'and dropped, and the next is stored');
sql('DROP POLICY ours ON profiles.series; ALTER TABLE profiles.series DISABLE ROW LEVEL SECURITY');

{
	local $ENV{PGOPTIONS} = '-c statement_timeout=6s';    # longer than a scraper waits after SIGTERM
	like(
		client(@scrape, qw(--once --connections 1 -U unlucky), targets(qw(slow doomed flaky healthy))),
		qr/^1 (?!(?s:.*)dropped .*(timeout|deadlock))(?s:.*)dropped .*terminating connection/,
		'so is one that ends its session each time'
	);
}
is(sql('SELECT last_value FROM doomed_tries'), 3, 'after three tries');
is(count_of('slow') . count_of('flaky') . count_of('healthy'), '111', 'but one that times out or keeps deadlocking is stored');

like(
	client(qw(load -U unlucky), map { write_file("$_.folded", "a $_") } 1, 3, 4, 5),
	qr/^1 .*3\.folded: the time .* is odd\n.*Set the clock.\n.*4\.folded: insufficient_privilege\n.* 3 stored, 0 with nothing new, 1 failed\n\z/,
	'load names the file of a warning or a refusal, once, and goes on'
);
like(
	client(qw(load -U unlucky), map { write_file("more-$_.folded", "b $_") } 1, 3, 5),
	qr/^0 .*more-3\.folded: the time .* is odd\n.*\n.* 3 stored/,
	'also within a batch'
);

# A role that can call pprof_ingest, but read nothing, and open only one connection
sql(<<'END');
CREATE ROLE writer LOGIN CONNECTION LIMIT 1;
SELECT pprof_grant('writer', 'write');
END
like(client(@scrape, qw(--once -U writer --types heap), targets(map { "written n=$_" } 1 .. 8)),
	qr/^0 /, 'a writer scrapes');
is(count_of('written'), 8, 'without reading the store, on the connections that it gets');
sql('ALTER ROLE writer CONNECTION LIMIT -1');
like(client(qw(load -U writer --cumulative), example('heap-*')), qr/^0 .* 3 stored/, 'and loads');

# A scraper that runs on
my $log = write_file('scrape.log', '');
my $scraper =
  start_program([ 'pgpprof', @scrape, qw(--connections 2 -U unlucky), targets(qw(gated odd denied)) ],
	'2>', $log);
ok(wait_for(sub { count_of('odd') >= 3 }), 'a target whose ingest hangs delays no other');
sql('INSERT INTO gate VALUES (true)');
ok(wait_for(sub { count_of('gated') >= 3 }), 'and catches up');
is(stop_program($scraper), 0, 'the scraper ends');
for my $message ('is odd', 'insufficient_privilege')
{
	my @lines = grep { /$message/ } split /\n/, slurp_file($log);
	like(
		join("\n", @lines),
		qr/\A.*\n.*: \d+ more like this: .*\z/,
		"\"$message\" is logged once, and then counted"
	);
}
my $repeats = count_of('odd') - 1;
like(slurp_file($log), qr/warning: $repeats more like this: goroutine of $service: the time/, 'exactly');

$scraper = start_program([ 'pgpprof', @scrape, qw(--store later), targets('early') ], '2>', $log);
ok(wait_for(sub { slurp_file($log) =~ /"later" does not exist/ }), 'a store is missing');
my $created = sql(q{SELECT now() FROM pprof_create_store('later')});
ok(wait_for(sub { sql(qq{SELECT min("time") < '$created' FROM later.profile_list}) eq 't' }),
	'its profiles wait for it');
stop_program($scraper);

# A session with an earlier library lacks routines until it ends.
$scraper = start_program([ 'pgpprof', @scrape, qw(-U unlucky), targets('stale') ], '2>', $log);
ok(wait_for(sub { slurp_file($log) =~ /undefined_function/ }), 'a session has the wrong library');
my $updated = sql('INSERT INTO updated VALUES (now()) RETURNING at');
ok(wait_for(sub { sql(qq{SELECT min("time") < '$updated' FROM profiles.profile_list WHERE service_name = 'stale'}) eq 't' }),
	'a new one stores what waited');
stop_program($scraper);

my ($cpu) = example('cpu-000');
sql(q{CREATE DATABASE newer});
$node->safe_psql('newer', q{CREATE EXTENSION pprof; UPDATE pg_extension SET extversion = '1.10' WHERE extname = 'pprof'});
like(client(qw(top -d newer --files), $cpu), qr/^1 .*version 1\.10 .*its library/, 'a later catalog is left to its library to judge');

# PgBouncer hands out its two connections in turn, to a database whose extension is off the search path.
sql('CREATE DATABASE pooled');
$node->safe_psql('pooled',
	'CREATE SCHEMA aside; CREATE EXTENSION pprof SCHEMA aside; SELECT aside.pprof_create_store()');
sql('CREATE ROLE stranger LOGIN');
$node->safe_psql('pooled', 'GRANT USAGE ON SCHEMA aside TO stranger; GRANT CREATE ON SCHEMA public TO stranger');
like(client(@$_, qw(-d pooled -U stranger)), qr/^0 /, "$_->[0] $_->[1] needs no right on a store")
  for [ qw(load --table mine), $cpu ], [ qw(top --files), $cpu ], [ qw(diff --files), $cpu, $cpu, '--absolute' ],
  [ qw(diff --sql), 'SELECT profile FROM mine', '--base-sql', 'SELECT profile FROM mine' ];
like(client('load', '--label', "a=caf\xe9", $cpu), qr/^2 .*UTF-8/, 'a label must be text');

my $port = PostgreSQL::Test::Cluster::get_free_port();
my $user = sql('SELECT current_user');
my $settings = write_file('pgbouncer.ini', <<"END");
[databases]
pooled = host=$ENV{PGHOST} port=$ENV{PGPORT} user=$user
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = $port
unix_socket_dir =
auth_type = any
pool_mode = transaction
default_pool_size = 2
server_round_robin = 1
END
local $ENV{PATH} = "$ENV{PATH}:/usr/sbin";
start_listener($port, 'pgbouncer', $settings);

my $pool = "host=127.0.0.1 port=$port dbname=pooled";
my $state = q{SELECT pg_backend_pid(), current_setting('search_path'), current_setting('plan_cache_mode'),
              (SELECT count(*) FROM pg_prepared_statements)};

# A transaction holds one connection while another client takes the second.
sub pool_state
{
	my $both = (
		run(
			qw(psql -XqAt -d),
			$pool, qw(-c BEGIN -c),
			$state, '-c', "\\! psql -XqAt -d '$pool' -c \"$state\"" =~ s/\n//r,
			qw(-c COMMIT)
		)
	)[1];
	return join "\n", sort split /\n/, $both;
}
my $before = pool_state();
like($before, qr/\A(\d+)\|"\$user", public\|auto\|0\n(?!\1\|)\d+\|/, 'the pool has two connections');

like(client('load', '-d', $pool, example('cpu-*')), qr/^0 .* 8 stored/, 'load through PgBouncer');
like(client('load', '-d', $pool, qw(--cumulative), example('heap-*')), qr/^0 .* 3 stored/, 'in two passes');
like(client('load', '-d', $pool, qw(--table captures), example('cpu-*')), qr/^0 .* 8 stored/, 'into a table');
is(client(@scrape, '--once', '-d', $pool, '--types=heap,goroutine', targets(qw(a b c))), '0 ', 'scrape');
is($node->safe_psql('pooled', q{SELECT count(*) FROM profiles.profile_list WHERE labels ? 'instance'}),
	6, 'stores all');
for my $command ([qw(top process_cpu --since 5000d)], [qw(export process_cpu --since 5000d --format folded)])
{
	my $direct = client(@$command, qw(-d pooled));
	ok($direct =~ /^0 .*deflate/s && client(@$command, '-d', $pool) eq $direct,
		"$command->[0] answers as without it");
}
is(pool_state(), $before, 'and no setting is left behind');

done_testing();
