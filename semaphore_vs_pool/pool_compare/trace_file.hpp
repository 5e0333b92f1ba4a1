#pragma once

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <stdexcept>
#include <string>
#include <system_error>
#include <utility>
#include <vector>

#include "options.hpp"
#include "row.hpp"
#include "text.hpp"
#include "trace.hpp"

namespace comparison {

// Where --trace writes. It is opened before the runs, so that a bad path wastes none of them, and
// only once, because the reader of a named pipe leaves as soon as the pipe is closed.
class TraceFile {
 public:
  // Appending leaves an old trace whole until there is a new one to replace it.
  explicit TraceFile(std::string path) : path_(std::move(path)), file_(path_, std::ios::app) {
    if (!file_) throw UsageError(cannot_write());
  }

  void save(const std::vector<Row>& rows) {
    if (std::filesystem::is_regular_file(path_)) std::filesystem::resize_file(path_, 0);
    write_trace(file_, rows);
    file_.close();
    if (!file_) throw std::runtime_error(cannot_write());
  }

 private:
  std::string cannot_write() const {
    const std::string reason = std::generic_category().message(errno);
    return "--trace cannot write " + in_quotes(path_) + ": " + reason;
  }

  const std::string path_;
  std::ofstream file_;
};

}  // namespace comparison
