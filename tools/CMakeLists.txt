find_package(CLI11 REQUIRED)

goap_add_program(goap
  SOURCES
    bench.cc
    check.cc
    explain.cc
    input.cc
    main.cc
    plan.cc
    plot.cc
    progress.cc
    simulate.cc
    solver.cc
  LIBRARIES goap::agents goap::formats goap::gameplay absl::str_format absl::strings CLI11::CLI11)
target_compile_definitions(goap PRIVATE GOAP_VERSION="${PROJECT_VERSION}")
