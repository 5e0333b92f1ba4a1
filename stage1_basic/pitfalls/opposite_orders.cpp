// Two threads need the same two locks, and take them in opposite orders. If each gets its first,
// each waits for ever for the other's: a deadlock. Try --schedule AAABAB, another order, and --all.

#include <mutex>

#include <workerpool/pool.hpp>

#include "race.hpp"

using pitfall::Outcome;
using pitfall::Stepper;

struct ToyPool {
  void work() {
    take_task();
    stepper.pause();
    run_task();
    stepper.pause();
    const std::lock_guard first(queue_mutex);
    stepper.say("takes the queue_mutex");
    stepper.pause();
    const std::lock_guard second(log_mutex);
    write_log();
  }

  void report() {
    // MISTAKE: the opposite order to the worker's. Swap the two mutexes, as in report_fixed.
    const std::lock_guard first(log_mutex);
    stepper.say("takes the log_mutex");
    stepper.pause();
    const std::lock_guard second(queue_mutex);
    write_log();
  }

  void report_fixed() {
    const std::lock_guard first(queue_mutex);
    stepper.say("takes the queue_mutex");
    stepper.pause();
    const std::lock_guard second(log_mutex);
    write_log();
  }

  void take_task() { stepper.say("takes a task"); }
  void run_task() { stepper.say("runs it"); }

  void write_log() {
    ++log_lines;
    stepper.say("has both locks, writes, and releases them");
  }

  Stepper& stepper;
  pitfall::SteppedMutex queue_mutex{stepper, "queue_mutex"};
  pitfall::SteppedMutex log_mutex{stepper, "log_mutex"};
  int log_lines = 0;
};

template <void (ToyPool::*Report)()>
Outcome race(Stepper& stepper) {
  ToyPool pool{stepper};
  stepper.watch("log_lines", pool.log_lines);
  const bool finished =
      stepper.run({"worker", [&] { pool.work(); }}, {"reporter", [&] { (pool.*Report)(); }});
  return {!finished,
          finished ? "both threads finished" : "each holds the lock that the other needs"};
}

// Where no one order can be agreed, std::scoped_lock takes several mutexes without a deadlock.
void real_pool() {
  pitfall::heading("The real pool, whose tasks take both locks with one std::scoped_lock");
  constexpr int each = 100;
  std::mutex queue_mutex;
  std::mutex log_mutex;
  int log_lines = 0;
  const auto write_log = [&](std::mutex& one, std::mutex& other) {
    const std::scoped_lock both(one, other);
    ++log_lines;
  };
  workerpool::Pool pool(2, each);
  for (int n = 0; n < each; ++n) {
    pool.submit([&] { write_log(queue_mutex, log_mutex); });
    pool.submit([&] { write_log(log_mutex, queue_mutex); });
  }
  pool.close();
  pitfall::say("observed", log_lines, " of ", 2 * each, " tasks finished");
}

int main(int argc, char** argv) {
  return pitfall::run_race({.title = "two locks are taken in opposite orders",
                            .fault = "Deadlock: each thread waits for the other's lock.",
                            .failing_order = "AAABAB",
                            .with_mistake = race<&ToyPool::report>,
                            .with_fix = race<&ToyPool::report_fixed>,
                            .show_real_pool = real_pool},
                           argc, argv);
}
