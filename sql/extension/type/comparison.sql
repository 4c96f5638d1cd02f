
-- Equality, and an order with no meaning but that it agrees with pprof_digest

CREATE OR REPLACE FUNCTION pprof_digest(profile pprof) RETURNS bytea
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 5000;
COMMENT ON FUNCTION pprof_digest(pprof) IS 'SHA-256 of the profile''s canonical form';

CREATE OR REPLACE FUNCTION pprof_eq(pprof, pprof) RETURNS boolean
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 5000;
COMMENT ON FUNCTION pprof_eq(pprof, pprof) IS 'implementation of the = operator';

CREATE OR REPLACE FUNCTION pprof_ne(pprof, pprof) RETURNS boolean
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 5000;
COMMENT ON FUNCTION pprof_ne(pprof, pprof) IS 'implementation of the <> operator';

CREATE OR REPLACE FUNCTION pprof_lt(pprof, pprof) RETURNS boolean
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 5000;
COMMENT ON FUNCTION pprof_lt(pprof, pprof) IS 'implementation of the < operator';

CREATE OR REPLACE FUNCTION pprof_le(pprof, pprof) RETURNS boolean
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 5000;
COMMENT ON FUNCTION pprof_le(pprof, pprof) IS 'implementation of the <= operator';

CREATE OR REPLACE FUNCTION pprof_gt(pprof, pprof) RETURNS boolean
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 5000;
COMMENT ON FUNCTION pprof_gt(pprof, pprof) IS 'implementation of the > operator';

CREATE OR REPLACE FUNCTION pprof_ge(pprof, pprof) RETURNS boolean
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 5000;
COMMENT ON FUNCTION pprof_ge(pprof, pprof) IS 'implementation of the >= operator';

CREATE OR REPLACE FUNCTION pprof_cmp(pprof, pprof) RETURNS integer
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 5000;
COMMENT ON FUNCTION pprof_cmp(pprof, pprof) IS 'B-tree support';

CREATE OR REPLACE FUNCTION pprof_hash(pprof) RETURNS integer
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 5000;
COMMENT ON FUNCTION pprof_hash(pprof) IS 'hash support';

CREATE OR REPLACE FUNCTION pprof_hash_extended(pprof, bigint) RETURNS bigint
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 5000;
COMMENT ON FUNCTION pprof_hash_extended(pprof, bigint) IS 'hash support';
