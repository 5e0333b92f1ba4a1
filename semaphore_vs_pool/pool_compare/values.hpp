#pragma once

// Numbers and durations, as people type them.
#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstddef>
#include <cstdlib>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace comparison {

// Lower case, without the spaces at either end.
inline std::string normalised(std::string_view text) {
  while (text.starts_with(' ')) text.remove_prefix(1);
  while (text.ends_with(' ')) text.remove_suffix(1);
  std::string result(text);
  for (char& c : result) c = 'A' <= c && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return result;
}

namespace detail {

using Units = std::initializer_list<std::pair<std::string_view, double>>;

// Drops each , _ or ' that stands between a digit and exactly three more. One that does not is
// left to be refused: "1,5" and "0,500" may well mean 1.5 and 0.5.
inline std::string without_separators(std::string text) {
  constexpr std::string_view digits = "0123456789";
  if (text.starts_with('0')) return text;
  for (std::size_t at = text.find_first_not_of(digits);
       at > 0 && at < text.size() && std::string_view(",_'").find(text[at]) != std::string::npos;
       at = text.find_first_not_of(digits, at)) {
    if (std::min(text.find_first_not_of(digits, at + 1), text.size()) != at + 4) break;
    text.erase(at, 1);
  }
  return text;
}

// A decimal number that is not negative, times the unit that follows it.
inline std::optional<double> quantity(std::string_view typed, Units units) {
  const std::string text = without_separators(normalised(typed));
  const std::string number = text.substr(0, text.find_first_not_of("0123456789.e+-"));
  char* end = nullptr;
  const double value = std::strtod(number.c_str(), &end);
  if (number.empty() || *end != '\0' || value < 0) return std::nullopt;
  const std::string unit = normalised(text.substr(number.size()));
  for (const auto& [name, scale] : units) {
    if (unit == name) return value * scale;
  }
  return value == 0 && unit.empty() ? std::optional(0.0) : std::nullopt;  // Zero needs no unit.
}

}  // namespace detail

// 1000000, 1,000,000, 1_000_000, 1e6, 1000k or 1M, if it is whole and from `low` to `high`.
inline std::optional<std::size_t> parse_count(std::string_view text, std::size_t low,
                                              std::size_t high) {
  const std::optional<double> value = detail::quantity(text, {{"", 1}, {"k", 1e3}, {"m", 1e6}});
  if (!value) return std::nullopt;
  const double whole = std::round(*value);
  if (whole < static_cast<double>(low) || whole > static_cast<double>(high)) return std::nullopt;
  if (std::abs(*value - whole) > 1e-6) return std::nullopt;  // 1.1k is not quite whole in binary.
  return static_cast<std::size_t>(whole);
}

// 1ms, 1 ms, 1MS, 0.5ms or 500us (with either of Unicode's micro signs too), up to `longest`.
inline std::optional<std::chrono::nanoseconds> parse_duration(std::string_view text,
                                                              std::chrono::nanoseconds longest) {
  const std::optional<double> value = detail::quantity(
      text,
      {{"ns", 1}, {"us", 1e3}, {"\xc2\xb5s", 1e3}, {"\xce\xbcs", 1e3}, {"ms", 1e6}, {"s", 1e9}});
  if (!value || *value > static_cast<double>(longest.count())) return std::nullopt;
  return std::chrono::nanoseconds(std::llround(*value));
}

}  // namespace comparison
