#include "checker.hpp"

#include <algorithm>
#include <deque>
#include <functional>
#include <iostream>
#include <optional>
#include <sstream>
#include <utility>
#include <vector>

#include <relacy/relacy.hpp>
#undef new
#undef delete

namespace model {
namespace {

// Relacy replaces these with inline functions. Taking their addresses makes sure that both are
// emitted, so that the rest of the program cannot get one without the other.
[[gnu::used]] void* (*const keep_new)(std::size_t) = &::operator new;
[[gnu::used]] void (*const keep_delete)(void*) = &::operator delete;

struct RelacyCondition : rl::condvar<RelacyCondition> {
  RelacyCondition() { init(/*allow_spurious_wakeups=*/true, RL_INFO); }
  ~RelacyCondition() { deinit(RL_INFO); }
};

template <class T>
using Objects = std::deque<T, rl::raw_allocator<T>>;

struct Range {
  bool holds(const void* address) const {
    return !std::less()(address, first) && std::less()(address, last);
  }

  const void* first;
  const void* last;
};

// One execution of a scenario. Relacy makes a new one for each schedule.
struct Run : rl::test_suite<Run, 1> {
  static constexpr rl::thread_id_t dynamic_thread_count = 5;
  static inline Scenario scenario = nullptr;
  static inline Run* current = nullptr;
  static inline std::uint64_t number = 0;

  void thread(unsigned /*index*/) {
    current = this;
    ++number;
    steps_per_switch = 1U << choose(6);
    scenario();
  }

  unsigned steps_per_switch = 1;
  std::int64_t time = 0;
  Objects<rl::var<int>> variables;
  Objects<rl::atomic<std::uint64_t>> atomics;
  Objects<rl::mutex> mutexes;
  Objects<RelacyCondition> conditions;
  Objects<rl::dyn_thread> threads;
  std::vector<Range, rl::raw_allocator<Range>> forbidden;
};

// Surrounds each operation, to widen Relacy's search in two ways.
//
// Relacy draws a thread for every step, and so hardly ever holds one back while another takes
// twenty. Here most steps keep the core, and how many varies by run.
//
// Relacy counts blocking as a yield, after which a thread never reads a stale value a second time.
// C++ promises no such thing, so the yield is forgotten.
class Step {
 public:
  Step() {
    if (choose(Run::current->steps_per_switch) != 0) keep_core_.emplace(rl::ctx());
  }

  ~Step() { rl::ctx().threadx_->last_yield_ = last_yield_; }

 private:
  rl::timestamp_t last_yield_ = rl::ctx().threadx_->last_yield_;
  std::optional<rl::preemption_disabler> keep_core_;
};

// Looks at the end of the step, since other threads may run at its start.
class AtomicStep : Step {
 public:
  AtomicStep(const AtomicWord* word, Where where) : word_(word), where_(where) {}

  ~AtomicStep() {
    for (const Range& range : Run::current->forbidden) {
      check(!range.holds(word_), "nothing touches a forbidden object", where_);
    }
  }

