#include "games/gomoku/engine/tactics.hpp"

#include <algorithm>

#include "games/gomoku/engine/weights.hpp"

namespace plywise::gomoku {
namespace {

using search::Score;

class VcfSearch {
 public:
  VcfSearch(PatternBoard& board, const search::Leaf& leaf)
      : board_(board), counter_(leaf.counter), line_(leaf.line) {}

  /// After the first four, only those in line with the one before are tried: it made no others.
  std::optional<Score> attack(int ply, std::optional<Point> last) {
    const Side mover = board_.mover();
    if (board_.total(board_.enemy(), fives) > 0) {
      // The defender's block made a four, and the attack goes on only if blocking that does too.
      const Point block = board_.first(board_.enemy(), Threat::five);
      return board_.threat(mover, block) >= Threat::four ? try_four(block, ply) : std::nullopt;
    }
    if (const auto score = spring_trap(ply)) return score;
    if (board_.total(mover, good_fours) == 0) return std::nullopt;
    Points fours;
    if (last) {
      board_.find(mover, Threat::four_with_more, *last, fours);
    } else {
      board_.find(mover, Threat::four_with_more, fours);
    }
    for (Point* four = fours.begin(); four != fours.end() && fours_left_ > 0; ++four) {
      std::iter_swap(four, std::min_element(four, fours.end(), [&](Point a, Point b) {
                       return board_.threat(mover, a) > board_.threat(mover, b);
                     }));
      if (!leads_on(*four) || !board_.is_legal(*four)) continue;
      if (const auto score = try_four(*four, ply)) return score;
    }
    return std::nullopt;
  }

 private:
  /// In Renju, a four that Black could block only on a forbidden point.
  std::optional<Score> spring_trap(int ply) {
    const Side mover = board_.mover();
    if (!board_.variant().has_fouls(board_.enemy()) || board_.total(mover, any_fours) == 0)
      return std::nullopt;
    // A four's point and its block could change places, so the block is among these too.
    Points fours;
    board_.find(mover, Threat::four, fours);
    for (const Point block : fours) {
      if (PatternTable::of(true).legality(board_.pattern(board_.enemy(), block)) == Legality::legal)
        continue;
      Points in_line;
      board_.find(mover, Threat::four, block, in_line);
      for (const Point four : in_line) {
        if (four == block || fours_left_ <= 0) continue;
        if (const auto score = try_four(four, ply)) return score;
      }
    }
    return std::nullopt;
  }

  /// A four with only twos beside it makes no new four, so it must add to one that is already
  /// there.
  [[nodiscard]] bool leads_on(Point four) const {
    const Side mover = board_.mover();
    const Shapes shapes = shapes_in(board_.shapes(mover, four));
    const auto makes_fours = [](Shape shape) { return shape >= Shape::closed_three; };
    if (std::count_if(shapes.begin(), shapes.end(), makes_fours) > 1) return true;
    for (std::size_t line = 0; line < shapes.size(); ++line) {
      if (shapes[line] < Shape::closed_two || shapes[line] >= Shape::four) continue;
      for (int away = -4; away <= 4; ++away) {
        if (away != 0 && board_.threat(mover, four + away * steps[line]) >= Threat::four)
          return true;
      }
    }
    return false;
  }

  std::optional<Score> try_four(Point four, int ply) {
    --fours_left_;
    if (!counter_.spend()) return std::nullopt;
    board_.play(four);
    const auto known = verdict(board_, ply + 1, line_);
    const auto score = known ? -*known : after_block(four, ply + 1);
    board_.undo(four);
    return won(score, four);
  }

  std::optional<Score> after_block(Point four, int ply) {
    if (!counter_.spend()) return std::nullopt;
    const Point block = board_.first(board_.enemy(), Threat::five);
    board_.play(block);
    auto score = verdict(board_, ply + 1, line_);
    if (!score) score = attack(ply + 1, four);
    board_.undo(block);
    return won(score, block);
  }

  /// Keeps a win, with the move at the head of its line.
  std::optional<Score> won(std::optional<Score> score, Point move) {
    const bool is_win = score && *score >= search::least_win;
    if (line_ != nullptr && is_win) line_->insert(line_->begin(), static_cast<search::Move>(move));
    if (line_ != nullptr && !is_win) line_->clear();
    return is_win ? score : std::nullopt;
  }

  PatternBoard& board_;
  search::NodeCounter& counter_;
  search::Line* line_;
  int fours_left_ = 48;  // The wide search finds what a crowded board hides past this.
};

}  // namespace

std::optional<Point> greatest_threat(const PatternBoard& board, Side side) {
  Points points;
  board.find(side, Threat::double_three, points);
  const auto rank = [&](Point point) {
    const Threat threat = board.threat(side, point);
    const bool is_mere_four = threat == Threat::four || threat == Threat::four_with_more;
    return is_mere_four ? Threat::none : threat;
  };
  std::optional<Point> best;
  for (const Point point : points) {
    if ((!best || rank(point) > rank(*best)) && board.is_legal(point)) best = point;
  }
  return best;
}

Points answers_to_three(const PatternBoard& board) {
  const Side mover = board.mover();
  Points points;
  board.find(mover, Threat::four, points);
  Points threats;
  board.find(board.enemy(), Threat::open_four, threats);
  // A defence stops them all, so it is on the first, or in one of the fours that that would make.
  const auto consider = [&](Point point) {
    if (!board.is_empty(point) || board.threat(mover, point) >= Threat::four) return;
    if (std::all_of(threats.begin(), threats.end(),
                    [&](Point threat) { return board.stops(point, threat); }))
      points.push_back(point);
  };
  consider(threats[0]);
  unsigned shapes = board.shapes(board.enemy(), threats[0]);
  for (const int step : steps) {
    for (int away = 1; away <= 4 && static_cast<Shape>(shapes & 15U) >= Shape::four; ++away) {
      consider(threats[0] + away * step);
      consider(threats[0] - away * step);
    }
    shapes >>= 4U;
  }
  if (points.empty()) points.push_back(threats[0]);
  return points;
}

int play_out(PatternBoard& board, search::Line& line) {
  const Side winner = plies_at_a_glance(board) % 2 == 1 ? board.mover() : board.enemy();
  line.clear();
  while (!outcome(board, 0)) {
    const auto point = greatest_threat(board, winner);
    line.push_back(static_cast<search::Move>(point ? *point : board.any_legal_move().value()));
    board.play(line.back());
  }
  for (auto move = line.rbegin(); move != line.rend(); ++move) board.undo(*move);
  return static_cast<int>(line.size());
}

std::optional<Score> search_vcf(PatternBoard& board, const search::Leaf& leaf) {
  return VcfSearch(board, leaf).attack(leaf.ply, std::nullopt);
}

}  // namespace plywise::gomoku
