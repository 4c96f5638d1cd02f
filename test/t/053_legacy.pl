# Files from gperftools, jemalloc and Go's ?debug=1, against those tools' own readers.
use strict;
use warnings;
no warnings qw(portable);    ## no critic (ProhibitNoWarnings): addresses have 64 bits
use HTTP::Tiny;
use IO::Socket::INET;
use IPC::Run;
use PostgreSQL::Test::Cluster;
use PostgreSQL::Test::Utils;
use PprofTest qw(start_node under_memory_cap literal file_sql write_file run peer build_service);
use Test::More;
use Time::HiRes qw(sleep);

my $node = start_node('legacy');
my $directory = PostgreSQL::Test::Utils::tempdir();
my $sources = "$ENV{TESTDIR}/test/native";
my $service;

# google-pprof takes this for the directory of nm and addr2line.
delete $ENV{PPROF_TOOLS};

END
{
	local $? = 0;
	$service->kill_kill if $service;
}

sub sql { my ($query) = @_; return $node->safe_psql('postgres', $query); }
sub imported { my ($path) = @_; return 'pprof_import(' . file_sql($path) . ')'; }

sub installed
{
	my ($tool) = @_;
	return scalar grep { -x "$_/$tool" } split /:/, $ENV{PATH};
}

# Builds the workload, and gives nothing if a library is missing.
sub build
{
	my ($name, @more) = @_;
	my ($status) =
	  run('cc', '-pthread', '-o', "$directory/$name", "$sources/workload.c", '-Wl,--no-as-needed', @more);
	return $status ? undef : "$directory/$name";
}

sub run_with
{
	my ($environment, @command) = @_;
	local @ENV{ keys %$environment } = values %$environment;
	my ($status, undef, $messages) = run(@command);
	die "@command: $messages" if $status;
	return;
}

# The types, and the values of each stack and size.
sub contents
{
	my ($profile, $stack) = @_;
	return sql(
		qq{
		SELECT sample_type, unit, period_type, period_unit, period FROM pprof_totals($profile), pprof_info($profile);
		SELECT $stack, labels->'bytes', n, sum(v) FROM pprof_samples($profile), unnest(all_values) WITH ORDINALITY AS t (v, n)
		WHERE v <> 0 GROUP BY 1, 2, 3 ORDER BY 1, 2, 3}
	);
}

sub same_as_go
{
	my ($path, $name, $stack) = @_;
	my $theirs = 'pprof_from_raw(' . literal(peer('-raw', $path)) . ')';
	my $expected = contents($theirs, $stack);

	like($expected, qr/^[^|\n]*\|\d*\|\d+\|[1-9]\d*$/m, "$name has samples");
	return is(contents(imported($path), $stack), $expected, "$name is as go tool pprof reads it");
}

# The cum of each of the workload's functions, found from the mapping, as a symbolizer would.
sub our_cums
{
	my ($program, $path, $type) = @_;
	my $raw = sql('SELECT pprof_to_raw(' . imported($path) . ')');
	my ($start, $offset) = map { hex } $raw =~ m{^1: (\w+)/\w+/(\w+) \Q$program\E}m or die $raw;
	my ($text) = grep { /LOAD.* R E / } split /\n/, (run('readelf', '-lW', $program))[1];
	my ($text_offset, $text_address) = map { hex } $text =~ /(0x\w+)/g;
	my (%functions, %cums);

	for (split /\n/, (run('nm', '-S', $program))[1])
	{
		next unless /^(\w+) (\w+) [tT] (spin\w*|keep|churn|allocate_all|main)$/;
		my $first = hex($1) - $text_address + $text_offset - $offset + $start;
		$functions{ sprintf '0x%x', $_ } = $3 for $first .. $first + hex($2) - 1;
	}
	for (split /\n/, sql('SELECT pprof_to_folded(' . imported($path) . ", '$type')"))
	{
		my ($stack, $value) = split;
		my %on_stack = map { $functions{$_} ? ($functions{$_} => 1) : () } split /;/, $stack;
		$cums{$_} += $value for keys %on_stack;
	}
	return \%cums;
}

