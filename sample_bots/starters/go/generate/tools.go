//go:build tools

// Keeps the code generators in go.mod when you run `go mod tidy`.
package main

import (
	_ "google.golang.org/grpc/cmd/protoc-gen-go-grpc"
	_ "google.golang.org/protobuf/cmd/protoc-gen-go"
)
