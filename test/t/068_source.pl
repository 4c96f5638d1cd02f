# Source beside the lines' costs: pgpprof serve --source, and pgpprof top --source.
use strict;
use warnings;
use File::Basename qw(dirname);
use File::Path qw(make_path);
use File::Temp qw(tempdir);
use JSON::PP qw(decode_json encode_json);
use MIME::Base64 qw(encode_base64);
use POSIX qw(mkfifo);
use PprofTest qw(start_node run);
use ServerTest qw(start_server);
use Test::More;

my $node = start_node('source');
local @ENV{qw(PGHOST PGPORT PGDATABASE)} = ($node->host, $node->port, 'postgres');

# Outside the build's directory, which may be in a work tree of its own.
my $top = tempdir(CLEANUP => 1);
my ($commit, $other) = ('abc1234' . '0' x 33, 'def5678' . '1' x 33);

sub file
{
	my ($name, $contents) = @_;

	make_path(dirname("$top/$name"));
	open my $file, '>:raw', "$top/$name" or die "$name: $!";
	print {$file} $contents // "$name\n";
	return close $file;
}

file($_) for qw(secret.go outside/secret.go shop/server.go shop/http/server.go shop/main.go shop/.env shop/config shop/check.go
  shop/.hidden/a.go shop/hidden.go shop/tenant.go shop/unnamed.go shop/cart/check.py shop/vendor/x.org/y/y.go shop/Cart.java
  shop/src/main/java/com/acme/Cart.java shop/services/pay/main.go shop/both.go bare/both.go bare/bare.go linked/linked.go), 'shop/a b#.go';
file('shop/cart/check.go', join '', map { "\tline $_\n" } 1 .. 30);
file('shop/odd.go', "\xef\xbb\xbf<script>&\"\r\n\xff\xc3\xa9\e[2J\xc2\x9b\r\n\r\nlast");
file('shop/long.go', 'x' x 2000 . "\n" x 6000);
file('shop/binary.go', "a\0b");
file('shop/.git/config');
file('shop/.git/HEAD', "ref: refs/heads/main\n");
file('shop/.git/refs/heads/main', "$commit\n");
file('shop/.git/packed-refs', "# pack-refs with: peeled\n$other refs/heads/next\n$other refs/tags/v1\n^$commit\n");
file('linked/.git', "gitdir: ../shop/.git/worktrees/linked\n");
file('shop/.git/worktrees/linked/HEAD', "ref: refs/heads/next\n");
file('shop/.git/worktrees/linked/commondir', "../..\n");
symlink "$top/secret.go", "$top/shop/link.go" and symlink '../outside', "$top/shop/out" and symlink '.env', "$top/shop/env.go"
  and mkfifo("$top/shop/fifo.go", oct 600) or die $!;

# Each case is a service, with a profile for each set of labels.  Its lines 7, 9 and 25 cost 1, 2 and 3.
my ($ncases, $setup) = (0, '');

sub profile
{
	my ($file, $function) = @_;
	return encode_json({
		shared => { frames => [ map { { name => $function, file => $file, line => $_ } } 7, 9, 25 ] },
		profiles => [ { type => 'sampled', unit => 'none', samples => [ [0], [1], [2] ], weights => [ 1, 2, 3 ] } ] });
}

