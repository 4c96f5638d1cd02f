# What the tests of pgpprof share: running it, and programs for it to talk to.
package ClientTest;

use strict;
use warnings;
use Exporter qw(import);
use IO::Socket::INET;
use IPC::Run;
use PostgreSQL::Test::Cluster;
use PostgreSQL::Test::Utils;
use PprofTest qw(run build_service);
use Time::HiRes qw(sleep);

our @EXPORT_OK = qw(client wait_for start_program start_listener start_service stop_program);

my %running;

END
{
	local $? = 0;
	$_->kill_kill for values %running;
}

# The exit status and the messages, then the output.
sub client
{
	my (@arguments) = @_;
	my @result = run('pgpprof', @arguments);
	return "$result[0] $result[2]$result[1]";
}

# Whether the condition came to hold.
sub wait_for
{
	my ($condition) = @_;

	for (1 .. 10 * $PostgreSQL::Test::Utils::timeout_default) { return 1 if $condition->(); sleep 0.1 }
	return 0;
}

# Takes what IPC::Run::start does.  The program ends with the test, if not before.
sub start_program
{
	my (@arguments) = @_;
	my $program = IPC::Run::start(@arguments);

	return $running{$program} = $program;
}

# Gives its wait status.
sub stop_program
{
	my ($program) = @_;

	$program->signal('TERM');
	$program->finish;
	delete $running{$program};
	return $program->full_result(0);
}

sub start_listener
{
	my ($port, @command) = @_;
	my $program = start_program(\@command);

	wait_for(sub { IO::Socket::INET->new("127.0.0.1:$port") }) or die "$command[0] does not listen";
	return $program;
}

my $service;

# An idle test/service with these flags.  Gives its address.
sub start_service
{
	my (@flags) = @_;
	my $port = PostgreSQL::Test::Cluster::get_free_port();

	$service //= (build_service())[0];
	start_listener($port, $service, '-idle', @flags, $port);
	return "127.0.0.1:$port";
}

1;
