goap_add_test(gameplay_test
  SOURCES
    stock/combat_test.cc
    stock/hunting_test.cc
    stock/movement_test.cc
    stock/patrol_test.cc
    stock/stock_behaviors_test.cc
  LIBRARIES goap::formats goap::gameplay)

goap_add_test(world_test
  SOURCES
    world/claims_test.cc
    world/crowd_test.cc
    world/flocking_test.cc
    senses/senses_test.cc
    world/space_test.cc
    senses/squads_test.cc
    world/tactics_test.cc
    world/targets_test.cc
  LIBRARIES goap::formats goap::gameplay goap_allocation_counter)

goap_add_test(teams_test
  SOURCES
    objects/job_board_test.cc
    objects/objects_test.cc
    objects/reservations_test.cc
    senses/squad_orders_test.cc
  LIBRARIES goap::formats goap::gameplay)

if(TARGET goap::navmesh)
  goap_add_test(navmesh_test
    SOURCES navmesh/navmesh_ground_test.cc navmesh/navmesh_test.cc
    LIBRARIES goap::formats goap::navmesh goap_allocation_counter)
endif()
