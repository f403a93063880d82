goap_add_library(planner
  SOURCES
    src/appraisal.cc
    src/economy.cc
    src/errand.cc
    src/gauge.cc
    src/run_search.cc
  PUBLIC goap::actions)
