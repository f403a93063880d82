# The usual set.
goap_add_library(goap PUBLIC goap::formats goap::gameplay goap::learning)
