#include <future>
#include <utility>

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/task_arena.h>

#include "workloads.hpp"

namespace {

class TbbAdapter {
 public:
  // The limit counts the main thread, for which the arena reserves no slot.
  explicit TbbAdapter(peers::Shape shape)
      : limit_(tbb::global_control::max_allowed_parallelism, shape.workers + 1),
        arena_(static_cast<int>(shape.workers), 0) {
    arena_.initialize();
  }

  // oneTBB's workers outlive an arena, and would go on spinning in the next benchmark.
  ~TbbAdapter() {
    arena_.terminate();
    tbb::finalize(scheduler_, std::nothrow);
  }

  template <class F>
  void submit(F task) {
    arena_.enqueue(std::move(task));
  }

  template <class F>
  auto async(F task) {
    ConstCallable<decltype(task())> call{std::packaged_task(std::move(task))};
    auto future = call.task.get_future();
    arena_.enqueue(std::move(call));
    return future;
  }

 private:
  // enqueue calls its argument as const, which a packaged_task does not allow.
  template <class R>
  struct ConstCallable {
    void operator()() const { task(); }
    mutable std::packaged_task<R()> task;
  };

  tbb::task_scheduler_handle scheduler_{tbb::attach{}};
  tbb::global_control limit_;
  tbb::task_arena arena_;
};

const auto entered = peers::enter<TbbAdapter>("tbb");

}  // namespace
