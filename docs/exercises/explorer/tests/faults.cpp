#include <explorer.hpp>

#include <cstdlib>
#include <memory>

#include "faults.hpp"

// Each of these must fail. CMakeLists.txt says how.

using explore::check;
using explore::Thread;

namespace {

void race(void (Faults::*call)()) {
  Faults faults;
  Thread other("other", [&] { (faults.*call)(); });
  (faults.*call)();
  other.join();
  check(faults.owners == 1, "there is one owner");
}

void expect_sleep(auto wait) {
  Faults faults;
  Thread waiter("waiter", [&] { (faults.*wait)(); });
  check(waiter.blocks(), "the waiter sleeps");
  faults.set();
}

}  // namespace

SCENARIO("check_then_act") {
  race(&Faults::claim_in_two_steps);
}

SCENARIO("operator_line") {
  race(&Faults::count_in_two_steps);
}

SCENARIO("spurious_wake_up") {
  expect_sleep(&Faults::wait_with_if);
}

SCENARIO("lost_wake_up") {
  Faults faults;
  const Thread waiter("waiter", [&] { faults.wait_for_ready(); });
  faults.set_without_lock();
}

SCENARIO("choice_of_waiter") {
  Faults faults;
  const Thread first("first", [&] { faults.wait_for_ready(); });
  explore::settle();
  const Thread second("second", [&] { faults.wait_for_ready(); });
  explore::settle();
  faults.set();
  check(!first.blocks(), "the first waiter is woken");
  faults.set();
}

SCENARIO("lock_order") {
  std::mutex a;
  std::mutex b;
  const Thread other("other", [&] { Faults::lock_both(a, b); });
  Faults::lock_both(b, a);
}

SCENARIO("locked_twice") {
  Faults().lock_twice();
}

SCENARIO("not_held") {
  Faults().unlock_unheld();
}

SCENARIO("wait_without_lock") {
  Faults().wait_unlocked();
}

SCENARIO("destroyed") {
  auto faults = std::make_unique<Faults>();
  const Thread setter("setter", [&target = *faults] { target.notify_late(); });
  faults->wait_for_ready();
  faults.reset();
}

SCENARIO("sleep_loop") {
  expect_sleep(&Faults::poll_with_sleeps);
}

SCENARIO("timeout_loop") {
  expect_sleep(&Faults::poll_with_timeouts);
}

SCENARIO("yield_loop") {
  expect_sleep(&Faults::poll_with_yields);
}

SCENARIO("busy_loop") {
  expect_sleep(&Faults::spin);
}

SCENARIO("idle_polling") {
  Faults faults;
  std::thread worker([&] { faults.poll_with_timeouts(); });
  explore::check_nobody_polls();
  faults.set();
  worker.join();
}

SCENARIO("overflow") {
  Faults().wait_too_long();
}

SCENARIO("escaped_exception") {
  Faults::throw_in_thread();
}

SCENARIO("not_joined") {
  Faults::forget_to_join();
}

SCENARIO("joins_itself") {
  Faults::join_self();
}

SCENARIO("aborted") {
  std::abort();
}

SCENARIO("double_free") {
  // Too large for glibc's quick path, so it aborts with its own lock held.
  void* volatile block = std::malloc(5000);
  std::free(block);
  std::free(block);
  std::abort();  // For an allocator that does not notice.
}

SCENARIO("unguarded_write") {
  Unguarded shared;
  const explore::Watch watch(shared);
  shared.add();
}

SCENARIO("data_race") {
  Unguarded shared;
  const Thread other("other", [&] { shared.add(); });
  shared.add();
}

SCENARIO("deep_order") {
  // It takes five switches at the right moments, which only the random orders reach.
  std::atomic<int> turn = 0;
  const auto take_turns = [&](int mine) {
    for (; mine < 6; mine += 2) {
      int expected = mine;
      turn.compare_exchange_strong(expected, mine + 1);
    }
  };
  Thread other("other", [&] { take_turns(1); });
  take_turns(0);
  other.join();
  check(turn < 6, "the threads do not alternate");
}
