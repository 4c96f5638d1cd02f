INSERT INTO files SELECT 'symbols', convert_to(
    E'Samples:\ncode/bytes\n16: 1\n8: 2\nLocations\n1: 0x10 M=1 main m.c:1 s=0\n2: 0x20 M=1 f h.h:7 s=0(_Z1f)\n main m.c:2 s=0\n'
    'Mappings\n1: 0x0/0x0/0x0 /b/app 9f [FN][FL][LN][IN]\n|Samples:\ncpu/nanoseconds\n1: 1 2\n k:[v]\n2: 3 2 1\n4: 4\nLocations\n' || rest, 'UTF8')
FROM unnest(ARRAY[
    E'1: 0x111 M=1\n2: 0x120 M=1\n3: 0x128 M=1\n4: 0x5 M=2\nMappings\n1: 0x108/0x200/0x8 app 9f\n2: 0x0/0x9/0x0 lib 8e\n',
    E'1: 0x20 M=1 [app] :0 s=0\n2: 0x10 M=1 [app] :0 s=0\n3: 0xffffffff81000000 k :0 s=0\n4: 0x11 M=1 g :0 s=0\nMappings\n1: 0x0/0x99/0x0 /a/app\n']) AS rest;
INSERT INTO files VALUES ('symbols', convert_to(
    E'Samples:\ncode/bytes\n16: 1\nLocations\n1: 0x10 M=1 main m.c:1 s=0\nMappings\n1: 0x1010/0x1020/0x10 app 9f\n'
    '|Samples:\nspace/bytes\n1: 1\nLocations\n1: 0x1011 M=1\nMappings\n1: 0x0/0xffffffffffffffff/0x0 app 9f\n', 'UTF8'));
