#!/bin/sh
. "$(dirname "$0")/common.sh"

# There are more files than the program keeps futures.
agrees_with_cksum() {
  for size in $(seq 0 300) 70000; do
    head -c "$size" "$program" >"file$size"
    echo "file$size"
  done >names
  run 0 "$(xargs cksum <names | cut -d ' ' -f 1,3)" "" <names
}

reports_bad_input() {
  mkdir folder
  echo text >good
  printf '%s\n' missing folder good | run 1 "$(cksum good | cut -d ' ' -f 1,3)" "folder: cannot read
missing: cannot read"
}

"$2"
