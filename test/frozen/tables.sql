-- Lists the columns of the tables that the manual names, and that interface.sql leaves out.
SELECT format('column %s.%s %s', table_name, column_name, udt_name) COLLATE "C"
FROM information_schema.columns WHERE table_schema = 'profiles' AND table_name = 'symbols' ORDER BY 1;
