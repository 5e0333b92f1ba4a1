#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "settings.hpp"

namespace comparison {

// The command line asks for something that cannot be done. The message is one line.
struct UsageError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Throws UsageError.
Settings parse_options(const std::vector<std::string>& arguments);

// Why this strategy cannot be run with these settings, if it cannot.
std::optional<std::string> obstacle(const Strategy& strategy, const Settings& settings);

std::string help();

}  // namespace comparison
