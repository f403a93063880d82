goap_add_test(gameplay_test
  SOURCES
    combat_test.cc
    hunting_test.cc
    movement_test.cc
    patrol_test.cc
    stock_behaviors_test.cc
  LIBRARIES goap::formats goap::gameplay)

goap_add_test(world_test
  SOURCES
    claims_test.cc
    crowd_test.cc
    flocking_test.cc
    senses_test.cc
    space_test.cc
    squads_test.cc
    tactics_test.cc
    targets_test.cc
  LIBRARIES goap::formats goap::gameplay goap_allocation_counter)

if(TARGET goap::navmesh)
  goap_add_test(navmesh_test
    SOURCES navmesh_ground_test.cc navmesh_test.cc
    LIBRARIES goap::formats goap::navmesh goap_allocation_counter)
endif()
