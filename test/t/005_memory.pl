# A backend's memory stays flat.  PPROF_TEST_CALLS sets how often each function is called.
use strict;
use warnings;
use PostgreSQL::Test::Utils;
use PprofTest qw(start_node literal file_sql write_file example run);
use Test::More;

my $calls = $ENV{PPROF_TEST_CALLS} // 3000;

# Otherwise glibc keeps as much freed memory as the luckiest cancelled call came to use.
local $ENV{MALLOC_MMAP_THRESHOLD_} = 1 << 20;

# An ANALYZE between two readings would have the store's statements planned again.
my $node = start_node('memory');
my $zstd = file_sql(write_file('heap.zst', (run('zstd', '-c', example('heap-000')))[1]));

$node->safe_psql(
	'postgres', qq{
	SELECT pprof_create_store();
	CREATE TABLE t AS SELECT p, p::bytea AS bytes, pprof_to_raw(p) AS raw, $zstd AS zstd, substr($zstd, 1, 99) AS cut
	-- The last two fields are a time and a duration.
	FROM (SELECT (pprof_to_bytea(pprof_agg('{a,b}', 3, '{"k": "v"}', 'alloc_space', 'bytes'), false) || '\\x48015001')::pprof) AS t (p);
	SELECT pprof_ingest(p, '{}', now() - i * interval '1 min', false) FROM t, generate_series(1, 3) AS i;

	-- What the backend has of its own, in kB: libraries' memory counts too.
	CREATE FUNCTION own_memory() RETURNS int RETURN substring(pg_read_file('/proc/self/status') FROM 'RssAnon:\\s*(\\d+)')::int;
	CREATE SEQUENCE serial;

	-- Each call must end with this SQLSTATE, and give something other than false or NULL.
	CREATE PROCEDURE repeat_call(call text, expected text, times int) LANGUAGE plpgsql AS \$\$
	DECLARE
		result text;
	BEGIN
		FOR i IN 1..times LOOP
			BEGIN
				EXECUTE format('SELECT (%s)::text FROM t', call) INTO result;
				ASSERT expected = '00000' AND result <> 'false', format('%s gave %s', call, result);
			EXCEPTION WHEN OTHERS THEN
				ASSERT SQLSTATE = expected, format('%s failed with %s: %s', call, SQLSTATE, SQLERRM);
			END;
			IF i % 500 = 0 THEN COMMIT; END IF;
		END LOOP;
	END \$\$}
);

# The growth in kB over the second of two runs.
sub growth
{
	my ($warm_up, $work) = @_;
	my (undef, $output, $errors) = $node->psql(
		'postgres',
		"\\o /dev/null\n$warm_up;\nSELECT own_memory() AS before \\gset\n$work;\n\\o\nSELECT own_memory() - :before",
		on_error_stop => 0
	);

	die $errors if $errors =~ /ERROR:  (?!canceling statement|out of memory)/;
	die "no measurement: $errors" if $output !~ /\A-?\d+\z/;
	return wantarray ? ($output, $errors) : $output;
}

my $rules = q{'[{"source_labels": ["k"], "regex": "(v)+", "target_label": "j"}]'};
my @quick = (
	split(
		' ',
		q{bytes::pprof p::text::pprof pprof_import(bytes) pprof_info(p) pprof_totals(p) pprof_total(p) pprof_time(p) pprof_duration(p)
	  pprof_type(p) pprof_samples(p) pprof_stacks(p) pprof_labels(p) pprof_functions(p) pprof_function_key(raw) pprof_digest(p) p=p
	  pprof_callsite(p,'{a}') pprof_function(p,'a') pprof_select(p,'{a}') sum(p) pprof_merge_tree(p) p-p*2 pprof_delta(p,p)
	  pprof_set_labels(p,'{}') pprof_from_raw(pprof_to_raw(p)) pprof_from_folded(pprof_to_folded(p)) pprof_to_speedscope(p)
	  pprof_agg('{a}',1) pprof_top(p) pprof_edges(p) pprof_compare(p,p) pprof_filter(p,'a+') pprof_prune(p) pprof_invert(p)
	  pprof_compact(p) pprof_flamegraph(p) pprof_flamegraph_diff(p,p) pprof_to_svg(p) pprof_compare_by(p,p,'lines')}
	),
	"pprof_split_by(p, '{k}', '{}', $rules)",
	"pprof_discarded(p, $rules)",
	q{pprof_from_perf('a 1 1.0: c:')},
	q{pprof_from_cpuprofile('{"nodes": [{"id": 1, "callFrame": {}}]}')}
);
my %failing = (
	'cut::pprof' => '22P03',
	'substr(bytes, 1, 30)::pprof' => '22P03',
	q{pprof_filter(p, 'a+', '(')} => '22023',
	q{pprof_filter(p, 'a+', '\p{Klingon}')} => '22023',
	'pprof_from_raw(left(raw, 30))' => '22P02',
	'pprof_from_cpuprofile(raw)' => '22P02',
	'p * 1e30' => '22003',
	q{pprof_split_by(p, '{}', '{}', '[{"target_label": "$1"}]')} => '22023'
);

