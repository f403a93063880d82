#include "tests/support/allocation_counter.h"

#include <cstdlib>
#include <new>

namespace goap {
namespace {

thread_local int64_t allocations = 0;

}  // namespace

int64_t AllocationsSoFar() { return allocations; }

}  // namespace goap

void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  ++goap::allocations;
  return std::malloc(size == 0 ? 1 : size);
}

void* operator new(std::size_t size) {
  void* memory = operator new(size, std::nothrow);
  if (memory == nullptr) throw std::bad_alloc();
  return memory;
}

void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }
