# pgpprof's own code, packages, groups and owners, and its sweep of a fleet.
use strict;
use warnings;
use JSON::PP qw(decode_json);
use PostgreSQL::Test::Utils;
use ClientTest qw(client);
use PprofTest qw(start_node run);
use ServerTest qw(start_server);
use Test::More;

my $node = start_node('owners');
my $directory = PostgreSQL::Test::Utils::tempdir;
local @ENV{qw(PGHOST PGPORT PGDATABASE)} = ($node->host, $node->port, 'postgres');

sub sql { my ($query) = @_; return $node->safe_psql('postgres', $query); }

sub json
{
	my (@arguments) = @_;
	my (undef, $output, $messages) = run('pgpprof', @arguments, '--json');

	return decode_json($output || die $messages);
}

# Each group's labels, and the functions that have the figure.
sub figures
{
	my ($figure, @arguments) = @_;
	my $report = json(@arguments);

	return join '; ', map {
		join ' ', (map { "[$_]" } sort values %{ $_->{labels} // {} }),
		  map { "$_->{name} $_->{$figure}" } grep { $_->{$figure} } @{ $_->{functions} }
	} @{ $report->{groups} // [$report] };
}

sub file
{
	my ($name, $contents) = @_;

	unlink "$directory/$name";
	append_to_file("$directory/$name", $contents);
	return "$directory/$name";
}

# In seconds: what cart spends in regexp, what pay spends itself, and 1 for the runtime.
sub raw
{
	my ($cart, $pay) = @_;

	return "Duration: 10s\nSamples:\ncpu/seconds\n$cart: 3 2 1\n  tenant:[a]\n$pay: 4 1\n  tenant:[b]\n1: 5\nLocations\n"
	  . "1: 0x1 main.main /src/main.go:1 s=0\n2: 0x2 acme.dev/cart.Total /src/cart/a.go:7 s=0\n"
	  . "3: 0x3 regexp.Compile /go/src/regexp/a.go:1 s=0\n4: 0x4 acme.dev/pay.Charge /src/pay/a.go:2 s=0\n"
	  . "5: 0x5 runtime.gc /go/src/runtime/a.go:1 s=0\n";
}

my ($old, $new) = (file('old', raw(4, 2)), file('new', raw(8, 2)));
my @query = ('--sql', "SELECT pprof_import(pg_read_binary_file('$old'))");

# With no store.
for my $subject ([ '--files', $old ], \@query)
{
	is(figures(qw(flat top --own), @$subject), 'acme.dev/cart.Total 4 acme.dev/pay.Charge 2 runtime.gc 1', "$subject->[0] --own");
	is(figures(qw(flat top --packages), @$subject), 'regexp 4 acme.dev/pay 2 runtime 1', "$subject->[0] --packages");
	is(figures(qw(flat top --group-by tenant), @$subject), '[a] regexp.Compile 4; [b] acme.dev/pay.Charge 2; runtime.gc 1', "$subject->[0] --group-by");
}
is(figures(qw(flat top --own --packages --focus regexp --files), $old), 'acme.dev/cart 4', '--focus sees what --own cuts off');
is(figures(qw(flat_change diff --own --absolute --files), $old, $new), 'acme.dev/cart.Total 4', 'diff --own');
like(client(qw(top --own --store nosuch --files), $old), qr/^1 .*store "nosuch" does not exist/, 'a store that is named must exist');

# Owners, with a repository for each service.
sql('SELECT pprof_create_store()');
my $shop = file('shop', "\xef\xbb\xbf* \@core\r\n/cart/ \@cart # the last match wins\r\n");
is(client(qw(load -l service_name=shop.eu --owners), $shop), "0 pgpprof: rules of owners for service shop.eu: 2\n", 'load --owners');
client(qw(load -l service_name=shop.eu --owners), $shop);
client(qw(load --owners), file('all', "* \@rest\n"));
is(sql('SELECT count(*) FROM profiles.owners'), 3, 'a load replaces its own rules, and no others');

# shop.eu gets dearer.  shopxeu does not, but goes from one pod to two.
sql(qq{
	SELECT pprof_ingest(pprof_import(pg_read_binary_file(path)), jsonb_build_object('service_name', service, 'pod', pod), now() - age::interval)
	FROM (VALUES ('shop.eu', 'a', '$old', '90 min'), ('shop.eu', 'a', '$new', '30 min'),
	             ('shopxeu', 'b', '$old', '90 min'), ('shopxeu', 'b', '$old', '30 min'), ('shopxeu', 'c', '$old', '30 min')) AS t (service, pod, path, age)});
my @by_owner = qw(flat top --own --group-by __owner__);
is(figures(@by_owner, 'process_cpu{service_name="shop.eu"}'),
	'[@cart] acme.dev/cart.Total 8; [@core] acme.dev/pay.Charge 2; runtime.gc 1', "a service's rules come before the store's");
is(figures(@by_owner, 'process_cpu{service_name="shopxeu"}'),
	'[@rest] acme.dev/cart.Total 8 acme.dev/pay.Charge 4; runtime.gc 2', 'and hold for no other');
sql(q{INSERT INTO profiles.owners (priority, owner, function) VALUES (99, 'bank', '/pay')});
is(figures(@by_owner, '--files', $old), '[@rest] acme.dev/cart.Total 4; [bank] acme.dev/pay.Charge 2; runtime.gc 1',
	"a rule by hand comes first, and files get the store's owners");
is(client(qw(top process_cpu --packages -n 1 --group-by), 'service_name, __owner__', '--focus', 'regexp'), <<'TABLE', 'a table for each group');
0 service_name="shop.eu" __owner__="@cart": 8.00s
       flat       flat%         cum        cum%  package
      8.00s     100.00%       8.00s     100.00%  regexp

service_name="shopxeu" __owner__="@rest": 8.00s
       flat       flat%         cum        cum%  package
      8.00s     100.00%       8.00s     100.00%  regexp
TABLE
like(client(qw(top process_cpu --own -n 1)), qr/^0 .*\n +16\S* .* acme.dev\/cart.Total\n\z/, 'the quick table takes --own');

my @diff = qw(diff process_cpu --base 2h --group-by service_name);
is(join(' ', map { "$_->{labels}{service_name} " . int $_->{change_pct} } @{ json(@diff)->{groups} }),
	'shop.eu 57 shopxeu 0', 'each group is weighed by its own pods');
like(client(@diff, qw(--fail-above 50)), qr/^3 .*error: service_name="shop.eu": the cost grew by more than 50%\n(?!.*error)/s, 'one group fails the gate');
like(client(@diff, qw(--fail-above 60)), qr/^0 /, 'or none');
is(join(' ', map { "$_->{labels}{pod} $_->{base}{total} $_->{other}{total}" } @{ json(qw(diff process_cpu --base 2h --group-by pod))->{groups} }),
	'a 7 11 b 7 7 c 0 7', 'a group may be new');

# A load that fails changes nothing.
my $rules = sql('TABLE profiles.owners');
like(client(qw(load --owners), file('notes', "Notes\n")), qr/^1 .*names no owner/, 'a file of another kind is refused');
like(client(qw(load --owners), file('wide', "*\0 \0\@\0a\0")), qr/^1 .*invalid byte sequence/, 'and so is UTF-16');
like(client(qw(load --owners), file('many', "* \@a\n" x 9999)), qr/^1 .*more than 10000 owners rules/, 'and one that overfills the store');
is(sql('TABLE profiles.owners'), $rules, 'the old rules stay');
client(qw(load --root /elsewhere --owners), file('all', "/cart/ \@rest\n"));
unlike(figures(@by_owner, '--files', $old), qr/\@rest/, '--root anchors the patterns');
client(qw(load --owners), file('all', ''));
is(sql(q{SELECT string_agg(owner, ' ' ORDER BY id) FROM profiles.owners}), '@cart @core bank', 'an empty file removes its rules');

like(client(qw(diff proces_cpu --base 2h)), qr/^1 [^\n]*nothing matches the type "proces_cpu"\n[^\n]*"process_cpu"\.\n[^\n]*no profile matches/, 'a typo is named once');
my $server = start_server();
like($server->ask('/api/sample-types?selector=proces_cpu'), qr/^200 .*"warnings": ?\[\]/s, 'but not in the explorer');
$server->stop;
like(client(split ' '), qr/^2 /, $_) for 'top a --lines --packages', 'diff a --base 2h --group-by a -o a.svg', 'top a --group-by ,', 'changes a', 'load --root / a';

# The sweep.  In "slow", check spends 2 more seconds of 10 in regexp.
sql(q{
	SELECT pprof_ingest(pprof_set_duration(pprof_from_folded(format(E'main.check;regexp.Compile %s\nmain.render %s',
	                        1000 + 2000 * (service = 'slow' AND minute < 60)::int + minute * 7 % 11, 3000 + minute * 5 % 13), 'cpu', 'milliseconds'), '10 s'),
	                    jsonb_build_object('service_name', service, 'fleet', 'x'), now() - interval '1 min' * (minute + 0.5))
	FROM unnest('{slow, same}'::text[]) AS service, generate_series(0, 119, 2) AS minute});
my @changes = ('changes', 'process_cpu{fleet="x"}', qw(--base 2h));
is( join('; ', sort map { sprintf '%s %s %s %.0f', $_->{labels}{service_name}, $_->{name} // '-', $_->{called_from} // '-', $_->{change_pct} }
		grep { ($_->{name} // '') ne 'main.check' } @{ json(@changes)->{changes} }),
	'slow - - 50; slow regexp.Compile main.check 50', 'changes --json');
like(client(@changes, qw(--fail-above 40)), qr/^3 .*service_name="slow"\n.* 0\.10\d +0\.30\d +cores +49\.\d\d% .* regexp.Compile, from main.check\n/s, 'changes fails a gate');
like(client(@changes, qw(--fail-above 60)), qr/^0 /, 'or passes it');
like(client(qw(changes process_cpu{fleet="x"} --since 2h --until 1h --base 1h..0s --fail-above 1)), qr/^0 .* -33\.\d\d%/s, 'what got cheaper passes');
is(client(qw(changes process_cpu{service_name="same"} --base 2h)), "0 pgpprof: no change stands out from the noise\n", 'no change');
like(client(qw(changes process_cpu --base 9d..8d --fail-above 1)), qr/^1 .*no profile matches/, 'a sweep of nothing does not pass');
like(client(qw(changes process_cpu{fleet="x"} --base 63m --fail-above 1), @$_), qr/^1 .*no group could be compared/, "nor one of too few profiles @$_")
  for [], ['--json'];
like(client(qw(changes process_cpu{fleet="x"} --base 63m)), qr/^1 .*no group could be compared/, 'which is not called unchanged');
is(client(qw(changes process_cpu{service_name="same"} --base 2h --fail-above 1 --json)), qq(0 {"failed" : false, "changes" : []}\n), 'an unchanged group passes');
like(client(qw(diff process_cpu{fleet="x"} --base 2h --group-by service_name --focus nothing)), qr/^0 .*per second: 0 -> 0\n/s, 'groups of no samples cost nothing');

# It grows by 0.5%.
sql(q{
	SELECT pprof_ingest(pprof_set_duration(pprof_from_folded('main.f ' || 1000 + 5 * (minute < 60)::int, 'cpu', 'milliseconds'), '10 s'),
	                    '{"service_name": "slight"}', now() - interval '1 min' * (minute + 0.5))
	FROM generate_series(5, 115, 10) AS minute});
like(client(qw(changes process_cpu{service_name="slight"} --base 2h --fail-above 0.2)), qr/^3 .* 0\.50%/s, 'a gate under 1% holds');

done_testing();
