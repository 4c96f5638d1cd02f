# The command lines of the manual run, and those of each release's manual give what they gave with that release.
use strict;
use warnings;
use ClientTest qw(start_service);
use Digest::MD5 qw(md5_hex);
use File::Basename qw(basename dirname);
use File::Path qw(make_path);
use List::Util qw(uniq);
use Manual qw(pages_in shell_commands);
use PostgreSQL::Test::Utils;
use PprofTest qw(run example load_examples);
use PyroscopeSource qw(start_model);
use ServerTest qw(start_server);
use Test::More;
use UpdateTest qw(start_update_node create_database release_directory same_lines);

my $node = start_update_node('commands');
my $directory = PostgreSQL::Test::Utils::tempdir;
my $now = time;

local @ENV{qw(PGHOST PGPORT PGTZ)} = ($node->host, $node->port, 'UTC');
delete local @ENV{ 'DEBUGINFOD_URLS', grep { /_proxy$/i } keys %ENV };
chdir $directory or die "$directory: $!";

sub must
{
	my (@command) = @_;
	my ($status, $output, $messages) = run(@command);

	die "@command: $messages" if $status;
	return $output;
}

sub file
{
	my ($name, $contents) = @_;

	make_path(dirname($name));
	return append_to_file($name, $contents);
}

# The files that the commands name.
file('profiles/' . basename($_), slurp_file($_)) for example('cpu-00[45]');
file(basename($_), slurp_file($_)) for example('block-*');
file('cpu.pb.gz', slurp_file(scalar example('cpu-*')));
file('CODEOWNERS', "* \@platform\n/cart/ \@checkout\n");
file('app.folded', "main;work 1500\n");
file('app.txt', "main (app.py:1);work (app.py:5) 1500\n");
file('perf.txt', "postgres 1 1.0: 2000000 cpu-clock:\n\t2 work (/bin/postgres)\n\t1 main (/bin/postgres)\n");
file("main/$_", "main;render 240\nmain;parse 220\n") for 1, 2;
file('branch/1', "main;render 240\nmain;parse 590\n");
file('build/app.c', "int main(void) { return 0; }\n");
must(qw(cc -g -no-pie -o build/app build/app.c), '-Wl,--build-id');
file('cpu.prof',
	pack('Q*', 0, 3, 0, 10000, 0, 5, 1, hex((must(qw(nm build/app)) =~ /^(\w+) T main$/m)[0]), 0, 1, 0)
	  . "00400000-00500000 r-xp 00000000 00:00 0 /opt/app\n");

# Services on loopback stand in for the manual's hosts, and answer at once with the examples.
file('endpoints/' . s/cpu/profile/r, slurp_file(scalar example("$_-*"))) for qw(cpu heap mutex block goroutine);
must(qw(openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost),
	qw(-addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out chain.pem));
file('both.pem', slurp_file('chain.pem') . slurp_file('key.pem'));
my @services = map { start_service(qw(-files endpoints), @$_) } [], [], [qw(-certificate both.pem -token secret)];
my %stand_in = (
	'http://localhost:6060' => "http://$services[0]/endpoints",
	'http://10.0.0.5:6060' => "http://$services[0]/endpoints",
	'http://10.0.0.6:6060' => "http://$services[1]/endpoints",
	'https://10.0.0.5:6060' => "https://$services[2]/endpoints");
file('etc/ca.pem', slurp_file('chain.pem'));
file('etc/headers', "Authorization: Bearer secret\n");
file('etc/targets', "http://$services[0]/endpoints service_name=api\n");

# Each way to find targets gives the first of them.
my ($service_port) = $services[0] =~ /(\d+)$/;
file($_, qq([{"targets": ["$services[0]"]}])) for qw(etc/api.json endpoints/targets);
file('etc/relabel', '[{"source_labels": ["__meta_kubernetes_pod_phase"], "target_label": "phase"}]');
file('endpoints/pods', qq({"kind": "PodList", "metadata": {"resourceVersion": "1"}, "items": [{
	"metadata": {"annotations": {"profiles.grafana.com/goroutine.scrape": "true", "profiles.grafana.com/goroutine.port": "$service_port"}},
	"status": {"phase": "Running", "podIP": "127.0.0.1"}}]}));
