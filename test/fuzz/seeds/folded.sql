INSERT INTO files VALUES ('folded', convert_to(E'# c\nmain;f a 1e3\r\nmain;\\x3b;g 2.0\n 4\nmain -1', 'UTF8'));
INSERT INTO files VALUES ('folded', convert_to(E'f (a.py:1);  2.5\n ;g 1 -0.75\nh 9007199254740993.5', 'UTF8'));
INSERT INTO files VALUES ('folded-diff', convert_to(E'# c\nmain;work 10 30\nmain;\\x3b 0.5  1e2\n 1 -2.5', 'UTF8'));
INSERT INTO files VALUES ('py-spy', convert_to(
    E'process 7:"python -c a;b";thread (0x7F): T (run);<module> (a (b).py:3);f (a.py);0x7f (libc.so.6) 2\n 1\nprocess 8:"" 0.5', 'UTF8'));
INSERT INTO files VALUES ('folded', convert_to(
    'a/b%2ec.(*T).f;a/B$C.d;La/B;::c;<&a::B as c::D>::f;f (/lib/python3/a/__init__.py:1);./node_modules/@a/b/c.js:f:1;'
    'f - /gems/a-1.0/b.rb;A!B.C();void [A] B::c()[T];libc.so.6.f;[a.so];f_[k];JS:f node:fs:1;f (<frozen a>:1) 1', 'UTF8'));
