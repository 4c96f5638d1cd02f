package main

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
)

// A meter follows some processes and their children.
type meter struct {
	roots  []int
	ticker *time.Ticker
	lock   sync.Mutex
	known  map[int]bool // every process of the machine, and whether it is followed
	peak   float64
}

func startMeter(roots ...int) *meter {
	m := &meter{roots: roots, ticker: time.NewTicker(50 * time.Millisecond)}
	go func() {
		for range m.ticker.C {
			m.sample()
		}
	}()
	return m
}

const user, system, childrensUser, childrensSystem, ticksPerSecond = 14, 15, 16, 17, 100

// statFields gives some fields of /proc/PID/stat, as proc(5) numbers them; none if the process has ended.
func statFields(pid int, numbers ...int) (values []int) {
	stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	if fields := bytes.Fields(stat[bytes.LastIndexByte(stat, ')')+1:]); len(fields) > 0 {
		for _, number := range numbers {
			values = append(values, must(strconv.Atoi(string(fields[number-3]))))
		}
	}
	return values
}

func (m *meter) processes() (followed []int) {
	const parent = 4
	present := map[int]bool{}
	for _, entry := range must(os.ReadDir("/proc")) {
		pid, err := strconv.Atoi(entry.Name())
		if err != nil {
			continue
		}
		isFollowed, isKnown := m.known[pid]
		if !isKnown {
			isFollowed = slices.ContainsFunc(append(statFields(pid, parent), pid), func(p int) bool { return slices.Contains(m.roots, p) })
		}
		if present[pid] = isFollowed; isFollowed {
			followed = append(followed, pid)
		}
	}
	m.known = present
	return followed
}

// cpuSeconds includes the children that have ended.
func (m *meter) cpuSeconds() (seconds float64) {
	m.lock.Lock()
	defer m.lock.Unlock()
	for _, pid := range m.processes() {
		for _, ticks := range statFields(pid, user, system, childrensUser, childrensSystem) {
			seconds += float64(ticks) / ticksPerSecond
		}
	}
	return seconds
}

// serverSeconds is the CPU time of all the processes of some clusters. That of live ones is not rounded to ticks.
func serverSeconds(servers ...*liveStore) (seconds float64) {
	for _, s := range servers {
		postmaster, _, _ := strings.Cut(string(must(os.ReadFile(filepath.Join(s.host, "data/postmaster.pid")))), "\n")
		for _, pid := range (&meter{roots: []int{must(strconv.Atoi(postmaster))}}).processes() {
			seconds += cpuSecondsOf(strconv.Itoa(pid))
			for _, ticks := range statFields(pid, childrensUser, childrensSystem) {
				seconds += float64(ticks) / ticksPerSecond
			}
		}
	}
	return seconds
}

func (m *meter) sample() {
	m.lock.Lock()
	defer m.lock.Unlock()
	megabytes := 0.0
	for _, pid := range m.processes() {
		megabytes += privateMegabytes(strconv.Itoa(pid))
	}
	m.peak = max(m.peak, megabytes)
}

// takePeak gives the most memory in use at once since the last call.
func (m *meter) takePeak() (megabytes float64) {
	m.lock.Lock()
	defer m.lock.Unlock()
	megabytes, m.peak = m.peak, 0
	return megabytes
}

// fileMegabytes adds up the files under a directory, but for those in the directories named.
func fileMegabytes(directory string, without map[string]bool) (sum float64) {
	check(filepath.WalkDir(directory, func(_ string, entry fs.DirEntry, err error) error {
		if err != nil {
			return nil // it was removed meanwhile
		}
		if entry.IsDir() && without[entry.Name()] {
			return filepath.SkipDir
		}
		if info, err := entry.Info(); err == nil && !entry.IsDir() {
			sum += float64(info.Size()) / 1e6
		}
		return nil
	}))
	return sum
}
