#include "scenario.hpp"

#include <charconv>
#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <string_view>

namespace {

std::string_view setting(const char* name, std::string_view otherwise) {
  const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): there is one thread.
  return value ? value : otherwise;
}

// Returns 0 unless the whole text is a number.
std::uint64_t parse_count(std::string_view text) {
  std::uint64_t count = 0;
  const char* stop = std::from_chars(text.data(), text.data() + text.size(), count).ptr;
  return stop == text.data() + text.size() ? count : 0;
}

}  // namespace

// Explores the scenarios that are named, or else all of them.
int main(int argc, char** argv) {
  model::mutant = setting("WORKERPOOL_MODEL_MUTANT", "");
  const std::string_view runs_text = setting("WORKERPOOL_MODEL_RUNS", "8000");
  const std::uint64_t runs = parse_count(runs_text);
  if (runs == 0) {
    std::cerr << "WORKERPOOL_MODEL_RUNS must be a positive whole number, not " << runs_text << '\n';
    return 2;
  }

  auto chosen = model::scenarios();
  if (argc > 1) chosen.clear();
  for (int i = 1; i < argc; ++i) {
    const auto found = model::scenarios().find(argv[i]);
    if (found == model::scenarios().end()) {
      std::cerr << "There is no scenario " << argv[i] << ". There are:\n";
      for (const auto& [name, scenario] : model::scenarios()) std::cerr << "  " << name << '\n';
      return 2;
    }
    chosen.insert(*found);
  }

  for (const auto& [name, scenario] : chosen) {
    if (!model::explore(name, scenario, runs)) return 1;
  }
}
