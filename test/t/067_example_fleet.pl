# The fleet of "make explore" tells the same stories whenever it is looked at.
use strict;
use warnings;
use PostgreSQL::Test::Utils;
use PprofTest qw(start_node load_examples);
use Test::More;

my $node = start_node('example_fleet');
my $examples = "$ENV{TESTDIR}/examples";

sub sql { my ($query) = @_; return $node->safe_psql('postgres', $query) =~ s{example\.com/shop/}{}gr; }

load_examples($node, 'postgres');
sql("\\cd '$examples'\n\\i fleet.sql");

# Without the libraries' frames, profiles are far quicker to make.
sql('UPDATE fleet.parts SET profile = pprof_filter(profile, show => $$^example|gcBgMarkWorker$$)');

# Later moments must be in the past too.
sql(q{UPDATE fleet.clock SET start = start - interval '9 hours'});
my $start = sql('SELECT quote_literal(start) FROM fleet.clock') . '::timestamptz';

# At 18 minutes a release is only 3 minutes old.
for my $minute (0, 18, 480)
{
	my $now = "($start + interval '$minute min 30 s')";
	my $hour = "tstzrange($now - interval '1 hour', $now)";

	sql("UPDATE fleet.clock SET next_minute = greatest(next_minute, $minute - 60); CALL fleet.feed($now)");
	is( sql(qq{
		SELECT labels ->> 'service_name', labels ->> '__name__', string_agg(name, ',') FILTER (WHERE name = called_from),
		       sign(min(change_pct))
		FROM pprof_changes('{}', tstzrange($now - interval '25 hours', $now - interval '24 hours'), $hour,
		                   '{service_name, __name__}')
		GROUP BY 1, 2 ORDER BY 1, 2}),
		join("\n",
			'checkout|process_cpu|checkout.discount|1', 'inventory|mutex|inventory.take|1',
			'media|process_cpu|media.encode|-1', 'sessions|memory|sessions.remember|1'),
		"after $minute minutes, four things differ from the day before, and nothing else");
	is( sql(qq{
		SELECT labels ->> 'endpoint', name, sign(change_pct)
		FROM (SELECT max(time) FROM profiles.deploys WHERE service_name = 'checkout' AND time <@ $hour) AS d (deploy),
		     pprof_changes('process_cpu{service_name="checkout"}', tstzrange(lower($hour), deploy), tstzrange(deploy, $now),
		                   '{endpoint}')
		WHERE name = called_from}),
		'/order|checkout.discount|1',
		'... and the last deploy made one function slower, on one endpoint');
}

my ($file, $line) = split /\|/, sql(q{
	SELECT file, line FROM pprof_query_top('process_cpu', granularity => 'lines')
	WHERE name LIKE '%.discount' ORDER BY cum DESC LIMIT 1});
like((split /\n/, slurp_file("$examples/fleet/$file"))[ $line - 1 ],
	qr/json\.Unmarshal/, 'the source has the cause at the costliest line');
is(sql(q{SELECT path, code FROM fleet.costs, generate_subscripts(path, 1) AS i
         WHERE fleet.frame_at(path[i], coalesce(path[i + 1] || '(', code)) IS NULL}),
	'', 'every call is in the source');
is(sql(q{SELECT pprof_label_values('__owner__', 'process_cpu')}), "discovery\norders\nplatform", 'there are three teams');
is(sql(q{SELECT DISTINCT key FROM pprof_labels(pprof_query('process_cpu{span_name="/order", span_id!=""}', NULL, NULL))
         WHERE key ~ '^(span|trace)_' ORDER BY 1}),
	"span_id\nspan_name\ntrace_id", 'requests are traced');

done_testing();
