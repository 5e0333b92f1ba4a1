include(CMakeFindDependencyMacro)
find_dependency(Threads)
include("${CMAKE_CURRENT_LIST_DIR}/workerpool-targets.cmake")

include("${CMAKE_CURRENT_LIST_DIR}/stop_token.cmake")
workerpool_stop_token_option(workerpool_option)
set_property(TARGET workerpool::workerpool PROPERTY INTERFACE_COMPILE_OPTIONS ${workerpool_option})
