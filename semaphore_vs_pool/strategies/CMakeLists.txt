# Every strategy behind one interface, for pool_compare and the benchmarks.
add_library(strategies STATIC thread_per_task.cpp)
target_include_directories(strategies PUBLIC .)
target_link_libraries(strategies PUBLIC semaphore_vs_pool)
enable_warnings(strategies)

# Five different classes named workerpool::Pool would break the one-definition rule, and the linker
# would quietly keep one of them. So each stage is compiled under a namespace of its own.
foreach(stage IN ITEMS stage1 stage2 stage3 stage4 tuned)
  add_library(${stage}_strategy OBJECT stage.cpp)
  target_compile_definitions(${stage}_strategy PRIVATE
    workerpool=workerpool_${stage} MAKE_STAGE=make_${stage})
  target_link_libraries(${stage}_strategy PRIVATE ${stage} semaphore_vs_pool)
  enable_warnings(${stage}_strategy)
  target_sources(strategies PRIVATE $<TARGET_OBJECTS:${stage}_strategy>)
endforeach()
