
-- CODEOWNERS

-- The lowest priority comes first.  An empty owner says that there is none, and a NULL file is any.
-- "root" is the repository as the profiles' paths spell it, if that is known.
CREATE OR REPLACE FUNCTION _pprof.codeowners(contents text, root text DEFAULT '')
RETURNS TABLE (priority integer, owner text, file text)
AS 'MODULE_PATHNAME', 'pprof_codeowners' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
