// One stage's pool as a Runner. The build compiles this file once for each stage, with that
// stage's headers, `workerpool` renamed, and MAKE_STAGE naming the function to define.
#include <memory>
#include <stdexcept>

#include "strategy.hpp"
#include "watched_thread.hpp"

namespace workerpool::std {
using namespace ::std;
using thread = comparison::WatchedThread;
}  // namespace workerpool::std

#include <workerpool/pool.hpp>

namespace comparison {
namespace {

template <class Pool>
class Stage final : public Runner {
 public:
  explicit Stage(const Limits& limits) : pool_(make_pool(limits)) {}

  void submit(Job job) override { pool_.submit(job); }

  bool try_submit([[maybe_unused]] Job job) override {
    if constexpr (requires { pool_.try_submit(job); }) {
      using Status = decltype(pool_.try_submit(job));
      return pool_.try_submit(job) == Status::ok;
    } else {
      throw std::logic_error("this stage cannot refuse a task");
    }
  }

  void close() override { pool_.close(); }

 private:
  static Pool make_pool(const Limits& limits) {
    if constexpr (requires { &Pool::resize; }) {
      return Pool({.min_workers = limits.min_workers,
                   .max_workers = limits.workers,
                   .queue_capacity = limits.queue});
    } else {
      return Pool(limits.workers, limits.queue);
    }
  }

  Pool pool_;
};

}  // namespace

std::unique_ptr<Runner> MAKE_STAGE(const Limits& limits) {
  return std::make_unique<Stage<workerpool::Pool>>(limits);
}

}  // namespace comparison
