goap_add_test(formats_test
  SOURCES domain_errors_test.cc domain_file_test.cc limits_test.cc plain_text_test.cc request_file_test.cc
    save_file_test.cc schema_test.cc spelling_test.cc trace_test.cc
  LIBRARIES goap::formats absl::strings)

function(goap_check_jsonschema result candidate)
  execute_process(COMMAND ${candidate} -c "import jsonschema, yaml" RESULT_VARIABLE failed ERROR_QUIET)
  if(failed)
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()
find_program(GOAP_SCHEMA_PYTHON python3 VALIDATOR goap_check_jsonschema)
target_compile_definitions(formats_test PRIVATE
  GOAP_SCHEMA_PYTHON="$<$<BOOL:${GOAP_SCHEMA_PYTHON}>:${GOAP_SCHEMA_PYTHON}>")

goap_add_test(tree_file_test
  SOURCES library_file_test.cc mood_test.cc node_file_test.cc tree_errors_test.cc tree_file_test.cc
  LIBRARIES goap::agents goap::formats)

goap_add_test(corpus_test
  SOURCES corpus_test.cc
  LIBRARIES goap::formats)

goap_add_test(durability_test SOURCES durability_test.cc LIBRARIES goap::formats)
