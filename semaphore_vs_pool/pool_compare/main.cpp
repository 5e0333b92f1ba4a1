// pool_compare: the same tasks on a thread per task, on a semaphore and on the five pools.
#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <exception>
#include <iostream>
#include <iterator>
#include <optional>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

#include "measure.hpp"
#include "one_run.hpp"
#include "options.hpp"
#include "style.hpp"
#include "system.hpp"
#include "table.hpp"
#include "text.hpp"
#include "timeline.hpp"
#include "tour.hpp"
#include "trace_file.hpp"
#include "verdict.hpp"

namespace comparison {
namespace {

// False if a run crashed.
bool compare(const Settings& settings, Style style) {
  std::optional<TraceFile> trace;
  if (settings.trace_file) trace.emplace(*settings.trace_file);
  if (!settings.csv) std::cout << wrapped(caption(settings)) << '\n' << std::flush;
  const std::vector<Row> rows = measure(settings);
  if (settings.csv) {
    std::cout << csv(settings, rows);
  } else {
    if (settings.timeline) std::cout << timelines(rows, style);
    std::cout << table(settings, rows, style) << '\n'
              << style.bold(wrapped(verdict(settings, rows)));
  }
  std::cout.flush();  // The figures must not wait for the trace's reader, or be lost with it.
  if (trace) trace->save(rows);
  return std::ranges::none_of(
      rows, [](const Row& row) { return row.figures.outcome == Outcome::crashed; });
}

std::vector<std::string> words_of(const std::string& text) {
  std::istringstream stream(text);
  return {std::istream_iterator<std::string>(stream), {}};
}

bool give_tour(Style style) {
  std::cout << wrapped(
      "Seven ways to run tasks, measured now on this machine: a thread per task (unlimited), the "
      "same behind a semaphore, and the course's five pools (stage1 to stage4, and tuned, which "
      "is stage4 made fast).");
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

// Heeds the NO_COLOR convention.
Style style_of_output() {
  const char* no_colour = std::getenv("NO_COLOR");  // NOLINT(concurrency-mt-unsafe): no threads
  return {os::is_terminal(os::Stream::output) && (no_colour == nullptr || *no_colour == '\0')};
}

bool run(const std::vector<std::string>& arguments) {
  const Style style = style_of_output();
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
    const auto arguments = comparison::os::start(argc, argv, comparison::serve_one_run);
    const bool all_well = comparison::run(arguments);
    if (!std::cout.flush()) throw std::runtime_error("cannot write to standard output");
    return all_well ? 0 : 1;
  } catch (const comparison::UsageError& error) {
    return comparison::fail(error, 2);
  } catch (const std::exception& error) {
    return comparison::fail(error, 1);
  }
}
