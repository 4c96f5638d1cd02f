
-- Reading

CREATE OR REPLACE FUNCTION pprof_info(
    profile pprof, OUT type text, OUT period_type text, OUT period_unit text, OUT period bigint,
    OUT "time" timestamptz, OUT duration interval, OUT time_nanos bigint,
    OUT duration_nanos bigint, OUT default_sample_type text, OUT sample_types text[],
    OUT samples bigint, OUT locations bigint, OUT functions bigint, OUT mappings bigint,
    OUT comments text[])
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 300;
COMMENT ON FUNCTION pprof_info(pprof) IS
    'what a profile says of itself, and the sizes of its tables';

CREATE OR REPLACE FUNCTION pprof_totals(profile pprof)
RETURNS TABLE (sample_type text, unit text, total bigint, sample_count bigint)
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 200 ROWS 2;
COMMENT ON FUNCTION pprof_totals(pprof) IS 'the total of each sample type';

CREATE OR REPLACE FUNCTION pprof_total(profile pprof, sample_type text DEFAULT NULL) RETURNS bigint
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 200;
COMMENT ON FUNCTION pprof_total(pprof, text) IS 'the total of one sample type';

CREATE OR REPLACE FUNCTION pprof_time(profile pprof) RETURNS timestamptz
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 200;
COMMENT ON FUNCTION pprof_time(pprof) IS 'when the profile was taken';

CREATE OR REPLACE FUNCTION pprof_duration(profile pprof) RETURNS interval
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 200;
COMMENT ON FUNCTION pprof_duration(pprof) IS 'how long the profile ran';

CREATE OR REPLACE FUNCTION pprof_type(profile pprof) RETURNS text
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 200;
COMMENT ON FUNCTION pprof_type(pprof) IS 'the kind of profile, such as process_cpu or memory';

CREATE OR REPLACE FUNCTION pprof_samples(profile pprof, sample_type text DEFAULT NULL)
RETURNS TABLE (stack text[], labels jsonb, value bigint, all_values bigint[])
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 5000 ROWS 200;
COMMENT ON FUNCTION pprof_samples(pprof, text) IS 'every sample';

CREATE OR REPLACE FUNCTION pprof_stacks(profile pprof, sample_type text DEFAULT NULL)
RETURNS TABLE (stack text[], value bigint, all_values bigint[])
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 5000 ROWS 200;
COMMENT ON FUNCTION pprof_stacks(pprof, text) IS 'each distinct stack of names, largest first';

CREATE OR REPLACE FUNCTION pprof_labels(profile pprof, sample_type text DEFAULT NULL)
RETURNS TABLE (key text, value text, total bigint, sample_count bigint)
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 3000 ROWS 100;
COMMENT ON FUNCTION pprof_labels(pprof, text) IS 'the total of each label';

CREATE OR REPLACE FUNCTION pprof_functions(profile pprof) RETURNS text[]
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 5000;
COMMENT ON FUNCTION pprof_functions(pprof) IS
    'the sorted names of the functions, fit for a GIN index';

CREATE OR REPLACE FUNCTION pprof_function_key(name text) RETURNS text
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 1;
COMMENT ON FUNCTION pprof_function_key(text) IS 'a name as pprof_functions lists it';

CREATE OR REPLACE FUNCTION pprof_format_value(value float8, unit text) RETURNS text
AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 10;
COMMENT ON FUNCTION pprof_format_value(float8, text) IS 'a time or a size in the unit that suits it';
