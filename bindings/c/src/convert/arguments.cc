#include "bindings/c/src/convert/arguments.h"

#include <cmath>

#include "formats/internal/characters.h"

namespace goap::c {

void RequirePointer(bool present, std::string_view name) {
  if (!present) Fail(GOAP_BAD_ARGUMENT, name, " is null");
}

uint32_t AtMost(uint32_t value, uint32_t last, std::string_view name) {
  if (value > last) Fail(GOAP_BAD_ARGUMENT, name, " is ", value, ", and must be from 0 to ", last);
  return value;
}

uint32_t Flags(uint32_t value, uint32_t known, std::string_view name) {
  if ((value & ~known) != 0) {
    Fail(GOAP_BAD_ARGUMENT, name, " has bits that mean nothing there: 0x",
         absl::Hex(value & ~known));
  }
  return value;
}

void RequireAmount(double value, std::string_view name) {
  if (value >= 0 && std::isfinite(value)) return;
  Fail(GOAP_BAD_ARGUMENT, name, " is ", value, ", and must be finite and at least 0");
}

int64_t Limit(int64_t value, std::string_view name) {
  RequireAmount(static_cast<double>(value), name);
  return value == 0 ? INT64_MAX : value;
}

Time TimeAmount(goap_time value, Time usual, std::string_view name) {
  if (value == GOAP_ZERO) return Time::zero();
  if (value >= 0 && value <= GOAP_NEVER) return value == 0 ? usual : Time(value);
  Fail(GOAP_BAD_ARGUMENT, name, " is ", value, ", and must be from 0 to GOAP_NEVER");
}

std::string_view Text(const char* text, std::string_view name) {
  const std::string_view view = text != nullptr ? text : "";
  for (size_t at = 0; at < view.size();) {
    if (internal::NextCharacter(view, at) != internal::kMalformed) continue;
    Fail(GOAP_BAD_ARGUMENT, name, " is not UTF-8, at byte ", at - 1);
  }
  return view;
}

std::string_view Name(const char* text, std::string_view name) {
  if (Deref(text, name) == '\0') Fail(GOAP_BAD_ARGUMENT, name, " is empty");
  return Text(text, name);
}

std::vector<std::string> List(const char* text, std::string_view name) {
  const std::string_view all = internal::Trimmed(Text(text, name));
  std::vector<std::string> entries;
  int depth = 0;
  for (size_t at = 0, begin = 0; at <= all.size() && !all.empty(); ++at) {
    if (at < all.size()) depth += (all[at] == '(' ? 1 : 0) - (all[at] == ')' ? 1 : 0);
    if (at < all.size() && (all[at] != ',' || depth > 0)) continue;
    entries.emplace_back(internal::Trimmed(all.substr(begin, at - begin)));
    if (entries.back().empty()) Fail(GOAP_BAD_ARGUMENT, name, " has an empty entry: ", Quoted(all));
    begin = at + 1;
  }
  return entries;
}

}  // namespace goap::c
