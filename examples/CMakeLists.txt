add_subdirectory(first)
add_subdirectory(idle_fighter)
add_subdirectory(idle_empire)
add_subdirectory(idle_tycoon)
