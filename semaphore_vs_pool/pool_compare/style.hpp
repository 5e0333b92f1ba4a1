#pragma once

#include <string>
#include <string_view>

namespace comparison {

// Colour for a terminal, and the same text without it for everything else.
struct Style {
  bool colour = false;

  std::string bold(const std::string& text) const { return paint("1", text); }
  std::string dim(const std::string& text) const { return paint("2", text); }

  // `code` is an ANSI graphics code; an empty one leaves the text alone.
  std::string paint(std::string_view code, const std::string& text) const {
    if (!colour || code.empty()) return text;
    return "\x1b[" + std::string(code) + "m" + text + "\x1b[0m";
  }
};

}  // namespace comparison