file('archive/api/a/cpu-20250301-120000.folded', "main;work 1500\n");
my $pyroscope = start_model({}, {
	labels => { __name__ => 'process_cpu', service_name => 'api' }, nanos => ($now - 7200) * 1_000_000_000,
	types => ['cpu:nanoseconds'], period => 'cpu:nanoseconds', samples => [ [ 'main', {}, 1 ] ] });
my %is_given = map { $_ => 1 } glob '*';

# What the commands ask for: a service today and a day ago, a canary that is slower than the rest, a heap,
# and enough pods for a sweep.
sub fill
{
	my ($database) = @_;

	load_examples($node, $database);
	$node->safe_psql(
		$database, qq{
		DELETE FROM captures WHERE id > 2;
		SELECT pprof_create_store();
		SELECT pprof_ingest(profile * factor, labels::jsonb, to_timestamp($now) - age::interval, kind = 'heap')
		FROM (VALUES ('cpu-000', 1, '{"service_name": "api"}', '24.5 hours'), ('cpu-001', 1, '{"service_name": "api"}', '5 min'),
		             ('cpu-002', 1, '{"track": "stable"}', '5 min'), ('cpu-002', 2, '{"track": "canary"}', '5 min'),
		             ('cpu-003', 1, '{"service_name": "postgres"}', '5 min'),
		             ('heap-000', 1, '{"service_name": "api"}', '6 min'), ('heap-001', 1, '{"service_name": "api"}', '5 min'))
		         AS t (name, factor, labels, age),
		     split_part(name, '-', 1) AS kind, pprof_import(pg_read_binary_file('$ENV{TESTDIR}/examples/profiles/' || name || '.pb.gz')) AS profile;
		SELECT pprof_ingest(pprof_import(pg_read_binary_file('$ENV{TESTDIR}/examples/profiles/cpu-003.pb.gz')),
		                    jsonb_build_object('service_name', 'pods', 'pod', pod::text), to_timestamp($now) - age)
		FROM generate_series(1, 3) AS pod, unnest('{24.5 hours, 5 min}'::interval[]) AS age});
	return $database;
}

# What a command has added.  Times are left out, since a pipe and a scrape take theirs from the clock.
sub added
{
	return split /\n/, $node->safe_psql(
		'app', qq{
		SELECT labels, pprof_total(profile), md5(pprof_to_folded(profile)) FROM profiles.profile_list
		WHERE to_timestamp($now) - "time" NOT IN ('5 min', '6 min', '24.5 hours') ORDER BY 1, 2, 3;
		SELECT pprof_to_folded(profile) FROM captures WHERE id > 2;
		SELECT 'SELECT DISTINCT build_id FROM profiles.symbols' WHERE to_regclass('profiles.symbols') IS NOT NULL \\gexec
		SELECT 'SELECT owner FROM profiles.owners' WHERE to_regclass('profiles.owners') IS NOT NULL \\gexec});
}

