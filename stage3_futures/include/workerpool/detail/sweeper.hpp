#pragma once

#include <algorithm>
#include <cstddef>

#include <workerpool/task.hpp>

namespace workerpool::detail {

// A recursion leaves a spent task in the queue for every call. Sweeping them out each time that
// the excess has doubled keeps the queue in step with the depth, at a constant cost per task.
class Sweeper {
 public:
  // Call before adding a task. The excess is whatever follows the first `keep` tasks. Returns how
  // many went. A spent task holds nothing of the user's, so the caller may be holding a lock.
  template <class Tasks>
  std::size_t sweep_if_due(Tasks& tasks, std::size_t keep) {
    const std::size_t excess = tasks.size() > keep ? tasks.size() - keep : 0;
    if (excess < survivors_) survivors_ = excess;  // Workers have taken some since.
    if (excess <= 2 * survivors_) return 0;
    const auto first = tasks.begin() + static_cast<std::ptrdiff_t>(keep);
    tasks.erase(std::remove_if(first, tasks.end(), is_spent), tasks.end());
    survivors_ = tasks.size() - keep;
    return excess - survivors_;
  }

 private:
  std::size_t survivors_ = 0;  // Of the last sweep.
};

}  // namespace workerpool::detail
