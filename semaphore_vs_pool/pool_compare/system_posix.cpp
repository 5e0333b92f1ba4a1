// Linux and macOS. A child is a forked copy of this process, which works under an emulator too.
#ifndef _WIN32
#include <pthread.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <memory>
#include <system_error>

#include "system.hpp"

namespace comparison::os {
namespace {

Serve serve_in_child = nullptr;

void require(bool succeeded, const char* doing) {
  if (!succeeded) throw std::system_error(errno, std::generic_category(), doing);
}

// A parent that is killed gets no chance to end its child, but its end of the socket is closed.
// It never writes to that socket, so this read returns only then.
void* exit_when_parent_is_gone(void* /*unused*/) {
  char byte = 0;
  while (read(STDOUT_FILENO, &byte, 1) < 0 && errno == EINTR) continue;
  std::_Exit(EXIT_FAILURE);
}

// It is noexcept because an exception must not reach the parent's code.
void be_child(int socket, std::string_view request) noexcept {
  dup2(socket, STDOUT_FILENO);
  pthread_attr_t small_stack;
  pthread_attr_init(&small_stack);
  pthread_attr_setstacksize(&small_stack, std::size_t{256} * 1024);
  pthread_t watcher{};
  if (pthread_create(&watcher, &small_stack, exit_when_parent_is_gone, nullptr) != 0) {
    std::_Exit(no_thread_status);
  }
  serve_in_child(request);
}

// Closes the socket, whatever happens.
std::string read_to_end(int socket) {
  const std::unique_ptr<int, void (*)(int*)> closer(&socket, [](int* open) { close(*open); });
  std::string text;
  std::array<char, 4096> block{};
  for (ssize_t size = 0; (size = read(socket, block.data(), block.size())) > 0;) {
    text.append(block.data(), static_cast<std::size_t>(size));
  }
  return text;
}

}  // namespace

std::vector<std::string> start(int argc, char** argv, Serve serve) {
  serve_in_child = serve;
  return {argv + 1, argv + argc};
}

Ending run_in_child(std::string_view request) {
  std::array<int, 2> sockets{};
  require(socketpair(AF_UNIX, SOCK_STREAM, 0, sockets.data()) == 0, "cannot make a socket");
  const auto [ours, theirs] = sockets;
  std::fflush(stdout);  // Or the child would send what is waiting there as part of its reply.
  const pid_t child = fork();
  require(child >= 0, "cannot start a process");
  close(child == 0 ? ours : theirs);
  if (child == 0) be_child(theirs, request);

  Ending ending{.reply = read_to_end(ours)};
  int status = 0;
  require(waitpid(child, &status, 0) == child, "cannot wait for a process");
  if (WIFEXITED(status)) ending.status = WEXITSTATUS(status);
  if (WIFSIGNALED(status)) ending.signal = WTERMSIG(status);
  ending.killed = ending.signal == SIGKILL;
  return ending;
}

std::int64_t cpu_nanoseconds() {
  timespec time{};
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
  return std::int64_t{time.tv_sec} * 1'000'000'000 + time.tv_nsec;
}

std::uint64_t peak_memory_kib() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
#ifdef __APPLE__
  usage.ru_maxrss /= 1024;  // macOS counts in bytes.
#endif
  return static_cast<std::uint64_t>(usage.ru_maxrss);
}

bool is_terminal(Stream stream) {
  return isatty(stream == Stream::output ? STDOUT_FILENO : STDERR_FILENO) == 1;
}

}  // namespace comparison::os
#endif
