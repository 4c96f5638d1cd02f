\echo Use "CREATE EXTENSION pprof" to load this file. \quit
