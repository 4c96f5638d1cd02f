# pgpprof scrape --kubernetes against a real API server, with pods that come and go.
use strict;
use warnings;
use ClientTest qw(client wait_for);
use File::Basename qw(dirname);
use KubernetesTest qw(has_kubernetes start_kubernetes);
use Manifests qw(check_manifests);
use PostgreSQL::Test::Utils;
use PprofTest qw(start_node);
use TargetsTest qw(start_targets put_file requests start_scraper stop_scraper scraper_log logs allocates is_let_go counted_twice);
use Test::More;

plan skip_all => 'kube-apiserver is not installed' unless has_kubernetes();

my $cluster = start_kubernetes();
my $node = start_node('kubernetes');
$node->safe_psql('postgres', 'SELECT pprof_create_store()');
local @ENV{qw(PGHOST PGPORT PGDATABASE)} = ($node->host, $node->port, 'postgres');
local @ENV{qw(KUBERNETES_SERVICE_HOST KUBERNETES_SERVICE_PORT)} = $cluster->{url} =~ m{//(.*):(\d+)};
delete local @ENV{ grep { /_proxy$/i } keys %ENV };

my $port = start_targets($node);
my $pods = '/api/v1/namespaces/shop/pods';
my $rbac = '/apis/rbac.authorization.k8s.io/v1';
my @kubernetes = ('--kubernetes', '--service-account', dirname(put_file('ca.crt', slurp_file($cluster->{ca}))));
my @once = (qw(scrape --no-maintain --once --interval 1s), @kubernetes);

sub sql { my ($query) = @_; return $node->safe_psql('postgres', $query); }
sub container { my ($name, %ports) = @_; return { name => $name, image => 'none', ports => [ map { { name => $_, containerPort => 0 + $ports{$_} } } sort keys %ports ] }; }
sub set_status { my ($name, %status) = @_; return $cluster->must(PATCH => "$pods/$name/status", { status => \%status }); }

# Annotations are given without their prefix.  The status is what a kubelet would report.
sub add_pod
{
	my ($name, $host, $annotations, %more) = @_;
	my %annotations = map { ("profiles.grafana.com/$_" => "$annotations->{$_}") } keys %$annotations;

	$cluster->must(POST => $pods, {
		metadata => { name => $name, annotations => \%annotations, labels => $more{labels} },
		spec => { containers => $more{containers} // [ container('app') ], nodeName => $more{node} }
	});
	return set_status($name, phase => $more{phase} // 'Running', podIP => "127.0.0.$host");
}

# The role is the manual's.
$cluster->wait_until_ready;
$cluster->must(POST => '/api/v1/namespaces', { metadata => { name => 'shop' } });
$cluster->must(POST => '/api/v1/namespaces/shop/serviceaccounts', { metadata => { name => $_ } }) for qw(scraper stranger);
$cluster->must(POST => "$rbac/clusterroles",
	{ metadata => { name => 'scraper' }, rules => [ { apiGroups => [''], resources => ['pods'], verbs => [qw(list watch)] } ] });
$cluster->must(POST => "$rbac/clusterrolebindings", {
	metadata => { name => 'scraper' },
	roleRef => { kind => 'ClusterRole', name => 'scraper' },
	subjects => [ { kind => 'ServiceAccount', namespace => 'shop', name => 'scraper' } ]
});
my %token = map { $_ => $cluster->token_of('shop', $_) } qw(scraper stranger);

# What annotations mean
my %goroutines = ('goroutine.scrape' => 'true');
my %by_number = (%goroutines, 'goroutine.port' => $port);
add_pod(numbered => 1, { %by_number, 'cpu.scrape' => 'false', note => "a\0b" }, node => 'first',
	labels => { 'app.kubernetes.io/name' => 'cart', namespace => 'other', instance => 'x', cluster => 'mine' },
	containers => [ container('proxy', admin => 1), container('app', debug => $port, web => 2) ]);
add_pod(named => 2, { %goroutines, 'goroutine.port_name' => 'debug', 'goroutine.path' => '/own/path', service_name => 'pay', service_git_ref => 'v2' },
	containers => [ container('proxy'), container('app', debug => $port) ]);
add_pod(usual => 3, \%goroutines, containers => [ container('app', 'a-metrics' => 1, 'go-profiles' => $port, http2 => 2) ]);
add_pod(astray => 4, { %by_number, 'goroutine.path' => "\@127.0.0.6:$port/?a" });
add_pod('bad-port' => 6, { %goroutines, 'goroutine.port' => "1\@127.0.0.6:$port" });
add_pod('bad-scheme' => 6, { %by_number, 'goroutine.scheme' => 'postgresql' });
add_pod(portless => 6, \%goroutines);
add_pod(silent => 6, { 'goroutine.port' => $port });
add_pod(finished => 6, \%by_number, phase => 'Succeeded');

put_file('token', $token{scraper});
# The server takes a moment to learn of the role, and to fill its cache.
my $result;
wait_for(sub { ($result = client(@once, qw(-l cluster=test))) !~ /status 4(03|29)/ });
is($result, '0 ' . <<'END', 'a pod with bad annotations is named');
pgpprof: warning: goroutine of pod shop/bad-port is left out: its port is not a number from 1 to 65535
pgpprof: warning: goroutine of pod shop/bad-scheme is left out: its scheme is neither http nor https
pgpprof: warning: goroutine of pod shop/portless is left out: it needs an annotation for its port or port_name
END
is(lc requests() =~ s/%40/@/r =~ s/%3a/:/ir . "\n", <<"END", 'the others are asked at their own addresses, and get no token');
127.0.0.1 /debug/pprof/goroutine
127.0.0.2 /own/path
127.0.0.3 /debug/pprof/goroutine
127.0.0.4 /\@127.0.0.6:$port/%3fa
END
is(sql(q{SELECT labels - '{__name__,instance}'::text[], total FROM profiles.profile_list ORDER BY labels ->> 'instance'}) . "\n", <<'END', 'once each');
{"pod": "numbered", "cluster": "test", "container": "app", "namespace": "shop", "service_name": "shop/app", "app_kubernetes_io_name": "cart"}|1
{"pod": "named", "cluster": "test", "container": "app", "namespace": "shop", "service_name": "pay", "service_git_ref": "v2"}|1
{"pod": "usual", "cluster": "test", "container": "app", "namespace": "shop", "service_name": "shop/app"}|1
{"pod": "astray", "cluster": "test", "container": "app", "namespace": "shop", "service_name": "shop/app"}|1
END

my $rules = put_file('rules', '[{"action": "keep", "source_labels": ["__meta_kubernetes_pod_node_name", "__meta_kubernetes_pod_container_port_name"], "regex": "first;debug"}]');
for my $filter ([qw(--node first)], [ '--pod-selector', 'app.kubernetes.io/name in (cart, till)' ], [ qw(--namespace shop --header A:b --relabel), $rules ])
{
	client(@once, @$filter);
	is(requests(), '127.0.0.1 /debug/pprof/goroutine', "@$filter[0 .. $#$filter - 1]");
}
like(client(@once, qw(--namespace default)), qr/^1 .*found no targets/, 'another namespace');
$cluster->must(DELETE => "$pods?gracePeriodSeconds=0");

# Pods come and go, and the token is replaced.
my %heap = ('memory.scrape' => 'true', 'memory.port' => $port);
put_file('token', $token{stranger});
start_scraper(@kubernetes);
logs(qr/pods: HTTP status 403: .*stranger" cannot list resource "pods"/, 'a missing right is named');
add_pod(first => 1, \%heap, labels => { track => 'stable' });
put_file('token', "$token{scraper}\n");
allocates(pod => ['first'], 'a new token is taken up');
for my $track (qw(canary stable))
{
	$cluster->must(PATCH => "$pods/first", { metadata => { labels => { track => $track } } });
	allocates(track => [$track], 'the pod is relabelled');
}

# The newer pod has the address before the older is seen to go.
put_file('127.0.0.1', 'again');
add_pod(second => 1, \%heap);
add_pod(third => 2, \%heap);
allocates(pod => [qw(second third)], 'a pod comes, at a used address or a new one');
$cluster->must(DELETE => "$pods/$_?gracePeriodSeconds=0") for qw(first second);
is_let_go('127.0.0.1', '127.0.0.2', 'and those that went are not asked');
is(counted_twice(), '', 'nothing was counted twice');

check_manifests($cluster, 'shop/app');

$cluster->stop;
logs(qr/pods: .*\n.*Its targets stay as they were/, 'the API server is away');
allocates(pod => ['third'], 'and the pod is still scraped');
is(stop_scraper(), 0, 'SIGTERM ends it cleanly');
unlike(scraper_log(), qr/\Q$token{scraper}\E|\Q$token{stranger}\E/, 'no token in the log');

done_testing();
