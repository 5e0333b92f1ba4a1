#include <explorer.hpp>

#include <optional>
#include <stdexcept>

#include "counted_reports.hpp"

SHOW_ONLY("group.hpp");

using explore::check;
using workerpool::Pool;
using Results = workerpool::ResultGroup<int>;

namespace {

constexpr int nothing = 0;
constexpr int skipped = -1;

int next_of(Results& group) {
  std::optional<workerpool::Result<int>> result = group.next();
  if (!result) return nothing;
  return result->ok() ? result->value() : skipped;
}

// A value whose move takes as long as the scenario likes, once `gate` points to a gate.
struct SlowToMove {
  explicit SlowToMove(explore::Gate*& at) : gate(at) {}
  SlowToMove(SlowToMove&& other) noexcept : gate(other.gate) {
    if (gate) gate->pass();
  }
  explore::Gate*& gate;
};

}  // namespace

SCENARIO("A reader sleeps until a result is there") {
  explore::Gate gate;
  Pool pool(1, 1);
  Results group(pool);
  group.run([&] {
    gate.pass();
    return 1;
  });
  explore::Thread reader("reader", [&] {
    check(next_of(group) == 1, "next returns the task's result");
    check(next_of(group) == nothing, "next returns nullopt once no task is unfinished");
  });
  check(reader.blocks(), "next sleeps while the task runs");
  gate.open();
  check(!reader.blocks(), "next wakes when the task ends");
}

SCENARIO("Two readers share one result") {
  Pool pool(1, 1);
  Results group(pool);
  group.run([] { return 1; });
  int other_got = nothing;
  explore::Thread reader("reader", [&] { other_got = next_of(group); });
  const int main_got = next_of(group);
  reader.join();
  check(main_got + other_got == 1, "one reader gets the result, and the other gets nullopt");
}

SCENARIO("Two readers share one skipped task") {
  explore::Gate gate;
  Pool pool(1, 1);
  pool.submit([&] { gate.pass(); });
  Results group(pool);
  group.run([] { return 1; });
  int first_got = nothing;
  int second_got = nothing;
  explore::Thread first("reader 1", [&] { first_got = next_of(group); });
  explore::Thread second("reader 2", [&] { second_got = next_of(group); });
  group.cancel();
  check(!first.blocks() && !second.blocks(), "no reader waits for a task that was skipped");
  check(first_got + second_got == skipped, "one gets TaskCancelled, and the other gets nullopt");
  gate.open();
}

SCENARIO("Results come before skipped tasks, and each skipped task counts once") {
  Pool pool(1, 1);
  Results group(pool);
  group.run([] { return 1; });
  pool.wait_idle();
  group.cancel();
  for (int i = 0; i < 2; ++i) group.run([] { return 2; });
  check(next_of(group) == 1, "next returns the result first");
  for (int i = 0; i < 2; ++i) check(next_of(group) == skipped, "each skipped task gives a failure");
  check(next_of(group) == nothing, "there is no fourth result");
}

SCENARIO("A cancel that races with the tasks leaves one result for each") {
  Pool pool(1, 2);
  Results group(pool);
  group.run([] { return 1; });
  group.run([] { return 2; });
  explore::Thread canceller("canceller", [&] { group.cancel(); });
  for (int i = 0; i < 2; ++i) check(next_of(group) != nothing, "two tasks give two results");
  check(next_of(group) == nothing, "there is no third result");
}

SCENARIO("The destructor skips the queued tasks, and waits for the running one") {
  explore::Gate gate;
  Pool pool(1, 2);
  explore::Thread owner("owner", [&] {
    Results group(pool);
    for (int i = 0; i < 2; ++i) {
      group.run([&] {
        gate.pass();
        return 1;
      });
    }
    gate.wait_for_arrivals(1);
  });
  check(owner.blocks(), "the destructor sleeps while a task runs");
  gate.open();
  owner.join();
  check(gate.arrivals() == 1, "the task that had not started never does");
}

SCENARIO("A value that is slow to move holds up no other thread") {
  explore::Gate gate;
  explore::Gate* moves_wait_at = nullptr;
  Pool pool(1, 1);
  workerpool::ResultGroup<SlowToMove> group(pool);
  for (int i = 0; i < 2; ++i) group.run([&] { return SlowToMove(moves_wait_at); });
  pool.wait_idle();
  moves_wait_at = &gate;
  explore::Thread first("reader 1", [&] { group.next(); });
  explore::Thread canceller("canceller", [&] { group.cancel(); });
  check(!canceller.blocks(), "next does not hold the mutex while it moves the value");
  explore::Thread second("reader 2", [&] { group.next(); });
  explore::settle();
  check(gate.arrivals() == 2, "another reader can take the second result in the meantime");
  gate.open();
}

SCENARIO("The destructor reports every failure that nobody took, even a late one") {
  explore::Gate gate;
  Pool pool(1, 3);
  reports = 0;
  explore::Thread owner("owner", [&] {
    Results group(pool);
    group.run([] { return 1; });
    group.run([]() -> int { throw std::runtime_error("early"); });
    group.run([&]() -> int {
      gate.pass();
      throw std::runtime_error("late");
    });
    gate.wait_for_arrivals(1);
  });
  gate.wait_for_arrivals(1);
  gate.open();
  owner.join();
  check(reports == 2, "each of the two failures is reported once");
}
