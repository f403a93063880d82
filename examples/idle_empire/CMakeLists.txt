goap_add_program(idle_empire SOURCES main.cc LIBRARIES goap::planner)

if(GOAP_BUILD_TESTS)
  add_test(NAME IdleEmpire.PlaysItsPlanToTheGoal COMMAND idle_empire)
endif()
