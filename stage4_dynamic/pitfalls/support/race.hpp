#pragma once

#include <cstdio>
#include <stdexcept>
#include <string>
#include <vector>

#include "narration.hpp"
#include "race_options.hpp"
#include "stepper.hpp"

// The program around a race between two threads: it lets the reader play scheduler.
namespace pitfall {

struct Outcome {
  bool failed;
  std::string what;
};

struct Race {
  using Version = Outcome (*)(Stepper&);

  std::string title;
  std::string fault;  // What a failure means, as a sentence.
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

// Each run reports where the other thread could have moved instead, and those runs come next.
inline Tally try_every_order(Race::Version version) {
  Tally tally;
  std::vector<std::string> schedules{""};
  while (!schedules.empty()) {
    Stepper stepper(schedules.back(), /*narrated=*/false);
    schedules.pop_back();
    const Outcome outcome = version(stepper);
    schedules.insert(schedules.end(), stepper.untried().begin(), stepper.untried().end());
    say(stepper.order(), outcome.failed ? "FAILS  " : "ok     ", outcome.what);
    ++tally.orders;
    if (outcome.failed) ++tally.failures;
  }
  say("observed", tally.summary());
  return tally;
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
    options = parse_race_options({argv + 1, argv + argc});
  } catch (const std::invalid_argument& error) {
    std::fprintf(stderr, "error: %s\n", error.what());
    return 2;
  }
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
