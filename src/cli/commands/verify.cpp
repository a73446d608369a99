#include <fmt/format.h>

#include "cli/common_options.hpp"
#include "core/text.hpp"
#include "views/proof_view.hpp"

namespace plywise::cli {
namespace {

/// With a game or a position on the command line, the certificate must be about that.
void hold_to_question(const Context& context, Verification& verification) {
  const auto has = [&](const char* name) { return context.arguments.has(name); };
  const bool names_position =
      has("--position") || has("--position-file") || has("--moves") || has("--to-move");
  const bool is_other_game =
      has("--game") && verification.game && verification.game->name() != context.game.name();
  if (names_position || is_other_game) hold_to(verification, context.game);
}

std::string verification_text(const Verification& verification, Style style) {
  if (!verification.result || !verification.game) {
    return fmt::format("Not valid: {}.\n", verification.flaw);
  }
  return fmt::format("{}Valid: {}. Checked {}.\n", heading(*verification.game, {}, style),
                     proved_result(*verification.game, *verification.result),
                     counted(verification.records, "record"));
}

ExitStatus run_verify(const Arguments& arguments) {
  const Context context(arguments);
  const std::string path = arguments.text("FILE").value_or("");
  const std::string bytes = read_certificate(path);
  Verification verification;
  try {
    verification = verify(bytes, context.budget);
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", quote(path), error.what()));
  }
  hold_to_question(context, verification);
  print(context.json ? views::verification_json(verification)
                     : verification_text(verification, context.style));
  return verification.valid() ? done : check_failed;
}

}  // namespace

Command verify_command() {
  return {"verify",
          "Check a certificate, with rules of its own and no search",
          {{"FILE", "FILE", "A certificate from prove --out"}},
          {"verify 654.proof", "verify 654.proof --game mnk:6,5,4 --json"},
          run_verify,
          false,
          "--seed --pieces --threads"};
}

}  // namespace plywise::cli
