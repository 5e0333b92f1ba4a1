#pragma once

#include <stop_token>
#include <string>

#include <gtest/gtest.h>
#include <workerpool/group.hpp>

#include "support/gate.hpp"
#include "support/watchdog.hpp"

using workerpool::Group;
using workerpool::ResultGroup;

// What the tasks of these tests throw.
struct Failure {
  int id = 0;
};

inline void wait_for_stop(const std::stop_token& token) {
  support::Gate stopped("a stop request");
  const std::stop_callback callback(token, [&] { stopped.open(); });
  stopped.pass();
}

// `wait`, under a name that the watchdog can report. Says how the group ended.
inline std::string ending_of(Group& group) {
  const support::WaitingFor waiting("a group's wait to return");
  try {
    group.wait();
    return "success";
  } catch (const workerpool::TaskCancelled&) {
    return "cancelled";
  } catch (const Failure& failure) {
    return "failure " + std::to_string(failure.id);
  }
}

// `next`, likewise. Says what it yielded.
inline std::string next_of(ResultGroup<int>& group) {
  const support::WaitingFor waiting("a group's next result");
  try {
    const auto result = group.next();
    return result ? std::to_string(result->value()) : "none";
  } catch (const workerpool::TaskCancelled&) {
    return "cancelled";
  } catch (const Failure& failure) {
    return "failure " + std::to_string(failure.id);
  }
}
