#include "../primitives.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <string_view>
#include <vector>

#include "play.hpp"
#include "run.hpp"
#include "sanitizer.hpp"

namespace explore {

namespace {

thread_local const Caller* innermost_caller = nullptr;

// The standard library's files end in .h, or in nothing.
bool is_in_a_library(std::string_view file) {
  return !file.ends_with("pp") || file.find("stand_ins") != std::string_view::npos;
}

}  // namespace

Caller::Caller(Site from) : site_(from), outer_(std::exchange(innermost_caller, this)) {}

Caller::~Caller() {
  innermost_caller = outer_;
}

Site Caller::innermost() {
  for (const Caller* caller = innermost_caller; caller; caller = caller->outer_) {
    if (!is_in_a_library(caller->site_.file)) return caller->site_;
  }
  return {};
}

}  // namespace explore

namespace explore::engine {

namespace {

Run& required_run() {
  if (!this_run) fail("waits, or starts a thread");
  return *this_run;
}

// Takes a step that ends when `ready()` holds or the deadline has come.
void block(Run& run, std::string what, const std::function<bool()>& ready, Time deadline) {
  Actor& self = run.me();
  self.waits = std::move(what);
  const bool sleeps = deadline > run.time && !ready();
  if (sleeps) {
    run.note("waits " + self.waits);
    self.clock_reads = 0;
  }
  self.ready = &ready;
  self.deadline = deadline;
  run.take_step();
  self.ready = nullptr;
  self.deadline = never;
  if (!sleeps || ready()) return;
  ++self.timeouts;
  Unobserved::acquire(&run.time);
  run.note("its time is up");
}

void check_alive(Run& run, const void* object, const std::string& kind) {
  if (run.destroyed.contains(object)) run.blame("uses a " + kind + " that has been destroyed");
}

}  // namespace

// A thread that keeps reading the clock is spinning until some time, so then the clock must move.
Time now() {
  if (!this_run) return {};
  const Unobserved unobserved;
  this_run->count_step();
  if (++this_run->me().clock_reads > 8) this_run->time += std::chrono::microseconds(10);
  return this_run->time;
}

Time deadline_after(std::chrono::duration<double, std::nano> timeout) {
  if (!(timeout.count() > 0)) return at_once;
  const Time start = now();
  if (timeout >= never - start) {
    fail("waits with a timeout so long that the clock overflows, so a real wait may end at once");
  }
  return start + std::chrono::ceil<Time>(timeout);
}

void step() {
  if (!this_run) return;
  const Unobserved unobserved;
  this_run->take_step();
}

void yield() {
  if (!this_run) return;
  const Unobserved unobserved;
  this_run->note("yields");
  this_run->yield();
}

bool await(const char* what, const std::function<bool()>& ready, Time deadline) {
  if (!this_run && ready()) return true;
  {
    const Unobserved unobserved;
    block(required_run(), what, ready, deadline);
  }
  return ready();  // Once more, for the sanitizer to see.
}

void note(std::string what) {
  if (!this_run) return;
  const Unobserved unobserved;
  this_run->note(std::move(what));
  this_run->watched = {};
}

void fail(const std::string& why) {
  if (!this_run) {
    std::printf("FAILED: a thread that the checker does not control %s.\n", why.c_str());
    std::fflush(stdout);
    std::_Exit(1);
  }
  const Unobserved unobserved;
  this_run->blame(why);
}

Tracked::Tracked() {
  if (!this_run) return;
  const Unobserved unobserved;
  this_run->destroyed.erase(this);
}

Tracked::Tracked(const Tracked& other) : Tracked() {
  other.check_alive("std::stop_source");  // No other can be copied.
}

Tracked::~Tracked() {
  if (!this_run) return;
  const Unobserved unobserved;
  Run& run = *this_run;
  if (!run.holders[this].empty()) run.blame("destroys a mutex that is still locked");
  for (const Actor& each : run.actors) {
    if (each.channel != this) continue;
    run.blame("destroys a condition variable on which " + each.name + " still waits");
  }
  run.destroyed.insert(this);
}

void Tracked::check_alive(const char* kind) const {
  if (!this_run) return;
  const Unobserved unobserved;
  engine::check_alive(*this_run, this, kind);
}

bool lock(const Tracked& lockable, Hold hold, Time deadline) {
  if (!this_run) return true;
  const Unobserved unobserved;
  Run& run = *this_run;
  Actor& self = run.me();
  auto& holders = run.holders[&lockable];
  const std::function<bool()> is_free = [&] {
    if (holders.empty()) return true;
    if (hold == Hold::shared) return holders.front().second == Hold::shared;
    return hold == Hold::recursively && holders.front().first == self.number;
  };
  if (!is_free() && holders.front().first == self.number && deadline == never) {
    run.blame("locks a mutex that it holds already, and so waits for itself for ever");
  }
  if (deadline != never) run.tries_locks = true;
  const bool after_wait = std::exchange(self.in_wait, false);
  if (!after_wait || !is_free()) block(run, "for the mutex", is_free, deadline);
  check_alive(run, &lockable, "mutex");
  if (!is_free()) {
    run.note("finds the mutex locked");
    return false;
  }
  holders.emplace_back(self.number, hold);
  if (run.watched.contain(&lockable)) ++run.watched.locks;
  Unobserved::acquire(&lockable);
  run.note(after_wait ? "wakes, and has the mutex again" : "locks the mutex");
  return true;
}

void unlock(const Tracked& lockable, Hold hold) {
  if (!this_run) return;
  const Unobserved unobserved;
  Run& run = *this_run;
  if (run.tries_locks && !run.me().channel) run.take_step();
  check_alive(run, &lockable, "mutex");
  auto& holders = run.holders[&lockable];
  const auto mine = std::find(holders.begin(), holders.end(), std::pair(run.me().number, hold));
  if (mine == holders.end()) run.blame("unlocks a mutex that it does not hold");
  run.check_watched();
  holders.erase(mine);
  Unobserved::release(&lockable);
  if (run.me().channel) {
    run.me().in_wait = true;
  } else {
    run.note("unlocks the mutex");
    run.take_step();
  }
}

void begin_wait(const void* channel) {
  const Unobserved unobserved;
  required_run().me().channel = channel;
}

void finish_wait(Time deadline) {
  const Unobserved unobserved;
  Actor& self = this_run->me();
  const auto timeouts = self.timeouts;
  block(*this_run, "for a notify", [&] { return !self.channel; }, deadline);
  self.channel = nullptr;
  // The caller also hears of a timeout if it had no time to sleep, or was notified too late.
  if (self.timeouts == timeouts && this_run->time >= deadline) this_run->note("its time is up");
}

void notify(const void* channel, bool all) {
  if (!this_run) return;
  const Unobserved unobserved;
  Run& run = *this_run;
  std::vector<int> waiters;
  for (const Actor& each : run.actors) {
    if (each.channel == channel) waiters.push_back(each.number);
  }
  if (waiters.empty()) return run.note("notifies, but nobody waits");
  if (!all) waiters = {run.choose(waiters)};
  std::string names;
  for (const int number : waiters) {
    run.actor(number).channel = nullptr;
    names += (names.empty() ? "" : ", ") + run.actor(number).name;
  }
  run.note("notifies " + names);
}

int start(std::unique_ptr<Body> body, std::string name) {
  const Unobserved unobserved;
  Run& run = required_run();
  const bool of_subject = name.empty();
  if (of_subject) {
    const auto earlier =
        std::count_if(run.actors.begin(), run.actors.end(), std::mem_fn(&Actor::of_subject));
    if (earlier == 200) run.blame("starts thread after thread, with no end");
    name = "thread " + std::to_string(earlier + 1);
    run.note("starts " + name);
  }
  Actor& started = run.add(std::move(body), std::move(name), live);
  started.of_subject = of_subject;
  run.take_step();
  return started.number;
}

void join(int number) {
  const Unobserved unobserved;
  Run& run = required_run();
  Actor& other = run.actor(number);
  if (&other == &run.me()) run.blame("joins itself, and so would wait for its own end");
  block(run, "for " + other.name + " to end", [&] { return other.ended; }, never);
  if (std::exchange(other.joined, true)) {
    run.blame("joins " + other.name + ", which another thread has been joining at the same time");
  }
  Unobserved::acquire(&other);
}

int my_number() {
  const Unobserved unobserved;
  return this_run ? this_run->me().number : 0;
}

void at_thread_exit(std::unique_ptr<Body> last_words) {
  const Unobserved unobserved;
  required_run().me().last_words.push_back(std::move(last_words));
}

}  // namespace explore::engine
