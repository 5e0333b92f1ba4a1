// The ring alone, holding values whose every move Relacy watches.
#include "scenario.hpp"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <vector>

#include <workerpool/detail/queue/ring.hpp>

namespace model {
namespace {

// A numbered value. As with a Task, a move reads and writes the source.
class Parcel {
 public:
  Parcel() = default;
  explicit Parcel(int number) : number_(number) {}
  Parcel(Parcel&& other) noexcept : number_(other.take()) {}

  Parcel& operator=(Parcel&& other) noexcept {
    number_.write(other.take());
    return *this;
  }

  int number() const { return number_.read(); }

 private:
  int take() {
    const int taken = number();
    number_.write(0);
    return taken;
  }

  Variable number_;
};

// The shipped ring, and books of what went in and came out. A sender numbers its values upwards
// within a hundred of its own.
class CheckedRing : public workerpool::detail::Ring<Parcel> {
 public:
  explicit CheckedRing(std::size_t cells = one_or_two()) : Ring(cells) {}

  // Whatever the scenario, every accepted value comes out once, and no other does.
  ~CheckedRing() {
    while (pop()) {
    }
    CHECK(std::ranges::is_permutation(accepted_, received_));
  }

  int cells() const { return static_cast<int>(capacity()); }

  bool push(int number) {
    Parcel parcel(number);
    const bool accepted = try_push(parcel) == workerpool::Status::ok;
    if (accepted) accepted_.push_back(number);
    CHECK(parcel.number() == (accepted ? 0 : number));
    return accepted;
  }

  std::optional<int> pop() {
    const std::optional<Parcel> parcel = try_pop([] { return false; });
    if (!parcel) return std::nullopt;
    return received_.emplace_back(parcel->number());
  }

  void push_many(int first, int count) {
    for (int number = first; number < first + count; ++number) {
      while (!push(number)) yield();
    }
  }

  // Checks that each sender's values come in the order in which they were sent.
  void pop_many(int count) {
    for (int previous = 0; count > 0;) {
      if (const std::optional<int> number = pop()) {
        CHECK(previous / 100 != *number / 100 || previous < *number);
        previous = *number;
        --count;
      } else {
        yield();
      }
    }
  }

  void close_and_empty() {
    raise(closed);
    std::vector<Parcel> parcels;
    parcels.reserve(capacity());
    take_all(parcels);
    for (const Parcel& parcel : parcels) received_.push_back(parcel.number());
  }

 private:
  std::vector<int> accepted_;
  std::vector<int> received_;
};

SCENARIO(values_arrive_in_order) {
  CheckedRing ring(1 + choose(3));  // 3 takes the path for other than powers of two.
  const Thread sender([&] { ring.push_many(1, ring.cells() + 2); });
  ring.pop_many(ring.cells() + 2);
}

SCENARIO(two_senders_and_two_receivers) {
  CheckedRing ring;
  const Thread first_sender([&] { ring.push_many(100, 2); });
  const Thread second_sender([&] { ring.push_many(200, 2); });
  const Thread receiver([&] { ring.pop_many(2); });
  ring.pop_many(2);
}

SCENARIO(capacity_is_exact) {
  CheckedRing ring;
  int accepted = 0;
  const auto push_until_full = [&](int number) {
    for (; ring.push(number); ++number) ++accepted;
  };
  {
    const Thread rival([&] { push_until_full(100); });
    push_until_full(200);
  }
  CHECK(accepted == ring.cells());
  const Thread other([&] {
    ring.pop_many(1);
    push_until_full(300);
    CHECK(accepted == ring.cells() + 1);
  });
  CHECK(ring.size() <= ring.capacity());
}

SCENARIO(cell_that_is_being_emptied_counts_as_room) {
  CheckedRing ring;
  ring.push_many(1, ring.cells());
  const Thread receiver([&] { ring.pop_many(1); });
  if (ring.size() < ring.capacity()) CHECK(ring.push(100));
}

SCENARIO(pop_gives_up_before_a_later_value) {
  CheckedRing ring;
  workerpool::std::atomic<bool> resized = false;
  const Thread receiver([&] { CHECK(!ring.try_pop([&] { return resized.load(); })); });
  resized = true;
  ring.push_many(1, 1);
}

SCENARIO(take_all_waits_for_a_claimed_cell) {
  CheckedRing ring;
  const Thread sender([&] { ring.push(1); });
  ring.close_and_empty();
}

}  // namespace
}  // namespace model
