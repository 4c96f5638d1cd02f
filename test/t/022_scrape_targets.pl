# What pgpprof scrape makes of its targets: their URLs, answers, numbers and guards.
use strict;
use warnings;
use PostgreSQL::Test::Cluster;
use PostgreSQL::Test::Utils;
use ClientTest qw(client start_service);
use PprofTest qw(start_node write_file run);
use Test::More;
use File::Basename qw(dirname);

my $node = start_node('targets');
$node->safe_psql('postgres', 'SELECT pprof_create_store()');
local @ENV{qw(PGHOST PGPORT PGDATABASE)} = ($node->host, $node->port, 'postgres');
delete local @ENV{ grep { /_proxy$/i } keys %ENV };

my $directory = PostgreSQL::Test::Utils::tempdir;
my $service = start_service('-files', $directory);
my $dead = '127.0.0.1:' . PostgreSQL::Test::Cluster::get_free_port();
my @once = qw(scrape --no-maintain --once --interval 1s);
my @goroutines = (@once, qw(--types goroutine));

sub sql { my ($query) = @_; return $node->safe_psql('postgres', $query); }

sub pprof_bytes
{
	my ($profile) = @_;
	return pack 'H*', sql("SELECT encode(pprof_to_bytea($profile, false), 'hex')");
}

# The URL of a target whose every endpoint gives these bytes.
sub serving
{
	my ($name, $bytes) = @_;

	open my $file, '>:raw', "$directory/$name" or die $!;
	print {$file} $bytes;
	close $file or die $!;
	return "$service/files/$name";
}

sub stored
{
	my ($name) = @_;
	return sql("SELECT type, total FROM profiles.profile_list WHERE service_name = '$name' ORDER BY 1, 2");
}

sub raw_profile
{
	my ($type, $unit, $value) = @_;
	return
	  "PeriodType: $type $unit\nPeriod: 1\nSamples:\n$type/$unit\n $value: 1\nLocations\n 1: 0x1 f a:1 s=0\n";
}

# URLs
like(client(@once, qw(-l service_name=pasted), "http://$service/debug/pprof/profile?seconds=2&debug=1"),
	qr/^0 /, 'a pasted URL');
is(
	sql(
		q{SELECT (pprof_function(pprof_query('memory{service_name="pasted"}'), 'main.hold', 'inuse_space')).flat >> 20,
		         (pprof_function(pprof_query('goroutines{service_name="pasted"}'), 'main.park')).cum}
	),
	'64|50',
	'gives whole snapshots, not deltas'
);

# Answers
like(
	client(@once, qw(--types cpu -l service_name=flaky), serving('flaky', 'upstream connect error 111')),
	qr/^1 .*cpu of .*flaky\): the response is plain text.*"upstream connect error 111".*--allow-folded/s,
	'an error with the status 200 is logged'
);
client(@once, qw(--types cpu -l service_name=flaky), serving('flaky', raw_profile('cpu', 'nanoseconds', 7)));
is(stored('flaky'), 'process_cpu|7', 'and not stored, unlike a later profile in a format that names itself');
client(@once, qw(--types cpu -l service_name=folded --allow-folded), serving('folded', "main;work 3\n"));
is(stored('folded'), 'process_cpu|3', '--allow-folded');

my $wall = pprof_bytes("pprof_from_raw('" . raw_profile('wall', 'nanoseconds', 9) . "')");
client(@once, qw(--types cpu -l service_name=node), serving('node', $wall));
is(stored('node'), 'wall|9', 'a /profile of wall time is stored as that');

