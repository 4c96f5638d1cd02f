# Plays seeded fleets of processes.  It knows what each process used, and uploads what its profiler
# would see of that.  It knows nothing of how a store weighs profiles.
#
# Times are seconds from the moment that the test calls zero.  A fleet is a hash of:
#   name       its service
#   sender     a key of %SENDERS
#   interval   the seconds from one round of profiles to the next
#   profiled   the seconds of a round that a scraper profiles
#   jitter     the most by which a round starts late
#   load       a function of a process and a round's number, which scales its counters in that round
#   is_lossy   some uploads never arrive
#   processes  hashes of pod, version, size (in cores), born and died.  One may have a clock, a
#              function of the true time.
#   clock_lead the most by which a clock is ahead
package Fleet;

use strict;
use warnings;
use Exporter qw(import);
use List::Util qw(max min sum0);
use PprofTest qw(literal);
use Protobuf qw(number field);

our @EXPORT_OK = qw(play upload_functions seconds_up true_means);

# What a process of one core uses: nanoseconds or bytes each second, or the bytes that it holds.
my %PER_CORE = (cpu => 1e9, alloc_space => 1e7, inuse_space => 1e8);
my %ENDPOINT_SHARES = (read => 0.7, write => 0.3);

my @STRINGS = ('', qw(cpu nanoseconds alloc_space inuse_space bytes work endpoint read write));
my %STRING = map { $STRINGS[$_] => $_ } 0 .. $#STRINGS;

# A pprof file with no time.
sub encode
{
	my ($seconds, %totals) = @_;
	my @types = sort keys %totals;
	my $file = join '',
	  map { field(1, number(1, $STRING{$_}) . number(2, $STRING{ $_ eq 'cpu' ? 'nanoseconds' : 'bytes' })) } @types;

	for my $endpoint (sort keys %ENDPOINT_SHARES)
	{
		$file .= field(
			2, join '',
			number(1, 1),
			map({ number(2, int $totals{$_} * $ENDPOINT_SHARES{$endpoint}) } @types),
			field(3, number(1, $STRING{endpoint}) . number(2, $STRING{$endpoint}))
		);
	}
	$file .= field(4, number(1, 1) . field(4, number(1, 1))) . field(5, number(1, 1) . number(2, $STRING{work}));
	$file .= join '', map({ field(6, $_) } @STRINGS), number(10, 1000 * int 1e6 * $seconds + 0.5);
	return q{'\x} . unpack('H*', $file) . q{'};
}

# The routes into the store, for a time that only the server knows: that in the table "zero".
sub upload_functions
{
	return <<~'SQL';
	CREATE TABLE zero (zero timestamptz);
	CREATE FUNCTION t(seconds float8) RETURNS timestamptz STABLE RETURN (TABLE zero) + seconds * interval '1 s';
	CREATE FUNCTION nanos(seconds float8) RETURNS bigint STABLE RETURN extract(epoch FROM t(seconds)) * 1000000000;

	-- Adds the field time_nanos.
	CREATE FUNCTION stamped(file bytea, nanos bigint) RETURNS bytea LANGUAGE plpgsql AS $$
	BEGIN
		file := file || '\x48';
		FOR i IN 0..8 LOOP
			file := file || set_byte('\x00', 0, (nanos >> 7 * i & 127)::int + 128 * (i < 8)::int);
		END LOOP;
		RETURN file;
	END $$;

	CREATE FUNCTION scrape(labels jsonb, file bytea, at float8, arrival float8) RETURNS bigint
	RETURN pprof_ingest(file::pprof, labels, t(at), cumulative => true);

	CREATE FUNCTION push(labels jsonb, file bytea, at float8, arrival float8) RETURNS bigint
	RETURN pprof_pyroscope_push(labels, stamped(file, nanos(at)), received_at => t(arrival));

	CREATE FUNCTION upload(name text, spy text, since float8, until float8, file bytea, at float8, arrival float8)
	RETURNS bigint
	RETURN pprof_pyroscope_ingest(
		jsonb_build_object('name', name, 'spyName', spy, 'format', 'pprof', 'from', nanos(since)::text, 'until', nanos(until)::text),
		stamped(file, nanos(at)), received_at => t(arrival));
	SQL
}

sub labels_json
{
	my ($round, %more) = @_;
	my %labels = (%{ $round->{labels} }, %more);

	return literal('{' . join(', ', map { qq{"$_": "$labels{$_}"} } sort keys %labels) . '}');
}

sub by_scrape
{
	my ($round, $file) = @_;
	return 'scrape(' . labels_json($round) . ", $file, $round->{since}";
}

sub by_push
{
	my ($round, $at, $file, %labels) = @_;
	return 'push(' . labels_json($round, __name__ => 'process_cpu', %labels) . ", $file, $at";
}

