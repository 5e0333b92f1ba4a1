# Sets `text` to the first `size` bytes of one in which no two blocks are alike, so that a block out
# of order shows. ` and { are the neighbours of a and z.
function(make_text size)
  foreach(part RANGE 1 100)
    string(REPEAT "`az{ part ${part}, line\n" 3001 lines)
    string(APPEND whole "${lines}")
  endforeach()
  string(SUBSTRING "${whole}" 0 ${size} text)
  return(PROPAGATE text)
endfunction()

function(expect_file name text)
  write(expected "${text}")
  file(SHA256 "${SCRATCH}/expected" wanted)
  file(SHA256 "${SCRATCH}/${name}" got)
  expect("hash of ${name}" ${wanted} ${got})
endfunction()

function(expect_old_output)
  expect_file(out "good\n")
  file(GLOB left RELATIVE "${SCRATCH}" "${SCRATCH}/out*")
  expect("files left" out "${left}")
endfunction()

function(converts_every_block)
  foreach(size IN ITEMS 0 1 65535 65536 65537 1048576 5000000)
    make_text(${size})
    write(in "${text}")
    expect_run(0 "" "" in out)
    string(TOUPPER "${text}" text)
    expect_file(out "${text}")
  endforeach()
  file(RENAME "${SCRATCH}/in" "${SCRATCH}/Zoë 李")
  expect_run(0 "" "" "Zoë 李" "Zoë 李")
  expect_file("Zoë 李" "${text}")
endfunction()

function(keeps_the_permissions)
  only_on(${posix} "it needs chmod")
  shell("echo text >in && chmod 600 in")
  expect_run(0 "" "" in in)
  shell("ls -l in | grep -e ^-rw-------")
  expect_file(in "TEXT\n")
endfunction()

# Every block after the first bad one is bad too.
function(stops_at_the_first_error)
  write(out "good\n")
  string(REPEAT a 3000000 good)
  string(REPEAT é 1000000 bad)
  write(in "${good}${bad}")
  expect_run(1 "" "upper_case: the byte at offset 3000000 is not ASCII" in out)
  expect_old_output()
endfunction()

function(stops_reading_after_an_error)
  only_on(${posix} "it needs an input that never ends")
  write(out "good\n")
  set(PROGRAM sh -c [[yes é 2>/dev/null | "$@"]] sh ${PROGRAM})
  expect_run(1 "" "upper_case: the byte at offset 0 is not ASCII" /dev/stdin out)
  expect_old_output()
endfunction()

# The small file fails only when it is closed.
function(keeps_the_old_output_if_a_write_fails)
  only_on(${posix} "it needs a limit on the size of files")
  write(out "good\n")
  set(PROGRAM sh -c [[trap '' XFSZ && ulimit -f 1 && exec "$@"]] sh ${PROGRAM})
  foreach(size IN ITEMS 2000 3000000)
    make_text(${size})
    write(in "${text}")
    expect_run(1 "" "upper_case: out.partial: File too large" in out)
    expect_old_output()
  endforeach()
endfunction()

function(memory_is_flat)
  only_on(Linux "it reads the peak memory from /proc")
  # AddressSanitizer would otherwise keep the freed blocks.
  set(ENV{ASAN_OPTIONS} "$ENV{ASAN_OPTIONS}:quarantine_size_mb=1")
  execute_process(${in_scratch} COMMAND_ERROR_IS_FATAL ANY COMMAND sh -ec [[
    mkfifo in
    "$@" in out &
    peak_kib() { awk '/^VmHWM/ { print $2 }' "/proc/$!/status"; }
    {
      head -c 16M /dev/zero
      before=$(peak_kib)
      head -c 64M /dev/zero
      after=$(peak_kib)
    } >in
    wait $!
    head -c 80M /dev/zero | cmp - out
    echo "The peak went from $before KiB to $after KiB."
    test $((after - before)) -lt 32768]] sh ${PROGRAM})
endfunction()

function(reports_bad_input)
  write(in "good\n")
  write(out "good\n")
  file(MAKE_DIRECTORY "${SCRATCH}/folder")
  expect_run(2 "" "usage: upper_case INPUT OUTPUT" in)
  expect_run(1 "" "upper_case: missing: ${missing}" missing out)
  expect_run(1 "" "upper_case: folder: ${is_a_folder}" folder out)
  expect_run(1 "" "upper_case: folder: Not a regular file" in folder)
  expect_old_output()
  write(out.partial "other\n")
  expect_run(1 "" "upper_case: out.partial: ${exists}" in out)
  expect_file(out.partial "other\n")
endfunction()
