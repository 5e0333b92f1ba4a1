#include "timeline.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "text.hpp"

namespace comparison {
namespace {

constexpr std::size_t label_width = 13;
constexpr std::size_t lane_width = 84;

// Neighbouring tasks differ in colour, and a task has the same one in every timeline.
constexpr std::array<std::string_view, 5> task_colours{"30;46", "30;42", "30;43", "30;45", "30;47"};
constexpr std::string_view trouble_colour = "1;31";

// Maps time to the nearest boundary between columns.
struct Scale {
  std::int64_t end;

  std::size_t column(std::int64_t time) const {
    return static_cast<std::size_t>((time * std::int64_t{lane_width} + end / 2) / end);
  }
};

// A row of characters, each with a colour.
class Lane {
 public:
  void write(std::size_t column, const std::string& text, std::string_view colour) {
    column = std::min(column, lane_width - text.size());
    text_.replace(column, text.size(), text);
    std::fill_n(colours_.begin() + column, text.size(), colour);
  }

  std::string draw(const std::string& label, Style style) const {
    std::string line = pad_right("  " + label, label_width) + style.dim("|");
    for (std::size_t from = 0, to = 0; from < lane_width; from = to) {
      while (to < lane_width && colours_[to] == colours_[from]) ++to;
      line += style.paint(colours_[from], text_.substr(from, to - from));
    }
    return line + style.dim("|") + "\n";
  }

 private:
  std::string text_ = std::string(lane_width, ' ');
  std::array<std::string_view, lane_width> colours_{};
};

// `label` in the middle of `width` characters, if it fits.
std::string centred(const std::string& label, std::size_t width, char fill) {
  std::string text(width, fill);
  if (label.size() <= width) text.replace((width - label.size()) / 2, label.size(), label);
  return text;
}

// [==== 7 ====], or as much of that as fits. The shortest task still gets a column.
std::string task_bar(std::size_t number, std::size_t width) {
  if (width < 2) return "#";
  const std::string label = std::to_string(number);
  const bool roomy = width >= label.size() + 6;
  return "[" + centred(roomy ? " " + label + " " : label, width - 2, '=') + "]";
}

// ~ while the producer was blocked, and x where a task was rejected.
Lane producer_lane(const Recording& recording, Scale scale) {
  std::string text(lane_width + 1, ' ');
  for (const TaskRecord& task : recording.tasks) {
    const std::size_t from = scale.column(task.offered);
    const std::size_t width = scale.column(task.answered) - from;
    if (task.blocked) text.replace(from, width, width, '~');
    if (task.rejected) text[std::min(from, lane_width - 1)] = 'x';
  }
  Lane lane;
  for (std::size_t from = 0; (from = text.find_first_not_of(' ', from)) != std::string::npos;) {
    const char mark = text[from];
    const std::size_t width = text.find_first_not_of(mark, from) - from;
    const bool labelled = mark == '~' && width > 10;
    lane.write(from, centred(labelled ? " blocked " : "", width, mark), trouble_colour);
    from += width;
  }
  return lane;
}

std::vector<Lane> thread_lanes(const Recording& recording, Scale scale) {
  std::vector<Lane> lanes;
  for (std::size_t index = 0; index < recording.tasks.size(); ++index) {
    const TaskRecord& task = recording.tasks[index];
    if (task.rejected) continue;
    lanes.resize(std::max(lanes.size(), task.thread));
    const std::size_t from = scale.column(task.started);
    lanes[task.thread - 1].write(from, task_bar(index + 1, scale.column(task.ended) - from),
                                 task_colours[index % task_colours.size()]);
  }
  return lanes;
}

std::string summary(const Recording& recording, Scale scale) {
  const Figures& figures = recording.figures;
  std::string text =
      count_of(figures.tasks_run, "task") + " on " + count_of(figures.threads_created, "thread");
  if (figures.rejected > 0) return text + "; " + with_commas(figures.rejected) + " rejected (x)";

  // The task named is the first whose wait is long enough to see, not one that only had to let a
  // worker wake up.
  std::int64_t blocked = 0;
  std::string first;
  for (std::size_t index = 0; index < recording.tasks.size(); ++index) {
    const TaskRecord& task = recording.tasks[index];
    if (!task.blocked) continue;
    blocked += task.answered - task.offered;
    if (first.empty() && scale.column(task.answered - task.offered) > 1) {
      first = ", held up from task " + std::to_string(index + 1);
    }
  }
  if (blocked == 0) return text + "; the producer was never blocked";
  return text + "; the producer was blocked for " + time_text(blocked) + first;
}

std::string axis(Scale scale) {
  const std::string end = time_text(scale.end);
  std::string text = centred(time_text(scale.end / 2), lane_width + 2, ' ');
  text.front() = '0';
  return std::string(label_width, ' ') + text.replace(text.size() - end.size(), end.size(), end);
}

std::string timeline(const Row& row, Scale scale, Style style) {
  const Recording& recording = row.recording;
  std::string text = style.bold(row.name()) + ": " + summary(recording, scale) + "\n";
  text += producer_lane(recording, scale).draw("producer", style);
  const std::vector<Lane> lanes = thread_lanes(recording, scale);
  for (std::size_t index = 0; index < lanes.size(); ++index) {
    text += lanes[index].draw("thread " + std::to_string(index + 1), style);
  }
  if (const std::uint64_t unused = recording.figures.threads_created - lanes.size(); unused > 0) {
    text += "  and " + count_of(unused, "thread") + " that ran no task\n";
  }
  return text + style.dim(axis(scale)) + "\n\n";
}

}  // namespace

std::string timelines(const std::vector<Row>& rows, Style style) {
  Scale scale{1};
  for (const Row& row : rows) scale.end = std::max(scale.end, row.recording.figures.wall);
  std::string text;
  for (const Row& row : rows) {
    if (row.ok()) text += timeline(row, scale, style);
  }
  return text;
}

}  // namespace comparison
