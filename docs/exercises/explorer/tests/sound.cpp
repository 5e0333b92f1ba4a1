#include <explorer.hpp>

// Headers that come after the macros must still compile.
#include <deque>
#include <filesystem>
#include <fstream>
#include <map>
#include <memory_resource>
#include <random>
#include <regex>
#include <sstream>
#include <unordered_set>
#include <vector>

// Right programs, which use every stand-in. Each must pass, under ThreadSanitizer too.

using explore::check;
using namespace std;

namespace {

// Two threads add to a count, with a step between the read and the write.
void check_excludes(auto with_lock) {
  int count = 0;
  const auto add = [&] {
    with_lock([&] {
      const int seen = count;
      explore::pause();
      count = seen + 1;
    });
  };
  thread other(add);
  add();
  other.join();
  check(count == 2, "no update is lost");
}

}  // namespace

SCENARIO("Every kind of lock keeps the other thread out") {
  mutex plain;
  recursive_mutex recursive;
  timed_mutex timed;
  check_excludes([&](auto body) {
    const scoped_lock both(plain, recursive);
    const lock_guard<recursive_mutex> again(recursive);
    body();
  });
  check_excludes([&](auto body) {
    unique_lock lock(timed, 1s);
    const unique_lock<timed_mutex> moved = std::move(lock);
    check(moved.owns_lock() && moved.mutex() == &timed, "the lock is had in time");
    body();
  });
}

SCENARIO("A semaphore and a spin lock do too") {
  binary_semaphore permit(1);
  atomic_flag busy = ATOMIC_FLAG_INIT;
  check_excludes([&](auto body) {
    permit.acquire();
    body();
    permit.release();
  });
  check_excludes([&](auto body) {
    while (busy.test_and_set(memory_order_acquire)) continue;
    body();
    busy.clear(memory_order_release);
  });
}

SCENARIO("Readers share a shared mutex, and a writer waits for them") {
  shared_mutex guard;
  shared_lock reading(guard);
  explore::Thread reader("reader", [&] { const shared_lock lock(guard); });
  check(!reader.blocks(), "a second reader gets in");
  explore::Thread writer("writer", [&] { const unique_lock lock(guard); });
  check(writer.blocks(), "the writer waits");
  reading.unlock();
}

SCENARIO("A timeout is not polling, and takes just as long as it says") {
  mutex guard;
  condition_variable changed;
  const auto start = chrono::steady_clock::now();
  explore::Thread waiter("waiter", [&] {
    unique_lock lock(guard);
    check(!changed.wait_for(lock, 5s, [] { return false; }), "the wait times out");
  });
  check(waiter.blocks(), "it sleeps");
  explore::pass_time(4s);
  check(waiter.blocks(), "it still sleeps");
  waiter.join();
  check(chrono::steady_clock::now() - start == 5s, "five seconds have passed");
  this_thread::sleep_until(chrono::system_clock::now() + 1s);
  check(chrono::steady_clock::now() - start == 6s, "both clocks move together");
}

SCENARIO("A spin until some time comes to an end") {
  const auto until = chrono::steady_clock::now() + 1ms;
  while (chrono::steady_clock::now() < until) continue;
  check(chrono::steady_clock::now() < until + 1ms, "the clock moves in small steps");
}

SCENARIO("A jthread is stopped and joined") {
  mutex guard;
  condition_variable_any changed;
  vector<jthread> workers;
  workers.emplace_back([&](const stop_token& stop) {
    unique_lock lock(guard);
    changed.wait(lock, stop, [] { return false; });
  });
  check(explore::threads_alive() == 1, "it waits for the stop");
  workers.clear();
  check(explore::threads_alive() == 0 && explore::threads_started() == 1, "it has ended");
}

SCENARIO("Atomics wait, notify and count") {
  atomic_int count{0};
  int message = 0;
  const jthread other([&] {
    message = 7;
    count += 2;
    count.notify_one();
  });
  count.wait(0);
  check(message == 7, "what was written before the change is seen after it");
  check(count++ == 2, "a postfix operator returns the old value");
  check(--count == 2, "a prefix operator returns the new value");
  check((count |= 1) == 3, "so does an assignment");
}

SCENARIO("Futures carry values and errors") {
  promise<unique_ptr<int>> pointer;
  future<unique_ptr<int>> pointed = pointer.get_future();
  packaged_task task([](int half) { return 2 * half; });
  const shared_future<int> doubled = task.get_future();
  const jthread runner(std::move(task), 21);
  const future<void> setter = async(launch::async, [&] { pointer.set_value(make_unique<int>(1)); });
  check(*pointed.get() == 1 && doubled.get() == 42, "the values arrive");
  check(async(launch::deferred, [] { return 3; }).get() == 3, "a deferred call is made");
  future<void> broken = promise<void>().get_future();
  check(broken.wait_for(0s) == future_status::ready, "a broken promise makes its future ready");
}

SCENARIO("call_once calls once, and a latch waits for all") {
  once_flag once;
  latch arrived(2);
  int calls = 0;
  const auto arrive = [&] {
    call_once(once, [&] {
      explore::pause();
      ++calls;
    });
    check(calls == 1, "the call has been made, once");
    arrived.arrive_and_wait();
  };
  const jthread other(arrive);
  arrive();
}

SCENARIO("Each thread has its own id, and fresh thread_local variables") {
  thread_local int visits = 0;
  unordered_set<thread::id> ids{this_thread::get_id()};
  thread other([&] { check(++visits == 1 && !ids.contains(this_thread::get_id()), "it is new"); });
  check(++visits == 1, "the scenario's own thread is new too");
  other.join();
}

SCENARIO("After a settle the scenario may look at what other threads wrote") {
  explore::Gate gate;
  int written = 0;
  const explore::Thread writer("writer", [&] {
    written = 1;
    gate.pass();
    written = 2;
  });
  explore::settle();
  check(written == 1 && gate.arrivals() == 1, "the writer is at the gate");
  gate.open();
}
