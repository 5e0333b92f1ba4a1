// Copies an ASCII file in capital letters, as `tr a-z A-Z` would, with one task for each block.
// Memory does not grow with the file. After an error, OUTPUT is as it was before.
#include <cstddef>
#include <cstdint>
#include <exception>
#include <filesystem>
#include <iostream>
#include <map>
#include <stdexcept>
#include <string>
#include <utility>

#include <workerpool/group.hpp>

#include "file.hpp"

namespace fs = std::filesystem;

// Put your own work here. The result need not have the same size as the block.
std::string transform(std::string block, std::uint64_t offset) {
  for (char& c : block) {
    if (static_cast<unsigned char>(c) > 127) {
      throw std::runtime_error("the byte at offset " + std::to_string(offset) + " is not ASCII");
    }
    if (c >= 'a' && c <= 'z') c = static_cast<char>(c - 'a' + 'A');
    ++offset;
  }
  return block;
}

void transform_in_order(File& input, File& output) {
  // An error waits for its turn as a block does, so the one reported is the earliest in the file.
  using Outcome = workerpool::Result<std::string>;
  constexpr std::size_t most_unwritten = 16;
  workerpool::Pool pool(4, most_unwritten);
  workerpool::ResultGroup<std::pair<std::uint64_t, Outcome>> blocks(pool);
  std::map<std::uint64_t, Outcome> finished;
  std::uint64_t read = 0;
  std::uint64_t written = 0;

  const auto write_next = [&] {
    while (!finished.contains(written)) finished.insert(std::move(blocks.next()->value()));
    output.write(finished.at(written).value());
    finished.erase(written++);
  };

  for (std::string block = input.read_block(); !block.empty(); block = input.read_block()) {
    if (read - written == most_unwritten) write_next();
    blocks.run([number = read++, block = std::move(block)]() mutable {
      const auto work = [&] { return transform(std::move(block), number * File::block_size); };
      return std::pair(number, Outcome::of(work));
    });
  }
  while (written < read) write_next();
}

// Writes under another name, and renames the file only once it is complete.
void transform_file(const fs::path& from, const fs::path& to) {
  const fs::file_status old = fs::symlink_status(to);
  if (fs::exists(old) && !fs::is_regular_file(old)) {
    throw std::runtime_error(to.string() + ": Not a regular file");
  }
  const fs::path partial = fs::path(to) += ".partial";
  File input(from, File::read);
  File output(partial, File::create);  // Refuses a file that exists, which is somebody else's.
  try {
    if (fs::exists(old)) fs::permissions(partial, old.permissions());
    transform_in_order(input, output);
    input.close();  // Windows cannot rename, replace or remove a file that is open.
    output.close();
    fs::rename(partial, to);
  } catch (...) {
    output.abandon();
    fs::remove(partial);
    throw;
  }
}

int main(int argc, char** argv) {
  if (argc != 3) {
    std::cerr << "usage: upper_case INPUT OUTPUT\n";
    return 2;
  }
  try {
    transform_file(path_from(argv[1]), path_from(argv[2]));
  } catch (const std::exception& error) {
    std::cerr << "upper_case: " << error.what() << '\n';
    return 1;
  }
}
