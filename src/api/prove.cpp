#include <fmt/format.h>

#include <stdexcept>

#include "certificate/check.hpp"
#include "core/call.hpp"
#include "core/race.hpp"
#include "exact/checkpoint.hpp"
#include "games/gomoku/rules/notation.hpp"
#include "games/gomoku/solver/prover.hpp"
#include "games/gomoku/state.hpp"
#include "games/kinarow/solver/proof/writer.hpp"
#include "games/kinarow/state.hpp"
#include "plywise/proof.hpp"

namespace plywise {
namespace {

using SteadyClock = std::chrono::steady_clock;

/// What the proofs of both games have in common: the table, the checkpoint and the certificate.
class Attempt {
 public:
  Attempt(const Game& game, const ProveOptions& options, const Budget& budget)
      : game_(game),
        options_(options),
        call_(with_checkpoints(budget)),
        body_charge_(call_.memory),
        certificate_{{game.name(), game.position(), game.to_move()}, 0, {}} {}

  Proof run() {
    if (const auto outcome = game_.outcome()) {
      report_ending(*outcome);
    } else if (detail::is_kinarow(game_)) {
      prove_lines(detail::kinarow_position(game_));
    } else {
      prove_five(detail::gomoku_position(game_, "prove"));
    }
    if (options_.certificate && proof_.result) {
      body_charge_.add(certificate_.body.size());
      proof_.certificate = pack(certificate_);
    }
    proof_.nodes = call_.meter.nodes();
    return std::move(proof_);
  }

 private:
  void report_ending(const Outcome& outcome) {
    const Result unless_drawn = outcome.winner == game_.to_move() ? Result::win : Result::loss;
    settle(outcome.winner ? unless_drawn : Result::draw);
    if (!options_.certificate) return;
    if (detail::is_kinarow(game_)) return kinarow::write_ending(certificate_);
    if (outcome.line.empty() || proof_.result == Result::win)
      throw InputError("the game is already over, so there is no strategy to certify");
  }

  void prove_lines(const kinarow::Position& position) {
    open_table(options_.certificate ? 60 : 100);
    kinarow::Prover prover(position.geometry(), *table_);
    const auto answers =
        search([&](Worker& worker) { return prover.settle(position.stones(), worker); });
    settle(answers.result().value());
    Worker worker(call_.meter);
    if (const auto cell = prover.good_move(position.stones(), answers, worker))
      proof_.move = std::to_string(*cell);
    if (!options_.certificate) return;
    announce("writing the certificate");
    kinarow::write_proof(prover, answers, certificate_, call_.memory, body_charge_, worker);
    table_.reset();
    check();
  }

  void prove_five(const gomoku::Position& position) {
    open_table(50);
    gomoku::StepStore& steps = steps_.emplace(position.variant(), call_.memory);
    gomoku::Prover prover(*table_, steps);
    const auto win = search([&](Worker& worker) { return prover.settle(position, worker); });
    if (!win) return;
    settle(win->move ? Result::win : Result::loss);
    if (win->move) proof_.move = name_of(position.variant(), *win->move);
    table_.reset();
    prover.write(position.variant(), *win, certificate_, call_.memory, body_charge_);
    check();
  }

  void open_table(std::size_t percent_of_memory) {
    table_ = std::make_unique<exact::ProofTable>(
        (call_.memory.room_mb() << 20U) / 100 * percent_of_memory, call_.memory);
  }

  void settle(Result result) {
    proof_.result = result;
    certificate_.claim.result = result;
  }

  template <class Job>
  auto search(const Job& job) -> decltype(job(std::declval<Worker&>())) {
    resume();
    announce("searching");
    try {
      auto answer = race(call_.meter, job);
      save_or_warn();
      checkpoint_.reset();
      return answer;
    } catch (const BudgetExceeded& error) {
      if (save_or_warn()) throw;
      throw BudgetExceeded(error.limit(), fmt::format("{}; and {}", error.what(), proof_.warning));
    }
  }

  void resume() {
    if (!options_.checkpoint) return;
    announce("reading the checkpoint");
    const exact::Checkpoint checkpoint(
        *options_.checkpoint,
        fmt::format("{} {} {}", game_.name(), game_.position(), to_string(game_.to_move())));
    const auto take_words = [&](std::span<const std::uint32_t> words) {
      if (steps_) steps_->restore(words);
    };
    Worker worker(call_.meter);
    proof_.resumed_nodes = checkpoint.load(*table_, take_words, worker);
    checkpoint_ = checkpoint;
    saved_at_ = SteadyClock::now();
    if (!proof_.resumed_nodes) save();  // A path that cannot be written should show at once.
  }

  void save() {
    if (!checkpoint_) return;
    const auto words = [&] { return steps_ ? steps_->words() : exact::Pages(); };
    checkpoint_->save(*table_, words, proof_.resumed_nodes.value_or(0) + call_.meter.nodes());
    saved_at_ = SteadyClock::now();
  }

  /// The search is worth more than its checkpoint, and a later save may succeed.
  bool save_or_warn() {
    try {
      save();
      return true;
    } catch (const InputError& error) {
      saved_at_ = SteadyClock::now();
      if (std::exchange(proof_.warning, error.what()).empty() && options_.on_warning)
        options_.on_warning(proof_.warning);
      return false;
    }
  }

  /// Progress is reported on the calling thread, which makes it the place to save.
  Budget with_checkpoints(Budget budget) {
    budget.progress = [this, given = budget.progress](const Progress& progress) {
      if (given) given(progress);
      if (SteadyClock::now() - saved_at_ >= options_.checkpoint_interval) save_or_warn();
    };
    return budget;
  }

  void check() {
    announce("checking the certificate");
    try {
      Worker worker(call_.meter);
      certificate::check(certificate_, call_.memory, worker);
    } catch (const certificate::Flaw& flaw) {
      throw std::logic_error(fmt::format("the checker refuses the proof: {}", flaw.what()));
    }
  }

  void announce(std::string_view stage) const {
    if (options_.on_stage) options_.on_stage(stage);
  }

  const Game& game_;
  const ProveOptions& options_;
  detail::Call call_;
  MemoryCharge body_charge_;
  std::unique_ptr<exact::ProofTable> table_;
  std::optional<gomoku::StepStore> steps_;
  std::optional<exact::Checkpoint> checkpoint_;  // while there is a search to save
  SteadyClock::time_point saved_at_;
  certificate::Certificate certificate_;
  Proof proof_;
};

}  // namespace

Proof prove(const Game& game, const ProveOptions& options, const Budget& budget) {
  if (game.name() == "xiangqi") {
    throw InputError("prove is for tictactoe, mnk:W,H,K, gomoku, standard and renju, not xiangqi");
  }
  return Attempt(game, options, budget).run();
}

}  // namespace plywise
