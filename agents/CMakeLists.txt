goap_add_library(agents
  SOURCES
    src/agent.cc
    src/agent_type.cc
    src/box.cc
    src/changes.cc
    src/cycle.cc
    src/goal_behaviors.cc
    src/group.cc
    src/jump.cc
    src/order_record.cc
    src/outlook.cc
    src/plan_proof.cc
    src/pursuit.cc
    src/pursuit_record.cc
    src/replay.cc
    src/restoration.cc
    src/restore.cc
    src/runtime.cc
    src/save.cc
    src/step.cc
    src/summary.cc
    src/tallies.cc
    src/timeline.cc
    src/variables.cc
  PUBLIC goap::behaviors goap::planner
  PRIVATE absl::int128 absl::strings)
