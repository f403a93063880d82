goap_add_test(gameplay_test SOURCES combat_test.cc LIBRARIES goap::formats goap::gameplay)
