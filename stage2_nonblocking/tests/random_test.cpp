// Seeded sequences of calls from several threads. Whatever their order, the books must balance.
#include <atomic>
#include <cstddef>
#include <exception>
#include <thread>
#include <utility>

#include <gtest/gtest.h>

#include "named_calls.hpp"
#include "support/ledger.hpp"
#include "support/pool_helpers.hpp"
#include "support/random_calls.hpp"

using support::Dice;
using workerpool::Status;

namespace {

class RandomRun {
 public:
  RandomRun(Dice& dice, support::Ledger& ledger)
      : ledger_(ledger),
        pool_{1 + dice.below(4), 1 + dice.below(5),
              [this](const std::exception_ptr& /*error*/) { ++reported_; }} {}

  void make_calls(Dice dice, std::size_t count) {
    for (std::size_t call = 0; call < count; ++call) {
      if (dice.one_in(20)) {
        wait_idle();
      } else {
        offer_or_close(dice);
      }
    }
  }

  void check_the_books() {
    wait_idle();
    ledger_.expect_balanced(dropped_);
    EXPECT_EQ(reported_, thrown_);
    support::close(pool_);
  }

 private:
  // The calls that tasks make too.
  void offer_or_close(Dice& dice) {
    const auto roll = dice.below(800);
    if (roll >= 4) return offer(dice);
    closing_ = true;
    if (roll == 0) {
      support::close(pool_);
    } else if (roll == 1) {
      support::close_for(pool_, dice.moment());
    } else {
      dropped_ += support::close_now(pool_);
    }
    closed_ = true;
  }

  void offer(Dice& dice) {
    const bool was_closed = closed_;
    const auto entry = ledger_.add();
    workerpool::Task task = [this, entry, seed = dice.next()] {
      ++entry->runs;
      behave(Dice(seed));
    };
    const Status status = send(std::move(task), dice);
    entry->accepted = status == Status::ok;
    if (status == Status::ok) ++accepted_;
    EXPECT_TRUE(status == Status::closed || !was_closed) << "a closed pool did not say so";
    EXPECT_TRUE(status != Status::closed || closing_) << "an open pool said that it was closed";
  }

  Status send(workerpool::Task task, Dice& dice) {
    const std::size_t way = dice.below(3);
    if (way == 0) return support::try_submit(pool_, std::move(task));
    if (way == 1) return support::try_submit_for(pool_, std::move(task), dice.moment());
    try {
      support::submit(pool_, std::move(task));
      return Status::ok;
    } catch (const workerpool::PoolClosed&) {
      return Status::closed;
    }
  }

  void behave(Dice dice) {
    if (dice.one_in(5)) std::this_thread::sleep_for(dice.moment());
    if (dice.one_in(5)) {
      for (int call = 0; call < 3; ++call) offer_or_close(dice);
    }
    ++finished_;
    if (dice.one_in(5)) throw ++thrown_;
  }

  // Until something may have been dropped, all that was accepted earlier must have finished.
  void wait_idle() {
    const std::size_t accepted = accepted_;
    support::wait_idle(pool_);
    EXPECT_TRUE(finished_ >= accepted || closing_) << "wait_idle returned early";
  }

  support::Ledger& ledger_;
  std::atomic<std::size_t> accepted_ = 0;
  std::atomic<std::size_t> finished_ = 0;
  std::atomic<std::size_t> dropped_ = 0;
  std::atomic<int> thrown_ = 0;
  std::atomic<int> reported_ = 0;
  std::atomic<bool> closing_ = false;
  std::atomic<bool> closed_ = false;
  Pool pool_;
};

}  // namespace

TEST(Promise08_Books, BalanceAfterRandomCalls) {
  support::try_random_calls<RandomRun>();
}
