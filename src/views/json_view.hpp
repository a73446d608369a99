// Results as JSON, with the keys that docs/commands.md lists.
#pragma once

#include <string>
#include <vector>

#include "plywise/plywise.hpp"

namespace plywise::views {

std::string game_json(const Game& game);
std::string solution_json(const Game& game, const Solution& solution);
std::string expectation_json(const Game& game, const ExpectOptions& options,
                             const Expectation& expectation);
std::string best_json(const Game& game, const Player& player, const BestMove& best);
std::string counts_json(const Game& game, const Counts& counts);
std::string perft_json(const Game& game, int depth, std::uint64_t nodes);
std::string match_json(const Game& game, const Player& a, const Player& b,
                       const MatchResult& result, const std::vector<PlayedGame>& listed);
std::string grade_json(const Grade& grade, const std::vector<std::string>& failed_checks = {});
std::string table_json(const Game& game, std::uint64_t rows);
std::string unknown_json(const BudgetExceeded& error);

}  // namespace plywise::views
