#include "games/connect4/solver/book.hpp"

#include <unordered_map>

#include "nn/weights.hpp"

namespace plywise::connect4 {
namespace {

constexpr int most_book_stones = 6;

/// By the stones of the side that started and a bit on top of each column, or the mirror image of
/// that if it is less.
std::unordered_map<Narrow, int> read_book() {
  const nn::Weights weights(shipped_weights());
  const auto width = static_cast<std::size_t>(standard_layout.width);
  const auto scores = weights.array("scores", weights.size_of("scores"), standard_layout.cells());
  const auto columns = weights.array("columns", scores.size() * width, 127);
  std::unordered_map<Narrow, int> book(scores.size());
  for (std::size_t entry = 0; entry < scores.size(); ++entry) {
    Narrow code = 0;
    for (std::size_t column = width; column-- > 0;)
      code =
          code << standard_layout.stride() | static_cast<Narrow>(columns[entry * width + column]);
    book.emplace(code, scores[entry]);
  }
  return book;
}

}  // namespace

std::optional<int> book_score(const Position& position) {
  const Layout<Narrow>& layout = standard_layout;
  if (position.width() != layout.width || position.height() != layout.height) return std::nullopt;
  if (position.stones() > most_book_stones) return std::nullopt;
  static const auto book = read_book();
  const Narrow code =
      position.bits(layout, position.starter()) | (position.bits(layout) + layout.bottom);
  const auto found = book.find(std::min(code, layout.mirrored(code)));
  return found == book.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace plywise::connect4
