// Two senders read the same tail, and each then stores the next number. Every access is atomic,
// yet both believe that the cell is theirs. Try --schedule AABBBA, another order, and --all.

#include <array>
#include <atomic>
#include <cstddef>
#include <thread>

#include <workerpool/pool.hpp>

#include "pool_helpers.hpp"
#include "race.hpp"

using pitfall::Outcome;
using pitfall::Stepper;

// It has room for both tasks and nobody pops, so its cells need no turns.
struct ToyRing {
  void push(char task) {
    prepare(task);
    stepper.pause();
    std::size_t n = tail;
    stepper.say("reads the tail: ", n);
    stepper.pause();
    // MISTAKE: the tail may have moved. Claim the cell with the loop that push_fixed has.
    tail = n + 1;
    cells.at(n) = task;
    stepper.say("sets it to ", n + 1, ", and puts ", task, " in cell ", n);
  }

  void push_fixed(char task) {
    prepare(task);
    stepper.pause();
    std::size_t n = tail;
    stepper.say("reads the tail: ", n);
    stepper.pause();
    while (!tail.compare_exchange_strong(n, n + 1)) {
      // It had moved. n is the new tail.
      stepper.say("finds that it has moved to ", n);
    }
    cells.at(n) = task;
    stepper.say("sets it to ", n + 1, ", and puts ", task, " in cell ", n);
  }

  void prepare(char task) { stepper.say("prepares ", task); }

  Stepper& stepper;
  std::atomic<std::size_t> tail = 0;
  std::array<char, 2> cells{'-', '-'};
};

template <void (ToyRing::*Push)(char)>
Outcome race(Stepper& stepper) {
  ToyRing ring{stepper};
  stepper.watch("tail", ring.tail);
  stepper.watch("cells[0]", ring.cells[0]);
  stepper.watch("cells[1]", ring.cells[1]);
  stepper.run({"sender of x", [&] { (ring.*Push)('x'); }},
              {"sender of y", [&] { (ring.*Push)('y'); }});
  if (ring.cells[1] == '-') return {true, pitfall::text("only ", ring.cells[0], " is in the ring")};
  return {false, pitfall::text("the cells hold ", ring.cells[0], " and ", ring.cells[1])};
}

void real_pool() {
  pitfall::heading("The real pool, where two senders run freely");
  constexpr int each = 1000;
  std::atomic<int> ran = 0;
  Pool pool(2, 64);
  const auto send = [&] {
    for (int i = 0; i < each; ++i) pool.submit([&] { ++ran; });
  };
  std::thread other(send);
  send();
  other.join();
  support::close(pool);
  pitfall::say("observed", ran.load(), " of ", 2 * each, " tasks ran");
}

int main(int argc, char** argv) {
  return pitfall::run_race({.title = "two senders claim the same cell",
                            .fault = "One accepted task was written over another.",
                            .failing_order = "AABBBA",
                            .with_mistake = race<&ToyRing::push>,
                            .with_fix = race<&ToyRing::push_fixed>,
                            .show_real_pool = real_pool},
                           argc, argv);
}
