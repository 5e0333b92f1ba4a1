// A Result and a Future from nothing but a mutex and a condition variable, beside std::future.
#include <condition_variable>
#include <exception>
#include <functional>
#include <future>
#include <iostream>
#include <memory>
#include <mutex>
#include <optional>
#include <stdexcept>
#include <thread>
#include <utility>

// How a call ended: with a value, or with an exception.
template <class T>
struct Result {
  std::optional<T> value;
  std::exception_ptr error;
};

template <class T, class F>
Result<T> result_of(F& function) {
  try {
    return {function(), nullptr};
  } catch (...) {
    return {std::nullopt, std::current_exception()};
  }
}

// Where one thread leaves a result for another. mutex_ guards result_.
template <class T>
class Slot {
 public:
  void put(Result<T> result) {
    const std::lock_guard lock(mutex_);
    result_ = std::move(result);
    filled_.notify_one();
  }

  Result<T> take() {
    std::unique_lock lock(mutex_);
    filled_.wait(lock, [this] { return result_.has_value(); });
    return std::move(*result_);
  }

 private:
  std::mutex mutex_;
  std::condition_variable filled_;
  std::optional<Result<T>> result_;
};

// The reading end of a slot. The slot is shared because either end may be gone first.
template <class T>
class Future {
 public:
  explicit Future(std::shared_ptr<Slot<T>> slot) : slot_(std::move(slot)) {}

  // Call once. Waits, then returns the value or rethrows the exception.
  T get() {
    Result<T> result = slot_->take();
    if (result.error) std::rethrow_exception(result.error);
    return std::move(*result.value);
  }

 private:
  std::shared_ptr<Slot<T>> slot_;
};

// Splits a function into a task for some thread to run, and a future for its result.
template <class T, class F>
auto package(F function) {
  auto slot = std::make_shared<Slot<T>>();
  auto task = [slot, function]() mutable { slot->put(result_of<T>(function)); };
  return std::pair(std::move(task), Future<T>(slot));
}

int divide(int dividend, int divisor) {
  if (divisor == 0) throw std::domain_error("division by zero");
  return dividend / divisor;
}

template <class Task, class AnyFuture>
void run_and_print(const char* kind, Task& task, AnyFuture& future) {
  std::thread thread(std::ref(task));
  try {
    const int value = future.get();
    std::cout << kind << " returned " << value << '\n';
  } catch (const std::exception& error) {
    std::cout << kind << " threw: " << error.what() << '\n';
  }
  thread.join();
}

int main() {
  for (const int divisor : {2, 0}) {
    const auto function = [divisor] { return divide(84, divisor); };

    auto [task, future] = package<int>(function);
    run_and_print("our Future ", task, future);

    // The standard's task is move-only, so a queue of std::function could not hold it.
    std::packaged_task<int()> std_task(function);
    std::future<int> std_future = std_task.get_future();
    run_and_print("std::future", std_task, std_future);
  }
}
