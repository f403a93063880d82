#include "examples/woodcutters/land.h"

#include <chrono>
#include <memory>
#include <variant>

namespace woodcutters {
namespace {

constexpr int kTrees = 14'000;
constexpr int kDepotsPerSide = 16;
constexpr goap::Time kChopTime = std::chrono::seconds(2);

class Chopping final : public goap::BehaviorWith<goap::Time> {
 public:
  explicit Chopping(Forest& forest) : forest_(forest) {}

 private:
  void OnStart(goap::Context& context, goap::Time& end) const override {
    end = context.time() + kChopTime;
    Swing(context, /*raised=*/true);
  }
  goap::Progress OnUpdate(goap::Context& context, goap::Time& end) const override {
    return context.time() < end ? goap::Progress::RunningUntil(end) : goap::Progress::Success();
  }
  void OnStop(goap::Context& context, goap::Time& /*end*/, goap::Reason /*reason*/) const override {
    Swing(context, /*raised=*/false);
  }
  void OnPersist(goap::Archive& archive, goap::Time& end) const override {
    archive.Field("end", end);
  }

  // This may run on any thread, so it leaves changing the forest to the crowd.
  void Swing(goap::Context& context, bool raised) const {
    context.Write(forest_, Forest::Axe{std::get<goap::Entity>(context.target()), raised});
  }

  Forest& forest_;
};

}  // namespace

void Forest::Apply(const Axe& axe, const goap::Writer& /*writer*/, goap::Courier& /*courier*/) {
  const int at_tree = axes[axe.tree] += axe.raised ? 1 : -1;
  if (axe.raised) ++visits;
  if (at_tree > 1) ++clashes;
}

Land::Land() : world({.axes = goap::Axes::kXY, .tags = {"tree", "depot", "bird"}}) {
  for (int i = 0; i < kTrees; ++i)
    trees.push_back(world.Add({.position = Scatter(), .tags = kTree}));
  const auto line = [](int i) { return (static_cast<float>(i) + 0.5F) * kSide / kDepotsPerSide; };
  for (int i = 0; i < kDepotsPerSide * kDepotsPerSide; ++i) {
    const glm::vec3 at = {line(i % kDepotsPerSide), line(i / kDepotsPerSide), 0};
    depots.push_back(world.Add({.position = at, .tags = kDepot}));
  }
}

glm::vec3 Land::Scatter(glm::vec3 center, float side) {
  for (int axis = 0; axis < 2; ++axis)
    center[axis] += static_cast<float>(random.Fraction() - 0.5) * side;
  return center;
}

goap::BehaviorPtr Chop(Forest& forest) { return std::make_shared<Chopping>(forest); }

}  // namespace woodcutters
