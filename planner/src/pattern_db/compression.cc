#include "planner/src/pattern_db/compression.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

namespace goap::internal::inline planner {
namespace {

using Page = std::array<uint8_t, PatternDatabase::kPageSize>;

void AddTerms(const Task& task, const FiniteDomainTask::Variable& var,
              const Projection::Dimension& dimension, uint32_t stride, PatternDatabase& pdb) {
  const std::vector<FactId>& facts = var.facts;
  for (size_t i = 0; i < facts.size(); ++i) {
    const Field& field = task.field(facts[i]);
    const auto chunk =
        std::ranges::find_if(task.chunks(), [&](const Chunk& c) { return Covers(c, field); });
    if (var.numeric_goal || chunk == task.chunks().end()) {
      pdb.wide_terms.push_back(
          {{field.word, field.shift, field.mask}, var.numeric_goal, dimension.window, stride});
      continue;
    }
    auto term = std::ranges::find_if(pdb.chunk_terms, [&](const PatternDatabase::ChunkTerm& t) {
      return Covers(t.chunk, field);
    });
    if (term == pdb.chunk_terms.end()) {
      term = pdb.chunk_terms.insert(term, {*chunk, std::vector<uint32_t>(chunk->mask + 1)});
    }
    for (uint64_t bits = 0; bits <= chunk->mask; ++bits) {
      const uint64_t value = (bits >> (field.shift - chunk->shift)) & field.mask;
      // A group's coordinate is the last if no flag holds, and the flag that holds lowers it.
      const uint64_t none = i == 0 ? facts.size() : 0;
      const uint64_t coordinate =
          facts.size() == 1 ? dimension.Coordinate(value) : none - value * (facts.size() - i);
      term->offsets[bits] += static_cast<uint32_t>(coordinate * stride);
    }
  }
}

Page Encode(std::span<const int16_t> cells, int16_t far, bool wide) {
  Page page = {};
  if (!wide) {
    for (size_t i = 0; i < cells.size(); ++i)
      page[i] = static_cast<uint8_t>(std::min(cells[i], far));
    return page;
  }
  for (size_t i = 0; i < cells.size(); ++i) {
    const int16_t entry = cells[i] == GoalDistances::kFar ? far : cells[i];
    page[2 * i] = static_cast<uint8_t>(entry);
    page[2 * i + 1] = static_cast<uint8_t>(entry >> 8);
  }
  return page;
}

uint64_t Hash(const Page& page) {
  uint64_t hash = 0;
  for (const uint64_t word : std::bit_cast<std::array<uint64_t, sizeof(Page) / 8>>(page)) {
    hash = std::rotl(hash, 5) + (word ^ word >> 31) * 0x9e3779b97f4a7c15;
  }
  return hash ^ hash >> 32;
}

}  // namespace

PatternDatabase Compress(const Task& task, const FiniteDomainTask& fdr,
                         const Projection& projection, const GoalDistances& distances) {
  const bool wide = distances.longest() >= 0xff || !distances.far_is_dead();
  const uint32_t width = wide ? 2 : 1;
  PatternDatabase pdb;
  pdb.entry_mask = wide ? 0xffff : 0xff;
  for (const Projection::Dimension& dimension : projection.dimensions()) {
    AddTerms(task, fdr.variables[dimension.var], dimension, dimension.stride * width, pdb);
  }

  const auto far =
      static_cast<int16_t>(distances.far_is_dead() ? pdb.entry_mask : GoalDistances::kFar);
  const size_t cells_per_page = PatternDatabase::kPageSize / width;
  constexpr uint32_t kEmpty = ~0U;
  std::vector<uint32_t> known(std::bit_ceil(size_t{2} * projection.size() / cells_per_page + 2),
                              kEmpty);
  for (std::span<const int16_t> rest = distances.cells(); !rest.empty();) {
    const size_t count = std::min(rest.size(), cells_per_page);
    const Page page = Encode(rest.first(count), far, wide);
    rest = rest.subspan(count);
    size_t slot = Hash(page) & (known.size() - 1);
    while (known[slot] != kEmpty &&
           std::memcmp(&pdb.entries[known[slot]], page.data(), page.size()) != 0) {
      slot = (slot + 1) & (known.size() - 1);
    }
    if (known[slot] == kEmpty) {
      known[slot] = static_cast<uint32_t>(pdb.entries.size());
      pdb.entries.insert(pdb.entries.end(), page.begin(), page.end());
    }
    pdb.pages.push_back(known[slot]);
  }
  pdb.entries.push_back(0);
  pdb.entries.shrink_to_fit();
  pdb.pages.shrink_to_fit();
  return pdb;
}

PdbCollection::MutexMask MaskOf(const Task& task, const FiniteDomainTask::Variable& var) {
  PdbCollection::MutexMask group = {{}, var.top == var.facts.size()};
  for (const FactId flag : var.facts) {
    const Field& field = task.field(flag);
    auto part = std::ranges::find(group.parts, field.word, &Chunk::word);
    if (part == group.parts.end()) part = group.parts.insert(part, {.word = field.word});
    part->mask |= uint64_t{1} << field.shift;
  }
  return group;
}

}  // namespace goap::internal::inline planner
