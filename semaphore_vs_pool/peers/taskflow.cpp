#include <utility>

#include <taskflow/taskflow.hpp>
// It needs the header above.
#include <taskflow/algorithm/for_each.hpp>

#include "dividing.hpp"
#include "version.hpp"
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

class TaskflowTeam {
 public:
  template <class F>
  void enter(F function) {
    executor_.async(function).get();
  }

  template <class A, class B>
  void fork_join(A a, B b) {
    tf::TaskGroup group = executor_.task_group();
    group.silent_async(b);
    a();
    group.corun();
  }

  template <class F>
  void loop(int count, F body) {
    enter(tf::make_for_each_index_task(0, count, 1, body, tf::StaticPartitioner()));
  }

  template <class F>
  void uneven_loop(int count, F body) {
    enter(tf::make_for_each_index_task(0, count, 1, body, tf::DynamicPartitioner(4)));
  }

 private:
  tf::Executor executor_{peers::dividing_threads};
};

const auto entered = peers::enter<TaskflowAdapter>("taskflow");
const peers::Divider<TaskflowTeam> divider("taskflow");
const bool versioned = peers::note_version("taskflow", peers::dotted(TF_VERSION));

}  // namespace
