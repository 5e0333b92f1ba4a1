#pragma once

#include <vector>

#include "row.hpp"
#include "settings.hpp"

namespace comparison {

// Runs the comparison, and returns a row for each strategy.
std::vector<Row> measure(const Settings& settings);

}  // namespace comparison
