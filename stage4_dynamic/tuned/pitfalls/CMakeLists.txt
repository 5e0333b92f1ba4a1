include_directories("${stage4_SOURCE_DIR}/pitfalls")
