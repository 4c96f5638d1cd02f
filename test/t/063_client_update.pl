# serve and scrape through each step of an update from the last release.
use strict;
use warnings;
use PostgreSQL::Test::Utils;
use ClientTest qw(client wait_for start_program start_service stop_program);
use PprofTest qw(write_file example);
use ServerTest qw(start_server);
use Test::More;
use UpdateTest qw(start_update_node create_database install_library);

my $node = start_update_node('client_update');
my $database = create_database($node, 'old', '1.1');
local @ENV{qw(PGHOST PGPORT PGDATABASE no_proxy)} = ($node->host, $node->port, $database, '*');

sub sql { my ($query) = @_; return $node->safe_psql($database, $query); }

sql('SELECT pprof_create_store()');

my $log = write_file('scrape.log', '');
my $targets = write_file('targets', start_service() . " service_name=scraped\n");
my $scraper = start_program([ qw(pgpprof scrape --no-maintain --interval 1s --types goroutine --targets), $targets ], '2>', $log);
my $server = start_server();
my $asks = qr/ALTER EXTENSION pprof UPDATE/;

sub push_samples
{
	my ($count) = @_;
	return $server->ask("/ingest?name=pushed&from=170000${count}000&until=170000${count}010", "a $count");
}

my ($cpu) = example('cpu-000');
like(client(@$_), qr/^1 .*$asks/s, "$_->[0] names the missing step")
  for [ 'load', $cpu ], ['symbols'], [qw(export a)], [ qw(top --files), $cpu ], [qw(diff a --base 2h)];
ok(wait_for(sub { slurp_file($log) =~ $asks }), 'so does scrape');
like(push_samples(1), qr/^503 .*$asks/, "the old library could store a push, but it is put off");
is(sql('SELECT count(*) FROM profiles.services'), 0, 'and nothing is written');

install_library($node, $database);
like($_, qr/^503 unavailable: .*$asks/, 'the new library alone is not enough')
  for push_samples(2), $server->ask('/ready'), $server->call('ProfileTypes', '{}');

# A session keeps the library that it loaded, and a pooler keeps its sessions.  Here all have the old one.
my $updated = sql(
	q{BEGIN; ALTER EXTENSION pprof UPDATE;
	  UPDATE pg_proc SET probin = '$libdir/pprof-1.1' WHERE probin = '$libdir/pprof'; COMMIT; SELECT now()});
like($_, qr/^503 .*so_reconnect/, 'nor is the new catalog alone') for push_samples(4), $server->ask('/ready');
is($server->metric('queue_length'), 3, 'every push waits');

install_library($node, $database);
ok(wait_for(sub { $server->ask('/ready') eq "200 ready\n" }), 'with both, the server is ready');
is(push_samples(8), '200 ', 'and stores a push at once');
is($server->stop, 0, 'it stops cleanly');
is(sql(q{SELECT pprof_total(pprof_query('process_cpu{service_name="pushed"}'), 'cpu')}),
	150_000_000, 'each push counts once');
is(stop_program($scraper), 0, 'the scraper ends');
cmp_ok(sql(qq{SELECT count(*) FROM profiles.profile_list WHERE service_name = 'scraped' AND "time" < '$updated'}),
	'>=', 5, 'and has stored what it took meanwhile');
unlike($server->messages . slurp_file($log), qr/dropped|never stored/, 'nothing is dropped');

done_testing();
