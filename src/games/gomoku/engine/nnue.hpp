// The efficiently updatable network's view of one board.
#pragma once

#include <memory>

#include "games/gomoku/engine/features.hpp"
#include "games/gomoku/engine/network_cache.hpp"

namespace plywise::gomoku {

/// The bytes of weights/gomoku.weights, which the build puts in the library.
std::string_view shipped_weights();

/// Throws InputError if the weights are not for this network.
std::shared_ptr<const nn::LineNetwork> network_from(const nn::Weights& weights,
                                                    nn::Kernel kernel = nn::fastest_kernel());
/// With the weights that ship.
std::shared_ptr<const nn::LineNetwork> usual_network();

/// It catches up with the board only when asked, by the points that have changed since it last was.
/// So the many moves that lead to no question, as in a run of fours, cost it nothing.
class Nnue {
 public:
  Nnue(const Variant& variant, std::shared_ptr<const nn::LineNetwork> network);

  /// It must have served no other network or rules.
  void use_cache(NetworkCache& cache) { cache_ = &cache; }

  /// For the side to move.
  int score(const PatternBoard& board);

  void prefetch(std::uint64_t key) const {
    if (cache_ == nullptr) return;
    cache_->scores.prefetch(key);
    cache_->rankings.prefetch(key);
  }

  /// In the units of PatternBoard::prior, one for each of these empty points.
  void rank(const PatternBoard& board, std::span<const Point> points, std::span<int> priors);

  /// The logarithm of each point's chance to be the best of them, in the same units.
  void weigh(const PatternBoard& board, std::span<const Point> points, std::span<int> chances);

 private:
  static constexpr std::size_t most_points = std::size_t{largest_side} * largest_side;

  /// A set of points that can be walked without a search for them.
  class PointSet {
   public:
    void set(Point point, bool is_member);
    [[nodiscard]] std::span<const std::uint16_t> points() const { return {points_.data(), size_}; }

   private:
    std::array<std::uint16_t, most_points> points_{};
    std::size_t size_ = 0;
    PointMap<std::uint16_t> places_;  // counted from 1, and 0 for a point that is not in the set
  };

  /// Returns the score.
  int catch_up(const PatternBoard& board);

  std::shared_ptr<const nn::LineNetwork> network_;
  FeatureTable features_;
  nn::LineState state_;
  std::array<PointSet, 2> threats_;  // by side
  PointMap<std::uint32_t> shapes_;
  PointMap<nn::Spot> spots_;
  std::optional<std::uint64_t> key_;  // of the board that it has caught up with
  NetworkCache* cache_ = nullptr;
};

}  // namespace plywise::gomoku
