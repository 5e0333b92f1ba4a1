# Calls the function CHECK of <EXAMPLE>.cmake, and gives it what the checks share. PROGRAM is built
# for SYSTEM, and runs in the empty folder SCRATCH.
cmake_minimum_required(VERSION 3.25)
set(ENV{LC_ALL} C)
set(in_scratch WORKING_DIRECTORY "${SCRATCH}" ENCODING UTF-8)

# A regular expression for each of the system's error messages. Windows has its own words.
set(missing "No such file or directory")
set(is_a_folder "Is a directory")
set(exists "File exists")
if(SYSTEM STREQUAL "Windows")
  foreach(reason IN ITEMS missing is_a_folder exists)
    set(${reason} "[^\n]+")
  endforeach()
endif()

# Ends the check unless SYSTEM matches.
macro(only_on systems reason)
  if(NOT SYSTEM MATCHES "${systems}")
    message("Skipped: ${reason}")
    return()
  endif()
endmacro()
set(posix "Linux|Darwin")

function(expect what wanted got)
  if(NOT got STREQUAL wanted)
    message(FATAL_ERROR "Wrong ${what}.\nExpected: ${wanted}\nGot: ${got}")
  endif()
endfunction()

function(sort_lines variable)
  string(STRIP "${${variable}}" lines)
  string(REPLACE "\n" ";" lines "${lines}")
  list(SORT lines)
  list(JOIN lines "\n" ${variable})
  return(PROPAGATE ${variable})
endfunction()

function(write name text)
  file(WRITE "${SCRATCH}/${name}" "${text}")
endfunction()

# Only for what CMake cannot make, such as a pipe.
function(shell script)
  execute_process(COMMAND sh -c "${script}" ${in_scratch} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

# Makes 1,200 files in 120 folders under tree/, and sets `files` and `folders` to their names.
# Each file has two lines, and the first is its name.
function(make_large_tree)
  foreach(number RANGE 1 40)
    foreach(folder IN ITEMS "tree/${number}" "tree/${number}/a b" "tree/${number}/a b/Zoë 李")
      list(APPEND folders "${folder}")
      foreach(file RANGE 1 10)
        list(APPEND files "${folder}/${file}.txt")
        write("${folder}/${file}.txt" "${folder}/${file}.txt\nin file ${file}.\n")
      endforeach()
    endforeach()
  endforeach()
  return(PROPAGATE files folders)
endfunction()

# Takes every permission from the files. Root would read them anyway, so it gives up that power.
function(lock)
  execute_process(COMMAND chmod 000 ${ARGN} ${in_scratch} COMMAND_ERROR_IS_FATAL ANY)
  execute_process(COMMAND id -u OUTPUT_VARIABLE user)
  if(user STREQUAL "0\n")
    set(PROGRAM setpriv --inh-caps=-all --bounding-set=-all ${PROGRAM} PARENT_SCOPE)
  endif()
endfunction()

# run(<status> <regex for the sorted errors> [<argument>...])
# Sets `output`, with / in its paths. Standard input is the file `input`, if the check has made one.
function(run wanted_status wanted_errors)
  file(TOUCH "${SCRATCH}/input")
  # A list would lose an empty argument.
  list(TRANSFORM ARGN REPLACE "^.+$" "[[\\0]]" OUTPUT_VARIABLE arguments)
  list(TRANSFORM arguments REPLACE "<empty>" "")
  list(JOIN arguments " " arguments)
  cmake_language(EVAL CODE "execute_process(COMMAND \${PROGRAM} ${arguments} \${in_scratch}
    INPUT_FILE [[${SCRATCH}/input]] RESULT_VARIABLE status
    OUTPUT_VARIABLE output ERROR_VARIABLE errors)")
  sort_lines(errors)
  if(NOT errors MATCHES "^${wanted_errors}$")
    message(FATAL_ERROR "Wrong errors.\nExpected: ${wanted_errors}\nGot: ${errors}")
  endif()
  expect("exit status" ${wanted_status} "${status}")
  string(REPLACE "\\" "/" output "${output}")
  return(PROPAGATE output)
endfunction()

# The same, for a run that must print exactly `wanted_output`.
function(expect_run wanted_status wanted_output wanted_errors)
  run(${wanted_status} "${wanted_errors}" ${ARGN})
  expect(output "${wanted_output}" "${output}")
endfunction()

function(remove_scratch)
  if(NOT CMAKE_HOST_WIN32 AND EXISTS "${SCRATCH}")
    shell("chmod -R u+rwx .")
  endif()
  file(REMOVE_RECURSE "${SCRATCH}")
endfunction()

include("${CMAKE_CURRENT_LIST_DIR}/${EXAMPLE}.cmake")
if(CLIENT)  # A check has started this script again, to talk to a program that is running.
  cmake_language(CALL ${CLIENT})
else()
  remove_scratch()
  file(MAKE_DIRECTORY "${SCRATCH}")
  cmake_language(CALL ${CHECK})
  remove_scratch()
endif()
