#include <cstddef>
#include <functional>
#include <future>
#include <memory>
#include <thread>
#include <utility>
#include <vector>

#include <blockingconcurrentqueue.h>

#include "workloads.hpp"

namespace {

// The library is only a queue, so this is the pool that people write around it.
class MoodycamelAdapter {
 public:
  explicit MoodycamelAdapter(peers::Shape shape) {
    while (threads_.size() < shape.workers) threads_.emplace_back([this] { work(); });
  }

  // An empty task tells one worker to stop.
  ~MoodycamelAdapter() {
    for (std::size_t i = 0; i < threads_.size(); ++i) queue_.enqueue(nullptr);
    for (std::thread& thread : threads_) thread.join();
  }

  template <class F>
  void submit(F task) {
    queue_.enqueue(std::move(task));
  }

  template <class F>
  auto async(F task) {
    auto call = std::make_shared<std::packaged_task<decltype(task())()>>(std::move(task));
    auto future = call->get_future();
    queue_.enqueue([call = std::move(call)] { (*call)(); });
    return future;
  }

 private:
  void work() {
    moodycamel::ConsumerToken token(queue_);
    while (true) {
      std::function<void()> task;
      queue_.wait_dequeue(token, task);
      if (!task) return;
      task();
    }
  }

  moodycamel::BlockingConcurrentQueue<std::function<void()>> queue_;
  std::vector<std::thread> threads_;
};

const auto entered = peers::enter<MoodycamelAdapter>("moodycamel");

}  // namespace
