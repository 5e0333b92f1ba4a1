#include <utility>

#include <atomic_queue/atomic_queue.h>
#include <workerpool/task.hpp>

#include "queue_pool.hpp"
#include "workloads.hpp"

namespace {

using workerpool::Task;

// Nobody ever sleeps, so this is a limit to compare with and not a pool to use.
class SpinningQueue {
 public:
  explicit SpinningQueue(peers::Shape shape) : queue_(static_cast<unsigned>(shape.capacity)) {}

  void push(Task&& task) {
    // NOLINTNEXTLINE(bugprone-use-after-move): it moves only when it succeeds.
    while (!queue_.try_push(std::move(task))) atomic_queue::spin_loop_pause();
  }

  void serve() {
    for (Task task;; task = nullptr) {
      while (!queue_.try_pop(task)) atomic_queue::spin_loop_pause();
      if (!task) return;
      task();
    }
  }

 private:
  atomic_queue::AtomicQueueB2<Task> queue_;
};

const bool entered = [] {
  peers::Contender<peers::QueuePool<SpinningQueue>>("atomic_queue").add_core_each_workloads();
  return true;
}();

}  // namespace
