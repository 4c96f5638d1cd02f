# An upgraded store is packed while it is written, read, dumped and replicated.
use strict;
use warnings;
use PostgreSQL::Test::Cluster;
use PostgreSQL::Test::Utils;
use Test::More;
use UpdateTest qw(start_update_node create_database fill_store dump_of restore start_psql update);

my $node = start_update_node('packing', 'wal_level = replica', 'max_wal_senders = 4');

sub sql
{
	my ($statements) = @_;
	return $node->safe_psql('old', $statements);
}

# Profile i has a function and a span of its own, and the value i.
fill_store($node, create_database($node, 'old', '1.0'));
sql(
	q{
	CREATE FUNCTION send(i int) RETURNS void LANGUAGE sql AS $$
		SELECT public.pprof_ingest((SELECT public.pprof_agg(ARRAY['main', i::text], i, jsonb_build_object('span_id', 's' || i))),
		                           jsonb_build_object('pod', (i % 2)::text), own.day(-3 + i % 12 / 6.0 + i / 1e5)) $$;
	SELECT send(i) FROM generate_series(1, 40) AS i;
	CALL pprof_maintain();
	SELECT send(i) FROM generate_series(41, 60) AS i}
);
sql('CREATE ROLE auditors; GRANT SELECT ON profiles.snapshots TO auditors');
is(update($node, 'old'), '', 'the update says nothing');
is(sql(q{SELECT has_table_privilege(role, 'profiles.sum_parts', 'SELECT') FROM unnest('{dashboards, auditors}'::name[]) AS role}),
	"t\nf", 'only those who could read samples can read their sums');

# Whether the answers are right, and how many rows are packed in the snapshot that they come from.
sql(
	q{
	CREATE FUNCTION look() RETURNS text STABLE LANGUAGE sql AS $$
		SELECT concat_ws(' ',
			CASE WHEN bool_and(stack[2] = value::text) AND count(*) = max(value) AND count(*) >= 60
			          AND sum(value) = (SELECT sum(value) FROM public.pprof_timeline('samples{span_id!=""}', NULL, NULL, '1 hour', NULL, 'main'))
			          AND sum(value) = (SELECT sum(public.pprof_total(profile)) FROM profiles.profile_list WHERE type = 'samples')
			     THEN 'right' ELSE 'wrong' END,
			(SELECT CASE WHEN NOT EXISTS (TABLE profiles.raw_packed) THEN 'none' WHEN unpacked_rows > 0 THEN 'some' ELSE 'all' END
			 FROM profiles.health))
		FROM public.pprof_stacks(public.pprof_query('samples')) $$}
);
is(sql('SELECT look()'), 'right none', 'the upgrade itself packs nothing');

$node->backup('base');
my $standby = PostgreSQL::Test::Cluster->new('standby');
$standby->init_from_backup($node, 'base', has_streaming => 1);
$standby->start;

# Maintenance stops in the middle of its third batch for as long as the table "gate" has a row.
sql(
	q{
	CREATE TABLE gate AS SELECT;
	CREATE FUNCTION wait_at_gate() RETURNS trigger LANGUAGE plpgsql AS $$
	BEGIN
		WHILE EXISTS (TABLE public.gate) AND (SELECT count(*) FROM profiles.dictionary_parts) > 2 LOOP
			PERFORM pg_sleep(0.01);
		END LOOP;
		RETURN NULL;
	END $$;
	CREATE TRIGGER wait_at_gate AFTER INSERT ON profiles.dictionary_parts EXECUTE FUNCTION wait_at_gate()}
);
my $maintenance = start_psql($node, 'old', 'CALL pprof_maintain()');
$node->poll_query_until('old', q{SELECT count(*) = 1 FROM pg_stat_activity WHERE wait_event = 'PgSleep'})
  or die 'maintenance did not reach the gate';
is(sql('SELECT FROM send(61); SELECT look()'), 'right some', 'in the middle of a batch, ingest and queries go on');
$node->wait_for_catchup($standby);
is($standby->safe_psql('old', 'SELECT look()'), 'right some', 'so do queries on a standby');
my $dump = dump_of($node, 'old');

