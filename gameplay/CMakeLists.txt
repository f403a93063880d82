goap_add_library(gameplay
  SOURCES src/combat.cc
  PUBLIC goap::agents)
