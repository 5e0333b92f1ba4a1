// Reads file names from standard input, one a line, and prints the checksum that `cksum` gives.
#include <cstdint>
#include <deque>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <stdexcept>
#include <string>
#include <utility>

#include <workerpool/pool.hpp>

std::uint32_t hash_file(const std::string& name) {  // Put your own hash here.
  std::uint32_t crc = 0;
  const auto add = [&crc](std::uint32_t byte) {
    crc ^= byte << 24;
    for (int bit = 0; bit < 8; ++bit) crc = (crc << 1) ^ (crc >> 31 ? 0x04c11db7U : 0U);
  };
  std::ifstream file(name, std::ios::binary);
  std::uint64_t size = 0;
  for (char c; file.get(c); ++size) add(static_cast<unsigned char>(c));
  if (!file.eof() || std::filesystem::is_directory(name)) throw std::runtime_error("cannot read");
  for (; size != 0; size >>= 8) add(size & 0xff);
  return ~crc;
}

int main() {
  workerpool::Pool pool(4, 256);
  std::deque<std::pair<std::string, workerpool::Future<std::uint32_t>>> pending;
  int status = 0;

  const auto print_oldest = [&] {
    auto& [name, hash] = pending.front();
    try {
      std::cout << hash.get() << ' ' << name << '\n';
    } catch (const std::exception& error) {
      std::cerr << name << ": " << error.what() << '\n';
      status = 1;
    }
    pending.pop_front();
  };

  for (std::string name; std::getline(std::cin, name);) {
    if (pending.size() == 256) print_oldest();
    pending.emplace_back(name, pool.async(hash_file, name));  // The task has a copy of the name.
  }
  while (!pending.empty()) print_oldest();
  return status;
}
