#include "bindings/c/src/convert/values.h"

#include <algorithm>
#include <type_traits>

#include "behaviors/internal/data.h"
#include "goap/event.h"

namespace goap::c {
namespace {

// Lists of points and of entities are handed to the host without a copy.
static_assert(sizeof(glm::vec3) == sizeof(goap_vec3) && sizeof(Entity) == sizeof(goap_entity));

// Reads an array of `Entry` as a list of what `convert` makes of each, or else its one entry.
template <typename Entry, typename Convert>
Datum ReadEntries(const goap_value& value, const Entry& single, std::string_view name,
                  Convert convert) {
  if ((value.type & GOAP_LIST) == 0) return convert(single);
  std::vector<decltype(convert(single))> list;
  for (const Entry& entry : Items(static_cast<const Entry*>(value.as.list), value.count, name)) {
    list.push_back(convert(entry));
  }
  return list;
}

goap_value FlagOrNumberToC(const Value& value) {
  if (const auto* big = std::get_if<BigNumber>(&value)) return BigToC(*big);
  goap_value result = {.type = TypeNumber(TypeOf(value))};
  if (const auto* flag = std::get_if<bool>(&value)) result.as.flag = *flag ? 1 : 0;
  if (const auto* whole = std::get_if<int64_t>(&value)) result.as.whole = *whole;
  if (const auto* real = std::get_if<double>(&value)) result.as.real = *real;
  return result;
}

}  // namespace

uint32_t TypeNumber(Type type) {
  switch (type) {
    case Type::kFlag:
      return GOAP_FLAG;
    case Type::kChoice:
      return GOAP_CHOICE;
    case Type::kWhole:
      return GOAP_WHOLE;
    case Type::kReal:
      return GOAP_REAL;
    case Type::kBig:
      return GOAP_BIG;
  }
  return GOAP_NONE;
}

bool IsPlain(const Datum& datum) {
  const auto plain = []<typename T>(const T& /*held*/) { return std::is_trivially_copyable_v<T>; };
  return std::visit(plain, datum);
}

goap_value ToC(const Datum& datum, ListStore& store) {
  return std::visit([&](const auto& held) { return HeldToC(held, store); }, datum);
}

goap_value ToC(const Target& target) {
  goap_value value = {};
  if (const auto* entity = std::get_if<Entity>(&target)) {
    value.type = GOAP_ENTITY;
    value.as.entity = ToC(*entity);
  } else if (const auto* point = std::get_if<glm::vec3>(&target)) {
    value.type = GOAP_POINT;
    value.as.point = ToC(*point);
  }
  return value;
}

goap_value ToC(const Value& value, const Fact& fact) {
  if (TypeOf(value) != Type::kChoice) return FlagOrNumberToC(value);
  goap_value result = {.type = GOAP_CHOICE};
  while (Option(fact.options[result.as.choice]) != std::get<Option>(value)) ++result.as.choice;
  return result;
}

goap_value ResultToC(const std::optional<Value>& value, const Schema& schema) {
  if (!value) return {};
  if (TypeOf(*value) != Type::kChoice) return FlagOrNumberToC(*value);
  goap_value result = {.type = GOAP_TEXT};
  // The view is of a whole string, so it ends with a zero byte.
  result.as.text = schema.OptionName(std::get<Option>(*value)).data();
  return result;
}

goap_value Widened(const goap_value& value, uint32_t type) {
  if (value.type != GOAP_WHOLE && value.type != GOAP_REAL) return value;
  const double real =
      value.type == GOAP_WHOLE ? static_cast<double>(value.as.whole) : value.as.real;
  if (type == GOAP_BIG) return BigToC(real);
  return type == GOAP_REAL ? FlagOrNumberToC(real) : value;
}

goap_value Narrowed(const goap_value& value) {
  if (value.type != GOAP_BIG) return value;
  const BigNumber number = BigOf(value.as.big);
  return FlagOrNumberToC(number.IsFinite() ? std::get<double>(internal::ToDatum(number))
                                           : number.ToDouble());
}

Datum DatumOf(const goap_value& value, std::string_view name) {
  const auto same = [](auto number) { return number; };
  switch (value.type & ~uint32_t{GOAP_LIST}) {
    case GOAP_FLAG:
      return ReadEntries(value, value.as.flag, name, [](uint8_t flag) { return flag != 0; });
    case GOAP_WHOLE:
      return ReadEntries(value, value.as.whole, name, same);
    case GOAP_REAL:
      return ReadEntries(value, value.as.real, name, same);
    case GOAP_TEXT:
      return ReadEntries(value, value.as.text, name,
                         [&](const char* text) { return std::string(Text(text, name)); });
    case GOAP_POINT:
      return ReadEntries(value, value.as.point, name, FromC);
    case GOAP_ENTITY:
      return ReadEntries(value, value.as.entity, name, [](goap_entity id) { return Entity{id}; });
    case GOAP_BIG:
      Fail(GOAP_BAD_ARGUMENT, name,
           " is big, which variables, messages, parameters and lists cannot be; use a real");
    default:
      Fail(GOAP_BAD_ARGUMENT, name, " has the type ", value.type,
           ", and must be a flag, a number, text, a point, an entity or a list of these");
  }
}

std::optional<Target> TargetOf(const goap_value& value) {
  if (value.type == GOAP_POINT) return FromC(value.as.point);
  if (value.type == GOAP_ENTITY && value.as.entity != 0) return Entity{value.as.entity};
  if (value.type == GOAP_ENTITY || value.type == GOAP_NONE) return Target();
  return std::nullopt;
}

std::optional<Value> ValueOf(const goap_value& value, const Fact& fact) {
  switch (value.type) {
    case GOAP_FLAG:
      return value.as.flag != 0;
    case GOAP_WHOLE:
      return value.as.whole;
    case GOAP_REAL:
      return value.as.real;
    case GOAP_BIG:
      return BigOf(value.as.big);
    case GOAP_CHOICE:
      if (value.as.choice >= fact.options.size()) return std::nullopt;
      return Option(fact.options[value.as.choice]);
    case GOAP_TEXT:
      return Option(Text(value.as.text, "the value"));
    default:
      return std::nullopt;
  }
}

size_t EntrySize(uint32_t type, std::string_view name) {
  constexpr size_t kSizes[] = {sizeof(uint8_t),     sizeof(uint32_t),    sizeof(int64_t),
                               sizeof(double),      sizeof(const char*), sizeof(goap_vec3),
                               sizeof(goap_entity), sizeof(goap_big)};
  if (type >= GOAP_FLAG && type <= GOAP_BIG) return kSizes[type - GOAP_FLAG];
  Fail(GOAP_BAD_ARGUMENT, name, " is ", type, ", and must be from GOAP_FLAG to GOAP_BIG");
}

std::string DescribeValue(const goap_value& value) {
  if (value.type == GOAP_NONE) return "no value";
  if (value.type == GOAP_CHOICE) return Cat("option number ", value.as.choice);
  if (value.type == GOAP_BIG) {
    return Cat(Describe(Type::kBig), " (", BigOf(value.as.big).ToString(), ")");
  }
  const Datum datum = DatumOf(value, "the value");
  if ((value.type & GOAP_LIST) != 0) return std::string(internal::DescribeType(datum));
  return Cat(internal::DescribeType(datum), " (", ToString(datum), ")");
}

std::string DescribeMismatch(const Schema& schema, goap_id id, const goap_value& value) {
  std::string holder;
  if (GOAP_ID_KIND(id) == GOAP_FACT) {
    const Fact& fact = schema[FactId{GOAP_ID_INDEX(id)}];
    holder = Cat(Quoted(fact.name), " is ", Describe(fact.type()));
    if (IsNumber(fact.type())) {
      holder += Cat(" from ", schema.ToString(fact.min), " to ", schema.ToString(fact.max));
    }
  } else {
    const InputId input{GOAP_ID_INDEX(id)};
    holder = Cat(Quoted(schema[input].name), schema[input].channel ? " carries " : " is ",
                 internal::DescribeType(StartOf(schema, input)));
  }
  return Cat(holder, ", and cannot take ", DescribeValue(value));
}

std::vector<Parameter> ParametersOf(const goap_parameter* parameters, uint32_t count) {
  std::vector<Parameter> all;
  for (const goap_parameter& given : SizedItems(parameters, count, "parameters")) {
    const uint32_t flags = Flags(given.flags, GOAP_REQUIRED | GOAP_TARGET, "a parameter's flags");
    all.push_back({.name = std::string(Name(given.name, "a parameter's name")),
                   .default_value = DatumOf(given.default_value, "a parameter's default_value"),
                   .accepts = (flags & GOAP_TARGET) != 0 ? Accepts::kTarget : Accepts::kAnything,
                   .required = (flags & GOAP_REQUIRED) != 0});
  }
  return all;
}

Result StepWriter::WritePlan(std::span<const Step> plan, goap_step* steps, uint32_t capacity,
                             uint32_t* count) {
  loops_.clear();
  return Write(plan, steps, capacity, count);
}

Result StepWriter::WriteLoop(uint32_t loop, goap_step* steps, uint32_t capacity, uint32_t* count) {
  if (loop == 0 || loop > loops_.size()) {
    Fail(GOAP_BAD_ARGUMENT, "the steps that this thread last read have no such loop");
  }
  return Write(loops_[loop - 1], steps, capacity, count);
}

Result StepWriter::Write(std::span<const Step> from, goap_step* steps, uint32_t capacity,
                         uint32_t* count) {
  const auto convert = [this](const Step& step) {
    if (step.is_loop()) loops_.push_back(step.repeat);
    return goap_step{.times = step.times,
                     .action = step.is_action() ? ToC(step.action) : 0,
                     .deliberate = step.deliberate ? 1U : 0U,
                     .wait = step.wait.count(),
                     .loop = step.is_loop() ? static_cast<uint32_t>(loops_.size()) : 0,
                     .reserved = 0,
                     .target = ToC(step.target)};
  };
  return Fill(from, steps, capacity, count, convert);
}

goap_id ToC(ActionId action) {
  return action == ActionId::kNone ? 0 : GOAP_ID(GOAP_ACTION, action);
}
goap_id ToC(InputId variable) {
  return variable == InputId::kNone ? 0 : GOAP_ID(GOAP_VARIABLE, variable);
}
goap_id ToC(KindId kind) { return kind == KindId::kNone ? 0 : GOAP_ID(GOAP_KIND, kind); }
goap_id ToC(GoalId goal) {
  if (goal == GoalId::kNone) return 0;
  return IsOrder(goal) ? static_cast<goap_id>(goal) : GOAP_ID(GOAP_GOAL, goal);
}

size_t CountOf(const Domain& domain, uint32_t kind) {
  switch (kind) {
    case GOAP_FACT:
      return domain.schema().fact_count();
    case GOAP_VARIABLE:
      return domain.schema().input_count();
    case GOAP_ACTION:
      return domain.action_count();
    case GOAP_GOAL:
      return domain.goal_count();
    case GOAP_TIMER:
      return domain.timer_count();
    case GOAP_MOOD:
      return domain.mood_count();
    case GOAP_DERIVED:
      return domain.schema().derived_count();
    case GOAP_KIND:
      return domain.kind_count();
    case GOAP_JOB:
      return domain.job_count();
    default:
      Fail(GOAP_BAD_ARGUMENT, "the kind is ", kind, ", and must be from GOAP_FACT to GOAP_JOB");
  }
}

uint32_t IndexOf(const Domain& domain, goap_id id, uint32_t kind) {
  if (GOAP_ID_KIND(id) == kind && GOAP_ID_INDEX(id) < CountOf(domain, kind)) {
    return GOAP_ID_INDEX(id);
  }
  Fail(GOAP_BAD_ARGUMENT, "the id 0x", absl::Hex(id), " is no ", NounOf(kind),
       " of the domain; look it up there by its name");
}

FactId AgentFactOf(const Domain& domain, goap_id id) {
  const FactId fact{IndexOf(domain, id, GOAP_FACT)};
  const Fact& declared = domain.schema()[fact];
  if (declared.is_agents()) return fact;
  Fail(GOAP_BAD_ARGUMENT, Quoted(declared.name), " is ",
       declared.implicit ? "the library's own" : "an object's", ", and no fact of an agent");
}

FactId ObjectFactOf(const Domain& domain, goap_id id) {
  const FactId fact{IndexOf(domain, id, GOAP_FACT)};
  const Fact& declared = domain.schema()[fact];
  if (declared.kind != KindId::kNone && !declared.implicit) return fact;
  Fail(GOAP_BAD_ARGUMENT, Quoted(declared.name), " is ",
       declared.implicit ? "the library's own" : "an agent's", ", and no fact of an object");
}

std::string_view NounOf(uint32_t kind) {
  constexpr std::string_view kNouns[] = {"fact", "variable",      "action", "goal", "timer",
                                         "mood", "derived value", "kind",   "job"};
  return kNouns[kind - GOAP_FACT];
}

}  // namespace goap::c
