# What real perf and py-spy write, against perf report and py-spy's own counts; and the readers' limits.
use strict;
use warnings;
use ClientTest qw(client);
use List::Util qw(sum0);
use PostgreSQL::Test::Utils;
use PprofTest qw(start_node under_memory_cap file_sql write_file run);
use Test::More;

my $node = start_node('perf');
my $session = "$ENV{TESTDIR}/tmp_check/$$";
my $files_written = 0;

sub sql { my ($query) = @_; return $node->safe_psql('postgres', $query); }

sub output_of
{
	my (@command) = @_;
	my (undef, $output, $messages) = run(@command);

	die "@command: $messages" if $?;    # a signal too
	return $output;
}

sub import_sql
{
	my ($text, $format) = @_;
	return 'pprof_import(' . file_sql(write_file($files_written++, $text)) . ", $format)";
}

# A position-independent program runs one that is not, and both call a library.  Gives the three.
sub build_programs
{
	my $loop = 'for (volatile long i = 0; i < 10000000; i++);';
	my $library = write_file('library.c', "static void spin(void) { $loop } void enter(void) { spin(); }\n");
	my $program = write_file('program.c',
		"#include <unistd.h>\nvoid enter(void); void work(void) { $loop }\n"
		  . "int main(int n, char **v) { work(); enter(); return n > 1 ? execv(v[1], v + 1) : 0; }\n");
	my @files = map { "$session-$_" } qw(pie fixed library.so);

	output_of(qw(cc -g -shared -fPIC -o), $files[2], $library);
	output_of(qw(cc -g -pie -fPIE -o), $files[0], $program, $files[2]);
	output_of(qw(cc -g -no-pie -o), $files[1], $program, $files[2]);
	return @files;
}

sub script
{
	my (@arguments) = @_;
	return output_of(qw(perf script -i), "$session.data", @arguments);
}

# The samples and the nanoseconds of each function that spins, as "name value,...".
sub reported
{
	my (%samples, %periods);

	for (split /\n/, output_of(qw(perf report --stdio --no-children -g none -F), 'sample,period,sym', '-i', "$session.data"))
	{
		my ($samples, $period, $name) = /^\s*(\d+)\s+(\d+)\s+\[\.\] (spin|work)\b/ or next;
		$samples{$name} += $samples;
		$periods{$name} += $period;
	}
	return map { "spin $_->{spin},work $_->{work}" } \%samples, \%periods;
}

sub check_fields
{
	my ($samples, $periods) = @_;
	my @choices = (
		qw(+pid -comm -tid +cpu -time -event -period -dso -symoff +addr +misc +flags +data_src +insn +insnlen),
		qw(+srcline +srccode +uregs +data_page_size +code_page_size +ipc +callindent +tod),
		'-comm,-tid', '-cpu,-time', '-cpu,-time,-tid', '-cpu,-time,-event', '-event,-period', '+addr,-event', '+srcline,+insn',
		'ip,sym', 'period,ip,sym', 'tid,ip,sym,dso', 'comm,ip,sym', 'comm,tid,ip,sym,dso', 'event,ip,sym'
	);
	my (@names, @queries, @expected);

	for my $chains ([], ['--hide-call-graph'])
	{
		for my $options ([qw(--header --show-mmap-events --show-task-events --show-round-events --ns)], map { [ '-F', $_ ] } @choices)
		{
			my $has_period = $options->[1] =~ /^[-+]/ ? $options->[1] !~ /-period/ : $options->[1] =~ /period/;
			my $profile = import_sql(script(@$chains, @$options), 'NULL');

			push @names, "@$chains @$options";
			push @expected, $has_period ? $periods : $samples;
			push @queries, "SELECT string_agg(name || ' ' || flat, ',' ORDER BY name) FROM pprof_top($profile) WHERE name IN ('spin', 'work');";
		}
	}
	my (undef, $output, $messages) = $node->psql('postgres', join "\n", @queries);
	my @results = split /\n/, $output;

	is($messages, '', 'no choice of fields is refused or in doubt');
	is($results[$_], $expected[$_], "perf script $names[$_]") for 0 .. $#names;
	return;
}

# The offsets in a binary of the function that spins.
sub spinning_offsets
{
	my ($file) = @_;
	my ($address, $size) = map { hex } output_of(qw(nm -S), $file) =~ /^(\w+) (\w+) [tT] (?:spin|work)$/m;
	my ($offset, $base) = map { hex } output_of(qw(readelf -lW), $file) =~ /LOAD +(\w+) (\w+) .* R E /;

	return [ $address - $base + $offset, $address - $base + $offset + $size ];
}

# The nanoseconds of the unnamed leaves that their mappings put in those offsets, and the build ids.
sub placed
{
	my ($offsets, @options) = @_;
	my $raw = sql('SELECT pprof_to_raw(' . import_sql(script(@options), 'NULL') . ')');
	my ($total, %flat, %build_ids) = (0);

	no warnings qw(portable);    ## no critic (ProhibitNoWarnings)
	$flat{$2} += $1 while $raw =~ /^ *(\d+): (\d+)(?: \d+)* *$/mg;
	while ($raw =~ /^ *(\d+): 0x(\w+) M=(\d+) \[(\S+)\] /mg)
	{
		my ($location, $address, $mapping, $name) = ($1, hex $2, $3, $4);
		my ($start, $offset, $file, $build_id) = $raw =~ m{^$mapping: 0x(\w+)/0x\w+/0x(\w+) (\S+/\Q$name\E) ?(\w*)}m;
		my $range = $offsets->{$file} or next;

		$address += hex($offset) - hex $start;
		$total += $flat{$location} // 0 if $address >= $range->[0] && $address < $range->[1];
		$build_ids{$build_id} = 1;
	}
	return join ' ', $total, sort grep { length } keys %build_ids;
}

