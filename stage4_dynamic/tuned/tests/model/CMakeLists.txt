# The tuned pool's own headers, run under the Relacy model checker.
string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
if("${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${build_type}}" MATCHES "-fsanitize")
  return()  # Relacy switches stacks behind a sanitizer's back.
endif()

if(CMAKE_CROSSCOMPILING OR NOT LINUX OR NOT CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  message(STATUS "Relacy is set up for x86-64 Linux only: skipping the model check")
  return()
endif()

find_path(RELACY_INCLUDE_DIR relacy/relacy.hpp)
if(NOT RELACY_INCLUDE_DIR)
  message(STATUS "Relacy (relacy-dev) not found: skipping the model check")
  return()
endif()

set(model ${PROJECT_NAME}_model)
set(scenario_files ring_scenarios.cpp queue_scenarios.cpp idle_scenarios.cpp scaling_scenarios.cpp
  signal_scenarios.cpp fork_scenarios.cpp)

add_library(${model}_checker OBJECT support/checker.cpp)
target_include_directories(${model}_checker SYSTEM PRIVATE "${RELACY_INCLUDE_DIR}")
target_compile_features(${model}_checker PRIVATE cxx_std_20)
# A fortified longjmp refuses to jump to another fiber's stack.
target_compile_options(${model}_checker PRIVATE -U_FORTIFY_SOURCE)

# add_model_program(<target> [<folder of headers to prefer>])
function(add_model_program target)
  add_program(${target} support/main.cpp ${scenario_files})
  target_include_directories(${target} PRIVATE support support/shadow ${ARGN})
  target_link_libraries(${target} PRIVATE ${PROJECT_NAME} ${model}_checker)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON)
endfunction()

add_model_program(${model})
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${scenario_files})
foreach(file IN LISTS scenario_files)
  file(STRINGS ${file} scenarios REGEX "^SCENARIO")
  list(TRANSFORM scenarios REPLACE "SCENARIO\\((.*)\\).*" "\\1")
  foreach(scenario IN LISTS scenarios)
    add_test(NAME ${PROJECT_NAME}.model.${scenario} COMMAND ${model} ${scenario})
    set_tests_properties(${PROJECT_NAME}.model.${scenario} PROPERTIES LABELS model)
  endforeach()
endforeach()

if(NOT COMMAND alter_headers)
  message(STATUS "The model check's mutants need the whole repository and Python 3.11: skipping")
  return()
endif()

alter_headers(mutants mutants.toml "${CMAKE_CURRENT_BINARY_DIR}/mutants")
add_model_program(${model}_mutants "${CMAKE_CURRENT_BINARY_DIR}/mutants")
foreach(mutant IN LISTS alteration_names)
  string(JSON scenario GET "${alteration_details}" ${mutant} scenario)
  string(JSON violation GET "${alteration_details}" ${mutant} reports)
  # The search stops at the first violation, so a generous number of runs costs nothing.
  add_test(NAME ${PROJECT_NAME}.model.mutant.${mutant} COMMAND ${model}_mutants ${scenario})
  set_tests_properties(${PROJECT_NAME}.model.mutant.${mutant} PROPERTIES LABELS model
    ENVIRONMENT "WORKERPOOL_MODEL_MUTANT=${mutant};WORKERPOOL_MODEL_RUNS=200000"
    PASS_REGULAR_EXPRESSION "${scenario}: Relacy reports (${violation}) in run")
endforeach()

# It is the mutants that fail, not the copy that holds them.
add_test(NAME ${PROJECT_NAME}.model.mutants_switched_off COMMAND ${model}_mutants)
set_tests_properties(${PROJECT_NAME}.model.mutants_switched_off PROPERTIES LABELS model
  ENVIRONMENT WORKERPOOL_MODEL_RUNS=1000)
