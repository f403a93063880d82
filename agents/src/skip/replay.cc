#include "agents/src/skip/replay.h"

#include "agents/src/context/outcomes.h"
#include "worldstate/internal/normal_form.h"

namespace goap::internal::inline agents {
namespace {

// Whether what the landings do to unread facts depends on another fact that they change.
bool NeedsAllEffects(std::span<const Landing> landings, const std::vector<bool>& unread) {
  std::vector<bool> moving(unread.size());
  for (const Landing& landing : landings) {
    for (const Effect& effect : landing.effects)
      moving[Index(effect.fact)] = !unread[Index(effect.fact)];
  }
  const auto reads = [&](const Effect& effect) {
    return unread[Index(effect.fact)] && ReadsAny(Postfix::Nodes(effect.value), moving);
  };
  return std::ranges::any_of(landings, [&](const Landing& landing) {
    return !landing.applied || std::ranges::any_of(landing.effects, reads) ||
           std::ranges::any_of(landing.outcomes, [&](const OutcomeInfo& outcome) {
             return ReadsAny(Postfix::Nodes(*outcome.chance), moving) ||
                    std::ranges::any_of(outcome.effects.all, reads);
           });
  });
}

std::optional<int64_t> AsWholeConstant(Code code) {
  if (!IsConstant(code) || Has(code, Op::kRandom)) return std::nullopt;
  const Scalar value = EvaluateConstant(code);
  return value.kind() == Scalar::Kind::kWhole ? std::optional(value.bits) : std::nullopt;
}

}  // namespace

Replay::Replay(const AgentTypeData& type, std::span<const Landing> landings) {
  const bool all = NeedsAllEffects(landings, type.unread);
  for (const Landing& landing : landings) {
    Part part = {.applies = landing.applied};
    for (const Effect& effect : landing.effects) {
      if (all || type.unread[Index(effect.fact)]) part.effects.push_back(effect);
    }
    if (!part.effects.empty()) parts_.push_back(std::move(part));
    if (!landing.applied) continue;
    for (const OutcomeInfo& outcome : landing.outcomes) AddOutcome(type.domain().schema(), outcome);
  }
}

void Replay::AddOutcome(const Schema& schema, const OutcomeInfo& outcome) {
  Part& part = parts_.emplace_back(Part{.outcome = &outcome});
  if (!outcome.fixed_chance || outcome.effects.all.size() != 1) return;
  const Effect& effect = outcome.effects.all.front();
  const Field& field = Packing::Fields(schema)[Index(effect.fact)];
  const std::optional<Increment> gain = AsIncrement(effect);
  if (!gain || gain->op != Op::kAdd || field.type != Type::kWhole || field.clamp) return;
  const bool draws = gain->amount.back().op == Op::kRandom;
  const std::optional<int64_t> least = AsWholeConstant(draws ? Left(gain->amount) : gain->amount);
  const std::optional<int64_t> most = AsWholeConstant(draws ? Right(gain->amount) : gain->amount);
  if (!least || !most || *least < 0 || *most < *least) return;
  part.tally = &field;
  part.least_gain = *least;
  part.most_gain = *most;
}

int64_t Replay::Run(int64_t rounds, State& facts, Random& random) {
  constexpr int64_t kRoundsBetweenCopies = 256;
  State kept;
  for (int64_t done = 0; done < rounds; done += kRoundsBetweenCopies) {
    kept = facts;
    const Random kept_random = random;
    for (int64_t i = std::min(kRoundsBetweenCopies, rounds - done); i > 0; --i) {
      if (PlayRound(facts, random)) continue;
      facts = kept;
      random = kept_random;
      return done;
    }
  }
  return rounds;
}

bool Replay::PlayRound(State& facts, Random& random) {
  uint64_t* const words = Packing::Words(facts).data();
  for (const Part& part : parts_) {
    if (part.tally != nullptr) {
      if (!Happens(*part.outcome->fixed_chance, random)) continue;
      const auto gain = static_cast<uint64_t>(random.Between(part.least_gain, part.most_gain));
      const uint64_t bits = part.tally->Read(words);
      if (gain <= Top(*part.tally) - bits) part.tally->Write(words, bits + gain);
    } else if (part.outcome == nullptr) {
      if (ApplyEffects(part.effects, facts) != part.applies) return false;
    } else if (DrawOutcome(*part.outcome, /*offline=*/true, facts, random, results_)) {
      for (size_t i = 0; i < results_.size(); ++i)
        Store(part.outcome->effects.all[i].fact, results_[i], facts);
    }
  }
  return true;
}

}  // namespace goap::internal::inline agents
