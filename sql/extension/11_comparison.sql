
-- Equality, and an order with no meaning but that it agrees with pprof_digest

CREATE FUNCTION pprof_digest(profile pprof) RETURNS bytea
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 10000;
COMMENT ON FUNCTION pprof_digest(pprof) IS 'SHA-256 of the profile''s canonical form';

CREATE FUNCTION pprof_eq(pprof, pprof) RETURNS boolean
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 20000;
COMMENT ON FUNCTION pprof_eq(pprof, pprof) IS 'implementation of the = operator';
CREATE OPERATOR = (
    LEFTARG = pprof, RIGHTARG = pprof, FUNCTION = pprof_eq, COMMUTATOR = =, NEGATOR = <>,
    RESTRICT = eqsel, JOIN = eqjoinsel, HASHES, MERGES);

CREATE FUNCTION pprof_ne(pprof, pprof) RETURNS boolean
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 20000;
COMMENT ON FUNCTION pprof_ne(pprof, pprof) IS 'implementation of the <> operator';
CREATE OPERATOR <> (
    LEFTARG = pprof, RIGHTARG = pprof, FUNCTION = pprof_ne, COMMUTATOR = <>, NEGATOR = =,
    RESTRICT = neqsel, JOIN = neqjoinsel);

CREATE FUNCTION pprof_lt(pprof, pprof) RETURNS boolean
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 20000;
COMMENT ON FUNCTION pprof_lt(pprof, pprof) IS 'implementation of the < operator';
CREATE OPERATOR < (
    LEFTARG = pprof, RIGHTARG = pprof, FUNCTION = pprof_lt, COMMUTATOR = >, NEGATOR = >=,
    RESTRICT = scalarltsel, JOIN = scalarltjoinsel);

CREATE FUNCTION pprof_le(pprof, pprof) RETURNS boolean
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 20000;
COMMENT ON FUNCTION pprof_le(pprof, pprof) IS 'implementation of the <= operator';
CREATE OPERATOR <= (
    LEFTARG = pprof, RIGHTARG = pprof, FUNCTION = pprof_le, COMMUTATOR = >=, NEGATOR = >,
    RESTRICT = scalarlesel, JOIN = scalarlejoinsel);

CREATE FUNCTION pprof_gt(pprof, pprof) RETURNS boolean
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 20000;
COMMENT ON FUNCTION pprof_gt(pprof, pprof) IS 'implementation of the > operator';
CREATE OPERATOR > (
    LEFTARG = pprof, RIGHTARG = pprof, FUNCTION = pprof_gt, COMMUTATOR = <, NEGATOR = <=,
    RESTRICT = scalargtsel, JOIN = scalargtjoinsel);

CREATE FUNCTION pprof_ge(pprof, pprof) RETURNS boolean
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 20000;
COMMENT ON FUNCTION pprof_ge(pprof, pprof) IS 'implementation of the >= operator';
CREATE OPERATOR >= (
    LEFTARG = pprof, RIGHTARG = pprof, FUNCTION = pprof_ge, COMMUTATOR = <=, NEGATOR = <,
    RESTRICT = scalargesel, JOIN = scalargejoinsel);

CREATE FUNCTION pprof_cmp(pprof, pprof) RETURNS integer
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 20000;
COMMENT ON FUNCTION pprof_cmp(pprof, pprof) IS 'B-tree support';

CREATE OPERATOR CLASS pprof_ops DEFAULT FOR TYPE pprof USING btree AS
    OPERATOR 1 <, OPERATOR 2 <=, OPERATOR 3 =, OPERATOR 4 >=, OPERATOR 5 >,
    FUNCTION 1 pprof_cmp(pprof, pprof);

CREATE FUNCTION pprof_hash(pprof) RETURNS integer
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 10000;
COMMENT ON FUNCTION pprof_hash(pprof) IS 'hash support';

CREATE FUNCTION pprof_hash_extended(pprof, bigint) RETURNS bigint
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 10000;
COMMENT ON FUNCTION pprof_hash_extended(pprof, bigint) IS 'hash support';

CREATE OPERATOR CLASS pprof_ops DEFAULT FOR TYPE pprof USING hash AS
    OPERATOR 1 =, FUNCTION 1 pprof_hash(pprof), FUNCTION 2 pprof_hash_extended(pprof, bigint);
