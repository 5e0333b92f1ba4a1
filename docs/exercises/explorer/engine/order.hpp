#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

namespace explore::engine {

// Wherever there is a choice, the first option is the plain one. A detour takes another: at the
// `nth` choice that `thread` comes to, it takes `option`.
struct Detour {
  int thread;
  int nth;
  int option;
};

// An order of steps is named by its detours, so the shorter the list the simpler the order.
using Order = std::vector<Detour>;

// Gives the same numbers on every platform, which the standard distributions do not.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed * 0x9E3779B97F4A7C15U) {}

  std::size_t below(std::size_t limit) {
    state_ = state_ * 6364136223846793005U + 1442695040888963407U;
    return static_cast<std::size_t>(state_ >> 33) % limit;
  }

 private:
  std::uint64_t state_;
};

// Makes the choices of one run: those of a given order, or random ones.
class Chooser {
 public:
  explicit Chooser(Order planned) : planned_(std::move(planned)) {}

  // It interrupts a thread at one step in `rarity`.
  Chooser(Random random, std::size_t rarity) : random_(random), rarity_(rarity) {}

  int choose(int thread, int nth, const std::vector<int>& options, bool interrupts) {
    const int option = random_ ? any(options, interrupts) : as_planned(thread, nth, options);
    if (option != options.front()) {
      taken_.push_back({thread, nth, option});
      untried_.clear();
    } else if (!random_) {
      for (std::size_t i = 1; i < options.size(); ++i)
        untried_.push_back({thread, nth, options[i]});
    }
    return option;
  }

  const Order& taken() const { return taken_; }

  // The detours that could have followed the last one taken.
  const std::vector<Detour>& untried() const { return untried_; }

 private:
  int any(const std::vector<int>& options, bool interrupts) {
    if (random_->below(interrupts ? rarity_ : 2) != 0) return options.front();
    return options[1 + random_->below(options.size() - 1)];
  }

  int as_planned(int thread, int nth, const std::vector<int>& options) const {
    for (const Detour& detour : planned_) {
      if (detour.thread != thread || detour.nth != nth) continue;
      if (std::find(options.begin(), options.end(), detour.option) != options.end()) {
        return detour.option;
      }
    }
    return options.front();
  }

  Order planned_;
  std::optional<Random> random_;
  std::size_t rarity_ = 1;
  Order taken_;
  std::vector<Detour> untried_;
};

}  // namespace explore::engine
