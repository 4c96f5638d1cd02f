# The store, seen from several sessions at once, and by pg_dump.
use strict;
use warnings;
use PostgreSQL::Test::Utils;
use PprofTest qw(start_node run);
use Test::More;

my $node = start_node('sessions');

sub sql { my ($query) = @_; return $node->safe_psql('postgres', $query); }

# Runs a transaction of two statements, and another session's work between them.
sub interleaved
{
	my ($first, $meanwhile, $second) = @_;
	local @ENV{qw(PGHOST PGPORT PGDATABASE)} = ($node->host, $node->port, 'postgres');
	my (undef, $output, $errors) = run(qw(psql -XqAt -v VERBOSITY=sqlstate),
		\"BEGIN ISOLATION LEVEL REPEATABLE READ;\n$first\n\\! psql -Xq -o /dev/null -c '$meanwhile'\n$second;\nCOMMIT");

	return "$output$errors" =~ s/\s+$//r;
}

sub after_snapshot { my @work = @_; return interleaved('SELECT \gset', @work); }

my $two_tenants = q{
	SELECT pprof_ingest(pprof_from_folded('a 1'), jsonb_build_object('tenant', tenant), now() - age)
	FROM unnest('{t1,t2}'::text[]) AS tenant, (VALUES (interval 'AGE')) AS t (age)};

like(($node->psql('postgres', 'SELECT pprof_create_store()'))[2],
	qr/BYPASSRLS/, 'making a store says what a backup role needs');

sql($two_tenants =~ s/AGE/3 days/r);
is(after_snapshot('CALL pprof_maintain()', q{SELECT pprof_total(pprof_query('samples'))}),
	2, 'a query finds the rows that have left the default partition since its snapshot');
is(sql('SELECT count(*) FROM profiles.raw_default'), 0, 'and they have left it');

my $delete = q{SELECT pprof_delete('{tenant="t1"}', NULL, NULL)};
sql($two_tenants =~ s/AGE/4 days/r);
is(after_snapshot('CALL pprof_maintain()', $delete), 'ERROR:  40001', 'a delete that would miss a rollup fails');
is(after_snapshot('',                      $delete), 2,               'and works when it is tried again');
is(
	sql(
		q{SELECT string_agg(DISTINCT labels ->> 'tenant', ' ') FROM profiles.series
		  WHERE id IN (SELECT series_id FROM profiles.raw UNION SELECT series_id FROM profiles.rollups)}),
	't2',
	'at every level'
);

my $ingest = q{SELECT pprof_ingest(pprof_from_folded($$a 1$$), $${"tenant": "t2"}$$)};
sql($ingest);
is(after_snapshot($ingest, $ingest), 1, 'two ingests into one series do not conflict');

my @dump = ('pg_dump', '-U', 'backup', $node->connstr('postgres'));
sql('CREATE ROLE backup LOGIN IN ROLE pg_read_all_data');
like((run(@dump))[2], qr/row-level security/, 'pg_read_all_data alone cannot dump a store');
sql('ALTER ROLE backup BYPASSRLS');
my $dumped = (run(@dump))[1];
like($dumped, qr/^COPY profiles\.rollups_packed .*\n2\t/m, 'with BYPASSRLS it can');
like($dumped, qr/^COPY profiles\.dictionary_parts .*\n\d+\t/m, 'with the dictionaries');

sql(
	q{CREATE ROLE limited;
	GRANT USAGE ON SCHEMA profiles TO limited;
	GRANT SELECT, INSERT, UPDATE ON ALL TABLES IN SCHEMA profiles TO limited;
	ALTER TABLE profiles.series ENABLE ROW LEVEL SECURITY;
	CREATE POLICY one_tenant ON profiles.series USING (labels ->> 'tenant' = 't2')}
);
for my $table (qw(raw_packed rollups_packed))
{
	like(($node->psql('postgres', "SET ROLE limited; $_"))[2],
		qr/violates row-level security/, "a role under a policy cannot: $_")
	  for "INSERT INTO profiles.$table TABLE profiles.$table", "UPDATE profiles.$table SET dictionary_id = 0";
}

# VACUUM takes this lock, and can hold it for long.
sql(q{SET client_min_messages = error; DROP SCHEMA profiles CASCADE; SELECT pprof_create_store()});
sql($two_tenants =~ s/AGE/5 days/r);
sql(q{CALL pprof_maintain(); UPDATE profiles.settings SET raw_retention = '4 days'});
sql($two_tenants =~ s/AGE/2 days/r);
my ($expired, $late, $today) = map { sql("SELECT to_char(now() AT TIME ZONE 'UTC' - interval '$_ days', 'YYYYMMDD')") } 5, 2, 0;
my $past_days = "SELECT to_regclass('profiles.packed_$expired'), to_regclass('profiles.packed_$late')";
is(sql($past_days), "profiles.packed_$expired|", 'one day is due to be dropped, and one to be added');
interleaved("LOCK profiles.raw_$today, profiles.packed_$today IN SHARE UPDATE EXCLUSIVE MODE;", 'CALL pprof_maintain()', '');
is(sql($past_days), "|profiles.packed_$late", 'a vacuum of another day holds up neither');

# Part of an hour is read from raw rows, and the whole of it from its rollup.
my $day = sql(q{SELECT date_trunc('day', now() - interval '3 days', 'UTC')});
my ($part, $whole) = map { "SELECT pprof_total(pprof_query('samples', '$day', timestamptz '$day' + '$_'))" } '45 min', '1 hour';
sql("SELECT pprof_ingest(pprof_from_folded('a 7'), '{}', timestamptz '$day' + '30 min'); CALL pprof_maintain()");
sql(q{UPDATE profiles.settings SET raw_retention = '2 days'});
is(after_snapshot('CALL pprof_maintain()', "$whole; $part"),
	"7\nERROR:  40001", 'a query fails only if it needs a day that was dropped since its snapshot');
is(sql("SET client_min_messages = error; $part"), 7, 'and works when it is tried again');

# A reader under a policy learns a series' types from its rows, and the late one has no rollup yet.
my ($early, $unrolled) = map {
	qq{SELECT pprof_ingest(pprof_from_folded('a 1'), '{"service_name": "$_"}', now() - interval '48 hours')}
} qw(early late);
sql(
	q{SELECT pprof_grant('limited', 'read');
	ALTER TABLE profiles.series ENABLE ROW LEVEL SECURITY;
	CREATE POLICY named ON profiles.series USING (labels ? 'service_name')}
);
sql("$early; CALL pprof_maintain()");
sql(q{SELECT _pprof.add_partition('profiles', 'raw', date_trunc('day', now() - interval '48 hours', 'UTC'))});
sql("$unrolled; UPDATE profiles.settings SET raw_retention = '1 day'");
my $now_ms   = 1000 * time;
my $services = qq{SET ROLE limited;
	SELECT pprof_pyroscope_query('LabelValues', '{"name": "service_name", "start": 1, "end": $now_ms}') -> 'names'};
is(after_snapshot('CALL pprof_maintain()', $services), 'ERROR:  40001', 'a listing fails if it would miss a service');
is(sql($services), '["early", "late"]', 'and has it when it is tried again');

done_testing();
