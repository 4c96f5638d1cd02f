-- What "make explore" shows: the seven services of a shop, as a function of time.
--
-- Run it with psql in this directory, once profiles/ is loaded into the table captures.  It makes a store, and then
-- CALL fleet.feed() brings that up to the present, as often as it is called.
--
-- A stack is a path through the Go in fleet/, and beneath it what a library was recorded to do.
-- Against the day before:
--   checkout   gets slower in discount, on /order, with each release.  There is one every 40 minutes;
--   sessions   leaks in remember, until a pod is restarted;
--   inventory  waits for the lock that take holds;
--   media      got cheaper in encode;
--   the others have only noise.
SET client_min_messages = warning;
SELECT pprof_create_store();
CREATE SCHEMA fleet;

-- Time is counted in minutes from the start.  The first feed makes the 70 before it.
CREATE TABLE fleet.clock AS SELECT date_trunc('minute', now()) AS start, -70 AS next_minute;

CREATE TABLE fleet.services (service, team, pods, major, deployed, redeployed_every) AS VALUES
    ('checkout',   'orders',    3, 2, -65,  40),
    ('payments',   'orders',    2, 5, NULL, NULL),
    ('storefront', 'discovery', 3, 8, NULL, NULL),
    ('search',     'discovery', 2, 3, NULL, NULL),
    ('media',      'discovery', 2, 1, -54,  NULL),
    ('sessions',   'platform',  2, 4, -57,  NULL),
    ('inventory',  'platform',  2, 6, -55,  NULL);

INSERT INTO profiles.owners (function, owner)
SELECT format('^example\.com/shop/%s\.', service), team FROM fleet.services;
-- The shared package is charged to whoever calls it.
INSERT INTO profiles.owners (function, own) VALUES ('^example\.com/shop/web\.', false);

-- The unit of a cost below is a thousandth of a core, a megabyte, or a millisecond of waiting in each second.
CREATE TABLE fleet.types (type, sample_type, unit, scale, recorded_as) AS VALUES
    ('process_cpu', 'cpu',         'nanoseconds', 1e7,    'cpu'),
    ('memory',      'inuse_space', 'bytes',       2 ^ 20, 'alloc_space'),
    ('mutex',       'delay',       'nanoseconds', 1e7,    NULL);

