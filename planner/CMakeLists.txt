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
    src/misuse.cc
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

# It has to notice the game's exceptions, unless the game has none.
if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang" AND NOT MSVC
   AND NOT CMAKE_CXX_FLAGS MATCHES "-fno-exceptions")
  set_source_files_properties(src/misuse.cc PROPERTIES COMPILE_OPTIONS -fexceptions)
endif()
