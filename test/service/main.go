// A service for the tests to profile. It listens on the loopback port in its
// argument, and also has endpoints that misbehave.
package main

import (
	"log"
	"net/http"
	_ "net/http/pprof"
	"os"
	"runtime"
	"time"
)

var sink []byte

//go:noinline
func spin(seed uint64) uint64 {
	for i := 0; i < 5_000_000; i++ {
		seed = seed*6364136223846793005 + 1
	}
	return seed
}

// allocate takes at most 10 MiB a second.
//
//go:noinline
func allocate() {
	sink = make([]byte, 1<<20)
	runtime.GC()
	time.Sleep(100 * time.Millisecond)
}

func main() {
	runtime.MemProfileRate = 4096
	runtime.SetMutexProfileFraction(1)
	runtime.SetBlockProfileRate(1)
	go func() {
		for seed := uint64(0); ; time.Sleep(10 * time.Millisecond) {
			seed = spin(seed)
		}
	}()
	go func() {
		for {
			allocate()
		}
	}()
	http.HandleFunc("/slow/", func(_ http.ResponseWriter, request *http.Request) { <-request.Context().Done() })
	http.HandleFunc("/huge/", func(out http.ResponseWriter, _ *http.Request) { _, _ = out.Write(make([]byte, 2<<20)) })
	http.HandleFunc("/html/", func(out http.ResponseWriter, _ *http.Request) { _, _ = out.Write([]byte("<html>Sign in</html>")) })
	log.Fatal(http.ListenAndServe("127.0.0.1:"+os.Args[1], nil))
}
