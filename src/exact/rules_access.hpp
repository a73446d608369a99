// What a user's rules may leave out. plywise/rules.hpp says what each means.
#pragma once

#include <concepts>
#include <functional>
#include <optional>
#include <sstream>
#include <string>

#include "plywise/types.hpp"

namespace plywise::exact {

template <class T>
concept Printable = requires(std::ostream& out, const T& value) {
  out << value;
};

template <class T>
concept Hashable = requires(const T& value) {
  std::hash<T>()(value);
};

template <Printable T>
std::string printed(const T& value) {
  std::ostringstream text;
  text << value;
  return text.str();
}

/// It is held while the rules are asked, and while a state is destroyed.
template <class Rules>
struct GuardOf {};
template <class Rules>
requires requires {
  typename Rules::Guard;
}
struct GuardOf<Rules> : Rules::Guard {};

template <class Rules>
struct RulesAccess {
  using State = typename Rules::State;
  using Move = typename Rules::Move;

  static std::size_t hash(const Rules& rules, const State& state) {
    if constexpr (requires { rules.hash(state); }) {
      return rules.hash(state);
    } else {
      return std::hash<State>()(state);
    }
  }

  static bool are_equal(const Rules& rules, const State& a, const State& b) {
    if constexpr (requires { rules.are_equal(a, b); }) {
      return rules.are_equal(a, b);
    } else {
      return a == b;
    }
  }

  static std::string move_name(const Rules& rules, const Move& move) {
    if constexpr (requires { rules.move_name(move); }) {
      return rules.move_name(move);
    } else if constexpr (std::integral<Move> && !std::same_as<Move, char>) {
      return std::to_string(move);
    } else {
      return printed(move);
    }
  }

  /// It only tells the searches which moves of different positions are alike.
  static std::size_t move_hash(const Rules& rules, const Move& move, std::size_t place) {
    if constexpr (requires { rules.move_hash(move); }) {
      return rules.move_hash(move);
    } else if constexpr (Hashable<Move>) {
      return std::hash<Move>()(move);
    } else if constexpr (std::has_unique_object_representations_v<Move>) {
      return std::hash<std::string_view>()({reinterpret_cast<const char*>(&move), sizeof move});
    } else {
      return place;
    }
  }

  static std::string describe(const Rules& rules, const State& state) {
    if constexpr (requires { rules.describe(state); }) {
      return rules.describe(state);
    } else if constexpr (Printable<State>) {
      return printed(state);
    } else {
      return "state " + std::to_string(hash(rules, state));
    }
  }

  static double evaluate(const Rules& rules, const State& state) {
    if constexpr (requires { rules.evaluate(state); }) {
      return rules.evaluate(state);
    } else {
      return 0;
    }
  }

  static std::size_t heap_bytes(const Rules& rules, const State& state) {
    if constexpr (requires { rules.heap_bytes(state); }) {
      return rules.heap_bytes(state);
    } else {
      return 0;
    }
  }
};

}  // namespace plywise::exact
