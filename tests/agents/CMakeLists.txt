goap_add_test(agents_test
  SOURCES
    api/agent_test.cc
    api/display_test.cc
    api/shared_test.cc
    context/bad_number_test.cc
    context/callback_test.cc
    context/faculty_test.cc
    execution/goal_test.cc
    execution/replanning_test.cc
    execution/running_step_test.cc
    execution/step_test.cc
    save/content_update_test.cc
    save/snapshot_test.cc
    skip/exactness_test.cc
    timeline/game_time_test.cc
    timeline/offline_world_test.cc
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
