# The checks of examples/kubernetes, for a test that has an API server.
package Manifests;

use strict;
use warnings;
use ContainerTest qw(new_passwords start_postgres start_client check_serve check_scraped);
use Exporter qw(import);
use PostgreSQL::Test::Utils;
use Test::More;

our @EXPORT_OK = qw(check_manifests);

# In the order in which kubectl takes them.  Gives each as the server has it, by "Kind/name".
sub create_objects
{
	my ($kubernetes) = @_;
	my %objects;

	for my $yaml (grep { /\S/ } split /^---\n/m, join '', map { slurp_file($_) } glob "$ENV{TESTDIR}/examples/kubernetes/*.yaml")
	{
		my ($version, $kind, $namespace) = map { ($yaml =~ /^$_: (\S+)$/m)[0] // '' } 'apiVersion', 'kind', '  namespace';
		my $path = join '/', ($version eq 'v1' ? '/api' : '/apis'), $version, ($namespace ? "namespaces/$namespace" : ()), lc "${kind}s";
		my $object = $kubernetes->must(POST => "$path?fieldValidation=Strict", $yaml);

		$objects{"$kind/$object->{metadata}{name}"} = $object;
	}
	return %objects;
}

# The API server's verdict on the pod that a controller would make.
sub admission_of
{
	my ($kubernetes, $workload, %changes) = @_;
	my %pod = (%{ $workload->{spec}{template}{spec} }, %changes);
	my @claims = map { $_->{metadata}{name} } @{ $workload->{spec}{volumeClaimTemplates} // [] };

	$pod{volumes} = [ @{ $pod{volumes} // [] }, map { { name => $_, persistentVolumeClaim => { claimName => $_ } } } @claims ];
	my ($status, $answer) =
	  $kubernetes->request(POST => '/api/v1/namespaces/pprof/pods?dryRun=All', { metadata => { name => 'pod' }, spec => \%pod });
	return $answer->{message} // $status;
}

sub variables_of
{
	my ($container, %secret) = @_;

	return {
		(map { $_->{secretRef}{name} eq 'passwords' ? %secret : () } @{ $container->{envFrom} // [] }),
		map { $_->{name} => $_->{value} // $secret{ $_->{valueFrom}{secretKeyRef}{key} } } @{ $container->{env} }
	};
}

# Takes the server, and the service name of a pod there that can be scraped.
sub check_manifests
{
	my ($kubernetes, $service) = @_;
	my %objects = create_objects($kubernetes);
	my @workloads = @objects{qw(StatefulSet/postgres Deployment/serve Deployment/scrape)};
	my ($postgres, $serve, $scrape) = map { $_->{spec}{template}{spec}{containers}[0] } @workloads;
	my %passwords = new_passwords();

	is(admission_of($kubernetes, $_), 201, "the pod of $_->{metadata}{name} is admitted") for @workloads;
	like(admission_of($kubernetes, $workloads[1], securityContext => {}), qr/PodSecurity.*runAsNonRoot/, 'one that may be root is not');
	for my $workload (@workloads[ 0, 1 ])
	{
		my $name = $workload->{metadata}{name};
		my ($spec, $template) = ($objects{"Service/$name"}{spec}, $workload->{spec}{template});

		is_deeply(
			[ @$spec{qw(type selector)}, $spec->{ports}[0]{targetPort} ],
			[ 'ClusterIP', $template->{metadata}{labels}, $template->{spec}{containers}[0]{ports}[0]{name} ],
			"the service $name leads to its pods, within the cluster");
	}

	my $node = start_postgres(variables_of($postgres, %passwords), $postgres->{readinessProbe}{exec}{command});
	my $server = start_client($node, variables_of($serve, %passwords), @{ $serve->{command} });
	is($server->ask($serve->{startupProbe}{httpGet}{path}, undef, Host => 'pod:4040'), "200 ready\n", "serve's probe needs no login");
	check_serve($node, $server, %passwords);

	my $account = PostgreSQL::Test::Utils::tempdir;
	append_to_file("$account/token", $kubernetes->token_of('pprof', $workloads[2]{spec}{template}{spec}{serviceAccountName}));
	append_to_file("$account/ca.crt", slurp_file($kubernetes->{ca}));
	local @ENV{qw(KUBERNETES_SERVICE_HOST KUBERNETES_SERVICE_PORT)} = $kubernetes->{url} =~ m{//(.*):(\d+)};
	my @command = (@{ $scrape->{command} }, "--service-account=$account", '--interval=1s');
	check_scraped($node, start_client($node, variables_of($scrape, %passwords), @command), $service);
	return;
}

1;
