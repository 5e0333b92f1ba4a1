#pragma once

#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <list>
#include <memory>
#include <mutex>
#include <new>
#include <optional>
#include <utility>

#include <workerpool/deadline.hpp>
#include <workerpool/detail/job.hpp>
#include <workerpool/detail/ticket.hpp>
#include <workerpool/detail/wait_until.hpp>
#include <workerpool/pool.hpp>

namespace workerpool::detail {

// Keeps track of a group's tasks, whatever they return or throw.
//
// Each is a job, so a waiter can run it and a cancel can claim it. Its life cycle, one way: held
// (over the limit) -> admitted (given to the pool) -> ended (run or skipped, and destroyed).
//
// `mutex` guards every member but the two atomics. None of the user's code runs under it.
class GroupTasks {
 public:
  static constexpr std::size_t no_limit = PTRDIFF_MAX;

  GroupTasks(Pool& pool, std::size_t limit) : pool_(pool), limit_(limit) {}

  // `task` must not throw, and returns false if it has failed.
  template <class F>
  void add(F task) {
    Jobs job;
    job.push_back(std::make_shared<Member<F>>(*this, std::move(task)));
    if (!admit(job)) return;
    try {
      pool_.submit(Ticket(job.front()));
    } catch (...) {
      end_task(/*was_skipped=*/false);  // It was refused, and the caller is about to hear so.
      throw;
    }
    remember(job);
  }

  // Skips every task that has not started, now and later.
  void cancel() {
    std::unique_lock lock(mutex);
    cancelled_ = true;
    if (unfinished() > 0) cut_short = true;
    const Jobs queued = std::exchange(queued_, {});
    changed.notify_all();
    skip_held(lock);
    for (const std::shared_ptr<Job>& job : queued) job->cancel();
    end_dropped(queued);
  }

  // Returns false if the deadline comes first. One of the pool's own tasks does not sleep while
  // it could be running one of these instead.
  template <class Predicate>
  bool help_until(std::unique_lock<std::mutex>& lock, Deadline deadline, Predicate ready) {
    const bool may_help = id_.owns_this_thread();
    const auto has_news = [&] { return ready() || (may_help && !queued_.empty()); };
    while (wait_until(changed, lock, deadline, has_news) && !ready() && Clock::now() < deadline) {
      const Jobs job = take_first(queued_);
      lock.unlock();
      job.front()->run_if_own_task();
      lock.lock();
    }
    return ready();
  }

  // Returns false if the deadline comes first.
  bool wait_until_ended(Deadline deadline) {
    std::unique_lock lock(mutex);
    if (!queued_.empty() && !id_.owns_this_thread()) {
      // The newest tends to end last, and a wait for one job is the kind that a pool makes cheap.
      const std::shared_ptr<Job> newest = queued_.back();
      lock.unlock();
      newest->wait_until(deadline);
      lock.lock();
    }
    if (unfinished() > 0) {
      const Jobs done = take_done();
      lock.unlock();
      end_dropped(done);
      lock.lock();
    }
    return help_until(lock, deadline, [this] { return unfinished() == 0; });
  }

  // How many tasks have not ended. Call it with the lock held.
  std::size_t unfinished() {
    return static_cast<std::size_t>(countdown_ += std::exchange(newly_added_, 0));
  }

  std::mutex mutex;
  std::condition_variable changed;
  std::size_t skipped = 0;
  bool cut_short = false;  // Cancelled before every task had ended.

 private:
  // A job travels as a list of one, so that neither keeping it nor cancelling needs any memory.
  using Jobs = std::list<std::shared_ptr<Job>>;

  template <class F>
  class Member final : public Job {
   public:
    Member(GroupTasks& group, F&& task) : Job(group.id_), group_(group), task_(std::move(task)) {}

    // Every way for a job to end comes through here, close_now included.
    void destroy_callable() override {
      if (ended_.exchange(true)) return;
      task_.reset();
      group_.end_task(/*was_skipped=*/!started_);
    }

   private:
    bool call() override {
      started_ = !group_.cancelled_;
      return !started_ || (*task_)();
    }

    GroupTasks& group_;
    bool started_ = false;
    std::atomic<bool> ended_ = false;
    std::optional<F> task_;
  };

