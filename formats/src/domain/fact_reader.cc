#include "formats/src/domain/fact_reader.h"

#include <algorithm>
#include <cmath>
#include <string>
#include <string_view>
#include <utility>

#include "base/internal/text.h"
#include "formats/internal/characters.h"
#include "formats/internal/literal.h"

namespace goap::internal::inline formats {
namespace {

Type ReadType(std::string_view text) {
  constexpr std::string_view kNames[] = {"flag", "choice", "whole", "real",
                                         "big"};  // As in `Type`.
  const auto* name = std::ranges::find(kNames, text);
  if (name != std::end(kNames)) return static_cast<Type>(name - kNames);
  throw Fault{0, Cat("unknown type ", Shown(text)),
              "the types are flag, choice, whole, real and big"};
}

Type TypeOfStart(std::string_view text) {
  if (AsFlag(text)) return Type::kFlag;
  if (text.empty() || !IsNameByte(text[0]) || IsDigit(text[0])) {
    const Numeral number = ReadNumeral(text);
    const bool has_fraction = !number.whole && std::abs(*number.real) < 0x1p53;
    return number.has_point || has_fraction ? Type::kReal : Type::kWhole;
  }
  RefuseLookalikes(text);
  throw Fault{0, Cat("expected true, false or a number, found ", Shown(text)),
              "a choice is written {one_of: [a, b]}"};
}

int64_t ReadWholeBound(std::string_view text) {
  try {
    return ReadWhole(text);
  } catch (Fault& fault) {
    if (fault.cure.empty() && ScanNumeral(text)) fault.cure = "for a real fact, add type: real";
    throw;
  }
}

template <typename Options>
Options ReadCommon(Declaration& fact) {
  Options options;
  fact.Get("shared", options.shared, ReadFlag);
  options.note = fact.Note();
  return options;
}

template <typename Number>
NumberOptions<Number> ReadNumber(Declaration& fact, Number (*read)(std::string_view)) {
  auto options = ReadCommon<NumberOptions<Number>>(fact);
  fact.Get("start", options.start, read);
  fact.Get("min", options.min, read);
  fact.Get("max", options.max, read);
  fact.Get("clamp", options.clamp, ReadFlag);
  return options;
}

ChoiceOptions ReadChoice(Declaration& fact, Quotas& quotas) {
  auto options = ReadCommon<ChoiceOptions>(fact);
  options.one_of = fact.List("one_of", [&](std::string_view text) {
    quotas.options.Take(1, 0);
    return ReadName(text);
  });
  fact.Get("start", options.start, [&](std::string_view text) {
    if (std::ranges::count(options.one_of, text) > 0) return std::string(text);
    RefuseLookalikes(text);
    throw UnknownOption(0, text, {.name = fact.name(), .options = options.one_of});
  });
  return options;
}

}  // namespace

void ReadFact(Declaration& fact, DomainBuilder& builder, Quotas& quotas) {
  if (fact.body().empty() || fact.body().list()) {
    fact.Fail("", 0,
              Cat("expected a start for ", Shown(fact.name()), ", found ", fact.body().Describe()),
              "write false, 0, 0.0 or {one_of: [a, b]}");
    return;
  }
  if (fact.body().mapping()) {
    fact.ExpectKeys({"start", "type", "min", "max", "clamp", "one_of", "shared", "rate", "cap"});
  }
  Type type = fact.Find("one_of") != nullptr ? Type::kChoice
              : fact.Find("rate") != nullptr ? Type::kReal
                                             : Type::kWhole;
  if (fact.Find("type") != nullptr) {
    fact.Get("type", type, ReadType);
  } else if (type != Type::kChoice) {
    fact.Get("start", type, TypeOfStart);
  }
  if (!fact.sound()) return;
  for (const std::string_view key : {"min", "max", "clamp", "one_of"}) {
    if (fact.Find(key) != nullptr && (key == "one_of" ? type != Type::kChoice : !IsNumber(type))) {
      fact.Fail("", 0, Cat(Shown(fact.name()), " is ", Describe(type), ", which has no ", key));
    }
  }

  if (type == Type::kFlag) {
    auto options = ReadCommon<FlagOptions>(fact);
    fact.Get("start", options.start, ReadFlag);
    if (fact.sound()) builder.AddFlag(fact.name(), std::move(options));
  } else if (type == Type::kChoice) {
    ChoiceOptions options = ReadChoice(fact, quotas);
    if (fact.sound()) builder.AddChoice(fact.name(), std::move(options));
  } else if (type == Type::kWhole) {
    NumberOptions<int64_t> options = ReadNumber(fact, ReadWholeBound);
    if (fact.sound()) builder.AddWhole(fact.name(), std::move(options));
  } else if (type == Type::kBig) {
    NumberOptions<BigNumber> options = ReadNumber(fact, ReadBig);
    if (fact.sound()) builder.AddBig(fact.name(), std::move(options));
  } else {
    NumberOptions<double> options = ReadNumber(fact, ReadReal);
    if (fact.sound()) builder.AddReal(fact.name(), std::move(options));
  }
}

}  // namespace goap::internal::inline formats
