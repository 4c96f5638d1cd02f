-- Raw text.
\pset format unaligned
\pset tuples_only on
\pset null NULL
SELECT $$Fetching profile over HTTP
Comment: nightly
Doc: https://example.org/heap
PeriodType: space bytes
Period: 524288
Time: 2026-03-01 11:30:00.25 +0130 XST
Duration: 1m2s
Samples:
alloc_objects/count[dflt] alloc_space/bytes
          3       1536: 1 2 3
                tenant:[acme corp] zone:[a] b]
                bytes:[512 bytes] sizes:[1 2]
         -1          0: 4 5
                span_id:[123]
          1          1:
                bytes:[16]
Locations
     1: 0x4a21f0 M=1 shop.(*Cart).Add shop/cart.go:31:7 s=28
             shop.F[go.shape.struct { a int }] shop/checkout.go:12:0 s=9
     2: 0x4a3010 M=1 [F] std::map<int, long>::find(int const&) const C:\My Code\a.cc:10:0 s=0(_ZNKSt3map)
     3: 0x7f10c0 M=2
     4: 0x10 ??
     5: 0x20 <T as core::ops::Drop>::drop <built in>:1:0 s=0()
Mappings
1: 0x400000/0x800000/0x0 /opt/my shop 9f2c [FN][FL][LN][IN]
2: 0x7f0000/0x7fffff/0x1000 libc.so.6
3: 0x0/0x0/0x0
$$ AS text \gset

-- Everything is kept: inlined frames in order, whole names and files, and an address for a frame with no name.
SELECT * FROM pprof_samples(pprof_from_raw(:'text'));
SELECT name, file, line FROM pprof_top(pprof_from_raw(:'text'), granularity => 'lines') WHERE file IS NOT NULL ORDER BY 1;
SELECT pprof_to_raw(pprof_from_raw(:'text'));
SELECT pprof_from_raw(pprof_to_raw(q)) = q AS same FROM pprof_from_raw(:'text') AS q;

-- CRLF, CR, a BOM, blank lines and no last newline make no difference.
SELECT pprof_from_raw(saved) = pprof_from_raw(:'text') AS same
FROM unnest(ARRAY[replace(:'text', E'\n', E'\r\n'), replace(:'text', E'\n', E'\r'), U&'\FEFF' || :'text',
                  replace(:'text', E'\n', E'\n\n \n'), rtrim(:'text', E'\n')]) AS saved;

-- Old versions print no column and no mapping id.  A duration that lost its unit is unset.
SELECT shown(q), (pprof_info(q)).duration_nanos, (SELECT line FROM pprof_top(q, NULL, 'lines'))
FROM unnest(ARRAY['3s', '10ms', '30.0', '200m']) AS duration,
     pprof_from_raw(format(E'Duration: %s\nSamples:\nsamples/count\n 1: 1\nLocations\n 1: 0x1 main.f /a.go:12 s=0\nMappings\n', duration)) AS q;

-- Digits are a string where another sample shows that their key holds strings.
SELECT shown(pprof_from_raw(E'Samples:\nn/count\n1:\n status:[200]\n2:\n status:[none]\n3:\n size:[200]\nLocations'));

-- Ids with no location line give one warning.
SELECT shown(pprof_from_raw(E'Samples:\nn/count\n1: 7 8\n2: 7\nLocations'));

-- Errors have the line's number and content.
SELECT error_of(format('SELECT pprof_from_raw(%L)', bad)) FROM unnest(ARRAY[
    E'Samples:\na/b c/d\n\n 1: 1\nLocations', E'Samples:\na/b\n 1: x\nLocations', E'Samples:\na/b\n 1: 1\n',
    E'Period: ten\nSamples:', E'Samples:\na/b\nLocations\n 1: 0x1 main', E'Samples:\na/b\nLocations\n1: 0x1\n1: 0x2',
    E'Samples:\na/b\nLocations\nMappings\n1: 0x1', '']) AS bad;
