#pragma once

#include <atomic>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "run.hpp"
#include "sanitizer.hpp"

// How a run and its threads begin and end, in good ways and bad.
namespace explore::engine {

// Null outside a thread's turns: before main, and while its thread_local objects are destroyed.
inline thread_local Run* this_run = nullptr;

inline std::atomic<bool> sanitizer_has_reported = false;
inline std::atomic<bool> has_crashed = false;

inline void on_terminate() {
  std::string deed = "ends the program with std::terminate";
  try {
    if (std::current_exception()) std::rethrow_exception(std::current_exception());
  } catch (const std::exception& error) {
    deed = std::string("throws an exception that nothing catches: ") + error.what();
  } catch (...) {
    deed = "throws an exception that nothing catches";
  }
  fail(deed);
}

// A signal handler should do none of this, but the process is lost anyway, and the table helps.
inline void on_crash(int signal) {
  std::signal(signal, SIG_DFL);
  if (!this_run) return;
  has_crashed = true;
  const Unobserved unobserved;
  this_run->outcome.fatal = true;
  this_run->blame(signal == SIGABRT ? "aborts the program"
                                    : "crashes. It may have used something that is destroyed, "
                                      "empty or moved from");
}

inline void live(Run* run, Actor* self) {
  std::set_terminate(on_terminate);  // Microsoft's library keeps one for each thread.
  std::unique_ptr<Body> body;
  {
    const Unobserved unobserved;
    run->enter(*self);
    body = std::move(self->body);
  }
  this_run = run;
  body->run();
  body.reset();
  std::vector<std::unique_ptr<Body>> last_words;
  {
    const Unobserved unobserved;
    last_words.swap(self->last_words);
  }
  for (const auto& words : last_words) words->run();
  last_words.clear();
  this_run = nullptr;
  const Unobserved unobserved;
  if (self->number != 0) run->note("ends");
  run->leave();
}

inline Outcome play(void (*scenario)(), Chooser chooser, int sleep_to_probe) {
  const Unobserved unobserved;
  auto run = std::make_unique<Run>(std::move(chooser));
  run->sleep_to_probe = sleep_to_probe;
  run->add(body_of(scenario), "main", live);
  const bool all_ended = run->play();
  Outcome outcome = std::move(run->outcome);
  if (!all_ended) std::ignore = run.release();  // Its threads sleep inside it.
  if (sanitizer_has_reported && outcome.failure.empty()) {
    outcome.failure = "ThreadSanitizer has found a data race. Its report, above, names the lines.";
    outcome.fatal = true;
  }
  return outcome;
}

}  // namespace explore::engine
