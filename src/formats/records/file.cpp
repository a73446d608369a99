#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "core/text.hpp"
#include "formats/records/formats.hpp"
#include "games/gomoku/records/sgf_tree.hpp"
#include "games/gomoku/rules/notation.hpp"
#include "games/xiangqi/records/pgn_tokens.hpp"

namespace plywise {

std::optional<std::string> Record::tag(std::string_view name) const {
  const auto found =
      std::find_if(tags.begin(), tags.end(), [&](const auto& tag) { return tag.first == name; });
  return found == tags.end() ? std::nullopt : std::optional(found->second);
}

namespace formats {
namespace {

std::size_t start_of_sgf(std::string_view text) {
  // Mail and web pages put words above it.
  for (auto at = text.find('('); at < 4096; at = text.find('(', at + 1)) {
    if (starts_sgf_game(text.substr(at))) return at;
  }
  return nowhere;
}

/// A line with a tag, or with a first move that is numbered and is Xiangqi's.
std::size_t start_of_pgn(std::string_view text, const RecordSink& sink) {
  std::string_view rest = text;
  for (std::string_view line = take_line(rest); !line.empty(); line = take_line(rest)) {
    const std::string plain = with_plain_blanks(line.substr(0, 256));
    const bool is_first_move =
        trim(plain).starts_with("1.") &&
        (sink.game ? lower_case(*sink.game) == "xiangqi" : is_xiangqi_move(plain));
    if (is_first_move || is_pgn_tag(trim(plain)))
      return static_cast<std::size_t>(line.data() - text.data());
  }
  return nowhere;
}

bool is_json(std::string_view text) {
  const std::string_view second = trim(text.substr(text.empty() ? 0 : 1, 64));
  return (text.starts_with('{') && (second.starts_with('"') || second.starts_with('}'))) ||
         (text.starts_with('[') && (second.starts_with('{') || second.starts_with(']')));
}

constexpr std::string_view known_formats =
    "records are PGN, XQF, DhtmlXQ, WXF, SGF, Piskvork's .psq, RIF's XML, RenLib's .lib, JSON or "
    "lists of moves";

InputError from_ccbridge(std::string_view format) {
  return InputError(
      fmt::format("it is CCBridge's {}, which is not read; export it as PGN or XQF", format));
}

bool is_wxf(std::string_view text) {
  for (std::string_view line = take_line(text); !line.empty(); line = take_line(text)) {
    const std::string plain = lower_case(with_plain_blanks(line.substr(0, 64)));
    const auto parts = words(plain, " \t");
    if (parts.size() == 2 && parts[0] == "format" && parts[1] == "wxf") return true;
    if (plain.starts_with("start{")) return true;
    if (line.starts_with('[') || line.starts_with('(')) return false;
  }
  return false;
}

void read_text(TextStream& text, const std::string& name, const RecordSink& sink) {
  const std::string_view start = trim(text.ahead());
  if (is_json(start)) return read_json_records(text, sink);
  if (start_of_psq(start) != nowhere) return read_psq(text, sink);
  if (start.substr(0, 64).find('\0') != nowhere && !starts_sgf_game(start) && !is_pgn_tag(start))
    throw InputError(fmt::format("it is not text; {}", known_formats));
  if (start.starts_with('<') && start.find("<ChineseChessRecord") != nowhere)
    throw from_ccbridge("CBF");
  if (start.starts_with('<') && start.find("<database") != nowhere) return read_rif(text, sink);
  if (is_wxf(start)) return read_wxf(text, sink);
  // A comment in one format may quote another, so the first sign counts. A web page is the
  // exception, as it may show a game's moves above its block.
  const std::size_t sgf = start_of_sgf(start);
  const std::size_t pgn = start_of_pgn(start, sink);
  const std::size_t dhtmlxq = start.find("[DhtmlXQ_");
  const bool has_tags = pgn != nowhere && start[pgn] == '[';
  if (dhtmlxq < std::min(sgf, has_tags ? pgn : nowhere)) return read_dhtmlxq(text, sink);
  if (pgn < sgf) return read_pgn(text, sink);
  if (sgf != nowhere || name.ends_with(".sgf")) return read_sgf(text, sink);
  if (name.ends_with(".pgn")) return read_pgn(text, sink);
  if (start.starts_with('<')) throw InputError(fmt::format("it holds no game; {}", known_formats));
  if (start.starts_with('{') || name.ends_with(".json") || name.ends_with(".jsonl"))
    return read_json_records(text, sink);
  read_move_lists(text, sink);
}

std::string whole_file(std::string bytes, const ByteSource& source, std::size_t most_mb) {
  for (auto more = source(TextStream::block_size); !more.empty();
       more = source(TextStream::block_size)) {
    bytes += more;
    if (bytes.size() > most_mb << 20U)
      throw InputError(fmt::format("it is larger than the limit of {} MiB", most_mb));
  }
  return bytes;
}

}  // namespace

InputError too_deep() {
  return InputError(
      fmt::format("its variations nest deeper than the limit of {}", deepest_variation));
}

void RecordSink::pass_over(std::string_view text) const {
  const std::string plain = with_plain_blanks(text);
  const bool says_something = std::ranges::any_of(plain, [](char c) {
    const auto byte = static_cast<unsigned char>(c);
    return byte >= 0x80 || std::isalnum(byte) != 0;
  });
  if (says_something)
    warn("passed over " +
         quote(fmt::to_string(fmt::join(words(trim(plain).substr(0, 256), " \t\r\n"), " "))));
}

gomoku::Variant RecordSink::variant(gomoku::Variant in_file) const {
  if (game) {
    const auto named = gomoku::read_variant(*game);
    const bool gives_size = game->find(':') != std::string::npos;
    if (!named ||
        (gives_size && (named->width != in_file.width || named->height != in_file.height))) {
      throw InputError(
          fmt::format("it is a game of {}, not {}", gomoku::name_of(in_file), quote(*game)));
    }
    in_file.rule = named->rule;
  }
  return gomoku::read_variant(gomoku::name_of(in_file)).value();  // which checks the size
}

gomoku::Variant variant_of(const Record& record, std::string_view format) {
  if (const auto variant = gomoku::read_variant(record.game)) return *variant;
  throw InputError(
      fmt::format("{} holds Gomoku and Renju, not {}; write .jsonl", format, record.game));
}

std::optional<std::string_view> result_in(std::string_view words) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 4> spellings{{
      {"first",
       " 1-0 1:0 1–0 红胜 紅勝 红先胜 紅先勝 红方胜 紅方勝 先胜 先勝 黑负 黑負 黑先负 黑先負 "},
      {"second",
       " 0-1 0:1 0–1 黑胜 黑勝 黑先胜 黑先勝 黑方胜 黑方勝 红负 紅負 红先负 紅先負 先负 先負 "},
      {"draw", " 1/2-1/2 1/2 ½-½ ½–½ 0.5-0.5 和 和棋 和局 先和 红先和 紅先和 黑先和 "},
      {"", " * "},
  }};
  // Most words are moves, and few of those begin as a result does.
  if (words.empty() || (words[0] >= '2' && words[0] <= 'z') || (words.size() >= 12))
    return std::nullopt;
  const std::string word = ' ' + std::string(words) + ' ';
  for (const auto& [result, known] : spellings) {
    if (known.find(word) != nowhere) return result;
  }
  return std::nullopt;
}

void add_result(Record& record, std::string_view words, const RecordSink& sink) {
  const auto result = result_in(words);
  const bool is_unknown = words.empty() || words == "?" || words == "未知" || result == "";
  if (is_unknown) return;
  const auto known = record.tag("result");
  if (!result)
    return sink.warn(fmt::format("passed over the result {}, which names no winner", quote(words)));
  if (!known) record.tags.emplace_back("result", *result);
  if (known && known != result)
    sink.warn(
        fmt::format("passed over the result {}, as it is not the one given first", quote(words)));
}

void read_any_format(const ByteSource& source, std::string_view name, const RecordSink& sink) {
  std::string start = source(TextStream::block_size);
  if (start.starts_with(shard_magic))
    return read_shard(whole_file(std::move(start), source, largest_shard_mb), sink);
  if (start.starts_with("XQ") && start.find('\0') != nowhere)
    return read_xqf(whole_file(std::move(start), source, largest_game_mb), sink);
  // RenLib's first files have no heading, and open at the centre.
  if (start.starts_with(renlib_magic) ||
      (start.starts_with('\x78') && lower_case(name).ends_with(".lib")))
    return read_renlib(whole_file(std::move(start), source, largest_game_mb), sink);
  if (start.starts_with("CCBridge"))
    throw from_ccbridge(start.starts_with("CCBridgeL") ? "CBL" : "CBR");
  const auto stated = start_of_sgf(start) == nowhere ? std::nullopt : sgf_encoding(start);
  TextStream text(source, std::move(start), sink.encoding, stated);
  read_text(text, lower_case(name), sink);
}

}  // namespace formats
}  // namespace plywise