# A repeat of a profile is not stored, so each has a time of its own.
my $ingest = q{pprof_ingest(p, '{"job": "JOB"}', now() - nextval('serial') * interval '1 s', false) = 1};
my @slow = (
	q{pprof_total(pprof_query('{k=~"v+"}')) = 9},
	q{pprof_timeline('memory', NULL, NULL, '1 min', function => 'a')},
	q{pprof_label_values('k')},
	q{NOT EXISTS (SELECT FROM pprof_regressions('memory', '(,)', '(,)'))},
	q{NOT EXISTS (SELECT FROM pprof_slowdowns('memory', '(,)', '(,)'))},
	q{pprof_query_cost('memory')},
	$ingest =~ s/JOB/kept/r,
	($ingest =~ s/JOB/deleted/r) . q{ AND pprof_delete('{job="deleted"}', NULL, NULL) = 1}
);

sub stays_flat
{
	my ($call, $sqlstate, $times) = @_;
	my @runs = map { "CALL repeat_call(${\ literal($call)}, '$sqlstate', $_)" } 20, $times;

	return cmp_ok(scalar growth(@runs), '<', 512, "$times calls of $call");
}

stays_flat($_, '00000', $calls) for @quick;
stays_flat($_, $failing{$_}, $calls) for sort keys %failing;
stays_flat($_, '00000', int($calls / 30)) for @slow;

# The same within one statement, where only the executor resets memory.
for my $aggregate ('sum(p)', 'pprof_merge_tree(p)', 'sum(pprof_total(pprof_filter(p, (i % 2)::text)))')
{
	my $rows =
	  "SELECT own_memory() FROM (SELECT $aggregate AS result FROM t, (SELECT generate_series(1, ROWS) AS i) AS n) AS a WHERE result IS NOT NULL";
	my ($few, $many) = map { $node->safe_psql('postgres', $rows =~ s/ROWS/$_/r) or die "$aggregate is NULL" } 1000, 100_000;
	cmp_ok($many - $few, '<', 256, "$aggregate of 100,000 rows takes no more memory than of 1,000");
}

# A busy machine can time out a RESET too, or whatever follows it, so there are several.
sub cancelled
{
	my ($call, $times) = @_;
	return "SET statement_timeout = 3;\n" . "SELECT $call FROM large;\n" x $times . "RESET statement_timeout;\n" x 9;
}

# Cancels that land in zstd, zlib and the regex engine.
$node->safe_psql('postgres',
		'CREATE TABLE large AS SELECT '
	  . file_sql(write_file('zeros.zst', (run('zstd', '-c', \("\0" x (200 << 20))))[1]))
	  . ' AS zstd, '
	  . file_sql(write_file('zeros.gz', (run('gzip', '-1', \("\0" x (200 << 20))))[1]))
	  . ' AS gzip, '
	  . q{pprof_from_folded(repeat('ab', 1000000) || ' 1') AS p});
for my $call ('zstd::pprof', 'gzip::pprof', q{pprof_filter(p, '^.*a.*b[cd]')}, 'pprof_to_bytea(p)')
{
	my ($kilobytes, $errors) = growth(map { cancelled($call, $_) } 20, $calls / 20);
	ok($errors =~ /canceling statement/ && $kilobytes < 8192, "cancelled calls of $call")
	  or diag "$kilobytes kB";
}

# Failures for want of memory, in a backend that may grow by only 3 MB.  The cap counts the stack
# too, and no backend survives a stack that cannot grow, so that is grown to its limit first.
my $cap = q{
	SELECT pprof_total(p) FROM t;
	DO $$ BEGIN PERFORM repeat('[', 100000)::json; EXCEPTION WHEN statement_too_complex THEN END $$;
	SELECT pg_backend_pid() AS pid,
	       substring(pg_read_file('/proc/self/status') FROM 'VmSize:\s*(\d+)')::bigint * 1024 + 3000000 AS cap \gset
	\setenv BACKEND :pid
	\setenv CAP :cap
	\! prlimit --pid "$BACKEND" --as="$CAP"
};
for my $call ('zstd::pprof', 'gzip::pprof', q{pprof_filter(p, '^(a|b)*$')})
{
	my $starved = "SELECT $call FROM large;\n";
	my ($kilobytes, $errors) = growth($cap . $starved x 3, $starved x 20);
	ok($errors =~ /out of memory/ && $kilobytes < 8192, "starved calls of $call") or diag "$kilobytes kB";
}

done_testing();
