# A seeded fleet, played second by second.  It knows what its processes use, and uploads what a
# profiler would see of that.  It knows nothing of how a store weighs profiles.
package Fleet;

use strict;
use warnings;
use Exporter qw(import);
use List::Util qw(max);
use Protobuf qw(number field);

our @EXPORT_OK = qw(play_fleet);

# In seconds from a midnight.  Every pod has been seen twice before the first, and runs past the last.
my ($SINCE, $UNTIL) = (-3600, 3600);
my ($START, $END) = ($SINCE - 60, $UNTIL + 60);

# One zone has agents that profile all the time.  The other is scraped, for half of the time.
my %ZONES = (agents => { interval => 15, profiled => 1 }, scraped => { interval => 20, profiled => 0.5 });

sub between { my ($low, $high) = @_; return $low + int rand $high - $low + 1; }
sub minute_of { my ($time) = @_; return $time - $time % 60; }

# Ten replicas, deployed twice, one after the other; four more for a peak, and again for a second,
# under the same names.  Every third pod crashes once, and is back in seconds.
sub processes
{
	my @pods;

	for my $slot (0 .. 9)
	{
		my @handovers = ($START, -2400 + 100 * $slot + between(0, 30), 900 + 45 * $slot + between(0, 30), $END);
		push @pods, { pod => "v$_-$slot", slot => $slot, version => $_, born => max($START, $handovers[ $_ - 1 ] - 10), died => $handovers[$_] }
		  for 1 .. 3;
	}
	for my $slot (10 .. 13)
	{
		push @pods, { pod => "extra-$slot", slot => $slot, version => $_->[2], born => $_->[0] + between(0, 240), died => $_->[1] + between(0, 240) }
		  for [ -1200, 200, 2 ], [ 1800, 2900, 3 ];
	}
	return map { $_ % 3 ? $pods[$_] : crashed($pods[$_]) } 0 .. $#pods;
}

sub crashed
{
	my ($pod) = @_;
	my $crash = between($pod->{born} + 300, $pod->{died} - 300);

	return ({ %$pod, died => $crash }, { %$pod, born => $crash + between(2, 8) });
}

# What a process uses in a second: CPU nanoseconds, bytes in use, and bytes allocated.
sub usage
{
	my ($process, $time) = @_;
	my $load = $process->{size} * (1 + 0.3 * sin($time / 900)) * (0.95 + rand 0.1);

	return (int 1e9 * $load, int 1e8 * $process->{size} * (1 + ($time - $process->{born}) / 2e4) * (0.98 + rand 0.04), int 1e7 * $load);
}

my @STRINGS = ('', qw(cpu nanoseconds alloc_space inuse_space bytes work endpoint read write));
my %STRING = map { $STRINGS[$_] => $_ } 0 .. $#STRINGS;

# The endpoint "write" has a share of every value, and "read" the rest.
sub encode
{
	my ($types, $unit, $values, $seconds, $writing) = @_;
	my %shares = (write => $writing, read => 1 - $writing);
	my $file = join '', map { field(1, number(1, $STRING{$_}) . number(2, $STRING{$unit})) } @$types;

	for my $endpoint (sort keys %shares)
	{
		$file .= field(2,
			join '', number(1, 1),
			map({ number(2, int $_ * $shares{$endpoint}) } @$values),
			field(3, number(1, $STRING{endpoint}) . number(2, $STRING{$endpoint})));
	}
	return join '', $file, field(4, number(1, 1) . field(4, number(1, 1))), field(5, number(1, 1) . number(2, $STRING{work})),
	  map({ field(6, $_) } @STRINGS), number(10, $seconds * 1_000_000_000);
}

