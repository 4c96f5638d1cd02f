
-- Casts, operators and operator classes

CREATE CAST (bytea AS pprof) WITH FUNCTION pprof_from_bytea(bytea) AS IMPLICIT;

CREATE CAST (pprof AS bytea) WITH FUNCTION pprof_send(pprof) AS ASSIGNMENT;

CREATE OPERATOR = (
    LEFTARG = pprof, RIGHTARG = pprof, FUNCTION = pprof_eq, COMMUTATOR = =, NEGATOR = <>,
    RESTRICT = eqsel, JOIN = eqjoinsel, HASHES, MERGES);

CREATE OPERATOR <> (
    LEFTARG = pprof, RIGHTARG = pprof, FUNCTION = pprof_ne, COMMUTATOR = <>, NEGATOR = =,
    RESTRICT = neqsel, JOIN = neqjoinsel);

CREATE OPERATOR < (
    LEFTARG = pprof, RIGHTARG = pprof, FUNCTION = pprof_lt, COMMUTATOR = >, NEGATOR = >=,
    RESTRICT = scalarltsel, JOIN = scalarltjoinsel);

CREATE OPERATOR <= (
    LEFTARG = pprof, RIGHTARG = pprof, FUNCTION = pprof_le, COMMUTATOR = >=, NEGATOR = >,
    RESTRICT = scalarlesel, JOIN = scalarlejoinsel);

CREATE OPERATOR > (
    LEFTARG = pprof, RIGHTARG = pprof, FUNCTION = pprof_gt, COMMUTATOR = <, NEGATOR = <=,
    RESTRICT = scalargtsel, JOIN = scalargtjoinsel);

CREATE OPERATOR >= (
    LEFTARG = pprof, RIGHTARG = pprof, FUNCTION = pprof_ge, COMMUTATOR = <=, NEGATOR = <,
    RESTRICT = scalargesel, JOIN = scalargejoinsel);

CREATE OPERATOR CLASS pprof_ops DEFAULT FOR TYPE pprof USING btree AS
    OPERATOR 1 <, OPERATOR 2 <=, OPERATOR 3 =, OPERATOR 4 >=, OPERATOR 5 >,
    FUNCTION 1 pprof_cmp(pprof, pprof);

CREATE OPERATOR CLASS pprof_ops DEFAULT FOR TYPE pprof USING hash AS
    OPERATOR 1 =, FUNCTION 1 pprof_hash(pprof), FUNCTION 2 pprof_hash_extended(pprof, bigint);

CREATE OPERATOR + (LEFTARG = pprof, RIGHTARG = pprof, FUNCTION = pprof_add, COMMUTATOR = +);

CREATE OPERATOR - (LEFTARG = pprof, RIGHTARG = pprof, FUNCTION = pprof_subtract);

CREATE OPERATOR * (LEFTARG = pprof, RIGHTARG = float8, FUNCTION = pprof_scale, COMMUTATOR = *);

CREATE OPERATOR * (LEFTARG = float8, RIGHTARG = pprof, FUNCTION = pprof_scale, COMMUTATOR = *);
