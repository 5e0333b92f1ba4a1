// The two strategies that start a thread for every task, as Runners.
#include <cstddef>
#include <memory>

#include "strategy.hpp"
#include "watched_thread.hpp"

namespace comparison::std {
using namespace ::std;
using thread = WatchedThread;
}  // namespace comparison::std

#include <comparison/semaphore_runner.hpp>
#include <comparison/unlimited_runner.hpp>

namespace comparison {
namespace {

class Unlimited final : public Runner {
 public:
  explicit Unlimited(const Limits& limits) : cap_(limits.live_threads) {}

  void submit(Job job) override {
    if (runner_.threads() >= cap_) throw TooManyThreads("too many threads are alive at once");
    runner_.submit(job);
  }

  bool try_submit(Job job) override {
    submit(job);
    return true;
  }

  void close() override { runner_.close(); }

 private:
  const std::size_t cap_;
  UnlimitedRunner runner_;
};

class Limited final : public Runner {
 public:
  explicit Limited(const Limits& limits) : runner_(limits.workers) {}

  void submit(Job job) override { runner_.submit(job); }
  bool try_submit(Job job) override { return runner_.try_submit(job); }
  void close() override { runner_.close(); }

 private:
  SemaphoreRunner runner_;
};

}  // namespace

std::unique_ptr<Runner> make_unlimited(const Limits& limits) {
  return std::make_unique<Unlimited>(limits);
}

std::unique_ptr<Runner> make_semaphore(const Limits& limits) {
  return std::make_unique<Limited>(limits);
}

}  // namespace comparison
