cmake_minimum_required(VERSION 3.25)
project(stage4 LANGUAGES CXX)

include(cmake/stage.cmake)
add_stage()
add_subdirectory(tuned)
