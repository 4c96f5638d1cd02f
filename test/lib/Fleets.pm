# The fleets that test/t/014_fleet.pl plays.  Fleet.pm says what their fields mean.
package Fleets;

use strict;
use warnings;
use Exporter qw(import);

our @EXPORT_OK = qw(past_fleets live_fleets);

sub between { my ($low, $high) = @_; return $low + rand $high - $low; }

# Each starts and stops within an interval outside the range, so their phases are staggered.
sub pods
{
	my ($count, $interval, $since, $until) = @_;

	return map {
		{
			pod => "pod-$_",
			version => 1,
			size => between(0.5, 1.5),
			born => $since - rand $interval,
			died => $until + rand $interval
		}
	} 1 .. $count;
}

# Four that share a pod's labels and its work, and start so many seconds apart.
sub workers
{
	my ($apart, $pod) = @_;
	return map { +{ %$pod, size => $pod->{size} * between(0.98, 1.02), born => $pod->{born} - $_ * $apart } } 0 .. 3;
}

sub interrupted
{
	my ($process, $since, $seconds) = @_;
	return ({ %$process, died => $since }, { %$process, born => $since + $seconds });
}

# Each pod in turn is replaced by a larger one, which starts a little before it stops.
sub deployed
{
	my ($at, @pods) = @_;
	my @processes;

	for my $pod (@pods)
	{
		$at += between(20, 50);
		push @processes, { %$pod, died => $at },
		  { %$pod, pod => "new-$pod->{pod}", version => 2, size => 1.3 * $pod->{size}, born => $at - rand 10 };
	}
	return @processes;
}

# Its clock is wrong by so many seconds for a while.
sub with_clock_stepped
{
	my ($pod, $error, $since, $until) = @_;

	return { %$pod, clock => sub { my ($time) = @_; $time + ($time >= $since && $time < $until ? $error : 0) } };
}

sub with_clock_off
{
	my ($pod, $error) = @_;
	return { %$pod, clock => sub { my ($time) = @_; $time + $error } };
}

sub varying { return between(0.2, 1); }

# Busy as it starts and as it stops, and in one round of ten.
sub quiet
{
	my ($process, $round) = @_;
	return $round == 0 || $process->{born} + 5 * ($round + 2) > $process->{died} || rand() < 0.1 ? 1 : 0;
}

sub fleet
{
	my ($name, $sender, $interval, $processes, %more) = @_;
	return { name => $name, sender => $sender, interval => $interval, processes => $processes, %more };
}

