add_stage_tests(PROMISES
  growth_test.cpp
  retirement_test.cpp
  resize_test.cpp
  no_threads_test.cpp
  metrics_test.cpp
  options_test.cpp
  overflow_test.cpp
  queue_test.cpp
  inheritance_test.cpp
  cpu_quota_test.cpp
  memory_safety_test.cpp
  random_test.cpp)

# Modules that share a pool must share the C++ runtime, where MinGW keeps its table of threads. So
# these targets are not linked statically, and the runtime's DLLs are put beside them.
function(share_mingw_runtime)
  foreach(target IN LISTS ARGN)
    get_property(options TARGET ${target} PROPERTY LINK_OPTIONS)
    list(REMOVE_ITEM options -static)
    set_property(TARGET ${target} PROPERTY LINK_OPTIONS ${options})
  endforeach()
  cmake_path(GET CMAKE_CXX_COMPILER PARENT_PATH compiler_folder)
  foreach(name IN ITEMS stdc++-6 gcc_s_seh-1 winpthread-1 c++ unwind)
    find_file(dll_${name} lib${name}.dll NO_CACHE NO_DEFAULT_PATH
      PATHS "${compiler_folder}" ${CMAKE_CXX_IMPLICIT_LINK_DIRECTORIES})
    if(dll_${name})
      file(COPY "${dll_${name}}" DESTINATION .)
    endif()
  endforeach()
endfunction()

# Adds modules_test.cpp to a suite, with the shared library and the plug-in that it needs.
function(add_module_tests suite)
  set(module ${PROJECT_NAME}_module)
  add_library(${module} OBJECT "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/module.cpp")
  enable_warnings(${module})
  use_test_support(${module} "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/support")
  set_target_properties(${module} PROPERTIES
    POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
  target_link_libraries(${module} PRIVATE ${PROJECT_NAME})
  add_library(${module}_library SHARED $<TARGET_OBJECTS:${module}>)
  add_library(${module}_plug_in MODULE $<TARGET_OBJECTS:${module}>)

  set(program ${suite}_tests)
  target_sources(${program} PRIVATE "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/modules_test.cpp")
  target_link_libraries(${program} PRIVATE ${module}_library ${CMAKE_DL_LIBS})
  target_compile_definitions(${program} PRIVATE "PLUG_IN_PATH=\"$<TARGET_FILE:${module}_plug_in>\"")
  add_dependencies(${program} ${module}_plug_in)
  if(MINGW)
    share_mingw_runtime(${program} ${module}_library ${module}_plug_in)
  endif()
endfunction()

add_module_tests(${PROJECT_NAME})

include(soak.cmake)
