# pgpprof serve: what each request is answered, whether it is sound, odd, cut, slow or too large.
use strict;
use warnings;
use ClientTest qw(client wait_for);
use IO::Compress::Gzip qw(gzip);
use JSON::PP qw(decode_json);
use MIME::Base64 qw(encode_base64 encode_base64url);
use PostgreSQL::Test::Utils;
use PprofTest qw(start_node example file_sql);
use ServerTest qw(start_server field);
use Test::More;

my $node = start_node('serve');
local @ENV{qw(PGHOST PGPORT PGDATABASE)} = ($node->host, $node->port, 'postgres');

sub sql { my ($query) = @_; return $node->safe_psql('postgres', $query); }
sub gzipped { my ($bytes) = @_; gzip(\$bytes, \my $packed); return $packed; }

sub total
{
	my ($service) = @_;
	return sql(qq{SELECT pprof_total(pprof_query('process_cpu{service_name="$service"}'), 'cpu')});
}

my $server = start_server(qw(--max-size 200kB --timeout 1s));
like($server->ask('/ready'), qr/^503 unavailable: there is no store/, 'it is not ready without a store');
sql('SELECT pprof_create_store()');
ok(wait_for(sub { $server->ask('/ready') eq "200 ready\n" }), 'and is ready with one');

my $from = time - 60;
my $window = "from=$from&until=" . ($from + 10);
my $cpu = slurp_file(example('cpu-000'));
my $cpu_total = sql('SELECT pprof_total(' . file_sql(example('cpu-000')) . "::pprof, 'cpu')");

# /ingest

is($server->ask("/ingest?name=text%7Benv%3Da+b%7D&$window", "main;work 3\n", 'Content-Type' => 'application/x-www-form-urlencoded'),
	'200 ', 'folded text is taken, also where curl calls it a form');
is(sql(q{SELECT labels ->> 'env', labels ->> 'instance' FROM profiles.series}), 'a b|127.0.0.1', 'with its labels and its address');
$server->ask("/pyroscope/ingest?name=text%7Benv%3Da+b%7D&$window", "main;work 3\n");
is(total('text'), 30_000_000, 'a repeat counts once');

