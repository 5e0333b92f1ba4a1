#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <stdexcept>
#include <string_view>

#include "probe.hpp"

namespace comparison {

// What the strategies have in common.
class Runner {
 public:
  virtual ~Runner() = default;

  // Blocks while there is no room.
  virtual void submit(Job job) = 0;
  // False if there is no room. Only for a strategy that can_refuse.
  virtual bool try_submit(Job job) = 0;
  // Returns once every accepted job has run and every thread has ended.
  virtual void close() = 0;
};

// Each strategy heeds those that it has a use for.
struct Limits {
  std::size_t workers = 1;      // Tasks at once.
  std::size_t min_workers = 1;  // `stage4` and `tuned` scale between this and `workers`.
  std::size_t queue = 1;
  std::size_t live_threads = 10'000;  // Stops `unlimited` before it starves the whole machine.
};

// The unlimited runner has Limits::live_threads threads alive, and was asked for one more.
struct TooManyThreads : std::runtime_error {
  using std::runtime_error::runtime_error;
};

std::unique_ptr<Runner> make_unlimited(const Limits& limits);
std::unique_ptr<Runner> make_semaphore(const Limits& limits);
std::unique_ptr<Runner> make_stage1(const Limits& limits);
std::unique_ptr<Runner> make_stage2(const Limits& limits);
std::unique_ptr<Runner> make_stage3(const Limits& limits);
std::unique_ptr<Runner> make_stage4(const Limits& limits);
std::unique_ptr<Runner> make_tuned(const Limits& limits);

struct Strategy {
  enum class Kind { unlimited, semaphore, pool };

  std::string_view name;
  Kind kind;
  std::unique_ptr<Runner> (*make)(const Limits&);
  bool can_refuse = true;
};

inline constexpr std::array strategies{
    Strategy{"unlimited", Strategy::Kind::unlimited, make_unlimited},
    Strategy{"semaphore", Strategy::Kind::semaphore, make_semaphore},
    Strategy{
        .name = "stage1", .kind = Strategy::Kind::pool, .make = make_stage1, .can_refuse = false},
    Strategy{"stage2", Strategy::Kind::pool, make_stage2},
    Strategy{"stage3", Strategy::Kind::pool, make_stage3},
    Strategy{"stage4", Strategy::Kind::pool, make_stage4},
    Strategy{"tuned", Strategy::Kind::pool, make_tuned},
};

}  // namespace comparison
