#pragma once

#include "model_std.hpp"

#include <cstddef>
#include <map>
#include <mutex>
#include <string_view>

#include "checker.hpp"

namespace model {

inline std::map<std::string_view, Scenario>& scenarios() {
  static std::map<std::string_view, Scenario> all;
  return all;
}

// Defines a scenario. CMakeLists.txt makes a test of every line that starts with this.
#define SCENARIO(name)                                                          \
  void name();                                                                  \
  const bool name##_is_listed = model::scenarios().emplace(#name, name).second; \
  void name()

#define CHECK(claim) model::check(claim, #claim)

// The one change that is switched on in the mutants' copy of the headers.
inline std::string_view mutant;

inline std::size_t one_or_two() {
  return 1 + choose(2);
}

// Lets a thread wait, with no time limit, until something has happened so many times.
class Tally {
 public:
  void add(std::size_t times = 1) {
    const std::lock_guard lock(mutex_);
    count_ += times;
    changed_.notify_all();
  }

  void await(std::size_t count) {
    const std::lock_guard lock(mutex_);
    while (count_ < count) changed_.wait(mutex_);
  }

 private:
  Mutex mutex_;
  Condition changed_;
  std::size_t count_ = 0;
};

}  // namespace model
