# Processes for pgpprof scrape to find: one on each of 127.0.0.1 to 127.0.0.6, all at the same port.
#
# Each time that one is asked for its heap, it has allocated one more object, in a function of its
# own.  So a function with more than one object in the store was counted twice.
package TargetsTest;

use strict;
use warnings;
use ClientTest qw(start_program stop_program wait_for);
use Exporter qw(import);
use IO::Select;
use IO::Socket::INET;
use POSIX qw(_exit);
use PostgreSQL::Test::Cluster;
use PostgreSQL::Test::Utils;
use Session;
use Test::More;

our @EXPORT_OK = qw(start_targets put_file requests start_scraper stop_scraper scraper_log logs allocated allocates is_let_go counted_twice);

my $directory = PostgreSQL::Test::Utils::tempdir;
my ($session, $server, $scraper);

END { kill 'KILL', $server if $server }

# Replaces a file at once.  The targets serve it as /files/NAME, with the status 500 if it is empty.
# As an API server would, they answer continue=NAME with that file, and a watch with the file "watch".
sub put_file
{
	my ($name, $text) = @_;

	append_to_file("$directory/.new", $text);
	rename "$directory/.new", "$directory/$name" or die $!;
	return "$directory/$name";
}

sub profile
{
	my ($path, $process, $count) = @_;
	my $types = $path =~ /heap/ ? 'alloc_objects/count inuse_objects/count' : 'goroutine/count';
	my $values = $path =~ /heap/ ? '1 1' : '1';

	return join '', "PeriodType: space bytes\nPeriod: 1\nSamples:\n$types\n", (map { " $values: $_\n" } 1 .. $count),
	  "Locations\n", map { " $_: 0x$_ $process-$_ a:1 s=0\n" } 1 .. $count;
}

# A process has restarted when the file with its address as a name has changed.
sub answer
{
	my ($client, $asked) = @_;
	my $request = do { local $/ = "\r\n\r\n"; <$client> } // return;
	my ($path) = $request =~ /^GET (\S+)/ or return;
	my $address = $client->sockhost;
	my $process = $address . (-e "$directory/$address" ? slurp_file("$directory/$address") : '');
	my ($file) = grep { defined } $path =~ /&continue=(\w+)/, $path =~ /&(watch)=true/, $path =~ m{^/files/(\w+)};
	my $body = $file ? slurp_file("$directory/$file") : profile($path, $process, $path =~ /heap/ ? ++$asked->{$process} : 1);

	append_to_file("$directory/requests", join(' ', $address, $path, $request =~ /^Authorization: (.*)\r/m) . "\n");
	print {$client} 'HTTP/1.0 ', ($body eq '' ? 500 : 200), " X\r\n\r\n$body";
	return;
}

# Takes the node whose store the scraper is to fill.  Gives the port.
sub start_targets
{
	my ($node) = @_;
	my $port = PostgreSQL::Test::Cluster::get_free_port();
	my $listeners = IO::Select->new(
		map { IO::Socket::INET->new(LocalAddr => "127.0.0.$_:$port", Listen => 128, ReuseAddr => 1) or die $! } 1 .. 6);
	my %asked;

	$session = Session->new($node);
	$server = fork // die $!;
	return $port if $server;
	local $SIG{PIPE} = 'IGNORE';
	local @SIG{qw(TERM INT)} = ('DEFAULT') x 2;
	eval { answer(scalar $_->accept, \%asked) for $listeners->can_read; 1 } or _exit(1) while 1;
	return;
}

# Since the last call, each once: the address, the path, and any credentials.
sub requests
{
	return '' unless rename "$directory/requests", "$directory/old";
	my %seen = map { $_ => 1 } split /\n/, slurp_file("$directory/old");
	return join "\n", sort keys %seen;
}

sub start_scraper
{
	my (@arguments) = @_;

	$scraper = start_program([ qw(pgpprof scrape --no-maintain --interval 1s), @arguments ], '2>', put_file('log', ''));
	return;
}

sub stop_scraper { return stop_program($scraper); }
sub scraper_log { return slurp_file("$directory/log"); }

# Tests that wait: for the scraper's log to match, for each of some values of a label to get more allocations,
# and for one address not to be asked while another is asked twice.
sub logs
{
	my ($pattern, $name) = @_;
	return ok(wait_for(sub { scraper_log() =~ $pattern }), $name) || diag scraper_log();
}

sub allocated
{
	my ($label, $value) = @_;

	return $session->ask(qq{SELECT coalesce(sum(pprof_total(profile, 'alloc_objects')), 0)
		FROM profiles.raw JOIN profiles.series ON id = series_id WHERE labels ->> '$label' = '$value'});
}

sub allocates
{
	my ($label, $values, $name) = @_;
	my %before = map { $_ => allocated($label, $_) } @$values;

	for my $value (@$values)
	{
		ok(wait_for(sub { allocated($label, $value) > $before{$value} }), "$name: $value") or diag scraper_log();
	}
	return;
}

sub is_let_go
{
	my ($gone, $staying, $name) = @_;

	for (1 .. 30)
	{
		my $asked = '';

		requests();
		wait_for(sub { $asked .= requests(); (() = $asked =~ /\Q$staying /g) >= 2 }) or last;
		return pass($name) if $asked !~ /\Q$gone /;
	}
	return fail($name);
}

sub counted_twice
{
	return $session->ask(q{SELECT name, flat FROM pprof_top(pprof_query('memory'), 'alloc_objects') WHERE flat > 1});
}

1;
