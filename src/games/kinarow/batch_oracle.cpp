#include <fmt/format.h>

#include "core/race.hpp"
#include "games/kinarow/solver/oracle.hpp"
#include "games/kinarow/state.hpp"
#include "plywise/learning.hpp"

namespace plywise {
namespace {

using namespace kinarow;

Position position_from(const Geometry& geometry, std::span<const std::int8_t> cells, Side starts) {
  Mask x = 0;
  Mask o = 0;
  for (Cell cell = 0; cell < cells.size(); ++cell) {
    if (cells[cell] < -1 || cells[cell] > 1) {
      throw InputError(
          fmt::format("cell {} is {}, not 1 (X), -1 (O) or 0", cell, int{cells[cell]}));
    }
    x |= cells[cell] == 1 ? bit(cell) : 0;
    o |= cells[cell] == -1 ? bit(cell) : 0;
  }
  return checked_position(geometry, x, o,
                          size_of(x) == size_of(o) ? std::optional(starts) : std::nullopt);
}

}  // namespace

struct BatchOracle::State {
  explicit State(Game board)
      : game(std::move(board)), oracle(kinarow::position_of(game).geometry(), memory) {}

  Game game;  // keeps the geometry alive
  MemoryAccount memory{0};
  Oracle oracle;
};

BatchOracle::BatchOracle(const Game& game) : state_(std::make_unique<State>(game)) {}
BatchOracle::BatchOracle(BatchOracle&&) noexcept = default;
BatchOracle& BatchOracle::operator=(BatchOracle&&) noexcept = default;
BatchOracle::~BatchOracle() = default;

std::size_t BatchOracle::memory_bytes() const {
  return state_->memory.used();
}

void BatchOracle::solve(std::span<const std::int8_t> boards, Side starts, const Answers& answers,
                        const Budget& budget) {
  Oracle& oracle = state_->oracle;
  const std::size_t cells = oracle.geometry().cells();
  const std::size_t count = answers.values.size();
  if (boards.size() != count * cells || answers.optimal.size() != boards.size() ||
      (!answers.plies.empty() && answers.plies.size() != count)) {
    throw InputError(fmt::format("the arrays do not fit {} boards of {} cells", count, cells));
  }
  state_->memory.set_limit(budget.memory_mb);
  Meter meter(budget, state_->memory);
  share_out(meter, count, [&](std::size_t index, Worker& worker) {
    std::optional<Position> position;
    try {
      position = position_from(oracle.geometry(), boards.subspan(index * cells, cells), starts);
    } catch (const InputError& error) {
      throw InputError(fmt::format("board {}: {}", index, error.what()));
    }
    const Result result = oracle.result(*position, worker);
    const Mask optimal =
        position->is_over()
            ? 0
            : oracle.keeping_moves(*position, result, position->legal_moves(), worker).mask();
    answers.values[index] = static_cast<std::int8_t>(static_cast<int>(result) - 1);
    for (Cell cell = 0; cell < cells; ++cell)
      answers.optimal[index * cells + cell] = has(optimal, cell);
    if (answers.plies.empty()) return;
    answers.plies[index] =
        static_cast<std::int8_t>(oracle.verdict(*position, worker).plies.value_or(-1));
  });
}

}  // namespace plywise
