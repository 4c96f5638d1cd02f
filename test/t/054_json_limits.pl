# JSON files past each limit are refused for that reason by a backend capped at 2 GB.
use strict;
use warnings;
use PostgreSQL::Test::Utils;
use PprofTest qw(start_node under_memory_cap);
use Test::More;

my $node = start_node('json_limits');

# The file is its head, its part so many times, and its tail.
sub refused
{
	my ($format, $limit, $head, $part, $times, $tail) = @_;
	my $outcome = under_memory_cap($node,
		"SELECT count(*) FROM pprof_import_all(convert_to('$head' || repeat('$part', $times) || '$tail', 'UTF8'), '$format')");
	return like($outcome, qr/54000: profile has more than $limit.*alive\z/s, "$format: $limit");
}

my $one_frame = '{"shared":{"frames":[{"name":"f"}]},"profiles":[{"type":';
my $thread = '{"type":"evented","events":[]}';

refused('speedscope', '4194304 frames', '{"shared":{"frames":[', '{},', 1 << 22, '{}]}}');
refused('speedscope', '1048576 threads', '{"profiles":[', "$thread,", 1 << 20, "$thread]}");
refused('speedscope', '64 sample types', '{"exporter":"pprof for PostgreSQL","profiles":[', "$thread,", 64, "$thread]}");
refused('speedscope', '65536 frames in one stack', qq($one_frame"sampled","weights":[1],"samples":[[), '0,', 65536, '0]]}]}');
refused('speedscope', '65536 frames in one stack',
	qq($one_frame"evented","events":[), '{"type":"O","frame":0,"at":0},', 65537, '{}]}]}');
refused('heapprofile', '8388608 nodes', '{"head":{"children":[', '{},', 1 << 23, '{}]}}');
refused('cpuprofile', '65536 frames in one stack', '{"head":', '{"children":[', 1 << 20, '');
refused('cpuprofile', '33554432 numbers in one array', '{"samples":[', '1,', 1 << 25, '1]}');

done_testing();
