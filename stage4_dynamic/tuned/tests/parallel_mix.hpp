#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <thread>
#include <vector>

#include <gtest/gtest.h>
#include <workerpool/parallel.hpp>

#include "support/ledger.hpp"
#include "support/random_calls.hpp"
#include "support/watchdog.hpp"

// A mix for support/random_calls.hpp: random trees of fork_join and parallel_for, from outside
// threads and from the pool's own tasks, while the pool is resized and perhaps closed.
class ParallelMix {
  using Dice = support::Dice;

 public:
  ParallelMix(Dice& dice, support::Ledger& ledger)
      : may_close_(dice.one_in(2)),
        ledger_(ledger),
        pool_({.min_workers = dice.below(2),
               .max_workers = 1 + dice.below(most_workers),
               .queue_capacity = 1 + dice.below(8)}) {}

  void make_calls(Dice dice, std::size_t count) {
    for (std::size_t call = 0; call < count; ++call) {
      if (dice.one_in(4)) {
        offer_a_tree(dice.next());
      } else {
        check_a_tree(Dice(dice.next()));
      }
      if (may_close_ && dice.one_in(200)) pool_.close();
      support::note_progress();
    }
  }

  void check_the_books() {
    pool_.close();
    const workerpool::Metrics metrics = pool_.metrics();
    EXPECT_EQ(metrics.failed, 0U);
    EXPECT_EQ(metrics.accepted, metrics.completed + metrics.cancelled);
    // close_now counts the helpers that it drops too, so it gives only an upper limit.
    EXPECT_LE(trees_not_run_, static_cast<std::int64_t>(metrics.cancelled));
    ledger_.expect_balanced(static_cast<std::size_t>(trees_not_run_));
  }

 private:
  static constexpr std::size_t most_workers = 6;

  struct Thrown {
    std::size_t leaf;
  };

  // Each leaf adds to a value of its own. Those are not atomic, so ThreadSanitizer also checks that
  // the caller sees them, and that no leaf outlasts the call.
  struct Tree {
    std::vector<std::uint64_t> values;
    std::optional<std::size_t> thrower;
    std::atomic<int> running = 0;
  };

  static std::uint64_t value_of(std::size_t leaf) { return Dice(leaf).next(); }

  void offer_a_tree(std::uint64_t seed) {
    const auto entry = ledger_.add();
    const auto task = [this, entry, seed] {
      ++entry->runs;
      --trees_not_run_;
      check_a_tree(Dice(seed));
    };
    entry->accepted = pool_.try_submit(task) == workerpool::Status::ok;
    if (entry->accepted) ++trees_not_run_;
    if (may_close_ && Dice(seed).one_in(100)) pool_.close_now();
  }

  void check_a_tree(Dice dice) {
    const std::size_t leaves = 1 + dice.below(60);
    Tree tree{std::vector<std::uint64_t>(leaves), std::nullopt};
    if (dice.one_in(4)) tree.thrower = dice.below(leaves);
    std::optional<std::size_t> caught;
    try {
      walk(tree, 0, leaves, dice);
    } catch (const Thrown& thrown) {
      caught = thrown.leaf;
    }
    EXPECT_EQ(tree.running, 0) << "the call ended before one of its pieces";
    EXPECT_EQ(caught, tree.thrower);
    for (std::size_t leaf = 0; leaf < leaves; ++leaf) {
      const bool was_skipped = caught && tree.values[leaf] == 0;
      ASSERT_TRUE(was_skipped || tree.values[leaf] == value_of(leaf)) << "leaf " << leaf;
    }
  }

  void walk(Tree& tree, std::size_t first, std::size_t last, Dice dice) {
    const std::size_t size = last - first;
    if (size == 1) return visit(tree, first, dice);
    const std::size_t step = 1 + dice.below(size - 1);
    const std::uint64_t seed = dice.next();
    const auto branch = [&](std::size_t from, std::size_t to) {
      walk(tree, from, std::min(to, last), Dice(seed + from));
    };
    if (dice.one_in(3)) {
      workerpool::parallel_for(pool_, std::size_t{0}, (size + step - 1) / step, [&](std::size_t i) {
        branch(first + i * step, first + (i + 1) * step);
      });
    } else {
      workerpool::fork_join(
          pool_, [&] { branch(first, first + step); }, [&] { branch(first + step, last); });
    }
  }

  void visit(Tree& tree, std::size_t leaf, Dice dice) {
    if (leaf == tree.thrower) throw Thrown{leaf};
    ++tree.running;
    if (dice.one_in(16)) std::this_thread::yield();  // Gives a helper time to come.
    if (dice.one_in(300)) pool_.resize(dice.below(2), 1 + dice.below(most_workers));
    tree.values[leaf] += value_of(leaf);
    --tree.running;
  }

  const bool may_close_;
  support::Ledger& ledger_;
  std::atomic<std::int64_t> trees_not_run_ = 0;  // Of those that the pool accepted as tasks.
  workerpool::Pool pool_;
};
