#pragma once

#include <condition_variable>
#include <mutex>
#include <optional>
#include <utility>

namespace foundations {

// A box with room for one letter, which any number of threads may use at once.
//
// mutex_ guards letter_. Threads that wait for a letter sleep on not_empty_.
template <class T>
class Mailbox {
 public:
  // Leaves `letter` in the box and returns true. If the box is full, only returns false.
  bool put(T letter) {
    const std::lock_guard lock(mutex_);
    if (letter_.has_value()) return false;
    letter_.emplace(std::move(letter));
    not_empty_.notify_one();
    return true;
  }

  // Sleeps until there is a letter, then returns it and leaves the box empty.
  T take() {
    std::unique_lock lock(mutex_);
    not_empty_.wait(lock, [this] { return letter_.has_value(); });
    T letter = std::move(*letter_);
    letter_.reset();
    return letter;
  }

 private:
  std::mutex mutex_;
  std::condition_variable not_empty_;
  std::optional<T> letter_;
};

}  // namespace foundations
