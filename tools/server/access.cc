#include "tools/server/access.h"

#include <httplib.h>

#include <cstdint>
#include <random>

#include "absl/strings/numbers.h"
#include "absl/strings/str_format.h"
#include "base/internal/text.h"

namespace goap::tool {

using internal::Cat;

std::string MakeSecret() {
  std::random_device source;
  return absl::StrFormat("%08x%08x%08x%08x", source(), source(), source(), source());
}

std::string Access::address() const {
  return Cat("http://", kLoopback, ":", port_, "/?token=", token_);
}

std::optional<Refusal> Access::Check(const httplib::Request& request) const {
  const std::string host = request.get_header_value("Host");
  if (!IsOwnHost(host)) return Refusal{403, "the studio does not answer to this host name"};
  if (request.has_header("Origin") && request.get_header_value("Origin") != "http://" + host) {
    return Refusal{403, "the studio does not answer to other sites"};
  }
  // Only the page itself is opened by a link. No form or link can set a header.
  if (!IsToken(request.path == "/" ? request.get_param_value("token")
                                   : request.get_header_value("X-Token"))) {
    return Refusal{403, "the token is missing or wrong; open the address that goap studio printed"};
  }
  // With the first two, the length of a body is not known beforehand.
  for (const char* header : {"Transfer-Encoding", "Content-Encoding", "Range"}) {
    if (request.has_header(header)) return Refusal{400, "a request must be plain and whole"};
  }
  if (request.method == "GET") return std::nullopt;
  uint64_t length = 0;
  if (!absl::SimpleAtoi(request.get_header_value("Content-Length"), &length)) {
    return Refusal{411, "a request must give its length"};
  }
  if (length > kMaxRequestBytes) return Refusal{413, "the request is too large"};
  return std::nullopt;
}

bool Access::IsOwnHost(std::string_view host) const {
  return host == Cat(kLoopback, ":", port_) || host == Cat("localhost:", port_);
}

// Takes the same time wherever the first difference is.
bool Access::IsToken(std::string_view given) const {
  if (given.size() != token_.size()) return false;
  int difference = 0;
  for (size_t i = 0; i < given.size(); ++i) difference |= given[i] ^ token_[i];
  return difference == 0;
}

}  // namespace goap::tool
