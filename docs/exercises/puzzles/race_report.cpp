// A puzzle: this pool is broken. See ../puzzle-race-report.md.
#include <condition_variable>
#include <cstdio>
#include <functional>
#include <mutex>
#include <optional>
#include <thread>

#include <workerpool/channel.hpp>

class Reply {
 public:
  void set(int value) {
    std::unique_lock lock(mutex_);
    value_ = value;
    lock.unlock();
    arrived_.notify_one();
  }

  int get() {
    std::unique_lock lock(mutex_);
    arrived_.wait(lock, [this] { return value_.has_value(); });
    return *value_;
  }

 private:
  std::mutex mutex_;
  std::condition_variable arrived_;
  std::optional<int> value_;
};

class Pool {
 public:
  ~Pool() {
    tasks_.close();
    worker_.join();
  }

  // Runs the function on the worker, and waits for its value.
  int call(const std::function<int()>& function) {
    Reply reply;
    tasks_.send([&] { reply.set(function()); });
    return reply.get();
  }

 private:
  void work() {
    for (const std::function<void()>& task : tasks_) task();
  }

  workerpool::Channel<std::function<void()>> tasks_{8};
  std::thread worker_{[this] { work(); }};
};

int main() {
  Pool pool;
  int sum = 0;
  for (int n = 1; n <= 100; ++n) sum += pool.call([n] { return n; });
  std::printf("the sum is %d\n", sum);
}
