#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <memory>
#include <optional>
#include <thread>
#include <utility>
#include <vector>

#include <gtest/gtest.h>
#include <workerpool/pool.hpp>

#include "metrics_checks.hpp"
#include "support/ledger.hpp"
#include "support/random_calls.hpp"
#include "support/watchdog.hpp"

// The mix for support/random_calls.hpp: one pool with random options, on which several threads and
// the pool's own tasks make every call. It keeps its own books, and the pool's must agree.
class RandomMix {
  using Dice = support::Dice;

 public:
  RandomMix(Dice& dice, support::Ledger& ledger)
      : may_close_(dice.one_in(2)), ledger_(ledger), pool_(random_options(dice)) {}

  void make_calls(Dice dice, std::size_t count) { Caller(*this, dice, 0).make_calls(count); }

  void check_the_books() {
    pool_.wait_idle();
    const workerpool::Metrics idle = pool_.metrics();
    workerpool::Metrics expected{.workers = idle.workers,
                                 .peak_workers = idle.peak_workers,
                                 .accepted = accepted_,
                                 .rejected = rejected_,
                                 .completed = completed_,
                                 .failed = failed_,
                                 .cancelled = cancelled_};
    EXPECT_TRUE(same(idle, expected));
    EXPECT_EQ(unreported_, 0) << "on_error did not get exactly the errors that have no future";
    ledger_.expect_balanced(cancelled_);

    pool_.close();
    expected.workers = 0;
    expected.peak_workers = pool_.metrics().peak_workers;
    EXPECT_TRUE(same(pool_.metrics(), expected));
  }

 private:
  using Status = workerpool::Status;
  using Entry = std::shared_ptr<support::Ledger::Entry>;

  static constexpr std::size_t most_workers = 6;
  static constexpr int deepest_task = 3;

  // An outside thread (depth 0) or a task. It waits only for futures that it made itself.
  class Caller {
   public:
    Caller(RandomMix& mix, Dice dice, int depth)
        : mix_(mix), pool_(mix.pool_), dice_(dice), depth_(depth) {}

    // Futures that are left over are dropped unread, except those that would print an exception.
    void make_calls(std::size_t calls) {
      for (std::size_t call = 0; call < calls; ++call) make_a_call();
      if (dice_.one_in(2)) collect_all();
      for (std::size_t i = 0; i < futures_.size(); ++i) {
        if (throws(expected_[i].seed)) check(futures_[i].result(), expected_[i]);
      }
    }

   private:
    // What the task behind a future must have done.
    struct Expected {
      Entry entry;
      std::uint64_t seed;
      bool cancelled = false;
    };

    void make_a_call() {
      const std::size_t roll = dice_.below(100);
      if (roll < 60) return offer();
      if (roll < 68) return cancel();
      if (roll < 78) return collect_newest();
      if (roll < 80) return collect_all();
      if (roll < 83) return poll_newest();
      if (roll < 86) return wait_for_newest();
      if (roll < 92) return read_metrics();
      if (roll < 96) return resize();
      if (roll < 99) return go_quiet();
      if (mix_.may_close_ && dice_.one_in(4)) close();
    }

    void offer() {
      const bool was_closed = mix_.closed_;
      const Entry entry = mix_.ledger_.add();
      const Status status = send(entry);
      entry->accepted = status == Status::ok;
      ++(status == Status::ok ? mix_.accepted_ : mix_.rejected_);
      EXPECT_TRUE(status == Status::closed ? mix_.closing_.load() : !was_closed)
          << "an offer was wrong about whether the pool is closed";
    }

    Status send(const Entry& entry) {
      const std::uint64_t seed = dice_.next();
      const std::size_t way = dice_.below(6);
      const auto run = [&mix = mix_, seed, depth = depth_ + 1,
                        has_future = way > 2](const Entry& own) {
        ++own->runs;
        return mix.behave(seed, depth, has_future);
      };
      auto task = [run, entry = entry] { return run(entry); };
      if (way == 0) return pool_.try_submit(std::move(task));
      if (way == 1) return pool_.try_submit_for(std::move(task), dice_.moment());
      try {
        const support::WaitingFor waiting("submit, async or try_async to return");
        if (way == 2) {
          pool_.submit(std::move(task));
          return Status::ok;
        }
        std::optional<workerpool::Future<std::uint64_t>> future;
        if (way == 3) future = pool_.async(task);
        if (way == 4) future = pool_.async(run, entry);
        if (way == 5) future = pool_.try_async(run, entry);
        if (!future) return Status::full;
        futures_.push_back(std::move(*future));
        expected_.push_back({entry, seed});
        return Status::ok;
      } catch (const workerpool::PoolClosed&) {
        return Status::closed;
      }
    }

    void cancel() {
      if (futures_.empty() || !futures_.back().cancel()) return;
      EXPECT_FALSE(std::exchange(expected_.back().cancelled, true)) << "cancelled twice";
      EXPECT_TRUE(futures_.back().ready());
      ++mix_.cancelled_;
    }

