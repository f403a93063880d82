goap_add_test(formats_test
  SOURCES domain_errors_test.cc domain_file_test.cc plain_text_test.cc request_file_test.cc
    save_file_test.cc trace_test.cc
  LIBRARIES goap::formats)

goap_add_test(tree_file_test
  SOURCES library_file_test.cc mood_test.cc node_file_test.cc tree_errors_test.cc tree_file_test.cc
  LIBRARIES goap::agents goap::formats)

goap_add_test(corpus_test
  SOURCES corpus_test.cc
  LIBRARIES goap::formats)
