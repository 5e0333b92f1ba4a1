# What the toolchain files share. Debian's libraries are built for this machine, so GoogleTest is
# built from Debian's copy of its source.
set(FETCHCONTENT_TRY_FIND_PACKAGE_MODE NEVER)
set(FETCHCONTENT_SOURCE_DIR_GOOGLETEST /usr/src/googletest CACHE PATH "GoogleTest's source")
