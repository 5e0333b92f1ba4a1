#pragma once

#include <condition_variable>
#include <cstddef>
#include <list>
#include <mutex>
#include <stdexcept>
#include <thread>
#include <utility>

namespace comparison {

// The runner was closed before it could accept the task, which will never run.
struct RunnerClosed : std::runtime_error {
  RunnerClosed() : std::runtime_error("comparison: the runner is closed") {}
};

// A new thread for every task, and every thread joined.
//
// A thread keeps its stack until it is joined. So each one hands in its handle as it ends, and
// each start joins those handed in: memory follows the tasks that are running, not all that ran.
//
// start_mutex_ guards closed_, unjoined_ and the handles; ended_mutex_ guards the list ended_.
// There are two so that a thread that is ending need not wait for one that is being started.
class TaskThreads {
 public:
  TaskThreads() = default;
  TaskThreads(const TaskThreads&) = delete;
  TaskThreads& operator=(const TaskThreads&) = delete;
  ~TaskThreads() { close(); }

  // The new thread runs `task`, destroys it, hands itself in and calls `then`, which must not
  // block. Throws RunnerClosed, or std::system_error if there is no thread to be had.
  template <class Task, class Then>
  void start(Task task, Then then) {
    const std::lock_guard lock(start_mutex_);
    if (closed_) throw RunnerClosed();
    join_ended();
    Handles own(1);
    std::thread& handle = own.front();
    handle = std::thread([this, task = std::move(task), then, own = std::move(own)]() mutable {
      run_and_destroy(std::move(task));
      hand_in(own);
      then();
    });
    ++unjoined_;
  }

  // Stops intake and joins every thread. The first caller joins; call_once holds the others.
  void close() {
    const std::size_t expected = stop_intake();
    std::call_once(joined_, [&] {
      wait_for_ended(expected);
      const std::lock_guard lock(start_mutex_);
      join_ended();
    });
  }

  // Threads that were started and are not yet joined.
  std::size_t size() const {
    const std::lock_guard lock(start_mutex_);
    return unjoined_;
  }

 private:
  using Handles = std::list<std::thread>;

  template <class Task>
  static void run_and_destroy(Task task) {
    task();
  }

  void hand_in(Handles& own) {
    const std::lock_guard lock(ended_mutex_);
    ended_.splice(ended_.end(), own);
    one_ended_.notify_one();
  }

  std::size_t stop_intake() {
    const std::lock_guard lock(start_mutex_);
    closed_ = true;
    return unjoined_;
  }

  void wait_for_ended(std::size_t count) {
    std::unique_lock lock(ended_mutex_);
    one_ended_.wait(lock, [&] { return ended_.size() == count; });
  }

  // Needs start_mutex_.
  void join_ended() {
    std::unique_lock lock(ended_mutex_);
    Handles ended = std::exchange(ended_, {});
    lock.unlock();
    for (std::thread& thread : ended) thread.join();
    unjoined_ -= ended.size();
  }

  mutable std::mutex start_mutex_;
  bool closed_ = false;
  std::size_t unjoined_ = 0;

  std::mutex ended_mutex_;
  std::condition_variable one_ended_;
  Handles ended_;

  std::once_flag joined_;
};

}  // namespace comparison