sub by_upload
{
	my ($round, $spy, $at, $file) = @_;
	my ($service, $pod, $version) = @{ $round->{labels} }{qw(service_name pod version)};

	return "upload('$service\{pod=$pod,version=$version}', '$spy', $round->{since}, $round->{until}, $file, $at";
}

sub cpu_file { my ($round) = @_; return encode($round->{seconds}, cpu => $round->{cpu}); }

# What each sends of a round: calls that lack only their time of arrival.  A scraper keeps its own
# time, and an agent starts with its process.  An idle sender leaves out the profiles that are empty.
my %SENDERS = (
	go_agent => {
		types => [qw(cpu alloc_space inuse_space)],
		cpu => sub { my ($r) = @_; by_upload($r, 'gospy', $r->{since}, cpu_file($r)) },
		heap => sub { my ($r) = @_; by_upload($r, 'gospy', $r->{until}, encode(0, %$r{qw(alloc_space inuse_space)})) },
	},
	python_agent => {
		types => [qw(cpu inuse_space)],
		cpu => sub { my ($r) = @_; by_upload($r, 'pyspy', $r->{since}, encode(0, %$r{cpu})) },
		heap => sub { my ($r) = @_; by_upload($r, 'pyspy', $r->{since}, encode(0, %$r{inuse_space})) },
	},
	pusher_with_ids => {
		types => ['cpu'],
		cpu => sub { my ($r) = @_; by_push($r, $r->{since}, cpu_file($r), __profile_id__ => $r->{id}) },
	},
	idle_pusher => {
		types => ['cpu'],
		has_idle_gaps => 1,
		cpu => sub { my ($r) = @_; $r->{cpu} ? by_push($r, $r->{since}, cpu_file($r), __gaps__ => 'idle') : () },
	},
	pusher_without_durations => {
		types => ['cpu'],
		has_idle_gaps => 1,
		cpu => sub { my ($r) = @_; by_push($r, $r->{until}, encode(0, %$r{cpu})) },
	},
	scraper => {
		types => [qw(cpu alloc_space inuse_space)],
		is_scraper => 1,
		cpu => sub { my ($r) = @_; by_scrape($r, cpu_file($r)) },
		heap => sub { my ($r) = @_; by_scrape($r, encode(0, alloc_space => $r->{allocated_before}, %$r{inuse_space})) },
	},
);

