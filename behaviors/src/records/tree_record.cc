// The run state of a tree or a machine in a save: a part for each running node, under its number.

#include <string>

#include "base/internal/text.h"
#include "behaviors/internal/optional_field.h"
#include "behaviors/src/trees/interpreter.h"

namespace goap::internal::inline behaviors {
namespace {

template <typename T>
void PersistBelow(size_t limit, Archive& archive, std::string_view key, T& value) {
  auto wide = static_cast<int64_t>(value);
  archive.Field(key, wide);
  if (wide < 0 || static_cast<size_t>(wide) >= limit) return archive.Fail(key, "is out of range");
  value = static_cast<T>(wide);
}

// A digit for each.
void PersistMarks(std::span<uint8_t> marks, char highest, Archive& archive) {
  std::string digits;
  for (const uint8_t mark : marks) digits += static_cast<char>('0' + mark);
  archive.Field("marks", digits);
  if (digits.size() != marks.size() ||
      std::ranges::any_of(digits, [&](char digit) { return digit < '0' || digit > highest; })) {
    return archive.Fail("marks", "does not fit the node");
  }
  for (size_t i = 0; i < marks.size(); ++i) marks[i] = static_cast<uint8_t>(digits[i] - '0');
}

}  // namespace

void Interpreter::Persist(const Instruction& node, Archive& nodes) {
  using enum Opcode;
  if (node.inner > node.offset) {
    Archive part = nodes.Part(Cat(node.number));
    if (nodes.ok()) PersistOwn(node, part);
  } else if (node.children.empty() && node.op != kWaitFor) {
    nodes.Fail(Cat(node.number), "cannot be running");
  }
  if (!nodes.ok() || node.children.empty()) return;
  if (node.op == kParallel) {
    for (size_t i = 0; i < node.children.size(); ++i) {
      if (Marks(node)[i] == kUnderWay) Persist(node.children[i], nodes);
    }
  } else if (node.op == kMachine) {
    const MachineRun& run = Own<MachineRun>(node);
    if (run.stage != MachineRun::kDone)
      Persist(node.children[3 * size_t{run.state} + run.stage], nodes);
  } else if ((node.op != kRepeat && node.op != kRetry) || !Own<LoopRun>(node).between) {
    Persist(node.children[node.children.size() > 1 ? Own<Cursor>(node).child : 0], nodes);
  }
}

void Interpreter::PersistOwn(const Instruction& node, Archive& archive) {
  using enum Opcode;
  const bool fresh = !archive.saving();
  switch (node.op) {
    case kParallel:
      return PersistMarks(Marks(node, fresh), '0' + kFailed, archive);
    case kTimeout:
    case kWait:
      return archive.Field("until", Own<Time>(node, fresh));
    case kRepeat:
    case kRetry: {
      LoopRun& run = Own<LoopRun>(node, fresh);
      archive.Field("left", run.left);
      OptionalField(archive, "between", run.between);
      if (run.left < 0) archive.Fail("left", "is negative");
      if (!run.between) return;
      return PersistAlarm(fresh ? At(node.inner).Create<Alarm>() : At(node.inner).As<Alarm>(),
                          archive);
    }
    case kReach:
    case kChoose:
    case kLeaf: {
      Alarm& alarm = Own<Alarm>(node, fresh);
      // The goals and actions may change, so what plans decides again after a restore.
      Alarm saved = alarm;
      if (node.op != kLeaf) saved.seen = change_count_ - 1;
      PersistAlarm(fresh ? alarm : saved, archive);
      if (fresh && node.op != kLeaf) alarm.seen = change_count_ - 1;
      Archive run = archive.Part("run");
      if (archive.ok()) BehaviorOf(node).Persist(context_, At(node.offset).After<Alarm>(), run);
      return;
    }
    case kMachine: {
      MachineRun& run = Own<MachineRun>(node, fresh);
      PersistBelow(node.names.size(), archive, "state", run.state);
      PersistBelow(MachineRun::kDone + 1, archive, "stage", run.stage);
      OptionalField(archive, "succeeded", run.succeeded);
      if (!archive.Has("next", run.next != kNoChild)) {
        run.next = kNoChild;
        return;
      }
      return PersistBelow(node.names.size(), archive, "next", run.next);
    }
    default:
      PersistBelow(node.children.size(), archive, "child", Own<Cursor>(node, fresh).child);
      if (node.op > kSelector && node.op < kParallel)
        PersistMarks(Marks(node, fresh), '1', archive);
  }
}

void Interpreter::PersistAlarm(Alarm& alarm, Archive& archive) const {
  OptionalField(archive, "wake", alarm.wake, kNever);
  archive.Field("updated", alarm.updated);
  OptionalField(archive, "each_frame", alarm.each_frame);
  OptionalField(archive, "watch", alarm.watch);
  bool changed = alarm.watch && alarm.seen != change_count_;
  OptionalField(archive, "stirred", changed);
  if (!archive.saving()) alarm.seen = change_count_ - (changed ? 1 : 0);
  if (alarm.updated > now_) archive.Fail("updated", "is in the future");
}

}  // namespace goap::internal::inline behaviors
