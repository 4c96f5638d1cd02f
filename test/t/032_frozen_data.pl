# What the releases stored opens, whole: values, packed rows and stores.
use strict;
use warnings;
use PostgreSQL::Test::Utils;
use PprofTest qw(start_node file_sql);
use Test::More;

my $node = start_node('frozen');

sub sql { my ($query) = @_; return $node->safe_psql('postgres', $query); }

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

# The store of 1.0 has CPU profiles of 1, 2 and 4 at each level, a late one of 8, and snapshots of 100 and 130 bytes.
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

# That of 1.1 has CPU profiles of 1 and 2 in rollups that forgot their pods, a packed one of 4, a plain one of 8, and a
# deleted one; pods with 10 and 20 goroutines; snapshots of 100 and 130 bytes; a native frame with its symbols; and cpu-000.
sql('SET client_min_messages = warning; DROP SCHEMA profiles CASCADE');
sql(slurp_file('test/frozen/store-1.1.sql') . 'SELECT public.pprof_upgrade_store()');
my $answers = q{
	SELECT pprof_to_folded(pprof_query(selector, since::timestamptz))
	FROM (VALUES ('process_cpu', NULL), ('process_cpu{pod="a"}', '2026-12-25 10:01Z'), ('goroutines', NULL), ('memory', NULL),
	             ('native', NULL)) AS t (selector, since)};
my $expected = "main;late 8 main;work 7 main;late 8 main;wait 30 main;alloc 30 main 16";
is(join(' ', split ' ', sql($answers)), $expected, 'a dump of a store of version 2 answers');
sql(
	q{SELECT pprof_ingest(pprof_from_folded('main;alloc 135', 'alloc_space', 'bytes'), '{"service_name": "api"}', '2026-12-25 10:12Z', true);
	CALL pprof_maintain()}
);
is(join(' ', split ' ', sql($answers)), $expected =~ s/alloc 30/alloc 35/r, 'ingest goes on from its baseline, and maintenance from its dictionaries');
is(sql('SELECT last_problem IS NULL FROM profiles.health'), 't', 'with no problem');

# The row of cpu-000 and its dictionary, as they lie on disk.
my %packed = map { $_ => 'as_packed(' . file_sql("$ENV{TESTDIR}/test/frozen/packed-1/$_.bin") . ')' } qw(samples details labels names stacks);
my $original = file_sql("$ENV{TESTDIR}/examples/profiles/cpu-000.pb.gz");
is( sql(
		qq{CREATE FUNCTION as_packed(bytea) RETURNS _pprof.packed AS 'byteasend' LANGUAGE internal STRICT;
		WITH row AS (UPDATE profiles.raw_packed SET samples = $packed{samples}, details = $packed{details}
		             WHERE details IS NOT NULL RETURNING dictionary_id)
		UPDATE profiles.dictionary_parts AS part SET labels = $packed{labels}, names = $packed{names}, stacks = $packed{stacks}
		FROM row WHERE part.dictionary_id = row.dictionary_id RETURNING generation;
		SELECT pprof_set_labels(profile, '{"service_name": null}') + profile * 0
		     = pprof_set_labels($original, '{"service_name": null}') + profile * 0
		FROM profiles.profile_list WHERE labels ->> '__name__' = 'real'}
	),
	"1\nt",
	'a packed row opens whole');

# That of 1.2 has two members.  Before them, "api" used 1 and 2 of CPU, now in rollups, and 120 times 1 in ten pods' summed rows of
# a new version, with pods of 10 and 20 goroutines; cpu-000 is in tallied rollups.  The members have a packed 400 and a plain
# 8,000 of "web", and snapshots of 100 and 130 bytes.  One rule gives all that CPU to a team.
$node->safe_psql('postgres', 'CREATE DATABASE members');
sub members { my ($query) = @_; return join ' ', split ' ', $node->safe_psql('members', $query); }

members(slurp_file('test/frozen/store-1.2.sql') . 'SELECT public.pprof_upgrade_store()');
$answers = qq{
	SELECT pprof_total(pprof_query(selector))
	FROM unnest(ARRAY['process_cpu', 'process_cpu{__owner__="checkout"}', 'process_cpu{pod="b"}', 'goroutines', 'memory']) AS selector;
	SELECT pprof_total(pprof_query('process_cpu', '2026-12-31 10:00Z', '2026-12-31 10:05Z'));
	SELECT round(sum(flat * seconds) * 1e9) = (SELECT sum(flat) FROM pprof_top($original) WHERE name ~ '^compress/')
	FROM pprof_usage('real', '2026-12-25Z', '2026-12-26Z', granularity => 'functions', names => '^compress/')};
$expected = '8523 8523 12 30 30 120 t';
is(members($answers), $expected, 'a dump of a store of version 3 answers');
members(
	q{SELECT pprof_ingest(pprof_from_folded('main;alloc 135', 'alloc_space', 'bytes'), '{"service_name": "api"}', '2026-12-31 10:12Z', true);
	CALL pprof_maintain()}
);
is(members($answers), $expected =~ s/30 120/35 120/r, 'ingest and maintenance go on in its members');
is(members('SELECT last_problem IS NULL FROM profiles.health'), 't', 'also with no problem');

done_testing();
