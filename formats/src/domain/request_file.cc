#include "goap/request_file.h"

#include <algorithm>
#include <cstdint>
#include <memory>
#include <tuple>
#include <utility>

#include "base/internal/text.h"
#include "formats/internal/characters.h"
#include "formats/internal/document.h"
#include "formats/internal/file.h"
#include "formats/internal/literal.h"
#include "formats/internal/names.h"
#include "formats/internal/reports.h"
#include "formats/src/domain/scene_reader.h"
#include "formats/src/syntax/error_log.h"
#include "formats/src/syntax/fields.h"
#include "formats/src/syntax/json_reader.h"
#include "formats/src/syntax/limits.h"
#include "formats/src/syntax/source.h"
#include "worldstate/internal/packing.h"

namespace goap {
namespace internal::inline formats {
namespace {

constexpr size_t kMaxRequestBytes = size_t{64} << 20;
constexpr size_t kMaxRequests = 1'000'000;
// Each request has a whole state, however little its line says.
constexpr size_t kMaxHeldBytes = size_t{256} << 20;

RequestLine ReadLine(const Item& line, RequestLine request, const Domain& domain, ErrorLog& log) {
  if (!line.mapping()) {
    throw Fault{line.offset, Cat("expected a request, found ", line.Describe()),
                R"(write one {"goal": ..., "set": {...}} to a line)"};
  }
  constexpr std::string_view kKeys[] = {"goal", "set", "disable", "position", "speed", "objects"};
  CheckKeys(line, kKeys, "", log);
  if (const Item* goal = line.Find("goal")) {
    request.goal =
        ReadScalar(*goal, "a goal", [&](std::string_view name) { return GoalNamed(name, domain); });
  }
  if (const Item* set = line.Find("set")) ReadSettings(*set, "", domain, request.start);
  if (line.Find("position") != nullptr || line.Find("speed") != nullptr ||
      line.Find("objects") != nullptr) {
    ObjectScene scene = request.scene ? *request.scene : ObjectScene();
    ReadScene(line, domain, scene, log);
    request.scene = std::make_shared<const ObjectScene>(std::move(scene));
  }
  if (const Item* disable = line.Find("disable")) {
    for (const Item* action : Entries(*disable)) {
      request.disabled.push_back(ReadScalar(
          *action, "an action", [&](std::string_view name) { return ActionNamed(name, domain); }));
    }
  }
  return request;
}

std::vector<RequestLine> ReadLines(const RequestLine& base, const Domain& domain, ErrorLog& log) {
  const std::string_view text = log.source().text();
  if (Trimmed(text).starts_with('[')) {
    throw Fault{text.find('['), "expected one request to a line, found a list",
                "remove the brackets and the commas between requests"};
  }
  const size_t bytes_each = sizeof(uint64_t) * Packing::WordCount(domain.schema()) +
                            sizeof(ActionId) * base.disabled.size();
  Quota quota(std::min(kMaxRequests, kMaxHeldBytes / bytes_each), "requests for this domain");
  std::vector<RequestLine> requests;
  for (size_t begin = 0; (begin = SkipWhile(text, begin, IsSpace)) < text.size();) {
    const size_t end = std::min(text.find('\n', begin), text.size());
    const bool comment = text[begin] == '#' || text.substr(begin, 2) == "//";
    log.Try([&] {
      if (comment) return;
      quota.Take(1, begin);
      if (Trimmed(text.substr(begin, end - begin)) == "{") {
        throw Fault{.offset = begin,
                    .cause = "this request goes on over several lines",
                    .cure = "write each on one",
                    .fatal = true};
      }
      requests.push_back(ReadLine(ReadJson(text.substr(0, end), begin).root(), base, domain, log));
    });
    begin = end;
  }
  return requests;
}

}  // namespace
}  // namespace internal::inline formats

absl::StatusOr<std::vector<RequestLine>> LoadRequestFile(const std::string& path,
                                                         const Domain& domain,
                                                         const RequestLine* base) {
  const absl::StatusOr<std::string> text = internal::ReadFile(path, internal::kMaxRequestBytes);
  if (!text.ok()) return internal::InFile(path, text.status());
  return ParseRequests(*text, domain, base, path);
}

absl::StatusOr<std::vector<RequestLine>> ParseRequests(std::string_view text, const Domain& domain,
                                                       const RequestLine* base,
                                                       std::string_view name) {
  std::vector<RequestLine> requests;
  const std::vector<Diagnostic> errors =
      internal::ReadSource(text, name, internal::kMaxRequestBytes, [&](internal::ErrorLog& log) {
        requests = internal::ReadLines(
            base != nullptr ? *base : RequestLine{.start = domain.start()}, domain, log);
      });
  if (!errors.empty()) return internal::ToStatus(errors);
  return requests;
}

}  // namespace goap
