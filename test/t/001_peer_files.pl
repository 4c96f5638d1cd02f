# Every profile, exported, as raw text, and in reports, against go tool pprof.
use strict;
use warnings;
use PostgreSQL::Test::Utils;
use PprofTest qw(start_node literal file_sql example corpus_files export_file peer go_is_old);
use Test::More;
use File::Basename;

my $node = start_node('peer');

# The peer's raw text without its ids and orders.
sub without_ids
{
	my ($raw) = @_;
	my ($header, $samples, $locations, $mappings) =
	  $raw =~ /\A(.*?^Samples:\n[^\n]*\n)(.*?)^Locations\n(.*?)^Mappings\n(.*)/ms
	  or die 'not raw text';
	my %mapping = $mappings =~ /^(\d+): (.*)$/mg;
	my %location = $locations =~ /^ *(\d+): (.*(?:\n {13}.*)*)/mg;

	s/M=(\d+)/M=$mapping{$1}/ for values %location;
	my @samples =
	  map { s/^([- \d]+:)([ \d]*)/$1 . join '', @location{ split ' ', $2 }/er } split /^(?=[- \d]+: )/m,
	  $samples;
	return join "\n", $header, sort(@samples), $mappings =~ s/^\d+: //mgr;
}

# "flat cum name" for each function.  The peer marks some as inlined, and leaves out others' arguments.
sub peer_top
{
	my ($path, $unit, @flags) = @_;
	my %sums;

	for (split /\n/, peer('-top', '-nodefraction=0', '-nodecount=0', "-unit=$unit", @flags, $path))
	{
		my ($flat, $cum, $name) =
		  /^\s*(-?\d+)\w*\s+\S+%\s+\S+%\s+(-?\d+)\w*\s+\S+%\s+(.*?)(?: \((?:partial-)?inline\))?$/
		  or next;
		$sums{$name} = "$flat $cum $name" if $name !~ /^(<unknown>|\[[^\]]*\])$/;
	}
	return join "\n", sort values %sums;
}

sub our_top
{
	my ($profile) = @_;
	return $node->safe_psql(
		'postgres', qq{
		SELECT entry FROM pprof_top($profile), concat_ws(' ', flat, cum, name) AS entry
		WHERE name !~ '^(0x[0-9a-f]+|\\[[^]]*\\])\$' ORDER BY entry COLLATE "C"}
	);
}

# Raw text cannot tell a string of digits from a number, and an old peer sums equal samples.
sub samples_of
{
	my ($profile) = @_;
	my $rest = go_is_old() ? 'sum(value) FROM %s GROUP BY 1, 2 HAVING sum(value) <> 0' : 'all_values FROM %s';

	return [
		sort split /\n/,
		$node->safe_psql(
			'postgres',
			'SELECT stack, (SELECT jsonb_object_agg(key, l.value) FROM jsonb_each_text(labels) AS l), '
			  . sprintf($rest, "pprof_samples($profile)")) ];
}

my @files = corpus_files();
ok((grep { !/\.txt$/ } @files) > 0, 'there are profiles to compare');
for my $path (grep { !/\.txt$/ } @files)
{
	my $name = basename($path);
	my $file = file_sql($path);
	my $raw = peer('-raw', $path);
	my $unit = $node->safe_psql('postgres',
		"SELECT unit FROM pprof_totals($file) WHERE sample_type = (pprof_info($file)).default_sample_type");

	ok(without_ids(peer('-raw', export_file($node, $file))) eq without_ids($raw), "$name: export");
	my $samples = samples_of($file);
	is(@$samples > 0, scalar($raw =~ /^Samples:\n.*\n *-?\d/m), "$name: has samples if the peer finds any");
	is_deeply(samples_of('pprof_from_raw(' . literal($raw) . ')'), samples_of("pprof_prune($file)"), "$name: the peer's raw text");
	is_deeply(samples_of("pprof_from_raw(pprof_to_raw($file))"), $samples, "$name: its own raw text");
	is(our_top("pprof_prune($file)"), peer_top($path, $unit), "$name: top");
	is(
		our_top("pprof_filter(pprof_prune($file), 'a.*i', 'sync|Lock', 'http|java/util', '[mt]')"),
		peer_top($path, $unit, '-focus=a.*i', '-ignore=sync|Lock', '-hide=http|java/util', '-show=[mt]'),
		"$name: filter"
	);
}

# Old raw text: the totals are those of its own sample lines.
for my $path (grep { /\.txt$/ } @files)
{
	my $total = 0;
	my ($samples) = slurp_file($path) =~ /^Samples:(.*)^Locations/ms;

	$total += $_ for $samples =~ /(\d+): /g;
	is($node->safe_psql('postgres', 'SELECT pprof_total(pprof_import(' . file_sql($path) . '))'),
		$total, basename($path));
}

for my $kind (qw(cpu heap mutex block goroutine))
{
	my @series = grep { m{/$kind-\d+\.pb\.gz$} } @files;

	@series = example("$kind-*") if !@series;
	my $rows =
		'unnest(ARRAY['
	  . join(', ', map { file_sql($_) . '::pprof' } @series)
	  . ']) WITH ORDINALITY AS t (profile, n)';
	my $merged = PprofTest::write_file('merged.pb.gz', peer('-proto', @series));

	ok(
		without_ids(peer('-raw', export_file($node, "(SELECT sum(profile) FROM $rows)"))) eq
		  without_ids(peer('-raw', $merged)),
		"$kind: merge"
	);
	next if $kind =~ /cpu|goroutine/;
	is(
		$node->safe_psql(
			'postgres', qq{
			SELECT count(*) FILTER (WHERE all_values[1:2] <> '{0,0}'), count(rest) > 0, max(snapshots) > 2
			FROM (SELECT sum(CASE n WHEN 1 THEN profile ELSE delta END) - (array_agg(profile ORDER BY n DESC))[1] AS rest, count(*) AS snapshots
			      FROM (SELECT *, pprof_delta(lag(profile) OVER (ORDER BY n), profile, on_reset => 'error') AS delta FROM $rows) AS d) AS r
			     LEFT JOIN pprof_stacks(rest) ON true}
		),
		'0|t|t',
		"$kind: the first snapshot plus the deltas is the last"
	);
}

done_testing();
