goap_add_test(agents_test
  SOURCES
    agent_test.cc
    exactness_test.cc
    faculty_test.cc
    game_time_test.cc
    shared_test.cc
    snapshot_test.cc
  LIBRARIES goap::agents goap::formats goap_allocation_counter)
