
CREATE TYPE pprof;
