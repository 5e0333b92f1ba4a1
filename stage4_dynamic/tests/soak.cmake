# Builds the soak.cpp of the folder that includes this. The target `soak` runs each such program.
set(WORKERPOOL_SOAK_SECONDS 60 CACHE STRING "How long the soak target runs on each pool")
set(soak ${PROJECT_NAME}_soak)
add_program(${soak} soak.cpp)
target_link_libraries(${soak} PRIVATE ${PROJECT_NAME} GTest::gtest)
add_test(NAME ${PROJECT_NAME}.soak COMMAND ${soak} 3 1000)
set_tests_properties(${PROJECT_NAME}.soak PROPERTIES LABELS soak)

if(NOT TARGET soak)
  add_custom_target(soak)
endif()
add_custom_target(run_${soak} COMMAND ${soak} ${WORKERPOOL_SOAK_SECONDS}
  COMMENT "Running ${soak}" USES_TERMINAL VERBATIM)
add_dependencies(soak run_${soak})
