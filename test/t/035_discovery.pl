# pgpprof scrape finds targets in files, by HTTP and in DNS, and relabels them.
use strict;
use warnings;
use ClientTest qw(client);
use IO::Socket::INET;
use JSON::PP;
use PostgreSQL::Test::Utils;
use PprofTest qw(start_node);
use TargetsTest qw(start_targets put_file requests start_scraper stop_scraper scraper_log logs allocated allocates is_let_go counted_twice);
use Test::More;

my $node = start_node('discovery');
$node->safe_psql('postgres', 'SELECT pprof_create_store()');
local @ENV{qw(PGHOST PGPORT PGDATABASE)} = ($node->host, $node->port, 'postgres');
delete local @ENV{ grep { /_proxy$/i } keys %ENV };

my $port = start_targets($node);
my @once = qw(scrape --no-maintain --once --interval 1s --types goroutine);
my $json = JSON::PP->new->utf8->canonical;

sub sql { my ($query) = @_; return $node->safe_psql('postgres', $query); }
sub group { my ($host, %labels) = @_; return { targets => ["127.0.0.$host:$port"], labels => \%labels }; }
sub put_json { my ($name, @items) = @_; return put_file($name, $json->encode(\@items)); }

sub labels_of
{
	my ($test) = @_;
	return sql("SELECT labels - '{__name__,test}'::text[] FROM profiles.sources WHERE labels ->> 'test' = '$test' ORDER BY labels ->> 'instance'");
}

# Files and HTTP
my $groups = $json->pretty->encode([
	group(1, team => 'own', __meta_zone => 'a', __tenant__ => 't', __route__ => 'x', empty => ''),
	{ targets => [ "me:hunter2\@127.0.0.2:$port", 7, "127.0.0.2:$port/path", "127.0.0.2:$port" ] },
	group(3, __scheme__ => 'postgresql'),
	group(3, size => 1),
	group(3, __profile_path_prefix__ => '/app', __param_token => 'a&b', __param_debug => '1'),
	group(4, listed => 'no'),
	{ targets => undef }
]);
my $pattern = put_file('one.json', "\xef\xbb\xbf" . $groups =~ s/\n/\r\n/gr) =~ s/one\.json/*.json/r;
put_json('two.json', group(1, team => 'again'));
put_json('by_http', group(2, team => 'again'), group(5));
my $result = client(@once, qw(-l test=groups -l team=all --file-sd), $pattern, '--http-sd', "http://127.0.0.6:$port/files/by_http",
	'--sd-header', 'Authorization: for discovery', '-H', 'Authorization: for targets', "127.0.0.4:$port");
is($result =~ s/ in \S+one.json//gr, '0 ' . <<'END', 'a bad target is named, without its text');
pgpprof: warning: target 1 of group 2 is left out: its address is not HOST:PORT
pgpprof: warning: target 2 of group 2 is left out: its address is not HOST:PORT
pgpprof: warning: target 3 of group 2 is left out: its address is not HOST:PORT
pgpprof: warning: target 1 of group 3 is left out: its scheme is neither http nor https
pgpprof: warning: group 4 is left out: a label needs a name, and a string as its value
END
is(labels_of('groups') . "\n", <<"END", 'the others are scraped, once however often they are found');
{"team": "own", "instance": "127.0.0.1:$port", "__tenant__": "t"}
{"team": "all", "instance": "127.0.0.2:$port"}
{"team": "all", "instance": "127.0.0.3:$port/app"}
{"team": "all", "instance": "127.0.0.4:$port"}
{"team": "all", "instance": "127.0.0.5:$port"}
END
is(requests() . "\n", <<'END', 'each gets only its own credentials');
127.0.0.1 /debug/pprof/goroutine for targets
127.0.0.2 /debug/pprof/goroutine for targets
127.0.0.3 /app/debug/pprof/goroutine?token=a%26b for targets
127.0.0.4 /debug/pprof/goroutine for targets
127.0.0.5 /debug/pprof/goroutine for targets
127.0.0.6 /files/by_http for discovery
END

for (
	[ '[{"targets": [hunter2', 'invalid JSON at line 1, column 20: invalid token' ],
	[ '{}', 'expected an array of target groups' ],
	[ '[{"target": []}]', 'group 1 is not an object of "targets" and "labels"' ],
	[ '', 'HTTP status 500' ])
{
	my ($text, $problem) = @$_;

	put_file('bad', $text);
	is( client(@once, '--http-sd', "http://me:hunter2\@127.0.0.6:$port/files/bad?key=hunter2"),
		"1 pgpprof: error: http://127.0.0.6:$port/files/bad: $problem\npgpprof: error: found no targets\n", $problem);
}
like(client(@once, '--file-sd', "$pattern.typo"), qr/^1 .*no file matches/, 'a pattern that matches nothing');
like(client(@once, '--file-sd', '/nonexistent'), qr/^1 .*No such file/, 'a file that is missing');
like(client(@once, @$_), qr/^2 .*$_->[0] (needs|takes)/, "@$_")
  for [qw(--namespace a)], [qw(--relabel a)], [qw(--dns-sd a)], [qw(--http-sd file:///a)],
  [ '--header', 'A: b', '--kubernetes', '--kubernetes-api', "http://127.0.0.6:$port" ];

# DNS, from a hosts file of the test's own
SKIP:
{
	my ($wrapper) = glob '/usr/lib/*/libnss_wrapper.so';
	skip 'nss_wrapper is not installed', 2 unless $wrapper;
	local $ENV{LD_PRELOAD} = $wrapper;

	# A pgpprof with AddressSanitizer would refuse a library that is loaded before that, or bound deeply.
	local $ENV{ASAN_OPTIONS} = ($ENV{ASAN_OPTIONS} // '') . ':verify_asan_link_order=0';
	local $ENV{NSS_WRAPPER_DISABLE_DEEPBIND} = 1;
	local $ENV{NSS_WRAPPER_HOSTS} = put_file('hosts', "127.0.0.2 api.test\n127.0.0.3 api.test\n::1 api.test\n");
	is(client(@once, qw(-l test=dns --dns-sd), "api.test:$port"), '0 ', '--dns-sd');
	is(labels_of('dns'), join("\n", map { qq({"instance": "127.0.0.$_:$port", "service_name": "api.test"}) } 2, 3),
		'a target for each address, of one family');
}

