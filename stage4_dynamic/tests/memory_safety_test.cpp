// Places where a mistake would touch memory that is not its own. The sanitizers are the judges.
#include <array>
#include <cstddef>
#include <memory>

#include <gtest/gtest.h>
#include <workerpool/pool.hpp>

#include "scaling_helpers.hpp"
#include "support/background.hpp"
#include "support/racers.hpp"
#include "support/sanitizers.hpp"

namespace {

TEST(Promise15_CancelAndDestruction, ARaceEitherStopsTheTaskOrLeavesItAlone) {
  support::Racers racers("cancel and the destructor", 2);
  for (std::size_t round = 0; round < 200; ++round) {
    auto pool = std::make_unique<Pool>(1, 1);
    const Holders holders;
    holders.occupy(*pool, 1);
    bool ran = false;
    bool cancelled = false;
    workerpool::Future<void> future = pool->async([&ran] { ran = true; });
    racers.race([&](std::size_t racer) {
      holders.release();
      if (racer == round % 2) {
        pool.reset();
      } else {
        cancelled = future.cancel();
      }
    });
    ASSERT_NE(ran, cancelled);
    ASSERT_EQ(future.result().ok(), ran);
  }
}

TEST(Promise15_CancelAndDestruction, ACancelThatIsStillUnderWayOutlivesThePool) {
  support::Gate in_cancel("the gate in a capture's destructor");
  auto pool = std::make_unique<Pool>(1, 1);
  const Holders holders;
  holders.occupy(*pool, 1);
  workerpool::Future<void> future =
      pool->async([capture = support::on_destruction([&in_cancel] { in_cancel.pass(); })] {});
  const support::Background canceller("cancel", [&] { EXPECT_TRUE(future.cancel()); });
  in_cancel.wait_for_arrivals(1);
  holders.release();
  pool.reset();
  in_cancel.open();
}

#ifdef UNDER_ADDRESS_SANITIZER
// Were captures cut from a larger block, the sanitizer could not tell where one of them ends.
TEST(AddressSanitizerDeathTest, ReportsATaskThatOverrunsItsCapture) {
  const auto overrun = [capture = std::array<char, 64>{}]() mutable {
    volatile char* volatile bytes = capture.data();  // Hides the mistake from the compiler.
    for (std::size_t i = 0; i < capture.size() + 16; ++i) bytes[i] = 1;
  };
  EXPECT_DEATH(Pool(1, 1).submit(overrun), "AddressSanitizer: heap-buffer-overflow");
  EXPECT_DEATH(Pool(1, 1).async(overrun).get(), "AddressSanitizer: heap-buffer-overflow");
}
#endif

}  // namespace
