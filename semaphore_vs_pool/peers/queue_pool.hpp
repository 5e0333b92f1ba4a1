#pragma once

#include <memory>
#include <optional>
#include <thread>
#include <utility>
#include <vector>

#include <workerpool/deadline.hpp>
#include <workerpool/detail/event.hpp>
#include <workerpool/task.hpp>

#include "workloads.hpp"

namespace peers {

// The pool around a library that is only a queue. It gets the tuned pool's Task and Event, so
// that a row measures the queue, and not std::function or std::future.
//
// A Queue has `push(task)`, and `serve()`, which runs tasks until it meets an empty one.
template <class Queue>
class QueuePool {
 public:
  explicit QueuePool(Shape shape) : queue_(shape) {
    while (threads_.size() < shape.workers) threads_.emplace_back([this] { queue_.serve(); });
  }

  ~QueuePool() {
    for (std::size_t i = 0; i < threads_.size(); ++i) queue_.push(nullptr);
    for (std::thread& thread : threads_) thread.join();
  }

  void submit(workerpool::Task task) { queue_.push(std::move(task)); }

  template <class F>
  auto async(F task) {
    Future<decltype(task())> future;
    queue_.push([shared = future.shared, task] {
      shared->value = task();
      shared->done.set();
    });
    return future;
  }

 private:
  template <class T>
  struct Future {
    struct Shared {
      workerpool::detail::Event done;
      T value{};
    };

    T get() {
      shared->done.wait_until(workerpool::no_deadline);
      return shared->value;
    }

    std::shared_ptr<Shared> shared = std::make_shared<Shared>();
  };

  Queue queue_;
  std::vector<std::thread> threads_;
};

}  // namespace peers
