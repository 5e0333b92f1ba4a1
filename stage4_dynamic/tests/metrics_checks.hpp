#pragma once

#include <cstddef>
#include <sstream>
#include <string>

#include <gtest/gtest.h>
#include <workerpool/metrics.hpp>

inline std::string to_text(const workerpool::Metrics& metrics) {
  std::ostringstream text;
  text << "workers " << metrics.workers << ", peak_workers " << metrics.peak_workers << ", running "
       << metrics.running << ", queued " << metrics.queued << ", accepted " << metrics.accepted
       << ", rejected " << metrics.rejected << ", completed " << metrics.completed << ", failed "
       << metrics.failed << ", cancelled " << metrics.cancelled;
  return text.str();
}

inline testing::AssertionResult same(const workerpool::Metrics& actual,
                                     const workerpool::Metrics& expected) {
  if (to_text(actual) == to_text(expected)) return testing::AssertionSuccess();
  return testing::AssertionFailure()
         << "\n  actual: " << to_text(actual) << "\nexpected: " << to_text(expected);
}

// What holds of any two readings by one thread, whatever the load: no total falls, no gauge wraps.
inline testing::AssertionResult may_follow(const workerpool::Metrics& earlier,
                                           const workerpool::Metrics& later,
                                           std::size_t most_workers) {
  const bool totals_hold =
      earlier.peak_workers <= later.peak_workers && earlier.accepted <= later.accepted &&
      earlier.rejected <= later.rejected && earlier.completed <= later.completed &&
      earlier.failed <= later.failed && earlier.cancelled <= later.cancelled &&
      later.completed + later.failed + later.cancelled <= later.accepted;
  const bool gauges_hold = later.running <= later.workers && later.workers <= later.peak_workers &&
                           later.peak_workers <= most_workers && later.queued <= later.accepted;
  if (totals_hold && gauges_hold) return testing::AssertionSuccess();
  return testing::AssertionFailure()
         << "\nearlier: " << to_text(earlier) << "\n  later: " << to_text(later);
}
