goap_add_test(planner_test
  SOURCES
    economy/loop_test.cc
    economy/mixed_test.cc
    economy/quantities_test.cc
    economy/time_test.cc
    explain/explain_test.cc
    portfolio/anytime_test.cc
    portfolio/batch_test.cc
    portfolio/callback_test.cc
    portfolio/planner_property_test.cc
    portfolio/planner_test.cc
    preparation/preparation_test.cc
    random_problem.cc
    routes/route_property_test.cc
    routes/route_test.cc
    search/method_property_test.cc
  LIBRARIES goap::formats goap::planner goap_allocation_counter)
