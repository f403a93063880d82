#include "tools/input.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <iostream>
#include <set>
#include <span>
#include <tuple>

#include "absl/strings/ascii.h"
#include "base/internal/text.h"
#include "formats/internal/characters.h"
#include "formats/internal/constants.h"
#include "formats/internal/fault.h"
#include "formats/internal/file.h"
#include "formats/internal/literal.h"
#include "formats/internal/names.h"
#include "formats/internal/reports.h"
#include "goap/parse.h"

namespace goap::tool {
namespace {

using internal::Cat;
using internal::Fault;
using internal::Shown;
using internal::Trimmed;

// Gives `read` a flag's text, and names the flag if that has a fault.
template <typename Read>
auto ReadFlag(std::string_view flag, std::string_view text, Read read) {
  try {
    // The shell of Windows passes single quotes on.
    return read(internal::Unquoted(text));
  } catch (const Fault& fault) {
    throw BadInput(Cat("goap: ", flag, ": ", fault.Message()));
  }
}

struct Unit {
  std::string_view name;
  int64_t size;
};

// Reads a sum of numbers with units, such as "1h 30m", to the nearest whole of the smallest size.
int64_t ReadQuantity(const std::string_view whole_text, std::span<const Unit> units,
                     std::string_view cure) {
  constexpr int64_t kLargest = kEndOfTime.count();
  internal::RefuseLookalikes(whole_text);
  int64_t sum = 0;
  std::string_view text = whole_text;
  do {
    const std::optional<internal::Numeral> number = internal::ScanNumeral(text);
    if (!number) throw Fault{0, Cat("cannot read ", Shown(whole_text)), std::string(cure)};
    if (internal::FollowsCommaInNumber(text, number->length + 1)) throw internal::CommaInNumber(0);
    text = Trimmed(text.substr(number->length));
    const std::string_view name = text.substr(0, internal::SkipWhile(text, 0, absl::ascii_isalpha));
    text = Trimmed(text.substr(name.size()));
    if (name.empty() && text.empty() && number->whole == 0) break;
    const auto unit = std::ranges::find(units, name, &Unit::name);
    if (unit == units.end()) {
      throw Fault{0, Cat(Shown(whole_text), " has no known unit"), std::string(cure)};
    }
    const double size = number->real.value_or(HUGE_VAL) * static_cast<double>(unit->size);
    if (size < 0) throw Fault{0, Cat(Shown(whole_text), " is negative")};
    if (size > static_cast<double>(kLargest - sum)) {
      throw Fault{0, Cat(Shown(whole_text), " is too large")};
    }
    sum += number->whole ? *number->whole * unit->size : std::llround(size);
  } while (!text.empty());
  return sum;
}

size_t ReadSize(std::string_view text) {
  constexpr Unit kUnits[] = {
      {"", 1},          {"B", 1},         {"kB", 1'000},   {"MB", 1'000'000}, {"GB", 1'000'000'000},
      {"KiB", 1 << 10}, {"MiB", 1 << 20}, {"GiB", 1 << 30}};
  return static_cast<size_t>(
      std::min<uint64_t>(ReadQuantity(text, kUnits, "write bytes, or KiB, MiB or GiB"), SIZE_MAX));
}

int64_t ReadCount(std::string_view text) {
  const int64_t count = internal::ReadWhole(text);
  if (count < 0) throw Fault{0, Cat(Shown(text), " is negative")};
  return count;
}

Mode ReadMode(std::string_view text) {
  if (text == "best") return Mode::kBest;
  if (text == "optimal") return Mode::kOptimal;
  if (text == "fast") return Mode::kFast;
  throw Fault{0, Cat("unknown mode ", Shown(text)), "the modes are best, optimal and fast"};
}

// The fact and the value of "fact=value", "flag", "!flag" or "not flag".
std::pair<std::string_view, std::string_view> SplitSetting(std::string_view text) {
  if (const size_t equals = text.find('='); equals != std::string_view::npos) {
    return {text.substr(0, equals), text.substr(equals + 1)};
  }
  for (const std::string_view negation : {"!", "not "}) {
    if (text.starts_with(negation)) return {text.substr(negation.size()), "false"};
  }
  return {text, "true"};
}

internal::Constant ConstantNamed(const std::string& name,
                                 std::span<const internal::Constant> constants) {
  internal::Suggester suggester(name);
  constexpr size_t kMostListed = 12;
  std::string listed;
  for (size_t i = 0; i < constants.size(); ++i) {
    if (constants[i].name == name) return constants[i];
    suggester.Consider(constants[i].name);
    if (i < kMostListed) listed += Cat(i == 0 ? "" : ", ", Shown(constants[i].name));
  }
  if (constants.size() > kMostListed)
    listed += Cat(" and ", constants.size() - kMostListed, " more");
  throw Fault{0, Cat("unknown constant ", Shown(name)),
              suggester.Cure(constants.empty() ? "name a number under derived"
                                               : Cat("the file has ", listed))};
}

}  // namespace

Diagnostic Warn(const std::string& file, std::string message) {
  Diagnostic warning = {
      .severity = Severity::kWarning, .file = file, .message = std::move(message)};
  std::cerr << warning.ToString() + "\n";
  return warning;
}

std::vector<std::pair<FactId, Value>> ReadSettings(const Options& options, const Domain& domain) {
  std::vector<std::pair<FactId, Value>> settings;
  std::set<FactId> seen;
  for (const std::string& setting : options.set) {
    ReadFlag("--set", setting, [&](std::string_view text) {
      const auto [name, value] = SplitSetting(text);
      const FactId fact = internal::FactNamed(Trimmed(name), domain);
      if (text.find('=') == text.npos && domain.schema()[fact].type() != Type::kFlag) {
        throw Fault{0, Cat("expected FACT=VALUE, found ", Shown(text))};
      }
      if (!domain.schema()[fact].is_agents()) {
        throw Fault{0, Cat(Shown(domain.name(fact)), " is an object's fact"),
                    "set it in the scene"};
      }
      if (!seen.insert(fact).second) throw Fault{0, Cat(Shown(domain.name(fact)), " is set twice")};
      settings.emplace_back(fact, internal::ReadValue(value, domain.schema()[fact]));
    });
  }
  return settings;
}

std::shared_ptr<const ObjectScene> ReadObjects(const Options& options, const Domain& domain) {
  if (!options.objects && !options.batch && !options.load && domain.kind_count() > 0) {
    Warn(options.file, "there are no objects; give a scene with --objects");
  }
  if (!options.objects) return nullptr;
  return std::make_shared<const ObjectScene>(Require(LoadSceneFile(*options.objects, domain)));
}

std::string ReadDomainText(const Options& options) {
  const absl::StatusOr<std::string> text =
      internal::ReadFile(options.file, internal::kMaxFileBytes);
  if (!text.ok()) Require(internal::InFile(options.file, text.status()));
  return WithConstants(*text, options.file, options.constants);
}

std::string WithConstants(std::string_view text, const std::string& name,
                          std::span<const std::string> settings) {
  if (settings.empty()) return std::string(text);
  const internal::Constants constants = internal::FindConstants(text, name);
  if (!constants.errors.empty()) Require(internal::ToStatus(constants.errors));
  std::vector<internal::Constant> changed;
  for (const std::string& setting : settings) {
    ReadFlag("--const", setting, [&](std::string_view given) {
      const size_t equals = given.rfind('=');
      if (equals == given.npos) throw Fault{0, Cat("expected NAME=NUMBER, found ", Shown(given))};
      internal::Constant constant =
          ConstantNamed(internal::Composed(Trimmed(given.substr(0, equals))), constants.all);
      if (std::ranges::count(changed, constant.offset, &internal::Constant::offset) > 0) {
        throw Fault{0, Cat(Shown(constant.name), " is given twice")};
      }
      constant.value = Trimmed(given.substr(equals + 1));
      internal::ReadNumeral(constant.value);
      changed.push_back(std::move(constant));
    });
  }
  return constants.With(std::move(changed));
}

Request ReadRequest(const Options& options, std::optional<Budget> usual) {
  const Mode mode = ReadFlag("--mode", options.mode, ReadMode);
  Budget budget = usual.value_or(Budget{
      .expansions = mode == Mode::kOptimal ? 500'000'000 : 6'000'000, .bytes = size_t{2} << 30});
  if (options.max_expansions) {
    budget.expansions = ReadFlag("--max-expansions", *options.max_expansions, ReadCount);
  }
  if (options.max_bytes) budget.bytes = ReadFlag("--max-bytes", *options.max_bytes, ReadSize);
  return {.mode = mode, .budget = budget, .longest_list = 1000};
}

std::optional<PrepareOptions> ReadTables(const Options& options) {
  if (!options.table_bytes && !options.table_effort) return std::nullopt;
  PrepareOptions tables;
  if (options.table_bytes) {
    tables.table_bytes = ReadFlag("--table-bytes", *options.table_bytes, ReadSize);
  }
  if (options.table_effort) {
    tables.effort = ReadFlag("--table-effort", *options.table_effort, ReadCount);
  }
  return tables;
}

int ReadPort(const Options& options) {
  return ReadFlag("--port", options.port.value_or("0"), [](std::string_view text) {
    const int64_t port = ReadCount(text);
    if (port > 65535) throw Fault{0, Cat(Shown(text), " is no port"), "the highest is 65535"};
    return static_cast<int>(port);
  });
}

Expr ReadCondition(std::string_view text, const Domain& domain) {
  return ReadFlag("--until", text, [&](std::string_view given) {
    const absl::StatusOr<Expr> condition = ParseExpr(given, domain.schema());
    if (!condition.ok()) throw Fault{0, std::string(condition.status().message())};
    if (condition->type() != Type::kFlag) {
      throw Fault{0, Cat(Shown(given), " is no condition"), "write one such as gold >= 100"};
    }
    return *condition;
  });
}

uint64_t ReadSeed(const std::optional<std::string>& text) {
  return static_cast<uint64_t>(ReadFlag("--seed", text.value_or("0"), ReadCount));
}

GoalId ReadGoal(std::string_view name, const Domain& domain) {
  return ReadFlag("--goal", name,
                  [&](std::string_view text) { return internal::GoalNamed(text, domain); });
}

ActionId ReadAction(std::string_view flag, std::string_view name, const Domain& domain) {
  return ReadFlag(flag, name,
                  [&](std::string_view text) { return internal::ActionNamed(text, domain); });
}

Time ReadTime(std::string_view flag, std::string_view text) {
  static constexpr Unit kUnits[] = {{"ms", 1'000},
                                    {"s", 1'000'000},
                                    {"m", 60'000'000},
                                    {"h", 3'600'000'000},
                                    {"d", 86'400'000'000}};
  return Time(ReadFlag(flag, text, [](std::string_view time) {
    return ReadQuantity(time, kUnits, "write a number with ms, s, m, h or d, such as 8h");
  }));
}

}  // namespace goap::tool
