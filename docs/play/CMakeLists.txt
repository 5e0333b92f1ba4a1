# The page needs no build. This is for authors: it keeps the page's data true to the programs.
if(NOT Python3_FOUND OR CMAKE_CROSSCOMPILING)
  return()
endif()

set(races
  stage1_lost_update stage1_opposite_orders stage1_lost_wakeup stage1_if_instead_of_while
  stage2_submit_against_close stage3_cancel_against_claim stage4_past_the_maximum
  stage4_submit_against_retirement tuned_claimed_twice tuned_looking_first)
list(TRANSFORM races REPLACE ".+" "$<TARGET_FILE:\\0>" OUTPUT_VARIABLE programs)
set(export Python3::Interpreter "${CMAKE_CURRENT_SOURCE_DIR}/export.py" ${programs})
set(record Python3::Interpreter "${CMAKE_CURRENT_SOURCE_DIR}/record.py" $<TARGET_FILE:pool_compare>)

add_custom_target(export_races COMMAND ${export} VERBATIM)
add_custom_target(record_pools COMMAND ${record} VERBATIM)

if(WORKERPOOL_TESTS)
  add_test(NAME play.levels_are_fresh COMMAND ${export} --check)
  add_test(NAME play.recordings_are_fresh COMMAND ${record} --check)
  add_test(NAME play.test_export WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    COMMAND Python3::Interpreter -m unittest discover -s tests)
  set_tests_properties(play.levels_are_fresh play.recordings_are_fresh play.test_export
    PROPERTIES LABELS docs TIMEOUT 120)
endif()
