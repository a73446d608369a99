// The files that pages have sent. They are held in memory, and never written anywhere.
#pragma once

#include <condition_variable>
#include <functional>
#include <list>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "plywise/player.hpp"

namespace plywise::server {

/// The upload was never made, or has made way for newer ones. Sending it again mends that.
class UnknownUpload : public InputError {
 public:
  using InputError::InputError;
};

/// Safe to share between threads.
class Uploads {
 public:
  using Bytes = std::shared_ptr<const std::string>;

  using Room = std::shared_ptr<void>;

  /// For a file that is about to arrive, so that those on their way count toward the limit too. It
  /// drops the oldest that are kept, and waits its turn if much else is arriving.
  Room make_room(std::size_t bytes);

  /// Returns its id, which depends on the bytes alone.
  std::string add(std::string bytes, Room room);

  /// Throws UnknownUpload.
  Bytes find(const std::string& id);

  /// The last policy is kept under its `key`, so that a game against it does not read it anew for
  /// each move.
  Player policy(const std::string& key, const std::function<Player()>& make);

 private:
  struct Upload {
    std::string id;
    Bytes bytes;
  };

  void drop_oldest();

  std::mutex mutex_;
  std::condition_variable has_arrived_;
  std::size_t arriving_bytes_ = 0;
  std::list<Upload> uploads_;  // the last used first
  std::string policy_key_;
  std::optional<Player> policy_;
};

}  // namespace plywise::server
