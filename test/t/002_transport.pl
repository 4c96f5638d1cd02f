# Values through compression, dumps, COPY and logical replication.
use strict;
use warnings;
use PostgreSQL::Test::Utils;
use PprofTest qw(start_node literal file_sql write_file example load_examples run);
use Test::More;
use IO::Compress::Gzip qw(gzip);
use IO::Uncompress::Gunzip qw(gunzip);

my $node = start_node('origin', 'wal_level = logical', 'max_wal_senders = 4');
load_examples($node, 'postgres');

sub gzipped
{
	my ($plain) = @_;
	gzip(\$plain, \my $bytes) or die 'gzip';
	return $bytes;
}

sub zstd { my ($plain) = @_; return (run('zstd', '-c', \$plain))[1]; }

my $original = example('heap-000');
gunzip($original, \my $plain) or die 'gunzip';
my %forms = (
	'plain' => $plain,
	'gzip inside gzip' => gzipped(gzipped($plain)),
	'two gzip members' => gzipped(substr $plain, 0, 1000) . gzipped(substr $plain, 1000),
	'zstd' => zstd($plain),
	'two zstd frames' => zstd(substr $plain, 0, 1000) . zstd(substr $plain, 1000)
);
for my $form (sort keys %forms)
{
	is(
		$node->safe_psql(
			'postgres',
			'SELECT ' . file_sql(write_file('form', $forms{$form})) . '::pprof = ' . file_sql($original)
		),
		't', $form
	);
}
for my $case (
	[ slurp_file($original) x 2, 'two files joined' ],
	[ substr($forms{zstd}, 0, 500), 'zstd data in profile: it is cut short' ],
	[ slurp_file($original) . 'trailing', 'invalid gzip data' ]
  )
{
	like(($node->psql('postgres', 'SELECT ' . file_sql(write_file('bad', $case->[0])) . '::pprof'))[2],
		qr/$case->[1]/, $case->[1]);
}

my $digests = 'SELECT string_agg(pprof_digest(profile)::text, $$ $$ ORDER BY id) FROM ';
my $expected = $node->safe_psql('postgres', "$digests captures");
my $count = @{ [ example('*') ] };
like($expected, qr/\A(?:\\x[0-9a-f]+ ?){$count}\z/, 'each example has a digest');
for my $format (qw(text csv binary))
{
	my $path = literal(write_file('copy', ''));
	is(
		$node->safe_psql(
			'postgres', qq{
			COPY captures TO $path (FORMAT $format);
			CREATE TEMP TABLE copied (LIKE captures);
			COPY copied FROM $path (FORMAT $format);
			$digests copied}
		),
		$expected,
		"COPY as $format"
	);
}

$node->safe_psql(
	'postgres', q{
	CREATE UNIQUE INDEX ON captures (pprof_digest(profile));
	SELECT pprof_create_store();
	SELECT pprof_ingest(profile, jsonb_build_object('__name__', kind), '2020-01-01'::timestamptz + id * interval '7 hours', true)
	FROM captures WHERE id <> 16 ORDER BY id;
	UPDATE profiles.settings SET max_series = 77;
	CALL pprof_maintain();
	SELECT pprof_ingest(profile, '{"__name__": "cpu"}', now()) FROM captures WHERE id = 1}
);
my $store =
  q{SELECT pprof_total(pprof_query('cpu')), pprof_digest(pprof_query('heap')), max_series FROM profiles.settings};
my $next =
  q{SELECT pprof_ingest(profile, jsonb_build_object('__name__', kind), '2021-01-01Z', true) FROM captures WHERE id = 16;
	CALL pprof_maintain(); SELECT pprof_digest(pprof_query('heap'))};
my $dump = write_file('dump', '');
$node->command_ok([ 'pg_dump', '-Fc', '-f', $dump, 'postgres' ], 'pg_dump');
$node->safe_psql('postgres', 'CREATE DATABASE restored');
$node->command_ok([ 'pg_restore', '--exit-on-error', '-d', 'restored', $dump ], 'pg_restore');
is($node->safe_psql('restored', "$digests captures"), $expected, 'a table is restored');
my $answers = $node->safe_psql('postgres', $store);
like($answers, qr/\A[1-9]\d*\|\\x[0-9a-f]+\|77\z/, 'the store answers');
is($node->safe_psql('restored', $store), $answers, 'a store is restored');
my $after = $node->safe_psql('restored', $next);
like($after, qr/\A1\n\\x[0-9a-f]+\z/, 'ingest goes on');
is($after, $node->safe_psql('postgres', $next), 'from the same baseline');

my $replica = start_node('replica');
$node->safe_psql('postgres', 'CREATE PUBLICATION everything FOR TABLE captures');
for my $binary (qw(false true))
{
	$replica->safe_psql(
		'postgres', qq{
		CREATE TABLE captures (id int PRIMARY KEY, kind text, taken_at timestamptz, profile pprof);
		CREATE SUBSCRIPTION follow CONNECTION }
		  . literal($node->connstr('postgres'))
		  . " PUBLICATION everything WITH (binary = $binary)"
	);
	$replica->wait_for_subscription_sync($node, 'follow');
	$node->safe_psql('postgres', 'UPDATE captures SET profile = profile * 2 WHERE id < 3');
	$node->wait_for_catchup('follow');
	is(
		$replica->safe_psql('postgres', "$digests captures"),
		$node->safe_psql('postgres', "$digests captures"),
		"logical replication with binary = $binary"
	);
	$replica->safe_psql('postgres', 'DROP SUBSCRIPTION follow; DROP TABLE captures');
}

done_testing();
