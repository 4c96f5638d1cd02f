-- The text that Austin, bpftrace and bcc's tools print.  Here, "|" ends a line.
\pset format unaligned
\pset tuples_only on
CREATE FUNCTION pg_temp.read(file text, format text DEFAULT NULL) RETURNS SETOF text LANGUAGE sql AS $$
    SELECT concat_ws(' / ', labels, (SELECT string_agg(sample_type || ':' || unit, ' ') FROM pprof_totals(profile)),
                     shown(profile), pprof_duration(profile))
    FROM pprof_import_all(convert_to(replace(file, '|', E'\n'), 'UTF8'), format)
$$;

-- Austin's times are microseconds.  The full mode has a time, whether the thread was idle, and the growth of memory.
SELECT pg_temp.read(format('# austin: 3.7.0|# interval: 1000|# mode: %s||P10;T0:11;a.py:main:9;a.py:work:4 %s|P10;T0:11;a.py:main:9;a.py:work:4 %s||# duration: 2200',
                           mode, one, two))
FROM (VALUES ('wall', '1040', '1060'), ('cpu', '1040', '60'), ('memory', '4096', '-1024'), ('full', '1040,0,4096', '1060,1,-1024')) AS t (mode, one, two);
SELECT name, file, line FROM pprof_top(pprof_import(convert_to(E'# mode: wall\nP1;T1;C:\\a.py:main:9;libx.so:ns::f:0;:GC: 1', 'UTF8'), 'austin'), NULL, 'lines')
ORDER BY name COLLATE "C";
SELECT split_part(error_of(format('SELECT pg_temp.read(%L, ''austin'')', file)), E'\n', 1)
FROM unnest(ARRAY['', 'P1;T1 1', '# mode: gpu', '# mode: cpu|# mode: cpu', '# mode: full|P1;T1 5', '# mode: cpu|P1;T1 5,0,0', '# mode: cpu|main 5',
                  '# mode: cpu|P1;T1 9223372036854776']) AS file;

-- bpftrace: offsets go, and an empty stack counts.
SELECT pg_temp.read('Attaching 1 probe...|||@[]: 1|@[|    work+12|    main+40|]: 7|@[|    work+20|    main+52|]: 3');
-- The kernel is called by the program, in either order of the keys.  Other keys are a label.
SELECT pg_temp.read(file) FROM unnest(ARRAY[
    '@[|    vfs_read+1|    entry_SYSCALL_64+6|, |    read+2|    main+3|, app]: 5',
    '@[app, |    read+2|    main+3|, |    vfs_read+1|    entry_SYSCALL_64+6|]: 5']) AS file;
-- Each map of stacks is a profile; other maps and text are passed over.  Frames in the modes perf and raw, and with lines.
SELECT pg_temp.read(E'hello|@start[12]: 99|@h[x]: |[0, 1)  3|@a[|\t55d1c0de12 operator+(A, B)+12 (/bin/app)|\t55d1c0de00 0x55d1c0de00 ([unknown])|]: 2|'
                    '@b[|55d1c0de12|]: 3|@c[|    [inlined] add<N+1>+1@/c++/a.h:7|    main+4@a.c:2|]: 4');
SELECT split_part(error_of(format('SELECT pg_temp.read(%L, ''bpftrace'')', file)), E'\n', 1)
FROM unnest(ARRAY['@[|  f+1', '@[|  f+1|@[|  g+1|]: 1', '@[|  f+1|]: |[0, 1)  3', '@[x]: 1']) AS file;

-- bcc: profile at 50 Hz, offcputime in microseconds, offwaketime, stackcount, and stacks without their greeting.
SELECT pg_temp.read(file) FROM unnest(ARRAY[
    'Sampling at 50 Hertz of all threads by user + kernel stack for 5 secs.||    vfs_read|    --|    read|    -                my app (12)|        7|',
    'Tracing off-CPU time (us) of all threads by user + kernel stack... Hit Ctrl-C to end.|^C|    #0  0xffffffff81000010 schedule+0x10|    -    app (12)|        1500',
    'Tracing blocked time (us) by kernel off-CPU and waker stack|    waker:   cat 5|    wake|    --       --|    wait|    target:  app 12|        9',
    'Tracing 1 functions for "f"... Hit Ctrl-C to end.|  f|  main|    2||  f|    app [12]|    3||Detaching...',
    '    f|    -                app (12)|        7']) AS file;
SELECT split_part(error_of(format('SELECT pg_temp.read(%L, ''bcc'')', file)), E'\n', 1)
FROM unnest(ARRAY['  f|    1|  g', '  f|    1|Tracing f|  f|    1', 'Sampling at 1 Hertz|  f|    9223372037']) AS file;
