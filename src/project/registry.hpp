#pragma once

#include <utility>
#include <vector>

namespace rootecho {

/// Lets a handler, command or view announce itself in its own file: `const Registered<View> view{{...}};`
template <class Entry>
struct Registered {
  explicit Registered(Entry entry) { all().push_back(std::move(entry)); }

  [[nodiscard]] static std::vector<Entry>& all() {
    static std::vector<Entry> entries;
    return entries;
  }
};

}  // namespace rootecho
