# The manual is the one source of its examples. See manual_test.cc for what becomes of each block.
include(blocks.cmake)
set(GOAP_MANUAL_BLOCKS ${CMAKE_CURRENT_BINARY_DIR}/blocks)
set(GOAP_MANUAL_BLOCKS ${GOAP_MANUAL_BLOCKS} PARENT_SCOPE)
goap_extract_blocks(${GOAP_MANUAL_BLOCKS})

goap_add_test(docs_test
  SOURCES
    agents_test.cc
    behaviors_test.cc
    economies_test.cc
    formats_test.cc
    gameplay_test.cc
    learning_test.cc
    manual_test.cc
    objects_test.cc
    planner_test.cc
    tutorial_test.cc
  LIBRARIES goap::goap)
target_include_directories(docs_test PRIVATE ${GOAP_MANUAL_BLOCKS})
target_compile_definitions(docs_test PRIVATE GOAP_MANUAL_BLOCKS="${GOAP_MANUAL_BLOCKS}")

if(GOAP_BUILD_TOOLS)
  goap_give_program(docs_test GOAP_TOOL goap)
endif()
if(TARGET goap::navmesh)
  target_sources(docs_test PRIVATE navmesh_test.cc)
  target_link_libraries(docs_test PRIVATE goap::navmesh)
endif()
if(TARGET onnx_models)
  target_sources(docs_test PRIVATE onnx_test.cc)
  goap_use_onnx_models(docs_test)
endif()
