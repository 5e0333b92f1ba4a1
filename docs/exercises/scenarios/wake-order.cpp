#include <explorer.hpp>

#include <workerpool/detail/scaling/lifo_condition.hpp>

#include <chrono>
#include <condition_variable>
#include <mutex>

using explore::check;
using workerpool::deadline_after;
using workerpool::no_deadline;
using namespace std::chrono_literals;

namespace {

class Sleepers {
 public:
  // Returns true if a notify chose this thread.
  bool sleep(workerpool::Deadline deadline) {
    std::unique_lock lock(mutex_);
    return condition_.wait_until(lock, deadline) == std::cv_status::no_timeout;
  }

  void notify(int times) {
    const std::lock_guard lock(mutex_);
    for (int i = 0; i < times; ++i) condition_.notify_one();
  }

 private:
  std::mutex mutex_;
  workerpool::detail::LifoCondition condition_;
};

}  // namespace

SCENARIO("The last thread to sleep is the first to wake") {
  Sleepers sleepers;
  sleepers.notify(1);
  const auto sleep = [&] { check(sleepers.sleep(no_deadline), "a chosen thread gets no_timeout"); };
  explore::Thread first("first", sleep);
  check(first.blocks(), "a thread sleeps until a notify chooses it");
  explore::Thread second("second", sleep);
  check(second.blocks(), "a thread sleeps until a notify chooses it");
  sleepers.notify(1);
  check(!second.blocks() && first.blocks(), "notify_one wakes the second thread, and only that");
  sleepers.notify(1);
}

SCENARIO("Two notifies in a row choose two threads") {
  Sleepers sleepers;
  explore::Thread first("first", [&] { sleepers.sleep(no_deadline); });
  explore::Thread second("second", [&] { sleepers.sleep(no_deadline); });
  explore::settle();
  sleepers.notify(2);
  check(!first.blocks() && !second.blocks(), "no notify is spent on a thread that is chosen");
}

SCENARIO("A thread that times out leaves the others in their order") {
  Sleepers sleepers;
  explore::Thread first("first", [&] { sleepers.sleep(no_deadline); });
  explore::settle();
  explore::Thread hurried("hurried", [&] {
    check(!sleepers.sleep(deadline_after(1h)), "a thread that nobody chose gets timeout");
  });
  check(hurried.blocks(), "a thread sleeps until its deadline");
  explore::Thread third("third", [&] { sleepers.sleep(no_deadline); });
  explore::settle();
  explore::Thread last("last", [&] { sleepers.sleep(no_deadline); });
  explore::pass_time(2h);
  sleepers.notify(1);
  check(!last.blocks() && third.blocks(), "the first notify wakes the last thread");
  sleepers.notify(1);
  check(!third.blocks() && first.blocks(), "the second notify wakes the third thread");
  sleepers.notify(1);
  check(!first.blocks(), "the third notify is not spent on the thread that timed out");
}

SCENARIO("A notify that comes at the moment of a timeout is not lost") {
  Sleepers sleepers;
  explore::Thread patient("patient", [&] { sleepers.sleep(no_deadline); });
  explore::settle();
  bool chosen = false;
  explore::Thread hurried("hurried", [&] { chosen = sleepers.sleep(deadline_after(1s)); });
  explore::pass_time(1s);
  sleepers.notify(1);
  hurried.join();
  check(patient.blocks() == chosen, "exactly one thread gets no_timeout");
  sleepers.notify(1);
}
