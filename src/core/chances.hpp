// The arithmetic of expectimax, on exact fractions.
#pragma once

#include "plywise/types.hpp"

namespace plywise {

inline Chances certain(Result result) {
  return {result == Result::win ? 1 : 0, result == Result::draw ? 1 : 0,
          result == Result::loss ? 1 : 0};
}

inline void add_share(Chances& total, const Rational& probability, const Chances& part) {
  total.win += probability * part.win;
  total.draw += probability * part.draw;
  total.loss += probability * part.loss;
}

/// The agent prefers the higher value, then the lower chance to lose, then the higher to win.
inline bool is_better(const Chances& a, const Chances& b, const Rewards& rewards) {
  const Rational value_a = a.value(rewards);
  const Rational value_b = b.value(rewards);
  if (value_a != value_b) return value_a > value_b;
  return a.loss != b.loss ? a.loss < b.loss : a.win > b.win;
}

/// GMP's arithmetic needs lowest terms, which its two-argument constructor does not give.
inline Rational fraction(const Integer& numerator, const Integer& denominator) {
  if (denominator == 0) throw InputError("a fraction divides by zero");
  Rational number(numerator, denominator);
  number.canonicalize();
  return number;
}

inline Rewards in_lowest_terms(const Rewards& rewards) {
  const auto lowest = [](const Rational& r) { return fraction(r.get_num(), r.get_den()); };
  return {lowest(rewards.win), lowest(rewards.draw), lowest(rewards.loss)};
}

}  // namespace plywise
