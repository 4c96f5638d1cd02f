# Input past each limit is refused for that reason by a backend capped at 2 GB.
use strict;
use warnings;
use PostgreSQL::Test::Utils;
use PprofTest qw(start_node under_memory_cap file_sql write_file run);
use Test::More;

my $node = start_node('limits');

sub capped
{
	my ($sql) = @_;
	return under_memory_cap($node, $sql);
}

sub refused
{
	my ($name, $sql, $limit) = @_;
	return like(capped($sql), qr/54000: profile has more than \d+ $limit.*alive\z/s, $name);
}

sub compressed
{
	my ($program, $bytes) = @_;
	return
	  'SELECT pprof_total(' . file_sql(write_file('bomb', (run($program, '-1', '-c', \$bytes))[1])) . ')';
}

my $start = "\x32\x00\x0a\x00";    # the empty string, and a sample type
my $million = 1 << 20;

refused("a $_ bomb", compressed($_, "\0" x (300 * $million)), 'bytes when decompressed') for qw(gzip zstd);
for my $case (
	[ samples => "\x12\0" ],
	[ mappings => "\x1a\0" ],
	[ locations => "\x22\0" ],
	[ functions => "\x2a\0" ],
	[ strings => "\x32\0" ],
	[ comments => "\x68\0" ],
	[ 'sample types' => "\x0a\0" ]
  )
{
	refused(
		"millions of empty $case->[0]",
		compressed('zstd', $start . $case->[1] x (20 * $million)),
		$case->[0]
	);
}
refused(
	'millions of empty labels',
	compressed('zstd', "$start\x12\x82\x80\x80\x01\x10\x01" . "\x1a\0" x $million),
	'labels on one sample'
);
refused(
	'a huge record',
	compressed('zstd', "$start\x12\x80\x80\x80\x20" . "\x1a\0" x (32 * $million)),
	'bytes in one record'
);
refused('a long name', "SELECT pprof_from_folded(repeat('x', 5000000) || ' 1')", 'bytes in one string');
refused('a long line', "SELECT pprof_from_folded(repeat('x', 20000000))", 'bytes in one line');

# 5,000 samples, each with a label of its own, under one stack.
my $shared =
  q{(SELECT pprof_from_raw(E'Samples:\nn/n\n' || string_agg(format(E'1: %s\n k:[v%s]\n', repeat('1 ', DEPTH), i), '')
	|| E'Locations\n1: 0x1 ' || repeat('x', WIDTH) || ' a:1 s=0') FROM generate_series(1, 5000) AS i)};
my $long_name = $shared =~ s/DEPTH/1/r =~ s/WIDTH/4000000/r;
refused(
	'a split into parts that each repeat a long name',
	"SELECT count(*) FROM pprof_split_by($long_name, '{k}')",
	'bytes in its parts'
);
refused('rows that each repeat it', "SELECT count(*) FROM pprof_samples($long_name)", 'bytes as rows');
refused(
	'a merge of one deep stack under many labels', q{
	SELECT sum(pprof_set_labels(deep, jsonb_build_object('k', i))) FROM generate_series(1, 50) AS i,
		(SELECT sum(pprof_set_labels(pprof_from_folded(repeat('f;', 65536) || ' 1'), jsonb_build_object('j', j)))
		 FROM generate_series(1, 100) AS j) AS t (deep)}, 'bytes as uncompressed protobuf'
);
refused(
	'rules that double a value', q{
	SELECT pprof_split_by(pprof_from_folded('f 1'), '{}', '{"a": "x"}', jsonb_agg(
		'{"source_labels": ["a", "a"], "target_label": "a"}'::jsonb)) FROM generate_series(1, 40)},
	'bytes in one string'
);

# One sample of 65,536 locations, each location with 1,000 inlined frames.
refused(
	'frames that multiply', q{
	SELECT pprof_from_raw(E'Samples:\nn/n\n1: ' || repeat('1 ', 65536) || E'\nLocations\n1: 0x1' || repeat(E' f a:1 s=0\n', 1000))},
	'frames in one stack'
);

done_testing();