-- What a pod spends at the line that has this code, in the last function of a path.
CREATE TABLE fleet.costs (service, type, endpoint, path, code, cost, story) AS VALUES
    ('checkout',   'process_cpu', '/cart',      '{Cart,Read}'::text[],    'Unmarshal(',     110, NULL),
    ('checkout',   'process_cpu', '/cart',      '{Cart,subtotal}',        'cents +=',        25, NULL),
    ('checkout',   'process_cpu', '/cart',      '{Cart,Reply}',           'json.NewEncoder', 90, NULL),
    ('checkout',   'process_cpu', '/order',     '{Order,Read}',           'Unmarshal(',      60, NULL),
    ('checkout',   'process_cpu', '/order',     '{Order,price,subtotal}', 'cents +=',        15, NULL),
    ('checkout',   'process_cpu', '/order',     '{Order,price,discount}', 'promotions[',     10, NULL),
    ('checkout',   'process_cpu', '/order',     '{Order,price,discount}', 'Unmarshal(',      20, 'slowdown'),
    ('checkout',   'process_cpu', '/order',     '{Order,receipt}',        'Execute(',       170, NULL),
    ('payments',   'process_cpu', '/charge',    '{Charge,Read}',          'Unmarshal(',      30, NULL),
    ('payments',   'process_cpu', '/charge',    '{Charge,sign}',          'SignPSS(',       190, NULL),
    ('payments',   'process_cpu', '/statement', '{Statement}',            'xml.NewEncoder', 110, NULL),
    ('storefront', 'process_cpu', '/home',      '{Home,render}',          'Execute(',       210, NULL),
    ('storefront', 'process_cpu', '/home',      '{Home,Compress}',        'packer.Write(',  120, NULL),
    ('storefront', 'process_cpu', '/product',   '{Product,Read}',         'Unmarshal(',      70, NULL),
    ('storefront', 'process_cpu', '/product',   '{Product,render}',       'Execute(',       330, NULL),
    ('storefront', 'process_cpu', '/product',   '{Product,Compress}',     'packer.Write(',  150, NULL),
    ('search',     'process_cpu', '/search',    '{Find,tokenize}',        'FindAllString(', 160, NULL),
    ('search',     'process_cpu', '/search',    '{Find,rank}',            'scores[',        240, NULL),
    ('search',     'process_cpu', '/search',    '{Find,Reply}',           'json.NewEncoder', 130, NULL),
    ('search',     'process_cpu', '/suggest',   '{Suggest,tokenize}',     'FindAllString(',  90, NULL),
    ('media',      'process_cpu', '/thumbnail', '{Thumbnail,shrink}',     'small.Set(',     180, NULL),
    ('media',      'process_cpu', '/thumbnail', '{Thumbnail,encode}',     'png.Encode(',    620, 'saving'),
    ('media',      'process_cpu', '/describe',  '{Describe,Reply}',       'json.NewEncoder', 40, NULL),
    ('sessions',   'process_cpu', '/login',     '{Login,Read}',           'Unmarshal(',      70, NULL),
    ('sessions',   'process_cpu', '/verify',    '{Verify,Reply}',         'json.NewEncoder', 120, NULL),
    ('inventory',  'process_cpu', '/stock',     '{Stock,Reply}',          'json.NewEncoder', 80, NULL),
    ('inventory',  'process_cpu', '/reserve',   '{Reserve,Read}',         'Unmarshal(',      50, NULL),
    ('inventory',  'process_cpu', '/reserve',   '{Reserve,take}',         'json.NewEncoder', 60, NULL),
    ('sessions',   'memory',      NULL,         '{Login,Read}',           'Unmarshal(',     140, NULL),
    ('sessions',   'memory',      NULL,         '{Verify,Reply}',         'json.NewEncoder', 25, NULL),
    ('sessions',   'memory',      NULL,         '{Verify,remember}',      'append(',          4, 'leak'),
    ('search',     'memory',      NULL,         '{Find,rank}',            'scores[',         90, NULL),
    ('search',     'memory',      NULL,         '{Find,Reply}',           'json.NewEncoder', 30, NULL),
    ('inventory',  'mutex',       NULL,         '{Stock,count}',          'Unlock(',         40, NULL),
    ('inventory',  'mutex',       NULL,         '{Reserve,take}',         'Unlock(',         15, 'lock');

CREATE TABLE fleet.libraries (code, function) AS VALUES
    ('Unmarshal(',      'encoding/json.Unmarshal'),
    ('json.NewEncoder', 'encoding/json.(*Encoder).Encode'),
    ('xml.NewEncoder',  'encoding/xml.(*Encoder).Encode'),
    ('Execute(',        'html/template.(*Template).Execute'),
    ('packer.Write(',   'compress/gzip.(*Writer).Write'),
    ('png.Encode(',     'image/png.Encode'),
    ('FindAllString(',  'regexp.(*Regexp).FindAllString'),
    ('SignPSS(',        'crypto/rsa.SignPSS'),
    ('Unlock(',         'sync.(*Mutex).Unlock');

-- Frames are written as "name (file:line)", which is the format py-spy.  Ours take their lines from the source.
\set source `grep -n . fleet/*/*.go`
CREATE TABLE fleet.source AS
SELECT function, line, code,
       format('example.com/shop/%1$s.%2$s (example.com/shop/%1$s/%3$s:%4$s)', package, function, file, line) AS frame
