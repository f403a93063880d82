// The library gets all of its memory by `operator new`. A plugin has the C++ runtime inside, and so
// can have an `operator new` of its own, which asks the engine.

#include "bindings/c/src/instance/allocator.h"

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <new>

#include "goap/goap.h"

namespace goap::c {
namespace {

#ifdef GOAP_C_ALLOCATOR
constexpr bool kHasOwnNew = true;
#else
constexpr bool kHasOwnNew = false;
#endif

// Some destructors allocate, and an exception there would end the program. So the system gives a
// small block that the engine has refused, and the call fails when it is over.
constexpr size_t kMostLentBytes = size_t{1} << 20;

goap_allocator engine_allocator = {};
std::atomic<uint32_t> refused_allocations = 0;

// Comes just before the memory that is handed out.
struct BlockHeader {
  uint64_t bytes;
  uint32_t offset;  // From the start of the block.
  // What came from the system, as before the engine's allocator was set, goes back to `free`.
  uint32_t is_engines;
};

void* AllocateFrom(bool is_engines, size_t size, size_t alignment) noexcept {
  const goap_allocator& engine = engine_allocator;
  const size_t lead = std::max(alignment, sizeof(BlockHeader));
  const size_t slack = is_engines || alignment <= alignof(std::max_align_t) ? 0 : alignment;
  if (size > SIZE_MAX - lead - slack) return nullptr;
  const size_t bytes = lead + slack + size;
  auto* const block = static_cast<std::byte*>(
      is_engines ? engine.allocate(engine.user, bytes, alignment) : std::malloc(bytes));
  if (block == nullptr) return nullptr;
  const size_t offset = lead + (-reinterpret_cast<uintptr_t>(block) & (alignment - 1));
  const BlockHeader header = {bytes, static_cast<uint32_t>(offset), is_engines ? 1U : 0U};
  std::memcpy(block + offset - sizeof(header), &header, sizeof(header));
  return block + offset;
}

[[maybe_unused]] void* AllocateBlock(size_t size, size_t alignment) noexcept {
  if (engine_allocator.allocate != nullptr) {
    if (void* const memory = AllocateFrom(/*is_engines=*/true, size, alignment)) return memory;
    refused_allocations.fetch_add(1, std::memory_order_relaxed);
    if (size > kMostLentBytes) return nullptr;
  }
  return AllocateFrom(/*is_engines=*/false, size, alignment);
}

[[maybe_unused]] void ReleaseBlock(void* memory) noexcept {
  if (memory == nullptr) return;
  BlockHeader header = {};
  std::memcpy(&header, static_cast<std::byte*>(memory) - sizeof(header), sizeof(header));
  void* const block = static_cast<std::byte*>(memory) - header.offset;
  if (header.is_engines == 0) return std::free(block);
  engine_allocator.release(engine_allocator.user, block, header.bytes);
}

}  // namespace

uint32_t RefusedAllocations() { return refused_allocations.load(std::memory_order_relaxed); }

extern "C" GOAP_API goap_status goap_set_allocator(const goap_allocator* allocator) {
  if (allocator == nullptr || allocator->size != sizeof(goap_allocator) || allocator->flags != 0 ||
      allocator->allocate == nullptr || allocator->release == nullptr) {
    return GOAP_BAD_ARGUMENT;
  }
  if (!kHasOwnNew || engine_allocator.allocate != nullptr) return GOAP_REFUSED;
  engine_allocator = *allocator;
  return GOAP_OK;
}

}  // namespace goap::c

#ifdef GOAP_C_ALLOCATOR

// The runtime's forms for arrays and without exceptions call these.

void* operator new(std::size_t size, std::align_val_t alignment) {
  void* const memory = goap::c::AllocateBlock(size, static_cast<size_t>(alignment));
  if (memory == nullptr) throw std::bad_alloc();
  return memory;
}
void* operator new(std::size_t size) {
  return operator new(size, std::align_val_t{__STDCPP_DEFAULT_NEW_ALIGNMENT__});
}

void operator delete(void* memory) noexcept { goap::c::ReleaseBlock(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { goap::c::ReleaseBlock(memory); }
void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept {
  goap::c::ReleaseBlock(memory);
}
void operator delete(void* memory, std::size_t /*size*/, std::align_val_t /*alignment*/) noexcept {
  goap::c::ReleaseBlock(memory);
}

#endif
