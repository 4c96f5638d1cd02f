# What the tests of updates share: databases of each release, and descriptions to compare.
package UpdateTest;

use strict;
use warnings;
use Exporter qw(import);
use IPC::Run;
use PostgreSQL::Test::Utils;
use PprofTest qw(start_node run);
use Test::More;

our @EXPORT_OK = qw(start_update_node create_database copy_database fill_store dump_of restore
  catalog layout rows totals same_lines start_psql release_directory install_library update);

# With the roles that fill.sql grants to.  Without the releases, the whole test is skipped.
sub start_update_node
{
	my (@arguments) = @_;

	plan skip_all => 'the releases cannot be built without the git history' unless -d release_directory('1.0');
	my $node = start_node(@arguments);
	$node->safe_psql('postgres', 'CREATE ROLE dashboards; CREATE ROLE collectors IN ROLE dashboards');
	return $node;
}

# A release's version comes with that release's own library.
sub create_database
{
	my ($node, $name, $version) = @_;

	$node->safe_psql('postgres', "CREATE DATABASE $name");
	$node->safe_psql($name, "CREATE EXTENSION pprof VERSION '$version'") if $version;
	return $name;
}

sub copy_database
{
	my ($node, $original, $name) = @_;

	$node->safe_psql('postgres', "CREATE DATABASE $name TEMPLATE $original");
	return $name;
}

sub fill_store
{
	my ($node, $database) = @_;

	$node->safe_psql($database, slurp_file('test/update/fill.sql'));
	return $database;
}

sub dump_of
{
	my ($node, $database) = @_;
	my ($status, $dump, $messages) = run('pg_dump', '-d', $node->connstr($database));

	die "pg_dump: $messages" if $status;
	return $dump;
}

# A dump names no version of the extension, so it gets the newest.
sub restore
{
	my ($node, $dump, $name) = @_;

	$node->safe_psql(create_database($node, $name), $dump);
	return $name;
}

sub catalog
{
	my ($node, $database) = @_;
	return $node->safe_psql($database, slurp_file('test/update/catalog.sql'));
}

sub layout
{
	my ($node, $database) = @_;
	return $node->safe_psql($database, slurp_file('test/update/layout.sql'));
}

# Every row of every table of the store.
sub rows
{
	my ($node, $database) = @_;

	return $node->safe_psql(
		$database, q{
		SELECT format('SELECT %L, t::text FROM %s t ORDER BY 2', relname, oid::regclass)
		FROM pg_class WHERE relnamespace = 'profiles'::regnamespace AND relkind = 'r' ORDER BY relname \gexec}
	);
}

# CPU time and allocation, after any other statements.
sub totals
{
	my ($node, $database, $statements) = @_;

	return $node->safe_psql($database,
		($statements // '') . q{; SELECT pprof_total(pprof_query('process_cpu')), pprof_total(pprof_query('memory'))});
}

# Shows only the lines that differ.
sub same_lines
{
	my ($got, $expected, $name) = @_;
	my %surplus;

	local $Test::Builder::Level = $Test::Builder::Level + 1;
	$surplus{$_}++ for split /\n/, $got;
	$surplus{$_}-- for split /\n/, $expected;
	return ok($expected ne '' && $got eq $expected, $name)
	  || diag map { ($surplus{$_} > 0 ? '+ ' : '- ') . "$_\n" } grep { $surplus{$_} } sort keys %surplus;
}

# A session in the background, with "harness", "input", "output" and "errors".
sub start_psql
{
	my ($node, $database, $script) = @_;
	my $session = { input => "$script;\n", output => '', errors => '' };

	$session->{harness} = IPC::Run::start([ 'psql', '-XqAt', '-d', $node->connstr($database) ],
		\$session->{input}, \$session->{output}, \$session->{errors});
	$session->{harness}->pump_nb while length $session->{input};
	return $session;
}

# Where scripts/test has put a release, built.
sub release_directory
{
	my ($version) = @_;
	return "$ENV{TESTDIR}/release-$version";
}

# As installing today's files would.  Other tests share the installation, so the catalog is pointed at the file.
sub install_library
{
	my ($node, $database) = @_;

	$node->safe_psql($database, q{UPDATE pg_proc SET probin = '$libdir/pprof' WHERE probin LIKE '$libdir/pprof-%'});
	return $database;
}

# Gives the messages.
sub update
{
	my ($node, $database) = @_;
	return ($node->psql(install_library($node, $database), 'ALTER EXTENSION pprof UPDATE'))[2];
}

1;
