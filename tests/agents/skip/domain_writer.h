#ifndef GOAP_TESTS_AGENTS_SKIP_DOMAIN_WRITER_H_
#define GOAP_TESTS_AGENTS_SKIP_DOMAIN_WRITER_H_

#include <cstdint>
#include <initializer_list>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "goap/random.h"

namespace goap {

// Writes small domains. Steady ones mostly add constants, so that there is much to jump over.
class DomainWriter {
 public:
  explicit DomainWriter(uint64_t seed) : random_(seed), steady_(seed % 4 != 0) {}

  // With `crowded`, it has more timers than one drift follows.
  std::string Write(bool crowded) {
    std::string text = "facts:\n";
    for (const char* name : {"a", "b", "c"}) {
      text += absl::StrCat("  ", name, ": {start: ", Between(0, 20),
                           Pick({"", "", "", ", min: -40", ", max: 60", ", max: 90, clamp: true",
                                 ", max: 400", ", clamp: true"}),
                           Shared(), "}\n");
    }
    text += absl::StrCat("  r: {type: real, start: ", Pick({"0", "70.5", "1000"}),
                         Pick({"", "", ", max: 1100, clamp: true"}), Shared(), "}\n");
    text += absl::StrCat("  f: {start: false", Shared(), "}\n  at: {one_of: [x, y]}\n");
    if (crowded) text += "  side: {max: 9000, clamp: true}\n  heap: {start: 3000.0}\n";
    text += "actions:\n";
    for (int64_t i = Between(2, 4); i > 0; --i) text += absl::StrCat("  act", i, ":\n", Action());
    text += "goals:\n";
    // Goals end so many jumps that among many timers, few would pay.
    const int64_t goals = crowded && Chance(0.5) ? 0 : Between(1, 3);
    for (int64_t i = goals; i > 0; --i) text += absl::StrCat("  goal", i, ":\n", Goal());
    text += "timers:\n";
    for (int64_t i = Between(0, 3); i > 0; --i) {
      text += absl::StrCat("  timer", i,
                           ":\n    every: ", Pick({"1", "1", "2", "3", "0.7", "10", "45"}), "\n",
                           Sometimes(0.3, "when", Condition()), List("effects", Effects()),
                           Chance(0.3) ? "    shared: true\n" : "");
    }
    for (int i = 0; crowded && i < 140; ++i)
      text += absl::StrCat("  extra", i, ":\n", ExtraTimer(i));
    return text;
  }

 private:
  // Half of them are on facts that only timers use.
  std::string ExtraTimer(int place) {
    const std::string effect =
        place % 2 == 0
            ? Pick({"a += 1", "a += 1", "b += 2", "r += 0.1", "r += 1", "c -= 1"})
            : Pick({"side += 1", "side += 3", "side -= 1", "heap += 0.1", "heap -= 0.3"});
    return absl::StrCat(
        "    every: ", Between(20, 200), ".", Between(0, 9), "\n",
        Sometimes(0.05, "when", place % 2 == 0 ? Condition() : "side < 99 or heap < 2990"),
        List("effects", {effect}), Chance(0.3) ? "    shared: true\n" : "");
  }

  int64_t Between(int64_t low, int64_t high) { return random_.Between(low, high); }
  bool Chance(double probability) { return random_.Chance(probability); }
  std::string Pick(std::initializer_list<std::string> options) {
    return options.begin()[Between(0, std::ssize(options) - 1)];
  }
  std::string Shared() { return Chance(0.4) ? ", shared: true" : ""; }
  std::string Number() { return Pick({"a", "a", "a", "b", "b", "c", "r"}); }

  static std::string List(const char* key, const std::vector<std::string>& entries) {
    return absl::StrCat("    ", key, ": [\"", absl::StrJoin(entries, "\", \""), "\"]\n");
  }
  std::string Sometimes(double probability, const char* key, const std::string& entry) {
    return Chance(probability) ? List(key, {entry}) : "";
  }

  std::string Condition() {
    const std::string number = Number();
    const std::string bound = absl::StrCat(Between(0, Chance(0.5) ? 40 : 400));
    if (Chance(0.7)) return number + Pick({" >= ", " >= ", " < ", " <= ", " != "}) + bound;
    return Pick({"f", "not f", "at == x", "a > b", "a + c < " + bound, "b % 50 < 40",
                 "f or a > " + bound, "a * b < 9000", "100 / (c - 30) < 5"});
  }

  std::string Effect(const std::string& fact) {
    if (fact == "f") return Pick({"f", "not f", "f = not f", "f = a > 50"});
    if (fact == "at") return Pick({"at = x", "at = y"});
    if (fact == "r") return Pick({"r += 1", "r += 0.1", "r += 2.5", "r -= 0.3"});
    if (Chance(steady_ ? 0.9 : 0.5)) {
      const std::string sign = Chance(0.75) ? " += " : " -= ";
      return absl::StrCat(fact, sign, Between(1, Chance(0.9) ? 3 : 100));
    }
    return fact + Pick({" = 0", " += c", " = (a + 1) % 7", " *= 2", " = min(a, b)", " -= b"});
  }

  std::vector<std::string> Effects() {
    const std::string first = Number();
    const std::string second = Pick({"a", "b", "c", "r", "f", "at"});
    std::vector<std::string> effects = {Effect(first)};
    if (second != first && Chance(0.45)) effects.push_back(Effect(second));
    return effects;
  }

  std::string Action() {
    std::vector<std::string> effects = Effects();
    std::string text = absl::StrCat(
        "    duration: ",
        Pick({"1", "1", "2", "1.5", "10", "0.37", "60", "1 + 8 / (1 + abs(c))", "3.5 - c % 5"}));
    text += "\n    cost: " + Pick({"1", "1", "2", "5", "1 + abs(b) / 50"}) + "\n";
    text += Sometimes(0.5, "needs", Condition());
    if (Chance(0.2)) {
      text += List("expects", {effects.back()});
      effects.pop_back();
    }
    if (!effects.empty()) text += List("effects", effects);
    text += Sometimes(0.15, "keep_while", Condition());
    if (Chance(0.2)) text += "    committed: true\n";
    if (Chance(0.05)) text += "    offline: false\n";
    return text;
  }

  std::string Goal() {
    const std::string fact = Number();
    std::vector<std::string> wants = {
        Chance(0.6) ? absl::StrCat(fact, " >= old(", fact, ") + ", Between(1, 150)) : Condition()};
    if (Chance(0.25)) wants.push_back(Condition());
    std::string text = List("wants", wants);
    text += Sometimes(0.35, "when", Condition());
    text += Sometimes(0.2, "keep_while", Condition());
    return text + "    priority: " + Pick({"0", "1", "1", "2", "b / 40", "3 - a / 50"}) + "\n";
  }

  Random random_;
  bool steady_;
};

}  // namespace goap

#endif  // GOAP_TESTS_AGENTS_SKIP_DOMAIN_WRITER_H_
