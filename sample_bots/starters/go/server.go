// The gRPC plumbing. You need not read or change it: your bot is in strategy.go.
package main

// Every step has the same -trimpath and -gcflags, so that no library is compiled twice.
//go:generate go run -trimpath -gcflags=all=-dwarf=false ./generate
//go:generate go build -trimpath -gcflags=all=-dwarf=false -tags=grpcnotrace,netgo -buildvcs=false -ldflags=-w -o bin/ .

import (
	"cmp"
	"context"
	"fmt"
	"log"
	"net"
	"os"
	"runtime/debug"
	"strings"
	"sync"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"kingbot/king"
	"kingbot/kingv1"
)

// Turn is what a decision may depend on.
type Turn = king.Turn

type server struct {
	kingv1.UnimplementedBotServiceServer
	oneAtATime sync.Mutex
	rules      *kingv1.Ruleset
}

func (s *server) Handshake(_ context.Context, request *kingv1.HandshakeRequest) (*kingv1.HandshakeResponse, error) {
	s.rules = request.Ruleset
	return &kingv1.HandshakeResponse{ProtocolVersion: 1, Name: "go-starter", Token: os.Getenv("ARENA_TOKEN")}, nil
}

func (s *server) ChooseContract(_ context.Context, request *kingv1.ChooseContractRequest) (*kingv1.ChooseContractResponse, error) {
	return &kingv1.ChooseContractResponse{Choice: chooseContract(king.NewTurn(request.View, s.rules), request.Legal)}, nil
}

func (s *server) PlayCard(_ context.Context, request *kingv1.PlayCardRequest) (*kingv1.PlayCardResponse, error) {
	return &kingv1.PlayCardResponse{Card: playCard(king.NewTurn(request.View, s.rules), request.Legal)}, nil
}

// guard makes a panic cost one move and not the process.
func (s *server) guard(ctx context.Context, request any, _ *grpc.UnaryServerInfo, handle grpc.UnaryHandler) (response any, err error) {
	s.oneAtATime.Lock()
	defer s.oneAtATime.Unlock()
	defer func() {
		if cause := recover(); cause != nil {
			fmt.Fprintf(os.Stderr, "panic: %v\n%s\n", cause, strategyFrames(string(debug.Stack())))
			err = status.Errorf(codes.Internal, "panic: %v", cause)
		}
	}()
	return handle(ctx, request)
}

// strategyFrames cuts a stack trace down to the part between the panic and this file.
func strategyFrames(stack string) string {
	if _, below, found := strings.Cut(stack, "\npanic("); found {
		stack = strings.SplitN(below, "\n", 3)[2]
	}
	frames, _, _ := strings.Cut(stack, "\nmain.(*server).")
	return frames
}

func main() {
	address := cmp.Or(os.Getenv("ARENA_ADDRESS"), "127.0.0.1:50051")
	network, place := "tcp", address
	if path, isUnix := strings.CutPrefix(address, "unix:"); isUnix {
		network, place = "unix", path
	}
	listener, err := net.Listen(network, place)
	if err != nil {
		log.Fatalf("Cannot listen on %s: %v", address, err)
	}
	if os.Getenv("ARENA_TOKEN") == "" {
		fmt.Fprintln(os.Stderr, "Listening on", address)
	}
	bot := &server{rules: &kingv1.Ruleset{}}
	rpc := grpc.NewServer(grpc.UnaryInterceptor(bot.guard))
	kingv1.RegisterBotServiceServer(rpc, bot)
	log.Fatal(rpc.Serve(listener))
}
