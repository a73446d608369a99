// Writes what fit_gomoku_network.py learns from: for each scored position of the shards that it is
// given, if the search would ever evaluate it, these 32-bit numbers.
//
//   how many entries follow; the search's score; the lambda-return
//   how many lines have features, for the mover and for both sides
//   how many moves are candidates, and which was played, or -1
//   with `--weights FILE`, before the shards: their score, and the prior of the move played
//   each entry:  | line 8 | candidate 8, or 255 | feature 16 |   by line, the mover's first
//
// Before them comes a line of JSON, with the digits of a feature's number.
#include <iostream>
#include <nlohmann/json.hpp>

#include "feature_program.hpp"
#include "games/gomoku/engine/picker.hpp"
#include "games/gomoku/engine/tactics.hpp"
#include "games/gomoku/rules/notation.hpp"
#include "games/gomoku/state.hpp"
#include "lambda_return.hpp"

namespace {

using namespace plywise;
using namespace plywise::gomoku;
using Numbers = std::vector<std::int32_t>;

constexpr int no_candidate = 255;

struct Candidates {
  explicit Candidates(const PatternBoard& board) {
    static Experience no_experience;
    static const Amounts amounts;
    numbers.fill(no_candidate);
    const bool is_pressed = board.total(board.enemy(), open_fours) > 0;
    MovePicker picker(board,
                      {.pressure = is_pressed ? search::Pressure::threat : search::Pressure::none},
                      amounts, nullptr, no_experience);
    for (auto next = picker.next();
         next && next->kind != search::Candidate::Kind::remote && count < no_candidate;
         next = picker.next()) {
      numbers[next->move] = count++;
    }
  }

  PointMap<int> numbers;
  int count = 0;
};

struct Entries {
  Entries(const PatternBoard& board, const Candidates& candidates) {
    const Variant& variant = board.variant();
    const FeatureTable features(variant);
    std::array<std::array<FixedList<int, largest_side>, nn::most_lines>, 2> by_line;
    for (const Point point : variant.points()) {
      const auto sites = features.sites(board, point);
      const nn::Crossing crossing = lines_through(variant, point);
      for (std::size_t index = 0; index < 2 * crossing.size(); ++index) {
        const nn::Feature feature = nn::feature_on(sites[index % 2], index / 2);
        if (feature >= blank_features)
          by_line[index % 2][crossing[index / 2]].push_back(candidates.numbers[point] << 16 |
                                                            feature);
      }
    }
    for (const Side side : {board.mover(), board.enemy()}) {
      mover_lines = lines;
      for (const auto& line : by_line[static_cast<std::size_t>(side)]) {
        for (const int entry : line) numbers.push_back(lines << 24 | entry);
        lines += line.empty() ? 0 : 1;
      }
    }
  }

  Numbers numbers;
  int mover_lines = 0;
  int lines = 0;
};

void write(const Numbers& numbers) {
  std::cout.write(reinterpret_cast<const char*>(numbers.data()), std::ssize(numbers) * 4);
}

void write_game(const std::shared_ptr<const nn::LineNetwork>& network, const Record& record) {
  Position position = gomoku::position_of(Game(record.game));
  PatternBoard board(position);
  std::optional<Nnue> nnue;
  if (network) nnue.emplace(board.variant(), network);
  const std::vector<int> worths = lambda_return(record, 200, 0.8);
  for (std::size_t ply = 0; ply < record.moves.size(); ++ply) {
    const std::array played{read_move(position, record.moves[ply].move)};
    const auto score = record.moves[ply].score;
    if (score && board.total(board.enemy(), fives) == 0 && plies_at_a_glance(board) == 0) {
      const Candidates candidates(board);
      const Entries entries(board, candidates);
      const int choice = candidates.numbers[played[0]];
      std::array prior{0};
      if (nnue) nnue->rank(board, played, prior);
      write({static_cast<int>(entries.numbers.size()), *score, worths[ply], entries.mover_lines,
             entries.lines, candidates.count, choice == no_candidate ? -1 : choice,
             nnue ? nnue->score(board) : 0, prior[0]});
      write(entries.numbers);
    }
    position.play(played[0]);
    board.play(played[0]);
  }
}

}  // namespace

int main(int count, char** words) {
  return write_features(count, words, [](const std::optional<nn::Weights>& weights) {
    std::cout << nlohmann::json{{"digits", feature_digits}} << '\n';
    return [network = weights ? network_from(*weights) : nullptr](const Record& record) {
      write_game(network, record);
    };
  });
}
