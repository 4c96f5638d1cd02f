// Busy is profiled by pyroscope-go. See agents.test.mjs for what it prints.
package main

import (
	"fmt"
	"log"
	"os"
	"runtime"
	"sync"
	"syscall"
	"time"

	"github.com/grafana/pyroscope-go"
)

var (
	sum  int
	kept [][]byte
)

func threadTime() time.Duration {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_THREAD, &usage); err != nil {
		log.Fatal(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

//go:noinline
func busyWork(until time.Duration) {
	for threadTime() < until {
		for i := range 1000000 {
			sum += i * i
		}
	}
}

//go:noinline
func allocate() {
	for range 8 {
		kept = append(kept, make([]byte, 8<<20))
	}
}

// contend keeps another goroutine waiting for a lock, for a second.
//
//go:noinline
func contend() {
	var lock sync.Mutex
	lock.Lock()
	go func() {
		lock.Lock()
		select {}
	}()
	time.Sleep(time.Second)
	lock.Unlock()
}

func main() {
	runtime.LockOSThread()
	runtime.SetMutexProfileFraction(1)
	runtime.SetBlockProfileRate(1)
	_, err := pyroscope.Start(pyroscope.Config{
		ServerAddress:   os.Getenv("PYROSCOPE_SERVER_ADDRESS"),
		ApplicationName: os.Getenv("PYROSCOPE_APPLICATION_NAME"),
		ProfileTypes: append(pyroscope.DefaultProfileTypes, pyroscope.ProfileGoroutines,
			pyroscope.ProfileMutexCount, pyroscope.ProfileMutexDuration,
			pyroscope.ProfileBlockCount, pyroscope.ProfileBlockDuration),
	})
	if err != nil {
		log.Fatal(err)
	}
	allocate()
	runtime.GC()
	go contend()

	for range 240 {
		start, used := time.Now(), threadTime()
		busyWork(used + 50*time.Millisecond)
		busy := time.Since(start)
		fmt.Println((threadTime() - used).Seconds(), busy.Seconds())
		time.Sleep(500*time.Millisecond - busy)
	}
}
