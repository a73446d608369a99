// What the proofs of every game have in common: the table, the checkpoint and the certificate.
#pragma once

#include "certificate/file.hpp"
#include "core/call.hpp"
#include "core/race.hpp"
#include "exact/checkpoint.hpp"
#include "plywise/proof.hpp"

namespace plywise::exact {

/// A game's prover is handed one, and fills in its public members.
class ProofAttempt {
 public:
  /// What a checkpoint holds besides the table.
  struct Extra {
    std::function<Pages()> words;
    std::function<void(std::span<const std::uint32_t>)> restore;
  };

  ProofAttempt(const Game& given, const ProveOptions& asked, const Budget& budget);

  ProofTable& open_table(std::size_t percent_of_memory);
  void close_table() { table_.reset(); }

  /// The answer of `job`, on all the threads, from the checkpoint if there is one.
  template <class Job>
  auto search(const Job& job, Extra extra = {}) {
    std::optional<decltype(job(std::declval<Worker&>()))> answer;
    extra_ = std::move(extra);
    run_saving([&] { answer = race(call.meter, job); });
    return std::move(answer.value());
  }

  void settle(Result result) { proof.result = certificate.claim.result = result; }
  void announce(std::string_view stage) const;
  /// Puts the certificate to the checker, which must accept it.
  void check();
  Proof finish();

  const Game& game;
  const ProveOptions& options;
  Call call;
  MemoryCharge body_charge;
  certificate::Certificate certificate;
  Proof proof;

 private:
  using SteadyClock = std::chrono::steady_clock;

  void run_saving(const std::function<void()>& work);
  void resume();
  void save();
  bool save_or_warn();
  Budget with_checkpoints(Budget budget);

  std::unique_ptr<ProofTable> table_;
  Extra extra_;
  std::optional<Checkpoint> checkpoint_;  // while there is a search to save
  SteadyClock::time_point saved_at_;
};

}  // namespace plywise::exact
