#ifndef GOAP_FORMATS_SRC_SYNTAX_TEXT_BUFFER_H_
#define GOAP_FORMATS_SRC_SYNTAX_TEXT_BUFFER_H_

#include <cstddef>
#include <streambuf>
#include <string_view>

namespace goap::internal::inline formats {

// Lets a parser read a text as a stream, without a copy, and tells how far it has come.
class TextBuffer final : public std::streambuf {
 public:
  explicit TextBuffer(std::string_view text) {
    char* const begin = const_cast<char*>(text.data());  // A stream that is read writes nothing.
    setg(begin, begin, begin + text.size());
  }

  size_t offset() const { return gptr() - eback(); }
};

}  // namespace goap::internal::inline formats

#endif  // GOAP_FORMATS_SRC_SYNTAX_TEXT_BUFFER_H_
