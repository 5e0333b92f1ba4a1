#pragma once

#include <cstddef>
#include <iostream>
#include <string>
#include <string_view>

#include "system.hpp"

namespace comparison {

// A bar on standard error that is redrawn in place and leaves nothing behind.
// It shows only on a terminal.
class Progress {
 public:
  explicit Progress(std::size_t runs) : runs_(runs) {}
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() { draw(""); }

  void begin_run(std::size_t index, std::string_view strategy) {
    constexpr std::size_t width = 24;
    const std::size_t done = width * index / runs_;
    draw("[" + std::string(done, '#') + std::string(width - done, '.') + "] run " +
         std::to_string(index + 1) + " of " + std::to_string(runs_) + ": " + std::string(strategy));
  }

 private:
  void draw(const std::string& line) {
    if (!os::is_terminal(os::Stream::error)) return;
    std::cerr << "\r" + std::string(drawn_, ' ') + "\r" + line;
    drawn_ = line.size();
  }

  const std::size_t runs_;
  std::size_t drawn_ = 0;
};

}  // namespace comparison
