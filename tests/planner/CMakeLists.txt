goap_add_test(batch_test
  SOURCES batch_test.cc
  LIBRARIES goap::planner goap_allocation_counter)

goap_add_test(explain_test
  SOURCES explain_test.cc
  LIBRARIES goap::formats goap::planner)

goap_add_test(run_search_test
  SOURCES run_search_test.cc
  LIBRARIES goap::formats goap::planner goap_allocation_counter)

goap_add_test(planner_test
  SOURCES planner_property_test.cc planner_test.cc random_problem.cc
  LIBRARIES goap::formats goap::planner goap_allocation_counter)
