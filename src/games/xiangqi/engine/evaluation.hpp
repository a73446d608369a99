// What a Xiangqi position is worth, in hundredths of a soldier: fitted tables, and a network that
// corrects them.
#pragma once

#include <memory>

#include "games/xiangqi/engine/prior_network.hpp"
#include "games/xiangqi/engine/relations.hpp"

namespace plywise::xiangqi {

/// The bytes of weights/xiangqi.weights, which the build puts in the library.
std::string_view shipped_weights();

/// From 16, with every horse, chariot and cannon on the board, to 0 with none.
inline int phase_of(const Board& board) {
  return std::popcount(board.pieces() & major_pieces) +
         std::popcount(board.pieces() & pieces_of(Kind::chariot));
}

constexpr std::size_t bucket_count = 9;

/// The network's output bucket: by the mover's chariots, and the enemy's.
inline std::size_t bucket_of(const Board& board) {
  const int bucket = 3 * board.count(board.to_move(), Kind::chariot) +
                     board.count(other(board.to_move()), Kind::chariot);
  return static_cast<std::size_t>(bucket);
}

class Evaluation {
 public:
  /// A feature's worth early and late to a side that is to move, then to one that waits.
  using Worth = int __attribute__((vector_size(16)));

  /// The sums over one side's pieces, which a search keeps move by move.
  struct Placement {
    nn::Row rows{};
    Worth worth{};
  };
  using Placements = std::array<Placement, 2>;

  /// Throws InputError if the weights are not for this evaluation.
  explicit Evaluation(const nn::Weights& weights, nn::Kernel kernel = nn::fastest_kernel());

  /// The same one each time that it is given those weights.
  static std::shared_ptr<const Evaluation> of(const nn::Weights& weights) {
    return weights.built_once<Evaluation>([&] { return std::make_shared<Evaluation>(weights); });
  }
  /// With the weights that ship.
  static std::shared_ptr<const Evaluation> usual();

  [[nodiscard]] Placements place(const Board& board) const;

  /// `board` is as it stands before the move.
  void move(const Board& board, Move move, const Placements& before, Placements& after) const;

  /// For the side to move.
  [[nodiscard]] int score(const Board& board, const Attacks& attacks, const Placements& placed,
                          bool uses_network) const;

  /// Null if the weights have none.
  [[nodiscard]] const PriorNetwork* priors() const { return priors_ ? &*priors_ : nullptr; }

 private:
  [[nodiscard]] int add_up(const Board& board, const Attacks& attacks, const Placements& placed,
                           bool uses_network) const;

  std::vector<Worth> worths_;
  nn::Network network_;
  std::optional<PriorNetwork> priors_;
};

}  // namespace plywise::xiangqi
