find_package(GTest REQUIRED)
include(GoogleTest)

add_subdirectory(support)
add_subdirectory(worldstate)
add_subdirectory(planner)
add_subdirectory(formats)
