#pragma once

#include <chrono>
#include <ctime>

#include "../primitives.hpp"
#include "names.hpp"

namespace explore::stand_ins {

namespace clocks {

template <bool Steady>
struct SimulatedClock {
  using duration = engine::Time;
  using rep = duration::rep;
  using period = duration::period;
  using time_point = std::chrono::time_point<SimulatedClock>;
  static constexpr bool is_steady = Steady;

  static time_point now(At = here()) { return time_point(engine::now()); }

  static std::time_t to_time_t(time_point time) {
    return std::chrono::duration_cast<std::chrono::seconds>(time.time_since_epoch()).count();
  }
};

using steady_clock = SimulatedClock<true>;
using system_clock = SimulatedClock<false>;
using high_resolution_clock = steady_clock;

}  // namespace clocks

// A timeout or a time point, as a time on the simulated clock.
template <class Rep, class Period>
engine::Time due_at(std::chrono::duration<Rep, Period> timeout) {
  return engine::deadline_after(timeout);
}

template <bool Steady, class Duration>
engine::Time due_at(std::chrono::time_point<clocks::SimulatedClock<Steady>, Duration> time) {
  const std::chrono::duration<double, std::nano> roughly = time.time_since_epoch();
  if (roughly >= engine::never) return engine::never;
  if (roughly.count() <= 0) return engine::at_once;
  return std::chrono::ceil<engine::Time>(time.time_since_epoch());
}

}  // namespace explore::stand_ins
