#include "players/deepening.hpp"

#include <algorithm>

#include "core/call.hpp"
#include "players/textbook_player.hpp"
#include "players/trace_recorder.hpp"

namespace plywise::detail {
namespace {

using namespace kinarow;

BestMove search_to(int depth, const PlayerSpec& spec, const Position& position,
                   const BestOptions& options, MemoryAccount& memory, Worker& worker) {
  TraceRecorder recorder(spec, position, depth, options.trace_depth, memory);
  TextbookRequest request{depth, options.seed, {}, options.trace ? &recorder : nullptr};
  BestMove best;
  best.exact = true;
  while (std::ssize(best.lines) < options.multipv) {
    const auto answer = ask_textbook(spec, position, request, worker);
    if (!answer) break;
    best.lines.push_back(answer->line);
    best.exact = best.exact && answer->exact;
    request.excluded.push_back(answer->cell);
    request.observer = nullptr;
  }
  static_cast<Variation&>(best) = best.lines.front();
  best.depth = best.score ? depth : 0;
  if (options.trace) best.trace = recorder.take();
  return best;
}

}  // namespace

BestMove search_textbook(const PlayerSpec& spec, const Position& position,
                         const BestOptions& options, const Budget& budget) {
  const int plies = size_of(position.empty());
  const int last_depth = std::min(plies, options.depth.value_or(spec.depth.value_or(plies)));
  Call call(budget);
  std::optional<BestMove> best;
  try {
    Worker worker(call.meter);
    for (int depth = budget.time || budget.nodes ? 1 : last_depth; depth <= last_depth; ++depth) {
      best = search_to(depth, spec, position, options, call.memory, worker);
      // Max-min's first winning move may be a slow one that only a deeper search can see.
      if (!best->score || (best->exact && spec.method != Method::maxmin)) break;
    }
  } catch (const BudgetExceeded& error) {
    if (!best || error.limit() == Limit::stop) throw;
  }
  // The node that passes the limit is counted, but not searched.
  best->nodes = std::min(call.meter.nodes(), budget.nodes.value_or(call.meter.nodes()));
  return std::move(*best);
}

}  // namespace plywise::detail
