#pragma once

#include <cstddef>
#include <memory>
#include <utility>

#include <workerpool/detail/job.hpp>
#include <workerpool/task.hpp>

namespace workerpool::detail {

// What `async` puts in the queue: a task that runs its job, unless someone else got there first.
class Ticket {
 public:
  explicit Ticket(std::shared_ptr<Job> job) : job_(std::move(job)) {}
  Ticket(Ticket&&) = default;
  Ticket& operator=(Ticket&&) = delete;

  ~Ticket() {
    if (job_ && abandoned_) job_->destroy_callable();
  }

  void operator()() { std::exchange(job_, nullptr)->try_run(); }

  // Makes the future ready at once. The captures live until the ticket is destroyed.
  bool abandon() { return abandoned_ = job_->try_cancel(); }

  bool spent() const { return !job_ || job_->claimed(); }

 private:
  std::shared_ptr<Job> job_;
  bool abandoned_ = false;
};

// Returns how many of the tasks this stopped from starting. It begins with the newest, because a
// running task can still start one of them by waiting for it.
template <class Tasks>
std::size_t abandon_all(Tasks& tasks) {
  std::size_t stopped = 0;
  for (std::size_t left = tasks.size(); left > 0; --left) {
    if (abandon(tasks[left - 1])) ++stopped;
  }
  return stopped;
}

}  // namespace workerpool::detail
