#ifndef GOAP_FORMATS_INTERNAL_CONSTANTS_H_
#define GOAP_FORMATS_INTERNAL_CONSTANTS_H_

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "goap/diagnostic.h"

namespace goap::internal::inline formats {

// A number that stands by itself in a domain file, where a designer may want to try another.
struct Constant {
  // A derived value's name: "growth". A declaration's, with its key: "chop.duration". Or for a
  // column of a template, the row's first value, with the column: "oven.price".
  std::string name = {};
  std::string value = {};
  int line = 0;
  int column = 0;
  size_t offset = 0;  // In `Constants::text`.
};

struct Constants {
  // The text with each of `changed` at the place of the constant that it is a copy of.
  std::string With(std::vector<Constant> changed) const;

  // The file as UTF-8, with its lines where they were.
  std::string text = {};
  // In the order of the file. One that aliases repeat is listed once.
  std::vector<Constant> all = {};
  std::vector<Diagnostic> errors = {};
};

// `name` is what errors call the file. Only its syntax has to be sound.
Constants FindConstants(std::string_view bytes, std::string_view name);

}  // namespace goap::internal::inline formats

#endif  // GOAP_FORMATS_INTERNAL_CONSTANTS_H_
