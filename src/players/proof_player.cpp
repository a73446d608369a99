#include "players/proof_player.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <mutex>

#include "certificate/check.hpp"
#include "certificate/follower.hpp"
#include "core/call.hpp"
#include "core/random.hpp"
#include "core/text.hpp"
#include "players/thinker.hpp"
#include "plywise/proof.hpp"

namespace plywise::detail {

/// A certificate, read and checked when it is first needed. Safe to share between threads.
class ProofBook {
 public:
  ProofBook(std::string path, const PlayerOptions& options)
      : path_(std::move(path)), on_note_(options.on_note) {
    const std::string missing = lower_case(trim(options.policy.missing.value_or("")));
    must_know_ = missing == "error";
    plays_first = missing == "first";
  }

  /// Throws InputError unless the certificate is valid, and for this game.
  void open(const std::string& game, Meter& meter) {
    const std::scoped_lock lock(mutex_);
    if (!contents_) contents_ = load(meter);
    if (const std::string& own = contents_->game; own != game) {
      throw InputError(fmt::format("{} is a proof for {}, not {}; choose the game with --game",
                                   quote(path_), own, game));
    }
  }

  /// The strategy's move, counted row by row, if it leads to this board. `order` has moves that may
  /// have been played, the earliest first.
  std::optional<int> move(const std::string& board, Side side, std::span<const int> order,
                          Worker& worker) {
    const auto found = retraced(board, side, order, worker);
    if (found) return found;
    const std::string fault = fmt::format("{} has no strategy for some positions", quote(path_));
    if (must_know_) throw InputError(fmt::format("{}, such as {}", fault, quote(board)));
    const std::scoped_lock lock(mutex_);
    if (on_note_ && worker.index() == 0 && !std::exchange(has_warned_, true)) {
      on_note_(fmt::format("{}, and plays {} there", fault,
                           plays_first ? "the first legal move" : "at random"));
    }
    return std::nullopt;
  }

  bool plays_first = false;

 private:
  /// It outlives the call that loaded it, so it has an account of its own.
  struct Contents {
    explicit Contents(std::size_t limit_mb) : memory(limit_mb), charge(memory) {}

    MemoryAccount memory;
    MemoryCharge charge;
    certificate::Certificate proof;
    std::string game;
    std::string board;
    std::array<std::unique_ptr<certificate::Follower>, 2> strategies;  // by side
  };

  std::unique_ptr<Contents> load(Meter& meter) const {
    const std::string bytes = read_certificate(path_);
    auto contents = std::make_unique<Contents>(meter.memory().room_mb());
    try {
      const auto& proof = contents->proof = certificate::unpack(bytes, contents->charge);
      const Game game = claimed_game(proof.claim);
      contents->game = game.name();
      contents->board = game.position();
      Worker worker(meter);
      certificate::check(proof, contents->memory, worker);
      const bool is_small =
          certificate::Layout(proof.claim).rule == certificate::Layout::Rule::k_in_a_row;
      for (const Side side : {Side::first, Side::second}) {
        if (!proof.claim.backs(side)) continue;
        contents->strategies[static_cast<std::size_t>(side)] =
            (is_small ? certificate::follow_lines : certificate::follow_fives)(proof, side,
                                                                               contents->charge);
      }
    } catch (const certificate::Flaw& flaw) {
      throw InputError(fmt::format("{} is not a valid proof: {}", quote(path_), flaw.what()));
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}: {}", quote(path_), error.what()));
    }
    return contents;
  }

  std::optional<int> retraced(const std::string& board, Side side, std::span<const int> order,
                              Worker& worker) const {
    const auto& strategy = contents_->strategies[static_cast<std::size_t>(side)];
    if (!strategy) return std::nullopt;
    std::vector<int> ours;
    std::vector<int> theirs;
    for (std::size_t cell = 0; cell < board.size(); ++cell) {
      if (board[cell] == contents_->board[cell]) continue;
      if (contents_->board[cell] != '.') return std::nullopt;
      ((board[cell] == 'x') == (side == Side::first) ? ours : theirs)
          .push_back(static_cast<int>(cell));
    }
    std::ranges::stable_sort(theirs, {}, [&](int cell) { return std::ranges::find(order, cell); });
    return retrace(*strategy, side == contents_->proof.claim.to_move, ours, theirs, worker);
  }

  std::string path_;
  std::function<void(std::string_view)> on_note_;
  bool must_know_ = false;
  std::mutex mutex_;
  std::unique_ptr<Contents> contents_;
  bool has_warned_ = false;
};

namespace {

class ProofThinker final : public Thinker {
 public:
  ProofThinker(Player player, std::optional<std::uint64_t> seed)
      : player_(std::move(player)), random_(seed) {}

  void reseed(std::optional<std::uint64_t> seed) override { random_ = Random(seed); }

  BestMove think(const Game& game, const BestOptions& /*options*/, const Budget& budget) override {
    Budget unhurried = budget;
    unhurried.time.reset();
    Call call(unhurried);
    ProofBook& book = *player_.spec().proof;
    book.open(game.name(), call.meter);

    const std::vector<Square> squares = game.board().squares;
    std::vector<int> order;
    for (const std::string& move : game.moves()) {
      order.push_back(
          static_cast<int>(std::ranges::find(squares, move, &Square::name) - squares.begin()));
    }
    Worker worker(call.meter);
    if (const auto cell = book.move(game.position(), game.to_move(), order, worker)) {
      return bare_move(game, squares[static_cast<std::size_t>(*cell)].name);
    }
    const auto legal = game.legal_moves();
    return bare_move(game, legal[book.plays_first ? 0 : random_.below(legal.size())]);
  }

 private:
  Player player_;
  Random random_;
};

}  // namespace

Game claimed_game(const certificate::Claim& claim) {
  const certificate::Layout layout(claim);
  try {
    Game game(claim.game, {layout.cells, claim.to_move});
    certificate::require(game.position() == layout.cells && game.to_move() == claim.to_move,
                         "its position is not as plywise writes it");
    return game;
  } catch (const InputError& error) {
    throw certificate::Flaw(fmt::format("its position is impossible: {}", error.what()));
  }
}

PlayerSpec proof_player(const std::string& path, const PlayerOptions& options) {
  PlayerSpec spec{"proof:" + path, Method::proof, 0, std::nullopt, {}};
  spec.proof = std::make_shared<ProofBook>(path, options);
  return spec;
}

void open_proof(const PlayerSpec& spec, const std::string& game, Meter& meter) {
  spec.proof->open(game, meter);
}

ProofMove proof_move(const PlayerSpec& spec, const std::string& board, Side side, Worker& worker) {
  return {spec.proof->move(board, side, {}, worker), spec.proof->plays_first};
}

std::unique_ptr<Thinker> make_proof_thinker(Player player, std::optional<std::uint64_t> seed) {
  return std::make_unique<ProofThinker>(std::move(player), seed);
}

}  // namespace plywise::detail
