// A service that gets worse halfway: it starts to compile a regexp on each call, and to hold a lock
// while it waits.  It leaks all along.  It writes its profiles to the directory given.
package main

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"runtime/pprof"
	"sync"
	"time"
)

const (
	rounds  = 16
	pattern = `^/(?:orders|(?:[a-z]{250}/){4}|(?:[a-z]{250}-){4}|(?:[0-9]{250}_){4}|(?:[A-Z]{250}=){4})/[0-9]+$`
)

var (
	isWorse   bool
	compiled  = regexp.MustCompile(pattern)
	page      = make([]byte, 8<<10)
	ledger    sync.Mutex
	orders    int
	cacheLock sync.Mutex
	cache     [][]byte
)

func validate(path string) bool {
	if isWorse {
		return regexp.MustCompile(pattern).MatchString(path)
	}
	return compiled.MatchString(path)
}

func record() {
	ledger.Lock()
	defer ledger.Unlock()
	if orders++; isWorse && orders%4 == 0 {
		time.Sleep(time.Millisecond)
	}
}

func remember() {
	entry := bytes.Clone(page)
	cacheLock.Lock()
	defer cacheLock.Unlock()
	cache = append(cache, entry)
}

func render() (sum [sha256.Size]byte) {
	for start := time.Now(); time.Since(start) < 400*time.Microsecond; {
		sum = sha256.Sum256(page)
	}
	return sum
}

func handle(w http.ResponseWriter, r *http.Request) {
	if validate(r.URL.Path) {
		record()
		remember()
		fmt.Fprintf(w, "%x", render())
	}
}

func serveRound() {
	var clients sync.WaitGroup
	for client := 0; client < 4; client++ {
		clients.Add(1)
		go func() {
			defer clients.Done()
			for i := 0; i < 80; i++ {
				handle(httptest.NewRecorder(), httptest.NewRequest("GET", "/orders/42", nil))
			}
		}()
	}
	clients.Wait()
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func main() {
	runtime.SetMutexProfileFraction(1)
	for round := 0; round < rounds; round++ {
		if round == rounds/2 {
			isWorse = true
			fmt.Println(time.Now().Format(time.RFC3339Nano))
		}
		var cpu, mutex, heap bytes.Buffer
		check(pprof.StartCPUProfile(&cpu))
		serveRound()
		pprof.StopCPUProfile()
		runtime.GC()
		check(pprof.Lookup("mutex").WriteTo(&mutex, 0))
		check(pprof.Lookup("heap").WriteTo(&heap, 0))
		for kind, profile := range map[string]*bytes.Buffer{"process_cpu": &cpu, "mutex": &mutex, "memory": &heap} {
			check(os.WriteFile(filepath.Join(os.Args[1], fmt.Sprintf("%s-%02d", kind, round)), profile.Bytes(), 0o644))
		}
	}
}
