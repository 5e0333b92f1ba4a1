# What each compiler must be told before it builds standard C++20.
include("${CMAKE_CURRENT_LIST_DIR}/stop_token.cmake")
workerpool_stop_token_option(stop_token_option)
add_compile_options(${stop_token_option})

if(MSVC)
  add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:/utf-8;/EHsc;/permissive-;/bigobj>")
  add_compile_definitions(_CRT_SECURE_NO_WARNINGS)  # std::fopen and std::getenv are standard.
  # Never the debug runtime. Its containers allocate even when they are moved, and it reports a
  # crash in a window that waits for a click.
  set(CMAKE_MSVC_RUNTIME_LIBRARY MultiThreadedDLL)
  set(CMAKE_MAP_IMPORTED_CONFIG_DEBUG Release RelWithDebInfo "")
elseif(MINGW)
  add_compile_options("$<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wa,-mbig-obj>")
  add_link_options(-static)  # Otherwise a program starts only if MinGW's libraries are on PATH.
endif()
