// How an engine declares the amounts that games can tune: each once, with its range.
#pragma once

#include <map>
#include <string>
#include <vector>

namespace plywise::search {

struct Parameter {
  std::string_view name;
  int value;
  int least;
  int most;
  /// The search no longer has it. It is still accepted, so that older commands and tunings run.
  bool is_retired = false;
};

/// Values in place of the usual ones, by name.
using Tuning = std::map<std::string, int, std::less<>>;

/// The first member of a struct of amounts, whose other members are initialised by calling it.
class Tuner {
 public:
  Tuner() = default;
  explicit Tuner(const Tuning& given) : given_(&given) {}
  explicit Tuner(std::vector<Parameter>& listed) : listed_(&listed) {}

  int operator()(std::string_view name, int value, int least, int most) const {
    if (listed_ != nullptr) listed_->push_back({name, value, least, most});
    if (given_ == nullptr) return value;
    const auto found = given_->find(name);
    return found == given_->end() ? value : found->second;
  }

 private:
  const Tuning* given_ = nullptr;
  std::vector<Parameter>* listed_ = nullptr;
};

template <class Amounts>
std::vector<Parameter> parameters_of() {
  std::vector<Parameter> listed;
  [[maybe_unused]] const Amounts amounts{Tuner(listed)};
  if constexpr (requires { &Amounts::list_retired; }) {
    const std::size_t in_use = listed.size();
    Amounts::list_retired(Tuner(listed));
    for (std::size_t index = in_use; index < listed.size(); ++index)
      listed[index].is_retired = true;
  }
  return listed;
}

}  // namespace plywise::search
