# Writes the C++ file SOURCE, which defines what page.h declares with the bytes of the file PAGE.

file(READ ${PAGE} bytes HEX)
string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
file(WRITE ${SOURCE} "#include \"tools/server/page.h\"

std::string_view goap::tool::StudioPage() {
  static const unsigned char kBytes[] = {${bytes}};
  return {reinterpret_cast<const char*>(kBytes), sizeof(kBytes)};
}
")