# The targets file
my $one_goroutine = pprof_bytes("pprof_from_raw('" . raw_profile('goroutine', 'count', 1) . "')");
my $plain = serving('plain', $one_goroutine);
my %labels = (
	q{a=b, c=d} => 'b|d',
	q{a=b,c=d,} => 'b|d',
	q{; a=b; c=d} => 'b|d',
	q{a='web' c='x "y", z'} => 'web|x "y", z',
	q{a="b, e=f", c=it's # note} => q{b, e=f|it's},
	q{a=x,y "c=p q"} => 'x,y|p q',
);
my @lines = sort keys %labels;
is(
	client(
		@goroutines, '--targets',
		write_file('labels', join '', map { "$plain, line=$_ $lines[$_]\n" } 0 .. $#lines)
	),
	'0 ',
	'labels as people write them'
);
is(
	sql("SELECT labels ->> 'a', labels ->> 'c' FROM profiles.series WHERE labels ->> 'line' = '$_'"),
	$labels{ $lines[$_] },
	$lines[$_]
) for 0 .. $#lines;

my %mistakes = (
	q{a='b} => 'a quote is not closed',
	q({a="b"}) => 'expected NAME=VALUE',
	"a=\xe2\x80\x9cb\xe2\x80\x9d" => 'curly quote',
	"a=b\xc2\xa0c=d" => 'no-break space',
	"a=caf\xe9" => 'not UTF-8',
);
like(
	client(@goroutines, '--targets', write_file('mistake', "# ours\n$plain $_\n")),
	qr/^1 .*mistake, line 2: .*$mistakes{$_}/,
	$mistakes{$_}
) for sort keys %mistakes;
like(client(@once, '--targets', write_file('none', "# none\n")), qr/^1 .*none lists no targets/,
	'no targets');

# A private CA, and a token
sub make_certificate
{
	my ($name, @options) = @_;
	my ($status, undef, $messages) =
	  run(qw(openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2),
		'-subj', "/CN=$name", '-keyout', "$directory/$name.key", '-out', "$directory/$name.crt", @options);

	die $messages if $status;
	return slurp_file("$directory/$name.crt") . slurp_file("$directory/$name.key");
}
make_certificate($_) for qw(ca stranger);
my $certificate = make_certificate('target', '-CA', "$directory/ca.crt", '-CAkey', "$directory/ca.key",
	qw(-addext subjectAltName=IP:127.0.0.1));
my $guarded =
  'https://' . start_service('-certificate', write_file('target.pem', $certificate), qw(-token hunter2));
my @trusting = (@goroutines, '--cacert', "$directory/ca.crt");

like(client(@goroutines, $guarded), qr/^1 .*certificate.*--cacert/s, 'a private CA is not trusted');
like(
	client(@goroutines, '--cacert', "$directory/stranger.crt", $guarded),
	qr/^1 .*certificate/,
	'nor by naming another'
);
like(
	client(@goroutines, qw(--cacert missing), $guarded),
	qr/^1 .*"missing": No such file/,
	'which must exist'
);
like(client(@trusting, $guarded), qr/^1 .*HTTP status 401: bad token/, '--cacert');
is(
	client(@trusting, qw(-l service_name=guarded -H), 'Authorization: Bearer hunter2', qw(-H A:b), $guarded),
	'0 ',
	'--header'
);
like(stored('guarded'), qr/^goroutines\|\d+\z/, 'lets the profile through');
is(
	client(
		@trusting, '--header=@' . write_file('headers', "A: b\r\n\r\nAuthorization: Bearer hunter2\r\n"),
		$guarded
	),
	'0 ',
	'headers from a file'
);
is(client(@trusting, "$guarded/?seconds=1&token=hunter2"), '0 ', "a URL's other parameters are kept");
like(
	client(@trusting, '-H', 'Authorization: Bearer hunter3', $guarded),
	qr/^1 .*HTTP status 401\n\z/,
	'an echoed token is not logged'
);
like(
	client(@trusting, '-H', $_, $guarded),
	qr/^[12] (?!.*hunter2).*"Name: value"/s,
	'nor is a malformed header'
) for 'Bearer hunter2', "A: b\r\nC: hunter2", '@' . write_file('bare', "hunter2\n");

# Proxies
{
	local @ENV{qw(http_proxy https_proxy)} = ("http://me:hunter2\@$service") x 2;
	like(
		client(@goroutines, $dead),
		qr/^1 .*status 403.*\n.*http_proxy sends requests through the proxy $service, unless no_proxy.*\n\z/,
		'a refusal names the proxy, without its password'
	);
	like(
		client(@goroutines, "https://$dead"),
		qr/^1 .*proxy answered with HTTP status 403\n.*https_proxy .* $service/,
		'also for TLS'
	);
	local $ENV{http_proxy} = $dead;
	like(client(@goroutines, $plain), qr/^1 .*connect.*\n.*the proxy $dead/, 'and when it is down');
	local $ENV{no_proxy} = '127.0.0.1';
	like(
		client(@goroutines, "$service/files/missing"),
		qr/^1 .*status 404.*\n\z/,
		'but not when it is bypassed'
	);
}

# Together these answers are twice the default queue.  The padding is a field that pprof does not have.
my $padded = serving('padded', $one_goroutine . "\xa2\x06\x80\x80\x14" . "\0" x (20 << 14));
is(
	client(
		qw(scrape --no-maintain --once --types goroutine -l service_name=fleet --targets),
		write_file('fleet', join '', map { "$padded/$_\n" } 1 .. 400)
	),
	'0 ',
	'400 targets'
);
is(
	sql(q{SELECT count(DISTINCT labels), sum(total) FROM profiles.profile_list WHERE service_name = 'fleet'}),
	'400|400', 'are all stored'
);

# The example unit, where only pg_config knows where the program is.
{
	my ($command) =
	  slurp_file("$ENV{TESTDIR}/examples/pgpprof-scrape.service") =~ m{^ExecStart=/bin/sh -c '(.*)'$}m;
	my $bindir = dirname((run(qw(sh -c), 'command -v pgpprof'))[1] =~ s/\n//r);
	my $targets = write_file('unit', "$plain service_name=unit\n");

	append_to_file("$directory/pg_config", "#!/bin/sh\necho '$bindir'\n");
	chmod 0755, "$directory/pg_config" or die $!;
	local $ENV{PATH} = $directory;
	run(qw(/bin/sh -c),
		$command =~ s/\$\$/\$/gr =~ s{/etc/pgpprof/targets}{$targets --once --types goroutine}r);
}
is(stored('unit'), 'goroutines|1', 'the example unit finds the program after make install');

done_testing();
