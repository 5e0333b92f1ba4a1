# peer_benchmarks: every workload on every stage, and on whichever other libraries are installed.
if(WIN32 OR CMAKE_CROSSCOMPILING)
  message(STATUS "peer_benchmarks needs fork and this machine's own libraries: leaving it out")
  return()
endif()

add_benchmark(peer_benchmarks no_pool.cpp tuned.cpp)
target_link_libraries(peer_benchmarks PRIVATE tuned)

# Compiles stage.cpp against the headers in `include`, in a namespace of their own, into `program`.
function(enter_headers program name include)
  add_library(contender_${name} OBJECT stage.cpp)
  target_include_directories(contender_${name} PRIVATE "${include}")
  target_compile_definitions(contender_${name} PRIVATE
    workerpool=workerpool_${name} CONTENDER="${name}")
  target_link_libraries(contender_${name} PRIVATE semaphore_vs_pool benchmark::benchmark)
  target_link_libraries(${program} PRIVATE contender_${name})
endfunction()

foreach(stage IN ITEMS stage1 stage2 stage3 stage4)
  get_target_property(include ${stage} INTERFACE_INCLUDE_DIRECTORIES)
  enter_headers(peer_benchmarks ${stage} "${include}")
endforeach()

set(missing "")

find_package(TBB 2021.6 QUIET)
if(TBB_FOUND)
  target_sources(peer_benchmarks PRIVATE tbb.cpp)
  target_link_libraries(peer_benchmarks PRIVATE TBB::tbb)
else()
  list(APPEND missing tbb)
endif()

find_package(OpenMP QUIET)
if(OpenMP_CXX_FOUND)
  target_sources(peer_benchmarks PRIVATE openmp.cpp)
  target_link_libraries(peer_benchmarks PRIVATE OpenMP::OpenMP_CXX)
else()
  list(APPEND missing openmp)
endif()

set(header_only_peers asio atomic_queue moodycamel taskflow)
set(their_headers asio/thread_pool.hpp atomic_queue/atomic_queue.h blockingconcurrentqueue.h
  taskflow/core/task_group.hpp)
foreach(peer header IN ZIP_LISTS header_only_peers their_headers)
  find_path(${peer}_INCLUDE_DIR ${header} PATH_SUFFIXES concurrentqueue concurrentqueue/moodycamel)
  if(${peer}_INCLUDE_DIR)
    target_sources(peer_benchmarks PRIVATE ${peer}.cpp)
    target_include_directories(peer_benchmarks SYSTEM PRIVATE "${${peer}_INCLUDE_DIR}")
  else()
    list(APPEND missing ${peer})
  endif()
endforeach()

if(missing)
  list(JOIN missing ", " missing)
  message(STATUS "Not found, so left out of peer_benchmarks: ${missing}")
endif()

if(COMMAND alter_headers)
  alter_headers(variants techniques.toml "${CMAKE_CURRENT_BINARY_DIR}")
  foreach(variant IN LISTS alteration_names)
    enter_headers(peer_benchmarks ${variant} "${CMAKE_CURRENT_BINARY_DIR}/${variant}")
  endforeach()
else()
  message(STATUS "Python 3.11 not found: leaving techniques.toml out of peer_benchmarks")
endif()

# `report` runs everything, and rewrites the tables and charts of docs/benchmarks.md.
function(has_matplotlib result python)
  execute_process(COMMAND "${python}" -c "import matplotlib" RESULT_VARIABLE failed ERROR_QUIET)
  if(failed)
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()

find_program(PLOTTING_PYTHON python3 VALIDATOR has_matplotlib)
if(PLOTTING_PYTHON)
  add_custom_target(report
    COMMAND "${PLOTTING_PYTHON}" "${CMAKE_SOURCE_DIR}/docs/tools/report"
      $<TARGET_FILE:peer_benchmarks> $<TARGET_FILE:strategy_benchmarks> $<TARGET_FILE:pool_compare>
      --raw "${CMAKE_BINARY_DIR}/report"
      "--compiler=${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}, ${CMAKE_CXX_FLAGS_RELEASE}"
    USES_TERMINAL VERBATIM)
else()
  message(STATUS "No Python with matplotlib: skipping the report target")
endif()
