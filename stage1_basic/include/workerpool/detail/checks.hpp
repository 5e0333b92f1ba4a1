#pragma once

#ifndef __cpp_concepts
#error "workerpool needs C++20: compile with -std=c++20"
#endif

#include <cstddef>
#include <stdexcept>
#include <string>

namespace workerpool::detail {

inline constexpr std::size_t worker_limit = 10'000;
inline constexpr std::size_t capacity_limit = 1'000'000;

inline std::size_t in_range(const char* name, std::size_t value, std::size_t low,
                            std::size_t high) {
  if (low <= value && value <= high) return value;
  // Shown as signed, because a caller who wrote -1 would not recognise 18446744073709551615.
  throw std::invalid_argument(std::string("workerpool: ") + name + " must be from " +
                              std::to_string(low) + " to " + std::to_string(high) + ", not " +
                              std::to_string(static_cast<std::ptrdiff_t>(value)));
}

[[noreturn]] inline void throw_empty_task() {
  throw std::invalid_argument("workerpool: the task is empty");
}

}  // namespace workerpool::detail
