goap_add_test(planner_test
  SOURCES
    batch_test.cc
    callback_test.cc
    explain_test.cc
    planner_property_test.cc
    planner_test.cc
    random_problem.cc
    run_search_test.cc
  LIBRARIES goap::formats goap::planner goap_allocation_counter)
