#include <explorer.hpp>

#include <workerpool/detail/event.hpp>
#include <workerpool/detail/job.hpp>

#include <chrono>

using explore::check;
using workerpool::no_deadline;
using workerpool::no_wait;
using workerpool::detail::Event;
using workerpool::detail::PoolId;
using namespace std::chrono_literals;

namespace {

const int some_pool = 0;

struct CountingJob : workerpool::detail::Job {
  CountingJob() : Job(PoolId(&some_pool)) {}

  bool call() override {
    explore::say("calls the callable");
    check(++calls == 1, "a job runs only once");
    explore::pause();
    return true;
  }

  void destroy_callable() override {
    explore::pause();
    explore::say("destroys the callable");
    ++destructions;
  }

  int calls = 0;
  int destructions = 0;
};

void become_a_worker() {
  PoolId(&some_pool).adopt_this_thread();
}

}  // namespace

SCENARIO("Setting an event wakes every waiter") {
  Event event;
  const auto wait = [&] { check(event.wait_until(no_deadline), "wait_until returns true"); };
  explore::Thread first("waiter 1", wait);
  explore::Thread second("waiter 2", wait);
  event.set();
  check(!first.blocks() && !second.blocks(), "no thread sleeps once the event is set");
  check(event.wait_until(no_wait), "the event stays set");
}

SCENARIO("A waiter sleeps until the event is set, or its deadline comes") {
  Event event;
  const workerpool::Deadline deadline = workerpool::deadline_after(1h);
  explore::Thread patient("patient", [&] { event.wait_until(no_deadline); });
  explore::Thread hurried("hurried", [&] {
    check(!event.wait_until(deadline), "wait_until returns false if the deadline comes first");
  });
  check(patient.blocks() && hurried.blocks(), "wait_until sleeps while the event is not set");
  explore::pass_time(1h);
  check(!hurried.blocks(), "wait_until returns at its deadline");
  event.set();
}

SCENARIO("A worker and a waiting task both try to run one job") {
  CountingJob job;
  explore::Thread worker("worker", [&] {
    become_a_worker();
    job.try_run();
  });
  explore::Thread task("waiting task", [&] {
    become_a_worker();
    job.run_if_own_task();
  });
  job.wait_until(no_deadline);
  check(job.calls == 1, "the job has run by the time that it is done");
  check(job.destructions == 1, "the callable is destroyed by the time that the job is done");
}

SCENARIO("A job is either run or cancelled") {
  CountingJob job;
  explore::Thread worker("worker", [&] {
    become_a_worker();
    job.try_run();
  });
  const bool cancelled = job.cancel();
  worker.join();
  check(job.calls == (cancelled ? 0 : 1), "the job runs if, and only if, cancel returned false");
  check(job.destructions == 1, "the callable is destroyed once");
}

SCENARIO("A thread outside the pool leaves the job to the pool") {
  CountingJob job;
  job.run_if_own_task();
  check(job.calls == 0 && !job.claimed(), "an outside thread neither runs the job nor claims it");
  explore::Thread task("waiting task", [&] {
    become_a_worker();
    job.run_if_own_task();
  });
  task.join();
  check(job.calls == 1, "a task of the pool runs the job that it waits for");
}

SCENARIO("Every call holds the mutex while it uses the flag") {
  Event event;
  const explore::Watch watch(event);
  event.set();
  check(watch.sees_a_lock_during([&] { event.wait_until(no_deadline); }),
        "wait_until locks the mutex before it reads the flag");
}
