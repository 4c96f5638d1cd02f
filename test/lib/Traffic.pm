# Ingest, pushes, queries and maintenance on the store "profiles", each in a process of its own.
#
# In round n, every service sends a sample of 1 with the frame SERVICE_n: in a plain profile, in a cumulative one, and
# in a push.  A writer tries again until it is acknowledged.  So a right answer has each service's rounds from the
# first to at least the last acknowledged, once each.
package Traffic;

use strict;
use warnings;
use ClientTest qw(wait_for);
use List::Util qw(max);
use POSIX ();
use PostgreSQL::Test::Utils;
use PprofTest qw(write_file);
use ServerTest qw(start_server);
use Session;
use Time::HiRes ();

# One for each of four members.
my @services = qw(auth db api web);

my %running;

END { kill 'KILL', keys %running }

# Old enough to be packed and rolled up at once.
my $start = time - 3 * 86400;

sub time_of { my ($round) = @_; return $start + 120 * $round; }

# The first cumulative profile is only a baseline.
sub ingest_sql
{
	my ($round, @senders) = @_;
	my $at = 'to_timestamp(' . time_of($round) . ')';

	return qq{
		SELECT count(pprof_ingest(pprof_from_folded(s || '_$round 1'), labels || '{"__name__": "plain"}', $at))
		           FILTER (WHERE $round > 0),
		       count(pprof_ingest((SELECT pprof_from_folded(string_agg(s || '_' || n || ' 1', E'\\n'), 'alloc_space', 'bytes')
		                           FROM generate_series(0, $round) AS n), labels || '{"__name__": "memory"}', $at, true))
		FROM unnest('{@{[ join ',', @senders ]}}'::text[]) AS s, jsonb_build_object('service_name', s) AS labels};
}

my %readings = (
	plain => [ ingest => q{SELECT pprof_to_folded(pprof_query('plain'))} ],
	memory => [ ingest => q{SELECT name || ' ' || flat FROM pprof_query_top('memory')} ],
	pushed => [ push => q{SELECT pprof_to_folded(pprof_query_tree('process_cpu'))} ]);

# What is wrong with the answer to one of the readings.
sub check_reading
{
	my ($self, $session, $reading) = @_;
	my ($writer, $query) = @{ $readings{$reading} };
	my $acknowledged = $self->rounds($writer) - 1;
	my $answer = $session->ask($query);
	my (%counts, @faults);

	return $answer if $answer =~ /ERROR/;
	$counts{$1}{$2} += $3 while $answer =~ /^([a-z]+)_(\d+) (\d+)/mg;
	for my $service (@services)
	{
		push @faults, map { "WRONG: $reading has ${service}_$_ " . ($counts{$service}{$_} // 0) . ' times' }
		  grep { ($counts{$service}{$_} // 0) != ($_ > 0) } 0 .. max($acknowledged, keys %{ $counts{$service} });
	}
	return join "\n", @faults;
}

# Runs rounds until it is stopped.  "work" gives what went wrong, and its round is then tried again.
sub spawn
{
	my ($self, $name, $work) = @_;
	my $log = $self->{logs}{$name} //= write_file("$name.log", '');
	my $pid = fork // die "fork: $!";

	return $running{$pid} = 1 if $pid;
	my $session = Session->new($self->{node});
	my $round = $self->rounds($name);
	until (-e $self->{stop})
	{
		Time::HiRes::sleep(0.1);
		next if $name =~ /ingest|push/ && -e $self->{rest};
		my $fault = eval { $work->($session, $round) } // "WRONG: $@";

		append_to_file($log, $fault ? "$name: " . ($fault =~ s/\n/ /gr) . "\n" : "done\n");
		$round++ unless $fault;
	}
	return POSIX::_exit(0);
}

sub error_in { my ($answer) = @_; return $answer =~ /ERROR/ ? $answer : ''; }

sub new { my ($class) = @_; return bless {}, $class; }

# Goes on from where it was stopped.  Every other round of ingest is one transaction for all the services.
sub start
{
	my ($self, $node) = @_;
	local @ENV{qw(PGHOST PGPORT PGDATABASE)} = ($node->host, $node->port, 'postgres');

	$self->{node} = $node;
	$self->{server} = start_server();
	unlink($self->{$_} = write_file($_, '')) for qw(rest stop);
	$self->spawn(
		ingest => sub {
			my ($session, $round) = @_;
			return error_in($session->ask(join ';', map { ingest_sql($round, @$_) } $round % 2 ? \@services : map { [$_] } @services));
		});
	$self->spawn(
		push => sub {
			my (undef, $round) = @_;
			return '' if $round == 0;
			return join ' ', grep { $_ ne '200 ' }
			  map { $self->{server}->ask("/ingest?name=$_&sampleRate=1000000000&from=" . time_of($round), "${_}_$round 1") } @services;
		});
	$self->spawn(query => sub { my ($session, $round) = @_; return $self->check_reading($session, (sort keys %readings)[ $round % 3 ]); });
	$self->spawn(maintain => sub { my ($session) = @_; return error_in($session->ask('CALL pprof_maintain()')); });
	$self->advance;
	return $self;
}

sub rounds
{
	my ($self, $name) = @_;
	return scalar(() = slurp_file($self->{logs}{$name}) =~ /^done$/mg);
}

# Waits until each kind of work has been done afresh.  Maintenance may not catch up until the writers rest.
sub advance
{
	my ($self) = @_;

	for my $names ([qw(ingest push)], [qw(query maintain)])
	{
		my %goals = map { $_ => $self->rounds($_) + ($_ eq 'query' ? 4 : $_ eq 'maintain' ? 1 : 2) } @$names;

		wait_for(sub { $self->faults_so_far =~ /WRONG/ || !grep { $self->rounds($_) < $goals{$_} } @$names })
		  or die 'the traffic is stuck: ' . $self->faults_so_far;
		append_to_file($self->{rest}, '');
	}
	unlink $self->{rest};
	return;
}

sub faults_so_far
{
	my ($self) = @_;
	return join '', map { slurp_file($_) =~ s/^done\n//mgr } sort values %{ $self->{logs} };
}

# The lines for what has gone wrong since the last call, once each kind of work has been done again.
sub faults
{
	my ($self) = @_;

	$self->advance;
	return grep { !$self->{reported}{$_}++ } split /\n/, $self->faults_so_far;
}

sub stop
{
	my ($self) = @_;

	append_to_file($self->{stop}, '');
	waitpid $_, 0 for keys %running;
	%running = ();
	$self->{server}->stop;
	return;
}

# What is wrong with the answers of some nodes that have the store, after one more round of ingest.
sub audit
{
	my ($self, @nodes) = @_;
	my $faults = '';

	$_->safe_psql('postgres', ingest_sql($self->rounds('ingest'), @services)) for @nodes;
	append_to_file($self->{logs}{ingest}, "done\n");
	for my $session (map { Session->new($_) } @nodes)
	{
		$faults .= $self->check_reading($session, $_) for sort keys %readings;
	}
	return $faults;
}

1;
