INSERT INTO files SELECT 'legacy', string_agg(CASE WHEN is_wide THEN int8send(word) ELSE int4send(word::int) END, '' ORDER BY n)
    || convert_to(E'build=/b\n10-20 r-xp 04 08:02 17 /l.so.6\n20-30 r-xp 0 0:0 0 /a b (deleted)\n30-40 rw-p 0 0:0 0\n 50-60: $build/z (@20) 9f\n', 'UTF8')
FROM unnest('{0,3,0,100,0, 1,5,16,97,98,16,33, 2,4,17,97,98,81, 0,1,0}'::bigint[]) WITH ORDINALITY AS t (word, n), unnest('{f,t}'::bool[]) AS is_wide
GROUP BY is_wide;
INSERT INTO files SELECT 'legacy', convert_to(file, 'UTF8') FROM unnest(ARRAY[
    E'heap profile: 1: 8 [3: 24] @ heap/16\n0: 0 [2: 16] @ 0x11 0x21\n#\t0x10\tf+0x4\ta.go:7\n#\t0x20\n\n1: 8 [1: 8] @ 0x11\n# Alloc = 1\n',
    E'heap profile: 1: 8 [1: 8] @ growthz\n1: 8 [1: 8] @ 0x11 0x21\n--- Memory map: ---\n10-20: l.so\n20-30: app\n',
    E'heap_v2/64\n t*: 3: 90 [4: 99]\n t1: 1: 8 [1: 8] w\n@ 0x11 0x21\n t*: 3: 90 [4: 99]\n t1: 1: 8 [1: 8]\n t2: 2: 82 [3: 91]\n@ 0x11\n t*: 1: 8 [0: 0]\n'
    'MAPPED_LIBRARIES:\n10-20 r-xp 04 08:02 17 /a\n',
    E'goroutine profile: total 3\n2 @ 0x11\n# labels: {"k":"\\"\\n\\x41\\u00e9\\U0001f600", "j":""}\n#\t0x10\tf+0x4\ta.go:7\n1 @ 0x0\n#\t0x0\n',
    E'--- mutex:\ncycles/second=2000\nsampling period=5\n600 10 @ 0x11\n#\t0x10\tf+0x4\ta.go:7\n',
    E'--- contentionz 1 ---\ncycles/second = 9\nms since reset = 5\ndiscarded samples = 0\n7 1 @ 0x11\n']) AS file;