 private:
  const AtomicWord* word_;
  Where where_;
};

template <class T, class... Initial>
T& find_or_make(Objects<T> Run::* kind, Handle& handle, Initial... initial) {
  Objects<T>& objects = Run::current->*kind;
  if (handle.run != Run::number) {
    const rl::preemption_disabler keep_core(rl::ctx());
    handle = {.run = Run::number, .index = objects.size()};
    objects.emplace_back(initial...);
  }
  return objects[handle.index];
}

rl::debug_info at(Where where) {
  return {"the model", where.file_name(), where.line()};
}

rl::memory_order translate(Order order) {
  constexpr rl::memory_order orders[] = {rl::mo_relaxed, rl::mo_acquire, rl::mo_release,
                                         rl::mo_acq_rel, rl::mo_seq_cst};
  return orders[static_cast<int>(order)];
}

rl::sema_wakeup_reason sleep(Handle& condition, Handle& mutex, bool timed, Where where) {
  const Step step;
  return find_or_make(&Run::conditions, condition)
      .wait(find_or_make(&Run::mutexes, mutex), timed, at(where));
}

}  // namespace

bool explore(std::string_view name, Scenario scenario, std::uint64_t runs) {
  rl::ostringstream trace;
  rl::ostringstream progress;
  rl::test_params params;
  params.iteration_count = runs;
  params.execution_depth_limit = 20'000;  // A run of more steps is reported as a livelock.
  params.output_stream = &trace;
  params.progress_stream = &progress;
  Run::scenario = scenario;
  if (rl::simulate<Run>(params)) {
    std::cout << name << ": no violation in " << params.stop_iteration << " runs\n";
    return true;
  }
  std::cout << trace.str() << name << ": Relacy reports " << rl::test_result_str(params.test_result)
            << " in run " << params.stop_iteration << '\n';
  return false;
}

void check(bool holds, const char* claim, Where where) {
  if (!holds) rl::ctx().fail_test(claim, rl::test_result_user_assert_failed, at(where));
}

unsigned choose(unsigned limit) {
  return rl::rand(limit);
}

void yield(Where where) {
  rl::yield(1, at(where));
}

std::int64_t now() {
  return Run::current->time;
}

void pass_time(std::int64_t nanoseconds) {
  Run::current->time += nanoseconds;
}

void forbid(const void* first, const void* last) {
  Run::current->forbidden.push_back({first, last});
}

Variable::Variable(int value) {
  find_or_make(&Run::variables, handle_, value);
}

int Variable::read(Where where) const {
  return find_or_make(&Run::variables, handle_)(at(where)).load();
}

void Variable::write(int value, Where where) {
  find_or_make(&Run::variables, handle_)(at(where)).store(value);
}

AtomicWord::AtomicWord(std::uint64_t initial) : initial_(initial) {
  find_or_make(&Run::atomics, handle_, initial_);
}

std::uint64_t AtomicWord::load(Order order, Where where) const {
  const AtomicStep step(this, where);
  return find_or_make(&Run::atomics, handle_, initial_).load(translate(order), at(where));
}

void AtomicWord::store(std::uint64_t value, Order order, Where where) {
  const AtomicStep step(this, where);
  find_or_make(&Run::atomics, handle_, initial_).store(value, translate(order), at(where));
}

std::uint64_t AtomicWord::exchange(std::uint64_t value, Order order, Where where) {
  const AtomicStep step(this, where);
  return find_or_make(&Run::atomics, handle_, initial_)
      .exchange(value, translate(order), at(where));
}

std::uint64_t AtomicWord::fetch_add(std::uint64_t value, Order order, Where where) {
  const AtomicStep step(this, where);
  return find_or_make(&Run::atomics, handle_, initial_)
      .fetch_add(value, translate(order), at(where));
}

std::uint64_t AtomicWord::fetch_or(std::uint64_t value, Order order, Where where) {
  const AtomicStep step(this, where);
  return find_or_make(&Run::atomics, handle_, initial_)
      .fetch_or(value, translate(order), at(where));
}

std::uint64_t AtomicWord::fetch_and(std::uint64_t value, Order order, Where where) {
  const AtomicStep step(this, where);
  return find_or_make(&Run::atomics, handle_, initial_)
      .fetch_and(value, translate(order), at(where));
}

bool AtomicWord::compare_exchange(std::uint64_t& expected, std::uint64_t value, Order order,
                                  Where where) {
  const AtomicStep step(this, where);
  return find_or_make(&Run::atomics, handle_, initial_)
      .compare_exchange_strong(expected, value, translate(order), at(where));
}

void Mutex::lock() {
  const Step step;
  find_or_make(&Run::mutexes, handle_).lock(RL_INFO);
}

void Mutex::unlock() {
  const Step step;
  find_or_make(&Run::mutexes, handle_).unlock(RL_INFO);
}

void Condition::wait(Mutex& mutex, Where where) {
  sleep(handle_, mutex.handle_, /*timed=*/false, where);
}

bool Condition::wait_until(Mutex& mutex, std::int64_t deadline, Where where) {
  if (sleep(handle_, mutex.handle_, /*timed=*/true, where) != rl::sema_wakeup_reason_timeout) {
    return true;
  }
  Run::current->time = std::max(now(), deadline);
  return false;
}

void Condition::notify_one(Where where) {
  const Step step;
  find_or_make(&Run::conditions, handle_).notify_one(at(where));
}

void Condition::notify_all(Where where) {
  const Step step;
  find_or_make(&Run::conditions, handle_).notify_all(at(where));
}

Thread::Thread(std::function<void()> body) : body_(std::move(body)) {
  check(std::ssize(Run::current->threads) < Run::dynamic_thread_count,
        "a scenario starts at most Run::dynamic_thread_count threads");
  const auto enter = [](void* self) -> void* {
    static_cast<Thread*>(self)->body_();
    return nullptr;
  };
  find_or_make(&Run::threads, handle_).start(enter, this);
}

void Thread::join() {
  if (!std::exchange(joined_, true)) find_or_make(&Run::threads, handle_).join();
}

}  // namespace model
