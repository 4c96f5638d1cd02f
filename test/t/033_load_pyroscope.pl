# pgpprof load --from-pyroscope.  With PYROSCOPE set to its program, all but the failures are checked against a real one.
use strict;
use warnings;
use CitusTest qw(has_citus start_citus);
use ClientTest qw(client wait_for start_program stop_program);
use POSIX ();
use PostgreSQL::Test::Utils;
use PprofTest qw(start_node run);
use PyroscopeSource qw(start_model start_real encode_profile);
use Test::More;

my ($node) = has_citus() ? start_citus() : start_node('copy');

local @ENV{qw(PGHOST PGPORT PGDATABASE PGTZ)} = ($node->host, $node->port, 'postgres', 'UTC');
delete local @ENV{ grep { /_proxy$/i } keys %ENV };

# Twenty minutes from 20:50, on a day that is long over even just after midnight.  But a real Pyroscope would not find
# what is pushed more than a day late.
my $origin = (int(time / 86400) - ($ENV{PYROSCOPE} ? 1 : 2)) * 86400 + 75000;
my %shapes = (
	process_cpu => [ 'cpu:nanoseconds', 'samples:count', 'cpu:nanoseconds' ],
	memory => [ 'space:bytes', 'alloc_space:bytes', 'inuse_space:bytes' ],
	goroutine => [ 'goroutine:count', 'goroutine:count' ]);

sub profile
{
	my ($name, $labels, $microseconds, @samples) = @_;
	my ($period, @types) = @{ $shapes{$name} };

	return {
		labels => { __name__ => $name, service_name => 'api', %$labels },
		nanos => ($origin * 1_000_000 + $microseconds) * 1000,
		period => $period,
		types => \@types,
		samples => \@samples
	};
}

sub cpu
{
	my ($stack, $ticks, %labels) = @_;
	return [ $stack, \%labels, $ticks, $ticks * 10_000_000 ];
}

# Pod a sends on the quarter minute, and b, which ends after six minutes, half a millisecond before that.
my @profiles;
for my $round (0 .. 79)
{
	my ($at, $is_fourth) = (15_000_000 * $round, $round % 4 == 1);

	push @profiles, profile('process_cpu', { pod => 'a' }, $at, cpu('main;work', 750), $is_fourth ? cpu('main;serve', 300, path => '/x') : ()),
	  profile('memory', { pod => 'a' }, $at, [ 'main;make', {}, 1500, (200, 0, 400, 200)[ $round % 4 ] ]),
	  profile('goroutine', { pod => 'a' }, $at, [ 'main', {}, 10 ], $is_fourth ? [ 'sweep', { job => 'gc' }, 8 ] : ());
	push @profiles, profile('process_cpu', { pod => 'b' }, $at + 14_999_500, cpu('main;work', 1500)),
	  profile('memory', { pod => 'b' }, $at, [ 'main;make', {}, 0, 60 ])
	  if $round < 24;
}

# Two profiles that only nanoseconds put in different steps, with labels that need quotes.
my %odd = (service_name => 'edge', 'k8s.pod.name' => "a\"b\\c \x{e9}");
push @profiles, profile('process_cpu', \%odd, 299_999_500, cpu('before', 1)), profile('process_cpu', \%odd, 300_000_000, cpu('after', 2));

# This one is outside the twenty minutes.
push @profiles, profile('process_cpu', { service_name => 'wide' }, -600_000_000, map { cpu("f$_", 1) } 1 .. 8300);

my ($calls, $merges) = (0, 0);
my $model = start_model(
	{
		'' => sub { my (undef, undef, $head) = @_; return $head !~ /^X-Scope-OrgID: team\r$/mi && [ 401, 'no org id' ] },
		'/busy' => sub { return $calls++ == 3 && [ 503, 'try again' ] },
		'/hang' => sub { my ($method) = @_; return $method eq 'SelectMergeProfile' && $merges++ >= 12 && [] },
		'/bad' => sub {
			my ($method, $request) = @_;
			return if $method ne 'SelectMergeProfile' || $request->{labelSelector} !~ /pod="b"/;
			return $request->{profileTypeID} =~ /^memory/ ? [ 200, 'no profile' ]
			  : $request->{start} < ($origin + 200) * 1000 ? [ 400, '{"message": "too large"}' ]
			  : [ 200, '' ];
		},
		'/page' => sub { return [ 200, '<html>' ] }
	},
	@profiles);