for my $case (
	[ 'X-Forwarded-For', '10.0.0.1, 10.0.0.2', '10.0.0.1' ],
	[ 'X-Forwarded-For', '10.0.0.3:5678', '10.0.0.3' ],
	[ 'X-Forwarded-For', '::ffff:10.0.0.4', '10.0.0.4' ],
	[ 'Forwarded', 'proto=https;For="[2001:DB8:0::1]:4711", for=10.0.0.2', '2001:db8::1' ],
	[ 'X-Forwarded-For', q{<b>'}, '127.0.0.1' ]
  )
{
	my ($header, $value, $instance) = @$case;

	$server->ask("/ingest?name=replicas&$window", 'main 1', $header => $value);
	is(sql(q{SELECT labels ->> 'instance' FROM profiles.series ORDER BY id DESC LIMIT 1}), $instance, "$header: $value");
}
is(sql(q{SELECT round(rate::numeric, 4) FROM pprof_timeline('process_cpu{service_name="replicas"}', NULL, NULL, NULL)}),
	'0.0050', 'five replicas of 10 ms in 10 s add up');

sub form
{
	my (@parts) = @_;
	my $body = '';

	$body .= qq{--xx\r\nContent-Disposition: form-data; name="$_->[0]"; filename="f"\r\n\r\n$_->[1]\r\n} for @parts;
	return "$body--xx--\r\n";
}
my @form = ('Content-Type' => 'multipart/form-data; boundary=xx');

is($server->ask('/ingest?name=form', form([ other => 'x' ], [ profile => $cpu ]), @form), '200 ', 'a form is taken');
is($server->ask('/ingest?name=zipped', gzipped(form([ profile => $cpu ])), @form, 'Content-Encoding' => 'gzip'), '200 ', 'also in gzip');
is( $server->ask('/ingest?name=chunked&format=pprof', join('', map { sprintf "%x\r\n%s\r\n", length, $_ } unpack('(a999)*', $cpu), ''),
		'Content-Length' => undef, 'Transfer-Encoding' => 'chunked'),
	'200 ', 'and a body in chunks');
is( $server->ask('/ingest?name=unquoted', qq{--x\r\ncontent-disposition: form-data; filename="a; name=b"; name=profile\r\n\r\n$cpu\r\n--x--},
		'Content-Type' => 'multipart/form-data; Boundary="x"; charset=UTF-8'),
	'200 ', 'and a form as other libraries write it');
$server->ask('/ingest?name=bare', $cpu);
is(total($_), $cpu_total, "$_: it is all stored") for qw(form zipped chunked unquoted bare);
$server->ask("/ingest?name=java&sampleRate=1000&$window", form([ jfr => slurp_file("$ENV{TESTDIR}/examples/java.jfr.zst") ]), @form);
is(total('java'), 22_000_000, 'a form of JFR needs no format');
is($server->ask('/ingest?name=empty', form([ profile => '' ]), @form), '200 ', 'an empty profile is a success');
$server->ask('/ingest?name=locks', form([ sample_type_config => '{"contentions": {"display-name": "block_count"}}' ],
	[ profile => slurp_file(example('block-000')) ]), @form);
is(sql(q{SELECT type FROM profiles.services WHERE service_name = 'locks'}), 'block', 'its config names the type');

# Push

sub series
{
	my ($service, $file, @more) = @_;
	my @labels = ([ __name__ => 'process_cpu' ], [ service_name => $service ], @more);

	return field(1, join('', map { field(1, field(1, $_->[0]) . field(2, $_->[1])) } @labels) . field(2, field(1, $file)));
}
my $push = '/push.v1.PusherService/Push';
my @proto = ('Content-Type' => 'application/proto');
my @json = ('Content-Type' => 'application/json; charset=utf-8');

my ($answer, $head) = $server->answer_of($server->send_request($push, series('push', $cpu), @proto));
is($answer, '200 ', 'Push answers with an empty message');
like($head, qr{^Content-Type: application/proto\r?$}m, 'of the type that it was sent');
like($server->ask($push, series('before', $cpu) . series('bad', 'no profile') . series('after', $cpu), @proto),
	qr/^400 invalid_argument: .*pprof/, 'a bad profile fails its batch for good');
is(total($_), $cpu_total, "$_: but harms no other") for qw(push before after);
for my $case ([ rawProfile => encode_base64($cpu, '') ], [ raw_profile => encode_base64url($cpu) ])
{
	my ($name, $digits) = @$case;
	my $labels = qq{{"name": "__name__", "value": "process_cpu"}, {"name": "service_name", "value": "$name"}};

	is($server->ask($push, qq{{"series": [{"labels": [$labels], "samples": [{"$name": "$digits", "new": [1]}]}]}}, @json), '200 {}', "Push in JSON, with $name");
	is(total($name), $cpu_total, 'is stored');
}

# Queries

my $type = 'process_cpu:cpu:nanoseconds:cpu:nanoseconds';
my $range = sprintf '"start": "%d000", "end": %d000.0', $from - 10, $from + 20;
my $selection = qq{"profile_typeID": "$type", "labelSelector": "{service_name=\\"text\\",}", $range};
is( $server->call('SelectMergeStacktraces', "{$selection, \"format\": 1, \"maxNodes\": null}"),
	'200 {"flamegraph":{"names":["total","main","work"],"levels":[{"values":["0","30000000","0","0"]},'
	  . '{"values":["0","30000000","0","1"]},{"values":["0","30000000","30000000","2"]}],"total":"30000000","maxSelf":"30000000"}}',
	"JSON is read in every spelling, and written in protobuf's");
my $profile = decode_json($server->call('SelectMergeProfile', "{$selection}") =~ s/^200 //r);
is(join(' ', map { @{ $_->{value} } } @{ $profile->{sample} }), 30_000_000, 'a profile is spelled out as JSON');
my $slot = decode_json($server->call('SelectHeatmap', qq{{$selection, "step": 10, "queryType": 1, "exemplarType": 2}}) =~ s/^200 //r)->{series}[0]{slots}[0];
my $id = $slot->{exemplars}[0]{profileId};
is_deeply([ @$slot{qw(timestamp yMin counts)} ], [ "${from}000", [ (30_000_000) x 20 ], [ (0) x 19, 1 ] ], 'a heatmap has its one profile');
my $picked = field(1, $type) . field(8, $id);
like($server->ask('/querier.v1.QuerierService/SelectMergeStacktraces', $picked . field(7, field(3, field(3, 'or'))), @proto),
	qr/^200 .*work/s, 'its id leads to it, through a frame filter');
like($server->ask('/querier.v1.QuerierService/SelectMergeStacktraces', $picked . field(7, field(3, field(2, 'main'))), @proto),
	qr/^200 (?!.*work)/s, 'unless that excludes it');
like($server->ask('/querier.v1.QuerierService/SelectSeries', field(1, $type) . field(2, '{env="a b"}') . "\x31" . pack('d<', 1) . "\x50\x02", @proto),
	qr/^200 .*\x12\x24$id/s, 'and a series in binary has it as an exemplar');
is($server->ask('/querier.v1.QuerierService/LabelValues', field(1, 'env'), @proto), '200 ' . field(1, 'a b'), 'binary is answered in binary');
is(decode_json($server->ask("/pyroscope/render?query=$type%7Bservice_name=%22text%22%7D&from=now-1h") =~ s/^200 //r)->{flamebearer}{numTicks},
	30_000_000, '/pyroscope/render answers');
is($server->ask('/pyroscope/label-values?label=env'), '200 ["a b"]', '/pyroscope/label-values answers');
is($server->ask("/pyroscope/label-values?label=__name__&query=%7Benv=%22a+b%22%7D&from=now-2h"), qq{200 ["$type"]}, 'also with type ids');
($answer, $head) = $server->answer_of($server->send_request('/v1development/profiles', '', 'Content-Type' => 'application/protobuf'));
like("$answer$head", qr{^200 .*^Content-Type: application/protobuf\r?$}ms, 'OTLP is taken as application/protobuf');
is($server->ask($_, '{}', @json), '200 {}', "$_ is empty")
  for qw(/settings.v1.SettingsService/Get /capabilities.v1.FeatureFlagsService/GetFeatureFlags /querier.v1.QuerierService/AnalyzeQuery);

my $render = qq({"query": "$type) . qq({env='a b'}", "from": "now-1h", "until": "${from}999"});
is( sql("SET standard_conforming_strings = off; SELECT pprof_pyroscope_query('render', \$\$$render\$\$) #> '{flamebearer,numTicks}'"),
	30_000_000, 'times and numbers are read whatever a backslash means');

# Refusals

my $otlp = '/v1development/profiles';
my $series = '/querier.v1.QuerierService/SelectSeries';
for my $case (
	[ '400 invalid_argument: .*name', '/ingest', 'a 1' ],
	[ '400 invalid_argument: .*NUL', '/ingest?name=a%00b', 'a 1' ],
	[ '422 invalid_argument: .*not UTF-8', '/ingest?name=a%7Bb=%ff%7D', 'a 1' ],
	[ '422 invalid_argument: .*line 2', '/ingest?name=a', "a 1\nb" ],
	[ '422 invalid_argument: .*trie', '/ingest?name=a', 'x', 'Content-Type' => 'binary/octet-stream+trie' ],
	[ '422 invalid_argument: the form has no part "jfr"', '/ingest?name=a&format=jfr', form([ profile => $cpu ]), @form ],
	[ '422 invalid_argument: .*prev_profile', '/ingest?name=a', form([ profile => $cpu ], [ prev_profile => $cpu ]), @form ],
	[ '400 invalid_argument: the form has a part twice', '/ingest?name=a', form([ profile => $cpu ], [ profile => $cpu ]), @form ],
	[ '400 invalid_argument: the form is cut short', '/ingest?name=a', substr(form([ profile => $cpu ]), 0, -20), @form ],
	[ '400 invalid_argument: .*no boundary', '/ingest?name=a', 'x', 'Content-Type' => 'multipart/form-data' ],
	[ '400 invalid_argument: .*gzip', '/ingest?name=a', gzipped('a 1') x 2, 'Content-Encoding' => 'gzip' ],
	[ '415 invalid_argument: Content-Encoding', '/ingest?name=a', 'a 1', 'Content-Encoding' => 'br' ],
	[ '413 invalid_argument: .*204800 bytes', '/ingest?name=a', "a 1\n" x 2_000_000 ],
	[ '413 invalid_argument', '/ingest?name=a', '', 'Content-Length' => 1e9, Expect => '100-continue' ],
	[ '413 invalid_argument', '/ingest?name=a', "fa0\r\n@{[ 'a' x 4000 ]}\r\n" x 100 . "0\r\n\r\n", 'Content-Length' => undef, 'Transfer-Encoding' => 'chunked' ],
	[ '413 invalid_argument', '/ingest?name=a', gzipped("a 1\n" x 100_000), 'Content-Encoding' => 'gzip' ],
	[ '400 ', '/ingest?name=a', "xyz\r\n", 'Content-Length' => undef, 'Transfer-Encoding' => 'chunked' ],
	[ '408 deadline_exceeded: the body did not arrive', '/ingest?name=a', 'a 1', 'Content-Length' => 100 ],
	[ '405 invalid_argument: /ingest takes only POST', '/ingest' ],
	[ '404 not_found: there is no route /\?$', '/%ff' ],
	[ '400 invalid_argument: the request has no profile', $push, '', @proto ],
	[ '400 invalid_argument: a series has the label "service_name" twice', $push, series('a', $cpu, [ service_name => 'b' ]), @proto ],
	[ '400 invalid_argument: the request has over 10000 profiles', $push, field(1, field(2, field(1, 'x' x 12)) x 10_001), @proto ],
	[ '400 invalid_argument: the body is not a PushRequest', $push, substr(series('a', $cpu), 0, -1), @proto ],
	[ '400 invalid_argument: .*too many values', $push, "\x0a\0" x 100_000, @proto ],
	[ '400 invalid_argument: .*too many values', $push, '{"series": [' . '{},' x 60_000 . '{}]}', @json ],
	[ '400 invalid_argument: .*depth', $push, '[' x 10_000, @json ],
	[ '415 invalid_argument: .*gRPC', $push, '', 'Content-Type' => 'application/grpc' ],
	[ '400 invalid_argument: .*at byte 9', $series, '{"start":', @json ],
	[ '400 invalid_argument: .*start has a value of the wrong type', $series, '{"start": 1.5}', @json ],
	[ '400 invalid_argument: .*start has a value of the wrong type', $series, '{"start": "9223372036854775808"}', @json ],
	[ '400 invalid_argument: .*group_by has a value of the wrong type', $series, '{"groupBy": "a"}', @json ],
	[ '400 invalid_argument: .*selector', $series, qq({"profileTypeID": "$type", "labelSelector": "{a=", "step": 1, $range}), @json ],
	[ '400 invalid_argument: .*step', $series, qq{{$selection, "step": "NaN"}}, @json ],
	[ '501 unimplemented', '/querier.v1.QuerierService/SelectLater', '{}', @json ],
	[ '400 invalid_argument: label is required', '/pyroscope/label-values' ],
	[ '400 invalid_argument: .*frame_filter is not supported', $series, '{"frame_filter": ["a"]}', @json ],
	[ '400 invalid_argument: .*later is not supported', $series, '{"stack_trace_selector": {"later": true}}', @json ],
	[ '501 unimplemented: field 4 of stackTraceSelector', '/querier.v1.QuerierService/Diff', field(2, field(7, field(4, 'a'))), @proto ],
	[ '501 unimplemented', '/vcs.v1.VCSService/GithubApp', '{}', @json ],
	[ '400 \{"message":"invalid OTLP', $otlp, '{"resourceProfiles": 1}', @json ],
	[ '400 \x12.(?s:.?)invalid OTLP', $otlp, "\x0a\x7f", 'Content-Type' => 'application/x-protobuf' ],
  )
{
	my ($expected, @request) = @$case;
	like($server->ask(@request), qr/^$expected/, "$request[0]: $expected");
}
is(join(' ', grep { $server->ask($series, '[' . '{},' x $_ . '1' x 150_000 . ']', @json) !~ /^400 / } map { 1000 * $_ } 4 .. 12),
	'', 'the budget may run out anywhere in JSON, as in a number');
is(total('a'), '', 'none of those was stored');

my $cut = $server->send_request('/ingest?name=a', 'a 1', 'Content-Length' => 100);
shutdown $cut, 1;
like(scalar $server->answer_of($cut), qr/^400 invalid_argument: the body is cut short/, 'a body that is cut short');
like(scalar $server->answer_of($server->send_bytes("GET / HTTP/1.1\r\nA: @{[ 'a' x 70_000 ]}\r\n\r\n")), qr/^(431|0) /, 'a head that is too large');
is(scalar $server->answer_of($server->send_bytes("GET / HTTP/1.1\r\nA:")), '0 ', 'a head that never ends loses its connection');

is($server->metric('requests_total{route="/ingest",status="413"}'), 4, 'requests are counted');
is($server->metric('rows_stored_total'), sql('SELECT count(*) FROM profiles.raw'), 'and so are rows');
$server->ask('/ingest?name=a%0Apgpprof:+forged', 'a 1');
is($server->stop, 0, 'it stops cleanly') or diag $server->messages;
like($server->messages, qr{^pgpprof: error: /ingest: from 127.0.0.1: the form has a part twice$}m, 'a refused push is logged');
like($server->messages, qr{^pgpprof: error: 2 more like this: /ingest: .* larger than --max-size}m, 'but not each time');
unlike($server->messages, qr/^pgpprof: forged/m, "and a sender's text starts no line");

# A database without the extension

sql('CREATE DATABASE bare TEMPLATE template0');
$server = start_server('--dbname=bare');
like($server->ask($push, series('a' x 300_000, $cpu), @proto), qr/^400 .*too long/, 'huge labels never reach the database');
like($server->ask($push, series("caf\xe9", $cpu), @proto), qr/^400 .*not UTF-8/, 'nor do those that are not text');
my $early = $server->send_request("/ingest?name=early&$window", 'a 1');
$node->safe_psql('bare', 'BEGIN; CREATE EXTENSION pprof; SELECT pprof_create_store(); COMMIT');
is(scalar $server->answer_of($early), '200 ', 'a push waits for it');
is($server->stop, 0, 'it stops cleanly') or diag $server->messages;

# Limits on all clients together

$server = start_server(qw(--max-size 1kB --max-clients 20));
my @uploads = map { $server->send_request('/ingest?name=a', 'a' x 1000, 'Content-Length' => 1001) } 1 .. 8;
push @uploads, map { $server->send_bytes('') } 1 .. 4;
($answer, $head) = $server->answer_of($server->send_request('/ready', undef, Connection => 'keep-alive'));
like($head, qr/^Connection: close/m, 'past half of the clients, no connection is kept');
close $_ for @uploads;
like(client(qw(serve --listen), "127.0.0.1:$server->{port}"), qr/^1 .*could not listen.*in use/, 'a port that is taken is an error');
like(client(qw(serve --listen 4040)), qr/^2 .*HOST:PORT/, 'and so is an address without a host');
is($server->stop, 0, 'it stops cleanly') or diag $server->messages;

done_testing();
