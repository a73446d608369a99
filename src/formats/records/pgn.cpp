// Xiangqi in PGN, with moves in any notation.
#include <fmt/format.h>

#include <algorithm>

#include "core/text.hpp"
#include "formats/records/formats.hpp"
#include "games/xiangqi/fen.hpp"
#include "games/xiangqi/notation.hpp"

namespace plywise::formats {
namespace {

using Line = std::vector<RecordedMove>;
using Names = std::pair<std::string_view, std::string_view>;

constexpr std::array<Names, 10> tag_names{{
    {"Event", "event"},
    {"Round", "round"},
    {"Date", "date"},
    {"Red", "first"},
    {"White", "first"},
    {"Black", "second"},
    {"Termination", "reason"},
    {"ASide", "a_side"},
    {"OpeningPlies", "opening_plies"},
    {"Forfeit", "forfeit"},
}};
constexpr std::array<Names, 4> results{
    {{"1-0", "first"}, {"0-1", "second"}, {"1/2-1/2", "draw"}, {"*", ""}}};

template <std::size_t Size>
std::optional<std::string_view> ours(const std::array<Names, Size>& names,
                                     std::string_view theirs) {
  const auto* const found = std::find_if(names.begin(), names.end(),
                                         [&](const Names& each) { return each.first == theirs; });
  return found == names.end() ? std::nullopt : std::optional(found->second);
}

template <std::size_t Size>
std::string_view theirs(const std::array<Names, Size>& names, std::string_view name,
                        std::string_view otherwise) {
  const auto* const found = std::find_if(names.begin(), names.end(),
                                         [&](const Names& each) { return each.second == name; });
  return found == names.end() ? otherwise : found->first;
}

/// Takes the next tag, comment, bracket or word off the front. A comment that does not end stops at
/// the next game.
std::string_view take_token(std::string_view& text) {
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(" \t\r\n")));
  if (text.empty()) return {};
  std::size_t end = text.find_first_of(" \t\r\n{}();[", 1);
  if (text[0] == '(' || text[0] == ')') end = 1;
  if (text[0] == ';' || text[0] == '%' || text[0] == '[') end = text.find_first_of("\r\n");
  if (const auto close = text.substr(0, end).find("\"]");
      text[0] == '[' && close != std::string_view::npos && text[close - 1] != '\\')
    end = close + 2;
  if (text[0] == '{') {
    end = std::min(text.find('}'), text.size() - 1) + 1;
    end = std::min(
        {end, text.substr(0, end).find("\n[Event \""), text.substr(0, end).find("\n[Game \"")});
  }
  const std::string_view token = text.substr(0, end);
  text.remove_prefix(token.size());
  return token;
}

/// Takes `[%name 12]` out of a comment.
std::optional<std::int64_t> take_command(std::string& comment, const std::string& name) {
  const auto start = comment.find("[%" + name + ' ');
  const auto end = comment.find(']', start);
  if (end == std::string::npos) return std::nullopt;
  const auto number =
      read_integer(comment.substr(start + name.size() + 3, end - start - name.size() - 3));
  if (number) comment.erase(start, end + 1 - start);
  return number;
}

class Reader {
 public:
  Record read(std::span<const std::string_view> tokens) {
    for (const std::string_view token : tokens) take(token);
    if (open_.size() > 1) throw InputError("a variation has no closing )");
    record_.moves = std::move(open_.front());
    return std::move(record_);
  }

 private:
  void take(std::string_view token) {
    if (token[0] == '[') return add_tag(token);
    if (token[0] == '{' && !token.ends_with('}')) throw InputError("a comment has no closing }");
    if (token[0] == '{' || token[0] == ';')
      return add_comment(std::string(token.substr(1, token.size() - (token[0] == '{' ? 2 : 1))));
    if (token == "(" || token == ")") return token == "(" ? open() : close();
    if (const auto result = ours(results, token)) return add_result(*result);
    if (token[0] == '%') return;
    const auto mark = token[0] == '$' ? 0 : token.find_first_of("!?");
    for (const std::string_view move : xiangqi::split_moves(token.substr(0, mark)))
      open_.back().push_back({std::string(move)});
    if (mark != std::string_view::npos && !open_.back().empty())
      open_.back().back().tags.emplace_back("NAG", token.substr(mark));
  }

  void open() {
    if (open_.back().empty()) throw InputError("a variation comes before any move");
    if (open_.size() > deepest_variation)
      throw InputError(
          fmt::format("its variations nest deeper than the limit of {}", deepest_variation));
    open_.emplace_back();
  }

  void close() {
    if (open_.size() == 1) throw InputError("it has a ) that closes nothing");
    Line variation = std::move(open_.back());
    open_.pop_back();
    if (!variation.empty()) open_.back().back().variations.push_back(std::move(variation));
  }

  void add_result(std::string_view result) {
    if (!result.empty() && !record_.tag("result")) record_.tags.emplace_back("result", result);
  }

  void add_tag(std::string_view token) {
    const std::string_view name = token.substr(1, token.find_first_of(" \"]") - 1);
    const auto first = token.find('"');
    if (first == std::string_view::npos || first == token.rfind('"'))
      throw InputError(quote(token) + " is not a tag");
    std::string value;
    for (std::size_t at = first + 1; at < token.rfind('"'); ++at)
      value += token[token[at] == '\\' ? ++at : at];
    if (name == "FEN") {
      if (!trim(value).empty()) record_.position = value;
    } else if (name == "Result") {
      add_result(ours(results, value).value_or(""));
    } else if (name != "Game" && name != "Format" && name != "SetUp") {
      record_.tags.emplace_back(ours(tag_names, name).value_or(name), value);
    }
  }

