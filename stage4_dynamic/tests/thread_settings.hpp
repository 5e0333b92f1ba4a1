#pragma once

#ifdef __linux__
#include <pthread.h>
#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>
#endif

#include <array>
#include <cfenv>
#include <csignal>
#include <cstddef>
#include <sstream>
#include <string>

#include <gtest/gtest.h>

#include "support/counted_thread.hpp"

// The settings that a thread passes on to the threads that it starts: on Linux the real ones, and
// everywhere the one that the stand-in for std::thread passes on.

#ifdef __linux__
// Confines the calling thread to the core that it is on.
inline void pin_this_thread() {
  cpu_set_t cores{};
  CPU_SET(static_cast<std::size_t>(sched_getcpu()), &cores);
  EXPECT_EQ(sched_setaffinity(0, sizeof cores, &cores), 0);
}

inline int this_threads_niceness() {
  return getpriority(PRIO_PROCESS, static_cast<id_t>(gettid()));
}
#endif

// A priority cannot be raised again, so call this only on a thread that the test has started.
inline void change_this_threads_settings() {
  ++support::inherited_setting;
#ifdef __linux__
  sigset_t signals{};
  sigaddset(&signals, SIGUSR1);
  EXPECT_EQ(pthread_sigmask(SIG_BLOCK, &signals, nullptr), 0);
  pin_this_thread();
  EXPECT_EQ(pthread_setname_np(pthread_self(), "changed"), 0);
  EXPECT_EQ(setpriority(PRIO_PROCESS, static_cast<id_t>(gettid()), this_threads_niceness() + 1), 0);
  EXPECT_EQ(std::fesetround(FE_UPWARD), 0);
#endif
}

inline std::string this_threads_settings() {
  std::ostringstream text;
  text << "setting " << support::inherited_setting;
#ifdef __linux__
  sigset_t signals{};
  pthread_sigmask(SIG_BLOCK, nullptr, &signals);
  cpu_set_t cores{};
  sched_getaffinity(0, sizeof cores, &cores);
  std::array<char, 16> name{};
  pthread_getname_np(pthread_self(), name.data(), name.size());
  text << ", SIGUSR1 blocked " << sigismember(&signals, SIGUSR1) << ", cores " << CPU_COUNT(&cores)
       << ", name " << name.data() << ", niceness " << this_threads_niceness() << ", rounding "
       << std::fegetround();
#endif
  return text.str();
}
