#pragma once

#include <functional>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "narration.hpp"
#include "turns.hpp"

namespace pitfall {

// Runs two real threads, A and B, one step at a time, in the order that a schedule such as "ABBA"
// gives. A step lasts until the thread pauses, has to wait, or ends. Since the stepper knows what
// each thread waits for, it sees a deadlock the moment that neither can move, with no timeout.
//
// Everything here, the threads' own data too, belongs to whoever has the turn.
class Stepper {
 public:
  struct Role {
    std::string name;
    std::function<void()> body;
  };

  explicit Stepper(std::string schedule, bool narrated = true)
      : schedule_(std::move(schedule)), narrated_(narrated) {}

  // Follows the schedule, then goes on, A before B, while either can move. Returns false if that
  // leaves a thread stuck. Call it once.
  bool run(const Role& a, const Role& b) {
    if (narrated_) print("  " + padded("A: " + a.name, column_width) + "B: " + b.name);
    std::thread thread_a([&] { play('A', a); });
    std::thread thread_b([&] { play('B', b); });
    for (const char who : schedule_) move(who);
    while (can_move('A') || can_move('B')) {
      if (can_move('A') && can_move('B')) untried_.push_back(order_ + 'B');
      move(can_move('A') ? 'A' : 'B');
    }
    const bool finished = state('A').finished && state('B').finished;
    release_if_stuck('A');
    release_if_stuck('B');
    thread_a.join();
    thread_b.join();
    return finished;
  }

  // After run: the steps as they were taken, and the schedules that would have branched off them.
  const std::string& order() const { return order_; }
  const std::vector<std::string>& untried() const { return untried_; }

  // The rest is for the two threads.

  // Writes in the calling thread's column.
  template <class... Parts>
  void say(const Parts&... what) const {
    narrate(current(), text(what...));
  }

  // Ends this step: a place where the system could switch threads.
  void pause() {
    end_step([] { return true; });
  }

  // Stands in for any blocking call.
  void wait_until(const std::string& what, const std::function<bool()>& ready) {
    if (ready()) return;
    say("waits for ", what);
    state(current()).waits_for = what;
    end_step(ready);
  }

 private:
  static constexpr char scheduler = 'S';
  static constexpr std::size_t column_width = 48;

  struct Released {};  // Unwinds a stuck thread, so that it can be joined.

  struct State {
    std::function<bool()> ready = [] { return true; };
    std::string waits_for;
    bool finished = false;
  };

  char current() const { return turns_.current(); }
  State& state(char who) { return who == 'A' ? a_ : b_; }
  bool can_move(char who) { return !state(who).finished && state(who).ready(); }

  void narrate(char who, const std::string& what) const {
    if (narrated_) print("  " + padded("", who == 'A' ? 0 : column_width) + what);
  }

  void move(char who) {
    if (can_move(who)) {
      order_ += who;
      turns_.lend(who);
    } else {
      narrate(who, state(who).finished ? "(no step: has finished)" : "(no step: still waiting)");
    }
  }

  void release_if_stuck(char who) {
    if (state(who).finished) return;
    narrate(who, "STUCK waiting for " + state(who).waits_for);
    releasing_ = true;
    turns_.lend(who);
  }

  void play(char me, const Role& role) {
    turns_.await(me);
    try {
      role.body();
    } catch (const Released&) {  // NOLINT(bugprone-empty-catch): unwinding was the whole purpose.
    }
    state(me).finished = true;
    turns_.give(scheduler);
  }

  void end_step(std::function<bool()> ready) {
    state(current()).ready = std::move(ready);
    turns_.lend(scheduler);
    if (releasing_) throw Released();
  }

  const std::string schedule_;
  const bool narrated_;
  State a_;
  State b_;
  std::string order_;
  std::vector<std::string> untried_;
  bool releasing_ = false;
  Turns<char> turns_{scheduler};
};

// Stands in for std::mutex, whose waiters the stepper could not see.
class SteppedMutex {
 public:
  explicit SteppedMutex(Stepper& stepper) : stepper_(stepper) {}

  void lock() {
    stepper_.wait_until("the lock", [this] { return !held_; });
    held_ = true;
  }

  void unlock() { held_ = false; }

 private:
  Stepper& stepper_;
  bool held_ = false;
};

}  // namespace pitfall
