# A real Kubernetes API server on loopback, with RBAC.  It has no nodes or controllers, so
# nothing runs, and a pod's status is what a test says it is.
package KubernetesTest;

use strict;
use warnings;
use ClientTest qw(start_program wait_for);
use Exporter qw(import);
use JSON::PP;
use List::Util qw(all any);
use PostgreSQL::Test::Cluster;
use PostgreSQL::Test::Utils;
use PprofTest qw(run);
use Time::HiRes qw(sleep);

our @EXPORT_OK = qw(has_kubernetes start_kubernetes);

my $bin = ($ENV{PPROF_TOOLS} // '') . '/kubernetes/bin';
my $admin_token = 'token-of-the-administrator';
my @programs;

# They hold nothing worth a graceful end, which takes seconds.
sub stop
{
	$_->signal('KILL') for splice @programs;
	return;
}

END { stop() }

sub has_kubernetes
{
	return -x "$bin/kube-apiserver" && -x "$bin/etcd";
}

# Gives an object with the server's "url", and the file "ca" that signs its certificate.  It does not wait.
sub start_kubernetes
{
	my $directory = PostgreSQL::Test::Utils::tempdir;
	my ($etcd, $peer, $port) = map { PostgreSQL::Test::Cluster::get_free_port() } 1 .. 3;
	my $self = bless { url => "https://127.0.0.1:$port", ca => "$directory/cert.pem", directory => $directory }, __PACKAGE__;
	my $key = "$directory/key.pem";
	my $log = "$directory/log";

	(run(qw(openssl req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=kubernetes),
		'-addext', 'subjectAltName=IP:127.0.0.1', '-keyout', $key, '-out', $self->{ca}))[0] == 0 or die 'no certificate';
	append_to_file("$directory/tokens", "$admin_token,admin,admin,system:masters\n");
	local $ENV{GOGC} = 400; # it starts with less CPU
	push @programs, map { start_program($_, '<', '/dev/null', '>>', $log, '2>&1') } (
		[
			"$bin/etcd", "--data-dir=$directory/etcd", "--initial-cluster=default=http://127.0.0.1:$peer",
			(map { "--$_-client-urls=http://127.0.0.1:$etcd" } qw(listen advertise)),
			(map { "--$_-peer-urls=http://127.0.0.1:$peer" } qw(listen initial-advertise)),
			'--heartbeat-interval=20', '--election-timeout=100', '--unsafe-no-fsync'
		],
		[
			"$bin/kube-apiserver", "--etcd-servers=http://127.0.0.1:$etcd",
			'--bind-address=127.0.0.1', "--secure-port=$port", '--advertise-address=127.0.0.1',
			'--endpoint-reconciler-type=none', '--service-cluster-ip-range=127.1.0.0/24',
			"--tls-cert-file=$self->{ca}", "--tls-private-key-file=$key",
			"--token-auth-file=$directory/tokens", '--authorization-mode=RBAC',
			"--service-account-issuer=$self->{url}", "--service-account-key-file=$key", "--service-account-signing-key-file=$key",
			'--disable-admission-plugins=ServiceAccount', '--enable-priority-and-fairness=false'
		]);
	return $self;
}

sub wait_until_ready
{
	my ($self) = @_;
	my $is_ready;

	wait_for(sub {
		sleep 0.3;
		$is_ready = all { ($self->request(GET => $_))[0] == 200 } qw(/readyz /api/v1/namespaces/default);
		return $is_ready || any { !$_->pumpable } @programs;
	});
	$is_ready or die 'the API server is not ready: ' . substr slurp_file("$self->{directory}/log"), -4000;
	return;
}

# As the administrator.  A body is a structure, or YAML in a string.  PATCH merges a structure and applies YAML.
# Gives the HTTP status, or 0, and the answer, which is decoded if it is JSON.
sub request
{
	my ($self, $method, $path, $body) = @_;
	my $type = $method ne 'PATCH' ? (ref $body ? 'json' : 'yaml') : ref $body ? 'merge-patch+json' : 'apply-patch+yaml';
	my $input = ref $body ? encode_json($body) : $body // '';
	my $output;

	IPC::Run::run(
		[
			qw(curl -q --silent --noproxy * --write-out %{http_code}), '--cacert', $self->{ca}, '--request', $method,
			'--header', "Authorization: Bearer $admin_token",
			defined $body ? ('--header', "Content-Type: application/$type", '--data-binary', '@-') : (),
			"$self->{url}$path"
		],
		\$input, \$output);
	my $status = substr $output, -3, 3, '';
	return (0 + $status, $output =~ /^\{/ ? decode_json($output) : $output);
}

# The answer to a request that must succeed.
sub must
{
	my ($self, @request) = @_;
	my ($status, $answer) = $self->request(@request);

	die "@request[0, 1]: $status " . (ref $answer ? $answer->{message} : $answer) if $status < 200 || $status > 299;
	return $answer;
}

# A new token of a service account that exists.
sub token_of
{
	my ($self, $namespace, $account) = @_;

	return $self->must(POST => "/api/v1/namespaces/$namespace/serviceaccounts/$account/token", { spec => {} })->{status}{token};
}

1;
