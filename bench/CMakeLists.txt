find_package(benchmark REQUIRED)

goap_add_program(goap_bench
  SOURCES
    batch_bench.cc
    crowd_bench.cc
    economy_bench.cc
    growth_bench.cc
    idle_bench.cc
    learning_bench.cc
    limits_bench.cc
    loading_bench.cc
    objects_bench.cc
    offline_bench.cc
    pacing_bench.cc
    planning_bench.cc
    quantities_bench.cc
    scaling_bench.cc
    space_bench.cc
    textbook.cc
    tree_bench.cc
    workload.cc
    ${PROJECT_SOURCE_DIR}/tests/support/allocation_counter.cc
  LIBRARIES goap::agents goap::formats goap::gameplay goap::learning goap::planner
    absl::strings benchmark::benchmark_main)
target_compile_definitions(goap_bench PRIVATE GOAP_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
# Inlined into its callers, the counter's `delete` looks to GCC like a mismatched `free`.
set_source_files_properties(${PROJECT_SOURCE_DIR}/tests/support/allocation_counter.cc
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

include(${PROJECT_SOURCE_DIR}/tests/learning/onnx_models.cmake)
if(TARGET onnx_models)
  goap_use_onnx_models(goap_bench)
endif()

add_subdirectory(soak)
if(TARGET Goap.dll.assembly)
  add_subdirectory(csharp)
endif()
