#ifndef GOAP_TOOLS_SERVER_ACCESS_H_
#define GOAP_TOOLS_SERVER_ACCESS_H_

#include <optional>
#include <string>
#include <string_view>

#include "formats/internal/file.h"

namespace httplib {
struct Request;
}  // namespace httplib

namespace goap::tool {

inline constexpr const char* kLoopback = "127.0.0.1";
// The largest file, and a question about it.
inline constexpr size_t kMaxRequestBytes = internal::kMaxFileBytes + (size_t{1} << 20);

// 128 bits that cannot be guessed, in hexadecimal.
std::string MakeSecret();

struct Refusal {
  int status = 0;
  std::string_view cause = {};
};

// Decides who may talk to the server. Any program on this computer can reach its port, and so can
// any site that is open in the browser, by a form or by pointing a name of its own at loopback.
class Access {
 public:
  explicit Access(int port) : port_(port) {}

  // What to open in a browser.
  std::string address() const;

  // Looks only at the head of the request, so that it can be refused before its body is read.
  std::optional<Refusal> Check(const httplib::Request& request) const;

 private:
  bool IsOwnHost(std::string_view host) const;
  bool IsToken(std::string_view given) const;

  int port_;
  std::string token_ = MakeSecret();
};

}  // namespace goap::tool

#endif  // GOAP_TOOLS_SERVER_ACCESS_H_
