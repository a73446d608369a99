#include "games/kinarow/policy/asked_player.hpp"

#include <fmt/format.h>

#include <cmath>
#include <unordered_map>

#include "core/text.hpp"
#include "games/kinarow/rules/notation.hpp"
#include "games/kinarow/solver/weighted_reply.hpp"
#include "players/outside_players.hpp"

namespace plywise::detail {
namespace {

using namespace kinarow;
using namespace formats;

Picker picker_for(const Reading& reading, const Geometry& geometry) {
  if (reading.entries == Entries::board_values) {
    throw InputError("a program or a function gives moves or values for actions, not board-values");
  }
  return {reading.numberings(geometry).front(),
          reading.entries == Entries::probabilities,
          reading.values_for.value_or(ValuesFor::mover),
          reading.ties,
          Missing::tie,
          0};
}

class Answers {
 public:
  Answers(std::string name, const Reading& reading, const Geometry& geometry, MemoryAccount& memory,
          Answerer answerer)
      : name_(std::move(name)),
        starts_(reading.starts.value_or(Side::first)),
        picker_(picker_for(reading, geometry)),
        memory_(memory),
        answerer_(std::move(answerer)),
        known_(&memory) {}

  void ask(std::span<const Position> positions, Meter& meter) {
    std::vector<Position> unknown;
    for (const Position& position : positions) {
      if (known_
              .try_emplace(position.stones(), Answer{0, std::pmr::vector<std::uint64_t>(&memory_)})
              .second)
        unknown.push_back(position);
    }
    if (unknown.empty()) return;
    const std::size_t cells = picker_.numbering.cells().size();
    std::vector<double> values(unknown.size() * cells, std::nan(""));
    answerer_(unknown, values, meter);
    for (std::size_t index = 0; index < unknown.size(); ++index) {
      const Picked picked = pick(unknown[index], std::span(values).subspan(index * cells, cells));
      Answer& answer = known_.at(unknown[index].stones());
      answer.moves = picked.moves;
      answer.weights.assign(picked.weights.begin(), picked.weights.end());
      has_weights_ = has_weights_ || !picked.weights.empty();
    }
  }

  [[nodiscard]] Choice choice(const Position& position) const {
    const Answer& answer = known_.at(position.stones());
    return {answer.moves, answer.weights};
  }

  void forget() { known_.clear(); }
  [[nodiscard]] bool has_weights() const { return has_weights_; }

 private:
  struct Answer {
    Mask moves;
    std::pmr::vector<std::uint64_t> weights;
  };

  [[nodiscard]] Picked pick(const Position& position, std::span<const double> by_action) const {
    CellValues values = no_values();
    Mask given = 0;
    for (std::size_t action = 0; action < by_action.size(); ++action) {
      const Cell cell = picker_.numbering.cells()[action];
      values[cell] = by_action[action];
      given |= std::isnan(by_action[action]) ? 0 : bit(cell);
    }
    const auto refuse = [&](std::string_view why) {
      return InputError(fmt::format("{}: on {}, {}", quote(name_), board_phrase(position), why));
    };
    // A row of values may cover taken cells, but a move that is named must be legal.
    const Mask illegal = given & ~position.empty();
    if (illegal != 0 && given != position.geometry().all()) {
      throw refuse(fmt::format("it answered an illegal move: cell {} is taken", lowest(illegal)));
    }
    Picked picked;
    try {
      picked = picker_.pick(values, position.empty(), own_colour(position, starts_));
    } catch (const InputError& error) {
      throw refuse(error.what());
    }
    if (picked.moves == 0) throw refuse("it gave no legal move");
    return picked;
  }

  std::string name_;
  Side starts_;
  Picker picker_;
  MemoryAccount& memory_;
  Answerer answerer_;
  std::pmr::unordered_map<Stones, Answer, StonesHash> known_;
  bool has_weights_ = false;
};

}  // namespace

Strategy asked_strategy(const std::string& name, const Reading& reading, const Geometry& geometry,
                        MemoryAccount& memory, Answerer answerer) {
  const auto answers =
      std::make_shared<Answers>(name, reading, geometry, memory, std::move(answerer));
  return {.odds = {0, false},
          .favoured = [answers](const Position& position, Mask,
                                Worker&) { return answers->choice(position); },
          .structural = false,
          .has_weights = [answers] { return answers->has_weights(); },
          .ask = [answers](std::span<const Position> positions,
                           Meter& meter) { answers->ask(positions, meter); },
          .forget = [answers] { answers->forget(); }};
}

Presenter::Presenter(const Reading& reading) : starts_(reading.starts.value_or(Side::first)) {
  if (!reading.coding) return;
  relative_ = reading.coding->relative;
  const auto nearest = [](const Rational& r) { return r.get_num().get_d() / r.get_den().get_d(); };
  numbers_ = {nearest(reading.coding->x), nearest(reading.coding->o),
              nearest(reading.coding->empty)};
}

void Presenter::write(const Position& position, std::span<double> cells) const {
  const bool mover_is_x = relative_ || own_colour(position, starts_) == Side::first;
  std::fill(cells.begin(), cells.end(), numbers_[2]);
  for (const Cell cell : Cells(position.stones().mover)) cells[cell] = numbers_[mover_is_x ? 0 : 1];
  for (const Cell cell : Cells(position.stones().enemy)) cells[cell] = numbers_[mover_is_x ? 1 : 0];
}

std::string board_phrase(const Position& position) {
  return fmt::format("the board {} ({} to move)", write_board(position),
                     letter(position.to_move()));
}

PlayerSpec function_player(std::string name, PolicyFunction function,
                           const PlayerOptions& options) {
  const Reading reading(options.policy);
  const Answerer answerer = [function = std::move(function), presenter = Presenter(reading)](
                                std::span<const Position> positions, std::span<double> values,
                                Meter& meter) {
    const Geometry& geometry = positions.front().geometry();
    std::vector<double> boards(values.size());
    for (std::size_t index = 0; index < positions.size(); ++index) {
      presenter.write(positions[index],
                      std::span(boards).subspan(index * geometry.cells(), geometry.cells()));
    }
    function({static_cast<int>(geometry.width()), static_cast<int>(geometry.height()),
              positions.size(), boards, values});
    meter.check();
  };
  const auto start = [name, reading, answerer](const Geometry& geometry, Meter& meter) {
    return asked_strategy(name, reading, geometry, meter.memory(), answerer);
  };
  return {std::move(name), Method::outside, 0, std::nullopt, {}, start};
}

}  // namespace plywise::detail
