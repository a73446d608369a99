// `cmd:`, a program that is sent a board a line and answers with a line each.
#include <fmt/format.h>

#include <cmath>

#include "core/text.hpp"
#include "games/kinarow/policy/strategies.hpp"
#include "platform/child_process.hpp"

namespace plywise::kinarow {
namespace {

using namespace std::chrono_literals;

class Program {
 public:
  Program(const std::string& command, const PolicyOptions& options, const Geometry& geometry)
      : name_(quote("cmd:" + command)),
        reading_(options),
        presenter_(reading_),
        first_action_(reading_.numberings(geometry).front().first()),
        answer_time_(options.answer_time),
        process_(command) {}

  void answer(std::span<const Position> positions, std::span<double> values, Meter& meter) {
    for (const Position& position : positions) process_.send(board_line(position));
    const std::size_t cells = values.size() / positions.size();
    for (std::size_t index = 0; index < positions.size(); ++index) {
      const std::string line = await_line(positions[index], meter);
      if (!read_answer(line, values.subspan(index * cells, cells))) {
        throw failure(
            positions[index],
            fmt::format("it answered {}, which is not a move from {} to {} or a value for each",
                        quote(trim(line)), first_action_,
                        static_cast<int>(cells) - 1 + first_action_));
      }
    }
    int blank_lines = 0;
    // One line too many would give every later board the answer to another.
    for (auto extra = process_.read_line(0ms); extra; extra = process_.read_line(0ms)) {
      if (trim(*extra).empty() && ++blank_lines < 100) continue;
      if (trim(*extra).empty()) break;
      throw failure(
          positions.back(),
          fmt::format("it wrote the extra line {}; write one line for each board", quote(*extra)));
    }
  }

 private:
  [[nodiscard]] InputError failure(const Position& position, std::string_view what) const {
    return InputError(fmt::format("{}: on {}, {}", name_, board_phrase(position), what));
  }

  [[nodiscard]] std::string board_line(const Position& position) const {
    std::vector<double> cells(position.geometry().cells());
    presenter_.write(position, cells);
    if (reading_.coding) return fmt::format("{}\n", fmt::join(cells, ","));
    std::string line;
    for (const double cell : cells) line += "o.x"[static_cast<int>(cell) + 1];
    return line + '\n';
  }

  std::string await_line(const Position& position, Meter& meter) {
    const auto deadline = std::chrono::steady_clock::now() + answer_time_;
    while (true) {
      const auto line = process_.read_line(20ms);
      meter.check();
      if (line && !trim(*line).empty()) return *line;
      if (process_.has_ended())
        throw failure(position, fmt::format("it {} without an answer", process_.stop()));
      if (std::chrono::steady_clock::now() < deadline) continue;
      throw failure(
          position,
          fmt::format("it gave no answer within {} ms; it must flush its output after each "
                      "line, and --answer-time allows longer",
                      answer_time_.count()));
    }
  }

  /// `4`, or several moves that are equally likely; `0:0.5 4:0.5`; or a value for each action.
  [[nodiscard]] bool read_answer(std::string_view line, std::span<double> values) const {
    const auto parts = words(line, " \t\r,;[](){}'\"");
    std::vector<double> moves(values.begin(), values.end());
    bool are_moves = !parts.empty();
    for (std::size_t index = 0; index < parts.size() && are_moves; ++index) {
      auto halves = split(parts[index], ":");
      if (halves.size() == 2 && halves[1].empty() && index + 1 < parts.size())
        halves[1] = parts[++index];
      const auto number = all_digits(halves[0]) ? formats::read_number(halves[0]) : std::nullopt;
      const auto value = halves.size() == 2 ? formats::read_number(halves[1]) : 1.0;
      const double action = number.value_or(-1) - first_action_;
      are_moves = halves.size() <= 2 && value && action >= 0 &&
                  action < static_cast<double>(moves.size()) &&
                  std::isnan(moves[static_cast<std::size_t>(action)]);
      if (are_moves) moves[static_cast<std::size_t>(action)] = *value;
    }
    if (are_moves) std::copy(moves.begin(), moves.end(), values.begin());
    if (are_moves || parts.size() != values.size()) return are_moves;
    for (std::size_t action = 0; action < values.size(); ++action) {
      const auto value = formats::read_number(parts[action]);
      if (!value) return false;
      values[action] = *value;
    }
    return true;
  }

  std::string name_;
  formats::Reading reading_;
  Presenter presenter_;
  int first_action_;
  std::chrono::milliseconds answer_time_;
  ChildProcess process_;
};

}  // namespace

Answerer program_answerer(const std::string& command, const PolicyOptions& options,
                          const Geometry& geometry) {
  return std::bind_front(&Program::answer, std::make_shared<Program>(command, options, geometry));
}

}  // namespace plywise::kinarow
