#pragma once

#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <system_error>
#include <thread>
#include <vector>

#include <benchmark/benchmark.h>

namespace peers {

// Keeps one busy process on every core for as long as it lives.
class BusyMachine {
 public:
  BusyMachine() {
    const pid_t parent = getpid();
    while (children_.size() < std::thread::hardware_concurrency()) {
      const pid_t child = fork();
      if (child < 0) throw std::system_error(errno, std::generic_category(), "fork");
      if (child == 0) spin_while_alive(parent);
      children_.push_back(child);
    }
  }

  BusyMachine(const BusyMachine&) = delete;
  BusyMachine& operator=(const BusyMachine&) = delete;

  ~BusyMachine() {
    for (const pid_t child : children_) {
      kill(child, SIGKILL);
      waitpid(child, nullptr, 0);
    }
  }

 private:
  [[noreturn]] static void spin_while_alive(pid_t parent) {
    while (getppid() == parent) {
      for (int i = 0; i < 1'000'000; ++i) benchmark::DoNotOptimize(i);
    }
    _exit(0);
  }

  std::vector<pid_t> children_;
};

}  // namespace peers
