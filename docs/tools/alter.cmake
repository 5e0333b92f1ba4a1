# Only a build from the root that finds Python has this command, so ask if(COMMAND alter_headers).
find_package(Python3 3.11 QUIET COMPONENTS Interpreter)
if(NOT Python3_FOUND)
  return()
endif()

# alter_headers(variants|mutants <TOML file> <destination>)
# Runs alter.py, and again whenever its input changes. Sets `alteration_names` to a list, and
# `alteration_details` to a JSON object that has each alteration's keys under its name.
function(alter_headers kind alterations destination)
  set(tools "${CMAKE_CURRENT_FUNCTION_LIST_DIR}")
  cmake_path(ABSOLUTE_PATH alterations)
  execute_process(COMMAND "${Python3_EXECUTABLE}" "${tools}/alter.py"
    ${kind} "${alterations}" "${destination}" OUTPUT_VARIABLE json COMMAND_ERROR_IS_FATAL ANY)

  string(JSON inputs GET "${json}" inputs)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${inputs} "${alterations}"
    "${tools}/alter.py" "${tools}/alterations.py" "${tools}/mutants.py")
  string(JSON alteration_names GET "${json}" names)
  string(JSON alteration_details GET "${json}" details)
  return(PROPAGATE alteration_names alteration_details)
endfunction()
