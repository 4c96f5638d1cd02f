# The store's cores and bytes agree with what simulated processes really used.  FLEET_SEED plays other fleets.
# The store has members, which sql/store_members.sql holds equal to a plain one; 073_citus_fleet.pl has them on workers.
use strict;
use warnings;
use CitusTest qw(start_citus);
use Fleet qw(play upload_functions seconds_up true_means);
use Fleets qw(past_fleets live_fleets);
use List::Util qw(max min sum0 uniq);
use POSIX qw(floor fmod);
use PprofTest qw(start_node literal);
use Test::More;

# In percent, beside one interval of each process that comes or goes.
my ($TOLERANCE, $UNSETTLED_TOLERANCE) = (3, 10);
my ($HOUR, $DAY) = (3600, 86400);

my ($node, @workers) = $ENV{FLEET_ON_CITUS} ? start_citus('synchronous_commit = off') : start_node('fleet', 'synchronous_commit = off');
my $history = 'SET client_min_messages = error; SELECT pprof_create_store(); CALL pprof_distribute_store(2);' . upload_functions()
  . 'CREATE FUNCTION seconds(at timestamptz) RETURNS numeric STABLE RETURN extract(epoch FROM at - (TABLE zero));';

$node->safe_psql('postgres', $history);
srand($ENV{FLEET_SEED} // 1);

# A question is of one fleet and sample type, from "since" to "until".  Each kind's SQL gives rows of the
# start of a step, a group and a figure, in the unit that the fleet counts in.
my %SQL = (
	pprof_timeline => <<~'SQL',
		SELECT seconds("time"), labels ->> :label, :figure
		FROM pprof_timeline(:selector, t(:since), t(:until), :step * interval '1 s', :type, group_by => :group_by)
		SQL
	pprof_timeline_aligned => <<~'SQL',
		SELECT seconds("time") - CASE :edge WHEN 'end' THEN :step ELSE 0 END, labels ->> :label, :figure
		FROM pprof_timeline_aligned(:selector, t(:since), t(:until), :step * interval '1 s', t(:origin), :edge, :type,
		                            group_by => :group_by)
		SQL
	pprof_query => q{SELECT NULL, NULL, pprof_total(pprof_query(:selector, t(:since), t(:until)), :type)},
	pprof_query_cost => <<~'SQL',
		SELECT NULL, NULL, cost * CASE cost_unit WHEN 'cores' THEN 1e9 ELSE 1 END
		FROM pprof_query_cost(:selector, t(:since), t(:until), :type)
		SQL
	usage_by_minute => <<~'SQL',
		SELECT seconds("time"), NULL, value FROM minutes
		WHERE (service_name, sample_type) = (:name, :type) AND "time" >= coalesce(t(:since), '-infinity')
		SQL
);

sub sql_of
{
	my ($question) = @_;
	my ($name, $type, $label) = ($question->{fleet}{name}, @$question{qw(type label)});
	my %values = (
		%$question{qw(since until step origin)},
		(map { $_ => "'$question->{$_}'" } grep { $question->{$_} } qw(type edge)),
		name => "'$name'",
		label => "'$label'",
		group_by => "'{$label}'",
		selector => sprintf(q{'%s{service_name="%s"}'}, $type eq 'cpu' ? 'process_cpu' : 'memory', $name),
		figure => { cpu => 'rate * 1e9', alloc_space => 'rate', inuse_space => 'value' }->{$type},
	);

	return $SQL{ $question->{kind} } =~ s{:(\w+)}{$values{$1} // 'NULL'}ger;
}

sub timeline
{
	my ($since, $until, $step, $label) = @_;
	return { kind => 'pprof_timeline', since => $since, until => $until, step => $step, label => $label };
}

sub aligned
{
	my ($origin, $edge, @timeline) = @_;
	return { %{ timeline(@timeline) }, kind => 'pprof_timeline_aligned', origin => $origin, edge => $edge };
}

sub totals
{
	my ($since, $until) = @_;
	return map { +{ kind => $_, since => $since, until => $until } } qw(pprof_query pprof_query_cost);
}

# Each for every sample type of the fleet that it has a mean of.
sub of_fleet
{
	my ($fleet, @questions) = @_;
	my @asked;

	for my $type (@{ $fleet->{types} })
	{
		push @asked, map { +{ %$_, fleet => $fleet, type => $type, label => $_->{label} // '' } }
		  grep { $type eq 'inuse_space' || $_->{kind} !~ /^(pprof_query|usage_by_minute)$/ } @questions;
	}
	return @asked;
}

# The range that a question's fleet may be seen in.  Nothing is true after now.
sub range_of
{
	my ($question) = @_;
	my $fleet = $question->{fleet};
	my $since = $question->{since} // min(map { $_->{born} } @{ $fleet->{processes} }) - $DAY;
	my $until = $question->{until} // max(map { $_->{died} } @{ $fleet->{processes} }) + $DAY;

	return ($since, $fleet->{is_live} ? min($until, 0) : $until);
}

# The true figures of a step, by group.
sub truth_of
{
	my ($question, $since, $until) = @_;

	# A rollup may misplace an interval at its edges, which shows only if the load varies.
	my @cuts = $question->{is_rolled_up} && $question->{fleet}{load} && $until - $since >= $HOUR ? ($since, $until) : ();
	my $groups = true_means(@$question{qw(fleet type)}, $since, $until, $question->{label}, @cuts);

	if ($question->{kind} eq 'pprof_query_cost')
	{
		my ($any, $all) = seconds_up($question->{fleet}, $since, $until);
		for my $truth (values %$groups)
		{
			$_ *= $any / $all for values %$truth;
		}
	}
	return $groups;
}

# Compares every step that has a truth or an answer.  Gives hashes of error, tolerance and text.
sub errors_of
{
	my ($question, $past_midnight, @rows) = @_;
	my ($fleet, $step) = @$question{qw(fleet step)};
	my ($since, $until) = range_of($question);
	my $origin = $question->{origin} // -$past_midnight;
	my $settled_until = $fleet->{is_live} ? -max(2 * $fleet->{interval}, 60) : $until;
	my @numbers = $step ? floor(($since - $origin) / $step) .. floor(($until - $origin) / $step) : 0;
	my (%answers, @errors);

	# The view has only whole minutes.
	$since += fmod($origin - $since + 2 * $DAY, 60) if $question->{kind} eq 'usage_by_minute';
	$answers{ $step ? floor(($_->[0] - $origin) / $step + 0.5) : 0 }{ $_->[1] } = $_->[2] for @rows;
	for my $number (uniq @numbers, keys %answers)
	{
		my ($from, $to) = $step ? map { $origin + $_ * $step } $number, $number + 1 : ($since, $until);

		# A step may lie ahead only for a profile that a fast clock has timed in it.
		my $is_ahead = $fleet->{is_live} && $from >= 0 && $from < ($fleet->{clock_lead} // 0) && $answers{$number};
		($from, $to) = (max($from, $since), $is_ahead ? $to : min($to, $until));
		my $truths = $to - $from > 1e-6 ? truth_of($question, $from, $to) : {};

		for my $group (uniq keys %$truths, keys %{ $answers{$number} })
		{
			my $answer = $answers{$number}{$group} // '';
			my ($mean, $doubt) = map { $truths->{$group}{$_} // 0 } qw(mean doubt);
			my $excess = max(0, abs(($answer || 0) - $mean) - $doubt);

			push @errors, {
				error => $answer eq '' && !$doubt ? 100 : 100 * $excess / max($mean, $doubt, 1),
				tolerance => $to > $settled_until ? $UNSETTLED_TOLERANCE : $TOLERANCE,
				question => $question,
				figures => [ $from, $to, $group, $answer eq '' ? 'nothing' : sprintf('%.4g', $answer), $mean, $doubt ]
			};
		}
	}
	return @errors;
}

sub describe
{
	my ($error) = @_;
	my $question = $error->{question};

	return sprintf '%.1f%%: %s of %s, step %s, from %.1f to %.1f "%s" reads %s, and is %.4g +- %.2g', $error->{error},
	  $question->{type}, $question->{fleet}{name}, $question->{step} // 'none', @{ $error->{figures} };
}

# Asks in one session, after some SQL.  There is a test for each kind of question and each tolerance.
sub agrees
{
	my ($database, $state, $before, @questions) = @_;
	my $script = join "\n", "\\o /dev/null\n$before;\n\\o",
	  q{SELECT extract(epoch FROM zero - date_trunc('day', zero, 'UTC')) FROM zero;},
	  map { "\\echo next\n" . sql_of($_) . ';' } @questions;
	my ($past_midnight, @answers) = split /^next\n?/m, $node->safe_psql($database, $script), -1;
	my %errors;

	for my $question (@questions)
	{
		my @rows = map { [ split /\|/, $_, -1 ] } split /\n/, shift @answers;
		push @{ $errors{"$question->{kind} is within $_->{tolerance}%"} }, $_ for errors_of($question, $past_midnight, @rows);
	}
	for my $claim (sort keys %errors)
	{
		my @errors = sort { $b->{error} <=> $a->{error} } @{ $errors{$claim} };
		my @wrong = grep { $_->{error} > $_->{tolerance} } @errors;
		my %is_shown;

		ok(!@wrong, "$state: $claim in " . @errors . ' figures; the worst is ' . describe($errors[0]));
		diag describe($_) for grep { !$is_shown{"@{ $_->{question} }{qw(fleet type)}"}++ } @wrong;
	}
	return;
}

sub sent { my (@uploads) = @_; return join '', map { $_->{sql} } @uploads; }

# Up to now.  That stands still in a transaction, however slow the machine is.  An upload that is held up takes 20 s,
# but not where gaps are idle: until it came it would be as good as lost, which cannot be known.
my @live = live_fleets();
$_->{is_live} = 1 for @live;
my @arrived = grep { $_->{arrival} + ($_->{is_held_up} && !$_->{fleet}{has_idle_gaps} ? 20 : 0) < 0 } play(@live);

sub live_questions
{
	my ($fleet) = @_;
	my $since = -max(8 * $fleet->{interval}, $fleet->{shortest_step} ? 300 : 0);

	return of_fleet($fleet, aligned(0, 'end', $since, 0, $fleet->{shortest_step}), totals($since, undef))
	  if $fleet->{shortest_step};
	return of_fleet(
		$fleet,
		(map { timeline($since, undef, $_) } 5, 60, $HOUR, $DAY, undef),
		timeline($since, 0, 15, 'pod'),
		timeline($since, $HOUR, 15),
		aligned(0, 'end', $since, 0, 5),
		totals(-5, undef),
		totals($since, 0),
		{ kind => 'usage_by_minute', since => $since, step => 60 }
	);
}

my $MINUTES = 'CREATE TEMP TABLE minutes AS TABLE profiles.usage_by_minute';
agrees(
	'postgres', 'up to now',
	'BEGIN; INSERT INTO zero VALUES (now());' . sent(@arrived) . $MINUTES,
	map { live_questions($_) } @live
);

# The past.
my @past = past_fleets();
my @uploads = play(@past);
my $late = sent(grep { $_->{is_held_up} } @uploads);

# From three intervals before a fleet's life to three after it, but at most 20 minutes from midnight.
sub around_life
{
	my ($fleet) = @_;
	my ($processes, $margin) = ($fleet->{processes}, 3 * $fleet->{interval});

	return (max(-1200, min map { floor($_->{born} - $margin) } @$processes),
		min(1200, max map { floor($_->{died} + $margin) } @$processes));
}

# The hours or days that rollups must spread are known only where they were steady throughout.
sub spread
{
	my ($fleet, $bucket, @steps) = @_;
	my $is_covered = !grep { $_->{born} > -$bucket || $_->{died} < 0 } @{ $fleet->{processes} };

	return $is_covered ? map { aligned(7, 'end', 100 - $bucket, -100, $_, 'endpoint') } @steps : ();
}

sub by_days
{
	my ($fleet, $label) = @_;
	return (timeline(undef, undef, $DAY, $label), timeline(-$DAY, $DAY, undef, 'endpoint'), totals(0, $DAY),
		spread($fleet, $DAY, 5000));
}

sub by_hours
{
	my ($fleet, $label) = @_;
	return (timeline(-$DAY, $DAY, $HOUR, $label), aligned(0, 'start', -$DAY, $DAY, $DAY), totals(-$HOUR, 0),
		spread($fleet, $HOUR, 60));
}

sub by_seconds
{
	my ($fleet) = @_;
	return (timeline(around_life($fleet), 5), timeline(-63, 62, 60, 'version'), totals(-30, 0),
		{ kind => 'usage_by_minute', step => 60 });
}

sub more_by_seconds
{
	my ($fleet) = @_;
	return (timeline(around_life($fleet), 15, 'pod'), timeline(-$DAY, $DAY, 600), aligned(3, 'end', -100, 100, 7));
}

sub past_agrees
{
	my ($database, $state, $before, $questions) = @_;
	my %sent;
	my @questions = map { of_fleet($_, $questions->($_)) } @past;

	$_->{is_rolled_up} = $database ne 'unrolled' for @questions;
	agrees($database, $state, $before, @questions);
	$sent{ $_->{fleet}{name} } += $_->{cpu} for @uploads;
	my %stored = split /[|\n]/, $node->safe_psql(
		$database, q{
		SELECT labels ->> 'service_name', sum(value)
		FROM pprof_timeline('process_cpu', NULL, NULL, '24 hours', group_by => '{service_name}') GROUP BY 1}
	);
	return is_deeply({ map { $_ => sprintf '%.7g', $stored{$_} } keys %stored },
		{ map { $_ => sprintf '%.7g', $sent{$_} } keys %sent },
		"$state: the steps add up to the CPU time that was sent");
}

sub maintained
{
	my ($settings) = @_;
	return "UPDATE profiles.settings SET $settings; CALL pprof_maintain()";
}

sub holds
{
	my ($database, $state, $condition) = @_;
	return is($node->safe_psql($database, "SELECT $condition AND last_problem IS NULL FROM profiles.health"),
		't', "the store holds $state");
}

# Citus copies no database, so there it is made again.
sub copy_database
{
	my ($name) = @_;
	my $setup = 'CREATE EXTENSION pprof; CREATE EXTENSION citus';

	return $node->safe_psql('template1', "CREATE DATABASE $name TEMPLATE postgres") unless @workers;
	$_->safe_psql('postgres', "SET client_min_messages = error; CREATE DATABASE $name;\n\\c $name\n$setup") for $node, @workers;
	$node->safe_psql($name, sprintf 'SELECT citus_set_coordinator_host(%s, %d)', literal($node->host), $node->port);
	$node->safe_psql($name, sprintf 'SELECT citus_add_node(%s, %d)', literal($_->host), $_->port) for @workers;
	return $node->safe_psql($name, $history);
}

my $midnight = $node->safe_psql('postgres', q{SELECT date_trunc('day', now(), 'UTC') - interval '96 hours'});
my $on_time = "INSERT INTO zero VALUES ('$midnight');" . sent(grep { !$_->{is_held_up} } @uploads);

$node->safe_psql('postgres', $on_time);
$history .= $on_time;
copy_database('unrolled');
past_agrees('unrolled', 'raw rows', $late . $MINUTES, sub { return (by_seconds(@_), more_by_seconds(@_), by_days(@_, 'pod')) });

past_agrees('postgres', 'packed and late rows', "CALL pprof_maintain(); $late $MINUTES", sub { return (by_seconds(@_), by_hours(@_, 'pod')) });
holds('postgres', 'packed rows', 'EXISTS (TABLE profiles_member_1.raw_packed) AND EXISTS (TABLE profiles_member_2.rollups_packed)');

past_agrees('postgres', 'hours', maintained(q{raw_retention = '1 day'}), sub { by_hours(@_, 'pod') });
holds('postgres', 'no raw rows', 'NOT EXISTS (TABLE profiles.raw)');
$history .= $late . maintained(q{raw_retention = '1 day'});
copy_database('forgetful');

past_agrees('postgres', 'days', maintained(q{hourly_retention = '1 day'}), sub { by_days(@_, 'pod') });
holds('postgres', 'only days', q{NOT EXISTS (SELECT FROM profiles.rollups WHERE level <> 'day')});

# A joint source's cost is not one track's: see docs/long-ranges.md.
sub but_costs
{
	my (@questions) = @_;
	return grep { $_->{kind} ne 'pprof_query_cost' } @questions;
}

# What arrived lately is not forgotten yet.
$node->safe_psql('forgetful', "UPDATE profiles_member_$_.snapshots SET arrived_at = at") for 1, 2;
past_agrees('forgetful', 'hours without pods', maintained(q{hourly_forget_labels = '{pod}'}),
	sub { but_costs(by_hours(@_, 'version')) });
past_agrees('forgetful', 'days without pods', maintained(q{hourly_retention = '1 day'}),
	sub { but_costs(by_days(@_, 'version')) });
holds('forgetful', 'no pods', q{NOT EXISTS (SELECT FROM profiles.series WHERE labels ? 'pod')});

done_testing();
