# A fresh install, each release after its update, and a restored dump of each are the same, and lose nothing.
use strict;
use warnings;
use PprofTest qw(load_examples);
use Test::More;
use UpdateTest qw(start_update_node create_database copy_database fill_store dump_of restore catalog layout rows totals
  same_lines update);

my $node = start_update_node('update');

# Real profiles too, some of them late.  The last heap snapshot is kept back.
my $ingest_real = q{
	SELECT sum(pprof_ingest(profile, jsonb_build_object('__name__', 'real_' || kind), own.day(-3 + id / 100.0), true))
	FROM (SELECT * FROM captures WHERE kind = 'heap' OR id <= 4 ORDER BY id) AS c};
my $last_heap = q{(SELECT max(id) FROM captures WHERE kind = 'heap')};

sub filled
{
	my ($name, $version) = @_;

	load_examples($node, fill_store($node, create_database($node, $name, $version)));
	$node->safe_psql($name, "$ingest_real WHERE id <> $last_heap AND id > 2; CALL pprof_maintain(); $ingest_real WHERE id <= 2");
	return $name;
}

# What every release can say, for the owner and under the policy.
my $figures = q{
	PREPARE answers AS
	SELECT selector, since,
	       (SELECT md5(string_agg((stack, value)::text, '' ORDER BY stack))
	        FROM pprof_stacks(pprof_query(selector, own.day(since), own.day(until)), type) WHERE value <> 0),
	       ARRAY(SELECT ("time", labels, value, profiles)
	             FROM pprof_timeline(selector, own.day(since), own.day(until), '1 day', type, group_by => '{pod}') WHERE profiles > 0)
	FROM (VALUES ('process_cpu', 'cpu'), ('process_cpu{tenant="x"}', 'cpu'), ('process_cpu{k="g", pod="a"}', 'cpu'),
	             ('memory', 'alloc_space'), ('real_cpu', 'cpu'), ('real_heap', 'alloc_objects')) AS s (selector, type),
	     (VALUES (NULL, NULL), (-30, -29), (-10, -9.75), (-2.99, -1.97)) AS r (since, until)
	ORDER BY 1, 2;
	EXECUTE answers;
	SELECT day, pprof_total(pprof_query('goroutines', own.day(day), own.day(day + 1))) FROM unnest('{-30,-10}'::int[]) AS day;
	TABLE own.answers;
	SET ROLE dashboards;
	EXECUTE answers};
my $stored = q{
	SELECT series_id, at, totals, pprof_digest(profile) FROM profiles.raw ORDER BY 1, 2, 3;
	SELECT series_id, level, bucket, totals, pprof_digest(profile) FROM profiles.rollups ORDER BY 1, 2, 3;
	SELECT id, source_id, labels FROM profiles.series ORDER BY 1;
	SELECT split_labels, raw_retention, hourly_retention FROM profiles.settings;
	SELECT * FROM own.hours ORDER BY 1, 2};

filled('fresh', '1.2');
my ($catalog, $layout) = (catalog($node, 'fresh'), layout($node, 'fresh'));

# The next release's update will make today's definitions over themselves.  It will lack what 1.1's makes once.
copy_database($node, 'fresh', 'twice');
$node->safe_psql('twice', q{SET client_min_messages = warning; SELECT pprof_create_store('many'); CALL pprof_distribute_store(1, 'many')});
$node->safe_psql('twice', "SET client_min_messages = warning; ALTER EXTENSION pprof DROP $_; DROP $_ CASCADE")
  for 'SERVER pprof_members', 'FOREIGN DATA WRAPPER pprof_members', 'FUNCTION _pprof.series_wrapper';
$node->safe_psql('twice', q{UPDATE pg_extension SET extversion = '1.1' WHERE extname = 'pprof'});
is(update($node, 'twice'), '', 'every definition can be made again');
same_lines(catalog($node, 'twice'), $catalog, 'and is then the same');

