#!/bin/sh
. "$(dirname "$0")/common.sh"

# No two blocks are alike, so one that is out of order shows.
text() {
  seq -f '`az{ line %.0f' 400000 | head -c "$1"
}

expect_old_output() {
  expect "old output" good "$(cat out)"
  expect "files left" out "$(echo out*)"
}

agrees_with_tr() {
  for size in 0 1 65535 65536 65537 1048576 5000000; do
    text "$size" >in
    run 0 "" "" in out
    tr a-z A-Z <in | cmp - out
  done
  chmod 600 in
  run 0 "" "" in in
  cmp in out
  expect mode 600 "$(stat -c %a in)"
}

# The input never ends, and every block after the first bad one is bad too.
stops_at_the_first_error() {
  echo good >out
  { text 3000000; yes "$(printf '\377')"; } 2>/dev/null |
    run 1 "" "upper_case: the byte at offset 3000000 is not ASCII" /dev/stdin out
  expect_old_output
}

# The small file fails only when it is closed.
keeps_the_old_output_if_a_write_fails() {
  echo good >out
  for size in 2000 3000000; do
    text "$size" >in
    (trap '' XFSZ; ulimit -f 1; run 1 "" "upper_case: out.partial: File too large" in out)
    expect_old_output
  done
}

memory_is_flat() {
  mkfifo in
  # AddressSanitizer would otherwise keep the freed blocks.
  ASAN_OPTIONS="${ASAN_OPTIONS:-}:quarantine_size_mb=1" "$program" in out &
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
  [ $((after - before)) -lt 32768 ]
}

reports_bad_input() {
  echo good | tee in >out
  mkdir folder
  run 2 "" "usage: upper_case INPUT OUTPUT" in
  run 1 "" "upper_case: missing: No such file or directory" missing out
  run 1 "" "upper_case: folder: Is a directory" folder out
  run 1 "" "upper_case: folder: Not a regular file" in folder
  expect_old_output
  echo other >out.partial
  run 1 "" "upper_case: out.partial: File exists" in out
  expect "other file" other "$(cat out.partial)"
}

"$2"
