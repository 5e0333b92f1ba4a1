// Lets a worker sleep beside a queue that has no lock. While nobody sleeps, a sender pays for one
// atomic read and nothing else.

#include <atomic>
#include <condition_variable>
#include <iostream>
#include <mutex>
#include <thread>

class Sleepers {
 public:
  template <class Predicate>
  void sleep_until(Predicate has_work) {
    std::unique_lock lock(mutex_);
    ++asleep_;                    // Change first,
    woken_.wait(lock, has_work);  // then look: wait calls has_work before it sleeps.
    --asleep_;
  }

  // Call after adding work. Returns whether it had to take the mutex.
  bool wake_one() {
    if (asleep_ == 0) return false;
    const std::lock_guard lock(mutex_);
    woken_.notify_one();
    return true;
  }

  int asleep() const { return asleep_; }

 private:
  std::atomic<int> asleep_ = 0;
  std::mutex mutex_;
  std::condition_variable woken_;
};

int main() {
  std::atomic<int> queued = 0;  // The queue, cut down to the number of tasks in it.
  Sleepers sleepers;
  const auto send = [&] {
    ++queued;                    // Change first,
    return sleepers.wake_one();  // then look.
  };

  int locks = 0;
  for (int i = 0; i < 1000; ++i) locks += send() ? 1 : 0;
  std::cout << "nobody is asleep: 1000 sends took the mutex " << locks << " times\n";

  int ran = 0;
  std::thread worker([&] {
    for (; ran < 1001; ++ran) {
      if (queued == 0) sleepers.sleep_until([&] { return queued > 0; });
      --queued;
    }
  });
  while (sleepers.asleep() == 0) std::this_thread::yield();
  std::cout << "the worker goes to sleep with " << queued << " tasks queued\n";

  send();
  worker.join();
  std::cout << "one more send wakes it: " << ran << " tasks ran\n";
}
