#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdio>
#include <filesystem>
#include <map>
#include <sstream>
#include <string>
#include <thread>
#include <vector>

#include <gtest/gtest.h>

#include "support/watchdog.hpp"

inline std::filesystem::path utf8_path(const std::string& text) {
  return std::u8string(text.begin(), text.end());
}

inline std::filesystem::path program_path() {
  return std::filesystem::absolute(utf8_path(POOL_COMPARE)).make_preferred();
}

// `shell` starts the command `before`, pool_compare, `after`. `finish` returns its exit status.
#ifdef _WIN32
inline constexpr bool on_windows = true;

// cmd.exe takes off the outer pair of quotes.
inline std::FILE* shell(const std::string& before, const std::string& after) {
  const std::wstring program = L'"' + program_path().wstring() + L'"';
  return _wpopen(
      (L'"' + utf8_path(before).wstring() + program + utf8_path(after).wstring() + L'"').c_str(),
      L"r");
}

inline int finish(std::FILE* pipe) {
  return _pclose(pipe);
}
#else
#include <sys/wait.h>

#include <cstdlib>

inline constexpr bool on_windows = false;

inline std::FILE* shell(const std::string& before, const std::string& after) {
  setenv("POOL_COMPARE", POOL_COMPARE, 1);  // NOLINT(concurrency-mt-unsafe): nobody is reading
  return popen((before + EMULATOR " \"$POOL_COMPARE\"" + after).c_str(), "r");
}

inline int finish(std::FILE* pipe) {
  const int ending = pclose(pipe);
  return WIFEXITED(ending) ? WEXITSTATUS(ending) : -1;
}
#endif

// Runs pool_compare through the shell, as a user would.
struct Invocation {
  explicit Invocation(const std::string& arguments, const std::string& before = "") {
    const support::WaitingFor waiting("pool_compare " + arguments);
    std::FILE* pipe = shell(before, " 2>&1 " + arguments);
    std::atomic<bool> ended = false;
    // A run is silent until it ends, and slow under a sanitizer: give it two minutes.
    std::thread patience([&] {
      const auto limit = std::chrono::steady_clock::now() + std::chrono::minutes(2);
      while (!ended && std::chrono::steady_clock::now() < limit) {
        support::note_progress();
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
      }
    });
    for (int next = 0; (next = std::fgetc(pipe)) != EOF;) output += static_cast<char>(next);
    status = finish(pipe);
    ended = true;
    patience.join();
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

inline Invocation run_csv(const std::string& arguments, const std::string& before = "") {
  Invocation run("--format csv --repeat 1 " + arguments, before);
  EXPECT_EQ(run.status, 0) << run.output;
  return run;
}
