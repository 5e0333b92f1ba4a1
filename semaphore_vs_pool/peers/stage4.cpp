// Stage 4 enters three times: on each queue, and growing from no workers at all.
#include <cstddef>

#include "stage_adapter.hpp"

namespace {

struct PoolFromZero : workerpool::Pool {
  PoolFromZero(std::size_t workers, std::size_t capacity)
      : workerpool::Pool({.min_workers = 0, .max_workers = workers, .queue_capacity = capacity}) {}
};

const bool entered = [] {
  peers::enter<peers::StageAdapter<workerpool::PlainPool>>("stage4_plain");
  peers::enter<peers::StageAdapter<workerpool::Pool>>("stage4").add_sweeps();
  peers::enter<peers::StageAdapter<PoolFromZero>>("stage4_from_zero");
  return true;
}();

}  // namespace
