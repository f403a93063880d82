#ifndef GOAP_TOOLS_UTF8_CONSOLE_H_
#define GOAP_TOOLS_UTF8_CONSOLE_H_

#ifdef _WIN32

#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <cstdio>

namespace goap::tool {

// While it lasts, Windows' console shows UTF-8. Output is the same bytes as elsewhere, with no
// carriage returns.
class Utf8Console {
 public:
  Utf8Console() {
    SetConsoleOutputCP(CP_UTF8);
    for (std::FILE* stream : {stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
  }
  Utf8Console(const Utf8Console&) = delete;
  Utf8Console& operator=(const Utf8Console&) = delete;
  ~Utf8Console() { SetConsoleOutputCP(former_); }

 private:
  UINT former_ = GetConsoleOutputCP();
};

}  // namespace goap::tool

#endif

#endif  // GOAP_TOOLS_UTF8_CONSOLE_H_