sub goes_on
{
	my ($database) = @_;

	is( $node->safe_psql(
			$database, qq{$ingest_real WHERE id <> $last_heap;
			SELECT pprof_ingest(own.cpu(4), '{"pod": "b"}', own.day(-2 + 4 / 50.0)), pprof_ingest(own.cpu(8), '{"pod": "a"}', own.day(-9.5)),
			       pprof_ingest(own.heap(120), '{"pod": "a"}', own.day(-2 + 2 / 100.0), true)}),
		"0\n0|0|0",
		"$database: repeats are still known");
	is(totals($node, $database, q{SELECT FROM pprof_ingest(own.heap(125), '{"pod": "a"}', own.day(-1), true)}),
		'132|45', "$database: ingest goes on from a baseline");
	is( $node->safe_psql(
			$database, qq{$ingest_real WHERE id = $last_heap;
			SELECT pprof_total(pprof_query('real_heap'), 'alloc_space') - (max(t) - min(t))
			FROM captures, pprof_total(profile, 'alloc_space') AS t WHERE kind = 'heap'}),
		"1\n0",
		"$database: also from a real one");
	is(totals($node, $database, q{SET ROLE collectors; SELECT FROM pprof_ingest(own.cpu(1), '{"pod": "a", "new": "1"}')}),
		'92|25', "$database: a collector still writes, and sees what its policy shows");
	is($node->safe_psql($database, 'CALL pprof_maintain(); SELECT restarts, last_problem, unpacked_reason FROM profiles.health'),
		'0||', "$database: and the store is healthy");
	return;
}

# The last has the rows of 1.0 in a store of version 2.
for my $releases ([qw(1.0)], [qw(1.1)], [qw(1.0 1.1)])
{
	my $old = filled(join('_', 'from', @$releases) =~ tr/./_/r, $releases->[0]);

	$node->safe_psql($old, "ALTER EXTENSION pprof UPDATE TO '$releases->[1]'") if @$releases > 1;
	$node->safe_psql($old, 'CALL pprof_maintain()') if @$releases > 1;
	like($node->safe_psql($old, q{SELECT FROM pprof_from_folded('a 1'); SELECT pg_read_file('/proc/self/maps')}),
		qr/pprof-\Q$releases->[-1]\E\.so/, "$old: has its release's library");
	isnt($node->safe_psql($old, 'SELECT count(*) FROM profiles.raw_packed'), 0, "$old: and packed rows") if $releases->[-1] ne '1.0';

	my ($old_figures, $old_rows) = map { $node->safe_psql($old, $_) } $figures, $stored;
	like($old_figures, qr/^-30\|25\n-10\|25\n132\|/m, "$old: has the figures that fill.sql gives it");
	my $restored = restore($node, dump_of($node, $old), "${old}_restored");
	$node->safe_psql($restored, 'SELECT pprof_upgrade_store()');
	is(update($node, $old), '', "$old: the update says nothing");

	for my $database ($old, $restored)
	{
		same_lines(catalog($node, $database), $catalog, "$database: the catalog is that of a fresh install");
		same_lines(layout($node, $database), $layout, "$database: so is the store");
		same_lines($node->safe_psql($database, $stored), $old_rows, "$database: every stored profile is the same");
		same_lines($node->safe_psql($database, $figures), $old_figures, "$database: and every figure");
		is( $node->safe_psql(
				$database, q{
				SELECT identity FROM pg_depend, pg_identify_object(classid, objid, 0) WHERE deptype = 'e' AND identity ~ '\mprofiles\M';
				SELECT id FROM profiles.sources WHERE labels_key <> _pprof.source_key(labels, kind, all_types);
				SELECT bucket FROM profiles.coverage WHERE runs IS NULL OR span IS NULL}),
			'',
			"$database: nothing of the store is the extension's, or in an old form");
		goes_on($database);
	}

	my $copy = restore($node, dump_of($node, $old), "${old}_again");
	same_lines(layout($node, $copy) . rows($node, $copy), $layout . rows($node, $old), "$old: a further dump has the layout and the rows");
}

done_testing();
