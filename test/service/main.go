// A service for the tests to profile. It listens on the loopback port in its
// argument, and also has endpoints that misbehave.
package main

import (
	"flag"
	"log"
	"net/http"
	_ "net/http/pprof"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"time"
)

var (
	idle        = flag.Bool("idle", false, "hold 64 MiB and 50 goroutines, and do no work")
	files       = flag.String("files", "", "answer /files/NAME/... and /endpoints/.../NAME with the file NAME of this directory")
	certificate = flag.String("certificate", "", "serve TLS, with the certificate and key in this file")
	token       = flag.String("token", "", "refuse requests without this bearer token")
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

//go:noinline
func park() { select {} }

//go:noinline
func hold() {
	sink = make([]byte, 64<<20)
	for i := 0; i < 50; i++ {
		go park()
	}
	runtime.GC()
	runtime.GC()
}

// contend gives the mutex profile a sample.
func contend() {
	var lock sync.Mutex
	lock.Lock()
	time.AfterFunc(20*time.Millisecond, lock.Unlock)
	lock.Lock()
	defer lock.Unlock()
}

func work() {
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
}

func serveFile(out http.ResponseWriter, request *http.Request) {
	http.ServeFile(out, request, filepath.Join(*files, strings.Split(request.URL.Path, "/")[2]))
}

func serveEndpoint(out http.ResponseWriter, request *http.Request) {
	http.ServeFile(out, request, filepath.Join(*files, filepath.Base(request.URL.Path)))
}

// guard also plays a proxy that lets nothing through.
func guard(out http.ResponseWriter, request *http.Request) {
	switch given := request.Header.Get("Authorization"); {
	case request.Method == http.MethodConnect || request.URL.IsAbs():
		http.Error(out, "Access denied", http.StatusForbidden)
	case *token != "" && given != "Bearer "+*token && request.URL.Query().Get("token") != *token:
		http.Error(out, "bad token "+given, http.StatusUnauthorized)
	default:
		http.DefaultServeMux.ServeHTTP(out, request)
	}
}

func main() {
	flag.Parse()
	runtime.MemProfileRate = 4096
	runtime.SetMutexProfileFraction(1)
	runtime.SetBlockProfileRate(1)
	contend()
	if *idle {
		hold()
	} else {
		work()
	}
	if *files != "" {
		http.HandleFunc("/files/", serveFile)
		http.HandleFunc("/endpoints/", serveEndpoint)
	}
	http.HandleFunc("/slow/", func(_ http.ResponseWriter, request *http.Request) { <-request.Context().Done() })
	http.HandleFunc("/huge/", func(out http.ResponseWriter, _ *http.Request) { _, _ = out.Write(make([]byte, 2<<20)) })
	http.HandleFunc("/html/", func(out http.ResponseWriter, _ *http.Request) { _, _ = out.Write([]byte("<html>Sign in</html>")) })
	address := "127.0.0.1:" + flag.Arg(0)
	if *certificate != "" {
		log.Fatal(http.ListenAndServeTLS(address, *certificate, *certificate, http.HandlerFunc(guard)))
	}
	log.Fatal(http.ListenAndServe(address, http.HandlerFunc(guard)))
}
