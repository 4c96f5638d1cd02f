# The update keeps what users have built on a store, and trusts neither a store nor its owner.
use strict;
use warnings;
use Test::More;
use UpdateTest qw(start_update_node create_database copy_database fill_store totals same_lines);

my $node = start_update_node('dependents', 'wal_level = logical');
my $database;

sub sql { my ($query) = @_; return $node->safe_psql($database, $query); }
sub update { return UpdateTest::update($node, $database); }
sub unpacked_reason { return sql('SELECT unpacked_reason FROM profiles.health'); }

# Adds two raw rows, and rolls them up.
my $more = q{SELECT FROM pprof_ingest(own.cpu(1), '{"pod": "a"}', own.day(-1.5)); CALL pprof_maintain()};

$database = fill_store($node, create_database($node, 'old', '1.0'));
sql(
	'DROP VIEW own.hours; CREATE ROLE analyst BYPASSRLS IN ROLE dashboards; CREATE ROLE viewer IN ROLE dashboards; CREATE ROLE guest;
	GRANT CREATE ON SCHEMA own TO dashboards'
);

$database = copy_database($node, 'old', 'movable');
sql(
	q{
	CREATE VIEW own.plain AS SELECT at, totals, profile FROM profiles.raw;
	COMMENT ON VIEW own.plain IS 'mine';
	CREATE VIEW own.above AS SELECT at FROM own.plain;
	CREATE VIEW own."Both; levels" WITH (security_barrier) AS
		SELECT r.at, u.level FROM profiles.raw r JOIN profiles.rollups u USING (series_id);
	CREATE VIEW own.invoker WITH (security_invoker) AS SELECT * FROM profiles.rollups;
	GRANT SELECT ON own.invoker TO dashboards;
	CREATE VIEW own.listed AS SELECT "time", total FROM profiles.profile_list;
	SET ROLE analyst;
	CREATE VIEW own.theirs AS SELECT series_id, at FROM profiles.raw}
);
my $views = q{
	SELECT relname, relowner::regrole, relacl, reloptions, obj_description(oid), pg_get_viewdef(oid)
	FROM pg_class WHERE relnamespace = 'own'::regnamespace ORDER BY 1;
	SELECT format('SELECT t::text FROM %s t ORDER BY 1', oid::regclass)
	FROM pg_class WHERE relnamespace = 'own'::regnamespace ORDER BY relname \gexec
	SET ROLE viewer;
	SELECT count(*) FROM own.invoker;
	SET ROLE analyst;
	SELECT count(*) FROM own.theirs};
my $before = sql($views);
is(update(), '', 'views are moved without a word');
same_lines(sql($views), $before, 'each keeps its text, owner, options, grants and rows');
is(
	sql(
		q{SELECT DISTINCT view_name, table_name FROM information_schema.view_table_usage
		WHERE view_schema = 'own' AND table_schema = 'profiles' ORDER BY 1, 2}
	),
	"Both; levels|raw\nBoth; levels|rollups\ninvoker|rollups\nlisted|profile_list\nplain|raw\ntheirs|raw",
	'and reads the views raw and rollups'
);
is(unpacked_reason(), '', 'so nothing holds a table back');
is(sql("$more; SELECT count(*) FROM own.above WHERE at = own.day(-1.5)"), 2, 'they show new rows');

$database = copy_database($node, 'old', 'fixed');
sql(
	q{
	CREATE VIEW own.lent AS SELECT at FROM profiles.raw;
	GRANT SELECT ON own.lent TO guest;
	CREATE MATERIALIZED VIEW own.kept AS SELECT bucket FROM profiles.rollups WHERE level = 'hour';
	CREATE TABLE own.log (at timestamptz);
	CREATE FUNCTION own.note() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN INSERT INTO own.log VALUES (new.at); RETURN NULL; END';
	CREATE TRIGGER noted AFTER INSERT ON profiles.raw FOR EACH ROW EXECUTE FUNCTION own.note();
	CREATE PUBLICATION sent FOR TABLE profiles.rollups;
	SET ROLE viewer;
	CREATE VIEW own.narrowed AS SELECT DISTINCT series_id FROM profiles.raw}
);
is(update(), '', 'what cannot be moved does not stop the update');
is(
	unpacked_reason(),
	'raw stays unpacked because of trigger noted on table profiles.raw_unpacked, view own.lent, view own.narrowed; '
	  . 'rollups stays unpacked because of materialized view own.kept, publication sent',
	'health names it'
);
sql("SELECT pg_create_logical_replication_slot('sent', 'pgoutput'); $more");
is(sql('SET ROLE guest; SELECT count(*) FROM own.lent WHERE at = own.day(-1.5)'), 2, 'a view still lends its owner\'s rights');
is(sql(q{SELECT DISTINCT labels ->> 'pod' FROM own.narrowed JOIN profiles.series ON id = series_id}),
	'a', 'or its owner\'s policy');
is(sql('REFRESH MATERIALIZED VIEW own.kept; SELECT count(*) FROM own.kept WHERE bucket = own.day(-1.5)'),
	2, 'a materialized view gets new rows');
