# Every query of the Grafana dashboards, with its macros expanded, as a read-only role.
use strict;
use warnings;
use PostgreSQL::Test::Utils;
use PprofTest qw(start_node literal load_examples);
use Test::More;
use JSON::PP;

my $dashboard = decode_json(slurp_file('examples/grafana-dashboard.json'));
my $node = start_node('dashboard');

$node->safe_psql('postgres', q{ALTER DATABASE postgres SET track_functions = 'all'});
load_examples($node, 'postgres');
$node->safe_psql(
	'postgres', q{
	SELECT pprof_create_store();
	SELECT pprof_ingest(profile, '{"service_name": "it''s a shop"}', now() - interval '1 min' * id - shift)
	FROM captures, unnest('{0, 1 day}'::interval[]) AS shift WHERE kind = 'cpu';
	CALL pprof_maintain();
	CREATE ROLE grafana;
	GRANT USAGE ON SCHEMA profiles TO grafana;
	GRANT SELECT ON ALL TABLES IN SCHEMA profiles TO grafana}
);
my ($from, $to) = split /\|/, $node->safe_psql('postgres', q{SELECT now() - interval '1 hour', now()});
my %variables;
my $unpacked = 0;
my $count_unpacked = q{SELECT coalesce(sum(calls), 0) FROM pg_stat_xact_user_functions
	WHERE schemaname = '_pprof' AND funcname IN ('unpack', 'unpack_labels')};

# Gives the rows, the first of which names the columns.
sub query
{
	my ($sql) = @_;

	$sql =~ s/\$__timeFrom\(\)/'$from'/g;
	$sql =~ s/\$__timeTo\(\)/'$to'/g;
	$sql =~ s/\$__interval_ms/60000/g;
	$sql =~ s/\$\{(\w+):sqlstring\}/literal($variables{$1} \/\/ die "no variable $1") =~ s{"}{\\"}gr/ge;
	my @lines = split /\n/,
	  $node->safe_psql('postgres',
		"SET ROLE grafana; BEGIN READ ONLY;\n\\pset tuples_only off\n\\pset footer off\n$sql;\n"
		  . "\\pset tuples_only on\n$count_unpacked");

	$unpacked += pop @lines;
	return map { [ split /\|/ ] } @lines;
}

# Sets each variable to its choice, or else to its first option.
sub pick
{
	my ($board, $choices) = @_;

	for my $variable (grep { $_->{type} ne 'datasource' } @{ $board->{templating}{list} })
	{
		my @options =
		  $variable->{type} eq 'query'
		  ? map { $_->[0] } query($variable->{query})
		  : ('', split /,/, $variable->{query});
		my $choice = $choices->{ $variable->{name} } // $options[1];

		ok(defined $choice && grep({ $_ eq $choice } @options[ 1 .. $#options ]),
			"the picker $variable->{name} offers its choice");
		$variables{ $variable->{name} } = $choice;
	}
	return;
}

for my $choices ({}, { label => 'tenant', value => 't1' })
{
	pick($dashboard, $choices);
	my $total = $node->safe_psql('postgres',
			'SELECT sum(pprof_total(pprof_filter(profile, labels => '
		  . literal(%$choices ? '{"tenant": "t1"}' : '{}')
		  . q{))) FROM captures WHERE kind = 'cpu'});

	for my $panel (@{ $dashboard->{panels} })
	{
		my ($columns, @rows) = query($panel->{targets}[0]{rawSql});

		cmp_ok(scalar @rows, '>', 5, "$panel->{title} has rows");
		next if $panel->{type} ne 'flamegraph';
		is(
			"@$columns[0 .. 3] $rows[0][1]",
			"level value self label $total",
			"$panel->{title} has the columns and the total"
		);
	}
}

$node->safe_psql(
	'postgres', q{
	SELECT pprof_ingest(pprof_from_folded('a 2', 'wait', 'seconds'), '{"__name__": "waits"}', now() - interval '10 min'),
	       pprof_ingest(pprof_from_folded('a 500', 'wait', 'ms'), '{"__name__": "waits"}', now() - interval '1 day 10 min')}
);

# The first row of each flame graph.
sub roots
{
	my ($selector) = @_;

	@variables{qw(selector sample_type)} = ($selector, 'wait');
	return join ', ', map { "@{ (query($_->{targets}[0]{rawSql}))[1] }" }
	  grep { $_->{type} eq 'flamegraph' } @{ $dashboard->{panels} };
}

is(roots('waits'), '0 2 0 total s, 0 500 0 total 2000 0 ms', 'a comparison is in the finer unit of its sides');
is(roots('none'), '0 0 0 total short, 0 0 0 total 0 0 short', 'a graph of nothing still has its root');

is($unpacked, 0, 'no picker or panel unpacks a row');
query('SELECT pprof_total(profile) FROM profiles.raw');
cmp_ok($unpacked, '>', 0, 'though there are packed rows, whose unpacking would be counted');

# The fleet, on the cookbook's store.  Its last 50 minutes have 2 cores of api, and 1 of search.
my $fleet = decode_json(slurp_file('examples/grafana-fleet.json'));
$node->safe_psql('postgres', 'SET client_min_messages = warning; DROP SCHEMA profiles CASCADE;' . slurp_file('examples/shop.sql'));
$node->safe_psql('postgres', q{CALL pprof_maintain(); SELECT pprof_grant('grafana', 'read')});
($from, $to) = split /\|/, $node->safe_psql('postgres', q{SELECT now() - interval '50 min', now() - interval '5 min'});
$unpacked = 0;

# A chart's distinct points, without their times.
sub points
{
	my ($panel) = @_;
	my (undef, @rows) = query($panel->{targets}[0]{rawSql});
	my %points = map { sprintf('%s %.3g', @$_[ 1, 2 ]) => 1 } @rows;

	return join('; ', sort keys %points) =~ s/, cores//gr;
}

for (
	[ {}, 'checkout 1.5; discovery 1; payments 0.5', 'api 2; search 1', 'encoding/json 0.75; regexp 0.5; shop/cart 1; shop/index 0.75' ],
	[ { owner => 'checkout' }, 'checkout 1.5', 'api 1.5', 'encoding/json 0.5; shop/cart 1' ])
{
	my ($choices, @expected) = @$_;

	pick($fleet, $choices);
	is(points($fleet->{panels}[$_]), $expected[$_], $fleet->{panels}[$_]{title}) for 0 .. 2;
}
like(join("\n", map { "@$_" } query($fleet->{panels}[3]{targets}[0]{rawSql})), qr/ regexp.Compile shop\/pay.Check /, 'Recent changes');
is($unpacked, 0, 'nor does the fleet unpack a row');

done_testing();
