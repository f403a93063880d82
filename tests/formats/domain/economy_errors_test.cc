// Mistakes in derived values, rates, caps, outcomes, resets and the rules for time away.

#include <string_view>
#include <utility>

#include "gtest/gtest.h"
#include "tests/formats/error_helpers.h"

namespace goap {
namespace {

TEST(EconomyErrors, NameThePlaceAndTheCure) {
  constexpr std::pair<std::string_view, std::string_view> kMistakes[] = {
      {"derived: {a: b + 1, b: 2 * a}",
       R"(f:1:11: "a" is derived from itself: a -> b -> a; make one of them a fact)"},
      {"facts: {x: 1}\nderived: {x: 2}", R"(f:2:11: "x" is already a fact)"},
      {"facts: {x: 1}\nderived: {p: 2 * y}",
       R"(f:2:18: unknown fact "y" in the definition of "p")"},
      {"derived: {p: {is: 1, sum: 2}}",
       R"(f:1:11: "p" has two values; give it one of is, sum and product)"},
      {"derived: {p: {for: [{k: 1}, {k: 2}], is: $k}}",
       R"(f:1:11: duplicate derived value "p"; put a variable in its name, or write sum)"},
      {"facts: {f: false}\nderived: {p: {for: [{k: 1}], sum: f}}",
       R"(f:2:35: expected a number, not a flag in the sum of "p"; to count, write )"
       R"(if(condition, 1, 0))"},
      {"derived: {p: 1}\nactions: {a: {effects: [p += 1]}}",
       R"(f:2:25: an effect cannot change the derived value "p" in the effects of "a"; change )"
       R"(the facts that it is made of)"},
      {"derived: {p: 'random(1, 2)'}",
       R"(f:1:11: random() has no meaning in the definition of "p"; use it only in the effects )"
       R"(of an outcome)"},
      {"facts: {x: {start: 0, rate: 1}}",
       R"(f:1:29: "x" is a whole number, which has no rate; make it real, as with a start of )"
       R"(0.0, or use a timer)"},
      {"facts: {x: {start: 1.0, rate: x / 10}}",
       R"(f:1:31: the rate of "x" depends on that fact itself: x -> x; for growth that feeds )"
       R"(on itself use a timer)"},
      {"facts: {x: {start: 1.0, rate: y}, y: {start: 0.0, rate: -x}}",
       R"(f:1:31: the rate of "x" depends on that fact itself: x -> y -> x; for growth that )"
       R"(feeds on itself use a timer)"},
      {"facts: {x: {start: 1.0, rate: sqrt(y)}, y: {start: 0.0, rate: 1}}",
       R"(f:1:31: the rate of "x" is not linear in the facts that have rates, such as "y"; it )"
       R"(may only add them up and scale them, so for anything else use a timer)"},
      {"facts: {x: {start: 1.0, rate: 1, cap: y}, y: {start: 0.0, rate: 1}}",
       R"(f:1:39: the cap of "x" reads "y", and both have rates; change one of them with a )"
       R"(timer)"},
      {"facts: {x: {start: false, cap: 1}}", R"(f:1:32: "x" is a flag, which has no cap)"},
      {"facts: {x: {start: 0.0, rate: 1, cap: n, shared: true}, n: 1}",
       R"(f:1:39: the cap of "x" reads "n", which differs from member to member; make that )"
       R"(shared too)"},
      {"facts: {x: 1e400}",
       R"(f:1:12: "1e400" is too large for a number in the start of "x"; a fact with type: big )"
       R"(can hold it)"},
      {"facts: {x: 0, s: {type: big}}\nactions: {a: {effects: [x = s]}}",
       R"(f:2:25: cannot store a big number in the whole fact "x" in the effects of "a"; round )"
       R"(it with floor or ceil, or make the fact real)"},
      {"facts: {x: 0}\nactions: {a: {effects: ['x += random(1, 6)']}}",
       R"(f:2:25: random() has no meaning in the effects of "a"; use it only in the effects of )"
       R"(an outcome)"},
      {"facts: {x: 0}\nactions: {a: {outcomes: [{chance: 5, effects: [x += 1]}]}}",
       R"(f:2:26: a chance out of range in the outcomes of "a"; it is from 0 to 1, so 5% is )"
       R"(0.05)"},
      {"facts: {x: 0}\nactions: {a: {outcomes: [{chance: 0.5}]}}",
       R"(f:2:26: an outcome of "a" has no effects; add effects: [...])"},
      {"facts: {x: 0}\nactions: {a: {outcomes: [x += 1]}}",
       R"(f:2:26: expected a mapping for the outcomes of "a", found "x += 1"; write {effects: )"
       R"(...})"},
      {"facts: {gold: 0}\nactions: {a: {reset: {keep: [glod]}}}",
       R"(f:2:30: unknown fact "glod" in the keep of "a"; did you mean "gold"?)"},
      {"facts: {gold: 0}\nactions: {a: {reset: [gold]}}",
       R"(f:2:23: expected a mapping for the reset of "a", found "gold"; write {keep: ...})"},
      {"facts: {x: 0}\nactions: {a: {needs: [x ^ 2 > 1]}}",
       R"(f:2:25: unexpected "^" in the needs of "a"; write pow(x, y))"},
      {"facts: {x: 0}\nactions: {a: {cost: 'pow(x)'}}",
       R"x(f:2:27: expected a comma, found ")" in the cost of "a"; pow takes a base and an )x"
       R"(exponent)"},
      {"facts: {x: 1}\ntimers: {t: {every: x, shared: true}}",
       R"(f:2:21: "x" differs from member to member in the every of "t"; a shared timer's )"
       R"(period reads only shared facts)"},
      {"facts: {x: 1}\naway: {flag: x}",
       R"(f:2:14: expected the name of a flag, found "x" in "away"; declare one as false among )"
       R"(the facts)"},
      {"facts: {x: 1}\naway: {limit: 8h}",
       R"(f:2:15: unknown fact "8h" in "away"; a number has no unit)"},
      {"facts: {x: false}\naway: {flag: x}\nactions: {a: {effects: [x]}}",
       R"(f:3:25: an effect changes "x" in the effects of "a"; that flag tells of time away, )"
       R"(so only read it)"},
      {"facts: {x: 0}\nactions: {a: {outcomes: [{for: [{k: 1}], effects: [x += 1]}]}}",
       R"(f:2:27: unknown key "for" in the outcomes of "a"; the keys are effects, chance, note)"},
      {"facts: {x: 0}\nactions: {a: {reset: {note: [x]}}}",
       R"(f:2:29: expected a single value, found a list in the note of "a")"},
      {"facts: {x: 0}\nactions: {a: {outcomes: [{chance: 5%, effects: [x += 1]}]}}",
       R"(f:2:37: expected a value, found the end in the chance of "a"; % is the remainder, so )"
       R"(write 5% as 0.05)"},
      {"facts: {x: 0}\nactions: {a: {outcomes: [{effects: ['x += random()']}]}}",
       R"x(f:2:50: expected a value, found ")" in the effects of "a"; random takes the least )x"
       R"(and the greatest number)"},
      {"facts: {f: false}\nderived: {p: if f then 1 else 2}",
       R"(f:2:17: expected "(", found "f" in the definition of "p"; write if(test, yes, no))"},
      {"derived: {p: 'log(8, 2)'}",
       R"x(f:1:20: expected ")", found "," in the definition of "p"; log takes one value)x"},
      {"facts: {x: 0}\naway: {flag: away}",
       R"(f:2:14: expected the name of a flag, found "away" in "away"; declare one as false )"
       R"(among the facts)"},
      {"facts: {x: 0}\naway: 8h", R"(f:2:7: expected a mapping, found "8h"; write {limit: ...})"},
      {"facts: {x: 0}\ngoals: {g: {wants: [x > 1], minimize: x}}",
       R"(f:2:39: expected cost or time, found "x" in the minimize of "g"; to lower a number, )"
       R"(maximize its negative)"},
      {"facts: {x: 0}\ngoals: {g: {wants: [x > 1], maximize: x}}",
       R"(f:2:21: conditions beside maximize in the wants of "g"; make them a goal of their )"
       R"(own)"},
      {"facts: {x: 0}\ngoals: {g: {maximize: x, once: true}}",
       R"(f:2:23: once has no meaning in the maximize of "g"; such a goal is never met)"},
      {"facts: {x: 0}\ngoals: {g: {maximize: x > 1}}",
       R"(f:2:23: expected a number, not a flag in the maximize of "g")"},
      {"goals: {g: {maximize: 3}}",
       R"(f:1:23: a constant in the maximize of "g"; name a fact or a derived value)"},
  };
  for (const auto& [text, error] : kMistakes) EXPECT_EQ(Errors(text), error) << text;
}

TEST(EconomyErrors, DerivedValuesThatDoubleAtEachStepAreRefusedQuickly) {
  std::string text = "facts: {x: 1}\nderived:\n  d0: x\n";
  for (int i = 1; i < 100; ++i) text += internal::Cat("  d", i, ": d", i - 1, " + d", i - 1, "\n");
  EXPECT_TRUE(IsOne(Errors(text), "f:19:12: more than the limit of 65535 operands and operators"));
}

TEST(EconomyFile, DerivedValuesMayComeInAnyOrderAndSumOrMultiplyRows) {
  std::string text = R"(
facts: {n_$b: {for: &rows [{b: a, k: 2}, {b: b, k: 3}], start: $k}}
derived:
  last: d0 + total * all
  total: {for: *rows, sum: $k * n_$b}
  all: {for: *rows, product: 1 + n_$b}
)";
  for (int i = 0; i < 20'000; ++i) text += internal::Cat("  d", i, ": d", i + 1, "\n");
  const Domain domain = ParseDomain(text + "  d20000: 1").value();
  EXPECT_EQ(domain.start().Get(*domain.FindDerived<int64_t>("last")), 1 + 13 * 12);
}

}  // namespace
}  // namespace goap
