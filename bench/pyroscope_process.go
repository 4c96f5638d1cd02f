package main

import (
	"fmt"
	"log"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"time"
)

// A pyroscope is a running binary of Pyroscope 2.
type pyroscope struct {
	httpServer
	directory string
}

func freePorts(count int) (ports []string) {
	for range count {
		listener := must(net.Listen("tcp", "127.0.0.1:0"))
		defer listener.Close()
		ports = append(ports, fmt.Sprint(listener.Addr().(*net.TCPAddr).Port))
	}
	return ports
}

// By default it listens on every interface, advertises another, and reports its usage.
func loopbackFlags(httpPort, grpcPort, gossipPort, raftPort string) []string {
	flags := []string{"-usage-stats.enabled=false", "-self-profiling.disable-push", "-tracing.enabled=false",
		"-self-profiling.block-profile-rate=0", "-self-profiling.mutex-profile-fraction=0", "-symbolizer.debuginfod-url=",
		"-server.http-listen-port=" + httpPort, "-server.grpc-listen-port=" + grpcPort,
		"-memberlist.bind-port=" + gossipPort, "-memberlist.advertise-port=" + gossipPort}
	for suffix, names := range map[string]string{
		"": `server.http-listen-address server.grpc-listen-address memberlist.bind-addr memberlist.advertise-addr
			admin-server.http-listen-address compactor.ring.instance-addr distributor.ring.instance-addr
			ingester.lifecycler.addr overrides-exporter.ring.instance-addr query-frontend.instance-addr
			query-scheduler.ring.instance-addr segment-writer.lifecycler.addr store-gateway.sharding-ring.instance-addr`,
		":" + grpcPort: "metastore.address query-backend.address",
		":" + raftPort: "metastore.raft.bind-address metastore.raft.advertise-address metastore.raft.server-id",
	} {
		for _, name := range strings.Fields(names) {
			flags = append(flags, "-"+name+"=127.0.0.1"+suffix)
		}
	}
	return flags
}

// With these it refuses nothing, gives up on nothing however busy the machine is, and is soon ready.
const noLimits = `-distributor.ingestion-rate-limit-mb=100000 -distributor.ingestion-burst-size-mb=100000
	-validation.reject-older-than=0 -validation.max-profile-size-bytes=0 -validation.max-profile-stacktrace-samples=0
	-ingester.max-global-series-per-tenant=0 -querier.max-flamegraph-nodes-max=0
	-distributor.push.timeout=5m -write-path.segment-writer-timeout=5m -segment-writer.upload-timeout=5m
	-segment-writer.metadata-update-timeout=5m -metastore.raft.apply-timeout=5m -compaction-worker.request-timeout=5m
	-query-backend.client-timeout=5m -server.http-read-timeout=5m -server.http-write-timeout=5m
	-metastore.min-ready-duration=1s -segment-writer.min-ready-duration=1s -ingester.min-ready-duration=1s`

func startPyroscope(binary string) *pyroscope {
	ports := freePorts(4)
	p := &pyroscope{httpServer{exec.Command(must(filepath.Abs(binary)), strings.Fields(noLimits)...), "http://127.0.0.1:" + ports[0]},
		must(os.MkdirTemp(scratch(""), "pyroscope"))}
	p.program.Args = append(p.program.Args, loopbackFlags(ports[0], ports[1], ports[2], ports[3])...)
	p.program.Args = append(p.program.Args, "-compaction-worker.temp-dir="+p.directory)
	// Or it also asks its older engine about the time before its first profile, and fails if a range starts with that one.
	p.program.Args = append(p.program.Args, "-enable-query-backend-from=2000-01-01T00:00:00Z")
	p.program.Dir, p.program.Env = p.directory, []string{}
	p.program.Stderr = must(os.Create(p.directory + ".log"))
	p.program.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	check(p.program.Start())
	for range 120 {
		time.Sleep(time.Second)
		if response, err := httpClient.Get(p.url + "/ready"); err == nil {
			if check(response.Body.Close()); response.StatusCode == http.StatusOK {
				return p
			}
		}
	}
	log.Fatalf("Pyroscope did not get ready:\n%s", p.log())
	return nil
}

func (p *pyroscope) stop() {
	check(p.program.Process.Kill())
	_ = p.program.Wait() // it says that it was killed
}

func (p *pyroscope) log() string {
	return string(must(os.ReadFile(p.directory + ".log")))
}

// settle waits until no compaction runs, and none has for longer than new segments wait for one.
func (p *pyroscope) settle() {
	const segmentsWait, poll = 36 * time.Second, 5 * time.Second
	for quietSince, seen := time.Now(), 0; time.Since(quietSince) < segmentsWait+poll; time.Sleep(time.Second) {
		text := p.log()
		if strings.Contains(text, "failed to compact") {
			log.Fatalf("a compaction failed:\n%s", text)
		}
		started, finished := strings.Count(text, "starting compaction job"), strings.Count(text, "compaction finished")
		if started != seen || finished < started {
			quietSince, seen = time.Now(), started
		}
	}
}

// megabytes leaves out its log of changes, and the blocks that it has compacted and will delete in 15 minutes.
func (p *pyroscope) megabytes() float64 {
	without := map[string]bool{"raft": true}
	for _, match := range regexp.MustCompile(`source_blocks="?([0-9A-Z ]+)`).FindAllStringSubmatch(p.log(), -1) {
		for _, block := range strings.Fields(match[1]) {
			without[block] = true
		}
	}
	return fileMegabytes(p.directory, without)
}