  /// One at the start of a variation goes with the move that it varies.
  void add_comment(std::string text) {
    Line& line = open_.back().empty() && open_.size() > 1 ? open_[open_.size() - 2] : open_.back();
    if (!line.empty()) {
      if (const auto time = take_command(text, "ms")) line.back().time_ms = time;
      if (const auto score = take_command(text, "score"))
        line.back().score = static_cast<int>(*score);
    }
    std::erase(text, '\r');
    std::string& comment = line.empty() ? record_.comment : line.back().comment;
    comment += (comment.empty() || text.empty() ? "" : "\n") + text;
  }

  Record record_{"xiangqi"};
  std::vector<Line> open_{1};
};

std::string comment_text(std::string text) {
  std::replace(text.begin(), text.end(), '}', ')');  // PGN has no way to escape it.
  for (auto at = text.find("\n["); at != std::string::npos; at = text.find("\n[", at + 2))
    text.insert(at + 1, " ");
  return text.empty() ? "" : " {" + text + '}';
}

std::string notes_text(const RecordedMove& move) {
  std::string text;
  for (const auto& [name, value] : move.tags) {
    if (name == "NAG" && value.find_first_not_of("!?$0123456789") == std::string::npos)
      text += ' ' + value;
  }
  return text +
         comment_text((move.time_ms ? fmt::format("[%ms {}]", *move.time_ms) : "") +
                      (move.score ? fmt::format("[%score {}]", *move.score) : "") + move.comment);
}

std::string line_text(xiangqi::Position position, const Line& line, xiangqi::Notation notation) {
  std::string text;
  for (const RecordedMove& recorded : line) {
    const bool is_red = position.to_move() == Side::first;
    if (is_red || text.empty())
      text += fmt::format("{}{}{}", text.empty() ? "" : "\n", position.move_number(),
                          is_red ? "." : "...");
    const xiangqi::Move move = xiangqi::read_move(position, recorded.move);
    text += ' ' + xiangqi::write_move(position, move, notation) + notes_text(recorded);
    for (const Line& variation : recorded.variations)
      text += " (" + line_text(position, variation, notation) + ')';
    position.play(move);
  }
  return text;
}

std::string tag_text(std::string_view name, std::string_view value) {
  std::string text = "[";
  for (const char c : name)
    text += is_digit(c) || (c >= 'A' && c <= 'Z') || (c >= 'a' && c <= 'z') ? c : '_';
  text += " \"";
  for (const char c : value) {
    if (c == '"' || c == '\\') text += '\\';
    text += c == '\n' || c == '\r' ? ' ' : c;
  }
  return text + "\"]\n";
}

}  // namespace

void read_pgn(std::string_view text, const RecordSink& sink) {
  constexpr std::size_t most_tokens = 1'000'000;
  std::vector<std::string_view> tokens;
  const auto flush = [&] {
    const bool wants_more = tokens.empty() || sink.take([&] { return Reader().read(tokens); });
    tokens.clear();
    return wants_more;
  };
  // Programs sign their files between the games, so after a result only a tag or a first move
  // counts.
  bool is_between = text.substr(0, 4096).find("\n[") != std::string_view::npos;
  for (std::string_view token = take_token(text); !token.empty(); token = take_token(text)) {
    if (is_between && token[0] != '[' && !token.starts_with("1.")) continue;
    if (token[0] == '[' && !tokens.empty() && tokens.back()[0] != '[' && !flush()) return;
    if (tokens.size() == most_tokens)
      throw InputError(fmt::format("a game has more than the limit of {} parts", most_tokens));
    tokens.push_back(token);
    is_between = ours(results, token).has_value();
    if (is_between && !flush()) return;
  }
  flush();
}

std::string pgn_text(const Record& record, std::string_view notation) {
  if (record.game != "xiangqi")
    throw InputError(fmt::format("PGN holds Xiangqi, not {}; write .sgf or .jsonl", record.game));
  const xiangqi::Notation style = xiangqi::read_notation(notation);
  const std::string usual(xiangqi::start_fen.substr(0, xiangqi::start_fen.find(' ')));
  const xiangqi::Position start =
      xiangqi::read_fen(record.position.value_or(usual), record.to_move);
  const std::string_view result = theirs(results, record.tag("result").value_or(""), "*");
  std::string text = tag_text("Game", "Chinese Chess");
  for (const auto& [name, value] : record.tags) {
    if (name != "result") text += tag_text(theirs(tag_names, name, name), value);
  }
  text += tag_text("Result", result);
  if (record.position || record.to_move) text += tag_text("FEN", xiangqi::write_fen(start));
  if (style == xiangqi::Notation::iccs || style == xiangqi::Notation::wxf)
    text += tag_text("Format", style == xiangqi::Notation::wxf ? "WXF" : "ICCS");
  const std::string comment =
      record.comment.empty() ? "" : comment_text(record.comment).substr(1) + '\n';
  return fmt::format("{}\n{}{}\n{}\n\n", text, comment, line_text(start, record.moves, style),
                     result);
}

}  // namespace plywise::formats
