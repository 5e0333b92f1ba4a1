// If submit checks `closed` and enqueues as two steps, a whole close fits between them. Each step
// is under the lock, so no sanitizer complains, and yet an accepted task never runs.
// Try --schedule AABBA, another order, and --all.

#include <atomic>
#include <ios>
#include <mutex>
#include <thread>

#include <workerpool/pool.hpp>

#include "gate.hpp"
#include "race.hpp"

using pitfall::Outcome;
using pitfall::Stepper;

struct ToyPool {
  void submit() {
    std::unique_lock lock(mutex);
    stepper.say("holds the lock, sees closed == ", std::boolalpha, closed);
    if (closed) return;  // Refused.
    stepper.pause();
    // MISTAKE: the answer goes stale once the lock is released. Delete the unlock and the lock.
    lock.unlock();
    stepper.say("releases the lock");
    stepper.pause();
    lock.lock();
    ++queued;  // Accepted.
    stepper.say("enqueues the task, and answers ok");
  }

  void submit_fixed() {
    const std::lock_guard lock(mutex);
    stepper.say("holds the lock, sees closed == ", std::boolalpha, closed);
    if (closed) return;  // Refused.
    stepper.pause();
    ++queued;  // Accepted.
    stepper.say("enqueues the task, and answers ok");
  }

  // The closer stands in for the workers too: they drain the queue, then leave for good.
  void close() {
    std::unique_lock lock(mutex);
    closed = true;
    stepper.say("sets closed = true");
    lock.unlock();
    stepper.pause();
    lock.lock();
    stepper.say(queued > 0 ? "runs the queued task" : "finds the queue empty", "; the drain ends");
    ran += queued;  // The last drain.
    queued = 0;
  }

  Stepper& stepper;
  pitfall::SteppedMutex mutex{stepper};
  bool closed = false;
  int queued = 0;
  int ran = 0;
};

template <void (ToyPool::*Submit)()>
Outcome race(Stepper& stepper) {
  ToyPool pool{stepper};
  stepper.watch("closed", pool.closed);
  stepper.watch("queued", pool.queued);
  stepper.watch("ran", pool.ran);
  stepper.run({"submitter", [&] { (pool.*Submit)(); }}, {"closer", [&] { pool.close(); }});
  if (pool.queued > 0) return {true, "the task was accepted and never ran"};
  return {false, pool.ran > 0 ? "the task was accepted and ran" : "the task was refused"};
}

// The real pool cannot be stepped, so it runs the race freely. Either thread may win.
void real_pool() {
  pitfall::heading("The real pool, which checks and enqueues under one lock");
  constexpr int rounds = 25;
  pitfall::say("main", "closes a pool just as another thread submits, ", rounds, " times");
  std::atomic<int> accepted = 0;
  std::atomic<int> ran = 0;
  for (int round = 0; round < rounds; ++round) {
    support::Gate start;
    workerpool::Pool pool(1, 1);
    std::thread submitter([&] {
      start.pass();
      if (pool.try_submit([&] { ++ran; }) == workerpool::Status::ok) ++accepted;
    });
    start.wait_for_arrivals(1);
    start.open();
    pool.close();
    submitter.join();
  }
  pitfall::say("observed", accepted - ran, " tasks were accepted and never ran");
}

int main(int argc, char** argv) {
  return pitfall::run_race({.title = "submit checks \"closed\", then enqueues after the drain",
                            .fault = "A task was accepted and never ran.",
                            .failing_order = "AABBA",
                            .with_mistake = race<&ToyPool::submit>,
                            .with_fix = race<&ToyPool::submit_fixed>,
                            .show_real_pool = real_pool},
                           argc, argv);
}
