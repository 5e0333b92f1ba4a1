#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <source_location>
#include <string_view>

// What Relacy offers, behind plain declarations. Its macros and its compile time stay in
// checker.cpp.
//
// The threads of a run are fibers that switch only inside these calls. So a scenario may keep its
// books in ordinary variables, which add no ordering that could hide a fault.
namespace model {

using Where = std::source_location;
using Scenario = void (*)();

// Runs the scenario under `runs` schedules, the same ones every time. Stops at a violation, prints
// the steps that led to it, and returns false.
bool explore(std::string_view name, Scenario scenario, std::uint64_t runs);

void check(bool holds, const char* claim, Where where = Where::current());

// A number below `limit`, which varies from run to run.
unsigned choose(unsigned limit);

// For a loop that waits for another thread: lets it run, and lets its stores be seen.
void yield(Where where = Where::current());

// Nanoseconds since the run began. Time passes only in pass_time, or when a timed wait runs out.
std::int64_t now();
void pass_time(std::int64_t nanoseconds);

// Stands for the end of an object's life: any later step on an atomic inside it is a violation.
// The object itself must last until the run's threads have ended.
void forbid(const void* first, const void* last);

template <class T>
void forbid(const T& object) {
  forbid(&object, &object + 1);
}

// Names one of Relacy's objects, which last for one run. A static gets a new one in each.
struct Handle {
  std::uint64_t run = 0;
  std::size_t index = 0;
};

// An ordinary variable. Two accesses that nothing orders, one of them a write, are a data race.
class Variable {
 public:
  explicit Variable(int value = 0);
  Variable(const Variable&) = delete;
  Variable& operator=(const Variable&) = delete;

  int read(Where where = Where::current()) const;
  void write(int value, Where where = Where::current());

 private:
  mutable Handle handle_;
};

enum class Order { relaxed, acquire, release, acq_rel, seq_cst };

// A load may return any value that its ordering allows, not only the latest.
class AtomicWord {
 public:
  explicit AtomicWord(std::uint64_t initial);
  AtomicWord(const AtomicWord&) = delete;
  AtomicWord& operator=(const AtomicWord&) = delete;

  std::uint64_t load(Order order, Where where) const;
  void store(std::uint64_t value, Order order, Where where);
  std::uint64_t exchange(std::uint64_t value, Order order, Where where);
  std::uint64_t fetch_add(std::uint64_t value, Order order, Where where);
  std::uint64_t fetch_or(std::uint64_t value, Order order, Where where);
  std::uint64_t fetch_and(std::uint64_t value, Order order, Where where);
  bool compare_exchange(std::uint64_t& expected, std::uint64_t value, Order order, Where where);

 private:
  std::uint64_t initial_;
  mutable Handle handle_;
};

class Mutex {
 public:
  Mutex() = default;
  Mutex(const Mutex&) = delete;
  Mutex& operator=(const Mutex&) = delete;

  void lock();
  void unlock();

 private:
  friend class Condition;
  Handle handle_;
};

// Wakes spuriously, but never as the last hope: if all threads are in `wait`, that is a deadlock.
class Condition {
 public:
  Condition() = default;
  Condition(const Condition&) = delete;
  Condition& operator=(const Condition&) = delete;

  void wait(Mutex& mutex, Where where = Where::current());
  // May run out at any step. It then moves the clock on to the deadline, and returns false.
  bool wait_until(Mutex& mutex, std::int64_t deadline, Where where = Where::current());
  void notify_one(Where where = Where::current());
  void notify_all(Where where = Where::current());

 private:
  Handle handle_;
};

// Joins when it is destroyed.
class Thread {
 public:
  explicit Thread(std::function<void()> body);
  Thread(const Thread&) = delete;
  Thread& operator=(const Thread&) = delete;
  ~Thread() { join(); }

  void join();

 private:
  std::function<void()> body_;
  Handle handle_;
  bool joined_ = false;
};

}  // namespace model