    void poll_newest() {
      if (futures_.empty() || !futures_.back().wait_for(dice_.moment())) return;
      EXPECT_TRUE(futures_.back().ready());
    }

    void wait_for_newest() {
      if (futures_.empty()) return;
      const support::WaitingFor waiting("a future's wait to return");
      futures_.back().wait();
      EXPECT_TRUE(futures_.back().ready() && futures_.back().valid());
    }

    void collect_newest() {
      if (futures_.empty()) return;
      const support::WaitingFor waiting("a future's result");
      check(futures_.back().result(), expected_.back());
      EXPECT_FALSE(futures_.back().valid());
      futures_.pop_back();
      expected_.pop_back();
    }

    void collect_all() {
      const support::WaitingFor waiting("wait_all to return");
      const auto results = wait_all(std::exchange(futures_, {}));
      for (std::size_t i = 0; i < results.size(); ++i) check(results[i], expected_[i]);
      expected_.clear();
    }

    void check(const workerpool::Result<std::uint64_t>& result, const Expected& expected) const {
      bool ran = true;
      try {
        EXPECT_EQ(result.value(), expected.seed);
        EXPECT_FALSE(throws(expected.seed));
      } catch (const Thrown&) {
        EXPECT_TRUE(throws(expected.seed));
      } catch (const workerpool::TaskCancelled&) {
        ran = false;
        EXPECT_TRUE(expected.cancelled || mix_.closing_) << "nobody cancelled this task";
      }
      EXPECT_EQ(expected.entry->runs, ran ? 1 : 0);
    }

    void read_metrics() {
      const workerpool::Metrics now = pool_.metrics();
      EXPECT_TRUE(may_follow(last_reading_, now, most_workers));
      last_reading_ = now;
    }

    void resize() {
      const auto [minimum, maximum] = random_limits(dice_);
      pool_.resize(minimum, maximum);
    }

    // Sometimes for about the shortest idle_timeout, so that the next call meets a retirement.
    void go_quiet() {
      if (depth_ > 0) return std::this_thread::sleep_for(dice_.moment());
      const support::WaitingFor waiting("wait_idle to return");
      pool_.wait_idle();
      if (dice_.one_in(3))
        std::this_thread::sleep_for(std::chrono::microseconds(950) + dice_.moment());
    }

    void close() {
      const support::WaitingFor waiting("close, close_for or close_now to return");
      mix_.closing_ = true;
      const std::size_t way = dice_.below(3);
      if (way == 0) pool_.close();
      if (way == 1) static_cast<void>(pool_.close_for(dice_.moment()));
      if (way == 2) mix_.cancelled_ += pool_.close_now();
      mix_.closed_ = true;
    }

    RandomMix& mix_;
    workerpool::Pool& pool_;
    Dice dice_;
    const int depth_;
    std::vector<workerpool::Future<std::uint64_t>> futures_;
    std::vector<Expected> expected_;  // One for each of futures_.
    workerpool::Metrics last_reading_;
  };

  struct Thrown {};
  static bool throws(std::uint64_t seed) { return seed % 10 == 0; }

  // A minimum and a maximum. The minimum is often 0, so that the last worker retires too.
  static std::pair<std::size_t, std::size_t> random_limits(Dice& dice) {
    const std::size_t maximum = 1 + dice.below(most_workers);
    return {dice.one_in(2) ? 0 : dice.below(maximum + 1), maximum};
  }

  // A timeout of an hour matters too: with it, no timer can cover for a lost wake-up.
  workerpool::Options random_options(Dice& dice) {
    const auto [minimum, maximum] = random_limits(dice);
    return {.min_workers = minimum,
            .max_workers = maximum,
            .queue_capacity = 1 + dice.below(dice.one_in(4) ? 100 : 4),
            .grow_at_backlog = dice.one_in(2) ? 1 : 1 + dice.below(8),
            .idle_timeout = std::chrono::milliseconds(dice.one_in(2) ? 1 : 3'600'000),
            .on_error = [this](const std::exception_ptr&) { --unreported_; }};
  }

  // The body of every task.
  std::uint64_t behave(std::uint64_t seed, int depth, bool has_future) {
    Dice dice(seed);
    if (depth < deepest_task && dice.one_in(4)) Caller(*this, dice, depth).make_calls(6);
    support::note_progress();
    ++(throws(seed) ? failed_ : completed_);
    if (!throws(seed)) return seed;
    if (!has_future) ++unreported_;
    throw Thrown();
  }

  const bool may_close_;
  support::Ledger& ledger_;
  std::atomic<std::uint64_t> accepted_ = 0;
  std::atomic<std::uint64_t> rejected_ = 0;
  std::atomic<std::uint64_t> completed_ = 0;
  std::atomic<std::uint64_t> failed_ = 0;
  std::atomic<std::uint64_t> cancelled_ = 0;
  std::atomic<int> unreported_ = 0;
  std::atomic<bool> closing_ = false;  // A close has begun.
  std::atomic<bool> closed_ = false;   // A close has returned.
  workerpool::Pool pool_;
};
