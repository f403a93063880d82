goap_add_library(learning
  SOURCES
    src/evolution.cc
    src/learned_costs.cc
    src/mutator.cc
    src/outputs.cc
    src/player_style.cc
    src/q_learning.cc
    src/q_table.cc
    src/saved_tree.cc
    src/scorer.cc
    src/state_index.cc
    src/templates.cc
  PUBLIC goap::agents
  PRIVATE absl::strings)

# Building needs only the runtime's header. Its library is loaded while the game runs.
set(GOAP_ONNX_RUNTIME_DIR "" CACHE PATH "Where ONNX Runtime is installed, for goap::onnx")
find_path(goap_onnx_headers onnxruntime_c_api.h NO_CACHE
  HINTS ${GOAP_ONNX_RUNTIME_DIR}
  PATH_SUFFIXES include include/onnxruntime include/onnxruntime/core/session
    onnxruntime onnxruntime/core/session)
if(goap_onnx_headers AND TARGET goap::learning)
  goap_add_library(onnx
    SOURCES src/onnx.cc
    PUBLIC goap::learning
    PRIVATE absl::strings ${CMAKE_DL_LIBS})
  target_include_directories(goap_onnx SYSTEM PRIVATE ${goap_onnx_headers})
else()
  message(STATUS "goap::onnx is left out: it needs ONNX Runtime's header; set GOAP_ONNX_RUNTIME_DIR")
endif()
