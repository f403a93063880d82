goap_add_program(c_fighter SOURCES arena.c main.c LIBRARIES goap::c $<$<BOOL:${UNIX}>:m>)
set_target_properties(c_fighter PROPERTIES C_STANDARD 99 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF)
target_compile_definitions(c_fighter PRIVATE
  FIGHTER_DOMAIN="${PROJECT_SOURCE_DIR}/examples/idle_fighter/fighter.yaml")

if(GOAP_BUILD_TESTS)
  add_test(NAME Example.CFighterDecidesAsInCpp
    COMMAND ${CMAKE_COMMAND} -DPORT=$<TARGET_FILE:c_fighter> -DCPP=$<TARGET_FILE:idle_fighter>
      -P ${PROJECT_SOURCE_DIR}/examples/idle_fighter/same_decisions.cmake)
endif()
