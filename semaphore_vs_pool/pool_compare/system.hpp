#pragma once

// All that pool_compare needs of the operating system. system_posix.cpp provides it on Linux and
// macOS, and system_windows.cpp on Windows.
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace comparison::os {

// What a child process does. It writes its reply to standard output, and ends the process.
using Serve = void (*)(std::string_view request);

// The exit status of a child that was refused a thread before it could serve.
inline constexpr int no_thread_status = 11;

// What a child wrote, and how it ended: by a signal, or else with an exit status.
struct Ending {
  std::string reply;
  int status = 0;
  int signal = 0;
  bool killed = false;  // By the signal that the system sends when memory runs out.
};

// Call this first in main. Returns the arguments in UTF-8, without the program's name. In a child
// process that was started afresh, it serves the request instead, and does not return.
std::vector<std::string> start(int argc, char** argv, Serve serve);

// Has a child process serve a short request, and waits. The child never outlives the caller, which
// must have no other threads. Throws std::system_error and std::bad_alloc.
Ending run_in_child(std::string_view request);

// Of this whole process, so far.
std::int64_t cpu_nanoseconds();
std::uint64_t peak_memory_kib();

enum class Stream { output, error };

// True if the stream goes to a terminal that understands colours.
bool is_terminal(Stream stream);

}  // namespace comparison::os
