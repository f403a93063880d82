#ifndef GOAP_FORMATS_SRC_TREES_ARGUMENT_READER_H_
#define GOAP_FORMATS_SRC_TREES_ARGUMENT_READER_H_

#include <optional>
#include <span>
#include <string_view>

#include "formats/internal/document.h"
#include "formats/src/syntax/source.h"
#include "goap/arguments.h"
#include "goap/domain.h"

namespace goap::internal::inline formats {

// Reads the arguments within one tree or machine. A file's values have no types of their own, so
// each is read as its parameter wants it. Whether a variable or an expression then fits is for the
// `Library` to say. Everything here throws a `Fault`, at an offset in the source.
class ArgumentReader {
 public:
  // `parameters` are those of the tree or machine. All three must outlive the reader.
  ArgumentReader(const Domain& domain, std::span<const Parameter> parameters, const Source& source)
      : domain_(domain), parameters_(parameters), source_(source) {}

  Argument Read(const Item& item, const Parameter& parameter) const;
  Expr Condition(const Item& item) const;
  // The name of something that is written or listened to. `what` is "variable" or "channel".
  Ref Name(const Item& item, std::string_view what) const;
  // A value for what `Name` gave.
  Argument ValueFor(const Item& item, const Ref& receiver) const;
  // "x = 1", "x += 1", "x" or "not x", as the arguments of `set`.
  Arguments Assignment(const Item& item) const;

 private:
  // These three take a scalar's text, and throw at an offset in it.
  Argument FromText(std::string_view text, const Parameter& parameter,
                    std::string_view receiver = {}) const;
  Ref NameFromText(std::string_view text, std::string_view what) const;
  Arguments AssignmentFromText(std::string_view text) const;

  // What the name would take as a parameter, if it is known. A choice passes for a whole number.
  std::optional<Parameter> Find(std::string_view name) const;
  Ref RefTo(std::string_view name) const;
  Expr Expression(std::string_view text, std::string_view receiver = {}) const;

  const Domain& domain_;
  std::span<const Parameter> parameters_;
  const Source& source_;
};

}  // namespace goap::internal::inline formats

#endif  // GOAP_FORMATS_SRC_TREES_ARGUMENT_READER_H_
