goap_add_test(formats_test
  SOURCES
    syntax/limits_test.cc syntax/plain_text_test.cc syntax/spelling_test.cc syntax/yaml_test.cc
    expr/parse_test.cc
    domain/domain_errors_test.cc domain/domain_file_test.cc domain/request_file_test.cc
    domain/schema_test.cc
    saves/save_file_test.cc
    traces/trace_test.cc
    drawing/svg_test.cc
  LIBRARIES goap::formats absl::strings nlohmann_json::nlohmann_json)

function(goap_check_jsonschema result candidate)
  execute_process(COMMAND ${candidate} -c "import jsonschema, yaml" RESULT_VARIABLE failed ERROR_QUIET)
  if(failed)
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()
if(NOT CMAKE_CROSSCOMPILING)
  find_program(GOAP_SCHEMA_PYTHON python3 VALIDATOR goap_check_jsonschema)
endif()
target_compile_definitions(formats_test PRIVATE
  GOAP_SCHEMA_PYTHON="$<$<BOOL:${GOAP_SCHEMA_PYTHON}>:${GOAP_SCHEMA_PYTHON}>")

goap_add_test(tree_file_test
  SOURCES
    domain/economy_errors_test.cc
    domain/mood_test.cc
    domain/object_errors_test.cc
    trees/library_file_test.cc trees/node_file_test.cc trees/tree_errors_test.cc
    trees/tree_file_test.cc
  LIBRARIES goap::agents goap::formats)

goap_add_test(corpus_test
  SOURCES domain/corpus_test.cc
  LIBRARIES goap::formats)

if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  goap_add_test(durability_test SOURCES saves/durability_test.cc LIBRARIES goap::formats)
endif()
