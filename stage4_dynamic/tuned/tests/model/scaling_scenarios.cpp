// A task that is left without a worker shows as a deadlock, since each scenario waits for its
// tasks before it closes the pool.
#include "checked_pool.hpp"

#include <cstddef>

namespace model {
namespace {

// Growth

SCENARIO(pool_grows_until_tasks_can_meet) {
  const std::size_t party = 1 + one_or_two();
  CheckedPool pool({.min_workers = choose(2), .max_workers = party + 1});
  for (std::size_t i = 0; i < party; ++i) pool.submit(pool.meeting(party));
  if (choose(2) == 0) pool.queue.close();  // It must grow during a drain too.
  pool.await_meeting(party);
  CHECK(pool.queue.metrics().peak_workers == party);
}

SCENARIO(higher_limit_against_submit) {
  CheckedPool pool;
  pool.submit(pool.meeting(2));
  const Thread resizer([&] { pool.resize(1, 2); });
  pool.submit(pool.meeting(2));
  pool.await_meeting(2);
}

SCENARIO(backlog_gets_its_workers_in_one_step) {
  CheckedPool pool({.min_workers = 0, .max_workers = 1, .capacity = 2});
  std::size_t requests = 0;
  pool.on_request = [&] { ++requests; };
  pool.fill();
  pool.resize(0, 4);
  CHECK(requests == 3);
  pool.close_now();
}

// Retirement

SCENARIO(idle_workers_retire_down_to_the_minimum) {
  CheckedPool pool({.max_workers = 2, .idle_timeout = at_any_step});
  pool.submit(pool.meeting(2));
  pool.submit(pool.meeting(2));
  pool.retired.await(1);
  CHECK(pool.queue.metrics().workers == 1);
}

// At capacity 2, the backlog of a lone task is too small for a second worker to come to its rescue.
SCENARIO(last_worker_retires_against_submit) {
  CheckedPool pool({.min_workers = 0,
                    .max_workers = one_or_two(),
                    .grow_at_backlog = 2,
                    .idle_timeout = at_any_step});
  pool.submit_and_wait();
  pool.submit_and_wait();
}

SCENARIO(spare_worker_retires_against_submit) {
  CheckedPool pool({.max_workers = 2, .idle_timeout = at_any_step});
  pool.submit(pool.held());
  pool.submit_and_wait();
  pool.submit_and_wait();
}

SCENARIO(close_against_submit_and_retirement) {
  CheckedPool pool({.min_workers = 0, .max_workers = 2, .idle_timeout = at_any_step});
  const Thread sender([&] {
    pool.send();
    pool.send();
  });
  pool.queue.close();
}

// Surplus

SCENARIO(lower_limit_retires_an_idle_worker) {
  CheckedPool pool({.min_workers = 2});
  const Thread sender([&] { pool.submit_and_wait(); });
  pool.resize(1, 1);
  pool.retired.await(1);
  CHECK(pool.queue.metrics().workers == 1);
}

// Were the two tasks to run on different workers, their writes would race.
SCENARIO(lower_limit_holds_for_later_tasks) {
  Variable shared;
  CheckedPool pool({.min_workers = 2});
  pool.resize(1, 1);
  for (int i = 0; i < 2; ++i) pool.submit([&] { shared.write(1); });
  CHECK(pool.queue.wait_until_idle(no_deadline));
}

// The system refuses a thread, and the scenario plays the supervisor

// Withdraws the requests that were not met, and pauses. After that, threads can be had again.
void back_off(CheckedPool& pool, const std::size_t& unmet) {
  pool.queue.rescale([&](Scaling& scaling) {
    scaling.pause(unmet);
    pool.on_request = [&pool] { pool.start_worker(); };
  });
  pool.queue.rescale([](Scaling& scaling) { scaling.resume(); });
}

SCENARIO(refused_worker_is_asked_for_again) {
  std::size_t unmet = 0;
  CheckedPool pool({.min_workers = 0, .max_workers = one_or_two()});
  pool.on_request = [&] { ++unmet; };
  pool.submit();
  const Thread supervisor([&] { back_off(pool, unmet); });
  pool.submit_and_wait();
}

// The second task may come as the stand-in leaves, during the pause, or as the pause ends.
SCENARIO(stand_in_and_pause_against_submit) {
  std::size_t unmet = 0;
  CheckedPool pool({.min_workers = 0, .max_workers = 1});
  pool.on_request = [&] { ++unmet; };
  pool.submit();
  const Thread supervisor([&] {
    --unmet;
    Worker worker;
    worker.stand_in = true;
    pool.serve(worker);
    back_off(pool, unmet);
  });
  pool.submit_and_wait();
}

}  // namespace
}  // namespace model
