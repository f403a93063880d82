goap_add_library(formats EXCEPTIONS
  SOURCES
    src/syntax/characters.cc
    src/syntax/diagnostic.cc
    src/syntax/composition.cc
    src/syntax/disk.cc
    src/syntax/document.cc
    src/syntax/document_reader.cc
    src/syntax/error_log.cc
    src/syntax/fault.cc
    src/syntax/fields.cc
    src/syntax/file.cc
    src/syntax/json.cc
    src/syntax/json_reader.cc
    src/syntax/limits.cc
    src/syntax/literal.cc
    src/syntax/source.cc
    src/syntax/yaml_reader.cc
    src/expr/expr_parser.cc
    src/expr/lexer.cc
    src/expr/names.cc
    src/expr/parse.cc
    src/domain/constants.cc
    src/domain/datum_reader.cc
    src/domain/declaration.cc
    src/domain/derived_reader.cc
    src/domain/domain_reader.cc
    src/domain/fact_reader.cc
    src/domain/mood_reader.cc
    src/domain/object_reader.cc
    src/domain/plan_json.cc
    src/domain/planner_json.cc
    src/domain/request_file.cc
    src/domain/scene_reader.cc
    src/domain/template.cc
    src/trees/argument_reader.cc
    src/trees/domain_file.cc
    src/trees/library_file.cc
    src/trees/library_reader.cc
    src/trees/library_writer.cc
    src/trees/node_file.cc
    src/trees/node_reader.cc
    src/saves/record_json.cc
    src/saves/save_file.cc
    src/traces/trace.cc
    src/traces/trace_file.cc
    src/traces/trace_json.cc
    src/drawing/dot.cc
    src/drawing/svg.cc
    src/drawing/svg_draw.cc
  PUBLIC goap::agents goap::behaviors goap::planner
  PRIVATE absl::str_format absl::strings utf8proc::utf8proc yaml-cpp::yaml-cpp
    $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

# The macros of windows.h must not reach the other files.
if(WIN32)
  set_source_files_properties(src/syntax/disk.cc PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endif()
# The linker can leave out only a whole object.
if(EMSCRIPTEN)
  set_source_files_properties(src/syntax/composition.cc PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endif()
