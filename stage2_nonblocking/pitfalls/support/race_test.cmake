# Tests the command line of PROGRAM, a race whose --all must count BEFORE and AFTER failures.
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

expect(0 "ABBA +FAILS.*Before the fix, ${BEFORE} orders fail. After it, ${AFTER} orders" --all)

set(lost "steps taken: ABBA.*Verdict: BROKEN")
expect(0 "${lost}" --schedule ABBA)
expect(0 "${lost}" --schedule abba)
expect(0 "${lost}" --schedule "a, b, b, a")
expect(0 "${lost}" --schedule=ABBA)
expect(0 "steps taken: AABB.*Verdict: CORRECT" --schedule AABB)
expect(0 "steps taken: AABB.*Verdict: CORRECT" --schedule A)
expect(0 "no step: has finished.*Verdict: CORRECT" --schedule BBBB)
expect(0 "--schedule.*--all" --help)

expect_refusal("'ABC'" --schedule ABC)
expect_refusal("'A.B'" --schedule "A\nB")
expect_refusal("1 to 20 letters" --schedule)
expect_refusal("1 to 20 letters" --schedule ABABABABABABABABABABA)
expect_refusal("'--every'" --every)
expect_refusal("'--schedule'" --all --schedule ABBA)