# They run across a midnight, which is zero, so that it cuts their hours and their days.
sub past_fleets
{
	my @lossy = (is_lossy => 1);
	my @pool = workers(0.02, pods(1, 10, -200, 200));
	my @staggered_pool = workers(2.5, pods(1, 10, -150, 150));
	my @crashing = pods(3, 20, -420, 420);
	my @clocks = pods(3, 15, -220, 220);
	my ($twin) = pods(1, 10, -120, 120);

	return (
		fleet('every_5_seconds', 'go_agent', 5, [ pods(2, 5, -110, 110) ], jitter => 1, @lossy),
		fleet('twenty_pods', 'python_agent', 60, [ pods(20, 60, -300, 240) ], jitter => 2, @lossy),
		fleet('one_pod', 'scraper', 30, [ pods(1, 30, -600, 600) ], profiled => 29, jitter => 1, @lossy),
		fleet('part_time', 'scraper', 60, [ pods(2, 60, -3700, 600) ], profiled => 10, jitter => 3, @lossy),
		fleet('every_5_minutes', 'scraper', 300, [ pods(1, 300, -87000, 7800) ], profiled => 30, jitter => 10, @lossy),

		fleet('varying_agents', 'go_agent', 15, [ pods(2, 15, -240, 240) ], jitter => 1, load => \&varying),
		fleet('varying_scraped', 'scraper', 15, [ pods(2, 15, -240, 240) ], profiled => 15, load => \&varying),
		fleet('quiet', 'idle_pusher', 5, [ pods(8, 5, -600, 600) ], load => \&quiet),
		fleet('no_durations', 'pusher_without_durations', 15, [ map { workers(0, $_) } pods(2, 15, -150, 150) ]),
		fleet('varying_no_durations', 'pusher_without_durations', 15, [ pods(2, 15, -240, 240) ], jitter => 1, load => \&varying),

		fleet('workers_in_step', 'python_agent', 10, [ workers(0.02, pods(1, 10, -120, 120)) ], jitter => 0.3, @lossy),
		fleet('staggered_workers', 'go_agent', 10, [ workers(2.5, pods(1, 10, -120, 120)) ], jitter => 0.3, @lossy),
		fleet('twins', 'pusher_with_ids', 10, [ map { +{ %$twin, is_twin => 1 } } 1 .. 4 ]),
		fleet('shrinking_pool', 'python_agent', 10, [ @pool[ 0, 1 ], map { interrupted($_, between(-150, -50), 200) } @pool[ 2, 3 ] ]),
		fleet(
			'restarting_workers', 'go_agent', 10,
			[ @staggered_pool[ 0, 1 ], map { interrupted($_, between(-100, 100), between(1, 5)) } @staggered_pool[ 2, 3 ] ]
		),

		fleet('deploy', 'go_agent', 15, [ deployed(-120, pods(4, 15, -200, 200)) ], jitter => 1, @lossy),
		fleet(
			'crashes', 'scraper', 20,
			[ $crashing[0], interrupted($crashing[1], between(-300, 300), 5), interrupted($crashing[2], between(-300, 0), 300) ],
			profiled => 10, jitter => 1
		),
		fleet(
			'stepped_clocks', 'go_agent', 15,
			[ $clocks[0], with_clock_stepped($clocks[1], -7, -150, 100), with_clock_stepped($clocks[2], 4, -100, 150) ]
		),
	);
}

# They have run for twelve intervals by now, which is zero, and will go on.
sub live_fleets
{
	my $running = sub { my ($count, $interval) = @_; pods($count, $interval, -12 * $interval, 2 * $interval + 60) };
	my @leaving = $running->(3, 15);
	my @clocks = $running->(3, 15);
	my @taking_turns = map { +{ pod => "pod-$_", version => 1, size => 1, born => -601 - 5 * $_, died => 100 } } 0 .. 9;

	return (
		fleet('every_5_seconds', 'go_agent', 5, [ $running->(3, 5) ], jitter => 1),
		fleet('six_pods', 'go_agent', 15, [ $running->(6, 15) ], jitter => 1, is_lossy => 1),
		fleet('ten_pods', 'python_agent', 60, [ $running->(10, 60) ], jitter => 2),
		fleet('part_time', 'scraper', 60, [ $running->(3, 60) ], profiled => 10, jitter => 3),
		fleet('every_5_minutes', 'scraper', 300, [ $running->(3, 300) ], profiled => 30, jitter => 10),
		fleet('workers', 'python_agent', 10, [ workers(2.5, $running->(1, 10)) ], jitter => 0.3),
		fleet('idle_gaps', 'idle_pusher', 5, [ $running->(4, 5) ]),
		fleet('quiet', 'idle_pusher', 5, \@taking_turns, load => sub { $_[1] % 10 ? 0 : 1 }, shortest_step => 60),
		fleet('no_durations', 'pusher_without_durations', 15, [ map { workers(0, $_) } $running->(2, 15) ]),
		fleet('a_pod_has_gone', 'go_agent', 15, [ @leaving[ 0, 1 ], { %{ $leaving[2] }, died => -80 } ]),
		fleet('clocks_off', 'go_agent', 15, [ $clocks[0], with_clock_off($clocks[1], -20), with_clock_off($clocks[2], 20) ], clock_lead => 20),
	);
}

1;
