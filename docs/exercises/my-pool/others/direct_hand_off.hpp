// Another answer to all twelve steps, with a different design from the one in the hints.
//
// The pool does not use the channel. Each worker sleeps on a condition variable of its own, and a
// submitter puts a task straight into the hands of an idle worker. Futures are made of
// std::promise.
#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <cstdio>
#include <deque>
#include <exception>
#include <functional>
#include <future>
#include <list>
#include <memory>
#include <mutex>
#include <optional>
#include <queue>
#include <stdexcept>
#include <thread>
#include <type_traits>
#include <utility>
#include <vector>

namespace workerpool {

// Senders and receivers share one condition variable, so every change wakes them all.
template <class T>
class Channel {
 public:
  explicit Channel(std::size_t capacity) : capacity_(capacity) {}

  bool send(T value) {
    std::unique_lock lock(mutex_);
    while (!closed_ && values_.size() == capacity_) changed_.wait(lock);
    if (closed_) return false;
    values_.push(std::move(value));
    changed_.notify_all();
    return true;
  }

  std::optional<T> receive() {
    std::unique_lock lock(mutex_);
    while (!closed_ && values_.empty()) changed_.wait(lock);
    if (values_.empty()) return std::nullopt;
    std::optional<T> value(std::move(values_.front()));
    values_.pop();
    changed_.notify_all();
    return value;
  }

  void close() {
    const std::scoped_lock lock(mutex_);
    closed_ = true;
    changed_.notify_all();
  }

 private:
  const std::size_t capacity_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::queue<T> values_;
  bool closed_ = false;
};

using Task = std::function<void()>;
using ErrorHandler = std::function<void(std::exception_ptr)>;

enum class Status { ok, full, closed };

struct PoolClosed : std::runtime_error {
  PoolClosed() : std::runtime_error("the pool is closed") {}
};

struct TaskCancelled : std::runtime_error {
  TaskCancelled() : std::runtime_error("the task was cancelled") {}
};

// A promise that only the first caller of run or cancel gets to keep.
template <class T>
class Outcome {
 public:
  std::future<T> future() { return promise_.get_future(); }

  template <class F>
  void run(F& function) {
    if (claimed_.test_and_set()) return;
    try {
      if constexpr (std::is_void_v<T>) {
        function();
        promise_.set_value();
      } else {
        promise_.set_value(function());
      }
    } catch (...) {
      promise_.set_exception(std::current_exception());
    }
  }

  bool cancel() {
    if (claimed_.test_and_set()) return false;
    promise_.set_exception(std::make_exception_ptr(TaskCancelled()));
    return true;
  }

 private:
  std::atomic_flag claimed_;
  std::promise<T> promise_;
};

template <class T>
class Future {
 public:
  explicit Future(std::shared_ptr<Outcome<T>> outcome)
      : outcome_(std::move(outcome)), result_(outcome_->future()) {}

  T get() { return result_.get(); }
  bool cancel() { return outcome_->cancel(); }

 private:
  std::shared_ptr<Outcome<T>> outcome_;
  std::future<T> result_;
};

struct Options {
  std::size_t min_workers = 1;
  std::size_t max_workers = 4;
  std::size_t queue_capacity = 1024;
  std::chrono::milliseconds idle_timeout{10'000};
  ErrorHandler on_error{};
};

struct Metrics {
  std::size_t workers = 0;
};

// mutex_ guards everything that changes. A task is queued only while there are max_workers workers
// and all of them are busy, so a worker in idle_ can retire without a look at the queue.
class Pool {
 public:
  explicit Pool(Options options) : options_(std::move(options)) {
    const std::scoped_lock lock(mutex_);
    while (workers_ < options_.min_workers) add_idle_worker();
  }

  Pool(std::size_t workers, std::size_t queue_capacity, ErrorHandler on_error = {})
      : Pool(Options{.min_workers = workers,
                     .max_workers = workers,
                     .queue_capacity = queue_capacity,
                     .on_error = std::move(on_error)}) {}

  ~Pool() { close(); }

  void submit(Task task) { submit_entry(task, {}); }

  Status try_submit(Task&& task) {
    const std::scoped_lock lock(mutex_);
    return offer(task, {});
  }

  Status try_submit_for(Task&& task, std::chrono::milliseconds timeout) {
    const auto deadline = Clock::now() + timeout;
    std::unique_lock lock(mutex_);
    changed_.wait_until(lock, deadline, [this] { return closed_ || has_room(); });
    return offer(task, {});
  }

  template <class F>
  Future<std::invoke_result_t<F>> async(F function) {
    using T = std::invoke_result_t<F>;
    auto outcome = std::make_shared<Outcome<T>>();
    Future<T> future(outcome);
    Task task = [outcome, held = std::make_shared<F>(std::move(function))] { outcome->run(*held); };
    submit_entry(task, [outcome] { outcome->cancel(); });
    return future;
  }

