// A future that is set only when its task returns has two ways of never being set: the task throws,
// or it is dropped from the queue. Every way out of the pool must make the future ready.

#include <deque>
#include <exception>
#include <functional>
#include <stdexcept>
#include <string>
#include <utility>

#include <workerpool/pool.hpp>

#include "gate.hpp"
#include "narration.hpp"
#include "stepper.hpp"

using pitfall::say;
using pitfall::Stepper;

struct ToyFuture {
  void set(std::string result) {
    outcome = std::move(result);
    ready = true;
  }

  std::string outcome;
  bool ready = false;
};

// Needs no mutex, because the stepper moves one thread at a time.
struct ToyPool {
  struct Job {
    std::function<int()> task;
    ToyFuture* future;
  };

  void run_next() {
    const Job job = queue.front();
    queue.pop_front();
    try {
      stepper.say("starts the task");
      job.future->set(pitfall::text(job.task()));
    } catch (const std::exception& error) {
      // MISTAKE: only the log hears of it. Add `job.future->set(error.what());`.
      stepper.say("catches and logs \"", error.what(), '"');
    }
  }

  void close_now() {
    stepper.say("calls close_now, which drops the task");
    // MISTAKE: nobody tells the futures. First call `job.future->set("cancelled")` for every job.
    queue.clear();
  }

  Stepper& stepper;
  std::deque<Job> queue{};
};

int parse() {
  throw std::runtime_error("bad input");
}

// A caller waits for its result while the thread `who` deals with the queued task.
bool toy_future_hangs(const std::string& who, void (ToyPool::*deal_with_task)()) {
  Stepper stepper("AB");
  ToyFuture future;
  ToyPool pool{stepper};
  const auto caller = [&] {
    stepper.say("submits a task, and calls get");
    pool.queue.push_back({parse, &future});
    stepper.wait_until("the future", [&] { return future.ready; });
    stepper.say("gets \"", future.outcome, '"');
  };
  const bool finished = stepper.run({"caller", caller}, {who, [&] { (pool.*deal_with_task)(); }});
  say("observed", "the queue is ", pool.queue.empty() ? "empty" : "not empty",
      ", and the future is ", future.ready ? "ready" : "not ready");
  return !finished;
}

void collect(const std::string& which, workerpool::Future<int> future) {
  const support::WaitingFor waiting("the future of " + which);
  try {
    const int value = future.get();
    say("caller", "gets ", value, " from ", which);
  } catch (const std::exception& error) {
    say("caller", "calls get for ", which, ", which throws \"", error.what(), '"');
  }
}

void real_pool() {
  pitfall::heading("The real pool, where every future becomes ready");
  support::Gate task_is_queued;
  workerpool::Pool pool(1, 2);
  collect("a throwing task", pool.async(parse));

  // The only worker makes the call, so it cannot have started the task that is queued behind.
  pool.submit([&] {
    task_is_queued.pass();
    say("closer", "calls close_now, which drops the queued task");
    pool.close_now();
  });
  workerpool::Future<int> dropped = pool.async(parse);
  task_is_queued.open();
  collect("the dropped task", std::move(dropped));
}

int main() {
  pitfall::title("a future hangs because its task threw, or was dropped");
  int hung = 0;
  pitfall::heading("With the first mistake: the task throws");
  if (toy_future_hangs("worker", &ToyPool::run_next)) ++hung;
  pitfall::heading("With the second mistake: the task is dropped");
  if (toy_future_hangs("closer", &ToyPool::close_now)) ++hung;
  real_pool();
  pitfall::verdict(hung > 0,
                   pitfall::text(hung, " of 2 callers wait for a future nobody will set."),
                   "Both futures became ready, each with its error.");
}
