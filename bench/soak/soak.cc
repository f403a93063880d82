#include "bench/soak/soak.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <string>
#include <tuple>
#include <utility>

#include "bench/soak/require.h"
#include "goap/save_file.h"

namespace goap::soak {
namespace {

constexpr float kSpacing = 5;
constexpr size_t kAgentsPerDisturbance = 2500;
constexpr size_t kAgentsPerTree = 4;
constexpr size_t kHouseholdSize = 4;

// Of every twenty agents, twelve are workers, five are sentries and three are beasts.
constexpr size_t kPattern = 20;
size_t KindAt(size_t place) { return place % kPattern < 12 ? 0 : place % kPattern < 17 ? 1 : 2; }

// The viewer has about a hundredth of the world at the first level, and a tenth at the second.
std::vector<Level> Levels(float side) {
  return {{.distance = std::max(0.05F * side, 2 * kSpacing)},
          {.distance = std::max(0.18F * side, 4 * kSpacing), .every = Seconds(1)},
          {.every = Seconds(10), .offline = true}};
}

// The path to the first place where two records differ.
std::string Difference(const Record& a, const Record& b) {
  if (a.AsMap() != nullptr && b.AsMap() != nullptr) {
    for (const auto& [key, value] : *a.AsMap()) {
      const Record* other = b.Find(key);
      if (other == nullptr) return "/" + key;
      if (*other != value) return "/" + key + Difference(value, *other);
    }
  } else if (a.AsList() != nullptr && b.AsList() != nullptr) {
    const auto [first, second] = std::ranges::mismatch(*a.AsList(), *b.AsList());
    if (first != a.AsList()->end() && second != b.AsList()->end()) {
      return "/" + std::to_string(first - a.AsList()->begin()) + Difference(*first, *second);
    }
  }
  return "";
}

}  // namespace

Soak::Soak(size_t agents, uint64_t seed)
    : random_(seed),
      side_(kSpacing * std::sqrt(static_cast<float>(agents))),
      viewer_(Anywhere()),
      crowd_(Require(Crowd::Create({.runtime = {.world = &commons_.world, .outbox = &events_},
                                    // Each place grows, and a small heap would show that.
                                    .paused_searches = agents > 1000 ? 8U : 1U,
                                    .levels = Levels(side_),
                                    .review_every = Seconds(2)}))) {
  commons_.meddle = [this](Context& context) { Meddle(context); };
  for (const AgentType& type : LoadTypes(commons_, 0)) {
    types_.push_back(Require(crowd_.AddType(kKinds[types_.size()], type)));
  }
  GroupId household = GroupId::kNone;
  for (size_t i = 0; i < agents; ++i) {
    if (i % kAgentsPerTree == 0) trees_.push_back(commons_.world.Add({Anywhere(), kTree}));
    if (i % kPattern == 0) household = crowd_.AddGroup(types_[0]);
    citizens_.push_back({KindAt(i), i % kPattern < kHouseholdSize ? household : GroupId::kNone});
    Settle(citizens_.back());
  }
}

glm::vec3 Soak::Anywhere() { return {side_ * random_.Fraction(), 0, side_ * random_.Fraction()}; }

void Soak::Settle(Citizen& citizen) {
  citizen.body = commons_.world.Add({Anywhere(), kKinds[citizen.kind] == "beast" ? kBeast : 0});
  const AgentOptions options = {.entity = citizen.body, .seed = random_.Next()};
  citizen.id = citizen.household != GroupId::kNone ? crowd_.Add(citizen.household, options)
                                                   : crowd_.Add(types_[citizen.kind], options);
}

// It may have removed itself already, or have lost its body.
void Soak::Evict(const Citizen& citizen) {
  std::ignore = crowd_.Remove(citizen.id);
  std::ignore = commons_.world.Remove(citizen.body);
  Require(!crowd_.Contains(citizen.id), "a removed agent's handle is stale");
  Require(!commons_.ledger.open.contains(citizen.body), "a removed agent has been stopped");
  ++tally_.removals;
}

void Soak::PlayFrame() {
  for (size_t i = 0; i < citizens_.size(); i += kAgentsPerDisturbance) Disturb();
  crowd_.SetViewers({&viewer_, 1});
  const FrameReport report = crowd_.Advance(Time(random_.Between(8'000, 40'000)));
  Require(report.status == AdvanceStatus::kDone || report.status == AdvanceStatus::kUnfinished,
          "every frame is played");
  tally_.turns += report.turns;
  tally_.events += std::ssize(events_);
  tally_.failed_steps += std::ranges::count(events_, EventKind::kStepFailed, &Event::kind);
  events_.clear();
}

void Soak::Disturb() {
  ++tally_.disturbances;
  Citizen& citizen = Any(citizens_);
  const int64_t roll = random_.Between(0, 9'999);
  if (!crowd_.Contains(citizen.id) || roll < 200) {
    Evict(citizen);
    Settle(citizen);
  } else if (roll < 250) {
    // It may have lost it already.
    std::ignore = commons_.world.Remove(citizen.body);
  } else if (roll < 700) {
    Require(
        commons_.world.Remove(std::exchange(Any(trees_), commons_.world.Add({Anywhere(), kTree}))),
        "a tree stands until it is felled");
  } else if (roll < 1'000) {
    commons_.world.SetPosition(citizen.body, Anywhere());
  } else if (roll < 1'500) {
    std::ignore = crowd_.Hurry(citizen.id);
  } else if (roll < 2'000) {
    crowd_.courier().Refuse(citizen.body, ActionId::kNone);
  } else if (roll < 2'050) {
    const int64_t turns = 1 + std::ssize(citizens_) / random_.Between(20, 200);
    std::ignore = crowd_.SetBudget({.agents = random_.Chance(0.3) ? turns : kNoBudget,
                                    .expansions = random_.Chance(0.3) ? 4 * turns : kNoBudget});
  } else if (roll < 2'052) {
    viewer_ = Anywhere();
  } else if (roll == 2'052 && random_.Chance(0.1)) {
    std::vector<Summary> summaries;
    crowd_.CatchUp(Seconds(300), summaries, random_.Chance(0.5) ? kNoBudget : 1'000);
  } else {
    Disturb(*crowd_.Edit(citizen.id));
  }
}

void Soak::Disturb(Agent& agent) {
  const Domain& domain = agent.domain();
  const int64_t roll = random_.Between(0, 99);
  if (agent.paused()) {
    agent.Resume();
  } else if (roll < 15) {
    std::ignore = agent.Set(*domain.FindFact("alarm"), random_.Chance(0.6));
  } else if (roll < 40) {
    std::ignore = agent.Set(*domain.FindFact("logs"), random_.Between(0, 3));
  } else if (roll < 55) {
    std::ignore = agent.Set(*domain.FindFact("hunger"), random_.Between(0, 6));
  } else if (roll < 70) {
    std::ignore =
        agent.Send("noise", commons_.world.Position(agent.entity()).value_or(viewer_) + kSpacing);
  } else if (roll < 75) {
    GiveOrder(agent);
  } else if (roll < 85) {
    std::ignore = agent.SetCheck(*domain.FindAction("sell"), {.available = random_.Chance(0.8)});
  } else if (roll < 92) {
    std::ignore = agent.Tap(*domain.FindAction("gather"));
  } else if (roll < 96) {
    std::ignore = agent.Stop();
  } else if (roll < 98) {
    std::ignore = agent.Reset();
  } else {
    agent.Pause();
  }
}

void Soak::Meddle(Context& context) {
  if (!random_.Chance(0.01)) return;
  ++tally_.disturbances;
  if (random_.Chance(0.2)) {
    std::ignore = crowd_.Remove(context.agent());
  } else {
    GiveOrder(*crowd_.Edit(context));
  }
}

// In place of the last. Some cannot be met.
void Soak::GiveOrder(Agent& agent) {
  for (const GoalId order : agent.orders()) std::ignore = agent.CancelOrder(order);
  const Whole logs = *agent.domain().Find<Whole>("logs");
  Require(agent.Order({.wants = {logs >= random_.Between(1, 4)}, .priority = 3}));
  ++tally_.orders;
}

void Soak::Audit() {
  std::map<Entity, const Agent*> living;
  for (const AgentId id : crowd_.agents()) living[crowd_.Find(id)->entity()] = crowd_.Find(id);
  for (const auto& [entity, number] : commons_.ledger.open) {
    Require(living.contains(entity), "no run outlives its agent");
  }
  // Only a save lists the reservations of trees that are gone.
  const Record save = commons_.reservations.Save();
  const Record* held = save.Find("reservations");
  for (const Record& reservation : held != nullptr ? *held->AsList() : Record::List()) {
    absl::Status status;
    Entity holder = Entity::kNone;
    Archive::Restoring(reservation, status).Field("holder", holder);
    Require(status);
    const auto agent = living.extract(holder);
    Require(agent && agent.mapped()->action() != ActionId::kNone,
            "each reservation belongs to a running step of its own");
  }
  tally_.reservations = std::max(tally_.reservations, commons_.reservations.size());
}

Record Soak::Save() const {
  Record save;
  save["crowd"] = crowd_.Save();
  save["world"] = commons_.world.Save();
  save["reservations"] = commons_.reservations.Save();
  return save;
}

void Soak::SaveAndRestore() {
  const Record saved = Save();
  Record read = Require(ParseSave(Require(SaveToJson(saved))));
  Require(commons_.world.Restore(read["world"]));
  Require(commons_.reservations.Restore(read["reservations"]));
  Require(Require(crowd_.Restore(read["crowd"])).empty(), "a restore loses nothing");
  const Record again = Save();
  Require(again == saved, "a restored game saves the same, at " + Difference(saved, again));
  ++tally_.restores;
}

void Soak::Reload() {
  const auto edition = LoadTypes(commons_, ++tally_.reloads);
  for (size_t i = 0; i < types_.size(); ++i) {
    Require(Require(crowd_.Reload(types_[i], edition[i])).empty(), "a reload loses nothing");
  }
}

void Soak::Disband() {
  for (const Citizen& citizen : citizens_) Evict(citizen);
  Require(crowd_.size() == 0, "the crowd ends up empty");
  Require(commons_.ledger.open.empty(), "each start has had its stop");
  Require(commons_.reservations.size() == 0, "no reservation outlives its holder");
}

}  // namespace goap::soak
