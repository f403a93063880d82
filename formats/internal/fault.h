#ifndef GOAP_FORMATS_INTERNAL_FAULT_H_
#define GOAP_FORMATS_INTERNAL_FAULT_H_

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

namespace goap::internal::inline formats {

// What is wrong with a text. The readers in this folder throw it, and every public function
// catches it.
struct Fault {
  // In bytes, from the start of the text that the thrower was given.
  size_t offset = 0;
  std::string cause = {};
  std::string cure = {};
  // The name that is not declared, if that is the cause.
  std::string unknown_name = {};
  // Whether a limit on the whole file is passed, so that all that follows would fail too.
  bool fatal = false;

  // "cause in context; cure", without the parts that are empty.
  std::string Message(std::string_view context = {}) const;
};

// A message of the form "cause; cure", or only "cause", as a fault.
Fault FaultOf(size_t offset, std::string_view message);

// Text from a file as a message shows it: quoted, cut short, and harmless to a terminal. A
// character that only looks like a plain one is pointed out.
std::string Shown(std::string_view text);

// Finds the known name that a misspelled one was most likely meant to be.
class Suggester {
 public:
  explicit Suggester(std::string_view unknown);

  // The name must outlive the suggester.
  void Consider(std::string_view name);
  template <typename Names>
  Suggester& ConsiderAll(const Names& names) {
    for (const auto& name : names) Consider(name);
    return *this;
  }

  // `did you mean "wood"?`, or `otherwise` if no name was close.
  std::string Cure(std::string_view otherwise = {}) const;

 private:
  std::u32string unknown_;
  std::u32string known_;  // Scratch.
  std::string_view best_;
  size_t best_distance_ = 0;
  size_t work_ = 0;
};

// Suggests one of the names, or else lists them after `heading` if they are few.
std::string CureAmong(std::string_view unknown, std::span<const std::string_view> known,
                      std::string_view heading);

// Throws for the first character that a word processor or an input method has put in place of a
// plain one, such as a curly quote or a no-break space.
void RefuseLookalikes(std::string_view text);
// The same for text, in which only an opening quote is a mistake.
void RefuseCurlyQuotes(std::string_view text);

// The fault of a comma between digits, which may be a decimal comma or may group thousands.
Fault CommaInNumber(size_t offset);

// The limit for lists and mappings, and for the parts of an expression; and the fault of passing
// it.
inline constexpr size_t kMaxNesting = 64;
Fault TooDeep(size_t offset);

}  // namespace goap::internal::inline formats

#endif  // GOAP_FORMATS_INTERNAL_FAULT_H_
