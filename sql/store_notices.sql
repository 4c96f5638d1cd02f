-- A name that matches nothing in the store gives a notice, with the nearest that exists.
\pset format unaligned
\pset tuples_only on
CALL fresh_store();
INSERT INTO profiles.owners (owner, function, service) VALUES ('checkout', '/cart[.]', 'shop'), ('postmen', NULL, 'mail'), ('', NULL, NULL);
SELECT count(pprof_ingest(cpu(samples), jsonb_build_object('service_name', service), t(at)))
FROM (VALUES ('shop', 'main.main;acme.dev/cart.Total;regexp.Compile 3 {"tenant": "acme"}', interval '-1 day'),
             ('shop', 'main.main;main.legacy 1 {"tenant": "gone", "plan": "free"}', '-9 days'),
             ('mail', 'main.deliver 2', '-1 day'), ('fax', 'main.dial 2', '-9 days')) AS p (service, samples, at);
CREATE FUNCTION pg_temp.ask(selector text) RETURNS bigint
RETURN (SELECT count(*) FROM pprof_query_top(selector, t('-2 days'), t('0')));

SELECT pg_temp.ask('proces_cpu');
SELECT pg_temp.ask('{servce_name="shop"}');
SELECT pg_temp.ask('{tenant="acme", service_name="shpo"}');
SELECT pg_temp.ask('{service_name=~"male.*"}');
SELECT pg_temp.ask('{tenant="acne"}');
SELECT pg_temp.ask('{__owner__="chekout"}');
SELECT pg_temp.ask('{__function__="Compile"}');
SELECT pg_temp.ask('{__package__="regex"}');
SELECT count(*) FROM pprof_query_cost('{service_name="mial"}');
SELECT count(*) FROM pprof_label_values('tenent');
SELECT count(*) FROM pprof_timeline('process_cpu', t('-2 days'), t('0'), NULL, function => 'regexp.Compil');
SELECT count(*) FROM pprof_timeline('process_cpu', t('-2 days'), t('0'), NULL, group_by => '{tenant, service}');
SELECT count(*) FROM pprof_usage('process_cpux', t('-2 days'), t('0'));
SELECT count(*) FROM pprof_usage('process_cpu', t('-2 days'), t('0'), group_by => '{owner}');
SELECT count(*) FROM pprof_usage('process_cpu', t('-2 days'), t('0'), granularity => 'own', names => 'cart.Totl');

-- It is silent about what exists outside the range or only in other company, and about spans, which come and go.
CREATE TEMP VIEW silent AS
SELECT sum(pg_temp.ask(selector)) FROM unnest(ARRAY[
    '{service_name="fax"}', '{tenant="gone"}', '{plan="free"}', '{__function__="main.legacy"}', '{span_id="1"}',
    '{service_name="mail", __owner__="checkout"}', '{service_name!~".+"}']) AS selector
UNION ALL
SELECT sum(value) FROM pprof_timeline('process_cpu', t('-2 days'), t('0'), NULL, function => 'main.legacy', group_by => '{plan}')
UNION ALL
SELECT count(*) FROM pprof_usage('process_cpu', t('-2 days'), t('0'), granularity => 'own', names => 'Compile');
TABLE silent;
CALL pprof_maintain();
TABLE silent;
SELECT pg_temp.ask('{__function__="main.legasy"}');

-- The owners of the selected services.
SELECT ARRAY(SELECT pprof_label_values('__owner__')), ARRAY(SELECT pprof_label_values('__owner__', '{service_name="mail"}'));

-- Under a policy, what is hidden does not exist.
CREATE ROLE regress_postman;
SELECT pprof_grant('regress_postman', 'read');
ALTER TABLE profiles.series ENABLE ROW LEVEL SECURITY;
CREATE POLICY only_mail ON profiles.series USING (labels ->> 'service_name' = 'mail');
SET ROLE regress_postman;
SELECT pg_temp.ask(selector)
FROM unnest(ARRAY['{service_name="shop"}', '{tenant="acne"}', '{__function__="regexp.Compil"}', '{__owner__="chekout"}']) AS selector;
SELECT pprof_label_values('__owner__');
RESET ROLE;
DROP OWNED BY regress_postman;
DROP ROLE regress_postman;

-- Of a long history only the newest part is searched, and then only a likely typo is worth a notice.
SELECT count(pprof_ingest(cpu('main.deliver 1'), '{"service_name": "mail"}', t('-5 days') + i * interval '1 min')) FROM generate_series(1, 101) AS i;
SELECT pg_temp.ask('{service_name="mail", __function__="main.delivr"}'), pg_temp.ask('{service_name="mail", __function__="ancient.Thing"}');

-- A query that has its answer does not search, and neither does one whose notices nobody would get.
BEGIN;
SET LOCAL track_functions = 'all';
SELECT count(*) FROM pprof_usage('process_cpu', t('-2 days'), t('0'), NULL, '{tenant}', 'functions', names => 'Compile');
SELECT count(*) FROM pprof_timeline('process_cpu', t('-2 days'), t('0'), NULL, NULL, 'main.main', '{tenant}');
SET LOCAL client_min_messages = warning;
SELECT pg_temp.ask('proces_cpu');
SELECT count(*) FROM pg_stat_xact_user_functions WHERE funcname = 'note_if_unknown';
RESET client_min_messages;
SELECT pg_temp.ask('proces_cpu');
SELECT calls FROM pg_stat_xact_user_functions WHERE funcname = 'note_if_unknown';
COMMIT;
