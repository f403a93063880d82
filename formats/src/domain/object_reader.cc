#include "formats/src/domain/object_reader.h"

#include <cstddef>
#include <optional>
#include <utility>

#include "formats/internal/literal.h"
#include "formats/src/syntax/fields.h"

namespace goap::internal::inline formats {

void ObjectReader::RefuseErrorsSince(size_t known, size_t offset) const {
  if (builder_.errors().size() > known) throw FaultOf(offset, builder_.errors().back().message);
}

void ObjectReader::ReadTravelCost(const Item& root) {
  const Item* cost = root.Find("travel_cost");
  if (cost == nullptr || cost->blank()) return;
  log_.Try([&] {
    const size_t known = builder_.errors().size();
    builder_.SetTravelCost(Scan(*cost, log_.source(), ReadReal));
    RefuseErrorsSince(known, cost->offset);
  });
}

void ObjectReader::ReadKinds(const Item& root, Bulk& bulk,
                             const std::function<void(Declaration&)>& add_fact) {
  ForEachNamed(root, "kinds", kMaxFacts, log_, [&](const Item& key, const Item& /*body*/) {
    const std::string name = Scan(key, log_.source(), ReadName);
    size_t known = builder_.errors().size();
    builder_.AddKind(name);
    RefuseErrorsSince(known, key.offset);
    kind_names_.push_back(name);
    ForEachDeclaration(*root.Find("kinds"), key.text, kMaxFacts, bulk, log_, [&](Declaration& in) {
      known = builder_.errors().size();
      in.Qualify(Cat(name, "."));
      add_fact(in);
      in.Collect(builder_, known);
    });
  });
}

void ObjectReader::ReadKind(Declaration& in, std::string_view field, KindId& kind) {
  in.Get(field, kind, [&](std::string_view text) {
    if (const std::optional<KindId> found = builder_.FindKind(ReadName(text))) return *found;
    const std::vector<std::string_view> known(kind_names_.begin(), kind_names_.end());
    throw Fault{
        0, Cat("unknown kind ", Shown(text)),
        known.empty() ? "declare it under kinds" : CureAmong(text, known, "the kinds are ")};
  });
}

void ObjectReader::ReadKeys(Declaration& in, Action& action) {
  ReadKind(in, "at", action.at);
  ReadKind(in, "becomes", action.becomes);
  in.Get("removes", action.removes, ReadFlag);
  in.Get("same_as", action.same_as, [&](std::string_view text) {
    if (const std::optional<ActionId> id = builder_.FindAction(ReadName(text))) return *id;
    throw Fault{0, Cat("unknown action ", Shown(text)), "name one that is declared above this one"};
  });
}

void ObjectReader::ReadJob(Declaration& in,
                           const std::function<Expr(std::string_view)>& read_expr) {
  in.ExpectKeys({"at", "wants", "becomes", "removes", "then", "when", "priority", "share"});
  Job job = {.when = in.List("when", read_expr), .note = in.Note()};
  ReadKind(in, "at", job.at);
  in.Get("priority", job.priority, ReadReal);
  in.Get("share", job.share, ReadReal);
  const auto read_stage = [&](Declaration& part) {
    JobStage& stage = job.stages.emplace_back(JobStage{.wants = part.List("wants", read_expr)});
    ReadKind(part, "becomes", stage.becomes);
    part.Get("removes", stage.removes, ReadFlag);
  };
  read_stage(in);
  in.ForEachPart("then", [&](Declaration& part) {
    part.ExpectKeys({"wants", "becomes", "removes"});
    read_stage(part);
  });
  if (in.sound()) builder_.AddJob(in.name(), std::move(job));
}

}  // namespace goap::internal::inline formats
