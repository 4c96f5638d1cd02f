-- Makes the extension, a store and its roles.  The image runs this once, on an empty volume.

\getenv owner_password OWNER_PASSWORD
\getenv agent_password AGENT_PASSWORD
\getenv viewer_password VIEWER_PASSWORD

-- A statement that fails must not take its password to the log.
SET log_min_error_statement = panic;

BEGIN;
CREATE EXTENSION pprof;

CREATE ROLE owner LOGIN PASSWORD :'owner_password';
CREATE ROLE agent LOGIN PASSWORD :'agent_password';
CREATE ROLE viewer LOGIN PASSWORD :'viewer_password';
CREATE SCHEMA profiles AUTHORIZATION owner;

SET LOCAL ROLE owner;
SELECT pprof_create_store();
SELECT pprof_grant('agent', 'write'), pprof_grant('viewer', 'read');
COMMIT;
