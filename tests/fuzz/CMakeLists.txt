set(targets expression domain request save trace)

add_library(goap_fuzz_targets STATIC
  checks.cc
  domain_target.cc
  expression_target.cc
  game.cc
  record_mutator.cc
  request_target.cc
  save_target.cc
  targets.cc
  text_mutator.cc
  trace_target.cc)
goap_set_options(goap_fuzz_targets)
# A call may be refused here: only what it does to the state is checked.
target_compile_options(goap_fuzz_targets PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-Wno-unused-result>)
target_link_libraries(goap_fuzz_targets PUBLIC goap::goap absl::strings
  PRIVATE nlohmann_json::nlohmann_json)
target_compile_definitions(goap_fuzz_targets PRIVATE GOAP_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

goap_add_test(fuzz_test SOURCES replay_test.cc restore_test.cc team_test.cc LIBRARIES goap_fuzz_targets)

if(NOT GOAP_FUZZ)
  # Compiled all the same, so that it keeps up with the rest.
  add_library(fuzz OBJECT fuzzer.cc)
  goap_set_options(fuzz)
  target_link_libraries(fuzz PRIVATE goap_fuzz_targets)
  return()
endif()

goap_add_program(fuzz SOURCES fuzzer.cc LIBRARIES goap_fuzz_targets)
target_link_options(fuzz PRIVATE -fsanitize=fuzzer)

# Tracing comparisons helps with text, and is too slow for the rest, which other tests run hard. The
# planner is left alone for the same reason.
target_compile_options(goap_formats PRIVATE -fsanitize=fuzzer-no-link)
foreach(part base worldstate actions behaviors agents gameplay learning)
  target_compile_options(goap_${part} PRIVATE -fsanitize-coverage=inline-8bit-counters,pc-table)
endforeach()

# About five seconds each.
set(runs 20000 500 3000 500 500)
foreach(target count IN ZIP_LISTS targets runs)
  add_test(NAME Fuzz.${target} COMMAND fuzz ${target} -seed=1 -runs=${count})
endforeach()
