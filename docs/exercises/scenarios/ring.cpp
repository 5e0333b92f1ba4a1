#include <explorer.hpp>

#include <workerpool/detail/queue/ring.hpp>

#include <optional>

using explore::check;
using workerpool::Status;
using Ring = workerpool::detail::Ring<int>;

namespace {

constexpr int nothing = 0;

Status push(Ring& ring, int value) {
  return ring.try_push(value);
}

int pop(Ring& ring) {
  return ring.try_pop([] { return false; }).value_or(nothing);
}

}  // namespace

SCENARIO("Two pushes at once both find room") {
  Ring ring(2);
  explore::Thread other("pusher", [&] { check(push(ring, 1) == Status::ok, "there is room"); });
  check(push(ring, 2) == Status::ok, "there is room");
  other.join();
  check(pop(ring) + pop(ring) == 3, "both values are in the ring");
}

SCENARIO("A push that is overtaken by a push and a pop still finds room") {
  Ring ring(2);
  explore::Thread other("pusher", [&] { check(push(ring, 1) == Status::ok, "there is room"); });
  push(ring, 2);
  pop(ring);
}

SCENARIO("Two pushes want the last cell") {
  Ring ring(1);
  Status others = Status::closed;
  explore::Thread other("pusher", [&] { others = push(ring, 1); });
  const bool main_won = push(ring, 2) == Status::ok;
  other.join();
  check(others == (main_won ? Status::full : Status::ok), "one answer is ok and the other is full");
  check(pop(ring) == (main_won ? 2 : 1), "the ring holds the value that it accepted");
}

SCENARIO("Two pops at once get a value each") {
  Ring ring(2);
  push(ring, 1);
  push(ring, 2);
  int other_got = nothing;
  explore::Thread other("popper", [&] { other_got = pop(ring); });
  const int main_got = pop(ring);
  other.join();
  check(main_got + other_got == 3, "each value is popped once, and neither pop gives up");
}

SCENARIO("A cell is used again while it is being emptied") {
  Ring ring(1);
  push(ring, 1);
  explore::Thread popper("popper", [&] { check(pop(ring) == 1, "the first value comes first"); });
  const bool has_left = ring.popped() == 1;
  const bool accepted = push(ring, 2) == Status::ok;
  check(accepted || !has_left, "the ring is not full once a pop has claimed its value");
  popper.join();
  check(pop(ring) == (accepted ? 2 : nothing), "the ring holds what it accepted");
}

SCENARIO("A pop never sees a value that is half-way in") {
  Ring ring(2);
  explore::Thread pusher("pusher", [&] { push(ring, 7); });
  const std::optional<int> early = ring.try_pop([] { return false; });
  pusher.join();
  check((early ? *early : pop(ring)) == 7, "the value that was pushed is the one that is popped");
}

SCENARIO("No push gets in after the ring is closed") {
  Ring ring(2);
  Status answer = Status::full;
  explore::Thread pusher("pusher", [&] { answer = push(ring, 1); });
  ring.raise(Ring::closed);
  const bool was_in = ring.pushed() == 1;
  pusher.join();
  check(answer == (was_in ? Status::ok : Status::closed), "a push is before the close, or refused");
  check(ring.is(Ring::closed), "the ring stays closed");
}

SCENARIO("Only the flags in refused_by refuse a push") {
  Ring ring(1);
  ring.raise(Ring::closed);
  int value = 1;
  check(ring.try_push(value, Ring::reserved) == Status::ok, "a flag that is not named is ignored");
}

SCENARIO("give_up is asked after the value has been seen") {
  Ring ring(2);
  std::atomic<bool> stop = false;
  explore::Thread pusher("pusher", [&] {
    stop = true;
    push(ring, 1);
  });
  check(!ring.try_pop([&] { return stop.load(); }), "give_up knows what came before the push");
}

SCENARIO("give_up is asked again in each round") {
  Ring ring(2);
  push(ring, 1);
  std::atomic<bool> stop = false;
  explore::Thread other("other", [&] {
    pop(ring);
    stop = true;
    push(ring, 2);
  });
  check(ring.try_pop([&] { return stop.load(); }) != 2, "give_up is true before value 2 is pushed");
}
