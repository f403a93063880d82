# The models that tests and benchmarks run. They are trained during the build, by the target
# onnx_models, which exists only if ONNX Runtime and Python's onnx and numpy do.

# Lets a program link goap::onnx, and tells it where the runtime and the models are.
function(goap_use_onnx_models program)
  get_target_property(runtime onnx_models RUNTIME_LIBRARY)
  add_dependencies(${program} onnx_models)
  target_sources(${program} PRIVATE ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/onnx_leak.cc)
  target_link_libraries(${program} PRIVATE goap::onnx)
  target_compile_definitions(${program} PRIVATE
    ONNX_RUNTIME="${runtime}" ONNX_MODELS="${PROJECT_BINARY_DIR}/models")
endfunction()

function(goap_check_python result candidate)
  execute_process(COMMAND ${candidate} -c "import numpy, onnx" RESULT_VARIABLE failed ERROR_QUIET)
  if(failed)
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()

if(TARGET goap::onnx AND NOT TARGET onnx_models AND NOT CMAKE_CROSSCOMPILING)
  find_library(runtime onnxruntime NO_CACHE HINTS ${GOAP_ONNX_RUNTIME_DIR} PATH_SUFFIXES lib)
  find_program(GOAP_ONNX_PYTHON python3 VALIDATOR goap_check_python)
  if(runtime AND GOAP_ONNX_PYTHON)
    set(models ${PROJECT_BINARY_DIR}/models)
    add_custom_command(OUTPUT ${models}/tactics.onnx
      COMMAND ${GOAP_ONNX_PYTHON} ${CMAKE_CURRENT_LIST_DIR}/train_models.py ${models}
      DEPENDS ${CMAKE_CURRENT_LIST_DIR}/train_models.py)
    add_custom_target(onnx_models DEPENDS ${models}/tactics.onnx)
    set_target_properties(onnx_models PROPERTIES RUNTIME_LIBRARY ${runtime})
  else()
    message(WARNING "goap::onnx is not tested: that needs the runtime's library, and Python's onnx")
  endif()
endif()
