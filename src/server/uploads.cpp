#include "server/uploads.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/text.hpp"
#include "server/limits.hpp"

namespace plywise::server {

Uploads::Room Uploads::make_room(std::size_t bytes) {
  std::unique_lock lock(mutex_);
  // A small file has half as much again to come in by, past large ones that have stalled.
  const std::size_t most =
      arriving_upload_bytes + (bytes <= largest_record_file ? largest_upload : 0);
  has_arrived_.wait(lock, [&] { return arriving_bytes_ + bytes <= most; });
  arriving_bytes_ += bytes;
  drop_oldest();
  return {nullptr, [this, bytes](void* /*nothing*/) {
            const std::scoped_lock leaving(mutex_);
            arriving_bytes_ -= bytes;
            has_arrived_.notify_all();
          }};
}

std::string Uploads::add(std::string bytes, Room room) {
  std::string id = fmt::format("{:016x}{:x}", std::hash<std::string>()(bytes), bytes.size());
  {
    const std::scoped_lock lock(mutex_);
    uploads_.remove_if([&](const Upload& upload) { return upload.id == id; });
    uploads_.push_front({id, std::make_shared<const std::string>(std::move(bytes))});
  }
  room.reset();
  const std::scoped_lock lock(mutex_);
  drop_oldest();
  return id;
}

void Uploads::drop_oldest() {
  std::size_t count = 0;
  std::size_t total = arriving_bytes_;
  uploads_.remove_if([&](const Upload& upload) {
    total += upload.bytes->size();
    return ++count > kept_uploads || total > kept_upload_bytes;
  });
}

Uploads::Bytes Uploads::find(const std::string& id) {
  const std::scoped_lock lock(mutex_);
  const auto found = std::find_if(uploads_.begin(), uploads_.end(),
                                  [&](const Upload& upload) { return upload.id == id; });
  if (found == uploads_.end())
    throw UnknownUpload(
        fmt::format("the server holds no upload {}; send the file again", quote(id)));
  uploads_.splice(uploads_.begin(), uploads_, found);
  return found->bytes;
}

Player Uploads::policy(const std::string& key, const std::function<Player()>& make) {
  const std::scoped_lock lock(mutex_);
  if (!policy_ || key != policy_key_) {
    policy_ = make();
    policy_key_ = key;
  }
  return *policy_;
}

}  // namespace plywise::server
