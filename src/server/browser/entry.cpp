// The JSON interface as a WebAssembly module. Each of the page's workers has one, and gives it one
// call at a time.
#include <chrono>
#include <map>
#include <stdexcept>
#include <utility>

#include "server/interface.hpp"

extern "C" {
void plywise_send(const char* line, std::size_t length);
/// The worker may read its messages meanwhile.
bool plywise_is_wanted();
}

namespace plywise::server {
namespace {

std::string arriving;
/// By the game.
std::map<std::string, std::string> given_weights;
/// The game whose weights this call has asked for in vain, if any. Nothing more of it is sent.
const char* lacking = nullptr;

Interface& shared_interface() {
  // A quarter of it for one search is what a phone's browser can be relied on to give.
  static Interface made{Limits{.memory_mb = 1024}};
  return made;
}

bool send(std::string_view line) {
  if (lacking != nullptr) return false;
  plywise_send(line.data(), line.size());
  return true;
}

}  // namespace

/// Each game's `shipped_weights` is this, in a browser.
// NOLINTNEXTLINE(misc-use-internal-linkage): the build writes its callers
std::string_view fetched_weights(const char* game) {
  if (const auto found = given_weights.find(game); found != given_weights.end())
    return found->second;
  lacking = game;
  throw std::runtime_error("the weights have yet to be fetched");
}

/// Where to put the bytes for the next of the calls below.
extern "C" char* plywise_room(std::size_t length) {
  arriving.resize(length);
  return arriving.data();
}

/// The bytes are the call's name, and then its request. If this returns the name of a game, the
/// call must be made again once that game's weights are given, so that its time starts afresh.
extern "C" const char* plywise_answer(std::size_t name_length) {
  using Clock = std::chrono::steady_clock;
  constexpr std::chrono::milliseconds between_looks{20};
  auto looked = Clock::now();
  bool is_wanted = true;
  const auto is_there = [&] {
    if (is_wanted && Clock::now() - looked >= between_looks) {
      is_wanted = plywise_is_wanted();
      looked = Clock::now();
    }
    return is_wanted;
  };
  const std::string bytes = std::exchange(arriving, {});
  shared_interface().answer(std::string_view(bytes).substr(0, name_length),
                            std::string_view(bytes).substr(name_length), {send, is_there});
  return lacking;
}

extern "C" void plywise_give_weights() {
  given_weights[std::exchange(lacking, nullptr)] = std::exchange(arriving, {});
}

extern "C" void plywise_upload() {
  send(shared_interface().upload(std::exchange(arriving, {}), nullptr));
}

}  // namespace plywise::server
