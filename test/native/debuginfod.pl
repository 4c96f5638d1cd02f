# Serves /buildid/ID/debuginfo on loopback, from a directory of files named by their ids.
#
# usage: perl debuginfod.pl PORT DIRECTORY
use strict;
use warnings;
use File::Copy qw(copy);
use IO::Socket::INET;

my ($port, $directory) = @ARGV;
my $listener = IO::Socket::INET->new(LocalAddr => "127.0.0.1:$port", Listen => 5, ReuseAddr => 1) or die "listen: $!";

local $SIG{PIPE} = 'IGNORE';
local $/ = "\r\n\r\n";
while (my $client = $listener->accept)
{
	my ($id) = (<$client> // '') =~ m{^GET /buildid/(\w+)/debuginfo };
	my $size = defined $id && -s "$directory/$id";

	print {$client} 'HTTP/1.0 ', $size ? "200 OK\r\nContent-Length: $size" : '404 Not Found', "\r\n\r\n";
	copy("$directory/$id", $client) if $size;
}
