#pragma once

#include <algorithm>
#include <cstddef>
#include <fstream>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "outcome.hpp"

namespace explore::engine {

inline std::string file_name(std::string_view path) {
  return std::string(path.substr(path.find_last_of("/\\") + 1));
}

inline std::string place(const Site& site) {
  return file_name(site.file) + ":" + std::to_string(site.line);
}

// Turns a failed run into a table with a column for each thread, and the lines that it mentions.
class Report {
 public:
  Report(const Outcome& outcome, Site scenario, std::string_view only_shown)
      : outcome_(outcome), scenario_(scenario) {
    for (Row row : outcome.rows) {
      const std::string_view file = row.site.file;
      const bool is_plumbing = file == scenario.file || file == plumbing.file;
      const bool is_other = !only_shown.empty() && !file.empty() && file_name(file) != only_shown;
      if ((is_plumbing || is_other) && row.kind == Row::Kind::routine) continue;
      if (is_plumbing) row.site = {};
      add(std::move(row));
    }
    shorten();
  }

  std::string text() const {
    return outcome_.failure + "\n\nThe steps that led to it, from top to bottom:\n\n" + table() +
           source_lines() + "\nThe scenario is at " + place(scenario_) + ".";
  }

 private:
  static constexpr int gap = -1;  // The thread of a row that stands for several.
  static constexpr std::ptrdiff_t lead_in = 12;
  static constexpr std::ptrdiff_t ending = 30;
  static constexpr std::size_t longest_loop = 12;

  static bool same(const Row& a, const Row& b) {
    return a.thread == b.thread && a.site.line == b.site.line && a.what == b.what;
  }

  void add(Row row) {
    const auto is_its = [&](const Row& earlier) { return earlier.thread == row.thread; };
    const bool has_begun = std::any_of(rows_.begin(), rows_.end(), is_its);
    if (row.kind == Row::Kind::detour && !has_begun) return;  // There is nothing to be paused in.
    if (!rows_.empty() && rows_.back().thread == row.thread &&
        rows_.back().what == "locks the mutex" && row.what == "unlocks the mutex") {
      rows_.back().what = "locks the mutex, and unlocks it";
    } else {
      rows_.push_back(std::move(row));
    }
  }

  // Keeps two rounds of a loop, and of a long run the end and the rows around the first detour.
  void shorten() {
    for (std::size_t length = 1; length <= longest_loop; ++length) fold_loops(length);
    const auto is_detour = [](const Row& row) { return row.kind == Row::Kind::detour; };
    const auto size = std::ssize(rows_);
    const auto detour = std::find_if(rows_.begin(), rows_.end(), is_detour) - rows_.begin();
    leave_out(detour + lead_in, size - ending);
    leave_out(0, (std::min)(detour - lead_in, size - ending));
  }

  void fold_loops(std::size_t length) {
    for (std::size_t from = 0; from + 2 * length < rows_.size(); ++from) {
      std::size_t end = from + length;
      while (end < rows_.size() && same(rows_[end], rows_[end - length])) ++end;
      if (end - from < 3 * length + 6) continue;
      replace(static_cast<std::ptrdiff_t>(from + 2 * length), static_cast<std::ptrdiff_t>(end),
              "... and so on, again and again ...");
    }
  }

  void leave_out(std::ptrdiff_t from, std::ptrdiff_t to) {
    if (to - from > 3) replace(from, to, "... " + std::to_string(to - from) + " steps ...");
  }

  void replace(std::ptrdiff_t from, std::ptrdiff_t to, std::string words) {
    rows_.insert(rows_.erase(rows_.begin() + from, rows_.begin() + to),
                 {gap, {}, std::move(words), Row::Kind::spoken});
  }

  // A row has one entry, which may run on into the columns to its right.
  std::string table() const {
    std::map<int, std::size_t> columns;
    std::set<std::string_view> files;
    for (const Row& row : rows_) {
      if (row.thread != gap) columns[row.thread] = 0;
      if (row.site.line != 0) files.insert(row.site.file);
    }
    const std::size_t width = columns.size() <= 2 ? 44 : 48 / (columns.size() - 1);
    std::string heading = "  ";
    std::string rules = "  ";
    for (auto& [thread, start] : columns) {
      start = heading.size();
      heading += outcome_.names[static_cast<std::size_t>(thread)] + "  ";
      heading.resize((std::max)(heading.size(), start + width), ' ');
      rules += '|';
      rules.resize(heading.size(), ' ');
    }
    std::string text = heading.substr(0, heading.find_last_not_of(' ') + 1) + "\n";
    for (const Row& row : rows_) {
      text += rules.substr(0, row.thread == gap ? 2 : columns[row.thread]);
      if (row.site.line != 0) {
        text += files.size() > 1 ? place(row.site) : "line " + std::to_string(row.site.line) + ":";
        text += ' ';
      }
      text += row.what + "\n";
    }
    return text;
  }

  std::string source_lines() const {
    std::set<std::pair<std::string, int>> sites;
    for (const Row& row : rows_) {
      if (row.site.line != 0) sites.emplace(row.site.file, row.site.line);
    }
    std::string text;
    for (const auto& [path, number] : sites) {
      std::ifstream file(path);
      std::string line;
      for (int read = 0; read < number; ++read) std::getline(file, line);
      line.erase(0, line.find_first_not_of(" \t"));
      line.erase(line.find_last_not_of('\r') + 1);
      text += "  " + place({path.c_str(), number}) + "  " + line + "\n";
    }
    return text.empty() ? text : "\nThose lines are:\n\n" + text;
  }

  const Outcome& outcome_;
  const Site scenario_;
  std::vector<Row> rows_;
};

}  // namespace explore::engine
