#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <stop_token>

#include <gtest/gtest.h>
#include <workerpool/group.hpp>

#include "ledger.hpp"
#include "random_calls.hpp"
#include "watchdog.hpp"

namespace support {

// A mix for random_calls.hpp: groups that nest, fail and are cancelled, on a pool that may close.
// Every caller also adds tasks to one shared group.
class GroupMix {
 public:
  GroupMix(Dice& dice, Ledger& ledger)
      : may_close_(dice.one_in(2)),
        ledger_(ledger),
        shared_tally_(dice),
        pool_{1 + dice.below(4), 1 + dice.below(4)},
        shared_(pool_, shared_tally_.limit) {}

  void make_calls(Dice dice, std::size_t count) {
    for (std::size_t call = 0; call < count; call += 8) use_a_group(dice, 0);
  }

  void check_the_books() {
    check_wait(shared_, shared_tally_);
    pool_.close();
    ledger_.expect_balanced(added_ - ran_);
  }

 protected:
  workerpool::Pool& pool() { return pool_; }
  std::size_t tasks_that_threw() const { return threw_; }

 private:
  static constexpr int deepest_task = 3;

  // Derived from TaskCancelled only so that the ones that nobody reads are not printed.
  struct Thrown : workerpool::TaskCancelled {};

  // What became of one group's tasks. It is declared before the group, and dies straight after it.
  struct Tally {
    explicit Tally(Dice& dice) : limit(dice.one_in(2) ? PTRDIFF_MAX : 1 + dice.below(3)) {}
    ~Tally() { EXPECT_EQ(capture.use_count(), 1) << "a task outlived its group"; }

    const std::size_t limit;
    const std::shared_ptr<int> capture = std::make_shared<int>();
    std::atomic<std::size_t> added = 0;
    std::atomic<std::size_t> running = 0;
    std::atomic<std::size_t> ran = 0;
    std::atomic<std::size_t> threw = 0;
    std::atomic<bool> cancelled = false;
  };

  void use_a_group(Dice& dice, int depth) {
    const WaitingFor waiting("a group's scope to end");
    Tally tally(dice);
    if (dice.one_in(2)) {
      workerpool::Group group(pool_, tally.limit);
      fill(group, tally, dice, depth);
      if (dice.one_in(4)) poll(group, dice);
      if (!dice.one_in(4)) check_wait(group, tally);
    } else {
      workerpool::ResultGroup<void> group(pool_, tally.limit);
      fill(group, tally, dice, depth);
      if (!dice.one_in(4)) check_results(group, tally);
      tally.cancelled = true;  // By the destructor.
    }
    add_task(shared_, shared_tally_, dice.next() | 1, deepest_task);
    if (may_close_ && dice.one_in(50)) close(dice);
  }

  template <class AnyGroup>
  void fill(AnyGroup& group, Tally& tally, Dice& dice, int depth) {
    for (std::size_t left = dice.below(8); left > 0; --left) {
      add_task(group, tally, dice.next(), depth + 1);
      if (dice.one_in(30)) cancel(group, tally);
    }
  }

  // A task throws if its seed is a multiple of 16.
  template <class AnyGroup>
  void add_task(AnyGroup& group, Tally& tally, std::uint64_t seed, int depth) {
    const auto entry = ledger_.add();
    try {
      group.run([this, &group, &tally, seed, depth, entry,
                 capture = tally.capture](const std::stop_token& token) {
        ++entry->runs;
        EXPECT_LE(++tally.running, tally.limit);
        EXPECT_TRUE(!token.stop_requested() || tally.cancelled || tally.threw > 0);
        if (depth < deepest_task) make_calls_from_a_task(group, tally, Dice(seed), depth);
        --tally.running;
        ++tally.ran;
        ++ran_;
        if (seed % 16 != 0) return;
        ++tally.threw;
        ++threw_;
        throw Thrown();
      });
      entry->accepted = true;
      ++tally.added;
      ++added_;
    } catch (const workerpool::PoolClosed&) {
      EXPECT_TRUE(closing_);
    }
  }

  template <class AnyGroup>
  void make_calls_from_a_task(AnyGroup& group, Tally& tally, Dice dice, int depth) {
    if (dice.one_in(4)) use_a_group(dice, depth);
    if (dice.one_in(4)) add_task(group, tally, dice.next(), depth + 1);
    if (dice.one_in(30)) cancel(group, tally);
  }

  template <class AnyGroup>
  static void cancel(AnyGroup& group, Tally& tally) {
    tally.cancelled = true;
    group.cancel();
  }

  void close(Dice& dice) {
    closing_ = true;
    dice.one_in(2) ? pool_.close() : static_cast<void>(pool_.close_now());
  }

  static void poll(workerpool::Group& group, Dice& dice) {
    try {
      static_cast<void>(group.wait_for(dice.moment()));
    } catch (const workerpool::TaskCancelled&) {
      EXPECT_THROW(group.wait(), workerpool::TaskCancelled);
    }
  }

  void check_wait(workerpool::Group& group, const Tally& tally) const {
    try {
      group.wait();
      EXPECT_EQ(tally.ran, tally.added) << "skipped work was taken for success";
      EXPECT_EQ(tally.threw, 0U);
    } catch (const Thrown&) {
      EXPECT_GT(tally.threw, 0U);
    } catch (const workerpool::TaskCancelled&) {
      EXPECT_EQ(tally.threw, 0U);
      EXPECT_TRUE(tally.cancelled || closing_) << "nobody cancelled this group";
    }
    EXPECT_EQ(tally.capture.use_count(), 1) << "a task outlived the wait";
  }

  void check_results(workerpool::ResultGroup<void>& group, const Tally& tally) const {
    std::size_t returned = 0;
    std::size_t threw = 0;
    std::size_t skipped = 0;
    for (const workerpool::Result<void>& result : group) {
      try {
        result.value();
        ++returned;
      } catch (const Thrown&) {
        ++threw;
      } catch (const workerpool::TaskCancelled&) {
        ++skipped;
        EXPECT_TRUE(tally.cancelled || closing_) << "nobody cancelled this task";
      }
    }
    EXPECT_EQ(threw, tally.threw);
    EXPECT_EQ(returned + threw, tally.ran);
    EXPECT_EQ(returned + threw + skipped, tally.added);
  }

  const bool may_close_;
  Ledger& ledger_;
  std::atomic<std::size_t> added_ = 0;
  std::atomic<std::size_t> ran_ = 0;
  std::atomic<std::size_t> threw_ = 0;
  std::atomic<bool> closing_ = false;
  Tally shared_tally_;
  workerpool::Pool pool_;
  workerpool::Group shared_;
};

}  // namespace support
