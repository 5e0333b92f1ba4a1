#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "../primitives.hpp"
#include "actor.hpp"
#include "order.hpp"
#include "outcome.hpp"
#include "sanitizer.hpp"
#include "turns.hpp"
#include "watch.hpp"

namespace explore::engine {

// One run of a scenario, in one order. Its real threads take turns, and whenever one comes to a
// step it decides who goes next. Everything here belongs to the thread that has the turn, but for
// over_, which mutex_ guards.
class Run {
 public:
  explicit Run(Chooser chooser) : chooser_(std::move(chooser)) {}

  std::deque<Actor> actors;
  std::map<const void*, std::vector<std::pair<int, Hold>>> holders;  // Of each mutex.
  std::set<const void*> destroyed;
  WatchedBytes watched;
  bool tries_locks = false;  // Only a try_lock can tell that a thread was paused before its unlock.
  Time time = std::chrono::hours(1);
  Outcome outcome;
  int sleep_to_probe = 0;  // Which doubtful sleep this run is to look into, counting from 1.
  bool probing = false;

  Actor& actor(int number) { return actors[static_cast<std::size_t>(number)]; }
  Actor& me() { return actor(turns_.current()); }

  void note(std::string what, Row::Kind kind = Row::Kind::routine) {
    outcome.rows.push_back({me().number, Caller::innermost(), std::move(what), kind});
  }

  // `life` is to call `enter`, then the body, and then `leave`.
  Actor& add(std::unique_ptr<Body> body, std::string name, void (*life)(Run*, Actor*)) {
    Actor& added = actors.emplace_back();
    added.number = added.rank = static_cast<int>(actors.size()) - 1;
    added.name = std::move(name);
    added.body = std::move(body);
    Unobserved::release(&added);
    added.thread = std::thread(life, this, &added);
    outcome.cost += cost_of_a_thread;
    return added;
  }

  void enter(Actor& self) {
    await_turn(self);
    Unobserved::acquire(&self);
  }

  void leave() {
    Actor& self = me();
    check_watched();
    self.ended = true;
    Unobserved::release(&self);
    if (std::all_of(actors.begin(), actors.end(), std::mem_fn(&Actor::ended))) {
      leaving_ = &self;
      return announce_end();
    }
    const Actor& next = choose_next();
    leaving_ = &self;
    turns_.give(next.number);
  }

  // Returns when this thread can move, and has been chosen to.
  void take_step() {
    Actor& self = me();
    self.site = Caller::innermost();
    Unobserved::release(&self);
    check_watched();
    count_step();
    const Actor& next = choose_next();
    if (&next == &self) return;
    ++outcome.cost;
    turns_.give(next.number);
    await_turn(self);
  }

  // Lets another thread go first, if any can.
  void yield() {
    send_to_back(me());
    yields_ = true;
    take_step();
  }

  // Returns once no other thread can move.
  void settle() {
    me().settling = true;
    take_step();
    me().settling = false;
    see_all();
  }

  // Tells the sanitizer that this thread may look at whatever the others have done so far.
  void see_all() const {
    for (const Actor& each : actors) Unobserved::acquire(&each);
  }

  // Any change since the last call was made by this thread, with the mutexes that it holds now.
  void check_watched() {
    if (!watched.have_changed()) return;
    for (const auto& [lockable, threads] : holders) {
      if (watched.contain(lockable) && !threads.empty() && threads[0].first == me().number) return;
    }
    blame("has changed shared data without holding the mutex that guards it. That is a data race");
  }

  void count_step() {
    ++me().steps;
    if (++steps_ > most_steps) stop(describe_endless_run());
  }

  int choose(const std::vector<int>& options, bool interrupts = false) {
    if (options.size() == 1 || probing) return options.front();
    return chooser_.choose(me().number, me().choices++, options, interrupts);
  }

  // Ends the run early. To unwind its threads would run more of the code that has just gone wrong,
  // so they sleep for good, and the run must never be destroyed.
  [[noreturn]] void stop(std::string failure) {
    if (!probing) outcome.failure = std::move(failure);
    Unobserved::release(&me());
    announce_end();
    while (true) turns_.await(nobody - 1);
  }

  // Fails the run for something that this thread does.
  [[noreturn]] void blame(const std::string& deed) {
    note("GOES WRONG HERE", Row::Kind::spoken);
    stop(me().name + " " + deed + ".");
  }

  // For the thread that made the run. Returns true if every thread has ended.
  bool play() {
    turns_.give(0);
    if (!wait_for_end()) {
      note("goes on from here, and never comes back", Row::Kind::spoken);
      outcome.fatal = true;
      outcome.failure = me().name +
                        " has run for ten seconds without using a mutex or an atomic.\n"
                        "It is in an endless loop, or in a wait that the checker does not know.";
    }
    const bool all_ended = leaving_ != nullptr;
    join_leaver();
    see_all();
    for (const Actor& each : actors) outcome.names.push_back(each.name);
    outcome.order = chooser_.taken();
    outcome.untried = chooser_.untried();
    outcome.cost += static_cast<std::size_t>(steps_ / steps_per_hand_over);
    return all_ended;
  }

