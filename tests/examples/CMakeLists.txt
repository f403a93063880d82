goap_add_test(idle_tycoon_test
  SOURCES idle_tycoon_test.cc
  LIBRARIES goap::formats)
goap_give_program(idle_tycoon_test IDLE_TYCOON idle_tycoon)
