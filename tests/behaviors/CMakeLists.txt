goap_add_test(behaviors_test SOURCES behaviors_test.cc LIBRARIES goap::agents goap::formats)
