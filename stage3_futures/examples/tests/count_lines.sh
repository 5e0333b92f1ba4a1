# Tests the count_lines example.
. "$(dirname "$0")/common.sh"

agrees_with_wc() {
  lines=$(find /usr/include/ -type f -exec cat {} + | wc -l)
  files=$(find /usr/include/ -type f -exec printf '%.0s.' {} + | wc -c)
  run 0 "$((lines)) lines in $((files)) files" "" /usr/include
}

counts_only_regular_files() {
  mkdir -p "tree/a folder/empty"
  printf 'one\ntwo\nno newline' >"tree/a folder/text"
  printf '\0\n\0' >tree/.binary
  : >tree/nothing
  ln -s .binary tree/link
  ln -s . tree/circle
  ln -s missing tree/dangling
  mkfifo tree/pipe
  run 0 "3 lines in 3 files" "" tree
}

reports_the_unreadable_and_carries_on() {
  mkdir -p tree/locked tree/open
  for file in a secret z locked/hidden open/b; do echo line >"tree/$file"; done
  chmod 000 tree/secret tree/locked
  run 1 "3 lines in 3 files" 'count_lines: "tree/locked": Permission denied
count_lines: "tree/secret": Permission denied' tree
}

refuses_bad_arguments() {
  run 2 "" "usage: count_lines DIR"
  run 1 "0 lines in 0 files" 'count_lines: "missing": No such file or directory' missing
}

"$2"
