#include <thread>
#include <utility>

#include <blockingconcurrentqueue.h>
#include <workerpool/task.hpp>

#include "per_thread.hpp"
#include "queue_pool.hpp"
#include "workloads.hpp"

namespace {

using workerpool::Task;

template <class Traits>
class QueueWithTokens {
 public:
  void push(Task&& task) { queue_.enqueue(producers_.mine(queue_), std::move(task)); }

  void serve() {
    moodycamel::ConsumerToken token(queue_);
    for (Task task; queue_.wait_dequeue(token, task), task; task = nullptr) task();
  }

 private:
  moodycamel::BlockingConcurrentQueue<Task, Traits> queue_;
  peers::PerThread<moodycamel::ProducerToken> producers_;
};

// Its header advises few spins when the workers outnumber the idle cores.
struct FewSpins : moodycamel::ConcurrentQueueDefaultTraits {
  static const int MAX_SEMA_SPINS = 100;  // NOLINT(readability-identifier-naming)
};

class MoodycamelQueue {
 public:
  explicit MoodycamelQueue(peers::Shape shape)
      : crowded_(shape.busy_machine || shape.workers > std::thread::hardware_concurrency()) {}

  void push(Task&& task) {
    crowded_ ? sleepy_.push(std::move(task)) : spinning_.push(std::move(task));
  }

  void serve() { crowded_ ? sleepy_.serve() : spinning_.serve(); }

 private:
  const bool crowded_;
  QueueWithTokens<moodycamel::ConcurrentQueueDefaultTraits> spinning_;
  QueueWithTokens<FewSpins> sleepy_;
};

const auto entered = peers::enter<peers::QueuePool<MoodycamelQueue>>("moodycamel");

}  // namespace
