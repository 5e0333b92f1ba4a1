#include "table.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "text.hpp"

namespace comparison {
namespace {

double real(std::int64_t value) {
  return static_cast<double>(value);
}

std::string work_text(const Work& work) {
  if (work.length().count() == 0) return "no work";
  const std::string length = time_text(work.length().count());
  if (work.kind() == Work::Kind::service) return "a service call of " + length + " or more";
  return length + (work.kind() == Work::Kind::sleep ? " of sleep" : " of computing");
}

struct Cell {
  std::string upper_heading;
  std::string lower_heading;
  std::string text;
};

std::vector<Cell> table_cells(const Settings& settings, const Row& row) {
  const Figures& figures = row.figures;
  const double spread = 100 * real(row.slowest_wall - row.fastest_wall) / real(figures.wall);
  const double mebibytes = static_cast<double>(figures.peak_memory_kib) / 1024;
  const auto wait = [&](std::int64_t time) {
    return figures.waits_sampled > 0 ? time_text(time) : "-";
  };
  std::vector<Cell> cells{
      {"wall", "time", time_text(figures.wall)},
      {"", "spread", settings.repeat > 1 ? fixed(spread, 0) + "%" : "-"},
      {"tasks per", "second", three_figures(figures.tasks_per_second())},
      {"threads", "created", with_commas(figures.threads_created)},
      {"peak", "at once", with_commas(figures.peak_concurrency)},
      {"peak", "memory", fixed(mebibytes, mebibytes < 100 ? 1 : 0) + " MiB"},
      {"CPU", "time", time_text(figures.cpu)},
  };
  // A crowded service delays a task after it has started, which no wait would show.
  if (!settings.calls_service()) cells.push_back({"median", "wait", wait(figures.wait_p50)});
  cells.push_back({"p99", "wait", wait(figures.wait_p99)});
  if (settings.calls_service()) cells.push_back({"p99", "response", wait(figures.response_p99)});
  if (settings.reject) cells.push_back({"tasks", "rejected", with_commas(figures.rejected)});
  return cells;
}

std::string status_word(Outcome outcome) {
  switch (outcome) {
    case Outcome::ok:
      return "ok";
    case Outcome::skipped:
      return "skipped";
    case Outcome::out_of_memory:
      return "out_of_memory";
    case Outcome::out_of_threads:
      return "out_of_threads";
    case Outcome::thread_cap:
      return "thread_cap";
    case Outcome::crashed:
      break;
  }
  return "crashed";
}

// Each column's name and value.
std::vector<std::pair<std::string, std::string>> csv_figures(const Row& row) {
  const Figures& figures = row.figures;
  const auto milliseconds = [](std::int64_t time) { return fixed(real(time) / 1e6, 3); };
  const auto wait = [&](std::int64_t time) {
    return figures.waits_sampled > 0 ? fixed(real(time) / 1e3, 3) : "";
  };
  return {
      {"tasks_run", std::to_string(figures.tasks_run)},
      {"rejected", std::to_string(figures.rejected)},
      {"wall_ms", milliseconds(figures.wall)},
      {"wall_min_ms", milliseconds(row.fastest_wall)},
      {"wall_max_ms", milliseconds(row.slowest_wall)},
      {"tasks_per_s", row.ok() ? fixed(figures.tasks_per_second(), 2) : ""},
      {"threads_created", std::to_string(figures.threads_created)},
      {"peak_concurrency", std::to_string(figures.peak_concurrency)},
      {"peak_memory_kib", std::to_string(figures.peak_memory_kib)},
      {"cpu_ms", milliseconds(figures.cpu)},
      {"wait_p50_us", wait(figures.wait_p50)},
      {"wait_p99_us", wait(figures.wait_p99)},
      {"waits_sampled", std::to_string(figures.waits_sampled)},
      {"response_p99_us", wait(figures.response_p99)},
  };
}

}  // namespace

std::string caption(const Settings& settings) {
  const Limits& limits = settings.limits;
  std::string text = count_of(settings.tasks, "task") + " with " + work_text(settings.work) +
                     ", limited to " + with_commas(limits.workers) + " at once";
  if (limits.min_workers < limits.workers) {
    text += " (stage4 and tuned start with " + with_commas(limits.min_workers) + ")";
  }
  text += "; pools queue " + with_commas(limits.queue);
  if (settings.rate) text += "; " + count_of(*settings.rate, "arrival") + " a second";
  if (settings.reject) text += "; rejected when full";
  return text + (settings.repeat > 1 ? "; median of " + count_of(settings.repeat, "run") : "") +
         ".";
}

std::string table(const Settings& settings, const std::vector<Row>& rows, Style style) {
  // Columns are as wide as their contents, so the lines grow together, a column at a time.
  constexpr std::size_t name_width = 9;
  std::string upper = pad_right("", name_width);
  std::string lower = pad_right("strategy", name_width);
  std::vector<std::string> lines(rows.size());
  std::vector<std::vector<Cell>> cells(rows.size());
  std::size_t columns = 0;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    if (rows[row].ok()) cells[row] = table_cells(settings, rows[row]);
    columns = std::max(columns, cells[row].size());
  }
  for (std::size_t column = 0; column < columns; ++column) {
    Cell heading;
    std::size_t width = 0;
    for (const std::vector<Cell>& row : cells) {
      if (row.empty()) continue;
      heading = row[column];
      width = std::max(
          {width, heading.upper_heading.size(), heading.lower_heading.size(), heading.text.size()});
    }
    upper += pad_left(heading.upper_heading, width + 2);
    lower += pad_left(heading.lower_heading, width + 2);
    for (std::size_t row = 0; row < rows.size(); ++row) {
      if (rows[row].ok()) lines[row] += pad_left(cells[row][column].text, width + 2);
    }
  }

  std::string text;
  if (columns > 0) {
    text = style.bold(upper) + "\n" + style.bold(lower) + "\n" +
           style.dim(std::string(lower.size(), '-')) + "\n";
  }
  for (std::size_t row = 0; row < rows.size(); ++row) {
    text += pad_right(rows[row].name(), name_width);
    text += rows[row].ok() ? lines[row] : "  " + rows[row].note;
    text += "\n";
  }
  return text;
}

std::string csv(const Settings& settings, const std::vector<Row>& rows) {
  std::string text = "strategy,status,tasks";
  for (const auto& [name, value] : csv_figures(rows.front())) text += "," + name;
  text += ",note\n";
  for (const Row& row : rows) {
    text += row.name() + "," + status_word(row.figures.outcome) + ",";
    text += std::to_string(settings.tasks);
    for (const auto& [name, value] : csv_figures(row)) text += row.ok() ? "," + value : ",";
    text += row.ok() ? ",\n" : ",\"" + row.note + "\"\n";
  }
  return text;
}

}  // namespace comparison
