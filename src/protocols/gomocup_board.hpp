// A board as the Gomocup protocol has it: stones are the engine's or its opponent's, and have no
// colours. Each call that reads text throws InputError, and then has changed nothing.
#pragma once

#include "plywise/game.hpp"

namespace plywise::protocols {

class GomocupBoard {
 public:
  /// `20`, `20,15`, or Yixin-Board's `20 15`.
  explicit GomocupBoard(std::string_view size);

  void clear() { stones_.clear(); }
  /// `x,y`
  void add(std::string_view point, bool is_own);
  /// `x,y,1` or `x,y,2`
  void add_field(std::string_view line);
  void remove(std::string_view point);

  /// With the engine to move. `rule` is `gomoku`, `standard` or `renju`.
  [[nodiscard]] Game game(std::string_view rule) const;
  /// The stones as moves in turn, whoever they belong to.
  [[nodiscard]] Game opening(std::string_view rule) const;
  /// Black's forbidden points in Renju, with two digits for each x and y.
  [[nodiscard]] std::string forbidden_points() const;

  /// The stones as `x,y`, in the order that they came.
  [[nodiscard]] std::vector<std::string> points() const;
  /// As `x,y`, however it was spaced.
  [[nodiscard]] std::string spelled(std::string_view point) const;
  /// `x,y` for a move such as `h8`.
  [[nodiscard]] std::string point_of(std::string_view move) const;

 private:
  struct Stone {
    int x;
    int y;
    bool is_own;
  };

  [[nodiscard]] Stone read_point(std::string_view text) const;
  [[nodiscard]] std::vector<Stone>::const_iterator find(const Stone& place) const;
  [[nodiscard]] int own_lead() const;
  [[nodiscard]] std::string name(std::string_view rule) const;
  [[nodiscard]] Game coloured(std::string_view rule, bool is_black, Side to_move) const;

  int width_;
  int height_;
  std::vector<Stone> stones_;
};

}  // namespace plywise::protocols
