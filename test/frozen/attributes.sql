-- Lists the volatility, strictness and parallel safety of the public functions.
SELECT format('%s %s, %s, parallel %s', oid::regprocedure,
              CASE provolatile WHEN 'i' THEN 'immutable' WHEN 's' THEN 'stable' ELSE 'volatile' END,
              CASE WHEN proisstrict THEN 'strict' ELSE 'called on null' END,
              CASE proparallel WHEN 's' THEN 'safe' WHEN 'r' THEN 'restricted' ELSE 'unsafe' END) COLLATE "C"
FROM pg_proc WHERE pronamespace = 'public'::regnamespace AND proname !~ '^_' ORDER BY 1;
