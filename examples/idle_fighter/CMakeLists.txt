goap_add_program(idle_fighter
  SOURCES arena.cc main.cc picture.cc
  LIBRARIES goap::formats goap::gameplay)
target_compile_definitions(idle_fighter PRIVATE
  FIGHTER_DOMAIN="${CMAKE_CURRENT_SOURCE_DIR}/fighter.yaml")

if(GOAP_BUILD_TESTS)
  add_test(NAME Example.IdleFighter COMMAND idle_fighter)
endif()
