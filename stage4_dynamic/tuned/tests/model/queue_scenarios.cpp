// A lost wake-up shows as a deadlock. So wherever one is in question, nobody closes the queue or
// sends a spare value: either would wake the sleeper by accident.
#include "scenario.hpp"

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <optional>
#include <vector>

#include <workerpool/fast/queue.hpp>

namespace model {
namespace {

using workerpool::Deadline;
using workerpool::no_deadline;
using workerpool::no_wait;
using workerpool::Status;
using Numbers = std::vector<int>;

Deadline soon() {
  return workerpool::deadline_after(std::chrono::seconds(1));
}

// The shipped queue, and books of what went in and came out. A sender numbers its values upwards
// within a hundred of its own.
class CheckedQueue : public workerpool::fast::Queue<Parcel> {
 public:
  explicit CheckedQueue(std::size_t cells = one_or_two()) : Queue(cells) {}

  // Whatever the scenario, every accepted value comes out once, and no other does.
  ~CheckedQueue() {
    CHECK(total_sent() == accepted_.size());
    empty_at_once();
    CHECK(std::ranges::is_permutation(accepted_, received_));
  }

  int cells() const { return static_cast<int>(capacity()); }

  Status send(int number, Deadline deadline = no_deadline) {
    return offer(number, [&](Parcel& parcel) { return send_until(parcel, deadline); });
  }

  Status send_extra(int number) {
    return offer(number, [&](Parcel& parcel) { return send_past_capacity(parcel); });
  }

  void send_many(int first, int count) {
    for (int i = 0; i < count; ++i) CHECK(send(first + i) == Status::ok);
  }

  void fill() { send_many(1, cells()); }

  std::optional<int> receive(Deadline deadline = no_deadline) {
    const std::optional<Parcel> parcel = receive_until(deadline, [] { return false; });
    if (!parcel) return std::nullopt;
    return received_.emplace_back(parcel->number());
  }

  // Checks that each sender's values come in the order in which they were sent.
  void receive_many(int count) {
    Numbers numbers;
    for (int i = 0; i < count; ++i) {
      const std::optional<int> number = receive();
      CHECK(number.has_value());
      for (const int earlier : numbers) CHECK(earlier / 100 != *number / 100 || earlier < *number);
      numbers.push_back(*number);
    }
  }

  void receive_until_closed() {
    while (receive()) {
    }
  }

  void empty_at_once() {
    for (const Parcel& parcel : take_all()) received_.push_back(parcel.number());
  }

  // Returns how many values it dropped.
  std::size_t drop_excess(int number) {
    const std::size_t count =
        drop_excess_if([&](const Parcel& parcel) { return parcel.number() == number; });
    received_.insert(received_.end(), count, number);
    return count;
  }

 private:
  template <class Send>
  Status offer(int number, Send send_parcel) {
    Parcel parcel(number);
    const Status status = send_parcel(parcel);
    if (status == Status::ok) {
      accepted_.push_back(number);
    } else {
      CHECK(parcel.number() == number);
    }
    return status;
  }

