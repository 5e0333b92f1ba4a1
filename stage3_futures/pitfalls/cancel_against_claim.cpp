// Whoever wants a job, to run it or to cancel it, must claim it first. If a claim tests the flag
// and then sets it, both can pass the test, although the flag is atomic. The caller is told that
// the task will never run, and it runs. Try --schedule BABBA, another order, and --all.

#include <atomic>
#include <ios>

#include <workerpool/pool.hpp>

#include "race.hpp"

using pitfall::Outcome;
using pitfall::Stepper;

struct ToyJob {
  // MISTAKE: here and in try_run, the test and the set are two steps. Make them one, with
  // `if (claimed.exchange(true)) return;`.
  void try_cancel() {
    stepper.say("sees claimed == ", std::boolalpha, claimed.load());
    if (claimed) return;
    stepper.pause();
    claimed = true;
    cancelled = true;
    stepper.say("claims the job, and cancels it");
  }

  void try_run() {
    take_ticket();
    stepper.pause();
    stepper.say("sees claimed == ", std::boolalpha, claimed.load());
    if (claimed) return;
    stepper.pause();
    claimed = true;
    ran = true;
    stepper.say("claims the job, and runs it");
  }

  void try_cancel_fixed() {
    stepper.say(claimed ? "loses the claim" : "wins the claim");
    if (claimed.exchange(true)) return;
    stepper.pause();
    cancelled = true;
    stepper.say("cancels the job");
  }

  void try_run_fixed() {
    take_ticket();
    stepper.pause();
    stepper.say(claimed ? "loses the claim" : "wins the claim");
    if (claimed.exchange(true)) return;
    stepper.pause();
    ran = true;
    stepper.say("runs the job");
  }

  void take_ticket() { stepper.say("takes the job's ticket from the queue"); }

  Stepper& stepper;
  std::atomic<bool> claimed = false;
  bool cancelled = false;
  bool ran = false;
};

template <void (ToyJob::*TryCancel)(), void (ToyJob::*TryRun)()>
Outcome race(Stepper& stepper) {
  ToyJob job{stepper};
  stepper.watch("claimed", job.claimed);
  stepper.watch("cancelled", job.cancelled);
  stepper.watch("ran", job.ran);
  stepper.run({"caller", [&] { (job.*TryCancel)(); }}, {"worker", [&] { (job.*TryRun)(); }});
  if (job.cancelled && job.ran) return {true, "the job was cancelled, and yet it ran"};
  return {false, job.ran ? "the job ran" : "the job was cancelled"};
}

// The real pool cannot be stepped, so it runs the race freely. Either thread may win.
void real_pool() {
  pitfall::heading("The real pool, which claims with one exchange");
  constexpr int rounds = 100;
  pitfall::say("main", "cancels a task just as a worker goes to take it, ", rounds, " times");
  int cancelled = 0;
  std::atomic<int> ran = 0;
  workerpool::Pool pool(1, 1);
  for (int round = 0; round < rounds; ++round) {
    if (pool.async([&] { ++ran; }).cancel()) ++cancelled;
  }
  pool.close();
  pitfall::say("observed", cancelled + ran - rounds, " tasks were cancelled and yet ran");
}

int main(int argc, char** argv) {
  return pitfall::run_race({.title = "a claim tests the flag, and then sets it",
                            .fault = "A cancelled task ran.",
                            .failing_order = "BABBA",
                            .with_mistake = race<&ToyJob::try_cancel, &ToyJob::try_run>,
                            .with_fix = race<&ToyJob::try_cancel_fixed, &ToyJob::try_run_fixed>,
                            .show_real_pool = real_pool},
                           argc, argv);
}
