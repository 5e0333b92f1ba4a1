set(endless 1000000000000000000)  # A request that no machine can finish,
set(day 86400000)                 # and a time that no test reaches.

# Runs the server, with the function `client` writing its input. Once the client has returned, and
# so ended the input, the server must give exactly `last_replies`, in any order.
function(serve client deadline grace last_replies)
  write(heard "")
  execute_process(
    COMMAND "${CMAKE_COMMAND}" -DCLIENT=${client} -DEXAMPLE=${EXAMPLE} "-DSCRATCH=${SCRATCH}"
      -P "${CMAKE_SCRIPT_MODE_FILE}"
    COMMAND ${PROGRAM} ${deadline} ${grace}
    OUTPUT_FILE "${SCRATCH}/replies" COMMAND_ERROR_IS_FATAL ANY)
  read_unheard(replies)
  sort_lines(replies)
  expect("last replies" "${last_replies}" "${replies}")
endfunction()

# The file `replies` has all that the server has said, and `heard` what the client has checked.
function(read_unheard result)
  file(READ "${SCRATCH}/replies" replies)
  file(READ "${SCRATCH}/heard" heard)
  string(LENGTH "${heard}" length)
  string(SUBSTRING "${replies}" ${length} -1 ${result})
  return(PROPAGATE ${result})
endfunction()

function(send)
  list(JOIN ARGN "\n" lines)
  execute_process(COMMAND "${CMAKE_COMMAND}" -E echo "${lines}")
endfunction()

function(expect_reply wanted)
  read_unheard(replies)
  while(NOT replies MATCHES "^([^\n]*)\n")
    execute_process(COMMAND "${CMAKE_COMMAND}" -E sleep 0.01)
    read_unheard(replies)
  endwhile()
  expect(reply "${wanted}" "${CMAKE_MATCH_1}")
  file(APPEND "${SCRATCH}/heard" "${wanted}\n")
endfunction()

function(ask_one_at_a_time)
  set(numbers 0 1 2 3 4 25 97 1000 7919)
  set(counts 0 0 1 2 2 9 25 168 1000)
  foreach(number count IN ZIP_LISTS numbers counts)
    send(${number})
    expect_reply("${number}: ${count} primes")
  endforeach()
  send(100000)  # The end of the input lets this one finish.
endfunction()

function(counts_primes)
  serve(ask_one_at_a_time ${day} ${day} "100000: 9592 primes")
endfunction()

# Two requests are running and two are queued when the input ends.
function(ask_too_much)
  send(${endless} ${endless} ${endless} 10 20 30)
  expect_reply("20: busy")
  expect_reply("30: busy")
endfunction()

function(sheds_load_and_shuts_down)
  string(REPEAT "${endless}: shutting down\n" 3 stopped)
  serve(ask_too_much ${day} 10 "${stopped}10: shutting down")
endfunction()

function(fill_every_place_twice)
  foreach(round RANGE 1 2)
    send(${endless} ${endless} ${endless} ${endless})
    foreach(request RANGE 1 4)
      expect_reply("${endless}: timed out")
    endforeach()
  endforeach()
endfunction()

function(a_deadline_frees_the_place)
  serve(fill_every_place_twice 10 ${day} "")
endfunction()

function(reports_bad_input)
  foreach(bad IN ITEMS "" ten -1 1.5 "7 " 18446744073709551616)
    write(input "${bad}\n")
    expect_run(0 "${bad}: not a whole number from 0 to 2^64 - 1\n" "" ${day} ${day})
  endforeach()
  expect_run(2 "" "usage: prime_server DEADLINE_MS GRACE_MS")
  expect_run(2 "" "usage: prime_server DEADLINE_MS GRACE_MS" 10 -1)
endfunction()
