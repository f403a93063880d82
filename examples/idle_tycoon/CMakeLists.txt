goap_add_program(idle_tycoon
  SOURCES main.cc
  LIBRARIES goap::agents goap::formats absl::str_format absl::strings)
target_compile_definitions(idle_tycoon PRIVATE FARM_FILE="${CMAKE_CURRENT_SOURCE_DIR}/farm.yaml")
