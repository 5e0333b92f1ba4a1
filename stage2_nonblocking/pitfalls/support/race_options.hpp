#pragma once

#include <cctype>
#include <cstddef>
#include <stdexcept>
#include <string>
#include <vector>

#include "narration.hpp"

namespace pitfall {

inline constexpr const char* race_usage =
    "With no option, plays an order that fails and then shows the real pool.\n"
    "  --schedule ABBA  picks the thread that takes each step. A thread that cannot move loses\n"
    "                   its turn. When the letters run out, A goes on first, then B.\n"
    "  --all            tries every order of the steps, and counts the failures.\n"
    "  --json           prints every state of every order, for the race page in docs/play.";

struct RaceOptions {
  enum class Mode { story, schedule, all, json, help };
  Mode mode = Mode::story;
  std::string schedule{};
};

// For an error message, which must stay one short line whatever was typed.
inline std::string in_quotes(const std::string& typed) {
  constexpr std::size_t longest = 24;
  std::string shown = typed.size() > longest ? typed.substr(0, longest) + "..." : typed;
  for (char& c : shown) {
    if (std::iscntrl(static_cast<unsigned char>(c))) c = '?';
  }
  return '\'' + shown + '\'';
}

// Takes "ABBA", "abba" and "a, b, b, a" alike.
inline std::string parse_schedule(const std::string& typed, const std::string& letters) {
  constexpr std::size_t longest = 20;
  std::string schedule;
  for (const char c : typed) {
    if (c != ' ' && c != ',')
      schedule += static_cast<char>(std::toupper(static_cast<unsigned char>(c)));
  }
  if (schedule.empty() || schedule.size() > longest ||
      schedule.find_first_not_of(letters) != std::string::npos) {
    throw std::invalid_argument(text("--schedule needs 1 to ", longest, " letters from A to ",
                                     letters.back(), ", not ", in_quotes(typed)));
  }
  return schedule;
}

// `letters` are the threads' own, such as "AB". Throws std::invalid_argument, naming what is wrong.
inline RaceOptions parse_race_options(const std::vector<std::string>& arguments,
                                      const std::string& letters) {
  using Mode = RaceOptions::Mode;
  RaceOptions options;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const std::string& option = arguments[i];
    if (option == "--help" || option == "-h") return {Mode::help};
    if (options.mode != Mode::story) {
      throw std::invalid_argument("unexpected " + in_quotes(option) + ": give one option only");
    }
    if (option == "--all") {
      options = {Mode::all};
    } else if (option == "--json") {
      options = {Mode::json};
    } else if (option == "--schedule") {
      options = {Mode::schedule,
                 parse_schedule(++i < arguments.size() ? arguments[i] : "", letters)};
    } else if (option.starts_with("--schedule=")) {
      options = {Mode::schedule, parse_schedule(option.substr(option.find('=') + 1), letters)};
    } else {
      throw std::invalid_argument("unknown option " + in_quotes(option) + ": try --help");
    }
  }
  return options;
}

}  // namespace pitfall
