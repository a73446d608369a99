#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "core/files.hpp"
#include "core/text.hpp"
#include "formats/records/formats.hpp"

namespace plywise {
namespace {

enum class Format : std::uint8_t { pgn, sgf, psq, json, jsonl, txt };

Format format_named(const std::string& name) {
  constexpr std::array<std::string_view, 6> names{"pgn", "sgf", "psq", "json", "jsonl", "txt"};
  const auto* const found = std::find(names.begin(), names.end(), lower_case(name));
  if (found == names.end()) {
    throw InputError(
        fmt::format("records are written as pgn, sgf, psq, json, jsonl or txt, not {}; end the "
                    "file's name so, or give --format",
                    quote(name)));
  }
  return static_cast<Format>(found - names.begin());
}

}  // namespace

struct RecordWriter::State {
  State(const std::string& path, Format chosen, std::string style)
      : format(chosen), notation(std::move(style)), file(path) {}

  /// For the formats that are little more than moves.
  void check_plain(const Record& record) {
    const bool is_psq = format == Format::psq;
    if (record.position || record.to_move == Side::second) {
      throw InputError(
          fmt::format("a game from a set-up position does not fit in .{}; write .sgf or .jsonl",
                      is_psq ? "psq" : "txt"));
    }
    if (is_psq && count > 0) {
      throw InputError("a .psq file holds one game; choose it with --index, or write .sgf");
    }
    const auto lose = [&](bool has, const char* what) {
      if (has) lost.insert(what);
    };
    lose(is_psq ? !record.game.starts_with("gomoku") : record.game != "gomoku",
         "the name of the game, which --game gives back");
    lose(!record.comment.empty(), "comments");
    for (const auto& [name, value] : record.tags)
      lose(!is_psq || (name != "first" && name != "second"), "tags");
    for (const RecordedMove& move : record.moves) {
      lose(!move.comment.empty(), "comments");
      lose(!move.tags.empty(), "tags");
      lose(!move.variations.empty(), "variations");
      lose(move.score.has_value(), "scores");
      lose(move.time_ms && !is_psq, "times");
    }
  }

  std::string text_of(const Record& record) {
    if (format == Format::jsonl) return formats::json_text(record) + '\n';
    if (format == Format::json) return (count == 0 ? "[\n" : ",\n") + formats::json_text(record);
    if (format == Format::pgn) return formats::pgn_text(record, notation);
    if (format == Format::sgf) {
      for (const auto& [name, value] : record.tags) {
        if (!formats::sgf_holds(name)) lost.insert("the tag " + quote(name));
      }
      return formats::sgf_text(record);
    }
    check_plain(record);
    return format == Format::psq ? formats::psq_text(record) : formats::move_list_text(record);
  }

  Format format;
  std::string notation;
  OutputFile file;
  std::uint64_t count = 0;
  std::set<std::string> lost;
};

RecordWriter::RecordWriter(const std::string& path, const WriteOptions& options)
    : state_(std::make_unique<State>(path,
                                     format_named(options.format.value_or(
                                         path == "-" ? "jsonl" : path.substr(path.rfind('.') + 1))),
                                     options.notation)) {}
RecordWriter::RecordWriter(RecordWriter&&) noexcept = default;
RecordWriter& RecordWriter::operator=(RecordWriter&&) noexcept = default;
RecordWriter::~RecordWriter() = default;

void RecordWriter::write(const Record& record) {
  state_->file.stream() << state_->text_of(record);
  state_->file.check();
  ++state_->count;
}

std::vector<std::string> RecordWriter::finish() {
  if (state_->format == Format::json)
    state_->file.stream() << (state_->count == 0 ? "[]\n" : "\n]\n");
  state_->file.commit();
  return {state_->lost.begin(), state_->lost.end()};
}

}  // namespace plywise
