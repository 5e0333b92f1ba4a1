#include <algorithm>
#include <chrono>
#include <cstddef>
#include <deque>
#include <exception>
#include <optional>
#include <random>
#include <string>
#include <utility>

#include <gtest/gtest.h>
#include <workerpool/pool.hpp>

#include "future_helpers.hpp"
#include "support/background.hpp"
#include "support/ledger.hpp"
#include "support/pool_helpers.hpp"

namespace {

using namespace std::chrono_literals;
using workerpool::Status;

// Makes random calls on a pool, and predicts the answer to each. That is possible because the pool
// has one worker, and a task finishes only when it is told to.
class PredictedRun {
 public:
  explicit PredictedRun(unsigned seed) : random_(seed) {}
  ~PredictedRun() { may_finish_.close(); }

  void step() {
    const std::size_t dice = below(100);
    if (dice < 50) {
      offer();
    } else if (dice < 70) {
      cancel();
    } else if (dice < 99) {
      finish_running_task();
    } else {
      closed_ = true;
      EXPECT_EQ(pool_.close_for(0s), !running_);
    }
    start_next_task();
  }

  void stop_and_check_the_books() {
    if (below(2) == 0) close_now();
    while (running_) {
      finish_running_task();
      start_next_task();
    }
    support::close(pool_);
    ledger_.expect_balanced(stopped_);
    for (std::size_t id = 0; id < tasks_.size(); ++id) check_future(id);
  }

 private:
  struct Accepted {
    std::optional<workerpool::Future<std::size_t>> future;
    bool cancelled = false;
  };

  std::size_t below(std::size_t limit) { return random_() % limit; }
  static bool throws(std::size_t id) { return id % 5 == 0; }

  // A cancelled task may or may not hold its slot, so the pool's count is from this to the size.
  std::size_t live_in_queue() const {
    const auto live = [this](std::size_t id) { return !tasks_[id].cancelled; };
    return static_cast<std::size_t>(std::ranges::count_if(queue_, live));
  }

  void offer() {
    const std::size_t id = tasks_.size();
    const auto entry = ledger_.add();
    const auto task = [this, id, entry] {
      ++entry->runs;
      started_.send(id);
      may_finish_.receive();
      if (throws(id)) throw std::size_t{id};
      return id;
    };

    const bool surely_room = queue_.size() < capacity_;
    Accepted accepted;
    Status status = Status::ok;
    const support::WaitingFor waiting("an offer that should not block");
    try {
      const std::size_t way = surely_room || closed_ ? below(5) : below(2);
      if (way == 0) status = pool_.try_submit(task);
      if (way == 1) accepted.future = pool_.try_async(task);
      if (way == 1 && !accepted.future) status = Status::full;
      if (way == 2) pool_.submit(task);
      if (way >= 3) accepted.future = pool_.async(task);
    } catch (const workerpool::PoolClosed&) {
      status = Status::closed;
    }

    EXPECT_EQ(status == Status::closed, closed_);
    EXPECT_FALSE(status == Status::full && surely_room);
    if (status != Status::ok) return;
    EXPECT_LT(live_in_queue(), capacity_);
    entry->accepted = true;
    tasks_.push_back(std::move(accepted));
    queue_.push_back(id);
  }

  // Picks among the latest tasks, which may be queued, running, finished or cancelled.
  void cancel() {
    const std::size_t back = 1 + below(capacity_ + 2);
    if (back > tasks_.size()) return;
    const std::size_t id = tasks_.size() - back;
    Accepted& task = tasks_[id];
    if (!task.future) return;
    const bool waiting = !task.cancelled && std::ranges::count(queue_, id) == 1;
    EXPECT_EQ(task.future->ready(), !waiting && running_ != id);
    EXPECT_EQ(task.future->cancel(), waiting);
    if (!waiting) return;
    task.cancelled = true;
    ++stopped_;
  }

  void finish_running_task() {
    if (std::exchange(running_, std::nullopt)) may_finish_.send(true);
  }

  // Waits until the worker has done what it must: start the first live task, or go idle.
  void start_next_task() {
    if (running_) return;
    while (!queue_.empty() && tasks_[queue_.front()].cancelled) queue_.pop_front();
    const support::WaitingFor waiting(queue_.empty() ? "the pool to go idle" : "a task to start");
    if (queue_.empty()) return pool_.wait_idle();
    running_ = queue_.front();
    queue_.pop_front();
    EXPECT_EQ(started_.receive(), running_);
  }

  void close_now() {
    const std::size_t live = live_in_queue();
    const support::Background closer("close_now", [&] { EXPECT_EQ(pool_.close_now(), live); });
    EXPECT_EQ(closer.blocks(), running_.has_value());
    for (const std::size_t id : std::exchange(queue_, {})) tasks_[id].cancelled = true;
    stopped_ += live;
    finish_running_task();
  }

  void check_future(std::size_t id) {
    auto& [future, cancelled] = tasks_[id];
    if (!future) return;
    ASSERT_TRUE(future->ready());
    if (cancelled) {
      EXPECT_TRUE(is_cancelled(*future));
    } else if (throws(id)) {
      EXPECT_THROW(future->get(), std::size_t);
    } else {
      EXPECT_EQ(future->get(), id);
    }
  }

  std::mt19937 random_;
  const std::size_t capacity_ = 1 + below(5);

  // The prediction. A task's id is its place in tasks_.
  std::deque<Accepted> tasks_;
  std::deque<std::size_t> queue_;
  std::optional<std::size_t> running_;
  std::size_t stopped_ = 0;
  bool closed_ = false;

  support::Ledger ledger_;
  workerpool::Channel<std::size_t> started_{1000};
  workerpool::Channel<bool> may_finish_{1};
  Pool pool_{1, capacity_, [](const std::exception_ptr&) {}};
};

TEST(Promise08_RandomFutures, EveryCallAnswersAsPredictedAndTheBooksBalance) {
  for (unsigned seed = 1; seed <= 100 && !HasFailure(); ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    PredictedRun run(seed);
    for (int step = 0; step < 80 && !HasFailure(); ++step) run.step();
    if (!HasFailure()) run.stop_and_check_the_books();
  }
}

}  // namespace
