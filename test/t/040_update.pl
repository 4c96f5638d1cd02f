# A fresh install, an updated 1.0 and a restored dump of 1.0 are the same, and each can be dumped.
use strict;
use warnings;
use Test::More;
use UpdateTest qw(start_update_node create_database fill_store dump_of restore catalog layout rows totals same_lines);

my $node = start_update_node('update');

fill_store($node, create_database($node, 'updated', '1.0'));
is(totals($node, 'updated'), '132|40', 'the library runs under the catalog of 1.0');
is(
	$node->safe_psql(
		'updated', q{
		SELECT count(fmgr_c_validator(p.oid)) > 80 FROM pg_proc p WHERE probin = '$libdir/pprof'}
	),
	't',
	'and has every function that this names'
);

restore($node, dump_of($node, 'updated'), 'restored');
$node->safe_psql('restored', 'SELECT pprof_upgrade_store()');
is(join('|', $node->psql('updated', 'ALTER EXTENSION pprof UPDATE')), '0||', 'the update says nothing');
fill_store($node, create_database($node, 'fresh', '1.1'));

my ($catalog, $layout) = (catalog($node, 'fresh'), layout($node, 'fresh'));
for my $database (qw(updated restored))
{
	same_lines(catalog($node, $database), $catalog, "$database: the catalog is that of a fresh install");
	same_lines(layout($node, $database), $layout, "$database: so is the store");
}

for my $database (qw(fresh updated restored))
{
	is(
		$node->safe_psql(
			$database, q{
			SELECT identity FROM pg_depend, pg_identify_object(classid, objid, 0)
			WHERE deptype = 'e' AND identity ~ '\mprofiles\M'}
		),
		'',
		"$database: nothing of the store belongs to the extension"
	);

	my $copy = restore($node, dump_of($node, $database), "${database}_again");
	same_lines(layout($node, $copy), $layout, "$database: a further dump has the layout");
	same_lines(rows($node, $copy), rows($node, $database), "$database: and all the rows");
	is(totals($node, $copy, q{SELECT FROM pprof_ingest(own.cpu(1), '{"pod": "c"}'); CALL pprof_maintain()}),
		'134|40', "$database: and goes on working");
}

done_testing();
