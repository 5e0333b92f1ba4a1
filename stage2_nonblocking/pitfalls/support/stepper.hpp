#pragma once

#include <cstddef>
#include <functional>
#include <ios>
#include <source_location>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "narration.hpp"
#include "snapshot.hpp"
#include "turns.hpp"

namespace pitfall {

// Runs real threads, A, B and perhaps C, one step at a time, in the order that a schedule such as
// "ABBA" gives. A step lasts until the thread pauses, has to wait, or ends. Since the stepper knows
// what each thread waits for, it sees a deadlock the moment that none can move, with no timeout.
//
// Everything here, the threads' own data too, belongs to whoever has the turn.
class Stepper {
 public:
  struct Role {
    std::string name;
    std::function<void()> body;
    std::function<bool()> started = always;  // For a thread that another one starts.
  };

  explicit Stepper(std::string schedule, bool narrated = true)
      : schedule_(std::move(schedule)), narrated_(narrated) {}

  // Before run: puts a shared variable, or the holder of a lock, in every snapshot.
  template <class T>
  void watch(const std::string& name, const T& variable) {
    variables_.emplace_back(
        [name, &variable] { return Reading{name, text(std::boolalpha, variable)}; });
  }

  void watch_lock(const std::string& name, const std::string& holder) {
    locks_.emplace_back([name, &holder] { return Reading{name, holder}; });
  }

  // Follows the schedule, then goes on, A before B, while any thread can move. Returns false if
  // that leaves one stuck. Call it once.
  bool run(const Role& a, const Role& b) { return run_all({a, b}); }
  bool run(const Role& a, const Role& b, const Role& c) { return run_all({a, b, c}); }

  // After run: the steps as they were taken, the schedules that would have branched off them, and
  // a snapshot from the start and from after each step.
  const std::string& order() const { return order_; }
  const std::vector<std::string>& untried() const { return untried_; }
  const std::vector<Snapshot>& snapshots() const { return snapshots_; }

  // The rest is for the threads.

  char current() const { return turns_.current(); }

  // Writes in the calling thread's column.
  template <class... Parts>
  void say(const Parts&... what) {
    said_.push_back(text(what...));
    narrate(current(), said_.back());
  }

  void mark(std::source_location where) { state(current()).place.line = where.line(); }

  // Ends this step: a place where the system could switch threads.
  void pause(std::source_location where = std::source_location::current()) {
    mark(where);
    end_step(always);
  }

  // Stands in for any blocking call.
  void wait_until(const std::string& what, const std::function<bool()>& ready) {
    if (ready()) return;
    say("waits for ", what);
    state(current()).place.waits_for = what;
    end_step(ready);
  }

 private:
  static constexpr char scheduler = 'S';
  static constexpr std::size_t page_width = 96;

  struct Released {};  // Unwinds a stuck thread, so that it can be joined.

  struct State {
    std::function<bool()> ready;
    Place place;
  };

  static bool always() { return true; }
  static std::size_t column(char who) { return static_cast<std::size_t>(who - 'A'); }
  State& state(char who) { return states_.at(column(who)); }
  bool can_move(char who) { return !state(who).place.finished && state(who).ready(); }

  bool run_all(const std::vector<Role>& roles) {
    std::vector<std::thread> threads;
    std::string header;
    for (const Role& role : roles) {
      const char who = static_cast<char>('A' + letters_.size());
      letters_ += who;
      states_.push_back({role.started, {role.name, 0, role.started() ? "" : "its start"}});
      header = padded(header, column(who) * page_width / roles.size()) + who + ": " + role.name;
      threads.emplace_back([this, who, &role] { play(who, role); });
    }
    if (narrated_) print("  " + header);
    take_snapshot();
    for (const char who : schedule_) move(who);
    while (move_first_that_can()) {
    }
    for (const char who : letters_) release_if_stuck(who);
    for (std::thread& thread : threads) thread.join();
    return !releasing_;
  }

  void narrate(char who, const std::string& what) const {
    if (narrated_) print("  " + padded("", column(who) * page_width / letters_.size()) + what);
  }

  void take_snapshot() {
    Snapshot& snapshot = snapshots_.emplace_back();
    snapshot.said.swap(said_);
    for (const State& thread : states_) snapshot.places.push_back(thread.place);
    for (const auto& read : variables_) snapshot.variables.push_back(read());
    for (const auto& read : locks_) snapshot.locks.push_back(read());
  }

  void move(char who) {
    Place& place = state(who).place;
    if (!can_move(who)) {
      narrate(who, place.finished ? "(no step: has finished)" : "(no step: still waiting)");
      return;
    }
    order_ += who;
    place.waits_for.clear();
    turns_.lend(who);
    take_snapshot();
  }

  bool move_first_that_can() {
    std::string able;
    for (const char who : letters_) {
      if (can_move(who)) able += who;
    }
    if (able.empty()) return false;
    for (; able.size() > 1; able.pop_back()) untried_.push_back(order_ + able.back());
    move(able.front());
    return true;
  }

  void release_if_stuck(char who) {
    if (state(who).place.finished) return;
    narrate(who, "STUCK waiting for " + state(who).place.waits_for);
    releasing_ = true;
    turns_.lend(who);
  }

  void play(char me, const Role& role) {
    turns_.await(me);
    try {
      if (!releasing_) role.body();
    } catch (const Released&) {  // NOLINT(bugprone-empty-catch): unwinding was the whole purpose.
    }
    state(me).place.finished = true;
    turns_.give(scheduler);
  }

  void end_step(std::function<bool()> ready) {
    state(current()).ready = std::move(ready);
    turns_.lend(scheduler);
    if (releasing_) throw Released();
  }

  const std::string schedule_;
  const bool narrated_;
  std::string letters_;
  std::vector<State> states_;
  std::vector<std::function<Reading()>> variables_;
  std::vector<std::function<Reading()>> locks_;
  std::vector<std::string> said_;
  std::string order_;
  std::vector<std::string> untried_;
  std::vector<Snapshot> snapshots_;
  bool releasing_ = false;
  Turns<char> turns_{scheduler};
};

}  // namespace pitfall
