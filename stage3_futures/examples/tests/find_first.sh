#!/bin/sh
. "$(dirname "$0")/common.sh"

agrees_with_grep() {
  for folder in a a/b "a/b/c d" e; do
    mkdir -p "tree/$folder"
    for file in $(seq 50); do echo "in $folder, file $file." >"tree/$folder/$file"; done
  done
  for text in "in a, file 1." "c d, file 50." "in e, file 27."; do
    run 0 "$(grep -rlF "$text" tree)" "" "$text" tree
  done
  run 1 "" "" "file 51." tree
  grep -rlF "file 7." tree >matches
  "$program" "file 7." tree >found
  expect "number of names" 1 "$(grep -c '' found)"
  grep -qxFf found matches
}

finds_a_text_across_two_blocks() {
  mkdir tree
  for before in $(seq 65530 65536); do
    { head -c "$before" /dev/zero; printf needle; } >tree/file
    run 0 tree/file "" needle tree
  done
}

# The large files take no room on the disk, and reading one to its end would outlast the test.
stops_the_other_tasks() {
  mkdir tree
  truncate -s 8T tree/a tree/z
  { head -c 8000000 /dev/zero; echo needle; } >tree/match
  run 0 tree/match "" needle tree
}

reads_only_regular_files() {
  mkdir tree
  echo needle >outside
  ln -s "$PWD/outside" tree/link
  ln -s . tree/circle
  mkfifo tree/pipe
  run 1 "" "" needle tree
}

reports_bad_input() {
  mkdir -p tree/locked
  echo needle >tree/secret
  chmod 000 tree/secret tree/locked
  run 2 "" "find_first: tree/locked: Permission denied
find_first: tree/secret: Permission denied" needle tree
  run 2 "" "find_first: missing: No such file or directory" needle missing
  run 2 "" "usage: find_first TEXT DIR (TEXT must not be empty)" "" tree
  run 2 "" "usage: find_first TEXT DIR (TEXT must not be empty)"
}

"$2"
