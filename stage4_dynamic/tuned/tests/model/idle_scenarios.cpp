// wait_until_idle must not return early, and must be woken by whatever makes the pool idle.
#include "checked_pool.hpp"

#include <memory>

#include <workerpool/detail/job.hpp>
#include <workerpool/detail/ticket.hpp>

namespace model {
namespace {

// Running a job uses a thread_local variable, so each scenario claims this one before a worker can.
class UnwantedJob : public workerpool::detail::Job {
 public:
  using Job::Job;
  void destroy_callable() override {}

 private:
  bool call() override {
    check(false, "a claimed job never runs");
    return false;
  }
};

std::shared_ptr<UnwantedJob> send_job(CheckedPool& pool) {
  auto job = std::make_shared<UnwantedJob>(pool.queue.id());
  Task ticket = workerpool::detail::Ticket(job);
  CHECK(pool.queue.send_past_capacity(ticket) == Status::ok);
  return job;
}

SCENARIO(idle_against_a_worker_stopping) {
  Variable written;
  CheckedPool pool({.min_workers = one_or_two()});
  pool.submit([&] { pool.send_past_capacity([&] { written.write(1); }); });
  CHECK(pool.queue.wait_until_idle(no_deadline));
  CHECK(written.read() == 1);
}

// The worker may throw the ticket away before the cancel has been counted, or after.
SCENARIO(idle_against_a_cancel) {
  CheckedPool pool;
  pool.submit(pool.held());
  const auto job = send_job(pool);
  const Thread canceller([&] { CHECK(job->cancel()); });
  job->wait_until(no_deadline);
  pool.release();
  CHECK(pool.queue.wait_until_idle(no_deadline));
  CHECK(pool.queue.metrics().cancelled == 1);
}

// A start hook that waits for a job runs it, and counts it before its worker's counters are known.
SCENARIO(idle_against_a_start_hook) {
  CheckedPool pool;
  pool.submit(pool.held());
  pool.on_request = [] {};
  pool.resize(2, 2);
  CHECK(send_job(pool)->try_cancel());  // Claims it, as running it would.
  const Thread newcomer([&] {
    Worker worker;
    worker.counters.count(Outcome::completed);
    pool.serve(worker);
  });
  pool.release();
  CHECK(pool.queue.wait_until_idle(no_deadline));
  pool.queue.close();
}

SCENARIO(sweep_strands_no_sender_and_no_waiter) {
  CheckedPool pool({.capacity = 1});
  pool.fill();
  CHECK(send_job(pool)->cancel());
  const Thread sender([&] { pool.submit(); });
  pool.release(pool.places);
  CHECK(pool.send_past_capacity() == Status::ok);
  CHECK(pool.queue.wait_until_idle(no_deadline));
}

SCENARIO(metrics_count_no_task_before_accepting_it) {
  CheckedPool pool;
  const Thread sender([&] { pool.submit(); });
  const workerpool::Metrics metrics = pool.queue.metrics();
  CHECK(metrics.completed <= metrics.accepted);
}

}  // namespace
}  // namespace model
