#ifndef GOAP_MISUSE_H_
#define GOAP_MISUSE_H_

namespace goap {

// Hears of a mistake that cannot be refused, such as a callback that destroys its own crowd, while
// the call that made it is on the stack. The program ends when it returns. It may run on any thread
// that the library does, and may not call the library.
using MisuseHandler = void (*)(void* user, const char* message);

// With a null handler, as at first, the message goes to standard error. There is one for the whole
// program, so set it before any other thread uses the library.
void SetMisuseHandler(MisuseHandler handler, void* user = nullptr);

}  // namespace goap

#endif  // GOAP_MISUSE_H_
