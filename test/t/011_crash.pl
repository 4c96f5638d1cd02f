# Eight clients ingest the same profiles while maintenance runs and the server is killed.
use strict;
use warnings;
use PostgreSQL::Test::Utils;
use PprofTest qw(start_node);
use Test::More;
use IPC::Run;
use List::Util qw(shuffle);

my $count = 400;
my $node = start_node('crash');
$node->safe_psql(
	'postgres', q{
	SELECT pprof_create_store();
	UPDATE profiles.settings SET split_labels = '{half}';
	CREATE TABLE origin AS SELECT now() AS origin;

	-- Profile i has a function of its own, in two series, up to 20 days ago.  Snapshot i has allocated i in all.
	CREATE FUNCTION send(i int) RETURNS int LANGUAGE sql AS $$
		SELECT pprof_ingest((SELECT pprof_agg(ARRAY[i::text], 1, jsonb_build_object('half', h)) FROM unnest('{a,b}'::text[]) AS h),
		                    jsonb_build_object('pod', (i % 3)::text), origin - i % 40 * interval '12 hours' - i * interval '1 s') FROM origin;
		SELECT i $$;
	CREATE FUNCTION send_snapshot(i int) RETURNS void LANGUAGE sql AS $$
		SELECT pprof_ingest((SELECT pprof_agg('{f}', i, NULL, 'alloc_space', 'bytes')), '{}', origin - (500 - i) * interval '1 hour', true)
		FROM origin $$;
	SELECT send_snapshot(0)}
);

my (%acknowledged, $errors);

sub start_clients
{
	my @scripts = map {
		join '', map { "SELECT send($_);\nSELECT FROM send_snapshot($_);\n" } shuffle 1 .. $count
	} 1 .. 8;
	my @clients;

	for my $script (@scripts, ("CALL pprof_maintain();\n" x 30) x 2)
	{
		my $client = { output => '', errors => '' };
		my $file = PprofTest::write_file('script' . @clients, $script);

		$client->{harness} =
		  IPC::Run::start([ 'psql', '-XqAt', '-d', $node->connstr('postgres'), '-f', $file ],
			\'', \$client->{output}, \$client->{errors});
		push @clients, $client;
	}
	return @clients;
}

sub finish_clients
{
	my (@clients) = @_;

	for my $client (@clients)
	{
		$client->{harness}->finish;
		$acknowledged{$_} = 1 for $client->{output} =~ /^(\d+)$/mg;
		$errors .= $client->{errors};
	}
	return;
}

sub stored_values
{
	return map { split /\|/ } split /\n/,
	  $node->safe_psql('postgres', q{SELECT stack[1], value FROM pprof_stacks(pprof_query('samples'))});
}

srand 1;
for my $round (1 .. 2)
{
	my @clients = start_clients();
	my $postmaster = (split /\n/, slurp_file($node->data_dir . '/postmaster.pid'))[0];

	$node->poll_query_until('postgres', "SELECT count(*) > $round * 100 FROM profiles.snapshots");
	kill 'STOP', $postmaster;
	my @children = split ' ', slurp_file("/proc/$postmaster/task/$postmaster/children");
	kill 'KILL', @children;
	$node->kill9;
	finish_clients(@clients);

	# In a container nothing may reap the dead postmaster, which then seems to hold its locks.
	unlink $node->data_dir . '/postmaster.pid', $node->host . '/.s.PGSQL.' . $node->port . '.lock';
	$node->start;

	my %stored = stored_values();
	ok(keys %acknowledged > 0 && !grep({ ($stored{$_} // 0) != 2 } keys %acknowledged, keys %stored),
		"crash $round: every acknowledged profile counts exactly once");
}

finish_clients(start_clients());
$node->safe_psql('postgres', 'CALL pprof_maintain()');
is_deeply(
	{ stored_values() },
	{ map { $_ => 2 } 1 .. $count },
	'after all the retries, so does every profile'
);
is(
	$node->safe_psql('postgres', q{SELECT pprof_total(pprof_query('memory')), restarts FROM profiles.health}),
	"$count|0",
	'snapshots sent twice and out of order add up to the last'
);
unlike($errors . slurp_file($node->logfile), qr/ERROR:|deadlock/, 'no statement failed');

done_testing();
