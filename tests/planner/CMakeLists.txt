goap_add_test(planner_test
  SOURCES
    search/batch_test.cc
    search/callback_test.cc
    explain/explain_test.cc
    search/planner_property_test.cc
    search/planner_test.cc
    random_problem.cc
    economy/investment_search_test.cc
  LIBRARIES goap::formats goap::planner goap_allocation_counter)
