
-- Input and output
--
-- Costs are in units of about 25 ns, for a CPU profile of a thousand samples, as
-- bench/costs.sql measures them, but at most 5000; and ROWS is at most 200.  The planner takes a
-- table that was never analyzed to have some 1,300 rows, and with true figures nearly any query
-- of one would set off the JIT, which can do nothing for these functions.

CREATE OR REPLACE FUNCTION pprof_in(cstring) RETURNS pprof
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 5000;
COMMENT ON FUNCTION pprof_in(cstring) IS 'I/O';

CREATE OR REPLACE FUNCTION pprof_out(pprof) RETURNS cstring
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 5000;
COMMENT ON FUNCTION pprof_out(pprof) IS 'I/O';

CREATE OR REPLACE FUNCTION pprof_recv(internal) RETURNS pprof
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 5000;
COMMENT ON FUNCTION pprof_recv(internal) IS 'I/O';

CREATE OR REPLACE FUNCTION pprof_send(pprof) RETURNS bytea
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 5000;
COMMENT ON FUNCTION pprof_send(pprof) IS 'I/O';
