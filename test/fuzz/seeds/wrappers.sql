-- "a 3" in UTF-16, and in an LZ4 frame.
INSERT INTO files VALUES ('any_format', '\xfffe610020003300'), ('any_format', '\x04224d186040820300008061203300000000');

-- The type's own output.
INSERT INTO files VALUES ('any_format', convert_to(pprof_from_folded('a 3')::text, 'UTF8'));
