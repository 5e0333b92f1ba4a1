// Two senders read the same tail, and each then stores the next number. Every access is atomic,
// yet both believe that the cell is theirs. Try --schedule ABBA, another order, and --all.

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
  bool claim(std::size_t n) {
    // MISTAKE: the tail may have moved. Write `return tail.compare_exchange_strong(n, n + 1);`.
    tail = n + 1;
    return true;
  }

  bool claim_fixed(std::size_t n) { return tail.compare_exchange_strong(n, n + 1); }

  std::atomic<std::size_t> tail = 0;
  std::array<char, 2> cells{'-', '-'};
};

template <bool (ToyRing::*Claim)(std::size_t)>
Outcome race(Stepper& stepper) {
  ToyRing ring;
  const auto push = [&](char task) {
    while (true) {
      const std::size_t n = ring.tail;
      stepper.say("reads the tail: ", n);
      stepper.pause();
      if ((ring.*Claim)(n)) {
        ring.cells.at(n) = task;
        stepper.say("sets it to ", n + 1, ", and puts ", task, " in cell ", n);
        return;
      }
      stepper.say("finds that it has moved, and starts again");
    }
  };
  stepper.run({"sender of x", [&] { push('x'); }}, {"sender of y", [&] { push('y'); }});
  return {ring.cells[1] == '-',
          pitfall::text("the cells hold ", ring.cells[0], " and ", ring.cells[1])};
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
                            .with_mistake = race<&ToyRing::claim>,
                            .with_fix = race<&ToyRing::claim_fixed>,
                            .show_real_pool = real_pool},
                           argc, argv);
}
