-- Call sites.
\pset format unaligned
\pset tuples_only on
\pset null NULL
SELECT p('foo;bar;baz 1 | foo;bar 1 | foo;baz 1 | qux 1 | bar 2 | bar;foo 2')::bytea AS q \gset

-- flat, total, location_flat, location_total, valid.  An unknown name is not valid; an empty path is.
SELECT path, c.*
FROM unnest(ARRAY['{foo}', '{bar}', '{foo,bar}', '{foo,bar,baz}', '{foo,bar,baz,qux}', '{foo,nope}', '{}']) AS path,
     pprof_callsite(:'q', path::text[]) AS c;
SELECT error_of(format('SELECT pprof_callsite(%L, ''{foo,NULL}'')', :'q'));
SELECT pprof_callsite(NULL, '{foo}');

-- A function counts once a sample, however often it recurses.
SELECT pprof_callsite(p('a;b;a;b 5'), '{a,b}'), pprof_function(p('a;b;a;b 5'), 'a'), pprof_function(p('a 5'), 'nope');

-- A path may end inside a location with inlined frames, and may name an address.  A mere system name is no frame.
SELECT path, pprof_callsite(pprof_from_raw(E'Samples:\nn/count\n1: 1\n2: 2 1\nLocations\n1: 0x1 inner a:1 s=0(sys)\n outer a:2 s=0\n2: 0xff'), path::text[])
FROM unnest(ARRAY['{outer}', '{outer,inner}', '{outer,inner,0xff}', '{sys}']) AS path;

-- pprof_select keeps the samples that start with the path, and only their symbols.
SELECT path, shown(s), pprof_functions(s)
FROM unnest(ARRAY['{foo,bar}', '{baz}', '{nope}', '{}']) AS path, pprof_select(:'q', path::text[]) AS s;