  // Returns true if the job is to go to the pool now, and false if it is held or skipped.
  bool admit(Jobs& job) {
    std::unique_lock lock(mutex);
    if (limit_ != no_limit && !id_.owns_this_thread()) {
      changed.wait(lock, [this] { return unfinished() < limit_ || cancelled_; });
    }
    if (cancelled_) {
      ++skipped;
      changed.notify_all();
      return false;
    }
    const bool has_place = limit_ == no_limit || admitted_ < limit_;
    if (has_place) {
      ++admitted_;
    } else {
      held_.splice(held_.end(), job);
    }
    ++newly_added_;
    return has_place;
  }

  // Keeps a job that the pool has accepted within reach, until it starts.
  void remember(Jobs& job) {
    std::unique_lock lock(mutex);
    if (cancelled_) {  // The cancel could not reach it.
      lock.unlock();
      job.front()->cancel();
      return;
    }
    if (queued_.size() > 2 * survivors_) {  // As in Sweeper, at a constant cost per task.
      queued_.remove_if([](const std::shared_ptr<Job>& queued) { return queued->claimed(); });
      survivors_ = queued_.size();
    }
    queued_.splice(queued_.end(), job);
    changed.notify_all();
  }

  // The task passes its place on, and only then counts as ended: after that the group may be gone.
  void end_task(bool was_skipped) noexcept {
    if (limit_ == no_limit && !was_skipped && end_unless_last()) return;
    std::unique_lock lock(mutex);
    if (held_.empty()) {
      --admitted_;
    } else {
      admit_first_held(lock);
    }
    if (was_skipped) ++skipped;
    --countdown_;
    changed.notify_all();
  }

  // With no place to pass on and nobody to wake, a task need not compete for the lock. A waiter
  // sleeps only on a countdown above 0, so the step from 1 to 0 is the one that must wake it.
  bool end_unless_last() {
    for (std::ptrdiff_t count = countdown_; count != 1;) {
      if (countdown_.compare_exchange_weak(count, count - 1)) return true;
    }
    return false;
  }

  void admit_first_held(std::unique_lock<std::mutex>& lock) {
    Jobs job = take_first(held_);
    lock.unlock();
    try {
      pool_.submit(Ticket(job.front()));
      remember(job);
    } catch (const PoolClosed&) {
      lock.lock();
      skip_held(lock);
      job.front()->destroy_callable();
    } catch (const std::bad_alloc&) {  // There is no caller to tell, so the waiter will hear.
      cancel();
      job.front()->destroy_callable();
    }
    lock.lock();
  }

  // Releases the lock.
  void skip_held(std::unique_lock<std::mutex>& lock) {
    const Jobs held = std::exchange(held_, {});
    admitted_ += held.size();  // Each gives a place back as it ends.
    lock.unlock();
    for (const std::shared_ptr<Job>& job : held) job->destroy_callable();
  }

  // close_now cancels every task and then destroys them one by one. If one of them owns this
  // group, the group cannot wait for close_now to reach the rest.
  static void end_dropped(const Jobs& jobs) {
    for (const std::shared_ptr<Job>& job : jobs) {
      if (job->wait_until(no_wait)) job->destroy_callable();
    }
  }

  Jobs take_done() {
    Jobs done;
    for (auto next = queued_.begin(); next != queued_.end();) {
      const auto job = next++;
      if ((*job)->wait_until(no_wait)) done.splice(done.end(), queued_, job);
    }
    return done;
  }

  static Jobs take_first(Jobs& jobs) {
    Jobs job;
    job.splice(job.end(), jobs, jobs.begin());
    return job;
  }

  // Three sets of members: those that every thread reads, those that `add` writes, and the one that
  // tasks write. Cores pass memory around 64 bytes at a time, so sets that shared them would slow
  // each other.
  alignas(64) std::atomic<bool> cancelled_ = false;
  Pool& pool_;
  const PoolId id_ = id_of(pool_);
  const std::size_t limit_;

  alignas(64) std::ptrdiff_t newly_added_ = 0;  // Since the last call of unfinished.
  std::size_t admitted_ = 0;                    // Means nothing if there is no limit.
  Jobs held_;
  Jobs queued_;                // Oldest first. Some may have started since.
  std::size_t survivors_ = 0;  // Of the last sweep of queued_.

  alignas(64) std::atomic<std::ptrdiff_t> countdown_ = 0;  // The unfinished, less newly_added_.
};

}  // namespace workerpool::detail