SKIP:
{
	local $ENV{PERF_CONFIG} = '/dev/null';
	local $ENV{DEBUGINFOD_URLS} = '';
	# On one CPU, since --show-round-events leaves the events of several unsorted, and perf then loses names.
	my ($cpu) = slurp_file('/proc/self/status') =~ /^Cpus_allowed_list:\s*(\d+)/m;
	my @record = ('taskset', '-c', $cpu, qw(perf record -q -N -e cpu-clock:u -F 999 -g --user-callchains -d -k monotonic --sample-cpu --buildid-mmap -o), "$session.data");

	skip 'perf is missing, or may not record', 1 if !eval { output_of(@record, 'true'); 1 };
	my @files = build_programs();

	output_of(@record, qw(--user-regs --data-page-size --code-page-size), @files[ 0, 1 ]);
	my ($samples, $periods) = reported();
	check_fields($samples, $periods);
	is(sql('SELECT DISTINCT file LIKE \'%library.c\', line FROM pprof_top(' . import_sql(script(qw(-F +srcline)), 'NULL') . ", NULL, 'lines') WHERE name = 'spin'"),
		't|1', 'srcline gives a file and a line');

	my %offsets = map { $_ => spinning_offsets($_) } @files;
	my $total = sum0($periods =~ /(\d+)/g);
	my @build_ids = sort map { output_of(qw(readelf -n), $_) =~ /Build ID: (\w+)/ } @files;

	output_of('strip', @files);
	is(placed(\%offsets, '--show-mmap-events'), "$total @build_ids", 'stripped, in call chains, with mmap events');
	is(placed(\%offsets, qw(--show-mmap-events --hide-call-graph)), "$total @build_ids", 'without call chains');
	is(placed(\%offsets, '--hide-call-graph'), 0, 'an address alone gives no offset');
	is(placed(\%offsets), script() =~ /^\t +[0-9a-f]{4} /m ? $total : 0, 'but a call chain may be of offsets');
}

SKIP:
{
	my $tools = "$ENV{PPROF_TOOLS}/py-spy/bin";
	my $program = write_file('busy.py', <<~'END');
		import os, time, zlib
		def spin(seconds):
		    end = time.time() + seconds
		    while time.time() < end: zlib.crc32(bytes(100000))
		if os.environ.get('FORK'): os.fork()
		spin(float(os.environ['SPIN']))
		END
	my $record = sub {
		my (@options) = @_;

		unlink "$session.txt";
		run("$tools/py-spy", qw(record --format raw --rate 100 --output), "$session.txt", @options, '--', "$tools/python", $program);
		return slurp_file("$session.txt");
	};
	local $ENV{SPIN} = 1;

	skip 'py-spy is not installed', 1 if !-x "$tools/py-spy";
	my $text = $record->();

	# A busy machine takes samples away, so the cores are held to the samples that there are.
	my $samples = sum0($text =~ / (\d+)$/mg) or die 'py-spy took no samples';
	local @ENV{qw(PGHOST PGPORT PGDATABASE)} = ($node->host, $node->port, 'postgres');
	sql('SELECT pprof_create_store()');
	client(qw(load --format py-spy --type process_cpu --rate 100 --duration 1s), "$session.txt");
	my $cores = sql(q{SELECT rate FROM pprof_timeline('process_cpu', NULL, NULL, NULL)});
	is(sprintf('%.2f', $cores), sprintf('%.2f', $samples / 100), "a busy loop takes $cores cores");
	like(client(qw(load --table plain), "$session.txt"), qr/^0 .*format "py-spy"/s, 'the format is suggested');

	for my $case ([ '3,4', qw(--threads --subprocesses) ], [ 2, '--function' ], [ 0, '--nolineno' ], [ '3,4', qw(--native --duration 1) ])
	{
		my ($lines, @options) = @$case;
		local $ENV{FORK} = $options[0] eq '--threads';

		# Reading native symbols can outlast a short program, so py-spy ends that one.
		local $ENV{SPIN} = $options[0] eq '--native' ? 30 : 0.5;

		$text = $record->(@options);
		my $profile = import_sql($text, q{'py-spy'});
		is( sql(qq{SELECT pprof_total($profile), sum(cum) FROM pprof_top($profile, NULL, 'lines')
				   WHERE name = 'spin' AND file LIKE '%busy.py' AND coalesce(line, 0) IN ($lines)}),
			sum0($text =~ / (\d+)$/mg) . '|' . sum0($text =~ /;spin \(.* (\d+)$/mg),
			"py-spy @options"
		);
	}
}

for my $case (
	[ 'mmap events', q{repeat(E'PERF_RECORD_MMAP: [1(1) @ 0]: x /a\n', 4194305) || 'a 1 1.0: c: 1 [unknown] (/a)'}, 'perf' ],
	[ 'frames in one stack', q{E'a 1 1.0: c:\n' || repeat(E'\t1 f\n', 65537)}, 'perf' ],
	[ 'frames in one stack', q{repeat('f (a.py:1);', 65537) || ' 1'}, 'py-spy' ],
	[ 'frames in one stack', q{repeat('f;', 65537) || ' 1 2'}, 'folded-diff' ]
  )
{
	my ($limit, $text, $format) = @$case;
	my $errors = under_memory_cap($node, "SELECT pprof_import(convert_to($text, 'UTF8'), '$format')");
	like($errors, qr/\Apsql\S+ ERROR:  54000: profile has more than \d+ $limit/, "$format: too many $limit");
}

done_testing();
