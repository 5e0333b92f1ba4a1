#pragma once

#include <memory>
#include <utility>

#include <workerpool/job.hpp>
#include <workerpool/task.hpp>
#include <workerpool/visibility.hpp>

namespace workerpool::detail {

// What `async` puts in the queue: a task that runs its job, unless someone else got there first.
class WORKERPOOL_ONE_PER_PROGRAM Ticket {
 public:
  explicit Ticket(std::shared_ptr<Job> job) : job_(std::move(job)) {}
  Ticket(Ticket&&) = default;
  Ticket& operator=(Ticket&&) = delete;

  ~Ticket() {
    if (job_ && cancelled_here_) job_->destroy_callable();
  }

  void operator()() { job_->try_run(); }

  // For a task taken off the queue: makes sure that it never runs, and that its future, if it has
  // one, is ready. False if it was spent. Its captures live until the task is destroyed.
  static bool cancel(Task& task) {
    auto* ticket = task.target<Ticket>();
    if (!ticket) return true;
    ticket->cancelled_here_ = ticket->job_->try_cancel();
    return ticket->cancelled_here_;
  }

  // A spent task was cancelled, or run by a task that waited for it. It holds no captures.
  static bool is_spent(Task& task) {
    const auto* ticket = task.target<Ticket>();
    return ticket && ticket->job_->spent();
  }

 private:
  std::shared_ptr<Job> job_;
  bool cancelled_here_ = false;
};

}  // namespace workerpool::detail
