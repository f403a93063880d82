goap_add_test(agents_test
  SOURCES
    agent_test.cc
    bad_number_test.cc
    callback_test.cc
    content_update_test.cc
    display_test.cc
    exactness_test.cc
    faculty_test.cc
    game_time_test.cc
    goal_test.cc
    offline_world_test.cc
    replanning_test.cc
    report_test.cc
    running_step_test.cc
    shared_test.cc
    snapshot_test.cc
    step_test.cc
  LIBRARIES goap::agents goap::formats goap_allocation_counter)

goap_add_test(crowd_test
  SOURCES
    crowd_budget_test.cc
    crowd_callback_test.cc
    crowd_level_test.cc
    crowd_save_test.cc
    crowd_test.cc
    crowd_thread_test.cc
  LIBRARIES goap::agents goap::formats goap_allocation_counter)
