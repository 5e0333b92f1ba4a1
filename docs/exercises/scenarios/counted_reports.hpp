#pragma once

#include <explorer.hpp>

#include <cstdio>
#include <tuple>

// A group reports an exception with fprintf. Include this in place of group.hpp, and the reports
// are counted instead of being printed in every order.
inline std::atomic<int> reports = 0;

int count_report(const auto&... /*parts*/) {
  return ++reports;
}

#define fprintf(...) ignore = count_report(__VA_ARGS__)
#include <workerpool/group.hpp>
#undef fprintf
