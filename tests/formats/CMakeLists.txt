goap_add_test(formats_test
  SOURCES domain_errors_test.cc domain_file_test.cc
  LIBRARIES goap::formats)
