// pool_compare: the same tasks on a thread per task, on a semaphore and on the four pools.
#include <algorithm>
#include <cerrno>
#include <cstddef>
#include <exception>
#include <fstream>
#include <iostream>
#include <iterator>
#include <sstream>
#include <stdexcept>
#include <string>
#include <system_error>
#include <vector>

#include "measure.hpp"
#include "options.hpp"
#include "style.hpp"
#include "table.hpp"
#include "text.hpp"
#include "timeline.hpp"
#include "tour.hpp"
#include "trace.hpp"
#include "verdict.hpp"

namespace comparison {
namespace {

std::string cannot_write(const std::string& path) {
  const std::string reason = std::generic_category().message(errno);
  return "--trace cannot write " + in_quotes(path) + ": " + reason;
}

// Better to learn of a bad path before the runs than after. Appending leaves an old trace whole.
void check_writable(const std::string& path) {
  if (!std::ofstream(path, std::ios::app)) throw UsageError(cannot_write(path));
}

void save_trace(const std::string& path, const std::vector<Row>& rows) {
  std::ofstream file(path);
  write_trace(file, rows);
  file.close();
  if (!file) throw std::runtime_error(cannot_write(path));
}

// False if a run crashed.
bool compare(const Settings& settings, Style style) {
  if (settings.trace_file) check_writable(*settings.trace_file);
  if (!settings.csv) std::cout << wrapped(caption(settings)) << '\n' << std::flush;
  const std::vector<Row> rows = measure(settings);
  if (settings.csv) {
    std::cout << csv(settings, rows);
  } else {
    if (settings.timeline) std::cout << timelines(rows, style);
    std::cout << table(settings, rows, style) << '\n'
              << style.bold(wrapped(verdict(settings, rows)));
  }
  if (settings.trace_file) save_trace(*settings.trace_file, rows);
  return std::ranges::none_of(
      rows, [](const Row& row) { return row.figures.outcome == Outcome::crashed; });
}

std::vector<std::string> words_of(const std::string& text) {
  std::istringstream stream(text);
  return {std::istream_iterator<std::string>(stream), {}};
}

bool give_tour(Style style) {
  std::cout << wrapped(
      "Six ways to run tasks, measured now on this machine: a thread per task (unlimited), the "
      "same behind a semaphore, and the course's four pools (stage1 to stage4).");
  bool all_well = true;
  for (std::size_t index = 0; index < tour.size(); ++index) {
    const Scene& scene = tour[index];
    const std::string title =
        "== " + std::to_string(index + 1) + ". " + std::string(scene.title) + " ";
    const std::string options(scene.options);
    std::cout << "\n"
              << style.paint("1;36", title + std::string(page_width - 1 - title.size(), '='))
              << "\n\n"
              << wrapped(std::string(scene.question)) << "\n"
              << style.dim("$ pool_compare " + options) << "\n";
    all_well &= compare(parse_options(words_of(options)), style);
  }
  std::cout << "\npool_compare --help explains the columns, and how to run your own comparison.\n";
  return all_well;
}

bool run(const std::vector<std::string>& arguments) {
  const Style style = Style::of_standard_output();
  if (arguments.empty()) return give_tour(style);
  if (std::ranges::count(arguments, "--help") + std::ranges::count(arguments, "-h") > 0) {
    std::cout << help();
    return true;
  }
  return compare(parse_options(arguments), style);
}

int fail(const std::exception& error, int status) {
  std::cerr << "pool_compare: " << error.what() << '\n';
  return status;
}

}  // namespace
}  // namespace comparison

int main(int argc, char** argv) {
  try {
    const bool all_well = comparison::run({argv + 1, argv + argc});
    if (!std::cout.flush()) throw std::runtime_error("cannot write to standard output");
    return all_well ? 0 : 1;
  } catch (const comparison::UsageError& error) {
    return comparison::fail(error, 2);
  } catch (const std::exception& error) {
    return comparison::fail(error, 1);
  }
}
