// Otlp posts a request that OpenTelemetry's pprofile package makes, and prints the reply as that package reads it.
package main

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"flag"
	"io"
	"log"
	"net/http"
	"os"
	"strings"
	"time"

	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/pprofile"
	"go.opentelemetry.io/collector/pdata/pprofile/pprofileotlp"
)

var (
	url       = flag.String("url", "", "the server's base URL")
	service   = flag.String("service", "", "the resource's service.name")
	asJSON    = flag.Bool("json", false, "send JSON instead of protobuf")
	zipped    = flag.Bool("gzip", false, "compress the request")
	oversized = flag.Bool("oversized", false, "add a profile with a label that is too long to store")
)

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

// addProfile adds 10 seconds at 20 Hz: 100 samples in main;busyWork, which are in a span, and 20 in main.
func addProfile(profiles pprofile.Profiles, start time.Time) {
	dictionary := profiles.Dictionary()
	text := func(value string) int32 { return must(pprofile.SetString(dictionary.StringTable(), value)) }
	stack := func(leafFirst ...string) int32 {
		stack := pprofile.NewStack()
		for _, name := range leafFirst {
			function := pprofile.NewFunction()
			function.SetNameStrindex(text(name))
			location := pprofile.NewLocation()
			location.Lines().AppendEmpty().SetFunctionIndex(must(pprofile.SetFunction(dictionary.FunctionTable(), function)))
			stack.LocationIndices().Append(must(pprofile.SetLocation(dictionary.LocationTable(), location)))
		}
		return must(pprofile.SetStack(dictionary.StackTable(), stack))
	}

	resource := profiles.ResourceProfiles().AppendEmpty()
	resource.Resource().Attributes().PutStr("service.name", *service)
	profile := resource.ScopeProfiles().AppendEmpty().Profiles().AppendEmpty()
	profile.SetTime(pcommon.NewTimestampFromTime(start))
	profile.SetDurationNano(uint64(10 * time.Second))
	profile.SampleType().SetTypeStrindex(text("samples"))
	profile.SampleType().SetUnitStrindex(text("count"))
	profile.PeriodType().SetTypeStrindex(text("cpu"))
	profile.PeriodType().SetUnitStrindex(text("nanoseconds"))
	profile.SetPeriod(int64(50 * time.Millisecond))

	link := pprofile.NewLink()
	link.SetTraceID(pcommon.TraceID{15: 0xcd})
	link.SetSpanID(pcommon.SpanID{7: 0xab})
	busy := profile.Samples().AppendEmpty()
	busy.SetStackIndex(stack("busyWork", "main"))
	busy.SetLinkIndex(must(pprofile.SetLink(dictionary.LinkTable(), link)))
	busy.Values().Append(60, 40)

	// The eBPF profiler's samples have only timestamps.
	thread := pprofile.NewKeyValueAndUnit()
	thread.SetKeyStrindex(text("thread.name"))
	thread.Value().SetStr("worker")
	rest := profile.Samples().AppendEmpty()
	rest.SetStackIndex(stack("main"))
	rest.AttributeIndices().Append(must(pprofile.SetAttribute(dictionary.AttributeTable(), thread)))
	for i := range 20 {
		rest.TimestampsUnixNano().Append(uint64(start.UnixNano()) + uint64(i))
	}
}

func newRequest() pprofileotlp.ExportRequest {
	profiles := pprofile.NewProfiles()
	dictionary := profiles.Dictionary()
	dictionary.StringTable().Append("")
	dictionary.MappingTable().AppendEmpty()
	dictionary.FunctionTable().AppendEmpty()
	dictionary.LocationTable().AppendEmpty()
	dictionary.StackTable().AppendEmpty()
	dictionary.LinkTable().AppendEmpty()
	dictionary.AttributeTable().AppendEmpty()
	addProfile(profiles, time.Now().Add(-time.Minute))
	if *oversized {
		addProfile(profiles, time.Now())
		profiles.ResourceProfiles().At(1).Resource().Attributes().PutStr("long", strings.Repeat("x", 100000))
	}
	return pprofileotlp.NewExportRequestFromProfiles(profiles)
}

func main() {
	flag.Parse()
	request, reply := newRequest(), pprofileotlp.NewExportResponse()
	contentType, marshal, unmarshal := "application/x-protobuf", request.MarshalProto, reply.UnmarshalProto
	if *asJSON {
		contentType, marshal, unmarshal = "application/json", request.MarshalJSON, reply.UnmarshalJSON
	}

	body, header := must(marshal()), http.Header{"Content-Type": {contentType}}
	if *zipped {
		var buffer bytes.Buffer
		writer := gzip.NewWriter(&buffer)
		must(writer.Write(body))
		check(writer.Close())
		body = buffer.Bytes()
		header.Set("Content-Encoding", "gzip")
	}
	post := must(http.NewRequest(http.MethodPost, *url+"/v1development/profiles", bytes.NewReader(body)))
	post.Header = header
	response := must(http.DefaultClient.Do(post))
	content := must(io.ReadAll(response.Body))
	if response.StatusCode != http.StatusOK || response.Header.Get("Content-Type") != contentType {
		log.Fatalf("%s, %s: %q", response.Status, response.Header.Get("Content-Type"), content)
	}
	check(unmarshal(content))
	check(json.NewEncoder(os.Stdout).Encode(map[string]any{
		"rejected": reply.PartialSuccess().RejectedProfiles(),
		"message":  reply.PartialSuccess().ErrorMessage(),
	}))
}
