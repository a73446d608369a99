#include "api/position_file.hpp"

#include <fmt/format.h>

#include <iostream>
#include <nlohmann/json.hpp>

#include "core/text.hpp"
#include "games/board_reader.hpp"
#include "games/descriptor.hpp"
#include "platform/encoding.hpp"
#include "platform/files.hpp"

namespace plywise::detail {
namespace {

constexpr std::size_t largest_position_file = std::size_t{1} << 30U;

class PositionLines {
 public:
  PositionLines(const std::string& game, std::optional<std::string> coding)
      : start_(game), coding_(std::move(coding)) {}

  /// `4 3` is two moves, or a move and its score. The other lines tell which.
  void notice(std::string_view line) {
    const auto fields = fields_of(line);
    if (fields.size() < 2 || !std::ranges::all_of(fields, is_number)) return;
    has_scores_ = has_scores_ || is_plainly_scored(fields);
    has_lists_ = has_lists_ || fields.size() > 2;
  }

  [[nodiscard]] Game read(std::string_view line) const {
    if (line.size() > longest_board_text)
      throw InputError(fmt::format("it is longer than the limit of {} bytes", longest_board_text));
    if (line.starts_with('{')) return from_json(line);
    const bool has_marks =
        line.find_first_of("/|") != std::string_view::npos || std::ranges::none_of(line, is_digit);
    // With a coding, a line of numbers is a board if it has a number for each cell.
    const auto numbers = std::ranges::count_if(line, is_digit);
    const bool is_coded = coding_ && numbers >= std::ssize(start_.board().squares) &&
                          !is_plainly_scored(fields_of(line));
    try {
      return has_marks || is_coded ? set_up(line, coding_) : after(without_score(line));
    } catch (const InputError&) {
      // Some moves have no digit, as in Chinese, and a whole game has as many as a board.
      if (!(has_marks || is_coded) || !are_moves(line)) throw;
    }
    return after(line);
  }

 private:
  static std::vector<std::string_view> fields_of(std::string_view line) {
    return words(line, " \t,;\"");
  }
  static bool is_number(std::string_view field) {
    return all_digits(field.substr(field.starts_with('-') || field.starts_with('+') ? 1 : 0));
  }
  [[nodiscard]] bool is_plainly_scored(const std::vector<std::string_view>& fields) const {
    const auto move_count = [&](std::string_view field) {
      return start_.state().split_moves(field).size();
    };
    return start_.state().descriptor().has_scored_lines && fields.size() == 2 &&
           is_number(fields[1]) &&
           (move_count(fields[0]) > 1 || move_count(fields[1]) > 1 || !are_moves(fields[1]));
  }

  [[nodiscard]] std::string_view without_score(std::string_view line) const {
    const auto fields = fields_of(line);
    if (is_plainly_scored(fields)) return fields[0];
    if (!start_.state().descriptor().has_scored_lines || fields.size() != 2 ||
        !is_number(fields[1]))
      return line;
    if (has_scores_ != has_lists_) return has_scores_ ? fields[0] : line;
    throw InputError(fmt::format("{} could be two moves, or a move and its score; write {}{} or {}",
                                 quote(line), fields[0], fields[1], fields[0]));
  }

  [[nodiscard]] Game after(std::string_view moves) const {
    Game game = start_;
    game.play(moves);
    return game;
  }
  [[nodiscard]] bool are_moves(std::string_view text) const {
    try {
      return !after(text).moves().empty();
    } catch (const InputError&) {
      return false;
    }
  }
  [[nodiscard]] Game set_up(std::string_view board, std::optional<std::string> coding,
                            std::optional<Side> to_move = {}) const {
    return Game(start_.name(), {std::string(board), to_move, std::move(coding)});
  }

  [[nodiscard]] Game from_json(std::string_view line) const {
    static constexpr int deepest = 32;
    const auto within_depth = [](int depth, nlohmann::json::parse_event_t /*event*/,
                                 nlohmann::json& /*part*/) {
      if (depth > deepest)
        throw InputError(fmt::format("it nests deeper than the limit of {}", deepest));
      return true;
    };
    const auto object = nlohmann::json::parse(line, within_depth, false);
    if (object.is_discarded())
      throw InputError("it begins as JSON does, but is not one whole object");
    const auto text = [&](const char* key) {
      return object[key].is_string() ? object[key].get<std::string>() : object[key].dump();
    };
    if (object.contains("game") && Game(text("game")).name() != start_.name())
      throw InputError(fmt::format("it is of {}, not {}; choose the game with --game",
                                   quote(text("game")), start_.name()));
    std::optional<Side> to_move;
    if (object.contains("to_move")) to_move = start_.side(text("to_move"));
    if (object.contains("position")) return set_up(text("position"), coding_, to_move);
    if (object.contains("board")) {
      if (object.contains("mark")) to_move = object["mark"] == 1 ? Side::first : Side::second;
      // Kaggle's ConnectX has these numbers. Elsewhere programs disagree.
      const bool is_connectx = start_.state().descriptor().has_scored_lines;
      return set_up(text("board"), is_connectx ? "x=1,o=2,empty=0" : coding_, to_move);
    }
    if (object.contains("moves")) return after(text("moves"));
    throw InputError("it has no position, board or moves");
  }

  Game start_;
  std::optional<std::string> coding_;
  bool has_scores_ = false;
  bool has_lists_ = false;
};

}  // namespace

void read_position_file(const std::string& path, const std::string& game,
                        const std::optional<std::string>& coding,
                        const std::function<void(const PositionLine&)>& take) {
  PositionLines reader(game, coding);
  std::uint64_t number = 0;
  bool is_empty = true;
  const auto content_of = [](std::string_view line) {
    const std::string plain = with_plain_blanks(line);
    return std::string(trim(line.starts_with('{') ? plain : plain.substr(0, plain.find('#'))));
  };
  const auto give = [&](const std::string& content) {
    PositionLine line{++number, std::nullopt, ""};
    if (content.find_first_not_of(",; \t") == std::string::npos) return;
    try {
      line.game = reader.read(content);
    } catch (const InputError& error) {
      line.fault = error.what();
    }
    is_empty = false;
    take(line);
  };
  if (path == "-") {
    for (std::string line; std::getline(std::cin, line);) {
      const std::string content = content_of(line);
      reader.notice(content);
      give(content);
    }
  } else {
    std::string text = to_utf8(read_file(path, largest_position_file));
    if (text.find('\n') == std::string::npos) std::ranges::replace(text, '\r', '\n');
    const auto lines = split(text, "\n");
    for (const std::string_view line : lines) reader.notice(content_of(line));
    for (const std::string_view line : lines) give(content_of(line));
  }
  if (is_empty && path != "-") throw InputError(quote(path) + " has no position");
}

}  // namespace plywise::detail
