# pgpprof serve: X-Scope-OrgID on every route that pushes or reads.
use strict;
use warnings;
use JSON::PP qw(decode_json encode_json);
use MIME::Base64 qw(decode_base64);
use POSIX qw(strftime);
use PostgreSQL::Test::Utils;
use PprofTest qw(start_node);
use ServerTest qw(start_server field);
use Test::More;

my $node = start_node('tenants');
local @ENV{qw(PGHOST PGPORT PGDATABASE)} = ($node->host, $node->port, 'postgres');

sub sql { my ($query) = @_; return $node->safe_psql('postgres', $query); }
sub as { my ($tenants) = @_; return ('X-Scope-OrgID' => $tenants); }

sql('SELECT pprof_create_store()');
my $server = start_server();
my $start = time - 600;
my @json = ('Content-Type' => 'application/json');

# Each has a word of its own, as its service, a label's name and its function.  As a pattern, "a.c" would match "abc".
my $odd = 'é"\\[(*';
my @owners = ([ abc => 'apple' ], [ undef, 'nobody' ], [ 'a.c' => 'banana' ], [ $odd => 'cherry' ]);
for my $i (0 .. $#owners)
{
	my ($tenant, $word) = @{ $owners[$i] };
	is($server->ask("/ingest?name=$word%7B$word=1%7D&from=" . ($start + 60 * $i), "$word " . 10**$i, as($tenant)), '200 ', "$word is pushed");
}

my $cpu = 'process_cpu:cpu:nanoseconds:cpu:nanoseconds';
my %range = (start => 1000 * ($start - 60), end => 1000 * time);
my %all = (profileTypeID => $cpu, labelSelector => '{}', %range);
my $url_range = 'since=2000-01-01&until=2200-01-01';
my $since = strftime('%FT%TZ', gmtime $start - 60);
my @reads = (
	map({ [ "/querier.v1.QuerierService/$_->[0]", encode_json($_->[1]), @json ] } [ LabelNames => \%range ],
		[ LabelValues => { name => 'service_name', %range } ],
		[ Series => \%range ],
		[ SelectSeries => { %all, step => 60, groupBy => ['service_name'] } ],
		[ SelectMergeStacktraces => \%all ],
		[ SelectMergeProfile => \%all ],
		[ Diff => { left => \%all, right => \%all } ]),
	map { [ $_, undef ] } "/pyroscope/render?query=$cpu&from=now-1h",
	"/pyroscope/render-diff?leftQuery=$cpu&rightQuery=$cpu&leftFrom=now-1h&rightFrom=now-1h",
	'/pyroscope/label-values?label=service_name',
	'/api/services',
	"/api/label-names?selector=%7B%7D&$url_range",
	"/api/label-values?label=service_name&selector=process_cpu&$url_range",
	"/api/top?granularity=functions&selector=process_cpu%7B__tenant__=~%22.*%22%7D&$url_range",
	"/api/top-diff?granularity=functions&selector=process_cpu%7Bx=%22y%22%7D&$url_range&base_selector=process_cpu&base_since=2000-01-01&base_until=2200-01-01",
	"/api/usage?label=service_name&selector=process_cpu&since=$since&until=2200-01-01",
	"/api/function-usage?granularity=functions&selector=process_cpu&since=$since&until=2200-01-01",
	"/api/download/speedscope?selector=process_cpu&$url_range");

sub check_reads
{
	my ($third, @requests) = @_;

	for my $case ([ undef, 'apple banana cherry nobody' ], [ 'a.c', 'banana nobody' ], [ "abc|$third", 'apple cherry nobody' ], [ 'other', 'nobody' ])
	{
		my ($tenants, $words) = @$case;

		for my $read (@requests)
		{
			my $answer = $server->ask(@$read, as($tenants));
			is(join(' ', grep { $answer =~ /$_/ } qw(apple banana cherry nobody)), $words, $read->[0] =~ s/\?.*//r . " shows $words")
			  or diag $answer;
		}
	}
	return;
}
check_reads($odd, @reads);

sub answer { my ($text) = @_; return decode_json($text =~ s/^200 //r); }
is_deeply(
	[ map { $_ / 1000 - $start } @{ answer($server->call('GetProfileStats', '{}', as('a.c'))) }{qw(oldestProfileTime newestProfileTime)} ],
	[ 60, 120 ], 'GetProfileStats has only the times of those');
for my $case ([ abc => 1 ], [ 'a.c' => 2 ], [ $odd => 3 ])
{
	my $end = answer($server->ask('/api/last-profile?selector=process_cpu', undef, as($case->[0])))->{rows}[0]{until};

	is(sql("SELECT floor((extract(epoch FROM timestamptz '$end') - $start) / 60)"), $case->[1], "and so has the explorer's last profile");
}
is_deeply(
	[ map { join ' ', sort keys %{ answer($server->ask('/api/services', undef, as($_)))->{rows}[0] } } undef, 'abc' ],
	[ ('last_seen service_name type') x 2 ],
	'its list of services has the same columns with a tenant and without'
);
my $panel = answer($server->ask("/api/label-values?label=service_name&selector=process_cpu&$url_range", undef, as('a.c')));
is(sql($panel->{sql}), "banana\nnobody", 'the SQL that a panel shows keeps to the tenant');

# The other routes, with labels that claim another tenant.
my $file = decode_base64(sql(q{SELECT encode(pprof_to_bytea(pprof_from_raw(
'PeriodType: cpu nanoseconds
Period: 1
Samples:
cpu/nanoseconds
 5: 1
   __tenant__:[abc]
Locations
 1: 0x0 M=1 f :0 s=0
Mappings
1: 0x0/0x0/0x0')), 'base64')}));
my %labels = (__name__ => 'process_cpu', __tenant__ => 'abc', service_name => 'pushed');
my $push = field(1, join('', map { field(1, field(1, $_) . field(2, $labels{$_})) } sort keys %labels) . field(2, field(1, $file)));
my $otlp = '{"resourceProfiles": [{"resource": {"attributes": [{"key": "__tenant__", "value": {"stringValue": "abc"}}]},
  "scopeProfiles": [{"profiles": [{"sampleType": {"typeStrindex": 1, "unitStrindex": 2}, "samples": [{"values": ["5"]}]}]}]}],
  "dictionary": {"stringTable": ["", "off_cpu", "nanoseconds"], "stackTable": [{}]}}';
like($server->ask(@$_, as('own')), qr/^200 /, "$_->[0] takes a tenant")
  for [ '/ingest?format=pprof&name=ingested%7B__tenant__=abc%7D', $file ],
  [ '/push.v1.PusherService/Push', $push, 'Content-Type' => 'application/proto' ], [ '/v1development/profiles', $otlp, @json ];
is(sql(q{SELECT labels ->> 'service_name', labels ->> '__tenant__' FROM profiles.series WHERE id > 4 ORDER BY 1}),
	"ingested|own\npushed|own\nunknown_service|own", 'and the header wins');
like($server->call('ProfileTypes', '{}', as('own')), qr/off_cpu/, 'a tenant sees its types');
unlike($server->call('ProfileTypes', '{}', as('abc')), qr/off_cpu/, 'and no others');

like($server->ask('/ingest?name=a', 'a 1', as($_)), qr/^400 .*X-Scope-OrgID/, 'a push has one tenant, of short text') for 'a|b', "\xff", 'a' x 151;
is(sql(q{SELECT _pprof.selector_match('{__tenant__=~"|a"}', '{}', NULL), _pprof.selector_match('{__tenant__="a"}', '{}', NULL)}),
	't|f', 'the labels of a series settle its tenant');

# Only rollups are left of these, and those keep no label of samples.
my $old = time - 20 * 86_400;
sql(q{UPDATE profiles.settings SET hourly_keep_labels = '{}', daily_keep_labels = '{}'});
sql(qq{SELECT pprof_ingest(pprof_from_folded(stack, 'cpu', 'nanoseconds'), labels::jsonb, to_timestamp($old))
       FROM (VALUES ('a 1', '{"__tenant__": "a"}'), ('b 10', '{"__tenant__": "b"}'), ('c 100', '{}')) AS v (stack, labels)});
sql('CALL pprof_maintain()') for 1 .. 2;
is(sql(q{SELECT count(*) FROM profiles.raw WHERE at < now() - interval '10 days'}), 0, 'old rows are rolled up');
my $long_ago = encode_json({ %all, start => 1000 * ($old - 2 * 86_400), end => 1000 * ($old + 2 * 86_400) });
is(answer($server->call('SelectMergeStacktraces', $long_ago, as('a')))->{flamegraph}{total}, 101, 'and still kept apart');

# These panels need a history.  Each owner's service has a span, and a deploy after which one value of its label costs more.
my $words = encode_json([ map { { tenant => $_->[0] && $_->[0] =~ s{\Q$odd\E}{third}r, word => $_->[1] } } @owners ]);
sql(qq{SELECT pprof_ingest(
    pprof_set_labels(pprof_set_duration(pprof_from_folded(word || ' ' || 100 * (1 + is_new::int * pod), 'work', 'ms'), '1 s'),
                     jsonb_build_object('span_id', word)),
    jsonb_strip_nulls(jsonb_build_object('__name__', 'work', '__tenant__', tenant, 'service_name', word,
                                         word, pod::text, 'version', is_new::text)),
    to_timestamp($start) + (minute - 20) * interval '1 min')
  FROM json_to_recordset('$words') AS (tenant text, word text), generate_series(0, 19) AS minute,
       generate_series(1, 2) AS pod, LATERAL (SELECT minute >= 10) AS d (is_new)});
my @times = map { strftime('%FT%TZ', gmtime $start - 60 * $_) } 20, 10, 0;
my $sides = "base_selector=work&base_since=$times[0]&base_until=$times[1]&selector=work&since=$times[1]&until=$times[2]";
check_reads('third', map { [ "/api/$_", undef ] } 'deploys', "findings?$sides&group_by=%7Bservice_name%7D",
	map { "$_?$sides" } qw(spans label-changes));
is($server->stop, 0, 'it stops cleanly') or diag $server->messages;

done_testing();
