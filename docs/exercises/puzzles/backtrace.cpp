// A puzzle: this pool is broken. See ../puzzle-backtrace.md.
#include <chrono>
#include <condition_variable>
#include <cstdio>
#include <cstdlib>
#include <deque>
#include <functional>
#include <future>
#include <memory>
#include <mutex>
#include <thread>
#include <utility>

using Task = std::function<void()>;

class Pool {
 public:
  ~Pool() {
    {
      const std::lock_guard lock(mutex_);
      closed_ = true;
      changed_.notify_all();
    }
    worker_.join();
  }

  void submit(Task task) {
    const std::lock_guard lock(mutex_);
    queue_.push_back(std::move(task));
    changed_.notify_one();
  }

 private:
  void work() {
    Task task;
    while (take(task)) {
      task();
    }
  }

  bool take(Task& task) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [this] { return closed_ || !queue_.empty(); });
    if (queue_.empty()) return false;
    task = std::move(queue_.front());
    queue_.pop_front();
    return true;
  }

  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Task> queue_;
  bool closed_ = false;
  std::thread worker_{[this] { work(); }};
};

// Shared by the parts of one upload. When the last part lets go, the receipt is sent.
struct Upload {
  Upload(Pool& on, Task then) : pool(on), send_receipt(std::move(then)) {}
  ~Upload() { pool.submit(send_receipt); }

  Pool& pool;
  Task send_receipt;
};

// A place for the debugger to stop.
void give_up() {
  std::fflush(stdout);
  std::_Exit(EXIT_FAILURE);
}

void alarm_clock() {
  std::this_thread::sleep_for(std::chrono::seconds(3));
  give_up();
}

int main() {
  std::promise<void> receipt;
  Pool pool;
  std::thread(alarm_clock).detach();
  Task part = [upload = std::make_shared<Upload>(pool, [&receipt] { receipt.set_value(); })] {
    std::puts("uploaded");
  };
  pool.submit(std::exchange(part, nullptr));
  pool.submit([] { std::puts("tidied up"); });
  receipt.get_future().wait();
  std::puts("got the receipt");
}