# Relabelling.  Prometheus's own code gives the same.
my $rules = put_file('rules', <<'END');
[{"action": "keep", "source_labels": ["__meta_on"], "regex": true},
 {"action": "drop", "source_labels": ["__meta_name"], "regex": "web"},
 {"action": "dropequal", "source_labels": ["__meta_name"], "target_label": "__meta_banned"},
 {"action": "keepequal", "source_labels": ["__meta_on"], "target_label": "__meta_on"},
 {"source_labels": ["__meta_name", "none", "__meta_on"], "target_label": "joined"},
 {"source_labels": ["__meta_name"], "regex": "(?P<app>.+)-(\\d+)(x)?", "target_label": "${app}_id", "replacement": "$2.$2x.${2}x.$3.$9.$$.$"},
 {"source_labels": ["__meta_name"], "regex": "eb", "target_label": "unanchored", "replacement": "yes"},
 {"target_label": "gone", "replacement": ""},
 {"action": "labelmap", "regex": "__meta_tag_(.+)"},
 {"action": "Uppercase", "source_labels": ["city"], "target_label": "upper"},
 {"action": "lowercase", "source_labels": ["upper"], "target_label": "lower"},
 {"action": "hashmod", "source_labels": ["__meta_name"], "target_label": "shard", "modulus": 1000},
 {"action": "labeldrop", "regex": "city"},
 {"action": "labelkeep", "regex": "[^x].*"},
 {"action": "drop", "source_labels": ["__meta_slow"], "regex": "(a|aa)+\\d"},
 {"source_labels": ["__address__"], "regex": ".*:(.*)", "target_label": "__address__", "replacement": "127.0.0.5:$1"}]
END
my %on = (__meta_on => 'true');
my $candidates = put_json('candidates', group(2, __meta_name => 'off'), group(2, %on, __meta_name => 'web'),
	group(2, %on, __meta_name => 'a', __meta_banned => 'a'), group(2, %on, __meta_name => 'b', __meta_slow => 'a' x 99),
	group(1, %on, __meta_name => 'web-12', __meta_tag_city => "Z\x{fc}rich \x{df}", gone => 'soon', xy => 'z'));
like(client(@once, qw(-l test=rules --relabel), $rules, '--file-sd', $candidates),
	qr/^0 [^\n]*group 4 .* too much for a relabel rule\n\z/, 'a pattern that backtracks costs only its target');
