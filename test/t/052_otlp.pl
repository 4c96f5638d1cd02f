# OTLP: random requests in every spelling against a plain model, and each limit under a cap of 2 GB.
use strict;
use warnings;
use JSON::PP;
use List::Util qw(sum);
use PprofTest qw(start_node under_memory_cap file_sql write_file literal);
use Protobuf qw(varint field);
use Test::More;

my $node = start_node('otlp');

sub number { my ($field, $value) = @_; return $value ? Protobuf::number($field, $value) : ''; }

sub numbers
{
	my ($field, $is_packed, @values) = @_;
	return join '', map { varint($field << 3) . varint($_) } @values if !$is_packed;
	return @values ? field($field, join '', map { varint($_) } @values) : '';
}

sub request
{
	my ($profiles, $tables, $resource) = @_;
	my $scope = join '', map { field(2, field(1, number(1, 1)) . $_) } @$profiles;
	return
		field(1, field(1, $resource // '') . field(2, $scope))
	  . field(2, field(5, '') . field(5, 'events') . field(7, '') . $tables);
}

# Stack N is the one function fN, attribute N is k=vN, and link N has the span id N.  All but stacks are used.
sub random_samples
{
	my ($has_values, $has_times, $attributes, $links) = map { int rand $_ } 2, 2, 3, 3;
	my @samples;

	for my $i (1 .. 2 + int rand 3)
	{
		my $count = 1 + int rand 2;
		push @samples,
		  {
			stackIndex => 1 + int rand 3,
			attributeIndices => [ $i <= $attributes ? $i : () ],
			linkIndex => $i <= $links ? $i : 0,
			values => [ $has_values ? map { 1 + int rand 2 } 1 .. $count : () ],
			timestampsUnixNano => [ $has_times || !$has_values ? (1) x $count : () ]
		  };
	}
	return (\@samples, $attributes, $links);
}

sub as_protobuf
{
	my ($samples, $attributes, $links, $fields, $is_packed) = @_;
	my $tables = join '', map { field(5, $_) } qw(k f1 f2 f3);
	my $profile = '';

	$tables .= field($_, '') for 2, 3, 4, 6;
	$tables .=
		field(3, number(1, 2 + $_))
	  . field(2, field(3, number(1, $_)))
	  . field(7, numbers(1, $is_packed, $_))
	  for 1 .. 3;
	$tables .= field(6, number(1, 2) . field(2, field(1, "v$_"))) for 1 .. $attributes;
	$tables .= field(4, field(2, pack 'Q>', $_)) for 1 .. $links;
	for my $sample (@$samples)
	{
		my @times = map { pack 'Q<', $_ } @{ $sample->{timestampsUnixNano} };
		$profile .= field(2,
				number(1, $sample->{stackIndex})
			  . numbers($fields->[0], $is_packed, @{ $sample->{attributeIndices} })
			  . number($fields->[1], $sample->{linkIndex})
			  . numbers($fields->[2], $is_packed, @{ $sample->{values} })
			  . ($is_packed && @times ? field(5, join '', @times) : join '', map { "\x29$_" } @times));
	}
	return request([$profile], $tables);
}

# Perl writes the keys of a hash in no fixed order.
sub as_json
{
	my ($samples) = @_;
	my $profile = { sampleType => { typeStrindex => 1 }, samples => $samples };
	return encode_json(
		{
			resourceProfiles => [ { scopeProfiles => [ { profiles => [$profile] } ] } ],
			dictionary => {
				stringTable => [ '', qw(events k f1 f2 f3) ],
				functionTable => [ {}, map { { nameStrindex => 2 + $_ } } 1 .. 3 ],
				locationTable => [ {}, map { { lines => [ { functionIndex => $_ } ] } } 1 .. 3 ],
				stackTable => [ {}, map { { locationIndices => [$_] } } 1 .. 3 ],
				attributeTable => [ {}, map { { keyStrindex => 2, value => { stringValue => "v$_" } } } 1, 2 ],
				linkTable => [ {}, map { { spanId => sprintf '%016x', $_ } } 1, 2 ]
			}
		}
	);
}

sub model
{
	my ($samples) = @_;
	my %totals;

	for my $sample (@$samples)
	{
		my $key = join ' ', "f$sample->{stackIndex}", (map { "v$_" } @{ $sample->{attributeIndices} }),
		  $sample->{linkIndex} ? sprintf '%016x', $sample->{linkIndex} : ();
		$totals{$key} += sum(@{ $sample->{values} }) // @{ $sample->{timestampsUnixNano} };
	}
	return join ',', sort map { "$_ $totals{$_}" } keys %totals;
}

srand 13;
my @cases;
for (1 .. 200)
{
	my @request = random_samples();
	my %files = (JSON => as_json(@request));

	for my $is_packed (0, 1)
	{
		my $packing = $is_packed ? 'packed' : 'unpacked';
		$files{"1.10 $packing"} = as_protobuf(@request, [ 2, 3, 4 ], $is_packed);
		$files{"1.9 $packing"} = as_protobuf(@request, [ 3, 4, 2 ], $is_packed);
	}
	push @cases, map { sprintf q{('%s', '\x%s'::bytea, %s)}, $_, unpack('H*', $files{$_}), literal(model(@request)) }
	  keys %files;
}

# The few that are refused are sound, and use their whole dictionary, in both layouts.
my $counts = $node->safe_psql(
	'postgres', q{
	CREATE FUNCTION verdict(file bytea, expected text) RETURNS text LANGUAGE plpgsql AS $$
	BEGIN
		RETURN (SELECT CASE string_agg(line, ',' ORDER BY line COLLATE "C") WHEN expected THEN 'right' ELSE 'wrong' END
				FROM pprof_samples(pprof_import(file)),
					 concat_ws(' ', stack[1], labels ->> 'k', labels ->> 'span_id', value) AS line);
	EXCEPTION WHEN OTHERS THEN
		RETURN CASE WHEN SQLERRM LIKE '%one thing in OTLP 1.9 and another%' THEN 'ambiguous' ELSE 'wrong' END;
	END $$;
	SELECT form, count(*) FILTER (WHERE verdict = 'right'), count(*) FILTER (WHERE verdict = 'wrong')
	FROM (VALUES } . join(',', @cases) . q{) AS t (form, file, expected), verdict(file, expected) GROUP BY 1 ORDER BY 1}
);
for my $row (split /\n/, $counts)
{
	my ($form, $right, $wrong) = split /\|/, $row;
	is($wrong, 0, "$form is never misread");
	cmp_ok($right, '>=', $form eq 'JSON' ? 200 : 180, "$form is read: $right of 200");
}

sub capped
{
	my ($file) = @_;
	my $bytes = file_sql(write_file('request', $file));
	return under_memory_cap($node, "SELECT count(*) FROM pprof_import_all($bytes, 'otlp')");
}

my $million = 1 << 20;
my $value = numbers(4, 1, 1);
my $sample = field(2, number(1, 1) . $value);
my $spelled_out = 'bytes in its OTLP request, spelled out';
my $long_name = field(5, 'x' x (3 * $million));
my $named_stack = field(7, numbers(1, 1, 0)) . field(2, field(3, '')) . field(3, number(1, 2));
my $many_attributes = field(1, field(1, 'k') . field(2, field(1, 'v'))) x 256;

for my $case (
	[ 'many entries', request([], field(5, '') x (8 * $million)), 'entries in its OTLP dictionary' ],
	[ 'many profiles', request([ ('') x 65537 ], ''), 'profiles in its file' ],
	[ 'a deep stack', request([$sample], field(7, field(1, "\0" x 65537))), 'frames in one stack' ],
	[ 'a long name', request([$sample], field(5, 'x' x (5 * $million)) . $named_stack), 'bytes in one string' ],
	[ 'a sample of many attributes', request([ field(2, field(2, "\0" x 257) . $value) ], ''), 'attributes' ],
	[ 'a resource of many attributes', request([''], '', $many_attributes . field(1, '')), 'attributes' ],
	[ 'a deep stack in every row', request([ ($sample) x 60000 ], field(7, field(1, "\0" x 65536))), $spelled_out ],
	[ 'a long name in every row', request([ ($sample) x 60000 ], $long_name . $named_stack), $spelled_out ],
	[ 'many labels on every row', request([ ('') x 60000 ], '', $many_attributes), $spelled_out ]
  )
{
	my ($name, $file, $limit) = @$case;
	like(capped($file), qr/54000: profile has more than \d+ $limit.*alive\z/s, "$name is refused");
}

is(capped(request([ ($sample) x 5000 ], field(7, '') x $million)),
	"\n5000\nalive", 'rows are not charged for the entries that they do not use');

done_testing();
