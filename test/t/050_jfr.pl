# The JDK's recordings give what "jfr print" shows, and recordings past the limits are refused under a 2 GB cap.
use strict;
use warnings;
use PostgreSQL::Test::Utils;
use PprofTest qw(start_node under_memory_cap file_sql literal write_file run);
use Test::More;

my $node = start_node('jfr');
my $sources = "$ENV{TESTDIR}/test/jfr";

sub query
{
	my ($sql) = @_;
	return $node->safe_psql('postgres', $sql);
}

sub output_of
{
	my (@command) = @_;
	my ($status, $output, $messages) = run(@command);

	die "@command: $messages" if $status;
	return $output;
}

query(slurp_file("$sources/$_.sql")) for qw(writer expected);

sub check_jdk
{
	my ($bin) = @_;
	my $path = write_file('workload.jfr', '');
	my $file = file_sql($path);
	my @quick = ('-XX:TieredStopAtLevel=1', '-XX:+UseSerialGC');
	my @jfr = ("$bin/jfr", map { "-J$_" } @quick, '-Dfile.encoding=UTF-8');

	output_of("$bin/java", @quick, '-XX:TLABSize=256k', '-XX:-ResizeTLAB', "$sources/Workload.java", $path);
	my $printed = write_file(
		'workload.json',
		output_of(
			@jfr, qw(print --json --stack-depth 2048 --events), '*Sample,*SamplesLost,ObjectAlloc*,JavaMonitorEnter,ThreadPark',
			$path
		)
	);

	# The JDK turns ticks into nanoseconds in floating point, so each event may differ by one.
	my ($types, $cut, $differences) = split /\|/, query(
		qq{
		SELECT count(DISTINCT sample_type), bool_or(stack[1] = '[truncated]:0'),
		       string_agg(concat_ws(' ', sample_type, thread, stack, theirs.value, ours.value), E'\\n')
		       FILTER (WHERE (abs(theirs.value - ours.value) <= events * (sample_type ~ 'delay|cpu')::int) IS NOT TRUE)
		FROM printed_samples(pg_read_file(@{[ literal($printed) ]})::jsonb) AS theirs
		FULL JOIN imported_samples($file) AS ours USING (sample_type, thread, stack)}
	);
	is($differences // '', '', "$bin: every stack, thread and value is as printed");
	is("$types $cut", '11 t', "$bin: that covers every sample type, and a cut stack");

	# Each chunk's header gives its size, its start and its duration.
	my ($bytes, @chunks) = slurp_file($path);
	for (my $at = 0; $at < length $bytes; $at += $chunks[-1][0])
	{
		push @chunks, [ unpack "x$at x8 q> x16 q> q>", $bytes ];
	}
	my $duration = $chunks[-1][1] + $chunks[-1][2] - $chunks[0][1];
	cmp_ok(scalar @chunks, '>=', 3, "$bin: it has several chunks");
	is( query(
			qq{
			SELECT DISTINCT abs(extract(epoch FROM pprof_time(profile)) * 1e9 - $chunks[0][1]) < 1000,
			                abs(extract(epoch FROM pprof_duration(profile)) * 1e9 - $duration) < 1e6
			FROM pprof_import_all($file)}
		),
		't|t',
		"$bin: the profiles span them all"
	);

	my ($zipped, $contexts) = map { file_sql(write_file($_->[0], output_of('gzip', '-1', \$_->[1]))) }
	  [ 'workload.gz', $bytes ], [ 'labels.gz', "\x12\x05\x08\x01\x12\x01k" ];
	my $digests = query("SELECT labels, pprof_digest(profile) FROM pprof_import_all($file)");
	die "no digests: $digests" if $digests !~ /\|\\x/;
	is(query("SELECT labels, pprof_digest(profile) FROM pprof_from_jfr($zipped, $contexts)"),
		$digests, "$bin: an agent's gzipped upload is the same");
	return;
}

# The JDK on the path, and one that has jdk.CPUTimeSample.
my ($usual) = grep { -x "$_/jfr" && -x "$_/javac" } split /:/, $ENV{PATH};
my ($recent) = grep { -x "$_/jfr" } glob '/usr/lib/jvm/*-2[5-9]-*/bin';
for my $bin ($usual, $recent)
{
  SKIP:
	{
		skip 'no such JDK is installed', 5 unless defined $bin;
		check_jdk($bin);
	}
}

sub refused
{
	my ($limit, $arguments) = @_;
	my $outcome = under_memory_cap($node, "SELECT count(*) FROM pprof_from_jfr($arguments, period => 1)");
	return like($outcome, qr/\A[^\n]*54000: profile has more than \d+ $limit.*alive\z/s, $limit);
}

my %id = split /[|\n]/, query('SELECT key, jfr.id(jfr.types(), key) FROM jsonb_each(jfr.types())');
my $million = 1 << 20;

# Padded to four bytes, which the format allows.
sub number
{
	my ($n) = @_;
	return pack 'C4', $n & 127 | 128, $n >> 7 & 127 | 128, $n >> 14 & 127 | 128, $n >> 21;
}

sub sized
{
	my ($id, $body) = @_;
	return number(length($body) + 5) . chr($id) . $body;
}

sub pool
{
	my ($type, $count, $constants) = @_;
	return sized(1, "\0\0\0\0\1" . chr($id{$type}) . number($count) . $constants);
}

sub bytes_sql
{
	my ($bytes) = @_;
	return file_sql(write_file('bytes', $bytes));
}

sub with_records
{
	my ($records) = @_;
	return q{jfr.chunk('[]', more_records => } . bytes_sql($records) . ')';
}

sub with_metadata
{
	my ($strings, $elements) = @_;
	my $metadata = sized(0, "\0\0\0" . number(scalar @$strings) . pack('(C C/a)*', map { (3, $_) } @$strings) . $elements);

	return pack('a4 n n (q>)7 N', 'FLR', 2, 0, 68 + length $metadata, 68, 68, 1, 1, 1, 1, 1) . $metadata;
}

my $live = sized($id{'profiler.LiveObject'}, "\x09\0\0");    # at trace 9

refused('chunks', bytes_sql(with_metadata(['root'], "\0\0\0") x 65_537));
refused('bytes of metadata', bytes_sql(with_metadata(['root'], "\0" x (9 * $million))));
refused('levels of nesting', bytes_sql(with_metadata(['root'], "\0\0\1" x 100_000)));
refused('types',
	bytes_sql(with_metadata([ 'class', 'id', 'root', 0 .. 65_536 ], "\2\0" . number(65_537) . join '', map { "\0\1\1" . number($_ + 3) . "\0" } 0 .. 65_536)));
refused('constants', with_records(pool('boolean', 5 * $million, "\0\0" x (5 * $million))));
refused('frames in one stack', with_records($live . pool('Trace', 1, "\x09\0" . number(65_537) . "\1\1" x 65_537)));
refused('settings of the interval',
	with_records(sized($id{'jdk.ActiveSetting'}, "\0" . chr($id{'jdk.ExecutionSample'}) . "\3\6period\3\0031ms") x 65_537));
refused(
	'bytes of JFR constants',
	with_records(
			$live
		  . pool('Symbol', 1, "\x09\3" . number(4_000_000) . 'x' x 4_000_000)
		  . pool('Method', 300, join '', map { number($_) . "\1\x09" } 10 .. 309)
		  . pool('Trace', 1, "\x09\0" . number(300) . join '', map { number($_) . "\1" } 10 .. 309)
	)
);
my $sample = sized($id{'jdk.ExecutionSample'}, "\0" x 10);
refused('combinations', with_records(join '', map { substr($sample, 0, 9) . number($_) . "\0\0" } 0 .. $million));
refused('bytes in its JFR recording', "convert_to(repeat(repeat('x', 1 << 20), 257), 'UTF8')");
refused('strings in its JFR contexts', q{jfr.chunk('[]'), } . bytes_sql("\x12\0" x (2 * $million)));
refused('JFR contexts', q{jfr.chunk('[]'), } . bytes_sql("\x0a\0" x (2 * $million)));
refused('labels in one JFR context',
	q{jfr.chunk('[]'), } . bytes_sql("\x12\3\x12\1k\x0a" . number(405) . "\x12" . number(400) . "\x0a\0" x 200));

done_testing();
