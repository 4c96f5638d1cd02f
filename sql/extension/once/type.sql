
-- The value compresses itself, and TOAST can read slices only of what it has not compressed.
CREATE TYPE pprof (
    INPUT = pprof_in, OUTPUT = pprof_out, RECEIVE = pprof_recv, SEND = pprof_send,
    STORAGE = external);
COMMENT ON TYPE pprof IS 'a profile; in and out as the bytes of a pprof file';
