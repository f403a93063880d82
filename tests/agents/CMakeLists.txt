goap_add_test(agents_test
  SOURCES
    api/agent_test.cc
    api/display_test.cc
    api/reasons_test.cc
    api/shared_test.cc
    context/bad_number_test.cc
    context/callback_test.cc
    context/faculty_test.cc
    execution/goal_test.cc
    execution/planless_test.cc
    execution/replanning_test.cc
    execution/running_step_test.cc
    execution/step_test.cc
    save/content_update_test.cc
    save/snapshot_test.cc
    skip/exactness_test.cc
    timeline/game_time_test.cc
    timeline/offline_world_test.cc
    timeline/pacing_test.cc
    timeline/report_test.cc
  LIBRARIES goap::agents goap::formats goap_allocation_counter)

goap_add_test(crowd_test
  SOURCES
    crowd/crowd_budget_test.cc
    crowd/crowd_callback_test.cc
    crowd/crowd_level_test.cc
    crowd/crowd_save_test.cc
    crowd/crowd_test.cc
    crowd/crowd_thread_test.cc
  LIBRARIES goap::agents goap::formats goap_allocation_counter)

goap_add_test(search_pool_test
  SOURCES data/search_pool_test.cc ${PROJECT_SOURCE_DIR}/bench/soak/heap.cc
  LIBRARIES goap::agents goap::formats)
# Inlined into its callers, the heap's `delete` looks to GCC like a mismatched `free`.
set_source_files_properties(${PROJECT_SOURCE_DIR}/bench/soak/heap.cc
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

goap_add_test(economy_test
  SOURCES
    economy/away_test.cc
    economy/exactness_test.cc
    economy/flow_test.cc
    economy/loop_test.cc
    economy/rules_test.cc
    economy/shop_test.cc
    economy/time_test.cc
  LIBRARIES goap::agents goap::formats goap_allocation_counter)
