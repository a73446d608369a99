#include "games/gomoku/engine/nnue.hpp"

#include "games/gomoku/engine/network_layers.hpp"
#include "search/odds.hpp"

namespace plywise::gomoku {

std::shared_ptr<const nn::LineNetwork> network_from(const nn::Weights& weights, nn::Kernel kernel) {
  return std::make_shared<const nn::LineNetwork>(layers_from(weights), kernel);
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

void Nnue::PointSet::set(Point point, bool is_member) {
  if (is_member == (places_[point] != 0)) return;
  if (is_member) {
    points_[size_++] = static_cast<std::uint16_t>(point);
    places_[point] = static_cast<std::uint16_t>(size_);
    return;
  }
  const std::uint16_t last = points_[--size_];
  points_[places_[point] - 1U] = last;
  places_[last] = places_[point];
  places_[point] = 0;
}

int Nnue::catch_up(const PatternBoard& board) {
  key_ = board.key();
  Points changed;
  board.find_changes(shapes_, changed);
  std::array<nn::SpotChange, most_points> changes;
  std::array<Point, most_points> rethreatened;
  std::size_t count = 0;
  // Without a branch, no look into the table of features has to wait for the one before.
  for (std::size_t index = 0; index < changed.size(); ++index) {
    nn::Spot& spot = spots_[changed[index]];
    const auto after = features_.sites(board, changed[index]);
    const auto before = std::exchange(spot.sites, after);
    changes[index] = {std::bit_cast<nn::Features>(before), std::bit_cast<nn::Features>(after),
                      spot.lines};
    rethreatened[count] = changed[index];
    count += tells_of_rival((before[0] ^ after[0]) | (before[1] ^ after[1])) ? 1U : 0U;
  }
  for (const Point point : std::span(rethreatened).first(count)) {
    for (std::size_t side = 0; side < 2; ++side)
      threats_[side].set(point, tells_of_rival(spots_[point].sites[1 - side]));
  }
  network_->change(state_, std::span(changes).first(changed.size()));
  return network_->run(state_, static_cast<std::size_t>(board.mover()),
                       {&spots_[0], {threats_[0].points(), threats_[1].points()}});
}

int Nnue::score(const PatternBoard& board) {
  const auto afresh = [&] { return catch_up(board); };
  return cache_ == nullptr ? afresh() : cache_->scores.score(board.key(), afresh);
}

void Nnue::rank(const PatternBoard& board, std::span<const Point> points, std::span<int> priors) {
  if (key_ != board.key()) catch_up(board);
  FixedList<const nn::Spot*, most_points> spots;
  for (const Point point : points) spots.push_back(&spots_[point]);
  network_->rank(state_, spots, priors);
}

void Nnue::weigh(const PatternBoard& board, std::span<const Point> points, std::span<int> chances) {
  const auto afresh = [&] {
    rank(board, points, chances);
    const int normaliser = search::softmax_normaliser(chances);
    for (int& chance : chances) chance -= normaliser;
  };
  if (cache_ == nullptr) return afresh();
  cache_->rankings.fill(board.key(), chances, afresh);
}

}  // namespace plywise::gomoku
