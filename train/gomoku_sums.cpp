// The sums of gomoku_sums.py and their gradients, for the processor. They take one position at a
// time, so that its lines stay in the cache, and read it as gomoku_network_features wrote it.
#include <algorithm>
#include <functional>
#include <span>
#include <utility>

#include "gomoku_examples.hpp"
#include "nn/line_network.hpp"
#include "platform/vectors.hpp"

namespace {

using namespace plywise;
using namespace plywise::gomoku_examples;
using nn::key_width;
using nn::line_width;

using Row = std::array<float, line_width>;
using KeyRow = std::array<float, key_width>;
struct alignas(64) LineRows : std::array<Row, 2 * nn::most_lines> {};

/// As `_Chosen` in gomoku_sums.py.
struct Chosen {
  std::int64_t count;
  const std::int64_t* starts;
  const std::int32_t* numbers;
  std::int64_t features;
};

/// Weights, or their gradients. Each array of gates or keys has two for each feature.
struct TotalTables {
  Row* rows;
  Row* threshold;
  Row* gates;
};
struct PriorTables {
  Row* rows;
  Row* threshold;
  KeyRow* keys;
  std::array<KeyRow, 2>* outlooks;  // by the position and the role
};
using Totals = std::array<Row, 4>;
using Priors = std::array<float, no_candidate + 1>;

/// The compiler would not use one unasked, for fear that the rows overlap.
using Vector = float __attribute__((vector_size(sizeof(KeyRow)), aligned(4), may_alias));

Vector& vector_at(float& first) {
  return reinterpret_cast<Vector&>(first);
}

const Vector& vector_at(const float& first) {
  return reinterpret_cast<const Vector&>(first);
}

void add(Row& sum, const Row& more) {
  for (std::size_t lane = 0; lane < line_width; lane += key_width)
    vector_at(sum[lane]) += vector_at(more[lane]);
}

void add_product(Row& sum, const Row& one, const Row& other) {
  for (std::size_t lane = 0; lane < line_width; lane += key_width)
    vector_at(sum[lane]) += vector_at(one[lane]) * vector_at(other[lane]);
}

Row clipped(Row row) {
  for (float& value : row) value = std::min(std::max(value, 0.F), 1.F);
  return row;
}

Row before_clipping(Row gradient, const Row& value) {
  for (std::size_t lane = 0; lane < line_width; ++lane)
    gradient[lane] = value[lane] * (1 - value[lane]) > 0 ? gradient[lane] : 0;
  return gradient;
}

/// One position, with its lines worked out.
class Example {
 public:
  Example(const Chosen& chosen, std::int64_t index, const Row* rows, const Row& threshold)
      : head_(*reinterpret_cast<const Head*>(chosen.numbers + chosen.starts[index])),
        entries_(reinterpret_cast<const Entry*>(&head_ + 1),
                 static_cast<std::size_t>(head_.size - directions * head_.threats)),
        looks_(reinterpret_cast<const Look*>(entries_.data() + entries_.size())),
        features_(static_cast<std::size_t>(chosen.features)) {
    Row start;
    std::ranges::transform(threshold, start.begin(), std::negate());
    std::fill_n(lines_.begin(), head_.lines, start);
    for (const Entry entry : entries_) add(lines_[entry.line], rows[entry.feature]);
    std::transform(lines_.begin(), lines_.begin() + head_.lines, lines_.begin(), clipped);
  }

  void add_totals(const TotalTables& tables, Totals& totals) const {
    for (int line = 0; line < head_.lines; ++line)
      add(totals[role_of(line)], lines_[static_cast<std::size_t>(line)]);
    for (int threat = 0; threat < head_.threats; ++threat)
      add(totals[total_for(threat)], threat_at(threat, tables.gates));
  }

  void learn(const TotalTables& tables, const Totals& given, const TotalTables& gradients) const {
    LineRows lines;
    std::fill_n(lines.begin(), head_.mover_lines, given[0]);
    std::fill(lines.begin() + head_.mover_lines, lines.begin() + head_.lines, given[1]);
    for (int threat = 0; threat < head_.threats; ++threat) {
      const Row own = before_clipping(given[total_for(threat)], threat_at(threat, tables.gates));
      for_each_gate(threat, [&](std::size_t gate, std::size_t line) {
        add_product(gradients.gates[gate], own, lines_[line]);
        add_product(lines[line], own, tables.gates[gate]);
      });
    }
    learn_rows(lines, gradients.rows, *gradients.threshold);
  }

