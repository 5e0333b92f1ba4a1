#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <utility>

#include "caller.hpp"
#include "primitives.hpp"

// Defines a scenario: a function that is run many times, with its threads in a new order each time.
#define SCENARIO(name) EXPLORER_SCENARIO(name, EXPLORER_JOIN(scenario_, __COUNTER__))
#define EXPLORER_JOIN(a, b) EXPLORER_PASTE(a, b)
#define EXPLORER_PASTE(a, b) a##b
#define EXPLORER_SCENARIO(name, function)                                  \
  static void function();                                                  \
  [[maybe_unused]] static const bool EXPLORER_JOIN(function, _is_listed) = \
      ::explore::add_scenario(name, {__FILE__, __LINE__}, function);       \
  static void function()

// For a file whose scenarios run far more code than the learner wrote: its tables leave out the
// routine steps of every other header.
#define SHOW_ONLY(header) \
  [[maybe_unused]] static const bool shows_only = ::explore::show_only(header, __FILE__)

namespace explore {

bool add_scenario(const char* name, Site site, void (*body)());
bool show_only(const char* header, const char* file);

// Fails the scenario unless `holds`. `expected` says what should be true, as a sentence.
void check(bool holds, const std::string& expected);

// Writes a line in this thread's column.
void say(std::string text);

// A place where another thread may take over.
void pause();

// Returns once no other thread can move. Time stands still.
void settle();

// Sleeps on the simulated clock, which moves only while every thread waits. A thread whose deadline
// is the very end of this sleep has yet to run, and so races with the caller.
void pass_time(std::chrono::duration<double, std::nano> time);

// Settles, and fails the scenario if any thread would go on waking by the clock to look for work.
// It watches the next ten seconds only, so a long idle timeout does not count.
void check_nobody_polls();

// These count only the threads that the code under test has started.
std::size_t threads_alive();
std::size_t threads_started();
std::size_t threads_not_joined();

// A thread of the scenario, with a column of its own. It is joined when it is destroyed.
class Thread {
 public:
  template <class F>
  Thread(std::string name, F body)
      : number_(engine::start(engine::body_of(std::move(body)), std::move(name))) {}

  Thread(const Thread&) = delete;
  Thread& operator=(const Thread&) = delete;
  ~Thread() { join(); }

  void join();

  // Settles, and returns true if the thread has not ended. Fails the scenario if it polls.
  bool blocks() const;

 private:
  const int number_;
  bool joined_ = false;
};

// Holds the threads that come to it, until it is opened.
class Gate {
 public:
  void pass();
  void open();
  void wait_for_arrivals(std::size_t count) const;
  std::size_t arrivals() const { return arrivals_; }

 private:
  std::atomic<std::size_t> arrivals_ = 0;
  std::atomic<bool> open_ = false;
};

// While it lives, the scenario fails if the object changes and the thread that changed it holds
// none of the object's own mutexes. The explorer cannot otherwise see code that takes no lock at
// all. The watch ends as soon as any thread uses an atomic or the like, which may be a sound way to
// do without.
class Watch {
 public:
  template <class T>
  explicit Watch(const T& object) {
    watch(std::as_bytes(std::span(&object, 1)));
  }

  Watch(const Watch&) = delete;
  Watch& operator=(const Watch&) = delete;
  ~Watch() { watch({}); }

  // A read changes nothing, so this is how to ask whether it was guarded.
  bool sees_a_lock_during(const std::function<void()>& call) const;

 private:
  static void watch(std::span<const std::byte> bytes);
};

}  // namespace explore
