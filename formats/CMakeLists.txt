goap_add_library(formats EXCEPTIONS
  SOURCES
    src/argument_reader.cc
    src/authored_file.cc
    src/datum_reader.cc
    src/declaration.cc
    src/document.cc
    src/domain_file.cc
    src/dot.cc
    src/error_log.cc
    src/expr_parser.cc
    src/fact_reader.cc
    src/fault.cc
    src/fields.cc
    src/file.cc
    src/json.cc
    src/lexer.cc
    src/library_file.cc
    src/library_reader.cc
    src/library_writer.cc
    src/literal.cc
    src/mood_reader.cc
    src/names.cc
    src/node_file.cc
    src/node_reader.cc
    src/parse.cc
    src/plan_json.cc
    src/plan_writer.cc
    src/save_file.cc
    src/source.cc
    src/svg.cc
    src/svg_draw.cc
    src/template.cc
    src/unicode.cc
    src/yaml.cc
  PUBLIC goap::behaviors goap::planner
  PRIVATE absl::str_format absl::strings yaml-cpp::yaml-cpp
    $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
