#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>

#include <comparison/service.hpp>
#include <comparison/sleep.hpp>

namespace comparison {

// What a task does: compute, sleep or call a service for so long, or (by default) nothing.
//
// Computing is a fixed number of steps, not a spin until the clock says stop. Threads that share
// a core would all watch the same time pass, and finish early with the work undone.
class Work {
 public:
  enum class Kind { cpu, sleep, service };

  Work() = default;

  // As many steps as take this long on a core of their own. The first call times the processor.
  static Work cpu(std::chrono::nanoseconds length) {
    static const double steps_per_ns = calibrate();
    const double steps = steps_per_ns * static_cast<double>(length.count());
    return {Kind::cpu, length, static_cast<std::uint64_t>(steps)};
  }

  static Work sleep(std::chrono::nanoseconds length) { return {Kind::sleep, length}; }

  // A call that takes this long while the service is not crowded. A process has one service.
  static Work service(std::chrono::nanoseconds length) { return {Kind::service, length}; }

  void operator()() const {
    if (kind_ != Kind::cpu) wait();
    if (steps_ > 0) compute(steps_);
  }

  Kind kind() const { return kind_; }
  std::chrono::nanoseconds length() const { return length_; }

 private:
  Work(Kind kind, std::chrono::nanoseconds length, std::uint64_t steps = 0)
      : length_(length), steps_(steps), kind_(kind) {}

  void wait() const {
    static Service shared;
    kind_ == Kind::service ? shared.call(length_, sleep_at_least) : sleep_at_least(length_);
  }

  // Each step needs the one before, and the ends are volatile, so no step can be skipped.
  // Never inlined, so that every caller runs the very code that was timed.
  [[gnu::noinline]] static void compute(std::uint64_t steps) {
    volatile std::uint64_t ends = 1;
    std::uint64_t value = ends;
    for (; steps > 0; --steps) value = (value ^ (value >> 29)) * 0x9e3779b97f4a7c15;
    ends = value;
  }

  // The fastest of many short trials is the one that nothing interrupted.
  static double calibrate() {
    using Clock = std::chrono::steady_clock;
    constexpr std::uint64_t steps = 100'000;
    std::chrono::duration<double, std::nano> fastest = std::chrono::hours(1);
    for (int trial = 0; trial < 50; ++trial) {
      const Clock::time_point start = Clock::now();
      compute(steps);
      fastest = std::min<decltype(fastest)>(fastest, Clock::now() - start);
    }
    return steps / fastest.count();
  }

  std::chrono::nanoseconds length_{0};
  std::uint64_t steps_ = 0;
  Kind kind_ = Kind::cpu;
};

}  // namespace comparison
