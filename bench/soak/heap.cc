#include "bench/soak/heap.h"

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <new>

namespace goap::soak {
namespace {

size_t live_bytes = 0;

// Lies just before the memory that is handed out.
struct Header {
  void* block;
  size_t size;
};

void* Allocate(size_t size, size_t alignment = alignof(std::max_align_t)) {
  alignment = std::max(alignment, alignof(Header));
  size_t room = size + alignment;
  auto* block = static_cast<Header*>(std::malloc(sizeof(Header) + room));
  if (block == nullptr) std::abort();
  void* memory = block + 1;
  std::align(alignment, size, memory, room);
  static_cast<Header*>(memory)[-1] = {block, size};
  live_bytes += size;
  return memory;
}

void Free(void* memory) {
  if (memory == nullptr) return;
  const Header header = static_cast<Header*>(memory)[-1];
  live_bytes -= header.size;
  std::free(header.block);
}

}  // namespace

size_t LiveHeapBytes() { return live_bytes; }

}  // namespace goap::soak

using goap::soak::Allocate;
using goap::soak::Free;

// The forms for arrays call these.
void* operator new(size_t size) { return Allocate(size); }
void* operator new(size_t size, const std::nothrow_t& /*tag*/) noexcept { return Allocate(size); }
void* operator new(size_t size, std::align_val_t alignment) {
  return Allocate(size, static_cast<size_t>(alignment));
}

void operator delete(void* memory) noexcept { Free(memory); }
void operator delete(void* memory, size_t /*size*/) noexcept { Free(memory); }
void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept { Free(memory); }
void operator delete(void* memory, size_t /*size*/, std::align_val_t /*alignment*/) noexcept {
  Free(memory);
}
