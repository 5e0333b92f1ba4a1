# add_explored_program(<target> [SUBJECT <header>] SCENARIOS <file>...)
#
# A program that runs the scenarios. SUBJECT is included ahead of each, as `#include "<header>"`.
# The caller adds the include folders of the code under test.
function(add_explored_program target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" SUBJECT SCENARIOS)
  set(here "${CMAKE_CURRENT_FUNCTION_LIST_DIR}")

  if(NOT TARGET explorer)
    find_package(Threads REQUIRED)
    add_library(explorer STATIC "${here}/explorer.cpp")
    target_compile_features(explorer PUBLIC cxx_std_20)
    target_link_libraries(explorer PUBLIC Threads::Threads)
    if(NOT MSVC)  # Whose debug builds refuse to optimise. It halves the time of a search.
      target_compile_options(explorer PRIVATE -O1)
    endif()
    # A learner's folder has its own copy of turns.hpp, beside this file.
    target_include_directories(explorer
      PUBLIC "${here}" PRIVATE "${here}/../../../stage1_basic/pitfalls/support")
  endif()

  add_executable(${target} ${arg_SCENARIOS})
  target_link_libraries(${target} PRIVATE explorer)
  if(arg_SUBJECT)
    target_compile_definitions(${target} PRIVATE "EXPLORER_SUBJECT=\"${arg_SUBJECT}\"")
  endif()
endfunction()
