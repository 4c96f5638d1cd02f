// Collector profiles itself, and sends that through the OpenTelemetry Collector's otlp_http exporter.
//
// It works in one window of three, and like the eBPF profiler sends nothing for a window with no sample.
// See agents.test.mjs for what it prints.
package main

import (
	"bytes"
	"context"
	"fmt"
	"log"
	"os"
	"runtime"
	"runtime/pprof"
	"syscall"
	"time"

	"github.com/google/pprof/profile"
	"go.opentelemetry.io/collector/component"
	"go.opentelemetry.io/collector/component/componenttest"
	"go.opentelemetry.io/collector/exporter"
	"go.opentelemetry.io/collector/exporter/otlphttpexporter"
	"go.opentelemetry.io/collector/exporter/xexporter"
	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/pprofile"
)

const window = 2 * time.Second

var sum int

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func threadTime() time.Duration {
	var usage syscall.Rusage
	check(syscall.Getrusage(syscall.RUSAGE_THREAD, &usage))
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

// record profiles a window in which the program uses so much CPU.
func record(work time.Duration) *profile.Profile {
	var file bytes.Buffer
	check(pprof.StartCPUProfile(&file))
	start, used := time.Now(), threadTime()
	busyWork(used + work)
	busy := time.Since(start)
	fmt.Println((threadTime() - used).Seconds(), busy.Seconds())
	time.Sleep(window - busy)
	pprof.StopCPUProfile()
	return must(profile.Parse(&file))
}

func convert(recorded *profile.Profile) pprofile.Profiles {
	profiles := pprofile.NewProfiles()
	dictionary := profiles.Dictionary()
	dictionary.StringTable().Append("")
	dictionary.MappingTable().AppendEmpty()
	dictionary.FunctionTable().AppendEmpty()
	dictionary.LocationTable().AppendEmpty()
	dictionary.StackTable().AppendEmpty()
	dictionary.LinkTable().AppendEmpty()
	dictionary.AttributeTable().AppendEmpty()
	text := func(value string) int32 { return must(pprofile.SetString(dictionary.StringTable(), value)) }

	resource := profiles.ResourceProfiles().AppendEmpty()
	resource.Resource().Attributes().PutStr("service.name", os.Getenv("PYROSCOPE_APPLICATION_NAME"))
	converted := resource.ScopeProfiles().AppendEmpty().Profiles().AppendEmpty()
	converted.SetTime(pcommon.Timestamp(recorded.TimeNanos))
	converted.SetDurationNano(uint64(recorded.DurationNanos))
	converted.SampleType().SetTypeStrindex(text("samples"))
	converted.SampleType().SetUnitStrindex(text("count"))
	converted.PeriodType().SetTypeStrindex(text("cpu"))
	converted.PeriodType().SetUnitStrindex(text("nanoseconds"))
	converted.SetPeriod(recorded.Period)
	for _, from := range recorded.Sample {
		stack := pprofile.NewStack()
		for _, frame := range from.Location {
			location := pprofile.NewLocation()
			for _, line := range frame.Line {
				function := pprofile.NewFunction()
				function.SetNameStrindex(text(line.Function.Name))
				location.Lines().AppendEmpty().SetFunctionIndex(must(pprofile.SetFunction(dictionary.FunctionTable(), function)))
			}
			stack.LocationIndices().Append(must(pprofile.SetLocation(dictionary.LocationTable(), location)))
		}
		sample := converted.Samples().AppendEmpty()
		sample.SetStackIndex(must(pprofile.SetStack(dictionary.StackTable(), stack)))
		sample.Values().Append(from.Value[0])
	}
	return profiles
}

func main() {
	runtime.LockOSThread()
	ctx := context.Background()
	factory := otlphttpexporter.NewFactory().(xexporter.Factory)
	config := factory.CreateDefaultConfig().(*otlphttpexporter.Config)
	config.ClientConfig.Endpoint = os.Getenv("PYROSCOPE_SERVER_ADDRESS")
	settings := exporter.Settings{ID: component.NewID(factory.Type()), TelemetrySettings: componenttest.NewNopTelemetrySettings()}
	sender := must(factory.CreateProfiles(ctx, settings, config))
	check(sender.Start(ctx, componenttest.NewNopHost()))

	for range 20 {
		for _, work := range []time.Duration{600 * time.Millisecond, 0, 0} {
			if recorded := record(work); len(recorded.Sample) > 0 {
				check(sender.ConsumeProfiles(ctx, convert(recorded)))
			}
		}
	}
}
