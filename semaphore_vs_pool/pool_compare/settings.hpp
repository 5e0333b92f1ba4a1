#pragma once

#include <chrono>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include <comparison/work.hpp>

#include "strategy.hpp"

namespace comparison {

// The most that can be asked for. --help lists them.
namespace cap {
inline constexpr std::size_t tasks = 1'000'000'000;
inline constexpr std::size_t unlimited_tasks = 100'000;
inline constexpr std::size_t timeline_tasks = 200;
inline constexpr std::size_t trace_tasks = 100'000;
inline constexpr std::size_t workers = 10'000;
inline constexpr std::size_t queue = 1'000'000;
inline constexpr std::size_t repeat = 1'000;
inline constexpr std::size_t rate = 1'000'000'000;
inline constexpr std::chrono::seconds work{60};
}  // namespace cap

// What a strategy is asked to do.
struct Load {
  std::size_t tasks = 0;
  Limits limits;
  Work work;
  std::optional<std::size_t> rate;  // Arrivals a second. Without one, as fast as they are taken.
  bool reject = false;

  bool calls_service() const { return work.kind() == Work::Kind::service; }
};

// One comparison, as the command line describes it.
struct Settings : Load {
  std::vector<Strategy> strategies;
  std::size_t repeat = 1;
  bool csv = false;
  bool timeline = false;
  std::optional<std::string> trace_file;

  bool records() const { return timeline || trace_file; }
};

}  // namespace comparison
