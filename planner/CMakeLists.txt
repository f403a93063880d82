goap_add_library(planner
  SOURCES
    src/appraisal.cc
    src/best_first.cc
    src/descent.cc
    src/distances.cc
    src/economy.cc
    src/errand.cc
    src/flaws.cc
    src/gauge.cc
    src/groups.cc
    src/instance.cc
    src/landmarks.cc
    src/plan.cc
    src/planner.cc
    src/prepared.cc
    src/projection.cc
    src/quota.cc
    src/relevance.cc
    src/rule.cc
    src/run_search.cc
    src/search.cc
    src/space.cc
    src/tables.cc
    src/task.cc
  PUBLIC goap::actions
  PRIVATE absl::strings)
