# What the tests of pgpprof serve share: running it, and speaking HTTP to it byte by byte.
package ServerTest;

use strict;
use warnings;
use ClientTest qw(wait_for start_program stop_program);
use Exporter qw(import);
use IO::Socket::INET;
use JSON::PP qw(decode_json);
use PostgreSQL::Test::Utils;
use PprofTest qw(run write_file);
use Protobuf qw(field);

our @EXPORT_OK = qw(start_server start_listening field);

my $nservers = 0;

# Takes flags.  It does no maintenance, which would change the store behind a test's back.
sub start_server
{
	my (@flags) = @_;

	# The client of an earlier release has neither maintenance nor the flag.
	return start_listening('serve', (run(qw(env pgpprof --help)))[1] =~ /(--no-maintain)/, @flags);
}

# Takes serve or scrape, and flags.  Under the sanitizers, a leak shows in the status that "stop" gives.
sub start_listening
{
	my ($command, @flags) = @_;
	my $server = bless { log => write_file('server-' . $nservers++ . '.log', '') }, __PACKAGE__;

	local $ENV{ASAN_OPTIONS} = 'detect_leaks=1';

	# With env, PATH counts each time: IPC::Run remembers where it found a program.
	$server->{program} = start_program([ qw(env pgpprof), $command, qw(--listen 127.0.0.1:0), @flags ], '2>', $server->{log});
	wait_for(sub { ($server->{port}) = $server->messages =~ /listening on \S+:(\d+)/ }) or die $server->messages;
	return $server;
}

sub messages
{
	my ($server) = @_;
	return slurp_file($server->{log});
}

sub stop
{
	my ($server) = @_;
	return stop_program($server->{program});
}

sub send_bytes
{
	my ($server, $bytes) = @_;
	my $socket = IO::Socket::INET->new("127.0.0.1:$server->{port}") or return;

	local $SIG{PIPE} = 'IGNORE';
	print {$socket} $bytes;
	return $socket;
}

# A GET, or a POST if there is a body.  Gives the socket.
sub send_request
{
	my ($server, $path, $body, %headers) = @_;

	%headers = (Host => 'localhost', Connection => 'close', defined $body ? ('Content-Length' => length $body) : (), %headers);
	return $server->send_bytes((defined $body ? 'POST' : 'GET') . " $path HTTP/1.1\r\n"
		  . join('', map { "$_: $headers{$_}\r\n" } grep { defined $headers{$_} } sort keys %headers)
		  . "\r\n" . ($body // ''));
}

# "STATUS BODY", where a fault's body is "code: message"; and in a list, the head too.  No answer is "0 ".
sub answer_of
{
	my ($server, $socket) = @_;
	my $bytes = $socket ? do { local $/ = undef; <$socket> } : '';
	my ($head, $body) = split /\r\n\r\n/, $bytes // '', 2;
	my ($status) = ($head // '') =~ m{\AHTTP/1\.1 (\d+)};

	$body = join ': ', @{ decode_json($body) }{qw(code message)} if ($body // '') =~ /\A\{"code"/;
	$body = ($status // 0) . ' ' . ($body // '');
	return wantarray ? ($body, $head) : $body;
}

sub ask
{
	my ($server, @request) = @_;
	return scalar $server->answer_of(scalar $server->send_request(@request));
}

sub call
{
	my ($server, $method, $json, %headers) = @_;
	return $server->ask("/querier.v1.QuerierService/$method", $json, 'Content-Type' => 'application/json', %headers);
}

sub metric
{
	my ($server, $name) = @_;
	return ($server->ask('/metrics') =~ /^pgpprof_\Q$name\E (\S+)$/m)[0] // 0;
}

1;
