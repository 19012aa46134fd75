#pragma once

#include <list>
#include <memory>
#include <string>
#include <string_view>
#include <unordered_map>

namespace rootecho::engine {

/// Keeps the values used last, within a budget. The newest always stays.
class Cache {
 public:
  explicit Cache(std::size_t budget_bytes) : budget_bytes_(budget_bytes) {}

  [[nodiscard]] std::shared_ptr<const void> find(const std::string& key);
  void insert(std::string key, std::shared_ptr<const void> value, std::size_t bytes);

 private:
  struct Entry {
    std::string key;
    std::shared_ptr<const void> value;
    std::size_t bytes;
  };
  std::size_t budget_bytes_;
  std::size_t used_bytes_ = 0;
  std::list<Entry> newest_first_;
  std::unordered_map<std::string_view, std::list<Entry>::iterator> by_key_;
};

}  // namespace rootecho::engine
