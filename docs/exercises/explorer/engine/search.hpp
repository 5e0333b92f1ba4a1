#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <utility>
#include <vector>

#include "order.hpp"
#include "outcome.hpp"

namespace explore::engine {

// Looks for an order in which one scenario fails. It counts work and not time, so it tries the same
// orders on every machine.
class Search {
 public:
  using Play = std::function<Outcome(Chooser, int sleep_to_probe)>;

  Search(Play play, std::size_t budget) : play_(std::move(play)), budget_(budget) {}

  // Returns the simplest failure that it can find, if there is one.
  std::optional<Outcome> find_failure() {
    const Outcome plain = attempt(Chooser({}));
    // Even if that has failed: a thread that polls is late, and polling is the better diagnosis.
    for (int sleep = 1; sleep <= plain.doubtful_sleeps && !plain.fatal; ++sleep) {
      if (!attempt(Chooser({}), sleep).failure.empty()) return failed_;
    }
    std::vector<Order> orders;
    add_next_orders(plain, orders);

    // Every order with one detour, then with two, and so on for as long as they fit the budget.
    do {
      orders = try_all(orders);
    } while (!orders.empty() && !failed_ && spent_ + orders.size() * plain.cost <= budget_);

    if (!orders.empty()) try_at_random();
    if (failed_) simplify();
    return failed_;
  }

  std::size_t orders_tried() const { return tried_; }

 private:
  static constexpr std::size_t fewest_random_orders = 100;
  static constexpr int most_simplifications = 200;

  Outcome attempt(Chooser chooser, int sleep_to_probe = 0) {
    Outcome outcome = play_(std::move(chooser), sleep_to_probe);
    ++tried_;
    spent_ += outcome.cost;
    if (!outcome.failure.empty()) failed_ = outcome;
    return outcome;
  }

  static void add_next_orders(const Outcome& outcome, std::vector<Order>& orders) {
    for (const Detour& detour : outcome.untried)
      orders.emplace_back(outcome.order).push_back(detour);
  }

  // Returns the orders that have one detour more. A long scenario runs out of budget even here, so
  // the orders are drawn at random, to reach all of its parts.
  std::vector<Order> try_all(std::vector<Order> orders) {
    std::vector<Order> next;
    Random random(1);
    while (!orders.empty() && !failed_) {
      if (spent_ > 2 * budget_) return orders;
      std::swap(orders[random.below(orders.size())], orders.back());
      add_next_orders(attempt(Chooser(std::move(orders.back()))), next);
      orders.pop_back();
    }
    return next;
  }

  void try_at_random() {
    for (std::uint64_t n = 0; !failed_ && (spent_ < budget_ || n < fewest_random_orders); ++n) {
      attempt(Chooser(Random(n), std::size_t{3} << (n % 4)));
    }
  }

  // Leaves out each detour that the failure does not need.
  void simplify() {
    std::size_t kept = 0;  // Counted from the end.
    for (int tries = 0; tries < most_simplifications && !failed_->fatal; ++tries) {
      Order order = failed_->order;
      if (kept >= order.size()) return;
      order.erase(order.end() - 1 - static_cast<std::ptrdiff_t>(kept));
      Outcome outcome = play_(Chooser(std::move(order)), 0);
      if (outcome.failure.empty()) {
        ++kept;
      } else {
        failed_ = std::move(outcome);
        kept = 0;
      }
    }
  }

  const Play play_;
  const std::size_t budget_;
  std::size_t spent_ = 0;
  std::size_t tried_ = 0;
  std::optional<Outcome> failed_;
};

}  // namespace explore::engine
