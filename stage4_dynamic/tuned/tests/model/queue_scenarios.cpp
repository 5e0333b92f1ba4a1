// A lost wake-up shows as a deadlock. So wherever one is in question, the scenario waits for its
// result before it closes the pool or sends a spare task: either would wake the sleeper by
// accident.
#include "checked_pool.hpp"

#include <chrono>
#include <cstddef>

namespace model {
namespace {

// Waking workers

SCENARIO(send_wakes_a_worker) {
  CheckedPool pool;
  pool.submit_and_wait();
}

SCENARIO(busy_worker_passes_the_duty_on) {
  CheckedPool pool({.min_workers = 2});
  pool.submit(pool.meeting(2));
  pool.submit(pool.meeting(2));
  pool.await_meeting(2);
}

// Offers

// No task finishes, so the pool must accept as many as it has places, and then no more.
SCENARIO(offers_take_every_place) {
  CheckedPool pool({.min_workers = choose(3), .max_workers = 2});
  pool.fill();
  CHECK(pool.send(no_wait) == Status::full);
}

SCENARIO(rival_offers_take_every_place) {
  CheckedPool pool({.min_workers = 2, .capacity = 2});
  const auto offer = [&] { CHECK(pool.send(no_wait, pool.held()) == Status::ok); };
  offer();
  offer();
  const Thread rival(offer);
  offer();
}

// Waking senders

SCENARIO(one_free_cell_wakes_a_sender) {
  CheckedPool pool;
  pool.fill();
  const Thread sender([&] { pool.submit(); });
  pool.release();
}

SCENARIO(senders_in_line_all_wake) {
  CheckedPool pool;
  pool.fill();
  const Thread first([&] { pool.submit(); });
  const Thread second([&] { pool.submit(); });
  pool.release(2);
}

SCENARIO(timed_out_sender_leaves_the_line) {
  CheckedPool pool;
  pool.fill();
  const Thread patient([&] { pool.submit(); });
  pool.release();
  if (pool.send(workerpool::deadline_after(std::chrono::seconds(1))) == Status::ok) pool.release();
}

// Closing

SCENARIO(close_against_send) {
  CheckedPool pool({.capacity = 1});
  const Thread sender([&] {
    CHECK(pool.send() != Status::full);
    CHECK(pool.send_past_capacity() != Status::full);
  });
  pool.queue.close();
  CHECK(pool.send() == Status::closed);
  pool.retired.await(1);
}

SCENARIO(close_releases_blocked_senders) {
  CheckedPool pool;
  pool.fill();
  const Thread first([&] { CHECK(pool.send() == Status::closed); });
  const Thread second([&] { CHECK(pool.send() == Status::closed); });
  pool.queue.close();
}

SCENARIO(take_all_against_send) {
  CheckedPool pool({.min_workers = 0, .max_workers = 1});
  pool.on_request = [] {};  // With no worker, a task that take_all misses fails the books.
  const Thread sender([&] { pool.send(); });
  const Thread task([&] {
    for (std::size_t i = 0; i < pool.places; ++i) pool.send_past_capacity();
  });
  pool.close_now();
}

SCENARIO(take_all_is_one_step) {
  CheckedPool pool;
  pool.fill();
  CHECK(pool.send_past_capacity() == Status::ok);
  pool.release(pool.places);
  pool.close_now();
}

// Past the capacity

SCENARIO(overflow_reaches_a_sleeping_worker) {
  CheckedPool pool({.min_workers = 2, .capacity = 1});
  pool.submit(pool.meeting(2));
  CHECK(pool.send_past_capacity(pool.meeting(2)) == Status::ok);
  pool.await_meeting(2);
}

SCENARIO(later_send_waits_behind_the_overflow) {
  CheckedPool pool;
  pool.fill();
  CHECK(pool.send_past_capacity() == Status::ok);
  pool.release(pool.places);
  pool.submit_and_wait();
}

// The worker frees cells and then blocks, so it is not the one to end the ring's reservation.
SCENARIO(sender_gets_past_a_stale_reservation) {
  CheckedPool pool({.capacity = 2});
  pool.fill();
  CHECK(pool.send_past_capacity() == Status::ok);
  const Thread sender([&] { pool.submit(); });
  pool.release(2);
}

}  // namespace
}  // namespace model
