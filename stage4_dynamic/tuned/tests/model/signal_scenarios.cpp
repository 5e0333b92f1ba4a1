// The two ways in which a worker tells other threads that a task has finished.
#include "scenario.hpp"

#include <chrono>

#include <workerpool/detail/counting/worker_counters.hpp>
#include <workerpool/detail/event.hpp>

namespace model {
namespace {

struct Answer {
  void give() {
    value.write(42);
    ready.set();
  }

  void await(workerpool::Deadline deadline) {
    if (ready.wait_until(deadline)) {
      CHECK(value.read() == 42);
    } else {
      CHECK(deadline != workerpool::no_deadline);
    }
  }

  Variable value;
  workerpool::detail::Event ready;
};

SCENARIO(event_set_against_wait) {
  Answer answer;
  const Thread waiter([&] { answer.await(workerpool::no_deadline); });
  answer.give();
}

SCENARIO(event_wakes_every_waiter) {
  Answer answer;
  const Thread first([&] { answer.await(workerpool::no_deadline); });
  const Thread second([&] { answer.await(workerpool::no_deadline); });
  const Thread hasty([&] { answer.await(workerpool::deadline_after(std::chrono::seconds(1))); });
  answer.give();
}

SCENARIO(counter_publishes_what_came_before) {
  Variable accepted;
  workerpool::detail::Counter finished;
  const Thread reader([&] {
    if (finished.read() == 1) CHECK(accepted.read() == 1);
  });
  accepted.write(1);
  finished.increment();
}

}  // namespace
}  // namespace model
