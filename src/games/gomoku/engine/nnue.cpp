#include "games/gomoku/engine/nnue.hpp"

#include <fmt/format.h>

#include "core/text.hpp"

namespace plywise::gomoku {

constexpr std::size_t most_points = std::size_t{largest_side} * largest_side;

std::shared_ptr<const nn::LineNetwork> network_from(const nn::Weights& weights, nn::Kernel kernel) {
  if (weights.game() != "gomoku")
    throw InputError(fmt::format("the weights are for {}, not gomoku", quote(weights.game())));
  return std::make_shared<const nn::LineNetwork>(weights, feature_count, blank_features, kernel);
}

std::shared_ptr<const nn::LineNetwork> usual_network() {
  static const auto shipped = network_from(nn::Weights(shipped_weights()));
  return shipped;
}

Nnue::Nnue(const Variant& variant, std::shared_ptr<const nn::LineNetwork> network)
    : network_(std::move(network)),
      features_(variant),
      state_(network_->start(line_count(variant))) {
  for (const Point point : variant.points()) spots_[point].lines = lines_through(variant, point);
}

int Nnue::catch_up(const PatternBoard& board) {
  key_ = board.key();
  Points changed;
  board.find_changes(shapes_, changed);
  // These miss the cache. In a loop of their own, none has to wait for the one before.
  std::array<std::array<nn::Site, 2>, most_points> sites;
  for (std::size_t index = 0; index < changed.size(); ++index)
    sites[index] = features_.sites(board, changed[index]);
  std::array<nn::SiteChange, 2 * most_points> changes;
  std::size_t count = 0;
  for (std::size_t index = 0; index < changed.size(); ++index) {
    nn::Spot& spot = spots_[changed[index]];
    const auto [black, white] = sites[index];
    const auto note = [&](std::uint32_t side, nn::Site site) {
      const nn::Site before = std::exchange(spot.sites[side], site);
      changes[count] = {before, site, spot.lines, side};
      count += before == site ? 0 : 1;
    };
    note(0, black);
    note(1, white);
  }
  network_->change(state_, std::span(changes).first(count));
  return network_->run(state_, static_cast<std::size_t>(board.mover()));
}

int Nnue::score(const PatternBoard& board) {
  return scores_.score(board.key(), [&] { return catch_up(board); });
}

void Nnue::rank(const PatternBoard& board, std::span<const Point> points, std::span<int> priors) {
  if (key_ != board.key()) catch_up(board);
  FixedList<const nn::Spot*, most_points> spots;
  for (const Point point : points) spots.push_back(&spots_[point]);
  network_->rank(state_, spots, priors);
}

}  // namespace plywise::gomoku
