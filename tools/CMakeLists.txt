if(NOT TARGET CLI11::CLI11)
  find_package(CLI11 REQUIRED)
endif()
goap_find_target(nlohmann_json::nlohmann_json)

goap_add_program(goap
  SOURCES
    bench.cc
    check.cc
    explain.cc
    input.cc
    main.cc
    outputs.cc
    plan.cc
    plot.cc
    problems.cc
    progress.cc
    scene_world.cc
    search_watch.cc
    simulate.cc
    simulation_report.cc
    solver.cc
    subject.cc
    table.cc
    tracer.cc
  LIBRARIES goap::agents goap::formats goap::gameplay absl::str_format absl::strings CLI11::CLI11
    nlohmann_json::nlohmann_json)
target_compile_definitions(goap PRIVATE GOAP_VERSION="${PROJECT_VERSION}")
if(WIN32)
  # The macros of windows.h must not reach the other files.
  set_source_files_properties(main.cc PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  target_link_options(goap PRIVATE $<$<BOOL:${MINGW}>:-municode>)
endif()

# The studio is optional. Turning it on compiles none of the files above again.
set(GOAP_STUDIO_PAGE "" CACHE FILEPATH "The studio's bundled page, which scripts/studio builds")
add_subdirectory(server)
if(TARGET goap_page)
  target_link_libraries(goap PRIVATE goap_server goap_page)
else()
  target_link_libraries(goap PRIVATE goap_no_studio)
endif()
