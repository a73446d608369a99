// k in a row as the exact questions see it.
#pragma once

#include "games/kinarow/engine/heuristics.hpp"
#include "games/kinarow/rules/notation.hpp"
#include "games/kinarow/solver/scaled_reply.hpp"
#include "games/kinarow/state.hpp"
#include "players/player_spec.hpp"
#include "plywise/exact.hpp"

namespace plywise::kinarow {

using Strategy = exact::Strategy<Position>;
using Choice = exact::Choice<Cells>;

/// The root's Geometry must outlive it.
class Knowledge : public Oracle {
 public:
  using Position = kinarow::Position;
  using Packed = Stones;
  static constexpr bool is_regular = true;
  static constexpr bool is_shareable = true;

  class Session {
   public:
    Session(const Game& game, MemoryAccount& /*memory*/) : position_(position_of(game)) {}
    [[nodiscard]] const Position& position() const { return position_; }

   private:
    Position position_;
  };

  Knowledge(const Position& root, MemoryAccount& memory)
      : Oracle(root.geometry(), memory),
        root_(root),
        classes_(geometry(), geometry().symmetries()) {}

  [[nodiscard]] const Position& root() const { return root_; }
  [[nodiscard]] bool suits(const Position& position) const {
    return position.geometry().name() == geometry().name() && stage(position) >= stage(root_);
  }
  [[nodiscard]] bool is_small() const { return size_of(root_.empty()) <= 16; }

  static void survey(const Position& /*position*/, Worker& /*worker*/) {}
  static int stage(const Position& position) { return size_of(position.stones().taken()); }
  static Stones pack(const Position& position) { return position.stones(); }
  [[nodiscard]] Position unpack(Stones stones) const {
    const bool has_turned = (size_of(stones.taken()) + stage(root_)) % 2 == 1;
    return {geometry(), stones, has_turned ? other(root_.to_move()) : root_.to_move()};
  }
  [[nodiscard]] Stones representative(Stones stones) const { return classes_.least_image(stones); }
  [[nodiscard]] exact::Key key(Stones stones) const { return keys().literal(stones, 0); }
  [[nodiscard]] std::size_t key_words() const { return keys().key_words(); }
  static std::uint64_t fingerprint(const Position& position, std::uint64_t seed) {
    return mixed(mixed(mixed(seed) + position.stones().mover) + position.stones().enemy);
  }

  std::unique_ptr<exact::BestReply<Position>> best_reply(const ExpectationTask& task,
                                                         MemoryAccount& memory);
  static Counts count(const Position& root, const CountOptions& options, Meter& meter);

  static std::string name_of(const Position& /*position*/, Cell cell) {
    return std::to_string(cell);
  }
  static std::string text_of(const Position& position) { return write_board(position); }
  static int width(const Position& position) {
    return static_cast<int>(position.geometry().width());
  }
  static std::size_t table_cells(const Position& position) { return position.geometry().cells(); }
  static std::optional<int> plies_left(const Position& position) {
    return size_of(position.empty());
  }
  static int win_score(const Position& position) {
    return static_cast<int>(position.geometry().cells()) + 1;
  }

  static constexpr auto lead = open_line_lead;
  static int lead_limit(const Position& position) {
    return static_cast<int>(position.geometry().lines().size()) + 1;
  }
  static constexpr auto rule_moves = kinarow::rule_moves;
  static constexpr auto shortcut_move = kinarow::shortcut_move;
  static auto move_order(const Position& root, std::optional<std::uint64_t> seed) {
    return [order = cell_order(root.geometry(), seed)](const Position& position) {
      return moves_in_order(position, order);
    };
  }

  static void check_plays(const detail::PlayerSpec& spec, const Game& game);
  /// The engine's move, and its nodes.
  static std::pair<Cell, std::uint64_t> think(const Position& position,
                                              const search::Request& request,
                                              search::TranspositionTable& table);
  /// Loads or starts a file, a program, a function or a proof.
  Strategy outside(const detail::PlayerSpec& spec, Meter& meter) const;

 private:
  Position root_;
  KeyMaker classes_;
};

}  // namespace plywise::kinarow