FROM (SELECT *, max(substring(code FROM '^func (\w+)')) OVER (PARTITION BY package, file, functions) AS function
      FROM (SELECT m[1] AS package, m[2] AS file, m[3]::integer AS line, m[4] AS code,
                   count(*) FILTER (WHERE m[4] LIKE 'func %') OVER (PARTITION BY m[1], m[2] ORDER BY m[3]::integer)
            FROM regexp_matches(:'source', '^fleet/(\w+)/(.*?):(\d+):(.*)$', 'gn') AS m)
           AS lines (package, file, line, code, functions)) AS lines;

CREATE FUNCTION fleet.frame_at(in_function text, with_code text) RETURNS text LANGUAGE sql STABLE
RETURN (SELECT frame FROM fleet.source
        WHERE function = in_function AND strpos(code, with_code) > 0 ORDER BY line LIMIT 1);

-- A library's function is put at its costliest line.
CREATE TEMPORARY TABLE recorded AS
SELECT type, recorded_as, sum(profile) AS profile
FROM fleet.types JOIN captures ON pprof_type(profile) = type GROUP BY 1, 2;

CREATE TEMPORARY TABLE frames AS
SELECT DISTINCT ON (name) name, format('%s (%s:%s)', name, file, line) AS frame
FROM recorded, pprof_top(profile, recorded_as, 'lines') ORDER BY name, type DESC, cum DESC, line;
CREATE INDEX ON frames (name);

CREATE FUNCTION pg_temp.folded(stack text[]) RETURNS text LANGUAGE sql STABLE AS $$
    SELECT string_agg((SELECT replace(frame, ';', ',') FROM frames WHERE name = s.name), ';' ORDER BY depth)
    FROM unnest(stack) WITH ORDINALITY AS s (name, depth)
$$;

-- The 30 heaviest stacks beneath each library's function, and the garbage collector's.
CREATE TEMPORARY TABLE callees AS
SELECT type, function, pg_temp.folded(stack) AS stack, value / sum(value) OVER (PARTITION BY type, function) AS share
FROM (SELECT type, function, stack[depth:], sum(value) AS value,
             row_number() OVER (PARTITION BY type, function ORDER BY sum(value) DESC, stack[depth:]) AS place
      FROM recorded, pprof_stacks(profile, recorded_as),
           (SELECT function FROM fleet.libraries UNION VALUES ('runtime.gcBgMarkWorker')) AS l,
           array_position(stack, function) AS depth
      WHERE depth > 0 AND value > 0 GROUP BY 1, 2, 3) AS stacks
WHERE place <= 30;

-- A small profile for each cost.  What a pod sends is a sum of multiples of these.
CREATE TABLE fleet.parts AS
WITH stacks AS (
    SELECT service, type, endpoint, story, callers, concat_ws(';', callers, stack) AS stack,
           cost * coalesce(share, 1) AS cost
    FROM fleet.costs LEFT JOIN fleet.libraries USING (code) LEFT JOIN callees USING (type, function),
         LATERAL (SELECT pg_temp.folded(ARRAY['net/http.(*conn).serve', 'net/http.serverHandler.ServeHTTP',
                                              'net/http.HandlerFunc.ServeHTTP']) || ';' ||
                         string_agg(fleet.frame_at(path[i], coalesce(path[i + 1] || '(', code)), ';' ORDER BY i)
                  FROM generate_subscripts(path, 1) AS i) AS own (callers)
    UNION ALL
    SELECT service, type, NULL, NULL, NULL, stack, 40 * share
    FROM fleet.services, callees WHERE type = 'process_cpu' AND function = 'runtime.gcBgMarkWorker')
SELECT row_number() OVER (ORDER BY service, type, callers) AS part, service, type, endpoint, story,
       pprof_set_labels(
           pprof_retype(
               pprof_import(convert_to(string_agg(stack || ' ' || (cost * scale)::bigint, E'\n'), 'UTF8'), 'py-spy'),
               sample_type, unit),
           jsonb_build_object('endpoint', endpoint)) AS profile
