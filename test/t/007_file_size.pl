# The limit on a profile's size is checked without writing it.  Hold that check to real exports.
use strict;
use warnings;
use PostgreSQL::Test::Utils;
use PprofTest qw(start_node file_sql example);
use Test::More;

my $limit = 256 << 20;

# The check takes the indexes of a few strings to be as wide as they can be.
my $slack = 256;
my $node = start_node('file_size');

# Samples that share 4,000 labels make a large file of a small value.  A long name does the fine tuning.
$node->safe_psql(
	'postgres', q{
	CREATE FUNCTION padded(profile pprof, type text, unit text, samples int, name_bytes int) RETURNS pprof RETURN profile
		+ (SELECT pprof_agg(ARRAY[repeat('n', name_bytes)], 1, '{}', type, unit))
		+ pprof_set_labels((SELECT pprof_agg(ARRAY[i::text], 1, '{}', type, unit) FROM generate_series(1, samples) AS i),
		                   (SELECT jsonb_object_agg('k' || i, 'v') FROM generate_series(1, 4000) AS i));

	-- What Go's own profiles lack.
	CREATE FUNCTION unusual() RETURNS pprof RETURN (
		SELECT pprof_from_raw(E'Comment: c\nDoc: d\nSamples:\ncpu/nanoseconds\n'
			|| string_agg(format(E'-%s: %1$s\n  n:[-%1$s widgets]\n', i), '') || E'Locations\n'
			|| string_agg(format(E'%s: 0x%1$s [F] f%1$s a.c:%1$s:%1$s s=%1$s(_f%1$s)\n', i), ''))
		FROM generate_series(1, 1000) AS i)}
);

my %inputs = (
	cpu => file_sql(example('cpu-000')) . q{, 'cpu', 'nanoseconds'},
	heap => file_sql(example('heap-000')) . q{, 'inuse_space', 'bytes'},
	unusual => q{unusual(), 'cpu', 'nanoseconds'}
);

for my $name (sort keys %inputs)
{
	my $exported = sub {
		return $node->safe_psql('postgres',
			"SELECT length(pprof_to_bytea(padded($inputs{$name}, $_[0], 20000), false))");
	};
	my $samples = int(($limit - 1_200_000) * 100 / ($exported->(200) - $exported->(100)));

	# From 16 kB to 2 MB, each byte of the name is one of the file.
	my $fits = 20000 + $limit - $exported->($samples);
	my $error_at = sub {
		return ($node->psql('postgres', "SELECT pprof_total(padded($inputs{$name}, $samples, $_[0]))"))[2];
	};

	die "a name of $fits bytes" if $fits < 20000 || $fits > 2_000_000;
	like($error_at->($fits + 1), qr/more than $limit bytes as uncompressed protobuf/, "$name: a byte too many is refused");
	is($error_at->($fits - $slack), '', "$name: a little less is not");
}

done_testing();
