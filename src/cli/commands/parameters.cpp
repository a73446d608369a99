#include <fmt/format.h>

#include "cli/common_options.hpp"
#include "cli/text_view.hpp"
#include "games/registry.hpp"
#include "players/engine_options.hpp"
#include "views/json.hpp"

namespace plywise::cli {
namespace {

/// A change that games can tell from none, and that is unlikely to do much harm.
int step_of(const search::Parameter& parameter) {
  return std::max((parameter.most - parameter.least) / 10, 1);
}

ExitStatus run_parameters(const Arguments& arguments) {
  const Context context(arguments, "gomoku");
  const auto parameters = detail::engine_parameters(context.game);
  if (parameters.empty()) {
    throw detail::lacking(
        "the engine's parameters are", context.game.name(),
        [](const detail::Descriptor& each) { return each.engine.parameters != nullptr; });
  }
  views::Json listed;
  auto retired = views::Json::array();
  std::string text = fmt::format("{:30}{:>7}{:>7}{:>7}\n", "Name", "Value", "Least", "Most");
  for (const search::Parameter& each : parameters) {
    (each.is_retired ? retired : listed)
        .push_back({{"name", each.name},
                    {"value", each.value},
                    {"least", each.least},
                    {"most", each.most},
                    {"step", step_of(each)}});
    if (!each.is_retired)
      text += fmt::format("{:30}{:7}{:7}{:7}\n", each.name, each.value, each.least, each.most);
  }
  const views::Json json{
      {"game", context.game.name()}, {"parameters", listed}, {"retired", retired}};
  print(context.json ? views::line_of(json) : text);
  return done;
}

}  // namespace

Command parameters_command() {
  return {"parameters",
          "The amounts of the engine's search that can be set and tuned",
          {},
          {"parameters --game xiangqi"},
          run_parameters,
          false,
          position_flags + drawing_flags + "--seed --threads --memory --time --quiet"};
}

}  // namespace plywise::cli
