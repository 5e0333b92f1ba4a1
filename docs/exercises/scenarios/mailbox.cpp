#include <explorer.hpp>

#include <mailbox.hpp>

#include <memory>

using explore::check;
using foundations::Mailbox;

SCENARIO("The box holds one letter at a time") {
  Mailbox<std::unique_ptr<int>> box;
  check(box.put(std::make_unique<int>(1)), "put returns true when the box is empty");
  check(!box.put(std::make_unique<int>(2)), "put returns false when the box is full");
  const std::unique_ptr<int> letter = box.take();
  check(letter && *letter == 1, "take returns the first letter");
  check(box.put(std::make_unique<int>(3)), "take leaves the box empty");
}

SCENARIO("A reader sleeps until there is a letter") {
  Mailbox<int> box;
  explore::Thread reader("reader", [&] { check(box.take() == 7, "take returns the letter"); });
  check(reader.blocks(), "take sleeps while the box is empty");
  box.put(7);
  check(!reader.blocks(), "put wakes the reader");
}

SCENARIO("A letter that arrives as the reader goes to sleep is not missed") {
  Mailbox<int> box;
  explore::Thread reader("reader", [&] { check(box.take() == 7, "take returns the letter"); });
  box.put(7);
  check(!reader.blocks(), "no reader sleeps while there is a letter");
}

SCENARIO("Two readers get one letter each") {
  Mailbox<int> box;
  int first_got = 0;
  int second_got = 0;
  explore::Thread first("reader 1", [&] { first_got = box.take(); });
  explore::Thread second("reader 2", [&] { second_got = box.take(); });
  box.put(1);
  check(first.blocks() != second.blocks(), "one letter lets exactly one reader return");
  check(box.put(2), "the box is empty once its letter is taken");
  check(!first.blocks() && !second.blocks(), "the second letter wakes the other reader");
  check(first_got + second_got == 3, "each letter is taken once");
}

SCENARIO("Two writers find the box empty") {
  Mailbox<int> box;
  bool other_put = false;
  explore::Thread writer("writer", [&] { other_put = box.put(1); });
  const bool main_put = box.put(2);
  check(!writer.blocks(), "put does not wait for room");
  check(main_put != other_put, "put returns true for exactly one of them");
  check(box.take() == (main_put ? 2 : 1), "the box holds the letter that it accepted");
}

SCENARIO("A letter that is put in during a take is kept") {
  Mailbox<int> box;
  box.put(1);
  explore::Thread reader("reader", [&] { check(box.take() == 1, "the first letter comes first"); });
  const bool accepted = box.put(2);
  reader.join();
  check(box.put(3) != accepted, "the box is full if, and only if, it accepted the second letter");
}

SCENARIO("Every call holds the mutex while it uses the letter") {
  Mailbox<int> box;
  const explore::Watch watch(box);
  box.put(1);
  check(watch.sees_a_lock_during([&] { box.put(2); }), "put locks the mutex before it looks");
  box.take();
}
