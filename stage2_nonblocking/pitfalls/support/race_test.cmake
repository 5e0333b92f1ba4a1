# Tests the command line of PROGRAM, which fails in ORDER, and counts BEFORE and AFTER failures.
function(expect expected_status regex)
  execute_process(COMMAND ${PROGRAM} ${ARGN}
    RESULT_VARIABLE status OUTPUT_VARIABLE output ERROR_VARIABLE output)
  if(NOT status EQUAL expected_status OR NOT output MATCHES "${regex}")
    message(FATAL_ERROR "With '${ARGN}', expected status ${expected_status} and '${regex}', "
      "but got status ${status} and:\n${output}")
  endif()
endfunction()

function(expect_refusal naming)
  expect(2 "^error: [^\n]*${naming}[^\n]*\n$" ${ARGN})
endfunction()

expect(0 " ${ORDER} +FAILS.*Before the fix, ${BEFORE} orders fail. After it, ${AFTER} orders" --all)

set(lost "steps taken: ${ORDER}.*Verdict: BROKEN")
string(TOLOWER "${ORDER}" lower_case)
string(REGEX REPLACE "." "\\0, " with_commas "${lower_case}")
expect(0 "${lost}" --schedule ${ORDER})
expect(0 "${lost}" --schedule ${lower_case})
expect(0 "${lost}" --schedule "${with_commas}")
expect(0 "${lost}" --schedule=${ORDER})
expect(0 "Verdict: CORRECT" --schedule A)
expect(0 "no step: has finished" --schedule ${ORDER}ABAB)
expect(0 "--schedule.*--all" --help)

expect_refusal("'ABD'" --schedule ABD)
expect_refusal("'A.B'" --schedule "A\nB")
expect_refusal("1 to 20 letters" --schedule)
expect_refusal("1 to 20 letters" --schedule ABABABABABABABABABABA)
expect_refusal("'--every'" --every)
expect_refusal("'--schedule'" --all --schedule ABBA)
