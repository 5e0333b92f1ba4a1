#pragma once

#include <cstdio>
#include <ios>
#include <stdexcept>
#include <string>
#include <vector>

#include "narration.hpp"
#include "race_options.hpp"
#include "snapshot.hpp"
#include "stepped_mutex.hpp"
#include "stepper.hpp"

// The program around a race between threads: it lets the reader play scheduler.
namespace pitfall {

struct Outcome {
  bool failed;
  std::string what;
};

struct Race {
  using Version = Outcome (*)(Stepper&);

  std::string title;
  std::string fault;           // What a failure means, as a sentence.
  std::string letters = "AB";  // One for each thread.
  std::string failing_order;
  Version with_mistake;
  Version with_fix;
  void (*show_real_pool)();
};

inline bool fails_on_schedule(Race::Version version, const std::string& schedule) {
  Stepper stepper(schedule);
  const Outcome outcome = version(stepper);
  say("observed", outcome.what, " (steps taken: ", stepper.order(), ")");
  return outcome.failed;
}

struct Tally {
  int failures = 0;
  int orders = 0;
  std::string summary() const { return text(failures, " of ", orders, " orders fail"); }
};

// Each run reports where another thread could have moved instead, and those runs come next.
template <class Visit>
void for_every_order(Race::Version version, Visit visit) {
  std::vector<std::string> schedules{""};
  while (!schedules.empty()) {
    Stepper stepper(schedules.back(), /*narrated=*/false);
    schedules.pop_back();
    const Outcome outcome = version(stepper);
    schedules.insert(schedules.end(), stepper.untried().begin(), stepper.untried().end());
    visit(stepper, outcome);
  }
}

inline Tally try_every_order(Race::Version version) {
  Tally tally;
  for_every_order(version, [&](const Stepper& stepper, const Outcome& outcome) {
    say(stepper.order(), outcome.failed ? "FAILS  " : "ok     ", outcome.what);
    ++tally.orders;
    if (outcome.failed) ++tally.failures;
  });
  say("observed", tally.summary());
  return tally;
}

// One line of JSON for each order.
inline void print_states(const std::string& name, Race::Version version) {
  for_every_order(version, [&](const Stepper& stepper, const Outcome& outcome) {
    print(text(R"({"version":)", json(name), R"(,"order":)", json(stepper.order()), R"(,"failed":)",
               std::boolalpha, outcome.failed, R"(,"what":)", json(outcome.what),
               R"(,"snapshots":)", json(stepper.snapshots()), '}'));
  });
}

inline void play_every_order(const Race& race) {
  heading("Every order, with the mistake");
  const Tally before = try_every_order(race.with_mistake);
  heading("Every order, with the fix");
  const Tally after = try_every_order(race.with_fix);
  const std::string counts =
      text("Before the fix, ", before.summary(), ". After it, ", after.summary(), ".");
  verdict(before.failures + after.failures > 0, counts, counts);
}

inline void play_schedule(const Race& race, const RaceOptions& options) {
  heading("Schedule " + options.schedule + ", with the mistake");
  const bool failed = fails_on_schedule(race.with_mistake, options.schedule);
  heading("Schedule " + options.schedule + ", with the fix");
  fails_on_schedule(race.with_fix, options.schedule);
  if (options.mode == RaceOptions::Mode::story) race.show_real_pool();
  verdict(failed, race.fault, "Nothing went wrong in this order. --all tries the others.");
}

// Returns the exit status.
inline int run_race(const Race& race, int argc, char** argv) {
  RaceOptions options;
  try {
    options = parse_race_options({argv + 1, argv + argc}, race.letters);
  } catch (const std::invalid_argument& error) {
    std::fprintf(stderr, "error: %s\n", error.what());
    return 2;
  }
  if (options.mode == RaceOptions::Mode::json) {
    print_states("mistake", race.with_mistake);
    print_states("fix", race.with_fix);
    return 0;
  }
  if (options.mode == RaceOptions::Mode::story) options.schedule = race.failing_order;
  title(race.title);
  if (options.mode == RaceOptions::Mode::help) {
    heading(race_usage);
  } else if (options.mode == RaceOptions::Mode::all) {
    play_every_order(race);
  } else {
    play_schedule(race, options);
  }
  return 0;
}

}  // namespace pitfall
