/* An engine whose memory is one arena. */

#include <stdio.h>
#include <stdlib.h>

#include "goap/goap.h"

#ifdef __GLIBC__
#include <malloc.h>
static size_t SystemBytes(void) { return mallinfo2().uordblks + mallinfo2().hblkhd; }
#else
static size_t SystemBytes(void) { return 0; }
#endif

#define EXPECT(condition) Expect(condition, #condition)

static void Expect(int holds, const char* condition) {
  if (holds) return;
  fprintf(stderr, "This does not hold: %s\n", condition);
  exit(1);
}

typedef struct Arena {
  unsigned char* memory;
  size_t capacity;
  size_t used;
  uint64_t live_bytes;
} Arena;

static void* Allocate(void* user, uint64_t bytes, uint64_t alignment) {
  Arena* arena = user;
  const size_t start =
      arena->used + (size_t)(-(uintptr_t)(arena->memory + arena->used) % alignment);
  if (start + bytes > arena->capacity) return NULL;
  arena->used = start + (size_t)bytes;
  arena->live_bytes += bytes;
  return arena->memory + start;
}

static void Release(void* user, void* memory, uint64_t bytes) {
  Arena* arena = user;
  EXPECT((uintptr_t)memory - (uintptr_t)arena->memory < arena->used);
  arena->live_bytes -= bytes;
}

/* Loads, plans, catches up and saves, and leaves all that open. */
static goap_status Play(goap_instance* goap) {
  goap_domain_options content = {.size = sizeof content};
  goap_agent_type_options kind = {.size = sizeof kind};
  const goap_crowd_options frames = {.size = sizeof frames};
  goap_agent_options body = {.size = sizeof body};
  goap_crowd crowd = 0;
  goap_agent agent = 0;
  const char* save = NULL;
  content.text =
      "facts: {bûche: 0}\n"
      "actions: {chop: {duration: 1, effects: [bûche += 1]}}\n"
      "goals: {stock: {wants: [bûche >= old(bûche) + 3]}}";
  goap_status status = goap_domain_create(goap, &content, &kind.domain);
  if (status == GOAP_OK) status = goap_agent_type_create(goap, &kind, &body.type);
  if (status == GOAP_OK) status = goap_crowd_create(goap, &frames, &crowd);
  if (status == GOAP_OK) status = goap_agent_create(goap, crowd, &body, &agent);
  if (status == GOAP_OK) status = goap_crowd_catch_up(goap, crowd, 60 * GOAP_SECOND, 0, NULL);
  return status == GOAP_OK ? goap_save(goap, crowd, &save) : status;
}

int main(void) {
  static unsigned char memory[32 << 20];
  static Arena arena = {memory, sizeof memory, 0, 0};
  goap_allocator allocator = {.size = sizeof allocator, .user = &arena, .allocate = Allocate};
  EXPECT(goap_set_allocator(NULL) == GOAP_BAD_ARGUMENT);
  EXPECT(goap_set_allocator(&allocator) == GOAP_BAD_ARGUMENT);
  allocator.release = Release;

  goap_instance earlier = {{0}};
  EXPECT(goap_open(&earlier) == GOAP_OK && Play(&earlier) == GOAP_OK);
  EXPECT(goap_set_allocator(&allocator) == (HAS_OWN_NEW ? GOAP_OK : GOAP_REFUSED));
  EXPECT(goap_set_allocator(&allocator) == GOAP_REFUSED);
  EXPECT(goap_close(&earlier) == GOAP_OK);
  if (!HAS_OWN_NEW) return 0;

  goap_instance goap = {{0}};
  const size_t system_bytes = SystemBytes();
  EXPECT(goap_open(&goap) == GOAP_OK && Play(&goap) == GOAP_OK);
  EXPECT(SystemBytes() == system_bytes);
  EXPECT(arena.live_bytes > 10000);
  EXPECT(goap_close(&goap) == GOAP_OK);
  EXPECT(arena.live_bytes == 0);

  /* Memory runs out at each part of the work in turn. */
  const size_t needed = arena.used;
  for (arena.capacity = 4096; arena.capacity < needed; arena.capacity += needed / 500) {
    arena.used = 0;
    EXPECT(goap_open(&goap) == GOAP_OK && Play(&goap) != GOAP_OK);
    EXPECT(goap_close(&goap) == GOAP_OK);
  }
  return 0;
}
