// Reading and writing files, for the examples. Every failure throws std::system_error.
#pragma once

#include <cerrno>
#include <cstddef>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <string>
#include <system_error>

class File {
 public:
  static constexpr std::size_t block_size = 65'536;

  // `mode` is as for std::fopen.
  File(const std::filesystem::path& path, const char* mode)
      : name_(path.string()), file_(std::fopen(name_.c_str(), mode)) {
    if (!file_) fail();
  }

  // Returns an empty string at the end of the file.
  std::string read_block() {
    std::string block(block_size, '\0');
    block.resize(std::fread(block.data(), 1, block.size(), file_.get()));
    if (std::ferror(file_.get())) fail();
    return block;
  }

  void write(const std::string& block) {
    if (std::fwrite(block.data(), 1, block.size(), file_.get()) != block.size()) fail();
  }

  // A writer must call this: the last bytes are written here, and a destructor cannot throw.
  void close() {
    if (std::fclose(file_.release()) != 0) fail();
  }

 private:
  struct Close {
    void operator()(std::FILE* file) const { std::fclose(file); }
  };

  [[noreturn]] void fail() const { throw std::system_error(errno, std::generic_category(), name_); }

  std::string name_;
  std::unique_ptr<std::FILE, Close> file_;
};
