goap_add_library(actions
  SOURCES
    src/checker.cc
    src/completion.cc
    src/course.cc
    src/cycle.cc
    src/domain.cc
    src/domain_builder.cc
    src/flows.cc
    src/game_time.cc
    src/job_parts.cc
    src/mood_checker.cc
    src/object.cc
    src/rates.cc
    src/simulation.cc
    src/timer_jumps.cc
    src/turns.cc
  PUBLIC goap::worldstate
  PRIVATE absl::strings)
