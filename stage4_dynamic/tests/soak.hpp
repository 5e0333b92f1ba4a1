#pragma once

#include <charconv>
#include <chrono>
#include <cstdint>
#include <iostream>
#include <optional>
#include <random>
#include <string_view>
#include <system_error>

#include <gtest/gtest.h>
#include <workerpool/deadline.hpp>

#include "support/random_calls.hpp"

inline std::optional<std::uint64_t> whole_number(std::string_view text) {
  std::uint64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return number;
}

// Returns false at the first seed that fails.
template <class... Mixes>
bool soak(std::chrono::duration<double> limit, std::uint64_t first_seed) {
  const workerpool::Deadline deadline = workerpool::deadline_after(limit);
  std::uint64_t seed = first_seed;
  std::uint64_t tasks = 0;
  do {
    ((tasks += support::try_seed<Mixes>(seed)), ...);
    if (testing::Test::HasFailure()) return false;
    ++seed;
  } while (workerpool::Clock::now() < deadline);
  std::cout << "The books balanced: " << seed - first_seed << " seeds, " << tasks << " tasks\n";
  return true;
}

// Runs the random mixes, seed after seed, until the time is up or a check fails.
template <class... Mixes>
int soak_main(int argc, char** argv) {
  const auto seconds = whole_number(argc > 1 ? argv[1] : "");
  const auto seed = argc > 2 ? whole_number(argv[2]) : std::random_device()();
  if (!seconds || !seed || argc > 3) {
    std::cerr << "usage: " << argv[0] << " SECONDS [FIRST_SEED], both whole numbers\n";
    return 2;
  }
  testing::InitGoogleTest();
  std::cout << "Soaking for " << *seconds << " s from seed " << *seed << '\n' << std::flush;
  const std::chrono::duration<double> limit(static_cast<double>(*seconds));
  return soak<Mixes...>(limit, *seed) ? 0 : 1;
}
