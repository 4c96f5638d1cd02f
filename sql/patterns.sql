-- Patterns.  test/t/006_patterns.pl compares random ones with Go.
\pset format unaligned
\pset tuples_only on
\pset null NULL
CREATE FUNCTION pg_temp.captured(pattern text, subject text, template text DEFAULT '$0') RETURNS text RETURN (
    SELECT labels ->> 'out' FROM pprof_split_by(pprof_from_folded('f 1'), '{}', jsonb_build_object('k', subject), jsonb_build_array(
        jsonb_build_object('source_labels', ARRAY['k'], 'regex', pattern, 'target_label', 'out', 'replacement', template))));
CREATE FUNCTION pg_temp.finds(pattern text, name text) RETURNS bool
RETURN pprof_total(pprof_filter(pprof_from_folded(name || ' 1'), pattern)) = 1;

-- A dash after a range or a class is a character; counts go to 1,000; named classes can be negated.
SELECT pattern, pg_temp.captured(pattern, 'a-1_'), pg_temp.captured(pattern, 'a.b'), pg_temp.captured(pattern, '7')
FROM unnest(ARRAY['[a-zA-Z0-9-_]+', '[\w-.]+', '.{1,300}', '[[:^alpha:]]', '[\D[:punct:]]{3}']) AS pattern;

-- Groups capture as in Go: the first alternative, the last round, and no empty round after a full one.
SELECT pattern, pg_temp.captured(pattern, subject, '<$1>')
FROM (VALUES ('(?:(.+?)\.)?(.*)', 'a.b.c'), ('([a-z]+-?)+', 'ab-cd'), ('(a|ab)b?', 'ab'), ('(a*)+', 'aa'),
             ('(?i)(é)\p{Han}', 'É日')) AS t (pattern, subject);

-- Patterns on which plain backtracking takes 2 ^ 300 steps, or 300 ^ 12, have an answer.
SELECT pattern, pg_temp.finds(pattern, repeat('a', 300) || '!b'), pg_temp.finds(pattern, repeat('a', 300) || 'b')
FROM unnest(ARRAY['^(a+)+b', '^(\w+\.?)+$', '^(a|a)*b', '^(a?){300}a{300}b', '^' || repeat('a*', 12) || 'b', '^(?!x)(a|aa)+b']) AS pattern;

-- So do the longest string and the longest pattern.
SELECT length(pg_temp.captured('(.*)', repeat('a', 4000000), '$1')), pg_temp.finds('[ab]+c', repeat('a', 4000000) || '!c');
SELECT pg_temp.captured(string_agg('pod-' || i, '|'), 'pod-7000') FROM generate_series(1, 7000) AS i;

-- What PostgreSQL's syntax adds to Go's works too.
SELECT pattern, pprof_functions(pprof_filter(p('ab 1 | a.b 1 | abab 1 | xab 1'), show => pattern))
FROM unnest(ARRAY['(ab)\1', '^(?!a).', '(?<=x)a', '\mb', 'a\M', '\yab\Z', '[[:<:]]b[[:>:]]', '\u0078(?#x)a']) AS pattern;

-- What PCRE2's adds does not; nor does what is malformed or too large.
SELECT left(pattern, 24), split_part(error_of(format('SELECT pg_temp.finds(%L, ''a'')', pattern)), E'\n', 1)
FROM unnest(ARRAY['(*ACCEPT)', '(?C1)', '(?R)', 'a++', '\Ka', 'a)', '[a', '[b-a]', '[[:vowel:]]', '\p{Klingon}', '\x{110000}', '(?P<>a)',
                  'a{1001}', 'a{2,1}', '((a{9}b){999}){999}', '(?i)' || repeat('[\x00-\x{10ffff}]', 9), repeat('()', 1001),
                  repeat('(?:', 1001), repeat('a', 65537)]) AS pattern;

-- A search has limits too: on steps where there is a backreference, and on memory.
SELECT split_part(error_of($$SELECT pg_temp.finds('^(a|a)*\1b', repeat('a', 300) || '!b')$$), E'\n', 1);
SELECT split_part(error_of($$SELECT pg_temp.finds('^(a|b)*$', repeat('a', 4000000))$$), E'\n', 1);