# Decides what a process does: its spells, each [since, until, cores], and when its rounds start.
sub live
{
	my ($fleet, $process) = @_;
	my ($born, $died, $size) = @$process{qw(born died size)};
	my $first = $born + ($SENDERS{ $fleet->{sender} }{is_scraper} ? rand $fleet->{interval} : 0);
	my (@starts, @spells);

	for (my $due = $first; $due < $died; $due += $fleet->{interval})
	{
		push @starts, 0 + sprintf '%.3f', $due + rand(1) * ($fleet->{jitter} // 0);
	}
	@starts = grep { $_ < $died } @starts;
	for my $i (0 .. $#starts)
	{
		my $cores = $size * ($fleet->{load} ? $fleet->{load}->($process, $i) : 1);

		push @spells, [ @spells ? $starts[$i] : $born, undef, $cores ] if !@spells || $spells[-1][2] != $cores;
		$spells[-1][1] = $starts[ $i + 1 ] // $died;
	}
	@$process{qw(starts spells)} = (\@starts, \@spells);
	return;
}

sub overlap
{
	my ($since, $until, $other_since, $other_until) = @_;
	return max(0, min($until, $other_until) - max($since, $other_since));
}

# In the type's unit, or for a gauge in that times seconds.
sub used
{
	my ($process, $type, $since, $until) = @_;
	my $spells = $type eq 'inuse_space' ? [ [ @$process{qw(born died size)} ] ] : $process->{spells};

	return $PER_CORE{$type} * sum0 map { $_->[2] * overlap($since, $until, @$_) } @$spells;
}

# What a profiler sees of each round, to within 1% and by the process's clock.  One that is unfinished is lost.
sub rounds
{
	my ($fleet, $process) = @_;
	my ($starts, @rounds) = $process->{starts};

	for my $i (0 .. $#$starts)
	{
		my $since = $starts->[$i];
		my $until = $fleet->{profiled} ? $since + $fleet->{profiled} : $starts->[ $i + 1 ] // $process->{died};
		my $sampling = $process->{is_twin} ? 1 : 0.99 + rand 0.02;
		my $clock_error = $process->{clock} ? $process->{clock}->($since) - $since : 0;

		push @{ $process->{set_back} }, $rounds[-1]{until} if @rounds && $since + $clock_error < $rounds[-1]{until} - 1;
		push @rounds, {
			labels => { service_name => $fleet->{name}, %$process{qw(pod version)} },
			id => int rand 1e9,
			since => $since + $clock_error,
			until => $until + $clock_error,
			seconds => $until - $since,
			began => $since,
			is_finished => $until < $process->{died},
			cpu => 10 * int $sampling * used($process, 'cpu', $since, $until) / 10,
			alloc_space => $sampling * used($process, 'alloc_space', $since, $until),
			inuse_space => $sampling * $PER_CORE{inuse_space} * $process->{size},
			allocated_before => used($process, 'alloc_space', $process->{born}, $since),
		};
	}
	return @rounds;
}

# A process's uploads of one kind.  Of every 20, one or two may be lost, one is held up, and one comes twice.
sub uploads
{
	my ($fleet, $process, $kind, @rounds) = @_;
	my $sender = $SENDERS{ $fleet->{sender} };
	my $is_instant = $kind eq 'heap' && $sender->{is_scraper};
	my ($lost, $losses, $held, $repeated) = (int rand 20, 1 + int rand 2, int rand 20, int rand 20);
	my @uploads;

	@rounds = grep { $is_instant || $_->{is_finished} } @rounds;
	for my $i (0 .. $#rounds)
	{
		my $round = $rounds[$i];
		my ($call) = $sender->{$kind}->($round) or next;
		my $arrival = $round->{began} + ($is_instant ? 0 : $round->{seconds}) + rand 2;
		my %upload = (call => $call, cpu => $kind eq 'cpu' ? $round->{cpu} : 0, fleet => $fleet);

		# If its first or last were lost, nothing would show how long the process lived.
		next if $fleet->{is_lossy} && ($i - $lost) % 20 < $losses && $i > 2 && $i < $#rounds - 2;
		push @uploads, { %upload, arrival => $arrival, is_held_up => $i % 20 == $held && !$is_instant };
		push @uploads, { %upload, arrival => $arrival + 5, is_held_up => 1, cpu => 0 } if $i % 20 == $repeated;
	}
	return @uploads;
}

# Gives the fleets' uploads in their order of arrival: hashes of sql, arrival, is_held_up, fleet, and
# the cpu that each adds.  Each fleet is told its sample types, and whether it has_idle_gaps.
sub play
{
	my (@fleets) = @_;
	my @uploads;

	for my $fleet (@fleets)
	{
		my $sender = $SENDERS{ $fleet->{sender} };

		@$fleet{qw(types has_idle_gaps)} = @$sender{qw(types has_idle_gaps)};
		for my $process (@{ $fleet->{processes} })
		{
			live($fleet, $process);
			my @rounds = rounds($fleet, $process);
			push @uploads, map { uploads($fleet, $process, $_, @rounds) } grep { $sender->{$_} } qw(cpu heap);
		}
	}
	$_->{sql} = "SELECT $_->{call}, $_->{arrival});\n" for @uploads;
	@uploads = sort { $a->{arrival} <=> $b->{arrival} } @uploads;
	return @uploads;
}

# The seconds of a range in which any process ran, and those of all processes added up.
sub seconds_up
{
	my ($fleet, $since, $until) = @_;
	my ($any, $all, $counted_until) = (0, 0, $since);

	for (sort { $a->{born} <=> $b->{born} } @{ $fleet->{processes} })
	{
		$all += overlap($since, $until, @$_{qw(born died)});
		$any += overlap($counted_until, $until, @$_{qw(born died)});
		$counted_until = max($counted_until, $_->{died});
	}
	return ($any, $all);
}

# The seconds of a range that a process may be wrong by: one of its intervals where it comes or goes, or is cut.
# A clock that is set back reads the same seconds twice, as if one process came before another went.
sub seconds_in_doubt
{
	my ($fleet, $process, $since, $until, @cuts) = @_;
	my $interval = $fleet->{interval} + ($fleet->{jitter} // 0);

	return sum0 map { min($interval, overlap($since, $until, $_ - $interval, $_ + $interval)) } @$process{qw(born died)},
	  @{ $process->{set_back} // [] }, grep { $_ > $process->{born} && $_ < $process->{died} } @cuts;
}

# For each value of a label, or for '': the mean use while the fleet ran in a range, and what no profile
# can tell of that.  Counters are in their unit for each second.
sub true_means
{
	my ($fleet, $type, $since, $until, $label, @cuts) = @_;
	my ($seconds) = seconds_up($fleet, $since, $until);
	my %groups;

	for my $process (@{ $fleet->{processes} })
	{
		my $doubt = seconds_in_doubt($fleet, $process, $since, $until, @cuts);
		next if !$doubt && !overlap($since, $until, @$process{qw(born died)});

		my %shares = $label eq 'endpoint' ? %ENDPOINT_SHARES : ($process->{$label} // '' => 1);
		my $mean = $seconds && used($process, $type, $since, $until) / $seconds;
		my $part_in_doubt = $doubt && $doubt / max($doubt, $seconds);

		for (keys %shares)
		{
			$groups{$_}{mean} += $shares{$_} * $mean;
			$groups{$_}{doubt} += $shares{$_} * $part_in_doubt * $PER_CORE{$type} * $process->{size};
		}
	}
	return \%groups;
}

1;
