// Waking the worker that has waited longest is fair, and is what a condition variable tends to do.
// But it spreads a trickle of tasks over all the workers, so none is ever idle for long enough to
// retire. The toy's clock is moved by hand, which makes every run the same.

#include <chrono>
#include <cstddef>
#include <list>
#include <string>
#include <thread>

#include <workerpool/pool.hpp>

#include "gate.hpp"
#include "narration.hpp"

using namespace std::chrono_literals;
using pitfall::say;
using std::chrono::milliseconds;
using workerpool::Task;

constexpr std::size_t peak = 4;
constexpr milliseconds between_tasks = 10ms;
constexpr milliseconds idle_timeout = 50ms;

// A thread that sleeps until a task is sent to it in particular.
struct Worker {
  explicit Worker(std::size_t number) : name(pitfall::text("worker ", number)) {}

  ~Worker() {
    inbox.close();
    thread.join();
  }

  const std::string name;
  milliseconds idle_since = 0ms;
  workerpool::Channel<Task> inbox{1};
  std::thread thread{[this] {
    for (Task& task : inbox) task();
  }};
};

struct ToyPool {
  // Returns when the task has finished: the trickle is so slow that one worker could serve it.
  void run_one_task(milliseconds now) {
    // MISTAKE: first in, first out. Wake the worker that was busy last: `--idle.end()`.
    const auto worker = idle.begin();
    support::Gate done;
    worker->inbox.send([&] {
      say(worker->name, "runs the task at ", now.count(), " ms, after ",
          (now - worker->idle_since).count(), " ms idle");
      done.open();
    });
    done.pass();
    worker->idle_since = now;
    idle.splice(idle.end(), idle, worker);
  }

  void retire_idle_workers(milliseconds now) {
    while (idle.size() > 1 && now - idle.front().idle_since >= idle_timeout) {
      say(idle.front().name, "retires at ", now.count(), " ms");
      idle.pop_front();
    }
  }

  std::list<Worker> idle;  // The one that has waited longest is at the front.
};

std::size_t toy_pool() {
  pitfall::heading("With the mistake: grown to 4, a task every 10 ms, an idle timeout of 50 ms");
  ToyPool pool;
  for (std::size_t n = 1; n <= peak; ++n) pool.idle.emplace_back(n);
  for (milliseconds now = between_tasks; now <= 2 * idle_timeout; now += between_tasks) {
    pool.run_one_task(now);
    pool.retire_idle_workers(now);
  }
  say("observed", pool.idle.size(), " of ", peak, " workers remain");
  return pool.idle.size();
}

void real_pool() {
  pitfall::heading("The real pool, on the real clock, which wakes the worker that was busy last");
  support::Gate burst;
  workerpool::Pool pool({.min_workers = 1, .max_workers = peak, .idle_timeout = idle_timeout});
  for (std::size_t n = 0; n < peak; ++n) pool.submit([&] { burst.pass(); });
  burst.wait_for_arrivals(peak);
  std::size_t workers = pool.metrics().workers;
  say("main", "grows the pool to ", workers, " with a burst, then submits a task every 10 ms");
  burst.open();

  support::eventually("the surplus workers to retire", [&] {
    pool.submit([] {});
    std::this_thread::sleep_for(between_tasks);
    workers = pool.metrics().workers;
    return workers == 1;
  });
  say("observed", workers, " of ", peak, " workers remain, while the trickle goes on");
}

int main() {
  pitfall::title("waking workers in turn keeps them all alive");
  const std::size_t workers = toy_pool();
  real_pool();
  pitfall::verdict(workers > 1,
                   pitfall::text(workers, " workers stay alive to do the work of one."),
                   "One worker took the trickle, and the others retired.");
}
