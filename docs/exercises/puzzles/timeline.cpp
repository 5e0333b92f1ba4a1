// A puzzle: this pool is broken. See ../puzzle-timeline.md.
#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <cstdio>
#include <deque>
#include <functional>
#include <mutex>
#include <string>
#include <thread>
#include <utility>
#include <vector>

using namespace std::chrono_literals;
using Task = std::function<void()>;

// Grows to four workers when tasks wait, and shrinks to one when they do not.
class Pool {
 public:
  struct Gauges {
    std::size_t workers, running, queued;
  };

  ~Pool() {
    {
      const std::lock_guard lock(mutex_);
      closed_ = true;
      changed_.notify_all();
    }
    for (std::thread& thread : threads_) thread.join();
  }

  void submit(Task task) {
    const std::lock_guard lock(mutex_);
    queue_.push_back(std::move(task));
    changed_.notify_one();
    if (queue_.size() > idle_ && workers_ < 4) {
      threads_.emplace_back([this] { work(); });
      ++workers_;
      ++idle_;
    }
  }

  Gauges gauges() {
    const std::lock_guard lock(mutex_);
    return {workers_, running_, queue_.size()};
  }

 private:
  void work() {
    std::unique_lock lock(mutex_);
    while (true) {
      changed_.wait_for(lock, 150ms, [this] { return closed_ || !queue_.empty(); });
      if (!queue_.empty()) {
        run_next(lock);
      } else if (closed_ || workers_ > 1) {
        --workers_;
        return;
      }
    }
  }

  void run_next(std::unique_lock<std::mutex>& lock) {
    Task task = std::move(queue_.front());
    queue_.pop_front();
    --idle_;
    ++running_;
    lock.unlock();
    std::exchange(task, nullptr)();
    lock.lock();
    --running_;
    ++idle_;
  }

  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Task> queue_;
  std::vector<std::thread> threads_;
  std::size_t workers_ = 0;
  std::size_t idle_ = 0;
  std::size_t running_ = 0;
  bool closed_ = false;
};

// Prints a row every 100 ms, until the pool is back at rest.
void watch(Pool& pool) {
  std::puts("    ms  workers  running  queued");
  std::this_thread::sleep_for(50ms);
  for (int ms = 50;; ms += 100) {
    const auto [workers, running, queued] = pool.gauges();
    std::printf("  %4d  %-7s  %-7s  %s\n", ms, std::string(workers, '#').c_str(),
                std::string(running, '#').c_str(), std::string(queued, '#').c_str());
    if (workers == 1 && running == 0 && queued == 0) return;
    std::this_thread::sleep_for(100ms);
  }
}

int main() {
  Pool pool;
  for (const int burst : {1, 2}) {
    std::printf("burst %d: four tasks of 220 ms\n", burst);
    for (int i = 0; i < 4; ++i) pool.submit([] { std::this_thread::sleep_for(220ms); });
    watch(pool);
  }
}
