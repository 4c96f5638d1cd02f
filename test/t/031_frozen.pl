# What release 1.0 promised: its SQL interface, its stored values, and its stores.
use strict;
use warnings;
use PostgreSQL::Test::Utils;
use PprofTest qw(start_node file_sql);
use Test::More;

my $node = start_node('frozen');

sub sql { my ($query) = @_; return $node->safe_psql('postgres', $query); }

sql('SELECT pprof_create_store()');
my %present = map { s/ +$//r => 1 } split /\n/, sql(slurp_file('test/frozen/interface.sql'));
is_deeply([ grep { !$present{$_} } split /\n/, slurp_file('test/frozen/interface-1.0.txt') ],
	[], 'nothing in the interface has gone or changed');

%present = map { $_ => 1 } split /\n/, sql(slurp_file('test/frozen/attributes.sql'));
is_deeply([ grep { !$present{$_} } split /\n/, slurp_file('test/frozen/attributes-1.0.txt') ],
	[], 'nor has any function\'s volatility, strictness or parallel safety');

# A function that only copies its argument turns bytes on disk into a value.
sql(q{CREATE FUNCTION as_stored(bytea) RETURNS pprof AS 'byteasend' LANGUAGE internal STRICT});
for (split /\n/, slurp_file('test/frozen/format-1/digests.txt'))
{
	my ($name, $digest, $original) = split;
	my $value = 'as_stored(' . file_sql("$ENV{TESTDIR}/test/frozen/format-1/$name") . ')';

	is(
		sql(
			"SELECT encode(pprof_digest($value), 'hex'), $value = pprof_import("
			  . file_sql("$ENV{TESTDIR}/$original") . ')'
		),
		"$digest|t",
		"$name opens whole, with its digest"
	);
}

# The store has CPU profiles of 1, 2 and 4 at each level, a late one of 8, and snapshots of 100 and 130 bytes.
sql('SET client_min_messages = warning; DROP SCHEMA profiles CASCADE');
sql(slurp_file('test/frozen/store-1.0.sql'));
my $totals =
  q{SELECT pprof_total(pprof_query('process_cpu')), pprof_total(pprof_query('process_cpu{tenant="a", k="v"}')), pprof_total(pprof_query('memory'))};
like(($node->psql('postgres', $totals))[2], qr/pprof_upgrade_store/, 'a dump of a store restores, and asks for its upgrade');
sql('SELECT pprof_upgrade_store()');
is(sql($totals), '15|5|30', 'after which it answers');
sql(
	q{SELECT pprof_ingest(pprof_from_folded('main;alloc 135', 'alloc_space', 'bytes'), '{"service_name": "api"}', '2026-12-24 10:12Z', true);
	CALL pprof_maintain()}
);
is(sql($totals), '15|5|35', 'ingest and maintenance go on in it');
is(sql('SELECT series, last_problem FROM profiles.health'), '4|', 'and its views work');

done_testing();
