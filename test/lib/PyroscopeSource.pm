# A Pyroscope to copy from: the program that $PYROSCOPE names, or else a model of its query API.
#
# A profile is {labels, nanos, types, period, samples}.  Its types are "name:unit", and a sample is [stack, labels,
# values...], with one stack of names from the root.  The real one has them under the tenant "team".
package PyroscopeSource;

use strict;
use warnings;
use ClientTest qw(start_program wait_for);
use Exporter qw(import);
use HTTP::Tiny;
use IO::Socket::INET;
use JSON::PP qw(decode_json encode_json);
use List::Util qw(all max pairs uniq);
use MIME::Base64 qw(encode_base64);
use POSIX qw(_exit);
use PostgreSQL::Test::Utils;
use PprofTest qw(write_file);
use Protobuf qw(field number);

our @EXPORT_OK = qw(start_model start_real encode_profile);

sub encode_profile
{
	my ($profile) = @_;
	my (%strings, %functions) = ('' => 0);
	my $index = sub { my ($table, $key, $first) = @_; return $table->{$key} // ($table->{$key} = $first + keys %$table) };
	my $string = sub { my ($tag, $text) = @_; return number($tag, $index->(\%strings, $text, 0)) };
	my $pair = sub { my ($tag, @texts) = @_; return field($tag, $string->(1, $texts[0]) . $string->(2, $texts[1])) };
	my $bytes = join '', (map { $pair->(1, split /:/) } @{ $profile->{types} }), $pair->(11, split /:/, $profile->{period});

	for (@{ $profile->{samples} })
	{
		my ($stack, $labels, @values) = @$_;

		$bytes .= field(
			2, join '',
			(map { number(1, $index->(\%functions, $_, 1)) } reverse split /;/, $stack),
			(map { number(2, $_) } @values),
			map { $pair->(3, @$_) } pairs %$labels);
	}
	for (sort keys %functions)
	{
		$bytes .= field(4, number(1, $functions{$_}) . number(2, 1) . field(4, number(1, $functions{$_})));
		$bytes .= field(5, number(1, $functions{$_}) . $string->(2, $_));
	}
	$bytes .= field(3, number(1, 1)) . number(9, $profile->{nanos}) . number(12, 1_000_000_000);
	return $bytes . join '', map { field(6, $_) } sort { $strings{$a} <=> $strings{$b} } keys %strings;
}

sub label_pairs
{
	my ($labels, @names) = @_;
	return [ map { { name => $_, value => $labels->{$_} } } grep { defined $labels->{$_} } sort @names ];
}

# The real one

sub start_real
{
	my (@profiles) = @_;
	my ($http, $grpc, $gossip, $raft) = map { PostgreSQL::Test::Cluster::get_free_port() } 1 .. 4;
	my $directory = PostgreSQL::Test::Utils::tempdir;
	my $client = HTTP::Tiny->new(no_proxy => '127.0.0.1', timeout => 300);

	# By default it listens on every interface, reports its usage, and refuses what is an hour old.
	start_program(
		[
			'env', '-i', '-C', $directory, $ENV{PYROSCOPE},
			qw(-usage-stats.enabled=false -self-profiling.disable-push -tracing.enabled=false -symbolizer.debuginfod-url=
			  -validation.reject-older-than=0 -auth.multitenancy-enabled -querier.max-flamegraph-nodes-on-select-merge-profile
			  -distributor.push.timeout=5m -write-path.segment-writer-timeout=5m -enable-query-backend-from=2000-01-01T00:00:00Z
			  -metastore.min-ready-duration=1s -segment-writer.min-ready-duration=1s -ingester.min-ready-duration=1s),
			"-server.http-listen-port=$http", "-server.grpc-listen-port=$grpc", "-compaction-worker.temp-dir=$directory",
			(map { "-memberlist.$_-port=$gossip" } qw(bind advertise)),
			(map { "-$_.address=127.0.0.1:$grpc" } qw(metastore query-backend)),
			(map { "-metastore.raft.$_=127.0.0.1:$raft" } qw(bind-address advertise-address server-id)),
			(map { "-$_=127.0.0.1" }
				  qw(server.http-listen-address server.grpc-listen-address memberlist.bind-addr memberlist.advertise-addr
				  admin-server.http-listen-address compactor.ring.instance-addr distributor.ring.instance-addr
				  ingester.lifecycler.addr overrides-exporter.ring.instance-addr query-frontend.instance-addr
				  query-scheduler.ring.instance-addr segment-writer.lifecycler.addr store-gateway.sharding-ring.instance-addr)),
			split ' ', $ENV{PYROSCOPE_FLAGS} // ''
		],
		'2>', write_file('pyroscope.log', ''));
	wait_for(sub { $client->get("http://127.0.0.1:$http/ready")->{success} }) or die 'Pyroscope is not ready';

	my @series = map {
		{
			labels => label_pairs({ %{ $_->{labels} }, __delta__ => 'false' }, '__delta__', keys %{ $_->{labels} }),
			samples => [ { rawProfile => encode_base64(encode_profile($_), '') } ]
		}
	} @profiles;
	my $response = $client->post("http://127.0.0.1:$http/push.v1.PusherService/Push",
		{ headers => { 'Content-Type' => 'application/json', 'X-Scope-OrgID' => 'team' }, content => encode_json({ series => \@series }) });
	die $response->{content} if !$response->{success};
	return "http://127.0.0.1:$http";
}

# The model

# As Pyroscope keeps them: by sample type, and with the labels of samples as those of series, and no zeros.
sub rows_of
{
	my ($profile) = @_;
	my @rows;

	for my $column (0 .. $#{ $profile->{types} })
	{
		my $id = "$profile->{labels}{__name__}:$profile->{types}[$column]:$profile->{period}";

		push @rows, map {
			{
				labels => { %{ $_->[1] }, %{ $profile->{labels} }, __profile_type__ => $id },
				nanos => $profile->{nanos},
				stack => $_->[0],
				value => $_->[ 2 + $column ]
			}
		} grep { $_->[ 2 + $column ] } @{ $profile->{samples} };
	}
	return @rows;
}

# Both ends of a range belong to it, to the nanosecond.  Nothing older than a week does.
sub matching
{
	my ($rows, $request, $lead) = @_;
	my @matchers = map { /^"/ ? JSON::PP->new->decode("[$_]")->[0] : $_ }
	  map { /(\w+|"[^"]+")=("(?:[^"\\]|\\.)*")/g } @{ $request->{matchers} // [] }, $request->{labelSelector} // ();
	my @pairs = pairs @matchers, $request->{profileTypeID} ? (__profile_type__ => $request->{profileTypeID}) : ();
	my $first = max($request->{start} - $lead, (time - 7 * 86400) * 1000) * 1_000_000;
	my $last = $request->{end} * 1_000_000;

	die "the query time range exceeds the limit\n" if $request->{end} - $request->{start} > 86_400_000;
	return grep {
		my $labels = $_->{labels};
		all { ($labels->{ $_->[0] } // '') eq $_->[1] } @pairs
	} grep { $_->{nanos} >= $first && $_->{nanos} <= $last } @$rows;
}

sub grouped
{
	my ($names, @rows) = @_;
	my %groups;

	push @{ $groups{ join "\0", map { $_ // '' } @{ $_->{labels} }{@$names} } }, $_ for @rows;
	return map { [ label_pairs($_->[0]{labels}, @$names), $_ ] } @groups{ sort keys %groups };
}

sub timeline
{
	my ($request, $labels, $rows) = @_;
	my %points;

	use integer;
	$points{ max($_->{nanos} / 1_000_000, $request->{start}) } += $_->{value} for @$rows;
	return { labels => $labels, points => [ map { { timestamp => "$_", value => $points{$_} } } sort keys %points ] };
}

sub decode_merge_request
{
	my ($bytes) = @_;
	my $varint = sub {
		my ($number, $shift, $byte) = (0, 0, 128);

		for (; $byte > 127; $shift += 7) { $number |= (($byte = ord substr $bytes, 0, 1, '') & 127) << $shift }
		return $number;
	};
	my %request;

	while (length $bytes)
	{
		my ($key, $value) = ($varint->(), $varint->());

		utf8::decode($value = substr $bytes, 0, $value, '') if $key & 2;
		$request{ (qw(- profileTypeID labelSelector start end maxNodes))[ $key >> 3 ] } = $value;
	}
	return \%request;
}

sub merge
{
	my ($rows, $request) = @_;
	my (undef, @type) = split /:/, $request->{profileTypeID};
	my @samples = map { [ $_->{stack}, {}, $_->{value} ] } matching($rows, $request, 0);

	$_->[0] = 'other' for @samples[ ($request->{maxNodes} || 8192) .. $#samples ];
	return @samples
	  ? encode_profile({ types => ["$type[0]:$type[1]"], period => "$type[2]:$type[3]", nanos => 1, samples => \@samples })
	  : '';
}

my %methods = (
	LabelNames => sub { my ($rows, $request) = @_; return { names => [ uniq map { keys %{ $_->{labels} } } matching($rows, $request, 0) ] } },
	Series => sub {
		my ($rows, $request) = @_;
		return { labelsSet => [ map { { labels => $_->[0] } } grouped($request->{labelNames}, matching($rows, $request, 0)) ] };
	},
	SelectSeries => sub {
		my ($rows, $request) = @_;
		die "the model takes only steps of a millisecond\n" if $request->{step} != 0.001;
		return { series => [ map { timeline($request, @$_) } grouped($request->{groupBy}, matching($rows, $request, 1)) ] };
	});

# The status and the body.  "trouble" may give them instead, as an array, which is empty for no answer.
sub answer
{
	my ($rows, $trouble, $head, $body) = @_;
	my ($prefix, $method) = $head =~ m{\APOST (\S*)/querier\.v1\.QuerierService/(\w+) };
	my $request = $method eq 'SelectMergeProfile' ? decode_merge_request($body) : decode_json($body);
	my $instead = $trouble->{$prefix} && $trouble->{$prefix}->($method, $request, $head);

	return @$instead if $instead;
	return (200, $methods{$method} ? encode_json($methods{$method}->($rows, $request)) : merge($rows, $request));
}

sub serve
{
	my ($listener, $rows, $trouble) = @_;
	my @held;

	local $SIG{PIPE} = 'IGNORE';
	while (my $socket = $listener->accept)
	{
		my $head = do { local $/ = "\r\n\r\n"; <$socket> } // next;
		read $socket, my $body, ($head =~ /^Content-Length: (\d+)/mi)[0] // next;
		my ($status, $bytes) = eval { answer($rows, $trouble, $head, $body) };

		($status, $bytes) = (400, encode_json({ message => $@ })) if $@;
		push @held, $socket if !$status;
		print {$socket} "HTTP/1.1 $status -\r\nConnection: close\r\nContent-Length: " . length($bytes) . "\r\n\r\n$bytes" if $status;
	}
	return;
}

my @models;

END { kill 'KILL', @models }

# "trouble" has a function for some prefixes of the URL.  See "answer".
sub start_model
{
	my ($trouble, @profiles) = @_;
	my $listener = IO::Socket::INET->new(LocalAddr => '127.0.0.1', Listen => 64) or die "listen: $!";
	my $pid = fork // die "fork: $!";

	if ($pid == 0)
	{
		eval { serve($listener, [ map { rows_of($_) } @profiles ], $trouble); 1 } or warn $@;
		_exit(1);
	}
	push @models, $pid;
	return 'http://127.0.0.1:' . $listener->sockport;
}

1;
