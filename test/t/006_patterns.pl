# Random patterns match and capture as in Go.  PPROF_TEST_PATTERNS sets how many.
use strict;
use warnings;
use PostgreSQL::Test::Utils;
use PprofTest qw(start_node literal write_file run);
use Test::More;

my $count = $ENV{PPROF_TEST_PATTERNS} // 3000;
my $node = start_node('patterns');
my ($status, $verdicts, $messages) = run('go', 'run', "$ENV{TESTDIR}/test/patterns/main.go", 1, $count);

die $messages if $status;
$node->safe_psql(
	'postgres', qq{
	CREATE TABLE verdicts AS
	SELECT v.* FROM string_to_table(rtrim(pg_read_file(${\ literal(write_file('verdicts', $verdicts))}), E'\\n'), E'\\n') AS line,
	                json_to_record(line::json) AS v (pattern text, subject text, anywhere bool, whole text)}
	  . q{;
	CREATE FUNCTION expanded(pattern text, subject text) RETURNS text RETURN (
		SELECT labels ->> 'result' FROM pprof_split_by(pprof_from_folded('f 1'), '{}', jsonb_build_object('k', subject),
			jsonb_build_array(jsonb_build_object('source_labels', ARRAY['k'], 'regex', pattern, 'target_label', 'result',
			                                     'replacement', '<$0|$1|$2|$3|$n|${m}>'))));

	-- A filter also looks at the frame's file, so that is the subject too.
	CREATE FUNCTION field(number int, bytes bytea) RETURNS bytea
	RETURN set_byte(set_byte('\x0000', 0, number << 3 | 2), 1, length(bytes)) || bytes;
	CREATE FUNCTION is_found(pattern text, subject text) RETURNS bool RETURN pprof_total(pprof_filter(
		field(1, '') || field(2, '\x08011001') || field(4, '\x0801'::bytea || field(4, '\x0801'))
		|| field(5, '\x080110012001') || field(6, '') || field(6, convert_to(subject, 'UTF8')), pattern)) = 1}
);

sub disagreements
{
	my ($ours, $theirs, $cases) = @_;
	return $node->safe_psql('postgres',
		"SELECT DISTINCT ON (pattern) to_json(v), to_json($ours) FROM verdicts AS v WHERE $cases AND $ours IS DISTINCT FROM $theirs LIMIT 20"
	);
}

is( $node->safe_psql(
		'postgres', "SELECT count(whole) > $count, count(*) FILTER (WHERE NOT anywhere) > $count / 2 FROM verdicts"),
	't|t',
	'many subjects match, and many do not');
is(disagreements('is_found(pattern, subject)', 'anywhere', q{subject <> ''}), '', 'matches anywhere');
is(disagreements('expanded(pattern, subject)', 'whole', 'true'), '', 'captures of the whole');

done_testing();
