#pragma once

// One run of one strategy. It has a process of its own, so that its peak memory is its own, and so
// that its failure costs only its own row.
#include <string_view>

#include "row.hpp"
#include "settings.hpp"

namespace comparison {

// Runs the row's strategy, and with `record` watches every task and thread. If the run fails, the
// row is made to say why.
Recording run_once(const Load& load, Row& row, bool record);

// The whole life of that process.
[[noreturn]] void serve_one_run(std::string_view request);

}  // namespace comparison
