#include <exception>
#include <memory>
#include <stdexcept>
#include <utility>

#include <gtest/gtest.h>
#include <workerpool/pool.hpp>

namespace {

using workerpool::Result;

TEST(Promise15_Result, HoldsAValue) {
  auto result = Result<int>::of([] { return 7; });
  EXPECT_TRUE(result.ok());
  EXPECT_FALSE(result.error());
  EXPECT_EQ(result.value(), 7);
  EXPECT_EQ(&result.value(), &std::as_const(result).value());
}

TEST(Promise15_Result, ValueRethrowsWheneverThereIsNone) {
  auto result = Result<int>::of([]() -> int { throw std::domain_error("no value"); });
  EXPECT_FALSE(result.ok());
  EXPECT_THROW(result.value(), std::domain_error);
  EXPECT_THROW(std::as_const(result).value(), std::domain_error);
  ASSERT_TRUE(result.error());
  EXPECT_THROW(std::rethrow_exception(result.error()), std::domain_error);
}

TEST(Promise15_Result, OfVoidIsOkOrHoldsAnError) {
  int calls = 0;
  auto returned = Result<void>::of([&calls] { ++calls; });
  EXPECT_EQ(calls, 1);
  EXPECT_TRUE(returned.ok());
  EXPECT_NO_THROW(returned.value());

  auto threw = Result<void>::of([] { throw 7; });
  EXPECT_FALSE(threw.ok());
  EXPECT_THROW(threw.value(), int);
}

TEST(Promise15_Result, GivesUpAMoveOnlyValue) {
  auto result = Result<std::unique_ptr<int>>::of([] { return std::make_unique<int>(7); });
  const std::unique_ptr<int> value = std::move(result.value());
  EXPECT_EQ(*value, 7);
}

TEST(Promise15_Result, TellsAReturnedExceptionFromAThrownOne) {
  const std::exception_ptr error = std::make_exception_ptr(7);
  const auto returned = Result<std::exception_ptr>::of([&]() -> auto& { return error; });
  EXPECT_TRUE(returned.ok());
  EXPECT_TRUE(returned.value() == error);

  const auto thrown = Result<std::exception_ptr>::failure(error);
  EXPECT_FALSE(thrown.ok());
  EXPECT_TRUE(thrown.error() == error);
}

}  // namespace
