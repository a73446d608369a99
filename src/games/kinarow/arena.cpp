#include <fmt/format.h>

#include <cstring>

#include <array>

#include "games/kinarow/rules/notation.hpp"
#include "games/kinarow/solver/weighted_reply.hpp"
#include "games/kinarow/state.hpp"
#include "players/strategies.hpp"
#include "plywise/learning.hpp"

namespace plywise {

using namespace kinarow;

static_assert(std::endian::native == std::endian::little, "planes are written a word at a time");

struct Arena::State {
  struct Table {
    Position position;
    Side seat;
    Ending ending;
  };

  State(Game first, Player player, std::size_t games, std::optional<Side> fixed_seat)
      : start(std::move(first)),
        root(detail::unfinished_position(start)),
        opponent(std::move(player)),
        seat(fixed_seat),
        oracle(root.geometry(), memory),
        tables(games, {root, Side::first, Ending::none}) {
    const bool may_end_at_once =
        root.winning_cells(root.to_move()) != 0 || !has_several(root.empty());
    if (may_end_at_once && seat != root.to_move()) {
      throw InputError("the opponent could end this game before the agent has moved");
    }
  }

  void restart(Table& table) {
    table = {root, seat.value_or(Side::first), Ending::none};
    if (!seat && random.below(2) == 1) table.seat = Side::second;
  }

  static void play(Table& table, Cell cell) {
    table.position.play(cell);
    if (!table.position.is_over()) return;
    constexpr std::array endings{Ending::loss, Ending::draw, Ending::win};
    table.ending = endings[static_cast<std::size_t>(result_for(table.seat, table.position))];
  }

  static bool awaits_reply(const Table& table) {
    return table.ending == Ending::none && table.position.to_move() != table.seat;
  }

  void reply(const Budget& budget) {
    memory.set_limit(budget.memory_mb);
    Meter meter(budget, memory);
    if (!strategy && opponent.spec().errs_at_random())
      strategy = detail::erring_engine(opponent.spec(), random, memory);
    if (!strategy)
      strategy =
          detail::strategy_of(opponent.spec(), oracle, size_of(root.empty()), std::nullopt, meter);
    if (strategy->ask) {
      std::vector<Position> positions;
      for (const Table& table : tables) {
        if (awaits_reply(table)) positions.push_back(table.position);
      }
      strategy->ask_afresh(positions, meter);
    }
    Worker worker(meter);
    for (Table& table : tables) {
      if (!awaits_reply(table)) continue;
      const bool at_random = !strategy->favoured || random.happens(strategy->odds.random_share);
      play(table,
           draw_from(at_random ? Choice{table.position.empty()} : choice_in(table.position, worker),
                     random));
    }
  }

  /// Games in bulk meet the same few positions again and again.
  Choice choice_in(const Position& position, Worker& worker) {
    if (strategy->ask || opponent.spec().errs_at_random())
      return strategy->choice(position, worker);
    constexpr std::size_t slots = 32768;
    recent.resize(slots);
    auto& [stones, choice] = recent[StonesHash{}(position.stones()) % slots];
    if (choice.moves == 0 || stones != position.stones()) {
      choice = strategy->choice(position, worker);
      stones = position.stones();
    }
    return choice;
  }

  void check(const View& view) const {
    const std::size_t cells = tables.size() * root.geometry().cells();
    if (view.planes.size() != 2 * cells || view.legal.size() != cells ||
        view.endings.size() != tables.size()) {
      throw InputError(
          fmt::format("the arrays do not fit {} games of {}", tables.size(), start.name()));
    }
  }

  void show(const View& view) const {
    const std::size_t cells = root.geometry().cells();
    std::int8_t* planes = view.planes.data();
    std::int8_t* legal = view.legal.data();
    Ending* ending = view.endings.data();
    for (const Table& table : tables) {
      const Mask own = table.position.stones(table.seat);
      const Mask enemy = table.position.stones(other(table.seat));
      const Mask open = table.ending == Ending::none ? table.position.empty() : 0;
      *ending++ = table.ending;
      // Four cells at a time: the products move each bit to the foot of its own byte.
      Cell cell = 0;
      for (; cell + 4 <= cells; cell += 4, planes += 8, legal += 4) {
        const auto paired = [&](Mask mask) {
          return ((mask >> cell) & 15U) * 0x0000'2000'4000'8001 & 0x0001'0001'0001'0001;
        };
        const std::uint64_t both = paired(own) | paired(enemy) << 8U;
        const auto free =
            static_cast<std::uint32_t>(((open >> cell) & 15U) * 0x20'4081 & 0x0101'0101);
        std::memcpy(planes, &both, sizeof both);
        std::memcpy(legal, &free, sizeof free);
      }
      for (; cell < cells; ++cell) {
        *planes++ = static_cast<std::int8_t>((own >> cell) & 1U);
        *planes++ = static_cast<std::int8_t>((enemy >> cell) & 1U);
        *legal++ = static_cast<std::int8_t>((open >> cell) & 1U);
      }
    }
  }

  Game start;
  const Position& root;
  Player opponent;
  std::optional<Side> seat;
  MemoryAccount memory{0};
  Oracle oracle;
  std::optional<Strategy> strategy;
  std::vector<std::pair<Stones, Choice>> recent;
  Random random{std::nullopt};
  std::vector<Table> tables;
  bool is_ready = false;  // not before a reset, nor after a reply has failed
};

Arena::Arena(const Game& start, const Player& opponent, std::size_t games, std::optional<Side> seat)
    : state_(std::make_unique<State>(start, opponent, games, seat)) {}
Arena::Arena(Arena&&) noexcept = default;
Arena& Arena::operator=(Arena&&) noexcept = default;
Arena::~Arena() = default;

void Arena::reset(std::optional<std::uint64_t> seed, const View& view, const Budget& budget) {
  state_->check(view);
  state_->is_ready = false;
  if (seed) state_->random = Random(seed);
  for (State::Table& table : state_->tables) state_->restart(table);
  state_->reply(budget);
  state_->is_ready = true;
  state_->show(view);
}

void Arena::step(std::span<const std::int64_t> actions, const View& view, const Budget& budget) {
  state_->check(view);
  auto& tables = state_->tables;
  if (!state_->is_ready) throw InputError("reset the games before a step");
  if (actions.size() != tables.size()) {
    throw InputError(
        fmt::format("there are {} actions for {} games", actions.size(), tables.size()));
  }
  const std::size_t cells = state_->root.geometry().cells();
  for (std::size_t index = 0; index < tables.size(); ++index) {
    if (tables[index].ending != Ending::none || static_cast<Cell>(actions[index]) < cells) continue;
    throw InputError(fmt::format("the action {} of game {} is not a cell from 0 to {}",
                                 actions[index], index, cells - 1));
  }
  state_->is_ready = false;
  for (std::size_t index = 0; index < tables.size(); ++index) {
    State::Table& table = tables[index];
    const auto cell = static_cast<Cell>(actions[index]);
    if (table.ending != Ending::none) {
      state_->restart(table);
    } else if (has(table.position.empty(), cell)) {
      State::play(table, cell);
    } else {
      table.ending = Ending::illegal;
    }
  }
  state_->reply(budget);
  state_->is_ready = true;
  state_->show(view);
}

Game Arena::game(std::size_t index) const {
  const Position& position = state_->tables.at(index).position;
  return Game(state_->start.name(),
              {.position = write_board(position), .to_move = position.to_move()});
}

}  // namespace plywise
