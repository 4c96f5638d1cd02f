INSERT INTO files SELECT 'austin', convert_to(
    format(E'# austin: 3.7.0\n# mode: %s\nP1;T0:2;C:\\a.py:main:9;x.so:n::f:0;:GC: %s\n# duration: 22', mode, metrics), 'UTF8')
FROM (VALUES ('wall', '10'), ('memory', '-8'), ('full', '10,1,4096')) AS t (mode, metrics);
INSERT INTO files VALUES ('bpftrace', convert_to(
    E'Attaching 1 probe...\n@s[1]: 2\n@[a, \n  f+1@a.c:2\n, \n\tffffffff81 g+2 (k)\n  entry_SYSCALL_64+6\n, b]: 5\n@[]: 1', 'UTF8'));
INSERT INTO files SELECT 'bcc', convert_to(greeting || E'\n  #0 0x401000 f+0x1 (a)\n  --\n  g\n  -   app (12)\n    7\n\n  f\n  app [1]\n  2', 'UTF8')
FROM unnest(ARRAY['Sampling at 49 Hertz of all threads for 5 secs.', 'Tracing off-CPU time (us) of all threads']) AS greeting;
