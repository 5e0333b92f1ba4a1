#pragma once

#include <condition_variable>
#include <map>
#include <mutex>

namespace pitfall {

// Lets real threads run one at a time. Each has an id, and only the one whose turn it is runs,
// so whatever they share belongs to that one. Join them all before this is destroyed.
//
// mutex_ guards turn_ and turn_came_.
template <class Id>
class Turns {
 public:
  explicit Turns(Id first) : turn_(first) {}

  // For the thread whose turn it is.
  Id current() const { return turn_; }

  void give(Id other) {
    std::unique_lock lock(mutex_);
    turn_ = other;
    std::condition_variable& came = turn_came_[other];
    lock.unlock();  // Or the other thread would wake only to wait for the mutex.
    came.notify_one();
  }

  void await(Id me) {
    std::unique_lock lock(mutex_);
    turn_came_[me].wait(lock, [&] { return turn_ == me; });
  }

  // Returns when the turn comes back.
  void lend(Id other) {
    const Id me = current();
    give(other);
    await(me);
  }

 private:
  std::mutex mutex_;
  std::map<Id, std::condition_variable> turn_came_;
  Id turn_;
};

}  // namespace pitfall
