goap_add_test(gameplay_test SOURCES combat_test.cc stock_behaviors_test.cc LIBRARIES goap::formats goap::gameplay)
