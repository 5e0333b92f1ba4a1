#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <future>
#include <memory>
#include <mutex>
#include <stdexcept>
#include <thread>

// Code with one fault in each function, as a learner might write it. The line that the table must
// give has a comment, which CMakeLists.txt repeats.
struct Faults {
  void claim_in_two_steps() {
    if (claimed) return;
    claimed = true;  // claim
    ++owners;
  }

  void count_in_two_steps() {
    const int seen = count.load();
    ++count;  // increment
    if (seen == 0) ++owners;
  }

  void wait_with_if() {
    std::unique_lock lock(mutex);
    if (!ready) changed.wait(lock);  // if
  }

  void wait_for_ready() {
    std::unique_lock lock(mutex);
    changed.wait(lock, [this] { return ready.load(); });  // wait
  }

  void set_without_lock() {
    ready = true;
    changed.notify_one();  // notify
  }

  void set() {
    const std::lock_guard lock(mutex);
    ready = true;
    changed.notify_one();  // one
  }

  static void lock_both(std::mutex& first, std::mutex& second) {
    const std::scoped_lock outer(first);
    const std::lock_guard inner(second);  // inner
  }

  void lock_twice() {
    const std::lock_guard lock(mutex);
    const std::unique_lock again(mutex);  // again
  }

  void unlock_unheld() {
    mutex.unlock();  // unlock
  }

  void wait_unlocked() {
    std::unique_lock lock(mutex, std::defer_lock);
    changed.wait(lock);  // unlocked
  }

  void notify_late() {
    std::unique_lock lock(mutex);
    ready = true;
    lock.unlock();
    changed.notify_all();  // late
  }

  void poll_with_sleeps() const {
    while (!ready) std::this_thread::sleep_for(std::chrono::milliseconds(1));  // sleep
  }

  void poll_with_timeouts() {
    std::unique_lock lock(mutex);
    while (!ready) changed.wait_for(lock, std::chrono::seconds(1));  // timeout
  }

  void poll_with_yields() const {
    while (!ready) std::this_thread::yield();  // yield
  }

  void spin() const {
    while (!ready.load()) continue;  // spin
  }

  void wait_too_long() {
    std::unique_lock lock(mutex);
    changed.wait_for(lock, std::chrono::hours::max());  // overflow
  }

  static void throw_in_thread() {
    std::thread([] { throw std::runtime_error("out of paper"); }).join();
  }

  static void forget_to_join() {
    const std::thread forgotten([] {});
  }

  static void join_self() {
    std::promise<std::thread*> self;
    std::promise<void> done;
    std::thread joiner([&] { self.get_future().get()->join(); });  // self
    self.set_value(&joiner);
    done.get_future().wait();
  }

  std::mutex mutex;
  std::condition_variable changed;
  std::atomic<bool> ready = false;
  std::atomic<bool> claimed = false;
  std::atomic<int> count = 0;
  std::atomic<int> owners = 0;
};

struct Unguarded {
  void add() {
    std::unique_lock lock(mutex);
    lock.unlock();  // early
    ++count;
  }

  std::mutex mutex;
  int count = 0;
};
