# An object library, so that its operator new always replaces the standard one.
add_library(goap_allocation_counter OBJECT allocation_counter.cc)
goap_set_options(goap_allocation_counter)
