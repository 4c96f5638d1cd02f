INSERT INTO files VALUES ('perf', convert_to(
    E'# h\nmy app 1/2 [001] 1.5: 25 cpu-clock:u:\n\t7f f(int)+0x1f (/a (b))\n  a.c:1\n\t0 [unknown] ([unknown])\n\n app 3 2.0: cycles: ff main (k)\n', 'UTF8'));
INSERT INTO files SELECT 'perf', convert_to(script, 'UTF8') FROM unnest(ARRAY[
    E'a 1 1.0: PERF_RECORD_MMAP2 1/1: [0x401000(0x2000) @ 0x1000 <b1d>]: r-xp /a\na 2 1.0: PERF_RECORD_MMAP 2/2: [0x402000(0x2000) @ 0]: x /a\n'
    '#a 1 [0] U 2026-01-02 10:00:00.5 1.5: 3 c:\n\t1234 [unknown] (/a)\n  a.c:1 (inlined)\n\t401234 (/l.so)\n       1f2e3d4c5 4K\n'
    'a 1 1.6: a:b: x=1           401234 [unknown] (/a) insn: 48\n|1 i++\na 1 1.7: 9 [unknown] (/a+0x12)\n',
    E'Pool 2 812 cycles:\n4010 work (/a)\n ABI:2 AX:0x1\n\nb        250\n\t               1 f\n',
    E'\n\t1 f (/a)\n\n\t2 g\n', E'             4010 f\n', E'       250              4010 f (/a)\n']) AS script;
