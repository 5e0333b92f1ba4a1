#pragma once

#include <cstdio>
#include <sstream>
#include <string>

// How every pitfall tells its story. The caller decides the order of the lines, with gates.
namespace pitfall {

template <class... Parts>
std::string text(const Parts&... parts) {
  std::ostringstream out;
  (out << ... << parts);
  return out.str();
}

// Flushes, so that the line survives whatever happens to the process next.
inline void print(const std::string& line) {
  std::puts(line.c_str());
  std::fflush(stdout);
}

inline void title(const std::string& mistake) {
  print("Pitfall: " + mistake);
}

inline void heading(const std::string& scene) {
  print('\n' + scene);
}

inline std::string padded(std::string column, std::size_t width) {
  if (column.size() < width) column.resize(width, ' ');
  return column;
}

template <class... Parts>
void say(const std::string& who, const Parts&... what) {
  print(text("  ", padded(who, 9), ' ', what...));
}

// The last line. `broken` must come from what the program saw happen.
inline void verdict(bool broken, const std::string& if_broken, const std::string& if_correct) {
  heading(broken ? "Verdict: BROKEN. " + if_broken : "Verdict: CORRECT. " + if_correct);
}

}  // namespace pitfall