my $url = $ENV{PYROSCOPE} ? start_real(@profiles) : $model;

sub at
{
	my ($seconds) = @_;
	return POSIX::strftime('%Y-%m-%d %H:%M:%S+00', gmtime $origin + $seconds);
}

sub arguments
{
	my ($from, @more) = @_;
	return ('load', '--from-pyroscope', $from, '-H', 'X-Scope-OrgID: team', '--since', at(0), '--until', at(1200), '--connections', 2, @more);
}

# A slow machine also logs its progress.
sub copy
{
	my (@flags) = @_;
	return client(arguments($flags[0] && $flags[0] =~ /^http/ ? () : $url, @flags)) =~ s/pgpprof: copying: .*\n//gr;
}

sub summary
{
	my (@counts) = @_;
	return sprintf "0 pgpprof: %d profiles copied, %d copied before, %d here from their agents, 0 errors\n", @counts;
}

sub sql
{
	my ($sql) = @_;
	return $node->safe_psql('postgres', $sql =~ s/\@(-?\d+)/"timestamptz '" . at($1) . "'"/ger);
}

sub new_store
{
	my ($sql) = @_;
	return sql('SET client_min_messages = error; DROP SCHEMA IF EXISTS profiles CASCADE; SELECT pprof_create_store(); ' . ($sql // ''));
}

# Seconds of CPU and bytes allocated in the profiles, then what was used: seconds of CPU, and gauges times seconds.
sub amounts
{
	return sql(
		q{
		SELECT pprof_total(pprof_query('process_cpu{service_name="api"}'), 'cpu') / 1000000000,
		       pprof_total(pprof_query('memory'), 'alloc_space'), string_agg(used::text, '|' ORDER BY place)
		FROM unnest('{process_cpu, memory, goroutine}'::text[]) WITH ORDINALITY AS t (type, place),
		     LATERAL (SELECT round(sum(flat * seconds)) FROM pprof_usage(type || '{service_name="api"}', @-75000, @11400)) AS u (used)});
}

my $all = 80 * 3 + 20 * 2 + 24 * 2 + 2;
my $cpu = 80 * 7.5 + 20 * 3 + 24 * 15;
my $amounts = join '|', $cpu, 80 * 1500, $cpu, 200 * 1200 + 60 * 360, (10 + 2) * 1200;

new_store();
is(copy(), summary($all, 0, 0), 'a copy');
is(amounts(), $amounts, 'has every amount once, and gauges as readings');
is( sql(q{SELECT string_agg(round(rate::numeric, 2)::text, ' ') FROM pprof_timeline('process_cpu{pod="a"}', @0, @1200, '5 min')}),
	'0.55 0.55 0.55 0.55', 'a rate is that of the process');
is( sql(q{SELECT string_agg(value::text, ' ') FROM pprof_timeline('memory', @240, @480, '1 min')}),
	'260 260 200 200', 'a gauge ends with its process, and not with its step');
is( sql(q{SELECT labels, sample_types FROM profiles.series JOIN profiles.raw ON series_id = id WHERE labels ? 'path' AND at = @0}),
	'{"pod": "a", "path": "/x", "__name__": "process_cpu", "__copied__": "true", "__tenant__": "team", "service_name": "api"}|{samples,cpu}',
	"a series has its labels, its tenant and all its sample types");
is( sql(q{SELECT name, flat FROM unnest(ARRAY[@0, @300]) AS step,
	          pprof_query_top(U&'process_cpu{"k8s.pod.name"="a\\\\"b\\\\\\\\c \\00e9"}', step, step + '5 min', 'samples')}),
	"before|1\nafter|2", 'a profile at the edge of a step is in that one alone');
is(copy('--since', at(-700), '--until', at(-500)), summary(1, 0, 0), 'a large profile');
is(sql(q{SELECT count(*) FROM pprof_query_top('process_cpu{service_name="wide"}')}), 8300, 'keeps every stack');
is(copy('--step', '1m'), summary(0, $all, 0), 'a repeat stores nothing, whatever its step');

sql(q{SELECT pprof_delete('{pod="a", path!="/x"}', @100, @700)});
like(copy('--step', '10m'), qr/^0 pgpprof: 130 profiles copied/, 'what was deleted is copied again');
is(amounts(), $amounts, 'and no more');

# Holes inside an hour, of which only a day's rollup without its pods is then left.
new_store(q{UPDATE profiles.settings SET raw_retention = '0', hourly_retention = '0', hourly_forget_labels = '{pod}'});
my $maintain = q{SET client_min_messages = error; UPDATE profiles.snapshots SET arrived_at = at; CALL pprof_maintain(); CALL pprof_maintain();};
like(copy('--until', at(130), '--step', '1m'), qr/^0 /, 'a first part');
like(copy('--since', at(200), '--until', at(700), '--step', '2m'), qr/^0 /, 'a second');
sql($maintain);
is(sql(q{SELECT count(*) FROM profiles.snapshots}), 0, 'maintenance has forgotten their snapshots');
like(copy('--step', '1h'), qr/^0 pgpprof: [1-9]\d* profiles copied, [1-9]\d* copied before/, 'the rest');
for my $when ('then', 'and once it is summed too')
{
	my @got = split /\|/, amounts();
	my @wanted = split /\|/, $amounts;

	is("@got[0, 1]", "@wanted[0, 1]", "$when, nothing is doubled or lost");
	cmp_ok(abs($got[$_] / $wanted[$_] - 1), '<', 0.03, "$when, usage $got[$_] is near $wanted[$_]") for 2 .. 4;
	sql($maintain);
}
is(sql(q{SELECT count(*) FROM profiles.series WHERE labels ? 'pod'}), 0, 'the pods are forgotten');
is(copy(), summary(0, $all, 0), 'but not what was copied');

# From 20:55 on, pod a pushes here too, with an outage of five minutes.  It is a writer's copy, into a store with members.
new_store(q{CALL pprof_distribute_store(2); CREATE ROLE writer LOGIN; SELECT pprof_grant('writer', 'write')});
my @pushed = grep { my $minute = ($_->{nanos} / 1e9 - $origin) / 60; $_->{labels}{__name__} eq 'process_cpu' && ($_->{labels}{pod} // '') eq 'a' && $minute % 10 >= 5 } @profiles;
sql(join '', "SET pprof.org_id = 'team';",
	map { sprintf q{SELECT pprof_pyroscope_push('{"__name__": "process_cpu", "service_name": "api", "pod": "a", "zone": "x"}', pprof_to_bytea(pprof_set_duration(pprof_import('\x%s'), '15 s')));}, unpack 'H*', encode_profile($_) } @pushed);
is(copy(qw(-U writer)), summary($all - 50, 0, 50), 'what agents have pushed is left out');
is(amounts(), $amounts, 'and the outage is filled');
sql(q{SELECT pprof_delete('{__copied__="true"}', NULL, NULL); UPDATE profiles.settings SET raw_retention = '0'; CALL pprof_maintain()});
is(copy(qw(-U writer)), summary($all - 50, 0, 50), 'likewise where only rollups are left');

new_store(q{SELECT pprof_grant('writer', 'write'); ALTER TABLE profiles.series ENABLE ROW LEVEL SECURITY;
	        CREATE POLICY own ON profiles.series USING (labels ->> 'pod' = 'b')});
like(copy(qw(-U writer), '{service_name="api"}'), qr/^1 .*"pod": "a".*row-level security.* 48 profiles copied/s,
	'a policy refuses some series, and stops no other');
is(sql(q{SELECT DISTINCT labels ->> 'pod' FROM profiles.copied}), 'b', 'and only the others are noted');

# A task for a step of pod b, whose range is only partly that of one that is stored.
my $probe = sprintf q{SET ROLE writer; SET pprof.org_id = 'team'; SELECT pprof_pyroscope_copy('{"kind": "step", "name": "memory",
	"period": "space:bytes", "series": {"service_name": "api", "pod": "b"}, "labels": {}, "since": %d, "until": %d, "ends": %2$d,
	"columns": [{"id": "memory:inuse_space:bytes:space:bytes", "total": 0}]}')}, $origin * 1000, ($origin + 400) * 1000;
like(($node->psql('postgres', $probe))[2], qr/another copy has just stored a part/, 'two copies do not both store a time');
sql(q{ALTER POLICY own ON profiles.series USING (labels ->> '__tenant__' = 'other')});
like(($node->psql('postgres', $probe))[2], qr/row-level security/, "and no error tells of another role's");

sql(q{ALTER POLICY own ON profiles.series USING (labels ->> '__tenant__' = 'team');
      SELECT pprof_ingest(pprof_from_folded('main 1'), '{"__name__": "process_cpu", "service_name": "edge"}', at)
      FROM unnest(ARRAY[@290, @310]) AS at});
is(copy(qw(-U writer), '{service_name="edge"}'), summary(2, 0, 0), 'what a tenant cannot see leaves no hole in its copy');

new_store(q{UPDATE profiles.settings SET raw_retention = '0', hourly_retention = '0', daily_retention = '0'});
like(copy('--since', at(-10 * 86400)), qr/^0 .*copying only from .* since the store keeps nothing older.* 0 profiles copied/s,
	"what is past the store's retention is left out");
new_store();
like(copy('--since', at(-10 * 86400), '--until', at(-10 * 86400 + 1)), qr/by default hides all that are older\n.*max-query-lookback/,
	"what is past Pyroscope's lookback is not missed in silence");
like(client('load', '--from-pyroscope', $url =~ s{//}{//me:secret@}r, '--since', '1d'),
	qr/\A(?!.*secret)1 .*HTTP status 401.*X-Scope-OrgID.*the copy is stopped/s, 'with no tenant it stops');

# Failures, from the model.
my $program = start_program([ 'pgpprof', arguments("$model/hang") ]);
ok(wait_for(sub { sql('SELECT count(*) > 0 FROM profiles.snapshots') eq 't' }), 'a copy has begun');
isnt(stop_program($program), 0, 'and is interrupted');
ok(wait_for(sub { sql(q{SELECT count(*) FROM pg_stat_activity WHERE application_name = 'pgpprof'}) == 0 }), 'its sessions end');
like(copy("$model/busy", '--step', '2m'), qr/\A0 pgpprof: [1-9]\d* profiles copied, [1-9]\d* copied before/, 'another goes on, and retries');
is(amounts(), $amounts, 'with nothing doubled or lost');

new_store();
my $messages = copy("$model/bad", '{service_name="api"}');
like($messages, qr/process_cpu \{"pod": "b".* at .* 20:50:14Z: SelectMergeProfile gave HTTP status 400: too large/, 'a refusal names its series');
like($messages, qr/"pod": "b".*merge has 0 of 6000 samples that its timeline has/, 'so does an answer that lacks profiles');
like($messages, qr/memory \{"pod": "b".*invalid/, 'and one that is no profile');
like($messages, qr/\A1 .* 280 profiles copied, .* 4 errors.*incomplete/s, 'the other series are copied');
like((run('script', '-qec', join(' ', 'pgpprof', map { "'$_'" } arguments($model)), '/dev/null'))[1],
	qr/copying: 0 profiles \(0%\).* 50 profiles copied/s, 'the next copy has the rest, and a terminal its progress');
like(copy("$model/page"), qr/^1 .*invalid answer from Pyroscope/, 'a page that is not Pyroscope');

like(copy('--step', '7m'), qr/^1 .*divide an hour/, 'a bad step');
like(copy('--until', at(-1)), qr/^1 .*before its "until"/, 'a bad range');
like(copy('{pod='), qr/^1 .*selector/, 'a bad selector');
like(copy('--table', 't'), qr/^2 .*none of the options for files/, 'an option for files');
like(client(qw(load --from-pyroscope), $model, qw(--since 1d -H), 'X-Scope-OrgID: a|b'), qr/^1 .*one tenant/, 'several tenants');
like(client(qw(load --from-pyroscope), $model), qr/^2 .*needs --since/, 'no range');
like(client(qw(load --from-pyroscope pyroscope:4040 --since 1d)), qr/^2 .*takes a URL/, 'no URL');

done_testing();
