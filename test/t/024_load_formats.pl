# pgpprof load with files that do not say what they count.
use strict;
use warnings;
use ClientTest qw(client);
use PprofTest qw(start_node write_file example);
use Test::More;

my $node = start_node('load_formats');
$node->safe_psql('postgres', 'SELECT pprof_create_store()');
local @ENV{qw(PGHOST PGPORT PGDATABASE)} = ($node->host, $node->port, 'postgres');

sub sql { my ($query) = @_; return $node->safe_psql('postgres', $query); }

sub timeline
{
	my ($selector) = @_;
	return sql("SELECT value, unit, rate FROM pprof_timeline('$selector', NULL, NULL, NULL)");
}

my $folded = write_file('app.folded', "main;work 1200\nmain 300\n");

like(client('load', @$_, $folded), qr/^2 /, "usage: @$_")
  for [qw(--rate 0)], [qw(--rate fast)], [qw(--rate 1 --unit ms)], [qw(--unit bytes)],
  [qw(--type memory --rate 5)], [qw(--duration 5)];
like(
	client(qw(load --format jpeg), $folded, $folded),
	qr/^1 [^\n]*unknown format "jpeg"\n[^\n]*folded[^\n]*\n\z/,
	'an unknown format is said once'
);

client(qw(load -l app=a --type process_cpu --rate 100 --duration 30s), $folded);
is(timeline('process_cpu{app="a"}'), '15000000000|nanoseconds|0.5', 'a rate and a duration give cores');
client(qw(load -l app=b --type process_cpu --rate 100), $folded);
is(timeline('process_cpu{app="b"}'), '15000000000|nanoseconds|', 'with no duration there is an amount, and no rate');
client(qw(load -l app=c --type wall --unit ms --duration 3s), $folded);
is(timeline('wall{app="c"}'), '1500|ms|0.5', 'a unit in place of a rate');
client(qw(load -l app=d --sample-type inuse_space --unit bytes), $folded);
is(timeline('memory{app="d"}'), '1500|bytes|', 'a sample type names the profile');

client(qw(load --table plain), example('cpu-000'));
client(qw(load --table told --rate 1 --duration 1h), example('cpu-000'));
is(sql('SELECT plain.profile = told.profile, told.labels FROM plain, told'), 't|{}', 'a file that says is left alone');

done_testing();