  void add_priors(const PriorTables& tables, std::int64_t index, Priors& priors) const {
    alignas(64) std::array<KeyRow, no_candidate + 1> products;
    std::fill_n(products.begin(), head_.candidates, KeyRow{});
    products.back() = {};
    for (const Entry entry : entries_) {
      const KeyRow& outlook = tables.outlooks[index][role_of(entry.line)];
      vector_at(products[entry.candidate].front()) +=
          vector_at(tables.keys[key_of(entry)].front()) *
          (vector_at(lines_[entry.line].front()) + vector_at(outlook.front()));
    }
    for (std::size_t lane = 0; lane < key_width; ++lane) {
      for (std::size_t move = 0; std::cmp_less(move, head_.candidates); ++move)
        priors[move] += products[move][lane];
    }
  }

  void learn(const PriorTables& tables, std::int64_t index, const Priors& given,
             const PriorTables& gradients) const {
    LineRows lines;
    std::fill_n(lines.begin(), head_.lines, Row{});
    for (const Entry entry : entries_) {
      const float factor = given[entry.candidate];
      const KeyRow& outlook = tables.outlooks[index][role_of(entry.line)];
      vector_at(gradients.keys[key_of(entry)].front()) +=
          factor * (vector_at(lines_[entry.line].front()) + vector_at(outlook.front()));
      vector_at(lines[entry.line].front()) +=
          factor * vector_at(tables.keys[key_of(entry)].front());
    }
    for (int line = 0; line < head_.lines; ++line) {
      vector_at(gradients.outlooks[index][role_of(line)].front()) +=
          vector_at(lines[static_cast<std::size_t>(line)].front());
    }
    learn_rows(lines, gradients.rows, *gradients.threshold);
  }

 private:
  [[nodiscard]] std::size_t role_of(int line) const { return line < head_.mover_lines ? 0 : 1; }
  [[nodiscard]] std::size_t total_for(int threat) const {
    return threat < head_.mover_threats ? 2 : 3;
  }
  [[nodiscard]] std::size_t key_of(Entry entry) const {
    return role_of(entry.line) * features_ + entry.feature;
  }

  template <class Visit>
  void for_each_gate(int threat, Visit visit) const {
    for (const Look look : std::span(looks_ + std::ptrdiff_t{directions} * threat, directions)) {
      if (look.own_line != no_line) visit(look.feature, look.own_line);
      if (look.rival_line != no_line) visit(features_ + look.feature, look.rival_line);
    }
  }

  [[nodiscard]] Row threat_at(int threat, const Row* gates) const {
    Row sum{};
    for_each_gate(threat, [&](std::size_t gate, std::size_t line) {
      add_product(sum, gates[gate], lines_[line]);
    });
    return clipped(sum);
  }

  void learn_rows(LineRows& lines, Row* rows, Row& threshold) const {
    Row total{};
    for (std::size_t line = 0; std::cmp_less(line, head_.lines); ++line) {
      lines[line] = before_clipping(lines[line], lines_[line]);
      add(total, lines[line]);
    }
    std::ranges::transform(threshold, total, threshold.begin(), std::minus());
    for (const Entry entry : entries_) add(rows[entry.feature], lines[entry.line]);
  }

  const Head& head_;
  std::span<const Entry> entries_;
  const Look* looks_;
  std::size_t features_;
  LineRows lines_;
};

template <class Work>
[[PLYWISE_AVX512, gnu::flatten]] void compiled_for_avx512(const Work& work) {
  work();
}

template <class Tables, class Work>
void for_each_example(const Chosen& chosen, const Tables& tables, Work work) {
  const auto all = [&] {
    for (std::int64_t index = 0; index < chosen.count; ++index) {
      const std::int32_t* next = chosen.numbers + chosen.starts[(index + 1) % chosen.count];
      for (std::ptrdiff_t ahead = 0; ahead < 384; ahead += 16) __builtin_prefetch(next + ahead);
      work(Example(chosen, index, tables.rows, *tables.threshold), index);
    }
  };
  if (usable_vectors() == Vectors::avx512) return compiled_for_avx512(all);
  with_avx2(all);
}

}  // namespace

// Each adds to its last argument.
extern "C" {

void totals(Chosen chosen, const TotalTables* tables, Totals* out) {
  for_each_example(chosen, *tables, [&](const Example& example, std::int64_t index) {
    example.add_totals(*tables, out[index]);
  });
}

void totals_gradients(Chosen chosen, const TotalTables* tables, const Totals* given,
                      const TotalTables* out) {
  for_each_example(chosen, *tables, [&](const Example& example, std::int64_t index) {
    example.learn(*tables, given[index], *out);
  });
}

void priors(Chosen chosen, const PriorTables* tables, Priors* out) {
  for_each_example(chosen, *tables, [&](const Example& example, std::int64_t index) {
    example.add_priors(*tables, index, out[index]);
  });
}

void priors_gradients(Chosen chosen, const PriorTables* tables, const Priors* given,
                      const PriorTables* out) {
  for_each_example(chosen, *tables, [&](const Example& example, std::int64_t index) {
    example.learn(*tables, index, given[index], *out);
  });
}
}
