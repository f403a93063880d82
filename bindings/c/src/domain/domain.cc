#include "bindings/c/src/domain/domain.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "absl/strings/str_join.h"
#include "actions/internal/goal_name.h"
#include "bindings/c/src/convert/values.h"
#include "bindings/c/src/domain/builder.h"
#include "bindings/c/src/instance/instance.h"
#include "formats/internal/fault.h"
#include "formats/internal/file.h"
#include "goap/domain_file.h"
#include "goap/parse.h"

namespace goap::c {
namespace {

DomainReport CheckSource(Instance& instance, const goap_domain_options& options,
                         const Registry* registry) {
  const bool given[] = {options.builder != 0, options.path != nullptr, options.text != nullptr};
  if (std::ranges::count(given, true) != 1) {
    Fail(GOAP_BAD_ARGUMENT, "exactly one of builder, path and text must be given");
  }
  if (options.builder != 0) return instance.Get<BuilderObject>(options.builder).Check(registry);
  if (options.text != nullptr) {
    const std::string_view name = Text(options.name, "name");
    return CheckDomain(options.text, name.empty() ? "domain" : name, registry);
  }
  const std::string path(Name(options.path, "path"));
  absl::StatusOr<std::string> text = internal::ReadFile(path, internal::kMaxFileBytes);
  if (!text.ok()) Require(internal::InFile(path, text.status()));
  return CheckDomain(*text, path, registry);
}

std::string LinesOf(const std::vector<Diagnostic>& diagnostics) {
  return absl::StrJoin(diagnostics, "\n", [](std::string* lines, const Diagnostic& diagnostic) {
    *lines += diagnostic.ToString();
  });
}

const std::string& NameOf(const Domain& domain, uint32_t kind, uint32_t index) {
  switch (kind) {
    case GOAP_FACT:
      return domain.name(FactId{index});
    case GOAP_VARIABLE:
      return domain.schema()[InputId{index}].name;
    case GOAP_ACTION:
      return domain.name(ActionId{index});
    case GOAP_GOAL:
      return domain.name(GoalId{index});
    case GOAP_TIMER:
      return domain.name(TimerId{index});
    case GOAP_DERIVED:
      return domain.name(DerivedId{index});
    case GOAP_KIND:
      return domain.name(KindId{index});
    case GOAP_JOB:
      return domain.name(JobId{index});
    default:
      return domain.name(MoodId{index});
  }
}

std::optional<size_t> FindIndex(const Domain& domain, uint32_t kind, std::string_view name) {
  const auto index = [](auto id) { return id ? std::optional(Index(*id)) : std::nullopt; };
  switch (kind) {
    case GOAP_FACT:
      return index(domain.FindFact(name));
    case GOAP_VARIABLE:
      return index(domain.schema().FindInput(name));
    case GOAP_ACTION:
      return index(domain.FindAction(name));
    case GOAP_GOAL:
      return index(domain.FindGoal(name));
    case GOAP_TIMER:
      return index(domain.FindTimer(name));
    case GOAP_DERIVED:
      return index(domain.schema().FindDerived(name));
    case GOAP_KIND:
      return index(domain.FindKind(name));
    case GOAP_JOB:
      return index(domain.FindJob(name));
    default:
      return index(domain.FindMood(name));
  }
}

uint32_t BitIf(bool set, uint32_t bit) { return set ? bit : 0; }

void DescribeFact(const Fact& fact, goap_info& info, ReturnBuffer& returned) {
  info.flags = BitIf(fact.shared, GOAP_SHARED) | BitIf(fact.clamp, GOAP_CLAMP) |
               BitIf(fact.implicit, GOAP_IMPLICIT);
  info.kind = ToC(fact.kind);
  info.start = ToC(fact.start, fact);
  info.type = info.start.type;
  info.note = fact.note.c_str();
  if (fact.type() == Type::kChoice) info.one_of = returned.Keep(Datum(fact.options));
  if (!IsNumber(fact.type())) return;
  info.min = ToC(fact.min, fact);
  info.max = ToC(fact.max, fact);
}

goap_info InfoOf(const Domain& in, goap_id id, ReturnBuffer& returned) {
  if (id == 0) return {.name = "", .note = ""};
  if (GOAP_ID_IS_ORDER(id) != 0) {
    return {.name = returned.Keep(internal::GoalName(in, GoalId{id})), .note = ""};
  }
  const uint32_t kind = std::clamp<uint32_t>(GOAP_ID_KIND(id), GOAP_FACT, GOAP_JOB);
  const uint32_t index = IndexOf(in, id, kind);
  goap_info info = {.name = NameOf(in, kind, index).c_str(), .note = ""};
  if (kind == GOAP_FACT) {
    DescribeFact(in.schema()[FactId{index}], info, returned);
  } else if (kind == GOAP_VARIABLE) {
    const Input& input = in.schema()[InputId{index}];
    info.flags = BitIf(input.shared, GOAP_SHARED) | BitIf(input.channel, GOAP_CHANNEL);
    info.start = returned.Keep(StartOf(in.schema(), InputId{index}));
    info.type = info.start.type;
    info.note = input.note.c_str();
  } else if (kind == GOAP_ACTION) {
    const Action& action = in.action(ActionId{index});
    info.flags = BitIf(action.committed, GOAP_COMMITTED) |
                 BitIf(!action.offline, GOAP_ONLINE_ONLY) | BitIf(action.refills, GOAP_REFILLS) |
                 BitIf(action.reset.has_value(), GOAP_RESETS) | BitIf(action.removes, GOAP_REMOVES);
    info.kind = ToC(action.at);
    info.note = action.note.c_str();
  } else if (kind == GOAP_GOAL) {
    info.flags = BitIf(in.goal(GoalId{index}).once, GOAP_ONCE) |
                 BitIf(in.goal(GoalId{index}).minimize == Minimize::kTime, GOAP_LEAST_TIME);
    info.note = in.goal(GoalId{index}).note.c_str();
  } else if (kind == GOAP_DERIVED) {
    const DerivedValue& derived = in.schema()[DerivedId{index}];
    const Type type = derived.expr.type();
    info.type = type == Type::kChoice ? uint32_t{GOAP_TEXT} : TypeNumber(type);
    info.note = derived.note.c_str();
  } else if (kind == GOAP_MOOD) {
    info.note = in.mood(MoodId{index}).note.c_str();
  } else if (kind == GOAP_JOB) {
    info.kind = ToC(in.job(JobId{index}).at);
    info.note = in.job(JobId{index}).note.c_str();
  } else if (kind == GOAP_TIMER) {
    info.flags = BitIf(in.timer(TimerId{index}).shared, GOAP_SHARED);
    info.note = in.timer(TimerId{index}).note.c_str();
  }
  return info;
}

}  // namespace

Expr ExprOf(std::string_view text, const Domain& domain, std::string_view name) {
  absl::StatusOr<Expr> expr = ParseExpr(text, domain.schema());
  if (!expr.ok()) Fail(GOAP_BAD_CONTENT, name, " ", Quoted(text), ": ", expr.status().message());
  return *std::move(expr);
}

std::vector<Expr> ConditionsOf(const char* text, const Domain& domain, std::string_view name) {
  std::vector<Expr> conditions;
  for (const std::string& entry : List(text, name))
    conditions.push_back(ExprOf(entry, domain, name));
  return conditions;
}

extern "C" {

GOAP_API goap_status goap_domain_create(goap_instance* goap, const goap_domain_options* options,
                                        goap_domain* domain) {
  return Call(goap, __func__, [&](Instance& instance) {
    instance.Create(domain, "domain", [&] {
      const goap_domain_options given = Sized(options, "options");
      Flags(given.flags, GOAP_PREPARE_LATER, "flags");
      const auto registry = instance.ShareIf<RegistryObject>(given.registry);
      DomainReport report = CheckSource(instance, given, registry ? &registry->registry : nullptr);
      if (!report.domain) Fail(GOAP_BAD_CONTENT, LinesOf(report.diagnostics));
      std::string warnings = LinesOf(report.diagnostics);
      Tables tables(*report.domain, given, warnings);
      return std::make_shared<DomainObject>(
          DomainObject{.tables = std::move(tables),
                       .library = std::move(report.library),
                       .registry = registry ? registry : std::make_shared<RegistryObject>(),
                       .warnings = std::move(warnings)});
    });
  });
}

GOAP_API goap_status goap_domain_prepare(goap_instance* goap, goap_domain domain, int64_t effort,
                                         double* progress) {
  return Call(goap, __func__, [&](Instance& instance) {
    instance.RequireIdle();
    double& result = Out(progress, "progress");
    result = instance.Get<DomainObject>(domain).tables.Prepare(Limit(effort, "effort"));
  });
}

GOAP_API goap_status goap_domain_save_tables(goap_instance* goap, goap_domain domain,
                                             uint8_t* bytes, uint32_t capacity, uint32_t* count) {
  return Call(goap, __func__, [&](Instance& instance) {
    instance.RequireIdle();
    Out(count, "count");
    const std::string saved = instance.Get<DomainObject>(domain).tables.Complete().SaveTables();
    return Fill(saved, bytes, capacity, count);
  });
}

GOAP_API goap_status goap_domain_find(goap_instance* goap, goap_domain domain, uint32_t kind,
                                      const char* name, goap_id* id) {
  return Call(goap, __func__, [&](Instance& instance) {
    goap_id& found = Out(id, "id");
    const Domain& in = instance.Get<DomainObject>(domain).domain();
    const size_t count = CountOf(in, kind);
    if (const std::optional<size_t> index = FindIndex(in, kind, Name(name, "name"))) {
      found = GOAP_ID(kind, *index);
      return Result();
    }
    internal::Suggester suggester(name);
    for (uint32_t i = 0; i < count; ++i) suggester.Consider(NameOf(in, kind, i));
    const std::string cure = suggester.Cure();
    return Refuse(GOAP_NOT_FOUND, "unknown ", NounOf(kind), " ", Quoted(name),
                  cure.empty() ? "" : "; ", cure);
  });
}

GOAP_API goap_status goap_domain_count(goap_instance* goap, goap_domain domain, uint32_t kind,
                                       uint32_t* count) {
  return Call(goap, __func__, [&](Instance& instance) {
    uint32_t& result = Out(count, "count");
    result = static_cast<uint32_t>(CountOf(instance.Get<DomainObject>(domain).domain(), kind));
  });
}

GOAP_API goap_status goap_domain_describe(goap_instance* goap, goap_domain domain, goap_id id,
                                          goap_info* info) {
  return Call(goap, __func__, [&](Instance& instance) {
    const Domain& in = instance.Get<DomainObject>(domain).domain();
    Sized(info, "info");
    WriteSized(info, InfoOf(in, id, instance.returned()));
  });
}

GOAP_API goap_status goap_domain_warnings(goap_instance* goap, goap_domain domain,
                                          const char** text) {
  return Call(goap, __func__, [&](Instance& instance) {
    const char*& result = Out(text, "text");
    result = instance.Get<DomainObject>(domain).warnings.c_str();
  });
}

}  // extern "C"
}  // namespace goap::c
