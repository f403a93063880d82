goap_add_staged_example(squad Squad)
target_sources(squad PRIVATE picture.cc)
target_link_libraries(squad PRIVATE goap::navmesh)
