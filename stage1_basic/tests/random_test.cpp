// Seeded sequences of calls from several threads. Whatever their order, the books must balance.
#include <atomic>
#include <chrono>
#include <cstddef>
#include <stdexcept>
#include <thread>

#include <gtest/gtest.h>

#include "support/ledger.hpp"
#include "support/pool_helpers.hpp"
#include "support/random_calls.hpp"

namespace {

class RandomRun {
 public:
  RandomRun(support::Dice& dice, support::Ledger& ledger)
      : workers_(1 + dice.below(4)), ledger_(ledger), pool_(workers_, 1 + dice.below(5)) {}

  void make_calls(support::Dice dice, std::size_t count) {
    for (std::size_t call = 0; call < count; ++call) {
      if (dice.one_in(200)) {
        close();
      } else if (dice.one_in(30)) {
        EXPECT_THROW(support::submit(pool_, workerpool::Task()), std::invalid_argument);
      } else {
        submit(dice.one_in(7) ? dice.moment() : std::chrono::microseconds(0));
      }
    }
  }

  void check_the_books() {
    close();
    ledger_.expect_balanced();
  }

 private:
  void submit(std::chrono::microseconds length) {
    const bool was_stopped = stopped_;
    const auto entry = ledger_.add();
    try {
      support::submit(pool_, [this, entry, length] {
        EXPECT_LE(++running_, workers_);
        std::this_thread::sleep_for(length);
        ++entry->runs;
        EXPECT_FALSE(stopped_) << "a task ran after close had returned";
        --running_;
      });
      entry->accepted = true;
      EXPECT_FALSE(was_stopped) << "a closed pool accepted a task";
    } catch (const workerpool::PoolClosed&) {
      EXPECT_TRUE(closing_) << "an open pool refused a task";
    }
  }

  void close() {
    closing_ = true;
    support::close(pool_);
    stopped_ = true;
  }

  const std::size_t workers_;
  support::Ledger& ledger_;
  std::atomic<std::size_t> running_ = 0;
  std::atomic<bool> closing_ = false;
  std::atomic<bool> stopped_ = false;
  Pool pool_;
};

}  // namespace

TEST(Promise01_ExactlyOnce, TheBooksBalanceAfterRandomCalls) {
  support::try_random_calls<RandomRun>();
}
