#pragma once

#include <cstdlib>
#include <functional>
#include <string>

#include <gtest/gtest.h>

namespace support {

// Runs `program` in a process of its own, which must write exactly `text` on standard error.
inline void expect_standard_error(const std::string& text, const std::function<void()>& program) {
  const auto run_and_exit = [&] {
    program();
    std::_Exit(testing::Test::HasFailure() ? EXIT_FAILURE : EXIT_SUCCESS);
  };
  EXPECT_EXIT(run_and_exit(), testing::ExitedWithCode(EXIT_SUCCESS),
              testing::Matcher<const std::string&>(text));
}

}  // namespace support
