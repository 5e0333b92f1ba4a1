// `++counter` looks like one step, but the processor reads the counter and then writes it. If two
// threads both read before either writes, one addition is lost. Here the two halves are written
// out, so that you can come between them. Try --schedule ABAB, another order, and --all.

#include <mutex>

#include <workerpool/pool.hpp>

#include "race.hpp"

using pitfall::Outcome;
using pitfall::Stepper;

struct ToyCounter {
  void add_one() {
    // MISTAKE: no lock. Put `const std::lock_guard lock(mutex);` here, as in add_one_fixed.
    const int seen = counter;
    stepper.say("reads ", seen);
    stepper.pause();
    counter = seen + 1;
    stepper.say("writes ", counter);
  }

  void add_one_fixed() {
    const std::lock_guard lock(mutex);
    const int seen = counter;
    stepper.say("holds the lock, reads ", seen);
    stepper.pause();
    counter = seen + 1;
    stepper.say("writes ", counter, ", and releases the lock");
  }

  Stepper& stepper;
  pitfall::SteppedMutex mutex{stepper};
  int counter = 0;
};

template <void (ToyCounter::*AddOne)()>
Outcome race(Stepper& stepper) {
  ToyCounter toy{stepper};
  stepper.watch("counter", toy.counter);
  const auto add = [&] { (toy.*AddOne)(); };
  stepper.run({"first thread", add}, {"second thread", add});
  return {toy.counter != 2, pitfall::text("after 2 additions the counter is ", toy.counter)};
}

void real_pool() {
  pitfall::heading("The real pool, whose 2 workers run freely and add under a std::mutex");
  constexpr int additions = 1000;
  std::mutex mutex;
  int counter = 0;
  workerpool::Pool pool(2, additions);
  for (int n = 0; n < additions; ++n) {
    pool.submit([&] {
      const std::lock_guard lock(mutex);
      ++counter;
    });
  }
  pool.close();
  pitfall::say("observed", "after ", additions, " additions the counter is ", counter);
}

int main(int argc, char** argv) {
  return pitfall::run_race({.title = "two threads add to one counter without a lock",
                            .fault = "One addition was written over the other.",
                            .failing_order = "ABAB",
                            .with_mistake = race<&ToyCounter::add_one>,
                            .with_fix = race<&ToyCounter::add_one_fixed>,
                            .show_real_pool = real_pool},
                           argc, argv);
}
