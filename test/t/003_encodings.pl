# Names in databases that are not UTF-8.
use strict;
use warnings;
use PostgreSQL::Test::Utils;
use PprofTest qw(start_node);
use Test::More;

my $node = start_node('encodings');
my $folded = unpack 'H*', "caf\xc3\xa9;\xe6\x97\xa5;bad\xff 3";
my $profile = "pprof_import('\\x$folded')";
my $digest = $node->safe_psql('postgres', "SELECT pprof_digest($profile)") or die 'no digest';
my %shown = (
	UTF8 => "caf\xc3\xa9;\xe6\x97\xa5;bad\\xff",
	SQL_ASCII => "caf\xc3\xa9;\xe6\x97\xa5;bad\\xff",
	EUC_JP => "caf\xc3\xa9;\xe6\x97\xa5;bad\\xff",
	LATIN1 => "caf\xc3\xa9;\\xe6\\x97\\xa5;bad\\xff"
);

local $ENV{PGCLIENTENCODING} = 'UTF8';
for my $encoding (sort keys %shown)
{
	my $database = lc $encoding;
	my $query = sub { return $node->safe_psql($database, $_[0]) };
	my $cafe = "caf\xc3\xa9";

	$node->safe_psql('postgres', "CREATE DATABASE $database ENCODING $encoding TEMPLATE template0");
	$query->('CREATE EXTENSION pprof; SELECT pprof_create_store()');
	is(
		$query->("SELECT pprof_to_folded($profile)"),
		"$shown{$encoding} 3\n",
		"$encoding: what it cannot hold shows escaped"
	);
	is($query->("SELECT pprof_digest(${profile}::bytea)"), $digest, "$encoding: the value is unchanged");
	is($query->("SELECT total FROM pprof_callsite($profile, string_to_array('$shown{$encoding}', ';'))"),
		3, "$encoding: arguments match names as shown");
	is($query->("SELECT flat FROM pprof_function(pprof_filter($profile, show => '^$cafe\$'), '$cafe')"),
		3, "$encoding: patterns");
	is(
		$query->(
			qq{
			SELECT labels ->> 'k' FROM pprof_split_by($profile, '{}', '{"k": "$cafe"}',
				'[{"source_labels": ["k"], "regex": "(?i)CA(.\xc3\x89)", "target_label": "k"}]')}
		),
		"f\xc3\xa9",
		"$encoding: patterns fold and capture characters"
	);
	like(
		$query->("SELECT pprof_to_svg($profile, title => '$cafe')"),
		qr/>caf&#(233|xe9);<.*caf&#(233|xe9);/si,
		"$encoding: SVG"
	);
	is(
		$query->(
			qq{
			SELECT pprof_functions(p) = '{$cafe}' AND position('\\x636166c3a9' IN pprof_to_bytea(p, false)) > 0
			FROM unnest(ARRAY[pprof_from_folded('$cafe 1'), (SELECT pprof_agg('{$cafe}', 1)),
				pprof_from_raw(E'Samples:\\nn/n\\n1: 1\\nLocations\\n1: 0x1 $cafe a:1 s=0'), pprof_from_perf(E'a 1 1.0: c:\\n\\t1 $cafe (a)'),
				pprof_from_cpuprofile('{"nodes": [{"id": 1, "hitCount": 1, "callFrame": {"functionName": "caf\\u00e9"}}]}')]) AS p}
		),
		join("\n", ('t') x 5),
		"$encoding: every importer stores UTF-8"
	);
	is(
		$query->(
			qq{
			SELECT pprof_ingest(pprof_set_labels($profile, '{"$cafe": "$cafe"}'), '{"city": "$cafe"}');
			SELECT pprof_total(pprof_query('{city="$cafe", "$cafe"=~"c.*"}'))}
		),
		"1\n3",
		"$encoding: labels and selectors"
	);
}

done_testing();
