#pragma once

// Running something in a process of its own, and getting figures back.
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstddef>
#include <cstdlib>
#include <memory>
#include <new>
#include <system_error>
#include <type_traits>

namespace comparison {

[[noreturn]] inline void throw_errno(const char* doing) {
  throw std::system_error(errno, std::generic_category(), doing);
}

// `count` objects that a child can write and its parent can read. They count towards the resident
// memory only of a child that touches them. Throws std::bad_alloc.
template <class T>
  requires std::is_trivially_copyable_v<T>
std::shared_ptr<T> share_with_children(std::size_t count) {
  const std::size_t bytes = count * sizeof(T);
  void* memory = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) throw std::bad_alloc();
  std::uninitialized_value_construct_n(static_cast<T*>(memory), count);
  return {static_cast<T*>(memory), [bytes](T* objects) { munmap(objects, bytes); }};
}

// How a process ended: by a signal, or else with an exit status.
struct Ending {
  int signal = 0;
  int status = 0;

  bool killed() const { return signal == SIGKILL; }
};

// A parent that is killed gets no chance to end its child, so the system is asked to do it. If the
// parent died before the request was made, the child has been given another.
inline void end_with_parent(pid_t parent) {
  if (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || getppid() != parent) std::_Exit(EXIT_FAILURE);
}

// Calls `body`, which must end the process, in a child, and waits. The child never outlives the
// caller, which must have no other threads.
template <class Body>
Ending run_in_child(Body body) {
  const pid_t parent = getpid();
  const pid_t child = fork();
  if (child < 0) throw_errno("cannot start a process");
  if (child == 0) {
    end_with_parent(parent);
    [&]() noexcept { body(); }();  // An exception must not reach the parent's code.
  }
  int status = 0;
  if (waitpid(child, &status, 0) < 0) throw_errno("cannot wait for a process");
  return WIFSIGNALED(status) ? Ending{.signal = WTERMSIG(status)}
                             : Ending{.status = WEXITSTATUS(status)};
}

}  // namespace comparison
