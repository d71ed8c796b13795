#include "trace.h"

#include <absl/debugging/failure_signal_handler.h>
#include <absl/debugging/symbolize.h>

#include <csignal>
#include <cstdio>
#include <cstring>

void TraceCrashes(const char* program) {
  absl::InitializeSymbolizer(program);
  absl::InstallFailureSignalHandler({});
  // The referee's request to stop is not a crash.
  std::signal(SIGTERM, SIG_DFL);
}

#ifdef __GLIBC__
#include <dlfcn.h>
#include <execinfo.h>

static thread_local void* frames[32];
static thread_local int depth = 0;

// By the time an exception is caught its stack is gone, so every throw passes through here first.
extern "C" void __cxa_throw(void* exception, void* type, void (*destroy)(void*)) {
  static auto real = reinterpret_cast<decltype(&__cxa_throw)>(dlsym(RTLD_NEXT, "__cxa_throw"));
  depth = backtrace(frames, 32);
  real(exception, type, destroy);
  __builtin_unreachable();
}

void PrintThrowTrace() {
  char name[512];
  for (int i = 1; i < depth; ++i) {
    // A frame holds the address after the call, which may belong to the next function.
    if (!absl::Symbolize(static_cast<char*>(frames[i]) - 1, name, sizeof name)) continue;
    if (std::strstr(name, "Service::")) break;
    std::fprintf(stderr, "    in %s\n", name);
  }
}
#else
void PrintThrowTrace() {}
#endif
