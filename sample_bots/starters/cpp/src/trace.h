// Stack traces for the log. You need not read or change this.
#pragma once

// From now on a crash, such as a bad pointer, prints where it happened.
void TraceCrashes(const char* program);

// Prints where this thread's latest exception was thrown, on systems that can tell.
void PrintThrowTrace();
