// The tuned pool enters twice: with a fixed size, and growing from no workers at all.
#include <cstddef>

#include "stage_adapter.hpp"

namespace {

struct PoolFromZero : workerpool::Pool {
  PoolFromZero(std::size_t workers, std::size_t capacity)
      : workerpool::Pool({.min_workers = 0, .max_workers = workers, .queue_capacity = capacity}) {}
};

const bool entered = [] {
  peers::enter_stage("tuned").add_sweeps();
  peers::enter<peers::StageAdapter<PoolFromZero>>("tuned_from_zero");
  return true;
}();

}  // namespace
