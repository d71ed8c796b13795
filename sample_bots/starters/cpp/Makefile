# Builds build/bot from every .cc and .cpp file in src/.

LIBRARIES := grpc++ protobuf absl_failure_signal_handler absl_symbolize
PLUGIN := $(shell command -v grpc_cpp_plugin)
FOUND := $(shell command -v protoc >/dev/null && command -v $(CXX) >/dev/null && \
                 pkg-config --exists $(LIBRARIES) && echo $(PLUGIN))
ifeq ($(FOUND),)
$(error A C++ compiler, pkg-config, protoc or gRPC is missing. On Debian and Ubuntu: \
  sudo apt install g++ pkg-config libgrpc++-dev libprotobuf-dev protobuf-compiler-grpc. \
  On macOS: brew install grpc pkg-config)
endif

CXXFLAGS ?= -O2 -Wall -Wfatal-errors
# With these assertions, an index past the end of a vector stops the bot and says so.
COMPILE := $(CXX) -std=c++17 -D_GLIBCXX_ASSERTIONS -Ibuild $(shell pkg-config --cflags $(LIBRARIES))
LDLIBS += $(shell pkg-config --libs $(LIBRARIES)) -pthread -ldl

OBJECTS := $(patsubst src/%,build/%.o,$(wildcard src/*.cc src/*.cpp))
GENERATED := build/bot.pb.o build/bot.grpc.pb.o

build/bot: $(OBJECTS) $(GENERATED)
	$(CXX) $^ $(LDLIBS) -o $@

$(OBJECTS): build/%.o: src/% $(wildcard src/*.h src/*.hpp src/king/*.h) build/generated
	$(COMPILE) $(CXXFLAGS) -c $< -o $@

# The plumbing is not optimised: that would slow every build to save microseconds a move.
build/server.cc.o: CXXFLAGS += -O0
$(GENERATED): build/%.o: build/generated
	$(COMPILE) -c build/$*.cc -o $@

# The tag keeps build/ out of what the arena copies and uploads.
build/generated: proto/bot.proto
	mkdir -p build
	echo "Signature: 8a477f597d28d172789f06886806bc55" > build/CACHEDIR.TAG
	protoc -Iproto --cpp_out=build --grpc_out=build --plugin=protoc-gen-grpc=$(PLUGIN) $<
	touch $@

.PHONY: clean
clean:
	rm -rf build
