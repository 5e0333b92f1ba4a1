# `cpack` packs what `cmake --install` would install.
set(CPACK_GENERATOR TGZ)
set(CPACK_SOURCE_GENERATOR "")
include(CPack)
