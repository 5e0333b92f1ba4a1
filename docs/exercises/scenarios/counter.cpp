#include <explorer.hpp>

#include <counter.hpp>

using explore::check;
using foundations::Counter;

SCENARIO("One thread adds and takes") {
  Counter counter;
  check(counter.value() == 0, "the count starts at 0");
  counter.add(2);
  counter.add(3);
  check(counter.value() == 5, "adding 2 and then 3 makes 5");
  check(!counter.take_if_at_least(6), "taking 6 from 5 returns false");
  check(counter.value() == 5, "a take that returns false changes nothing");
  check(counter.take_if_at_least(2) && counter.value() == 3, "taking 2 from 5 leaves 3");
  check(counter.take_if_at_least(3) && counter.value() == 0, "taking 3 from 3 leaves 0");
  check(counter.take_if_at_least(0), "taking 0 from 0 returns true");
}

SCENARIO("Two threads want the last ticket") {
  Counter counter;
  counter.add(1);
  bool first_won = false;
  bool second_won = false;
  explore::Thread first("buyer 1", [&] { first_won = counter.take_if_at_least(1); });
  explore::Thread second("buyer 2", [&] { second_won = counter.take_if_at_least(1); });
  check(counter.value() >= 0, "no thread sees a count below 0");
  check(!first.blocks() && !second.blocks(),
        "take_if_at_least does not wait for the count to rise");
  check(first_won != second_won, "exactly one of the two gets the ticket");
  check(counter.value() == 0, "no ticket is left");
}

SCENARIO("Two threads each want two of three tickets") {
  Counter counter;
  counter.add(3);
  explore::Thread other("buyer", [&] { counter.take_if_at_least(2); });
  counter.take_if_at_least(2);
  other.join();
  check(counter.value() == 1, "only one of the two takes its tickets");
}

SCENARIO("No update is lost") {
  Counter counter;
  counter.add(5);
  explore::Thread first("adder 1", [&] { counter.add(10); });
  explore::Thread second("adder 2", [&] { counter.add(20); });
  check(counter.take_if_at_least(5), "a take succeeds if the count is high enough all along");
  first.join();
  second.join();
  check(counter.value() == 30, "the count is 5 + 10 + 20 - 5");
}

SCENARIO("A take that fails is never seen") {
  Counter counter;
  counter.add(1);
  explore::Thread buyer("buyer", [&] { counter.take_if_at_least(2); });
  check(counter.value() == 1, "the count stays at 1 while another thread fails to take 2");
}

SCENARIO("Every call holds the mutex while it uses the count") {
  Counter counter;
  const explore::Watch watch(counter);
  counter.add(2);
  counter.take_if_at_least(1);
  check(watch.sees_a_lock_during([&] { counter.take_if_at_least(5); }),
        "take_if_at_least locks the mutex before it reads the count");
  check(watch.sees_a_lock_during([&] { counter.value(); }),
        "value locks the mutex, because another thread may be changing the count");
}
