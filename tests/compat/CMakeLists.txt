# The studio's tests open the trace.
goap_add_test(compat_test SOURCES stored_files_test.cc LIBRARIES goap::goap)
