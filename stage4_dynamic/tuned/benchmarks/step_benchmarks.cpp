// Each chapter's part alone, beside what the standard library offers for the same job.
#include <array>
#include <cstddef>
#include <functional>
#include <future>
#include <mutex>
#include <queue>
#include <thread>
#include <utility>
#include <vector>

#include <benchmark/benchmark.h>
#include <workerpool/deadline.hpp>
#include <workerpool/detail/event.hpp>
#include <workerpool/detail/queue/ring.hpp>
#include <workerpool/status.hpp>
#include <workerpool/task.hpp>

namespace {

using workerpool::Task;
using StdFunction = std::function<void()>;

// Makes a task with this many bytes of captures, moves it, calls it and destroys it.
template <class AnyTask, std::size_t Bytes>
void storage(benchmark::State& state) {
  for (auto _ : state) {
    AnyTask task(
        [bytes = std::array<char, Bytes>()]() mutable { benchmark::DoNotOptimize(bytes); });
    benchmark::DoNotOptimize(task);
    const AnyTask moved(std::move(task));
    moved();
  }
}
BENCHMARK(storage<StdFunction, 8>);
BENCHMARK(storage<Task, 8>);
BENCHMARK(storage<StdFunction, 40>);
BENCHMARK(storage<Task, 40>);
BENCHMARK(storage<StdFunction, 48>);
BENCHMARK(storage<Task, 48>);

class LockedQueue {
 public:
  void push(int value) {
    const std::lock_guard lock(mutex_);
    values_.push(value);
  }

  bool try_pop() {
    const std::lock_guard lock(mutex_);
    if (values_.empty()) return false;
    values_.pop();
    return true;
  }

 private:
  std::mutex mutex_;
  std::queue<int> values_;
};

class RingQueue {
 public:
  void push(int value) {
    while (ring_.try_push(value) != workerpool::Status::ok) std::this_thread::yield();
  }

  bool try_pop() {
    return ring_.try_pop([] { return false; }).has_value();
  }

 private:
  workerpool::detail::Ring<int> ring_{1024};
};

// Each thread pushes a value and pops one, on a queue that they share.
template <class Queue>
void push_and_pop(benchmark::State& state) {
  static Queue queue;
  for (auto _ : state) {
    queue.push(1);
    while (!queue.try_pop()) std::this_thread::yield();
  }
}
BENCHMARK(push_and_pop<LockedQueue>)->ThreadRange(1, 2)->UseRealTime();
BENCHMARK(push_and_pop<RingQueue>)->ThreadRange(1, 2)->UseRealTime();

struct StdFuture {
  void set() { promise.set_value(); }
  void wait() const { future.wait(); }
  std::promise<void> promise;
  std::future<void> future = promise.get_future();
};

struct TunedEvent {
  void set() { event.set(); }
  void wait() { event.wait_until(workerpool::no_deadline); }
  workerpool::detail::Event event;
};

// One thread asks and waits, and another answers. The thread's start is shared by a whole batch.
template <class Signal>
void round_trip(benchmark::State& state) {
  struct Trip {
    Signal asked;
    Signal answered;
  };
  constexpr int batch = 1000;
  while (state.KeepRunningBatch(batch)) {
    std::vector<Trip> trips(batch);
    std::thread other([&] {
      for (Trip& trip : trips) {
        trip.asked.wait();
        trip.answered.set();
      }
    });
    for (Trip& trip : trips) {
      trip.asked.set();
      trip.answered.wait();
    }
    other.join();
  }
}
BENCHMARK(round_trip<StdFuture>)->UseRealTime();
BENCHMARK(round_trip<TunedEvent>)->UseRealTime();

}  // namespace
