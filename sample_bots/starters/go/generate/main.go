// Generates the package kingv1 from proto/bot.proto. It stands in for protoc, so that Go is all
// that you need to install.
package main

import (
	"bytes"
	"context"
	"log"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/bufbuild/protocompile"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protodesc"
	"google.golang.org/protobuf/types/descriptorpb"
	"google.golang.org/protobuf/types/pluginpb"
)

// Their versions are pinned in go.mod.
var plugins = []string{
	"google.golang.org/protobuf/cmd/protoc-gen-go",
	"google.golang.org/grpc/cmd/protoc-gen-go-grpc",
}

func main() {
	compiler := protocompile.Compiler{
		Resolver:       &protocompile.SourceResolver{ImportPaths: []string{"proto"}},
		SourceInfoMode: protocompile.SourceInfoStandard,
	}
	files, err := compiler.Compile(context.Background(), "bot.proto")
	check(err)
	request, err := proto.Marshal(&pluginpb.CodeGeneratorRequest{
		FileToGenerate: []string{"bot.proto"},
		Parameter:      proto.String("paths=source_relative"),
		ProtoFile:      []*descriptorpb.FileDescriptorProto{protodesc.ToFileDescriptorProto(files[0])},
	})
	check(err)
	check(os.MkdirAll("kingv1", 0o755))
	for _, plugin := range plugins {
		for _, file := range run(plugin, request) {
			check(os.WriteFile(filepath.Join("kingv1", file.GetName()), []byte(file.GetContent()), 0o644))
		}
	}
	// The tag keeps bin/ out of what the arena copies and uploads.
	check(os.MkdirAll("bin", 0o755))
	check(os.WriteFile("bin/CACHEDIR.TAG", []byte("Signature: 8a477f597d28d172789f06886806bc55\n"), 0o644))
}

func run(plugin string, request []byte) []*pluginpb.CodeGeneratorResponse_File {
	command := exec.Command("go", "run", "-trimpath", "-gcflags=all=-dwarf=false", plugin)
	command.Stdin, command.Stderr = bytes.NewReader(request), os.Stderr
	output, err := command.Output()
	check(err)
	var response pluginpb.CodeGeneratorResponse
	check(proto.Unmarshal(output, &response))
	if response.Error != nil {
		log.Fatal(response.GetError())
	}
	return response.File
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