# Adds a process's life to the truth, and gives its profiles, each with the true time that it is of.
sub live
{
	my ($process, $truth) = @_;
	my ($interval, $profiled) = @{ $ZONES{ $process->{zone} } }{qw(interval profiled)};
	my (%cpu_before, %heap, @times, @profiles);
	my ($cpu, $allocated) = (0, 0);

	for my $time ($process->{born} .. $process->{died} - 1)
	{
		my @used = usage($process, $time);
		my $sums = $truth->{ minute_of($time) } //= [];

		$cpu_before{$time} = $cpu;
		$heap{$time} = [ $allocated, $used[1] ];
		$cpu += $used[0];
		$allocated += $used[2];
		$sums->[$_] += $used[$_] for 0 .. 2;
	}

	# An agent starts with its process, and a scraper keeps its own time.  An unfinished profile is lost.
	for (my $due = $process->{born} + between(1, $profiled == 1 ? 1 : $interval); $due < $process->{died}; $due += $interval)
	{
		push @times, $due + between(-1, 1);
	}
	for my $i (grep { $heap{ $times[$_] } } 0 .. $#times)
	{
		my $time = $times[$i];
		my $end = $profiled == 1 ? $times[ $i + 1 ] : $time + $interval * $profiled;

		push @profiles, [ $time, encode([qw(alloc_space inuse_space)], 'bytes', $heap{$time}, 0, $process->{writing}) ];
		push @profiles,
		  [ $time, encode(['cpu'], 'nanoseconds', [ $cpu_before{$end} - $cpu_before{$time} ], $end - $time, $process->{writing}), 'cpu' ]
		  if defined $end && $heap{$end};
	}
	return @profiles;
}

# Gives three lists of rows:
# - the truth: (minute, labels, CPU nanoseconds, byte-seconds, bytes allocated);
# - the same for one interval of each process that starts or stops, which no profile can place;
# - the uploads, in their order of arrival: (is late, labels, time by the pod's clock, file).
sub play_fleet
{
	my ($seed) = @_;
	my (@truth, @turnover, @uploads, %skew, %backlog_since);

	srand $seed;
	for my $process (processes())
	{
		my ($pod, %minutes) = $process->{pod};

		$process->{zone} = $process->{slot} % 2 ? 'scraped' : 'agents';
		$process->{size} = (1, 1.3, 0.9)[ $process->{version} - 1 ] * (0.8 + rand 0.4);
		$process->{writing} = 0.2 + rand 0.3;
		$skew{$pod} //= rand(6) - 3;

		# Every fourth slot's agent holds back all from some moment on.
		$backlog_since{$pod} //= $process->{slot} % 4 ? $END : between($process->{born}, $process->{died});
		my $labels = join ', ', map { qq{"$_": "$process->{$_}"} } qw(pod zone version);

		for (live($process, \%minutes))
		{
			my ($time, $file, $is_cpu) = @$_;
			my $is_late = $time >= $backlog_since{$pod} || $is_cpu && rand() < 0.05;
			my @upload = ("{$labels}", $time + $skew{$pod}, $file);

			next if $process->{zone} eq 'scraped' && rand() < 0.03;
			push @uploads, [ $is_late ? 1 : 0, $time + ($is_cpu ? rand 60 : 0), @upload ];
			push @uploads, [ 1, $time + rand 600, @upload ] if rand() < 0.03;
		}
		for my $time (@$process{qw(born died)})
		{
			push @turnover, [ minute_of($time), "{$labels}", map { $_ * $ZONES{ $process->{zone} }{interval} } usage($process, $time) ];
		}
		for my $minute (keys %minutes)
		{
			my %shares = (write => $process->{writing}, read => 1 - $process->{writing});

			for my $endpoint (keys %shares)
			{
				push @truth, [ $minute, qq({$labels, "endpoint": "$endpoint"}), map { $_ * $shares{$endpoint} } @{ $minutes{$minute} } ];
			}
		}
	}
	return (\@truth, \@turnover, [ map { [ @$_[ 0, 2, 3, 4 ] ] } sort { $a->[1] <=> $b->[1] } @uploads ]);
}

1;
