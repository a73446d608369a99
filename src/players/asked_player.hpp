// A player that can only be asked. It remembers the answers.
#pragma once

#include <unordered_map>

#include "exact/strategy.hpp"
#include "players/player_spec.hpp"

namespace plywise::detail {

template <class Moves>
struct Answer {
  Moves moves{};
  std::vector<std::uint64_t> weights{};
};

/// The moves that these values choose. NaN is no value. Throws InputError.
Answer<LargeMoveSet> answer_of(std::span<const double> values, const PlayerSpec& spec,
                               const std::function<std::string()>& position);

/// `answerer` is given some positions and the meter, and returns an Answer with a move for each.
template <exact::Knowledge Game, class Answerer>
auto asked_strategy(const Game& game, MemoryAccount& memory, Answerer answerer) {
  using Position = typename Game::Position;
  using Moves = exact::MovesOf<Position>;
  struct Answers {
    explicit Answers(MemoryAccount& account) : known(&account), charge(std::in_place, account) {}
    std::pmr::unordered_map<exact::Key, Answer<Moves>, exact::KeyHash> known;
    std::optional<MemoryCharge> charge;
    bool has_weights = false;
  };
  const auto answers = std::make_shared<Answers>(memory);
  const auto key_of = [&game](const Position& position) { return game.key(game.pack(position)); };

  const auto ask = [answers, key_of, answerer](std::span<const Position> positions, Meter& meter) {
    std::vector<Position> unknown;
    for (const Position& position : positions) {
      if (answers->known.try_emplace(key_of(position)).second) unknown.push_back(position);
    }
    if (unknown.empty()) return;
    std::vector<Answer<Moves>> given = answerer(std::span<const Position>(unknown), meter);
    for (std::size_t index = 0; index < unknown.size(); ++index) {
      answers->has_weights = answers->has_weights || !given[index].weights.empty();
      answers->charge->add(given[index].weights.size() * sizeof(std::uint64_t));
      answers->known.at(key_of(unknown[index])) = std::move(given[index]);
    }
  };
  const auto favoured = [answers, key_of](const Position& position, const Moves& /*among*/,
                                          Worker& /*worker*/) {
    const Answer<Moves>& answer = answers->known.at(key_of(position));
    return exact::Choice<Moves>{answer.moves, answer.weights};
  };
  const auto forget = [answers, &memory] {
    answers->known.clear();
    answers->charge.emplace(memory);
  };
  return exact::Strategy<Position>{.odds = {0, false},
                                   .favoured = favoured,
                                   .structural = false,
                                   .has_weights = [answers] { return answers->has_weights; },
                                   .ask = ask,
                                   .forget = forget};
}

}  // namespace plywise::detail
