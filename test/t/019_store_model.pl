# After random retentions, late rows and deletes, a store equals a plain model, and a deleted tenant is in no table.
use strict;
use warnings;
use PostgreSQL::Test::Utils;
use PprofTest qw(start_node run);
use Test::More;

my $node = start_node('store_model');

sub sql { my ($query) = @_; return $node->safe_psql('postgres', $query); }

sql(slurp_file('test/model/store.sql'));

# How long the zstd frame is that some bytes start with.  The store's have no checksum and no dictionary.
sub frame_length
{
	my ($bytes) = @_;
	my $flags = ord substr $bytes, 4, 1;
	my $has_window = $flags & 0x20 ? 0 : 1;
	my $length = 5 + $has_window + (1 - $has_window, 2, 4, 8)[ $flags >> 6 ];
	my $block = 0;

	until ($block & 1)
	{
		$block = unpack 'V', substr($bytes, $length, 3) . "\0";
		$length += 3 + (($block >> 1 & 3) == 1 ? 1 : $block >> 3);
	}
	return $length;
}

# Each table's text, with its binary values as they are stored, and all that is compressed in those.
sub contents
{
	my (%contents, %frames);

	for my $row (split /\n/, sql('SELECT * FROM stored_values()'))
	{
		my ($table, $hex) = split /\|/, $row;
		my $bytes = pack 'H*', $hex;

		$contents{$table} .= $bytes;
		while ($bytes =~ /\x28\xb5\x2f\xfd/g)
		{
			my $rest = substr $bytes, $-[0];
			$frames{$table} .= substr $rest, 0, frame_length($rest);
		}
	}
	for my $table (keys %frames)
	{
		my ($status, $plain, $messages) = run('zstd', '-dc', \$frames{$table});

		die "zstd, on $table: $messages" if $status;
		$contents{$table} .= $plain;
	}
	return %contents;
}

sub tables_with
{
	my ($text) = @_;
	my %contents = contents();

	return grep { index($contents{$_}, $text) >= 0 } sort keys %contents;
}

# The end of the name, since a sorted list may leave out its start.
my $secret = substr sql('SELECT tenant(1)'), -12;
my %held_it;

# SEEDS can name others.
for my $seed (split ' ', $ENV{SEEDS} // '1 2')
{
	is(sql("CALL play($seed, 40); SELECT * FROM differences"), '', "seed $seed: the store follows the model");
	$held_it{$_} = 1 for tables_with($secret);
	is(sql("CALL remove_tenant(1); SELECT * FROM differences"), '', "seed $seed: and does without a tenant");
	is_deeply([ tables_with($secret) ], [], "seed $seed: whose strings are in no table");
}
is_deeply([ grep { !$held_it{$_} } qw(baselines dictionary_parts raw_unpacked series sources) ],
	[], 'they were found while they were there');
is( sql(q{SELECT string_agg(DISTINCT outcome, ', ') FROM moves WHERE outcome IS NOT NULL}),
	'deleted, refused to delete, refused to store, stored',
	'every outcome came up');

done_testing();
