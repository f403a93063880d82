goap_add_program(goap_soak
  SOURCES content.cc heap.cc main.cc soak.cc
  LIBRARIES goap::formats goap::gameplay absl::strings)
# Inlined into its callers, the heap's `delete` looks to GCC like a mismatched `free`.
set_source_files_properties(heap.cc PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_test(NAME Soak.SmallCrowdKeepsItsInvariantsInFlatMemory COMMAND goap_soak 100 16000)
