// Objects cut from slabs: each has memory to itself, and outlives whatever made it.
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <random>
#include <string>
#include <thread>
#include <vector>

#include <gtest/gtest.h>
#include <workerpool/fast/slab.hpp>

namespace {

using workerpool::fast::make_in_slab;
using workerpool::fast::SlabAllocator;
using workerpool::fast::SlabCutter;

TEST(Slabs, BlocksOfAnySizeAreAlignedAndNeverOverlap) {
  using Block = std::vector<std::size_t, SlabAllocator<std::size_t>>;
  constexpr std::size_t past_the_limit = 2 * SlabCutter::largest_block / sizeof(std::size_t);
  std::mt19937 random(1);
  std::vector<Block> blocks(100);
  for (int step = 0; step < 5000; ++step) {
    const std::size_t place = random() % blocks.size();
    Block& block = blocks[place];
    ASSERT_EQ(block, Block(block.size(), place));
    block = Block(1 + random() % past_the_limit, place);
    ASSERT_EQ(reinterpret_cast<std::uintptr_t>(block.data()) % alignof(std::max_align_t), 0U);
  }
}

TEST(Slabs, AnObjectLargerThanASlabIsWhole) {
  std::array<char, 10'000> letters{};
  letters.fill('a');
  const auto large = make_in_slab<decltype(letters)>(letters);
  const auto next = make_in_slab<int>(7);
  EXPECT_EQ(*large, letters);
  EXPECT_EQ(*next, 7);
}

TEST(Slabs, AnObjectOutlivesTheThreadThatMadeIt) {
  std::vector<std::shared_ptr<std::string>> names;
  for (const char* name : {"first", "second"}) {
    std::thread([&] { names.push_back(make_in_slab<std::string>(name)); }).join();
  }
  EXPECT_EQ(*names[0], "first");
  EXPECT_EQ(*names[1], "second");
}

}  // namespace
