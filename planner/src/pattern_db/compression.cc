#include "planner/src/pattern_db/compression.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <set>

namespace goap::internal::inline planner {
namespace {

using Page = std::array<uint8_t, PatternDatabase::kPageSize>;

void AddAxisTerms(const Task& task, const FiniteDomainTask::Variable& var,
                  const Projection::Dimension& dimension, PatternDatabase& pdb) {
  const uint32_t stride = dimension.stride;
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

std::span<const int16_t> CellsOfPage(const GoalDistances& distances, size_t page,
                                     size_t cells_per_page) {
  const std::span<const int16_t> rest = distances.cells().subspan(page * cells_per_page);
  return rest.first(std::min(rest.size(), cells_per_page));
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

uint64_t Hash(std::span<const int16_t> cells) {
  uint64_t hash = 0;
  for (size_t i = 0; i + 4 <= cells.size(); i += 4) {
    uint64_t word = 0;
    std::memcpy(&word, &cells[i], sizeof(word));
    hash = std::rotl(hash, 5) + (word ^ word >> 31) * 0x9e3779b97f4a7c15;
  }
  return hash ^ hash >> 32;
}

// The test that a packed state respects the group of flags on that variable.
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

}  // namespace

Coroutine<PatternDatabase> Compress(const Task& task, const FiniteDomainTask& fdr,
                                    const Projection& projection, const GoalDistances& distances,
                                    Work& work) {
  const bool wide = distances.longest() >= 0xff || !distances.far_is_dead();
  const uint32_t width = wide ? 2 : 1;
  PatternDatabase pdb;
  pdb.entry_mask = wide ? 0xffff : 0xff;
  for (const Projection::Dimension& dimension : projection.dimensions()) {
    pdb.axes.push_back({dimension.var, dimension.window});
  }
  AddTerms(task, fdr, pdb);
  work.used += 500 * std::ssize(pdb.axes);

  const auto far =
      static_cast<int16_t>(distances.far_is_dead() ? pdb.entry_mask : GoalDistances::kFar);
  const size_t cells_per_page = PatternDatabase::kPageSize / width;
  constexpr uint32_t kEmpty = ~0U;
  const size_t page_count = (projection.size() + cells_per_page - 1) / cells_per_page;
  std::vector<uint32_t> known(std::bit_ceil(2 * page_count), kEmpty);
  // The pages that differ, each by its number. They are copied once it is known how many there are.
  std::vector<uint32_t> distinct;
  pdb.pages.reserve(page_count);
  for (uint32_t page = 0; page < page_count; ++page) {
    const std::span<const int16_t> cells = CellsOfPage(distances, page, cells_per_page);
    size_t slot = Hash(cells) & (known.size() - 1);
    while (
        known[slot] != kEmpty &&
        !std::ranges::equal(CellsOfPage(distances, distinct[known[slot]], cells_per_page), cells)) {
      slot = (slot + 1) & (known.size() - 1);
    }
    if (known[slot] == kEmpty) {
      known[slot] = static_cast<uint32_t>(distinct.size());
      distinct.push_back(page);
    }
    pdb.pages.push_back(known[slot] * PatternDatabase::kPageSize);
    work.used += static_cast<Ticks>(cells_per_page / 3);
    co_await Pause(work);
  }
  pdb.entries.reserve(distinct.size() * PatternDatabase::kPageSize + 1);
  for (const uint32_t page : distinct) {
    const Page bytes = Encode(CellsOfPage(distances, page, cells_per_page), far, wide);
    pdb.entries.insert(pdb.entries.end(), bytes.begin(), bytes.end());
    work.used += PatternDatabase::kPageSize / 2;
    co_await Pause(work);
  }
  pdb.entries.push_back(0);
  co_return pdb;
}

void AddTerms(const Task& task, const FiniteDomainTask& fdr, PatternDatabase& pdb) {
  uint32_t stride = pdb.entry_bytes();
  for (const auto& [var, window] : pdb.axes) {
    const auto size = static_cast<uint32_t>(window.high - window.low + 1);
    AddAxisTerms(task, fdr.variables[var], {var, window, size, stride}, pdb);
    stride *= size;
  }
}

void FinishCollection(const Task& task, const FiniteDomainTask& fdr, PdbCollection& pdbs) {
  std::set<uint32_t> variables;
  for (const PatternDatabase& pdb : pdbs.databases) {
    for (const PatternDatabase::Axis& axis : pdb.axes) variables.insert(axis.var);
    // A large one misses the caches.
    pdbs.lookup_ticks += (pdb.cell_bytes() < 1 << 20 ? 3 : 12) + std::ssize(pdb.chunk_terms) +
                         4 * std::ssize(pdb.wide_terms);
  }
  for (const uint32_t var : variables) {
    if (fdr.variables[var].facts.size() > 1)
      pdbs.groups.push_back(MaskOf(task, fdr.variables[var]));
  }
}

}  // namespace goap::internal::inline planner
