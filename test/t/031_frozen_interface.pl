# What the releases have promised to programs: SQL, flags and routes.
use strict;
use warnings;
use ClientTest qw(client);
use JSON::PP qw(encode_json);
use MIME::Base64 qw(encode_base64);
use PostgreSQL::Test::Utils;
use PprofTest qw(start_node);
use Protobuf qw(number);
use ServerTest qw(start_server);
use Test::More;

my $node = start_node('frozen_interface');
local @ENV{qw(PGHOST PGPORT PGDATABASE)} = ($node->host, $node->port, 'postgres');

sub sql { my ($query) = @_; return $node->safe_psql('postgres', $query); }

sub frozen
{
	my ($pattern) = @_;
	my @lines = map { split /\n/, slurp_file($_) } glob "test/frozen/$pattern" or die "nothing is frozen in $pattern";
	return @lines;
}

# The frozen lines that the queries no longer give.
sub missing
{
	my ($pattern, @queries) = @_;
	my %present = map { s/ +$//r => 1 } map { split /\n/, sql(slurp_file("test/frozen/$_")) } @queries;
	return [ grep { !$present{$_} } frozen($pattern) ];
}

sql('SELECT pprof_create_store()');
is_deeply(missing('interface-*.txt', 'interface.sql', 'tables.sql', 'tables-1.2.sql'), [], 'nothing in the interface has gone or changed');
is_deeply(missing('attributes-*.txt', 'attributes.sql'), [], 'nor has any function\'s volatility, strictness or parallel safety');

# Flags are checked before anything runs.  Having read them all, diff stops at two that clash, and the others at the last,
# which is diff's alone.
my %flags;
for (frozen('commands-*.txt'))
{
	my ($command, @words) = split;
	push @{ $flags{$command} }, map { s/^VALUE$/a=b/r } @words;
}
for my $command (sort keys %flags)
{
	like(
		client($command, @{ $flags{$command} }, qw(--base-work x)),
		$command eq 'diff' ? qr/^2 .*cannot be used together/ : qr/^2 .*has no option --base-work/,
		"$command has its flags");
}

my $server = start_server();
my $from = time - 60;
my $cpu = 'process_cpu:cpu:nanoseconds:cpu:nanoseconds';
my $span = '00000000000000ab';
my %range = (start => 1000 * ($from - 60), end => 1000 * ($from + 60));
my %pushed = (profileTypeID => $cpu, labelSelector => '{service_name="pushed"}', %range);

sub get
{
	my (%parameters) = @_;
	my $query = join '&', map { "$_=" . $parameters{$_} =~ s/(\W)/sprintf '%%%02X', ord $1/ger } sort keys %parameters;
	return sub { $server->ask($_[0] . ($query && "?$query")) };
}

sub post
{
	my ($request) = @_;
	return sub { $server->ask($_[0], encode_json($request), 'Content-Type' => 'application/json') };
}

# A push answers nothing, so what it stored follows its answer.
sub stores
{
	my ($service, $send) = @_;
	return sub { $send->(@_) . sql(qq{SELECT rtrim(pprof_to_folded(pprof_query('process_cpu{service_name="$service"}'), 'cpu'), E'\\n')}) };
}

sub ingest
{
	my ($service) = @_;
	return stores($service, sub { $server->ask("$_[0]?name=$service&from=$from&until=" . ($from + 10), 'main;work 3') });
}

my $file = sql(
	qq{SELECT encode(pprof_to_bytea(pprof_from_raw(E'PeriodType: cpu nanoseconds\\nSamples:\\ncpu/nanoseconds\\n7: 2 1\\n span_id:[$span]\\n'
	       'Locations\\n1: 0x1 main m.c:1 s=0\\n2: 0x2 work w.c:1 s=0\\nMappings\\n'), false), 'hex')});
my %series = (
	labels => [ { name => '__name__', value => 'process_cpu' }, { name => 'service_name', value => 'pushed' } ],
	samples => [ { rawProfile => encode_base64(pack('H*', $file) . number(9, $from * 1_000_000_000), '') } ]);
my %otlp_profile = (
	timeUnixNano => "${from}000000000",
	sampleType => { typeStrindex => 1, unitStrindex => 2 },
	samples => [ { stackIndex => 1, values => [5] } ]);
my %otlp = (
	resourceProfiles => [
		{
			resource => { attributes => [ { key => 'service.name', value => { stringValue => 'otlp' } } ] },
			scopeProfiles => [ { profiles => [ \%otlp_profile ] } ]
		} ],
	dictionary => {
		stringTable => [ '', qw(cpu nanoseconds main) ],
		functionTable => [ {}, { nameStrindex => 3 } ],
		locationTable => [ {}, { lines => [ { functionIndex => 1 } ] } ],
		stackTable => [ {}, { locationIndices => [1] } ]
	});
my %render = (query => $cpu . $pushed{labelSelector}, from => $range{start}, until => $range{end});
my %sides = map { ('left' . ucfirst, $render{$_}, 'right' . ucfirst, $render{$_}) } keys %render;
my $querier = 'POST /querier.v1.QuerierService';

# Each route's request, and what must follow the status 200.  The queries read what Push stored.
my @routes = (
	[ 'POST /ingest', ingest('short'), qr/\Amain;work 30000000\z/ ],
	[ 'POST /pyroscope/ingest', ingest('long'), qr/\Amain;work 30000000\z/ ],
	[ 'POST /push.v1.PusherService/Push', stores('pushed', post({ series => [ \%series ] })), qr/\A\{\}main;work 7\z/ ],
	[ 'POST /v1development/profiles', stores('otlp', post(\%otlp)), qr/\A\{\}main 5\z/ ],
	[ 'POST /settings.v1.SettingsService/Get', post({}), qr/\A\{\}\z/ ],
	[ 'POST /capabilities.v1.FeatureFlagsService/GetFeatureFlags', post({}), qr/\A\{\}\z/ ],
	[ 'GET /', get(), qr/\A<!doctype html>/i ],
	[ 'GET /ready', get(), qr/\Aready\n\z/ ],
	[ 'GET /metrics', get(), qr/^pgpprof_\w+ \d+$/m ],
	[ 'GET /pyroscope/render', get(%render), qr/"numTicks": ?7\b/, qr/"work"/ ],
	[ 'GET /pyroscope/render-diff', get(%sides), qr/"leftTicks": ?7\b/, qr/"rightTicks": ?7\b/ ],
	[ 'GET /pyroscope/label-values', get(label => 'service_name', from => $range{start}, until => $range{end}), qr/"pushed"/ ],
	[ "$querier/SelectHeatmap", post({ %pushed, step => 15, queryType => 1 }), qr/"slots".*"counts"/ ],
	[ "$querier/AnalyzeQuery", post({ query => $render{query}, %range }), qr/\A\{\}\z/ ],
	[ "$querier/GetProfileStats", post({}), qr/"dataIngested": ?true/ ],
	[ "$querier/ProfileTypes", post(\%range), qr/"ID": ?"$cpu"/ ],
	[ "$querier/LabelNames", post(\%range), qr/"names": ?\[.*"service_name"/ ],
	[ "$querier/LabelValues", post({ name => 'service_name', %range }), qr/"names": ?\["long", ?"otlp", ?"pushed", ?"short"\]/ ],
	[ "$querier/Series", post({ labelNames => ['service_name'], %range }), qr/"labelsSet".*"value": ?"pushed"/ ],
	[ "$querier/SelectSeries", post({ %pushed, step => 15 }), qr/"points".*"value": ?7\b/ ],
	[ "$querier/SelectMergeStacktraces", post(\%pushed), qr/"total": ?"?7\b/, qr/"work"/ ],
	[ "$querier/SelectMergeSpanProfile", post({ %pushed, spanSelector => [$span] }), qr/"total": ?"?7\b/, qr/"work"/ ],
	[ "$querier/SelectMergeProfile", post(\%pushed), qr/"value": ?\["7"\]/, qr/"work"/ ],
	[ "$querier/Diff", post({ left => \%pushed, right => \%pushed }), qr/"leftTicks": ?"?7\b/, qr/"rightTicks": ?"?7\b/ ]);

my %has_request = map { $_->[0] => 1 } @routes;
is_deeply([ grep { !$has_request{$_} } frozen('routes-*.txt') ], [], 'each frozen route has a request here');
for (@routes)
{
	my ($route, $send, @patterns) = @$_;
	my ($status, $answer) = split / /, $send->((split ' ', $route)[1]), 2;

	is($status, 200, "$route succeeds");
	like($answer, $_, "$route answers") for @patterns;
}
is($server->stop, 0, 'the server ends well');

done_testing();
