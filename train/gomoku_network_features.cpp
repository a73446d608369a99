// Writes what fit_gomoku_network.py learns from: each scored position of the shards that the search
// would ever evaluate, as in gomoku_examples.hpp. Before them comes a line of JSON, with the digits
// of a feature's number and each feature's parts.
#include <iostream>
#include <nlohmann/json.hpp>

#include "feature_program.hpp"
#include "games/gomoku/engine/nnue.hpp"
#include "games/gomoku/engine/tactics.hpp"
#include "games/gomoku/rules/notation.hpp"
#include "games/gomoku/state.hpp"
#include "gomoku_examples.hpp"
#include "lambda_return.hpp"

namespace {

using namespace plywise;
using namespace plywise::gomoku;
using namespace plywise::gomoku_examples;

/// The moves that the search would rank.
Points candidates_of(const PatternBoard& board) {
  if (board.total(board.enemy(), open_fours) > 0) return answers_to_three(board);
  Points points;
  const Rows near = board.near_points();
  for (int row = 0; row < stride; ++row) {
    for_each_in_row(near[static_cast<std::size_t>(row)], row,
                    [&](Point point) { points.push_back(point); });
  }
  return points;
}

template <class Item>
void write(std::span<const Item> items) {
  const auto bytes = std::as_bytes(items);
  std::cout.write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
}

class ExampleWriter {
 public:
  explicit ExampleWriter(const Variant& variant) : points_(variant.points()), features_(variant) {
    for (const Point point : points_) crossings_[point] = lines_through(variant, point);
  }

  /// `head` has what the board does not tell.
  void write_example(const PatternBoard& board, Point played, Head head) {
    candidates_.fill(no_candidate);
    for (const Point point : candidates_of(board)) {
      if (head.candidates < no_candidate && board.is_legal(point))
        candidates_[point] = static_cast<std::uint8_t>(head.candidates++);
    }
    head.played = candidates_[played] == no_candidate ? -1 : candidates_[played];
    entries_.clear();
    head.mover_lines = add_entries(board, board.mover(), 0);
    head.lines = add_entries(board, board.enemy(), head.mover_lines);
    looks_.clear();
    head.mover_threats = add_looks(board, board.mover());
    head.threats = add_looks(board, board.enemy());
    head.size = static_cast<int>(entries_.size() + looks_.size());
    write<Head>({&head, 1});
    write<Entry>(entries_);
    write<Look>(looks_);
  }

 private:
  /// Returns the count of `lines` with those of this side.
  int add_entries(const PatternBoard& board, Side side, int lines) {
    const auto own = static_cast<std::size_t>(side);
    line_numbers_[own].fill(no_line);
    for (const Point point : points_) {
      const nn::Site site = features_.sites(board, point)[own];
      for (std::size_t direction = 0; direction < directions; ++direction) {
        const nn::Feature feature = nn::feature_on(site, direction);
        if (feature < blank_features) continue;
        std::uint8_t& line = line_numbers_[own][crossings_[point][direction]];
        if (line == no_line) line = static_cast<std::uint8_t>(lines++);
        entries_.push_back({feature, candidates_[point], line});
      }
    }
    return lines;
  }

  /// Returns how many threats there are so far.
  int add_looks(const PatternBoard& board, Side side) {
    const auto own = static_cast<std::size_t>(side);
    Points threats;
    board.find(side, Threat::three, threats);
    for (const Point point : threats) {
      const nn::Site site = features_.sites(board, point)[own];
      for (std::size_t direction = 0; direction < directions; ++direction) {
        const nn::Feature feature = nn::feature_on(site, direction);
        const std::size_t line = crossings_[point][direction];
        looks_.push_back(feature < blank_features ? Look{feature, no_line, no_line}
                                                  : Look{feature, line_numbers_[1 - own][line],
                                                         line_numbers_[own][line]});
      }
    }
    return static_cast<int>(looks_.size()) / directions;
  }

  std::vector<Point> points_;
  FeatureTable features_;
  PointMap<nn::Crossing> crossings_;
  PointMap<std::uint8_t> candidates_;
  std::array<std::array<std::uint8_t, nn::most_lines>, 2> line_numbers_{};  // by side
  std::vector<Entry> entries_;
  std::vector<Look> looks_;
};

void write_game(const std::shared_ptr<const nn::LineNetwork>& network, const Record& record) {
  Position position = gomoku::position_of(Game(record.game));
  PatternBoard board(position);
  ExampleWriter writer(board.variant());
  std::optional<Nnue> nnue;
  if (network) nnue.emplace(board.variant(), network);
  const std::vector<int> worths = lambda_return(record, 200, 0.8);
  for (std::size_t ply = 0; ply < record.moves.size(); ++ply) {
    const Point played = read_move(position, record.moves[ply].move);
    const auto score = record.moves[ply].score;
    if (score && board.total(board.enemy(), fives) == 0 && plies_at_a_glance(board) == 0) {
      Head head{.score = *score, .lambda_return = worths[ply]};
      if (nnue) {
        head.by_engine = nnue->score(board);
        nnue->rank(board, {&played, 1}, {&head.prior, 1});
      }
      writer.write_example(board, played, head);
    }
    position.play(played);
    board.play(played);
  }
}

}  // namespace

int main(int count, char** words) {
  return write_features(count, words, [](const std::optional<nn::Weights>& weights) {
    nlohmann::json parts;
    for (std::size_t feature = 0; feature < feature_count; ++feature)
      parts.push_back(parts_of(feature));
    std::cout << nlohmann::json{{"digits", feature_digits}, {"parts", parts}} << '\n';
    return [network = weights ? network_from(*weights) : nullptr](const Record& record) {
      write_game(network, record);
    };
  });
}
