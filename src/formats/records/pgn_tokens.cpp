#include "formats/records/pgn_tokens.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/text.hpp"
#include "formats/records/formats.hpp"

namespace plywise::formats {
namespace {

/// Byte-order marks and DOS's end of file turn up where files were joined.
std::size_t length_of_blank(std::string_view text) {
  if (static_cast<unsigned char>(text[0]) <= ' ') return 1;
  if (text.starts_with("\u00A0")) return 2;
  return text.starts_with("\u3000") || text.starts_with("\uFEFF") ? 3 : 0;
}

std::size_t length_of_line(std::string_view text) {
  const auto* const end =
      std::find_if(text.begin(), text.end(), [](char c) { return c == '\r' || c == '\n'; });
  return static_cast<std::size_t>(end - text.begin());
}

/// A quote inside the value need not be escaped, and a line may have several tags.
std::size_t length_of_tag(std::string_view text) {
  for (std::size_t at = 1; at < text.size(); ++at) {
    if (text[at] == '\r' || text[at] == '\n') return at;
    if (text[at] == '\\' && text.substr(at + 1, 1) == "\\") ++at;
    if (text.substr(at).starts_with("\\\""))
      at += 1;
    else if (text.substr(at).starts_with("\"]"))
      return at + 2;
  }
  return text.size();
}

/// One that does not end stops at the next game.
std::size_t length_of_comment(std::string_view text) {
  for (std::size_t at = 1; at < text.size(); ++at) {
    if (text[at] == '}') return at + 1;
    if (text[at] != '\n') continue;
    const std::string_view next = text.substr(at + 1);
    if (next.starts_with("[Event \"") || next.starts_with("[Game \"")) return at;
  }
  return text.size();
}

std::size_t length_of_token(std::string_view text) {
  if (text[0] == '(' || text[0] == ')') return 1;
  if (text[0] == ';' || text[0] == '%') return length_of_line(text);
  if (text[0] == '[') return length_of_tag(text);
  if (text[0] == '{') return length_of_comment(text);
  const auto ends_word = [](char c) {
    return c == '{' || c == '}' || c == '(' || c == ')' || c == ';' || c == '[' || c == '$';
  };
  std::size_t length = 1;
  while (length < text.size() && !ends_word(text[length]) &&
         length_of_blank(text.substr(length)) == 0) {
    ++length;
  }
  return length;
}

std::string_view take_token(std::string_view& text) {
  while (!text.empty() && length_of_blank(text) > 0) text.remove_prefix(length_of_blank(text));
  const std::string_view token = text.substr(0, text.empty() ? 0 : length_of_token(text));
  text.remove_prefix(token.size());
  return token;
}

bool is_first_number(std::string_view token) {
  return token.starts_with("1.") && !token.starts_with("1..");
}

/// Passes over what programs sign their files with, up to a tag or a first move. Comments just
/// before a first move are its game's.
void skip_to_game(std::string_view& text) {
  for (std::string_view rest = text;;) {
    const std::string_view before = rest;
    const std::string_view token = take_token(rest);
    if (token.empty() || is_pgn_tag(token)) {
      text = token.empty() ? rest : before;
      return;
    }
    if (token[0] == '{' || token[0] == ';') continue;
    if (token.starts_with("1.") || (token.size() > 3 && is_xiangqi_move(token))) return;
    text = rest;
  }
}

/// Tells where a game ends that has no result to end it.
class Boundary {
 public:
  bool is_before(std::string_view token) {
    if (token[0] == '[') {
      const std::string_view name = pgn_tag_name(token);
      if (moves_ > 0 || name == first_tag_) return is_pgn_tag(token);
      if (first_tag_.empty()) first_tag_ = name;
      return false;
    }
    if (token == "(") ++depth_;
    if (token == ")" && depth_ > 0) --depth_;
    if (depth_ > 0 || std::string_view("{;%)").find(token[0]) != nowhere) return false;
    if (moves_ > 1 && is_first_number(token)) return true;
    moves_ += token.find_first_not_of("0123456789.!?$") == nowhere ? 0U : 1U;
    return false;
  }

  [[nodiscard]] bool is_on_main_line() const { return depth_ == 0; }

 private:
  std::string_view first_tag_;
  std::size_t depth_ = 0;
  std::size_t moves_ = 0;
};

}  // namespace

std::string_view pgn_tag_name(std::string_view tag) {
  const std::string_view inside = trim(tag.substr(1));
  return inside.substr(0, inside.find_first_of(" \t\"]"));
}

bool is_pgn_tag(std::string_view text) {
  if (!text.starts_with('[')) return false;
  const std::string_view name = pgn_tag_name(text);
  if (name.empty()) return false;
  const std::string_view value = trim(text.substr(text.find(name) + name.size()));
  return value.starts_with('"') || name == "FEN";
}

std::vector<std::string_view> take_pgn_game(std::string_view& text) {
  constexpr std::size_t most_tokens = 1'000'000;
  skip_to_game(text);
  std::vector<std::string_view> tokens;
  Boundary boundary;
  for (std::string_view rest = text;; text = rest) {
    const std::string_view token = take_token(rest);
    if (token.empty()) text = rest;
    if (token.empty() || boundary.is_before(token)) return tokens;
    if (tokens.size() == most_tokens)
      throw InputError(fmt::format("a game has more than the limit of {} parts", most_tokens));
    tokens.push_back(token);
    if (!boundary.is_on_main_line() || !result_in(token)) continue;
    text = rest;
    if (text.starts_with(" {") || text.starts_with('{')) tokens.push_back(take_token(text));
    return tokens;
  }
}

}  // namespace plywise::formats
