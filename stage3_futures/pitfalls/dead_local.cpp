// Two tasks refer to a local variable. The first `get` throws, so the second is never reached, and
// the function ends while a task still holds the reference.

#include <atomic>
#include <exception>
#include <optional>
#include <stdexcept>
#include <string>

#include <workerpool/group.hpp>

#include "gate.hpp"
#include "narration.hpp"

using pitfall::say;

// These let the program see the mistake without touching freed memory. A real one has no such help.
std::atomic<bool> order_exists = false;
std::atomic<int> uses_of_a_dead_order = 0;
std::optional<support::Gate> packing_delay;

struct Order {
  Order() {
    order_exists = true;
    say("caller", "makes the order, and starts two tasks that refer to it");
  }

  ~Order() {
    order_exists = false;
    say("caller", "leaves the function, which destroys the order");
  }

  std::string item = "a teapot";
};

void charge(const Order& order) {
  say("charge", "throws, because the card for ", order.item, " is refused");
  throw std::runtime_error("card refused");
}

void pack(const Order& order) {
  packing_delay->pass();
  if (order_exists) {
    say("pack", "packs ", order.item);
  } else {
    say("pack", "is about to read the order, which has been DESTROYED");
    ++uses_of_a_dead_order;
  }
}

// MISTAKE: nothing waits for `packed` if `charged.get()` throws. Use a group, as below.
void sell_with_futures(workerpool::Pool& pool) {
  const Order order;
  auto charged = pool.async([&order] { charge(order); });
  auto packed = pool.async([&order] { pack(order); });
  charged.get();
  packed.get();
}

void sell_with_a_group(workerpool::Pool& pool) {
  const Order order;
  workerpool::Group group(pool);
  group.run([&order] { charge(order); });
  group.run([&order] { pack(order); });
  group.wait();
}

// Holds `pack` back until the caller has caught the exception, as a busy machine might.
bool uses_a_dead_order(void (*sell)(workerpool::Pool&)) {
  support::Gate& delay = packing_delay.emplace();
  uses_of_a_dead_order = 0;
  workerpool::Pool pool(1, 2);
  try {
    sell(pool);
  } catch (const std::exception& error) {
    say("caller", "catches \"", error.what(), '"');
  }
  delay.open();
  pool.close();
  say("observed", delay.arrivals() == 0 ? "pack was skipped" : "pack ran", ", and ",
      uses_of_a_dead_order.load(), " of 2 tasks used a dead order");
  return uses_of_a_dead_order > 0;
}

int main() {
  pitfall::title("a task outlives the local variable that it refers to");
  pitfall::heading("With the mistake: two futures, and the first get throws");
  const bool broken = uses_a_dead_order(sell_with_futures);
  pitfall::heading("With a group, which no task outlives");
  uses_a_dead_order(sell_with_a_group);
  pitfall::verdict(broken, "Use after free: a task held a reference to a destroyed variable.",
                   "Every task had ended before the order was destroyed.");
}
