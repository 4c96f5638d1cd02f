# A restored dump of a release answers no query until a call, an ingest or maintenance has upgraded it.
use strict;
use warnings;
use Test::More;
use UpdateTest qw(start_update_node create_database copy_database fill_store dump_of restore layout totals same_lines
  start_psql);

my $node = start_update_node('restored');

sub error_of
{
	my ($query) = @_;
	return ($node->psql('restored', "\\set VERBOSITY verbose\n$query"))[2];
}

sub ingest
{
	my ($amount) = @_;
	return qq{SELECT FROM pprof_ingest(own.cpu($amount), '{"pod": "a", "new": "1"}')};
}

# Runs statements in sessions of their own, which all wait for upkeep and are let go at once.  Gives their errors.
sub race
{
	my (@statements) = @_;
	my $locks = q{FROM pg_locks WHERE relation = 'profiles.upkeep'::regclass};
	my $holder = start_psql($node, 'race', 'BEGIN; LOCK profiles.upkeep IN EXCLUSIVE MODE');

	$node->poll_query_until('race', "SELECT count(*) = 1 $locks AND mode = 'ExclusiveLock'") or die 'no lock';
	my @sessions = map { start_psql($node, 'race', $_) } @statements;
	$node->poll_query_until('race', 'SELECT count(*) = ' . @sessions . " $locks AND NOT granted") or die 'no waiters';
	$_->{harness}->finish for $holder, @sessions;
	return join '', map { $_->{errors} } @sessions;
}

for my $release (qw(1.0 1.1))
{
	restore($node, dump_of($node, fill_store($node, create_database($node, 'old', $release))), 'restored');

	like(error_of("SELECT * FROM $_"), qr/ERROR:  55000:.*pprof_upgrade_store\('profiles'\)/s, "$_ names the call")
	  for q{pprof_query('process_cpu')}, q{pprof_query_tree('process_cpu', NULL, NULL)},
	  q{pprof_timeline('process_cpu', NULL, NULL, NULL)}, q{pprof_label_names('process_cpu')},
	  q{pprof_label_values('pod', 'process_cpu')}, q{pprof_regressions('process_cpu', '(,2020-01-01)', '[2020-01-01,)')},
	  q{pprof_delete('process_cpu', NULL, NULL)}, 'profiles.top_functions';
	like(error_of('SET ROLE collectors; SELECT pprof_upgrade_store()'), qr/ERROR:  42501:/, 'the call is the owner\'s');
	like(error_of('SET ROLE dashboards;' . ingest(1)), qr/ERROR:  42501:/, 'a reader cannot upgrade it by an ingest');

	copy_database($node, 'restored', 'called');
	is(totals($node, 'called', 'SELECT FROM pprof_upgrade_store()'), '132|40', 'the call upgrades it');
	my $layout = layout($node, 'called');

	for (
		[ 'twice', 'SELECT FROM pprof_upgrade_store(); SELECT FROM pprof_upgrade_store()', '132|40' ],
		[ 'ingest', ingest(1), '134|40' ],
		[ 'collector', 'SET ROLE collectors;' . ingest(1) . '; RESET ROLE', '134|40' ],
		[ 'maintenance', 'CALL pprof_maintain()', '132|40' ])
	{
		my ($name, $statements, $totals) = @$_;

		is(totals($node, copy_database($node, 'restored', $name), $statements), $totals, "$name: it answers");
		same_lines(layout($node, $name), $layout, "$name: with the same layout");
	}

	copy_database($node, 'restored', 'race');
	is(race(ingest(1), ingest(2)) . totals($node, 'race'), '138|40', 'two first ingests at once both count');
	same_lines(layout($node, 'race'), $layout, 'and upgrade it once');
	is(race(map { qq{SELECT pprof_delete('process_cpu{new="1", k="$_"}', NULL, NULL)} } qw(f g)) . totals($node, 'race'),
		'132|40', 'two deletes at once both count');
	$node->safe_psql('postgres', "DROP DATABASE $_") for qw(old restored called twice ingest collector maintenance race);
}

done_testing();
