// Fuzzy scores, moods and attack patterns, all of which are in tactics.yaml. This only puts the
// enemies in situations, and prints and checks what they do.

#include <chrono>
#include <iomanip>
#include <iostream>
#include <string>
#include <string_view>
#include <vector>

#include "examples/stage/expect.h"
#include "goap/agent.h"
#include "goap/domain_file.h"

namespace {

using std::chrono::milliseconds;
using std::chrono::seconds;

class Enemy {
 public:
  Enemy(const goap::Content& content, std::string_view kind)
      : agent_(goap::AgentType::Create(
                   content.domain, {.root = content.library.Compile(kind, content.domain).value()})
                   .value(),
               runtime_) {}

  goap::Agent* operator->() { return &agent_; }

  void Set(std::string_view fact, const goap::Value& value) {
    stage::Expect(agent_.Set(Find(fact), value), "set a fact");
  }
  void Add(std::string_view fact, const goap::Value& amount) {
    stage::Expect(agent_.Add(Find(fact), amount), "add to a fact");
  }
  goap::Value Get(std::string_view fact) const { return agent_.facts().Get(Find(fact)); }
  std::string Text(std::string_view fact) const {
    return agent_.domain().schema().ToString(Get(fact));
  }

 private:
  goap::FactId Find(std::string_view fact) const { return agent_.domain().FindFact(fact).value(); }

  goap::Runtime runtime_;
  goap::Agent agent_;
};

// Returns whether it is so.
bool Expect(bool holds, std::string_view claim) {
  if (!holds) std::cerr << "It is not true that " << claim << ".\n";
  return holds;
}

bool ShowSoldier(const goap::Content& content) {
  struct Situation {
    int64_t health;
    double threat;
    double distance;
    double cover;
    std::string_view tactic;
    std::string_view remark = {};
  };
  const std::vector<Situation> situations = {
      {100, 0.1, 40, 0, "snipe"},
      {100, 0.3, 18, 0, "flank"},
      {100, 0.3, 9.8, 0, "flank", "attacking scores a little more, but less than the margin"},
      {100, 0.3, 5, 0, "attack"},
      {100, 0.3, 10.2, 0, "attack", "and the same the other way"},
      {70, 0.9, 10, 0.9, "take_cover"},
      {15, 0.9, 10, 0.1, "retreat"}};
  Enemy soldier(content, "soldier");
  bool fine = true;
  std::cout << "A soldier\n  health threat distance cover\n";
  for (const auto& [health, threat, distance, cover, tactic, remark] : situations) {
    soldier.Set("health", health);
    soldier.Set("threat", threat);
    soldier.Set("distance", distance);
    soldier.Set("cover", cover);
    soldier->Advance(seconds(1));
    std::cout << std::setw(8) << health << std::setw(7) << threat << std::setw(9) << distance
              << std::setw(6) << cover << "  " << soldier.Text("tactic")
              << (remark.empty() ? "" : ": ") << remark << "\n";
    fine &= Expect(soldier.Text("tactic") == tactic, "the soldier takes the expected tactic");
  }
  return fine;
}

bool ShowMoods(const goap::Content& content) {
  Enemy soldier(content, "soldier");
  soldier.Set("cover", 0.8);
  soldier.Set("distance", 11.0);
  std::cout << "\nThe soldier is hit and taunted after 2 seconds\n";
  std::vector<std::string> story;
  for (int tenth = 0; tenth < 200; ++tenth) {
    if (tenth == 20) {
      stage::Expect(soldier->Send("hit", int64_t{40}) && soldier->Send("taunt"),
                    "provoke the soldier");
    }
    soldier->Advance(milliseconds(100));
    const std::string state = soldier.Text("mood") + ", " + soldier.Text("tactic");
    if (!story.empty() && story.back() == state) continue;
    story.push_back(state);
    std::cout << std::setw(8) << tenth / 10.0 << " s  " << state << "\n";
  }
  return Expect(story == std::vector<std::string>({"neutral, flank", "fear, take_cover",
                                                   "anger, attack", "neutral, flank"}),
                "fear gives way to anger, and anger to calm");
}

// The player walks toward the enemy at 2 units a second.
bool ShowRanges(const goap::Content& content) {
  bool fine = true;
  for (const std::string_view kind : {"brute", "archer"}) {
    Enemy enemy(content, kind);
    std::cout << "\nThe " << kind << ", as the player walks up to it\n";
    enemy->Advance(milliseconds(500));
    for (int second = 0; second < 12; ++second) {
      const double distance = std::get<double>(enemy.Get("distance"));
      std::cout << std::setw(8) << distance << " away  " << enemy.Text("move") << "\n";
      if (kind == "archer" && second > 0) {
        fine &= Expect(distance >= 5 && distance <= 15, "the archer keeps its distance");
      } else if (kind == "brute") {
        fine &=
            Expect(enemy.Text("move") == (second < 3 ? "charge" : "smash"), "the brute charges");
      }
      enemy.Add("distance", -2.0);
      enemy->Advance(seconds(1));
    }
  }
  return fine;
}

bool ShowMage(const goap::Content& content) {
  Enemy mage(content, "mage");
  std::cout << "\nThe mage, which is wounded after 12 seconds\n  health mana\n";
  std::string story;
  std::string last;
  for (int second = 0; second < 18; ++second) {
    if (second == 12) mage.Add("health", int64_t{-70});
    mage->Advance({});
    const std::string& action = content.domain.name(mage->action());
    if (action != last) {
      story += (last = action) + " ";
      std::cout << std::setw(8) << mage.Text("health") << std::setw(5) << mage.Text("mana") << "  "
                << action << "\n";
    }
    mage->Advance(seconds(1));
  }
  return Expect(story.starts_with("fireball spark meditate") && story.find("heal") != story.npos,
                "the mage spends its mana, saves it, regains it and heals");
}

}  // namespace

int main() {
  const absl::StatusOr<goap::Content> content = goap::LoadContentFile(DOMAIN_FILE);
  if (!content.ok()) {
    std::cerr << content.status().message() << "\n";
    return 1;
  }
  bool fine = true;
  for (const auto show : {ShowSoldier, ShowMoods, ShowRanges, ShowMage}) fine &= show(*content);
  return fine ? 0 : 1;
}