  Numbers accepted_;
  Numbers received_;
};

// Values

SCENARIO(values_arrive_in_order) {
  CheckedQueue queue(1 + choose(3));  // 3 takes the ring's path for other than powers of two.
  const Thread sender([&] { queue.send_many(1, queue.cells() + 2); });
  queue.receive_many(queue.cells() + 2);
}

SCENARIO(two_senders_and_two_receivers) {
  CheckedQueue queue;
  const Thread first_sender([&] { queue.send_many(100, 2); });
  const Thread second_sender([&] { queue.send_many(200, 2); });
  const Thread receiver([&] { queue.receive_many(2); });
  queue.receive_many(2);
}

SCENARIO(capacity_is_exact) {
  CheckedQueue queue;
  int accepted = 0;
  const auto send_until_full = [&](int number) {
    for (; queue.send(number, no_wait) == Status::ok; ++number) ++accepted;
  };
  {
    const Thread rival([&] { send_until_full(100); });
    send_until_full(200);
    CHECK(queue.size() == queue.capacity());
  }
  CHECK(accepted == queue.cells());
  {
    const Thread receiver([&] { CHECK(queue.receive(no_wait).has_value()); });
    const Thread rival([&] { send_until_full(300); });
    CHECK(queue.size() <= queue.capacity());
  }
  send_until_full(400);
  CHECK(accepted == queue.cells() + 1);
}

SCENARIO(cell_that_is_being_emptied_counts_as_room) {
  CheckedQueue queue;
  queue.fill();
  const Thread receiver([&] { queue.receive_many(1); });
  if (queue.size() < queue.capacity()) CHECK(queue.send(100, no_wait) == Status::ok);
}

// Waking receivers

SCENARIO(send_wakes_a_receiver) {
  CheckedQueue queue;
  const Thread receiver([&] { queue.receive_many(1); });
  queue.send_many(1, 1);
}

// Neither receiver comes back for more, as if its task blocked for good.
SCENARIO(busy_receiver_passes_the_duty_on) {
  CheckedQueue queue;
  const Thread first([&] { queue.receive_many(1); });
  const Thread second([&] { queue.receive_many(1); });
  queue.send_many(1, 2);
}

SCENARIO(timed_out_receiver_passes_the_duty_on) {
  CheckedQueue queue;
  const Thread patient([&] { queue.receive_many(1); });
  const Thread hasty([&] {
    if (queue.receive(soon())) queue.send_many(100, 1);
  });
  queue.send_many(1, 1);
}

SCENARIO(receiver_gives_up_before_a_later_value) {
  CheckedQueue queue;
  workerpool::std::atomic<bool> resized = false;
  const Thread receiver(
      [&] { CHECK(!queue.receive_until(no_deadline, [&] { return resized.load(); })); });
  resized = true;
  queue.wake_receivers();
  if (choose(2) == 0) queue.send_many(1, 1);
}

// Waking senders

SCENARIO(one_free_cell_wakes_a_sender) {
  CheckedQueue queue;
  queue.fill();
  const Thread sender([&] { queue.send_many(100, 1); });
  queue.receive_many(1);
}

SCENARIO(senders_in_line_all_wake) {
  CheckedQueue queue;
  queue.fill();
  const Thread first([&] { queue.send_many(100, 1); });
  const Thread second([&] { queue.send_many(200, 1); });
  queue.receive_many(2);
}

SCENARIO(timed_out_sender_leaves_the_line) {
  CheckedQueue queue;
  queue.fill();
  const Thread patient([&] { queue.send_many(100, 1); });
  const Thread hasty([&] {
    if (queue.send(200, soon()) == Status::ok) queue.receive_many(1);
  });
  queue.receive_many(1);
}

// Closing

SCENARIO(close_against_send) {
  CheckedQueue queue;
  {
    const Thread sender([&] {
      for (int number = 1; number <= queue.cells() + 1; ++number) {
        CHECK(queue.send(number) != Status::full);
      }
    });
    const Thread receiver([&] { queue.receive_until_closed(); });
    queue.close();
    CHECK(queue.send(100) == Status::closed);
  }
  CHECK(queue.size() == 0);
}

SCENARIO(close_releases_blocked_senders) {
  CheckedQueue queue;
  queue.fill();
  const Thread first([&] { CHECK(queue.send(100) == Status::closed); });
  const Thread second([&] { CHECK(queue.send(200) == Status::closed); });
  queue.close();
}

SCENARIO(take_all_against_send) {
  CheckedQueue queue;
  {
    const Thread sender([&] { queue.send(100); });
    const Thread task([&] {
      for (int number = 1; number <= queue.cells() + 1; ++number) queue.send_extra(number);
    });
    queue.close();
    queue.empty_at_once();
  }
  CHECK(queue.size() == 0);
}

// Past the capacity

SCENARIO(overflow_against_receive) {
  CheckedQueue queue;
  queue.fill();
  const Thread task([&] { CHECK(queue.send_extra(50) == Status::ok); });
  queue.receive_many(queue.cells() + 1);
}

SCENARIO(overflow_reaches_a_sleeping_receiver) {
  CheckedQueue queue;
  const Thread first([&] { queue.receive_many(1); });
  const Thread second([&] { queue.receive_many(queue.cells()); });
  queue.fill();
  CHECK(queue.send_extra(50) == Status::ok);
}

// A busy worker polls without counting as a searcher, so it has no duty to pass on.
SCENARIO(refill_by_a_busy_worker_wakes_a_receiver) {
  CheckedQueue queue;
  const Thread first([&] { queue.receive_many(1); });
  const Thread second([&] { queue.receive_many(queue.cells()); });
  queue.fill();
  CHECK(queue.send_extra(50) == Status::ok);
  CHECK(queue.send_extra(51) == Status::ok);
  if (!queue.receive(no_wait)) queue.receive_many(1);
}

SCENARIO(later_send_waits_behind_the_overflow) {
  CheckedQueue queue;
  queue.fill();
  CHECK(queue.send_extra(50) == Status::ok);
  const Thread task([&] { CHECK(queue.send_extra(100) == Status::ok); });
  const Thread sender([&] { queue.send_many(51, 1); });
  queue.receive_many(queue.cells() + 3);
}

SCENARIO(overflow_leaves_spare_room_to_others) {
  CheckedQueue queue(2);
  const Thread task([&] { CHECK(queue.send_extra(50) == Status::ok); });
  CHECK(queue.send(100, no_wait) == Status::ok);
}

SCENARIO(overflow_against_close) {
  CheckedQueue queue;
  queue.fill();
  {
    const Thread task([&] { queue.send_extra(50); });
    const Thread receiver([&] { queue.receive_until_closed(); });
    queue.close();
  }
  CHECK(queue.size() == 0);
}

SCENARIO(dropping_the_overflow_frees_a_sender) {
  CheckedQueue queue;
  queue.fill();
  CHECK(queue.send_extra(50) == Status::ok);
  const Thread sender([&] { queue.send_many(100, 1); });
  const Thread sweeper([&] {
    if (queue.drop_excess(50) == 0) queue.receive_many(1);
  });
  queue.receive_many(1);
}

}  // namespace
}  // namespace model