FROM stacks JOIN fleet.types USING (type) GROUP BY service, type, endpoint, story, callers, sample_type, unit;

-- From 0 to 1, and always the same for the same arguments.
CREATE FUNCTION fleet.noise(VARIADIC seeds bigint[]) RETURNS float8 LANGUAGE sql IMMUTABLE
RETURN ('x' || left(md5(seeds::text), 6))::bit(24)::integer / 2 ^ 24;

-- How many times its usual cost a part has, after so many releases.  Leaking pods are restarted hourly, in turn.
CREATE FUNCTION fleet.factor(story text, releases integer, minute integer, pod integer) RETURNS float8
LANGUAGE sql IMMUTABLE
RETURN CASE WHEN releases = 0 OR story IS NULL THEN 1
            WHEN story = 'slowdown' THEN 12 * releases - 2
            WHEN story = 'leak' THEN 1 + 2 * ((minute + 57 + 30 * (pod - 1) * (minute >= -27)::integer) % 60)
            WHEN story = 'lock' THEN 12 + 3 * sin(minute / 3.0)
            WHEN story = 'saving' THEN 0.45 END;

-- What the fleet sends in a minute: ten seconds of each pod.  In those, one request was traced.
CREATE FUNCTION fleet.profiles_at(minute integer) RETURNS TABLE (profile pprof, labels jsonb) LANGUAGE sql STABLE
BEGIN ATOMIC
    SELECT pprof_set_duration(p.profile, CASE type WHEN 'memory' THEN interval '0' ELSE '10 s' END),
           jsonb_build_object('__name__', type, 'service_name', service, 'version', version,
                              'region', (ARRAY['us-east', 'eu-west'])[1 + pod % 2],
                              'pod', format('%s-%s-%s', service, left(md5(version), 4), pod))
    FROM fleet.services AS s, generate_series(1, pods) AS pod,
         LATERAL (SELECT CASE WHEN minute >= deployed THEN 1 + coalesce((minute - deployed) / redeployed_every, 0)
                              ELSE 0 END) AS r (releases),
         format('%s.%s.0', major, 3 + releases) AS version,
         md5(format('%s %s %s', service, pod, minute)) AS trace,
         LATERAL (SELECT endpoint FROM fleet.parts WHERE service = s.service AND endpoint IS NOT NULL
                  ORDER BY fleet.noise(minute, pod, part, 0) LIMIT 1) AS traced,
         LATERAL (SELECT type, sum(pprof_set_labels(profile * (
                             share * fleet.factor(story, releases, minute, pod)
                             * (0.92 + 0.05 * sin(minute + major) + 0.16 * fleet.noise(minute, pod, part))), span))
                  FROM fleet.parts AS part JOIN (VALUES
                           (NULL, 1, '{}'),
                           (traced.endpoint, 0.004 / (0.05 + fleet.noise(minute, pod, major, 1)),
                            jsonb_build_object('trace_id', trace, 'span_id', left(md5(trace), 16),
                                               'span_name', traced.endpoint)))
                       AS uses (endpoint, share, span) ON uses.endpoint IS NULL OR uses.endpoint = part.endpoint
                  WHERE service = s.service GROUP BY type) AS p (type, profile);
END;

-- Sends each minute that is due, and the same minute of the day before, until that is one which was sent already.
CREATE PROCEDURE fleet.feed(until timestamptz DEFAULT now()) LANGUAGE sql SET jit = off
BEGIN ATOMIC
    SELECT count(pprof_ingest(profile, labels, start + minute * interval '1 min', cumulative => false))
    FROM fleet.clock,
         generate_series(next_minute, floor(extract(epoch FROM until - start) / 60)::integer) AS due,
         LATERAL (SELECT due - 1440 WHERE due - 1440 < -70 UNION ALL SELECT due) AS m (minute),
         fleet.profiles_at(minute);
    UPDATE fleet.clock SET next_minute = greatest(next_minute, floor(extract(epoch FROM until - start) / 60) + 1);
END;
