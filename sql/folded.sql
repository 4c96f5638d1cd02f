-- Folded stacks as other tools write them, py-spy's, and differentials.
\pset format unaligned
\pset tuples_only on
\pset null NULL

-- Fractions are rounded so that each total is kept, and each stack is within 1 of its sum.
SELECT shown(pprof_from_folded(E'main;work 2.5\nmain;rest 1.5'));
SELECT shown(pprof_from_folded(repeat(E'a 0.5\nb 0.5\nc -0.25\n', 100) || 'd 9007199254740993.75'));
SELECT pprof_total(pprof_from_folded(string_agg('f' || n || ' 4e-1', E'\n'))) FROM generate_series(1, 1000) AS n;

-- A frame of blanks is a frame.  An empty one is none, and other blanks at the ends are padding.
SELECT stack, value FROM pprof_samples(pprof_from_folded(E'a;  1\na; 2\n  a   4\n ;a 8\n    16')) ORDER BY value;

-- A stray first line is named.  A message that has a number in it is still no profile.
SELECT error_of(format('SELECT pprof_import(%L)', file)) FROM unnest(ARRAY[E'// made by a tool\nmain;work 3', E'no such page\nerror 404']) AS file;

-- Two counts are two columns when the format is named, and a warning when every line has them and it is not.
\set diff 'main;work 10 30\nmain;work;lex 2 5  0\n 1 2'
SELECT shown(q), (SELECT array_agg(sample_type) FROM pprof_totals(q)) FROM pprof_import(:'diff', 'folded-diff') AS q;
SELECT shown(pprof_import(E'main;work 10 30\nmain;lex 5 0'));
SELECT shown(pprof_import(E'Thread 1 30\nThread 1;work 5'));
SELECT shown(pprof_import(E'a 0.5 1.25\nb 0.5 1.75', 'folded-diff'));
SELECT error_of($$SELECT pprof_import(E'a 1 2\nb 3', 'folded-diff')$$);

-- py-spy's frames have a file and perhaps a line.  Processes and threads are frames with neither.
SELECT convert_to($$process 7:"python -c a();b (1)";thread (0x7F): Thread-1 (run);<module> (my (old) app.py:3);thread (C:\x20y.py:9) 2
thread (7);f (a.py);0x7f12 (libc.so.6);g(int) 1$$, 'UTF8') AS spy \gset
SELECT name, file, line, cum FROM pprof_top(pprof_import(:'spy', 'py-spy'), NULL, 'lines') ORDER BY name COLLATE "C";

-- Unless the format is named they stay whole, with a notice where the content told the format.
SELECT shown(pprof_import('f (a.py:1) 2'));
SELECT shown(pprof_import('f (a.py:1) 2', 'folded')), shown(pprof_import('f (a.rb:1) 2'));
