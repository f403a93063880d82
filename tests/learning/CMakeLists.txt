goap_add_test(learning_test
  SOURCES
    crowd_learning_test.cc
    evolution_test.cc
    learned_costs_test.cc
    q_learning_test.cc
    scorer_test.cc
    templates_test.cc
  LIBRARIES goap::formats goap::learning goap_allocation_counter)

include(onnx_models.cmake)
if(TARGET onnx_models)
  goap_add_test(onnx_test SOURCES onnx_test.cc LIBRARIES goap::formats)
  goap_use_onnx_models(onnx_test)
endif()
if(TARGET goap::onnx)
  target_sources(learning_test PRIVATE onnx_windows_test.cc)
  target_link_libraries(learning_test PRIVATE goap::onnx)
endif()
