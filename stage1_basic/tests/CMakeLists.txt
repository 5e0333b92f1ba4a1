add_stage_tests(
  PROMISES
    channel_test.cpp
    channel_wakeup_test.cpp
    running_test.cpp
    close_test.cpp
    resources_test.cpp
    arguments_test.cpp
    random_test.cpp
  LIMITATIONS
    limitations_test.cpp)

target_sources(${PROJECT_NAME}_tests PRIVATE stand_ins_test.cpp)
