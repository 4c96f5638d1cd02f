# Between installing the library and the update, the type answers as before, and the store asks for the update.
use strict;
use warnings;
use PostgreSQL::Test::Utils;
use Test::More;
use UpdateTest qw(start_update_node create_database fill_store dump_of totals install_library update);

my $node = start_update_node('old_catalog', "test.examples = '$ENV{TESTDIR}/examples'");
my $asks = '55000 Run ALTER EXTENSION pprof UPDATE';

for my $release (qw(1.0 1.1))
{
	my $database = fill_store($node, create_database($node, 'release' . $release =~ tr/.//dr, $release));
	my $call_all = sub { return { map { split /\t/ } split /\n/, $node->safe_psql($database, slurp_file('test/update/calls.sql')) } };
	my $dump = sub { return dump_of($node, $database) =~ s/^(\\(un)?restrict|SELECT pg_catalog.setval).*//mgr };
	my ($before, $dumped) = ($call_all->(), $dump->());

	install_library($node, $database);
	is($dump->(), $dumped, "$release: pg_dump gives the same");

	my $meanwhile = $call_all->();
	my (undef, undef, $messages) = $node->psql($database, "\\set VERBOSITY verbose\nCALL pprof_maintain()");
	update($node, $database);
	my $after = $call_all->();

	cmp_ok(scalar keys %$before, '>', 70, "$release: its routines and views are called");
	for my $name (sort keys %$before)
	{
		my @allowed = $name =~ /\bname\)$|^pprof_shard_|^profiles\./ ? ($asks, $before->{$name}) : $after->{$name};

		like($before->{$name}, $name =~ /schedule/ ? qr/^55000 Install pg_cron/ : qr/^answer /, "$release: $name has good arguments");
		ok((grep { $_ eq $meanwhile->{$name} } @allowed), "$release: $name") or diag $meanwhile->{$name};
	}
	is_deeply([ grep { $meanwhile->{$_} ne $asks } grep { /^pprof_(ingest|query|timeline|delete)/ } sort keys %$before ],
		[], "$release: ingest, queries and deletes all ask for the update");

	# The maintenance of 1.0 is SQL alone up to a rollup, whose failure it turns into a warning.
	like($messages, $release eq '1.0' ? qr/could not roll up/ : qr/55000:.*ALTER EXTENSION/s, "$release: maintenance waits for it");
	is(totals($node, $database, 'CALL pprof_maintain()'), '132|40', "$release: and nothing is lost");
}

done_testing();
