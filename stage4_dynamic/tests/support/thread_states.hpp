#pragma once

#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <map>
#include <string>

#include "watchdog.hpp"

// What Linux says about this process's threads. It lets a test know that a thread has blocked,
// where a sleep could only make that likely.
namespace support {

struct ThreadState {
  bool asleep = false;
  std::uint64_t times_slept = 0;
  bool operator==(const ThreadState&) const = default;
};

// A thread that has ended reads as awake.
inline ThreadState thread_state(pid_t thread) {
  ThreadState state;
  std::ifstream status("/proc/self/task/" + std::to_string(thread) + "/status");
  for (std::string line; std::getline(status, line);) {
    if (line.starts_with("State:\tS")) state.asleep = true;
    if (line.starts_with("voluntary_ctxt_switches:")) {
      state.times_slept = std::stoull(line.substr(line.find('\t')));
    }
  }
  return state;
}

inline std::map<pid_t, ThreadState> other_threads() {
  std::map<pid_t, ThreadState> threads;
  for (const auto& entry : std::filesystem::directory_iterator("/proc/self/task")) {
    const pid_t thread = std::stoi(entry.path().filename());
    if (thread != gettid()) threads[thread] = thread_state(thread);
  }
  return threads;
}

// Returns once every other thread has gone as far as it can. Call it before checking that
// something has *not* happened. A thread in a timed wait counts as asleep, so use `eventually` for
// what must happen.
inline void settle() {
  eventually("every other thread to block or end", [] {
    // Threads are read one by one. A second, equal reading shows that all slept at the same time.
    const auto threads = other_threads();
    const auto asleep = [](const auto& thread) { return thread.second.asleep; };
    return std::all_of(threads.begin(), threads.end(), asleep) && threads == other_threads();
  });
}

}  // namespace support