is_deeply(
	$json->decode(labels_of('rules')),
	{ instance => "127.0.0.5:$port", joined => 'web-12;;true', web_id => '12..12x...$.$', upper => "Z\x{dc}RICH \x{df}",
	  lower => "z\x{fc}rich \x{df}", shard => '351' },
	'every action');
for (
	[ { action => 'rename' }, 'there is no action "rename"' ],
	[ { sourceLabels => [] }, 'there is no field "sourceLabels"' ],
	[ { source_labels => 'a' }, 'source_labels must be an array' ],
	[ {}, 'replace needs a target_label' ],
	[ { action => 'hashmod', target_label => 'a' }, 'hashmod needs a modulus' ],
	[ { action => 'labeldrop', source_labels => ['a'] }, 'labeldrop takes no source_labels' ],
	[ { action => 'keep', regex => '(' }, 'regex is invalid at byte 1' ])
{
	like(client(@once, '--file-sd', $candidates, '--relabel', put_json('wrong', { action => 'keep' }, $_->[0])),
		qr/^1 .*wrong: rule 2: $_->[1]/, $_->[1]);
}

# From cron, a listed target carries on from the last run.
my @listed = ('--types', 'heap', '--targets');
my %listing = map { $_ => put_file($_, "127.0.0.3:$port service_name=$_ instance=$_") } qw(listed renamed);
client(@once, @listed, $listing{$_}) for qw(listed renamed renamed);
is(allocated(service_name => 'renamed'), 1, '--once stores what came since its last run');

# What a real API server seldom does: a list in pages, a watch that has expired, and a page that fails.
sub put_page
{
	my ($name, $next, $host) = @_;
	my %annotations = map { ("profiles.grafana.com/$_->[0]" => "$_->[1]") } [ 'memory.scrape', 'true' ], [ 'memory.port', $port ];
	my $pod = {
		metadata => { uid => "$host", labels => { service_name => "pod$host" }, annotations => \%annotations },
		status => { phase => 'Running', podIP => "127.0.0.$host" }
	};

	return put_file($name, $json->encode({ kind => 'PodList', metadata => { resourceVersion => '1', continue => $next }, items => [$pod] }));
}
put_page(first => 'second', 6);
put_page(second => '', 4);
put_file('watch', qq({"type": "ERROR", "object": {"code": 410}}\n));

# One scraper follows all of these as they change.  The first URL never answers.
my $silent = IO::Socket::INET->new(LocalAddr => '127.0.0.1', Listen => 1) or die $!;
my $file = put_json('changing', group(1, service_name => 'a'));
put_json('answer', group(2, service_name => 'steady'));
start_scraper(
	'--http-sd', 'http://127.0.0.1:' . $silent->sockport, '--http-sd', "http://127.0.0.6:$port/files/answer", '--file-sd', $file,
	qw(--kubernetes --kubernetes-api), "http://127.0.0.6:$port/files/first", @listed, $listing{listed});
allocates(service_name => [qw(a steady pod6 pod4 listed)], 'a provider that hangs holds up no other');
is(counted_twice(), '', 'a listed target that is back at its old labels and instance counts nothing twice');
unlike(scraper_log(), qr/pods/, 'an expired watch is no error');

put_file($_, '[{"targ') for qw(changing answer);
put_file('second', '{"kind": "Status"}');
logs(qr/$_: invalid JSON/, "$_ is malformed") for qw(changing answer);
logs(qr/pods: the answer is not a list of pods/, 'an expired watch leads to a new list');
allocates(service_name => [qw(a steady pod4)], "a failure forgets no target, round $_") for 1, 2;

put_page(second => '', 5);
put_json('answer');
put_json('changing', group(1, service_name => 'b'));
logs(qr/answer: answering again/, 'the end of a failure is logged');
allocates(service_name => ['b'], 'a process gets other labels');
put_json('changing', group(1, service_name => 'a'));
allocates(service_name => [qw(a pod5)], 'it gets its old ones back, and a whole list is taken');
is_let_go('127.0.0.4', '127.0.0.5', 'without the pod that it lacks');
is(stop_scraper(), 0, 'SIGTERM ends it cleanly');
is(counted_twice(), '', 'labels that change and change back count nothing twice');

put_json('changing', group(1, service_name => 'b'));
my $before = allocated(service_name => 'b');
is(client(@once, qw(--types heap --file-sd), $file), '0 ', 'they change back while the scraper is down');
is(allocated(service_name => 'b') - $before, 1, '--once then takes a delta of its own');

done_testing();
