# The little world that the examples of trees and machines share.
add_library(example_stage STATIC picture.cc play.cc stage.cc)
goap_set_options(example_stage)
target_link_libraries(example_stage PUBLIC goap::formats goap::gameplay)

# goap_add_staged_example(name test) builds main.cc, which loads name.yaml, and runs it as a test.
function(goap_add_staged_example name test)
  goap_add_program(${name} SOURCES main.cc LIBRARIES example_stage)
  target_compile_definitions(${name} PRIVATE DOMAIN_FILE="${CMAKE_CURRENT_SOURCE_DIR}/${name}.yaml")
  if(GOAP_BUILD_TESTS)
    add_test(NAME Example.${test} COMMAND ${name})
  endif()
endfunction()
