#include "formats/src/domain/domain_reader.h"

#include <map>
#include <utility>
#include <variant>

#include "actions/internal/rates.h"
#include "base/internal/text.h"
#include "formats/internal/characters.h"
#include "formats/internal/literal.h"
#include "formats/internal/names.h"
#include "formats/src/domain/datum_reader.h"
#include "formats/src/domain/fact_reader.h"
#include "formats/src/domain/mood_reader.h"
#include "formats/src/expr/expr_parser.h"
#include "formats/src/syntax/limits.h"
#include "goap/explain.h"

namespace goap::internal::inline formats {

std::optional<Domain> DomainReader::Read() {
  if (!root_.mapping()) {
    throw Fault{root_.offset, Cat("expected facts, actions and goals, found ", root_.Describe())};
  }
  constexpr std::string_view kKeys[] = {"format",  "facts",       "actions",  "goals",   "timers",
                                        "renames", "blackboard",  "channels", "trees",   "machines",
                                        "moods",   "note",        "$schema",  "derived", "away",
                                        "kinds",   "travel_cost", "jobs"};
  CheckKeys(root_, kKeys, "", log_);
  for (const std::string_view key : {"note", "$schema"}) {
    if (const Item* text = root_.Find(key)) log_.Try([&] { FreeText(*text); });
  }
  // Without the facts, every expression would be an error too.
  if (log_.count() > 0 && root_.Find("facts") == nullptr) return std::nullopt;

  SetNormalizer(builder_, Composed);
  ReadSection("facts", kMaxFacts, &DomainReader::AddFact);
  ReadKinds();
  DeclareMoodFact(root_, builder_, log_);
  ReadVariables(root_, builder_, log_);
  ReadSection("derived", kMaxDerived, &DomainReader::AddDerived);
  derived_.Declare();
  ReadRatesAndCaps();
  ReadAway();
  ReadSection("actions", kMaxActions, &DomainReader::AddAction);
  ReadSection("goals", kMaxActions, &DomainReader::AddGoal);
  ReadSection("timers", kMaxActions, &DomainReader::AddTimer);
  ReadSection("jobs", kMaxActions, &DomainReader::AddJob);
  ReadMoods(root_, builder_, log_);
  ReadSection("renames", kMaxActions, &DomainReader::AddRename);
  if (log_.count() > 0) return std::nullopt;
  return *builder_.Build();
}

std::vector<Diagnostic> DomainReader::Warnings(const Domain& domain,
                                               std::span<const Fault> others) const {
  std::map<size_t, Diagnostic> by_offset;
  for (const Fault& fault : others) {
    by_offset.emplace(fault.offset,
                      log_.source().Diagnose({fault.offset, fault.Message()}, Severity::kWarning));
  }
  for (const Warning& warning : FindWarnings(domain)) {
    const Places& places =
        std::visit([&](auto id) -> const Places& { return PlacesOf(id); }, warning.subject);
    const size_t offset = places.Find(warning.field, warning.entry);
    by_offset.emplace(offset,
                      log_.source().Diagnose({offset, warning.message}, Severity::kWarning));
  }
  std::vector<Diagnostic> warnings;
  warnings.reserve(by_offset.size());
  for (auto& [offset, warning] : by_offset) warnings.push_back(std::move(warning));
  return warnings;
}

void DomainReader::ReadSection(std::string_view name, size_t limit,
                               void (DomainReader::*add)(Declaration&)) {
  ForEachDeclaration(root_, name, limit, bulk_, log_, [&](Declaration& declaration) {
    if (origins_ != nullptr && name != "renames") {
      origins_->push_back({.section = std::string(name),
                           .name = declaration.name(),
                           .key = std::string(declaration.key())});
    }
    const size_t known_errors = builder_.errors().size();
    (this->*add)(declaration);
    declaration.Collect(builder_, known_errors);
  });
}

auto DomainReader::Exprs() const {
  return [this](std::string_view text) {
    Expr expr = ReadExpr(text, builder_.schema());
    log_.quotas().Take(expr, 0);
    return expr;
  };
}

auto DomainReader::Effects() const {
  return [this](std::string_view text) {
    Effect effect = ReadEffect(text, builder_.schema());
    log_.quotas().Take(effect.value, 0);
    return effect;
  };
}

void DomainReader::AddFact(Declaration& in) {
  ReadFact(in, builder_, log_.quotas());
  const std::optional<FactId> fact = builder_.schema().FindFact(in.name());
  if (!fact) return log_.Excuse(in.name());
  if (builder_.schema()[*fact].kind == KindId::kNone) facts_by_key_.emplace(in.key(), *fact);
  if (in.sound() && (in.Find("rate") != nullptr || in.Find("cap") != nullptr)) {
    with_expressions_.push_back(in.source());
  }
}

void DomainReader::ReadKinds() {
  objects_.ReadTravelCost(root_);
  objects_.ReadKinds(root_, bulk_, [&](Declaration& in) { AddFact(in); });
}

void DomainReader::AddJob(Declaration& in) {
  objects_.ReadJob(in, Exprs());
  jobs_.push_back(in.places());
}

void DomainReader::AddDerived(Declaration& in) { derived_.Gather(in); }

void DomainReader::ReadRatesAndCaps() {
  std::map<FactId, Places> places;
  for (const DeclarationSource& source : with_expressions_) {
    Declaration in(source, log_);
    const FactId fact = *builder_.schema().FindFact(in.name());
    std::optional<Expr> rate;
    std::optional<Expr> cap;
    in.Get("rate", rate, Exprs());
    in.Get("cap", cap, Exprs());
    const size_t known_errors = builder_.errors().size();
    if (rate) builder_.SetRate(fact, *std::move(rate));
    if (cap) builder_.SetCap(fact, *std::move(cap));
    in.Collect(builder_, known_errors);
    places.emplace(fact, in.places());
  }
  std::vector<RateError> errors;
  Rates::Compile(builder_.schema(), errors);
  for (const RateError& error : errors) {
    log_.Add(FaultOf(places.at(error.fact).Find(error.field), error.message));
  }
}

void DomainReader::ReadAway() {
  const Item* const body = root_.Find("away");
  if (body == nullptr) return;
  log_.Try([&] {
    const Fields fields(*body, {"limit", "flag", "note"}, "\"away\"", log_);
    if (const Item* note = body->Find("note")) FreeText(*note);
    AwayRules rules;
    fields.Get("limit", rules.limit, Exprs());
    fields.Get("flag", rules.flag, [&](std::string_view text) {
      const Schema& schema = builder_.schema();
      const std::optional<FactId> flag = schema.FindFact(AsDeclared(text, schema));
      if (flag && schema[*flag].type() == Type::kFlag) return Flag(*flag);
      throw Fault{0, Cat("expected the name of a flag, found ", Shown(text)),
                  "declare one as false among the facts"};
    });
    const size_t known_errors = builder_.errors().size();
    builder_.SetAway(std::move(rules));
    for (const BuildError& error : builder_.errors().subspan(known_errors)) {
      log_.Add(FaultOf(body->Find(error.field)->offset, error.message));
    }
  });
}

std::optional<Reset> DomainReader::ReadReset(Declaration& in) {
  const Item* const body = in.Find("reset");
  if (body == nullptr) return std::nullopt;
  bool resets = true;
  if (body->scalar()) in.Get("reset", resets, ReadFlag);
  log_.quotas().terms.Take(builder_.schema().fact_count(), body->offset);
  Reset reset;
  const auto keep = [&](std::string_view name) {
    const auto [first, last] = facts_by_key_.equal_range(name);
    for (auto row = first; row != last; ++row) reset.keep.push_back(row->second);
    if (first != last) return true;
    const Expr fact = ReadExpr(name, builder_.schema());
    if (Postfix::Nodes(fact).back().op != Op::kFact) {
      throw Fault{
          0, Cat("expected the name of a fact, found ", Shown(name)),
          builder_.schema().FindDerived(name) ? "keep the facts that it is derived from" : ""};
    }
    reset.keep.push_back(fact.Reads()[0]);
    return true;
  };
  if (!body->scalar()) {
    in.ForEachPart("reset", [&](Declaration& part) {
      part.ExpectKeys({"keep"});
      part.List("keep", keep);
    });
  }
  return resets ? std::optional(std::move(reset)) : std::nullopt;
}

void DomainReader::AddAction(Declaration& in) {
  in.ExpectKeys({"effects", "needs", "cost", "duration", "expects", "keep_while", "committed",
                 "offline", "refills", "behavior", "outcomes", "reset", "at", "becomes", "removes",
                 "same_as"});
  Action action = {.needs = in.List("needs", Exprs()),
                   .effects = in.List("effects", Effects()),
                   .expects = in.List("expects", Effects()),
                   .note = in.Note(),
                   .keep_while = in.List("keep_while", Exprs())};
  in.Get("cost", action.cost, Exprs());
  in.Get("duration", action.duration, Exprs());
  in.Get("committed", action.committed, ReadFlag);
  in.Get("offline", action.offline, ReadFlag);
  in.Get("refills", action.refills, ReadFlag);
  in.Get("behavior", action.behavior, ReadName);
  in.ForEachPart("outcomes", [&](Declaration& part) {
    part.ExpectKeys({"effects", "chance"});
    Outcome& outcome =
        action.outcomes.emplace_back(Outcome{.effects = part.List("effects", Effects())});
    part.Get("chance", outcome.chance, Exprs());
    if (part.sound() && outcome.effects.empty()) {
      part.Fail("", 0, Cat("an outcome of ", Shown(in.name()), " has no effects"),
                "add effects: [...]");
    }
  });
  action.reset = ReadReset(in);
  objects_.ReadKeys(in, action);
  // Without its kind, each use of the object's facts would be an error too.
  if (in.Find("at") != nullptr && action.at == KindId::kNone) action = {};
  builder_.AddAction(in.name(), std::move(action));
  actions_.push_back(in.places());
}

void DomainReader::AddGoal(Declaration& in) {
  in.ExpectKeys({"wants", "when", "keep_while", "priority", "once", "minimize", "maximize"});
  if (in.sound() && in.Find("wants") == nullptr && in.Find("maximize") == nullptr) {
    in.Fail("", 0, Cat("the goal ", Shown(in.name()), " has no wants"), "add wants: [...]");
  }
  Goal goal = {.when = in.List("when", Exprs()),
               .keep_while = in.List("keep_while", Exprs()),
               .wants = in.List("wants", Exprs()),
               .note = in.Note()};
  in.Get("priority", goal.priority, Exprs());
  in.Get("once", goal.once, ReadFlag);
  in.Get("maximize", goal.maximize, Exprs());
  in.Get("minimize", goal.minimize, [](std::string_view text) {
    if (text == "cost") return Minimize::kCost;
    if (text == "time") return Minimize::kTime;
    throw Fault{0, Cat("expected cost or time, found ", Shown(text)),
                "to lower a number, maximize its negative"};
  });
  builder_.AddGoal(in.name(), std::move(goal));
  goals_.push_back(in.places());
}

void DomainReader::AddTimer(Declaration& in) {
  in.ExpectKeys({"every", "when", "effects", "shared"});
  if (in.sound() && in.Find("every") == nullptr) {
    in.Fail("", 0, Cat("the timer ", Shown(in.name()), " has no period"), "add every: SECONDS");
  }
  Timer timer = {.when = in.List("when", Exprs()),
                 .effects = in.List("effects", Effects()),
                 .note = in.Note()};
  in.Get("every", timer.every, Exprs());
  in.Get("shared", timer.shared, ReadFlag);
  builder_.AddTimer(in.name(), std::move(timer));
  timers_.push_back(in.places());
}

void DomainReader::AddRename(Declaration& in) {
  if (!in.body().scalar()) {
    in.Fail("", 0,
            Cat("expected the new name of ", Shown(in.name()), ", found ", in.body().Describe()));
    return;
  }
  builder_.AddRename(in.name(), in.body().text);
}

}  // namespace goap::internal::inline formats
