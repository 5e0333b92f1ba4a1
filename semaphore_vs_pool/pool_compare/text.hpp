#pragma once

// Figures and words, as people like to read them.
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <string>
#include <string_view>

namespace comparison {

inline constexpr std::size_t page_width = 100;

inline std::string fixed(double value, int decimals) {
  std::array<char, 64> text{};
  std::snprintf(text.data(), text.size(), "%.*f", decimals, value);
  return text.data();
}

// 1,234,567
inline std::string with_commas(std::uint64_t value) {
  std::string text = std::to_string(value);
  for (std::size_t end = text.size(); end > 3; end -= 3) text.insert(end - 3, ",");
  return text;
}

// 1.23, 12.3, 123, 1,235
inline std::string three_figures(double value) {
  if (value < 9.995) return fixed(value, 2);
  if (value < 99.95) return fixed(value, 1);
  return with_commas(static_cast<std::uint64_t>(std::llround(value)));
}

// 850 ns, 12.3 us, 1.50 s
inline std::string time_text(std::int64_t nanoseconds) {
  if (nanoseconds < 1000) return std::to_string(nanoseconds) + " ns";
  double value = static_cast<double>(nanoseconds) / 1000;
  for (const char* unit : {" us", " ms"}) {
    if (value < 999.5) return three_figures(value) + unit;
    value /= 1000;
  }
  return three_figures(value) + " s";
}

// 1 thread, 10,000 threads
inline std::string count_of(std::uint64_t count, const std::string& noun) {
  return with_commas(count) + " " + noun + (count == 1 ? "" : "s");
}

// Somebody's own text, for a message that must stay one line and send the terminal no commands.
inline std::string in_quotes(std::string_view text) {
  std::string result = "'";
  for (const char c : text) result += static_cast<unsigned char>(c) < ' ' || c == '\x7f' ? '?' : c;
  return result + "'";
}

inline std::string pad_left(const std::string& text, std::size_t width) {
  return std::string(width > text.size() ? width - text.size() : 0, ' ') + text;
}

inline std::string pad_right(const std::string& text, std::size_t width) {
  return text + std::string(width > text.size() ? width - text.size() : 0, ' ');
}

// Whole lines that fit the page, broken at spaces.
inline std::string wrapped(std::string text) {
  for (std::size_t line = 0; text.size() - line > page_width;) {
    const std::size_t space = text.rfind(' ', line + page_width);
    if (space == std::string::npos || space < line) break;
    text[space] = '\n';
    line = space + 1;
  }
  return text + "\n";
}

}  // namespace comparison
