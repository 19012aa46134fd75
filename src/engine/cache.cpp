#include "engine/cache.hpp"

namespace rootecho::engine {

std::shared_ptr<const void> Cache::find(const std::string& key) {
  const auto found = by_key_.find(key);
  if (found == by_key_.end()) return nullptr;
  newest_first_.splice(newest_first_.begin(), newest_first_, found->second);
  return found->second->value;
}

void Cache::insert(std::string key, std::shared_ptr<const void> value, std::size_t bytes) {
  if (by_key_.contains(key)) return;
  bytes += key.size() + sizeof(Entry);
  newest_first_.push_front({std::move(key), std::move(value), bytes});
  by_key_.emplace(newest_first_.front().key, newest_first_.begin());
  used_bytes_ += bytes;
  while (used_bytes_ > budget_bytes_ && newest_first_.size() > 1) {
    used_bytes_ -= newest_first_.back().bytes;
    by_key_.erase(newest_first_.back().key);
    newest_first_.pop_back();
  }
}

}  // namespace rootecho::engine
