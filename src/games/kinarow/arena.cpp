#include <fmt/format.h>

#include <cstring>

#include <array>

#include "games/kinarow/knowledge.hpp"
#include "games/kinarow/rules/notation.hpp"
#include "players/strategies.hpp"
#include "plywise/learning.hpp"

namespace plywise {

using namespace kinarow;

static_assert(std::endian::native == std::endian::little, "planes are written a word at a time");

struct Arena::State {
  struct Episode {
    Position position;
    Side seat;
    Ending ending;
  };

  State(Game first, Player player, std::size_t games, std::optional<Side> fixed_seat)
      : start(std::move(first)),
        root(position_of(start)),
        opponent(std::move(player)),
        seat(fixed_seat),
        knowledge(root, memory),
        episodes(games, {root, Side::first, Ending::none}) {
    if (root.is_over()) throw InputError("the game is already over, so there is no move to make");
    const bool may_end_at_once =
        root.winning_cells(root.to_move()) != 0 || !has_several(root.empty());
    if (may_end_at_once && seat != root.to_move()) {
      throw InputError("the opponent could end this game before the agent has moved");
    }
  }

  void restart(Episode& episode) {
    episode = {root, seat.value_or(Side::first), Ending::none};
    if (!seat && random.below(2) == 1) episode.seat = Side::second;
  }

  static void play(Episode& episode, Cell cell) {
    episode.position.play(cell);
    if (!episode.position.is_over()) return;
    constexpr std::array endings{Ending::loss, Ending::draw, Ending::win};
    episode.ending = endings[static_cast<std::size_t>(result_for(episode.seat, episode.position))];
  }

  static bool awaits_reply(const Episode& episode) {
    return episode.ending == Ending::none && episode.position.to_move() != episode.seat;
  }

  void reply(const Budget& budget) {
    memory.set_limit(budget.memory_mb);
    Meter meter(budget, memory);
    if (!strategy) {
      const detail::Strategies strategies(start, knowledge);
      strategy = opponent.spec().errs_at_random()
                     ? strategies.engine(opponent.spec(), &random, memory)
                     : strategies.of(opponent.spec(), std::nullopt, meter);
    }
    if (strategy->ask) {
      std::vector<Position> positions;
      for (const Episode& episode : episodes) {
        if (awaits_reply(episode)) positions.push_back(episode.position);
      }
      strategy->ask_afresh(positions, meter);
    }
    Worker worker(meter);
    for (Episode& episode : episodes) {
      if (!awaits_reply(episode)) continue;
      const bool at_random = !strategy->favoured || random.happens(strategy->odds.random_share);
      play(episode, (at_random ? Choice{episode.position.legal_moves()}
                               : choice_in(episode.position, worker))
                        .draw(random));
    }
  }

  /// Games in bulk meet the same few positions again and again.
  Choice choice_in(const Position& position, Worker& worker) {
    if (strategy->ask || opponent.spec().errs_at_random())
      return strategy->choice(position, worker);
    constexpr std::size_t slots = 32768;
    recent.resize(slots);
    auto& [stones, choice] = recent[knowledge.key(position.stones()).hash() % slots];
    if (choice.moves.empty() || stones != position.stones()) {
      choice = strategy->choice(position, worker);
      stones = position.stones();
    }
    return choice;
  }

  void check(const View& view) const {
    const std::size_t cells = episodes.size() * root.geometry().cells();
    if (view.planes.size() != 2 * cells || view.legal.size() != cells ||
        view.endings.size() != episodes.size()) {
      throw InputError(
          fmt::format("the arrays do not fit {} games of {}", episodes.size(), start.name()));
    }
  }

  void show(const View& view) const {
    const std::size_t cells = root.geometry().cells();
    std::int8_t* planes = view.planes.data();
    std::int8_t* legal = view.legal.data();
    Ending* ending = view.endings.data();
    for (const Episode& episode : episodes) {
      const Mask own = episode.position.stones(episode.seat);
      const Mask enemy = episode.position.stones(other(episode.seat));
      const Mask open = episode.ending == Ending::none ? episode.position.empty() : 0;
      *ending++ = episode.ending;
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
  Knowledge knowledge;
  std::optional<Strategy> strategy;
  std::vector<std::pair<Stones, Choice>> recent;
  Random random{std::nullopt};
  std::vector<Episode> episodes;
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
  for (State::Episode& episode : state_->episodes) state_->restart(episode);
  state_->reply(budget);
  state_->is_ready = true;
  state_->show(view);
}

void Arena::step(std::span<const std::int64_t> actions, const View& view, const Budget& budget) {
  state_->check(view);
  auto& episodes = state_->episodes;
  if (!state_->is_ready) throw InputError("reset the games before a step");
  if (actions.size() != episodes.size()) {
    throw InputError(
        fmt::format("there are {} actions for {} games", actions.size(), episodes.size()));
  }
  const std::size_t cells = state_->root.geometry().cells();
  for (std::size_t index = 0; index < episodes.size(); ++index) {
    if (episodes[index].ending != Ending::none || static_cast<Cell>(actions[index]) < cells)
      continue;
    throw InputError(fmt::format("the action {} of game {} is not a cell from 0 to {}",
                                 actions[index], index, cells - 1));
  }
  state_->is_ready = false;
  for (std::size_t index = 0; index < episodes.size(); ++index) {
    State::Episode& episode = episodes[index];
    const auto cell = static_cast<Cell>(actions[index]);
    if (episode.ending != Ending::none) {
      state_->restart(episode);
    } else if (has(episode.position.empty(), cell)) {
      State::play(episode, cell);
    } else {
      episode.ending = Ending::illegal;
    }
  }
  state_->reply(budget);
  state_->is_ready = true;
  state_->show(view);
}

Game Arena::game(std::size_t index) const {
  const Position& position = state_->episodes.at(index).position;
  return Game(state_->start.name(),
              {.position = write_board(position), .to_move = position.to_move()});
}

}  // namespace plywise
