#pragma once

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <stdexcept>
#include <string>
#include <system_error>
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
  explicit TraceFile(const std::string& name)
      : name_(name),
        path_(std::u8string(name.begin(), name.end())),
        file_(path_, std::ios::app | std::ios::binary) {
    if (!file_) throw UsageError(cannot_write());
  }

  void save(const std::vector<Row>& rows) {
    // A pipe or a device has no length, and so no old trace to remove.
    if (file_.seekp(0, std::ios::end).tellp() > 0) std::filesystem::resize_file(path_, 0);
    file_.clear();
    write_trace(file_, rows);
    file_.close();
    if (!file_) throw std::runtime_error(cannot_write());
  }

 private:
  std::string cannot_write() const {
    const std::string reason = std::generic_category().message(errno);
    return "--trace cannot write " + in_quotes(name_) + ": " + reason;
  }

  const std::string name_;  // In UTF-8.
  const std::filesystem::path path_;
  std::ofstream file_;
};

}  // namespace comparison