sub case
{
	my ($file, $function, @labels) = @_;
	my $case = { file => $file, function => $function //= 'main.work', service => 's' . $ncases++ };

	$setup .= sprintf q{SELECT pprof_ingest(pprof_import(convert_to($$%s$$, 'UTF8'), format => 'speedscope'), $$%s$$, now() - interval '5 min');},
	  profile($file, $function), encode_json({ __name__ => 'work', service_name => $case->{service}, %$_ }) for @labels ? @labels : {};
	return $case;
}

sub origin
{
	my ($ref, $repository, $root) = @_;
	return { service_git_ref => $ref, service_repository => $repository // 'https://example.com/acme/shop', $root ? (service_root_path => $root) : () };
}

sub rows
{
	my ($server, $case, %headers) = @_;
	my %query = (selector => qq{work{service_name="$case->{service}", __function__="$case->{function}"}},
		since => '2000-01-01', until => '2200-01-01', first => 1, last => 1, %$case);
	my $answer = $server->ask('/api/source?' . join('&', map { "$_=" . $query{$_} =~ s/(\W)/sprintf '%%%02X', ord $1/ger } keys %query),
		undef, %headers);

	return $answer =~ /^200 (.*)/s ? decode_json($1)->{rows} : die $answer;
}

my @found = (
	[ case('/build/src/cart/check.go'), "\tline 1" ],
	[ case('example.com/acme/shop/cart/check.go'), "\tline 1" ],
	[ case('C:\\build\\cart\\check.go'), "\tline 1" ],
	[ case('/build/main.go'), 'shop/main.go' ],
	[ case('/build/main.go', undef, { service_root_path => 'services/pay' }), 'shop/services/pay/main.go' ],
	[ case('./cart/check.py', 'check'), 'shop/cart/check.py' ],
	[ case('/usr/lib/python3/site-packages/cart/check.py', 'check'), 'shop/cart/check.py' ],
	[ case('Cart.java', 'com/acme/Cart.add'), 'shop/src/main/java/com/acme/Cart.java' ],
	[ case('Cart.java', 'com.acme.Cart.add'), 'shop/src/main/java/com/acme/Cart.java' ],
	[ case('/build/vendor/x.org/y/y.go', 'x.org/y.F'), 'shop/vendor/x.org/y/y.go' ],
	[ case('/build/bare/both.go'), 'bare/both.go' ],
	[ case('/build/both.go', undef, origin($commit, 'example.com/a/b')), 'shop/both.go' ],
	[ case('secret.go', undef, { service_root_path => '..' }), undef ],
	[ case('/usr/local/go/src/net/http/server.go', 'net/http.(*conn).serve'), undef ],
	[ case('/go/pkg/mod/x.org/y@v1.0.0/server.go', 'x.org/y.F'), undef ],
	[ case('/go/src/x.org/y/server.go', 'x.org/y.F'), undef ],
	[ case('/build/server.go', 'example.com/acme/shop.F'), 'shop/server.go' ],
	[ case('Cart.java', 'org/other/Cart.add'), undef ],
	map { [ case($_), undef ] } "$top/secret.go",
	qw(../secret.go cart/../../secret.go cart/../main.go link.go out/secret.go env.go .env .git/config .hidden/a.go fifo.go cart
	  binary.go /build/both.go));
my @doubts = (
	(map { [ case('main.go', undef, origin($_)), undef ] } $commit, 'abc1234', 'v1'),
	[ case('linked.go', undef, origin($other)), undef ],
	[ case('main.go'), 'The profiles have no service_git_ref' ],
	[ case('main.go', undef, origin($commit), origin($other)), 'The profiles differ in service_git_ref' ],
	[ case('main.go', undef, origin($commit), {}), 'The profiles differ in service_git_ref' ],
	[ case('main.go', undef, origin($other)), 'The profiles are of def567811111 and the checkout is at abc123400000' ],
	[ case('main.go', undef, origin('../heads/main')), 'The profiles are of ../heads/main and the checkout is at abc123400000' ],
	[ case('bare.go', undef, origin('v1')), "The profiles are of v1 and the checkout's commit is unknown" ]);
my $blob = 'https://example.com/acme/shop/blob/v1';
my @links = (
	(   map { [ case('example.com/acme/shop/cart/check.go', undef, origin('v1', $_)), "$blob/cart/check.go" ] }
		  qw(https://example.com/acme/shop.git https://me:token@example.com/acme/shop/ git@example.com:acme/shop.git
		  ssh://git@example.com:22/acme/shop example.com/acme/shop)),
	(   map { [ case('cart/check.py', 'check', origin('v1', $_)), undef ] } 'javascript:alert(1)//a/b', 'javascript://a/b', 'file:///a/b',
		'https://example.com/a"b', 'https://example.com/', '//example.com/a/b'),
	[ case('cart/check.py', 'check', origin('v1', 'http://git:3000/a/b', './svc/')), 'http://git:3000/a/b/blob/v1/svc/cart/check.py' ],
	[ case('example.com/acme/shop/v2/a b#.go', undef, origin('v1')), "$blob/a%20b%23.go" ],
	[ case('/build/services/pay/main.go', undef, origin('v1', undef, 'services/pay')), "$blob/services/pay/main.go" ],
	[ case('/build/cart/check.go', undef, origin('v1')), undef ],
	[ case('json/encoder.py', 'encode', origin('v1')), undef ],
	[ case('cart/check.py', 'check', origin('../../x')), undef ],
	[ case('cart/check.py', 'check', origin('v1'), origin('v2')), undef ]);
my ($check, $odd, $long) = (case('/build/cart/check.go', undef, origin('v1')), case('odd.go'), case('long.go'));
my ($hidden, $tenants) = (case('hidden.go', undef, { team => 'other' }), case('tenant.go', undef, { __tenant__ => 'a' }));

$node->safe_psql(
	'postgres', qq{
	SELECT pprof_create_store(); $setup
	CREATE ROLE visitor LOGIN PASSWORD 'secret';
	SELECT pprof_grant('visitor', 'read');
	ALTER TABLE profiles.series ENABLE ROW LEVEL SECURITY;
	CREATE POLICY own ON profiles.series TO visitor USING (NOT labels ? 'team')});
unlink $node->data_dir . '/pg_hba.conf';
$node->append_conf('pg_hba.conf', "local all visitor scram-sha-256\nlocal all all trust");
$node->restart;

my @sources = map { ('--source', "$top/$_") } qw(shop bare linked);
my $server = start_server(@sources);
is_deeply([ map { $_->{lines} } @{ rows($server, $_->[0]) } ], [ $_->[1] && [ $_->[1] ] ], "$_->[0]{file} is " . ($_->[1] // 'not shown')) for @found;
is(rows($server, $_->[0])->[0]{doubt}, $_->[1] && "$_->[1], so this source may be another version's.", $_->[1] // 'no doubt') for @doubts;
like(rows($server, $found[3][0])->[0]{doubt}, qr/^Only the file's name matches/, 'a base name is weak evidence');
is_deeply(rows($server, { %$check, first => 29, last => 40 }),
	[ { path => 'cart/check.go', first => 29, lines => [ "\tline 29", "\tline 30" ], doubt => undef, url => "$blob/cart/check.go" } ],
	'a row, at the end of its file');
is_deeply(rows($server, { %$odd, first => -1, last => '9' x 30 })->[0]{lines}, [ '<script>&"', "\x{fffd}\x{e9}\e[2J\x{9b}", '', 'last' ],
	'any bytes are text');
my $lines = rows($server, { %$long, last => 9000 })->[0]{lines};
is_deeply([ scalar @$lines, $lines->[0] ], [ 5000, 'x' x 1000 . '...' ], 'lines are bounded');
is_deeply(rows($server, { %$check, file => 'unnamed.go' }), [], 'a file that no profile names has no row');
is_deeply(rows($server, { %$check, until => '2001-01-01' }), [], 'nor has one out of the range');
is_deeply([ map { scalar @{ rows($server, $tenants, 'X-Scope-OrgID' => $_) } } qw(a b) ], [ 1, 0 ], "nor another tenant's");
is(rows($server, $hidden)->[0]{lines}[0], 'shop/hidden.go', 'the owner sees every series');
is($server->stop, 0, 'it stops cleanly') or diag $server->messages;

$server = start_server('--auth', @sources);
is_deeply([ map { scalar @{ rows($server, $_, Authorization => 'Basic ' . encode_base64('visitor:secret', '')) } } $check, $hidden ],
	[ 1, 0 ], "a hidden series' file has no row");
$server->stop;

$server = start_server();
is_deeply([ @{ rows($server, $_->[0])->[0] }{qw(url lines doubt path)} ], [ $_->[1], undef, undef, $_->[0]{file} ],
	"with no --source, $_->[0]{service} links to " . ($_->[1] // 'nothing')) for @links;
is_deeply(rows($server, $odd), [], 'and without a repository there is nothing to say');
is($server->stop, 0, 'it stops cleanly') or diag $server->messages;

sub top { my (@flags) = @_; return join '|', run(qw(pgpprof top --source main.work), @flags); }

my %costs = (7 => 1, 9 => 2, 25 => 3);
my $listing = join '', sprintf("%11s %11s %6s\n", qw(flat cum line)),
  map { $_ ? sprintf("%11s %11s %6d      line %d\n", ($costs{$_} // '') x 2, $_, $_) : ' ' x 27 . "...\n" } 3 .. 13, 0, 21 .. 29;
my $selector = qq{work{service_name="$check->{service}"}};
my $unlabelled = "0|main.work in cart/check.go\nThe profiles have no service_git_ref, so this source may be another version's.\n$listing|";

chdir "$top/shop/cart" or die $!;
is(top($selector), "0|main.work in check.go\n$blob/cart/check.go\n$listing|", 'top lists from the current directory');
chdir $ENV{TESTDIR} or die $!;
file('check.json', profile('/build/cart/check.go', 'main.work'));
file('odd.json', profile('odd.go', 'main.work'));
is(top('--files', "$top/check.json", '--source-dir', "$top/bare", '--source-dir', "$top/shop"), $unlabelled, 'and for files');
is(top('--sql', "SELECT pprof_import(pg_read_binary_file('$top/check.json'))", '--source-dir', "$top/shop"), $unlabelled, 'and a query');
file('shop/odd.go', "\n" x 6 . "<b>\e[2J\xc2\x9b\r.\n");
like(top('--files', "$top/odd.json", '--source-dir', "$top/shop"), qr/ 7  \Q<b>\E\\x1b\[2J\\xc2\\x9b\\x0d\.$/m, 'source cannot drive a terminal');
like(top($selector, '--source-dir', "$top/bare"), qr/^0\|.* 3 +3 +25\n\|.*source was not found/s, 'the costs need no source');
like(top(qq{work{service_name="$found[5][0]{service}"}}), qr/^1\|\|.*no sample has the function "main.work"/, 'a function that is not there');
like(top($selector, '--since', '1s'), qr/^1\|\|.*no profile matches/, 'an empty range');
like(top($selector, '--source-dir', "$top/none"), qr/^1\|\|.*could not open directory/, 'a directory that is not there');
like(top($selector, '--json'), qr/^2\|\|.*cannot be used with --json/, 'an option that does not go with it');

done_testing();
