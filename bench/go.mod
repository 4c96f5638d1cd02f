module bench

go 1.22

require github.com/google/pprof v0.0.0

// scripts/common.sh copies the peer here from the Go toolchain.
replace github.com/google/pprof => ./peer