  void wait_idle() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [this] { return idle_.size() == workers_ && droppers_ == 0; });
  }

  void close() {
    std::unique_lock lock(mutex_);
    stop_accepting();
    lock.unlock();
    // Once the pool is closed, no seat is added or given a new thread.
    std::call_once(joined_, [this] {
      for (Seat& seat : seats_) seat.thread.join();
    });
  }

  std::size_t close_now() {
    std::unique_lock lock(mutex_);
    stop_accepting();
    std::deque<Entry> dropped = std::exchange(queue_, {});
    ++droppers_;
    lock.unlock();

    const std::size_t count = dropped.size();
    for (const Entry& entry : dropped) {
      if (entry.on_drop) entry.on_drop();
    }
    dropped.clear();

    lock.lock();
    --droppers_;
    changed_.notify_all();
    lock.unlock();
    close();
    return count;
  }

  Metrics metrics() const {
    const std::scoped_lock lock(mutex_);
    return {.workers = workers_};
  }

 private:
  using Clock = std::chrono::steady_clock;

  struct Entry {
    Task task;
    Task on_drop;  // Empty, unless the task has a future.
  };

  // The place of one worker. When it retires, the next new worker takes its seat.
  struct Seat {
    std::thread thread;
    std::condition_variable bell;
    std::optional<Entry> in_hand;
  };

  bool has_room() const { return queue_.size() < options_.queue_capacity; }

  void submit_entry(Task& task, Task on_drop) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [this] { return closed_ || has_room(); });
    if (offer(task, std::move(on_drop)) == Status::closed) throw PoolClosed();
  }

  // Needs the lock. Moves from the task only if it is accepted.
  Status offer(Task& task, Task on_drop) {
    if (closed_) return Status::closed;
    if (!has_room()) return Status::full;
    if (idle_.empty() && workers_ < options_.max_workers) add_idle_worker();
    Entry entry{std::move(task), std::move(on_drop)};
    if (idle_.empty()) {
      queue_.push_back(std::move(entry));
    } else {
      idle_.back()->in_hand = std::move(entry);
      idle_.back()->bell.notify_one();
      idle_.pop_back();
    }
    return Status::ok;
  }

  // Needs the lock. A retired thread never takes it again, so it is safe to join one here.
  void add_idle_worker() {
    if (vacant_.empty()) vacant_.push_back(&seats_.emplace_back());
    Seat* seat = vacant_.back();
    vacant_.pop_back();
    if (seat->thread.joinable()) seat->thread.join();
    seat->thread = std::thread([this, seat] { work(*seat); });
    idle_.push_back(seat);
    ++workers_;
  }

  // Needs the lock.
  void stop_accepting() {
    closed_ = true;
    changed_.notify_all();
    for (Seat* seat : idle_) seat->bell.notify_one();
  }

  void work(Seat& seat) {
    std::unique_lock lock(mutex_);
    while (await_task(seat, lock)) {
      lock.unlock();
      run(seat.in_hand->task);  // Nobody else touches the seat of a busy worker.
      seat.in_hand.reset();
      lock.lock();
      if (queue_.empty()) {
        idle_.push_back(&seat);
      } else {
        seat.in_hand = std::move(queue_.front());
        queue_.pop_front();
      }
      changed_.notify_all();
    }
    std::erase(idle_, &seat);
    vacant_.push_back(&seat);
    --workers_;
  }

  // Returns false if the worker should end.
  bool await_task(Seat& seat, std::unique_lock<std::mutex>& lock) {
    const auto called = [&] { return seat.in_hand || closed_; };
    if (!seat.bell.wait_for(lock, options_.idle_timeout, called)) {
      if (workers_ > options_.min_workers) return false;
      // The pool grows only while no worker is idle, so this one is needed until its next task.
      seat.bell.wait(lock, called);
    }
    return seat.in_hand.has_value();
  }

  void run(const Task& task) const {
    try {
      task();
    } catch (...) {
      if (options_.on_error) {
        options_.on_error(std::current_exception());
      } else {
        std::fputs("a task threw an exception\n", stderr);
      }
    }
  }

  const Options options_;
  mutable std::mutex mutex_;
  std::condition_variable changed_;  // For those who wait for room, or for the pool to be idle.
  std::deque<Entry> queue_;
  std::list<Seat> seats_;
  std::vector<Seat*> idle_;
  std::vector<Seat*> vacant_;
  std::size_t workers_ = 0;
  std::size_t droppers_ = 0;  // Calls of close_now that are still destroying tasks.
  bool closed_ = false;
  std::once_flag joined_;
};

}  // namespace workerpool
