# serve and scrape maintain the store, and tell Prometheus how it is.
use strict;
use warnings;
use ClientTest qw(client wait_for start_service);
use PostgreSQL::Test::Cluster;
use PostgreSQL::Test::Utils;
use PprofTest qw(start_node write_file);
use ServerTest qw(start_server start_listening);
use Test::More;

my $node = start_node('upkeep');
local @ENV{qw(PGHOST PGPORT PGDATABASE no_proxy)} = ($node->host, $node->port, 'postgres', '*');

sub sql { my ($query) = @_; return $node->safe_psql('postgres', $query); }
sub make_overdue { return sql(q{UPDATE profiles.upkeep SET maintained_at = now() - interval '3 hours'}); }
sub is_maintained { return sql(q{SELECT last_maintenance > now() - interval '1 hour' FROM profiles.health}) eq 't'; }
sub sleepers { return sql(q{SELECT count(*) FROM pg_stat_activity WHERE wait_event = 'PgSleep'}); }

# The first "stalls" runs hang, after they have begun.
sql(<<'END');
SELECT pprof_create_store();
SELECT pprof_ingest(pprof_from_folded('a 1'), '{"service_name": "secret", "__tenant__": "secret"}', now() - interval '3 hours');
CREATE ROLE writer LOGIN;
SELECT pprof_grant('writer', 'write');
CREATE SEQUENCE stalls MINVALUE -1000000 MAXVALUE 10 INCREMENT -1 START 0;
CREATE FUNCTION stall() RETURNS trigger LANGUAGE plpgsql
AS $$ BEGIN IF nextval('public.stalls') > 0 THEN PERFORM pg_sleep(3600); END IF; RETURN NEW; END $$;
CREATE TRIGGER stall BEFORE UPDATE OF maintained_at ON profiles.upkeep
FOR EACH ROW WHEN (OLD.running IS NOT NULL) EXECUTE FUNCTION stall();
END

my $service = start_service();
my @scrape = (qw(scrape --interval 1s --types goroutine), $service);

for my $command (['serve'], [qw(serve --auth -d postgres)], \@scrape)
{
	make_overdue();
	my $program = start_listening(@$command);
	ok(wait_for(\&is_maintained), "@$command[ 0 .. $#$command > 0 ] maintains a store that is overdue");
	is($program->stop . $program->messages =~ s/.*listening on.*\n//r, '0', 'in silence');
}
is(sql('SELECT count(*) > 0 FROM profiles.rollups'), 't', 'so it has rollups');

make_overdue();
is(client(@scrape, '--once', @$_) . is_maintained(), '0 ', "scrape --once @$_ does not") for ['--no-maintain'], [qw(-U writer)];
is(client(@scrape, '--once') . is_maintained(), '0 1', 'but otherwise does');

make_overdue();
sql('ALTER SEQUENCE stalls RESTART 2');
{
	local $ENV{PGOPTIONS} = '-c statement_timeout=1s';
	like(client(@scrape, '--once'), qr/\A0 .*maintenance: .*statement timeout\n.*\d+ more like this.*\n\z/, 'timeouts are logged once');
}
ok(is_maintained(), 'and the run goes on at once');

make_overdue();
sql('ALTER SEQUENCE stalls RESTART 1');
my $server = start_listening(qw(serve --connections 1));
ok(wait_for(\&sleepers), 'a run hangs');
is($server->ask('/ingest?name=secret', 'a 1'), '200 ', 'and holds up no push');
is($server->stop, 0, 'nor the end');
ok(wait_for(sub { !sleepers() }), 'which cancels it');

# Metrics
$server = start_server(qw(--auth -d postgres));
my $served = $server->ask('/metrics');
is($server->metric('store_series'), sql('SELECT count(*) FROM profiles.series'), '/metrics has the figures of health');
is(join(' ', map { $server->metric(qq{store_problems{problem="$_"}}) } qw(cut_short max_series)), '1 0', 'and counts the problems');
unlike($served, qr/secret/, 'but names nobody');
$server->ask('/ingest', 'a 1');
$served = $server->ask('/metrics');
$server->stop;

my $logged = -s $node->logfile;
$server = start_listening(qw(serve -U writer));
unlike($server->ask('/metrics'), qr/pgpprof_store/, 'a role that cannot read them has none');
$server->stop;
unlike(slurp_file($node->logfile, $logged), qr/ERROR/, 'and causes no error');

$server = start_listening(qw(serve --auth -d postgres -U missing));
like($server->ask('/metrics'), qr/\A200 (?!.*pgpprof_store)/s, 'nor has a server without a login of its own');
is($server->stop . $server->messages =~ s/.*listening on.*\n//r, '0', 'which says nothing of that');

# It looks at maintenance as it starts, and so finds no extension.
sql('CREATE DATABASE later TEMPLATE template0');
{
	local $ENV{PGOPTIONS} = '-c log_disconnections=on';
	$logged = -s $node->logfile;
	$server = start_listening(qw(serve --auth -d later));
}
wait_for(sub { slurp_file($node->logfile, $logged) =~ /disconnection: .*database=later/ });
$node->safe_psql('later', 'CREATE EXTENSION pprof; SELECT pprof_create_store()');
like($server->ask('/metrics'), qr/^pgpprof_store_series 0$/m, 'a login that came before the extension is not taken for a bad one');
$server->stop;

my $dead = '127.0.0.1:' . PostgreSQL::Test::Cluster::get_free_port();
my $scraper = start_listening(@scrape, qw(--no-maintain --targets), write_file('targets', qq{$dead service_name='a"b'\n}));
my $up = qq{target_up{target="$service",service_name=""}};
ok(wait_for(sub { $scraper->metric($up) == 1 }), 'a target that answers is up');
ok(wait_for(sub { index($scraper->ask('/metrics'), qq{pgpprof_target_up{target="$dead",service_name="a\\"b"} 0\n}) > 0 }), 'and a dead one is not');
cmp_ok($scraper->metric('store_series'), '>', 0, 'the scraper has the figures of health too');
like($scraper->ask('/metrics', undef, Host => 'example.org'), qr/^403 /, 'but not for another site');
$served .= $scraper->ask('/metrics');
is($scraper->stop, 0, 'it stops cleanly') or diag $scraper->messages;

my $rules = slurp_file('examples/prometheus-alerts.yml');
my @named = $rules =~ /\b(pgpprof_\w+(?:\{problem="\w+"\})?)/g;
ok(@named > 5, 'the alerting rules name metrics');
is(join(' ', grep { $served !~ /^\Q$_\E[ {]/m } @named), '', 'which are all served');
is(join(' ', grep { $rules !~ /"$_"/ } $served =~ /problem="(\w+)"/g), '', 'and cover every kind of problem');

done_testing();
