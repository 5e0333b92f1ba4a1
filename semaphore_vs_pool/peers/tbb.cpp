#include <cstddef>
#include <future>
#include <utility>

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/parallel_invoke.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>
#include <oneapi/tbb/version.h>

#include "dividing.hpp"
#include "version.hpp"
#include "workloads.hpp"

namespace {

// oneTBB's workers outlive their work, and would go on spinning in the next benchmark.
class Scheduler {
 public:
  // The number counts the main thread.
  explicit Scheduler(std::size_t threads)
      : limit_(tbb::global_control::max_allowed_parallelism, threads) {}

  ~Scheduler() { tbb::finalize(handle_, std::nothrow); }

 private:
  tbb::task_scheduler_handle handle_{tbb::attach{}};
  tbb::global_control limit_;
};

class TbbAdapter {
 public:
  // The arena reserves no slot for the main thread.
  explicit TbbAdapter(peers::Shape shape)
      : scheduler_(shape.workers + 1), arena_(static_cast<int>(shape.workers), 0) {
    arena_.initialize();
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

  Scheduler scheduler_;
  tbb::task_arena arena_;
};

// A thread that waits for a task_group runs its tasks, so it counts as one of the workers.
class TbbGroups {
 public:
  explicit TbbGroups(peers::Shape shape) : scheduler_(shape.workers) {}
  static tbb::task_group group() { return {}; }

 private:
  Scheduler scheduler_;
};

class TbbTeam {
 public:
  template <class F>
  void enter(F function) {
    function();
  }

  template <class A, class B>
  void fork_join(A a, B b) {
    tbb::parallel_invoke(b, a);  // The caller runs the last one.
  }

  template <class F>
  void loop(int count, F body) {
    tbb::parallel_for(0, count, body, tbb::static_partitioner());
  }

  template <class F>
  void uneven_loop(int count, F body) {
    tbb::parallel_for(0, count, body);
  }

 private:
  Scheduler scheduler_{peers::dividing_threads};
};

const bool entered = [] {
  peers::enter<TbbAdapter>("tbb");
  peers::Contender<TbbGroups>("tbb").add_group_workloads();
  const peers::Divider<TbbTeam> divider("tbb");
  return peers::note_version("tbb",
                             peers::dotted(TBB_VERSION_MAJOR * 100'000 + TBB_VERSION_MINOR * 100));
}();

}  // namespace
