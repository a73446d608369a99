#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "core/text.hpp"
#include "formats/records/formats.hpp"
#include "platform/files.hpp"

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

/// Turns one game after another into the text of a file.
class Formatter {
 public:
  Formatter(const WriteOptions& options, const std::string& usual_format)
      : format_(format_named(options.format.value_or(usual_format))), notation_(options.notation) {}

  std::string add(const Record& record) {
    std::string text = text_of(record);
    ++count_;
    return text;
  }

  [[nodiscard]] std::string_view ending() const {
    if (format_ != Format::json) return "";
    return count_ == 0 ? "[]\n" : "\n]\n";
  }

  [[nodiscard]] std::vector<std::string> lost() const { return {lost_.begin(), lost_.end()}; }

 private:
  /// For the formats that are little more than moves.
  void check_plain(const Record& record) {
    const bool is_psq = format_ == Format::psq;
    if (record.position || record.to_move == Side::second) {
      throw InputError(
          fmt::format("a game from a set-up position does not fit in .{}; write .sgf or .jsonl",
                      is_psq ? "psq" : "txt"));
    }
    if (is_psq && count_ > 0) {
      throw InputError("a .psq file holds one game; choose it with --index, or write .sgf");
    }
    const auto lose = [&](bool has, const char* what) {
      if (has) lost_.insert(what);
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

  void lose_tag(const std::string& name) {
    constexpr std::size_t most_named = 20;
    const std::string what = "the tag " + quote(name);
    lost_.insert(lost_.size() < most_named || lost_.contains(what) ? what : "other tags");
  }

  void check_move_tags(const std::vector<RecordedMove>& line) {
    for (const RecordedMove& move : line) {
      for (const auto& [name, value] : move.tags) {
        const bool is_held = format_ == Format::pgn ? name == "NAG" && formats::is_pgn_mark(value)
                                                    : name != "result" && formats::sgf_holds(name);
        if (!is_held) lose_tag(name);
      }
      for (const auto& variation : move.variations) check_move_tags(variation);
    }
  }

  std::string text_of(const Record& record) {
    if (format_ == Format::jsonl) return formats::json_text(record) + '\n';
    if (format_ == Format::json) return (count_ == 0 ? "[\n" : ",\n") + formats::json_text(record);
    if (format_ == Format::pgn || format_ == Format::sgf) {
      const bool is_pgn = format_ == Format::pgn;
      for (const auto& [name, value] : record.tags) {
        if (!(is_pgn ? formats::pgn_holds(name) : formats::sgf_holds(name))) lose_tag(name);
      }
      check_move_tags(record.moves);
      return is_pgn ? formats::pgn_text(record, notation_) : formats::sgf_text(record);
    }
    check_plain(record);
    return format_ == Format::psq ? formats::psq_text(record) : formats::move_list_text(record);
  }

  Format format_;
  std::string notation_;
  std::uint64_t count_ = 0;
  std::set<std::string> lost_;
};

}  // namespace

struct RecordWriter::State {
  State(const std::string& path, const WriteOptions& options)
      : formatter(options, path == "-" ? "jsonl" : path.substr(path.rfind('.') + 1)), file(path) {}

  Formatter formatter;
  OutputFile file;
};

RecordWriter::RecordWriter(const std::string& path, const WriteOptions& options)
    : state_(std::make_unique<State>(path, options)) {}
RecordWriter::RecordWriter(RecordWriter&&) noexcept = default;
RecordWriter& RecordWriter::operator=(RecordWriter&&) noexcept = default;
RecordWriter::~RecordWriter() = default;

void RecordWriter::write(const Record& record) {
  state_->file.stream() << state_->formatter.add(record);
  state_->file.check();
}

std::vector<std::string> RecordWriter::lost() const {
  return state_->formatter.lost();
}

std::vector<std::string> RecordWriter::finish() {
  state_->file.stream() << state_->formatter.ending();
  state_->file.commit();
  return lost();
}

FormattedRecords format_records(std::span<const Record> records, const WriteOptions& options) {
  Formatter formatter(options, "jsonl");
  std::string text;
  for (const Record& record : records) text += formatter.add(record);
  text += formatter.ending();
  return {std::move(text), formatter.lost()};
}

}  // namespace plywise
