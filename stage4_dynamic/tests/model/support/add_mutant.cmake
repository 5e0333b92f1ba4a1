# Mutants live in one generated copy of the headers, each behind a switch that is read at run time.
# A test turns on exactly one, and all of them cost a single build.
cmake_path(SET shipped_headers NORMALIZE "${PROJECT_SOURCE_DIR}/include/workerpool")
set(mutant_include "${CMAKE_CURRENT_BINARY_DIR}/mutants")

# add_mutant(<name> <header> AFTER <text> <change> SCENARIO <scenario> REPORTS <violation>)
# Changes the first match that follows the AFTER text. <change> is one of:
#   STATEMENT <code> [WITH <code>]   replaces a statement, or removes it
#   VALUE <code> WITH <code>         replaces an expression
#   LOAD <atomic>                    makes an implicit load an acquire load
function(add_mutant name header)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "AFTER;STATEMENT;VALUE;LOAD;WITH;SCENARIO;REPORTS" "")
  set(original "${arg_STATEMENT}${arg_VALUE}${arg_LOAD}")
  set(off "model::mutant != \"${name}\"")
  if(DEFINED arg_STATEMENT)
    set(switched "(${off} ? void(${original}) : void(${arg_WITH}))")
  elseif(DEFINED arg_VALUE)
    set(switched "(${off} ? (${original}) : (${arg_WITH}))")
  else()
    set(switched "${original}.load(${off} ? std::memory_order_seq_cst : std::memory_order_acquire)")
  endif()

  get_property(text DIRECTORY PROPERTY "mutated ${header}")
  if("${text}" STREQUAL "")
    file(READ "${shipped_headers}/${header}" text)
    set_property(DIRECTORY APPEND PROPERTY MUTATED_HEADERS ${header})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${shipped_headers}/${header}")
  endif()
  split_at("${text}" "${arg_AFTER}" start rest)
  split_at("${rest}" "${original}" middle end)
  set_property(DIRECTORY PROPERTY "mutated ${header}"
    "${start}${arg_AFTER}${middle}${switched}${end}")

  # The search stops at the first violation, so a generous number of runs costs nothing.
  set(test ${PROJECT_NAME}.model.mutant.${name})
  add_test(NAME ${test} COMMAND ${PROJECT_NAME}_model_mutants ${arg_SCENARIO})
  set_tests_properties(${test} PROPERTIES LABELS model
    ENVIRONMENT "WORKERPOOL_MODEL_MUTANT=${name};WORKERPOOL_MODEL_RUNS=200000"
    PASS_REGULAR_EXPRESSION "${arg_SCENARIO}: Relacy reports (${arg_REPORTS}) in run")
endfunction()

# For add_mutant, whose name and header it quotes.
function(split_at text wanted before after)
  string(FIND "${text}" "${wanted}" position)
  if(position EQUAL -1)
    message(FATAL_ERROR "The mutant ${name} needs `${wanted}`, which has gone from ${header}. "
      "Bring ${CMAKE_CURRENT_SOURCE_DIR}/mutants.cmake up to date.")
  endif()
  string(SUBSTRING "${text}" 0 ${position} head)
  string(LENGTH "${head}${wanted}" length)
  string(SUBSTRING "${text}" ${length} -1 tail)
  set(${before} "${head}" PARENT_SCOPE)
  set(${after} "${tail}" PARENT_SCOPE)
endfunction()

# Call after the last add_mutant. A file that has not changed keeps its date.
function(write_mutated_headers)
  get_property(headers DIRECTORY PROPERTY MUTATED_HEADERS)
  foreach(header IN LISTS headers)
    get_property(text DIRECTORY PROPERTY "mutated ${header}")
    file(CONFIGURE OUTPUT "${mutant_include}/workerpool/${header}" CONTENT "@text@" @ONLY)
  endforeach()
endfunction()
