#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "../caller.hpp"
#include "order.hpp"

namespace explore::engine {

// Stands for the scenario's own file, in the calls that the engine makes for it.
inline constexpr Site plumbing{"scenario.hpp", 0};

// One row of the table.
struct Row {
  enum class Kind {
    routine,  // Left out if it is the scenario's own plumbing.
    spoken,   // Always shown.
    detour,   // Always shown, and with the rows that lead up to it.
  };

  int thread;
  Site site;
  std::string what;
  Kind kind;
};

// What one run came to.
struct Outcome {
  std::string failure;  // Empty if there was none.
  bool fatal = false;   // The process is in no state to try another order.
  std::vector<std::string> names;
  std::vector<Row> rows;
  Order order;
  std::vector<Detour> untried;
  int doubtful_sleeps = 0;  // How often a sleep that should last had a deadline.
  std::size_t cost = 0;     // Roughly its time, in hand-overs from one thread to another.
};

}  // namespace explore::engine
