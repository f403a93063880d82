find_package(Threads REQUIRED)

goap_add_library(planner
  SOURCES
    src/appraisal.cc
    src/batch.cc
    src/best_first.cc
    src/cause_finder.cc
    src/descent.cc
    src/distances.cc
    src/economy.cc
    src/errand.cc
    src/explain.cc
    src/explain_text.cc
    src/flaws.cc
    src/gauge.cc
    src/groups.cc
    src/grower.cc
    src/influence.cc
    src/instance.cc
    src/landmarks.cc
    src/plan.cc
    src/planner.cc
    src/prepared.cc
    src/projection.cc
    src/quota.cc
    src/relevance.cc
    src/routes.cc
    src/rule.cc
    src/run_search.cc
    src/search.cc
    src/sequels.cc
    src/space.cc
    src/sweep.cc
    src/table_layout.cc
    src/tables.cc
    src/task.cc
    src/thread_pool.cc
    src/warnings.cc
  PUBLIC goap::actions absl::function_ref
  PRIVATE absl::str_format absl::strings Threads::Threads)
