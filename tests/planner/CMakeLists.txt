goap_add_test(planner_test
  SOURCES
    economy/investment_search_test.cc
    explain/explain_test.cc
    random_problem.cc
    search/batch_test.cc
    search/callback_test.cc
    search/planner_property_test.cc
    search/planner_test.cc
  LIBRARIES goap::formats goap::planner goap_allocation_counter)
