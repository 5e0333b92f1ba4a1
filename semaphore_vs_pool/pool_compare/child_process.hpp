#pragma once

// Running something in a process of its own, and getting figures back.
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <system_error>
#include <type_traits>

namespace comparison {

[[noreturn]] inline void throw_errno(const char* doing) {
  throw std::system_error(errno, std::generic_category(), doing);
}

// `count` objects that a child can write and its parent can read. They count towards the resident
// memory only of a child that touches them.
template <class T>
  requires std::is_trivially_copyable_v<T>
std::shared_ptr<T> share_with_children(std::size_t count) {
  const std::size_t bytes = count * sizeof(T);
  void* memory = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) throw_errno("cannot map memory");
  std::uninitialized_value_construct_n(static_cast<T*>(memory), count);
  return {static_cast<T*>(memory), [bytes](T* objects) { munmap(objects, bytes); }};
}

// Calls `body`, which must end the process, in a child, and waits. Says how the child ended, unless
// that was with exit status 0. The caller must have no other threads.
template <class Body>
std::optional<std::string> run_in_child(Body body) {
  const pid_t child = fork();
  if (child < 0) throw_errno("cannot start a process");
  if (child == 0) [&]() noexcept { body(); }();  // An exception must not reach the parent's code.
  int status = 0;
  if (waitpid(child, &status, 0) < 0) throw_errno("cannot wait for a process");
  if (status == 0) return std::nullopt;
  return WIFSIGNALED(status) ? "signal " + std::to_string(WTERMSIG(status))
                             : "exit status " + std::to_string(WEXITSTATUS(status));
}

}  // namespace comparison