my $old_snapshot = start_psql($node, 'old', q{BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT 'begun'});
$old_snapshot->{harness}->pump until $old_snapshot->{output} =~ /begun/;
my $looks = sql('DELETE FROM gate;' . join '', map { "SELECT FROM send($_); SELECT look();" } 62 .. 75);
is(scalar(() = $looks =~ /right/g), 14, 'each query beside maintenance counts each profile once');
$maintenance->{harness}->finish;
is($maintenance->{errors}, '', 'maintenance says nothing');

is(sql('CALL pprof_maintain(); SELECT look()'), 'right all', 'in the end all is packed');
$old_snapshot->{input} .= "SELECT look();\n";
$old_snapshot->{harness}->finish;
is($old_snapshot->{output} . $old_snapshot->{errors}, "begun\nright some\n", 'an older snapshot still has its own rows');
$node->wait_for_catchup($standby);
is($standby->safe_psql('old', 'SELECT look()'), 'right all', 'the standby answers from packed rows');

# Four pods send their own number, 30 times in five minutes.  One session of the standby asks before and after a late row.
# A store with row security has no sums.
sql(
	q{
	ALTER TABLE profiles.series DISABLE ROW LEVEL SECURITY;
	CREATE FUNCTION busy(pod int, n int, name text) RETURNS void LANGUAGE sql AS $$
		SELECT public.pprof_ingest(public.pprof_from_folded(name || ' ' || pod), jsonb_build_object('__name__', 'busy', 'pod', pod::text),
		                           own.day(-0.5) + n * interval '9 s') $$;
	SELECT busy(pod, n, 'main') FROM generate_series(1, 4) AS pod, generate_series(0, 29) AS n;
	CALL pprof_maintain()}
);
my $top = q{SELECT string_agg(name || ' ' || flat, ', '), (SELECT count(*) FROM profiles.sum_parts)
            FROM pprof_query_top('busy', own.day(-0.5), own.day(-0.5) + interval '10 min');};
$node->wait_for_catchup($standby);
my $reader = start_psql($standby, 'old', $top);
$reader->{harness}->pump until $reader->{output} =~ /\n/;
sql(q{SELECT busy(2, 30, 'late'); CALL pprof_maintain()});
$node->wait_for_catchup($standby);
$reader->{input} .= "$top\n";
$reader->{harness}->finish;
is($reader->{output}, "main 300|1\nmain 300, late 2|1\n", 'the standby reads sums, and its kept dictionaries grow');

# The view takes a row out of a sum just as its dictionary is tidied, as it is once a rollup has been replaced.
my $of_busy = q{FROM profiles.raw_packed WHERE series_id = (SELECT min(first_series) FROM profiles.sums)};
my $deleter = start_psql($node, 'old',
	"BEGIN; DELETE FROM profiles.raw WHERE snapshot_id = (SELECT min(snapshot_id) $of_busy); SELECT 'deleted'");
$deleter->{harness}->pump until $deleter->{output} =~ /deleted/;
my $tidier = start_psql($node, 'old', "SELECT _pprof.tidy_dictionary('profiles', min(dictionary_id)) $of_busy");
$tidier->{harness}->pump_nb until sql('SELECT count(*) FROM pg_locks WHERE NOT granted');
$deleter->{input} .= "COMMIT;\n";
$_->{harness}->finish for $deleter, $tidier;
is(sql($top), 'main 299, late 2|0', 'a deletion beside maintenance leaves no sum with its row');

restore($node, $dump, 'restored');
is(
	$node->safe_psql(
		'restored', q{
		DELETE FROM gate; SELECT look();
		CALL pprof_maintain(); SELECT look(), pprof_total(pprof_query('samples')), pprof_total(pprof_query('process_cpu'))}
	),
	"right some\nright all|" . (61 * 62 / 2) . '|132',
	'a dump taken meanwhile has every profile, and its packing goes on'
);

my $file = $node->basedir . '/rows';
is(
	sql(
		join('',
			map { "COPY (TABLE profiles.$_) TO '$file' (FORMAT binary); TRUNCATE profiles.$_; COPY profiles.$_ FROM '$file' (FORMAT binary);" }
			  qw(raw_packed rollups_packed dictionary_parts))
		  . 'SELECT look()'
	),
	'right all',
	'packed values survive a binary COPY'
);

done_testing();
