#include "protocols/gomocup_parser.hpp"

#include <array>
#include <utility>

#include "core/text.hpp"

namespace plywise::protocols {
namespace {

/// Points follow, up to DONE.
bool takes_points(std::string_view name) {
  constexpr std::array<std::string_view, 9> whole{"board",
                                                  "swap2board",
                                                  "yxboard",
                                                  "yxblock",
                                                  "yxblockundo",
                                                  "yxblockpath",
                                                  "yxblockpathundo",
                                                  "yxsetbestmovedatabase",
                                                  "yxclearbestmovedatabase"};
  return std::ranges::count(whole, name) > 0 || name.starts_with("yxquerydatabase") ||
         name.starts_with("yxdeletedatabase") ||
         (name.starts_with("yxedit") && name.ends_with("database")) ||
         (name.starts_with("yxsoosorvstep") && name != "yxsoosorvstep1");
}

/// The name of a file follows.
bool takes_path(std::string_view name) {
  constexpr std::array<std::string_view, 11> whole{
      "yxhashdump", "yxhashload", "yxdbtopos", "yxdbtotxt",     "yxdbtotxtall", "yxdbtolib",
      "yxtxttodb",  "yxlibtodb",  "yxdbmerge", "yxsetdatabase", "yxdbsplit"};
  return std::ranges::count(whole, name) > 0;
}

bool has_closing_quote(std::string_view text) {
  for (std::size_t at = 0; at < text.size(); at += text[at] == '\\' ? 2U : 1U) {
    if (text[at] == '"') return true;
  }
  return false;
}

}  // namespace

std::optional<Command> GomocupParser::operator()(std::optional<std::string_view> line) {
  if (!line) return awaited_ == Awaited::nothing ? std::nullopt : finish();
  const std::string plain = with_plain_blanks(*line);
  const std::string_view text = trim(plain);
  if (text.empty()) return std::nullopt;
  if (awaited_ == Awaited::nothing) return begin(text);
  if (awaited_ == Awaited::one_line) return finish();
  if (awaited_ == Awaited::closing_quote) {
    if (has_closing_quote(text)) awaited_ = Awaited::done;
    return std::nullopt;
  }
  const std::string word = lower_case(text);
  if (word == "end") return begin(text);
  // No board has this many points, so the list is refused whatever is left out of it.
  constexpr std::size_t most_kept = 1000;
  if (open_.body.size() < most_kept || word == "done") open_.body.push_back(word.substr(0, 64));
  return word == "done" ? finish() : std::nullopt;
}

std::optional<Command> GomocupParser::begin(std::string_view line) {
  const std::string name = lower_case(line.substr(0, line.find_first_of(" \t")));
  open_ = {name, std::string(trim(line.substr(name.size())))};
  if (name == "info" && words(lower_case(open_.rest), " \t") == words("timeout_turn 0", " "))
    open_.name = move_now;
  if (!takes_points(name) && !takes_path(name)) return finish();
  awaited_ = takes_path(name) ? Awaited::one_line : Awaited::done;
  // A comment may run over several lines, and say anything.
  if (open_.rest.starts_with('"') && !has_closing_quote(open_.rest.substr(1)))
    awaited_ = Awaited::closing_quote;
  return std::nullopt;
}

std::optional<Command> GomocupParser::finish() {
  awaited_ = Awaited::nothing;
  return std::exchange(open_, {});
}

}  // namespace plywise::protocols
