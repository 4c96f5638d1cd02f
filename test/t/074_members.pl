# A store in use gets members on one plain server, which are maintained side by side, dumped and restored.
use strict;
use warnings;
use DistributionTest qw(distribute_in_use copy_store answers_of);
use PprofTest qw(run start_node);
use Session;
use Test::More;

my ($node, $copy) = map { start_node($_) } qw(members copy);
my $traffic = distribute_in_use($node);

copy_store($node, $copy);
is(answers_of($copy), answers_of($node), 'a copy gives the same answers');
is($traffic->audit($node, $copy), '', 'and takes further ingests');
like((run(qw(psql -Xc), 'SELECT count(*) FROM profiles.raw_packed', $copy->connstr('postgres')))[2],
	qr/does not have the rows of its store's members/, 'a new session of it gets no part of a table for the whole');
is((run(qw(pg_dump --inserts -t profiles.snapshots -d), $copy->connstr('postgres')))[2], '', 'but pg_dump may select it');

# Members 1 and 2 get something to roll up, and neither can write it until the other does too.
$node->safe_psql('postgres', <<'END');
CREATE FUNCTION meet() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    PERFORM pg_advisory_lock_shared(1);
    WHILE (SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND objid = 1) < 2 LOOP
        PERFORM pg_sleep(0.01);
    END LOOP;
    RAISE NOTICE 'met';
    RETURN NULL;
END $$;
CREATE TRIGGER meet AFTER INSERT ON profiles_member_1.rollups_unpacked EXECUTE FUNCTION meet();
CREATE TRIGGER meet AFTER INSERT ON profiles_member_2.rollups_unpacked EXECUTE FUNCTION meet();
SELECT pprof_ingest(pprof_from_folded('a 1'), jsonb_build_object('service_name', name), now() - interval '1 day')
FROM unnest('{cron, web}'::text[]) AS name;
END
my @sessions = map { Session->new($node) } 1, 2;
$sessions[ $_ - 1 ]->send_sql("CALL pprof_maintain('profiles', $_)") for 1, 2;
like($_->answer, qr/\ANOTICE:  00000: met\n/, 'a member is maintained while another is') for @sessions;

# As under a statement_timeout, each run is cut short: here, at the first member that it comes to.
is($sessions[0]->ask(<<'END'), '', 'the members are overdue');
SET client_min_messages = warning;
DO $$ BEGIN PERFORM pprof_create_store('hasty'); END $$;
CALL pprof_maintain('hasty');
CALL pprof_distribute_store(2, 'hasty');
CREATE FUNCTION cut() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE query_canceled USING MESSAGE = TG_TABLE_SCHEMA; END $$;
CREATE TRIGGER cut BEFORE UPDATE ON hasty_member_1.upkeep EXECUTE FUNCTION cut();
CREATE TRIGGER cut BEFORE UPDATE ON hasty_member_2.upkeep EXECUTE FUNCTION cut();
DO $$ BEGIN ASSERT _pprof.maintenance_is_overdue('hasty'); END $$
END
like($sessions[0]->ask(q{CALL pprof_maintain('hasty')}), qr/\AERROR:  57014: hasty_member_$_/, "member $_ gets its turn") for 1, 2, 1;
is($sessions[0]->ask(q{SELECT maintained_at > turn_at FROM hasty.upkeep, hasty.members WHERE number = 2}), 't', 'as does the store');

# A failure on the way to a member, as Citus has them, is not the profile's fault.  Nor is a worker's wraparound.
my $otlp = <<'END';
SELECT stored, rejected FROM pprof_otlp_push('{"resourceProfiles": [{
    "resource": {"attributes": [{"key": "service.name", "value": {"stringValue": "cron"}}]},
    "scopeProfiles": [{"profiles": [{"sampleType": {"typeStrindex": 1, "unitStrindex": 2}, "samples": [{"values": [1]}]}]}]}],
  "dictionary": {"stringTable": ["", "events", "count"], "stackTable": [{}]}}')
END
$node->safe_psql('postgres',
	q{CREATE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE USING ERRCODE = TG_ARGV[0]; END $$});
for my $code (qw(22023 54000))
{
	my $failing = "BEGIN; CREATE TRIGGER fail BEFORE %s ON profiles_member_1.%s EXECUTE FUNCTION fail('$code'); $otlp; ROLLBACK";

	like($sessions[0]->ask(sprintf $failing, qw(DELETE members)), qr/\AERROR:  08006/, "$code on the way to a member is to be retried");
	is($sessions[0]->ask(sprintf $failing, qw(INSERT snapshots)), '0|1', "$code on a member is a refusal");
}
like(Session->new($node)->ask(<<"END"), qr/\AERROR:  40001: wraparound/, 'unless it has no transaction ids left');
BEGIN;
ALTER FUNCTION pg_current_xact_id RENAME TO real_xact_id;
CREATE FUNCTION pg_catalog.pg_current_xact_id() RETURNS void LANGUAGE plpgsql
AS 'BEGIN IF _pprof.is_visiting() THEN RAISE program_limit_exceeded USING MESSAGE = ''wraparound''; END IF; END';
$otlp; ROLLBACK
END

done_testing();
