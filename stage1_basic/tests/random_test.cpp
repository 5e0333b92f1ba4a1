// Seeded sequences of calls from several threads. Whatever their order, the books must balance.
#include <atomic>
#include <chrono>
#include <cstddef>
#include <random>
#include <stdexcept>
#include <thread>

#include <gtest/gtest.h>

#include "support/ledger.hpp"
#include "support/pool_helpers.hpp"
#include "support/random_calls.hpp"

namespace {

class RandomRun {
 public:
  RandomRun(std::size_t workers, std::size_t capacity)
      : workers_(workers), pool_(workers, capacity) {}

  void make_a_call(std::minstd_rand& random) {
    const auto roll = random() % 100;
    if (roll < 2) {
      close();
    } else if (roll < 5) {
      EXPECT_THROW(support::submit(pool_, workerpool::Task()), std::invalid_argument);
    } else {
      submit(std::chrono::microseconds(roll < 20 ? 20 : 0));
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
  support::Ledger ledger_;
  std::atomic<std::size_t> running_ = 0;
  std::atomic<bool> closing_ = false;
  std::atomic<bool> stopped_ = false;
  Pool pool_;
};

}  // namespace

TEST(Promise01_ExactlyOnce, TheBooksBalanceAfterRandomCalls) {
  support::try_random_calls<RandomRun>();
}