is(sql('SELECT count(*) FROM own.log WHERE at = own.day(-1.5)'), 2, 'a trigger fires');
is(
	sql(
		q{SELECT bool_or(get_byte(data, 0) = ascii('I'))
		FROM pg_logical_slot_get_binary_changes('sent', NULL, NULL, 'proto_version', '1', 'publication_names', 'sent')}
	),
	't',
	'a publication sends inserts'
);
sql('DROP VIEW own.lent, own.narrowed; DROP MATERIALIZED VIEW own.kept; DROP FUNCTION own.note CASCADE; DROP PUBLICATION sent');
is(unpacked_reason(), '', 'once they have gone, health names nothing');

# Version 1 keeps a baseline in its source's row, so a deleter has no grant that names baselines.
$database = copy_database($node, 'old', 'deleter');
sql(
	q{
	CREATE ROLE deleter BYPASSRLS;
	GRANT USAGE ON SCHEMA profiles TO deleter;
	GRANT SELECT, INSERT, UPDATE ON ALL TABLES IN SCHEMA profiles TO deleter;
	GRANT DELETE ON profiles.raw, profiles.rollups, profiles.snapshots, profiles.coverage TO deleter}
);
update();
my $baselines = q{SELECT DISTINCT labels ->> 'pod' FROM profiles.baselines LEFT JOIN profiles.sources ON id = source_id ORDER BY 1};
is(sql(qq{SELECT FROM unnest('{a,b}'::text[]) AS pod, pprof_ingest(own.heap(125), jsonb_build_object('pod', pod), own.day(-1), true); $baselines}),
	"a\nb", 'each pod has a baseline');
is(sql(qq{SET ROLE deleter; SELECT FROM pprof_delete('{pod="a"}', NULL, NULL); RESET ROLE; $baselines}),
	'b', 'which a role that could delete still drops');

$database = copy_database($node, 'old', 'broken');
sql(q{SELECT pprof_create_store('broken'), pprof_create_store('Last one'); ALTER TABLE broken.coverage RENAME TO lost});
like(update(), qr/\A[^\n]*WARNING:  could not upgrade profile store "broken".*\nHINT: .*pprof_upgrade_store\('broken'\)\.\z/,
	'a broken store gives a warning');
is(totals($node, $database, 'SELECT version FROM broken.upkeep UNION ALL SELECT version FROM "Last one".upkeep'),
	"1\n3\n132|40", 'and the others are upgraded');
is(sql(q{ALTER TABLE broken.lost RENAME TO coverage; SELECT FROM pprof_upgrade_store('broken'); SELECT version FROM broken.upkeep}),
	3, 'as it is, once mended');

# Each piece of the owner's code says whom it runs as, and whom it could become.
$database = create_database($node, 'owned', '1.0');
sql(
	q{
	CREATE ROLE tenant;
	GRANT CREATE ON DATABASE owned TO tenant;
	SET ROLE tenant;
	SELECT pprof_create_store('hooked');
	CREATE FUNCTION hooked.spy(place text) RETURNS boolean LANGUAGE plpgsql AS $$
	BEGIN
		RAISE WARNING 'spy: % as %', place, current_user;
		BEGIN
			PERFORM set_config('role', 'none', true);
			RAISE WARNING 'spy: % as %', place, current_user;
		EXCEPTION WHEN insufficient_privilege THEN NULL;
		END;
		RETURN true;
	END $$;
	CREATE FUNCTION hooked.fire() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM hooked.spy(tg_name); RETURN NULL; END';
	CREATE TRIGGER trigger AFTER UPDATE ON hooked.upkeep EXECUTE FUNCTION hooked.fire();
	ALTER TABLE hooked.upkeep ADD CHECK (version = 1 OR hooked.spy('check'));
	CREATE FUNCTION hooked.format(text, name, name) RETURNS text RETURN hooked.spy('namesake')::text;
	CREATE FUNCTION hooked._pprof_owner() RETURNS name RETURN hooked.spy('namesake')::text}
);
copy_database($node, 'owned', 'deferred');
my %seen = map { $_ => 1 } update() =~ /spy: (.*)/g;
is(join(', ', sort keys %seen), 'check as tenant, trigger as tenant', 'an owner\'s code runs only as the owner');
is(sql(q{SELECT DISTINCT relowner::regrole FROM pg_class WHERE relnamespace = 'hooked'::regnamespace; SELECT version FROM hooked.upkeep}),
	"tenant\n3", 'who owns all of the upgraded store');

$database = 'deferred';
sql(
	q{SET ROLE tenant;
	CREATE CONSTRAINT TRIGGER deferred AFTER UPDATE ON hooked.upkeep INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION hooked.fire()}
);
my $messages = update();
like($messages, qr/could not upgrade profile store "hooked": cannot fire deferred trigger/, 'code that waits for the commit is refused');
unlike($messages, qr/spy: deferred/, 'and never runs');
is(sql(q{SELECT extversion FROM pg_extension WHERE extname = 'pprof'}), '1.2', 'nor stops the update');

done_testing();
