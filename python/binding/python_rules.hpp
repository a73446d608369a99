// A subclass of plywise.Rules, as the concept of plywise/rules.hpp. Every call needs the GIL.
#pragma once

#include "python/binding/binding.hpp"

namespace plywise::python {

class PythonRules {
 public:
  struct State {
    nb::object value;
    /// What tells it from others: the value itself, unless the rules have a `state_key`.
    nb::object key;
    std::size_t hash;
  };
  using Move = nb::object;
  using Guard = nb::gil_scoped_acquire;

  explicit PythonRules(const nb::object& rules);

  [[nodiscard]] const nb::object& object() const { return methods_->object; }
  /// Throws BrokenRule if it cannot be hashed.
  [[nodiscard]] State state_of(nb::object value) const;

  [[nodiscard]] State start() const { return state_of(methods_->start()); }
  [[nodiscard]] Side to_move(const State& state) const;
  [[nodiscard]] std::vector<Move> moves(const State& state) const;
  [[nodiscard]] State play(const State& state, const Move& move) const;
  [[nodiscard]] std::optional<Side> winner(const State& state) const;
  [[nodiscard]] double evaluate(const State& state) const;
  [[nodiscard]] std::string describe(const State& state) const;
  [[nodiscard]] std::size_t heap_bytes(const State& state) const;

  static std::size_t hash(const State& state) { return state.hash; }
  static bool are_equal(const State& a, const State& b);
  static std::string move_name(const Move& move);
  /// Python's own hash of a string changes from run to run, and the searches must not.
  static std::size_t move_hash(nb::handle move);

 private:
  /// Those that the rules may leave out are null if they do.
  struct Methods {
    nb::object object, start, to_move, moves, play, winner, describe, evaluate, state_key, size_of;
    mutable std::array<nb::object, 1024> recent_moves{};
  };

  /// The graph keeps every move, and most are tuples that it has had before. They are kept once.
  [[nodiscard]] Move interned(nb::handle move) const;

  [[nodiscard]] Side side_in(const nb::object& answer, const State& state, const char* rule) const;
  [[nodiscard]] BrokenRule broken(const char* rule, nb::handle answer, const State& state) const;

  std::shared_ptr<const Methods> methods_;
};

}  // namespace plywise::python
