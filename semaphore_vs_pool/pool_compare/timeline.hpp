#pragma once

#include <string>
#include <vector>

#include "row.hpp"
#include "style.hpp"

namespace comparison {

// Draws each row's recording, a lane per thread, all on one time scale.
std::string timelines(const std::vector<Row>& rows, Style style);

}  // namespace comparison
