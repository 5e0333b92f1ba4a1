// Asks the real Task where it has put each of five lambdas.

#include <array>
#include <cstdint>
#include <iostream>
#include <memory>
#include <string>
#include <utility>

#include <workerpool/task.hpp>

template <class F>
void report(const char* capture, F callable) {
  workerpool::Task task(std::move(callable));
  const auto start = reinterpret_cast<std::uintptr_t>(&task);
  const auto place = reinterpret_cast<std::uintptr_t>(task.target<F>());
  const bool inside = start <= place && place < start + sizeof(task);
  std::cout << capture << ": " << (inside ? "inside the task" : "on the heap") << '\n';
}

int main() {
  const std::string path = "notes.txt";
  report("40 bytes", [bytes = std::array<char, 40>()] { return bytes[0]; });
  report("41 bytes", [bytes = std::array<char, 41>()] { return bytes[0]; });
  report("a unique_ptr", [number = std::make_unique<int>(7)] { return *number; });
  report("[path]", [path] { return path.size(); });
  report("[path = path]", [path = path] { return path.size(); });
}
