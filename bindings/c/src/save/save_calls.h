#ifndef GOAP_BINDINGS_C_SRC_SAVE_SAVE_CALLS_H_
#define GOAP_BINDINGS_C_SRC_SAVE_SAVE_CALLS_H_

#include "bindings/c/src/instance/instance.h"
#include "goap/save.h"

namespace goap::c {

// Gives the host the messages, one to a line, unless `text` is null.
void GiveNotes(Instance& instance, const RestoreNotes& notes, const char** text);

}  // namespace goap::c

#endif  // GOAP_BINDINGS_C_SRC_SAVE_SAVE_CALLS_H_
