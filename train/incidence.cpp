// The sums of incidence.py, for the processor. Unlike PyTorch's, they need not first sort the
// entries by member.
#include <array>
#include <cstdint>
#include <cstring>

#include "platform/vectors.hpp"

namespace {

/// As `_Entries` in incidence.py.
struct Entries {
  std::int64_t group_count;
  const std::int64_t* sizes;
  const std::int32_t* members;
};

using Four = float __attribute__((vector_size(16)));
using Eight = float __attribute__((vector_size(32)));

/// Some numbers of a row, in registers.
template <class Vector, std::size_t Count>
struct Part {
  // NOLINTNEXTLINE(bugprone-sizeof-expression): a vector may be one float
  static constexpr std::size_t lanes = sizeof(Vector) / sizeof(float);
  static constexpr std::int64_t length = Count * lanes;

  void add(const float* row) {
    for (std::size_t index = 0; index < Count; ++index) {
      Vector more;
      std::memcpy(&more, row + index * lanes, sizeof more);
      vectors[index] += more;
    }
  }

  void add_to(float* row) const {
    for (std::size_t index = 0; index < Count; ++index) {
      Vector sum;
      std::memcpy(&sum, row + index * lanes, sizeof sum);
      sum += vectors[index];
      std::memcpy(row + index * lanes, &sum, sizeof sum);
    }
  }

  std::array<Vector, Count> vectors{};
};

/// Calls `work` for each part of each group's row. It is given zeros, where the part is among the
/// groups' rows and within one, and the group's first entry and the end of them.
template <class Zeros, class Work>
void in_parts_of(Entries entries, std::int64_t width, Work work) {
  std::int64_t first = 0;
  for (std::int64_t group = 0; group < entries.group_count; first += entries.sizes[group++]) {
    for (std::int64_t column = 0; column < width; column += Zeros::length)
      work(Zeros{}, group * width + column, column, first, first + entries.sizes[group]);
  }
}

template <class Work>
void in_parts(Entries entries, std::int64_t width, Work work) {
  plywise::with_avx2([&] {
    if (width % 64 == 0) return in_parts_of<Part<Eight, 8>>(entries, width, work);
    if (width % 16 == 0) return in_parts_of<Part<Eight, 2>>(entries, width, work);
    if (width % 4 == 0) return in_parts_of<Part<Four, 1>>(entries, width, work);
    in_parts_of<Part<float, 1>>(entries, width, work);
  });
}

}  // namespace

// Each adds to `out`.
extern "C" {

void gather(Entries entries, std::int64_t width, const float* member_rows, float* out) {
  in_parts(entries, width, [=](auto sum, auto own, auto column, auto entry, auto end) {
    for (; entry < end; ++entry) sum.add(member_rows + entries.members[entry] * width + column);
    sum.add_to(out + own);
  });
}

void scatter(Entries entries, std::int64_t width, const float* group_rows, float* out) {
  in_parts(entries, width, [=](auto part, auto own, auto column, auto entry, auto end) {
    part.add(group_rows + own);
    for (; entry < end; ++entry) part.add_to(out + entries.members[entry] * width + column);
  });
}
}
