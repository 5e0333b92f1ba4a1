#pragma once

#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <sstream>
#include <string>
#include <vector>

#include "support/watchdog.hpp"

// Runs pool_compare through the shell, as a user would.
struct Invocation {
  explicit Invocation(const std::string& arguments, const std::string& before = "") {
    const support::WaitingFor waiting("pool_compare " + arguments);
    setenv("POOL_COMPARE", POOL_COMPARE, 1);  // NOLINT(concurrency-mt-unsafe): nobody is reading
    FILE* pipe = popen((before + "\"$POOL_COMPARE\" 2>&1 " + arguments).c_str(), "r");
    // A run is silent until it ends, and slow under a sanitizer: give it two minutes.
    pollfd readable{fileno(pipe), POLLIN, 0};
    for (int seconds = 0; seconds < 120;) {
      support::note_progress();
      char next = 0;
      if (poll(&readable, 1, 1000) <= 0) {
        ++seconds;
      } else if (read(readable.fd, &next, 1) == 1) {
        output += next;
      } else {
        break;
      }
    }
    const int ending = pclose(pipe);
    status = WIFEXITED(ending) ? WEXITSTATUS(ending) : -1;
  }

  bool says(const std::string& text) const { return output.find(text) != std::string::npos; }

  std::vector<std::string> lines() const { return split(output, '\n'); }

  // For CSV output. Throws if there is no such row or column.
  std::string cell(const std::string& strategy, const std::string& column) const {
    std::map<std::string, std::map<std::string, std::string>> cells;
    const std::vector<std::string> header = split(lines().at(0), ',');
    for (const std::string& line : lines()) {
      const std::vector<std::string> values = split(line, ',');
      for (std::size_t index = 0; index < values.size() && index < header.size(); ++index) {
        cells[values[0]][header[index]] = values[index];
      }
    }
    return cells.at(strategy).at(column);
  }

  double number(const std::string& strategy, const std::string& column) const {
    return std::stod(cell(strategy, column));
  }

  static std::vector<std::string> split(const std::string& text, char separator) {
    std::vector<std::string> parts;
    std::istringstream stream(text);
    for (std::string part; std::getline(stream, part, separator);) parts.push_back(part);
    return parts;
  }

  std::string output;  // Standard output and standard error together.
  int status = -1;
};