# The tools add up fractions, and each record here is a whole number, so sampled sums may differ a little.
sub same_as_tool
{
	my ($tool, $program, $path, $type, $tolerance, @flags) = @_;
	my $ours = our_cums($program, $path, $type);
	my $report = (run($tool, '--text', '--show_bytes', @flags, $program, $path))[1];
	my %theirs;

	$theirs{$2} = $1 while $report =~ /([1-9]\d*) +[\d.]+% (spin\w*|keep|churn|allocate_all|main)\b/g;
	my @wrong = grep { abs(($ours->{$_} // 0) - ($theirs{$_} // 0)) > $tolerance * ($theirs{$_} // 0) }
	  keys %$ours, keys %theirs;
	return ok(keys %theirs >= 2 && !@wrong, "$type of " . ($path =~ s{.*/}{}r) . " is as $tool has it")
	  || diag explain $ours, $report;
}

SKIP:
{
	my $program = installed('google-pprof')
	  && build('gperftools', "$sources/tcmalloc_dump.cc", '-ltcmalloc_and_profiler', '-lstdc++');
	skip 'gperftools is not installed', 12 unless $program;

	run_with({ CPUPROFILE => "$directory/cpu", CPUPROFILE_FREQUENCY => 1000 }, $program, 'spin');
	run_with({ HEAPPROFILE => "$directory/all" }, $program);
	run_with(
		{
			GROWTH_FILE => "$directory/growth",
			SAMPLE_FILE => "$directory/sampled",
			TCMALLOC_SAMPLE_PARAMETER => 16384
		},
		$program
	);
	same_as_go("$directory/$_", "gperftools' $_", 'stack') for qw(cpu all.0001.heap growth sampled);
	same_as_tool('google-pprof', $program, "$directory/cpu", 'samples', 0);
	same_as_tool('google-pprof', $program, "$directory/all.0001.heap", 'alloc_space', 0, '--alloc_space');
	same_as_tool('google-pprof', $program, "$directory/growth", 'space', 0);
	same_as_tool('google-pprof', $program, "$directory/sampled", 'space', 1e-4);
}

SKIP:
{
	my $program = installed('jeprof') && build('jemalloc', '-ljemalloc');
	my $options = "prof:true,prof_final:true,prof_accum:true,lg_prof_sample:12,prof_prefix:$directory/je";

	run_with({ MALLOC_CONF => $options }, $program) if $program;
	my ($path) = glob "$directory/je.*.heap";
	skip 'no jemalloc with profiling is installed', 3 unless $path;

	same_as_tool('jeprof', $program, $path, $_, 1e-6, "--$_") for qw(inuse_space alloc_space);
	is(sql("SELECT count(DISTINCT labels->>'thread') FROM pprof_samples(" . imported($path) . ')'),
		3, 'each of three threads has a label');
}

my $port = PostgreSQL::Test::Cluster::get_free_port();

sub fetch
{
	my ($endpoint, $debug) = @_;
	my $response = HTTP::Tiny->new(proxy => undef, http_proxy => undef, https_proxy => undef)
	  ->get("http://127.0.0.1:$port/debug/pprof/$endpoint?debug=$debug");

	die "$endpoint: $response->{content}" unless $response->{success};
	return write_file("$endpoint-$debug", $response->{content});
}

$service = IPC::Run::start([ (build_service())[0], '-idle', $port ]);
for (1 .. 100) { last if IO::Socket::INET->new("127.0.0.1:$port"); sleep 0.1 }

# go tool pprof passes over the comments, so names are compared with those of the protobuf.
same_as_go(fetch($_, 1), "Go's $_", 'NULL::text') for qw(heap goroutine mutex block);
is(sql('SELECT pprof_total(' . imported(fetch('threadcreate', 1)) . ') > 1'), 't', 'threads are counted');
for my $case ([ heap => 'main.hold' ], [ goroutine => 'main.park' ])
{
	my ($endpoint, $function) = @$case;
	my ($text, $protobuf) = map {
		sql(    "SELECT name, file, line, cum FROM pprof_top("
			  . imported(fetch($endpoint, $_))
			  . ", NULL, 'lines') "
			  . "WHERE name = '$function' AND cum > 0 ORDER BY line")
	} 1, 0;

	like($text, qr{^\Q$function\E\|.*main\.go\|\d+\|\d+}, "$endpoint has names, files and lines");
	is($text, $protobuf, 'which are those of the protobuf');
}
like(
	($node->psql('postgres', 'SELECT ' . imported(fetch('goroutine', 2))))[2],
	qr/dump of goroutines.*\?debug=1/s,
	'a dump of goroutines is refused by name'
);

sql(
	join ';',
	'BEGIN',
	'SELECT pprof_create_store()',
	(map { 'SELECT pprof_ingest(' . imported(fetch('goroutine', $_)) . qq{, '{"pod": "$_"}', now())} } 0, 1),
	'COMMIT'
);
is(
	sql(
		q{SELECT cum FROM pprof_top(pprof_query('goroutines', now() - interval '1 hour', now() + interval '1 hour'))
		WHERE name = 'main.park'}
	),
	100,
	'text and protobuf add up in a store'
);

# Each file is past a limit, and the backend is capped at 2 GB.
my $cpu_header = pack 'V*', 0, 3, 0, 1, 0;
my $no_records = "a profile: total 0\nMAPPED_LIBRARIES:\n";
for my $case (
	[ 'frames in one stack', $cpu_header . pack('V*', 1, 65537, (1) x 65537) ],
	[ 'frames in one stack', "a profile: total 1\n1 @" . ' 0x1' x 65537 ],
	[ 'frames in one stack', "a profile: total 1\n1 @\n" . "# 0x1\n" x 65537 ],
	[ 'labels on one sample', "a profile: total 1\n1 @\n# labels: {" . '"k":"v", ' x 5000 ],
	[ 'mappings', $no_records . "1-2: a\n" x 65537 ],
	[ 'variables', $no_records . "a=b\n" x 65 ],
	[ 'bytes in the path', $no_records . 'a=' . 'x' x 4000 . "\n1-2: \$a/" . 'x' x 100 ],
	[ 'threads', "heap_v2/1\nt*: 0: 0 [0: 0]\n" . "t1: 0: 0 [0: 0]\n" x (2**20 + 1) ]
  )
{
	my ($limit, $file) = @$case;
	my $errors = under_memory_cap($node, 'SELECT ' . imported(write_file('large', $file)));
	like($errors, qr/\A\S+ ERROR:  54000: profile has more than \d+ $limit/, "too many $limit");
}

done_testing();
