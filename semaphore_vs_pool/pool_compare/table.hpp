#pragma once

#include <string>
#include <vector>

#include "row.hpp"
#include "settings.hpp"
#include "style.hpp"

namespace comparison {

// The settings, in words.
std::string caption(const Settings& settings);

// For people.
std::string table(const Settings& settings, const std::vector<Row>& rows, Style style);

// For programs: a header, then plain numbers. A row that is not `ok` has a note and no figures.
std::string csv(const Settings& settings, const std::vector<Row>& rows);

}  // namespace comparison
