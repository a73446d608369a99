#include <utility>

#include "games/kinarow/solver/proof/residue.hpp"

namespace plywise::kinarow {
namespace {

/// Serves first the line with the fewest free cells, with the pair that serves most other lines and
/// robs fewest of a cell. It soon starts again, with the lines that gave trouble brought forward,
/// which finds far more pairings than backtracking does. Sets of lines are masks too.
class PairingSearch {
 public:
  PairingSearch(const Lines& lines, Mask open) : lines_(lines), open_(open) {
    for (std::size_t index = 0; index < lines.size(); ++index) {
      for (const Cell cell : Cells(lines[index] & open)) through_[cell] |= bit(index);
    }
  }

  bool run(int tries, Pairing& pairs) {
    if (!has_cells_enough()) return false;
    for (; tries > 0; --tries) {
      steps_left_ = steps_a_try;
      if (serve(bit(lines_.size()) - 1, open_, pairs)) return true;
      if (steps_left_ >= 0) break;  // It has seen every way.
    }
    return false;
  }

 private:
  static constexpr int steps_a_try = 34;

  /// Each is | merit | cell 6 | cell 6 |. A long line has more pairs than are worth trying.
  static constexpr std::size_t most_choices = 28;
  using Choices = FixedList<std::uint32_t, most_choices>;

  /// The unserved lines by their free cells: up to four, and more.
  using Rooms = std::array<Mask, 6>;

  /// Lines that share no two cells each need a pair of their own.
  [[nodiscard]] bool has_cells_enough() const {
    int apart = 0;
    Mask may_share = 0;
    Mask cover = 0;
    for (std::size_t index = 0; index < lines_.size(); ++index) {
      const Mask cells = lines_[index] & open_;
      if (!has_several(cells)) return false;
      cover |= cells;
      if (has(may_share, index)) continue;
      ++apart;
      Mask met = 0;
      for (const Cell cell : Cells(cells)) {
        may_share |= met & through_[cell];
        met |= through_[cell];
      }
    }
    return 2 * apart <= size_of(cover);
  }

  bool serve(Mask unserved, Mask free, Pairing& pairs) {
    if (unserved == 0) return true;
    if (--steps_left_ < 0) return false;
    Rooms rooms{};
    const std::size_t line = tightest(unserved, free, rooms);
    Choices choices;
    list_choices(lines_[line] & free, unserved, rooms, choices);
    if (choices.empty()) trouble_[line] += 6;
    for (std::size_t tried = 0; tried < choices.size() && steps_left_ >= 0; ++tried) {
      const std::uint32_t choice = std::exchange(*std::ranges::max_element(choices), 0);
      const Cell one = choice & 63U;
      const Cell another = choice >> 6U & 63U;
      const Mask pair = bit(one) | bit(another);
      if (serve(unserved & ~(through_[one] & through_[another]), free & ~pair, pairs)) {
        pairs.push_back(pair);
        return true;
      }
    }
    return false;
  }

  std::size_t tightest(Mask unserved, Mask free, Rooms& rooms) const {
    constexpr std::size_t level = std::size_t{1} << 20U;  // above any trouble
    std::size_t least = SIZE_MAX;
    for (const std::size_t index : Cells(unserved)) {
      const std::size_t room = Cells(lines_[index] & free).size();
      rooms[std::min(room, rooms.size() - 1)] |= bit(index);
      const std::size_t ease = room == 2 ? 0 : level + 8 * room - trouble_[index];
      least = std::min(least, ease << 6U | index);
    }
    return least & 63U;
  }

  void list_choices(Mask cells, Mask unserved, const Rooms& rooms, Choices& choices) const {
    for (const Cell one : Cells(cells)) {
      for (const Cell another : Cells(cells & (bit(one) - 1))) {
        const Mask robbed = (through_[one] ^ through_[another]) & unserved;
        if ((robbed & rooms[2]) != 0 || choices.size() == most_choices) continue;
        const int served = size_of(through_[one] & through_[another] & unserved);
        const int harm =
            size_of(robbed) + 3 * size_of(robbed & rooms[3]) + size_of(robbed & rooms[4]);
        const auto merit = static_cast<unsigned>(1000 + 20 * served - harm);
        choices.push_back(static_cast<std::uint32_t>(merit << 12U | another << 6U | one));
      }
    }
  }

  const Lines& lines_;
  Mask open_;
  std::array<Mask, most_cells> through_{};
  std::array<std::uint32_t, most_cells> trouble_{};
  int steps_left_ = 0;
};

}  // namespace

bool find_pairing(const Lines& lines, Mask open, int tries, Pairing& pairs) {
  return lines.size() < most_cells && PairingSearch(lines, open).run(tries, pairs);
}

}  // namespace plywise::kinarow
