-- Lists the columns of the tables that the manual names since 1.2.
SELECT format('column %s.%s %s', table_name, column_name, udt_name) COLLATE "C"
FROM information_schema.columns WHERE table_schema = 'profiles' AND table_name IN ('owners', 'retentions') ORDER BY 1;
