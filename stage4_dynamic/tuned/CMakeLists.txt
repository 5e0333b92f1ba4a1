# Built as part of stage 4, whose CMake functions and support code it uses.
project(tuned LANGUAGES CXX)

if(WORKERPOOL_TESTS)
  add_library(tuned_test_main ALIAS stage4_test_main)
endif()
add_stage()
