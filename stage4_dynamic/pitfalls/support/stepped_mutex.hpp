#pragma once

#include <mutex>
#include <source_location>
#include <string>
#include <utility>

#include "stepper.hpp"

// Stand-ins for std::mutex and std::condition_variable, whose waiters the stepper could not see.
namespace pitfall {

class SteppedMutex {
 public:
  explicit SteppedMutex(Stepper& stepper, std::string name = "mutex")
      : stepper_(stepper), name_(std::move(name)) {
    stepper.watch_lock(name_, holder_);
  }

  void lock() {
    stepper_.wait_until("the " + name_, [this] { return holder_.empty(); });
    holder_ = stepper_.current();
  }

  void unlock() { holder_.clear(); }

 private:
  Stepper& stepper_;
  const std::string name_;
  std::string holder_;
};

class SteppedCondition {
 public:
  explicit SteppedCondition(Stepper& stepper) : stepper_(stepper) {}

  // Unlocks and falls asleep in one step. Once woken, it must take the lock again.
  void wait(std::unique_lock<SteppedMutex>& lock,
            std::source_location where = std::source_location::current()) {
    const char me = stepper_.current();
    stepper_.mark(where);
    stepper_.say("releases the lock and falls asleep");
    sleepers_ += me;
    lock.unlock();
    stepper_.wait_until("a notify", [this, me] { return sleepers_.find(me) == std::string::npos; });
    lock.lock();
  }

  // Wakes whoever has slept longest.
  void notify_one() {
    if (sleepers_.empty()) {
      stepper_.say("notifies, but nobody is asleep");
    } else {
      stepper_.say("notifies, which wakes ", sleepers_.front());
      sleepers_.erase(0, 1);
    }
  }

 private:
  Stepper& stepper_;
  std::string sleepers_;
};

}  // namespace pitfall
