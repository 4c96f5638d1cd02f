// Call makes one call with Go's Connect client, as Alloy and Grafana do, and prints the reply or the error as JSON.
//
// usage: call DESCRIPTORS URL PACKAGE.SERVICE.METHOD <REQUEST.json
package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"net/http"
	"os"

	"connectrpc.com/connect"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protodesc"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/descriptorpb"
	"google.golang.org/protobuf/types/dynamicpb"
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

func main() {
	var set descriptorpb.FileDescriptorSet
	check(proto.Unmarshal(must(os.ReadFile(os.Args[1])), &set))
	files := must(protodesc.NewFiles(&set))
	method := must(files.FindDescriptorByName(protoreflect.FullName(os.Args[3]))).(protoreflect.MethodDescriptor)
	request := dynamicpb.NewMessage(method.Input())
	check(protojson.Unmarshal(must(io.ReadAll(os.Stdin)), request))

	client := connect.NewClient[dynamicpb.Message, dynamicpb.Message](http.DefaultClient,
		fmt.Sprintf("%s/%s/%s", os.Args[2], method.Parent().FullName(), method.Name()),
		connect.WithResponseInitializer(func(_ connect.Spec, message any) error {
			*message.(*dynamicpb.Message) = *dynamicpb.NewMessage(method.Output())
			return nil
		}))
	response, err := client.CallUnary(context.Background(), connect.NewRequest(request))
	if err != nil {
		check(json.NewEncoder(os.Stdout).Encode(map[string]any{"code": connect.CodeOf(err), "error": err.Error()}))
		return
	}
	fmt.Println(protojson.Format(response.Msg))
}
