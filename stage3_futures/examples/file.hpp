// Reading and writing files, for the examples. Every failure throws std::system_error.
#pragma once

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>
#endif

#include <cerrno>
#include <cstddef>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <system_error>

// A program's arguments are UTF-8, which MinGW 12 must be told.
inline std::filesystem::path path_from(std::string_view argument) {
  return std::u8string(argument.begin(), argument.end());
}

class File {
 public:
  static constexpr std::size_t block_size = 65'536;

  // `create` refuses a file that exists. Both are binary: no line ending is changed.
  enum Mode { read, create };

  File(const std::filesystem::path& path, Mode mode)
      : name_(path.string()), file_(open(name_.c_str(), mode)) {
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

  // Closes the file, if it is still open, and reports nothing.
  void abandon() { file_.reset(); }

 private:
  struct Close {
    void operator()(std::FILE* file) const { std::fclose(file); }
  };

  static std::FILE* open(const char* name, Mode mode) {
    if (mode == read) return std::fopen(name, "rb");
#ifdef _WIN32  // The older of its two C libraries ignores the x.
    const int file = _open(name, _O_WRONLY | _O_BINARY | _O_CREAT | _O_EXCL, _S_IREAD | _S_IWRITE);
    return file == -1 ? nullptr : _fdopen(file, "wb");
#else
    return std::fopen(name, "wbx");
#endif
  }

  [[noreturn]] void fail() const { throw std::system_error(errno, std::generic_category(), name_); }

  std::string name_;
  std::unique_ptr<std::FILE, Close> file_;
};
