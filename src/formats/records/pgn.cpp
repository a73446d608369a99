// Xiangqi in PGN, with moves in any notation.
#include <fmt/format.h>

#include <algorithm>

#include "core/text.hpp"
#include "formats/records/formats.hpp"
#include "formats/records/pgn_tokens.hpp"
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

/// What may follow a move to judge it, as `!?`, `$14` and `+-` do.
constexpr std::string_view mark_characters = "!?$0123456789+-=/";

std::string_view our_name(std::string_view theirs) {
  const auto* const found = std::find_if(tag_names.begin(), tag_names.end(),
                                         [&](const Names& each) { return each.first == theirs; });
  return found == tag_names.end() ? theirs : found->second;
}

template <std::size_t Size>
std::string_view theirs(const std::array<Names, Size>& names, std::string_view name,
                        std::string_view otherwise) {
  const auto* const found = std::find_if(names.begin(), names.end(),
                                         [&](const Names& each) { return each.second == name; });
  return found == names.end() ? otherwise : found->first;
}

std::string value_of(std::string_view tag) {
  const auto first = tag.find('"');
  if (first == std::string_view::npos && pgn_tag_name(tag) == "FEN")
    return std::string(tag.substr(4, tag.find(']') - 4));
  const auto last = tag.rfind('"');
  if (first == last) throw InputError(quote(tag) + " is not a tag");
  std::string value;
  for (std::size_t at = first + 1; at < last; ++at) {
    // Any other backslash is a path's.
    if (tag[at] == '\\' && at + 1 < last && (tag[at + 1] == '"' || tag[at + 1] == '\\')) ++at;
    value += tag[at];
  }
  return value;
}

/// Takes `!` and `?` off the end, in either width.
std::string take_marks(std::string_view& word) {
  std::string marks;
  while (true) {
    const bool is_wide = word.ends_with("！") || word.ends_with("？");
    if (!is_wide && !word.ends_with('!') && !word.ends_with('?')) return marks;
    marks.insert(0, word.ends_with('!') || word.ends_with("！") ? "!" : "?");
    word.remove_suffix(is_wide ? 3 : 1);
  }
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

class PgnReader {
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
    if (const auto result = result_in(token)) return add_result(open_.size() == 1 ? *result : "");
    const bool is_move_number = token.size() < 4 && all_digits(token);
    if (token[0] != '%' && !is_move_number) add_word(token);
  }

  void add_word(std::string_view word) {
    const bool is_mark = word[0] == '$' || word.find_first_not_of("+-=/") == std::string_view::npos;
    const bool is_nag = is_mark && word != "--";  // which is a pass
    const std::string marks = is_nag ? std::string(std::exchange(word, {})) : take_marks(word);
    for (const std::string_view move : xiangqi::split_moves(word))
      open_.back().push_back({std::string(move), std::exchange(leading_comment_, {})});
    if (!marks.empty() && !open_.back().empty())
      open_.back().back().tags.emplace_back("NAG", marks);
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
    if (!leading_comment_.empty()) add_comment(std::exchange(leading_comment_, {}));
    if (!variation.empty()) open_.back().back().variations.push_back(std::move(variation));
  }

  void add_result(std::string_view result) {
    if (!result.empty() && !record_.tag("result")) record_.tags.emplace_back("result", result);
  }

  void add_tag(std::string_view token) {
    const std::string_view name = pgn_tag_name(token);
    std::string value = value_of(token);
    const auto result = name == "Result" ? result_in(trim(value)) : std::nullopt;
    if (lower_case(name) == "fen") {
      if (!trim(value).empty()) record_.position = value;
    } else if (name == "Result") {
      add_result(result.value_or(""));
    } else if (name != "Game" && name != "Format" && name != "SetUp") {
      record_.tags.emplace_back(our_name(name), std::move(value));
    }
  }

  /// One at the start of a variation goes with that variation's first move.
  void add_comment(std::string text) {
    Line& line = open_.back();
    if (!line.empty()) {
      if (const auto time = take_command(text, "ms")) line.back().time_ms = time;
      if (const auto score = take_command(text, "score"))
        line.back().score =
            static_cast<int>(std::clamp<std::int64_t>(*score, INT32_MIN, INT32_MAX));
    }
    for (auto at = text.find('\r'); at != std::string::npos; at = text.find('\r', at))
      text[at] = text[at + 1] == '\n' ? '\0' : '\n';
    std::erase(text, '\0');
    std::string& opening = open_.size() > 1 ? leading_comment_ : record_.comment;
    std::string& comment = line.empty() ? opening : line.back().comment;
    comment += (comment.empty() || text.empty() ? "" : "\n") + text;
  }

  Record record_{"xiangqi"};
  std::vector<Line> open_{1};
  std::string leading_comment_;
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
    if (name == "NAG" && value.find_first_not_of(mark_characters) == std::string::npos)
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

void read_pgn(TextStream& text, const RecordSink& sink) {
  for (auto tokens = text.take(take_pgn_game); !tokens.empty(); tokens = text.take(take_pgn_game)) {
    if (!sink.take([&] { return PgnReader().read(tokens); })) return;
  }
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
