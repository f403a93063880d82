# Programs and files of each release, which are never edited. See docs/compatibility.md.
include(bindings.cmake OPTIONAL)
