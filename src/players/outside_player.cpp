#include "players/outside_player.hpp"

#include "games/registry.hpp"

namespace plywise::detail {

PlayerSpec outside_player(std::string name, PolicySource source, const PlayerOptions& options) {
  for (const Descriptor* game : registry()) {
    if (game->check_policy_options) game->check_policy_options(options.policy);
  }
  return {std::move(name),
          Method::outside,
          0,
          std::nullopt,
          {},
          std::make_shared<OutsidePolicy>(std::move(source), options)};
}

}  // namespace plywise::detail
