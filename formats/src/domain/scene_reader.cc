#include "formats/src/domain/scene_reader.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <set>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "formats/internal/file.h"
#include "formats/internal/literal.h"
#include "formats/internal/names.h"
#include "formats/src/syntax/document_reader.h"
#include "formats/src/syntax/fields.h"
#include "formats/src/syntax/limits.h"
#include "worldstate/internal/packing.h"

namespace goap {

namespace internal::inline formats {
namespace {

// Squares of distances have to stay finite.
constexpr double kFarthest = 1e150;
// Each object that sets a fact has a whole state.
constexpr size_t kMostObjectWords = size_t{4} << 20;

double ReadCoordinate(std::string_view text) {
  const double coordinate = ReadReal(text);
  if (std::abs(coordinate) > kFarthest) throw Fault{0, Cat(Shown(text), " is too far away")};
  return coordinate;
}

Point ReadPosition(const Item& item) {
  if (!item.list() || item.children.size() < 2 || item.children.size() > 3) {
    throw Fault{item.offset,
                Cat("expected two or three numbers, found ",
                    item.list() ? Cat(item.children.size()) : item.Describe()),
                "write [x, y] or [x, y, z]"};
  }
  Point point = {};
  for (size_t i = 0; i < item.children.size(); ++i) {
    point[i] = ReadScalar(*item.children[i], "a number", ReadCoordinate);
  }
  return point;
}

double ReadSpeed(std::string_view text) {
  const double speed = ReadReal(text);
  if (speed <= 0) throw Fault{0, Cat("a speed of ", Shown(text)), "it must be more than 0"};
  return speed;
}

const Item& Required(const Item& object, std::string_view key) {
  const Item* item = object.Find(key);
  if (item != nullptr && !item->blank()) return *item;
  throw Fault{object.offset, Cat("an object has no ", key), "each needs a kind and a position"};
}

void ReadObject(const Item& item, const Domain& domain, ObjectScene& scene,
                std::set<std::string>& taken, ErrorLog& log) {
  if (!item.mapping()) throw Expected("an object", item, "write {kind: ..., position: [x, y]}");
  constexpr std::string_view kKeys[] = {"name", "kind", "position", "set", "note"};
  CheckKeys(item, kKeys, "an object", log);
  Object object = {
      .entity = Entity{scene.names.size() + 1},
      .kind = ReadScalar(Required(item, "kind"), "a kind",
                         [&](std::string_view name) { return KindNamed(name, domain); }),
      .position = ReadPosition(Required(item, "position"))};
  if (const Item* set = item.Find("set")) {
    ReadSettings(*set, Cat(domain.name(object.kind), "."), domain,
                 object.facts.emplace(domain.start()));
  }
  std::string name = Cat(domain.name(object.kind), "#", scene.names.size() + 1);
  const Item* given = item.Find("name");
  if (given != nullptr && !given->blank() && !(given->scalar() && given->text.empty())) {
    name = ReadScalar(*given, "a name", [](std::string_view text) { return std::string(text); });
  }
  if (!taken.insert(name).second) {
    throw Fault{(given != nullptr ? *given : item).offset, Cat("duplicate object ", Shown(name))};
  }
  scene.names.push_back(std::move(name));
  scene.surroundings.objects.push_back(std::move(object));
}

}  // namespace

void ReadSettings(const Item& mapping, std::string_view prefix, const Domain& domain,
                  State& state) {
  if (!mapping.mapping() && !mapping.blank()) {
    throw Fault{mapping.offset, Cat("expected facts and their values, found ", mapping.Describe()),
                R"(write "set": {"gold": 5})"};
  }
  for (size_t i = 0; i < mapping.size(); ++i) {
    const FactId fact = ReadScalar(mapping.key(i), "a fact", [&](std::string_view name) {
      return FactNamed(name.starts_with(prefix) ? std::string(name) : Cat(prefix, name), domain);
    });
    if (prefix.empty() && !domain.schema()[fact].is_agents()) {
      throw Fault{mapping.key(i).offset, Cat(Shown(domain.name(fact)), " is an object's fact"),
                  "set it in that object"};
    }
    const Item& value = mapping.value(i);
    // Among very many options, the state finds one sooner.
    if (value.scalar() && state.Set(fact, Option(value.text))) continue;
    std::ignore = state.Set(fact, ReadScalar(value, "a value", [&](std::string_view text) {
                              return ReadValue(text, domain.schema()[fact]);
                            }));
  }
}

void ReadScene(const Item& mapping, const Domain& domain, ObjectScene& scene, ErrorLog& log) {
  if (const Item* position = mapping.Find("position")) {
    log.Try([&] { scene.surroundings.position = ReadPosition(*position); });
  }
  if (const Item* speed = mapping.Find("speed")) {
    log.Try([&] { scene.surroundings.speed = ReadScalar(*speed, "a number", ReadSpeed); });
  }
  const Item* objects = mapping.Find("objects");
  if (objects == nullptr) return;
  scene.names.clear();
  scene.surroundings.objects.clear();
  if (objects->blank()) return;
  const size_t most = kMostObjectWords / std::max<size_t>(Packing::WordCount(domain.schema()), 16);
  if (objects->children.size() > most) throw TooMany(objects->offset, most, "objects");
  std::set<std::string> taken;
  for (const Item* object : Entries(*objects)) {
    log.Try([&] { ReadObject(*object, domain, scene, taken, log); });
  }
}

}  // namespace internal::inline formats

NameOfObject ObjectScene::namer() const {
  return [this](Entity entity) {
    return Index(entity) - 1 < names.size() ? names[Index(entity) - 1] : std::string();
  };
}

absl::StatusOr<ObjectScene> LoadSceneFile(const std::string& path, const Domain& domain) {
  const absl::StatusOr<std::string> text = internal::ReadFile(path, internal::kMaxFileBytes);
  if (!text.ok()) return internal::InFile(path, text.status());
  return ParseScene(*text, domain, path);
}

absl::StatusOr<ObjectScene> ParseScene(std::string_view text, const Domain& domain,
                                       std::string_view name) {
  ObjectScene scene;
  const std::vector<Diagnostic> errors =
      internal::ReadSource(text, name, internal::kMaxFileBytes, [&](internal::ErrorLog& log) {
        const internal::Document document = internal::ReadDocument(log.source());
        const internal::Item& root = document.root();
        if (!root.mapping()) throw internal::Expected("a position and objects", root);
        constexpr std::string_view kKeys[] = {"position", "speed", "objects", "format", "note"};
        internal::CheckKeys(root, kKeys, "", log);
        internal::ReadScene(root, domain, scene, log);
      });
  if (!errors.empty()) return internal::ToStatus(errors);
  return scene;
}

}  // namespace goap
