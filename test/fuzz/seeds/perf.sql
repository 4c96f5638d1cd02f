INSERT INTO files VALUES ('perf', convert_to(
    E'# h\nmy app 1/2 [001] 1.5: 25 cpu-clock:u:\n\t7f f(int)+0x1f (/a (b))\n  a.c:1\n\t0 [unknown] ([unknown])\n\n app 3 2.0: cycles: ff main (k)\n', 'UTF8'));
