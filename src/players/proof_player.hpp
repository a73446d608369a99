// The player `proof:FILE`.
#pragma once

#include "certificate/file.hpp"
#include "core/meter.hpp"
#include "players/player_spec.hpp"

namespace plywise::detail {

PlayerSpec proof_player(const std::string& path, const PlayerOptions& options);

/// Throws InputError unless the player's certificate is valid, and for this game.
void open_proof(const PlayerSpec& spec, const std::string& game, Meter& meter);

struct ProofMove {
  /// Counted row by row. Nothing if the strategy does not lead to this board.
  std::optional<int> cell;
  /// It then plays the first legal move, and not any.
  bool plays_first;
};
ProofMove proof_move(const PlayerSpec& spec, const std::string& board, Side side, Worker& worker);

/// Throws certificate::Flaw if the claim is about no position that a game can have.
Game claimed_game(const certificate::Claim& claim);

}  // namespace plywise::detail
