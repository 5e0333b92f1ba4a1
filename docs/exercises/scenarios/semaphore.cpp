#include <explorer.hpp>

#include <comparison/semaphore.hpp>

using comparison::Semaphore;
using explore::check;

SCENARIO("A thread sleeps until a permit is released") {
  Semaphore permits(0);
  explore::Thread taker("taker", [&] { permits.acquire(); });
  check(taker.blocks(), "acquire sleeps while there is no permit");
  permits.release();
  check(!taker.blocks(), "release wakes it");
  check(!permits.try_acquire(), "it has taken the permit");
}

SCENARIO("Two releases let two threads through") {
  Semaphore permits(0);
  explore::Thread first("taker 1", [&] { permits.acquire(); });
  explore::Thread second("taker 2", [&] { permits.acquire(); });
  permits.release();
  permits.release();
  check(!first.blocks() && !second.blocks(), "no thread sleeps while there is a permit for it");
  check(!permits.try_acquire(), "both permits are taken");
}

SCENARIO("A release adds a permit, even if none was taken") {
  Semaphore permits(1);
  permits.release();
  check(permits.try_acquire() && permits.try_acquire(), "one permit and one release make two");
}

SCENARIO("A permit goes to only one of the threads that want it") {
  Semaphore permits(0);
  explore::Thread taker("taker", [&] { permits.acquire(); });
  permits.release();
  const bool main_has_it = permits.try_acquire();
  check(taker.blocks() == main_has_it, "exactly one thread gets the permit");
  permits.release();
}

SCENARIO("Two threads try for permits") {
  Semaphore permits(3);
  int other_got = 0;
  int main_got = 0;
  const auto try_twice = [&](int& got) {
    for (int i = 0; i < 2; ++i) got += permits.try_acquire() ? 1 : 0;
  };
  explore::Thread other("other", [&] { try_twice(other_got); });
  try_twice(main_got);
  check(!other.blocks(), "try_acquire never waits for a permit");
  check(main_got + other_got == 3, "four tries for three permits get exactly three");
}

SCENARIO("Every call holds the mutex while it uses the count") {
  Semaphore permits(1);
  const explore::Watch watch(permits);
  permits.acquire();
  check(watch.sees_a_lock_during([&] { check(!permits.try_acquire(), "no permit is left"); }),
        "try_acquire locks the mutex before it reads the count");
  permits.release();
  check(permits.try_acquire(), "try_acquire takes a permit that was released");
}
