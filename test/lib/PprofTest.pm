# What the TAP tests share: servers, example files, and go tool pprof.
package PprofTest;

use strict;
use warnings;
use Exporter qw(import);
use File::Find;
use IPC::Run;
use PostgreSQL::Test::Cluster;
use PostgreSQL::Test::Utils;
use Time::HiRes ();

our @EXPORT_OK = qw(start_node kill_server under_memory_cap literal file_sql write_file example corpus_files export_file
  run peer go_is_old load_examples build_service);

# Without autovacuum, whose locks would put off a step of maintenance at random.
sub start_node
{
	my ($name, @settings) = @_;
	my $node = PostgreSQL::Test::Cluster->new($name);

	$node->init(extra => [ '--encoding=UTF8', '--no-locale' ]);
	$node->append_conf(
		'postgresql.conf', join "\n", 'log_statement = none',
		'jit = off',
		'autovacuum = off',
		'shared_buffers = 32MB',
		'max_connections = 30', @settings
	);
	$node->start;
	$node->safe_psql('postgres', 'CREATE EXTENSION pprof');
	return $node;
}

# SIGKILL for all of its processes, at one moment.
sub kill_server
{
	my ($node) = @_;
	my $postmaster = (split /\n/, slurp_file($node->data_dir . '/postmaster.pid'))[0];

	kill 'STOP', $postmaster;
	my @children = split ' ', slurp_file("/proc/$postmaster/task/$postmaster/children");
	kill 'KILL', @children;
	$node->kill9;

	# No server starts while one of them still has the shared memory.  A zombie has no maps.
	for my $pid ($postmaster, @children)
	{
		Time::HiRes::sleep(0.01) while eval { slurp_file("/proc/$pid/maps") };
	}

	# In a container nothing may reap the dead postmaster, which then seems to hold its locks.
	unlink $node->data_dir . '/postmaster.pid', $node->host . '/.s.PGSQL.' . $node->port . '.lock';
	return;
}

# A statement's errors and output in a backend with 2 GB of memory, then "alive" if that still is.
sub under_memory_cap
{
	my ($node, $sql) = @_;
	my (undef, $output, $errors) = $node->psql(
		'postgres', qq{
		SELECT pg_backend_pid() AS pid \\gset
		\\setenv BACKEND :pid
		\\! prlimit --pid "\$BACKEND" --as=2147483648
		\\set VERBOSITY verbose
		$sql;
		SELECT 'alive'}, on_error_stop => 0
	);
	die $errors if $errors =~ /^prlimit/m;
	return "$errors\n$output";
}

sub literal
{
	my ($text) = @_;
	return q{'} . ($text =~ s/'/''/gr) . q{'};
}

sub file_sql
{
	my ($path) = @_;
	return 'pg_read_binary_file(' . literal($path) . ')';
}

sub write_file
{
	my ($name, $contents) = @_;
	my $path = "$ENV{TESTDIR}/tmp_check/$$-$name";

	open my $file, '>:raw', $path or die "$path: $!";
	print {$file} $contents;
	close $file or die "$path: $!";
	return $path;
}

sub example
{
	my ($pattern) = @_;
	my @paths = sort glob "$ENV{TESTDIR}/examples/profiles/$pattern.pb.gz";
	return wantarray ? @paths : $paths[0];
}

# The examples, and every profile under $CORPUS.
sub corpus_files
{
	my @paths;

	find({ no_chdir => 1, wanted => sub { push @paths, $_ if /\.(pb|gz|pprof|txt)$/ } }, $ENV{CORPUS});
	return (example('*'), sort @paths);
}

sub export_file
{
	my ($node, $expression) = @_;
	return write_file('export.pb.gz',
		pack 'H*', $node->safe_psql('postgres', "SELECT encode(pprof_to_bytea($expression), 'hex')"));
}

# Gives the exit status, the output and the messages.  A reference is the input.
sub run
{
	my (@command) = @_;
	my $input = ref $command[-1] ? pop @command : \'';
	my ($output, $messages);

	IPC::Run::run(\@command, $input, \$output, \$messages);
	return ($? >> 8, $output, $messages);
}

my $peer_program;

sub peer
{
	my (@arguments) = @_;

	$peer_program //= (run('go', 'tool', '-n', 'pprof'))[1] =~ s/\s+$//r;
	my ($status, $output, $messages) = run($peer_program, '-symbolize=none', @arguments);
	die "go tool pprof @arguments: $messages" if $status;
	return $output;
}

my $go_version;

# Before 1.21, as Debian 12's is.
sub go_is_old
{
	$go_version //= (run('go', 'version'))[1];
	return scalar($go_version =~ /go1\.(1?\d|20)\b/);
}

# The table that the manual's examples read.
sub load_examples
{
	my ($node, $database) = @_;
	my $directory = literal("$ENV{TESTDIR}/examples/profiles/");

	return $node->safe_psql(
		$database, qq{
		CREATE TABLE captures (id serial PRIMARY KEY, kind text, taken_at timestamptz, profile pprof);
		INSERT INTO captures (kind, taken_at, profile)
		SELECT split_part(name, '-', 1), pprof_time(bytes), bytes
		FROM pg_ls_dir($directory) AS name, pg_read_binary_file($directory || name) AS bytes
		WHERE name LIKE '%.pb.gz' ORDER BY name !~ '^cpu', name}
	);
}

sub build_service
{
	my (@flags) = @_;
	my $program = "$ENV{TESTDIR}/tmp_check/$$-service";
	my ($status, undef, $messages) =
	  run('go', 'build', @flags, '-o', $program, "$ENV{TESTDIR}/test/service/main.go");

	die "go build: $messages" if $status;
	return ($program, $messages);
}

1;
