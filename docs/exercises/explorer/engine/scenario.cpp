#include "../scenario.hpp"

#include <algorithm>
#include <functional>

#include "play.hpp"
#include "run.hpp"
#include "sanitizer.hpp"

namespace explore {

using engine::Actor;
using engine::this_run;
using engine::Unobserved;

namespace {

using Watched = std::function<bool(const Actor&)>;

// The watched thread with the earliest deadline, if any has one.
const Actor* next_to_wake(const Watched& watched) {
  const Actor* next = nullptr;
  for (const Actor& each : this_run->actors) {
    if (watched(each) && each.deadline < (next ? next->deadline : engine::never)) next = &each;
  }
  return next;
}

// A sleep with a deadline may be an honest timeout, or one round of polling. Only time can tell,
// and the scenario expects time to stand still. So the search spends one extra run on each such
// sleep, which lets the time pass and then goes no further.
void check_for_polling(const Watched& watched) {
  constexpr int most_timeouts = 8;
  const Unobserved unobserved;
  engine::Run& run = *this_run;
  if (!next_to_wake(watched) || ++run.outcome.doubtful_sleeps != run.sleep_to_probe) return;
  run.probing = true;
  for (Actor& each : run.actors) each.timeouts = 0;
  while (const Actor* const sleeper = next_to_wake(watched)) {
    if (sleeper->timeouts >= most_timeouts) {
      run.outcome.failure = sleeper->name +
                            " polls: it wakes by the clock, again and again, to look for a change."
                            "\nIt should sleep until another thread notifies it.";
      break;
    }
    run.time = sleeper->deadline;
    run.settle();
  }
  run.stop("");
}

std::size_t count_threads(const Watched& counts) {
  const Unobserved unobserved;
  const auto& actors = this_run->actors;
  return static_cast<std::size_t>(std::count_if(actors.begin(), actors.end(), counts));
}

}  // namespace

void check(bool holds, const std::string& expected) {
  if (holds) return;
  say("THE CHECK FAILS");
  const Unobserved unobserved;
  this_run->stop("This should be true, and is not: " + expected);
}

void say(std::string text) {
  const Unobserved unobserved;
  this_run->outcome.rows.push_back(
      {this_run->me().number, {}, std::move(text), engine::Row::Kind::spoken});
}

void pause() {
  engine::step();
}

void settle() {
  const Unobserved unobserved;
  this_run->settle();
}

void pass_time(std::chrono::duration<double, std::nano> time) {
  {
    const Unobserved unobserved;
    Unobserved::release(&this_run->time);
  }
  engine::await("for time to pass", [] { return false; }, engine::deadline_after(time));
  const Unobserved unobserved;
  this_run->see_all();
}

void check_nobody_polls() {
  settle();
  const engine::Time soon = engine::deadline_after(std::chrono::seconds(10));
  check_for_polling([soon](const Actor& each) { return each.deadline <= soon; });
}

std::size_t threads_alive() {
  return count_threads([](const Actor& each) { return each.of_subject && !each.ended; });
}

std::size_t threads_started() {
  return count_threads([](const Actor& each) { return each.of_subject; });
}

std::size_t threads_not_joined() {
  return count_threads([](const Actor& each) { return each.of_subject && !each.joined; });
}

void Thread::join() {
  const Caller caller(engine::plumbing);
  if (!std::exchange(joined_, true)) engine::join(number_);
}

bool Thread::blocks() const {
  settle();
  const Watched is_running = [&](const Actor& each) {
    return each.number == number_ && !each.ended;
  };
  check_for_polling(is_running);
  return count_threads(is_running) > 0;
}

void Gate::pass() {
  ++arrivals_;
  engine::await("at the scenario's gate", [this] { return open_.load(); });
}

void Gate::open() {
  say("opens the gate");
  open_ = true;
  engine::step();
}

void Gate::wait_for_arrivals(std::size_t count) const {
  const Caller caller(engine::plumbing);
  engine::await("for a thread to reach the gate", [&] { return arrivals_ >= count; });
}

void Watch::watch(std::span<const std::byte> bytes) {
  const Unobserved unobserved;
  this_run->check_watched();
  this_run->watched = engine::WatchedBytes(bytes);
}

bool Watch::sees_a_lock_during(const std::function<void()>& call) const {
  {
    const Unobserved unobserved;
    this_run->watched.locks = 0;
  }
  call();
  const Unobserved unobserved;
  return this_run->watched.locks > 0 || this_run->watched.empty();
}

}  // namespace explore