# A scrape ends after one round.  A server is asked whether it is ready, and a request is given a server.
sub run_as_shown
{
	my ($command) = @_;
	my $server;

	$command =~ s{--from-pyroscope \S+}{--from-pyroscope $pyroscope};
	if ($command =~ /^pgpprof serve(.*)/)
	{
		$server = start_server(split ' ', $1 =~ s/--listen \S+//r);
		$command = 'curl --cacert chain.pem http' . ($command =~ /--tls/ ? 's' : '') . '://localhost:4040/ready';
	}
	$server //= start_server() if $command =~ /:4040/;
	$command =~ s/localhost:4040/127.0.0.1:$server->{port}/;
	$command =~ s{(https?://[\w.]+:6060)}{$stand_in{$1} // $1}ge;
	$command =~ s{https://inventory\.example}{http://$services[0]/endpoints};
	$command =~ s{--dns-sd \S+}{--dns-sd $services[0] --types goroutine};
	$command =~ s{--kubernetes\b}{$& --kubernetes-api http://$services[0]/endpoints};
	$command =~ s{/etc/pgpprof/}{etc/}g;
	$command =~ s/pgpprof scrape/$& --once/;
	$command =~ s/^sleep \d+; //;
	$command =~ s{postgresql://\S+\@10\.0\.0\.7\S*}{--interval 1s 'postgresql://127.0.0.1:$ENV{PGPORT}/postgres?host=$ENV{PGHOST}'};
	die "nothing stands in for a host of $command" if $command =~ m{://(?!127\.0\.0\.1:)};

	my @result = run(qw(bash -o pipefail -c), qq{perf() { cat perf.txt; }; curl() { command curl -q -fsS "\$@"; }; $command});
	$result[0] ||= $server->stop if $server;
	return @result;
}

# A picture is its frames and their figures, however they are drawn.
sub contents
{
	my ($file) = @_;
	my $bytes = slurp_file($file);

	return map { "$file " . tr/\n/ /r } $file =~ /\.svg$/ ? sort($bytes =~ m{<title>([^<]*)</title><rect}g) : md5_hex($bytes);
}

# Its status, and all that it did: the output, the files that it wrote, and what it added to a copy of the database.
sub outcome
{
	my ($command, $database) = @_;
	my $only_reads = $command =~ /^pgpprof (top|diff|changes|export) /;
	local $ENV{PGDATABASE} = $only_reads ? $database : 'app';

	$node->safe_psql('template1', "DROP DATABASE IF EXISTS app WITH (FORCE); CREATE DATABASE app TEMPLATE $database") if !$only_reads;

	my ($status, $output, $messages) = run_as_shown($command);
	my @written = grep { !$is_given{$_} } glob '*';
	my @effects = (split(/\n/, $output), (map { contents($_) } @written), $only_reads ? () : added());

	unlink @written;
	return { status => $status, effects => join("\n", @effects), messages => $messages };
}

# pprof_schedule needs pg_cron, and has a test of its own.
sub commands_in
{
	my ($manual) = @_;
	return uniq grep { /\bpgpprof [a-z]|^curl .*:4040|psql .*pprof_query/ } map { shell_commands($_) } pages_in($manual);
}

my %manuals = (today => $ENV{TESTDIR}, map { $_ => release_directory($_) } qw(1.0 1.1));
my %today;

fill('postgres');
for my $command (uniq map { commands_in($manuals{$_}) } sort keys %manuals)
{
	my $outcome = $today{$command} = outcome($command, 'postgres');

	is($outcome->{status}, $command =~ /--fail-above/ ? 3 : 0, $command) or diag $outcome->{messages};
	isnt($outcome->{effects}, '', 'and has an effect') if $command !~ /^curl|^pgpprof symbols$|^pgpprof changes|scrape postgresql:/;
}

for my $release (qw(1.0 1.1))
{
	my $template = fill(create_database($node, 'release' . $release =~ tr/.//dr, $release));
	my @commands = commands_in($manuals{$release});
	local $ENV{PATH} = "$manuals{$release}:$ENV{PATH}";

	like(must(qw(env pgpprof --version)), qr/ \Q$release\E\b/, "$release: has its own client");
	is(scalar @commands, { '1.0' => 11, '1.1' => 29 }->{$release}, "$release: its commands are found");
	for my $command (@commands)
	{
		my ($got, $expected) = map { "$_->{status}\n$_->{effects}" } $today{$command}, outcome($command, $template);

		same_lines($got, $expected, "$release: $command");
	}
}

chdir $ENV{TESTDIR} or die "$ENV{TESTDIR}: $!";
done_testing();
