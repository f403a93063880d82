#ifndef GOAP_TESTS_SUPPORT_PLATFORM_H_
#define GOAP_TESTS_SUPPORT_PLATFORM_H_

#include "gtest/gtest.h"

// What a test may need that not every platform has.

#ifdef __EMSCRIPTEN__
#define GOAP_NEEDS_THREADS() GTEST_SKIP() << "there are no threads"
#else
#define GOAP_NEEDS_THREADS() static_cast<void>(0)
#endif

// A shell, symbolic links, devices, signals, or a program of the machine that built the test.
#if defined(_WIN32) || defined(__EMSCRIPTEN__)
#define GOAP_NEEDS_POSIX() GTEST_SKIP() << "this needs a POSIX system"
#else
#define GOAP_NEEDS_POSIX() static_cast<void>(0)
#endif

#endif  // GOAP_TESTS_SUPPORT_PLATFORM_H_