 private:
  static constexpr int nobody = -1;
  static constexpr int spuriously = 1'000'000;  // Added to a thread's number, to make an option.
  static constexpr int most_spurious_wake_ups = 2;
  static constexpr int most_steps = 20'000;
  static constexpr int most_passed_over = 200;  // So that a spin loop cannot starve a thread.
  static constexpr int steps_per_hand_over = 4;
  static constexpr std::size_t cost_of_a_thread = 6;

  void await_turn(const Actor& self) {
    turns_.await(self.number);
    join_leaver();
  }

  // A thread destroys its thread_local objects after its last turn. Nobody runs meanwhile.
  void join_leaver() {
    if (leaving_) std::exchange(leaving_, nullptr)->thread.join();
  }

  void send_to_back(Actor& which) { which.rank = ++last_rank_; }

  bool can_move(const Actor& which) const {
    if (which.ended || which.settling) return false;
    return !which.ready || which.deadline <= time || (*which.ready)();
  }

  // Those who can move, with the plain choice first. Moves the clock on if there is no other way.
  std::vector<int> movers() {
    std::vector<int> found;
    Time earliest = never;
    for (const Actor& each : actors) {
      if (can_move(each)) found.push_back(each.number);
      if (!each.ended) earliest = (std::min)(earliest, each.deadline);
    }
    const auto place = [&](int n) { return n == me().number && !yields_ ? -1 : actor(n).rank; };
    std::sort(found.begin(), found.end(), [&](int a, int b) { return place(a) < place(b); });
    if (!found.empty()) return found;
    for (const Actor& each : actors) {
      if (each.settling) return {each.number};
    }
    if (earliest == never) stop(describe_deadlock());
    time = earliest;
    return movers();
  }

  Actor& choose_next() {
    std::vector<int> options = movers();
    yields_ = false;
    Actor& plain = actor(options.front());
    for (const int number : options) {
      if (++actor(number).passed_over <= most_passed_over) continue;
      send_to_back(plain);
      return chosen(number);
    }
    const bool interrupts = &plain == &me() && !plain.settling;
    if (!interrupts && spurious_wake_ups_ < most_spurious_wake_ups) {
      for (const Actor& each : actors) {
        if (each.channel && !can_move(each)) options.push_back(each.number + spuriously);
      }
    }
    const int option = choose(options, interrupts);
    if (option >= spuriously) return wake_spuriously(option - spuriously);
    if (option != plain.number) {
      send_to_back(plain);
      const char* const what = interrupts ? "(is paused here)" : "(could run, but is slow)";
      outcome.rows.push_back({plain.number, {}, what, Row::Kind::detour});
    }
    return chosen(option);
  }

  Actor& chosen(int number) {
    actor(number).passed_over = 0;
    return actor(number);
  }

  Actor& wake_spuriously(int number) {
    ++spurious_wake_ups_;
    actor(number).channel = nullptr;
    outcome.rows.push_back({number, {}, "(a spurious wake-up: no notify)", Row::Kind::detour});
    return chosen(number);
  }

  std::string describe_deadlock() {
    for (const Actor& each : actors) {
      if (each.ended) continue;
      outcome.rows.push_back(
          {each.number, each.site, "STUCK: waits " + each.waits, Row::Kind::spoken});
    }
    return "Deadlock: every thread that is left is waiting, so none of them will ever be woken.";
  }

  std::string describe_endless_run() {
    const Actor& busiest = *std::max_element(actors.begin(), actors.end(),
                                             [](auto& a, auto& b) { return a.steps < b.steps; });
    return "The scenario never ends: " + busiest.name + " goes round a loop again and again.\n" +
           "If it is waiting for something then it polls, and should sleep until it is notified.";
  }

  void announce_end() {
    const std::lock_guard lock(mutex_);
    over_ = true;
    ended_.notify_one();
  }

  // The one use of real time. Returns false if the steps have stopped coming.
  bool wait_for_end() {
    std::unique_lock lock(mutex_);
    for (int quiet_tenths = 0; quiet_tenths < 100;) {
      const int before = steps_;
      if (ended_.wait_for(lock, std::chrono::milliseconds(100), [this] { return over_; })) break;
      quiet_tenths = steps_ == before ? quiet_tenths + 1 : 0;
    }
    return over_;
  }

  Chooser chooser_;
  pitfall::Turns<int> turns_{nobody};
  Actor* leaving_ = nullptr;
  std::atomic<int> steps_ = 0;
  int last_rank_ = 1'000'000;
  int spurious_wake_ups_ = 0;
  bool yields_ = false;

  std::mutex mutex_;
  std::condition_variable ended_;
  bool over_ = false;
};

}  // namespace explore::engine
