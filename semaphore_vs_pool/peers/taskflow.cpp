#include <utility>

#include <taskflow/taskflow.hpp>

#include "workloads.hpp"

namespace {

class TaskflowAdapter {
 public:
  explicit TaskflowAdapter(peers::Shape shape) : executor_(shape.workers) {}

  template <class F>
  void submit(F task) {
    executor_.silent_async(std::move(task));
  }

  template <class F>
  auto async(F task) {
    return executor_.async(std::move(task));
  }

 private:
  tf::Executor executor_;
};

const auto entered = peers::enter<TaskflowAdapter>("taskflow");

}  // namespace
