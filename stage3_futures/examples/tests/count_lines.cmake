# There are more files than the program keeps futures, and one file has several blocks.
function(counts_a_large_tree)
  make_large_tree()
  string(REPEAT "line\n" 50000 text)
  write(tree/long "${text}")
  expect_run(0 "52400 lines in 1201 files\n" "" tree)
  expect_run(0 "20 lines in 10 files\n" "" "tree/1/a b/Zoë 李")
endfunction()

function(counts_bytes_as_they_are)
  file(MAKE_DIRECTORY "${SCRATCH}/tree/empty")
  write(tree/text "one\ntwo\nno newline")
  string(ASCII 26 end_of_text)  # Windows stops here, unless the file is opened as binary.
  write(tree/.binary "${end_of_text}\n")
  write(tree/nothing "")
  expect_run(0 "3 lines in 3 files\n" "" tree)
endfunction()

function(counts_only_regular_files)
  only_on(${posix} "it needs symbolic links and a named pipe")
  shell([[
    mkdir tree && cd tree && printf '\0\n\0' >binary &&
    ln -s binary link && ln -s . circle && ln -s missing dangling && mkfifo pipe]])
  expect_run(0 "1 lines in 1 files\n" "" tree)
endfunction()

function(reports_the_unreadable_and_carries_on)
  only_on(${posix} "it needs chmod")
  foreach(file IN ITEMS a secret z locked/hidden open/b)
    write(tree/${file} "line\n")
  endforeach()
  lock(tree/secret tree/locked)
  expect_run(1 "3 lines in 3 files\n" [[count_lines: "tree/locked": Permission denied
count_lines: "tree/secret": Permission denied]] tree)
endfunction()

function(refuses_bad_arguments)
  expect_run(2 "" "usage: count_lines DIR")
  expect_run(1 "0 lines in 0 files\n" "count_lines: \"missing\": ${missing}" missing)
endfunction()
